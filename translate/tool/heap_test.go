package tool

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFirstHeapSize(t *testing.T) {
	const mb = 1 << 20
	size := func(input int64, memory uint64) int { return firstHeapSize(input, func() uint64 { return memory }) }
	assert.Equal(t, 256*mb, size(0, 64_000*mb))
	assert.Equal(t, 480*mb, size(20*mb, 64_000*mb))
	assert.Equal(t, 300*mb, size(20*mb, 1200*mb))
	assert.Equal(t, 300*mb, size(1<<62, 1200*mb))
	assert.Equal(t, 256*mb, size(20*mb, 0))
}
