package bitcode_test

import (
	"bytes"
	"encoding/binary"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/lirtest"
	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	bitcode "github.com/goir-dev/goir/targets/llvm-bitcode"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// readAsText returns the text of the module in a file, without the comments on predecessors.
func readAsText(file string, threads int) (string, error) {
	m, err := bitcode.Read(ir.NewSource("<stdin>", []byte(file)), bitcode.ReadOptions{Threads: threads})
	if err != nil {
		return "", err
	}
	text, err := lltext.Append(nil, m, lltext.WriteOptions{})
	return predecessors.ReplaceAllString(string(text), ""), err
}

func assertReadsAsLLVM(t *testing.T, file string) {
	t.Helper()
	got, err := readAsText(file, 0)
	require.NoError(t, err)
	assert.Equal(t, predecessors.ReplaceAllString(llvmtool.Run(t, file, "llvm-dis"), ""), got)
}

// ownBitcode returns the bitcode of each text in testdata/read, by its name.
func ownBitcode(t testing.TB) map[string]string {
	names, err := filepath.Glob("testdata/read/*.ll")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	files := map[string]string{}
	for _, name := range names {
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		m, err := lltext.Parse(ir.NewSource(name, text), lltext.ParseOptions{})
		require.NoError(t, err)
		var out bytes.Buffer
		require.NoError(t, bitcode.Write(&out, m, bitcode.WriteOptions{}))
		files[filepath.Base(name)] = out.String()
	}
	return files
}

func TestReadAgreesWithLLVM(t *testing.T) {
	for name, file := range ownBitcode(t) {
		t.Run(name, func(t *testing.T) {
			assertReadsAsLLVM(t, file)
			assertReadsAsLLVM(t, llvmtool.Run(t, llvmtool.Run(t, file, "llvm-dis"), "llvm-as"))
		})
	}
	assertReadsAsLLVM(t, assemble(t, edgeConstants(lirtest.New())))
}

func TestReadDoesNotDependOnThreads(t *testing.T) {
	file := write(t, lirtest.Large(1), 1)
	one, err := readAsText(file, 1)
	require.NoError(t, err)
	four, err := readAsText(file, 4)
	require.NoError(t, err)
	assert.True(t, one == four)
}

func wrap(file string) string {
	header, _ := binary.Append(nil, binary.LittleEndian, []uint32{0x0B17C0DE, 0, 20, uint32(len(file)), 7})
	return string(header) + file
}

func TestReadWrappedAndPadded(t *testing.T) {
	file := ownBitcode(t)["functions.ll"]
	want, err := readAsText(file, 1)
	require.NoError(t, err)
	for _, other := range []string{wrap(file) + strings.Repeat("\x00", 12), file + "\n\n\n\n"} {
		assert.True(t, bitcode.Detect([]byte(other)))
		got, err := readAsText(other, 1)
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
	assert.False(t, bitcode.Detect([]byte("BC")))

	_, err = readAsText(file+file[4:], 1)
	assert.ErrorContains(t, err, "several modules")
}

func TestEveryTruncationIsAnError(t *testing.T) {
	file := ownBitcode(t)["functions.ll"]
	for _, whole := range []string{file, wrap(file), stream(t, oldFiles[0].records)} {
		for n := range len(whole) {
			_, err := readAsText(whole[:n], 1)
			var diagnostic *ir.Diagnostic
			require.ErrorAs(t, err, &diagnostic, "%d of %d bytes", n, len(whole))
			require.Contains(t, diagnostic.Message, "at bit ")
		}
	}
}

func FuzzRead(f *testing.F) {
	for _, file := range ownBitcode(f) {
		f.Add([]byte(file))
	}
	for _, old := range oldFiles {
		f.Add([]byte(stream(f, old.records)))
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := bitcode.Read(ir.NewSource("fuzz.bc", data), bitcode.ReadOptions{Threads: 1})
		if err != nil {
			require.IsType(t, &ir.Diagnostic{}, err)
			return
		}
		require.NoError(t, lltext.Write(io.Discard, m, lltext.WriteOptions{}))
	})
}

func BenchmarkRead(b *testing.B) {
	var file bytes.Buffer
	require.NoError(b, bitcode.Write(&file, lirtest.Large(1), bitcode.WriteOptions{}))
	for b.Loop() {
		_, err := bitcode.Read(ir.NewSource("large.bc", file.Bytes()), bitcode.ReadOptions{Threads: 1})
		require.NoError(b, err)
	}
}
