package vector_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/dialecttest"
	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
	"github.com/goir-dev/goir/ir/transform"
)

var dialects = dialecttest.Dialects{vector.Dialect, funcs.Dialect, memref.Dialect, tensor.Dialect}

func inFunction(body string) string {
	return "func.func @f(%i: index, %x: f32, %v: vector<4xf32>, %w: vector<2x4xf32>, %s: vector<[1]xf32>, %k: vector<4xi1>, " +
		"%n: vector<4xi32>, %m: memref<8xf32>, %q: memref<8x8xf32>, %t: tensor<4xf32>) {\n" + body + "\nreturn\n}\n"
}

func TestSyntax(t *testing.T) {
	want := dialecttest.Read(t, "syntax.mlir")
	root := dialects.MustParse(t, want)
	assert.Equal(t, want, dialecttest.Text(root))
	generic := dialecttest.Generic(root)
	assert.Equal(t, want, dialecttest.Text(dialects.MustParse(t, generic)))
	for _, def := range vector.Dialect.Ops {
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

func TestCanonicalizeKeepsMeaning(t *testing.T) {
	for name, c := range map[string]struct{ body, result, want string }{
		"a scalable vector has more than one element": {
			`%r = vector.reduction <add>, %s : vector<[1]xf32> into f32`, "f32", "vector.reduction"},
		"a lane that is masked off keeps the accumulator": {`
			%a = vector.shape_cast %v : vector<4xf32> to vector<4x1xf32>
			%b = vector.shape_cast %k : vector<4xi1> to vector<4x1xi1>
			%c = "t.def"() : () -> vector<4xf32>
			%r = vector.mask %b { vector.multi_reduction <add>, %a, %c [1] : vector<4x1xf32> to vector<4xf32> }
				: vector<4x1xi1> -> vector<4xf32>`, "vector<4xf32>", "arith.select %arg5, %1, %0"},
		"a cast that regroups the copies is not a broadcast": {`
			%a = "t.def"() : () -> vector<3x1xf32>
			%b = vector.broadcast %a : vector<3x1xf32> to vector<2x3x2xf32>
			%r = vector.shape_cast %b : vector<2x3x2xf32> to vector<3x4xf32>`, "vector<3x4xf32>", "vector.shape_cast"},
		"a constant cannot hold poison": {`
			%a = ub.poison : f32
			%b = arith.constant dense<[1.0, 2.0]> : vector<2xf32>
			%r = vector.insert %a, %b[0] : f32 into vector<2xf32>`, "vector<2xf32>", "vector.insert"},
		"a scalable transfer may pass the end": {`
			%c = arith.constant 0 : index
			%r = vector.transfer_read %m[%c], %x : memref<8xf32>, vector<[8]xf32>`, "vector<[8]xf32>", "%arg1 : memref<8xf32>"},
		"a maximum does not absorb a sum": {`
			%z = arith.constant 0.0 : f32
			%c = vector.contract {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (i)>, affine_map<(i) -> ()>],
				iterator_types = ["reduction"], kind = #vector.kind<maxnumf>} %v, %v, %z : vector<4xf32>, vector<4xf32> into f32
			%r = arith.addf %c, %x : f32`, "f32", "arith.addf"},
		"a masked read is not the written vector": {`
			%a = vector.transfer_write %v, %t[%i] {in_bounds = [true]} : vector<4xf32>, tensor<4xf32>
			%r = vector.mask %k { vector.transfer_read %a[%i], %x {in_bounds = [true]} : tensor<4xf32>, vector<4xf32> }
				: vector<4xi1> -> vector<4xf32>`, "vector<4xf32>", "vector.transfer_read"},
		"a strided gather is not a load": {`
			%a = "t.def"() : () -> memref<8xf32, strided<[2]>>
			%b = vector.step : vector<4xindex>
			%r = vector.gather %a[%i] [%b], %k, %v
				: memref<8xf32, strided<[2]>>, vector<4xindex>, vector<4xi1>, vector<4xf32> into vector<4xf32>`,
			"vector<4xf32>", "vector.gather"},
	} {
		assert.Contains(t, dialecttest.Text(dialects.Canonicalize(t, inFunction(c.body+"\n\"t.use\"(%r) : ("+c.result+") -> ()"))), c.want, name)
	}
}

func TestCSEKeepsAMaskedOperation(t *testing.T) {
	root := dialects.MustParse(t, inFunction(`
		%a = vector.reduction <add>, %v : vector<4xf32> into f32
		%b = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
		%c = vector.mask %k { vector.reduction <add>, %v : vector<4xf32> into f32 } : vector<4xi1> -> f32
		"t.use"(%a, %b, %c) : (f32, f32, f32) -> ()`))
	m := pass.NewManager("builtin.module")
	require.NoError(t, m.Add(transform.CSE()))
	require.NoError(t, m.Run(t.Context(), root))
	assert.Contains(t, dialecttest.Text(root), "{ vector.reduction")
	assert.Contains(t, dialecttest.Text(root), `"t.use"(%0, %1, %1)`)
}

func TestOnlyTransfersOnTensorsArePure(t *testing.T) {
	root := dialects.MustParse(t, inFunction(`
		vector.transfer_read %t[%i], %x : tensor<4xf32>, vector<4xf32>
		vector.transfer_write %v, %t[%i] : vector<4xf32>, tensor<4xf32>
		vector.transfer_read %m[%i], %x : memref<8xf32>, vector<4xf32>
		vector.transfer_write %v, %m[%i] : vector<4xf32>, memref<8xf32>`))
	var pure, writes []bool
	for op := range root.PreOrder() {
		if op.Info().DialectName() == "vector" {
			pure, writes = append(pure, rewrite.IsPure(op)), append(writes, rewrite.MayHaveEffect(op, ir.WriteEffect))
		}
	}
	assert.Equal(t, []bool{true, true, false, false}, pure)
	assert.Equal(t, []bool{false, false, false, true}, writes)
}

// Each line of invalid.txt is a part of a message, a bar, and an operation that is refused with it.
func TestInvalid(t *testing.T) {
	var inputs []string
	for line := range strings.Lines(dialecttest.Read(t, "invalid.txt")) {
		want, op, _ := strings.Cut(strings.TrimSpace(line), " | ")
		_, err := dialects.Parse(inFunction(op))
		if assert.ErrorContains(t, err, want, op) {
			assert.ErrorContains(t, err, "test:2:", op)
		}
		inputs = append(inputs, "// expected-error-re @+2 {{{{.+}}}}\n"+inFunction(op))
	}
	t.Run("reference", func(t *testing.T) {
		llvmtool.Run(t, strings.Join(inputs, "// -----\n"), "mlir-opt", "--allow-unregistered-dialect", "--split-input-file",
			"--verify-diagnostics=only-expected")
	})
}
