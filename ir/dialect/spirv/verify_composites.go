package spirv

import (
	"errors"
	"fmt"

	"github.com/goir-dev/goir/ir"
)

// nestedMemberType returns the type of the member of t that a list of indices leads to.
func nestedMemberType(t ir.Type, indices ir.Attribute) (ir.Type, error) {
	list, _ := indices.(*ir.ArrayAttr)
	if len(list.Elems()) == 0 {
		return nil, errors.New("expected a list of at least one index")
	}
	for _, a := range list.Elems() {
		integer, ok := a.(*ir.IntegerAttr)
		if !ok {
			return nil, fmt.Errorf("expected an integer index, but found %s", a)
		}
		index := integer.Int64()
		if !IsComposite(t) {
			return nil, fmt.Errorf("index %d goes into '%s', which is not a composite", index, t)
		}
		if n := NumMembers(t); n >= 0 && (index < 0 || index >= n) {
			return nil, fmt.Errorf("index %d out of bounds for '%s'", index, t)
		}
		t = MemberType(t, int(index))
	}
	return t, nil
}

func verifyCompositeExtract(op *ir.Operation) error {
	extract := CompositeExtractOp{op}
	return checkMember(op, extract.Composite(), extract.IndicesAttr(), extract.Component())
}

func verifyCompositeInsert(op *ir.Operation) error {
	insert := CompositeInsertOp{op}
	if t := insert.Composite().Type(); insert.Result().Type() != t {
		return wrongResult(op, t)
	}
	return checkMember(op, insert.Composite(), insert.IndicesAttr(), insert.Object())
}

func checkMember(op *ir.Operation, composite *ir.Value, indices ir.Attribute, member *ir.Value) error {
	want, err := nestedMemberType(composite.Type(), indices)
	if err != nil {
		return op.Errorf("%v", err)
	}
	if member.Type() != want {
		return op.Errorf("the member at %s has type '%s', not '%s'", indices, want, member.Type())
	}
	return nil
}

func verifyCompositeConstruct(op *ir.Operation) error {
	t, parts := op.Result(0).Type(), op.Operands()
	members := NumMembers(t)
	if ir.Is[*CooperativeMatrixType](t) {
		members = 1 // which fills the matrix
	}
	if int64(len(parts)) != members {
		if vector, ok := t.(*ir.VectorType); ok {
			return checkConcatenation(op, vector)
		}
		return op.Errorf("cannot make '%s' of %d constituents", t, len(parts))
	}
	for i := range parts {
		if got, want := parts.At(i).Type(), MemberType(t, i); got != want {
			return op.Errorf("constituent #%d must have type '%s', not '%s'", i, want, got)
		}
	}
	return nil
}

// checkConcatenation checks that the operands are scalars and vectors that fill a vector.
func checkConcatenation(op *ir.Operation, vector *ir.VectorType) error {
	total := int64(0)
	for i, part := range op.Operands().All() {
		if scalarOf(part.Type()) != vector.Elem() {
			return op.Errorf("constituent #%d must be made of '%s', unlike '%s'", i, vector.Elem(), part.Type())
		}
		total += componentsOf(part.Type())
	}
	if total != ir.NumElements(vector) {
		return op.Errorf("cannot make '%s' of %d components", vector, total)
	}
	return nil
}

func verifyVectorShuffle(op *ir.Operation) error {
	const undefined = -1
	shuffle := VectorShuffleOp{op}
	if t, n := shuffle.Result().Type(), len(shuffle.Components()); componentsOf(t) != int64(n) {
		return op.Errorf("cannot make '%s' of %d components", t, n)
	}
	total := componentsOf(shuffle.Vector1().Type()) + componentsOf(shuffle.Vector2().Type())
	for _, a := range shuffle.Components() {
		if index := a.(*ir.IntegerAttr).Int64(); index < undefined || index >= total {
			return op.Errorf("component %d must be below %d, or 0xffffffff for an undefined one", index, total)
		}
	}
	return nil
}

func verifySelect(op *ir.Operation) error {
	s := SelectOp{op}
	condition, result := s.Condition().Type(), s.Result().Type()
	if ir.Is[*ir.VectorType](condition) && componentsOf(condition) != componentsOf(result) {
		return op.Errorf("a condition of type '%s' selects a vector of its length, not '%s'", condition, result)
	}
	return nil
}
