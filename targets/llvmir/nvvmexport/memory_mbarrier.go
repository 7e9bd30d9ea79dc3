package nvvmexport

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

func (x *emitter) mbarrierOp(kind nvvm.Kind) bool {
	switch op := x.op; kind {
	case nvvm.KindMBarrierInit:
		if o := (nvvm.MBarrierInitOp{Operation: op}); o.Predicate() != nil {
			x.guardedPTX("mbarrier.init" + sharedPart(o.Addr()) + ".b64 [$0], $1;")
		} else {
			x.plainMBarrier("mbarrier.init")
		}
	case nvvm.KindMBarrierInval:
		x.plainMBarrier("mbarrier.inval")
	case nvvm.KindMBarrierArriveNocomplete:
		x.plainMBarrier("mbarrier.arrive.noComplete")
	case nvvm.KindMBarrierArriveDropNocomplete:
		x.plainMBarrier("mbarrier.arrive.drop.noComplete")
	case nvvm.KindCpAsyncMBarrierArrive:
		x.plainMBarrier("cp.async.mbarrier.arrive" + when(nvvm.CpAsyncMBarrierArriveOp{Operation: op}.Noinc(), ".noinc"))
	case nvvm.KindMBarrierExpectTx:
		o := nvvm.MBarrierExpectTxOp{Operation: op}
		x.scopedMBarrier("expect.tx", false, o.Scope(), x.value(o.Txcount()))
	case nvvm.KindMBarrierCompleteTx:
		o := nvvm.MBarrierCompleteTxOp{Operation: op}
		x.scopedMBarrier("complete.tx", false, o.Scope(), x.value(o.Txcount()))
	case nvvm.KindMBarrierArrive:
		x.mbarrierArrive(nvvm.MBarrierArriveOp{Operation: op})
	case nvvm.KindMBarrierArriveDrop:
		o := nvvm.MBarrierArriveDropOp{Operation: op}
		x.scopedMBarrier("arrive.drop", o.Relaxed(), o.Scope(), x.valueOr(o.Count(), x.i32(1)))
	case nvvm.KindMBarrierArriveExpectTx:
		if o := (nvvm.MBarrierArriveExpectTxOp{Operation: op}); o.Predicate() != nil {
			x.guardedPTX("mbarrier.arrive.expect_tx" + sharedPart(o.Addr()) + ".b64 _, [$0], $1;")
		} else {
			x.scopedMBarrier("arrive.expect.tx", o.Relaxed(), o.Scope(), x.value(o.Txcount()))
		}
	case nvvm.KindMBarrierArriveDropExpectTx:
		o := nvvm.MBarrierArriveDropExpectTxOp{Operation: op}
		x.scopedMBarrier("arrive.drop.expect.tx", o.Relaxed(), o.Scope(), x.value(o.Txcount()))
	case nvvm.KindMBarrierTestWait:
		o := nvvm.MBarrierTestWaitOp{Operation: op}
		x.scopedMBarrier("test.wait"+parityPart(o.StateOrPhase()), o.Relaxed(), o.Scope(), x.value(o.StateOrPhase()))
	case nvvm.KindMBarrierTryWait:
		o := nvvm.MBarrierTryWaitOp{Operation: op}
		action := "try.wait" + parityPart(o.StateOrPhase()) + when(o.Ticks() != nil, ".tl")
		x.scopedMBarrier(action, o.Relaxed(), o.Scope(), x.operands()[1:]...)
	case nvvm.KindMBarrierTryWaitParity:
		// No intrinsic loops until the phase is over.
		loop := "{\n\t.reg .pred       P1; \n\tLAB_WAIT: \n\tmbarrier.try_wait.parity" + sharedPart(op.Operand(0)) +
			".b64 P1, [$0], $1, $2; \n\t@P1 bra.uni DONE; \n\tbra.uni     LAB_WAIT; \n\tDONE: \n\t}"
		x.inlinePTX(loop, nil, op.Operands().Values()...)
	default:
		return false
	}
	return true
}

// parityPart tells a wait for a phase's parity, an i32, from one for a state, an i64.
func parityPart(stateOrPhase *ir.Value) string {
	return when(stateOrPhase.Type().(*ir.IntegerType).Width() == 32, ".parity")
}

// plainMBarrier calls an intrinsic that has one version for generic pointers and one for shared memory.
func (x *emitter) plainMBarrier(name string) {
	x.emit(name+sharedPart(x.op.Operand(0)), x.operands()...)
}

// scopedMBarrier calls an intrinsic that names its scope and its memory, with the barrier's address before args.
func (x *emitter) scopedMBarrier(action string, relaxed bool, scope nvvm.MemScopeKind, args ...lir.Value) {
	addr, space := x.mbarrierAddress()
	name := "mbarrier." + action + when(relaxed, ".relaxed") + ".scope." + scope.String() + ".space." + space.String()
	x.emit(name, append([]lir.Value{addr}, args...)...)
}

// mbarrierAddress returns the first operand as a pointer to shared memory, and whose memory that is.
func (x *emitter) mbarrierAddress() (lir.Value, nvvm.SharedSpace) {
	addr := x.op.Operand(0)
	if spaceOf(addr) == nvvm.MemorySpaceSharedCluster {
		return x.value(addr), nvvm.SharedSpaceSharedCluster
	}
	return x.addrSpaceCast(x.value(addr), uint32(nvvm.MemorySpaceShared)), nvvm.SharedSpaceSharedCta
}

func (x *emitter) mbarrierArrive(o nvvm.MBarrierArriveOp) {
	if o.Count() != nil || o.Relaxed() || o.Scope() != nvvm.MemScopeKindCTA ||
		spaceOf(o.Addr()) == nvvm.MemorySpaceSharedCluster {
		x.scopedMBarrier("arrive", o.Relaxed(), o.Scope(), x.valueOr(o.Count(), x.i32(1)))
		return
	}
	// This form also runs on sm_80, which has no scopes.
	addr, _ := x.mbarrierAddress()
	x.emit("mbarrier.arrive.shared", addr)
}
