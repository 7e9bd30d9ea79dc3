package scalar

import (
	"math"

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

// smallValue returns the number that has a code in a small format.
func smallValue(f num.Format, code int64) num.Float {
	return num.FloatFromBits(f, num.FromInt64(f.Width(), code))
}

// leastNormal returns the least positive number of a small format that has the full precision.
func leastNormal(f num.Format) float64 {
	if f == num.F8E8M0FNU {
		return smallValue(f, 0).Float64()
	}
	return smallValue(f, 1<<(f.Precision()-1)).Float64()
}

// greatestCode returns the code of the greatest finite number of a small format that has a sign.
func greatestCode(f num.Format) int64 {
	code := int64(1)<<(f.Width()-1) - 1
	for smallValue(f, code).IsNaN() || smallValue(f, code).IsInf() {
		code--
	}
	return code
}

// fromSmall widens any float of up to 8 bits. Its magnitude, moved to the same place in an f32, is off by the ratio of the
// least normal numbers, even if it is subnormal.
func (e bitCaster) fromSmall(x *ir.Value) *ir.Value {
	format, f := floatOf(x).Format(), emit.Floats{Arith: e.Arith}
	if format == num.F8E8M0FNU {
		wide := e.fromE8M0(x)
		return e.Select(f.Equals(wide, 0), e.Float(e.f32, leastNormal(format)), wide)
	}
	code := e.Extend(e.i32, e.Bitcast(emit.WithElem(e.i32, e.B.Context().Int(format.Width())), x))
	sign, top := int64(1)<<(format.Width()-1), greatestCode(format)
	magnitude := e.And(code, e.Int(e.i32, sign-1))
	moved := e.Bitcast(e.f32, e.Shl(magnitude, e.Int(e.i32, int64(f32MantissaBits+1-format.Precision()))))
	wide := f.Times(moved, leastNormal(format)/0x1p-126)
	except := func(p arith.CmpIPredicate, bits *ir.Value, n int64, value float64) {
		wide = e.Select(e.Cmp(p, bits, e.Int(e.i32, n)), e.Float(e.f32, value), wide)
	}
	if top < sign-1 {
		except(arith.CmpIPredicateUgt, magnitude, top, math.NaN())
	}
	if format.HasInf() {
		except(arith.CmpIPredicateEq, magnitude, top+1, math.Inf(1))
	}
	if smallValue(format, sign).IsNaN() {
		except(arith.CmpIPredicateEq, code, sign, math.NaN())
	}
	return e.Select(e.Cmp(arith.CmpIPredicateEq, code, magnitude), wide, f.Neg(wide))
}

// toSmall does the work of a truncf to a float of up to 8 bits. It rounds to nearest even, but for f8E8M0FNU. What is too
// large becomes an infinity, or else a NaN, or else the greatest number, as does a NaN in a format that has none.
func toSmall(a emit.Arith, op *ir.Operation) *ir.Value {
	x, to, format := op.Operand(0), op.Result(0).Type(), floatOf(op.Result(0)).Format()
	e, f, c := newBitCaster(a, to), emit.Floats{Arith: a}, op.Context()
	if format == num.F8E8M0FNU {
		return e.toE8M0(resize(a, x, e.f32, op), to)
	}
	if x = atLeastSingle(a, x); floatOf(x).Format() == num.F80 {
		x = f.Resize(emit.WithElem(to, c.Float(num.F128)), x) // This format hides its leading bit, as the others do.
	}
	words, codes := emit.WithElem(to, c.Int(floatOf(x).Width())), emit.WithElem(to, c.Int(format.Width()))
	word := func(n int64) *ir.Value { return e.Int(words, n) }
	dropped := floatOf(x).Format().Precision() - format.Precision()
	bits := e.Bitcast(words, x)
	negative := e.Cmp(arith.CmpIPredicateSlt, bits, word(0))
	size := e.Select(negative, f.Neg(x), x)

	// A subnormal is rounded by adding a number whose last place is the least subnormal.
	anchor := e.Float(x.Type(), math.Ldexp(leastNormal(format), dropped))
	subnormal := e.Sub(e.Bitcast(words, f.Add(size, anchor)), e.Bitcast(words, anchor))
	// The others are counted from the least normal number, and rounded as in toBF16.
	excess := e.Sub(e.Bitcast(words, size), e.Bitcast(words, e.Float(x.Type(), leastNormal(format))))
	shift, underHalf := word(int64(dropped)), e.Sub(e.Shl(word(1), word(int64(dropped-1))), word(1))
	steps := e.Shr(e.Add(excess, e.Add(e.And(e.Shr(excess, shift), word(1)), underHalf)), shift)
	code := e.Select(f.Below(size, leastNormal(format)), subnormal, e.Add(steps, word(1<<(format.Precision()-1))))

	sign, limit := int64(1)<<(format.Width()-1), greatestCode(format)
	if beyond := smallValue(format, limit+1); beyond.IsInf() || beyond.IsNaN() {
		limit++
	}
	code = e.Select(e.Cmp(arith.CmpIPredicateUlt, code, word(limit)), code, word(limit))
	if format.HasInf() {
		code = e.Select(f.IsNaN(x), word(int64(num.NaN(format).Bits().Uint64())), code)
	}
	if smallValue(format, sign).IsNaN() { // There is no negative zero.
		negative = e.And(negative, e.Cmp(arith.CmpIPredicateNe, code, word(0)))
	}
	return e.Bitcast(to, e.Truncate(codes, e.Select(negative, e.Or(code, word(sign)), code)))
}
