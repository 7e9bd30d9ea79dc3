// Package num provides integers of any width and floats of every format that
// MLIR and LLVM know, with exact parsing, printing and arithmetic.
//
// Int and Float are immutable values. They can be compared with == and used as
// map keys; two floats are == when their formats and bits are.
//
// Package ir gives Int, Float and Format public names, so their exported methods
// are public API. What only this module needs is a function.
package num

import (
	"encoding/binary"
	"math/big"
	"math/bits"
	"slices"
	"strconv"
)

// Int is a two's complement integer of a fixed width, which may be zero. It has
// no signedness of its own: each operation says how it reads the bits.
type Int struct {
	low   uint64
	high  string // the bytes above the low 64 bits, little-endian, without trailing zeros
	width int
}

func lowMask(width int) uint64 {
	if width >= 64 {
		return ^uint64(0)
	}
	return 1<<uint(width) - 1
}

// FromUint64 returns v, zero-extended or truncated to width bits.
func FromUint64(width int, v uint64) Int {
	return Int{low: v & lowMask(width), width: width}
}

// FromInt64 returns v, sign-extended or truncated to width bits.
func FromInt64(width int, v int64) Int {
	if width > 64 && v < 0 {
		return FromBig(width, big.NewInt(v))
	}
	return FromUint64(width, uint64(v))
}

// FromBig returns v modulo 2^width.
func FromBig(width int, v *big.Int) Int {
	if v.IsUint64() {
		return FromUint64(width, v.Uint64())
	}
	if width <= 64 && v.IsInt64() {
		return FromUint64(width, uint64(v.Int64()))
	}
	if v.Sign() < 0 {
		mask := new(big.Int).Lsh(big.NewInt(1), uint(width))
		v = mask.And(v, mask.Sub(mask, big.NewInt(1)))
	}
	b := v.Bytes()
	slices.Reverse(b)
	return FromBytes(width, b)
}

// FromBytes returns the integer with the given bytes, zero-extended or
// truncated to width bits.
func FromBytes(width int, littleEndian []byte) Int {
	var low [8]byte
	copy(low[:], littleEndian)
	x := FromUint64(width, binary.LittleEndian.Uint64(low[:]))
	size := (width + 7) / 8
	if size <= 8 || len(littleEndian) <= 8 {
		return x
	}
	high := littleEndian[8:min(size, len(littleEndian))]
	if width%8 != 0 && len(high) == size-8 {
		high = slices.Clone(high)
		high[len(high)-1] &= 1<<(width%8) - 1
	}
	for len(high) > 0 && high[len(high)-1] == 0 {
		high = high[:len(high)-1]
	}
	x.high = string(high)
	return x
}

// FromWords returns the integer whose low 128 bits are hi and lo.
func FromWords(width int, hi, lo uint64) Int {
	var b [16]byte
	binary.LittleEndian.PutUint64(b[:], lo)
	binary.LittleEndian.PutUint64(b[8:], hi)
	return FromBytes(width, b[:])
}

// AllOnes returns -1, which is also the largest unsigned value.
func AllOnes(width int) Int { return FromInt64(width, -1) }

// MinSigned returns the most negative value.
func MinSigned(width int) Int { return FromUint64(width, 1).Shl(uint(max(width-1, 0))) }

// MaxSigned returns the largest signed value.
func MaxSigned(width int) Int { return MinSigned(width).Not() }

// Width returns the number of bits.
func (x Int) Width() int { return x.width }

// Uint64 returns the low 64 bits, zero-extended.
func (x Int) Uint64() uint64 { return x.low }

// Int64 returns the low 64 bits, sign-extended.
func (x Int) Int64() int64 {
	if x.width >= 64 {
		return int64(x.low)
	}
	shift := uint(64 - x.width)
	return int64(x.low<<shift) >> shift
}

// Word returns bits 64*i to 64*i+63, zero-extended.
func (x Int) Word(i int) uint64 {
	if i == 0 {
		return x.low
	}
	var b [8]byte
	copy(b[:], x.high[min(8*(i-1), len(x.high)):])
	return binary.LittleEndian.Uint64(b[:])
}

