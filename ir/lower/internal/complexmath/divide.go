package complexmath

import (
	"math"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
)

// magnitudes returns the absolute value of each part, and whether it equals limit.
func (c Calculator) magnitudes(x Parts, limit *ir.Value) (abs, equal Parts) {
	abs.Re = c.Abs(x.Re)
	equal.Re = c.CmpF(arith.CmpFPredicateOEQ, abs.Re, limit)
	abs.Im = c.Abs(x.Im)
	equal.Im = c.CmpF(arith.CmpFPredicateOEQ, abs.Im, limit)
	return abs, equal
}

func (c Calculator) both(p arith.CmpFPredicate, x Parts, y *ir.Value) *ir.Value {
	return c.And(c.CmpF(p, x.Re, y), c.CmpF(p, x.Im, y))
}

// DivideCarefully is Smith's algorithm, which scales by the ratio of the smaller part of the divisor to the larger. Where
// that gives two NaNs, zeros and infinities are recovered as in Annex G of the C standard.
func (c Calculator) DivideCarefully(x, y Parts) Parts {
	ratio := c.Div(y.Re, y.Im)
	scale := c.Add(y.Im, c.Mul(ratio, y.Re))
	steep := Parts{c.Div(c.Add(c.Mul(x.Re, ratio), x.Im), scale), c.Div(c.Sub(c.Mul(x.Im, ratio), x.Re), scale)}
	ratio = c.Div(y.Im, y.Re)
	scale = c.Add(y.Re, c.Mul(ratio, y.Im))
	flat := Parts{c.Div(c.Add(x.Re, c.Mul(x.Im, ratio)), scale), c.Div(c.Sub(x.Im, c.Mul(x.Re, ratio)), scale)}

	t := x.Re.Type()
	zero := c.Float(t, 0)
	yAbs, yZero := c.magnitudes(y, zero)
	xNumber := c.Or(c.CmpF(arith.CmpFPredicateORD, x.Re, zero), c.CmpF(arith.CmpFPredicateORD, x.Im, zero))
	byZero := c.And(xNumber, c.And(yZero.Re, yZero.Im))
	infinity := c.Float(t, math.Inf(1))
	signedInfinity := c.CopySign(infinity, y.Re)
	overZero := Parts{c.Mul(signedInfinity, x.Re), c.Mul(signedInfinity, x.Im)}

	yFinite := c.both(arith.CmpFPredicateONE, yAbs, infinity)
	xAbs, xInfinite := c.magnitudes(x, infinity)
	ofInfinity := c.And(c.Or(xInfinite.Re, xInfinite.Im), yFinite)
	unit := c.Float(t, 1)
	direction := func(z, infinite Parts) Parts {
		return Parts{c.CopySign(c.Select(infinite.Re, unit, zero), z.Re), c.CopySign(c.Select(infinite.Im, unit, zero), z.Im)}
	}
	u := direction(x, xInfinite)
	huge := Parts{Re: c.Mul(infinity, c.Add(c.Mul(u.Re, y.Re), c.Mul(u.Im, y.Im)))}
	across := c.Mul(u.Re, y.Im)
	huge.Im = c.Mul(infinity, c.Sub(c.Mul(u.Im, y.Re), across))

	xFinite := c.both(arith.CmpFPredicateONE, xAbs, infinity)
	yInfinite := Parts{c.CmpF(arith.CmpFPredicateOEQ, yAbs.Re, infinity), c.CmpF(arith.CmpFPredicateOEQ, yAbs.Im, infinity)}
	byInfinity := c.And(xFinite, c.Or(yInfinite.Re, yInfinite.Im))
	u = direction(y, yInfinite)
	tiny := Parts{
		c.Mul(zero, c.Add(c.Mul(x.Re, u.Re), c.Mul(x.Im, u.Im))),
		c.Mul(zero, c.Sub(c.Mul(x.Im, u.Re), c.Mul(x.Re, u.Im))),
	}

	usual := c.Choose(c.CmpF(arith.CmpFPredicateOLT, yAbs.Re, yAbs.Im), steep, flat)
	recovered := c.Choose(byZero, overZero, c.Choose(ofInfinity, huge, c.Choose(byInfinity, tiny, usual)))
	return c.Choose(c.both(arith.CmpFPredicateUNO, usual, zero), recovered, usual)
}
