package tool

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

type writeLog [][]byte

func (l *writeLog) Write(data []byte) (int, error) {
	*l = append(*l, bytes.Clone(data))
	return len(data), nil
}

func TestBlockWriterPassesOnWholeBlocks(t *testing.T) {
	var log writeLog
	var want []byte
	w := newBlockWriter(&log)
	for i, size := range []int{blockSize + 1, 0, 7, 3*blockSize + 5, blockSize - 13, blockSize, 9} {
		data := bytes.Repeat([]byte{byte(i)}, size)
		n, err := w.Write(data)
		require.NoError(t, err)
		assert.Equal(t, size, n)
		want = append(want, data...)
	}
	require.NoError(t, w.Flush())

	assert.True(t, bytes.Equal(want, bytes.Join(log, nil)))
	for _, block := range log[:len(log)-1] {
		assert.Equal(t, blockSize, len(block))
	}
}
