package bytecode

import (
	"bytes"
	"encoding/binary"
	"math/bits"

	"github.com/goir-dev/goir/ir"
)

// An encoder is a buffer with methods that append the format's primitives.
type encoder []byte

// roomy returns s with room for n more items. It doubles a slice, where append would add a quarter to a large one and so
// leave several times its size as garbage.
func roomy[S ~[]E, E any](s S, n int) S {
	if cap(s)-len(s) >= n {
		return s
	}
	return append(make(S, 0, 2*len(s)+n), s...)
}

// reserve makes room for what is usually appended at a time.
func (e *encoder) reserve() {
	const usual = 256
	*e = roomy(*e, usual)
}

func (e *encoder) byte(b byte) { *e = append(*e, b) }

func (e *encoder) bool(v bool) { e.byte(byte(withFlag(0, v))) }

// uint appends a variable-width integer: the trailing zeros of its first byte count the bytes that follow.
func (e *encoder) uint(v uint64) {
	if v < 1<<7 {
		*e = append(*e, byte(v<<1|1))
	} else {
		e.longUint(v)
	}
}

func (e *encoder) longUint(v uint64) {
	size := (bits.Len64(v) + 6) / 7
	if size > 8 {
		*e = binary.LittleEndian.AppendUint64(append(*e, 0), v)
		return
	}
	*e = binary.LittleEndian.AppendUint64(*e, (v<<1|1)<<(size-1))[:len(*e)+size]
}

func (e *encoder) count(n int) { e.uint(uint64(n)) }

// int appends an integer with its sign in the lowest bit.
func (e *encoder) int(v int64) { e.uint(uint64(v<<1 ^ v>>63)) }

func (e *encoder) flagged(v uint64, flag bool) { e.uint(withFlag(v, flag)) }

func withFlag(v uint64, flag bool) uint64 {
	if flag {
		return v<<1 | 1
	}
	return v << 1
}

func (e *encoder) terminated(s string) { *e = append(append(*e, s...), 0) }

func (e *encoder) blob(data []byte) {
	e.count(len(data))
	*e = append(*e, data...)
}

func (e *encoder) shape(sizes []int64) {
	e.count(len(sizes))
	for _, size := range sizes {
		e.int(size)
	}
}

// bits appends an integer whose width the reader knows.
func (e *encoder) bits(v ir.Int) {
	switch width := v.Width(); {
	case width <= 8:
		e.byte(byte(v.Uint64()))
	case width <= 64:
		e.int(int64(v.Uint64()))
	default:
		words := max(1, (v.BitLen()+63)/64)
		e.count(words)
		for i := range words {
			e.int(int64(v.Word(i)))
		}
	}
}

// sparse appends sizes in full or, if at least half are zero, as the others with their places in their low bits.
func (e *encoder) sparse(sizes *ir.DenseArrayAttr) {
	// MLIR refuses a place of more bits.
	const maxPlaceBits = 8
	nonZero, last := 0, 0
	for i := range sizes.Len() {
		if sizes.Int64(i) != 0 {
			nonZero, last = nonZero+1, i
		}
	}
	placeBits := bits.Len(uint(last))
	if placeBits > maxPlaceBits || nonZero > sizes.Len()/2 {
		e.flagged(uint64(sizes.Len()), false)
		for i := range sizes.Len() {
			e.uint(uint64(sizes.Int64(i)))
		}
		return
	}
	if e.flagged(uint64(nonZero), true); nonZero == 0 {
		return
	}
	e.count(placeBits)
	for i := range last + 1 {
		if size := sizes.Int64(i); size != 0 {
			e.uint(uint64(size)<<placeBits | uint64(i))
		}
	}
}

// A pieceList is a run of bytes held as pieces, so that tables and blobs are not copied on their way out.
type pieceList struct {
	pieces [][]byte
	size   int
	// alignment is what the offset of the first byte must be a multiple of, or 0.
	alignment uint32
}

func (l *pieceList) add(pieces ...[]byte) {
	for _, piece := range pieces {
		l.pieces = append(l.pieces, piece)
		l.size += len(piece)
	}
}

// align pads the list to a multiple of a power of two.
func (l *pieceList) align(alignment uint32) {
	l.alignment = max(l.alignment, alignment)
	l.add(bytes.Repeat([]byte{paddingByte}, -l.size&int(alignment-1)))
}

func (l *pieceList) section(id sectionID, content ...[]byte) {
	var inner pieceList
	inner.add(content...)
	l.nest(id, &inner)
}

func (l *pieceList) nest(id sectionID, content *pieceList) {
	header := encoder{byte(id)}
	header.count(content.size)
	if content.alignment > 1 {
		header[0] |= sectionAligned
		header.uint(uint64(content.alignment))
		l.add(header)
		l.align(content.alignment)
	} else {
		l.add(header)
	}
	l.add(content.pieces...)
}
