package affine

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

func foldFor(op *ir.Operation, constants []ir.Attribute, results []rewrite.Folded) bool {
	loop := ForOp{op}
	changed := foldConstantBounds(loop, constants)
	changed = simplifyBounds(loop) || changed
	values := knownResults(loop)
	for i, v := range values {
		results[i] = rewrite.ToValue(v)
	}
	return changed || len(values) > 0
}

// foldConstantBounds makes a number of each bound that the constants among the loop's operands decide.
func foldConstantBounds(loop ForOp, constants []ir.Attribute) (changed bool) {
	c, lower, upper := loop.Operation.Context(), loop.LowerBoundMap(), loop.UpperBoundMap()
	fold := func(m *ir.AffineMap, constants []ir.Attribute, greatest bool) *ir.AffineMap {
		if _, isNumber := constantResult(m); !isNumber {
			if value, ok := extremum(m, constants, greatest); ok {
				changed = true
				return c.AffineMap(0, 0, c.AffineConstant(value))
			}
		}
		return nil
	}
	if m := fold(lower, constants, true); m != nil {
		loop.SetLowerBoundMap(m)
		loop.SetLowerBoundOperands(nil)
	}
	if m := fold(upper, constants[numInputs(lower):], false); m != nil {
		loop.SetUpperBoundMap(m)
		loop.SetUpperBoundOperands(nil)
	}
	return changed
}

func simplifyBounds(loop ForOp) (changed bool) {
	if m := loop.LowerBoundMap(); numInputs(m) > 0 {
		a := applyMap(m, loop.LowerBoundOperands())
		a.compose()
		a.canonicalize()
		a.dropDominated(1)
		if a.results = slices.Compact(a.results); a.toMap() != m {
			loop.SetLowerBoundMap(a.toMap())
			loop.SetLowerBoundOperands(a.inputs())
			changed = true
		}
	}
	if m := loop.UpperBoundMap(); numInputs(m) > 0 {
		a := applyMap(m, loop.UpperBoundOperands())
		a.dropDominated(-1)
		a.compose()
		a.canonicalize()
		if a.results = slices.Compact(a.results); a.toMap() != m {
			loop.SetUpperBoundMap(a.toMap())
			loop.SetUpperBoundOperands(a.inputs())
			changed = true
		}
	}
	return changed
}

// tripCount returns how often a loop with constant bounds runs.
func tripCount(loop ForOp) (count uint64, known bool) {
	start, hasStart := constantResult(loop.LowerBoundMap())
	end, hasEnd := constantResult(loop.UpperBoundMap())
	if known = hasStart && hasEnd && loop.Step() > 0; !known || end <= start {
		return 0, known
	}
	return (uint64(end-start)-1)/uint64(loop.Step()) + 1, true
}

// knownResults returns the values from outside a loop that its results are, if it never runs or only yields.
func knownResults(loop ForOp) []*ir.Value {
	count, known := tripCount(loop)
	if known && count == 0 {
		return loop.Inits().Values()
	}
	yield := loop.Body().Last()
	if yield != loop.Body().First() || KindOf(yield) != KindYield {
		return nil
	}
	values := yield.Operands().Values()
	for i, v := range values {
		switch carried := slices.Index(loop.IterArgs(), v); {
		case carried == i, carried >= 0 && count == 1:
			values[i] = loop.Inits().At(carried)
		case !known || v.Block() == loop.Body():
			return nil
		}
	}
	return values
}

func foldParallel(op *ir.Operation, _ []ir.Attribute, _ []rewrite.Folded) bool {
	loop := ParallelOp{op}
	lower := applyMap(loop.LowerBoundsMap(), loop.LowerBoundsOperands())
	upper := applyMap(loop.UpperBoundsMap(), loop.UpperBoundsOperands())
	lower.compose()
	upper.compose()
	if lower.equals(loop.LowerBoundsMap(), loop.LowerBoundsOperands()) &&
		upper.equals(loop.UpperBoundsMap(), loop.UpperBoundsOperands()) {
		return false
	}
	loop.SetLowerBoundsMap(lower.toMap())
	loop.SetUpperBoundsMap(upper.toMap())
	op.SetOperands(append(lower.inputs(), upper.inputs()...))
	return true
}

func foldIf(op *ir.Operation, _ []ir.Attribute, _ []rewrite.Folded) bool {
	old := IfOp{op}.Condition()
	constraints := slices.Clone(old.Constraints())
	a := newApplied(old, nil, op.Operands())
	for _, constraint := range constraints {
		a.results = append(a.results, constraint.Expr)
	}
	if slices.ContainsFunc(a.inputs(), func(v *ir.Value) bool { return KindOf(v.DefiningOp()) == KindApply }) {
		a.compose()
	}
	a.canonicalize()
	for i, e := range a.results {
		constraints[i].Expr = e
	}
	condition := a.ctx.IntegerSet(len(a.dims), len(a.symbols), constraints...)
	if condition == old && a.hasInputs(op.Operands()) {
		return false
	}
	IfOp{op}.SetCondition(condition)
	op.SetOperands(a.inputs())
	return true
}

func dropEmptyElse(r *rewrite.Rewriter, op *ir.Operation) bool {
	block := IfOp{op}.ElseRegion().Entry()
	if block == nil || op.NumResults() > 0 || KindOf(block.First()) != KindYield {
		return false
	}
	r.EraseBlock(block)
	r.Modified(op)
	return true
}

// takeKnownBranch replaces an if whose condition is 0 == 0 or 1 == 0 with the block that runs.
func takeKnownBranch(r *rewrite.Rewriter, op *ir.Operation) bool {
	constraints := IfOp{op}.Condition().Constraints()
	value, isConstant := constraints[0].Expr.Constant()
	if len(constraints) != 1 || !constraints[0].Equality || !isConstant || value != 0 && value != 1 {
		return false
	}
	block := op.Region(int(value)).Entry()
	if block == nil {
		r.EraseOp(op)
		return true
	}
	yield := block.Last()
	if KindOf(yield) != KindYield {
		return false
	}
	r.InlineBlockBefore(block, op)
	r.ReplaceOp(op, yield.Operands().Values()...)
	r.EraseOp(yield)
	return true
}
