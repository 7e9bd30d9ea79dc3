package chunk

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestCutsDoNotOverlap(t *testing.T) {
	var chunk []int
	var cuts [][]int
	for n := range 300 {
		cut := Cut(&chunk, n)
		assert.True(t, slices.Equal(make([]int, n), cut))
		assert.Equal(t, n, cap(cut))
		copy(cut, slices.Repeat([]int{n}, n))
		cuts = append(cuts, cut)
	}
	for n, cut := range cuts {
		assert.True(t, slices.Equal(slices.Repeat([]int{n}, n), cut))
	}
}
