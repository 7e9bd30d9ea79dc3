package transform_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestPrintOpStats(t *testing.T) {
	const text = `"bare"() : () -> ()  "t.long.name"() : () -> ()  "t.long.name"() : () -> ()`
	for options, want := range map[string]string{
		"": "Operations encountered:\n-----------------------\n" +
			"          bare      , 1\n  builtin.module    , 1\n        t.long.name , 2\n",
		"json": "{\n  \"bare\" : 1,\n  \"builtin.module\" : 1,\n  \"t.long.name\" : 2\n}\n",
	} {
		_, output, err := runPipeline(t, "any(print-op-stats{"+options+"})", text)
		require.NoError(t, err)
		assert.Equal(t, want, output)
	}
}
