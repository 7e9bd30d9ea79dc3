package num

import (
	"math"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRoundedDivisionsOfAllFiveBitIntegers(t *testing.T) {
	for _, width := range []int{5, 100} {
		for a := int64(-16); a < 16; a++ {
			for b := int64(-16); b < 16; b++ {
				x, y := FromInt64(width, a), FromInt64(width, b)
				require.Equal(t, b == 0 || width == 5 && a == -16 && b == -1, x.DivFails(y, true))
				require.Equal(t, FromInt64(width, a*b>>width), x.MulHigh(y, true))
				require.Equal(t, FromInt64(width, min(a, b)), x.Min(y, true))
				require.Equal(t, FromInt64(width, int64(max(uint64(a), uint64(b)))), x.Max(y, false))
				if b != 0 {
					q := float64(a) / float64(b)
					require.Equal(t, FromInt64(width, int64(math.Floor(q))), x.FloorDiv(y))
					require.Equal(t, FromInt64(width, int64(math.Ceil(q))), x.CeilDiv(y, true))
				}
			}
		}
	}
	assert.Equal(t, FromUint64(8, 128), AllOnes(8).CeilDiv(FromUint64(8, 2), false))
}

func TestMinimaAndMaxima(t *testing.T) {
	f := func(bits uint64) Float { return FloatFromBits(F16, FromUint64(16, bits)) }
	zero, minusZero, one, quiet, signaling := f(0), f(0x8000), f(0x3C00), f(0x7E01), f(0x7C01)
	for _, c := range []struct{ x, y, minimum, maximum, minNum, maxNum Float }{
		{zero, minusZero, minusZero, zero, minusZero, zero},
		{zero, one, zero, one, zero, one},
		{one, quiet, quiet, quiet, one, one},
		{one, signaling, quiet, quiet, quiet, quiet},
	} {
		for _, p := range [][2]Float{{c.x, c.y}, {c.y, c.x}} {
			x, y := p[0], p[1]
			assert.Equal(t, []Float{c.minimum, c.maximum, c.minNum, c.maxNum},
				[]Float{x.Minimum(y), x.Maximum(y), x.MinNum(y), x.MaxNum(y)}, "%v and %v", x, y)
		}
	}
}
