// Package complexmath holds the arithmetic of complex numbers, for any dialect that has that of real ones.
package complexmath

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
)

// Parts are those of a complex number.
type Parts struct{ Re, Im *ir.Value }

// Reals builds operations on floats, and on the truth values that comparing them gives.
type Reals interface {
	Float(t ir.Type, x float64) *ir.Value
	Add(x, y *ir.Value) *ir.Value
	Sub(x, y *ir.Value) *ir.Value
	Mul(x, y *ir.Value) *ir.Value
	Div(x, y *ir.Value) *ir.Value
	Abs(x *ir.Value) *ir.Value
	CopySign(magnitude, sign *ir.Value) *ir.Value
	CmpF(p arith.CmpFPredicate, x, y *ir.Value) *ir.Value
	And(x, y *ir.Value) *ir.Value
	Or(x, y *ir.Value) *ir.Value
	Select(condition, x, y *ir.Value) *ir.Value
}

// A Calculator computes with the parts of complex numbers.
type Calculator struct{ Reals }

// Choose builds the choice of x if the condition holds, and otherwise of y.
func (c Calculator) Choose(condition *ir.Value, x, y Parts) Parts {
	return Parts{c.Select(condition, x.Re, y.Re), c.Select(condition, x.Im, y.Im)}
}

// Norm builds the square of the modulus.
func (c Calculator) Norm(x Parts) *ir.Value { return c.Add(c.Mul(x.Re, x.Re), c.Mul(x.Im, x.Im)) }

// Sum builds x + y.
func (c Calculator) Sum(x, y Parts) Parts { return Parts{c.Add(x.Re, y.Re), c.Add(x.Im, y.Im)} }

// Difference builds x - y.
func (c Calculator) Difference(x, y Parts) Parts { return Parts{c.Sub(x.Re, y.Re), c.Sub(x.Im, y.Im)} }

// Product builds x * y.
func (c Calculator) Product(x, y Parts) Parts {
	return Parts{c.Sub(c.Mul(y.Re, x.Re), c.Mul(y.Im, x.Im)), c.Add(c.Mul(x.Im, y.Re), c.Mul(x.Re, y.Im))}
}

// Divide builds x / y by the schoolbook formula, in which the norm of y may overflow.
func (c Calculator) Divide(x, y Parts) Parts {
	norm := c.Norm(y)
	re, im := c.Add(c.Mul(x.Re, y.Re), c.Mul(x.Im, y.Im)), c.Sub(c.Mul(x.Im, y.Re), c.Mul(x.Re, y.Im))
	return Parts{c.Div(re, norm), c.Div(im, norm)}
}
