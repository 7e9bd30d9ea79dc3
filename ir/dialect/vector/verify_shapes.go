package vector

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/mixed"
)

// poisonIndex is the position that stands for no element.
const poisonIndex = -1

// areDistinctBelow reports whether the entries of a list differ, and lie in [0, n).
func areDistinctBelow(list []int64, n int) bool {
	seen := make([]bool, n)
	for _, i := range list {
		if i < 0 || i >= int64(n) || seen[i] {
			return false
		}
		seen[i] = true
	}
	return true
}

func verifyBitCast(op *ir.Operation) error {
	source, result := castTypes(op)
	for i := range source.Rank() - 1 {
		if source.Shape()[i] != result.Shape()[i] {
			return op.Errorf("dimension size mismatch at: %d", i)
		}
	}
	if bitsOf(source.Elem())*rowLength(source) != bitsOf(result.Elem())*rowLength(result) {
		return op.Errorf("source/result bitwidth of the minor 1-D vectors must be equal")
	}
	return nil
}

func verifyBroadcast(op *ir.Operation) error {
	switch source, result := op.Operand(0).Type(), typeOf(op.Result(0)); {
	case rankOf(source) > result.Rank():
		return op.Errorf("source rank higher than destination rank")
	case !canBroadcast(source, result):
		return op.Errorf("dimension mismatch: cannot broadcast '%s' to '%s'", source, result)
	}
	return nil
}

func verifyShapeCast(op *ir.Operation) error {
	source, result := castTypes(op)
	switch {
	case source.Elem() != result.Elem():
		return op.Errorf("has different source and result element types")
	case ir.NumElements(source) != ir.NumElements(result):
		return op.Errorf("has different number of elements at source (%d) and result (%d)", ir.NumElements(source), ir.NumElements(result))
	case numScalable(source) != numScalable(result):
		return op.Errorf("has different number of scalable dims at source (%d) and result (%d)", numScalable(source), numScalable(result))
	}
	return nil
}

func verifyTranspose(op *ir.Operation) error {
	source, result := castTypes(op)
	switch order := (TransposeOp{op}).Permutation().Int64s(); {
	case source.Rank() != result.Rank():
		return op.Errorf("vector result rank mismatch: %d", result.Rank())
	case len(order) != source.Rank():
		return op.Errorf("transposition length mismatch: %d", len(order))
	case !areDistinctBelow(order, len(order)):
		return op.Errorf("transposition index out of range or repeated")
	case !slices.Equal(permute(source.Shape(), order), result.Shape()):
		return op.Errorf("dimension size mismatch")
	}
	return nil
}

// numRows returns the first size of t, or 1 if it has none.
func numRows(t *ir.VectorType) int64 {
	if t.Rank() == 0 {
		return 1
	}
	return t.Shape()[0]
}

func verifyShuffle(op *ir.Operation) error {
	o := ShuffleOp{op}
	first, second := typeOf(o.V1()), typeOf(o.V2())
	if first.Rank() != second.Rank() {
		return op.Errorf("rank mismatch")
	}
	if first.Rank() > 0 && !slices.Equal(first.Shape()[1:], second.Shape()[1:]) {
		return op.Errorf("dimension mismatch")
	}
	if o.Mask().Len() == 0 {
		return op.Errorf("invalid mask length")
	}
	for i, row := range o.Mask().Int64s() {
		if row < poisonIndex || row-numRows(first) >= numRows(second) {
			return op.Errorf("mask index #%d out of range", i+1)
		}
	}
	return nil
}

// verifyPosition checks the place of part in whole.
func verifyPosition(op *ir.Operation, part ir.Type, whole *ir.VectorType, static []int64, dynamic ir.Operands) error {
	switch {
	case asVector(part) != nil && rankOf(part) == 0:
		return op.PlainErrorf("expected a scalar instead of a 0-d vector")
	case mixed.CountDynamic(static) != len(dynamic):
		return op.Errorf("mismatch between dynamic and static positions")
	case len(static) > whole.Rank():
		return op.Errorf("expected position attribute of rank no greater than vector rank")
	}
	for i, n := range static {
		if n != ir.Dynamic && (n < poisonIndex || n >= whole.Shape()[i]) {
			return op.Errorf("expected position attribute #%d to be a non-negative integer smaller than the corresponding "+
				"vector dimension or poison (-1)", i+1)
		}
	}
	return nil
}

