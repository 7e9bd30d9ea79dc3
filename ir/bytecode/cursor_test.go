package bytecode

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
)

// An integer is read from one word if the file goes on for long enough, and else a byte at a time.
func TestIntegersOfEverySizeAnywhereInAFile(t *testing.T) {
	for width := range 65 {
		for _, v := range []uint64{1<<width - 1, 1 << width} {
			var e encoder
			e.uint(v)
			for after := range 10 {
				data := slices.Clip(slices.Concat([]byte(e), bytes.Repeat([]byte{0xFF}, after)))
				c := cursor{data: data[:len(e)]}
				require.Equal(t, v, c.uint())
				require.Zero(t, c.left())

				short := cursor{data: data[:len(e)-1]}
				require.NotNil(t, catch(func() { short.uint() }), "%d was read past the end of its stretch", v)
			}
		}
	}
}
