// Package funcs is MLIR's func dialect: functions, calls and returns. Its own name is a keyword of Go.
package funcs

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/rewrite"
)

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	rewrite.Attach(info, rewriteHooks)
	asm.SetOpSyntax(info.OpAt(int(KindFunc)), &asm.OpSyntax{Parse: parseFunc, Print: printFunc})
	asm.SetOpSyntax(info.OpAt(int(KindConstant)), &asm.OpSyntax{
		ResultName: func(*ir.Operation, int) string { return "f" },
	})
	info.OpAt(int(KindFunc)).Verify = verifyFunc
	info.OpAt(int(KindCall)).VerifySymbolUses = verifyCallee
	info.OpAt(int(KindConstant)).VerifySymbolUses = verifyConstant
	info.OpAt(int(KindReturn)).Verify = verifyReturn
}

// Signature returns the function's type.
func (o FuncOp) Signature() *ir.FunctionType { return o.FunctionType().(*ir.FunctionType) }
