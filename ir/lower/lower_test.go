package lower_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/translate"
	"github.com/goir-dev/goir/translate/standard"
)

// lowered runs a pipeline on source, and then a translation such as mlir-to-mlir.
func lowered(t testing.TB, translation, pipeline, source string) (string, error) {
	t.Helper()
	registry := standard.Registry()
	p, err := registry.Passes().Parse(pipeline)
	require.NoError(t, err)
	options := &translate.Options{AllowUnregistered: true}
	options.Transform = func(root *ir.Operation, _ *translate.Options) error {
		return (&pass.Manager{Pipeline: p}).Run(t.Context(), root)
	}
	var out strings.Builder
	err = translate.Run(&out, ir.NewSource("in.mlir", []byte(source)), options, registry.Lookup(translation))
	return out.String(), err
}

// printed lowers a program and returns what it prints, with MLIR's runner libraries at hand.
func printed(t *testing.T, pipeline, source string) string {
	t.Helper()
	code, err := lowered(t, "mlir-to-llvmir", pipeline, source)
	require.NoError(t, err)
	return llvmtool.Run(t, code, "lli", runnerLibraries(t)...)
}

// runnerLibraries returns the flags with which lli loads the runner libraries, which lie in the installation around it.
func runnerLibraries(t *testing.T) (flags []string) {
	lli, err := exec.LookPath("lli")
	if err == nil {
		lli, err = filepath.EvalSymlinks(lli)
	}
	if err != nil {
		t.Skip("lli is not installed")
	}
	for _, name := range []string{"libmlir_runner_utils.so", "libmlir_c_runner_utils.so"} {
		path := filepath.Join(filepath.Dir(lli), "..", "lib", name)
		if _, err := os.Stat(path); err != nil {
			t.Skipf("%s is not installed", name)
		}
		flags = append(flags, "--dlopen="+path)
	}
	return flags
}

// forEachCase gives test each NAME.mlir in a folder of testdata, the pipeline on its first line, and NAME.golden.
func forEachCase(t *testing.T, folder string, test func(t *testing.T, pipeline, source, want string)) {
	names, err := filepath.Glob(filepath.Join("testdata", folder, "*.mlir"))
	require.NoError(t, err)
	require.NotEmpty(t, names)
	for _, name := range names {
		t.Run(filepath.Base(name), func(t *testing.T) {
			t.Parallel()
			source, err := os.ReadFile(name)
			require.NoError(t, err)
			want, err := os.ReadFile(strings.TrimSuffix(name, ".mlir") + ".golden")
			require.NoError(t, err)
			pipeline, _, _ := strings.Cut(strings.TrimPrefix(string(source), "// "), "\n")
			test(t, pipeline, string(source), string(want))
		})
	}
}

// TestGolden checks the text that passes give, which is also what mlir-opt prints.
func TestGolden(t *testing.T) {
	forEachCase(t, "golden", func(t *testing.T, pipeline, source, want string) {
		got, err := lowered(t, "mlir-to-mlir", pipeline, source)
		require.NoError(t, err)
		assert.Equal(t, want, got)
		t.Run("reference", func(t *testing.T) {
			assert.Equal(t, want, llvmtool.Run(t, source, "mlir-opt", "--allow-unregistered-dialect", "--pass-pipeline="+pipeline))
		})
	})
}

// TestPrograms checks what programs print. Their main returns an i32, which is 0.
func TestPrograms(t *testing.T) {
	forEachCase(t, "programs", func(t *testing.T, pipeline, source, want string) {
		assert.Equal(t, want, printed(t, pipeline, source))
	})
}
