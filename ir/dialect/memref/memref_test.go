package memref_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/goir-dev/goir/internal/dialecttest"
	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/rewrite"
)

var dialects = dialecttest.Dialects{memref.Dialect, funcs.Dialect, scf.Dialect}

func TestSyntax(t *testing.T) {
	want := dialecttest.Read(t, "syntax.mlir")
	root := dialects.MustParse(t, want)
	assert.Equal(t, want, dialecttest.Text(root))
	generic := dialecttest.Generic(root)
	assert.Equal(t, want, dialecttest.Text(dialects.MustParse(t, generic)))
	for _, def := range memref.Dialect.Ops {
		assert.Contains(t, generic, `"`+def.Name+`"`)
	}
	t.Run("reference", func(t *testing.T) { assert.Equal(t, want+"\n", llvmtool.Run(t, generic, "mlir-opt")) })
}

func TestCanonicalize(t *testing.T) {
	input, want := dialecttest.Read(t, "canonicalize.mlir"), dialecttest.Read(t, "canonicalize.golden")
	assert.Equal(t, want, dialecttest.Text(dialects.Canonicalize(t, input)))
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
		assert.Contains(t, dialecttest.Text(dialects.Canonicalize(t, inFunction(c.body))), c.want, name)
	}
}

func TestDimIsSpeculatableWithinTheRank(t *testing.T) {
	root := dialects.MustParse(t, inFunction(`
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
	for line := range strings.Lines(dialecttest.Read(t, "invalid.txt")) {
		want, op, _ := strings.Cut(strings.TrimSpace(line), " | ")
		input := inFunction(op)
		if strings.Contains(op, "memref.global") {
			input = "\n" + op + "\n"
		}
		_, err := dialects.Parse(input)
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
