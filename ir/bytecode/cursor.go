package bytecode

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"math"
	"math/bits"
)

// A cursor reads a stretch of a file. Its methods do not return if the data is at fault.
type cursor struct {
	data []byte // the file up to the end of the stretch, so that pos is an offset in the file
	pos  int
}

func (c *cursor) failf(format string, args ...any) { c.failAt(c.pos, format, args...) }

func (c *cursor) failAt(offset int, format string, args ...any) {
	panic(&fault{offset: offset, message: fmt.Sprintf(format, args...)})
}

func (c *cursor) check(err error) {
	if err != nil {
		c.failf("%v", err)
	}
}

func (c *cursor) left() int { return len(c.data) - c.pos }

// finish requires that all of what is named has been read.
func (c *cursor) finish(what string) {
	if c.left() > 0 {
		c.failf("%d bytes are left over in %s", c.left(), what)
	}
}

func (c *cursor) bytes(n uint64) []byte {
	if n > uint64(c.left()) {
		c.failf("the data ends early: %d bytes are needed, and %d are left", n, c.left())
	}
	start := c.pos
	c.pos += int(n)
	return c.data[start:c.pos:c.pos]
}

// stretch returns a cursor for the next n bytes, and passes them.
func (c *cursor) stretch(n uint64) cursor {
	start := c.pos
	c.bytes(n)
	return cursor{c.data[:c.pos], start}
}

func (c *cursor) byte() byte {
	if c.pos >= len(c.data) {
		panic(&fault{offset: c.pos, message: "the data ends early: 1 bytes are needed, and 0 are left"})
	}
	c.pos++
	return c.data[c.pos-1]
}

func (c *cursor) bool() bool { return c.byte() != 0 }

// blob reads a length and that many bytes.
func (c *cursor) blob() []byte { return c.bytes(c.uint()) }

// terminated reads text that ends in a zero byte.
func (c *cursor) terminated() string {
	n := bytes.IndexByte(c.data[c.pos:], 0)
	if n < 0 {
		c.failf("a string has no end")
	}
	return string(c.bytes(uint64(n) + 1)[:n])
}

// uint reads an integer whose first byte has as many trailing zeros as there are further bytes.
func (c *cursor) uint() uint64 {
	if v, next := c.peek(); next <= len(c.data) {
		c.pos = next
		return v
	}
	return c.longUint()
}

// peek returns the next integer and where it ends, with no branch on its size. If it cannot be had from one word, the end is
// past that of the data.
func (c *cursor) peek() (v uint64, next int) {
	if c.pos+8 > cap(c.data) {
		return 0, math.MaxInt
	}
	word := binary.LittleEndian.Uint64(c.data[c.pos : c.pos+8])
	if uint8(word) == 0 {
		return 0, math.MaxInt
	}
	more := bits.TrailingZeros64(word)
	return word << ((56 - 8*more) & 63) >> ((57 - 7*more) & 63), c.pos + more + 1
}

func (c *cursor) longUint() uint64 {
	first := c.byte()
	if first == 0 {
		return binary.LittleEndian.Uint64(c.bytes(8))
	}
	more, value := bits.TrailingZeros8(first), uint64(first)
	for i, b := range c.bytes(uint64(more)) {
		value |= uint64(b) << (8 * (i + 1))
	}
	return value >> (more + 1)
}

// int reads an integer whose sign is its lowest bit.
func (c *cursor) int() int64 {
	v := c.uint()
	return int64(v>>1) ^ -int64(v&1)
}

func (c *cursor) uint32() uint32 {
	if v, next := c.peek(); next <= len(c.data) && v <= math.MaxUint32 {
		c.pos = next
		return uint32(v)
	}
	return uint32(c.atMost(c.longUint(), math.MaxUint32))
}

func (c *cursor) atMost(v, most uint64) uint64 {
	if v > most {
		c.failf("the number %d is above %d", v, most)
	}
	return v
}

// flagged reads an integer whose lowest bit is a flag.
func (c *cursor) flagged() (uint64, bool) {
	v := c.uint()
	return v >> 1, v&1 != 0
}

// count reads the length of a list that follows.
func (c *cursor) count() int {
	// Nearly all take one byte, and a branch on that lets the processor go on before it has the byte.
	if rest := c.data[c.pos:]; len(rest) > 0 && rest[0]&1 != 0 && int(rest[0]>>1) < len(rest) {
		c.pos++
		return int(rest[0] >> 1)
	}
	return c.fitting(c.uint())
}

// fitting checks that n items of at least a byte can follow, which makes it safe to allocate for them.
func (c *cursor) fitting(n uint64) int {
	if n > uint64(c.left()) {
		c.failf("the data ends early: %d items are announced, and %d bytes are left", n, c.left())
	}
	return int(n)
}

// index reads the number of an entry in a table of some size.
func (c *cursor) index(size int, what string) int {
	if i, next := c.peek(); next <= len(c.data) && i < uint64(size) {
		c.pos = next
		return int(i)
	}
	return c.within(c.longUint(), size, what)
}

func (c *cursor) within(i uint64, size int, what string) int {
	if i >= uint64(size) {
		c.failf("there is no %s %d: there are %d", what, i, size)
	}
	return int(i)
}

// alignment reads a power of 2.
func (c *cursor) alignment() uint32 {
	alignment := c.uint32()
	if bits.OnesCount32(alignment) != 1 {
		c.failf("the alignment %d is not a power of 2", alignment)
	}
	return alignment
}

// align passes the padding up to a multiple of alignment.
func (c *cursor) align(alignment uint32) {
	for uint32(c.pos)&(alignment-1) != 0 {
		if b := c.byte(); b != paddingByte {
			c.failAt(c.pos-1, "expected the padding byte %#x, got %#x", paddingByte, b)
		}
	}
}

// section reads the head of a section, and returns a cursor for its content.
func (c *cursor) section() (sectionID, cursor) {
	head := c.byte()
	id := sectionID(head &^ sectionAligned)
	if id >= numSections {
		c.failAt(c.pos-1, "unknown section %d", id)
	}
	length := c.uint()
	if head&sectionAligned != 0 {
		c.align(c.alignment())
	}
	return id, c.stretch(length)
}
