package asm_test

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/funcs"
)

var recordForms = flag.Bool("record-forms", false, "rewrite testdata/print/*.out from mlir-opt")

// printForms pairs options with the flags that give mlir-opt the same form.
var printForms = map[string]struct {
	opts  asm.PrintOptions
	flags []string
}{
	"default": {},
	"generic": {asm.PrintOptions{Generic: true}, []string{"--mlir-print-op-generic"}},
	"debug":   {asm.PrintOptions{DebugInfo: true}, []string{"--mlir-print-debuginfo"}},
	"local": {
		asm.PrintOptions{DebugInfo: true, LocalScope: true}, []string{"--mlir-print-debuginfo", "--mlir-print-local-scope"},
	},
	"pretty": {
		asm.PrintOptions{DebugInfo: true, PrettyDebugInfo: true}, []string{"--mlir-print-debuginfo", "--mlir-pretty-debuginfo"},
	},
	"hex": {asm.PrintOptions{HexElementsAbove: new(int64(2))}, []string{"--mlir-print-elementsattrs-with-hex-if-larger=2"}},
	"elided": {
		asm.PrintOptions{ElideElementsAbove: new(int64(3)), ElideResourcesAbove: new(int64(20))},
		[]string{"--mlir-elide-elementsattrs-if-larger=3", "--mlir-elide-resource-strings-if-larger=20"},
	},
}

// printCases lists the forms in which each testdata/print/NAME.mlir is recorded, as NAME.FORM.out.
var printCases = map[string][]string{
	"elements":  {"default", "hex", "elided"},
	"aliases":   {"default", "generic", "local"},
	"locations": {"debug", "local", "pretty"},
	"names":     {"default", "generic"},
}

func parseFuncs(t testing.TB, text string) *ir.Operation {
	t.Helper()
	root, err := asm.Parse(lenientContext(funcs.Dialect), ir.NewSource("<stdin>", []byte(text)), asm.ParseOptions{})
	require.NoError(t, err)
	return root
}

func printed(op *ir.Operation, opts asm.PrintOptions) string {
	return string(asm.Append(nil, op, opts))
}

func readPrintFile(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(filepath.Join("testdata", "print", name))
	require.NoError(t, err)
	return string(data)
}

func eachPrintCase(t *testing.T, check func(t *testing.T, input, form, recording string)) {
	for name, forms := range printCases {
		for _, form := range forms {
			t.Run(name+"/"+form, func(t *testing.T) { check(t, readPrintFile(t, name+".mlir"), form, name+"."+form+".out") })
		}
	}
}

func TestRecordedFormsAreTheReferences(t *testing.T) {
	eachPrintCase(t, func(t *testing.T, input, form, recording string) {
		flags := append([]string{"--allow-unregistered-dialect"}, printForms[form].flags...)
		want := strings.TrimSuffix(llvmtool.Run(t, input, "mlir-opt", flags...), "\n")
		if *recordForms {
			require.NoError(t, os.WriteFile(filepath.Join("testdata", "print", recording), []byte(want), 0o644))
		}
		assert.Equal(t, want, readPrintFile(t, recording))
	})
}

func TestPrintForms(t *testing.T) {
	eachPrintCase(t, func(t *testing.T, input, form, recording string) {
		assert.Equal(t, readPrintFile(t, recording), printed(parseFuncs(t, input), printForms[form].opts))
	})
}

func TestPrintedTextReadsBack(t *testing.T) {
	for name := range printCases {
		root := parseFuncs(t, readPrintFile(t, name+".mlir"))
		for _, form := range []string{"default", "generic", "hex"} {
			again := parseFuncs(t, printed(root, printForms[form].opts))
			assert.Equal(t, printed(root, asm.PrintOptions{}), printed(again, asm.PrintOptions{}), "%s, %s", name, form)
		}
	}
}

func TestPrintNestedOperation(t *testing.T) {
	module := parseFuncs(t, `
%first = "x.first"() : () -> i1
func.func @f() {
  %0:2 = "x.pair"() {map = affine_map<(i) -> (i)>} : () -> (i1, i1)
  return
}`)
	pair := module.Region(0).Entry().Last().Region(0).Entry().First()
	const rest = `:2 = "x.pair"() {map = affine_map<(d0) -> (d0)>} : () -> (i1, i1)`
	assert.Equal(t, "%1"+rest, printed(pair, asm.PrintOptions{}))
	assert.Equal(t, "%0"+rest, printed(pair, asm.PrintOptions{LocalScope: true}))
}

