// Package nvvm is the dialect of the intrinsics of NVIDIA's GPUs.
package nvvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/rewrite"
)

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	asm.SetDialectSyntax(info, &asm.DialectSyntax{VerifyRecord: verifyRecord})
	info.VerifyAttr, info.VerifyArgAttr = verifyKernelAttr, verifyKernelArgAttr
	attachThreads(info)
	attachArithmetic(info)
	attachMemory(info)
	attachMatrix(info)
	rewrite.Attach(info, func(h *rewrite.DialectHooks) { h.Inliner = ods.InlineAnywhere() })
}

// A view is any of the typed views of an operation.
type view interface {
	~struct{ Operation *ir.Operation }
}

func setVerifier[V view](info *ir.DialectInfo, kind Kind, verify func(V) error) {
	info.OpAt(int(kind)).Verify = func(op *ir.Operation) error { return verify(V{op}) }
}
