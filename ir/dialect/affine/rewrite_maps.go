package affine

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/internal/affineexpr"
	"github.com/goir-dev/goir/ir/rewrite"
)

// evaluate computes a result of m from the constants of its inputs.
func evaluate(e *ir.AffineExpr, m *ir.AffineMap, constants []ir.Attribute) (int64, affineexpr.Outcome) {
	return affineexpr.Evaluate(e, m.NumDims(), func(i int) (int64, bool) { return rewrite.Int64Of(constants[i]) })
}

// extremum returns the greatest result of m, or the least, if the constants of its inputs decide them all.
func extremum(m *ir.AffineMap, constants []ir.Attribute, greatest bool) (best int64, ok bool) {
	for i, e := range m.Results() {
		value, outcome := evaluate(e, m, constants)
		if outcome != affineexpr.Known {
			return 0, false
		}
		if i == 0 || (value > best) == greatest {
			best = value
		}
	}
	return best, true
}

func foldedIndex(c *ir.Context, value int64) rewrite.Folded {
	return rewrite.ToAttr(ir.NewInteger(c.Index(), value))
}

func foldApply(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	m := ApplyOp{op}.Map()
	if i := affineexpr.Input(m.Results()[0], m.NumDims()); i >= 0 {
		return rewrite.ToValue(op.Operand(i))
	}
	switch value, outcome := evaluate(m.Results()[0], m, constants); outcome {
	case affineexpr.Known:
		return foldedIndex(op.Context(), value)
	case affineexpr.Undefined:
		return rewrite.ToAttr(ub.NewPoisonAttr(op.Context()))
	}
	return rewrite.Folded{}
}

func foldMinMax(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	c, m := op.Context(), MinOp{op}.Map()
	if value, ok := extremum(m, constants, KindOf(op) == KindMax); ok {
		return foldedIndex(c, value)
	}
	if len(m.Results()) == 1 && m.NumSymbols() == 1 && m.Results()[0].Kind() == ir.AffineSymbol {
		return rewrite.ToValue(op.Operand(m.NumDims()))
	}
	results := slices.Clone(m.Results())
	for i, e := range results {
		if value, outcome := evaluate(e, m, constants); outcome == affineexpr.Known {
			results[i] = c.AffineConstant(value)
		}
	}
	if slices.Equal(results, m.Results()) {
		return rewrite.Folded{}
	}
	MinOp{op}.SetMap(c.AffineMap(m.NumDims(), m.NumSymbols(), results...))
	return rewrite.InPlace(op)
}

// mapOf returns the one map of op, and its inputs, which are the last operands.
func mapOf(op *ir.Operation) (*ir.AffineMap, ir.Operands) {
	m := op.Attr("map").(*ir.AffineMap)
	return m, op.Operands()[op.NumOperands()-numInputs(m):]
}

// replaceMap replaces op with an operation that has another map. As in MLIR, that has no discardable attributes.
func replaceMap(r *rewrite.Rewriter, op *ir.Operation, a *applied) bool {
	m, inputs := mapOf(op)
	if a.equals(m, inputs) {
		return false
	}
	s := ir.OpState{
		Info: op.Info(), Loc: op.Loc(), Types: op.Results().Types(), Slots: slices.Clone(op.Slots()),
		Operands: slices.Concat(op.Operands()[:op.NumOperands()-len(inputs)].Values(), a.dims, a.symbols),
	}
	s.SetAttr("map", a.toMap())
	r.ReplaceOpWith(op, r.Create(&s))
	return true
}

func simplifyMap(r *rewrite.Rewriter, op *ir.Operation) bool {
	a := applyMap(mapOf(op))
	a.compose()
	a.canonicalize()
	for i, e := range a.results {
		a.results[i] = a.simplifyDivisions(e)
	}
	return replaceMap(r, op, a)
}

// minMaxOfOne makes an apply of a min or a max of one expression.
func minMaxOfOne(r *rewrite.Rewriter, op *ir.Operation) bool {
	m := MinOp{op}.Map()
	if len(m.Results()) != 1 {
		return false
	}
	r.ReplaceOpWith(op, BuildApply(r.Builder, op.Loc(), m, op.Operands().Values()).Operation)
	return true
}

func dropRepeatedResults(r *rewrite.Rewriter, op *ir.Operation) bool {
	m, inputs := mapOf(op)
	a := newApplied(m, nil, inputs)
	for _, e := range m.Results() {
		if !slices.Contains(a.results, e) {
			a.results = append(a.results, e)
		}
	}
	return replaceMap(r, op, a)
}

// mergeMinMax turns min(a, min(b, c)) into min(a, b, c), and likewise for max.
func mergeMinMax(r *rewrite.Rewriter, op *ir.Operation) bool {
	m, inputs := mapOf(op)
	a := newApplied(m, nil, inputs)
	var merged []*ir.AffineExpr
	for _, e := range m.Results() {
		if i := affineexpr.Input(e, m.NumDims()); i >= 0 && producer(inputs.At(i), KindOf(op)) != nil {
			merged = append(merged, a.adopt(applyMap(mapOf(inputs.At(i).DefiningOp())))...)
		} else {
			a.results = append(a.results, e)
		}
	}
	a.results = append(a.results, merged...)
	return replaceMap(r, op, a)
}

// sortResults orders the linear expressions of a min or a max by their coefficients.
func sortResults(r *rewrite.Rewriter, op *ir.Operation) bool {
	m, inputs := mapOf(op)
	sums := make([]affineexpr.Sum, len(m.Results()))
	for i, e := range m.Results() {
		var ok bool
		if sums[i], ok = affineexpr.Linear(e, m.NumDims(), m.NumSymbols()); !ok {
			return false
		}
	}
	if slices.IsSortedFunc(sums, slices.Compare) {
		return false
	}
	slices.SortFunc(sums, slices.Compare)
	a := newApplied(m, nil, inputs)
	for _, sum := range sums {
		a.results = append(a.results, sum.Expr(a.ctx, m.NumDims()))
	}
	return replaceMap(r, op, a)
}
