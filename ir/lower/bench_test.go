package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func BenchmarkLowerToLLVM(b *testing.B) {
	var source strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&source, `func.func @f%d(%%a: memref<?x?xf32>, %%b: memref<?x?xf32>, %%c: memref<?x?xf32>) {
			linalg.matmul ins(%%a, %%b : memref<?x?xf32>, memref<?x?xf32>) outs(%%c : memref<?x?xf32>)
			return
		}
		`, i)
	}
	for b.Loop() {
		_, err := lowered(b, "mlir-to-llvmir", "builtin.module(lower-to-llvm)", source.String())
		require.NoError(b, err)
	}
}