func TestInvalidTreeIsPrintedInGenericForm(t *testing.T) {
	function := parseFuncs(t, "func.func @f() { return }").Region(0).Entry().First()
	function.SetAttr("function_type", nil)
	assert.Equal(t, `"builtin.module"() ({
  "func.func"() <{sym_name = "f"}> ({
    "func.return"() : () -> ()
  }) : () -> ()
}) : () -> ()
`, printed(function.Parent(), asm.PrintOptions{}))
}

func TestPrintExternalResources(t *testing.T) {
	opts := asm.PrintOptions{ExternalResources: []asm.ExternalResource{{Name: "tool", Entries: []asm.ResourceEntry{
		{Key: "on", Kind: asm.BoolResource, Bool: true},
		{Key: "two words", Kind: asm.StringResource, Text: "a\n"},
	}}}}
	assert.Equal(t, `module {
}

{-#
  external_resources: {
    tool: {
      on: true,
      "two words": "a\0A"
    }
  }
#-}
`, printed(parseFuncs(t, ""), opts))
}

// numberedFunctions returns functions that mention things whose numbers depend on the text before them.
func numberedFunctions(count int) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, `func.func @f%[1]d(%%a: i%[2]d) -> i%[2]d {
  %%r = "x.y"(%%a) {d = distinct[%[3]d]<>, m = affine_map<(i) -> (i + %[3]d)>} : (i%[2]d) -> i%[2]d
  "x.z"() {r = dense_resource<r%[4]d> : tensor<1xi8>} : () -> ()
  return %%r : i%[2]d
}
`, i, i%7+1, (count-i)/3, 1-i/(count/2))
	}
	text.WriteString(`{-# dialect_resources: {builtin: {r0: "0x0100000000", r1: "0x0100000001"}} #-}`)
	return text.String()
}

func TestPrintIsTheSameOnAnyThreads(t *testing.T) {
	root := parseFuncs(t, numberedFunctions(600))
	for name, form := range printForms {
		root.Context().Threads = 1
		want := printed(root, form.opts)
		root.Context().Threads = 4
		var got bytes.Buffer
		require.NoError(t, asm.Print(&got, root, form.opts))
		assert.Equal(t, want, got.String(), name)
	}
}

func TestPrintNamesEachRegionOnce(t *testing.T) {
	root := parseFuncs(t, `
func.func @a(%a: i1) { return }
func.func @b(%b: i1) { return }
%f = func.constant @a : (i1) -> ()`)
	asked := 0
	asm.SetOpSyntax(root.Context().OpInfo("func.constant"), &asm.OpSyntax{ResultName: func(*ir.Operation, int) string {
		asked++
		return "named"
	}})
	assert.Contains(t, printed(root, asm.PrintOptions{}), "%named = func.constant")
	assert.Equal(t, 1, asked)
}

func TestPrintReturnsTheWritersError(t *testing.T) {
	full := errors.New("disk full")
	reader, writer := io.Pipe()
	reader.CloseWithError(full)
	assert.ErrorIs(t, asm.Print(writer, parseFuncs(t, numberedFunctions(600)), asm.PrintOptions{}), full)
}

func TestPrintDeeplyNestedAttribute(t *testing.T) {
	const depth = 20000
	ctx := parseFuncs(t, "").Context()
	nested := ctx.Array()
	for range depth - 1 {
		nested = ctx.Array(nested)
	}
	assert.Equal(t, strings.Repeat("[", depth)+strings.Repeat("]", depth), nested.String())
}

func BenchmarkPrint(b *testing.B) {
	root := parseFuncs(b, numberedFunctions(5000))
	for _, form := range []string{"default", "generic", "debug"} {
		b.Run(form, func(b *testing.B) {
			opts := printForms[form].opts
			opts.Verified = true
			b.SetBytes(int64(len(printed(root, opts))))
			for b.Loop() {
				require.NoError(b, asm.Print(io.Discard, root, opts))
			}
		})
	}
}
