// Package elementary computes elementary functions of doubles with about 200 spare bits, and rounds once.
//
// The standard library's functions are often off in the last bit, and differ between processors. They serve here only for
// arguments whose results are special: zeros, infinities, NaNs, and values that the function cannot tell from its argument.
package elementary

import (
	"math"
	"math/big"
)

// A Func is a function of one argument.
type Func struct {
	// Rough is the standard library's form, which is close enough for a result that is rounded to single precision.
	Rough   func(float64) float64
	precise func(*big.Float) *big.Float
	// Rough is right for magnitudes that are at most low or at least high.
	low, high float64
}

const (
	tiny = 0x1p-70 // below which the first term of a series is all that shows
	huge = 1100    // above which every exponential overflows or vanishes
	all  = math.MaxFloat64
)

// The functions.
var (
	Acos  = Func{math.Acos, acos, tiny, 1}
	Acosh = Func{math.Acosh, acosh, 1, all}
	Asin  = Func{math.Asin, asin, tiny, 1}
	Asinh = Func{math.Asinh, asinh, tiny, all}
	Atan  = Func{math.Atan, atan, tiny, all}
	Atanh = Func{math.Atanh, atanh, tiny, 1}
	Cos   = Func{math.Cos, cos, tiny, all}
	Cosh  = Func{math.Cosh, cosh, tiny, huge}
	Erf   = Func{math.Erf, erf, 0, 7}
	Erfc  = Func{math.Erfc, erfc, 0, 28}
	Exp   = Func{math.Exp, exp, tiny, huge}
	Exp2  = Func{math.Exp2, exp2, tiny, huge}
	Expm1 = Func{math.Expm1, expm1, tiny, huge}
	Log   = Func{math.Log, log, 0, all}
	Log10 = Func{math.Log10, log10, 0, all}
	Log1p = Func{math.Log1p, log1p, tiny, all}
	Log2  = Func{math.Log2, log2, 0, all}
	Sin   = Func{math.Sin, sin, tiny, all}
	Sinh  = Func{math.Sinh, sinh, tiny, huge}
	Tan   = Func{math.Tan, tan, tiny, all}
	Tanh  = Func{math.Tanh, tanh, tiny, huge}
)

// Exact returns a function that the standard library gets right everywhere.
func Exact(f func(float64) float64) Func { return Func{Rough: f, low: all} }

// At returns the function's value at x.
func (f Func) At(x float64) float64 {
	rough, size := f.Rough(x), math.Abs(x)
	beyond := size >= f.high && f.high != all
	if math.IsNaN(rough) || math.IsInf(x, 0) || size <= f.low || beyond || x == -1 && math.IsInf(rough, 0) || x == 1 && rough == 0 {
		return rough
	}
	return rounded(f.precise(number(x)))
}

// Atan2 returns the angle of the point (x, y).
func Atan2(y, x float64) float64 {
	if !isRegular(x) || !isRegular(y) {
		return math.Atan2(y, x)
	}
	angle := atan(quo(number(y), number(x)))
	if x < 0 {
		angle = add(angle, mul(number(math.Copysign(1, y)), pi()))
	}
	return rounded(angle)
}

// Pow returns x to the power y.
func Pow(x, y float64) float64 {
	rough := math.Pow(x, y)
	if !isRegular(x) || !isRegular(y) || math.IsNaN(rough) || math.Abs(x) == 1 {
		return rough
	}
	exponent := mul(number(y), log(number(math.Abs(x))))
	if math.Abs(rounded(exponent)) > huge {
		return rough
	}
	// Dropping the noise of the last bits lets an exact result that lies halfway between two doubles round to the even one.
	return math.Copysign(rounded(exp(exponent).SetPrec(precision-64)), rough)
}

func isRegular(x float64) bool { return x != 0 && !math.IsInf(x, 0) && !math.IsNaN(x) }
