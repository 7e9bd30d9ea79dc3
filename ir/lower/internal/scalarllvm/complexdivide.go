package scalarllvm

import (
	"math"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

func (c calculator) compare(p llvm.FCmpPredicate, x, y *ir.Value) *ir.Value {
	return llvm.BuildFCmp(c.B, c.Loc, p, x, y).Res()
}

func (c calculator) and(x, y *ir.Value) *ir.Value { return llvm.BuildAnd(c.B, c.Loc, x, y).Res() }
func (c calculator) or(x, y *ir.Value) *ir.Value  { return llvm.BuildOr(c.B, c.Loc, x, y).Res() }

func (c calculator) pick(condition, x, y *ir.Value) *ir.Value {
	return llvm.BuildSelect(c.B, c.Loc, condition, x, y).Res()
}

func (c calculator) choose(condition *ir.Value, x, y parts) parts {
	return parts{c.pick(condition, x.re, y.re), c.pick(condition, x.im, y.im)}
}

func (c calculator) withSign(magnitude, sign *ir.Value) *ir.Value {
	return llvm.BuildCopySign(c.B, c.Loc, magnitude, sign).Res()
}

// magnitudes returns the absolute value of each part, and whether it equals limit.
func (c calculator) magnitudes(x parts, limit *ir.Value) (abs, equal parts) {
	abs.re = c.flagged(llvm.KindFAbs, x.re)
	equal.re = c.compare(llvm.FCmpPredicateOeq, abs.re, limit)
	abs.im = c.flagged(llvm.KindFAbs, x.im)
	equal.im = c.compare(llvm.FCmpPredicateOeq, abs.im, limit)
	return abs, equal
}

func (c calculator) both(p llvm.FCmpPredicate, x parts, y *ir.Value) *ir.Value {
	return c.and(c.compare(p, x.re, y), c.compare(p, x.im, y))
}

// divideCarefully is Smith's algorithm, which scales by the ratio of the smaller part of the divisor to the larger. Where
// that gives two NaNs, zeros and infinities are recovered as in Annex G of the C standard.
func (c calculator) divideCarefully(x, y parts) parts {
	ratio := c.div(y.re, y.im)
	scale := c.add(y.im, c.mul(ratio, y.re))
	steep := parts{c.div(c.add(c.mul(x.re, ratio), x.im), scale), c.div(c.sub(c.mul(x.im, ratio), x.re), scale)}
	ratio = c.div(y.im, y.re)
	scale = c.add(y.re, c.mul(ratio, y.im))
	flat := parts{c.div(c.add(x.re, c.mul(x.im, ratio)), scale), c.div(c.sub(x.im, c.mul(x.re, ratio)), scale)}

	t := x.re.Type()
	zero := c.float(t, 0)
	yAbs, yZero := c.magnitudes(y, zero)
	xNumber := c.or(c.compare(llvm.FCmpPredicateOrd, x.re, zero), c.compare(llvm.FCmpPredicateOrd, x.im, zero))
	byZero := c.and(xNumber, c.and(yZero.re, yZero.im))
	infinity := c.float(t, math.Inf(1))
	signedInfinity := c.withSign(infinity, y.re)
	overZero := parts{c.mul(signedInfinity, x.re), c.mul(signedInfinity, x.im)}

	yFinite := c.both(llvm.FCmpPredicateOne, yAbs, infinity)
	xAbs, xInfinite := c.magnitudes(x, infinity)
	ofInfinity := c.and(c.or(xInfinite.re, xInfinite.im), yFinite)
	unit := c.float(t, 1)
	direction := func(z, infinite parts) parts {
		return parts{c.withSign(c.pick(infinite.re, unit, zero), z.re), c.withSign(c.pick(infinite.im, unit, zero), z.im)}
	}
	u := direction(x, xInfinite)
	huge := parts{re: c.mul(infinity, c.add(c.mul(u.re, y.re), c.mul(u.im, y.im)))}
	across := c.mul(u.re, y.im)
	huge.im = c.mul(infinity, c.sub(c.mul(u.im, y.re), across))

	xFinite := c.both(llvm.FCmpPredicateOne, xAbs, infinity)
	yInfinite := parts{c.compare(llvm.FCmpPredicateOeq, yAbs.re, infinity), c.compare(llvm.FCmpPredicateOeq, yAbs.im, infinity)}
	byInfinity := c.and(xFinite, c.or(yInfinite.re, yInfinite.im))
	u = direction(y, yInfinite)
	tiny := parts{
		c.mul(zero, c.add(c.mul(x.re, u.re), c.mul(x.im, u.im))),
		c.mul(zero, c.sub(c.mul(x.im, u.re), c.mul(x.re, u.im))),
	}

	usual := c.choose(c.compare(llvm.FCmpPredicateOlt, yAbs.re, yAbs.im), steep, flat)
	recovered := c.choose(byZero, overZero, c.choose(ofInfinity, huge, c.choose(byInfinity, tiny, usual)))
	return c.choose(c.both(llvm.FCmpPredicateUno, usual, zero), recovered, usual)
}
