package vector_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A value is a name with a shape, which is empty for a scalar.
type value struct {
	name  string
	shape []int64
}

func (v value) String() string { return v.name }

func typeText(shape []int64) string {
	if len(shape) == 0 {
		return "i32"
	}
	return "vector<" + strings.ReplaceAll(strings.Trim(fmt.Sprint(shape), "[]"), " ", "x") + "xi32>"
}

func listText[T any](list []T) string { return strings.ReplaceAll(fmt.Sprint(list), " ", ", ") }

func count(shape []int64) int64 {
	n := int64(1)
	for _, size := range shape {
		n *= size
	}
	return n
}

func ones(n int) []int64 { return slices.Repeat([]int64{1}, n) }

// A chainWriter writes random operations that only move elements.
type chainWriter struct {
	*rand.Rand
	text   strings.Builder
	values []value
}

func (w *chainWriter) define(shape []int64, format string, args ...any) value {
	v := value{fmt.Sprint("%", len(w.values)), shape}
	fmt.Fprintf(&w.text, "%s = %s %s\n", v, fmt.Sprintf(format, args...), typeText(shape))
	w.values = append(w.values, v)
	return v
}

// below returns a random number from least up to each limit, which is itself allowed only if least is 1.
func (w *chainWriter) below(limits []int64, least int64) []int64 {
	list := make([]int64, len(limits))
	for i, limit := range limits {
		list[i] = least + w.Int64N(limit)
	}
	return list
}

func (w *chainWriter) shape(rank int) []int64 { return w.below(slices.Repeat([]int64{3}, rank), 1) }

func (w *chainWriter) offsets(whole, part []int64) string {
	room := slices.Clone(whole[:len(part)])
	for i := range room {
		room[i] += 1 - part[i]
	}
	return listText(w.below(room, 0))
}

func (w *chainWriter) literal(shape []int64) string {
	if len(shape) == 0 {
		return fmt.Sprint(w.IntN(1000))
	}
	rows := make([]string, shape[0])
	for i := range rows {
		rows[i] = w.literal(shape[1:])
	}
	return "[" + strings.Join(rows, ", ") + "]"
}

func (w *chainWriter) operand(shape []int64) value {
	old := slices.IndexFunc(w.values, func(v value) bool { return slices.Equal(v.shape, shape) })
	switch choice := w.IntN(8); {
	case choice < 2 && old >= 0:
		return w.values[old]
	case len(shape) == 0:
	case choice == 2:
		return w.define(shape, "arith.constant dense<%s> :", w.literal(shape))
	case choice == 3:
		return w.define(shape, "vector.broadcast %s : i32 to", w.operand(nil))
	case choice == 4:
		elems := make([]value, count(shape))
		for i := range elems {
			elems[i] = w.operand(nil)
		}
		return w.define(shape, "vector.from_elements %s :", strings.Trim(listText(elems), "[]"))
	}
	return w.define(shape, `"test.input"() {first = %d} : () ->`, 1000*(1+len(w.values)))
}

func (w *chainWriter) step(v value) value {
	from, choice := typeText(v.shape), w.IntN(8)
	if choice == 0 || len(v.shape) == 0 {
		shape := append(w.shape(max(1-len(v.shape), w.IntN(2))), v.shape...)
		for i, size := range shape {
			if size == 1 {
				shape[i] += w.Int64N(2)
			}
		}
		return w.define(shape, "vector.broadcast %s : %s to", v, from)
	}
	n := 1 + w.IntN(len(v.shape))
	switch choice {
	case 1:
		t := typeText(v.shape[n:])
		w.define(v.shape, "vector.extract %s%s : %s from", v, listText(w.below(v.shape[:n], 0)), t)
		w.values[len(w.values)-1].shape = v.shape[n:]
		return w.values[len(w.values)-1]
	case 2:
		part := w.operand(v.shape[n:])
		return w.define(v.shape, "vector.insert %s, %s%s : %s into", part, v, listText(w.below(v.shape[:n], 0)), typeText(part.shape))
	case 3:
		order, shape := w.Perm(len(v.shape)), slices.Clone(v.shape)
		for i, d := range order {
			shape[i] = v.shape[d]
		}
		return w.define(shape, "vector.transpose %s, %s : %s to", v, listText(order), from)
	case 4:
		shape := append([]int64{count(v.shape[:n]), 1}[:1+w.IntN(2)], v.shape[n:]...)
		w.Shuffle(len(shape), func(i, j int) { shape[i], shape[j] = shape[j], shape[i] })
		return w.define(shape, "vector.shape_cast %s : %s to", v, from)
	case 5:
		sizes := w.below(v.shape[:n], 1)
		return w.define(slices.Concat(sizes, v.shape[n:]), "vector.extract_strided_slice %s {offsets = %s, sizes = %s, strides = %s} : %s to",
			v, w.offsets(v.shape, sizes), listText(sizes), listText(ones(n)), from)
	case 6:
		part := w.operand(w.below(v.shape[n-1:], 1))
		return w.define(v.shape, "vector.insert_strided_slice %s, %s {offsets = %s, strides = %s} : %s into",
			part, v, w.offsets(v.shape, append(ones(n-1), part.shape...)), listText(ones(len(part.shape))), typeText(part.shape))
	}
	rows := w.below(slices.Repeat([]int64{2 * v.shape[0]}, int(v.shape[0])), 0)
	return w.define(v.shape, "vector.shuffle %s, %s %s : %s,", v, w.operand(v.shape), listText(rows), from)
}

