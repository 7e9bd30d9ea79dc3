package spirv

import (
	"math"

	"github.com/goir-dev/goir/ir"
)

func verifyConstant(op *ir.Operation) error {
	constant := ConstantOp{op}
	return checkConstant(op, constant.Value(), constant.Constant().Type())
}

// checkConstant checks that an attribute can be a value of type t.
func checkConstant(op *ir.Operation, value ir.Attribute, t ir.Type) error {
	if ir.Is[*CooperativeMatrixType](t) {
		if dense, ok := value.(*ir.DenseAttr); !ok || !dense.IsSplat() {
			return op.Errorf("all the elements of a cooperative matrix constant must be equal")
		}
	}
	var own ir.Type
	switch value := value.(type) {
	case *ir.IntegerAttr:
		own = value.Type()
	case *ir.FloatAttr:
		own = value.Type()
	case *ir.DenseAttr, *ir.SparseAttr:
		shaped := value.(ir.ElementsAttr).ShapedType()
		if own = shaped; fillsArray(shaped, t) {
			return nil
		}
	case *ir.ArrayAttr:
		return checkArrayConstant(op, value, t)
	default:
		return op.Errorf("cannot have the value %s", value)
	}
	if own != t {
		return op.Errorf("a value of type '%s' does not make a constant of type '%s'", own, t)
	}
	return nil
}

func checkArrayConstant(op *ir.Operation, value *ir.ArrayAttr, t ir.Type) error {
	array, ok := t.(*ArrayType)
	if !ok {
		return op.Errorf("a list makes a constant of an array type, not of '%s'", t)
	}
	for _, elem := range value.Elems() {
		if err := checkConstant(op, elem, array.elem); err != nil {
			return err
		}
	}
	return nil
}

// fillsArray reports whether t is an array, perhaps of arrays, with as many numbers as shaped has, and of the same
// type.
func fillsArray(shaped ir.ShapedType, t ir.Type) bool {
	count := int64(1)
	array, isArray := t.(*ArrayType)
	for ; array != nil && count <= math.MaxInt32; array, _ = t.(*ArrayType) {
		count, t = count*array.Len(), array.elem
	}
	return isArray && t == shaped.Elem() && ir.BitWidth(t) > 0 && count == ir.NumElements(shaped)
}

func verifyConstantReplicate(op *ir.Operation) error {
	replicate := EXTConstantCompositeReplicateOp{op}
	own, t := typeOfValue(replicate.Value()), replicate.ReplicatedConstant().Type()
	if own == nil {
		return op.Errorf("cannot have the value %s", replicate.Value())
	}
	// The value may fill a member at any depth. The set ends the descent into a structure that holds itself.
	seen := map[ir.Type]bool{}
	for member := t; IsComposite(member) && NumMembers(member) != 0 && !seen[member]; {
		seen[member] = true
		if member = MemberType(member, 0); member == own {
			return nil
		}
	}
	return op.Errorf("cannot fill '%s' with values of type '%s'", t, own)
}

// typeOfValue returns the type that a constant value has on its own, or nil.
func typeOfValue(value ir.Attribute) ir.Type {
	switch value := value.(type) {
	case ir.TypedAttr:
		return value.Type()
	case *ir.ArrayAttr:
		if elems := value.Elems(); len(elems) > 0 {
			if elem := typeOfValue(elems[0]); elem != nil {
				return NewArrayType(elem, uint32(len(elems)), 0)
			}
		}
	}
	return nil
}

func verifySpecConstant(op *ir.Operation) error {
	if id, ok := op.Discardable().Get(specIDName).(*ir.IntegerAttr); ok && id.Value().Int64() < 0 && !id.IsBool() {
		return op.Errorf("SpecId cannot be negative")
	}
	value := op.Slot(SlotSpecConstantDefaultValue)
	if !ir.Is[*ir.IntegerAttr](value) && !ir.Is[*ir.FloatAttr](value) || !IsScalar(typeOfValue(value)) {
		return op.Errorf("default value must be a SPIR-V boolean, integer or float, not %s", value)
	}
	return nil
}

// specConstantType returns the type of a scalar or composite specialization constant, and nil for any other operation.
func specConstantType(op *ir.Operation) ir.Type {
	switch KindOf(op) {
	case KindSpecConstant:
		return typeOfValue(op.Slot(SlotSpecConstantDefaultValue))
	case KindSpecConstantComposite:
		return SpecConstantCompositeOp{op}.Type()
	}
	return extensionSymbolType(op)
}

func verifySpecConstantComposite(op *ir.Operation) error {
	composite := SpecConstantCompositeOp{op}
	if t, n := composite.Type(), len(composite.Constituents()); !IsComposite(t) || NumMembers(t) != int64(n) {
		return op.Errorf("cannot make '%s' of %d constituents", t, n)
	}
	return nil
}

func verifyConstituents(op *ir.Operation, tables *ir.SymbolTables) error {
	composite := SpecConstantCompositeOp{op}
	for i, constituent := range composite.Constituents() {
		member := MemberType(composite.Type(), i)
		if err := checkSpecConstant(op, tables, constituent.(*ir.SymbolRefAttr), member); err != nil {
			return err
		}
	}
	return nil
}

func verifySpecConstantReplicate(op *ir.Operation) error {
	if t := (EXTSpecConstantCompositeReplicateOp{op}).Type(); !IsComposite(t) || NumMembers(t) == 0 {
		return op.Errorf("must have a composite type with members, not '%s'", t)
	}
	return nil
}

func verifyReplicatedConstituent(op *ir.Operation, tables *ir.SymbolTables) error {
	member := MemberType(EXTSpecConstantCompositeReplicateOp{op}.Type(), 0)
	return checkSpecConstant(op, tables, symbolIn(op, SlotEXTSpecConstantCompositeReplicateConstituent), member)
}

func verifyReferenceOf(op *ir.Operation, tables *ir.SymbolTables) error {
	return checkSpecConstant(op, tables, symbolIn(op, SlotReferenceOfSpecConst), op.Result(0).Type())
}

// checkSpecConstant checks that name is a specialization constant of a type, or of any if that is nil.
func checkSpecConstant(op *ir.Operation, tables *ir.SymbolTables, name *ir.SymbolRefAttr, want ir.Type) error {
	switch t := specConstantType(tables.Lookup(op, name)); {
	case t == nil:
		return op.Errorf("%s is not a spirv.SpecConstant or a spirv.SpecConstantComposite", name)
	case want != nil && t != want:
		return op.Errorf("%s has type '%s', not '%s'", name, t, want)
	}
	return nil
}

func verifySpecConstantOperation(op *ir.Operation) error {
	block := op.Region(0).Entry()
	wrapped := block.First()
	if wrapped.Next() != block.Last() {
		return op.Errorf("must hold one operation and a yield")
	}
	if kind := KindOf(wrapped); kind == KindNone || !kind.UsableInSpecConstantOp() {
		return op.Errorf("cannot wrap '%s'", wrapped.Name())
	}
	for i, v := range wrapped.Operands().All() {
		kind := KindOf(v.DefiningOp())
		if kind != KindConstant && kind != KindReferenceOf && kind != KindSpecConstantOperation {
			return op.Errorf("operand #%d of the wrapped operation is not a constant", i)
		}
	}
	return nil
}
