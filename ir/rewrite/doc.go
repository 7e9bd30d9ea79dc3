// Package rewrite changes IR: it folds operations, applies patterns until nothing changes, and simplifies regions. It
// knows no dialect. A dialect says what its operations mean by calling [Attach] in its setup:
//
//	rewrite.Attach(info, func(h *rewrite.DialectHooks) {
//		h.Materialize = buildConstant
//		add := h.Op(int(KindAdd))
//		add.Fold = foldAdd
//		add.Canonicalize = []rewrite.Func{addOfAdd, addOfNegation}
//	})
//
// A folder ([FoldFunc]) answers with a constant or a value that exists, and makes no operation. A pattern ([Func]) may
// change anything, and does so through a [Rewriter], so that the driver learns what to look at again.
package rewrite
