package nvvmexport

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// arithmeticOp exports an operation that computes within one thread.
func (x *emitter) arithmeticOp(kind nvvm.Kind) bool {
	switch kind {
	case nvvm.KindPermute:
		mode := nvvm.PermuteOp{Operation: x.op}.Mode()
		x.emit("prmt"+when(mode != nvvm.PermuteModeDEFAULT, "."+mode.String()), x.operands()...)
	case nvvm.KindDotAccumulate4Way:
		op := nvvm.DotAccumulate4WayOp{Operation: x.op}
		a, b := x.packed(op.A()), x.packed(op.B())
		x.emit("idp4a"+signPart(op.AType())+signPart(op.BType()), a, b, x.value(op.C()))
	case nvvm.KindDotAccumulate2Way:
		op := nvvm.DotAccumulate2WayOp{Operation: x.op}
		a, b := x.packed(op.A()), x.packed(op.B())
		x.emit("idp2a"+signPart(op.AType())+signPart(op.BType()), a, b, x.i1(op.BHi()), x.value(op.C()))
	default:
		return x.narrowingOp(kind) || x.wideningOp(kind)
	}
	return true
}

// packed returns the elements of a vector as one i32.
func (x *emitter) packed(v *ir.Value) lir.Value {
	return x.cast(lir.BitCast, x.value(v), x.ctx.IntType(32))
}

func signPart(t nvvm.DotAccumulateType) string {
	if t == nvvm.DotAccumulateTypeSIGNED {
		return ".s"
	}
	return ".u"
}

// formatName returns PTX's name for a small float type.
func formatName(t ir.Type) string {
	switch t.(*ir.FloatType).Format() {
	case ir.F4E2M1FN:
		return "e2m1"
	case ir.F6E2M3FN:
		return "e2m3"
	case ir.F6E3M2FN:
		return "e3m2"
	case ir.F8E4M3FN:
		return "e4m3"
	case ir.F8E5M2:
		return "e5m2"
	}
	return "ue8m0"
}

// conversionParts returns the end of the name of a conversion.
func conversionParts(rounding nvvm.FPRoundingMode, relu bool, saturation nvvm.SaturationMode) string {
	finite := saturation == nvvm.SaturationModeSATFINITE
	return "." + rounding.String() + when(relu, ".relu") + when(finite, ".satfinite")
}

// narrowingOp exports a conversion to a smaller float type.
func (x *emitter) narrowingOp(kind nvvm.Kind) bool {
	const (
		nearest, stochastic = nvvm.FPRoundingModeRN, nvvm.FPRoundingModeRS
		finite, unsaid      = nvvm.SaturationModeSATFINITE, nvvm.SaturationModeNONE
	)
	var name string
	switch kind {
	case nvvm.KindConvertFloatToTF32:
		op := nvvm.ConvertFloatToTF32Op{Operation: x.op}
		name = "f2tf32" + conversionParts(op.Rnd(), op.Relu(), op.Sat())
	case nvvm.KindConvertF32x2ToF16x2:
		op := nvvm.ConvertF32x2ToF16x2Op{Operation: x.op}
		name = "ff2f16x2" + conversionParts(op.Rnd(), op.Relu(), op.Sat())
	case nvvm.KindConvertF32x2ToBF16x2:
		op := nvvm.ConvertF32x2ToBF16x2Op{Operation: x.op}
		name = "ff2bf16x2" + conversionParts(op.Rnd(), op.Relu(), op.Sat())
	case nvvm.KindConvertF32x2ToF8x2:
		op := nvvm.ConvertF32x2ToF8x2Op{Operation: x.op}
		saturation := unsaid // The signed formats always saturate.
		if ir.IsFloat(op.DstTy(), ir.F8E8M0FNU) {
			saturation = op.Sat()
		}
		name = "ff.to." + formatName(op.DstTy()) + "x2" + conversionParts(op.Rnd(), op.Relu(), saturation)
	case nvvm.KindConvertF32x2ToF6x2:
		op := nvvm.ConvertF32x2ToF6x2Op{Operation: x.op}
		name = "ff.to." + formatName(op.DstTy()) + "x2" + conversionParts(nearest, op.Relu(), finite)
	case nvvm.KindConvertF32x2ToF4x2:
		name = "ff.to.e2m1x2" + conversionParts(nearest, nvvm.ConvertF32x2ToF4x2Op{Operation: x.op}.Relu(), finite)
		x.setResult(x.cast(lir.Trunc, x.call(name, x.operands()...), x.resultType()))
		return true
	case nvvm.KindConvertF16x2ToF8x2:
		op := nvvm.ConvertF16x2ToF8x2Op{Operation: x.op}
		name = "f16x2.to." + formatName(op.DstTy()) + "x2" + conversionParts(nearest, op.Relu(), unsaid)
	case nvvm.KindConvertBF16x2ToF8x2:
		op := nvvm.ConvertBF16x2ToF8x2Op{Operation: x.op}
		name = "bf16x2.to.ue8m0x2" + conversionParts(op.Rnd(), false, op.Sat())
	case nvvm.KindConvertF32x4ToF8x4:
		op := nvvm.ConvertF32x4ToF8x4Op{Operation: x.op}
		name = "f32x4.to." + formatName(op.DstTy()) + "x4" + conversionParts(stochastic, op.Relu(), finite)
	case nvvm.KindConvertF32x4ToF6x4:
		op := nvvm.ConvertF32x4ToF6x4Op{Operation: x.op}
		name = "f32x4.to." + formatName(op.DstTy()) + "x4" + conversionParts(stochastic, op.Relu(), finite)
	case nvvm.KindConvertF32x4ToF4x4:
		name = "f32x4.to.e2m1x4" + conversionParts(stochastic, nvvm.ConvertF32x4ToF4x4Op{Operation: x.op}.Relu(), finite)
	default:
		return false
	}
	x.setResult(x.cast(lir.BitCast, x.call(name, x.operands()...), x.resultType()))
	return true
}

// wideningOp exports a conversion of a pair of small floats, which the intrinsics take as an i16.
func (x *emitter) wideningOp(kind nvvm.Kind) bool {
	toHalves := func(t ir.Type, relu bool) string { return formatName(t) + "x2.to.f16x2.rn" + when(relu, ".relu") }
	name, cast := "", lir.BitCast
	switch kind {
	case nvvm.KindConvertF8x2ToBF16x2:
		name = "ue8m0x2.to.bf16x2"
	case nvvm.KindConvertF8x2ToF16x2:
		op := nvvm.ConvertF8x2ToF16x2Op{Operation: x.op}
		name = toHalves(op.SrcType(), op.Relu())
	case nvvm.KindConvertF6x2ToF16x2:
		op := nvvm.ConvertF6x2ToF16x2Op{Operation: x.op}
		name = toHalves(op.SrcType(), op.Relu())
	case nvvm.KindConvertF4x2ToF16x2:
		op := nvvm.ConvertF4x2ToF16x2Op{Operation: x.op}
		name, cast = toHalves(op.SrcType(), op.Relu()), lir.ZExt
	default:
		return false
	}
	x.emit(name, x.cast(cast, x.value(x.op.Operand(0)), x.ctx.IntType(16)))
	return true
}
