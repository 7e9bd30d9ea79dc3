package complexmath

import (
	gomath "math"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/math"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
)

// Functions builds the elementary functions in the arith and math dialects. The formulas avoid overflow and cancellation on
// the way, and keep the side of a branch cut that the sign of a zero gives. As they make and test infinities and NaNs of
// their own, they take no fast-math flags.
type Functions struct {
	emit.Floats
	Complex Calculator
}

// NewFunctions returns the functions that build with e.
func NewFunctions(e emit.Arith) Functions {
	f := emit.Floats{Arith: e}
	return Functions{f, Calculator{f}}
}

func precision(x *ir.Value) int { return x.Type().(*ir.FloatType).Format().Precision() }

func (f Functions) isInf(x *ir.Value) *ir.Value { return f.Equals(f.Abs(x), gomath.Inf(1)) }

func (f Functions) real(like *ir.Value, x float64) Parts {
	return Parts{f.Float(like.Type(), x), f.Float(like.Type(), 0)}
}

// extent returns the larger and the smaller magnitude of the parts, and the square of their ratio. An infinity counts as
// larger than a NaN.
func (f Functions) extent(z Parts) (large, small, ratio2 *ir.Value) {
	a, b := f.Abs(z.Re), f.Abs(z.Im)
	swap := f.Or(f.CmpF(arith.CmpFPredicateOLT, a, b), f.isInf(b))
	large, small = f.Select(swap, b, a), f.Select(swap, a, b)
	ratio, zero := f.Div(small, large), f.Float(a.Type(), 0)
	return large, small, f.Select(f.Or(f.isInf(large), f.Equals(small, 0)), zero, f.Mul(ratio, ratio))
}

// Modulus builds |z|.
func (f Functions) Modulus(z Parts) *ir.Value {
	large, _, ratio2 := f.extent(z)
	scaled := f.Mul(large, f.Math(math.KindSqrt, f.Plus(ratio2, 1)))
	// Where the squares are in range, the plain formula rounds less often, and is exact for 5 and 12.
	inRange := f.And(f.Above(large, 0x1p-40), f.Below(large, 0x1p40))
	return f.Select(inRange, f.Math(math.KindSqrt, f.Complex.Norm(z)), scaled)
}

// Angle builds the argument of z.
func (f Functions) Angle(z Parts) *ir.Value { return f.Math(math.KindAtan2, z.Im, z.Re) }

// Negation builds -z.
func (f Functions) Negation(z Parts) Parts { return Parts{f.Neg(z.Re), f.Neg(z.Im)} }

// Conjugate builds the mirror image of z in the real axis.
func (f Functions) Conjugate(z Parts) Parts { return Parts{z.Re, f.Neg(z.Im)} }

// Sign builds z / |z|, or z if that is zero.
func (f Functions) Sign(z Parts) Parts {
	large, _, _ := f.extent(z)
	unit := Parts{f.Div(z.Re, large), f.Div(z.Im, large)}
	length := f.Math(math.KindSqrt, f.Complex.Norm(unit))
	return f.Complex.Choose(f.Equals(large, 0), z, Parts{f.Div(unit.Re, length), f.Div(unit.Im, length)})
}

// Sqrt builds the principal root. It finds the larger part first, from z scaled toward 1 by an even power of two.
func (f Functions) Sqrt(z Parts) Parts {
	t := z.Re.Type()
	large, _, _ := f.extent(z)
	step := f.Select(f.Above(large, 1), f.Float(t, 0.5), f.Float(t, gomath.Ldexp(1, precision(large)/2+1)))
	scale := f.Mul(step, step)
	scaled := Parts{f.Mul(z.Re, scale), f.Mul(z.Im, scale)}
	major := f.Div(f.Math(math.KindSqrt, f.Times(f.Add(f.Abs(scaled.Re), f.Modulus(scaled)), 0.5)), step)
	minor := f.Select(f.Equals(major, 0), major, f.Div(f.Abs(z.Im), f.Times(major, 2)))
	root := f.Complex.Choose(f.Below(z.Re, 0), Parts{minor, major}, Parts{major, minor})
	root = f.Complex.Choose(f.isInf(z.Im), Parts{large, large}, root)
	return Parts{root.Re, f.CopySign(root.Im, z.Im)}
}

// Rsqrt builds 1 / sqrt(z).
func (f Functions) Rsqrt(z Parts) Parts { return f.Complex.DivideCarefully(f.real(z.Re, 1), f.Sqrt(z)) }

// damped builds x * y, in which a zero x prevails over an infinite y.
func (f Functions) damped(x, y *ir.Value) *ir.Value {
	return f.Mul(x, f.Select(f.Equals(x, 0), f.CopySign(f.Float(y.Type(), 1), y), y))
}

// grown builds x * y for a y that may have overflowed, and is then taken as the product of two factors.
func (f Functions) grown(x, y, first, second *ir.Value) *ir.Value {
	return f.Select(f.isInf(y), f.damped(f.damped(x, first), second), f.damped(x, y))
}

// polar builds the number with an angle and the modulus r, which is exp(logR).
func (f Functions) polar(r, logR, angle *ir.Value) Parts {
	root := f.Math(math.KindExp, f.Times(logR, 0.5))
	z := Parts{f.grown(f.Math(math.KindCos, angle), r, root, root), f.grown(f.Math(math.KindSin, angle), r, root, root)}
	return f.Complex.Choose(f.And(f.Equals(r, 0), f.IsNaN(z.Re)), Parts{r, r}, z)
}

// Exp builds the exponential.
func (f Functions) Exp(z Parts) Parts { return f.polar(f.Math(math.KindExp, z.Re), z.Re, z.Im) }

