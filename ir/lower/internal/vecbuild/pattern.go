// Package vecbuild holds what the lowerings of the vector dialect share: a terse builder, and helpers for shapes and transfers.
package vecbuild

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/rewrite"
)

// maxRank bounds the recursion of the lowerings that take off one dimension at a time.
const maxRank = 64

// Pattern makes a pattern of f, which replaces the operation itself. It passes over operations that are masked, as a
// vector.mask holds only one, and over those too large to unroll.
func Pattern(root string, f func(b Builder, op *ir.Operation) bool) rewrite.Pattern {
	return rewrite.Pattern{Root: root, Rewrite: func(r *rewrite.Rewriter, op *ir.Operation) bool {
		return !isMasked(op) && unrollable(op) && f(Builder{r, op.Loc()}, op)
	}}
}

// Lowering is [Pattern] for a function that returns what stands for the only result, or nil if it built nothing.
func Lowering(root string, f func(b Builder, op *ir.Operation) *ir.Value) rewrite.Pattern {
	return Pattern(root, func(b Builder, op *ir.Operation) bool { return b.replace(op, f(b, op)) })
}

// MaskedLowering is [Lowering] for a function that also takes the place of a vector.mask around the operation. The mask is
// nil if there is none.
func MaskedLowering(root string, f func(b Builder, op *ir.Operation, mask *ir.Value) *ir.Value) rewrite.Pattern {
	return rewrite.Pattern{Root: root, Rewrite: func(r *rewrite.Rewriter, op *ir.Operation) bool {
		b, whole := Builder{r, op.Loc()}, op
		var mask *ir.Value
		if isMasked(op) {
			whole = op.Parent()
			mask = vector.MaskOp{Operation: whole}.Mask()
			r.Before(whole)
		}
		return unrollable(op) && b.replace(whole, f(b, op, mask))
	}}
}

func (b Builder) replace(op *ir.Operation, with *ir.Value) bool {
	if with == nil || with.DefiningOp() == op { // In a graph region an operation may be its own operand.
		return false
	}
	b.ReplaceOp(op, with)
	return true
}

func isMasked(op *ir.Operation) bool { return vector.KindOf(op.Parent()) == vector.KindMask }

func unrollable(op *ir.Operation) bool {
	fits := func(v *ir.Value) bool {
		t := TypeOf(v)
		return t == nil || WithinLimit(op.Context(), t.Shape())
	}
	for _, v := range op.Operands().All() {
		if !fits(v) {
			return false
		}
	}
	return op.NumResults() == 0 || fits(op.Result(0))
}

// WithinLimit reports whether a shape is small enough to be spelled out lane by lane.
func WithinLimit(c *ir.Context, shape []int64) bool {
	room := c.Limits.Of(ir.LimitVectorLanes)
	for _, size := range shape {
		room /= max(size, 1)
	}
	return room > 0 && len(shape) <= maxRank
}
