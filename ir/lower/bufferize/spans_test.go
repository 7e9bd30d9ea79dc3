package bufferize

import (
	"maps"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAccessSetFindsWhatOverlaps(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	someSpan := func() span {
		first := r.IntN(200)
		return span{first, first + r.IntN(1<<r.IntN(8))}
	}
	var set accessSet
	all := map[*access]span{}
	for range 60 {
		var more accessSet
		for range r.IntN(12) {
			x := new(access)
			all[x] = someSpan()
			more.add(x, all[x])
		}
		set.merge(more)
		require.Equal(t, len(all), set.size)

		at, want := someSpan(), maps.Clone(all)
		maps.DeleteFunc(want, func(_ *access, s span) bool { return s.last < at.first || s.first > at.last })
		require.Equal(t, want, maps.Collect(set.within(at)))
	}
}
