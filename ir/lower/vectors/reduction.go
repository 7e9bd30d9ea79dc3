package vectors

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// A strategy says which dimensions of a vector.multi_reduction stay vectors. The others are unrolled.
type strategy uint8

const (
	innerParallel strategy = iota
	innerReduction
)

// lower follows s, unless that would unroll a scalable dimension.
func (s strategy) lower(b vecbuild.Builder, op *ir.Operation, mask *ir.Value) *ir.Value {
	o := vector.MultiDimReductionOp{Operation: op}
	t := vecbuild.TypeOf(o.Source())
	var kept, reduced []int
	for d := range t.Rank() {
		if slices.Contains(o.ReductionDims().Int64s(), int64(d)) {
			reduced = append(reduced, d)
		} else {
			kept = append(kept, d)
		}
	}
	canCombine := vecbuild.CanCombine(o.Kind(), t)
	// A vector.reduction also takes integers with a sign, which arith does not.
	canReduce := canCombine || ir.Is[*ir.IntegerType](t.Elem()) && vecbuild.CanCombine(o.Kind(), b.Context().Index())
	if !canReduce {
		return nil
	}
	if len(reduced) == 0 {
		if !canCombine {
			return nil
		}
		return b.Select(mask, b.Combine(o.Kind(), o.Source(), o.Acc()), o.Acc())
	}
	keptType, reducedType := flattened(vecbuild.Pick(t, kept)), flattened(vecbuild.Pick(t, reduced))
	if keptType == nil || reducedType == nil {
		return nil
	}
	// asMatrix gives v one dimension for each of two groups.
	asMatrix := func(v *ir.Value, outer, inner []int, rows, row *ir.VectorType) *ir.Value {
		if v == nil {
			return nil
		}
		to := ir.NewVectorType([]int64{rows.Shape()[0], row.Shape()[0]}, vecbuild.TypeOf(v).Elem(), []bool{false, row.Scalable()})
		return b.ShapeCast(b.Transpose(v, slices.Concat(outer, inner)...), to)
	}
	byLanes, byRows := canCombine && !reducedType.Scalable(), !keptType.Scalable()
	switch {
	case byLanes && (s == innerParallel || !byRows):
		mask = asMatrix(mask, reduced, kept, reducedType, keptType)
		return combineRows(b, o, asMatrix(o.Source(), reduced, kept, reducedType, keptType), mask)
	case byRows:
		mask = asMatrix(mask, kept, reduced, keptType, reducedType)
		return reduceRows(b, o, asMatrix(o.Source(), kept, reduced, keptType, reducedType), mask)
	}
	return nil
}

// flattened returns the type of one dimension with the elements of t, or nil if several of its dimensions are scalable.
func flattened(t *ir.VectorType) *ir.VectorType {
	if t.Scalable() && slices.Contains(t.ScalableDims()[slices.Index(t.ScalableDims(), true)+1:], true) {
		return nil
	}
	return ir.NewVectorType([]int64{ir.NumElements(t)}, t.Elem(), []bool{t.Scalable()})
}

// combineRows combines the rows of a matrix with the accumulator, lane by lane.
func combineRows(b vecbuild.Builder, o vector.MultiDimReductionOp, matrix, mask *ir.Value) *ir.Value {
	t, scalar := vecbuild.TypeOf(matrix), vecbuild.TypeOf(o.Acc()) == nil
	var sum *ir.Value
	if scalar {
		sum = b.Broadcast(o.Acc(), vecbuild.Inner(t, 1))
	} else {
		sum = b.ShapeCast(o.Acc(), vecbuild.Inner(t, 1))
	}
	for i := range t.Shape()[0] {
		row := b.Extract(matrix, i)
		sum = b.Select(b.Row(mask, i), b.Combine(o.Kind(), row, sum), sum)
	}
	if scalar {
		return b.Extract(sum, 0)
	}
	return b.ShapeCast(sum, o.Acc().Type())
}

// reduceRows reduces each row of a matrix into one element of the accumulator.
func reduceRows(b vecbuild.Builder, o vector.MultiDimReductionOp, matrix, mask *ir.Value) *ir.Value {
	if vecbuild.TypeOf(o.Acc()) == nil {
		return b.Reduce(o.Kind(), b.Extract(matrix, 0), o.Acc(), b.Row(mask, 0))
	}
	acc := b.Flatten(o.Acc())
	return b.ShapeCast(b.Fill(b.Blank(vecbuild.TypeOf(acc)), func(i int64) *ir.Value {
		return b.Reduce(o.Kind(), b.Extract(matrix, i), b.Extract(acc, i), b.Row(mask, i))
	}), o.Acc().Type())
}
