package transform_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir/asm"
)

func TestStripDebugInfo(t *testing.T) {
	root, _, err := runPipeline(t, "any(strip-debuginfo)", `func.func @f(%a: i1 loc("a")) {
		  "t.br"(%a)[^next] : (i1) -> ()
		^next(%b: i1 loc("b.c":1:2)):
		  return loc(fused["x", "y"])
		}`)
	require.NoError(t, err)
	text := string(asm.Append(nil, root, asm.PrintOptions{DebugInfo: true, LocalScope: true}))
	assert.Equal(t, 6, strings.Count(text, "loc(unknown)"), text)
	assert.Equal(t, 6, strings.Count(text, "loc("), text)
}
