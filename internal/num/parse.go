package num

import (
	"math"
	"math/big"
	"strconv"
	"strings"
)

const (
	// maxDecimalExponent is past the range of every format.
	maxDecimalExponent = 5000
	// maxDecimalDigits is more than the longest value halfway between two floats has.
	maxDecimalDigits = 12000
)

// decimalText is a literal taken apart: whole.fraction * 10^exp.
type decimalText struct {
	neg             bool
	whole, fraction string
	exp             int
}

// ParseFloat returns the value of a decimal literal with an optional sign,
// correctly rounded to the format, and whether the text is well formed. A value
// that is too large gives Inf(f).
func ParseFloat(f Format, text string) (Float, bool) {
	d, ok := splitDecimal(text)
	if !ok {
		return Float{format: f}, false
	}
	// Only a range error is left for strconv to report, and the infinity that
	// comes with it is the answer. It is exact for short texts alone.
	switch {
	case len(text) > 400:
	case f == F32:
		v, _ := strconv.ParseFloat(text, 32)
		return fromFloat32(float32(v)), true
	case f.Width() <= 64:
		v, _ := strconv.ParseFloat(text, 64)
		x := FloatFromFloat64(f, v)
		// Rounding twice is harmless unless the double is a tie in the format.
		if f == F64 || v == 0 ||
			x == FloatFromFloat64(f, math.Nextafter(v, 0)) && x == FloatFromFloat64(f, math.Nextafter(v, 2*v)) {
			return x, true
		}
	}
	u := d.unpack()
	u.neg = d.neg
	return u.pack(f), true
}

func cutSign(s string) (neg bool, rest string) {
	if s != "" && (s[0] == '-' || s[0] == '+') {
		return s[0] == '-', s[1:]
	}
	return false, s
}

func cutDigits(s string) (digits, rest string) {
	i := 0
	for i < len(s) && s[i]-'0' <= 9 {
		i++
	}
	return s[:i], s[i:]
}

func splitDecimal(s string) (d decimalText, ok bool) {
	d.neg, s = cutSign(s)
	d.whole, s = cutDigits(s)
	if s != "" && s[0] == '.' {
		d.fraction, s = cutDigits(s[1:])
	}
	if d.whole == "" && d.fraction == "" {
		return d, false
	}
	if s == "" || s[0]|0x20 != 'e' {
		return d, s == ""
	}
	neg, s := cutSign(s[1:])
	digits, s := cutDigits(s)
	for i := range len(digits) {
		d.exp = min(d.exp, 1<<27)*10 + int(digits[i]-'0')
	}
	if neg {
		d.exp = -d.exp
	}
	return d, digits != "" && s == ""
}

// unpack returns the magnitude of d.
func (d decimalText) unpack() unpacked {
	padded := strings.TrimLeft(d.whole+d.fraction, "0")
	digits := strings.TrimRight(padded, "0")
	exp := d.exp - len(d.fraction) + len(padded) - len(digits)
	switch {
	case digits == "" || exp+len(digits) < -maxDecimalExponent:
		return unpacked{}
	case exp+len(digits) > maxDecimalExponent:
		return unpacked{class: infinite}
	case len(digits) > maxDecimalDigits:
		exp += len(digits) - maxDecimalDigits - 1
		digits = digits[:maxDecimalDigits] + "1"
	}
	v, _ := new(big.Int).SetString(digits, 10)
	power := new(big.Int).Exp(big.NewInt(5), big.NewInt(int64(max(exp, -exp))), nil)
	if exp < 0 {
		return quotient(v, power, exp)
	}
	return unpackBig(v.Mul(v, power), exp, false)
}
