package lower_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
)

// An oddCase is a function that verifies but has no meaning, or whose sizes are extreme.
type oddCase struct{ passes, params, body, want string }

func (c oddCase) run(t *testing.T) (string, error) {
	return lowered(t, "mlir-to-mlir", "builtin.module("+c.passes+")", "func.func @f("+c.params+") {\n"+c.body+"\nreturn\n}")
}

func TestOddInputIsRefusedByName(t *testing.T) {
	for _, c := range []oddCase{
		{"convert-scf-to-cf", "%c: i1", "affine.for %i = 0 to 2 { scf.if %c {} }", "'scf.if' op cannot become branches within 'affine.for'"},
		{"scf-forall-to-parallel", "", "scf.forall (%i) = (0) to (4) step (0) {}", "a step is not positive"},
		{"lower-affine", "%m: memref<9xf32>", "%v = affine.vector_load %m[0] : memref<9xf32>, vector<2x2xf32>",
			"'affine.vector_load' op cannot be lowered"},
		{"lower-affine", "%m: memref<2x2xi32>, %n: index", "affine.dma_wait %m[0], %n : memref<2x2xi32>",
			"'affine.dma_wait' op cannot be lowered"},
		{"finalize-memref-to-llvm", "%m: memref<i32>, %i: index",
			"memref.generic_atomic_rmw %m[%i] : memref<i32> { ^bb0(%x: i32): memref.atomic_yield %x : i32 }", "has 1 subscripts"},
		{"one-shot-bufferize", "%t: tensor<3xf32>, %n: index, %x: f32",
			"tensor.pad %t low[0] high[%n] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<3xf32> to tensor<2xf32>",
			"'tensor.pad' op was not bufferized"},
		{"one-shot-bufferize", "%t: tensor<*xi32>",
			`%a = arith.index_cast %t : tensor<*xi32> to tensor<*xindex> "t.use"(%a) : (tensor<*xindex>) -> ()`,
			"'arith.index_cast' op was not bufferized"},
	} {
		_, err := c.run(t)
		assert.ErrorContains(t, err, c.want)
		assert.ErrorContains(t, err, "in.mlir:2:")
	}
}

