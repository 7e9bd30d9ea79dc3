package ir_test

import (
	"math/big"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/goir-dev/goir/ir"
)

func TestNumbersAreMadeWithoutAContext(t *testing.T) {
	wide := ir.IntFromBig(128, new(big.Int).Lsh(big.NewInt(-1), 100))
	assert.Equal(t, ir.IntFromInt64(128, -1).Shl(100), wide)
	assert.Equal(t, uint64(0xFF), ir.IntFromInt64(8, -1).Uint64())
	assert.Equal(t, ir.FloatFromBits(ir.F16, ir.IntFromInt64(16, 0x3E00)), ir.FloatFromFloat64(ir.F16, 1.5))
}
