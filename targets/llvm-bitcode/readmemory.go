package bitcode

import (
	"cmp"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

func (d *decoder) alloca() typeID {
	t, countType := d.popType(), d.typeOf(d.popType())
	count, packed := d.value(d.pop(), countType), d.pop()
	if packed&allocaExplicitType == 0 {
		t = d.pointee(t)
	}
	d.checkSized(d.typeOf(t))
	in := d.builder.Alloca(d.typeOf(t), d.addrSpaceOf(d.popOr(uint64(d.module.Layout.AllocaAddrSpace))), count)
	in.Align = cmp.Or(d.alignOf(packed&31|packed>>8&7<<5), in.Align)
	in.Flags = flagIf(packed&allocaInAlloca != 0, lir.InAlloca) | flagIf(packed&allocaSwiftError != 0, lir.SwiftError)
	return wrapType(t)
}

func (d *decoder) popOrdering() lir.Ordering {
	code := d.pop()
	if code == 0 {
		d.failf("an atomic instruction has no ordering")
	}
	return lir.Ordering(d.placeOf(orderingCodes[:], code, "ordering"))
}

// popAtomic takes an ordering and a scope.
func (d *decoder) popAtomic(in *lir.Instruction) {
	in.Ordering = d.popOrdering()
	switch scope := d.pop(); scope {
	case 0:
		in.SetSyncScope("singlethread")
	case 1: // the whole system
	default:
		in.SetSyncScope(d.syncScopes[d.below(scope, len(d.syncScopes), "synchronization scope")])
	}
}

func (d *decoder) popVolatile() lir.Flags { return flagIf(d.pop() != 0, lir.Volatile) }

// popAccess takes what follows the operands of a load or a store.
func (d *decoder) popAccess(in *lir.Instruction, atomic bool) {
	in.Align, in.Flags = cmp.Or(d.alignOf(d.pop()), in.Align), d.popVolatile()
	if atomic {
		d.popAtomic(in)
	}
}

func (d *decoder) load() typeID {
	addr, t := d.popTyped()
	atomic := d.in.Code == funcAtomicLoad
	if hasType := len(d.rest)%2 == 1; hasType {
		t = d.popType()
	} else {
		t = d.pointee(t)
	}
	d.checkSized(d.typeOf(t))
	d.popAccess(d.builder.Load(d.typeOf(t), addr), atomic)
	return t
}

// popStored takes an address and a value, whose type old records leave to the address.
func (d *decoder) popStored(isOld bool) (addr, v lir.Value, t typeID) {
	if addr, t = d.popTyped(); isOld {
		t = d.pointee(t)
		v = d.popValue(d.typeOf(t))
	} else {
		v, t = d.popTyped()
	}
	d.checkSized(v.Type())
	return addr, v, t
}

func (d *decoder) store() {
	code := d.in.Code
	addr, v, _ := d.popStored(code == funcOldStore || code == funcOldAtomicStore)
	d.popAccess(d.builder.Store(v, addr), code == funcAtomicStore || code == funcOldAtomicStore)
}

func (d *decoder) cmpXchg() typeID {
	isOld := d.in.Code == funcOldCmpXchg
	addr, expected, t := d.popStored(isOld)
	in := d.builder.CmpXchg(addr, expected, d.popValue(expected.Type()), lir.NotAtomic, lir.NotAtomic)
	in.Flags = d.popVolatile()
	d.popAtomic(in)
	switch {
	case !isOld || len(d.rest) > 0:
		in.FailureOrdering = d.popOrdering()
	case in.Ordering == lir.Release:
		in.FailureOrdering = lir.Monotonic
	case in.Ordering == lir.AcqRel:
		in.FailureOrdering = lir.Acquire
	default:
		in.FailureOrdering = in.Ordering
	}
	if isOld && len(d.rest) == 0 { // before there was a weak form, the result was the old value alone
		d.builder.ExtractValue(in, 0)
		return t
	}
	in.Flags |= flagIf(d.pop() != 0, lir.WeakExchange)
	in.Align = cmp.Or(d.alignOf(d.popOr(0)), in.Align)
	return wrapType(t)
}

func (d *decoder) atomicRMW() typeID {
	addr, v, t := d.popStored(d.in.Code == funcOldAtomicRMW)
	in := d.builder.AtomicRMW(lir.RMWOp(d.placeOf(rmwCodes[:], d.pop(), "atomicrmw operation")), addr, v, lir.NotAtomic)
	in.Flags = d.popVolatile()
	d.popAtomic(in)
	in.Align = cmp.Or(d.alignOf(d.popOr(0)), in.Align)
	return t
}