func TestOddInputStaysValid(t *testing.T) {
	deep := "memref<" + strings.Repeat("1x", 10_001) + "f32>"
	for _, c := range []oddCase{
		{"lower-to-llvm", "%v: vector<2x3xf32>, %w: vector<5xf32>, %i: index", `
			%a = vector.insert %w, %v[0] : vector<5xf32> into vector<2x3xf32>
			%b = vector.insert %w, %v[%i] : vector<5xf32> into vector<2x3xf32>
			"t.use"(%a, %b) : (vector<2x3xf32>, vector<2x3xf32>) -> ()`, "vector.insert"},
		{"lower-vector-multi-reduction", "%v: vector<2x3xf32>, %w: vector<2xf32>", `
			%a = vector.multi_reduction <xor>, %v, %w [1] : vector<2x3xf32> to vector<2xf32>
			"t.use"(%a) : (vector<2xf32>) -> ()`, "vector.multi_reduction"},
		{"memref-expand", "%m: memref<?xi8>, %s: memref<3xindex>",
			"%a = memref.reshape %m(%s) : (memref<?xi8>, memref<3xindex>) -> memref<3x2x4611686018427387904xi8>", "memref.reshape"},
		{"convert-linalg-to-loops", "%x: f32, %m: " + deep, "linalg.fill ins(%x : f32) outs(%m : " + deep + ")", "linalg.fill"},
		{"convert-vector-to-scf", "%v: vector<2x!llvm.ptr>", "vector.print %v : vector<2x!llvm.ptr>", "vector.print %arg0"},
		{"convert-vector-to-llvm{vector-transpose-lowering=llvmintr}", "%v: vector<2x3xindex>", `
			%a = vector.transpose %v, [1, 0] : vector<2x3xindex> to vector<3x2xindex>
			"t.use"(%a) : (vector<3x2xindex>) -> ()`, "llvm.insertelement"},
		{"convert-to-llvm", "", "%a = complex.constant [1.0 : f8E5M2, 0.0 : f8E5M2] : complex<f8E5M2>", "complex.constant"},
		{"convert-to-llvm", "%m: memref<i1>, %x: i1", "memref.atomic_rmw addi %x, %m[] : (i1, memref<i1>) -> i1", "memref.atomic_rmw"},
		{"convert-tensor-to-linalg", "%t: tensor<3xf32>, %n: index, %x: f32",
			"tensor.pad %t low[0] high[%n] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<3xf32> to tensor<2xf32>", "tensor.pad"},
		{"convert-tensor-to-linalg", "%t: tensor<3xf32>, %x: f32",
			"tensor.pad %t low[-1] high[2] { ^bb0(%i: index): tensor.yield %x : f32 } : tensor<3xf32> to tensor<4xf32>", "tensor.pad"},
		{"expand-strided-metadata", "%m: memref<4x4611686018427387904xi8>", `
			%a = memref.subview %m[0, 0] [1, 8] [2, 1] : memref<4x4611686018427387904xi8> to memref<1x8xi8, strided<[?, 1]>>
			"t.use"(%a) : (memref<1x8xi8, strided<[?, 1]>>) -> ()`, "strides: [%c-9223372036854775808, 1]"},
		{"convert-to-llvm", "%m: memref<i24>", "memref.generic_atomic_rmw %m[] : memref<i24> { ^bb0(%x: i24): memref.atomic_yield %x : i24 }",
			"memref.generic_atomic_rmw"},
		{"expand-strided-metadata", "%m: memref<4xi8, strided<[-1]>>", `
			%a = memref.subview %m[1] [2] [1] : memref<4xi8, strided<[-1]>> to memref<2xi8, strided<[-1], offset: -1>>
			"t.use"(%a) : (memref<2xi8, strided<[-1], offset: -1>>) -> ()`, "memref.subview"},
		{"convert-vector-to-llvm", "%v: vector<4x1xi8>", `
			%a = vector.transpose %v, [1, 0] : vector<4x1xi8> to vector<1x[4]xi8>
			"t.use"(%a) : (vector<1x[4]xi8>) -> ()`, "vector.transpose"},
		{"lower-to-llvm", "%x: vector<2x3xf32>, %z: vector<[2]xf32>", `
			%a = vector.contract {iterator_types = ["parallel", "reduction"], indexing_maps = [
			  affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (i)>]}
			  %x, %x, %z : vector<2x3xf32>, vector<2x3xf32> into vector<[2]xf32>
			"t.use"(%a) : (vector<[2]xf32>) -> ()`, "vector.contract"},
		{"lower-to-llvm", "%x: vector<2x3xf32>, %y: vector<3xf32>, %z: vector<2xf32>", `
			%a = vector.contract {iterator_types = ["reduction", "reduction"], indexing_maps = [
			  affine_map<(i, k) -> (i, k)>, affine_map<(i, k) -> (k)>, affine_map<(i, k) -> (i)>]}
			  %x, %y, %z : vector<2x3xf32>, vector<3xf32> into vector<2xf32>
			"t.use"(%a) : (vector<2xf32>) -> ()`, "vector.contract"},
		{"expand-realloc", "%m: memref<4xf32>", "%a = memref.realloc %m : memref<4xf32> to memref<2xf32>", "memref.reinterpret_cast"},
		{"convert-arith-to-llvm", "", "%a = arith.constant dense<1> : memref<3xi8>", "arith.constant"},
		{"convert-arith-to-llvm", "", "%a = arith.constant dense<1> : vector<3x9223372036854775807xi8>", "llvm.mlir.constant"},
		{"canonicalize", "%m: memref<3xf32>, %n: memref<4xf32>", `
			%a = memref.cast %m : memref<3xf32> to memref<?xf32>
			linalg.exp ins(%a : memref<?xf32>) outs(%n : memref<4xf32>)`, "memref.cast"},
		{"canonicalize", "%m: memref<3x4xf32>, %n: memref<?x?xf32>", `
			%a = memref.cast %m : memref<3x4xf32> to memref<?x?xf32>
			linalg.transpose ins(%a : memref<?x?xf32>) outs(%n : memref<?x?xf32>) permutation = [1, 0]`, "memref.cast"},
		{"convert-vector-to-llvm{vector-contract-lowering=outerproduct}", "%x: vector<[2]x3xf32>, %y: vector<3x4xf32>, %z: vector<[2]x4xf32>", `
			%a = vector.contract {iterator_types = ["parallel", "parallel", "reduction"], indexing_maps = [
			  affine_map<(i, j, k) -> (i, k)>, affine_map<(i, j, k) -> (k, j)>, affine_map<(i, j, k) -> (i, j)>]}
			  %x, %y, %z : vector<[2]x3xf32>, vector<3x4xf32> into vector<[2]x4xf32>
			"t.use"(%a) : (vector<[2]x4xf32>) -> ()`, "vector.contract"},
	} {
		text, err := c.run(t)
		assert.NoError(t, err, c.body)
		assert.Contains(t, text, c.want)
	}
}

