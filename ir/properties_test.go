package ir_test

import (
	"math/rand/v2"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
)

func TestSparseListsKeepTheirPlaces(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	for _, n := range []int{1, 5, 63, 64, 65, 90} {
		def := ir.OpDef{Name: "wide.op"}
		for i := range n {
			def.Attrs = append(def.Attrs, ir.AttrDef{Name: "a" + strconv.Itoa(100+i), Optional: true})
		}
		ctx := ir.NewContext(&ir.Dialect{Name: "wide", Ops: []ir.OpDef{def}})
		b, info, record := ir.NewBuilder(ctx), ctx.OpInfo(def.Name), &ir.RecordDef{Dialect: "wide", Mnemonic: "r"}
		for range 50 {
			attrs := make([]ir.Attribute, n)
			for range rng.IntN(2 * n) {
				attrs[rng.IntN(n)] = ctx.I64(rng.Int64N(3))
			}
			whole, stepwise := b.Create(&ir.OpState{Info: info, Slots: attrs}), b.Create(&ir.OpState{Info: info})
			r := ctx.RecordAttr(record, attrs...)
			for i, a := range attrs {
				require.True(t, a == whole.Slot(i) && a == r.Param(i), "place %d of %d", i, n)
				stepwise.SetSlot(i, a)
			}
			require.True(t, slices.Equal(attrs, whole.Slots()) && slices.Equal(attrs, r.Params()))
			present := make([]ir.Attribute, n)
			for i, a := range whole.PresentSlots() {
				require.NotNil(t, a)
				present[i] = a
			}
			require.True(t, slices.Equal(attrs, present))
			require.Same(t, whole.Properties(), stepwise.Properties())
			require.NotSame(t, r, ctx.RecordAttr(record, append(attrs, nil)...))
		}
	}
}

func TestKeysOfAnyLength(t *testing.T) {
	ctx := ir.NewContext()
	for _, n := range []int{0, 122, 123, 124, 16378, 16379, 16380} {
		s := strings.Repeat("x", n)
		assert.Equal(t, s, ctx.Str(s).Value())
		assert.Same(t, ctx.Str(s), ctx.Str(strings.Clone(s)))
	}
}

func TestLocationsTellNamesFromMetadata(t *testing.T) {
	ctx := ir.NewContext()
	file := ctx.FileLoc("a", 1, 2)
	fused, name := ctx.FusedLoc(ctx.Str("a"), file), ctx.NameLoc("a", file)
	assert.Same(t, ctx.Str("a"), fused.Metadata())
	assert.Empty(t, fused.Name())
	assert.Equal(t, "a", name.Name())
	assert.Nil(t, name.Metadata())
	assert.Nil(t, file.Metadata())
	assert.Empty(t, file.Children())
}
