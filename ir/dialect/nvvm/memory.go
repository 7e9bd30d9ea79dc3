package nvvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/gpu"
)

// attachMemory attaches the verifiers of barriers in memory, fences, prefetches, copies and tensor memory.
func attachMemory(info *ir.DialectInfo) {
	setVerifier(info, KindMBarrierArrive, verifyMBarrier[MBarrierArriveOp])
	setVerifier(info, KindMBarrierArriveDrop, verifyMBarrier[MBarrierArriveDropOp])
	setVerifier(info, KindMBarrierArriveDropExpectTx, verifyMBarrier[MBarrierArriveDropExpectTxOp])
	setVerifier(info, KindMBarrierArriveExpectTx, verifyArriveExpectTx)
	setVerifier(info, KindMBarrierCompleteTx, verifyMBarrier[MBarrierCompleteTxOp])
	setVerifier(info, KindMBarrierExpectTx, verifyMBarrier[MBarrierExpectTxOp])
	setVerifier(info, KindMBarrierTestWait, verifyMBarrier[MBarrierTestWaitOp])
	setVerifier(info, KindMBarrierTryWait, verifyMBarrier[MBarrierTryWaitOp])

	setVerifier(info, KindFenceProxy, verifyProxyFence)
	setVerifier(info, KindFenceProxyAcquire, func(o FenceProxyAcquireOp) error {
		return verifyProxies(o.Operation, o.FromProxy(), o.ToProxy(), ProxyKindTENSORMAP)
	})
	setVerifier(info, KindFenceProxyRelease, func(o FenceProxyReleaseOp) error {
		return verifyProxies(o.Operation, o.FromProxy(), o.ToProxy(), ProxyKindTENSORMAP)
	})
	setVerifier(info, KindFenceProxySyncRestrict, verifyRestrictedProxyFence)
	setVerifier(info, KindFenceSyncRestrict, func(o FenceSyncRestrictOp) error {
		return verifyOneWayOrder(o.Operation, o.Order())
	})

	setVerifier(info, KindPrefetch, verifyPrefetch)
	setVerifier(info, KindBulkStore, verifyBulkStore)
	setVerifier(info, KindClusterLaunchControlQueryCancel, verifyQueryCancel)
	attachCopies(info)
	attachTensorMemory(info)
}

func spaceOf(pointer *ir.Value) MemorySpace {
	return MemorySpace(gpu.AddressSpace(pointer.Type()))
}

// An mbarrierView is an operation on the barrier that its first operand points to.
type mbarrierView interface {
	view
	Scope() MemScopeKind
}

func verifyMBarrier[V mbarrierView](o V) error {
	op := struct{ Operation *ir.Operation }(o).Operation
	if scope := o.Scope(); scope != MemScopeKindCTA && scope != MemScopeKindCLUSTER {
		return op.Errorf("needs the scope cta or cluster, but has %s", scope)
	}
	if op.NumResults() > 0 && spaceOf(op.Operand(0)) == MemorySpaceSharedCluster {
		return op.Errorf("cannot return the state of a barrier in shared_cluster memory")
	}
	return nil
}

func verifyArriveExpectTx(o MBarrierArriveExpectTxOp) error {
	switch op := o.Operation; {
	case o.Predicate() == nil:
		return verifyMBarrier(o)
	case o.Scope() != MemScopeKindCTA:
		return op.Errorf("with a predicate needs the scope cta, but has %s", o.Scope())
	case spaceOf(o.Addr()) == MemorySpaceSharedCluster:
		return op.Errorf("with a predicate cannot use a barrier in shared_cluster memory")
	case op.NumResults() > 0:
		return op.Errorf("with a predicate cannot have a result")
	case o.Relaxed():
		return op.Errorf("with a predicate cannot be relaxed")
	}
	return nil
}

