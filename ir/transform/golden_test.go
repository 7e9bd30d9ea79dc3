package transform_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/transform"
)

// TestGolden runs each testdata/NAME.mlir through the pipeline on its first line. NAME.golden is what mlir-opt prints.
func TestGolden(t *testing.T) {
	inputs, err := filepath.Glob("testdata/*.mlir")
	require.NoError(t, err)
	require.NotEmpty(t, inputs)
	for _, name := range inputs {
		t.Run(filepath.Base(name), func(t *testing.T) {
			input, err := os.ReadFile(name)
			require.NoError(t, err)
			golden, err := os.ReadFile(strings.TrimSuffix(name, ".mlir") + ".golden")
			require.NoError(t, err)
			want := strings.TrimSpace(string(golden))
			pipeline, _, _ := strings.Cut(strings.TrimPrefix(string(input), "// "), "\n")

			c := ir.NewContext(funcs.Dialect, arith.Dialect, cf.Dialect, scf.Dialect, memref.Dialect)
			c.AllowUnregistered = true
			root, err := asm.Parse(c, ir.NewSource(name, input), asm.ParseOptions{})
			require.NoError(t, err)
			var registry pass.Registry
			require.NoError(t, registry.Add(transform.Passes()...))
			p, err := registry.Parse(pipeline)
			require.NoError(t, err)
			require.NoError(t, (&pass.Manager{Pipeline: p}).Run(t.Context(), root))
			assert.Equal(t, want, strings.TrimSpace(string(asm.Append(nil, root, asm.PrintOptions{}))))

			t.Run("reference", func(t *testing.T) {
				got := llvmtool.Run(t, string(input), "mlir-opt", "--allow-unregistered-dialect", "--pass-pipeline="+pipeline)
				assert.Equal(t, want, strings.TrimSpace(got))
			})
		})
	}
}

func TestInlineStacksLocations(t *testing.T) {
	root, _, err := runPipeline(t, "builtin.module(inline{default-pipeline=})", `
		func.func private @ext()
		func.func private @inner() { call @ext() : () -> () loc("a") return }
		func.func private @outer() { call @inner() : () -> () loc("b") return }
		func.func @main() { call @outer() : () -> () loc("c") return }`)
	require.NoError(t, err)
	call := root.Region(0).Entry().Last().Region(0).Entry().First()
	assert.Equal(t, `loc(callsite("a" at callsite("b" at "c")))`, call.Loc().Attr(root.Context()).String())
}

func TestPassRefusals(t *testing.T) {
	const text = `func.func @f() { return ^dead: return }`
	for pipeline, want := range map[string]string{
		"builtin.module(func.func(inline))":                               "does not define a symbol table",
		"builtin.module(canonicalize{disable-patterns=x})":                "patterns have no labels",
		"builtin.module(canonicalize{max-iterations=1 test-convergence})": "did not converge",
	} {
		_, _, err := runPipeline(t, pipeline, text)
		assert.ErrorContains(t, err, want, pipeline)
	}
}
