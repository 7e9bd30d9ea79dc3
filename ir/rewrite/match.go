package rewrite

import "github.com/goir-dev/goir/ir"

// Constant returns the attribute that a ConstantLike operation gives v, or nil.
func Constant(v *ir.Value) ir.Attribute {
	op := v.DefiningOp()
	if op == nil || !op.Has(ir.ConstantLike) {
		return nil
	}
	if fold := HooksOf(op).Fold; fold != nil {
		return fold(op, nil).Attr
	}
	return op.Attr("value")
}

// Splat returns the element of a dense constant of integers or floats that are all equal, and any other attribute, or
// nil, as it is.
func Splat(a ir.Attribute) ir.Attribute {
	if d, ok := a.(*ir.DenseAttr); ok && d.IsSplat() && !ir.Is[*ir.ComplexType](d.ShapedType().Elem()) {
		return d.At(0)
	}
	return a
}

// IntOf returns the value of an integer attribute or of a splat of one. The attribute may be nil.
func IntOf(a ir.Attribute) (v ir.Int, ok bool) {
	if i, ok := Splat(a).(*ir.IntegerAttr); ok {
		return i.Value(), true
	}
	return v, false
}

// FloatOf returns the value of a float attribute or of a splat of one. The attribute may be nil.
func FloatOf(a ir.Attribute) (v ir.Float, ok bool) {
	if f, ok := Splat(a).(*ir.FloatAttr); ok {
		return f.Value(), true
	}
	return v, false
}

// Int64Of returns the sign-extended value of an integer attribute or of a splat of one, if it fits. So true is -1.
func Int64Of(a ir.Attribute) (int64, bool) {
	v, ok := IntOf(a)
	if !ok || !v.IsInt64() {
		return 0, false
	}
	return v.Int64(), true
}

// ConstantInt64 is [Int64Of] the [Constant] of v.
func ConstantInt64(v *ir.Value) (int64, bool) { return Int64Of(Constant(v)) }
