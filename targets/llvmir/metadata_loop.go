package llvmir

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// loopBuilder gathers the properties of a loop. Its methods add nothing for an attribute that is nil.
type loopBuilder struct {
	*nodeBuilder
	properties []lir.Metadata
}

// loop returns a new loop identifier.
func (b *nodeBuilder) loop(loop llvm.LoopAnnotationAttr) *lir.MDNode {
	l := loopBuilder{nodeBuilder: b, properties: b.debug.loopLocations(loop)}
	if b.debug.err != nil {
		return b.failf("the location of a loop: %w", b.debug.err)
	}
	l.mark("llvm.loop.disable_nonforced", loop.DisableNonforced())
	l.mark("llvm.loop.mustprogress", loop.MustProgress())
	if loop.IsVectorizedAttr() != nil {
		l.add("llvm.loop.isvectorized", l.i32(oneIf(loop.IsVectorized())))
	}
	if vectorize, ok := loop.Vectorize(); ok {
		l.vectorize(vectorize)
	}
	if interleave, ok := loop.Interleave(); ok {
		l.number("llvm.loop.interleave.count", interleave.CountAttr())
	}
	if unroll, ok := loop.Unroll(); ok {
		l.unroll(unroll)
	}
	if jam, ok := loop.UnrollAndJam(); ok {
		l.unrollAndJam(jam)
	}
	if licm, ok := loop.Licm(); ok {
		l.mark("llvm.licm.disable", licm.Disable())
		l.mark("llvm.loop.licm_versioning.disable", licm.VersioningDisable())
	}
	if distribute, ok := loop.Distribute(); ok {
		l.distribute(distribute)
	}
	if pipeline, ok := loop.Pipeline(); ok {
		l.boolean("llvm.loop.pipeline.disable", pipeline.DisableAttr(), pipeline.Disable())
		l.number("llvm.loop.pipeline.initiationinterval", pipeline.InitiationintervalAttr())
	}
	if peeled, ok := loop.Peeled(); ok {
		l.number("llvm.loop.peeled.count", peeled.CountAttr())
	}
	if unswitch, ok := loop.Unswitch(); ok {
		l.mark("llvm.loop.unswitch.partial.disable", unswitch.PartialDisable())
	}
	if groups := loop.ParallelAccesses(); len(groups) > 0 {
		l.properties = append(l.properties, l.list(groups, lir.MDString("llvm.loop.parallel_accesses")))
	}
	return b.ctx.SelfTuple(l.properties...)
}

func (l *loopBuilder) vectorize(a llvm.LoopVectorizeAttr) {
	l.boolean("llvm.loop.vectorize.enable", a.DisableAttr(), !a.Disable())
	l.boolean("llvm.loop.vectorize.predicate.enable", a.PredicateEnableAttr(), a.PredicateEnable())
	l.boolean("llvm.loop.vectorize.scalable.enable", a.ScalableEnableAttr(), a.ScalableEnable())
	l.number("llvm.loop.vectorize.width", a.WidthAttr())
	l.followup("llvm.loop.vectorize.followup_vectorized", a.FollowupVectorizedAttr())
	l.followup("llvm.loop.vectorize.followup_epilogue", a.FollowupEpilogueAttr())
	l.followup("llvm.loop.vectorize.followup_all", a.FollowupAllAttr())
}

func (l *loopBuilder) unroll(a llvm.LoopUnrollAttr) {
	l.mark("llvm.loop.unroll.disable", a.Disable())
	l.mark("llvm.loop.unroll.enable", a.DisableAttr() != nil && !a.Disable())
	l.number("llvm.loop.unroll.count", a.CountAttr())
	l.boolean("llvm.loop.unroll.runtime.disable", a.RuntimeDisableAttr(), a.RuntimeDisable())
	l.mark("llvm.loop.unroll.full", a.Full())
	l.followup("llvm.loop.unroll.followup_unrolled", a.FollowupUnrolledAttr())
	l.followup("llvm.loop.unroll.followup_remainder", a.FollowupRemainderAttr())
	l.followup("llvm.loop.unroll.followup_all", a.FollowupAllAttr())
}

func (l *loopBuilder) unrollAndJam(a llvm.LoopUnrollAndJamAttr) {
	l.mark("llvm.loop.unroll_and_jam.disable", a.Disable())
	l.mark("llvm.loop.unroll_and_jam.enable", a.DisableAttr() != nil && !a.Disable())
	l.number("llvm.loop.unroll_and_jam.count", a.CountAttr())
	l.followup("llvm.loop.unroll_and_jam.followup_outer", a.FollowupOuterAttr())
	l.followup("llvm.loop.unroll_and_jam.followup_inner", a.FollowupInnerAttr())
	l.followup("llvm.loop.unroll_and_jam.followup_remainder_outer", a.FollowupRemainderOuterAttr())
	l.followup("llvm.loop.unroll_and_jam.followup_remainder_inner", a.FollowupRemainderInnerAttr())
	l.followup("llvm.loop.unroll_and_jam.followup_all", a.FollowupAllAttr())
}

func (l *loopBuilder) distribute(a llvm.LoopDistributeAttr) {
	l.boolean("llvm.loop.distribute.enable", a.DisableAttr(), !a.Disable())
	l.followup("llvm.loop.distribute.followup_coincident", a.FollowupCoincidentAttr())
	l.followup("llvm.loop.distribute.followup_sequential", a.FollowupSequentialAttr())
	l.followup("llvm.loop.distribute.followup_fallback", a.FollowupFallbackAttr())
	l.followup("llvm.loop.distribute.followup_all", a.FollowupAllAttr())
}

func (l *loopBuilder) add(name string, value lir.Metadata) {
	l.properties = append(l.properties, l.ctx.Tuple(lir.MDString(name), value))
}

// mark adds a property that has no value.
func (l *loopBuilder) mark(name string, holds bool) {
	if holds {
		l.properties = append(l.properties, l.ctx.Tuple(lir.MDString(name)))
	}
}

func (l *loopBuilder) boolean(name string, given ir.Attribute, value bool) {
	if given != nil {
		l.add(name, l.ctx.Bool(value))
	}
}

func (l *loopBuilder) number(name string, a ir.Attribute) {
	if n, ok := a.(*ir.IntegerAttr); ok {
		l.add(name, l.i32(n.Int64()))
	}
}

func (l *loopBuilder) followup(name string, loop ir.Attribute) {
	if loop != nil {
		l.add(name, l.node(loop))
	}
}
