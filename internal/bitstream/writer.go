package bitstream

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// Writer builds a stream in memory. The zero value is at the top level of an empty one.
type Writer struct {
	buf     []byte
	pending uint64 // the bits that do not fill a word yet
	used    uint   // how many they are
	scope
	outer []scope
}

// scope is an open block.
type scope struct {
	block *Block
	width uint // of an abbreviation ID
	start int  // of the contents, in buf
	blobs uint64
}

// maxBlobs is how many blob records a block has room for, since each defines an abbreviation.
const maxBlobs = 1

func (b *Block) idWidth() uint {
	return uint(bits.Len(uint(firstDefined + len(b.abbrevs) + maxBlobs - 1)))
}

// Bytes returns the stream up to the last full word. It is all of it after End, EndBody and Align.
func (w *Writer) Bytes() []byte { return w.buf }

// Grow makes room for n more bytes.
func (w *Writer) Grow(n int) { w.buf = slices.Grow(w.buf, n) }

// Fixed writes v, which must fit in the width of at most 32 bits.
func (w *Writer) Fixed(v uint64, width uint) {
	w.pending |= v << (w.used & 31)
	if w.used += width; w.used >= 32 {
		w.buf = binary.LittleEndian.AppendUint32(w.buf, uint32(w.pending))
		w.pending >>= 32
		w.used -= 32
	}
}

// VBR writes v in chunks of the given width, whose top bit says that another follows.
func (w *Writer) VBR(v uint64, width uint) {
	shift := (width - 1) & 31
	more := uint64(1) << shift
	for ; v >= more; v >>= shift {
		w.Fixed(v&(more-1)|more, width)
	}
	w.Fixed(v, width)
}

// Align pads the stream to a multiple of 32 bits.
func (w *Writer) Align() { w.Fixed(0, -w.used&31) }

func (w *Writer) header(id uint64, width uint) {
	w.Fixed(enterBlock, max(w.width, topLevelWidth))
	w.VBR(id, 8)
	w.VBR(uint64(width), 4)
	w.Align()
}

// Begin opens a block.
func (w *Writer) Begin(b *Block) {
	w.header(b.id, b.idWidth())
	w.Fixed(0, 32)
	w.BeginBody(b)
}

// End closes the block that Begin opened.
func (w *Writer) End() {
	start := w.start
	words := len(w.EndBody()) / 4
	binary.LittleEndian.PutUint32(w.buf[start-4:], uint32(words))
}

// BeginBody starts the contents of a block that another writer will Splice. That lets blocks be written side by side.
func (w *Writer) BeginBody(b *Block) {
	w.outer = append(w.outer, w.scope)
	w.scope = scope{block: b, width: b.idWidth(), start: len(w.buf)}
}

// EndBody returns what was written since BeginBody. The bytes are good until Reset.
func (w *Writer) EndBody() []byte {
	w.Fixed(endBlock, w.width)
	w.Align()
	body, last := w.buf[w.start:], len(w.outer)-1
	w.scope, w.outer = w.outer[last], w.outer[:last]
	return body
}

// Reset empties the stream, and keeps its memory.
func (w *Writer) Reset() { *w = Writer{buf: w.buf[:0], outer: w.outer[:0]} }

// Splice writes a block whose contents came from EndBody.
func (w *Writer) Splice(b *Block, body []byte) {
	w.header(b.id, b.idWidth())
	w.Fixed(uint64(len(body)/4), 32)
	w.buf = append(w.buf, body...)
}

// BlockInfo writes the abbreviations of the given kinds of block.
func (w *Writer) BlockInfo(blocks ...*Block) {
	w.Begin(NewBlock(blockInfoID))
	for _, b := range blocks {
		w.Record(codeSetBlock, b.id)
		for _, a := range b.abbrevs {
			if a.hasArray {
				w.define(a.code, a.scalars, Array(), a.element)
			} else {
				w.define(a.code, a.scalars)
			}
		}
	}
	w.End()
}

func (w *Writer) define(code uint64, scalars []Operand, tail ...Operand) {
	all := slices.Concat([]Operand{Literal(code)}, scalars, tail)
	w.Fixed(defineAbbrev, w.width)
	w.VBR(uint64(len(all)), 5)
	for _, o := range all {
		if o.encoding == literal {
			w.Fixed(1, 1)
			w.VBR(o.value, 8)
			continue
		}
		w.Fixed(uint64(o.encoding)<<1, 4)
		if o.encoding == fixed || o.encoding == vbr {
			w.VBR(o.value, 5)
		}
	}
}

func (w *Writer) operand(o Operand, v uint64) {
	switch o.encoding {
	case fixed:
		w.Fixed(v, uint(o.value))
	case vbr:
		w.VBR(v, uint(o.value))
	case char6:
		w.Fixed(uint64(char6Of(v)), 6)
	}
}

// Record writes a record in the open block.
func (w *Writer) Record(code uint64, operands ...uint64) {
	for _, a := range w.block.layouts(code) {
		if a.holds(operands) {
			w.abbreviated(a, operands, 0)
			return
		}
	}
	w.inFull(code, operands, 0)
}

// abbreviated writes a record but for its last elements, of which the caller has more.
func (w *Writer) abbreviated(a *abbrev, operands []uint64, more int) {
	w.Fixed(a.id, w.width)
	for i, o := range a.scalars {
		w.operand(o, operands[i])
	}
	if a.hasArray {
		elements := operands[len(a.scalars):]
		w.VBR(uint64(len(elements)+more), 6)
		for _, v := range elements {
			w.operand(a.element, v)
		}
	}
}

// inFull is abbreviated for a record that has no abbreviation.
func (w *Writer) inFull(code uint64, operands []uint64, more int) {
	w.Fixed(unabbreviated, w.width)
	w.VBR(code, 6)
	w.VBR(uint64(len(operands)+more), 6)
	for _, v := range operands {
		w.VBR(v, 6)
	}
}

// Text writes a record whose operands are first, and then the bytes of text.
func (w *Writer) Text(code uint64, text string, first ...uint64) {
	element := VBR(6)
	layouts := w.block.layouts(code)
	if i := slices.IndexFunc(layouts, func(a *abbrev) bool {
		return a.hasArray && a.holds(first) && holdsAll(a.element, []byte(text))
	}); i >= 0 {
		w.abbreviated(layouts[i], first, len(text))
		element = layouts[i].element
	} else {
		w.inFull(code, first, len(text))
	}
	w.Grow(len(text))
	for i := range len(text) {
		w.operand(element, uint64(text[i]))
	}
}

// Sequence writes a record of n operands, which need not all be in memory as integers.
func (w *Writer) Sequence(code uint64, n int, operand func(i int) uint64) {
	w.inFull(code, nil, n)
	for i := range n {
		w.VBR(operand(i), 6)
	}
}

// Blob writes a record whose operands are first, and then data as it is. A block can have one such record.
func (w *Writer) Blob(code uint64, data []byte, first ...uint64) {
	if w.blobs++; w.blobs > maxBlobs {
		panic("bitstream: too many blobs in a block")
	}
	w.define(code, slices.Repeat([]Operand{VBR(6)}, len(first)), Operand{encoding: blob})
	w.Fixed(firstDefined+uint64(len(w.block.abbrevs))+w.blobs-1, w.width)
	for _, v := range first {
		w.VBR(v, 6)
	}
	w.VBR(uint64(len(data)), 6)
	w.Align()
	w.buf = append(append(w.buf, data...), make([]byte, -len(data)&3)...)
}
