package linalg

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/affineexpr"
)

// verifyRanked checks what is needed to count the loops of a structured operation.
func verifyRanked(op *ir.Operation) error {
	for i, v := range op.Operands().All() {
		if isArray(v.Type()) && !v.Type().(ir.ShapedType).Ranked() {
			return op.Errorf("expected operand #%d to have a rank", i)
		}
	}
	return nil
}

// verifyStructured checks what holds for all structured operations.
func verifyStructured(op *ir.Operation) error {
	s := Structured{op}
	if op.NumOperands() > 0 && !s.OnTensors() && !s.OnMemRefs() {
		return op.Errorf("expected to have pure tensor or buffer semantics")
	}
	if err := verifyDestinations(op, s.Inits()); err != nil {
		return err
	}
	maps, loops := s.IndexingMaps(), len(s.Iterators())
	if len(maps) != op.NumOperands() {
		return op.Errorf("expected the number of indexing_map (%d) to be equal to the number of input/output operands (%d)",
			len(maps), op.NumOperands())
	}
	for i, m := range maps {
		switch rank := len(shapeOf(op.Operand(i))); {
		case m.NumSymbols() > 0:
			return op.Errorf("unexpected symbols in indexing_map #%d", i)
		case m.NumDims() != loops:
			return op.Errorf("expected indexing_map #%d to have %d dim(s) to match the number of loops", i, loops)
		case len(m.Results()) != rank:
			return op.Errorf("expected operand #%d rank (%d) to match the result rank of indexing_map (%d)", i, rank, len(m.Results()))
		}
	}
	if memo := op.Attr(memoizedMaps); memo != nil && loopNests[KindOf(op)].loops != "" && memo != mapsAttr(op.Context(), maps) {
		return op.Errorf("has other maps in '%s' than its name and attributes imply", memoizedMaps)
	}
	if err := verifyBounds(op, maps, loops); err != nil {
		return err
	}
	if err := verifyBody(s); err != nil {
		return err
	}
	return verifySumOfProducts(s)
}

// verifyDestinations checks that the results match the inits that are tensors.
func verifyDestinations(op *ir.Operation, inits ir.Operands) error {
	var tensors []ir.Type
	for _, v := range inits.All() {
		if !isArray(v.Type()) {
			return op.Errorf("expected each output to be a tensor or a memref, but found '%s'", v.Type())
		}
		if ir.Is[*ir.TensorType](v.Type()) {
			tensors = append(tensors, v.Type())
		}
	}
	if len(tensors) != op.NumResults() {
		return op.Errorf("expected the number of tensor results (%d) to be equal to the number of output tensors (%d)",
			op.NumResults(), len(tensors))
	}
	for i, t := range tensors {
		if t != op.Result(i).Type() {
			return op.Errorf("expected result #%d to have the type of its output, '%s', but found '%s'", i, t, op.Result(i).Type())
		}
	}
	return nil
}

// verifyBounds checks that each loop has an extent and, if all are static, that the first and last iterations fit the operands.
func verifyBounds(op *ir.Operation, maps []*ir.AffineMap, loops int) error {
	sizes := make([]int64, loops)
	for i, e := range extents(maps, loops) {
		if e.Operand < 0 {
			return op.Errorf("invalid indexing maps are non-invertible: no subscript is d%d alone", i)
		}
		sizes[i] = e.size(op)
	}
	if slices.Contains(sizes, ir.Dynamic) {
		return nil
	}
	for i, m := range maps {
		for dim, size := range shapeOf(op.Operand(i)) {
			e := m.Results()[dim]
			first, _ := affineexpr.Evaluate(e, loops, func(int) (int64, bool) { return 0, true })
			last, outcome := affineexpr.Evaluate(e, loops, func(loop int) (int64, bool) { return sizes[loop] - 1, true })
			switch needed := max(first, last) + 1; {
			case size == ir.Dynamic || size == 0 || outcome != affineexpr.Known:
			case min(first, last) < 0:
				return op.Errorf("unexpected result less than 0 at expression #%d in %s", dim, m)
			case e.Kind() == ir.AffineDim && needed != size:
				return op.Errorf("inferred input/output operand #%d has shape's dimension #%d to be %d, but found %d", i, dim, needed, size)
			case needed > size:
				return op.Errorf("dimension #%d of operand #%d must be at least %d, but is %d", dim, i, needed, size)
			}
		}
	}
	return nil
}

func verifyBody(s Structured) error {
	op := s.Operation
	if s.Body() == nil {
		return op.Errorf("expects to have 1 region with 1 block")
	}
	args := s.Body().Args()
	if len(args) != op.NumOperands() {
		return op.Errorf("expected a block argument for each of the %d operands, but found %d", op.NumOperands(), len(args))
	}
	for i, v := range op.Operands().All() {
		if args[i].Type() != elemOf(v) {
			return op.Errorf("expected type of bb argument #%d ('%s') to match element or self type of the corresponding operand ('%s')",
				i, args[i].Type(), elemOf(v))
		}
	}
	return nil
}

func verifyYield(op *ir.Operation) error {
	s, ok := AsStructured(op.Parent())
	if !ok {
		return op.Errorf("expected parent op with LinalgOp interface")
	}
	inits, blamed := s.Inits(), op
	if op.Loc().Kind() == ir.UnknownLoc { // as in an implied body
		blamed = s.Operation
	}
	if op.NumOperands() != len(inits) {
		return blamed.Errorf("expected number of yield values (%d) to match the number of outputs (%d)", op.NumOperands(), len(inits))
	}
	for i, v := range op.Operands().All() {
		if want := elemOf(inits.At(i)); v.Type() != want {
			return blamed.Errorf("type of yield operand %d ('%s') doesn't match the element type of its output ('%s')", i+1, v.Type(), want)
		}
	}
	return nil
}

func verifyIndex(op *ir.Operation) error {
	s, ok := AsStructured(op.Parent())
	if !ok {
		return op.Errorf("expected parent op with LinalgOp interface")
	}
	if dim, loops := (IndexOp{op}).Dim(), len(s.Iterators()); dim >= int64(loops) {
		return op.Errorf("expected dim (%d) to be lower than the number of loops (%d) of the enclosing LinalgOp", dim, loops)
	}
	return nil
}
