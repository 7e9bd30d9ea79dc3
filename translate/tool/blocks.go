package tool

import (
	"bufio"
	"io"
)

const blockSize = 128 << 10

// A blockWriter buffers what is written, and passes it on in whole blocks. A file takes large aligned writes in half the time
// of others, and a bufio.Writer alone would pass a long write on as it is. A failed write sticks, so Flush finds it.
type blockWriter struct{ buffer *bufio.Writer }

func newBlockWriter(w io.Writer) blockWriter { return blockWriter{bufio.NewWriterSize(w, blockSize)} }

// Write implements io.Writer.
func (w blockWriter) Write(data []byte) (n int, err error) {
	for n < len(data) && err == nil {
		var written int
		written, err = w.buffer.Write(data[n:min(n+blockSize, len(data))])
		n += written
	}
	return n, err
}

// Flush passes on the last block, which may be short.
func (w blockWriter) Flush() error { return w.buffer.Flush() }
