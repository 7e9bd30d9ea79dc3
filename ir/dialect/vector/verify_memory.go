package vector

import (
	"math"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/internal/transferop"
)

func verifyIndexCount(op *ir.Operation, base *ir.Value, indices ir.Operands) error {
	if !isArray(base.Type()) {
		return op.Errorf("requires base to be a memref or ranked tensor type")
	}
	if rank := len(base.Type().(ir.ShapedType).Shape()); rank != len(indices) {
		return op.Errorf("requires %d indices", rank)
	}
	return nil
}

// verifyUpdate checks that an operation which writes to base has a result just if that is a tensor.
func verifyUpdate(op *ir.Operation, base *ir.Value) error {
	switch onTensor := isRankedTensor(base.Type()); {
	case onTensor != (op.NumResults() == 1):
		return op.Errorf("expected a result for a tensor base, and none for a memref")
	case onTensor && op.Result(0).Type() != base.Type():
		return op.Errorf("expected the result to have the type of the base, '%s'", base.Type())
	}
	return nil
}

func verifyTransferRead(op *ir.Operation) error {
	t := asTransfer(op)
	if err := verifyTransfer(t); err != nil {
		return err
	}
	if (TransferReadOp{op}).Padding().Type() != t.baseType().Elem() {
		return op.Errorf("requires formal padding and source of the same elemental type")
	}
	return nil
}

func verifyTransferWrite(op *ir.Operation) error {
	t := asTransfer(op)
	if err := verifyTransfer(t); err != nil {
		return err
	}
	if slices.Contains(transferop.Dims[int64](t.Permutation()), transferop.Broadcast) {
		return op.Errorf("should not have broadcast dimensions")
	}
	return verifyUpdate(op, t.Base())
}

func verifyTransfer(t transfer) error {
	op, m, vector := t.Op, t.Permutation(), t.vectorType()
	if err := verifyIndexCount(op, t.Base(), t.Indices()); err != nil {
		return err
	}
	elem := t.baseType().Elem()
	unit := bitsOf(elem)
	if v := asVector(elem); v != nil {
		unit = bitsOf(v.Elem()) * rowLength(v)
	}
	switch {
	case op.Attr("masked") != nil:
		return op.Errorf("masked attribute has been removed. Use in_bounds instead")
	case unit != 0 && bitsOf(vector.Elem())*rowLength(vector)%unit != 0:
		return op.Errorf("requires the bitwidth of the minor 1-D vector to be an integral multiple of that of the source's element")
	case rankOf(elem) > vector.Rank():
		return op.Errorf("requires source vector element and vector result ranks to match")
	case len(m.Results()) != vector.Rank()-rankOf(elem):
		return op.Errorf("requires a permutation_map with result dims of the same rank as the vector type")
	case t.Mask() != nil && asVector(elem) != nil:
		return op.Errorf("does not support masks with vector element type")
	case m.NumSymbols() != 0:
		return op.Errorf("requires permutation_map without symbols")
	case m.NumDims() != len(t.Indices()):
		return op.Errorf("requires a permutation_map with input dims of the same rank as the source type")
	case t.Mask() != nil && t.Mask().Type() != transferMask(vector, m):
		return op.Errorf("inferred mask type ('%s') and mask operand type ('%s') don't match", transferMask(vector, m), t.Mask().Type())
	case len(t.InBounds()) != len(m.Results()):
		return op.Errorf("expects the in_bounds attr of same rank as permutation_map results")
	}
	for i, e := range m.Results() {
		if n, ok := e.Constant(); ok && n == 0 {
			continue
		}
		if e.Kind() != ir.AffineDim {
			return op.Errorf("requires a projected permutation_map (at most one dim or the zero constant can appear in each result)")
		}
		if slices.Contains(m.Results()[:i], e) {
			return op.Errorf("requires a permutation_map that is a permutation (found one dim used more than once)")
		}
	}
	return nil
}

func verifyLoad(op *ir.Operation) error {
	o := LoadOp{op}
	return verifyWholeAccess(op, o.Base(), o.Indices(), typeOf(o.Result()))
}

func verifyStore(op *ir.Operation) error {
	o := StoreOp{op}
	return verifyWholeAccess(op, o.Base(), o.Indices(), typeOf(o.ValueToStore()))
}

