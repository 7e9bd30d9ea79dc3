package ptrmap

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestAgreesWithBuiltinMap(t *testing.T) {
	keys := make([]int, 500)
	rapid.Check(t, func(t *rapid.T) {
		var m Map[int, int]
		want := map[*int]int{}
		for _, step := range rapid.SliceOfN(rapid.IntRange(-1, len(keys)-1), 0, 400).Draw(t, "steps") {
			if step < 0 {
				m.Reset()
				clear(want)
				continue
			}
			m.Set(&keys[step], len(want))
			want[&keys[step]] = len(want)
		}
		require.Equal(t, len(want), m.Len())
		for i := range keys {
			value, ok := m.Get(&keys[i])
			wantValue, wantOK := want[&keys[i]]
			require.Equal(t, wantOK, ok)
			require.Equal(t, wantValue, value)
		}
	})
}
