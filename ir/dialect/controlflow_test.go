package dialect_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/transform"
)

// The dialects of control flow rewrite into one another, so their examples are run together. Each .golden file holds what
// mlir-opt --canonicalize makes of the .mlir file of that name.
func TestControlFlowExamples(t *testing.T) {
	for _, pkg := range []string{"cf", "funcs", "scf"} {
		paths, err := filepath.Glob(filepath.Join(pkg, "testdata", "*.mlir"))
		require.NoError(t, err)
		require.NotEmpty(t, paths)
		for _, path := range paths {
			t.Run(path, func(t *testing.T) { checkExample(t, path) })
		}
	}
}

func checkExample(t *testing.T, path string) {
	input, err := os.ReadFile(path)
	require.NoError(t, err)
	golden, err := os.ReadFile(strings.TrimSuffix(path, "mlir") + "golden")
	require.NoError(t, err)
	after := func(text string, passes ...*pass.Pass) string {
		root, err := parse(newContext(), text)
		require.NoError(t, err)
		m := pass.NewManager(pass.Any)
		require.NoError(t, m.Add(passes...))
		require.NoError(t, m.Run(t.Context(), root))
		return string(asm.Append(nil, root, asm.PrintOptions{})) + "\n"
	}
	printed := after(string(input))
	assert.Equal(t, printed, after(printed))
	assert.Equal(t, string(golden), after(string(input), transform.Canonicalize()))
	t.Run("reference", func(t *testing.T) {
		const unregistered = "--allow-unregistered-dialect"
		assert.Equal(t, llvmtool.Run(t, string(input), "mlir-opt", unregistered), printed)
		assert.Equal(t, llvmtool.Run(t, string(input), "mlir-opt", unregistered, "--canonicalize"), string(golden))
	})
}
