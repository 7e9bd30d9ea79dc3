package tool_test

import (
	"bytes"
	"compress/gzip"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/translate"
	"github.com/goir-dev/goir/translate/tool"
)

func gzipped(text string) string {
	var packed bytes.Buffer
	w := gzip.NewWriter(&packed)
	_, _ = io.WriteString(w, text)
	_ = w.Close()
	return packed.String()
}

func zstandard(text string) string {
	w, _ := zstd.NewWriter(nil, zstd.WithZeroFrames(true), zstd.WithEncoderConcurrency(1))
	return string(w.EncodeAll([]byte(text), nil))
}

var packers = map[string]func(string) string{"gzip": gzipped, "zstd": zstandard}

// runCopy runs a translation that copies its input in writes of a given size.
func runCopy(t *testing.T, chunk int, stdin string, args ...string) (stdout, stderr string) {
	registry := translate.NewRegistry()
	require.NoError(t, registry.Add(translate.FileToFile("copy", "",
		func(_ *ir.Context, src *ir.Source, w io.Writer, _ *translate.Options) error {
			_, err := io.CopyBuffer(struct{ io.Writer }{w}, struct{ io.Reader }{bytes.NewReader(src.Data())}, make([]byte, chunk))
			return err
		})))
	var out, diagnostics strings.Builder
	status := tool.Run(registry, append([]string{"probe", "--copy"}, args...), strings.NewReader(stdin), &out, &diagnostics)
	assert.Equal(t, diagnostics.Len() > 0, status != 0)
	return out.String(), diagnostics.String()
}

func TestCompressedInput(t *testing.T) {
	repetitive := strings.Repeat("ab", 1<<20) // It grows enough to be read twice.
	for name, pack := range packers {
		for packed, want := range map[string]string{pack(""): "", pack("a") + pack("b"): "ab", pack(repetitive): repetitive} {
			stdout, stderr := runCopy(t, 4096, packed)
			assert.True(t, stdout == want, "%s: got %d bytes for %d", name, len(stdout), len(want))
			assert.Empty(t, stderr, name)
		}
	}
	stdout, _ := runCopy(t, 4096, "\x50\x2a\x4d\x18\x01\x00\x00\x00x"+zstandard("after a skippable frame"))
	assert.Equal(t, "after a skippable frame", stdout)
}

func TestDamagedCompressedInput(t *testing.T) {
	for name, pack := range packers {
		packed := pack("some text to damage")
		damaged := []string{packed + "trailing rubbish", strings.Replace(packed, packed[len(packed)-4:], "oops", 1)}
		for length := 4; length < len(packed); length++ {
			damaged = append(damaged, packed[:length])
		}
		for _, input := range damaged {
			stdout, stderr := runCopy(t, 4096, input)
			assert.Empty(t, stdout)
			assert.Contains(t, stderr, "<stdin>:0:0: error: cannot decompress the "+name+" data: ", "%q", input)
		}
	}
	_, stderr := runCopy(t, 4096, "\x28\xb5\x2f\xfd\x00\xa8\x01\x00\x00")
	assert.Contains(t, stderr, "its window is larger than 128 MiB")
}

func TestDecompressedSizeLimit(t *testing.T) {
	for name, pack := range packers {
		stdout, _ := runCopy(t, 4096, pack("12345"), "--max-decompressed-size=5")
		assert.Equal(t, "12345", stdout, name)
		_, stderr := runCopy(t, 4096, pack("123")+pack("456"), "--max-decompressed-size=5")
		assert.Contains(t, stderr, "limit of 5 bytes; --max-decompressed-size raises it", name)
	}
}

func TestCompressedOutput(t *testing.T) {
	var long strings.Builder
	for i := range 30_000 {
		fmt.Fprintln(&long, "line", i*i)
	}
	for extension, magic := range map[string]string{".gz": "\x1f\x8b", ".zst": "\x28\xb5\x2f\xfd"} {
		for _, text := range []string{"", long.String()} {
			name := filepath.Join(t.TempDir(), "out"+extension)
			var results [][]byte
			for _, chunk := range []int{7, 100_001} {
				runCopy(t, chunk, text, "-o", name)
				packed, err := os.ReadFile(name)
				require.NoError(t, err)
				results = append(results, packed)
			}
			assert.True(t, bytes.HasPrefix(results[0], []byte(magic)), extension)
			assert.True(t, bytes.Equal(results[0], results[1]), "%s depends on the sizes of the writes", extension)
			stdout, _ := runCopy(t, 4096, "", name)
			assert.True(t, stdout == text, extension)
		}
	}
}
