package memref

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/regroup"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

const reshapes regroup.Dialect = "memref"

// collapseOfCast moves a cast from before a collapse_shape to after it.
func collapseOfCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	source := beforeWeakening(op.Operand(0))
	if source == nil {
		return false
	}
	groups, result := groupsOf(op), typeOf(op.Result(0))
	switch t := strided.Collapsed(typeOf(source), groups); {
	case t == result:
		r.SetOperand(op, 0, source)
	case t != nil && strided.CanCast(t, result):
		replaceWithCast(r, op, reshapes.Collapse(r, op, t, source, groups))
	default:
		return false
	}
	return true
}

// expandOfCast moves a cast from before an expand_shape to after it, if the constant sizes fit the cast's source.
func expandOfCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	source := beforeWeakening(op.Operand(0))
	if source == nil {
		return false
	}
	groups, sizes, result := groupsOf(op), regroup.OutputShape(op), typeOf(op.Result(0))
	sizes.FoldNonNegative()
	if groups.Check(typeOf(source).Shape(), sizes.Static()) != nil {
		return false
	}
	switch t := strided.Expanded(typeOf(source), groups, sizes.Static()); {
	case t == result:
		r.SetOperand(op, 0, source)
	case strided.CanCast(t, result):
		replaceWithCast(r, op, reshapes.Expand(r, op, t, source, groups, sizes))
	default:
		return false
	}
	return true
}
