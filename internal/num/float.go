package num

import "math"

// Float is a floating-point value in some format. Every operation rounds to
// nearest, ties to even.
type Float struct {
	bits   uint128
	format Format
}

// FloatFromBits returns the float with the given encoding. The encodings of
// F80 that x87 processors never produce become their canonical forms.
func FloatFromBits(f Format, bits Int) Float {
	x := Float{uint128{bits.Word(1), bits.low}.and(mask128(f.Width())), f}
	if f == F80 {
		return x.unpack().pack(f)
	}
	return x
}

// FloatFromFloat64 returns v rounded to the format.
func FloatFromFloat64(f Format, v float64) Float { return fromFloat64(v).Convert(f) }

func fromFloat64(v float64) Float { return Float{uint128{lo: math.Float64bits(v)}, F64} }

func fromFloat32(v float32) Float { return Float{uint128{lo: uint64(math.Float32bits(v))}, F32} }

// NaN returns the format's positive quiet NaN without a payload.
func NaN(f Format) Float { return unpacked{class: notANumber, sig: quietBit}.pack(f) }

// Inf returns an infinity. In a format that has none it returns what an
// overflow gives: NaN, or failing that the largest value.
func Inf(f Format, negative bool) Float { return unpacked{class: infinite, neg: negative}.pack(f) }

// Format returns the format of x.
func (x Float) Format() Format { return x.format }

// Bits returns the encoding of x.
func (x Float) Bits() Int {
	if x.bits.hi == 0 {
		return Int{low: x.bits.lo, width: x.format.Width()}
	}
	return FromWords(x.format.Width(), x.bits.hi, x.bits.lo)
}

// Float64 returns x rounded to a float64.
func (x Float) Float64() float64 { return math.Float64frombits(x.Convert(F64).bits.lo) }

func (x Float) float32() float32 { return math.Float32frombits(uint32(x.bits.lo)) }

// Convert returns x rounded to another format. A NaN becomes quiet, and keeps
// the top of its payload.
func (x Float) Convert(f Format) Float {
	switch {
	case x.format == f:
		return x
	case x.format == F64 && f == F32:
		if v := math.Float64frombits(x.bits.lo); math.Abs(v) <= math.MaxFloat32 {
			return fromFloat32(float32(v))
		}
	case x.format == F32 && f == F64:
		if v := float64(x.float32()); !math.IsNaN(v) {
			return fromFloat64(v)
		}
	}
	u := x.unpack()
	if u.class == notANumber {
		u.sig = u.sig.or(quietBit)
		switch l := &layouts[x.format]; l.specials {
		case nanAllOnes: // The fraction counts as a payload.
			u.sig = u.sig.or(mask128(l.precision - 1).shl(128 - l.precision))
		case nanMinusZero: // The top bit is no sign.
			u.neg = false
		}
	}
	return u.pack(f)
}

// ConvertExact is Convert, and also reports whether no information was lost.
func (x Float) ConvertExact(f Format) (Float, bool) {
	y := x.Convert(f)
	return y, y.Convert(x.format) == x.quiet()
}

func (x Float) quiet() Float {
	if u := x.unpack(); u.class == notANumber {
		u.sig = u.sig.or(quietBit)
		return u.pack(x.format)
	}
	return x
}

// Neg returns x with the other sign. In a format without a negative zero, zero
// and NaN stay as they are; in one without a sign, the result is NaN.
func (x Float) Neg() Float {
	l := &layouts[x.format]
	sign := bit128(l.width - 1)
	switch {
	case x.format == F8E8M0FNU:
		return NaN(x.format)
	case x.format == PPCF128:
		sign.lo = 1 << 63
	case l.specials == nanMinusZero && x.bits.and(mask128(l.width-1)).isZero():
		return x
	}
	return Float{x.bits.xor(sign), x.format}
}

// Abs returns x without its sign.
func (x Float) Abs() Float {
	if x.IsNegative() {
		return x.Neg()
	}
	return x
}

// IsZero reports whether x is a zero of either sign.
func (x Float) IsZero() bool { return x.unpack().class == zero }

// IsSubnormal reports whether x is not zero, and smaller than every normal value.
func (x Float) IsSubnormal() bool {
	u := x.unpack()
	return u.class == finite && u.exp+u.sig.bitLen() <= layouts[x.format].minExp
}

// IsNaN reports whether x is not a number.
func (x Float) IsNaN() bool { return x.unpack().class == notANumber }

// IsInf reports whether x is an infinity of either sign.
func (x Float) IsInf() bool { return x.unpack().class == infinite }

// IsNegative reports whether the sign bit is set.
func (x Float) IsNegative() bool { return x.unpack().neg }

// String returns x as MLIR prints it.
func (x Float) String() string {
	text, _ := AppendMLIR(nil, x)
	return string(text)
}
