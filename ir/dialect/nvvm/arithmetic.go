package nvvm

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// attachArithmetic covers the operations that compute within one thread: conversions and permutations.
func attachArithmetic(info *ir.DialectInfo) {
	f8 := []ir.FloatFormat{ir.F8E4M3FN, ir.F8E5M2}
	f6 := []ir.FloatFormat{ir.F6E2M3FN, ir.F6E3M2FN}
	f4 := []ir.FloatFormat{ir.F4E2M1FN}
	for _, c := range []struct {
		kind    Kind
		attr    string
		formats []ir.FloatFormat
	}{
		{KindConvertF16x2ToF8x2, "dstTy", f8},
		{KindConvertF32x2ToF4x2, "dstTy", f4},
		{KindConvertF32x2ToF6x2, "dstTy", f6},
		{KindConvertF32x4ToF4x4, "dstTy", f4},
		{KindConvertF32x4ToF6x4, "dstTy", f6},
		{KindConvertF32x4ToF8x4, "dstTy", f8},
		{KindConvertF4x2ToF16x2, "srcType", f4},
		{KindConvertF6x2ToF16x2, "srcType", f6},
		{KindConvertF8x2ToBF16x2, "srcType", []ir.FloatFormat{ir.F8E8M0FNU}},
		{KindConvertF8x2ToF16x2, "srcType", f8},
	} {
		info.OpAt(int(c.kind)).Verify = func(op *ir.Operation) error {
			return checkFormat(op, op.Attr(c.attr).(*ir.TypeAttr).Value(), c.formats...)
		}
	}
	setVerifier(info, KindConvertBF16x2ToF8x2, verifyBF16ToF8)
	setVerifier(info, KindConvertF32x2ToF8x2, verifyF32ToF8)
	setVerifier(info, KindConvertFloatToTF32, verifyF32ToTF32)
	setVerifier(info, KindConvertF32x2ToBF16x2, func(op ConvertF32x2ToBF16x2Op) error {
		return verifyF32To16(op.Operation, op.Rnd(), op.RandomBits())
	})
	setVerifier(info, KindConvertF32x2ToF16x2, func(op ConvertF32x2ToF16x2Op) error {
		return verifyF32To16(op.Operation, op.Rnd(), op.RandomBits())
	})
	setVerifier(info, KindPermute, verifyPermute)
}

func checkFormat(op *ir.Operation, t ir.Type, allowed ...ir.FloatFormat) error {
	if f, ok := t.(*ir.FloatType); ok && slices.Contains(allowed, f.Format()) {
		return nil
	}
	return op.Errorf("supports %s, not '%s'", alternatives(allowed), t)
}

func checkRounding(op *ir.Operation, mode FPRoundingMode, allowed ...FPRoundingMode) error {
	if slices.Contains(allowed, mode) {
		return nil
	}
	return op.Errorf("needs rounding mode %s, not '%v'", alternatives(allowed), mode)
}

func alternatives[T interface{ String() string }](choices []T) string {
	names := make([]string, len(choices))
	for i, choice := range choices {
		names[i] = "'" + choice.String() + "'"
	}
	return strings.Join(names, " or ")
}

func verifyBF16ToF8(op ConvertBF16x2ToF8x2Op) error {
	if err := checkFormat(op.Operation, op.DstTy(), ir.F8E8M0FNU); err != nil {
		return err
	}
	return checkRounding(op.Operation, op.Rnd(), FPRoundingModeRZ, FPRoundingModeRP)
}

func verifyF32ToF8(op ConvertF32x2ToF8x2Op) error {
	if err := checkFormat(op.Operation, op.DstTy(), ir.F8E4M3FN, ir.F8E5M2, ir.F8E8M0FNU); err != nil {
		return err
	}
	if ir.IsFloat(op.DstTy(), ir.F8E8M0FNU) {
		if op.Relu() {
			return op.Operation.Errorf("cannot have 'relu' with '%s'", op.DstTy())
		}
		return checkRounding(op.Operation, op.Rnd(), FPRoundingModeRZ, FPRoundingModeRP)
	}
	if op.Sat() != SaturationModeSATFINITE {
		return op.Operation.Errorf("needs saturation mode 'satfinite' with '%s'", op.DstTy())
	}
	return checkRounding(op.Operation, op.Rnd(), FPRoundingModeRN)
}

func verifyF32ToTF32(op ConvertFloatToTF32Op) error {
	if op.Rnd() == FPRoundingModeRNA && op.Relu() {
		return op.Operation.Errorf("cannot have 'relu' with rounding mode 'rna'")
	}
	return checkRounding(op.Operation, op.Rnd(), FPRoundingModeRN, FPRoundingModeRZ, FPRoundingModeRNA)
}

func verifyF32To16(op *ir.Operation, mode FPRoundingMode, randomBits *ir.Value) error {
	if err := checkRounding(op, mode, FPRoundingModeRN, FPRoundingModeRZ, FPRoundingModeRS); err != nil {
		return err
	}
	if (mode == FPRoundingModeRS) != (randomBits != nil) {
		return op.Errorf("takes random bits with rounding mode 'rs', and only then")
	}
	return nil
}

func verifyPermute(op PermuteOp) error {
	mode := op.Mode()
	switch needsHi := mode == PermuteModeDEFAULT || mode == PermuteModeF4E || mode == PermuteModeB4E; {
	case needsHi && op.Hi() == nil:
		return op.Operation.Errorf("in mode '%v' needs the operand 'hi'", mode)
	case !needsHi && op.Hi() != nil:
		return op.Operation.Errorf("in mode '%v' takes no operand 'hi'", mode)
	}
	return nil
}
