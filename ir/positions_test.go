package ir_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/goir-dev/goir/ir"
)

func TestFilePositionsAreFileLocations(t *testing.T) {
	c := ir.NewContext()
	for _, at := range [][2]uint32{{0, 0}, {7, 1023}, {7, 1024}, {1<<22 - 1, 3}, {1 << 22, 3}} {
		loc := c.FilePositions("f").At(at[0], at[1])
		assert.Equal(t, ir.FileLoc, loc.Kind())
		assert.Same(t, c.FileLoc("f", at[0], at[1]), loc.Attr(c))
	}
}
