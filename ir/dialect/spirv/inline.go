package spirv

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

func attachInliner(h *rewrite.DialectHooks) {
	h.Op(int(KindFunctionCall)).Call = func(op *ir.Operation) (*ir.SymbolRefAttr, ir.Operands) {
		return FunctionCallOp{op}.Callee(), op.Operands()
	}
	h.Inliner = &rewrite.Inliner{
		CanInlineCall:   func(_, _ *ir.Operation) bool { return true },
		CanInlineRegion: func(dest, _ *ir.Region) bool { return KindOf(dest.Parent()) == KindFunc || isConstruct(dest.Parent()) },
		CanInlineOp:     canInlineOp,
		Branch: func(b *ir.Builder, terminator *ir.Operation, dest *ir.Block) bool {
			if isReturn(terminator) {
				BuildBranch(b, terminator.Loc(), terminator.Operands().Values(), dest)
			}
			return isReturn(terminator)
		},
	}
}

func isConstruct(op *ir.Operation) bool { return KindOf(op) == KindSelection || KindOf(op) == KindLoop }

func isReturn(op *ir.Operation) bool {
	return KindOf(op) == KindReturn || KindOf(op) == KindReturnValue
}

// canInlineOp refuses a return from within a construct, which no branch can stand for, and spirv.Kill, which must not end
// up in the continue block of a loop.
func canInlineOp(op *ir.Operation, _ *ir.Region, _ *ir.Mapping) bool {
	if isConstruct(op) {
		for block := range op.Region(0).Blocks() {
			if block.Last() != nil && isReturn(block.Last()) {
				return false
			}
		}
	}
	return KindOf(op) != KindKill
}
