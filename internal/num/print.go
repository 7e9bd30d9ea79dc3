package num

import (
	"math/bits"
	"slices"
	"strconv"
)

// shortDigits is the number of significant digits that both printers try first.
const shortDigits = 6

// AppendMLIR appends x as MLIR prints it: with six digits if they give x back,
// else with all the digits that the format needs, and as its bits in
// hexadecimal if that would look like an integer or x is not finite.
func AppendMLIR(dst []byte, x Float) (out []byte, hex bool) {
	if u := x.unpack(); u.class <= finite {
		out = u.appendShort(dst)
		if back, _ := ParseFloat(x.format, string(out[len(dst):])); back == x {
			return out, false
		}
		if out, ok := u.appendFull(out[:len(dst)], 2+x.format.Precision()*59/196); ok {
			return out, false
		}
	}
	return x.Bits().AppendHex(append(dst, "0x"...), 1), true
}

// AppendLLVM appends x as LLVM's assembly writer prints it. Formats that LLVM
// IR has no type for are printed as the equal double.
func AppendLLVM(dst []byte, x Float) []byte {
	hi, lo := FromUint64(64, x.bits.hi), FromUint64(64, x.bits.lo)
	switch x.format {
	case F16:
		return lo.AppendHex(append(dst, "0xH"...), 4)
	case BF16:
		return lo.AppendHex(append(dst, "0xR"...), 4)
	case F80:
		return lo.AppendHex(hi.AppendHex(append(dst, "0xK"...), 4), 16)
	case F128:
		return hi.AppendHex(lo.AppendHex(append(dst, "0xL"...), 16), 16)
	case PPCF128:
		return hi.AppendHex(lo.AppendHex(append(dst, "0xM"...), 16), 16)
	}
	u := x.unpack()
	if u.class == notANumber && u.sig.isZero() {
		u.sig = quietBit
	}
	double := u.pack(F64) // unlike Convert, this keeps a NaN signalling
	if u.class <= finite {
		out := u.appendShort(dst)
		if back, _ := ParseFloat(F64, string(out[len(dst):])); back == double {
			return out
		}
		dst = out[:len(dst)]
	}
	return double.Bits().AppendHex(append(dst, "0x"...), 1)
}

// appendShort appends the form 1.234560e+07.
func (u unpacked) appendShort(dst []byte) []byte {
	if u.neg {
		dst = append(dst, '-')
	}
	if u.class == zero {
		return append(dst, "0.000000e+00"...)
	}
	var buf [48]byte
	digits, exp := u.decimal(buf[:0], shortDigits)
	dst = append(append(dst, digits[0], '.'), digits[1:]...)
	dst = append(dst, "000000"[len(digits)-1:]...)
	return appendExponent(append(dst, 'e'), exp+len(digits)-1, true)
}

// appendFull appends u with up to precision digits, plainly if that needs no
// more than three zeros of padding. It fails if the text would have no point.
func (u unpacked) appendFull(dst []byte, precision int) ([]byte, bool) {
	if u.class == zero {
		return dst, false
	}
	if u.neg {
		dst = append(dst, '-')
	}
	var buf [48]byte
	digits, exp := u.decimal(buf[:0], precision)
	whole := exp + len(digits)
	switch {
	case exp > 3 || exp >= 0 && whole > precision || whole < -2:
		dst = append(append(dst, digits[0], '.'), digits[1:]...)
		if len(digits) == 1 {
			dst = append(dst, '0')
		}
		return appendExponent(append(dst, 'E'), whole-1, false), true
	case exp >= 0:
		return dst, false
	case whole > 0:
		return append(append(append(dst, digits[:whole]...), '.'), digits[whole:]...), true
	}
	return append(append(dst, "0.00"[:2-whole]...), digits...), true
}

