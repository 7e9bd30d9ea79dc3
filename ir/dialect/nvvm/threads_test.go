package nvvm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
)

// A barrier may end in an attribute, which its location must not be taken for.
func TestBarrierWithLocationReadsBack(t *testing.T) {
	reprint := func(text string) string {
		root, err := asm.Parse(ir.NewContext(llvm.Dialect, nvvm.Dialect), ir.NewSource("in", []byte(text)), asm.ParseOptions{})
		require.NoError(t, err)
		return string(asm.Append(nil, root, asm.PrintOptions{DebugInfo: true}))
	}
	printed := reprint(`llvm.func @f(%i: i32) {
  nvvm.barrier
  nvvm.barrier id = %i
  %all = nvvm.barrier #nvvm.reduction<and> %i -> i32
  llvm.return
}`)
	assert.Contains(t, printed, "nvvm.barrier loc(#loc")
	assert.Equal(t, printed, reprint(printed))
}
