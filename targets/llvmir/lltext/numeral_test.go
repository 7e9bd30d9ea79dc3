package lltext

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCounterSpellsEachNumber(t *testing.T) {
	for _, start := range []uint32{0, 990, 99_990, 999_990, firstLong - 50, 1<<31 - 8} {
		c := counter{count: start}
		for want := start; want < start+120; want++ {
			var p printer
			require.Equal(t, strconv.FormatUint(uint64(want), 10), string(p.numeral(c.next()).buf))
		}
	}
}
