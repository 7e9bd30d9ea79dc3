package linalg

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

// verifyNamed checks that a named operation has the operands that its body implies.
func verifyNamed(op *ir.Operation) error {
	s := Structured{op}
	if inputs := impliedOperands(&ir.OpState{Info: op.Info(), Slots: op.Slots()}) - 1; len(s.Inputs()) != inputs || len(s.Inits()) != 1 {
		return op.Errorf("expected %d inputs and 1 output, but found %d and %d", inputs, len(s.Inputs()), len(s.Inits()))
	}
	if KindOf(op) == KindFill {
		switch value, elem := op.Operand(0).Type(), elemOf(op.Operand(1)); {
		case isArray(value):
			return op.PlainErrorf("expected op with scalar input")
		case value != elem:
			return op.Errorf("expected fill value type ('%s') to match output element type ('%s')", value, elem)
		}
	}
	return verifyRanked(op)
}

// threeMaps checks the operands of a contraction, and returns its maps.
func threeMaps(op *ir.Operation) ([]*ir.AffineMap, error) {
	maps := Structured{op}.IndexingMaps()
	if len(maps) != 3 {
		return nil, op.Errorf("expected 3 indexing maps, but found %d", len(maps))
	}
	for i, m := range maps {
		if !isProjectedPermutation(m) {
			return nil, op.Errorf("indexing map #%d is not a projected permutation", i)
		}
	}
	return maps, verifyNamed(op)
}

// verifyMatmul checks that the maps only transpose or broadcast the usual ones.
func verifyMatmul(op *ir.Operation) error {
	maps, err := threeMaps(op)
	if err != nil {
		return err
	}
	c, nest := op.Context(), nestOf(KindOf(op))
	usual, batched := nest.maps(c, nil, nil), KindOf(op) != KindMatmul
	batch, summed := c.AffineDim(0), c.AffineDim(len(nest.loops)-1)
	for i, m := range maps[:2] {
		got, want := m.Results(), usual[i].Results()
		switch {
		case slices.ContainsFunc(got, func(e *ir.AffineExpr) bool { return !slices.Contains(want, e) }):
			return op.Errorf("indexing map #%d may use only the dimensions of %s", i, usual[i])
		case len(got) == len(want) && batched && got[0] != batch:
			return op.Errorf("indexing map #%d must start with the batch dimension", i)
		case len(got) == len(want):
		case len(got) > 0 && got[len(got)-1] == summed && (i == 0 || len(got) == 1 || got[0] == batch):
		case i != 1 || !slices.Equal(got, want[1:]) || !batched:
			return op.Errorf("indexing map #%d is not a valid broadcast of %s", i, usual[i])
		}
	}
	if batched && maps[2] != usual[2] {
		return op.Errorf("the indexing map of the output must be %s", usual[2])
	}
	return nil
}

func verifyContract(op *ir.Operation) error {
	maps, err := threeMaps(op)
	if err != nil {
		return err
	}
	type uses struct{ inputs, output int }
	counts := make([]uses, maps[0].NumDims())
	for i, m := range maps {
		if m.NumDims() != len(counts) {
			return op.PlainErrorf("iteration spaces of provided affine_maps differ")
		}
		for _, e := range m.Results() {
			if i < 2 {
				counts[e.Position()].inputs++
			} else {
				counts[e.Position()].output++
			}
		}
	}
	contracted := uses{inputs: 2}
	for dim, n := range counts {
		if n != contracted && n.output == 0 {
			return op.PlainErrorf("dimension %d must be used by both inputs or by the output", dim)
		}
	}
	if !slices.Contains(counts, contracted) {
		return op.PlainErrorf("'indexing_maps' do not specify a contracting dimension")
	}
	return nil
}

// verifySumOfProducts checks that the body of a contraction adds the product of its inputs to its output. Each of the values
// on the way may pass through operations such as casts.
func verifySumOfProducts(s Structured) error {
	switch KindOf(s.Operation) {
	case KindContract, KindMatmul, KindBatchMatmul, KindBatchReduceMatmul, KindMmt4D, KindBatchMmt4D,
		KindMatvec, KindVecmat, KindBatchMatvec, KindBatchVecmat, KindDot:
	default:
		return nil
	}
	if body := s.Body(); body.Last() != nil && body.Last().NumOperands() > 0 {
		args := body.Args()
		sum, product, other := binaryOrigin(body.Last().Operand(0))
		if product == args[2] {
			product, other = other, product
		}
		if other == args[2] {
			times, x, y := binaryOrigin(product)
			if (x == args[0] && y == args[1] || x == args[1] && y == args[0]) && isSumOf(sum, times) {
				return nil
			}
		}
	}
	return s.Operation.PlainErrorf("expected add/mul op in the body")
}

// isSumOf reports whether two operations add and multiply one kind of number.
func isSumOf(plus, times string) bool {
	add, mul := implementations[ElementwiseKindAdd], implementations[ElementwiseKindMul]
	return plus == add.float && times == mul.float || plus == add.integer && times == mul.integer ||
		plus == add.boolean && times == mul.boolean || plus == add.complex && times == mul.complex
}

// binaryOrigin returns the name of the operation from which v stems and the origins of its operands, if it has two.
func binaryOrigin(v *ir.Value) (name string, x, y *ir.Value) {
	op := origin(v).DefiningOp()
	if op == nil || op.NumOperands() != 2 || op.NumResults() != 1 {
		return "", nil, nil
	}
	return op.Info().Name(), origin(op.Operand(0)), origin(op.Operand(1))
}

// origin follows v back through operations that have one operand and no effects. It stops at a cycle, which invalid IR may have.
func origin(v *ir.Value) *ir.Value {
	var mark *ir.Value
	for steps := 1; v != mark; steps++ {
		op := v.DefiningOp()
		if op == nil || op.NumOperands() != 1 || !rewrite.IsEffectFree(op) {
			break
		}
		if steps&(steps-1) == 0 {
			mark = v
		}
		v = op.Operand(0)
	}
	return v
}
