package transform_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/transform"
)

// BenchmarkInlineManyCalls inlines a chain of calls in one block. Its time should grow as the count does.
func BenchmarkInlineManyCalls(b *testing.B) {
	for _, count := range []int{2000, 20000} {
		var text strings.Builder
		text.WriteString(`func.func private @g(%a: i32) -> i32 {
			%c = arith.constant 3 : i32
			%0 = arith.xori %a, %c : i32
			%1 = arith.muli %0, %c : i32
			return %1 : i32
		}
		func.func @f(%v0: i32) -> i32 {`)
		for i := range count {
			fmt.Fprintf(&text, "%%v%d = call @g(%%v%d) : (i32) -> i32\n", i+1, i)
		}
		fmt.Fprintf(&text, "return %%v%d : i32 }", count)
		b.Run(fmt.Sprint(count), func(b *testing.B) {
			for b.Loop() {
				c := ir.NewContext(funcs.Dialect, arith.Dialect)
				root, err := asm.Parse(c, ir.NewSource("in.mlir", []byte(text.String())), asm.ParseOptions{})
				require.NoError(b, err)
				manager := pass.NewManager(pass.Any)
				require.NoError(b, manager.Add(transform.Inline()))
				require.NoError(b, manager.Run(b.Context(), root))
			}
		})
	}
}
