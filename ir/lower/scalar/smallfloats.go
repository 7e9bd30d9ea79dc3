package scalar

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
)

// f32MantissaBits is the place of the lowest bit of the exponent of an f32.
const f32MantissaBits = 23

// A bitCaster converts between f32 and the small formats with integer operations, on values of one shape.
type bitCaster struct {
	emit.Arith
	i4, i8, i16, i32, f32 ir.Type
}

func newBitCaster(e emit.Arith, shape ir.Type) bitCaster {
	c := shape.Context()
	of := func(elem ir.Type) ir.Type { return emit.WithElem(shape, elem) }
	return bitCaster{e, of(c.Int(4)), of(c.Int(8)), of(c.Int(16)), of(c.Int(32)), of(c.Float(num.F32))}
}

// fromBF16 uses that a bf16 is the upper half of an f32.
func (e bitCaster) fromBF16(x *ir.Value) *ir.Value {
	return e.Bitcast(e.f32, e.Shl(e.Extend(e.i32, e.Bitcast(e.i16, x)), e.Int(e.i32, 16)))
}

// toBF16 rounds to nearest even, by adding just under half of the last place, or just half if that place is odd. The carry
// runs on into the exponent, up to infinity. Only a NaN needs care.
func (e bitCaster) toBF16(x *ir.Value, to ir.Type) *ir.Value {
	isNaN := e.CmpF(arith.CmpFPredicateUNE, x, x)
	underHalf, nan := e.Int(e.i32, 0x7fff), e.Int(e.i16, 0x7fc0)
	shift, one := e.Int(e.i32, 16), e.Int(e.i32, 1)
	bits := e.Bitcast(e.i32, x)
	rounded := e.Add(bits, e.Add(e.And(e.Shr(bits, shift), one), underHalf))
	return e.Bitcast(to, e.Select(isNaN, nan, e.Truncate(e.i16, e.Shr(rounded, shift))))
}

// fromE8M0 uses that an f8E8M0FNU is the exponent of an f32, with all ones for NaN.
func (e bitCaster) fromE8M0(x *ir.Value) *ir.Value {
	bits := e.Bitcast(e.i8, x)
	nan, wideNaN, shift := e.Int(e.i8, -1), e.Int(e.i32, -1), e.Int(e.i32, f32MantissaBits)
	wide := e.Shl(e.Extend(e.i32, bits), shift)
	return e.Bitcast(e.f32, e.Select(e.Cmp(arith.CmpIPredicateEq, bits, nan), wideNaN, wide))
}

// toE8M0 keeps the exponent alone.
func (e bitCaster) toE8M0(x *ir.Value, to ir.Type) *ir.Value {
	return e.Bitcast(to, e.Truncate(e.i8, e.Shr(e.Bitcast(e.i32, x), e.Int(e.i32, f32MantissaBits))))
}

// fromE2M1 sums three parts of the f32: the bits around the end of its exponent, the rest of its exponent, and its sign. The
// magnitudes 0 to 7 stand for 0, 0.5, 1, 1.5, 2, 3, 4 and 6.
func (e bitCaster) fromE2M1(x *ir.Value) *ir.Value {
	bits := e.Bitcast(e.i4, x)
	zero, one, two, four := e.Int(e.i4, 0), e.Int(e.i4, 1), e.Int(e.i4, 2), e.Int(e.i4, 4)
	magnitude := e.And(bits, e.Int(e.i4, 7))

	shift, lowBits := e.Int(e.i32, 20), e.Shl(magnitude, two)
	low := e.Shl(e.Extend(e.i32, e.Select(e.Cmp(arith.CmpIPredicateEq, magnitude, one), zero, lowBits)), shift)

	none, fromTwo, fromHalf := e.Int(e.i32, 0), e.Int(e.i32, 0x40000000), e.Int(e.i32, 0x3f000000)
	high := e.Select(e.Cmp(arith.CmpIPredicateUge, magnitude, four), fromTwo, fromHalf)
	high = e.Select(e.Cmp(arith.CmpIPredicateEq, magnitude, zero), none, high)

	minus := e.Int(e.i32, -0x80000000)
	sign := e.Select(e.Cmp(arith.CmpIPredicateUge, bits, e.Int(e.i4, -8)), minus, none)
	return e.Bitcast(e.f32, e.Add(e.Add(low, high), sign))
}

// toE2M1 rounds a float of 16 bits or more to nearest even. The magnitude is the count of the midpoints between neighbours
// that x has passed, so it stops at 6, as a NaN does.
func (e bitCaster) toE2M1(x *ir.Value, to ir.Type) *ir.Value {
	from := ir.ElemOrSelf(x.Type()).(*ir.FloatType)
	word := from.Context().Int(from.Width())
	words := emit.WithElem(to, word)
	constant := func(bits ir.Int) *ir.Value { return e.Constant(emit.Splat(words, ir.NewIntegerBits(word, bits))) }

	bits := e.Bitcast(words, x)
	absolute := e.And(bits, constant(num.MaxSigned(from.Width())))
	magnitude := e.Int(e.i4, 0)
	for below, midpoint := range [...]float64{0.25, 0.75, 1.25, 1.75, 2.5, 3.5, 5} {
		passes := arith.CmpIPredicateUgt
		if below%2 == 1 {
			passes = arith.CmpIPredicateUge
		}
		passed := e.Cmp(passes, absolute, constant(num.FloatFromFloat64(from.Format(), midpoint).Bits()))
		magnitude = e.Select(passed, e.Int(e.i4, int64(below)+1), magnitude)
	}
	negative := e.Cmp(arith.CmpIPredicateNe, bits, absolute)
	return e.Bitcast(to, e.Select(negative, e.Or(magnitude, e.Int(e.i4, -8)), magnitude))
}
