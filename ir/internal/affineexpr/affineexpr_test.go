package affineexpr_test

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/internal/affineexpr"
)

const dims, symbols = 2, 2

func parse(t *testing.T, c *ir.Context, text string) *ir.AffineExpr {
	m, err := asm.ParseAttr(c, "affine_map<(d0, d1)[s0, s1] -> ("+text+")>")
	require.NoError(t, err)
	return m.(*ir.AffineMap).Results()[0]
}

func TestSimplify(t *testing.T) {
	c := ir.NewContext()
	for text, want := range map[string]string{
		"s0 + d1 + 3 + d0 - d1":                    "d0 + s0 + 3",
		"(d0 + d1) * 4 - d0 * 2":                   "d0 * 2 + d1 * 4",
		"(d0 * 2 + 6) ceildiv 4":                   "(d0 + 3) ceildiv 2",
		"d0 mod 8 + (d0 floordiv 8) * 8":           "d0",
		"(d0 * s0 + s0) floordiv s0":               "d0 + 1",
		"(s0 * 5 + s0 ceildiv 2) ceildiv s0":       "6",
		"(s0 ceildiv 3 + s0 ceildiv 2) ceildiv s0": "(s0 ceildiv 3 + s0 ceildiv 2) ceildiv s0",
		"(d0 * s1) mod s1":                         "0",
		"(d0 - d0 mod s0) mod s0":                  "0",
		"d1 * s0 + d0 * s1 + d0":                   "d0 + d0 * s1 + d1 * s0",
		"(s1 floordiv 8 * s1) floordiv s1":         "s1 floordiv 8",
		"(d0 + d1 - d0) mod 0":                     "(d0 + d1 - d0) mod 0",
	} {
		got := affineexpr.Simplify(parse(t, c, text), dims, symbols)
		assert.Equal(t, c.AffineMap(dims, symbols, parse(t, c, want)).String(), c.AffineMap(dims, symbols, got).String(), text)
	}
}

func TestEvaluate(t *testing.T) {
	c := ir.NewContext()
	input := func(i int) (int64, bool) { return []int64{-7, 0, 2, 0}[i], i != 1 }
	for text, want := range map[string]int64{"d0 floordiv s0": -4, "d0 ceildiv s0": -3, "d0 mod s0": 1, "d0 floordiv -s0": 3} {
		got, outcome := affineexpr.Evaluate(parse(t, c, text), dims, input)
		assert.Equal(t, affineexpr.Known, outcome, text)
		assert.Equal(t, want, got, text)
	}
	for text, want := range map[string]affineexpr.Outcome{
		"d0 + d1": affineexpr.Unknown, "d0 ceildiv s1": affineexpr.Undefined, "d0 mod -s0": affineexpr.Undefined,
	} {
		_, outcome := affineexpr.Evaluate(parse(t, c, text), dims, input)
		assert.Equal(t, want, outcome, text)
	}
}

func TestRangeThatOverflowsIsUnknown(t *testing.T) {
	c := ir.NewContext()
	inputs := []affineexpr.Range{affineexpr.Exactly(math.MaxInt64), affineexpr.Exactly(math.MinInt64), {}, {}}
	assert.Equal(t, affineexpr.Exactly(-1), affineexpr.RangeOf(parse(t, c, "d0 + d1"), dims, inputs))
	for _, text := range []string{"d0 + 1", "d0 * 2", "-d1", "d1 - 1"} {
		r := affineexpr.RangeOf(parse(t, c, text), dims, inputs)
		assert.False(t, r.Min.Known || r.Max.Known, text)
	}
}

func drawExpr(t *rapid.T, c *ir.Context, depth int) *ir.AffineExpr {
	kind := ir.AffineKind(rapid.IntRange(0, int(ir.AffineConstant)).Draw(t, "kind"))
	switch {
	case depth == 0:
		return affineexpr.Identifier(c, rapid.IntRange(0, dims+symbols-1).Draw(t, "input"), dims)
	case kind == ir.AffineConstant:
		return drawExpr(t, c, depth-1).Sub(drawExpr(t, c, depth-1))
	case kind == ir.AffineAdd && rapid.Bool().Draw(t, "sum"):
		return drawExpr(t, c, depth-1).Add(drawExpr(t, c, depth-1))
	}
	n := rapid.IntRange(-symbols+1, 8).Draw(t, "operand")
	if n <= 0 {
		return affineexpr.Combine(kind, drawExpr(t, c, depth-1), c.AffineSymbol(-n))
	}
	return affineexpr.Combine(kind, drawExpr(t, c, depth-1), c.AffineConstant(int64(n)))
}

func TestSimplifyAndRangeOfAgreeWithEvaluate(t *testing.T) {
	c := ir.NewContext()
	rapid.Check(t, func(t *rapid.T) {
		e := drawExpr(t, c, rapid.IntRange(1, 4).Draw(t, "depth"))
		var values []int64
		var ranges []affineexpr.Range
		for _, least := range []int64{-40, -40, 1, 1} {
			v := rapid.Int64Range(least, 40).Draw(t, "value")
			r := affineexpr.Exactly(v)
			r.Min.Value -= rapid.Int64Range(0, 3).Draw(t, "below")
			r.Max.Value += rapid.Int64Range(0, 3).Draw(t, "above")
			values, ranges = append(values, v), append(ranges, r)
		}
		input := func(i int) (int64, bool) { return values[i], true }
		want, outcome := affineexpr.Evaluate(e, dims, input)
		require.Equal(t, affineexpr.Known, outcome)
		got, _ := affineexpr.Evaluate(affineexpr.Simplify(e, dims, symbols), dims, input)
		require.Equal(t, want, got, "%s", c.AffineMap(dims, symbols, e))
		r := affineexpr.RangeOf(e, dims, ranges)
		require.False(t, r.Min.Known && want < r.Min.Value || r.Max.Known && want > r.Max.Value, "%d is outside %v", want, r)
	})
}
