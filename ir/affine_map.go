package ir

import "slices"

// affineSpace counts the identifiers that the expressions of a map or a set may use.
type affineSpace struct {
	AttrBase
	dims, symbols int
}

// NumDims returns the number of dimensions.
func (a *affineSpace) NumDims() int { return a.dims }

// NumSymbols returns the number of symbols.
func (a *affineSpace) NumSymbols() int { return a.symbols }

// An AffineMap is a function from dimensions and symbols to a list of results.
type AffineMap struct {
	affineSpace
	results []*AffineExpr
}

// AffineMap returns a map. It does not retain results.
func (c *Context) AffineMap(dims, symbols int, results ...*AffineExpr) *AffineMap {
	key := make(Key, 0, 64).tag(tagAffineMap).Int(int64(dims)).Int(int64(symbols))
	for _, e := range results {
		key = key.id(e.id)
	}
	return Unique(c, key, func() *AffineMap {
		return &AffineMap{affineSpace{dims: dims, symbols: symbols}, slices.Clone(results)}
	})
}

// Results returns the results, which must not be changed.
func (a *AffineMap) Results() []*AffineExpr { return a.results }

// IsIdentity reports whether the results are the dimensions, in order.
func (a *AffineMap) IsIdentity() bool {
	for i, e := range a.results {
		if e.kind != AffineDim || e.Position() != i {
			return false
		}
	}
	return len(a.results) == a.dims
}

// An AffineConstraint says that an expression is not negative or, if Equality is set, that it is zero.
type AffineConstraint struct {
	Expr     *AffineExpr
	Equality bool
}

// An IntegerSet holds the points that meet all of its constraints.
type IntegerSet struct {
	affineSpace
	constraints []AffineConstraint
}

// IntegerSet returns a set. One without constraints is given 0 == 0. It does not retain constraints.
func (c *Context) IntegerSet(dims, symbols int, constraints ...AffineConstraint) *IntegerSet {
	if len(constraints) == 0 {
		constraints = []AffineConstraint{{c.AffineConstant(0), true}}
	}
	key := make(Key, 0, 64).tag(tagIntegerSet).Int(int64(dims)).Int(int64(symbols))
	for _, constraint := range constraints {
		key = key.id(constraint.Expr.id).Bool(constraint.Equality)
	}
	return Unique(c, key, func() *IntegerSet {
		return &IntegerSet{affineSpace{dims: dims, symbols: symbols}, slices.Clone(constraints)}
	})
}

// Constraints returns the constraints, which must not be changed.
func (a *IntegerSet) Constraints() []AffineConstraint { return a.constraints }
