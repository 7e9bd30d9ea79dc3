// Package scalarllvm lowers the arith, math and complex dialects to the llvm dialect.
package scalarllvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// A lowering is the work on one operation, whose flags and attributes what it builds may inherit.
type lowering struct {
	*llvmconv.Rewriter
	op *ir.Operation
}

// A formula builds the results of an operation from converted operands, which are scalars or vectors of one dimension. t is
// the converted type of the first result, with as many dimensions.
type formula func(l lowering, t ir.Type, x []*ir.Value) []*ir.Value

func one(v *ir.Value) []*ir.Value { return []*ir.Value{v} }

// numeric returns the pattern for an operation that computes with the elements of its operands. The floats that LLVM only
// carries as bits are no such elements.
func numeric(root string, f formula) llvmconv.Pattern {
	return llvmconv.Pattern{Root: root, Lower: func(r *llvmconv.Rewriter, op *ir.Operation) bool {
		return computable(op) && elementwise(r, op, f)
	}}
}

func computable(op *ir.Operation) bool {
	known := func(v *ir.Value) bool {
		elem := ir.ElemOrSelf(v.Type())
		return !ir.Is[*ir.MemRefType](v.Type()) && (!ir.Is[*ir.FloatType](elem) || llvm.IsCompatibleFloatType(elem))
	}
	return known(op.Operand(0)) && known(op.Result(0))
}

// elementwise replaces op with a formula. Vectors of several dimensions are arrays in LLVM, so it is applied to each row.
func elementwise(r *llvmconv.Rewriter, op *ir.Operation, f formula) bool {
	types, ok := r.Types.ConvertAll(op.Results().Types())
	if !ok {
		return false
	}
	l, operands := lowering{r, op}, r.Values(op.Operands())
	vector, ok := op.Operand(0).Type().(*ir.VectorType)
	if !ok || vector.Rank() < 2 {
		return r.Replace(op, f(l, types[0], operands)...)
	}

	outer := vector.Shape()[:vector.Rank()-1]
	if err := vecbuild.CheckUnrolling(op, outer); err != nil {
		return r.Fail(err)
	}
	rowType := types[0]
	for range vector.Rank() - 1 {
		rowType = rowType.(*llvm.ArrayType).Elem()
	}
	results, rows := make([]*ir.Value, len(types)), make([]*ir.Value, len(operands))
	for i, t := range types {
		results[i] = r.Poison(t)
	}
	for position := range vecbuild.Positions(outer) {
		for i, v := range operands {
			rows[i] = r.Extract(v, position...)
		}
		for i, row := range f(l, rowType, rows) {
			results[i] = r.Insert(results[i], row, position...)
		}
	}
	return r.Replace(op, results...)
}

// direct returns the formula of one operation, which inherits all attributes.
func direct(kind llvm.Kind) formula {
	return func(l lowering, t ir.Type, x []*ir.Value) []*ir.Value { return one(l.heir(kind, t, x...)) }
}

// plain builds an operation without attributes.
func (l lowering) plain(kind llvm.Kind, t ir.Type, operands ...*ir.Value) *ir.Value {
	state := l.draft(kind, t, operands)
	return l.Create(&state).Result(0)
}

func (l lowering) draft(kind llvm.Kind, t ir.Type, operands []*ir.Value) ir.OpState {
	info := l.Context().Dialect(llvm.Dialect.Name).OpAt(int(kind))
	return ir.OpState{Info: info, Loc: l.Loc, Operands: operands, Types: []ir.Type{t}}
}

// heir builds an operation with the flags and the discardable attributes of the one being lowered.
func (l lowering) heir(kind llvm.Kind, t ir.Type, operands ...*ir.Value) *ir.Value {
	state := l.draft(kind, t, operands)
	if discardable := l.op.Discardable(); discardable != nil {
		for _, attr := range discardable.Entries() {
			state.SetAttr(attr.Name, attr.Value)
		}
	}
	for slot, value := range l.op.Slots() {
		if value == nil {
			continue
		}
		name := l.op.Info().Def.Attrs[slot].Name
		switch {
		case name == "fastmath" && state.Info.Def.Slot("fastmathFlags") >= 0:
			state.SetAttr("fastmathFlags", llvm.NewFastmathFlagsAttr(l.Context(), l.fastmath()))
		case name == "overflowFlags":
			// Both dialects number these flags alike.
			target := state.Info.Def.Slot(name)
			state.SetSlot(target, state.Info.Def.Attrs[target].Constraint.EnumAttr(l.Context(), ir.EnumValue(value)))
		default:
			state.SetAttr(name, value)
		}
	}
	return l.Create(&state).Result(0)
}

// fastmath returns the flags of the operation being lowered.
func (l lowering) fastmath() llvm.FastmathFlags {
	return llvmconv.Fastmath(arith.FastMathFlags(ir.EnumValue(l.op.Attr("fastmath"))))
}

// splat builds a constant of type t that has a in each element.
func (l lowering) splat(t ir.Type, a ir.TypedAttr) *ir.Value { return l.Constant(t, emit.Splat(t, a)) }

func (l lowering) float(t ir.Type, x float64) *ir.Value {
	return l.splat(t, ir.NewFloat(ir.ElemOrSelf(t).(*ir.FloatType), x))
}

// pair builds an operation that returns a structure of two, and takes that apart.
func (l lowering) pair(first, second ir.Type, build func(ir.Type) *ir.Value) []*ir.Value {
	both := build(llvm.NewStructType(l.Context(), []ir.Type{first, second}, false))
	return []*ir.Value{l.Extract(both, 0), l.Extract(both, 1)}
}
