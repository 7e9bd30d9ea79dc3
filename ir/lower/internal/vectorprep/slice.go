package vectorprep

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

func int64s(attrs []ir.Attribute) []int64 {
	list := make([]int64, len(attrs))
	for i, a := range attrs {
		list[i] = a.(*ir.IntegerAttr).Int64()
	}
	return list
}

func integerAttrs(c *ir.Context, list []int64) []ir.Attribute {
	attrs := make([]ir.Attribute, len(list))
	for i, n := range list {
		attrs[i] = c.I64(n)
	}
	return attrs
}

func unitStrides(c *ir.Context, n int) []ir.Attribute {
	return slices.Repeat([]ir.Attribute{c.I64(1)}, n)
}

func extractSlice(b vecbuild.Builder, v *ir.Value, offsets, sizes []int64) *ir.Value {
	c, from := b.Context(), vecbuild.TypeOf(v)
	t := ir.NewVectorType(slices.Concat(sizes, from.Shape()[len(sizes):]), from.Elem(), from.ScalableDims())
	op := vector.BuildExtractStridedSlice(b.Builder, b.Loc, t, v, integerAttrs(c, offsets), integerAttrs(c, sizes), unitStrides(c, len(sizes)))
	return op.Operation.Result(0)
}

func insertSlice(b vecbuild.Builder, v, into *ir.Value, offsets []int64) *ir.Value {
	c := b.Context()
	return vector.BuildInsertStridedSlice(b.Builder, b.Loc, v, into, integerAttrs(c, offsets), unitStrides(c, vecbuild.TypeOf(v).Rank())).Result()
}

// lowerExtractSlice takes a slice row by row, and within the last dimension that it cuts by a shuffle.
func lowerExtractSlice(b vecbuild.Builder, op *ir.Operation) *ir.Value {
	o := vector.ExtractStridedSliceOp{Operation: op}
	offsets, sizes, to := int64s(o.Offsets()), int64s(o.Sizes()), vecbuild.TypeOf(op.Result(0))
	switch {
	case o.Source().Type() == to:
		return o.Source()
	case vecbuild.IsScalable(to, 0):
		return nil
	case len(offsets) == 1 && !to.Scalable():
		lanes := make([]int64, sizes[0])
		for i := range lanes {
			lanes[i] = offsets[0] + int64(i)
		}
		return b.Shuffle(o.Source(), o.Source(), lanes)
	}
	return b.Fill(b.Blank(to), func(i int64) *ir.Value {
		return extractSlice(b, b.Extract(o.Source(), offsets[0]+i), offsets[1:], sizes[1:])
	})
}

// A shuffle lists every lane of the row, so filling a long row with short slices would take quadratic room. Such a slice goes
// in lane by lane.
const (
	longRow     = 4096
	sparseSlice = 64 // lanes of the row for each of the slice
)

// lowerInsertSlice puts in a slice row by row, and within a row by two shuffles: one to widen it, and one to blend.
func lowerInsertSlice(b vecbuild.Builder, op *ir.Operation) *ir.Value {
	o := vector.InsertStridedSliceOp{Operation: op}
	source, dest, offsets := o.ValueToStore(), o.Dest(), int64s(o.Offsets())
	from, to := vecbuild.TypeOf(source), vecbuild.TypeOf(dest)
	switch outer := to.Rank() - from.Rank(); {
	case from == to:
		return source
	case from.Rank() == 0:
		return b.Insert(b.Extract(source), dest, offsets...)
	case outer > 0:
		return b.Insert(insertSlice(b, source, b.Extract(dest, offsets[:outer]...), offsets[outer:]), dest, offsets[:outer]...)
	case vecbuild.IsScalable(to, 0):
		return nil
	case to.Rank() > 1:
		result := dest
		for i := range from.Shape()[0] {
			row := insertSlice(b, b.Extract(source, i), b.Extract(dest, offsets[0]+i), offsets[1:])
			result = b.Insert(row, result, offsets[0]+i)
		}
		return result
	}
	size := to.Shape()[0]
	if size > longRow && size/sparseSlice > from.Shape()[0] {
		for i := range from.Shape()[0] {
			dest = b.Insert(b.Extract(source, i), dest, offsets[0]+i)
		}
		return dest
	}
	widen, blend := make([]int64, size), make([]int64, size)
	for i := range size {
		blend[i] = size + i
	}
	for i := range from.Shape()[0] {
		widen[i], blend[offsets[0]+i] = i, i
	}
	return b.Shuffle(b.Shuffle(source, source, widen), dest, blend)
}
