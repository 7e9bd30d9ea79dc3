package bitstream

import (
	"encoding/binary"
	"errors"
	"slices"
)

// Entry is what a Reader has arrived at.
type Entry uint8

// The kinds of entry.
const (
	Failure    Entry = iota // see Reader.Err
	EndOfBlock              // the reader is back in the enclosing block
	SubBlock                // Code is its ID; call Enter or Skip
	Record
)

// ErrTruncated is the error of a stream that ends in the middle of something.
var ErrTruncated = errors.New("unexpected end of the bitcode")

// Reader walks a stream. After the first error, it finds only Failure.
type Reader struct {
	// Code, Operands and Blob describe the last entry. The next one overwrites Operands.
	Code     uint64
	Operands []uint64
	Blob     []byte

	data      []byte
	at, start uint64 // in bits: the next to read, and the first of the last entry
	frame
	outer  []frame
	next   frame                // of the sub-block that was just announced
	shared map[uint64][][]field // by block ID; never changed once it is read
	err    error
}

// frame is the state of an open block.
type frame struct {
	width   uint64
	end     uint64 // in bits
	layouts [][]field
}

// NewReader returns a reader at the top level of data.
func NewReader(data []byte) Reader {
	return Reader{data: data, frame: frame{width: topLevelWidth, end: 8 * uint64(len(data))}}
}

// Fork returns a reader at the same place, which may be used on another goroutine. It cannot leave the current block.
func (r *Reader) Fork() Reader {
	fork := *r
	fork.Operands, fork.outer, fork.layouts = nil, nil, slices.Clip(r.layouts)
	return fork
}

// Resume moves r to the place of a fork, and keeps its buffers.
func (r *Reader) Resume(fork *Reader) {
	operands, outer := r.Operands[:0], r.outer[:0]
	*r = *fork
	r.Operands, r.outer = operands, outer
}

// Err returns the first error.
func (r *Reader) Err() error { return r.err }

// Offset returns the position, in bits, of the last entry.
func (r *Reader) Offset() uint64 { return r.start }

// Remaining returns the number of bits up to the end of the current block.
func (r *Reader) Remaining() uint64 { return r.end - min(r.at, r.end) }

func (r *Reader) fail(err error) {
	if r.err == nil {
		r.err = err
	}
}

const peekBits = 57

// peek returns at least the next peekBits bits, with zeros for those past the end.
func (r *Reader) peek() uint64 {
	if i := r.at >> 3; i+8 <= uint64(len(r.data)) {
		return binary.LittleEndian.Uint64(r.data[i:]) >> (r.at & 7)
	}
	return r.peekTail()
}

func (r *Reader) peekTail() uint64 {
	var tail [8]byte
	copy(tail[:], r.data[min(r.at>>3, uint64(len(r.data))):])
	return binary.LittleEndian.Uint64(tail[:]) >> (r.at & 7)
}

// Fixed reads a number of at most 32 bits. Past the end there are zeros: see Overrun.
func (r *Reader) Fixed(width uint64) uint64 {
	v := r.peek() & (1<<(width&63) - 1)
	r.at += width
	return v
}

// VBR reads a number in chunks of 1 to 32 bits.
func (r *Reader) VBR(width uint64) uint64 {
	more := uint64(1) << ((width - 1) & 63)
	var v uint64
	for shift := uint64(0); shift < 64; shift += max(width-1, 1) {
		chunk := r.peek()
		r.at += width
		if v |= chunk & (more - 1) << shift; chunk&more == 0 {
			return v
		}
	}
	r.fail(errors.New("a number has more than 64 bits"))
	return 0
}

// Overrun reports whether more was read than the current block holds.
func (r *Reader) Overrun() bool { return r.at > r.end }

func (r *Reader) align() { r.at = (r.at + 31) &^ 31 }

// Next advances to the next entry. It takes in the definitions of abbreviations on the way.
func (r *Reader) Next() Entry {
	for r.err == nil {
		r.start = r.at
		entry := Record
		switch id := r.Fixed(r.width); id {
		case endBlock:
			return r.leave()
		case enterBlock:
			entry = SubBlock
			r.blockHeader()
		case defineAbbrev:
			r.layouts = append(r.layouts, r.layout())
			continue
		case unabbreviated:
			r.plainRecord()
		default:
			r.abbreviatedRecord(id - firstDefined)
		}
		if r.Overrun() {
			r.fail(ErrTruncated)
		}
		if r.err == nil {
			return entry
		}
	}
	return Failure
}

func (r *Reader) leave() Entry {
	switch r.align(); {
	case r.Overrun():
		r.fail(ErrTruncated)
	case len(r.outer) == 0:
		r.fail(errors.New("a block ends that was never begun"))
	default:
		r.frame, r.outer = r.outer[len(r.outer)-1], r.outer[:len(r.outer)-1]
		return EndOfBlock
	}
	return Failure
}

func (r *Reader) blockHeader() {
	r.Code = r.VBR(8)
	r.next = frame{width: r.VBR(4), layouts: slices.Clip(r.shared[r.Code])}
	r.align()
	words := r.Fixed(32)
	if r.next.end = r.at + 32*words; r.next.end > r.end {
		r.fail(ErrTruncated)
	} else if r.next.width == 0 || r.next.width > 32 {
		r.fail(errors.New("a block has abbreviation IDs of an impossible width"))
	}
}

// Enter goes into the sub-block that Next has found.
func (r *Reader) Enter() { r.outer, r.frame = append(r.outer, r.frame), r.next }

// Skip passes over the sub-block that Next has found.
func (r *Reader) Skip() { r.at = r.next.end }

// BlockInfoID is the ID of the sub-block that ReadBlockInfo takes.
const BlockInfoID = blockInfoID

// ReadBlockInfo reads the sub-block that Next has found, which defines abbreviations for the blocks that follow.
func (r *Reader) ReadBlockInfo() {
	r.Enter()
	shared, block, chosen := map[uint64][][]field{}, uint64(0), false
	for r.err == nil {
		if r.peek()&(1<<r.width-1) == defineAbbrev && chosen {
			r.at += r.width
			shared[block] = append(shared[block], r.layout())
			continue
		}
		switch entry := r.Next(); {
		case entry == EndOfBlock:
			r.shared = shared
			return
		case entry == SubBlock:
			r.Skip()
		case entry == Record && r.Code == codeSetBlock && len(r.Operands) > 0:
			block, chosen = r.Operands[0], true
		}
	}
}
