package vectorprep

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// lowerCreateMask picks, for each row, a mask of lower rank or none. In one dimension it compares the lanes with the bound.
func (o Options) lowerCreateMask(b vecbuild.Builder, op *ir.Operation) *ir.Value {
	t, bounds := vecbuild.TypeOf(op.Result(0)), op.Operands().Values()
	if vecbuild.HasRows(t) {
		rowType := vecbuild.Inner(t, 1)
		inside, outside := b.CreateMask(rowType, bounds[1:]...), b.Blank(rowType)
		return b.Fill(b.Blank(t), func(i int64) *ir.Value {
			return b.Select(b.Compare(arith.CmpIPredicateSlt, b.Index(i), bounds[0]), inside, outside)
		})
	}
	if t.Scalable() {
		return nil
	}
	lane := b.Context().Int(64)
	if o.Force32BitIndices {
		lane = b.Context().Int(32)
	}
	lanes := b.Integers(vecbuild.Fixed(lane, t.Shape()...), vecbuild.Iota[int64](ir.NumElements(t))...)
	bound := arith.BuildIndexCast(b.Builder, b.Loc, lane, bounds[0]).Out()
	return b.Compare(arith.CmpIPredicateSlt, lanes, b.Broadcast(bound, lanes.Type()))
}

func lowerConstantMask(b vecbuild.Builder, op *ir.Operation) *ir.Value {
	t, sizes := vecbuild.TypeOf(op.Result(0)), vector.ConstantMaskOp{Operation: op}.MaskDimSizes().Int64s()
	switch {
	case sizes[0] == 0:
		return b.Blank(t)
	case t.Rank() == 0 || slices.Equal(sizes, t.Shape()):
		return b.Integers(t, 1)
	case vecbuild.IsScalable(t, 0):
		return nil
	case t.Rank() == 1:
		lanes := make([]int64, t.Shape()[0])
		for i := range sizes[0] {
			lanes[i] = 1
		}
		return b.Integers(t, lanes...)
	}
	row := vector.BuildConstantMask(b.Builder, b.Loc, vecbuild.Inner(t, 1), b.Context().I64Array(sizes[1:]...)).Operation.Result(0)
	result := b.Blank(t)
	for i := range sizes[0] {
		result = b.Insert(row, result, i)
	}
	return result
}

func lowerStep(b vecbuild.Builder, op *ir.Operation) *ir.Value {
	t := vecbuild.TypeOf(op.Result(0))
	if t.Scalable() {
		return nil
	}
	return b.Integers(t, vecbuild.Iota[int64](ir.NumElements(t))...)
}
