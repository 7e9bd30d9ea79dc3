package vectorprep

import (
	"iter"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/internal/affineexpr"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// lowerShapeCast moves the elements in the largest pieces that lie within a row of both shapes.
func lowerShapeCast(b vecbuild.Builder, op *ir.Operation) *ir.Value {
	source := op.Operand(0)
	from, to := vecbuild.TypeOf(source), vecbuild.TypeOf(op.Result(0))
	if from.Scalable() || to.Scalable() {
		return castScalable(b, source, to)
	}
	// The dimensions at the end that both have are never taken apart.
	read, written := from.Shape(), to.Shape()
	for len(read) > 0 && len(written) > 0 && last(read) == last(written) {
		read, written = read[:len(read)-1], written[:len(written)-1]
	}
	if len(read) == 0 || len(written) == 0 {
		whole := b.Extract(source, make([]int64, len(read))...)
		return b.Insert(whole, b.Poison(to), make([]int64, len(written))...)
	}
	result, size := b.Poison(to), affineexpr.GCD(last(read), last(written))
	if size == 1 {
		target := make([]int64, len(written))
		for at := range vecbuild.Positions(read) {
			result = b.Insert(b.Extract(source, at...), result, target...)
			vecbuild.Advance(target, written)
		}
		return result
	}

	blank := b.Poison(vecbuild.Inner(to, len(written)-1))
	shape := append([]int64{size}, from.Shape()[len(read):]...)
	offsets := make([]int64, len(shape))
	var in, out *ir.Value
	for p := range pieces(read, written, size) {
		if p.fromOffset == 0 {
			in = b.Extract(source, p.fromRow...)
		}
		offsets[0] = p.fromOffset
		part := extractSlice(b, in, offsets, shape)
		if p.toOffset == 0 {
			out = blank
		}
		offsets[0] = p.toOffset
		if out = insertSlice(b, part, out, offsets); p.toOffset+size == last(written) {
			result = b.Insert(out, result, p.toRow...)
		}
	}
	return result
}

// castScalable lowers a cast between types of which only the last dimension is scalable.
func castScalable(b vecbuild.Builder, source *ir.Value, to *ir.VectorType) *ir.Value {
	from := vecbuild.TypeOf(source)
	for _, t := range [...]*ir.VectorType{from, to} {
		if !t.Scalable() || slices.Index(t.ScalableDims(), true) != t.Rank()-1 {
			return nil
		}
	}
	read, written := from.Shape(), to.Shape()
	size := affineexpr.GCD(last(read), last(written))
	partType := ir.NewVectorType([]int64{size}, to.Elem(), []bool{true})
	result := b.Poison(to)
	var in, out *ir.Value
	for p := range pieces(read, written, size) {
		if p.fromOffset == 0 {
			in = b.Extract(source, p.fromRow...)
		}
		part := in
		if size < last(read) {
			part = vector.BuildScalableExtract(b.Builder, b.Loc, partType, in, p.fromOffset).Result()
		}
		if size < last(written) {
			if p.toOffset == 0 {
				out = b.Extract(result, p.toRow...)
			}
			part = vector.BuildScalableInsert(b.Builder, b.Loc, part, out, p.toOffset).Result()
		}
		if out = part; p.toOffset+size == last(written) {
			result = b.Insert(out, result, p.toRow...)
		}
	}
	return result
}

// A piece is a run of elements within one row of the source, and of the result.
type piece struct {
	fromRow, toRow       []int64
	fromOffset, toOffset int64
}

// pieces cuts two shapes with as many elements into runs of a size that divides the last dimension of both.
func pieces(from, to []int64, size int64) iter.Seq[piece] {
	return func(yield func(piece) bool) {
		p := piece{toRow: make([]int64, len(to)-1)}
		for p.fromRow = range vecbuild.Positions(from[:len(from)-1]) {
			for p.fromOffset = 0; p.fromOffset < last(from); p.fromOffset += size {
				if !yield(p) {
					return
				}
				if p.toOffset = (p.toOffset + size) % last(to); p.toOffset == 0 {
					vecbuild.Advance(p.toRow, to)
				}
			}
		}
	}
}

func last(shape []int64) int64 { return shape[len(shape)-1] }
