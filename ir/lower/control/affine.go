package control

import (
	"math"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/rewrite"
)

func affineLegality(op *ir.Operation) rewrite.Legality {
	switch op.Info().DialectName() {
	case "arith", "memref", "scf", "vector":
		return rewrite.Legal
	}
	return rewrite.Tolerated
}

func affinePatterns() (patterns []rewrite.ConversionPattern) {
	for _, name := range [...]string{
		"affine.apply", "affine.min", "affine.max", "affine.delinearize_index", "affine.linearize_index",
		"affine.for", "affine.parallel", "affine.if", "affine.yield",
		"affine.load", "affine.store", "affine.vector_load", "affine.vector_store", "affine.prefetch",
		"affine.dma_start", "affine.dma_wait",
	} {
		patterns = append(patterns, rewrite.ConversionPattern{Root: name, Convert: lowerAffineOp})
	}
	return patterns
}

func lowerAffineOp(r *rewrite.ConversionRewriter, op *ir.Operation) bool {
	if err := checkDivisors(op); err != nil {
		return r.Fail(err)
	}
	e := emit.Arith{B: r.Builder, Loc: op.Loc()}
	switch affine.KindOf(op) {
	case affine.KindApply:
		r.ReplaceOp(op, evaluateMap(e, affine.ApplyOp{Operation: op}.Map(), op.Operands())...)
	case affine.KindMin:
		r.ReplaceOp(op, least(e, evaluateMap(e, affine.MinOp{Operation: op}.Map(), op.Operands())))
	case affine.KindMax:
		r.ReplaceOp(op, greatest(e, evaluateMap(e, affine.MaxOp{Operation: op}.Map(), op.Operands())))
	case affine.KindDelinearizeIndex, affine.KindLinearizeIndex:
		return expandIndexOp(r.Rewriter, op)
	case affine.KindFor:
		r.ReplaceOpWith(op, sequentialLoop(e, affine.ForOp{Operation: op}))
	case affine.KindParallel:
		return lowerAffineParallel(r, e, affine.ParallelOp{Operation: op})
	case affine.KindIf:
		r.ReplaceOpWith(op, conditional(e, affine.IfOp{Operation: op}))
	case affine.KindYield:
		r.ReplaceOpWith(op, scf.BuildYield(e.B, e.Loc, op.Operands().Values()).Operation)
	case affine.KindLoad, affine.KindStore, affine.KindPrefetch:
		r.ReplaceOpWith(op, access(e, op))
	default:
		// These are held to fewer rules than their counterparts.
		lowered := access(e, op)
		if err := lowered.Info().Verify(lowered); err != nil {
			return r.Fail(op.Errorf("cannot be lowered: %s", ir.Diagnostics(err)[0].Message))
		}
		r.ReplaceOpWith(op, lowered)
	}
	return true
}

func sequentialLoop(e emit.Arith, old affine.ForOp) *ir.Operation {
	lower := greatest(e, evaluateMap(e, old.LowerBoundMap(), old.LowerBoundOperands()))
	upper := least(e, evaluateMap(e, old.UpperBoundMap(), old.UpperBoundOperands()))
	loop := scf.BuildFor(e.B, e.Loc, old.Results().Types(), lower, upper, e.Index(old.Step()), old.Inits().Values())
	loop.Region().TakeBlocks(old.Region())
	return loop.Operation
}

func conditional(e emit.Arith, old affine.IfOp) *ir.Operation {
	choice := scf.BuildIf(e.B, e.Loc, old.Results().Types(), holds(e, old.Condition(), old.Operation.Operands()))
	choice.ThenRegion().TakeBlocks(old.ThenRegion())
	choice.ElseRegion().TakeBlocks(old.ElseRegion())
	return choice.Operation
}

// access builds the counterpart of an operation that addresses memory through affine maps.
func access(e emit.Arith, op *ir.Operation) *ir.Operation {
	switch affine.KindOf(op) {
	case affine.KindLoad:
		o := affine.LoadOp{Operation: op}
		return memref.BuildLoad(e.B, e.Loc, o.Memref(), evaluateMap(e, o.Map(), o.Indices())).Operation
	case affine.KindStore:
		o := affine.StoreOp{Operation: op}
		return memref.BuildStore(e.B, e.Loc, o.Value(), o.Memref(), evaluateMap(e, o.Map(), o.Indices())).Operation
	case affine.KindVectorLoad:
		o := affine.VectorLoadOp{Operation: op}
		return vector.BuildLoad(e.B, e.Loc, o.Result().Type(), o.Memref(), evaluateMap(e, o.Map(), o.Indices())).Operation
	case affine.KindVectorStore:
		o := affine.VectorStoreOp{Operation: op}
		return vector.BuildStore(e.B, e.Loc, o.Value(), o.Memref(), evaluateMap(e, o.Map(), o.Indices())).Operation
	case affine.KindPrefetch:
		o := affine.PrefetchOp{Operation: op}
		indices := evaluateMap(e, o.Map(), o.Indices())
		return memref.BuildPrefetch(e.B, e.Loc, o.Memref(), indices, o.IsWrite(), o.LocalityHint(), o.IsDataCache()).Operation
	case affine.KindDmaWait:
		tag, rest := dmaAddress(e, op, "tag_map", op.Operands())
		return memref.BuildDmaWait(e.B, e.Loc, tag[0], tag[1:], rest.First()).Operation
	}
	source, rest := dmaAddress(e, op, "src_map", op.Operands())
	target, rest := dmaAddress(e, op, "dst_map", rest)
	tag, rest := dmaAddress(e, op, "tag_map", rest)
	count, stride := rest[:1].Values(), rest[1:].Values()
	return memref.BuildDmaStart(e.B, e.Loc, slices.Concat(source, target, count, tag, stride)).Operation
}

