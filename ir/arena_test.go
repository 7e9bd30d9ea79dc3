package ir_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
)

func TestArenasAgreeWithTheirContext(t *testing.T) {
	const count, goroutines = 3000, 4
	ctx := ir.NewContext()
	def := &ir.RecordDef{Dialect: "d", Mnemonic: "pair"}
	type maker interface {
		RecordAttr(*ir.RecordDef, ...ir.Attribute) *ir.RecordAttr
		FileRangeLoc(ir.FileRange) *ir.LocationAttr
		FusedLoc(ir.Attribute, ...*ir.LocationAttr) *ir.LocationAttr
		CallSiteLoc(_, _ *ir.LocationAttr) *ir.LocationAttr
	}
	makers := [goroutines]maker{ctx, ir.NewArena(ctx), ir.NewArena(ctx), ir.NewArena(ctx)}
	var made [goroutines][]ir.Attribute
	parallel.For(goroutines, goroutines, func(_, g int) {
		m := makers[g]
		for i := range count {
			n := ctx.I64(int64(i))
			position := m.FileRangeLoc(ir.FileRange{File: []string{"", "a", "b"}[i%3], Line: uint32(i / 3)})
			fused := m.FusedLoc(n, position)
			made[g] = append(made[g], m.RecordAttr(def, n, nil), m.RecordAttr(def, nil, n), position, fused,
				m.CallSiteLoc(position, fused), m.CallSiteLoc(fused, position))
		}
	})
	ids := map[uint32]bool{}
	for i, a := range made[0] {
		ids[a.ID()] = true
		for g := range made {
			require.Same(t, a, made[g][i])
		}
	}
	assert.Len(t, ids, len(made[0]))
	assert.NotSame(t, ctx.RecordAttr(def), ctx.RecordAttr(&ir.RecordDef{Dialect: "e", Mnemonic: "pair"}))
}

func TestElementsAreFoundUnderTheirPartsAndInTheTable(t *testing.T) {
	const users, goroutines = 40, 4
	ctx := ir.NewContext()
	def := &ir.RecordDef{Dialect: "d", Mnemonic: "pair"}
	owners := []ir.Attribute{ctx.Str("s"), ctx.SymbolRef("r"), ctx.Unit(), ir.NewDistinct(ctx.Unit()), ir.NewTypeAttr(ctx.Index()), nil}
	var made [goroutines][]ir.Attribute
	parallel.For(goroutines, goroutines, func(_, g int) {
		for _, owner := range owners {
			for i := range users {
				r := ctx.RecordAttr(def, owner, ctx.I64(int64(i)<<20))
				made[g] = append(made[g], r, ctx.Array(r), ctx.Array(r, r), ctx.RecordAttr(def, ctx.Array(r), nil))
			}
		}
	})
	yielded := map[ir.Element]int{}
	for e := range ctx.Elements() {
		yielded[e]++
	}
	for i, a := range made[0] {
		require.Equal(t, 1, yielded[a])
		require.Equal(t, i, slices.Index(made[0], a))
		for g := range made {
			require.Same(t, a, made[g][i])
		}
	}
}