func verifyProxyFence(o FenceProxyOp) error {
	switch kind, hasSpace := o.Kind(), o.SpaceAttr() != nil; {
	case kind == ProxyKindTENSORMAP || kind == ProxyKindGENERIC:
		return o.Operation.Errorf("does not support the proxy kind %s", kind)
	case kind == ProxyKindAsyncShared && !hasSpace:
		return o.Operation.Errorf("of kind %s needs the attribute 'space'", kind)
	case kind != ProxyKindAsyncShared && hasSpace:
		return o.Operation.Errorf("of kind %s cannot have the attribute 'space'", kind)
	}
	return nil
}

// verifyProxies checks a fence that leads from the generic proxy to one other.
func verifyProxies(op *ir.Operation, from, to, want ProxyKind) error {
	if from != ProxyKindGENERIC || to != want {
		return op.Errorf("must lead from the generic proxy to the %s proxy, but leads from %s to %s", want, from, to)
	}
	return nil
}

func verifyRestrictedProxyFence(o FenceProxySyncRestrictOp) error {
	if err := verifyOneWayOrder(o.Operation, o.Order()); err != nil {
		return err
	}
	return verifyProxies(o.Operation, o.FromProxy(), o.ToProxy(), ProxyKindAsync)
}

func verifyOneWayOrder(op *ir.Operation, order MemOrderKind) error {
	if order != MemOrderKindACQUIRE && order != MemOrderKindRELEASE {
		return op.Errorf("needs the order acquire or release, but has %s", order)
	}
	return nil
}

func verifyPrefetch(o PrefetchOp) error {
	switch hasLevel := o.CacheLevelAttr() != nil; {
	case hasLevel == o.Tensormap():
		return o.Operation.Errorf("needs exactly one of a cache level and 'tensormap'")
	case hasLevel:
		return verifyCachePrefetch(o)
	}
	switch op, space := o.Operation, spaceOf(o.Addr()); {
	case space != MemorySpaceGeneric && space != MemorySpaceConstant:
		return op.Errorf("of a tensormap needs a generic or constant pointer")
	case o.EvictPriorityAttr() != nil:
		return op.Errorf("of a tensormap cannot have an eviction priority")
	case o.InParamSpace() && space != MemorySpaceGeneric:
		return op.Errorf("with 'in_param_space' needs a generic pointer")
	}
	return nil
}

func verifyCachePrefetch(o PrefetchOp) error {
	switch op, space, priority := o.Operation, spaceOf(o.Addr()), o.EvictPriority(); {
	case space == MemorySpaceConstant:
		return op.Errorf("to a cache level needs a generic, global or local pointer")
	case o.Predicate() != nil:
		return op.Errorf("to a cache level cannot have a predicate")
	case o.Uniform() && (o.CacheLevel() != PrefetchCacheLevelL1 || space != MemorySpaceGeneric):
		return op.Errorf("to the uniform cache needs the level L1 and a generic pointer")
	case o.EvictPriorityAttr() == nil:
		return nil
	case o.CacheLevel() != PrefetchCacheLevelL2 || space != MemorySpaceGlobal:
		return op.Errorf("with an eviction priority needs the level L2 and a global pointer")
	case priority != CacheEvictionPriorityEvictNormal && priority != CacheEvictionPriorityEvictLast:
		return op.Errorf("needs the eviction priority evict_normal or evict_last, but has %s", priority)
	}
	return nil
}

func verifyBulkStore(o BulkStoreOp) error {
	if o.InitVal() != 0 {
		return o.Operation.Errorf("can only store 0, but 'init' is %d", o.InitVal())
	}
	return nil
}

func verifyQueryCancel(o ClusterLaunchControlQueryCancelOp) error {
	width := 32
	if o.QueryType() == ClusterLaunchControlQueryTypeISCANCELED {
		width = 1
	}
	if t := o.Res().Type(); t.(*ir.IntegerType).Width() != width {
		return o.Operation.Errorf("answers the query %s with 'i%d', but its result has type '%s'", o.QueryType(), width, t)
	}
	return nil
}
