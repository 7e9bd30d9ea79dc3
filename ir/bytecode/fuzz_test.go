package bytecode_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/bytecode"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/dialect/dlti"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/dialect/spirv"
)

func readerContext() *ir.Context {
	ctx := ir.NewContext(builtin.Dialect, affine.Dialect, arith.Dialect, cf.Dialect, dlti.Dialect, funcs.Dialect,
		llvm.Dialect, memref.Dialect, scf.Dialect, spirv.Dialect)
	ctx.AllowUnregistered = true
	return ctx
}

// A shortWriter takes so many bytes and no more.
type shortWriter struct{ left int }

var errEnough = errors.New("enough")

func (w *shortWriter) Write(p []byte) (int, error) {
	if w.left -= len(p); w.left < 0 {
		return 0, errEnough
	}
	return len(p), nil
}

// readAnything requires that data is refused with a message, or gives IR that can be printed.
func readAnything(t *testing.T, data []byte) (accepted bool) {
	root, err := bytecode.Read(readerContext(), ir.NewSource("in", data), asm.ParseOptions{})
	if err != nil {
		require.NotEmpty(t, ir.Diagnostics(err)[0].Message)
		return false
	}
	if err := asm.Print(&shortWriter{1 << 20}, root, asm.PrintOptions{Verified: true, DebugInfo: true}); !errors.Is(err, errEnough) {
		require.NoError(t, err)
	}
	return true
}

func FuzzRead(f *testing.F) {
	paths, err := filepath.Glob("testdata/reference/*.mlirbc")
	require.NoError(f, err)
	require.NotEmpty(f, paths)
	for _, path := range paths {
		data, err := os.ReadFile(path)
		require.NoError(f, err)
		f.Add(data)
	}
	f.Fuzz(func(t *testing.T, data []byte) { readAnything(t, data) })
}
