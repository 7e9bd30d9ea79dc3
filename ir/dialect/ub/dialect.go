// Package ub is MLIR's ub dialect: poison values and unreachable code.
package ub

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/rewrite"
)

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	rewrite.Attach(info, func(h *rewrite.DialectHooks) {
		h.Materialize = materialize
		h.Inliner = &rewrite.Inliner{CanInlineOp: func(*ir.Operation, *ir.Region, *ir.Mapping) bool { return true }}
	})
}

func materialize(b *ir.Builder, value ir.Attribute, t ir.Type, loc ir.Location) *ir.Operation {
	if !constfold.IsPoison(value) {
		return nil
	}
	return BuildPoison(b, loc, t).Operation
}
