package lltext_test

import (
	"bytes"
	"flag"
	"fmt"
	"io"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

var update = flag.Bool("update", false, "rewrite the files in testdata")

func write(t *testing.T, m *lir.Module) string {
	t.Helper()
	text, err := lltext.Append(nil, m, lltext.Options{})
	require.NoError(t, err)
	return string(text)
}

func TestSamples(t *testing.T) {
	for _, sample := range samples {
		t.Run(sample.name, func(t *testing.T) {
			got, path := write(t, sample.build(newFixture())), "testdata/"+sample.name+".ll"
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
	x := newFixture()
	x.m.AddNamedMetadata("list", x.Tuple(x.Temporary()))
	var out bytes.Buffer
	require.EqualError(t, lltext.Write(&out, x.m, lltext.Options{}), "a temporary metadata node was never replaced")
	x.m.NewAlias("a", x.i8, 0)
	require.EqualError(t, lltext.Write(&out, x.m, lltext.Options{}), "@a has no target")
	assert.Zero(t, out.Len())
}

func TestTypeString(t *testing.T) {
	x := newFixture()
	typ := x.FuncType(x.NewStruct("a b"), []*lir.Type{x.VectorType(x.PointerType(1), 2, true)}, true)
	assert.Equal(t, `%"a b" (<vscale x 2 x ptr addrspace(1)>, ...)`, lltext.TypeString(typ))
}

// largeModule builds its bodies on the given number of goroutines, last first
// if there are several.
func largeModule(threads int) *lir.Module {
	const functions = 400
	x := newFixture()
	pair := x.namedStruct("pair", false, x.i32, x.i32)
	for i := range functions {
		x.m.NewFunction(fmt.Sprint("f", i), x.FuncType(x.void, []*lir.Type{x.ptr}, false), 0)
	}
	builders := make([]*lir.Builder, threads)
	for i := range builders {
		builders[i] = lir.NewBuilder(x.m)
	}
	parallel.For(functions, threads, func(worker, i int) {
		if threads > 1 {
			i = functions - 1 - i
		}
		f, local := x.m.Functions[i], *x
		b := builders[worker]
		local.b = b
		b.SetBlock(f.NewBlock())
		for j := range 50 {
			field := b.GEP(pair, lir.InBounds, f.Arg(0), x.Int64(x.i64, int64(j)), x.Int64(x.i32, 1))
			b.Store(b.Binary(lir.Add, lir.NSW, b.Load(x.i32, field), x.Int64(x.i32, int64(i+j))), field)
		}
		t := x.IntType(1 + i%90)
		call := local.intrinsic("llvm.ctpop", []*lir.Type{t}, x.Undef(t))
		call.SetMetadata(b.MDKind(fmt.Sprint("a", i%7)), x.Tuple(x.Int64(t, 1)))
		call.SetMetadata(b.MDKind(fmt.Sprint("b", i%5)), x.SelfTuple())
		b.Ret(nil)
	})
	return x.m
}

func TestTextDoesNotDependOnThreads(t *testing.T) {
	var serial, concurrent bytes.Buffer
	require.NoError(t, lltext.Write(&serial, largeModule(1), lltext.Options{Threads: 1}))
	require.NoError(t, lltext.Write(&concurrent, largeModule(4), lltext.Options{Threads: 4}))
	requireSameLines(t, serial.String(), concurrent.String())
}

func BenchmarkBuild(b *testing.B) {
	for b.Loop() {
		largeModule(1)
	}
}

func BenchmarkWrite(b *testing.B) {
	m := largeModule(1)
	text, _ := lltext.Append(nil, m, lltext.Options{})
	b.SetBytes(int64(len(text)))
	for b.Loop() {
		require.NoError(b, lltext.Write(io.Discard, m, lltext.Options{Threads: 1}))
	}
}
