package funcs

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/rewrite"
)

// rewriteHooks says what the operations mean to transformations.
func rewriteHooks(h *rewrite.DialectHooks) {
	h.Materialize = materialize
	h.Inliner = &rewrite.Inliner{
		CanInlineCall: func(call, callee *ir.Operation) bool {
			return (KindOf(call) != KindCall || !CallOp{call}.NoInline()) &&
				(KindOf(callee) != KindFunc || !FuncOp{callee}.NoInline())
		},
		CanInlineRegion: func(_, _ *ir.Region) bool { return true },
		CanInlineOp:     func(*ir.Operation, *ir.Region, *ir.Mapping) bool { return true },
		Branch:          returnToBranch,
	}
	h.Op(int(KindCall)).Call = func(op *ir.Operation) (*ir.SymbolRefAttr, ir.Operands) {
		return CallOp{op}.Callee(), op.Operands()
	}
	indirect := h.Op(int(KindCallIndirect))
	indirect.Call = func(op *ir.Operation) (*ir.SymbolRefAttr, ir.Operands) { return nil, op.Operands()[1:] }
	indirect.Canonicalize = []rewrite.Func{callKnownCallee}
}

func materialize(b *ir.Builder, value ir.Attribute, t ir.Type, loc ir.Location) *ir.Operation {
	ref, ok := value.(*ir.SymbolRefAttr)
	if !ok || !ref.IsFlat() || !ir.Is[*ir.FunctionType](t) {
		return nil
	}
	return BuildConstant(b, loc, t, ref).Operation
}

func returnToBranch(b *ir.Builder, terminator *ir.Operation, dest *ir.Block) bool {
	if KindOf(terminator) != KindReturn {
		return false
	}
	// Only inlining needs cf, so a translation that accepts func does not have to accept it too.
	b.Context().Register(cf.Dialect)
	cf.BuildBranch(b, terminator.Loc(), terminator.Operands().Values(), dest)
	return true
}

// callKnownCallee makes an indirect call of a constant a direct one.
func callKnownCallee(r *rewrite.Rewriter, op *ir.Operation) bool {
	callee, ok := rewrite.Constant(op.Operand(0)).(*ir.SymbolRefAttr)
	if !ok || !callee.IsFlat() {
		return false
	}
	r.ReplaceOpWith(op, BuildCall(r.Builder, op.Loc(), op.Results().Types(), callee, op.Operands()[1:].Values()).Operation)
	return true
}
