package linalg

import (
	"cmp"

	"github.com/goir-dev/goir/ir"
)

func verifySoftmax(op *ir.Operation) error {
	if err := cmp.Or(verifyRanked(op), verifyDestinations(op, op.Operands()[1:])); err != nil {
		return err
	}
	input := shapeOf(op.Operand(0))
	switch {
	case !compatible(input, shapeOf(op.Operand(1))):
		return op.Errorf("incompatible output shape")
	case !areDimensions([]int64{SoftmaxOp{op}.Dimension()}, len(input)):
		return op.Errorf("incorrect dimension specified")
	}
	return nil
}

// winogradSizes returns the sizes of an output tile, of the filter and of an input tile.
func winogradSizes(op *ir.Operation) (output, filter, input int64) {
	switch WinogradConv2DFmr(ir.EnumValue(op.Slot(0))) {
	case WinogradConv2DFmrF2_3:
		return 2, 3, 4
	case WinogradConv2DFmrF4_3:
		return 4, 3, 6
	}
	return 2, 5, 6
}

func verifyWinogradShape(op *ir.Operation, want []int64) error {
	if !compatible(want, shapeOf(op.Operand(1))) {
		return op.Errorf("the output shape is not expected")
	}
	return verifyDestinations(op, op.Operands()[1:])
}

// The transforms treat height and width alike, and leave alone an axis whose filter has size 1.

func verifyWinogradFilter(op *ir.Operation) error {
	_, filter, tile := winogradSizes(op)
	in := shapeOf(op.Operand(0))
	want := []int64{1, 1, in[3], in[0]}
	for axis, size := range in[1:3] {
		if size == filter {
			want[axis] = tile
		} else if size != 1 {
			return op.Errorf("expected the height and the width of the filter to be %d or 1", filter)
		}
	}
	if in[1] == 1 && in[2] == 1 {
		return op.Errorf("expected the height or the width of the filter to be %d", filter)
	}
	return verifyWinogradShape(op, want)
}

func verifyWinogradInput(op *ir.Operation) error {
	step, filter, tile := winogradSizes(op)
	in, out := shapeOf(op.Operand(0)), shapeOf(op.Operand(1))
	want := []int64{tile, tile, in[1], in[2], in[0], in[3]}
	for axis, size := range in[1:3] {
		switch {
		case size == ir.Dynamic:
		case out[axis] == 1:
			want[axis] = 1
		default:
			want[axis+2] = (size - (filter - 1)) / step
		}
	}
	return verifyWinogradShape(op, want)
}

func verifyWinogradOutput(op *ir.Operation) error {
	step, _, tile := winogradSizes(op)
	in := shapeOf(op.Operand(0))
	want := []int64{in[4], in[2], in[3], in[5]}
	for axis, size := range in[:2] {
		switch {
		case size == ir.Dynamic || in[axis+2] == ir.Dynamic:
			want[axis+1] = ir.Dynamic
		case size == tile:
			want[axis+1] *= step
		case size != 1:
			return op.Errorf("expected the height and the width of the input to be %d or 1", tile)
		}
	}
	return verifyWinogradShape(op, want)
}
