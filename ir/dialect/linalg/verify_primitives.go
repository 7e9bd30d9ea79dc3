package linalg

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

func verifyMap(op *ir.Operation) error {
	want := shapeOf(MapOp{op}.Init())
	for i, v := range op.Operands().All() {
		if !slices.Equal(shapeOf(v), want) {
			return op.Errorf("expected input #%d to have the shape of the output", i)
		}
	}
	return verifyBody(Structured{op})
}

func verifyReduce(op *ir.Operation) error {
	s, dims := Structured{op}, ReduceOp{op}.Dimensions().Int64s()
	if op.NumOperands() == 0 {
		return op.Errorf("expected at least one input")
	}
	input := shapeOf(op.Operand(0))
	if !areDimensions(dims, len(input)) {
		return op.Errorf("dimensions for reduction should be in the range [0, %d]", len(input)-1)
	}
	for i, v := range s.Inputs().All() {
		if !slices.Equal(shapeOf(v), input) {
			return op.Errorf("expects all inputs to have the same shapes")
		}
		if !slices.Equal(shapeOf(s.Inits().At(i)), without(input, dims)) {
			return op.Errorf("init #%d does not have the shape of the inputs without the reduced dimensions", i)
		}
	}
	return verifyBody(s)
}

func verifyTranspose(op *ir.Operation) error {
	permutation, input := TransposeOp{op}.Permutation().Int64s(), shapeOf(op.Operand(0))
	switch {
	case !areDimensions(permutation, len(permutation)):
		return op.Errorf("permutation is not valid")
	case len(permutation) != len(input):
		return op.Errorf("size of permutation %d does not match the argument rank %d", len(permutation), len(input))
	case !slices.Equal(permute(input, permutation), shapeOf(op.Operand(1))):
		return op.Errorf("the init does not have the permuted shape of the input")
	}
	return nil
}

func verifyBroadcast(op *ir.Operation) error {
	dims, init := BroadcastOp{op}.Dimensions().Int64s(), shapeOf(op.Operand(1))
	switch {
	case !areDimensions(dims, len(init)):
		return op.Errorf("the added dimensions must be distinct and in the range [0, %d]", len(init)-1)
	case !slices.Equal(without(init, dims), shapeOf(op.Operand(0))):
		return op.Errorf("the input does not have the shape of the init without the added dimensions")
	}
	return nil
}
