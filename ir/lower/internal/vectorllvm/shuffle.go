package vectorllvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// shuffle builds a vector of some length whose lane i is lane pick(i) of x followed by y.
func shuffle(r *llvmconv.Rewriter, x, y *ir.Value, length int64, pick func(i int64) int64) *ir.Value {
	mask := make([]int32, length)
	for i := range length {
		mask[i] = int32(pick(i))
	}
	t := llvm.NewVectorType(vectorType(x).Elem(), length, vectorType(x).Scalable())
	return llvm.BuildShuffleVector(r.B, r.Loc, t, x, y, r.Context().I32Array(mask...)).Res()
}

func firstLane(int64) int64 { return 0 }

// splat builds a vector of LLVM that has scalar in each lane.
func splat(r *llvmconv.Rewriter, t *ir.VectorType, scalar *ir.Value) *ir.Value {
	poison := r.Poison(t)
	first := insertLane(r, poison, scalar, r.Int(r.Context().Int(32), 0))
	if lanes(t) == 1 && !t.Scalable() {
		return first
	}
	return shuffle(r, first, poison, lanes(t), firstLane)
}

// lowerBroadcast lowers the broadcast of a scalar.
func lowerBroadcast(r *llvmconv.Rewriter, op *ir.Operation) bool {
	broadcast := vector.BroadcastOp{Operation: op}
	scalar, converted := r.Value(broadcast.Source()), r.Types.Convert(broadcast.Vector().Type())
	if converted == nil || ir.Is[*ir.VectorType](broadcast.Source().Type()) {
		return false
	}
	if flat, ok := converted.(*ir.VectorType); ok {
		return canList(r, op, lanes(flat)) && r.Replace(op, splat(r, flat, scalar))
	}
	t := vectorType(broadcast.Vector())
	outer, length := t.Shape()[:t.Rank()-1], t.Shape()[t.Rank()-1]
	if !canList(r, op, outer...) || !canList(r, op, length) {
		return false
	}
	result, row := r.Poison(converted), r.Poison(llvm.NewVectorType(scalar.Type(), length, t.Scalable()))
	row = insertLane(r, row, scalar, r.Int(r.Context().Int(32), 0))
	row = shuffle(r, row, row, length, firstLane)
	for position := range vecbuild.Positions(outer) {
		result = r.Insert(result, row, position...)
	}
	return r.Replace(op, result)
}

func lowerShuffle(r *llvmconv.Rewriter, op *ir.Operation) bool {
	o := vector.ShuffleOp{Operation: op}
	x, y, mask := r.Value(o.V1()), r.Value(o.V2()), o.Mask().Int64s()
	flat := flatType(r, o.V1())
	if flat != nil && x.Type() == y.Type() {
		return canList(r, op, lanes(flat)) &&
			r.Replace(op, shuffle(r, x, y, int64(len(mask)), func(i int64) int64 { return mask[i] }))
	}
	result, split := r.Poison(r.Types.Convert(o.Vector().Type())), vectorType(o.V1()).Shape()[0]
	for to, from := range mask {
		source := x
		if from >= split {
			source, from = y, from-split
		}
		switch {
		case flat != nil:
			result = insertLane(r, result, extractLane(r, source, r.Index(from)), r.Index(int64(to)))
		case from >= 0: // -1 leaves a row poison
			result = r.Insert(result, r.Extract(source, from), int64(to))
		}
	}
	return r.Replace(op, result)
}

func lowerInterleave(r *llvmconv.Rewriter, op *ir.Operation) bool {
	interleave := vector.InterleaveOp{Operation: op}
	x, y, t := r.Value(interleave.Lhs()), r.Value(interleave.Rhs()), flatType(r, interleave.Result())
	switch {
	case t == nil:
		return false
	case t.Scalable():
		return r.Replace(op, llvm.BuildVectorInterleave2(r.B, r.Loc, t, x, y).Res())
	}
	alternate := func(i int64) int64 { return i/2 + i%2*(lanes(t)/2) }
	return canList(r, op, lanes(t)) && r.Replace(op, shuffle(r, x, y, lanes(t), alternate))
}

func lowerDeinterleave(r *llvmconv.Rewriter, op *ir.Operation) bool {
	deinterleave := vector.DeinterleaveOp{Operation: op}
	source, half := r.Value(deinterleave.Source()), flatType(r, deinterleave.Res1())
	switch {
	case half == nil:
		return false
	case half.Scalable():
		pairType := llvm.NewStructType(r.Context(), []ir.Type{half, half}, false)
		pair := llvm.BuildVectorDeinterleave2(r.B, r.Loc, pairType, source).Res()
		return r.Replace(op, r.Extract(pair, 0), r.Extract(pair, 1))
	case !canList(r, op, lanes(half)):
		return false
	}
	poison := r.Poison(source.Type())
	even := shuffle(r, source, poison, lanes(half), func(i int64) int64 { return 2 * i })
	odd := shuffle(r, source, poison, lanes(half), func(i int64) int64 { return 2*i + 1 })
	return r.Replace(op, even, odd)
}
