package strided

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

const dyn = ir.Dynamic

func TestOf(t *testing.T) {
	for text, want := range map[string]*Layout{
		"memref<2x?x3xf32>": {0, []int64{dyn, 3, 1}},
		"memref<2x0xf32>":   {0, []int64{dyn, 1}},
		"memref<2x3xf32, affine_map<(i, j)[s] -> (i * s + j * 2 + 5)>>": {5, []int64{dyn, 2}},
		"memref<2x3xf32, affine_map<(i, j)[s] -> ((i + s) * 3 + i)>>":   {dyn, []int64{4, 0}},
		"memref<2x3xf32, affine_map<(i, j) -> (i floordiv 2 + j)>>":     nil,
		"memref<2x3xf32, affine_map<(i, j) -> (j, i)>>":                 nil,
		"memref<*xf32>": nil,
	} {
		m, err := asm.ParseType(ir.NewContext(), text)
		require.NoError(t, err)
		assert.Equal(t, want != nil, Is(m), text)
		if got, _ := Of(m.(*ir.MemRefType)); want != nil {
			assert.Equal(t, *want, got, text)
		}
	}
}

func TestCollapse(t *testing.T) {
	group := [][]int{{0, 1}}
	for _, c := range []struct {
		shape, strides []int64
		stride         int64
		may, must      bool
	}{
		{[]int64{2, 3}, []int64{6, 2}, 2, true, true},
		{[]int64{1, 3}, []int64{99, 2}, 2, true, true},
		{[]int64{2, 1}, []int64{7, 1}, 7, true, true},
		{[]int64{2, 3}, []int64{dyn, 1}, 1, true, false},
		{[]int64{2, dyn}, []int64{8, 1}, dyn, true, false},
		{[]int64{2, 3}, []int64{4, 1}, 0, false, false},
	} {
		got, ok := Layout{5, c.strides}.Collapse(group, c.shape, false)
		if assert.Equal(t, c.may, ok, c); ok {
			assert.Equal(t, Layout{5, []int64{c.stride}}, got, c)
		}
		_, ok = Layout{5, c.strides}.Collapse(group, c.shape, true)
		assert.Equal(t, c.must, ok, c)
	}
}
