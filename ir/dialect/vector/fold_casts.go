package vector

import (
	"bytes"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

func foldBitCast(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	source, result := castTypes(op)
	if source == result {
		return rewrite.ToValue(op.Operand(0))
	}
	if inner := producer(op, 0, KindBitCast); inner != nil {
		if inner.Operand(0).Type() == result {
			return rewrite.ToValue(inner.Operand(0))
		}
		return takeFrom(op, inner.Operand(0))
	}
	dense, from, to := asDense(constants[0], source), source.Elem(), result.Elem()
	switch {
	case dense == nil || !dense.IsSplat():
	case ir.IsFloat(from, ir.F16) && ir.IsFloat(to, ir.F32):
		return rewrite.ToAttr(ir.NewDense(result, bytes.Repeat(dense.Data(), 2)))
	case ir.Is[*ir.IntegerType](from) && ir.Is[*ir.IntegerType](to) && bitsOf(from) > 0 && bitsOf(from) < bitsOf(to) &&
		bitsOf(to)%bitsOf(from) == 0:
		return rewrite.ToAttr(ir.NewDense(result, repeatBits(dense.Data(), int(bitsOf(from)), to)))
	}
	return rewrite.Folded{}
}

// repeatBits returns the storage of an integer that is filled with copies of the low bits of pattern.
func repeatBits(pattern []byte, bits int, t ir.Type) []byte {
	data := make([]byte, ir.StorageSize(t))
	for i := range int(bitsOf(t)) {
		from := i % bits
		data[i/8] |= pattern[from/8] >> (from % 8) & 1 << (i % 8)
	}
	return data
}

func foldBroadcast(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	result := typeOf(op.Result(0))
	if op.Operand(0).Type() == result {
		return rewrite.ToValue(op.Operand(0))
	}
	if cast := producer(op, 0, KindShapeCast); cast != nil {
		// A cast that only adds or drops leading dimensions makes no difference.
		from, to := castTypes(cast)
		if canBroadcast(from, result) && (endsWith(dimsOf(from), dimsOf(to)) || endsWith(dimsOf(to), dimsOf(from))) {
			return takeFrom(op, cast.Operand(0))
		}
	}
	return rewrite.ToAttr(foldUniform(op, constants[0]))
}

func broadcastOfBroadcast(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := producer(op, 0, KindBroadcast)
	return inner != nil && replaceByBroadcast(r, op, inner.Operand(0))
}

func numScalable(t *ir.VectorType) int {
	return len(slices.DeleteFunc(dimsOf(t), func(d dim) bool { return !d.scalable }))
}

func canShapeCast(from, to *ir.VectorType) bool {
	return sizeOf(from) == sizeOf(to) && numScalable(from) == numScalable(to)
}

func foldShapeCast(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	source, result := castTypes(op)
	if source == result {
		return rewrite.ToValue(op.Operand(0))
	}
	if inner := op.Operand(0).DefiningOp(); KindOf(inner) == KindShapeCast || KindOf(inner) == KindTranspose && keepsOrder(inner) {
		return takeFrom(op, inner.Operand(0))
	}
	if dense := asDense(constants[0], source); dense != nil {
		return rewrite.ToAttr(ir.NewDense(result, dense.Data()))
	}
	return rewrite.ToAttr(foldUniform(op, constants[0]))
}

// A run is a stretch of adjacent dimensions of a broadcast which all repeat the source, or which all go through it.
type run struct {
	repeats  bool
	size     int64
	scalable int
}

// runsOf returns what a broadcast does to the elements in row-major order.
func runsOf(from ir.Type, to *ir.VectorType) (runs []run) {
	source := dimsOf(from)
	for i, d := range dimsOf(to) {
		if d.isUnit() {
			continue
		}
		i -= to.Rank() - len(source)
		if repeats := i < 0 || source[i].isUnit(); len(runs) == 0 || runs[len(runs)-1].repeats != repeats {
			runs = append(runs, run{repeats: repeats, size: 1})
		}
		last := &runs[len(runs)-1]
		if last.size *= d.size; d.scalable {
			last.scalable++
		}
	}
	return runs
}

func shapeCastOfBroadcast(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := producer(op, 0, KindBroadcast)
	if inner == nil {
		return false
	}
	source := inner.Operand(0)
	between, result := castTypes(op)
	if t := asVector(source.Type()); t != nil && canShapeCast(t, result) {
		return replaceByShapeCast(r, op, source)
	}
	return canBroadcast(source.Type(), result) && slices.Equal(runsOf(source.Type(), between), runsOf(source.Type(), result)) &&
		replaceByBroadcast(r, op, source)
}

func invert(order []int64) []int64 {
	inverse := make([]int64, len(order))
	for i, from := range order {
		inverse[from] = int64(i)
	}
	return inverse
}

func orderOf(transpose *ir.Operation) []int64 { return TransposeOp{transpose}.Permutation().Int64s() }

// keepsOrder reports whether a transpose moves only dimensions of one element.
func keepsOrder(transpose *ir.Operation) bool {
	dims := dimsOf(transpose.Operand(0).Type())
	return slices.IsSorted(slices.DeleteFunc(orderOf(transpose), func(i int64) bool { return dims[i].isUnit() }))
}

func foldTranspose(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	if a := foldUniform(op, constants[0]); a != nil {
		return rewrite.ToAttr(a)
	}
	if source, result := castTypes(op); source == result && keepsOrder(op) {
		return rewrite.ToValue(op.Operand(0))
	}
	return rewrite.Folded{}
}

func transposeOfShapeCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	cast := producer(op, 0, KindShapeCast)
	return cast != nil && keepsOrder(op) && replaceByShapeCast(r, op, cast.Operand(0))
}

func transposeOfTranspose(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := producer(op, 0, KindTranspose)
	if inner == nil {
		return false
	}
	order := r.Context().I64Array(permute(orderOf(inner), orderOf(op))...)
	return replace(r, op, BuildTranspose(r.Builder, op.Loc(), op.Result(0).Type(), inner.Operand(0), order).Operation)
}

func transposeOfElements(r *rewrite.Rewriter, op *ir.Operation) bool {
	elems := producer(op, 0, KindFromElements)
	if elems == nil {
		return false
	}
	source, result := castTypes(op)
	which := lattice(0, result.Shape(), permute(stridesOf(source.Shape()), orderOf(op)))
	return replaceByElements(r, op, permute(elems.Operands().Values(), which))
}

// transposeOfBroadcast drops a transpose that moves nothing across a dimension which the broadcast takes from its source.
func transposeOfBroadcast(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := producer(op, 0, KindBroadcast)
	if inner == nil {
		return false
	}
	source, order := inner.Operand(0), orderOf(op)
	for i, d := range dimsOf(source.Type()) {
		at := int64(i + len(order) - rankOf(source.Type()))
		if !d.isUnit() && (order[at] != at || slices.Max(order[:at+1]) != at) {
			return false
		}
	}
	return canBroadcast(source.Type(), typeOf(op.Result(0))) && replaceByBroadcast(r, op, source)
}
