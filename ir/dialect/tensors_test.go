package dialect_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/transform"
)

func withTensors(body string) string {
	return "func.func @f(%i: index, %x: f32, %p: i1, %t: tensor<4xf32>, %q: tensor<4x6xf32>, %d: tensor<?xf32>, " +
		"%k: tensor<3x1xindex>, %m: memref<4xf32>) {\n" + body + "\nreturn\n}\n"
}

func TestTensorSyntax(t *testing.T) {
	lines := []string{
		"%0 = bufferization.alloc_tensor(%arg0) size_hint=%arg0 {memory_space = 1 : i64} : tensor<?xf32>",
		"%1 = bufferization.alloc_tensor() copy(%0) : tensor<?xf32>",
		"%gather = tensor.gather %arg4[%arg6] gather_dims([1]) unique : (tensor<4x6xf32>, tensor<3x1xindex>) -> tensor<3x4xf32>",
		"%scatter = tensor.scatter %gather into %arg4[%arg6] scatter_dims([1]) unique : " +
			"(tensor<3x4xf32>, tensor<4x6xf32>, tensor<3x1xindex>) -> tensor<4x6xf32>",
		"%from_elements = tensor.from_elements  : tensor<0xf32>",
		"bufferization.dealloc_tensor %1 : tensor<?xf32>",
		"%2 = bufferization.dealloc (%arg7 : memref<4xf32>) if (%arg2) retain (%arg7 : memref<4xf32>)",
	}
	root, err := parse(newContext(), withTensors(strings.NewReplacer(
		"%arg0", "%i", "%arg2", "%p", "%arg4", "%q", "%arg6", "%k", "%arg7", "%m").Replace(strings.Join(lines, "\n"))))
	require.NoError(t, err)
	custom, generic := asm.Append(nil, root, asm.PrintOptions{}), asm.Append(nil, root, asm.PrintOptions{Generic: true})
	assert.Contains(t, string(custom), strings.Join(lines, "\n    "))
	t.Run("reference", func(t *testing.T) { assert.Equal(t, string(custom)+"\n", llvmtool.Run(t, string(generic), "mlir-opt")) })
}

// Each line of the file is a part of a message, a bar, and an operation that is refused with it.
func TestInvalidTensorOps(t *testing.T) {
	cases, err := os.ReadFile("testdata/invalid_tensors.txt")
	require.NoError(t, err)
	var inputs []string
	for line := range strings.Lines(string(cases)) {
		want, op, _ := strings.Cut(strings.TrimSpace(line), " | ")
		_, err := parse(newContext(), withTensors(op))
		if assert.ErrorContains(t, err, want, op) {
			assert.ErrorContains(t, err, "test:2:", op)
		}
		inputs = append(inputs, "// expected-error-re @+2 {{{{.+}}}}\n"+withTensors(op))
	}
	t.Run("reference", func(t *testing.T) {
		llvmtool.Run(t, strings.Join(inputs, "// -----\n"), "mlir-opt", "--split-input-file", "--verify-diagnostics=only-expected")
	})
}

func TestTensorRewritesKeepTheMeaning(t *testing.T) {
	const filler = " { ^bb0(%j: index): tensor.yield %x : f32 } : "
	for name, c := range map[string]struct{ body, want string }{
		"a load sees a store": {`
			%b = bufferization.to_buffer %t : tensor<4xf32> to memref<4xf32>
			memref.store %x, %b[%i] : memref<4xf32>
			%r = memref.load %b[%i] : memref<4xf32>
			"x.use"(%r) : (f32) -> ()`, "memref.load"},
		"amounts that cancel out shift the elements": {`
			%r = tensor.pad %t low[-1] high[1]` + filler + `tensor<4xf32> to tensor<4xf32>
			"x.use"(%r) : (tensor<4xf32>) -> ()`, "low[-1] high[1]"},
		"what was cut off stays so": {`
			%s = tensor.pad %t low[-1] high[0]` + filler + `tensor<4xf32> to tensor<3xf32>
			%r = tensor.pad %s low[2] high[0]` + filler + `tensor<3xf32> to tensor<5xf32>
			"x.use"(%r) : (tensor<5xf32>) -> ()`, "low[-1] high[0]"},
	} {
		assert.Contains(t, afterPass(t, transform.Canonicalize(), withTensors(c.body)), c.want, name)
	}
}
