package lower_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/math"
	"github.com/goir-dev/goir/ir/lower/control"
	"github.com/goir-dev/goir/ir/lower/tollvm"
	"github.com/goir-dev/goir/ir/pass"
)

func BenchmarkLoopsToLLVM(b *testing.B) {
	const nest = `affine.for %i = 0 to 64 { affine.for %j = 0 to 64 {
		%a = affine.load %m[%i, %j floordiv 2 + 1] : memref<?x?xf32>
		%b = math.exp %a : f32
		%c = arith.addf %a, %b : f32
		affine.store %c, %m[%j, %i mod 3] : memref<?x?xf32> } }
	`
	var source []byte
	for i := range 1000 {
		source = fmt.Appendf(source, "func.func @f%d(%%m: memref<?x?xf32>) {\n%sreturn }\n", i, strings.Repeat(nest, 5))
	}
	manager := pass.NewManager("builtin.module")
	for _, p := range []pass.Factory{
		control.LowerAffine, control.SCFToCF,
		func() *pass.Pass { return tollvm.Math(tollvm.MathOptions{}) },
		func() *pass.Pass { return tollvm.Arith(tollvm.ArithOptions{}) },
	} {
		require.NoError(b, manager.Add(p()))
	}
	for b.Loop() {
		c := ir.NewContext(affine.Dialect, arith.Dialect, funcs.Dialect, math.Dialect)
		root, err := asm.Parse(c, ir.NewSource("in.mlir", source), asm.ParseOptions{})
		require.NoError(b, err)
		require.NoError(b, manager.Run(b.Context(), root))
	}
}
