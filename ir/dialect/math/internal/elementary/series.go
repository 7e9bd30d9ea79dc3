package elementary

import (
	"math/big"
	"sync"
)

const (
	// precision is the usual number of bits. A result has as many as the more precise of its arguments.
	precision = 256
	// wide also covers the range of exponents, for differences that cancel that far.
	wide = precision + 1152
)

func number(x float64) *big.Float { return new(big.Float).SetPrec(precision).SetFloat64(x) }

func withBits(bits uint, x *big.Float) *big.Float { return new(big.Float).SetPrec(bits).Set(x) }

func rounded(x *big.Float) float64 {
	v, _ := x.Float64()
	return v
}

func add(x, y *big.Float) *big.Float       { return new(big.Float).Add(x, y) }
func sub(x, y *big.Float) *big.Float       { return new(big.Float).Sub(x, y) }
func mul(x, y *big.Float) *big.Float       { return new(big.Float).Mul(x, y) }
func quo(x, y *big.Float) *big.Float       { return new(big.Float).Quo(x, y) }
func neg(x *big.Float) *big.Float          { return new(big.Float).Neg(x) }
func sqrt(x *big.Float) *big.Float         { return new(big.Float).Sqrt(x) }
func scale(x *big.Float, n int) *big.Float { return new(big.Float).SetMantExp(x, n) }

// series sums terms from first on until they are too small to show. Term n is the one before times x and ratio(n).
func series(first, x *big.Float, ratio func(n int64) (numerator, denominator int64)) *big.Float {
	sum, term, factor := new(big.Float).Set(first), new(big.Float).Set(first), new(big.Float)
	for n := int64(1); term.Sign() != 0 && term.MantExp(nil) > sum.MantExp(nil)-int(sum.Prec()); n++ {
		numerator, denominator := ratio(n)
		term.Mul(term, x).Mul(term, factor.SetInt64(numerator)).Quo(term, factor.SetInt64(denominator))
		sum.Add(sum, term)
	}
	return sum
}

func oddReciprocals(n int64) (numerator, denominator int64) { return 2*n - 1, 2*n + 1 }

var (
	pi  = sync.OnceValue(func() *big.Float { return scale(atan(withBits(wide, number(1))), 2) })
	ln2 = sync.OnceValue(func() *big.Float { return logNearOne(number(2)) })
)

func exp(x *big.Float) *big.Float {
	halvings := max(0, x.MantExp(nil)+8)
	y := series(withBits(x.Prec(), number(1)), scale(x, -halvings), func(n int64) (int64, int64) { return 1, n })
	for range halvings {
		y.Mul(y, y)
	}
	return y
}

func logNearOne(x *big.Float) *big.Float {
	z := quo(sub(x, number(1)), add(x, number(1)))
	return scale(series(z, mul(z, z), oddReciprocals), 1)
}

func log(x *big.Float) *big.Float {
	mantissa := new(big.Float)
	exponent := x.MantExp(mantissa)
	return add(logNearOne(mantissa), mul(number(float64(exponent)), ln2()))
}

func atan(x *big.Float) *big.Float {
	const halvings = 4
	for range halvings {
		x = quo(x, add(number(1), sqrt(add(number(1), mul(x, x)))))
	}
	return scale(series(x, neg(mul(x, x)), oddReciprocals), halvings)
}

func sin(x *big.Float) *big.Float {
	turn := scale(pi(), 1)
	turns, _ := quo(x, turn).Int(nil)
	x = withBits(precision, sub(x, mul(turn, new(big.Float).SetInt(turns))))
	return series(x, neg(mul(x, x)), func(n int64) (int64, int64) { return 1, 2 * n * (2*n + 1) })
}

func erf(x *big.Float) *big.Float {
	square := mul(x, x)
	sum := series(x, square, func(n int64) (int64, int64) { return 2, 2*n + 1 })
	return quo(scale(sum, 1), mul(exp(square), sqrt(withBits(x.Prec(), pi()))))
}

func asinh(x *big.Float) *big.Float {
	if x.Sign() < 0 {
		return neg(asinh(neg(x)))
	}
	return log(add(x, sqrt(add(mul(x, x), number(1)))))
}

func acos(x *big.Float) *big.Float  { return sub(scale(pi(), -1), asin(x)) }
func acosh(x *big.Float) *big.Float { return log(add(x, sqrt(sub(mul(x, x), number(1))))) }
func asin(x *big.Float) *big.Float  { return atan(quo(x, sqrt(sub(number(1), mul(x, x))))) }
func atanh(x *big.Float) *big.Float { return scale(sub(log1p(x), log1p(neg(x))), -1) }
func cos(x *big.Float) *big.Float   { return sin(add(x, scale(pi(), -1))) }
func cosh(x *big.Float) *big.Float  { return scale(add(exp(x), exp(neg(x))), -1) }
func erfc(x *big.Float) *big.Float  { return sub(number(1), erf(withBits(wide, x))) }
func exp2(x *big.Float) *big.Float  { return exp(mul(x, ln2())).SetPrec(precision - 64) }
func expm1(x *big.Float) *big.Float { return sub(exp(x), number(1)) }
func log10(x *big.Float) *big.Float { return quo(log(x), log(number(10))) }
func log1p(x *big.Float) *big.Float { return log(add(x, number(1))) }
func log2(x *big.Float) *big.Float  { return quo(log(x), ln2()) }
func sinh(x *big.Float) *big.Float  { return scale(sub(exp(x), exp(neg(x))), -1) }
func tan(x *big.Float) *big.Float   { return quo(sin(x), cos(x)) }
func tanh(x *big.Float) *big.Float  { return quo(sinh(x), cosh(x)) }
