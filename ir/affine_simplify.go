package ir

import "math"

// The rules here decide how expressions are printed, so they are MLIR's, neither fewer nor more: constants go last,
// dimensions go before symbols, and a term is merged only with its neighbour.

// Add returns e + other.
func (e *AffineExpr) Add(other *AffineExpr) *AffineExpr {
	if sum := foldAdd(e, other); sum != nil {
		return sum
	}
	return commutativeNode(AffineAdd, e, other)
}

// Sub returns e - other, which is held as e + other * -1.
func (e *AffineExpr) Sub(other *AffineExpr) *AffineExpr { return e.Add(other.Neg()) }

// Neg returns e * -1.
func (e *AffineExpr) Neg() *AffineExpr { return e.scale(-1) }

func (e *AffineExpr) scale(factor int64) *AffineExpr { return e.Mul(e.ctx.AffineConstant(factor)) }

// commutativeNode sorts two plain identifiers by position.
func commutativeNode(kind AffineKind, a, b *AffineExpr) *AffineExpr {
	if a.kind >= AffineDim && b.kind >= AffineDim && (a.kind > b.kind || a.kind == b.kind && a.value > b.value) {
		a, b = b, a
	}
	return affineNode(kind, a, b)
}

// belongsRight reports whether a should follow b in a sum or a product.
func belongsRight(a, b *AffineExpr) bool { return a.kind == AffineConstant || !a.hasDims && b.hasDims }

// term splits e into a factor and a constant coefficient.
func (e *AffineExpr) term() (*AffineExpr, int64) {
	if factor, coefficient, ok := e.WithConstant(AffineMul); ok {
		return factor, coefficient
	}
	return e, 1
}

// foldAdd returns a simpler form of a + b, or nil.
func foldAdd(a, b *AffineExpr) *AffineExpr {
	addend, isConstant := b.Constant()
	rest, offset, hasOffset := a.WithConstant(AffineAdd)
	switch {
	case isConstant && a.kind == AffineConstant:
		if sum, ok := checkedAdd(a.value, addend); ok {
			return a.ctx.AffineConstant(sum)
		}
		return nil
	case belongsRight(a, b):
		return b.Add(a)
	case isConstant && addend == 0:
		return a
	case isConstant && hasOffset:
		return rest.Add(a.ctx.AffineConstant(offset + addend))
	}
	factorA, countA := a.term()
	if factorB, countB := b.term(); factorA == factorB {
		return factorA.scale(countA + countB)
	}
	if hasOffset {
		return rest.Add(b).Add(a.rhs)
	}
	return foldRemainder(a, b)
}

// foldRemainder returns a + b with a mod in it if b takes away the whole multiples of something in a, and nil otherwise.
func foldRemainder(a, b *AffineExpr) *AffineExpr {
	if b.kind != AffineMul {
		return nil
	}
	if product, sign := b.term(); sign == -1 && product.kind == AffineMul {
		if quotient := product.lhs; quotient.kind == AffineFloorDiv && quotient.lhs == a && quotient.rhs == product.rhs {
			return a.Mod(quotient.rhs)
		}
	}
	if b.lhs.kind != AffineFloorDiv {
		return nil
	}
	if dividend, divisor, ok := b.lhs.WithConstant(AffineFloorDiv); ok && divisor > 0 && dividend == a && b.lhs.rhs == b.rhs.Neg() {
		return a.Mod(b.lhs.rhs)
	}
	if a.kind == AffineAdd {
		if last := foldAdd(a.rhs, b); last != nil {
			return a.lhs.Add(last)
		}
	}
	return nil
}

// Mul returns e * other.
func (e *AffineExpr) Mul(other *AffineExpr) *AffineExpr {
	multiplier, isConstant := other.Constant()
	factor, coefficient, hasCoefficient := e.WithConstant(AffineMul)
	switch {
	case isConstant && e.kind == AffineConstant:
		if product, ok := checkedMul(e.value, multiplier); ok {
			return e.ctx.AffineConstant(product)
		}
	case e.hasDims && other.hasDims:
	case belongsRight(e, other):
		return other.Mul(e)
	case isConstant && multiplier == 1:
		return e
	case isConstant && multiplier == 0:
		return other
	case isConstant && hasCoefficient:
		return factor.scale(coefficient * multiplier)
	case hasCoefficient:
		return factor.Mul(other).Mul(e.rhs)
	}
	return commutativeNode(AffineMul, e, other)
}

// FloorDiv returns e divided by other, rounded down.
func (e *AffineExpr) FloorDiv(other *AffineExpr) *AffineExpr { return e.divide(AffineFloorDiv, other) }

// CeilDiv returns e divided by other, rounded up.
func (e *AffineExpr) CeilDiv(other *AffineExpr) *AffineExpr { return e.divide(AffineCeilDiv, other) }

func (e *AffineExpr) divide(kind AffineKind, other *AffineExpr) *AffineExpr {
	divisor, isConstant := other.Constant()
	factor, coefficient, hasCoefficient := e.WithConstant(AffineMul)
	switch {
	case !isConstant || divisor == 0 || divisor == -1 && e.value == math.MinInt64:
	case e.kind == AffineConstant:
		return e.ctx.AffineConstant(roundedQuotient(e.value, divisor, kind == AffineCeilDiv))
	case divisor == 1:
		return e
	case hasCoefficient && coefficient%divisor == 0:
		return factor.scale(coefficient / divisor)
	case kind == AffineFloorDiv && e.kind == AffineAdd && (e.lhs.divisor%divisor == 0 || e.rhs.divisor%divisor == 0):
		return e.lhs.FloorDiv(other).Add(e.rhs.FloorDiv(other))
	}
	return affineNode(kind, e, other)
}

func roundedQuotient(a, b int64, up bool) int64 {
	switch positive := (a < 0) == (b < 0); {
	case a%b == 0 || positive != up:
		return a / b
	case up:
		return a/b + 1
	}
	return a/b - 1
}

// Mod returns what is left of e after [AffineExpr.FloorDiv].
func (e *AffineExpr) Mod(other *AffineExpr) *AffineExpr {
	modulus, isConstant := other.Constant()
	inner, innerModulus, isMod := e.WithConstant(AffineMod)
	switch {
	case !isConstant || modulus < 1:
	case e.kind == AffineConstant:
		return e.ctx.AffineConstant(e.value - modulus*roundedQuotient(e.value, modulus, false))
	case e.divisor%modulus == 0:
		return e.ctx.AffineConstant(0)
	case e.kind == AffineAdd && e.lhs.divisor%modulus == 0:
		return e.rhs.Mod(other)
	case e.kind == AffineAdd && e.rhs.divisor%modulus == 0:
		return e.lhs.Mod(other)
	case isMod && innerModulus >= 1 && innerModulus%modulus == 0:
		return inner.Mod(other)
	}
	return affineNode(AffineMod, e, other)
}
