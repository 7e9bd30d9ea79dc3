package vector

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

func verifyCreateMask(op *ir.Operation) error {
	if op.NumOperands() != max(1, typeOf(op.Result(0)).Rank()) {
		return op.Errorf("must specify an operand for each result vector dimension, or one for a 0-D vector")
	}
	return nil
}

// maskDims returns the dimensions that the bounds of a mask refer to. A mask of rank 0 has one.
func maskDims(mask *ir.Value) []dim {
	if dims := dimsOf(mask.Type()); len(dims) > 0 {
		return dims
	}
	return []dim{{size: 1}}
}

func verifyConstantMask(op *ir.Operation) error {
	bounds, dims := ConstantMaskOp{op}.MaskDimSizes().Int64s(), maskDims(op.Result(0))
	if len(bounds) != len(dims) {
		return op.Errorf("must specify array attr of size equal vector result rank, or of size 1 for a 0-D vector")
	}
	for i, n := range bounds {
		if n < 0 || n > dims[i].size {
			return op.Errorf("array attr of size out of bounds of vector result dimension size")
		}
		if dims[i].scalable && n != 0 && n != dims[i].size {
			return op.Errorf("only supports 'none set' or 'all set' scalable dimensions")
		}
	}
	if slices.Min(bounds) == 0 && slices.Max(bounds) != 0 {
		return op.Errorf("expected all mask dim sizes to be zeros, as a result of conjunction with zero mask dim")
	}
	return nil
}

// maskedBy returns the operation in a mask, or nil if that only yields.
func maskedBy(mask *ir.Operation) *ir.Operation {
	if body := mask.Region(0).Entry(); body.First() != body.Last() {
		return body.First()
	}
	return nil
}

// isMasked reports whether op is the operation in a mask.
func isMasked(op *ir.Operation) bool { return KindOf(op.Parent()) == KindMask }

func verifyMask(op *ir.Operation) error {
	body := op.Region(0).Entry()
	yield := body.Last()
	switch {
	case yield != body.First() && yield.Prev() != body.First():
		return op.Errorf("expects only one operation to mask")
	case KindOf(yield) != KindYield:
		return op.Errorf("expects a terminator within the mask region")
	case yield.NumOperands() != op.NumResults():
		return op.Errorf("expects number of results to match mask region yielded values")
	}
	return nil
}

// verifyMasked checks a mask against the operation in it, which is known to be valid.
func verifyMasked(op *ir.Operation) error {
	o, masked, yield := MaskOp{op}, maskedBy(op), op.Region(0).Entry().Last()
	if !slices.Equal(yield.Operands().Types(), op.Results().Types()) {
		return op.Errorf("expects result type to match maskable operation result type")
	}
	if masked == nil {
		return nil
	}
	switch want := expectedMask(masked); {
	case want == nil:
		return op.Errorf("expects a MaskableOpInterface within the mask region")
	case !slices.Equal(masked.Results().Values(), yield.Operands().Values()):
		return op.Errorf("expects all the results from the MaskableOpInterface to match all the values returned by the terminator")
	case want != o.Mask().Type():
		return op.Errorf("expects a '%s' mask for the maskable operation", want)
	case o.Passthru() == nil:
	case KindOf(masked) != KindTransferRead:
		return op.Errorf("doesn't expect a passthru argument for this maskable operation")
	case o.Passthru().Type() != op.Result(0).Type():
		return op.Errorf("expects passthru type to match result type")
	}
	return nil
}

// expectedMask returns the type of a mask for op, or nil if it cannot be masked.
func expectedMask(op *ir.Operation) *ir.VectorType {
	switch KindOf(op) {
	case KindContraction:
		return maskOf(op.Context(), iterationSpace(ContractionOp{op}))
	case KindReduction, KindMultiDimReduction:
		return maskOf(op.Context(), dimsOf(op.Operand(0).Type()))
	case KindOuterProduct:
		return maskOf(op.Context(), dimsOf(op.Result(0).Type()))
	case KindGather:
		return maskOf(op.Context(), dimsOf(GatherOp{op}.Indices().Type()))
	case KindTransferRead, KindTransferWrite:
		return transferMask(asTransfer(op).vectorType(), asTransfer(op).Permutation())
	}
	return nil
}
