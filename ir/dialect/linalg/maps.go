package linalg

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/internal/affineexpr"
)

// A loopNest describes a named operation whose loops do not depend on the ranks of its operands.
type loopNest struct {
	// loops has a 'p' for each parallel loop and an 'r' for each reduction.
	loops    string
	operands [][]subscript
}

// A subscript is the counter of a loop. If window is not 0, it is that times a stride, plus the counter of the loop window
// times a dilation; axis then says which stride and dilation.
type subscript struct{ loop, window, axis uint8 }

// These hold the maps that the kinds of matmul have unless they are given others.
var (
	matmulNest            = loopNest{"ppr", [][]subscript{{{}, {loop: 2}}, {{loop: 2}, {loop: 1}}, {{}, {loop: 1}}}}
	batchMatmulNest       = loopNest{"pppr", [][]subscript{batchLHS, batchRHS, {{}, {loop: 1}, {loop: 2}}}}
	batchReduceMatmulNest = loopNest{"rppr", [][]subscript{batchLHS, batchRHS, {{loop: 1}, {loop: 2}}}}

	batchLHS = []subscript{{}, {loop: 1}, {loop: 3}}
	batchRHS = []subscript{{}, {loop: 3}, {loop: 2}}
)

// nestOf returns the nest of a kind of operation, which is empty if that has no fixed one.
func nestOf(k Kind) *loopNest {
	switch k {
	case KindMatmul:
		return &matmulNest
	case KindBatchMatmul:
		return &batchMatmulNest
	case KindBatchReduceMatmul:
		return &batchReduceMatmulNest
	}
	return &loopNests[k]
}

// maps returns the indexing maps. Strides and dilations may be nil.
func (n *loopNest) maps(c *ir.Context, strides, dilations ir.Attribute) []*ir.AffineMap {
	scaled := func(loop uint8, factors ir.Attribute, axis uint8) *ir.AffineExpr {
		e := c.AffineDim(int(loop))
		if dense, ok := factors.(*ir.DenseAttr); ok {
			e = e.Mul(c.AffineConstant(ods.Int(dense.At(int(axis)))))
		}
		return e
	}
	maps := make([]*ir.AffineMap, len(n.operands))
	for i, subscripts := range n.operands {
		results := make([]*ir.AffineExpr, len(subscripts))
		for j, s := range subscripts {
			if results[j] = c.AffineDim(int(s.loop)); s.window != 0 {
				sum := scaled(s.loop, strides, s.axis).Add(scaled(s.window, dilations, s.axis))
				results[j] = affineexpr.Simplify(sum, len(n.loops), 0)
			}
		}
		maps[i] = c.AffineMap(len(n.loops), 0, results...)
	}
	return maps
}

func matmulMaps(c *ir.Context, k Kind) ir.Attribute { return mapsAttr(c, nestOf(k).maps(c, nil, nil)) }

// identityMaps returns the maps of a linalg.elementwise that is given none.
func identityMaps(c *ir.Context, operands, rank int) ir.Attribute {
	return mapsAttr(c, slices.Repeat([]*ir.AffineMap{projection(c, rank, nil)}, operands))
}

// projection returns the identity map without some results.
func projection(c *ir.Context, dims int, dropped []int64) *ir.AffineMap {
	var results []*ir.AffineExpr
	for i := range dims {
		if !slices.Contains(dropped, int64(i)) {
			results = append(results, c.AffineDim(i))
		}
	}
	return c.AffineMap(dims, 0, results...)
}

// isProjectedPermutation reports whether the results of m are distinct dimensions.
func isProjectedPermutation(m *ir.AffineMap) bool {
	for i, e := range m.Results() {
		if e.Kind() != ir.AffineDim || slices.Contains(m.Results()[:i], e) {
			return false
		}
	}
	return m.NumSymbols() == 0
}

func mapsAttr(c *ir.Context, maps []*ir.AffineMap) ir.Attribute {
	elems := make([]ir.Attribute, len(maps))
	for i, m := range maps {
		elems[i] = m
	}
	return c.Array(elems...)
}

func asMaps(a ir.Attribute) []*ir.AffineMap {
	elems := ods.Elems(a)
	maps := make([]*ir.AffineMap, len(elems))
	for i, m := range elems {
		maps[i] = m.(*ir.AffineMap)
	}
	return maps
}
