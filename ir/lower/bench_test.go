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

// BenchmarkChainOfUpdates takes about the same time per update for any length.
func BenchmarkChainOfUpdates(b *testing.B) {
	for _, c := range []struct{ name, update string }{
		{"insert", "%t{next} = tensor.insert %x into %t{last}[%i] : !t"},
		{"linalg", "%t{next} = linalg.add ins(%t{last}, %u : !t, !t) outs(%t{last} : !t) -> !t"},
		{"slice", `%s{next} = tensor.extract_slice %t{last}[%i] [2] [1] : !t to !s
			%e{next} = linalg.exp ins(%s{next} : !s) outs(%s{next} : !s) -> !s
			%t{next} = tensor.insert_slice %e{next} into %t{last}[%i] [2] [1] : !s into !t`},
	} {
		for _, n := range []int{2000, 20000} {
			var source strings.Builder
			source.WriteString("!t = tensor<8xf32> !s = tensor<2xf32> func.func @f(%t0: !t, %u: !t, %x: f32, %i: index) -> !t {\n")
			for i := range n {
				fmt.Fprintln(&source, strings.NewReplacer("{last}", fmt.Sprint(i), "{next}", fmt.Sprint(i+1)).Replace(c.update))
			}
			fmt.Fprintf(&source, "return %%t%d : !t\n}", n)
			b.Run(fmt.Sprint(c.name, "/", n), func(b *testing.B) {
				for b.Loop() {
					_, err := lowered(b, "mlir-to-mlir", bufferizeAll, source.String())
					require.NoError(b, err)
				}
			})
		}
	}
}
