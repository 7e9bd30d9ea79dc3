package spirv

import (
	"math/bits"

	"github.com/goir-dev/goir/ir"
)

func verifyLoad(op *ir.Operation) error {
	load := LoadOp{op}
	if err := checkPointee(op, load.Ptr(), load.Value().Type()); err != nil {
		return err
	}
	return checkAlignment(op, load.MemoryAccessAttr(), load.AlignmentAttr())
}

func verifyStore(op *ir.Operation) error {
	store := StoreOp{op}
	if err := checkPointee(op, store.Ptr(), store.Value().Type()); err != nil {
		return err
	}
	return checkAlignment(op, store.MemoryAccessAttr(), store.AlignmentAttr())
}

func verifyCopyMemory(op *ir.Operation) error {
	c := CopyMemoryOp{op}
	if err := checkPointee(op, c.Target(), pointerOf(c.Source()).pointee); err != nil {
		return err
	}
	if err := checkAlignment(op, c.MemoryAccessAttr(), c.AlignmentAttr()); err != nil {
		return err
	}
	return checkAlignment(op, c.SourceMemoryAccessAttr(), c.SourceAlignmentAttr())
}

func verifySubgroupBlockRead(op *ir.Operation) error {
	read := INTELSubgroupBlockReadOp{op}
	return checkPointee(op, read.Ptr(), scalarOf(read.Value().Type()))
}

func verifySubgroupBlockWrite(op *ir.Operation) error {
	write := INTELSubgroupBlockWriteOp{op}
	return checkPointee(op, write.Ptr(), scalarOf(write.Value().Type()))
}

func checkPointee(op *ir.Operation, pointer *ir.Value, want ir.Type) error {
	if pointerOf(pointer).pointee != want {
		return op.Errorf("needs a pointer to '%s', not '%s'", want, pointer.Type())
	}
	return nil
}

// checkAlignment checks that there is an alignment exactly if the access, which may be nil, is Aligned.
func checkAlignment(op *ir.Operation, access, alignment ir.Attribute) error {
	switch aligned := MemoryAccess(ir.EnumValue(access))&MemoryAccessAligned != 0; {
	case aligned && alignment == nil:
		return op.Errorf("missing alignment value")
	case !aligned && alignment != nil:
		return op.Errorf("has an alignment, but its memory access is not 'Aligned'")
	}
	return nil
}

func verifyVariable(op *ir.Operation) error {
	variable := VariableOp{op}
	t := pointerOf(variable.Pointer())
	switch {
	case variable.StorageClass() != StorageClassFunction:
		return op.Errorf("must be in the storage class Function; use spirv.GlobalVariable for any other")
	case t.storage != StorageClassFunction:
		return op.Errorf("storage class must match that of its result, '%s'", t)
	}
	if initializer := variable.Initializer(); initializer != nil {
		kind := KindOf(initializer.DefiningOp())
		if kind != KindConstant && kind != KindReferenceOf && kind != KindAddressOf && !isExtensionOp(initializer.DefiningOp()) {
			return op.Errorf("initializer must be a constant or the address of a global variable")
		}
	}
	attrs := op.Discardable()
	if attrs != nil {
		for _, name := range [...]string{descriptorSetName, bindingName, builtInName} {
			if attrs.Get(name) != nil {
				return op.Errorf("cannot have the attribute '%s', which is for spirv.GlobalVariable", name)
			}
		}
	}
	if isPhysicalPointer(arrayElemOrSelf(t.pointee)) && !hasExtensionDecorations(attrs) &&
		(attrs.Get("aliased_pointer") == nil) == (attrs.Get("restrict_pointer") == nil) {
		return op.Errorf("holds a physical pointer, so it needs exactly one of 'aliased_pointer' and 'restrict_pointer'")
	}
	return nil
}

func isPhysicalPointer(t ir.Type) bool {
	pointer, ok := t.(*PointerType)
	return ok && pointer.storage == StorageClassPhysicalStorageBuffer
}

func arrayElemOrSelf(t ir.Type) ir.Type {
	if array, ok := t.(*ArrayType); ok {
		return array.elem
	}
	return t
}

func verifyAccessChain(op *ir.Operation) error {
	chain := AccessChainOp{op}
	return checkChain(op, chain.BasePtr(), chain.Indices())
}

