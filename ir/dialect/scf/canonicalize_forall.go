package scf

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/rewrite"
)

// boundLists gives the slot of the static list for each of the first three operand groups of scf.forall.
var boundLists = [...]int{SlotForallStaticLowerBound, SlotForallStaticUpperBound, SlotForallStaticStep}

func (d *dimension) part(group int) *bound { return [...]*bound{&d.lower, &d.upper, &d.step}[group] }

func (o ForallOp) dimensions() []dimension {
	op, dims := o.Operation, make([]dimension, o.StaticStep().Len())
	for group, slot := range boundLists {
		static, dynamic := op.Slot(slot).(*ir.DenseArrayAttr), op.OperandGroup(group)
		for i := range dims {
			if n := static.Int64(i); n != ir.Dynamic {
				dims[i].part(group).constant = ir.NewInteger(op.Context().Index(), n)
			} else {
				*dims[i].part(group), dynamic = boundOf(dynamic.At(0)), dynamic[1:]
			}
		}
	}
	return dims
}

// staticValue returns what stands for a constant, which may be nil, in a static list.
func staticValue(constant ir.Attribute) int64 {
	if n, ok := rewrite.Int64Of(constant); ok {
		return n
	}
	return ir.Dynamic
}

// setDimensions stores the bounds, the constant ones as static.
func (o ForallOp) setDimensions(r *rewrite.Rewriter, dims []dimension) {
	for group, slot := range boundLists {
		var static []int64
		var dynamic []*ir.Value
		for i := range dims {
			b := dims[i].part(group)
			if static = append(static, staticValue(b.constant)); static[i] == ir.Dynamic {
				dynamic = append(dynamic, b.value)
			}
		}
		o.Operation.SetSlot(slot, r.Context().I64Array(static...))
		rewrite.SetOperandGroup(o.Operation, group, dynamic)
	}
	r.Modified(o.Operation)
}

// foldForallBounds makes constant bounds static.
func foldForallBounds(r *rewrite.Rewriter, op *ir.Operation) bool {
	f := ForallOp{op}
	for _, v := range op.Operands()[:op.NumOperands()-op.NumResults()].All() {
		if staticValue(rewrite.Constant(v)) != ir.Dynamic {
			f.setDimensions(r, f.dimensions())
			return true
		}
	}
	return false
}

// dropIdleOutputs removes the outputs that nothing updates, and those whose result is unused.
func dropIdleOutputs(r *rewrite.Rewriter, op *ir.Operation) bool {
	f, updates := ForallOp{op}, body(body(op).Last())
	rank := len(f.InductionVars())
	idle := slices.Repeat([]bool{true}, op.NumResults())
	for update := range updates.Ops() {
		i := destination(update).Index() - rank
		idle[i] = !op.Result(i).HasUses()
	}
	if !slices.Contains(idle, true) {
		return false
	}
	for update := range updates.Ops() {
		if idle[destination(update).Index()-rank] {
			r.EraseOp(update)
		}
	}
	for i, output := range f.Outputs().All() {
		if idle[i] {
			r.ReplaceAllUses(f.OutputArgs()[i], output)
			r.ReplaceAllUses(op.Result(i), output)
		}
	}
	removeArgs(body(op), rank, idle)
	f.SetOutputs(without(f.Outputs().Values(), idle))
	dropResults(r, op, idle)
	return true
}

// fixCounters replaces the marked counters with their lower bounds, and reports whether any was used.
func fixCounters(r *rewrite.Rewriter, f ForallOp, dims []dimension, once []bool) (changed bool) {
	for i, counter := range f.InductionVars() {
		if !once[i] || !counter.HasUses() {
			continue
		}
		first := dims[i].lower.value
		if first == nil {
			first = arith.BuildConstant(r.Builder, f.Operation.Loc(), dims[i].lower.constant.(ir.TypedAttr)).Result()
		}
		r.ReplaceAllUses(counter, first)
		changed = true
	}
	return changed
}

// dropTrivialForallDims removes the dimensions that run once, and the whole loop if one never runs. Dimensions that are
// mapped to processors stay.
func dropTrivialForallDims(r *rewrite.Rewriter, op *ir.Operation) bool {
	f := ForallOp{op}
	if len(f.Mapping()) > 0 {
		return false
	}
	dims := f.dimensions()
	once, never := singleTrips(dims)
	switch {
	case never:
		r.ReplaceOp(op, f.Outputs().Values()...)
		return true
	case once == nil && len(dims) > 0:
		return false
	case slices.Contains(once, false):
		fixCounters(r, f, dims, once)
		removeArgs(body(op), 0, once)
		f.setDimensions(r, without(dims, once))
		return true
	}
	fixCounters(r, f, dims, once)
	inlineForall(r, f)
	return true
}

// foldFixedCounters replaces the counters of the dimensions that run once.
func foldFixedCounters(r *rewrite.Rewriter, op *ir.Operation) bool {
	dims := ForallOp{op}.dimensions()
	once, _ := singleTrips(dims)
	return once != nil && fixCounters(r, ForallOp{op}, dims, once)
}
