package nvvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// wgmmaDepth returns the k of a warpgroup's product of such multiplicands into accumulator d, if there
// is such a product.
func wgmmaDepth(d, a, b WGMMATypes) (int64, bool) {
	floats := d == WGMMATypesF16 || d == WGMMATypesF32
	switch a {
	case WGMMATypesTf32:
		return 8, b == a && d == WGMMATypesF32
	case WGMMATypesF16, WGMMATypesBf16:
		return 16, b == a && floats
	case WGMMATypesE4m3, WGMMATypesE5m2:
		return 32, ods.OneOf(b, WGMMATypesE4m3, WGMMATypesE5m2) && floats
	case WGMMATypesS8, WGMMATypesU8:
		return 32, ods.OneOf(b, WGMMATypesS8, WGMMATypesU8) && d == WGMMATypesS32
	case WGMMATypesB1:
		return 256, b == a && d == WGMMATypesS32
	}
	return 0, false
}

func verifyWgmma(op WgmmaMmaAsyncOp) error {
	registers := op.Results().Type().(*llvm.StructType).Fields()
	for _, t := range registers {
		if t != registers[0] {
			return op.Operation.Errorf("all elements in struct must be same type but there is '%v'", t)
		}
	}
	g, d, a, b := geometryOf(op.Shape()), op.TypeD(), op.TypeA(), op.TypeB()
	k, ok := wgmmaDepth(d, a, b)
	integers, count := d == WGMMATypesS32, g.n/2
	if d == WGMMATypesF16 {
		count /= 2
	}
	switch {
	case !ok:
		return op.Operation.Errorf("%v += %v * %v, it is not supported", d, a, b)
	case integers && (op.ScaleA() == WGMMAScaleInNeg || op.ScaleB() == WGMMAScaleInNeg):
		return op.Operation.Errorf("has s32 output, scaleA and scaleB cannot be neg")
	case g.m != 64:
		return op.Operation.Errorf("shape 'm' must be 64")
	case g.k != k:
		return op.Operation.Errorf("shape 'k' must be %d for input type %v", k, a)
	case g.n < 8 || g.n > 256 || g.n%8 != 0 || integers && g.n > 32 && g.n%16 != 0:
		return op.Operation.Errorf("has input type %v n is set to %d, it is not supported", a, g.n)
	case a != WGMMATypesF16 && a != WGMMATypesBf16 && (op.LayoutA() != MMALayoutRow || op.LayoutB() != MMALayoutCol):
		return op.Operation.Errorf("given layouts layout_a = %v and layout_b = %v transpose inputs of type %v, "+
			"but only f16 and bf16 can be transposed", op.LayoutA(), op.LayoutB(), a)
	case int64(len(registers)) != count:
		return op.Operation.Errorf("results %d, however output struct has %d elements", count, len(registers))
	case !integers && op.Satfinite() == MMAIntOverflowSatfinite:
		return op.Operation.Errorf(
			"`satfinite` can be only used with s32 accumulator, however the current accumulator is %v", d)
	}
	return nil
}

// A tensorProduct is nvvm.tcgen05.mma or its sparse form.
type tensorProduct interface {
	MatrixA() *ir.Value
	DisableOutputLane() *ir.Value
	CtaGroup() CTAGroupKind
	CollectorOp() Tcgen05MMACollectorOp
	AShift() bool
}

func verifyTcgen05MMA(op Tcgen05MMAOp) error { return verifyTensorProduct(op.Operation, op) }

func verifyTcgen05MMASparse(op Tcgen05MMASparseOp) error {
	return verifyTensorProduct(op.Operation, op)
}

func verifyTensorProduct(op *ir.Operation, product tensorProduct) error {
	if mask := product.DisableOutputLane(); mask != nil {
		if n := ods.NumElements(mask.Type()); (n == 4) != (product.CtaGroup() == CTAGroupKindCTA1) {
			return op.PlainErrorf("Disable Output Lane of length %d is incompatible with CtaGroupAttr", n)
		}
	}
	switch {
	case product.AShift() && !ir.Is[*llvm.PointerType](product.MatrixA().Type()):
		return op.PlainErrorf("A-shift can be applied only when matrix A is in tensor memory")
	case product.AShift() && ods.OneOf(product.CollectorOp(), Tcgen05MMACollectorOpFILL, Tcgen05MMACollectorOpUSE):
		return op.PlainErrorf("Cannot use collector buffer operation fill or use with ashift")
	}
	return nil
}

func verifyTcgen05MMABlockScale(op Tcgen05MMABlockScaleOp) error {
	return verifyScaleBlock(op.Operation, op.Kind(), op.BlockScale())
}

func verifyTcgen05MMASparseBlockScale(op Tcgen05MMASparseBlockScaleOp) error {
	return verifyScaleBlock(op.Operation, op.Kind(), op.BlockScale())
}

func verifyScaleBlock(op *ir.Operation, kind MMABlockScaleKind, block Tcgen05MMABlockScale) error {
	switch {
	case kind == MMABlockScaleKindMXF4NVF4 && block == Tcgen05MMABlockScaleDEFAULT:
		return op.PlainErrorf("mxf4nvf4 requires block scale attribute")
	case kind != MMABlockScaleKindMXF4NVF4 && block == Tcgen05MMABlockScaleBLOCK16:
		return op.PlainErrorf("%v kind does not support block16 attribute", kind)
	}
	return nil
}