func verifyExtract(op *ir.Operation) error {
	o := ExtractOp{op}
	return verifyPosition(op, o.Result().Type(), typeOf(o.Source()), o.StaticPosition().Int64s(), o.DynamicPosition())
}

func verifyInsert(op *ir.Operation) error {
	o := InsertOp{op}
	part, whole := o.ValueToStore().Type(), typeOf(o.Dest())
	if err := verifyPosition(op, part, whole, o.StaticPosition().Int64s(), o.DynamicPosition()); err != nil {
		return err
	}
	if rankOf(part)+o.StaticPosition().Len() != whole.Rank() {
		return op.Errorf("expected position attribute rank + source rank to match dest vector rank")
	}
	return nil
}

// verifySlice checks that a slice of unit strides lies in the leading dimensions of whole.
func verifySlice(op *ir.Operation, whole []dim, offsets, sizes, strides []int64) error {
	if slices.ContainsFunc(strides, func(n int64) bool { return n != 1 }) {
		return op.Errorf("expected strides to be confined to [1, 2)")
	}
	for i, offset := range offsets {
		switch size := whole[i].size; {
		case offset < 0 || offset >= size:
			return op.Errorf("expected offsets dimension %d to be confined to [0, %d)", i, size)
		case sizes[i] < 1 || sizes[i] > size:
			return op.Errorf("expected sizes dimension %d to be confined to [1, %d)", i, size+1)
		case sizes[i] > size-offset:
			return op.Errorf("expected sum(offsets, sizes) dimension %d to be confined to [1, %d)", i, size+1)
		}
	}
	return nil
}

func verifyExtractSlice(op *ir.Operation) error {
	o := ExtractStridedSliceOp{op}
	source, result := castTypes(op)
	dims, sizes := dimsOf(source), ints(o.Sizes())
	if len(o.Offsets()) != len(sizes) || len(o.Strides()) != len(sizes) {
		return op.Errorf("expected offsets, sizes and strides attributes of same size")
	}
	if len(sizes) > len(dims) {
		return op.Errorf("expected offsets attribute of rank no greater than vector rank")
	}
	if err := verifySlice(op, dims, ints(o.Offsets()), sizes, ints(o.Strides())); err != nil {
		return err
	}
	for i, size := range sizes {
		if dims[i].scalable && dims[i].size != size {
			return op.Errorf("expected size at idx=%d to match the corresponding base size from the input vector (%d vs %d)",
				i, size, dims[i].size)
		}
		dims[i].size = size
	}
	if want := vectorOf(dims, source.Elem()); want != result {
		return op.Errorf("expected result type to be '%s'", want)
	}
	return nil
}

// insertedSizes returns the extent of what an insert_strided_slice inserts, in each dimension of the destination.
func insertedSizes(o InsertStridedSliceOp) []int64 {
	part := typeOf(o.ValueToStore())
	return append(slices.Repeat([]int64{1}, typeOf(o.Dest()).Rank()-part.Rank()), part.Shape()...)
}

func verifyInsertSlice(op *ir.Operation) error {
	o := InsertStridedSliceOp{op}
	part, whole := dimsOf(o.ValueToStore().Type()), dimsOf(o.Dest().Type())
	switch {
	case len(o.Offsets()) != len(whole):
		return op.Errorf("expected offsets of same size as destination vector rank")
	case len(o.Strides()) != len(part):
		return op.Errorf("expected strides of same size as source vector rank")
	case len(part) > len(whole):
		return op.Errorf("expected source rank to be no greater than destination rank")
	}
	for i, d := range whole[len(whole)-len(part):] {
		if d.scalable != part[i].scalable {
			return op.Errorf("mismatching scalable flags (at source vector idx=%d)", i)
		}
		if d.scalable && d != part[i] {
			return op.Errorf("expected size at idx=%d to match the corresponding base size from the input vector (%d vs %d)",
				i, part[i].size, d.size)
		}
	}
	return verifySlice(op, whole, ints(o.Offsets()), insertedSizes(o), ints(o.Strides()))
}
