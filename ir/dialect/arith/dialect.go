// Package arith is MLIR's arith dialect: constants, arithmetic, comparisons and casts of integers and floats, and of vectors
// and tensors of them.
package arith

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/rewrite"
)

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	op := func(kind Kind) *ir.OpInfo { return info.OpAt(int(kind)) }
	asm.SetOpSyntax(op(KindConstant), &asm.OpSyntax{ResultName: constantName})
	asm.SetOpSyntax(op(KindMulI), &asm.OpSyntax{ResultName: productName})
	asm.SetOpSyntax(op(KindSelect), &asm.OpSyntax{Parse: parseSelect, Print: printSelect})
	op(KindConstant).Verify = verifyConstant
	op(KindSelect).Verify = verifySelect
	for _, kind := range []Kind{KindExtUI, KindExtSI, KindExtF, KindScalingExtF} {
		op(kind).Verify = verifyExtension
	}
	for _, kind := range []Kind{KindTruncI, KindTruncF, KindScalingTruncF} {
		op(kind).Verify = verifyTruncation
	}
	for _, kind := range []Kind{KindSIToFP, KindUIToFP, KindFPToSI, KindFPToUI} {
		op(kind).Verify = verifyConversion
	}
	op(KindIndexCast).Verify = verifyIndexCast
	op(KindIndexCastUI).Verify = verifyIndexCast
	op(KindBitcast).Verify = verifyBitcast
	rewrite.Attach(info, setHooks)
}
