// Package index is MLIR's index dialect: arithmetic on integers whose width the target decides.
package index

import (
	"strconv"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/rewrite"
)

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	asm.SetOpSyntax(info.OpAt(int(KindConstant)), &asm.OpSyntax{
		ResultName: func(op *ir.Operation, _ int) string { return "idx" + strconv.FormatInt(ConstantOp{op}.Value(), 10) },
	})
	asm.SetOpSyntax(info.OpAt(int(KindBoolConstant)), &asm.OpSyntax{
		ResultName: func(op *ir.Operation, _ int) string { return strconv.FormatBool(BoolConstantOp{op}.Value()) },
	})
	info.OpAt(int(KindCastS)).Verify = verifyCast
	info.OpAt(int(KindCastU)).Verify = verifyCast
	rewrite.Attach(info, attachRewrites)
}

// verifyCast checks that exactly one side of a cast is an index.
func verifyCast(op *ir.Operation) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if ir.Is[*ir.IndexType](from) == ir.Is[*ir.IndexType](to) {
		return op.Errorf("operand type '%s' and result type '%s' are cast incompatible", from, to)
	}
	return nil
}
