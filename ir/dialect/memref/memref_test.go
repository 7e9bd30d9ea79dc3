package memref_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
	"github.com/goir-dev/goir/ir/transform"
)

func parse(text string) (*ir.Operation, error) {
	c := ir.NewContext(memref.Dialect, funcs.Dialect, scf.Dialect)
	c.AllowUnregistered = true
	return asm.Parse(c, ir.NewSource("test", []byte(text)), asm.ParseOptions{})
}

func mustParse(t *testing.T, text string) *ir.Operation {
	root, err := parse(text)
	require.NoError(t, err)
	return root
}

func read(t *testing.T, name string) string {
	data, err := os.ReadFile("testdata/" + name)
	require.NoError(t, err)
	return string(data)
}

func text(root *ir.Operation) string { return string(asm.Append(nil, root, asm.PrintOptions{})) }

func canonicalize(t *testing.T, input string) string {
	root := mustParse(t, input)
	m := pass.NewManager("builtin.module")
	require.NoError(t, m.Add(transform.Canonicalize()))
	require.NoError(t, m.Run(t.Context(), root))
	return text(root)
}

func TestSyntax(t *testing.T) {
	want := read(t, "syntax.mlir")
	root := mustParse(t, want)
	assert.Equal(t, want, text(root))
	generic := string(asm.Append(nil, root, asm.PrintOptions{Generic: true}))
	assert.Equal(t, want, text(mustParse(t, generic)))
	for _, def := range memref.Dialect.Ops {
		assert.Contains(t, generic, `"`+def.Name+`"`)
	}
	t.Run("reference", func(t *testing.T) { assert.Equal(t, want+"\n", llvmtool.Run(t, generic, "mlir-opt")) })
}

func TestCanonicalize(t *testing.T) {
	input, want := read(t, "canonicalize.mlir"), read(t, "canonicalize.golden")
	assert.Equal(t, want, canonicalize(t, input))
	t.Run("reference", func(t *testing.T) {
		assert.Equal(t, want+"\n", llvmtool.Run(t, input, "mlir-opt", "--allow-unregistered-dialect", "--canonicalize"))
	})
}

// mlir-opt turns each of these into IR that is invalid, or that views other elements.
func TestCanonicalizeKeepsMeaning(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"casts that disagree": {`
			%a = memref.cast %m : memref<4xf32> to memref<?xf32>
			%r = memref.cast %a : memref<?xf32> to memref<8xf32>
			"t.use"(%r) : (memref<8xf32>) -> ()`, "memref<?xf32> to memref<8xf32>"},
		"a negative size": {`
			%n = arith.constant -2 : index
			%r = memref.reinterpret_cast %m to offset: [0], sizes: [%n], strides: [1] : memref<4xf32> to memref<?xf32>
			"t.use"(%r) : (memref<?xf32>) -> ()`, "sizes: [%c-2]"},
		"an offset that the type leaves open": {`
			%a = "t.def"() : () -> memref<f32, strided<[], offset: ?>>
			%r = memref.reinterpret_cast %a to offset: [0], sizes: [], strides: []
				: memref<f32, strided<[], offset: ?>> to memref<f32, strided<[], offset: ?>>
			"t.use"(%r) : (memref<f32, strided<[], offset: ?>>) -> ()`, "to offset: [0]"},
		"scaled strides": {`
			%a = "t.def"() : () -> memref<8x1x1xf32>
			%n = arith.constant 3 : index
			%r = memref.subview %a[0, 0, 0] [%n, 1, 1] [1, 1, 2] : memref<8x1x1xf32> to memref<?x1xf32, strided<[1, 1]>>
			"t.use"(%r) : (memref<?x1xf32, strided<[1, 1]>>) -> ()`, "to memref<3x1xf32, strided<[1, 1]>>"},
	} {
		assert.Contains(t, canonicalize(t, inFunction(c.body)), c.want, name)
	}
}

func TestDimIsSpeculatableWithinTheRank(t *testing.T) {
	root := mustParse(t, inFunction(`
		%c0 = arith.constant 0 : index
		%c1 = arith.constant 1 : index
		%within = memref.dim %m, %c0 : memref<4xf32>
		%beyond = memref.dim %m, %c1 : memref<4xf32>
		%unknown = memref.dim %m, %i : memref<4xf32>`))
	var got []bool
	for op := range root.PreOrder() {
		if memref.KindOf(op) == memref.KindDim {
			got = append(got, rewrite.IsSpeculatable(op))
		}
	}
	assert.Equal(t, []bool{true, false, false}, got)
}

func inFunction(body string) string {
	return "func.func @f(%i: index, %x: f32, %m: memref<4xf32>, %q: memref<4x6xf32>, %u: memref<*xf32>, %b: memref<?xi8>) {\n" +
		body + "\nreturn\n}\n"
}

// Each line of invalid.txt is a part of a message, a bar, and an operation that is refused with it.
func TestInvalid(t *testing.T) {
	var inputs []string
	for line := range strings.Lines(read(t, "invalid.txt")) {
		want, op, _ := strings.Cut(strings.TrimSpace(line), " | ")
		input := inFunction(op)
		if strings.Contains(op, "memref.global") {
			input = "\n" + op + "\n"
		}
		_, err := parse(input)
		if assert.ErrorContains(t, err, want, op) {
			assert.ErrorContains(t, err, "test:2:", op)
		}
		inputs = append(inputs, "// expected-error-re @+2 {{{{.+}}}}\n"+input)
	}
	t.Run("reference", func(t *testing.T) {
		llvmtool.Run(t, strings.Join(inputs, "// -----\n"), "mlir-opt", "--allow-unregistered-dialect", "--split-input-file",
			"--verify-diagnostics=only-expected")
	})
}
