package standard_test

import (
	"context"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/translate"
	"github.com/goir-dev/goir/translate/standard"
)

// chain runs translations from left to right, printing locations wherever MLIR is written.
func chain(t *testing.T, source string, names ...string) string {
	t.Helper()
	registry := standard.Registry()
	var translations []*translate.Translation
	for _, name := range names {
		translations = append(translations, registry.Lookup(name))
	}
	var out strings.Builder
	options := &translate.Options{Print: asm.PrintOptions{DebugInfo: true}}
	require.NoError(t, translate.Run(&out, ir.NewSource("<stdin>", []byte(source)), options, translations...))
	return out.String()
}

// checkRoundTrips takes a program in and out, as text and as bitcode, and compares what the results print with want.
// The text goes through printed MLIR, and the bitcode straight from one translation to the next.
func checkRoundTrips(t *testing.T, want, text, bitcode string, linkFlags ...string) {
	t.Helper()
	text = chain(t, chain(t, text, "import-llvm"), "mlir-to-llvmir")
	assert.Equal(t, want, linkAndRun(t, text, linkFlags...), "as text")
	bitcode = chain(t, bitcode, "import-llvm", "mlir-to-llvm-bitcode")
	assert.Equal(t, want, linkAndRun(t, bitcode, linkFlags...), "as bitcode")
}

// runInstalled runs a program that is not one of LLVM's in a folder of its own. It skips the test if there is none.
func runInstalled(t *testing.T, program string, args ...string) string {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil || testing.Short() {
		t.Skipf("%s is not installed, or left out by -short", program)
	}
	var stderr strings.Builder
	cmd := exec.CommandContext(t.Context(), program, args...)
	cmd.Dir, cmd.Stderr = t.TempDir(), &stderr
	out, err := cmd.Output()
	require.NoError(t, err, stderr.String())
	return string(out)
}

func TestImportCompiledPrograms(t *testing.T) {
	t.Parallel()
	forEachProgram(t, func(t *testing.T, text string) {
		bitcode := llvmtool.Run(t, text, "llvm-as")
		for _, input := range []string{text, bitcode} {
			want := llvmtool.Run(t, input, "mlir-translate", "--import-llvm", "--mlir-print-debuginfo")
			assert.Equal(t, want, chain(t, input, "import-llvm"))
		}
		assert.Equal(t, chain(t, chain(t, text, "import-llvm"), "mlir-to-llvmir"),
			chain(t, text, "import-llvm", "mlir-to-llvmir"), "a chain and its steps one by one")
		checkRoundTrips(t, linkAndRun(t, text), text, bitcode)
	})
}

var randomPrograms = flag.Int("random-programs", 50, "how many of Csmith's programs to import, export and run")

func TestImportRandomPrograms(t *testing.T) {
	t.Parallel()
	programs := *randomPrograms
	levels := []string{"-O0", "-O1 -g", "-O2", "-O0 -g", "-O3 -g"}
	for i := range programs {
		flags := levels[i%len(levels)]
		t.Run(fmt.Sprint(i+1, " ", flags), func(t *testing.T) {
			t.Parallel()
			// About one program in ten runs for ever, and gives its place to another.
			for seed := i + 1; seed <= 10*programs; seed += programs {
				source := runInstalled(t, "csmith", "--seed", strconv.Itoa(seed), "--max-funcs", "5")
				args := append(strings.Fields(flags), "-w", "-I/usr/include/csmith", "-c", "-emit-llvm", "-o-", "-xc", "-")
				bitcode := llvmtool.Run(t, source, "clang", args...)
				if want, ended := runBriefly(t, link(t, bitcode)); ended {
					require.Contains(t, want, "checksum", "seed %d", seed)
					checkRoundTrips(t, want, llvmtool.Run(t, bitcode, "llvm-dis"), bitcode)
					return
				}
			}
			t.Fatal("no program came to an end")
		})
	}
}

// runBriefly returns what a program prints, unless it is still running after a second.
func runBriefly(t *testing.T, program string) (output string, ended bool) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Second)
	defer cancel()
	out, err := exec.CommandContext(ctx, program).Output()
	if ctx.Err() != nil {
		return "", false
	}
	require.NoError(t, err)
	return string(out), true
}

func TestImportRust(t *testing.T) {
	t.Parallel()
	source, err := filepath.Abs("testdata/programs/inventory.rs")
	require.NoError(t, err)
	for _, flags := range []string{"-g", "-O"} {
		t.Run(flags, func(t *testing.T) {
			t.Parallel()
			libraries := strings.TrimSpace(runInstalled(t, "rustc", "--print", "target-libdir"))
			std, err := filepath.Glob(filepath.Join(libraries, "libstd-*.so"))
			require.NoError(t, err)
			if len(std) != 1 {
				t.Skip("Rust's standard library is not a shared object here")
			}
			linkFlags := []string{std[0], "-Wl,-rpath," + libraries}

			stem := filepath.Join(t.TempDir(), "inventory")
			runInstalled(t, "rustc", flags, "--edition=2021", "-Cprefer-dynamic", "-Ccodegen-units=1",
				"--emit=llvm-ir,llvm-bc", "--out-dir", filepath.Dir(stem), source)
			text, err := os.ReadFile(stem + ".ll")
			require.NoError(t, err)
			bitcode, err := os.ReadFile(stem + ".bc")
			require.NoError(t, err)
			if !llvmtool.Accepts(t, string(bitcode), "llvm-dis", "--disable-output") {
				t.Skip("rustc's LLVM is newer than 22")
			}
			checkRoundTrips(t, linkAndRun(t, string(bitcode), linkFlags...), string(text), string(bitcode), linkFlags...)
		})
	}
}
