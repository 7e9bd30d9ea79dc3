// Package vector is MLIR's vector dialect: operations on vectors of any rank, and moving them to and from memory.
package vector

import "github.com/goir-dev/goir/ir"

// setup attaches the hand-written hooks.
func setup(*ir.DialectInfo) {}

// asVector returns t if it is a vector type, and nil otherwise.
func asVector(t ir.Type) *ir.VectorType {
	v, _ := t.(*ir.VectorType)
	return v
}
