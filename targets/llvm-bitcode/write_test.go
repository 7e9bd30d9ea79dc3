package bitcode_test

import (
	"bytes"
	"io"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/lirtest"
	bitcode "github.com/goir-dev/goir/targets/llvm-bitcode"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

func write(t *testing.T, m *lir.Module, threads int) string {
	t.Helper()
	var out bytes.Buffer
	require.NoError(t, bitcode.Write(&out, m, bitcode.WriteOptions{Threads: threads}))
	return out.String()
}

func TestFileHasMagicAndStringTable(t *testing.T) {
	x := lirtest.New()
	x.Module.NewVariable("first", x.I8, 0).Comdat = x.Module.Comdat("first")
	x.Module.NewVariable("second", x.I8, 0)
	code := write(t, x.Module, 1)
	assert.Equal(t, "BC\xC0\xDE", code[:4])
	assert.Equal(t, "firstsecond\x00\x00\x00\x00\x00", code[len(code)-16:])
	assert.NotContains(t, code, "firstfirst", "a global shares the name of its comdat")
}

func TestBytesDoNotDependOnThreads(t *testing.T) {
	assert.True(t, write(t, lirtest.Large(1), 1) == write(t, lirtest.Large(4), 4))
}

func TestIncompleteModuleWritesNothing(t *testing.T) {
	define := func(x *lirtest.Fixture) *lir.Function {
		f := x.Module.NewFunction("f", x.FuncType(x.Void, nil, false), 0)
		x.Builder.SetBlock(f.NewBlock())
		return f
	}
	for message, build := range map[string]func(*lirtest.Fixture){
		"a temporary metadata node was never replaced": func(x *lirtest.Fixture) {
			x.Module.AddNamedMetadata("list", x.Tuple(x.Temporary()))
		},
		"@a has no target":                    func(x *lirtest.Fixture) { x.Module.NewAlias("a", x.I8, 0) },
		"@f has a block without a terminator": func(x *lirtest.Fixture) { define(x) },
		"@f uses a value or a block that is not in its body": func(x *lirtest.Fixture) {
			x.Builder.Br(define(x).NewDetachedBlock())
		},
		"@g is used but is not in the module": func(x *lirtest.Fixture) {
			x.Module.NewVariable("v", x.Ptr, 0).Init = lir.NewModule(x.Context, "").NewVariable("g", x.I8, 0).Addr()
		},
		"LLVM 22 cannot read the attribute hybrid_patchable from bitcode; write text instead": func(x *lirtest.Fixture) {
			x.Module.NewFunction("f", x.FuncType(x.Void, nil, false), 0).Attrs.Func =
				x.Attrs(lir.Attr{Kind: lir.AttrHybridPatchable})
		},
		`bitcode cannot hold the zero byte in attribute "key"`: func(x *lirtest.Fixture) {
			x.Module.NewVariable("v", x.I8, 0).Attrs = x.Attrs(lir.StringAttr("key", "a\x00b"))
		},
	} {
		x := lirtest.New()
		build(x)
		var out bytes.Buffer
		assert.EqualError(t, bitcode.Write(&out, x.Module, bitcode.WriteOptions{}), message)
		assert.Zero(t, out.Len())
	}
}

func BenchmarkWrite(b *testing.B) {
	m := lirtest.Large(1)
	for b.Loop() {
		require.NoError(b, bitcode.Write(io.Discard, m, bitcode.WriteOptions{Threads: 1}))
	}
}
