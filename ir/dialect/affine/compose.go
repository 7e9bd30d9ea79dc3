package affine

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/affineexpr"
)

// Composition stops at these limits. Each step can double the size of an expression.
const (
	maxComposedSize   = 4096
	maxComposedInputs = 1024
)

// producer returns the operation of a kind that defines v, or nil. It passes over one that may be part of a cycle.
func producer(v *ir.Value, kind Kind) *ir.Operation {
	op := v.DefiningOp()
	if KindOf(op) != kind {
		return nil
	}
	if r := op.ParentRegion(); r != nil && r.IsGraph() {
		for _, operand := range op.Operands().All() {
			if source := operand.DefiningOp(); source != nil && source.Block() == op.Block() && !source.IsBefore(op) {
				return nil
			}
		}
	}
	return op
}

// Compose returns a map and inputs that compute what m does from its inputs, with the applies and constants among those taken
// into the map, and with no input unused or repeated.
func Compose(m *ir.AffineMap, inputs []*ir.Value) (*ir.AffineMap, []*ir.Value) {
	dims := m.NumDims()
	a := applied{m.Context(), slices.Clone(m.Results()), slices.Clone(inputs[:dims]), slices.Clone(inputs[dims:])}
	a.compose()
	return a.toMap(), a.inputs()
}

// compose takes into the expressions the applies that give the inputs, and simplifies them.
func (a *applied) compose() {
	absorbed := false
	for i := 0; i < a.numInputs() && a.numInputs() < maxComposedInputs; i++ {
		if v := *a.input(i); v != nil && (a.absorbApply(i, v) || a.absorbSplit(v)) {
			absorbed, i = true, -1 // The new inputs may complete the results of a delinearize_index that was passed over.
		}
	}
	if absorbed {
		a.renumber(func(to *applied, i int, v *ir.Value) *ir.AffineExpr {
			switch {
			case v == nil:
				return nil
			case i < len(a.dims):
				return to.addDim(v)
			}
			return to.addSymbol(v)
		})
	}
	a.canonicalize()
	for i, e := range a.results {
		a.results[i] = affineexpr.Simplify(e, len(a.dims), len(a.symbols))
	}
}

// absorbApply replaces input i, if an apply gives its value v, with that operation's expression. It leaves nil in its place.
func (a *applied) absorbApply(i int, v *ir.Value) bool {
	op := producer(v, KindApply)
	if op == nil {
		return false
	}
	inner := applyMap(ApplyOp{op}.Map(), op.Operands())
	inner.canonicalize()
	extended, old := *a, affineexpr.Identifier(a.ctx, i, len(a.dims))
	with := extended.adopt(inner)[0]
	extended.results = make([]*ir.AffineExpr, len(a.results))
	for j, e := range a.results {
		extended.results[j] = affineexpr.Replace(e, func(part *ir.AffineExpr) *ir.AffineExpr {
			if part == old {
				return with
			}
			return nil
		})
		if affineexpr.Size(extended.results[j], maxComposedSize) > maxComposedSize {
			return false
		}
	}
	*a = extended
	*a.input(affineexpr.Input(old, len(a.dims))) = nil
	return true
}

// absorbSplit looks for sums that put together again all the results of a delinearize_index, of which v is the last, and
// replaces them with its operand.
func (a *applied) absorbSplit(v *ir.Value) bool {
	op := producer(v, KindDelinearizeIndex)
	if op == nil || op.NumOperands() > 1 || v.Index() != op.NumResults()-1 {
		return false
	}
	terms := make([]*ir.AffineExpr, op.NumResults())
	for i := range a.numInputs() {
		if part := *a.input(i); part != nil && part.DefiningOp() == op {
			terms[part.Index()] = affineexpr.Identifier(a.ctx, i, len(a.dims))
		}
	}
	if slices.Contains(terms, nil) {
		return false
	}
	list, whole := &a.symbols, a.ctx.AffineSymbol(len(a.symbols))
	if slices.ContainsFunc(terms, (*ir.AffineExpr).HasDims) {
		list, whole = &a.dims, a.ctx.AffineDim(len(a.dims))
	}
	stride := int64(1)
	for i, size := range slices.Backward(basisOf(op)) {
		terms[i], stride = terms[i].Mul(a.ctx.AffineConstant(stride)), stride*size.Const
	}
	changed := false
	for i, e := range a.results {
		a.results[i] = replaceTerms(e, terms, whole)
		changed = changed || a.results[i] != e
	}
	if changed {
		list.add(op.Operand(0))
	}
	return changed
}

// replaceTerms returns e with whole in the place of some terms, in each sum that has them all.
func replaceTerms(e *ir.AffineExpr, terms []*ir.AffineExpr, whole *ir.AffineExpr) *ir.AffineExpr {
	return affineexpr.Replace(e, func(sum *ir.AffineExpr) *ir.AffineExpr {
		if sum.Kind() != ir.AffineAdd {
			return nil
		}
		var rest []*ir.AffineExpr
		for ; sum.Kind() == ir.AffineAdd; sum = sum.LHS() {
			rest = append(rest, sum.RHS())
		}
		rest = append(rest, sum)
		for _, term := range terms {
			i := slices.Index(rest, term)
			if i < 0 {
				return nil
			}
			rest = slices.Delete(rest, i, i+1)
		}
		sum = whole
		for _, term := range slices.Backward(rest) {
			sum = sum.Add(term)
		}
		return sum
	})
}