func appendExponent(dst []byte, exp int, twoDigits bool) []byte {
	if exp < 0 {
		dst, exp = append(dst, '-'), -exp
	} else {
		dst = append(dst, '+')
	}
	if twoDigits && exp < 10 {
		dst = append(dst, '0')
	}
	return strconv.AppendInt(dst, int64(exp), 10)
}

// decimal returns at most precision digits, with no trailing zero, such that
// |u| is about digits * 10^exp.
//
// The last digit is LLVM's, which is not always the nearest: the exact
// expansion is first truncated by a number of digits estimated from its length
// in bits, and only what is then left over is rounded, half up.
func (u unpacked) decimal(buf []byte, precision int) (digits []byte, exp int) {
	var words [44]uint64 // enough for any double
	zeros := u.sig.trailingZeros()
	sig, binaryExp := u.sig.shr(zeros), u.exp+zeros
	n := natural(append(words[:0], sig.lo, sig.hi)).trim()
	for left := binaryExp; left > 0; left -= 63 {
		n = n.mul(1 << min(left, 63))
	}
	for left := -binaryExp; left > 0; left -= len(powersOfFive) - 1 {
		n = n.mul(powersOfFive[min(left, len(powersOfFive)-1)])
	}
	cut := max(n.bitLen()-(precision*196+58)/59, 0) * 59 / 196
	for left := cut; left > 0; left -= wordDigits {
		n, _ = n.div(powerOfTen(min(left, wordDigits)))
	}
	digits = n.appendDecimal(buf)
	exp = min(binaryExp, 0) + cut + len(digits)

	if len(digits) > precision {
		roundUp := digits[precision] >= '5'
		digits = digits[:precision]
		if roundUp {
			if digits = trimRight(digits, '9'); len(digits) == 0 {
				return append(digits, '1'), exp
			}
			digits[len(digits)-1]++
		}
	}
	digits = trimRight(digits, '0')
	return digits, exp - len(digits)
}

func trimRight(digits []byte, c byte) []byte {
	for len(digits) > 0 && digits[len(digits)-1] == c {
		digits = digits[:len(digits)-1]
	}
	return digits
}

// natural is a little-endian unsigned number. Unlike a big.Int, it can stay on
// the stack.
type natural []uint64

// wordDigits is the number of decimal digits that always fit in a word.
const wordDigits = 19

var powersOfFive = [...]uint64{
	1, 5, 25, 125, 625, 3125, 15625, 78125, 390625, 1953125, 9765625, 48828125, 244140625, 1220703125,
	6103515625, 30517578125, 152587890625, 762939453125, 3814697265625, 19073486328125, 95367431640625,
	476837158203125, 2384185791015625, 11920928955078125, 59604644775390625, 298023223876953125,
	1490116119384765625, 7450580596923828125,
}

func powerOfTen(n int) uint64 { return powersOfFive[n] << n }

func (n natural) trim() natural {
	if len(n) > 1 && n[len(n)-1] == 0 {
		return n[:len(n)-1]
	}
	return n
}

func (n natural) bitLen() int { return 64*(len(n)-1) + bits.Len64(n[len(n)-1]) }

func (n natural) mul(factor uint64) natural {
	var carry uint64
	for i, word := range n {
		hi, lo := bits.Mul64(word, factor)
		n[i], carry = bits.Add64(lo, carry, 0)
		carry += hi
	}
	return append(n, carry).trim()
}

func (n natural) div(divisor uint64) (quo natural, rem uint64) {
	for i, word := range slices.Backward(n) {
		n[i], rem = bits.Div64(rem, word, divisor)
	}
	return n.trim(), rem
}

// appendDecimal appends the digits of n, which it overwrites.
func (n natural) appendDecimal(dst []byte) []byte {
	if len(n) == 1 {
		return strconv.AppendUint(dst, n[0], 10)
	}
	start := len(dst)
	for len(n) > 1 || n[0] != 0 {
		var digit uint64
		n, digit = n.div(10)
		dst = append(dst, '0'+byte(digit))
	}
	slices.Reverse(dst[start:])
	return dst
}
