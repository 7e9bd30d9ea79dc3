//go:build !race

package tool_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The race detector's own memory does not fit under the limit.
func TestBombIsRefusedInLittleMemory(t *testing.T) {
	const limits = "ulimit -d 800000; exec timeout 60 " // less than the limit
	bomb := strings.Repeat(zstandard(strings.Repeat("\x00", 8<<20)), 1<<10)
	stderr, err := shell(t, bomb, limits+"probe --echo in -o out").CombinedOutput()
	require.Error(t, err)
	assert.Contains(t, string(stderr), "limit of 1073741824 bytes; --max-decompressed-size raises it")
}
