package ir_test

import (
	"math"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
)

func TestUniquingAcrossGoroutines(t *testing.T) {
	ctx := ir.NewContext()
	var made [4][3000]*ir.IntegerAttr
	var group sync.WaitGroup
	for g := range made {
		group.Go(func() {
			for i := range made[g] {
				made[g][i] = ctx.I64(int64(i))
			}
		})
	}
	group.Wait()
	for i, a := range made[0] {
		require.Equal(t, int64(i), a.Int64())
		for g := range made {
			require.Same(t, a, made[g][i])
		}
	}
}

func TestIntegersReadAsTheirType(t *testing.T) {
	ctx := ir.NewContext()
	assert.Equal(t, int64(-1), ir.NewInteger(ctx.Int(8), 255).Int64())
	assert.Equal(t, int64(255), ir.NewInteger(ctx.Integer(8, ir.Unsigned), -1).Int64())
	assert.Same(t, ctx.Bool(true), ir.NewInteger(ctx.Int(1), -1))
}

func TestDictSortsAndKeepsTheLast(t *testing.T) {
	ctx := ir.NewContext()
	one, two := ctx.I32(1), ctx.I32(2)
	d := ctx.Dict(ir.NamedAttr{Name: "b", Value: one}, ir.NamedAttr{Name: "a", Value: one}, ir.NamedAttr{Name: "b", Value: two})
	assert.Equal(t, []ir.NamedAttr{{Name: "a", Value: one}, {Name: "b", Value: two}}, d.Entries())
	assert.Nil(t, d.Get("c"))
}

func TestDenseFindsSplats(t *testing.T) {
	ctx := ir.NewContext()
	shape := ir.NewTensorType([]int64{3}, ctx.Int(16), nil)
	splat := ir.NewDense(shape, []byte{1, 2, 1, 2, 1, 2})
	assert.Same(t, ir.NewDense(shape, []byte{1, 2}), splat)
	assert.Equal(t, uint64(0x201), splat.Bits(2).Uint64())
	mixed := ir.NewDense(shape, []byte{1, 2, 1, 2, 1, 3})
	assert.False(t, mixed.IsSplat())
	assert.Equal(t, uint64(0x301), mixed.Bits(2).Uint64())
}

func TestNumElementsSaturates(t *testing.T) {
	ctx := ir.NewContext()
	assert.Equal(t, int64(math.MaxInt64), ir.NumElements(ir.NewTensorType([]int64{1 << 40, 1 << 40}, ctx.Index(), nil)))
	assert.Zero(t, ir.NumElements(ir.NewTensorType([]int64{1 << 40, 1 << 40, 0}, ctx.Index(), nil)))
}

func TestFusedLocationsFlatten(t *testing.T) {
	ctx := ir.NewContext()
	a, b := ctx.FileLoc("a", 1, 2), ctx.FileLoc("b", 3, 4)
	assert.Same(t, a, ctx.FusedLoc(nil, ctx.UnknownLoc(), a, a))
	assert.Equal(t, []*ir.LocationAttr{a, b}, ctx.FusedLoc(nil, ctx.FusedLoc(nil, a, b), a).Children())
	assert.Equal(t, "b:3:4", ctx.CallSiteLoc(ctx.NameLoc("f", b), a).Loc().String())
}

func TestSourcePositions(t *testing.T) {
	source := ir.NewSourceAt("in", []byte("ab\r\ncd\nlast"), 10)
	assert.Equal(t, "in:10:1", source.Loc(0).String())
	assert.Equal(t, "in:11:2", source.Loc(5).String())
	assert.Equal(t, "in:12:5", source.Loc(11).String())
	line, _ := source.Line(10)
	assert.Equal(t, "ab", string(line))
	_, ok := source.Line(13)
	assert.False(t, ok)
}
