package lltext

import (
	"encoding/binary"
	"math"
	"math/bits"
	"strconv"

	"github.com/goir-dev/goir/internal/num"
)

// uint prints v in decimal. Most of a module's numbers have a few digits, which it works out all at once in one word.
func (p *printer) uint(v uint64) *printer {
	if v < 1e4 {
		// Each step halves every lane, with the quotient in the lower half.
		hundreds := uint32(v) * 10486 >> 20
		twos := hundreds | (uint32(v)-100*hundreds)<<16
		tens := twos * 103 >> 10 & 0x000F_000F
		digits := tens | (twos-10*tens)<<8
		zeroBits := bits.TrailingZeros32(digits|1<<24) & 24
		return p.short(uint64((digits|0x30303030)>>zeroBits), 4-zeroBits/8)
	}
	if v >= 1e8 {
		p.buf = strconv.AppendUint(p.buf, v, 10)
		return p
	}
	fours := uint64(uint32(v)/1e4) | uint64(uint32(v)%1e4)<<32
	hundreds := fours * 10486 >> 20 & 0x0000007F_0000007F
	twos := hundreds | (fours-100*hundreds)<<16
	tens := twos * 103 >> 10 & 0x000F_000F_000F_000F
	digits := tens | (twos-10*tens)<<8
	// Numbers that are printed together are about as long, so branches spare what follows the wait for the digits.
	zeros := 3
	for limit := uint64(1e5); v >= limit; limit *= 10 {
		zeros--
	}
	return p.short((digits|0x30303030_30303030)>>(8*zeros&63), 8-zeros)
}

// hexDigits returns the eight digits of v, the first in the highest byte.
func hexDigits(v uint32) uint64 {
	x := uint64(v)
	x = (x | x<<16) & 0x0000FFFF_0000FFFF
	x = (x | x<<8) & 0x00FF00FF_00FF00FF
	x = (x | x<<4) & 0x0F0F0F0F_0F0F0F0F
	letters := (x + 0x06060606_06060606) >> 4 & 0x01010101_01010101
	return x + 0x30303030_30303030 + letters*('A'-'9'-1)
}

// float prints the number that has the given bits in a format of up to 64.
func (p *printer) float(format num.Format, pattern uint64) {
	var x float64
	switch format {
	case num.F32:
		x = float64(math.Float32frombits(uint32(pattern)))
	case num.F64:
		x = math.Float64frombits(pattern)
	}
	if !isSurelyLong(x) {
		p.buf = num.AppendLLVM(p.buf, num.FloatFromBits(format, num.FromUint64(format.Width(), pattern)))
		return
	}
	double := math.Float64bits(x)
	p.text("0x")
	p.buf = binary.BigEndian.AppendUint64(p.buf, hexDigits(uint32(double>>32)))
	p.buf = binary.BigEndian.AppendUint64(p.buf, hexDigits(uint32(double)))
}

// isSurelyLong reports whether x is written as sixteen hexadecimal digits, because it is far from any decimal of six.
// That spares nearly every weight of a model the exact test.
func isSurelyLong(x float64) bool {
	exponent := int(math.Float64bits(x)>>52&0x7FF) - 1023
	if exponent < -700 || exponent > 700 {
		return false
	}
	// The shift gives floor(exponent * log10(2)). So scaled is from 1e5 to 2e6, with an error of about 1e-9, and a
	// decimal of six digits becomes an integer.
	scaled := math.Abs(x) * math.Pow10(5-exponent*78913>>18)
	return math.Abs(scaled-float64(int64(scaled+0.5))) > 1e-6
}