// mlir-opt lowers these operations too, and then fails to verify the one around them.
func TestWhatHigherOperationsRelyOnStays(t *testing.T) {
	const dot = "linalg.dot ins(%m, %m : !m, !m) outs(%r : !r)"
	for _, c := range []struct{ passes, elem, body, want string }{
		{"convert-arith-to-llvm,linalg-generalize-named-ops", "f32", dot, "arith.mulf"},
		{"convert-complex-to-llvm,linalg-generalize-named-ops", "complex<f32>", dot, "complex.mul"},
		{"convert-complex-to-standard,linalg-generalize-named-ops", "complex<f32>", dot, "complex.mul"},
		{"legalize-floats,lower-to-llvm", "f8E4M3FN", dot, "llvm.fmul"},
		{"convert-to-llvm", "index", `affine.for %i = 0 to 4 {
			%c = arith.constant 0 : index
			%size = memref.dim %m, %c : !m
			%last = arith.subi %size, %n : index
			%j = affine.apply affine_map<(d0) -> (1)>(%i)
			affine.for %k = 0 to %last {
				%square = arith.muli %k, %k : index
				affine.store %square, %m[%j] : !m
			}}`, "(?s)arith.constant 0.*memref.dim.*arith.subi.*affine.apply.*llvm.mul"},
		{"affine-expand-index-ops", "f32", `affine.for %i = 0 to 4 {
			%j = affine.linearize_index [%i, %i] by (4, 4) : index
			%x = affine.load %m[%j] : !m
			affine.store %x, %r[] : !r }`, "affine.linearize_index"},
	} {
		text, err := lowered(t, "mlir-to-mlir", "builtin.module("+c.passes+")",
			"!m = memref<?x"+c.elem+"> !r = memref<"+c.elem+"> func.func @f(%m: !m, %r: !r, %n: index) {\n"+c.body+"\nreturn\n}")
		assert.NoError(t, err, c.passes)
		assert.Regexp(t, c.want, text, c.passes)
	}
}

func TestAffineLoopsNeedAffineSizes(t *testing.T) {
	for size, want := range map[string]string{"%i": `scf.for .* to %arg2 .*\n *memref.store`, "%n": `affine.for .* to .*%arg1.*\n *affine.store`} {
		text, err := oddCase{passes: "convert-linalg-to-affine-loops", params: "%x: f32, %n: index", body: `
			scf.for %i = %n to %n step %n {
				%m = memref.alloc(` + size + `) : memref<?xf32>
				linalg.fill ins(%x : f32) outs(%m : memref<?xf32>)
			}`}.run(t)
		assert.NoError(t, err)
		assert.Regexp(t, want, text)
	}
}

func TestShortSliceOfLongRowTakesLittleRoom(t *testing.T) {
	text, err := oddCase{passes: "convert-vector-to-llvm", params: "%x: vector<2xf32>, %y: vector<5000xf32>", body: `
		%a = vector.insert_strided_slice %x, %y {offsets = [70], strides = [1]} : vector<2xf32> into vector<5000xf32>
		"t.use"(%a) : (vector<5000xf32>) -> ()`}.run(t)
	assert.NoError(t, err)
	assert.NotContains(t, text, "shufflevector")
	assert.Contains(t, text, "llvm.mlir.constant(70 : i64)")
	assert.Contains(t, text, "llvm.mlir.constant(71 : i64)")
}

func TestTransferOutsideFunctionsStays(t *testing.T) {
	text, err := lowered(t, "mlir-to-mlir", "builtin.module(convert-vector-to-scf)", `
		%v, %m, %i = "t.def"() : () -> (vector<2x3xf32>, memref<?x?xf32>, index)
		vector.transfer_write %v, %m[%i, %i] : vector<2x3xf32>, memref<?x?xf32>`)
	assert.NoError(t, err)
	assert.Contains(t, text, "vector<2x3xf32>, memref<?x?xf32>")
}
