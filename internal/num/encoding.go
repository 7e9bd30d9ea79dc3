package num

import (
	"math"
	"math/big"
)

type class uint8

const (
	zero class = iota
	finite
	infinite
	notANumber
)

// unpacked is a float apart from any format. A finite value is sig * 2^exp. A
// NaN keeps its fraction in sig, aligned so that its top bit is quietBit; bit
// 127 is set for an F80 NaN that lacks its integer bit.
type unpacked struct {
	class class
	neg   bool
	exp   int
	sig   uint128
}

var quietBit = uint128{hi: 1 << 62}

func (x Float) unpack() unpacked {
	switch x.format {
	case F80:
		return x.unpackF80()
	case PPCF128:
		return x.unpackPair()
	case F8E8M0FNU:
		if x.bits.lo == 0xFF {
			return unpacked{class: notANumber}
		}
		return unpacked{class: finite, exp: int(x.bits.lo) - 127, sig: uint128{lo: 1}}
	}
	l := &layouts[x.format]
	fracBits := l.precision - 1
	topField := lowMask(l.width - l.precision)
	field := x.bits.shr(fracBits).lo & topField
	u := unpacked{class: finite, neg: x.bits.bit(l.width - 1), exp: l.minExp - fracBits, sig: x.bits.and(mask128(fracBits))}
	switch {
	case l.specials == ieeeSpecials && field == topField:
		if u.sig.isZero() {
			return unpacked{class: infinite, neg: u.neg}
		}
		return unpacked{class: notANumber, neg: u.neg, sig: u.sig.shl(127 - fracBits)}
	case l.specials == nanAllOnes && field == topField && u.sig == mask128(fracBits),
		l.specials == nanMinusZero && field == 0 && u.sig.isZero() && u.neg:
		return unpacked{class: notANumber, neg: u.neg}
	case field != 0:
		u.exp += int(field) - 1
		u.sig = u.sig.or(bit128(fracBits))
	case u.sig.isZero():
		u.class = zero
	}
	return u
}

func (x Float) unpackF80() unpacked {
	field, sig, neg := int(x.bits.hi&0x7FFF), x.bits.lo, x.bits.hi&0x8000 != 0
	switch {
	case field == 0 && sig == 0:
		return unpacked{neg: neg}
	case field == 0x7FFF && sig == 1<<63:
		return unpacked{class: infinite, neg: neg}
	case field == 0x7FFF || field != 0 && sig>>63 == 0:
		return unpacked{class: notANumber, neg: neg, sig: uint128{hi: sig ^ 1<<63}}
	}
	return unpacked{class: finite, neg: neg, exp: max(field, 1) - 16383 - 63, sig: uint128{lo: sig}}
}

func (x Float) unpackPair() unpacked {
	head := Float{uint128{lo: x.bits.lo}, F64}.unpack()
	tail := Float{uint128{lo: x.bits.hi}, F64}.unpack()
	if head.class != finite || tail.class != finite {
		return head
	}
	return head.add(tail).round(&layouts[PPCF128])
}

// unpackBig returns v * 2^exp, plus a little more in magnitude if inexact. What
// does not fit is folded into the lowest bit, which is enough to round to any
// format; an inexact v must therefore have at least 120 bits.
func unpackBig(v *big.Int, exp int, inexact bool) unpacked {
	if v.Sign() == 0 {
		return unpacked{}
	}
	u := unpacked{class: finite, neg: v.Sign() < 0, exp: exp}
	if excess := v.BitLen() - 127; excess > 0 {
		inexact = inexact || int(v.TrailingZeroBits()) < excess
		v = new(big.Int).Abs(v)
		v.Rsh(v, uint(excess))
		u.exp += excess
	}
	u.sig = magnitude128(v)
	if inexact {
		u.sig.lo |= 1
	}
	return u
}

// round gives a finite value the layout's precision. The result's significand
// has exactly that many bits, or fewer at the lowest exponent.
func (u unpacked) round(l *layout) unpacked {
	if u.class != finite {
		return u
	}
	exp := max(u.exp+u.sig.bitLen(), l.minExp+1) - l.precision
	if drop := exp - u.exp; drop <= 0 {
		u.sig = u.sig.shl(-drop)
	} else {
		half, more := u.sig.bit(drop-1), u.sig.trailingZeros() < drop-1
		u.sig = u.sig.shr(drop)
		if half && (more || u.sig.bit(0)) {
			u.sig = u.sig.increment()
		}
		if u.sig.bit(l.precision) {
			u.sig = u.sig.shr(1)
			exp++
		}
	}
	u.exp = exp
	top := exp + l.precision - 1
	switch {
	case u.sig.isZero():
		u.class = zero
	case top > l.maxExp,
		top == l.maxExp && l.specials == nanAllOnes && l.precision > 1 && u.sig == mask128(l.precision):
		u.class = infinite
	}
	return u
}

// pack rounds u to the format and encodes it.
func (u unpacked) pack(f Format) Float {
	l := &layouts[f]
	u = u.round(l)
	switch f {
	case PPCF128:
		return u.packPair()
	case F8E8M0FNU:
		switch {
		case u.class == zero:
			return Float{format: f}
		case u.class == finite && !u.neg:
			return Float{uint128{lo: uint64(u.exp + 127)}, f}
		}
		return Float{uint128{lo: 0xFF}, f}
	}
	fracBits := l.precision - 1
	if f == F80 {
		fracBits++
	}
	var bits uint128
	switch {
	case u.class == zero:
		u.neg = u.neg && l.specials != nanMinusZero
	case u.class == finite:
		bits = u.sig.and(mask128(fracBits))
		if u.sig.bit(l.precision - 1) {
			bits = bits.or(uint128{lo: uint64(u.exp + l.precision - l.minExp)}.shl(fracBits))
		}
	case l.specials == nanMinusZero:
		u.neg = true
	case l.specials != ieeeSpecials:
		bits = mask128(l.width - 1)
	default:
		bits = mask128(l.width - 1).xor(mask128(l.precision - 1))
		if u.class == notANumber {
			bits = bits.xor(u.sig.shr(128 - l.precision).and(mask128(fracBits)))
		}
	}
	if u.neg {
		bits = bits.or(bit128(l.width - 1))
	}
	return Float{bits, f}
}

func (u unpacked) packPair() Float {
	head := u.pack(F64)
	pair := Float{head.bits, PPCF128}
	if rounded := head.unpack(); rounded.class == finite {
		rounded.neg = !rounded.neg
		pair.bits.hi = math.Float64bits(u.add(rounded).pack(F64).Float64())
	}
	return pair
}
