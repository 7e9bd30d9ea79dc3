package ods

import "github.com/goir-dev/goir/ir"

// IsBool reports whether a is an integer of type i1.
func IsBool(a ir.Attribute) bool { return ir.IsSignlessInt(integerType(a), 1) }

// IsEnum reports whether a is a signless integer of a width that holds a value of an enum.
func IsEnum(a ir.Attribute, e *ir.EnumDef, width int) bool {
	return ir.IsSignlessInt(integerType(a), width) && e.Valid(ir.EnumValue(a))
}

func integerType(a ir.Attribute) ir.Type {
	if i, ok := a.(*ir.IntegerAttr); ok {
		return i.Type()
	}
	return nil
}

// IsPositive reports whether v, read as signed, is above zero.
func IsPositive(v ir.Int) bool { return !v.IsZero() && !v.IsNegative() }

// IsDenseArray reports whether a is a dense array of signless integers of a width.
func IsDenseArray(a ir.Attribute, width int) bool {
	d, ok := a.(*ir.DenseArrayAttr)
	return ok && ir.IsSignlessInt(d.Elem(), width)
}

// IsDenseInts reports whether a holds dense elements that are integers or indices.
func IsDenseInts(a ir.Attribute) bool {
	d, ok := a.(*ir.DenseAttr)
	return ok && (ir.Is[*ir.IntegerType](d.ShapedType().Elem()) || ir.Is[*ir.IndexType](d.ShapedType().Elem()))
}

// IsFlatSymbol reports whether a refers to a symbol by one name.
func IsFlatSymbol(a ir.Attribute) bool {
	ref, ok := a.(*ir.SymbolRefAttr)
	return ok && ref.IsFlat()
}

// IsFusedLoc reports whether a is a fused location.
func IsFusedLoc(a ir.Attribute) bool {
	loc, ok := a.(*ir.LocationAttr)
	return ok && loc.Kind() == ir.FusedLoc
}

// IsTypeOrString reports whether a holds a type or a string.
func IsTypeOrString(a ir.Attribute) bool { return ir.Is[*ir.TypeAttr](a) || ir.Is[*ir.StringAttr](a) }

// All reports whether every element of the array a meets a condition.
func All(a ir.Attribute, holds func(ir.Attribute) bool) bool {
	for _, elem := range Elems(a) {
		if !holds(elem) {
			return false
		}
	}
	return true
}

// Or returns a, or a default if a is nil.
func Or(a ir.Attribute, c *ir.Context, build func(*ir.Context) ir.Attribute) ir.Attribute {
	if a == nil {
		return build(c)
	}
	return a
}

// Bits returns the value of an integer at its own width.
func Bits(a ir.Attribute) (v ir.Int) {
	if i, ok := a.(*ir.IntegerAttr); ok {
		v = i.Value()
	}
	return v
}

// Bool reports whether a is an integer other than zero.
func Bool(a ir.Attribute) bool { return !Bits(a).IsZero() }

// Int returns the value of an integer.
func Int(a ir.Attribute) int64 {
	if i, ok := a.(*ir.IntegerAttr); ok {
		return i.Int64()
	}
	return 0
}

// Str returns the value of a string.
func Str(a ir.Attribute) string {
	if s, ok := a.(*ir.StringAttr); ok {
		return s.Value()
	}
	return ""
}

// Type returns the type that a holds as its value.
func Type(a ir.Attribute) ir.Type {
	if t, ok := a.(*ir.TypeAttr); ok {
		return t.Value()
	}
	return nil
}

// TypeOf returns the type of a typed attribute.
func TypeOf(a ir.Attribute) ir.Type {
	if t, ok := a.(ir.TypedAttr); ok {
		return t.Type()
	}
	return nil
}

// Elems returns the elements of an array, which must not be changed.
func Elems(a ir.Attribute) []ir.Attribute {
	if array, ok := a.(*ir.ArrayAttr); ok {
		return array.Elems()
	}
	return nil
}

// Uints returns the values of an array of integers.
func Uints(a ir.Attribute) []uint64 { return convert(Elems(a), ir.EnumValue) }

// UintList returns an array of integers of type i64.
func UintList(c *ir.Context, values []uint64) ir.Attribute {
	return c.Array(convert(values, func(v uint64) ir.Attribute { return c.I64(int64(v)) })...)
}

// I32List returns an array of integers of type i32.
func I32List(c *ir.Context, values ...int32) ir.Attribute {
	return c.Array(convert(values, func(v int32) ir.Attribute { return c.I32(v) })...)
}

func convert[From, To any](list []From, f func(From) To) []To {
	converted := make([]To, len(list))
	for i, x := range list {
		converted[i] = f(x)
	}
	return converted
}

// Flag reports whether a is a unit or true.
func Flag(a ir.Attribute) bool { return ir.Is[*ir.UnitAttr](a) || Bool(a) }
