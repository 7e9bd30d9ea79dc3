package constfold_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/internal/constfold"
)

func TestBinary(t *testing.T) {
	c := ir.NewContext(ub.Dialect)
	i8 := c.Int(8)
	pair := ir.NewVectorType([]int64{2}, i8, nil)
	dense := func(data ...byte) ir.Attribute { return ir.NewDense(pair, data) }
	divide := func(t ir.Type, a, b ir.Attribute) ir.Attribute {
		return constfold.Binary(t, a, b, func(x, y ir.Int) (ir.Int, bool) { return x.Div(y, false), !y.IsZero() })
	}
	poison := c.RecordAttr(ub.PoisonAttrDef)
	assert.Same(t, ir.NewInteger(i8, 3), divide(i8, ir.NewInteger(i8, 7), ir.NewInteger(i8, 2)))
	assert.Same(t, dense(6, 4), divide(pair, dense(12), dense(2, 3)))
	assert.Same(t, dense(2), divide(pair, dense(4, 6), dense(2, 3)))
	assert.Same(t, poison, divide(pair, nil, poison))
	assert.Nil(t, divide(pair, dense(12), dense(2, 0)), "one element declines")
	assert.Nil(t, divide(pair, dense(12), nil))
	assert.Nil(t, divide(i8, ir.NewInteger(i8, 7), c.I32(2)), "the types differ")
	half := ir.NewFloat(c.Float(ir.F32), 0.5)
	assert.Nil(t, divide(half.Type(), half, half), "floats are no integers")
}

func TestSplats(t *testing.T) {
	c := ir.NewContext()
	assert.Nil(t, constfold.Integer(ir.NewTensorType([]int64{ir.Dynamic}, c.Int(8), nil), 1))
	huge := ir.NewTensorType([]int64{1 << 50}, c.Int(8), nil)
	negated := constfold.Unary(huge, constfold.Integer(huge, 5), func(x ir.Int) (ir.Int, bool) { return x.Neg(), true })
	x, ok := constfold.Splat[ir.Int](negated)
	assert.True(t, ok)
	assert.EqualValues(t, -5, x.Int64())
	_, ok = constfold.Splat[ir.Float](negated)
	assert.False(t, ok)
}
