package spirv

import "github.com/goir-dev/goir/ir"

// scalarOf returns the element type of a vector, and any other type as it is.
func scalarOf(t ir.Type) ir.Type {
	if v, ok := t.(*ir.VectorType); ok {
		return v.Elem()
	}
	return t
}

// componentsOf returns the length of a vector, and 1 for any other type.
func componentsOf(t ir.Type) int64 {
	if v, ok := t.(*ir.VectorType); ok {
		return ir.NumElements(v)
	}
	return 1
}

// totalWidth returns the bits of a scalar or a vector.
func totalWidth(t ir.Type) int64 { return componentsOf(t) * int64(ir.BitWidth(scalarOf(t))) }

func verifyBitcast(op *ir.Operation) error {
	switch from, to := op.Operand(0).Type(), op.Result(0).Type(); {
	case from == to:
		return op.Errorf("result type must be different from operand type")
	case ir.Is[*PointerType](from) != ir.Is[*PointerType](to):
		return op.Errorf("cannot cast between a pointer and a number")
	case totalWidth(from) != totalWidth(to):
		return op.Errorf("cannot cast %d bits to %d", totalWidth(from), totalWidth(to))
	}
	return nil
}

func verifyWidthConversion(op *ir.Operation) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	if ir.BitWidth(ir.ElemOrSelf(from)) == ir.BitWidth(ir.ElemOrSelf(to)) {
		return op.Errorf("must change the width, but converts '%s' to '%s'", from, to)
	}
	return nil
}

func verifyConvertPtrToU(op *ir.Operation) error {
	return checkAddress(op, op.Operand(0), op.Result(0))
}

func verifyConvertUToPtr(op *ir.Operation) error {
	return checkAddress(op, op.Result(0), op.Operand(0))
}

func checkAddress(op *ir.Operation, pointer, address *ir.Value) error {
	if t, ok := address.Type().(*ir.IntegerType); !ok || t.Signedness() != ir.Signless {
		return op.Errorf("an address must be a signless integer, not '%s'", address.Type())
	}
	module := enclosing(op, KindModule)
	if module == nil {
		return nil
	}
	model := ModuleOp{module}.AddressingModel()
	if model == AddressingModelLogical ||
		model == AddressingModelPhysicalStorageBuffer64 && !isPhysicalPointer(pointer.Type()) {
		return op.Errorf("'%s' is not a physical pointer in the addressing model %s", pointer.Type(), model)
	}
	return nil
}

// enclosing returns the closest operation of a kind that holds op, or nil.
func enclosing(op *ir.Operation, kind Kind) *ir.Operation {
	for op = op.Parent(); op != nil && KindOf(op) != kind; {
		op = op.Parent()
	}
	return op
}

func verifyCastToGeneric(op *ir.Operation) error {
	return checkGenericCast(op, pointerOf(op.Operand(0)), pointerOf(op.Result(0)))
}

func verifyCastFromGeneric(op *ir.Operation) error {
	return checkGenericCast(op, pointerOf(op.Result(0)), pointerOf(op.Operand(0)))
}

func checkGenericCast(op *ir.Operation, specific, generic *PointerType) error {
	switch s := specific.storage; {
	case s != StorageClassWorkgroup && s != StorageClassCrossWorkgroup && s != StorageClassFunction:
		return op.Errorf("'%s' must be in the storage class Workgroup, CrossWorkgroup or Function", specific)
	case generic.storage != StorageClassGeneric:
		return op.Errorf("'%s' must be in the storage class Generic", generic)
	case specific.pointee != generic.pointee:
		return op.Errorf("must keep the pointee type, but has '%s' and '%s'", specific.pointee, generic.pointee)
	}
	return nil
}
