package vector

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/internal/transferop"
)

func (k CombiningKind) isForFloats() bool {
	return ods.OneOf(k, CombiningKindMINNUMF, CombiningKindMAXNUMF, CombiningKindMINIMUMF, CombiningKindMAXIMUMF)
}

// combines reports whether k is defined on a scalar type.
func (k CombiningKind) combines(t ir.Type) bool {
	if ir.Is[*ir.FloatType](t) {
		return k.isForFloats() || k == CombiningKindADD || k == CombiningKindMUL
	}
	return (ir.Is[*ir.IntegerType](t) || ir.Is[*ir.IndexType](t)) && !k.isForFloats()
}

func verifyKind(op *ir.Operation, kind CombiningKind) error {
	if elem := ir.ElemOrSelf(op.Result(0).Type()); !kind.combines(elem) {
		return op.Errorf("unsupported reduction type '%s' for kind '%s'", elem, kind)
	}
	return nil
}

func verifyReduction(op *ir.Operation) error {
	if rank := rankOf(op.Operand(0).Type()); rank > 1 {
		return op.Errorf("unsupported reduction rank: %d", rank)
	}
	if t := op.Result(0).Type(); t != ir.ElemOrSelf(t) {
		return op.Errorf("expected a scalar result")
	}
	return verifyKind(op, ReductionOp{op}.Kind())
}

// splitReduced returns the dimensions of the source of a multi_reduction that it keeps, and those that it reduces.
func splitReduced(o MultiDimReductionOp) (kept, reduced []dim) {
	which := o.ReductionDims().Int64s()
	for i, d := range dimsOf(o.Source().Type()) {
		if slices.Contains(which, int64(i)) {
			reduced = append(reduced, d)
		} else {
			kept = append(kept, d)
		}
	}
	return kept, reduced
}

func verifyMultiReduction(op *ir.Operation) error {
	o := MultiDimReductionOp{op}
	if kept, _ := splitReduced(o); o.Dest().Type() != vectorOrScalar(kept, typeOf(o.Source()).Elem()) {
		return op.Errorf("destination type '%s' is incompatible with source type '%s'", o.Dest().Type(), o.Source().Type())
	}
	return nil
}

func verifyScan(op *ir.Operation) error {
	o := ScanOp{op}
	shape, along := typeOf(o.Source()).Shape(), o.ReductionDim()
	if along < 0 || along >= int64(len(shape)) {
		return op.Errorf("reduction dimension %d has to be less than %d", along, len(shape))
	}
	if !slices.Equal(typeOf(o.InitialValue()).Shape(), slices.Concat(shape[:along], shape[along+1:])) {
		return op.Errorf("incompatible input/initial value shapes")
	}
	return verifyKind(op, o.Kind())
}

func verifyOuterProduct(op *ir.Operation) error {
	o := OuterProductOp{op}
	lhs, rhs, result := dimsOf(o.Lhs().Type()), dimsOf(o.Rhs().Type()), typeOf(op.Result(0))
	switch {
	case len(lhs) != 1:
		return op.Errorf("expected 1-d vector for operand #1")
	case asVector(o.Rhs().Type()) != nil && len(rhs) != 1:
		return op.Errorf("expected 1-d vector for operand #2")
	case !slices.EqualFunc(append(lhs, rhs...), result.Shape(), func(d dim, size int64) bool { return d.size == size }):
		return op.Errorf("expected the result to have the dims of operands #1 and #2")
	case len(rhs) == 1 && lhs[0].scalable && !rhs[0].scalable:
		return op.Errorf("expected either both or only #2 operand dim to be scalable")
	case o.Acc() != nil && o.Acc().Type() != result:
		return op.Errorf("expected operand #3 of same type as result type")
	}
	return verifyKind(op, o.Kind())
}

// indexing returns the iterator that runs along each dimension of an operand of a contraction.
func indexing(o ContractionOp, operand int) []int64 {
	return transferop.Dims[int64](o.IndexingMaps()[operand].(*ir.AffineMap))
}

// iterationSpace returns the extent of each iterator of a contraction, or zero for one that neither factor has.
func iterationSpace(o ContractionOp) []dim {
	space := make([]dim, len(o.IteratorTypes()))
	for operand := range 2 {
		dims := dimsOf(o.Operation.Operand(operand).Type())
		for i, iterator := range indexing(o, operand) {
			space[iterator] = dims[i]
		}
	}
	return space
}

func verifyIndexingMaps(o ContractionOp) error {
	op := o.Operation
	if len(o.IndexingMaps()) != 3 {
		return op.Errorf("expected an indexing map for each vector operand")
	}
	for i, a := range o.IndexingMaps() {
		switch m, ok := a.(*ir.AffineMap); {
		case !ok:
			return op.Errorf("expected indexing map %d to be an affine map", i)
		case m.NumSymbols() != 0:
			return op.Errorf("expected indexing map %d to have no symbols", i)
		case m.NumDims() != len(o.IteratorTypes()):
			return op.Errorf("expected indexing map %d to have %d number of inputs", i, len(o.IteratorTypes()))
		case len(m.Results()) != rankOf(op.Operand(i).Type()):
			return op.Errorf("expected indexing map %d to have %d number of outputs", i, rankOf(op.Operand(i).Type()))
		case !areDistinctBelow(transferop.Dims[int64](m), m.NumDims()):
			return op.Errorf("expected indexing map %d to be a projected permutation of its inputs", i)
		}
	}
	return nil
}

func verifyContraction(op *ir.Operation) error {
	o := ContractionOp{op}
	if elem := typeOf(o.Lhs()).Elem(); ir.Is[*ir.IntegerType](elem) && !ods.IsSignless(elem) {
		return op.Errorf("only supports signless integer types")
	}
	if err := verifyIndexingMaps(o); err != nil {
		return err
	}
	space, rhs, contracted := iterationSpace(o), indexing(o, 1), 0
	for i, iterator := range indexing(o, 0) {
		if space[iterator].size != typeOf(o.Lhs()).Shape()[i] {
			return op.Errorf("invalid contracting or batch dimension map: the sizes of dimension %d differ", iterator)
		}
		if kind, _ := AsIteratorTypeAttr(o.IteratorTypes()[iterator]); kind == IteratorTypeReduction && slices.Contains(rhs, iterator) {
			contracted++
		}
	}
	result := op.Result(0).Type()
	switch {
	case contracted == 0:
		return op.Errorf("expected at least one contracting dimension pair")
	case slices.Contains(space, dim{}):
		return op.Errorf("expected all dimensions to be either a LHS or a RHS dimension")
	case (contracted == len(space)) != (asVector(result) == nil) || result != o.Acc().Type():
		return op.Errorf("invalid accumulator/result vector shape")
	}
	if want := permute(space, indexing(o, 2)); !slices.EqualFunc(want, dimsOf(result), func(a, b dim) bool { return a.size == b.size }) {
		return op.Errorf("invalid accumulator/result vector shape, expected: '%s'", vectorOf(want, ir.ElemOrSelf(result)))
	}
	return verifyKind(op, o.Kind())
}
