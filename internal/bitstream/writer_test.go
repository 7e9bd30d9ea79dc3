package bitstream

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestBitsFillWordsFromBelow(t *testing.T) {
	var w Writer
	w.Fixed(0b101, 3)
	w.VBR(27, 4) // 1011, then 0011
	w.Fixed(0xFFFFFFFF, 32)
	w.Align()
	w.Align()
	assert.Equal(t, []byte{0b11011101, 0b11111001, 0xFF, 0xFF, 0xFF, 0b111, 0, 0}, w.Bytes())
}

func TestChar6(t *testing.T) {
	var alphabet [64]byte
	count := 0
	for c := range uint64(256) {
		if i := char6Of(c); i >= 0 {
			alphabet[i] = byte(c)
			count++
		}
	}
	assert.Equal(t, char6Alphabet, string(alphabet[:]))
	assert.Equal(t, len(alphabet), count)
}

func testBlock() *Block {
	return NewBlock(8).Abbreviate(1, Literal(9), Fixed(2)).Abbreviate(1, VBR(4), Array(), Char6())
}

func body(write func(*Writer)) []byte {
	var w Writer
	w.BeginBody(testBlock())
	write(&w)
	return w.EndBody()
}

func TestRecordTakesTheFirstLayoutThatHoldsIt(t *testing.T) {
	for _, c := range []struct {
		operands []uint64
		id       byte
	}{
		{[]uint64{9, 3}, 4}, {[]uint64{9}, 5}, {[]uint64{9, 'a', '_'}, 5},
		{[]uint64{9, 4}, unabbreviated}, {[]uint64{8, 3}, unabbreviated}, {nil, unabbreviated},
	} {
		assert.Equal(t, c.id, body(func(w *Writer) { w.Record(1, c.operands...) })[0]&7, c.operands)
	}
}

func TestTextIsARecordOfBytes(t *testing.T) {
	for _, c := range []byte{'a', ' ', 0xFF} {
		assert.Equal(t, body(func(w *Writer) { w.Record(1, 7, uint64(c)) }),
			body(func(w *Writer) { w.Text(1, string([]byte{c}), 7) }))
	}
}

func TestSpliceEqualsWritingInPlace(t *testing.T) {
	contents := func(w *Writer) {
		w.Record(1, 9, 3)
		w.Blob(2, []byte("abcde"), 1)
	}
	var direct, spliced Writer
	direct.Begin(testBlock())
	contents(&direct)
	direct.End()
	spliced.Splice(testBlock(), body(contents))
	assert.Equal(t, direct.Bytes(), spliced.Bytes())
	assert.Equal(t, len(direct.Bytes())/4-2, int(direct.Bytes()[4]), "the length in words")
	assert.Contains(t, string(direct.Bytes()), "abcde\x00\x00\x00")
}