// Bit reports whether bit i is set.
func (x Int) Bit(i int) bool { return x.Word(i/64)>>(i%64)&1 != 0 }

// Big returns the value, read as signed or unsigned.
func (x Int) Big(signed bool) *big.Int {
	if x.width <= 64 && signed {
		return big.NewInt(x.Int64())
	}
	b := binary.LittleEndian.AppendUint64(make([]byte, 0, 8+len(x.high)), x.low)
	b = append(b, x.high...)
	slices.Reverse(b)
	v := new(big.Int).SetBytes(b)
	if signed && x.IsNegative() {
		v.Sub(v, new(big.Int).Lsh(big.NewInt(1), uint(x.width)))
	}
	return v
}

// IsZero reports whether no bit is set.
func (x Int) IsZero() bool { return x.low == 0 && x.high == "" }

// IsOne reports whether only the lowest bit is set.
func (x Int) IsOne() bool { return x.low == 1 && x.high == "" }

// IsAllOnes reports whether every bit is set.
func (x Int) IsAllOnes() bool { return x.OnesCount() == x.width }

// IsMinSigned reports whether only the top bit is set.
func (x Int) IsMinSigned() bool { return x.IsNegative() && x.OnesCount() == 1 }

// IsNegative reports whether the top bit is set.
func (x Int) IsNegative() bool { return x.width > 0 && x.Bit(x.width-1) }

// IsUint64 reports whether the unsigned value fits in a uint64.
func (x Int) IsUint64() bool { return x.high == "" }

// IsInt64 reports whether the signed value fits in an int64.
func (x Int) IsInt64() bool {
	if x.width > 64 && x.IsNegative() {
		x = x.Not()
	}
	return x.width <= 64 || x.BitLen() < 64
}

// Equal reports whether x and y have the same width and bits.
func (x Int) Equal(y Int) bool { return x == y }

// BitLen returns the number of bits that the unsigned value needs.
func (x Int) BitLen() int {
	if n := len(x.high); n > 0 {
		return 56 + 8*n + bits.Len8(x.high[n-1])
	}
	return bits.Len64(x.low)
}

// LeadingZeros returns the number of clear bits at the top.
func (x Int) LeadingZeros() int { return x.width - x.BitLen() }

// TrailingZeros returns the number of clear bits at the bottom.
func (x Int) TrailingZeros() int {
	if x.low != 0 {
		return bits.TrailingZeros64(x.low)
	}
	for i := range len(x.high) {
		if x.high[i] != 0 {
			return 64 + 8*i + bits.TrailingZeros8(x.high[i])
		}
	}
	return x.width
}

// OnesCount returns the number of set bits.
func (x Int) OnesCount() int {
	n := bits.OnesCount64(x.low)
	for i := range len(x.high) {
		n += bits.OnesCount8(x.high[i])
	}
	return n
}

// AppendBytes appends the ceil(width/8) bytes of x, little-endian.
func (x Int) AppendBytes(dst []byte) []byte {
	size := (x.width + 7) / 8
	var low [8]byte
	binary.LittleEndian.PutUint64(low[:], x.low)
	if size <= 8 {
		return append(dst, low[:size]...)
	}
	dst = append(append(dst, low[:]...), x.high...)
	return append(dst, make([]byte, size-8-len(x.high))...)
}

// Append appends the value in decimal.
func (x Int) Append(dst []byte, signed bool) []byte {
	switch {
	case signed && x.width <= 64:
		return strconv.AppendInt(dst, x.Int64(), 10)
	case x.high == "":
		return strconv.AppendUint(dst, x.low, 10)
	}
	return append(dst, x.Big(signed).Append(nil, 10)...)
}

// AppendHex appends the unsigned value in upper-case hexadecimal, without a
// prefix, padded with zeros to at least minDigits.
func (x Int) AppendHex(dst []byte, minDigits int) []byte {
	for i := max((x.BitLen()+3)/4, minDigits, 1) - 1; i >= 0; i-- {
		dst = append(dst, "0123456789ABCDEF"[x.Word(i/16)>>(i%16*4)&15])
	}
	return dst
}

// String returns the signed value in decimal.
func (x Int) String() string { return string(x.Append(nil, true)) }
