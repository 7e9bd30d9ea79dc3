package llvm

import (
	"math/bits"

	"github.com/goir-dev/goir/ir"
)

func verifyAlloca(op *ir.Operation) error {
	if t, ok := (AllocaOp{op}).ElemType().(*TargetExtType); ok && !t.supportsMemOps() {
		return op.Errorf("this target extension type cannot be used in alloca")
	}
	return nil
}

func verifyLoad(op *ir.Operation) error {
	load := LoadOp{op}
	if err := verifyDereferenceable(op, SlotLoadDereferenceable); err != nil {
		return err
	}
	if load.Ordering() == AtomicOrderingNotAtomic {
		return verifyNoSyncScope(op, load.SyncscopeAttr())
	}
	return verifyAtomicAccess(op, load.Res().Type(), load.Ordering(), AtomicOrderingRelease, load.AlignmentAttr())
}

func verifyIntToPtr(op *ir.Operation) error {
	return verifyDereferenceable(op, SlotIntToPtrDereferenceable)
}

// verifyDereferenceable checks that only a pointer is said, in a slot, to be dereferenceable.
func verifyDereferenceable(op *ir.Operation, slot int) error {
	if op.Slot(slot) != nil && !ir.Is[*PointerType](op.Result(0).Type()) {
		return op.Errorf("expected op to return a single LLVM pointer type")
	}
	return nil
}

func verifyStore(op *ir.Operation) error {
	store := StoreOp{op}
	if store.Ordering() == AtomicOrderingNotAtomic {
		return verifyNoSyncScope(op, store.SyncscopeAttr())
	}
	return verifyAtomicAccess(op, store.Value().Type(), store.Ordering(), AtomicOrderingAcquire, store.AlignmentAttr())
}

func verifyNoSyncScope(op *ir.Operation, scope ir.Attribute) error {
	if scope != nil {
		return op.Errorf("expected syncscope to be null for non-atomic access")
	}
	return nil
}

// verifyAtomicAccess checks a load or a store, each of which has one ordering that makes no sense for it.
func verifyAtomicAccess(op *ir.Operation, t ir.Type, ordering, senseless AtomicOrdering, alignment ir.Attribute) error {
	switch {
	case !isAtomicType(op, t):
		return op.Errorf("unsupported type '%s' for atomic access", t)
	case ordering == senseless || ordering == AtomicOrderingAcqRel:
		return op.Errorf("unsupported ordering '%s'", ordering)
	case alignment == nil:
		return op.Errorf("expected alignment for atomic access")
	}
	return nil
}

// isAtomicType reports whether t is a scalar of a power of two bytes in the data layout around op.
func isAtomicType(op *ir.Operation, t ir.Type) bool {
	var size uint64
	if pointer, ok := t.(*PointerType); ok {
		size = pointerBits(op, pointer)
	} else if ir.Is[*ir.IntegerType](t) || IsCompatibleFloatType(t) {
		size = PrimitiveBits(t)
	}
	return size >= 8 && bits.OnesCount64(size) == 1
}

func verifyAtomicRMW(op *ir.Operation) error {
	rmw := AtomicRMWOp{op}
	switch t := rmw.Val().Type(); rmw.BinOp() {
	case AtomicBinOpFadd, AtomicBinOpFsub, AtomicBinOpFmin, AtomicBinOpFmax, AtomicBinOpFminimum, AtomicBinOpFmaximum:
		if !IsCompatibleFloatType(ir.ElemOrSelf(t)) {
			return op.Errorf("expected LLVM IR floating point type, or a fixed vector of one")
		}
	case AtomicBinOpXchg:
		if !isAtomicType(op, t) {
			return op.Errorf("unexpected LLVM IR type for 'xchg' bin_op")
		}
	default:
		if !ir.Is[*ir.IntegerType](t) || ir.BitWidth(t) > 64 || !isAtomicType(op, t) {
			return op.Errorf("expected LLVM IR integer type of 8, 16, 32 or 64 bits")
		}
	}
	if rmw.Ordering() < AtomicOrderingMonotonic {
		return op.Errorf("expected at least 'monotonic' ordering")
	}
	return nil
}

func verifyCmpXchg(op *ir.Operation) error {
	exchange := AtomicCmpXchgOp{op}
	switch failure := exchange.FailureOrdering(); {
	case !isAtomicType(op, exchange.Val().Type()):
		return op.Errorf("unexpected LLVM IR type '%s'", exchange.Val().Type())
	case min(exchange.SuccessOrdering(), failure) < AtomicOrderingMonotonic:
		return op.Errorf("ordering must be at least 'monotonic'")
	case failure == AtomicOrderingRelease || failure == AtomicOrderingAcqRel:
		return op.Errorf("failure ordering cannot be 'release' or 'acq_rel'")
	}
	return nil
}

func verifyFence(op *ir.Operation) error {
	if (FenceOp{op}).Ordering() <= AtomicOrderingMonotonic {
		return op.Errorf("can be given only acquire, release, acq_rel, and seq_cst orderings")
	}
	return nil
}

func verifyGather(op *ir.Operation) error {
	return verifyPointerPerElement(op, MaskedGatherOp{op}.Ptrs(), op.Result(0))
}

func verifyScatter(op *ir.Operation) error {
	return verifyPointerPerElement(op, MaskedScatterOp{op}.Ptrs(), MaskedScatterOp{op}.Value())
}

func verifyPointerPerElement(op *ir.Operation, pointers, data *ir.Value) error {
	if !sameLength(pointers.Type().(*ir.VectorType), data.Type().(*ir.VectorType)) {
		return op.Errorf("needs one pointer for each element of '%s', but has '%s'", data.Type(), pointers.Type())
	}
	return nil
}
