package vectorllvm

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

// lowerPrint calls MLIR's runner library. It leaves whole vectors, which convert-vector-to-scf takes apart.
func lowerPrint(r *llvmconv.Rewriter, op *ir.Operation) bool {
	o := vector.PrintOp{Operation: op}
	if o.Source() != nil && !printScalar(r, o.Source()) {
		return false
	}
	if o.StringLiteralAttr() != nil {
		r.PrintString("vector_print_str", "printString", o.StringLiteral())
		return r.Replace(op)
	}
	switch o.Punctuation() {
	case vector.PrintPunctuationNewLine:
		r.CallRuntime("printNewline", nil)
	case vector.PrintPunctuationComma:
		r.CallRuntime("printComma", nil)
	case vector.PrintPunctuationOpen:
		r.CallRuntime("printOpen", nil)
	case vector.PrintPunctuationClose:
		r.CallRuntime("printClose", nil)
	}
	return r.Replace(op)
}

// printScalar reports whether the library can print v.
func printScalar(r *llvmconv.Rewriter, v *ir.Value) bool {
	switch t := v.Type().(type) {
	case *ir.IndexType:
		return printInteger(r, r.Value(v), true)
	case *ir.IntegerType:
		return printInteger(r, r.Value(v), t.Signedness() == ir.Unsigned)
	case *ir.FloatType:
		return printFloat(r, r.Value(v), t.Format())
	}
	return false
}

func printInteger(r *llvmconv.Rewriter, v *ir.Value, unsigned bool) bool {
	switch i64, width := r.Context().Int(64), ir.BitWidth(v.Type()); {
	case width > 64:
		return false
	case width == 64:
	case unsigned || width == 1: // true is 1
		v = arith.BuildExtUI(r.B, r.Loc, i64, v).Out()
	default:
		v = arith.BuildExtSI(r.B, r.Loc, i64, v).Out()
	}
	if unsigned {
		r.CallRuntime("printU64", nil, v)
	} else {
		r.CallRuntime("printI64", nil, v)
	}
	return true
}

// smallFormats has the numbers in LLVM's APFloatBase::Semantics, by which the library knows the formats of up to 8 bits.
var smallFormats = [num.NumFormats]uint8{
	num.F8E5M2: 7, num.F8E5M2FNUZ: 8, num.F8E4M3: 9, num.F8E4M3FN: 10, num.F8E4M3FNUZ: 11, num.F8E4M3B11FNUZ: 12,
	num.F8E3M4: 13, num.F8E8M0FNU: 15, num.F6E3M2FN: 16, num.F6E2M3FN: 17, num.F4E2M1FN: 18,
}

func printFloat(r *llvmconv.Rewriter, v *ir.Value, format ir.FloatFormat) bool {
	switch c := r.Context(); {
	case format == num.F64:
		r.CallRuntime("printF64", nil, v)
	case format == num.F32:
		r.CallRuntime("printF32", nil, v)
	case format == num.F16:
		r.CallRuntime("printF16", nil, llvm.BuildBitcast(r.B, r.Loc, c.Int(16), v).Res())
	case format == num.BF16:
		r.CallRuntime("printBF16", nil, llvm.BuildBitcast(r.B, r.Loc, c.Int(16), v).Res())
	case smallFormats[format] != 0:
		r.CallRuntime("printApFloat", nil, r.Int(c.Int(32), int64(smallFormats[format])), llvm.BuildZExt(r.B, r.Loc, c.Int(64), v).Res())
	default:
		return false
	}
	return true
}
