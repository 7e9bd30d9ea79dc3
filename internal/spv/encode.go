package spv

import (
	"encoding/binary"
	"io"
	"slices"
)

const (
	// Magic is the first word of a module.
	Magic = 0x07230203
	// MaxWords is the length of the longest instruction, its first word included.
	MaxWords = 0xFFFF

	headerWords = 5
)

// An ID names a result. None is 0.
type ID = uint32

// A Header is what stands before a module's instructions.
type Header struct {
	Major, Minor uint8
	// Generator names the tool that wrote the module.
	Generator uint32
	// Bound is greater than every id. A decoded one is only the module's claim: size nothing by it.
	Bound ID
}

// A Section is a run of encoded instructions. The zero Section is empty. Its methods allocate only to grow it.
type Section struct {
	// Words may be read, and changed in place.
	Words []uint32
}

// Add appends a whole instruction, which must have fewer than MaxWords operand words.
func (s *Section) Add(op Op, operands ...uint32) {
	s.Words = append(append(s.Words, uint32(len(operands)+1)<<16|uint32(op)), operands...)
}

// Begin starts an instruction with its first operands, and returns the place to pass to End.
func (s *Section) Begin(op Op, operands ...uint32) (start int) {
	start = len(s.Words)
	s.Words = append(append(s.Words, uint32(op)), operands...)
	return start
}

// Word appends an operand word to the instruction that was begun.
func (s *Section) Word(w uint32) { s.Words = append(s.Words, w) }

// End finishes the instruction that was begun at start. If that has more than MaxWords, it is removed and End returns
// false.
func (s *Section) End(start int) bool {
	count := len(s.Words) - start
	if count > MaxWords {
		s.Words = s.Words[:start]
		return false
	}
	s.Words[start] |= uint32(count) << 16
	return true
}

// AppendString appends the words of a literal string, which must not hold a zero byte.
func AppendString(words []uint32, text string) []uint32 {
	for ; len(text) >= 4; text = text[4:] {
		words = append(words, uint32(text[0])|uint32(text[1])<<8|uint32(text[2])<<16|uint32(text[3])<<24)
	}
	var last uint32
	for i := range len(text) {
		last |= uint32(text[i]) << (8 * i)
	}
	return append(words, last)
}

// AppendModule appends a header and then sections to dst, in little-endian order.
func AppendModule(dst []byte, h Header, sections ...Section) []byte {
	size := headerWords
	for _, s := range sections {
		size += len(s.Words)
	}
	dst = slices.Grow(dst, 4*size)
	dst = h.appendTo(dst)
	for _, s := range sections {
		dst = appendWords(dst, s.Words)
	}
	return dst
}

// WriteModule writes what [AppendModule] appends, without holding all of it at once.
func WriteModule(w io.Writer, h Header, sections ...Section) error {
	const worthAWrite = 128 << 10
	pending := h.appendTo(nil)
	for _, s := range sections {
		if len(pending) >= worthAWrite {
			if _, err := w.Write(pending); err != nil {
				return err
			}
			pending = pending[:0]
		}
		pending = appendWords(pending, s.Words)
	}
	_, err := w.Write(pending)
	return err
}

func (h Header) appendTo(dst []byte) []byte {
	return appendWords(dst, []uint32{Magic, uint32(h.Major)<<16 | uint32(h.Minor)<<8, h.Generator, h.Bound, 0})
}

func appendWords(dst []byte, words []uint32) []byte {
	start := len(dst)
	dst = slices.Grow(dst, 4*len(words))[:start+4*len(words)]
	for i, w := range words {
		binary.LittleEndian.PutUint32(dst[start+4*i:], w)
	}
	return dst
}
