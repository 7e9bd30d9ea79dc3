package standard_test

import (
	"context"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/translate"
	"github.com/goir-dev/goir/translate/standard"
)

func export(name, source string) (string, error) {
	var out strings.Builder
	err := translate.Run(&out, ir.NewSource("in", []byte(source)), nil, standard.Registry().Lookup(name))
	return out.String(), err
}

// link builds a program from LLVM IR, as text or bitcode, and returns its path.
func link(t *testing.T, code string, flags ...string) string {
	t.Helper()
	program := filepath.Join(t.TempDir(), "program.exe")
	args := append([]string{"-pthread", "-o", program, "-x", "ir", "-", "-x", "none"}, flags...)
	llvmtool.Run(t, code, "clang++", args...)
	return program
}

// linkAndRun builds a program as link does, and returns what it prints.
func linkAndRun(t *testing.T, code string, flags ...string) string {
	t.Helper()
	program := link(t, code, flags...)
	// A wrong translation can make a loop endless.
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	out, err := exec.CommandContext(ctx, program).Output()
	require.NoError(t, err)
	require.NotEmpty(t, out)
	return string(out)
}

// forEachProgram tests the LLVM IR of each C and C++ program, with and without optimization.
func forEachProgram(t *testing.T, test func(t *testing.T, text string)) {
	paths, err := filepath.Glob("testdata/programs/*.c*")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		for _, flags := range []string{"-O0 -g", "-O2"} {
			t.Run(filepath.Base(path)+" "+flags, func(t *testing.T) {
				t.Parallel()
				test(t, llvmtool.Run(t, "", "clang", append(strings.Fields(flags), "-S", "-emit-llvm", "-o-", path)...))
			})
		}
	}
}

func TestCompiledPrograms(t *testing.T) {
	forEachProgram(t, func(t *testing.T, original string) {
		module := llvmtool.Run(t, original, "mlir-translate", "--import-llvm", "--mlir-print-debuginfo")

		text, err := export("mlir-to-llvmir", module)
		require.NoError(t, err)
		if strings.Contains(module, "di_derived_type<tag = DW_TAG_variable") {
			// The reference cannot export the debug information of a static member.
			llvmtool.Run(t, text, "opt", "-passes=verify", "-disable-output", "-disable-auto-upgrade-debug-info")
		} else {
			assert.Equal(t, llvmtool.Run(t, module, "mlir-translate", "--mlir-to-llvmir"), text)
		}

		bitcode, err := export("mlir-to-llvm-bitcode", module)
		require.NoError(t, err)
		assert.Equal(t, linkAndRun(t, original), linkAndRun(t, bitcode))
	})
}

func TestExportNamesTheLoweringPass(t *testing.T) {
	for source, pass := range map[string]string{
		"%0 = arith.constant 1 : i32":           "--convert-arith-to-llvm",
		"scf.execute_region { scf.yield }":      "--convert-scf-to-cf",
		"%0 = memref.alloc() : memref<f32>":     "--finalize-memref-to-llvm",
		"func.func private @f()":                "--convert-func-to-llvm",
		"%0 = unrealized_conversion_cast to i8": "--reconcile-unrealized-casts",
	} {
		for _, name := range []string{"mlir-to-llvmir", "mlir-to-llvm-bitcode"} {
			_, err := export(name, source)
			require.Error(t, err)
			notes := ir.Diagnostics(err)[0].Notes
			require.NotEmpty(t, notes, err)
			assert.Contains(t, notes[0].Message, pass)
			assert.Contains(t, notes[0].Message, "--lower-to-llvm")
		}
	}
}
