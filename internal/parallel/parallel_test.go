package parallel

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestForVisitsEachPieceOnce(t *testing.T) {
	for _, n := range []int{0, 1, 7, 1000} {
		for _, limit := range []int{0, 1, 4} {
			visits := make([]int, n)
			For(n, limit, func(worker, i int) {
				assert.Less(t, worker, Workers(n, limit))
				visits[i]++
			})
			assert.Equal(t, slices.Repeat([]int{1}, n), visits)
		}
	}
}

func TestForRaisesAPanicInTheCaller(t *testing.T) {
	assert.PanicsWithValue(t, "broken", func() {
		For(100, 4, func(_, i int) {
			if i == 63 {
				panic("broken")
			}
		})
	})
}
