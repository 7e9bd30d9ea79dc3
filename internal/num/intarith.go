package num

import (
	"cmp"
	"math/big"
)

// The binary operations take operands of one width, and wrap to it.

func (x Int) wide(y Int, signed bool, op func(z, a, b *big.Int) *big.Int) Int {
	a := x.Big(signed)
	return FromBig(x.width, op(a, a, y.Big(signed)))
}

// Add returns x + y.
func (x Int) Add(y Int) Int {
	if x.width > 64 {
		return x.wide(y, false, (*big.Int).Add)
	}
	return FromUint64(x.width, x.low+y.low)
}

// Sub returns x - y.
func (x Int) Sub(y Int) Int {
	if x.width > 64 {
		return x.wide(y, false, (*big.Int).Sub)
	}
	return FromUint64(x.width, x.low-y.low)
}

// Mul returns x * y.
func (x Int) Mul(y Int) Int {
	if x.width > 64 {
		return x.wide(y, false, (*big.Int).Mul)
	}
	return FromUint64(x.width, x.low*y.low)
}

// Div returns x / y, rounded toward zero. It returns zero if y is zero.
func (x Int) Div(y Int, signed bool) Int {
	switch {
	case y.IsZero():
		return y
	case x.width > 64:
		return x.wide(y, signed, (*big.Int).Quo)
	case signed:
		return FromInt64(x.width, x.Int64()/y.Int64())
	}
	return FromUint64(x.width, x.low/y.low)
}

// Rem returns the remainder of Div, which has the sign of x.
func (x Int) Rem(y Int, signed bool) Int { return x.Sub(x.Div(y, signed).Mul(y)) }

// And returns x & y.
func (x Int) And(y Int) Int {
	if x.width > 64 {
		return x.wide(y, false, (*big.Int).And)
	}
	return FromUint64(x.width, x.low&y.low)
}

// Or returns x | y.
func (x Int) Or(y Int) Int {
	if x.width > 64 {
		return x.wide(y, false, (*big.Int).Or)
	}
	return FromUint64(x.width, x.low|y.low)
}

// Xor returns x ^ y.
func (x Int) Xor(y Int) Int {
	if x.width > 64 {
		return x.wide(y, false, (*big.Int).Xor)
	}
	return FromUint64(x.width, x.low^y.low)
}

// Not returns ^x.
func (x Int) Not() Int { return x.Xor(AllOnes(x.width)) }

// Neg returns -x.
func (x Int) Neg() Int { return Int{width: x.width}.Sub(x) }

// Abs returns the magnitude of the signed value; the most negative value wraps.
func (x Int) Abs() Int {
	if x.IsNegative() {
		return x.Neg()
	}
	return x
}

// Shl returns x << n.
func (x Int) Shl(n uint) Int {
	if x.width > 64 {
		v := x.Big(false)
		return FromBig(x.width, v.Lsh(v, min(n, uint(x.width))))
	}
	return FromUint64(x.width, x.low<<n)
}

// Shr returns x >> n, an arithmetic shift if signed.
func (x Int) Shr(n uint, signed bool) Int {
	switch {
	case x.width > 64:
		v := x.Big(signed)
		return FromBig(x.width, v.Rsh(v, n))
	case signed:
		return FromInt64(x.width, x.Int64()>>n)
	}
	return FromUint64(x.width, x.low>>n)
}

// Resize returns x truncated or extended to width bits.
func (x Int) Resize(width int, signed bool) Int {
	switch {
	case signed && x.width <= 64:
		return FromInt64(width, x.Int64())
	case width <= 64 || x.high == "":
		return FromUint64(width, x.low)
	}
	return FromBig(width, x.Big(signed))
}

// Cmp returns -1, 0 or +1 as x is less than, equal to or greater than y.
func (x Int) Cmp(y Int, signed bool) int {
	switch {
	case x.width > 64 || y.width > 64:
		return x.Big(signed).Cmp(y.Big(signed))
	case signed:
		return cmp.Compare(x.Int64(), y.Int64())
	}
	return cmp.Compare(x.low, y.low)
}

// AddOverflows reports whether x + y wraps.
func (x Int) AddOverflows(y Int, signed bool) bool { return x.overflows(y, signed, 1, Int.Add) }

// SubOverflows reports whether x - y wraps.
func (x Int) SubOverflows(y Int, signed bool) bool { return x.overflows(y, signed, 1, Int.Sub) }

// MulOverflows reports whether x * y wraps.
func (x Int) MulOverflows(y Int, signed bool) bool { return x.overflows(y, signed, x.width, Int.Mul) }

func (x Int) overflows(y Int, signed bool, extraBits int, op func(Int, Int) Int) bool {
	width := x.width + extraBits
	return op(x.Resize(width, signed), y.Resize(width, signed)) != op(x, y).Resize(width, signed)
}

// FloorDiv returns the signed x / y, rounded down. It returns zero if y is zero.
func (x Int) FloorDiv(y Int) Int {
	q := x.Div(y, true)
	if !y.IsZero() && q.Mul(y) != x && x.IsNegative() != y.IsNegative() {
		return q.Sub(FromUint64(x.width, 1))
	}
	return q
}

// CeilDiv returns x / y, rounded up. It returns zero if y is zero.
func (x Int) CeilDiv(y Int, signed bool) Int {
	q := x.Div(y, signed)
	if !y.IsZero() && q.Mul(y) != x && (!signed || x.IsNegative() == y.IsNegative()) {
		return q.Add(FromUint64(x.width, 1))
	}
	return q
}

// DivFails reports whether x / y divides by zero or wraps.
func (x Int) DivFails(y Int, signed bool) bool {
	return y.IsZero() || signed && x.IsMinSigned() && y.IsAllOnes()
}

// MulHigh returns the upper half of the product of twice the width.
func (x Int) MulHigh(y Int, signed bool) Int {
	return x.Resize(2*x.width, signed).Mul(y.Resize(2*x.width, signed)).Shr(uint(x.width), false).Resize(x.width, false)
}

// Min returns the lesser of x and y.
func (x Int) Min(y Int, signed bool) Int {
	if x.Cmp(y, signed) > 0 {
		return y
	}
	return x
}

// Max returns the greater of x and y.
func (x Int) Max(y Int, signed bool) Int {
	if x.Cmp(y, signed) < 0 {
		return y
	}
	return x
}
