package llvmir

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// opcodes holds the binary operations and the casts.
var opcodes = [...]lir.Opcode{
	llvm.KindAdd:           lir.Add,
	llvm.KindFAdd:          lir.FAdd,
	llvm.KindSub:           lir.Sub,
	llvm.KindFSub:          lir.FSub,
	llvm.KindMul:           lir.Mul,
	llvm.KindFMul:          lir.FMul,
	llvm.KindUDiv:          lir.UDiv,
	llvm.KindSDiv:          lir.SDiv,
	llvm.KindFDiv:          lir.FDiv,
	llvm.KindURem:          lir.URem,
	llvm.KindSRem:          lir.SRem,
	llvm.KindFRem:          lir.FRem,
	llvm.KindShl:           lir.Shl,
	llvm.KindLShr:          lir.LShr,
	llvm.KindAShr:          lir.AShr,
	llvm.KindAnd:           lir.And,
	llvm.KindOr:            lir.Or,
	llvm.KindXOr:           lir.Xor,
	llvm.KindTrunc:         lir.Trunc,
	llvm.KindZExt:          lir.ZExt,
	llvm.KindSExt:          lir.SExt,
	llvm.KindFPToUI:        lir.FPToUI,
	llvm.KindFPToSI:        lir.FPToSI,
	llvm.KindUIToFP:        lir.UIToFP,
	llvm.KindSIToFP:        lir.SIToFP,
	llvm.KindFPTrunc:       lir.FPTrunc,
	llvm.KindFPExt:         lir.FPExt,
	llvm.KindPtrToInt:      lir.PtrToInt,
	llvm.KindIntToPtr:      lir.IntToPtr,
	llvm.KindBitcast:       lir.BitCast,
	llvm.KindAddrSpaceCast: lir.AddrSpaceCast,
}

var intPredicates = [...]lir.Predicate{
	llvm.ICmpPredicateEq:  lir.IntEQ,
	llvm.ICmpPredicateNe:  lir.IntNE,
	llvm.ICmpPredicateSlt: lir.IntSLT,
	llvm.ICmpPredicateSle: lir.IntSLE,
	llvm.ICmpPredicateSgt: lir.IntSGT,
	llvm.ICmpPredicateSge: lir.IntSGE,
	llvm.ICmpPredicateUlt: lir.IntULT,
	llvm.ICmpPredicateUle: lir.IntULE,
	llvm.ICmpPredicateUgt: lir.IntUGT,
	llvm.ICmpPredicateUge: lir.IntUGE,
}

var floatPredicates = [...]lir.Predicate{
	llvm.FCmpPredicateFalse: lir.FloatFalse,
	llvm.FCmpPredicateOeq:   lir.FloatOEQ,
	llvm.FCmpPredicateOgt:   lir.FloatOGT,
	llvm.FCmpPredicateOge:   lir.FloatOGE,
	llvm.FCmpPredicateOlt:   lir.FloatOLT,
	llvm.FCmpPredicateOle:   lir.FloatOLE,
	llvm.FCmpPredicateOne:   lir.FloatONE,
	llvm.FCmpPredicateOrd:   lir.FloatORD,
	llvm.FCmpPredicateUeq:   lir.FloatUEQ,
	llvm.FCmpPredicateUgt:   lir.FloatUGT,
	llvm.FCmpPredicateUge:   lir.FloatUGE,
	llvm.FCmpPredicateUlt:   lir.FloatULT,
	llvm.FCmpPredicateUle:   lir.FloatULE,
	llvm.FCmpPredicateUne:   lir.FloatUNE,
	llvm.FCmpPredicateUno:   lir.FloatUNO,
	llvm.FCmpPredicateTrue:  lir.FloatTrue,
}

// arithmetic exports an operation that is in opcodes.
func (e *Exporter) arithmetic(op *ir.Operation, kind llvm.Kind, args []lir.Value, t *lir.Type) (lir.Value, error) {
	opcode, flags := opcodes[kind], arithmeticFlags(op, kind)
	if opcode.IsBinary() {
		return e.builder.Binary(opcode, flags, args[0], args[1]), nil
	}
	result := e.builder.Cast(opcode, flags, args[0], t)
	if in, ok := result.(*lir.Instruction); ok && kind == llvm.KindIntToPtr {
		return in, e.exportMetadata(op, kind, in)
	}
	return result, nil
}

func arithmeticFlags(op *ir.Operation, kind llvm.Kind) lir.Flags {
	switch kind {
	case llvm.KindAdd:
		return overflow(llvm.AddOp{Operation: op}.OverflowFlags())
	case llvm.KindSub:
		return overflow(llvm.SubOp{Operation: op}.OverflowFlags())
	case llvm.KindMul:
		return overflow(llvm.MulOp{Operation: op}.OverflowFlags())
	case llvm.KindShl:
		return overflow(llvm.ShlOp{Operation: op}.OverflowFlags())
	case llvm.KindTrunc:
		return overflow(llvm.TruncOp{Operation: op}.OverflowFlags())
	case llvm.KindUDiv:
		return flagIf(llvm.UDivOp{Operation: op}.IsExact(), lir.Exact)
	case llvm.KindSDiv:
		return flagIf(llvm.SDivOp{Operation: op}.IsExact(), lir.Exact)
	case llvm.KindLShr:
		return flagIf(llvm.LShrOp{Operation: op}.IsExact(), lir.Exact)
	case llvm.KindAShr:
		return flagIf(llvm.AShrOp{Operation: op}.IsExact(), lir.Exact)
	case llvm.KindOr:
		return flagIf(llvm.OrOp{Operation: op}.IsDisjoint(), lir.Disjoint)
	case llvm.KindZExt:
		return flagIf(llvm.ZExtOp{Operation: op}.NonNeg(), lir.NonNeg)
	case llvm.KindUIToFP:
		return flagIf(llvm.UIToFPOp{Operation: op}.NonNeg(), lir.NonNeg)
	case llvm.KindFAdd:
		return fastMath(llvm.FAddOp{Operation: op}.FastmathFlags())
	case llvm.KindFSub:
		return fastMath(llvm.FSubOp{Operation: op}.FastmathFlags())
	case llvm.KindFMul:
		return fastMath(llvm.FMulOp{Operation: op}.FastmathFlags())
	case llvm.KindFDiv:
		return fastMath(llvm.FDivOp{Operation: op}.FastmathFlags())
	case llvm.KindFRem:
		return fastMath(llvm.FRemOp{Operation: op}.FastmathFlags())
	}
	return 0
}

func flagIf(set bool, flag lir.Flags) lir.Flags {
	if set {
		return flag
	}
	return 0
}

func overflow(f llvm.IntegerOverflowFlags) lir.Flags {
	return flagIf(f&llvm.IntegerOverflowFlagsNsw != 0, lir.NSW) | flagIf(f&llvm.IntegerOverflowFlagsNuw != 0, lir.NUW)
}

func fastMath(f llvm.FastmathFlags) lir.Flags {
	return flagIf(f&llvm.FastmathFlagsNnan != 0, lir.NoNaNs) |
		flagIf(f&llvm.FastmathFlagsNinf != 0, lir.NoInfs) |
		flagIf(f&llvm.FastmathFlagsNsz != 0, lir.NoSignedZeros) |
		flagIf(f&llvm.FastmathFlagsArcp != 0, lir.AllowReciprocal) |
		flagIf(f&llvm.FastmathFlagsContract != 0, lir.Contract) |
		flagIf(f&llvm.FastmathFlagsAfn != 0, lir.ApproxFunc) |
		flagIf(f&llvm.FastmathFlagsReassoc != 0, lir.Reassoc)
}