// verifyPtrAccessChain checks a chain whose indices follow the base and the element.
func verifyPtrAccessChain(op *ir.Operation) error {
	return checkChain(op, op.Operand(0), op.Operands()[2:])
}

func checkChain(op *ir.Operation, base *ir.Value, indices ir.Operands) error {
	from := pointerOf(base)
	t := from.pointee
	for i := range indices {
		if !IsComposite(t) {
			return op.Errorf("index #%d goes into '%s', which is not a composite", i, t)
		}
		member := int32(0)
		if structure, ok := t.(*StructType); ok {
			if member, ok = constantI32(indices.At(i)); !ok {
				return op.Errorf("index #%d selects a member of a struct, so it must be an integer spirv.Constant", i)
			}
			if member < 0 || int64(member) >= structure.Len() {
				return op.Errorf("index %d out of bounds for '%s'", member, t)
			}
		}
		t = MemberType(t, int(member))
	}
	if to := pointerOf(op.Result(0)); to.pointee != t || to.storage != from.storage {
		return wrongResult(op, NewPointerType(t, from.storage))
	}
	return nil
}

func wrongResult(op *ir.Operation, want ir.Type) error {
	return op.Errorf("result must have type '%s', not '%s'", want, op.Result(0).Type())
}

// constantI32 returns the low bits of a value that an integer spirv.Constant defines.
func constantI32(v *ir.Value) (int32, bool) {
	if op := v.DefiningOp(); KindOf(op) == KindConstant {
		if integer, ok := (ConstantOp{op}).Value().(*ir.IntegerAttr); ok {
			return int32(integer.Int64()), true
		}
	}
	return 0, false
}

// verifyAtomic returns the check of an atomic update of a T.
func verifyAtomic[T ir.Type](what string) func(*ir.Operation) error {
	return func(op *ir.Operation) error {
		if t := pointerOf(op.Operand(0)).pointee; !ir.Is[T](t) {
			return op.Errorf("needs a pointer to %s, not to '%s'", what, t)
		}
		// All atomic updates have the same slots.
		return checkSemantics(op, MemorySemantics(ir.EnumValue(op.Slot(SlotAtomicIAddSemantics))))
	}
}

func verifyControlBarrier(op *ir.Operation) error {
	return checkSemantics(op, ControlBarrierOp{op}.MemorySemantics())
}

func verifyMemoryBarrier(op *ir.Operation) error {
	return checkSemantics(op, MemoryBarrierOp{op}.MemorySemantics())
}

func checkSemantics(op *ir.Operation, semantics MemorySemantics) error {
	const orderings = MemorySemanticsAcquire | MemorySemanticsRelease | MemorySemanticsAcquireRelease |
		MemorySemanticsSequentiallyConsistent
	if bits.OnesCount32(uint32(semantics&orderings)) > 1 {
		return op.Errorf("may have at most one memory ordering, but has %s", semantics&orderings)
	}
	return nil
}

func verifyCooperativeLoad(op *ir.Operation) error {
	load := KHRCooperativeMatrixLoadOp{op}
	return checkCooperativeAccess(op, load.Pointer(), load.MemoryOperandAttr(), load.AlignmentAttr(),
		MemoryAccessMakePointerAvailable)
}

func verifyCooperativeStore(op *ir.Operation) error {
	store := KHRCooperativeMatrixStoreOp{op}
	return checkCooperativeAccess(op, store.Pointer(), store.MemoryOperandAttr(), store.AlignmentAttr(),
		MemoryAccessMakePointerVisible)
}

func checkCooperativeAccess(
	op *ir.Operation, pointer *ir.Value, access, alignment ir.Attribute, banned MemoryAccess,
) error {
	switch t := pointerOf(pointer).pointee; {
	case !IsScalar(t) && !ir.Is[*ir.VectorType](t):
		return op.Errorf("needs a pointer to a scalar or a vector, not to '%s'", t)
	case access == nil:
		return nil
	case MemoryAccess(ir.EnumValue(access))&banned != 0:
		return op.Errorf("cannot have the memory operand '%s'", banned)
	}
	return checkAlignment(op, access, alignment)
}

func verifyEmitMeshTasks(op *ir.Operation) error {
	payload := EXTEmitMeshTasksOp{op}.Payload()
	if payload != nil && pointerOf(payload).storage != StorageClassTaskPayloadWorkgroupEXT {
		return op.Errorf("payload must be in the storage class TaskPayloadWorkgroupEXT")
	}
	return nil
}
