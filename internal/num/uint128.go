package num

import (
	"encoding/binary"
	"math/big"
	"math/bits"
)

// uint128 holds the bits or the significand of any float.
type uint128 struct{ hi, lo uint64 }

func bit128(n int) uint128 { return uint128{lo: 1}.shl(n) }

func mask128(n int) uint128 { return uint128{lowMask(max(n-64, 0)), lowMask(n)} }

func (u uint128) isZero() bool { return u.hi|u.lo == 0 }

func (u uint128) and(v uint128) uint128 { return uint128{u.hi & v.hi, u.lo & v.lo} }

func (u uint128) or(v uint128) uint128 { return uint128{u.hi | v.hi, u.lo | v.lo} }

func (u uint128) xor(v uint128) uint128 { return uint128{u.hi ^ v.hi, u.lo ^ v.lo} }

func (u uint128) bit(n int) bool { return u.shr(n).lo&1 != 0 }

func (u uint128) increment() uint128 {
	lo, carry := bits.Add64(u.lo, 1, 0)
	return uint128{u.hi + carry, lo}
}

func (u uint128) shl(n int) uint128 {
	if n >= 64 {
		return uint128{u.lo << uint(n-64), 0}
	}
	return uint128{u.hi<<uint(n) | u.lo>>uint(64-n), u.lo << uint(n)}
}

func (u uint128) shr(n int) uint128 {
	if n >= 64 {
		return uint128{0, u.hi >> uint(n-64)}
	}
	return uint128{u.hi >> uint(n), u.lo>>uint(n) | u.hi<<uint(64-n)}
}

func (u uint128) bitLen() int {
	if u.hi != 0 {
		return 64 + bits.Len64(u.hi)
	}
	return bits.Len64(u.lo)
}

func (u uint128) trailingZeros() int {
	if u.lo != 0 {
		return bits.TrailingZeros64(u.lo)
	}
	return 64 + bits.TrailingZeros64(u.hi)
}

func (u uint128) big() *big.Int {
	var b [16]byte
	binary.BigEndian.PutUint64(b[:], u.hi)
	binary.BigEndian.PutUint64(b[8:], u.lo)
	return new(big.Int).SetBytes(b[:])
}

// magnitude128 returns |v|, which must fit.
func magnitude128(v *big.Int) uint128 {
	var b [16]byte
	v.FillBytes(b[:])
	return uint128{binary.BigEndian.Uint64(b[:]), binary.BigEndian.Uint64(b[8:])}
}
