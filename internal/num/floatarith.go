package num

import (
	"math"
	"math/big"
)

// The binary operations take operands of one format. An operand that is NaN
// is returned, made quiet; an invalid operation returns NaN(format).

// scaled returns the signed significand of a finite u at the lower exponent exp.
func (u unpacked) scaled(exp int) *big.Int {
	v := u.sig.big()
	if u.neg {
		v.Neg(v)
	}
	return v.Lsh(v, uint(u.exp-exp))
}

// add returns the sum of two finite values.
func (u unpacked) add(v unpacked) unpacked {
	exp := min(u.exp, v.exp)
	sum := u.scaled(exp)
	return unpackBig(sum.Add(sum, v.scaled(exp)), exp, false)
}

// quotient returns a / b * 2^exp for positive a and b.
func quotient(a, b *big.Int, exp int) unpacked {
	shift := max(128+b.BitLen()-a.BitLen(), 0)
	q, r := new(big.Int).QuoRem(new(big.Int).Lsh(a, uint(shift)), b, new(big.Int))
	return unpackBig(q, exp-shift, r.Sign() != 0)
}

// binary applies an operation. The processor's version, native, serves where a
// double holds the operands and rounding twice is harmless. In the wider
// formats it still decides the cases with a zero or an infinity, given
// stand-ins of the operands; exact does the rest.
func (x Float) binary(y Float, native func(a, b float64) float64, exact func(u, v unpacked) unpacked) Float {
	u, v := x.unpack(), y.unpack()
	var result float64
	switch {
	case u.class == notANumber:
		return x.quiet()
	case v.class == notANumber:
		return y.quiet()
	case x.format.Width() <= 64:
		result = native(x.Float64(), y.Float64())
	case u.class == finite && v.class == finite:
		return exact(u, v).pack(x.format)
	default:
		result = native(u.standIn(), v.standIn())
		if math.Abs(result) == 1 { // the finite operand came through unchanged
			if u.class == finite {
				return x
			}
			return y
		}
	}
	if math.IsNaN(result) {
		return NaN(x.format)
	}
	return FloatFromFloat64(x.format, result)
}

// standIn returns a double with the class and sign of u.
func (u unpacked) standIn() float64 {
	v := [...]float64{zero: 0, finite: 1, infinite: math.Inf(1)}[u.class]
	if u.neg {
		return -v
	}
	return v
}

// Add returns x + y.
func (x Float) Add(y Float) Float {
	return x.binary(y, func(a, b float64) float64 { return a + b }, unpacked.add)
}

// Sub returns x - y.
func (x Float) Sub(y Float) Float {
	if x.format.Width() > 64 && !y.IsNaN() {
		return x.Add(y.Neg())
	}
	return x.binary(y, func(a, b float64) float64 { return a - b }, nil)
}

// Mul returns x * y.
func (x Float) Mul(y Float) Float {
	return x.binary(y, func(a, b float64) float64 { return a * b }, func(u, v unpacked) unpacked {
		product := u.scaled(u.exp)
		return unpackBig(product.Mul(product, v.scaled(v.exp)), u.exp+v.exp, false)
	})
}

// Div returns x / y.
func (x Float) Div(y Float) Float {
	return x.binary(y, func(a, b float64) float64 { return a / b }, func(u, v unpacked) unpacked {
		q := quotient(u.sig.big(), v.sig.big(), u.exp-v.exp)
		q.neg = u.neg != v.neg
		return q
	})
}

// Rem returns the remainder of x / y with the sign of x, as C's fmod does.
func (x Float) Rem(y Float) Float {
	return x.binary(y, math.Mod, func(u, v unpacked) unpacked {
		exp := min(u.exp, v.exp)
		r := unpackBig(new(big.Int).Rem(u.scaled(exp), v.scaled(exp)), exp, false)
		r.neg = u.neg
		return r
	})
}

// Cmp returns -1, 0 or +1 as x is less than, equal to or greater than y. If
// either is NaN, ordered is false.
func (x Float) Cmp(y Float) (order int, ordered bool) {
	u, v := x.unpack(), y.unpack()
	if u.class == notANumber || v.class == notANumber {
		return 0, false
	}
	a, b := u.standIn(), v.standIn()
	if u.class == finite && v.class == finite {
		v.neg = !v.neg
		a, b = u.add(v).standIn(), 0
	}
	switch {
	case a < b:
		return -1, true
	case a > b:
		return 1, true
	}
	return 0, true
}

// FloatFromInt returns v rounded to the format.
func FloatFromInt(f Format, v Int, signed bool) Float {
	return unpackBig(v.Big(signed), 0, false).pack(f)
}

// Int returns x rounded toward zero, and whether that fits in width bits.
func (x Float) Int(width int, signed bool) (Int, bool) {
	u := x.unpack()
	if u.class != finite {
		return Int{width: width}, u.class == zero
	}
	if u.exp < 0 {
		u.sig, u.exp = u.sig.shr(-u.exp), 0
	}
	v := u.scaled(0)
	result := FromBig(width, v)
	return result, result.Big(signed).Cmp(v) == 0
}
