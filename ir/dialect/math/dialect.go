// Package math is MLIR's math dialect: elementary functions of floats and integers, alone or in vectors and tensors.
package math

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) { rewrite.Attach(info, attachRewrites) }

// boolLike returns i1 in the shape of t.
func boolLike(t ir.Type) ir.Type {
	if shaped, ok := t.(ir.ShapedType); ok {
		return shaped.WithElem(t.Context().Int(1))
	}
	return t.Context().Int(1)
}
