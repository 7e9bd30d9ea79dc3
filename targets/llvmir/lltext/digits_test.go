package lltext

import (
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/goir-dev/goir/internal/num"
)

func TestDecimalDigits(t *testing.T) {
	var p printer
	check := func(v uint64) {
		p.buf = p.buf[:0]
		if got := string(p.uint(v).buf); got != strconv.FormatUint(v, 10) {
			t.Fatalf("%d is printed as %s", v, got)
		}
	}
	// The two halves of eight digits are worked out apart, so this meets every case of each.
	for half := range uint64(1e4) {
		check(half)
		check(half * 1e4)
		check(half*1e4 + 9999)
		check(9999e4 + half)
	}
	check(1e8)
	check(math.MaxUint64)
}

func TestFloatsAreAsTheExactPrinterHasThem(t *testing.T) {
	var p printer
	check := func(format num.Format, pattern uint64) {
		p.buf = p.buf[:0]
		p.float(format, pattern)
		want := num.AppendLLVM(nil, num.FloatFromBits(format, num.FromUint64(format.Width(), pattern)))
		if string(p.buf) != string(want) {
			t.Fatalf("%v %#x is printed as %s, not %s", format, pattern, p.buf, want)
		}
	}
	random := rand.New(rand.NewPCG(1, 2))
	for exponent := -330; exponent < 303; exponent++ {
		for _, digits := range []int{1, 999999, 100001, random.IntN(1e6), random.IntN(1e6), random.IntN(1e7)} {
			x, _ := strconv.ParseFloat(strconv.Itoa(digits)+"e"+strconv.Itoa(exponent), 64)
			check(num.F64, math.Float64bits(-x))
			check(num.F64, math.Float64bits(x)+1)
			check(num.F32, uint64(math.Float32bits(float32(x))))
			check(num.F64, random.Uint64())
			check(num.F32, uint64(random.Uint32()))
			check(num.F16, uint64(random.IntN(1<<16)))
		}
	}
}
