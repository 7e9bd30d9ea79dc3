package vector

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/rewrite"
)

func attachRewrites(h *rewrite.DialectHooks) {
	h.Materialize = arith.MaterializeConstant
	h.Inliner = ods.InlineAnywhere()
	for _, kind := range []Kind{KindTransferRead, KindTransferWrite} {
		h.Op(int(kind)).Effects = transferEffects
		h.Op(int(kind)).Speculatable = func(op *ir.Operation) bool { return transfer{op}.onTensor() }
	}
}

func transferEffects(op *ir.Operation, dst []rewrite.Effect) []rewrite.Effect {
	switch t := (transfer{op}); {
	case t.onTensor():
		return dst
	case KindOf(op) == KindTransferRead:
		return append(dst, rewrite.Effect{Kind: ir.ReadEffect, Value: t.base()})
	default:
		return append(dst, rewrite.Effect{Kind: ir.WriteEffect, Value: t.base()})
	}
}
