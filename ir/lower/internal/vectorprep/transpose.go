package vectorprep

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

func permutationOf(op *ir.Operation) []int {
	wide := vector.TransposeOp{Operation: op}.Permutation()
	order := make([]int, wide.Len())
	for i := range order {
		order[i] = int(wide.Int64(i))
	}
	return order
}

func mergeTransposes(b vecbuild.Builder, op *ir.Operation) *ir.Value {
	inner := op.Operand(0).DefiningOp()
	if vector.KindOf(inner) != vector.KindTranspose {
		return nil
	}
	first, order := permutationOf(inner), permutationOf(op)
	for i, d := range order {
		order[i] = first[d]
	}
	return b.Transpose(inner.Operand(0), order...)
}

func (o Options) lowerTranspose(b vecbuild.Builder, op *ir.Operation) *ir.Value {
	source, order := op.Operand(0), permutationOf(op)
	from, to := vecbuild.TypeOf(source), vecbuild.TypeOf(op.Result(0))
	isUnit := func(d int) bool { return from.Shape()[d] == 1 && !vecbuild.IsScalable(from, d) }
	switch {
	case to != vecbuild.Pick(from, order): // As in MLIR, the verifier does not compare which dimensions are scalable.
		return nil
	case slices.IsSorted(order):
		return source
	case o.Transpose == TransposeMatrix && len(order) == 2 && !from.Scalable() && llvm.IsCompatibleType(from.Elem()):
		flat := b.Flatten(source)
		return b.ShapeCast(llvm.BuildMatrixTranspose(b.Builder, b.Loc, flat.Type(), flat, to.Shape()[0], to.Shape()[1]).Res(), to)
	case len(order) == 2 && (isUnit(0) || isUnit(1)):
		return b.ShapeCast(source, to)
	case from.Scalable():
		return nil
	}
	long := slices.DeleteFunc(slices.Clone(order), isUnit)
	if (o.Transpose == TransposeShuffle1D || o.Transpose == TransposeShuffle16x16) && len(long) == 2 && long[0] > long[1] {
		rows, columns := from.Shape()[long[1]], from.Shape()[long[0]]
		flat := b.Flatten(source)
		if o.Transpose == TransposeShuffle16x16 && rows == 16 && columns == 16 {
			return b.ShapeCast(transpose16x16(b, b.ShapeCast(flat, vecbuild.Fixed(from.Elem(), 16, 16))), to)
		}
		var lanes []int64
		for at := range vecbuild.Positions([]int64{columns, rows}) {
			lanes = append(lanes, at[1]*columns+at[0])
		}
		return b.ShapeCast(b.Shuffle(flat, flat, lanes), to)
	}

	moved := len(order) // The last dimensions, if they keep their places, move as a whole.
	for order[moved-1] == moved-1 {
		moved--
	}
	result, target := b.Poison(to), make([]int64, moved)
	for at := range vecbuild.Positions(from.Shape()[:moved]) {
		for i := range target {
			target[i] = at[order[i]]
		}
		result = b.Insert(b.ValueOrFold(b.Extract(source, at...)), result, target...)
	}
	return result
}

// transpose16x16 takes four rounds of shuffles on pairs of rows, each of which is one instruction of AVX-512.
func transpose16x16(b vecbuild.Builder, matrix *ir.Value) *ir.Value {
	var rows, next [16]*ir.Value
	for i := range rows {
		rows[i] = b.Extract(matrix, int64(i))
	}
	// mix shuffles two rows: lane 4*i+j of the result is lane quads[i]+within[j] of the pair.
	mix := func(x, y int, quads, within [4]int64) *ir.Value {
		lanes := make([]int64, 16)
		for i := range lanes {
			lanes[i] = quads[i/4] + within[i%4]
		}
		return b.Shuffle(rows[x], rows[y], lanes)
	}
	inPlace := [4]int64{0, 4, 8, 12}
	for i := 0; i < 16; i += 2 {
		next[i], next[i+1] = mix(i, i+1, inPlace, [4]int64{0, 16, 1, 17}), mix(i, i+1, inPlace, [4]int64{2, 18, 3, 19})
	}
	rows = next
	for i := 0; i < 16; i += 2 {
		x := i&^3 + i&3/2
		next[i], next[i+1] = mix(x, x+2, inPlace, [4]int64{0, 1, 16, 17}), mix(x, x+2, inPlace, [4]int64{2, 3, 18, 19})
	}
	for _, distance := range [...]int{4, 8} {
		rows = next
		for i := range next {
			quads := [4]int64{0, 8, 16, 24}
			if i&distance != 0 {
				quads = [4]int64{4, 12, 20, 28}
			}
			next[i] = mix(i&^distance, i|distance, quads, [4]int64{0, 1, 2, 3})
		}
	}
	return b.Fill(b.Poison(matrix.Type()), func(i int64) *ir.Value { return next[i] })
}