func verifyWholeAccess(op *ir.Operation, base *ir.Value, indices ir.Operands, vector *ir.VectorType) error {
	if fault := wholeAccessFault(base, vector); fault != "" {
		return op.Errorf("%s", fault)
	}
	return verifyIndexCount(op, base, indices)
}

// wholeAccessFault says why a vector cannot be loaded from a memref or stored to it, or returns "".
func wholeAccessFault(base *ir.Value, vector *ir.VectorType) string {
	memory := base.Type().(*ir.MemRefType)
	switch elem := memory.Elem(); {
	case (vector.Scalable() || ir.NumElements(vector) != 1) && !hasDenseRows(memory):
		return "most minor memref dim must have unit stride"
	case memory.Rank() < vector.Rank():
		return "memref has lower rank than the vector"
	case asVector(elem) != nil && elem != vector:
		return "base memref and vector types should match"
	case asVector(elem) == nil && elem != vector.Elem():
		return "base and vector element types should match"
	}
	return ""
}

func hasDenseRows(t *ir.MemRefType) bool {
	layout, ok := strided.Of(t)
	return ok && (len(layout.Strides) == 0 || layout.Strides[len(layout.Strides)-1] == 1)
}

// verifyLanes checks an operation that accesses the lanes of a vector which a mask selects. Its operands start with the base
// and the indices, and end with the mask and what is stored or passed through. Only the first maskRank sizes of the mask count.
func verifyLanes(op *ir.Operation, maskRank int) error {
	base, n := op.Operand(0), op.NumOperands()
	mask, vector := typeOf(op.Operand(n-2)).Shape(), typeOf(op.Operand(n-1))
	leading := func(shape []int64) []int64 { return shape[:min(maskRank, len(shape))] }
	switch {
	case op.NumResults() == 1 && KindOf(op) != KindScatter && op.Result(0).Type() != vector:
		return op.Errorf("expected pass_thru of same type as result type")
	case ir.ElemOrSelf(base.Type()) != vector.Elem():
		return op.Errorf("base and vector element type should match")
	case !slices.Equal(leading(mask), leading(vector.Shape())):
		return op.Errorf("expected vector shape to match mask shape")
	}
	return verifyIndexCount(op, base, op.OperandGroup(1))
}

func verifyMaskedAccess(op *ir.Operation) error { return verifyLanes(op, math.MaxInt) }

func verifyPackedAccess(op *ir.Operation) error { return verifyLanes(op, 1) }

func verifyGather(op *ir.Operation) error {
	o := GatherOp{op}
	if !slices.Equal(typeOf(o.Indices()).Shape(), typeOf(o.PassThru()).Shape()) {
		return op.Errorf("expected vector dim to match indices dim")
	}
	return verifyMaskedAccess(op)
}

func verifyScatter(op *ir.Operation) error {
	// The operands are those of a gather.
	if err := verifyGather(op); err != nil || op.NumResults() == 0 {
		return err
	}
	return verifyUpdate(op, op.Operand(0))
}

func verifyTypeCast(op *ir.Operation) error {
	source, result := op.Operand(0).Type().(*ir.MemRefType), op.Result(0).Type().(*ir.MemRefType)
	layout, isStrided := strided.Of(source)
	wholeShape := func(t *ir.MemRefType) []int64 {
		if v := asVector(t.Elem()); v != nil {
			return slices.Concat(t.Shape(), v.Shape())
		}
		return t.Shape()
	}
	switch {
	case !isStrided || !layout.Equal(strided.RowMajor(source.Shape())):
		return op.Errorf("expects operand to be a memref with identity layout")
	case result.Layout() != nil:
		return op.Errorf("expects result to be a memref with identity layout")
	case source.MemorySpace() != result.MemorySpace():
		return op.Errorf("expects result in same memory space")
	case ir.ElemOrSelf(source.Elem()) != ir.ElemOrSelf(result.Elem()):
		return op.Errorf("expects result and operand with same underlying scalar type: '%s'", result)
	case !slices.Equal(wholeShape(source), wholeShape(result)):
		return op.Errorf("expects concatenated result and operand shapes to be equal: '%s'", result)
	}
	return nil
}
