// Package emit is what the lowerings to the arith dialect share: formulas, and the pass around a conversion.
package emit

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
)

// Arith builds operations at one location, and returns their results. Go evaluates calls from left to right, so a nested
// formula comes out in the order in which it is written.
type Arith struct {
	B   *ir.Builder
	Loc ir.Location
}

// WithElem returns the type that has the shape of t, if any, and another element type.
func WithElem(t, elem ir.Type) ir.Type {
	if shaped, ok := t.(ir.ShapedType); ok {
		return shaped.WithElem(elem)
	}
	return elem
}

// Splat returns the attribute that has a in each element of t, or a itself if t has no shape.
func Splat(t ir.Type, a ir.TypedAttr) ir.TypedAttr {
	if shaped, ok := t.(ir.ShapedType); ok {
		return ir.NewDenseFromAttrs(shaped, a)
	}
	return a
}

// HasSplats reports whether [Splat] can fill t, which rules out tensors of unknown size.
func HasSplats(t ir.Type) bool {
	shaped, ok := t.(ir.ShapedType)
	return !ok || ir.HasStaticShape(shaped)
}

// Constant builds a constant.
func (e Arith) Constant(a ir.TypedAttr) *ir.Value { return arith.BuildConstant(e.B, e.Loc, a).Result() }

// Int builds n as an integer or an index of type t, or as a splat of these.
func (e Arith) Int(t ir.Type, n int64) *ir.Value {
	return e.Constant(Splat(t, ir.NewInteger(ir.ElemOrSelf(t), n)))
}

// Float builds x as a float of type t, or as a splat of one.
func (e Arith) Float(t ir.Type, x float64) *ir.Value {
	return e.Constant(Splat(t, ir.NewFloat(ir.ElemOrSelf(t).(*ir.FloatType), x)))
}

// Index builds a constant index.
func (e Arith) Index(n int64) *ir.Value { return e.Int(e.B.Context().Index(), n) }

// Add builds x + y.
func (e Arith) Add(x, y *ir.Value) *ir.Value { return arith.BuildAddI(e.B, e.Loc, x, y).Result() }

// AddNSW builds x + y, which must not overflow as a signed number.
func (e Arith) AddNSW(x, y *ir.Value) *ir.Value {
	sum := arith.BuildAddI(e.B, e.Loc, x, y)
	sum.SetOverflowFlags(arith.IntegerOverflowFlagsNsw)
	return sum.Result()
}

// Sub builds x - y.
func (e Arith) Sub(x, y *ir.Value) *ir.Value { return arith.BuildSubI(e.B, e.Loc, x, y).Result() }

// Mul builds x * y, with flags that say how it does not overflow.
func (e Arith) Mul(x, y *ir.Value, flags arith.IntegerOverflowFlags) *ir.Value {
	product := arith.BuildMulI(e.B, e.Loc, x, y)
	product.SetOverflowFlags(flags)
	return product.Result()
}

// Div builds the signed quotient, rounded toward zero.
func (e Arith) Div(x, y *ir.Value) *ir.Value { return arith.BuildDivSI(e.B, e.Loc, x, y).Result() }

// Rem builds the remainder of [Arith.Div].
func (e Arith) Rem(x, y *ir.Value) *ir.Value { return arith.BuildRemSI(e.B, e.Loc, x, y).Result() }

// And builds x & y.
func (e Arith) And(x, y *ir.Value) *ir.Value { return arith.BuildAndI(e.B, e.Loc, x, y).Result() }

// Or builds x | y.
func (e Arith) Or(x, y *ir.Value) *ir.Value { return arith.BuildOrI(e.B, e.Loc, x, y).Result() }

// Shl builds x << y.
func (e Arith) Shl(x, y *ir.Value) *ir.Value { return arith.BuildShLI(e.B, e.Loc, x, y).Result() }

// Shr builds the unsigned x >> y.
func (e Arith) Shr(x, y *ir.Value) *ir.Value { return arith.BuildShRUI(e.B, e.Loc, x, y).Result() }

// Cmp compares integers.
func (e Arith) Cmp(p arith.CmpIPredicate, x, y *ir.Value) *ir.Value {
	return arith.BuildCmpI(e.B, e.Loc, p, x, y).Result()
}

// CmpF compares floats.
func (e Arith) CmpF(p arith.CmpFPredicate, x, y *ir.Value) *ir.Value {
	return arith.BuildCmpF(e.B, e.Loc, p, x, y).Result()
}

// Select builds the choice of x where the condition holds, and of y elsewhere.
func (e Arith) Select(condition, x, y *ir.Value) *ir.Value {
	return arith.BuildSelect(e.B, e.Loc, condition, x, y).Result()
}

// Bitcast reads the bits of x as a value of type t.
func (e Arith) Bitcast(t ir.Type, x *ir.Value) *ir.Value {
	return arith.BuildBitcast(e.B, e.Loc, t, x).Out()
}

// Extend widens the unsigned integer x to type t.
func (e Arith) Extend(t ir.Type, x *ir.Value) *ir.Value {
	return arith.BuildExtUI(e.B, e.Loc, t, x).Out()
}

// Truncate narrows the integer x to type t.
func (e Arith) Truncate(t ir.Type, x *ir.Value) *ir.Value {
	return arith.BuildTruncI(e.B, e.Loc, t, x).Out()
}
