package reshape

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/goir-dev/goir/ir"
)

const dyn = ir.Dynamic

func TestInfer(t *testing.T) {
	for _, c := range []struct {
		from, to []int64
		want     Groups
	}{
		{[]int64{2, 3, 4}, []int64{6, 4}, Groups{{0, 1}, {2}}},
		{[]int64{2, 1, 3, 1}, []int64{2, 3}, Groups{{0}, {1, 2, 3}}},
		{[]int64{dyn, 5, 2, 3}, []int64{dyn, 6}, Groups{{0, 1}, {2, 3}}},
		{[]int64{2, dyn, dyn}, []int64{2, dyn}, Groups{{0}, {1, 2}}},
		{[]int64{dyn, 1, dyn}, []int64{dyn, dyn}, Groups{{0}, {1, 2}}},
		{[]int64{dyn, 2, dyn}, []int64{dyn, dyn}, nil},
		{[]int64{dyn, 2, 2, dyn}, []int64{dyn, 2, dyn}, nil},
		{[]int64{2, 3, 4}, []int64{4, 6}, nil},
		{[]int64{2, 3}, []int64{2}, nil},
		{[]int64{2}, nil, nil},
	} {
		got, ok := Infer(c.from, c.to)
		assert.Equal(t, c.want, got, "%v to %v", c.from, c.to)
		assert.Equal(t, c.want != nil, ok, "%v to %v", c.from, c.to)
	}
}

func TestRestUndoesThen(t *testing.T) {
	first, second := Groups{{0, 1}, {2}, {3, 4}}, Groups{{0, 1}, {2}}
	whole := first.Then(second)
	assert.Equal(t, Groups{{0, 1, 2}, {3, 4}}, whole)
	rest, ok := first.Rest(whole)
	assert.True(t, ok)
	assert.Equal(t, second, rest)
	_, ok = first.Rest(Groups{{0}, {1, 2, 3, 4}})
	assert.False(t, ok)
}

func TestCheckRefusesMalformedGroups(t *testing.T) {
	assert.ErrorContains(t, Groups{{}, {0}}.Check([]int64{1, 2}, []int64{2}), "empty")
	assert.ErrorContains(t, Groups{{0, 1}}.Check([]int64{2}, []int64{2}), "out of bounds")
	assert.ErrorContains(t, Groups{{0}}.Check([]int64{2}, []int64{2, 1}), "inconsistent")
}
