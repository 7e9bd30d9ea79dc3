package lower_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
)

const complexProgram = `
func.func private @printF32(f32)
func.func @main() -> i32 {
  %z = complex.constant [1.5 : f32, 2.0 : f32] : complex<f32>
  %cell = memref.alloc() : memref<complex<f32>>
  memref.store %z, %cell[] : memref<complex<f32>>
  %w = memref.load %cell[] : memref<complex<f32>>
  %square = complex.mul %w, %w : complex<f32>
  %re = complex.re %square : complex<f32>
  call @printF32(%re) : (f32) -> ()
  memref.dealloc %cell : memref<complex<f32>>
  %ok = arith.constant 0 : i32
  return %ok : i32
}`

const dotProgram = `
memref.global constant @x : memref<3xf32> = dense<[2.0, 3.0, 6.0]>
func.func @main() -> i32 {
  %x = memref.get_global @x : memref<3xf32>
  %sum = memref.alloca() : memref<f32>
  %zero = arith.constant 0.0 : f32
  linalg.fill ins(%zero : f32) outs(%sum : memref<f32>)
  linalg.dot ins(%x, %x : memref<3xf32>, memref<3xf32>) outs(%sum : memref<f32>)
  %square = affine.load %sum[] : memref<f32>
  %length = math.sqrt %square : f32
  %n = arith.fptosi %length : f32 to i32
  %two = arith.constant 2 : i32
  %half = arith.ceildivsi %n, %two : i32
  vector.print %half : i32
  %ok = arith.constant 0 : i32
  return %ok : i32
}`

// TestOlderPipelines runs pipelines from the time when convert-func-to-llvm also lowered arith and cf.
func TestOlderPipelines(t *testing.T) {
	for _, c := range []struct{ passes, source, want string }{
		{"convert-complex-to-llvm,finalize-memref-to-llvm,convert-func-to-llvm", complexProgram, "-1.75"},
		{"func.func(convert-linalg-to-loops,lower-affine,convert-math-to-llvm,convert-scf-to-cf,arith-expand,memref-expand)," +
			"convert-vector-to-llvm,finalize-memref-to-llvm,convert-func-to-llvm", dotProgram, "4\n"},
	} {
		asWritten := "builtin.module(" + c.passes + ",reconcile-unrealized-casts)"
		text, err := lowered(t, "mlir-to-mlir", asWritten, c.source)
		require.NoError(t, err)
		assert.Contains(t, text, "arith.constant")
		_, err = lowered(t, "mlir-to-llvmir", asWritten, c.source)
		assert.ErrorContains(t, err, "arith.constant")

		t.Run("reference", func(t *testing.T) {
			assert.Equal(t, llvmtool.Run(t, c.source, "mlir-opt", "--pass-pipeline="+asWritten), text)
		})
		t.Run("program", func(t *testing.T) {
			assert.Equal(t, c.want, printed(t, "builtin.module("+c.passes+",convert-to-llvm,reconcile-unrealized-casts)", c.source))
		})
	}
}

// TestLowerToLLVMAlone runs every program with the named pipeline in place of its own.
func TestLowerToLLVMAlone(t *testing.T) {
	forEachCase(t, "programs", func(t *testing.T, pipeline, source, want string) {
		if strings.Contains(pipeline, "normalize-memrefs") {
			pipeline = "builtin.module(normalize-memrefs,lower-to-llvm)"
		} else {
			pipeline = "builtin.module(lower-to-llvm)"
		}
		assert.Equal(t, want, printed(t, pipeline, source))
	})
}

// TestCInterface calls the README's matrix multiplication as C code would.
func TestCInterface(t *testing.T) {
	source, err := os.ReadFile("../../testdata/matmul.mlir")
	require.NoError(t, err)
	kernel, _, _ := strings.Cut(string(source), "func.func @main")
	kernel = strings.Replace(kernel, "-> tensor<2x2xi32> {", "-> tensor<2x2xi32> attributes {llvm.emit_c_interface} {", 1)
	code, err := lowered(t, "mlir-to-llvmir", "builtin.module(lower-to-llvm)", kernel)
	require.NoError(t, err)
	caller := filepath.Join(t.TempDir(), "caller.ll")
	llvmtool.Run(t, `
		int printf(const char *, ...);
		struct matrix { int *allocated, *aligned; long long offset, sizes[2], strides[2]; };
		void _mlir_ciface_matmul(struct matrix *result, struct matrix *a, struct matrix *b);
		int main(void) {
			int data[] = {-1, 1, 2, 3, 4, 5, 6};
			struct matrix a = {data, data, 1, {2, 3}, {3, 1}}, transposed = {data, data, 1, {3, 2}, {1, 3}}, c;
			_mlir_ciface_matmul(&c, &a, &transposed);
			for (int i = 0; i < 4; i++) printf("%d ", c.aligned[c.offset + i / 2 * c.strides[0] + i % 2 * c.strides[1]]);
		}`, "clang", "-x", "c", "-S", "-emit-llvm", "-o", caller, "-")
	assert.Equal(t, "14 32 32 77 ", llvmtool.Run(t, code, "lli", "--extra-module="+caller, "-"))
}
