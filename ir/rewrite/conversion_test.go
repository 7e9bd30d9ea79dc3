package rewrite_test

import (
	"context"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

// narrowing converts i64 to i32.
type narrowing struct{}

func (narrowing) Convert(t ir.Type) ir.Type {
	if ir.IsSignlessInt(t, 64) {
		return t.Context().Int(32)
	}
	return t
}

func (narrowing) Materialize(*ir.Builder, ir.Location, ir.Type, []*ir.Value, ir.Type) *ir.Value {
	return nil
}

func lowerTo(from, to string) rewrite.ConversionPattern {
	return rewrite.ConversionPattern{Root: "toy." + from, Convert: func(r *rewrite.ConversionRewriter, op *ir.Operation) bool {
		r.ReplaceOpWith(op, r.Create(&ir.OpState{
			Info: r.Context().OpInfo("toy." + to), Loc: op.Loc(), Operands: r.Values(op.Operands()),
			Types: []ir.Type{narrowing{}.Convert(op.Result(0).Type())},
		}))
		return true
	}}
}

// toWrites is a conversion after which toy.write is legal and toy.zeroed is not.
func toWrites(patterns ...rewrite.ConversionPattern) *rewrite.Conversion {
	return &rewrite.Conversion{Patterns: patterns, Types: narrowing{}, Legality: func(op *ir.Operation) rewrite.Legality {
		return map[string]rewrite.Legality{"toy.write": rewrite.Legal, "toy.zeroed": rewrite.Illegal}[op.Name()]
	}}
}

// outline lists the names and result types of the operations in root.
func outline(root *ir.Operation) string {
	var names []string
	for op := range root.Region(0).Ops() {
		name := regexp.MustCompile(`.*[._]`).ReplaceAllString(op.Name(), "")
		for _, t := range op.Results().Types() {
			name += ":" + t.String()
		}
		names = append(names, name)
	}
	return strings.Join(names, " ")
}

func TestConversion(t *testing.T) {
	type patterns = []rewrite.ConversionPattern
	for name, c := range map[string]struct {
		program  string
		patterns patterns
		want     string
	}{
		"casts only at the borders": {"%1 = read(%x); %2 = read(%1, %x); use(%2)", patterns{lowerTo("read", "write")},
			"use:i64 cast:i32 write:i32 write:i32 cast:i64 use"},
		"what is built is converted": {"%1 = read(%x)", patterns{lowerTo("read", "zeroed"), lowerTo("zeroed", "write")},
			"use:i64 cast:i32 write:i32"},
		"a dead end is undone":     {"%1 = read(%x); use(%1)", patterns{lowerTo("read", "zeroed")}, "use:i64 read:i64 use"},
		"the next pattern follows": {"%1 = read()", patterns{lowerTo("read", "zeroed"), lowerTo("read", "write")}, "use:i64 write:i32"},
		"folding comes first":      {"%0 = 0; %1 = add(%x, %0); use(%1)", patterns{lowerTo("add", "write")}, "use:i64 const:i64 use"},
		"a folder sees old constants": {"%0 = 2; %1 = add(%0, %0)", patterns{lowerTo("const", "write")},
			"use:i64 write:i32 write:i32"},
		"a constant must be legal": {"%0 = 2; %1 = add(%0, %0)", nil, "use:i64 const:i64 add:i64"},
	} {
		root := parse(t, c.program)
		before := outline(root)
		changed, err := toWrites(c.patterns...).Apply(t.Context(), root)
		require.NoError(t, err, name)
		assert.Equal(t, c.want, outline(root), name)
		assert.Equal(t, before != c.want, changed, name)
		assert.NoError(t, ir.Verify(root), name)
	}
}

func TestConversionErrors(t *testing.T) {
	drop := rewrite.ConversionPattern{Root: "toy.read", Convert: func(r *rewrite.ConversionRewriter, op *ir.Operation) bool {
		r.ReplaceOp(op, nil)
		return true
	}}
	for want, conversion := range map[string]*rewrite.Conversion{
		"in.mlir:3:7: error: failed to legalize operation 'toy.zeroed'": toWrites(),
		"build each other's operations without end":                     toWrites(lowerTo("read", "zeroed"), lowerTo("zeroed", "read")),
		"was dropped in conversion, but is still used":                  toWrites(drop, lowerTo("zeroed", "write")),
	} {
		_, err := conversion.Apply(t.Context(), parse(t, "%1 = read(); %2 = zeroed(%1)"))
		assert.ErrorContains(t, err, want)
	}
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := toWrites().Apply(ctx, parse(t, "use(%x)"))
	assert.ErrorIs(t, err, context.Canceled)
}
