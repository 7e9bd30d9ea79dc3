package nvvmexport

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// threadOp exports an operation that controls threads, makes them wait for each other or exchanges their values.
func (x *emitter) threadOp(kind nvvm.Kind) bool {
	switch kind {
	case nvvm.KindBarrier0:
		x.emit("barrier.cta.sync.aligned.all", x.i32(0))
	case nvvm.KindBarrier:
		x.barrier(nvvm.BarrierOp{Operation: x.op})
	case nvvm.KindBarrierArrive:
		if (nvvm.BarrierArriveOp{Operation: x.op}).BarrierId() == nil {
			x.inlinePTX("bar.arrive 0, $0;", nil, x.op.Operands().Values()...)
		} else {
			x.inlinePTX("bar.arrive $0, $1;", nil, x.op.Operands().Values()...)
		}
	case nvvm.KindSyncWarp:
		x.emit("bar.warp.sync", x.operands()...)
	case nvvm.KindClusterArrive:
		x.clusterBarrier("arrive", nvvm.ClusterArriveOp{Operation: x.op}.Aligned())
	case nvvm.KindClusterArriveRelaxed:
		x.clusterBarrier("arrive.relaxed", nvvm.ClusterArriveRelaxedOp{Operation: x.op}.Aligned())
	case nvvm.KindClusterWait:
		x.clusterBarrier("wait", nvvm.ClusterWaitOp{Operation: x.op}.Aligned())
	case nvvm.KindGriddepcontrol:
		if (nvvm.GriddepcontrolOp{Operation: x.op}).Kind() == nvvm.GridDepActionKindWait {
			x.emit("griddepcontrol.wait")
		} else {
			x.emit("griddepcontrol.launch.dependents")
		}

	case nvvm.KindShfl:
		op := nvvm.ShflOp{Operation: x.op}
		suffix := scalarName(op.Val()) + when(op.ReturnValueAndIsValid(), "p")
		x.emit("shfl.sync."+op.Kind().String()+"."+suffix, x.operands()...)
	case nvvm.KindVoteSync:
		x.emit("vote."+nvvm.VoteSyncOp{Operation: x.op}.Kind().String()+".sync", x.operands()...)
	case nvvm.KindMatchSync:
		op := nvvm.MatchSyncOp{Operation: x.op}
		suffix := scalarName(op.Val()) + when(op.Kind() == nvvm.MatchSyncKindAll, "p")
		x.emit("match."+op.Kind().String()+".sync."+suffix, x.operands()...)
	case nvvm.KindRedux:
		op := nvvm.ReduxOp{Operation: x.op}
		x.emit("redux.sync."+op.Kind().String()+when(op.Abs(), ".abs")+when(op.Nan(), ".NaN"), x.operands()...)
	case nvvm.KindElectSync:
		members := x.valueOr(nvvm.ElectSyncOp{Operation: x.op}.Membermask(), x.i32(-1))
		if leader := x.call("elect.sync", members); x.err == nil {
			x.setResult(x.b.ExtractValue(leader, 1))
		}

	case nvvm.KindSetMaxRegister:
		op := nvvm.SetMaxRegisterOp{Operation: x.op}
		if op.Action() == nvvm.SetMaxRegisterActionIncrease {
			x.emit("setmaxnreg.inc.sync.aligned.u32", x.i32(op.RegCount()))
		} else {
			x.emit("setmaxnreg.dec.sync.aligned.u32", x.i32(op.RegCount()))
		}
	case nvvm.KindPMEvent:
		op := nvvm.PMEventOp{Operation: x.op}
		mask := op.MaskedEventId()
		if op.EventIdAttr() != nil {
			mask = 1 << op.EventId()
		}
		x.emit("pm.event.mask", x.i16(mask))
	case nvvm.KindInlinePtx:
		x.userPTX(nvvm.InlinePtxOp{Operation: x.op})
	case nvvm.KindNanosleep:
		x.emit("nanosleep", x.operands()...)
	case nvvm.KindExit:
		x.emit("exit")
	case nvvm.KindBreakpoint:
		x.callIntrinsic(nil, "llvm.debugtrap", nil)
	default:
		return false
	}
	return true
}

// scalarName returns the name of the type of v, which is i32, i64 or f32, as intrinsics spell it.
func scalarName(v *ir.Value) string {
	switch t := v.Type(); {
	case ir.IsFloat(t, ir.F32):
		return "f32"
	case ir.IsSignlessInt(t, 64):
		return "i64"
	}
	return "i32"
}

func (x *emitter) clusterBarrier(action string, aligned bool) {
	x.emit("barrier.cluster." + action + when(aligned, ".aligned"))
}

func (x *emitter) barrier(op nvvm.BarrierOp) {
	id := x.valueOr(op.BarrierId(), x.i32(0))
	switch {
	case op.ReductionPredicate() != nil:
		holds := x.b.Cmp(lir.IntNE, x.value(op.ReductionPredicate()), x.i32(0))
		reduced := x.call("barrier.cta.red."+op.ReductionOp().String()+".aligned.all", id, holds)
		x.setResult(x.cast(lir.ZExt, reduced, id.Type()))
	case op.Res() != nil && op.Res().HasUses():
		x.failf("has no result without a reduction")
	case op.NumberOfThreads() != nil:
		x.emit("barrier.cta.sync.aligned.count", id, x.value(op.NumberOfThreads()))
	default:
		x.emit("barrier.cta.sync.aligned.all", id)
	}
}
