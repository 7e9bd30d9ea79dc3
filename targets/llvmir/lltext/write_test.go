package lltext_test

import (
	"bytes"
	"flag"
	"io"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/lirtest"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

func write(t *testing.T, m *lir.Module) string {
	t.Helper()
	text, err := lltext.Append(nil, m, lltext.WriteOptions{})
	require.NoError(t, err)
	return string(text)
}

func TestSamples(t *testing.T) {
	for _, sample := range lirtest.Samples() {
		t.Run(sample.Name, func(t *testing.T) {
			got, path := write(t, sample.Build(lirtest.New())), "testdata/"+sample.Name+".ll"
			if *update {
				require.NoError(t, os.WriteFile(path, []byte(got), 0o644))
			}
			want, err := os.ReadFile(path)
			require.NoError(t, err)
			assert.Equal(t, string(want), got)
		})
	}
}

func TestIncompleteModuleWritesNothing(t *testing.T) {
	x := lirtest.New()
	x.Module.AddNamedMetadata("list", x.Tuple(x.Temporary()))
	var out bytes.Buffer
	require.EqualError(t, lltext.Write(&out, x.Module, lltext.WriteOptions{}), "a temporary metadata node was never replaced")
	x.Module.NewAlias("a", x.I8, 0)
	require.EqualError(t, lltext.Write(&out, x.Module, lltext.WriteOptions{}), "@a has no target")
	assert.Zero(t, out.Len())
}

func TestTypeString(t *testing.T) {
	x := lirtest.New()
	typ := x.FuncType(x.NewStruct("a b"), []*lir.Type{x.VectorType(x.PointerType(1), 2, true)}, true)
	assert.Equal(t, `%"a b" (<vscale x 2 x ptr addrspace(1)>, ...)`, lltext.TypeString(typ))
}

func TestTextDoesNotDependOnThreads(t *testing.T) {
	var serial, concurrent bytes.Buffer
	require.NoError(t, lltext.Write(&serial, lirtest.Large(1), lltext.WriteOptions{Threads: 1}))
	require.NoError(t, lltext.Write(&concurrent, lirtest.Large(4), lltext.WriteOptions{Threads: 4}))
	requireSameLines(t, serial.String(), concurrent.String())
}

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		lirtest.Large(1)
	}
}

func BenchmarkWrite(b *testing.B) {
	m := lirtest.Large(1)
	text, _ := lltext.Append(nil, m, lltext.WriteOptions{})
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		require.NoError(b, lltext.Write(io.Discard, m, lltext.WriteOptions{Threads: 1}))
	}
}
