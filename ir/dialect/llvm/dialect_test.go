package llvm_test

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
	"github.com/goir-dev/goir/ir/dialect/dlti"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

func parse(text string) (*ir.Operation, error) {
	source := ir.NewSource("test.mlir", []byte(text))
	return asm.Parse(ir.NewContext(llvm.Dialect, dlti.Dialect), source, asm.ParseOptions{})
}

func reprint(t *testing.T, text string, generic bool) string {
	t.Helper()
	root, err := parse(text)
	require.NoError(t, err)
	return string(asm.Append(nil, root, asm.PrintOptions{Generic: generic})) + "\n"
}

func readFile(t testing.TB, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return string(data)
}

// validFiles returns the paths of modules that are written as they print.
func validFiles(t testing.TB) []string {
	t.Helper()
	paths, err := filepath.Glob("testdata/valid/*.mlir")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	return paths
}

func TestRoundTrip(t *testing.T) {
	for _, path := range validFiles(t) {
		t.Run(filepath.Base(path), func(t *testing.T) {
			text := readFile(t, path)
			assert.Equal(t, text, reprint(t, text, false))
			assert.Equal(t, text, reprint(t, reprint(t, text, true), false))
		})
	}
}

func TestReferenceReadsTheGenericForm(t *testing.T) {
	for _, path := range validFiles(t) {
		text := readFile(t, path)
		assert.Equal(t, text, llvmtool.Run(t, reprint(t, text, true), "mlir-opt"), path)
	}
}

// surroundings is the module around the lines of invalid-body.txt, which stand in place of BODY.
const surroundings = `llvm.mlir.global @variable() : i8 ` +
	`llvm.func @unary(i32) -> i32 llvm.func @variadic(i32, ...) ` +
	`llvm.func @f(%c: i1, %i: i32, %f: f32, %p: !llvm.ptr, %v: vector<2xi32>, %w: vector<[2]xi32>, ` +
	`%s: !llvm.struct<(i32, f32)>) attributes {personality = @unary} { BODY llvm.return }`

// A rejection is a module of one line, and a part of its error.
type rejection struct {
	text, message string
	crashesMLIR   bool
}

func rejections(t testing.TB) (cases []rejection) {
	t.Helper()
	for _, file := range [][2]string{{"invalid-body.txt", surroundings}, {"invalid-module.txt", "BODY"}} {
		for line := range strings.Lines(readFile(t, filepath.Join("testdata", file[0]))) {
			line, crashes := strings.CutPrefix(line, "crashes MLIR: ")
			text, message, ok := strings.Cut(strings.TrimSpace(line), " ==> ")
			require.True(t, ok, line)
			cases = append(cases, rejection{strings.Replace(file[1], "BODY", text, 1), message, crashes})
		}
	}
	return cases
}

func TestRejections(t *testing.T) {
	_, err := parse(strings.Replace(surroundings, "BODY", "", 1))
	require.NoError(t, err)
	for _, c := range rejections(t) {
		_, err := parse(c.text)
		assert.ErrorContains(t, err, c.message, c.text)
	}
}

func TestReferenceRejectsTheSame(t *testing.T) {
	var chunks []string
	for _, c := range rejections(t) {
		if !c.crashesMLIR {
			chunks = append(chunks, "// expected-error-re@+1 {{{{.}}}}\n"+c.text+"\n")
		}
	}
	llvmtool.Run(t, strings.Join(chunks, "// -----\n"),
		"mlir-opt", "--allow-unregistered-dialect", "--split-input-file", "--verify-diagnostics=only-expected")
}

func TestEveryNeededHookIsAttached(t *testing.T) {
	d := ir.NewContext(llvm.Dialect).Dialect("llvm")
	for i := range d.Def.Ops {
		op := d.OpAt(i)
		for hook, attached := range map[ir.Hooks]bool{
			ir.VerifyHook:            op.Verify != nil,
			ir.VerifyRegionsHook:     op.VerifyRegions != nil,
			ir.VerifySymbolUsesHook:  op.VerifySymbolUses != nil,
			ir.SuccessorOperandsHook: op.SuccessorOperands != nil,
		} {
			assert.True(t, attached || op.Def.Needs&hook == 0, "%s lacks hook %d", op.Name(), hook)
		}
	}
}

// FuzzParse checks that whatever is accepted prints, in both forms, as text that is accepted too.
func FuzzParse(f *testing.F) {
	for _, path := range validFiles(f) {
		f.Add(readFile(f, path))
	}
	for _, c := range rejections(f) {
		f.Add(c.text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := parse(text); err == nil {
			reprint(t, reprint(t, text, true), false)
			reprint(t, reprint(t, text, false), true)
		}
	})
}