func shapeOf(v *ir.Value) []int64 {
	if t, ok := v.Type().(*ir.VectorType); ok {
		return t.Shape()
	}
	return nil
}

func flat(at, shape []int64) (n int64) {
	for i, size := range shape {
		n = n*size + at[i]
	}
	return n
}

func unflat(n int64, shape []int64) []int64 {
	at := make([]int64, len(shape))
	for i, size := range slices.Backward(shape) {
		at[i], n = n%size, n/size
	}
	return at
}

// element returns the element of v at a position, by following the definitions back to an input or a constant.
func element(v *ir.Value, at []int64) int64 {
	op, at := v.DefiningOp(), slices.Clone(at)
	n := flat(at, shapeOf(v))
	if op.NumOperands() == 0 {
		switch a := rewrite.Constant(v).(type) {
		case *ir.DenseAttr:
			return a.At(int(n)).(*ir.IntegerAttr).Int64()
		case *ir.IntegerAttr:
			return a.Int64()
		}
		return op.Attr("first").(*ir.IntegerAttr).Int64() + n
	}
	source, shape := op.Operand(0), shapeOf(op.Operand(0))
	shift := func(sign int64) {
		for i, a := range op.Attr("offsets").(*ir.ArrayAttr).Elems() {
			at[i] += sign * a.(*ir.IntegerAttr).Int64()
		}
	}
	switch vector.KindOf(op) {
	case vector.KindBroadcast:
		at = at[len(at)-len(shape):]
		for i := range at {
			at[i] %= shape[i]
		}
	case vector.KindExtract:
		at = append(vector.ExtractOp{Operation: op}.StaticPosition().Int64s(), at...)
	case vector.KindInsert:
		position := vector.InsertOp{Operation: op}.StaticPosition().Int64s()
		if !slices.Equal(position, at[:len(position)]) {
			return element(op.Operand(1), at)
		}
		at = at[len(position):]
	case vector.KindTranspose:
		for i, index := range slices.Clone(at) {
			at[vector.TransposeOp{Operation: op}.Permutation().Int64(i)] = index
		}
	case vector.KindShapeCast:
		at = unflat(n, shape)
	case vector.KindExtractStridedSlice:
		shift(1)
	case vector.KindInsertStridedSlice:
		shift(-1)
		for i, size := range append(ones(len(at)-len(shape)), shape...) {
			if at[i] < 0 || at[i] >= size {
				return element(op.Operand(1), unflat(n, shapeOf(v)))
			}
		}
		at = at[len(at)-len(shape):]
	case vector.KindShuffle:
		row := vector.ShuffleOp{Operation: op}.Mask().Int64(int(at[0]))
		if at[0] = row; row >= shape[0] {
			source, at[0] = op.Operand(1), row-shape[0]
		}
	case vector.KindInterleave:
		source, at = op.Operand(int(n%2)), unflat(n/2, shape)
	case vector.KindFromElements:
		source, at = op.Operand(int(n)), nil
	case vector.KindToElements:
		at = unflat(int64(v.Index()), shape)
	}
	return element(source, at)
}

// returned lists the elements that each function returns.
func returned(root *ir.Operation) (all [][]int64) {
	for function := range root.Region(0).Ops() {
		v := function.Region(0).Entry().Last().Operand(0)
		elems := make([]int64, count(shapeOf(v)))
		for i := range elems {
			elems[i] = element(v, unflat(int64(i), shapeOf(v)))
		}
		all = append(all, elems)
	}
	return all
}

func TestCanonicalizeKeepsElements(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	functions := make([]string, 4000)
	for i := range functions {
		w := chainWriter{Rand: random}
		v := w.operand(w.shape(1 + w.IntN(3)))
		for range 2 + w.IntN(4) {
			v = w.step(v)
		}
		functions[i] = fmt.Sprintf("func.func @f%d() -> %s {\n%sreturn %s : %[2]s\n}\n", i, typeText(v.shape), &w.text, v)
	}
	input := strings.Join(functions, "")
	want, got := returned(dialects.MustParse(t, input)), returned(dialects.Canonicalize(t, input))
	for i := range functions {
		require.Equal(t, want[i], got[i], functions[i])
	}
}
