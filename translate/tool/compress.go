package tool

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"path/filepath"

	"github.com/klauspost/compress/gzip"
	"github.com/klauspost/compress/zstd"

	"github.com/goir-dev/goir/ir"
)

// A compression is the name of a format that files are wrapped in.
type compression string

const (
	uncompressed   compression = ""
	gzipCompressed compression = "gzip"
	zstdCompressed compression = "zstd"
)

// compressionNamed returns the compression that the extension of a file asks for.
func compressionNamed(path string) compression {
	switch filepath.Ext(path) {
	case ".gz":
		return gzipCompressed
	case ".zst", ".zstd":
		return zstdCompressed
	}
	return uncompressed
}

// compressionOf returns the compression whose magic number starts data.
func compressionOf(data []byte) compression {
	const gzipMagic, zstdMagic, zstdSkippableMagic = 0x088b1f, 0xfd2fb528, 0x184d2a50
	if len(data) < 4 {
		return uncompressed
	}
	switch magic := binary.LittleEndian.Uint32(data); {
	case magic&0xffffff == gzipMagic:
		return gzipCompressed
	case magic == zstdMagic, magic&^0xf == zstdSkippableMagic:
		return zstdCompressed
	}
	return uncompressed
}

// newWriter returns a compressor whose output depends on nothing but the bytes that it gets.
func (c compression) newWriter(w io.Writer) (io.WriteCloser, error) {
	if c == gzipCompressed {
		return gzip.NewWriter(w), nil
	}
	return zstd.NewWriter(w, zstd.WithEncoderConcurrency(1), zstd.WithZeroFrames(true))
}

// read decompresses packed into w, and stops after limit bytes.
func (c compression) read(w io.Writer, packed []byte, limit int64) (int64, error) {
	const maxWindow = 128 << 20 // as in the zstd command; a frame's header decides how much is allocated
	if c == gzipCompressed {
		r, err := gzip.NewReader(bytes.NewReader(packed))
		if err != nil {
			return 0, err
		}
		return io.Copy(w, io.LimitReader(r, limit))
	}
	r, err := zstd.NewReader(bytes.NewReader(packed), zstd.WithDecoderConcurrency(1), zstd.WithDecoderMaxWindow(maxWindow))
	if err != nil {
		return 0, err
	}
	defer r.Close()
	n, err := io.Copy(w, io.LimitReader(r, limit))
	if errors.Is(err, zstd.ErrWindowSizeExceeded) || errors.Is(err, zstd.ErrDecoderSizeExceeded) {
		err = fmt.Errorf("its window is larger than %d MiB; compress it with --long=27 at most", maxWindow>>20)
	}
	return n, err
}

// decompress returns what is in data, or data itself if it is not compressed.
func decompress(data []byte, limits *ir.Limits) ([]byte, error) {
	format := compressionOf(data)
	if format == uncompressed {
		return data, nil
	}
	// What grows more than a real file does is measured before it is kept, so refusing it takes little memory.
	const usualGrowth, least, most = 64, 1 << 20, 128 << 20
	first := keeper{room: min(least+usualGrowth*int64(len(data)), most)}
	size, err := format.read(&first, data, limits.Of(ir.LimitDecompressedSize)+1)
	if err := limits.Check(ir.LimitDecompressedSize, size); err != nil {
		return nil, err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot decompress the %s data: %w", format, err)
	}
	if first.room >= 0 {
		return bytes.Join(first.chunks, nil), nil
	}
	content := bytes.NewBuffer(make([]byte, 0, size+bytes.MinRead))
	_, err = format.read(content, data, size)
	return content.Bytes(), err
}

// A keeper keeps what is written to it, unless that is more than there is room for.
type keeper struct {
	chunks [][]byte
	room   int64
}

// Write implements io.Writer.
func (k *keeper) Write(data []byte) (int, error) {
	if k.room -= int64(len(data)); k.room >= 0 {
		k.chunks = append(k.chunks, bytes.Clone(data))
	} else {
		k.chunks = nil
	}
	return len(data), nil
}
