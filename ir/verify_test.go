package ir_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
)

func TestVerifyStructure(t *testing.T) {
	for name, test := range map[string]struct {
		build func(b *toyBuilder, body *ir.Region)
		want  string
	}{
		"valid": {func(b *toyBuilder, _ *ir.Region) { b.value(b.value()); b.jump() }, ""},
		"empty": {func(*toyBuilder, *ir.Region) {}, "t:1:1: error: empty block: expect at least a terminator"},
		"open":  {func(b *toyBuilder, _ *ir.Region) { b.value() }, "t:2:1: error: block with no terminator, ends with 'toy.value'"},
		"back to the entry": {
			func(b *toyBuilder, _ *ir.Region) { b.jump(b.Block()) },
			"t:1:1: error: entry block of region may not have predecessors",
		},
		"use before definition": {func(b *toyBuilder, _ *ir.Region) {
			v := b.value()
			b.jump()
			b.Before(v.DefiningOp())
			b.value(v)
		}, "t:4:1: error: operand #0 does not dominate this use"},
		"one arm of a diamond": {func(b *toyBuilder, body *ir.Region) {
			entry, join := b.Block(), b.AppendBlock(body, ir.Location{})
			arm := b.AppendBlock(body, ir.Location{})
			v := b.value()
			b.jump(join)
			b.AtEnd(entry)
			b.jump(arm, join)
			b.AtEnd(join)
			b.value(v)
			b.jump()
		}, "t:5:1: error: operand #0 does not dominate this use"},
		"unreachable code is free": {func(b *toyBuilder, body *ir.Region) {
			b.jump()
			b.AppendBlock(body, ir.Location{})
			v := b.value(nil)
			v.DefiningOp().SetOperand(0, v)
			b.jump()
		}, ""},
		"isolation": {func(b *toyBuilder, _ *ir.Region) {
			v := b.value()
			sealed := b.enter("sealed")
			b.value(v)
			b.jump()
			b.After(sealed)
			b.jump()
		}, "t:4:1: error: 'toy.value' op using value defined outside the region"},
	} {
		t.Run(name, func(t *testing.T) {
			b := newToy()
			root := b.enter("scope")
			test.build(b, root.Region(0))
			if err := ir.Verify(root); test.want == "" {
				assert.NoError(t, err)
			} else {
				assert.EqualError(t, err, test.want)
			}
		})
	}
}

func TestVerifySymbols(t *testing.T) {
	b := newToy()
	ctx := b.Context()
	root := b.enter("table")
	user := b.value().DefiningOp()
	user.SetAttr("target", ctx.SymbolRef("inner", "leaf"))
	assert.EqualError(t, ir.Verify(root), "t:2:1: error: 'toy.value' op names no symbol: leaf")

	b.enter("table").SetAttr(ir.SymbolNameAttr, ctx.Str("inner"))
	b.value().DefiningOp().SetAttr(ir.SymbolNameAttr, ctx.Str("leaf"))
	assert.NoError(t, ir.Verify(root))

	b.value().DefiningOp().SetAttr(ir.SymbolNameAttr, ctx.Str("leaf"))
	assert.EqualError(t, ir.Verify(root), "t:5:1: error: redefinition of symbol named 'leaf'")
}

func TestVerifyReportsIsolatedFaultsInOrder(t *testing.T) {
	for _, threads := range []int{1, 4} {
		b := newToy()
		b.Context().Threads = threads
		root := b.enter("table")
		for i := range 100 {
			b.AtEnd(root.Region(0).Entry())
			if b.enter("sealed"); i%40 != 0 {
				b.jump()
			}
		}
		faults := ir.Diagnostics(ir.Verify(root))
		require.Len(t, faults, 3)
		for i, want := range []string{"t:2:1", "t:81:1", "t:160:1"} {
			assert.Equal(t, want, faults[i].Loc.String())
		}
	}
}
