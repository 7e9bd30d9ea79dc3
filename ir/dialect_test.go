package ir_test

import (
	"strconv"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
)

func TestNameWithoutDotHasNoDialect(t *testing.T) {
	ctx := ir.NewContext(toyDialect)
	ctx.AllowUnregistered = true
	verify := func(name string) error {
		return ir.Verify(ir.NewBuilder(ctx).Create(&ir.OpState{Info: ctx.OpInfo(name)}))
	}
	assert.Nil(t, ctx.OpInfo("toy").Dialect())
	assert.NoError(t, verify("toy"))
	assert.ErrorContains(t, verify("toy.unknown"), "does not allow unknown operations")
	ctx.AllowUnregistered = false
	assert.ErrorContains(t, verify("toy"), "unregistered dialect")
}

func dialectOfSize(n int) *ir.Dialect {
	d := &ir.Dialect{Name: "big", Ops: make([]ir.OpDef, n)}
	for i := range d.Ops {
		d.Ops[i].Name = "big.op" + strconv.Itoa(i)
	}
	return d
}

func TestGoroutinesFindTheSameOps(t *testing.T) {
	def := dialectOfSize(511)
	d := ir.NewContext(def).Dialect("big")
	found := make([][]*ir.OpInfo, 4)
	var group sync.WaitGroup
	for g := range found {
		group.Go(func() {
			for i := range def.Ops {
				found[g] = append(found[g], d.Op(def.Ops[i].Name))
			}
		})
	}
	group.Wait()
	for _, infos := range found {
		for i, info := range infos {
			require.Same(t, d.OpAt(i), info)
			require.Same(t, &def.Ops[i], info.Def)
			require.Equal(t, i, info.Index())
		}
	}
	assert.Nil(t, d.Op("big.op511"))
	assert.Nil(t, ir.NewContext(dialectOfSize(0)).Dialect("big").Op("big.op0"))
}

func BenchmarkLoadDialect(b *testing.B) {
	def := dialectOfSize(300)
	b.ReportAllocs()
	for b.Loop() {
		ir.NewContext(def).OpInfo("big.op150")
	}
}