// dmaAddress takes a memref and the inputs of the named map off the front of operands, and returns the memref followed by
// its indices.
func dmaAddress(e emit.Arith, op *ir.Operation, name string, operands ir.Operands) (address []*ir.Value, rest ir.Operands) {
	m := op.Attr(name).(*ir.AffineMap)
	end := 1 + m.NumDims() + m.NumSymbols()
	return append(operands[:1].Values(), evaluateMap(e, m, operands[1:end])...), operands[end:]
}

// A reduction is a way in which affine.parallel combines values.
type reduction struct {
	identity ir.TypedAttr
	combine  arith.Kind
}

func reductionOf(kind arith.AtomicRMWKind, t ir.Type) (reduction, bool) {
	switch t := t.(type) {
	case *ir.FloatType:
		switch kind {
		case arith.AtomicRMWKindAddf:
			return reduction{ir.NewFloat(t, 0), arith.KindAddF}, true
		case arith.AtomicRMWKindMulf:
			return reduction{ir.NewFloat(t, 1), arith.KindMulF}, true
		case arith.AtomicRMWKindMaximumf:
			return reduction{ir.NewFloat(t, math.Inf(-1)), arith.KindMaximumF}, t.Format().HasInf()
		case arith.AtomicRMWKindMinimumf:
			return reduction{ir.NewFloat(t, math.Inf(1)), arith.KindMinimumF}, t.Format().HasInf()
		}
	case *ir.IntegerType:
		// The kinds that compare are valid only on signed or unsigned types, which arith does not take.
		signless := t.Signedness() == ir.Signless
		switch kind {
		case arith.AtomicRMWKindAddi:
			return reduction{ir.NewInteger(t, 0), arith.KindAddI}, signless
		case arith.AtomicRMWKindMuli:
			return reduction{ir.NewInteger(t, 1), arith.KindMulI}, signless
		case arith.AtomicRMWKindAndi:
			return reduction{ir.NewInteger(t, -1), arith.KindAndI}, signless
		case arith.AtomicRMWKindOri:
			return reduction{ir.NewInteger(t, 0), arith.KindOrI}, signless
		}
	}
	return reduction{}, false
}

// build fills a region of an scf.reduce.
func (x reduction) build(e emit.Arith, region *ir.Region) {
	t := x.identity.Type()
	block := e.B.AppendBlock(region, region.Parent().Loc(), t, t)
	info := t.Context().Dialect(arith.Dialect.Name).OpAt(int(x.combine))
	combined := e.B.Create(&ir.OpState{Info: info, Loc: e.Loc, Operands: block.Args(), Types: []ir.Type{t}})
	scf.BuildReduceReturn(e.B, e.Loc, combined.Result(0))
}

func lowerAffineParallel(r *rewrite.ConversionRewriter, e emit.Arith, old affine.ParallelOp) bool {
	op, types := old.Operation, old.Results().Types()
	reductions := make([]reduction, len(types))
	for i, attr := range old.Reductions() {
		kind, ok := arith.AtomicRMWKind(ir.EnumValue(attr)), false
		if reductions[i], ok = reductionOf(kind, types[i]); !ok {
			return r.Fail(op.Errorf("cannot be lowered: arith has no reduction '%s' of '%s'", kind, types[i]))
		}
	}

	var s space
	lowerInputs := newEvaluator(e, old.LowerBoundsMap().NumDims(), old.LowerBoundsOperands())
	upperInputs := newEvaluator(e, old.UpperBoundsMap().NumDims(), old.UpperBoundsOperands())
	uppers := groups(old.UpperBoundsMap(), old.UpperBoundsGroups())
	for i, lowers := range groups(old.LowerBoundsMap(), old.LowerBoundsGroups()) {
		s.lower = append(s.lower, greatest(e, lowerInputs.all(lowers)))
		s.upper = append(s.upper, least(e, upperInputs.all(uppers[i])))
	}
	for _, step := range old.Steps() {
		s.steps = append(s.steps, e.Index(step.(*ir.IntegerAttr).Int64()))
	}
	if len(s.steps) == 0 { // The body runs once, but an scf.parallel needs a dimension.
		zero, one := e.Index(0), e.Index(1)
		s = space{[]*ir.Value{zero}, []*ir.Value{one}, []*ir.Value{one}}
		r.AddArg(old.Body(), zero.Type(), e.Loc)
	}
	var inits []*ir.Value
	for _, x := range reductions {
		inits = append(inits, e.Constant(x.identity))
	}
	loop, yield := scf.BuildParallel(e.B, e.Loc, types, s.lower, s.upper, s.steps, inits), old.Body().Last()
	loop.Region().TakeBlocks(old.Region())

	r.Before(yield)
	reduce := scf.BuildReduce(e.B, yield.Loc(), yield.Operands().Values(), len(reductions))
	for i, x := range reductions {
		x.build(e, reduce.Reductions()[i])
	}
	r.EraseOp(yield)
	r.ReplaceOpWith(op, loop.Operation)
	return true
}

// groups cuts the results of a map into the bounds of each dimension.
func groups(m *ir.AffineMap, sizes *ir.DenseAttr) [][]*ir.AffineExpr {
	exprs, all := m.Results(), make([][]*ir.AffineExpr, sizes.Len())
	for i := range all {
		n := sizes.Bits(i).Int64()
		all[i], exprs = exprs[:n], exprs[n:]
	}
	return all
}
