package vector

import (
	"errors"
	"slices"

	"github.com/goir-dev/goir/ir"
)

var errNotVector = errors.New("expected an operand of vector type")

func inferExtract(s *ir.OpState) error {
	source := asVector(s.Operands[0].Type())
	position, ok := s.Slot(SlotExtractStaticPosition).(*ir.DenseArrayAttr)
	if source == nil || !ok {
		return errNotVector
	}
	s.Types = append(s.Types, vectorOrScalar(dimsOf(source)[min(position.Len(), source.Rank()):], source.Elem()))
	return nil
}

// holdSameElement reports whether one type is a scalar, and the other a vector of one such. An extract may give either.
func holdSameElement(a, b ir.Type) bool {
	wraps := func(v *ir.VectorType, elem ir.Type) bool {
		return v != nil && v.Rank() == 1 && v.Shape()[0] == 1 && v.Elem() == elem
	}
	return wraps(asVector(a), b) || wraps(asVector(b), a)
}

// isExact reports whether an extract has the inferred type.
func isExact(extract *ir.Operation) bool {
	return rankOf(extract.Result(0).Type())+ExtractOp{extract}.StaticPosition().Len() == rankOf(extract.Operand(0).Type())
}

func inferMultiReduction(s *ir.OpState) error {
	s.Types = append(s.Types, s.Operands[1].Type())
	return nil
}

func inferShuffle(s *ir.OpState) error {
	mask, _ := s.Slot(SlotShuffleMask).(*ir.DenseArrayAttr)
	if len(s.Operands) == 0 || asVector(s.Operands[0].Type()) == nil {
		return errNotVector
	}
	if mask == nil || mask.Len() == 0 {
		return errors.New("'vector.shuffle' op invalid mask length")
	}
	source := typeOf(s.Operands[0])
	shape := append([]int64{int64(mask.Len())}, source.Shape()[min(1, source.Rank()):]...)
	s.Types = append(s.Types, ir.NewVectorType(shape, source.Elem(), nil))
	return nil
}

func inferToElements(s *ir.OpState) error {
	source := asVector(s.Operands[0].Type())
	if source == nil {
		return errNotVector
	}
	n, limits := ir.NumElements(source), &source.Context().Limits
	if n <= 0 || n > limits.Of(ir.LimitVectorLanes) {
		return ir.Errorf(s.Loc, "'vector.to_elements' op has too many results: %v", limits.Exceeded(ir.LimitVectorLanes))
	}
	s.Types = append(s.Types, slices.Repeat([]ir.Type{source.Elem()}, int(n))...)
	return nil
}
