package bitstream

import (
	"errors"
	"slices"
)

// count reads the length of a list, each of whose items takes at least the given number of bits.
func (r *Reader) count(width, itemBits uint64) int {
	n := r.VBR(width)
	if n > r.Remaining() || n*itemBits > r.Remaining() {
		r.fail(ErrTruncated)
		return 0
	}
	return int(n)
}

// maxLayout bounds the operands of an abbreviation. Literals take no room, so records could otherwise be of any size.
const maxLayout = 1024

// layout reads the definition of an abbreviation. Its first operand is the record's code. A malformed one is nil,
// and harmless unless it is used: Zig defines such.
func (r *Reader) layout() []field {
	n := r.count(5, 4)
	if n == 0 || n > maxLayout {
		r.fail(errors.New("an abbreviation has no operands, or too many"))
		return nil
	}
	layout, valid := make([]Operand, n), true
	for i := range layout {
		if r.Fixed(1) == 1 {
			layout[i] = Literal(r.VBR(8))
			continue
		}
		switch o := &layout[i]; encoding(r.peek() & 7) {
		case fixed, vbr:
			if o.encoding, o.value = encoding(r.Fixed(3)), r.VBR(5); o.value == 0 {
				*o = Literal(0)
			}
			valid = valid && o.value <= 32
		default:
			o.encoding = encoding(r.Fixed(3))
			valid = valid && (o.encoding == char6 || i > 0 && (o.encoding == blob || o.encoding == array && i == n-2))
		}
	}
	if n > 1 && layout[n-2].encoding == array {
		valid = valid && layout[n-1].encoding != literal && layout[n-1].encoding != blob
	}
	if !valid {
		return nil
	}
	fields := make([]field, n)
	for i, o := range layout {
		fields[i] = newField(o)
	}
	return fields
}

// A field is an operand of an abbreviation, prepared so that literals, fixed numbers and numbers of one chunk are read
// without telling them apart.
type field struct {
	Operand
	literal uint64
	mask    uint64
	unusual uint64 // the bit that calls for another way of reading; the highest always does
	width   uint8
}

func newField(o Operand) field {
	switch o.encoding {
	case literal:
		return field{Operand: o, literal: o.value}
	case fixed:
		return field{Operand: o, mask: 1<<o.value - 1, width: uint8(o.value)}
	case vbr:
		return field{Operand: o, mask: 1<<o.value - 1, unusual: 1 << (o.value - 1), width: uint8(o.value)}
	}
	return field{Operand: o, unusual: 1 << 63}
}

func (r *Reader) plainRecord() {
	r.Code, r.Blob, r.Operands = r.VBR(6), nil, r.Operands[:0]
	r.list(VBR(6))
}

// list appends the elements of an array to the operands.
func (r *Reader) list(element Operand) {
	width := element.value
	if element.encoding == char6 {
		width = 6
	}
	known, n := len(r.Operands), r.count(6, width)
	r.Operands = slices.Grow(r.Operands, n)[:known+n]
	switch items := r.Operands[known:]; element.encoding {
	case vbr:
		r.vbrs(items, width)
	case fixed:
		for i := range items {
			items[i] = r.Fixed(width)
		}
	default:
		for i := range items {
			items[i] = uint64(char6Alphabet[r.Fixed(6)])
		}
	}
}

// vbrs is VBR for each of items. It takes the chunks of all but the longest from one load.
func (r *Reader) vbrs(items []uint64, width uint64) {
	more := uint64(1) << ((width - 1) & 63)
	for i := range items {
		word := r.peek()
		v, used := word&(more-1), width
		for shift := width - 1; word&more != 0 && used+width <= peekBits; shift, used = shift+width-1, used+width {
			word >>= width & 63
			v |= word & (more - 1) << (shift & 63)
		}
		if word&more != 0 {
			v, used = r.VBR(width), 0
		}
		items[i], r.at = v, r.at+used
	}
}

func (r *Reader) scalar(o Operand) uint64 {
	switch o.encoding {
	case fixed:
		return r.Fixed(o.value)
	case vbr:
		return r.VBR(o.value)
	case char6:
		return uint64(char6Alphabet[r.Fixed(6)])
	}
	return o.value
}

func (r *Reader) abbreviatedRecord(index uint64) {
	if index >= uint64(len(r.layouts)) || r.layouts[index] == nil {
		r.fail(errors.New("a record uses an abbreviation that is malformed or not defined"))
		return
	}
	layout := r.layouts[index]
	r.Code, r.Blob = r.scalar(layout[0].Operand), nil
	operands, n := slices.Grow(r.Operands[:0], len(layout))[:len(layout)], 0
	for i := 1; i < len(layout); i++ {
		f := &layout[i]
		if bits := r.peek() | 1<<63; bits&f.unusual == 0 {
			operands[n], r.at = bits&f.mask|f.literal, r.at+uint64(f.width)
		} else if f.encoding == array {
			r.Operands = operands[:n]
			r.list(layout[len(layout)-1].Operand)
			return
		} else if f.encoding == blob {
			r.blob()
			continue
		} else {
			operands[n] = r.scalar(f.Operand)
		}
		n++
	}
	r.Operands = operands[:n]
}

func (r *Reader) blob() {
	n := uint64(r.count(6, 8))
	if r.align(); r.at+8*n > r.end {
		r.fail(ErrTruncated)
		return
	}
	r.Blob = r.data[r.at/8:][:n:n]
	r.at += 8 * n
	r.align()
}
