package asm

import (
	"encoding/binary"
	"math/bits"
	"unsafe"
)

// The readers of the commonest text take it eight bytes at a time, as a word whose lowest byte is the first.

const (
	wordSize = 8
	eachByte = 0x0101010101010101 // times a byte, it gives a word of eight of them
)

// wordAt returns the word at offset i, or zero if the text ends within it.
func wordAt(src string, i int) uint64 {
	if i < 0 || i > len(src)-wordSize {
		return 0
	}
	return uncheckedWordAt(src, i)
}

// uncheckedWordAt is wordAt for a word that is known to be within the text.
func uncheckedWordAt(src string, i int) uint64 {
	return binary.LittleEndian.Uint64((*[wordSize]byte)(unsafe.Add(unsafe.Pointer(unsafe.StringData(src)), i))[:])
}

// markEither returns a mask whose lowest set bit is in the first byte of word that is one of two ASCII characters, or zero if
// none is.
func markEither(word uint64, a, b byte) uint64 {
	return (((word ^ eachByte*uint64(a)) - eachByte) | ((word ^ eachByte*uint64(b)) - eachByte)) &^ word & (eachByte * 0x80)
}

// bytesBefore returns the number of bytes before the first in which a mask has a bit.
func bytesBefore(mask uint64) int { return int(uint(bits.TrailingZeros64(mask)) / 8) }

// firstBytes returns the first n bytes of a word, where n is positive and counts round again after 8.
func firstBytes(word uint64, n int) uint64 { return word & (^uint64(0) >> (uint(-8*n) % 64)) }

// leadingDigits returns the number of digits that a word starts with.
func leadingDigits(word uint64) int {
	word ^= eachByte * '0'
	return bytesBefore(((word + eachByte*(0x80-10)) | word) & (eachByte * 0x80))
}

// leadingNumber returns the value and the count of the digits that a word starts with.
func leadingNumber(word uint64) (value, length int) {
	if length = leadingDigits(word); length == 0 {
		return 0, 0
	}
	// With the last digit in the last byte, each step joins pairs of numbers.
	word = word & (eachByte * 0x0F) << (uint(-8*length) % 64)
	word = word * (10<<8 + 1) >> 8 & 0x00FF00FF00FF00FF
	word = word * (100<<16 + 1) >> 16 & 0x0000FFFF0000FFFF
	return int(word * (10000<<32 + 1) >> 32), length
}
