package bitstream

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReaderFindsWhatWasWritten(t *testing.T) {
	block := NewBlock(9).Abbreviate(1, Literal(7), Fixed(3), VBR(4)).Abbreviate(2, Array(), Char6()).
		Abbreviate(3, Array(), Fixed(32))
	records := [][]uint64{{1, 7, 5, 1<<64 - 1}, {1, 8}, {2, 'a', 'Z', '_'}, {2, ' '}, {3, 1<<32 - 1, 0}, {4}}
	var w Writer
	w.BlockInfo(block)
	w.Begin(block)
	for _, record := range records {
		w.Record(record[0], record[1:]...)
	}
	w.Begin(NewBlock(10))
	w.Blob(5, []byte("bytes"), 6)
	w.End()
	w.End()

	r := NewReader(w.Bytes())
	require.Equal(t, SubBlock, r.Next())
	r.ReadBlockInfo()
	require.Equal(t, SubBlock, r.Next())
	r.Enter()
	for _, record := range records {
		require.Equal(t, Record, r.Next())
		assert.Equal(t, record, append([]uint64{r.Code}, r.Operands...))
	}
	require.Equal(t, SubBlock, r.Next())
	fork := r.Fork()
	r.Skip()
	assert.Equal(t, EndOfBlock, r.Next())
	assert.Zero(t, r.Remaining())

	fork.Enter()
	require.Equal(t, Record, fork.Next())
	assert.Equal(t, []uint64{6}, fork.Operands)
	assert.Equal(t, "bytes", string(fork.Blob))
}

func TestReaderDoesNotBelieveALength(t *testing.T) {
	var w Writer
	w.Fixed(unabbreviated, topLevelWidth)
	w.VBR(1, 6)
	w.VBR(1<<60, 6)
	w.Align()
	r := NewReader(w.Bytes())
	assert.Equal(t, Failure, r.Next())
	assert.ErrorIs(t, r.Err(), ErrTruncated)
}

func TestMalformedAbbreviationFailsOnlyWhenUsed(t *testing.T) {
	const width = 3
	var w Writer
	w.Fixed(defineAbbrev, width)
	w.VBR(1, 5)
	w.Fixed(uint64(array)<<1, 4) // with no element
	w.Fixed(unabbreviated, width)
	w.Fixed(1, 12)
	w.Fixed(firstDefined, width)
	w.Align()
	r := NewReader(w.Bytes())
	r.width = width
	assert.Equal(t, Record, r.Next())
	assert.Equal(t, Failure, r.Next())
	assert.ErrorContains(t, r.Err(), "malformed")
}
