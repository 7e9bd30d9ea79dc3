package tool

import (
	"bytes"
	"compress/gzip"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReleasedInputStaysReadable(t *testing.T) {
	text := bytes.Repeat([]byte("a line of text\n"), largeInput/8)
	var packed bytes.Buffer
	w, err := gzip.NewWriterLevel(&packed, gzip.NoCompression)
	require.NoError(t, err)
	_, err = w.Write(text)
	require.NoError(t, err)
	require.NoError(t, w.Close())

	for name, content := range map[string][]byte{"plain": text, "packed": packed.Bytes()} {
		path := filepath.Join(t.TempDir(), name)
		require.NoError(t, os.WriteFile(path, content, 0o666))
		source, err := (&command{ownsHeap: true}).readInput(path)
		require.NoError(t, err)
		assert.Equal(t, name == "plain", source.OnRelease != nil)
		for _, part := range [][2]int{{0, 0}, {1, 2}, {100, 100_000}, {len(text), len(text)}, {0, len(text)}} {
			source.Release(part[0], part[1])
			assert.True(t, bytes.Equal(text, source.Data()), name, part)
		}
	}
}
