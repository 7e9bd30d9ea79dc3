package ir

import "math"

// AffineKind tells the kinds of [AffineExpr] apart.
type AffineKind uint8

// The kinds of affine expression. Those up to AffineCeilDiv have two operands.
const (
	AffineAdd AffineKind = iota
	AffineMul
	AffineMod
	AffineFloorDiv
	AffineCeilDiv
	AffineConstant
	AffineDim
	AffineSymbol
)

// An AffineExpr is a uniqued integer expression over the dimensions and symbols of an [AffineMap] or an [IntegerSet].
// Its methods simplify as they build, so the result of Add, for one, need not be of kind AffineAdd.
type AffineExpr struct {
	node
	kind     AffineKind
	hasDims  bool
	depth    int
	value    int64
	divisor  int64
	lhs, rhs *AffineExpr
}

// AffineConstant returns a constant expression.
func (c *Context) AffineConstant(value int64) *AffineExpr { return c.affineLeaf(AffineConstant, value) }

// AffineDim returns the dimension at a position: d0, d1 and so on.
func (c *Context) AffineDim(position int) *AffineExpr {
	return c.affineLeaf(AffineDim, int64(position))
}

// AffineSymbol returns the symbol at a position: s0, s1 and so on.
func (c *Context) AffineSymbol(position int) *AffineExpr {
	return c.affineLeaf(AffineSymbol, int64(position))
}

func (c *Context) affineLeaf(kind AffineKind, value int64) *AffineExpr {
	return Unique(c, make(Key, 0, 16).tag(tagAffineExpr).Int(int64(kind)).Int(value), func() *AffineExpr {
		e := &AffineExpr{kind: kind, hasDims: kind == AffineDim, depth: 1, value: value, divisor: 1}
		if kind == AffineConstant {
			e.divisor = max(value, -value)
		}
		return e
	})
}

// affineNode returns an expression with exactly these operands.
func affineNode(kind AffineKind, lhs, rhs *AffineExpr) *AffineExpr {
	key := make(Key, 0, 16).tag(tagAffineExpr).Int(int64(kind)).id(lhs.id).id(rhs.id)
	return Unique(lhs.ctx, key, func() *AffineExpr {
		return &AffineExpr{
			kind: kind, lhs: lhs, rhs: rhs, hasDims: lhs.hasDims || rhs.hasDims, depth: 1 + max(lhs.depth, rhs.depth),
			divisor: knownDivisor(kind, lhs, rhs),
		}
	})
}

func knownDivisor(kind AffineKind, lhs, rhs *AffineExpr) int64 {
	a, b := lhs.divisor, rhs.divisor
	switch kind {
	case AffineMul:
		if product, ok := checkedMul(a, b); ok {
			return product
		}
	case AffineAdd, AffineMod:
		for b != 0 {
			a, b = b, a%b
		}
		return max(a, -a)
	default:
		if rhs.kind == AffineConstant && b != 0 && a%b == 0 {
			return a / b
		}
	}
	return 1
}

func checkedAdd(a, b int64) (int64, bool) { return a + b, (a+b > a) == (b > 0) }

func checkedMul(a, b int64) (int64, bool) {
	return a * b, a == 0 || a*b/a == b && (a != -1 || b != math.MinInt64)
}

// Kind returns the kind of expression.
func (e *AffineExpr) Kind() AffineKind { return e.kind }

// LHS returns the left operand, or nil if there are no operands.
func (e *AffineExpr) LHS() *AffineExpr { return e.lhs }

// RHS returns the right operand, or nil if there are no operands.
func (e *AffineExpr) RHS() *AffineExpr { return e.rhs }

// Constant returns the value of a constant, and whether e is one.
func (e *AffineExpr) Constant() (int64, bool) { return e.value, e.kind == AffineConstant }

// Position returns the number of a dimension or symbol.
func (e *AffineExpr) Position() int { return int(e.value) }

// HasDims reports whether e refers to any dimension.
func (e *AffineExpr) HasDims() bool { return e.hasDims }

// Depth returns the number of levels in e, which is 1 if it has no operands.
func (e *AffineExpr) Depth() int { return e.depth }

// KnownDivisor returns the largest number that every value of e is known to be a multiple of.
func (e *AffineExpr) KnownDivisor() int64 { return e.divisor }

// WithConstant returns e's left operand and the value of its right one, if e is of a kind and that is a constant.
func (e *AffineExpr) WithConstant(kind AffineKind) (lhs *AffineExpr, value int64, ok bool) {
	if e.kind != kind || e.rhs == nil || e.rhs.kind != AffineConstant {
		return nil, 0, false
	}
	return e.lhs, e.rhs.value, true
}
