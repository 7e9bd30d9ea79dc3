package asm_test

import (
	"fmt"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/builtin"
)

func TestLongTypesThatStartAlikeStayApart(t *testing.T) {
	var types []string
	for _, ending := range []string{"a", "a", "a", "a", "b", "a", "b", "b", "<a>", "a", "ab"} {
		types = append(types, "!x.y<"+strings.Repeat("z", 100)+ending+">")
	}
	text := "tuple<" + strings.Join(types, ", ") + ">"
	tuple, err := asm.ParseType(lenientContext(), text)
	require.NoError(t, err)
	assert.Equal(t, text, tuple.String())
}

func TestCommentsEndWithEitherLineBreak(t *testing.T) {
	for _, length := range []int{0, 253, 254, 255, 1000} {
		for _, lineBreak := range []string{"\n", "\r", "\r\n"} {
			comment := "//" + strings.Repeat("9", length)
			a, err := asm.ParseAttr(lenientContext(), "[1, "+comment+lineBreak+"2,\n3] "+comment)
			require.NoError(t, err)
			assert.Equal(t, "[1, 2, 3]", a.String())
		}
	}
}

// Modules of every size are read alike on any number of threads, and most of their text is given up on the way.
func TestLargeModulesAreReleased(t *testing.T) {
	var text []byte
	for _, members := range []int{1200, 1, 300, 1500} {
		text = append(text, "form.unit {\n"...)
		for i := range members {
			text = fmt.Appendf(text, "  \"x.y\"() {n = %d} : () -> () // %1000s\n", i, "")
		}
		text = append(text, "}\n"...)
	}
	var printed []string
	for _, threads := range []int{1, 3} {
		var released atomic.Int64
		ctx, source := lenientContext(formDialect, builtin.Dialect), ir.NewSource("in", text)
		ctx.Threads, source.OnRelease = threads, func(data []byte) { released.Add(int64(len(data))) }
		root, err := asm.Parse(ctx, source, asm.ParseOptions{})
		require.NoError(t, err)
		assert.Greater(t, int(released.Load()), len(text)/2)
		printed = append(printed, string(asm.Append(nil, root, asm.PrintOptions{DebugInfo: true})))
	}
	assert.Equal(t, 3001, strings.Count(printed[0], `"x.y"`))
	assert.Equal(t, printed[0], printed[1])
}
