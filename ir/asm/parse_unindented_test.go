package asm_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/builtin"
)

// The lines of a module that is not indented look like the module's siblings. They must not be read both ways.
func TestUnindentedModuleIsReadOnce(t *testing.T) {
	members := strings.Repeat("\"x.member\"() : () -> ()\n", 100_000)
	for _, text := range []string{"module {\n" + members + "}", "\"builtin.module\"() ({\n\n" + members + "}) : () -> ()"} {
		allocated := func(threads int) float64 {
			ctx := lenientContext(builtin.Dialect)
			ctx.Threads = threads
			source := ir.NewSource("in", []byte(text))
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			_, err := asm.Parse(ctx, source, asm.ParseOptions{})
			runtime.ReadMemStats(&after)
			require.NoError(t, err)
			return float64(after.TotalAlloc - before.TotalAlloc)
		}
		assert.Less(t, allocated(2), 1.4*allocated(1))
	}
}
