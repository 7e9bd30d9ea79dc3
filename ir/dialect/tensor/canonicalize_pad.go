package tensor

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/indexsum"
	"github.com/goir-dev/goir/ir/dialect/internal/tensorcast"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A padding is how many elements a pad adds before and after each dimension.
type padding struct{ low, high mixed.List }

func paddingOf(op *ir.Operation) padding {
	o := PadOp{op}
	return padding{mixed.Join(o.StaticLow(), o.Low()), mixed.Join(o.StaticHigh(), o.High())}
}

func (p padding) store(r *rewrite.Rewriter, op *ir.Operation) {
	o, c := PadOp{op}, r.Context()
	o.SetLow(p.low.Values())
	o.SetHigh(p.high.Values())
	o.SetStaticLow(c.I64Array(p.low.Static()...))
	o.SetStaticHigh(c.I64Array(p.high.Static()...))
	r.Modified(op)
}

// resultType returns the type of a pad of source with the sizes that either p or the type old gives, or nil if these differ.
func (p padding) resultType(source *ir.Value, old *ir.TensorType) *ir.TensorType {
	shape := paddedShape(typeOf(source).Shape(), p.low.Static(), p.high.Static())
	if !validShape(shape) || !slices.EqualFunc(shape, old.Shape(), strided.Compatible) {
		return nil
	}
	for i, size := range old.Shape() {
		shape[i] = max(shape[i], size) // Dynamic is the least.
	}
	return withShape(old, shape)
}

// PaddingValue returns the value of every element that the pad adds, or nil if its region computes them.
func (o PadOp) PaddingValue() *ir.Value {
	body := o.Region().Entry()
	if v := body.Last().Operand(0); v.Block() != body || rewrite.Constant(v) != nil {
		return v
	}
	return nil
}

func padOfNothing(r *rewrite.Rewriter, op *ir.Operation) bool {
	p := paddingOf(op)
	return p.low.AllAre(0) && p.high.AllAre(0) && !PadOp{op}.Nofold() && canCast(endTypes(op)) &&
		replaceWithCast(r, op, op.Operand(0))
}

func padOfCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	source := tensorcast.Source(op.Operand(0))
	if source == nil {
		return false
	}
	t := paddingOf(op).resultType(source, typeOf(op.Result(0)))
	if t == nil {
		return false
	}
	r.SetOperand(op, 0, source)
	tensorcast.Refine(r, op.Result(0), t)
	return true
}

// padBeforeCast takes on the sizes that the only user of a pad casts it to.
func padBeforeCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	result := op.Result(0)
	for use := range result.Uses() {
		cast := use.Owner()
		if !result.HasOneUse() || !tensorcast.Informs(cast) {
			break
		}
		result.SetType(cast.Result(0).Type())
		r.Modified(op)
		r.ReplaceOp(cast, result)
		return true
	}
	return false
}

// padOfConstants makes constant amounts static, if that tells more of the result's shape.
func padOfConstants(r *rewrite.Rewriter, op *ir.Operation) bool {
	p, old := paddingOf(op), typeOf(op.Result(0))
	p.low.FoldNonNegative()
	p.high.FoldNonNegative()
	t := p.resultType(op.Operand(0), old)
	if t == nil || t == old {
		return false
	}
	p.store(r, op)
	tensorcast.Refine(r, op.Result(0), t)
	return true
}

// padOfPad adds up two pads with the same value.
func padOfPad(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := producer(op, 0, KindPad)
	if inner == nil || (PadOp{op}).Nofold() || (PadOp{inner}).Nofold() ||
		(PadOp{op}).PaddingValue() == nil || (PadOp{op}).PaddingValue() != (PadOp{inner}).PaddingValue() {
		return false
	}
	p, first := paddingOf(op), paddingOf(inner)
	// What a negative amount has cut off does not come back.
	if !validShape(slices.Concat(first.low, first.high).Folded().Static()) {
		return false
	}
	for _, lists := range [...][2]mixed.List{{p.high, first.high}, {p.low, first.low}} {
		for i, x := range lists[0] {
			lists[0][i] = indexsum.Build(r, op.Loc(), x, lists[1][i])
		}
	}
	op.SetOperand(0, inner.Operand(0))
	p.store(r, op)
	if t := p.resultType(op.Operand(0), typeOf(op.Result(0))); t != nil {
		tensorcast.Refine(r, op.Result(0), t)
	}
	return true
}

// mergeOrthogonalPads turns a slice, a pad, a slice and a pad into one of each, if the pads extend different dimensions with
// the same constant, and the second slice keeps all of those that the first pad extends.
func mergeOrthogonalPads(r *rewrite.Rewriter, op *ir.Operation) bool {
	chain := [4]*ir.Operation{op}
	for i, kind := range [...]Kind{KindExtractSlice, KindPad, KindExtractSlice} {
		if chain[i+1] = producer(chain[i], 0, kind); chain[i+1] == nil {
			return false
		}
	}
	earlier, source, t := chain[2], chain[3].Operand(0), typeOf(op.Operand(0))
	s, firstSlice, p, first := sliceOf(chain[1]), sliceOf(chain[3]), paddingOf(op), paddingOf(earlier)
	if (PadOp{earlier}).Nofold() || typeOf(source).Rank() != t.Rank() || !s.Strides.AllAre(1) || !firstSlice.Strides.AllAre(1) ||
		!p.low.AllAre(0) || !first.low.AllAre(0) || (PadOp{op}).PaddingValue() == nil || (PadOp{earlier}).PaddingValue() == nil {
		return false
	}
	if filler := rewrite.Constant(PadOp{op}.PaddingValue()); filler == nil || filler != rewrite.Constant(PadOp{earlier}.PaddingValue()) {
		return false
	}
	for i, size := range typeOf(earlier.Result(0)).Shape() {
		isZero := func(l mixed.List) bool { return l[i : i+1].AllAre(0) }
		switch {
		case isZero(p.high) && isZero(s.Offsets):
			s.Offsets[i] = firstSlice.Offsets[i]
		case !isZero(first.high) || !isZero(firstSlice.Offsets):
			return false
		}
		if !isZero(first.high) {
			if size == ir.Dynamic || !s.Sizes[i:i+1].AllAre(size) {
				return false
			}
			s.Sizes[i], p.high[i] = firstSlice.Sizes[i], first.high[i]
		}
	}
	if s.CheckBounds(typeOf(source).Shape()) != nil {
		return false
	}
	op.SetOperand(0, buildExtractSlice(r, op, withShape(t, s.Sizes.Static()), source, s))
	p.store(r, op)
	return true
}