// Expm1 builds exp(z) - 1. Near zero, its real part is expm1(a) cos b - 2 sin²(b/2).
func (f Functions) Expm1(z Parts) Parts {
	exp := f.Exp(z)
	sine := f.Math(math.KindSin, f.Times(z.Im, 0.5))
	near := f.Sub(f.Mul(f.Math(math.KindExpM1, z.Re), f.Math(math.KindCos, z.Im)), f.Times(f.Mul(sine, sine), 2))
	return Parts{f.Select(f.Below(f.Abs(z.Re), 1), near, f.Plus(exp.Re, -1)), exp.Im}
}

// logModulus builds log |z|. Near the unit circle, it starts from |z|² - 1.
func (f Functions) logModulus(z Parts) *ir.Value {
	large, small, ratio2 := f.extent(z)
	near := f.And(f.Above(large, 0.5), f.Below(large, 2))
	excess := f.Add(f.Mul(f.Plus(large, -1), f.Plus(large, 1)), f.Mul(small, small))
	rest := f.Times(f.Math(math.KindLog1p, f.Select(near, excess, ratio2)), 0.5)
	return f.Select(near, rest, f.Add(f.Math(math.KindLog, large), rest))
}

// Log builds the principal logarithm.
func (f Functions) Log(z Parts) Parts { return Parts{f.logModulus(z), f.Angle(z)} }

// Log1p builds log(1 + z).
func (f Functions) Log1p(z Parts) Parts {
	log := f.Log(Parts{f.Plus(z.Re, 1), z.Im})
	excess := f.Add(f.Mul(z.Re, f.Plus(z.Re, 2)), f.Mul(z.Im, z.Im))
	near := f.And(f.Below(f.Abs(z.Re), 0.5), f.Below(f.Abs(z.Im), 1))
	return Parts{f.Select(near, f.Times(f.Math(math.KindLog1p, excess), 0.5), log.Re), log.Im}
}

// Pow builds the principal value of z to the power w. It is 1 if w is 0 or z is 1.
func (f Functions) Pow(z, w Parts) Parts {
	log := f.Log(z)
	logR := f.Sub(f.damped(w.Re, log.Re), f.Mul(w.Im, log.Im))
	angle := f.Add(f.damped(log.Im, w.Re), f.damped(w.Im, log.Re))
	// The real power is the more precise, and exact for small integers.
	modulus, isReal := f.Modulus(z), f.Equals(w.Im, 0)
	direct := f.And(isReal, f.Below(modulus, gomath.Inf(1)))
	r := f.Select(direct, f.Math(math.KindPowF, modulus, w.Re), f.Math(math.KindExp, logR))
	isOne := f.Or(f.And(isReal, f.Equals(w.Re, 0)), f.And(f.Equals(z.Re, 1), f.Equals(z.Im, 0)))
	return f.Complex.Choose(isOne, f.real(r, 1), f.polar(r, logR, angle))
}

// hyperbolic builds x cosh b + i y sinh b.
func (f Functions) hyperbolic(x, y, b *ir.Value) Parts {
	root := f.Math(math.KindExp, f.Times(f.Abs(b), 0.5))
	half := f.Times(root, 0.5)
	return Parts{f.grown(x, f.Math(math.KindCosh, b), half, root), f.grown(y, f.Math(math.KindSinh, b), f.CopySign(half, b), root)}
}

// Sin builds the sine.
func (f Functions) Sin(z Parts) Parts {
	return f.hyperbolic(f.Math(math.KindSin, z.Re), f.Math(math.KindCos, z.Re), z.Im)
}

// Cos builds the cosine.
func (f Functions) Cos(z Parts) Parts {
	return f.hyperbolic(f.Math(math.KindCos, z.Re), f.Neg(f.Math(math.KindSin, z.Re)), z.Im)
}

// Tanh builds the hyperbolic tangent as (sinh a cosh a + i sin b cos b) / (sinh² a + cos² b), in which nothing cancels. Far
// from the imaginary axis the real part is ±1, and the denominator exp(2|a|) / 4.
func (f Functions) Tanh(z Parts) Parts {
	sinh, cos, distance := f.Math(math.KindSinh, z.Re), f.Math(math.KindCos, z.Im), f.Abs(z.Re)
	turn, below := f.Mul(f.Math(math.KindSin, z.Im), cos), f.Complex.Norm(Parts{sinh, cos})
	near := Parts{f.Div(f.Mul(sinh, f.Math(math.KindCosh, z.Re)), below), f.Div(turn, below)}
	far := Parts{f.CopySign(f.Float(cos.Type(), 1), z.Re), f.Mul(f.Times(turn, 4), f.Math(math.KindExp, f.Times(distance, -2)))}
	return f.Complex.Choose(f.Above(distance, float64(precision(cos))/2), far, near)
}

// Tan builds the tangent, which is -i tanh(iz).
func (f Functions) Tan(z Parts) Parts { return f.overI(f.Tanh(f.timesI(z))) }

// Atan2 builds -i log((x + iy) / sqrt(x² + y²)).
func (f Functions) Atan2(y, x Parts) Parts {
	length := f.Sqrt(f.Complex.Sum(f.Complex.Product(x, x), f.Complex.Product(y, y)))
	return f.overI(f.Log(f.Complex.DivideCarefully(f.Complex.Sum(x, f.timesI(y)), length)))
}

func (f Functions) timesI(z Parts) Parts { return Parts{f.Neg(z.Im), z.Re} }
func (f Functions) overI(z Parts) Parts  { return Parts{z.Im, f.Neg(z.Re)} }
