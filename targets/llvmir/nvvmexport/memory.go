package nvvmexport

import (
	"fmt"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
)

// paramSpace is the address space of a kernel's parameters.
const paramSpace = 101

// memoryOp exports an operation that moves or orders data in memory, and reports whether kind is such a one.
func (x *emitter) memoryOp(kind nvvm.Kind) bool {
	switch op := x.op; kind {
	case nvvm.KindPrefetch:
		x.prefetch(nvvm.PrefetchOp{Operation: op})
	case nvvm.KindBulkStore:
		o := nvvm.BulkStoreOp{Operation: op}
		x.emit("st.bulk"+when(isShared(o.Addr()), ".shared.cta"), x.value(o.Addr()), x.value(o.Size()), x.i64(o.InitVal()))
	case nvvm.KindMapa:
		x.emit("mapa"+when(isShared(op.Operand(0)), ".shared.cluster"), x.operands()...)
	case nvvm.KindClusterLaunchControlTryCancel:
		multicast := nvvm.ClusterLaunchControlTryCancelOp{Operation: op}.Multicast()
		x.emit("clusterlaunchcontrol.try_cancel.async"+when(multicast, ".multicast")+".shared", x.operands()...)
	case nvvm.KindClusterLaunchControlQueryCancel:
		query := nvvm.ClusterLaunchControlQueryCancelOp{Operation: op}.QueryType().String()
		x.emit("clusterlaunchcontrol.query_cancel."+strings.Replace(query, "cta_id_", "ctaid.", 1), x.operands()...)
	default:
		return x.mbarrierOp(kind) || x.fenceOp(kind) || x.copyOp(kind) || x.tensorMemoryOp(kind)
	}
	return true
}

func spaceOf(pointer *ir.Value) nvvm.MemorySpace {
	return nvvm.MemorySpace(pointer.Type().(*llvm.PointerType).AddressSpace())
}

func isShared(pointer *ir.Value) bool { return spaceOf(pointer) == nvvm.MemorySpaceShared }

// sharedPart returns the part of a name that tells a pointer to shared memory from a generic one.
func sharedPart(pointer *ir.Value) string { return when(isShared(pointer), ".shared") }

// withDots spells a case of an enum with dots between its words, as the names of some intrinsics do.
func withDots(e fmt.Stringer) string { return strings.ReplaceAll(e.String(), "_", ".") }

// guardedPTX exports an operation whose last operand is a predicate, which no intrinsic takes. The reference drops the
// predicate unless --convert-nvvm-to-llvm has run; we write the assembly that this pass makes.
func (x *emitter) guardedPTX(text string) {
	operands := x.op.Operands().Values()
	last := len(operands) - 1
	x.inlinePTX(text, operands[last], operands[:last]...)
}

func (x *emitter) prefetch(o nvvm.PrefetchOp) {
	if o.Predicate() != nil {
		x.guardedPTX("prefetch.tensormap [$0];")
		return
	}
	addr := x.value(o.Addr())
	if o.InParamSpace() {
		addr = x.addrSpaceCast(addr, paramSpace)
	}
	if o.Tensormap() {
		x.emit("prefetch.tensormap", addr)
		return
	}
	space := spaceOf(o.Addr())
	x.emit("prefetch"+when(o.Uniform(), "u")+when(space != nvvm.MemorySpaceGeneric, "."+space.String())+
		"."+o.CacheLevel().String()+when(o.EvictPriorityAttr() != nil, "."+withDots(o.EvictPriority())), addr)
}

func (x *emitter) fenceOp(kind nvvm.Kind) bool {
	switch op := x.op; kind {
	case nvvm.KindMembar:
		x.emit(memoryBarriers[nvvm.MembarOp{Operation: op}.Scope()])
	case nvvm.KindFenceScCluster:
		x.emit("fence.sc.cluster")
	case nvvm.KindFenceMbarrierInit:
		x.emit("fence.mbarrier_init.release.cluster")
	case nvvm.KindFenceSyncRestrict:
		x.emit("fence" + restrictedPart(nvvm.FenceSyncRestrictOp{Operation: op}.Order()))
	case nvvm.KindFenceProxySyncRestrict:
		x.emit("fence.proxy.async_generic" + restrictedPart(nvvm.FenceProxySyncRestrictOp{Operation: op}.Order()))
	case nvvm.KindFenceProxy:
		o := nvvm.FenceProxyOp{Operation: op}
		x.emit("fence.proxy." + o.Kind().String() + when(o.SpaceAttr() != nil, "_"+o.Space().String()))
	case nvvm.KindFenceProxyAcquire:
		scope := nvvm.FenceProxyAcquireOp{Operation: op}.Scope()
		x.emit("fence.proxy.tensormap_generic.acquire."+scope.String(), x.operands()...)
	case nvvm.KindFenceProxyRelease:
		x.emit("fence.proxy.tensormap_generic.release." + nvvm.FenceProxyReleaseOp{Operation: op}.Scope().String())
	default:
		return false
	}
	return true
}

var memoryBarriers = [...]string{
	nvvm.MemScopeKindCTA:     "membar.cta",
	nvvm.MemScopeKindCLUSTER: "fence.sc.cluster",
	nvvm.MemScopeKindGPU:     "membar.gl",
	nvvm.MemScopeKindSYS:     "membar.sys",
}

// restrictedPart returns the end of the name of a fence that orders only shared memory.
func restrictedPart(order nvvm.MemOrderKind) string {
	if order == nvvm.MemOrderKindACQUIRE {
		return ".acquire.sync_restrict.space.cluster.scope.cluster"
	}
	return ".release.sync_restrict.space.cta.scope.cluster"
}
