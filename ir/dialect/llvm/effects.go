package llvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

func attachEffects(h *rewrite.DialectHooks) {
	h.Op(int(KindLoad)).Effects = func(op *ir.Operation, dst []rewrite.Effect) []rewrite.Effect {
		load := LoadOp{op}
		dst = append(dst, rewrite.Effect{Kind: ir.ReadEffect, Value: load.Addr()})
		return appendBarrierIf(dst, load.Volatile() || load.Ordering() > AtomicOrderingUnordered)
	}
	h.Op(int(KindStore)).Effects = func(op *ir.Operation, dst []rewrite.Effect) []rewrite.Effect {
		store := StoreOp{op}
		dst = append(dst, rewrite.Effect{Kind: ir.WriteEffect, Value: store.Addr()})
		return appendBarrierIf(dst, store.Volatile() || store.Ordering() > AtomicOrderingUnordered)
	}
	h.Op(int(KindInlineAsm)).Effects = func(op *ir.Operation, dst []rewrite.Effect) []rewrite.Effect {
		return appendBarrierIf(dst, InlineAsmOp{op}.HasSideEffects())
	}
	h.Op(int(KindSDiv)).Speculatable = hasSafeDivisor
	h.Op(int(KindUDiv)).Speculatable = hasSafeDivisor
}

// appendBarrierIf appends, on a condition, the effects of something that may read and write any memory.
func appendBarrierIf(dst []rewrite.Effect, condition bool) []rewrite.Effect {
	if condition {
		return append(dst, rewrite.Effect{Kind: ir.WriteEffect}, rewrite.Effect{Kind: ir.ReadEffect})
	}
	return dst
}

func hasSafeDivisor(op *ir.Operation) bool {
	y, ok := rewrite.IntOf(rewrite.Constant(op.Operand(1)))
	if !ok {
		return false
	}
	y = y.Resize(ir.BitWidth(ir.ElemOrSelf(op.Operand(1).Type())), true)
	return !y.IsZero() && (KindOf(op) == KindUDiv || !y.IsAllOnes())
}
