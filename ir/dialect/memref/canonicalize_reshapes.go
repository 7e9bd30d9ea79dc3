package memref

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/reshape"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

// innerReshape returns the operation of a kind that defines op's source, if none of the types of the two has a layout.
func innerReshape(op *ir.Operation, kind Kind) *ir.Operation {
	inner := definedBy(op.Operand(0), kind)
	if inner == nil || inner == op || !strided.IsIdentity(typeOf(inner.Operand(0))) {
		return nil
	}
	return inner // A reshape of a type without a layout has none either.
}

func outputShape(expand *ir.Operation) mixed.List {
	return mixed.Join(ExpandShapeOp{expand}.StaticOutputShape(), ExpandShapeOp{expand}.OutputShape())
}

func buildCollapse(r *rewrite.Rewriter, op *ir.Operation, t ir.Type, source *ir.Value, g reshape.Groups) *ir.Value {
	return BuildCollapseShape(r.Builder, op.Loc(), t, source, g.Attr(op.Context()).Elems()).Result()
}

func buildExpand(r *rewrite.Rewriter, op *ir.Operation, t ir.Type, source *ir.Value, g reshape.Groups,
	sizes mixed.List,
) *ir.Value {
	static, dynamic := sizes.Split(op.Context())
	return BuildExpandShape(r.Builder, op.Loc(), t, source, g.Attr(op.Context()).Elems(), dynamic, static).Result()
}

// replaceWithCollapse replaces op with a collapse_shape of source, if that is valid.
func replaceWithCollapse(r *rewrite.Rewriter, op *ir.Operation, source *ir.Value, g reshape.Groups) bool {
	t := typeOf(op.Result(0))
	if g.Check(t.Shape(), typeOf(source).Shape()) != nil {
		return false
	}
	r.ReplaceOp(op, buildCollapse(r, op, t, source, g))
	return true
}

// replaceExpand replaces an expand_shape with one of another source, if that is valid.
func replaceExpand(r *rewrite.Rewriter, op *ir.Operation, source *ir.Value, g reshape.Groups) bool {
	t := typeOf(op.Result(0))
	if g.Check(typeOf(source).Shape(), t.Shape()) != nil {
		return false
	}
	r.ReplaceOp(op, buildExpand(r, op, t, source, g, outputShape(op)))
	return true
}

func collapseOfCollapse(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := innerReshape(op, KindCollapseShape)
	return inner != nil && replaceWithCollapse(r, op, inner.Operand(0), groupsOf(inner).Then(groupsOf(op)))
}

func expandOfExpand(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := innerReshape(op, KindExpandShape)
	return inner != nil && len(groupsOf(inner)) < len(groupsOf(op)) &&
		replaceExpand(r, op, inner.Operand(0), groupsOf(op).Then(groupsOf(inner)))
}

func collapseOfExpand(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := innerReshape(op, KindExpandShape)
	if inner == nil {
		return false
	}
	source, result := inner.Operand(0), typeOf(op.Result(0))
	if typeOf(source).Rank() > result.Rank() {
		groups, ok := groupsOf(inner).Rest(groupsOf(op))
		return ok && replaceWithCollapse(r, op, source, groups)
	}
	groups, ok := groupsOf(op).Rest(groupsOf(inner))
	if !ok || groups.Check(typeOf(source).Shape(), result.Shape()) != nil {
		return false
	}
	if typeOf(source).Rank() == result.Rank() {
		return replaceWithSame(r, op, source)
	}
	expanded, sizes := outputShape(inner).Folded(), make(mixed.List, result.Rank())
	for i, group := range groupsOf(op) {
		sizes[i] = buildProduct(r, op, expanded[group[0]:][:len(group)])
	}
	r.ReplaceOp(op, buildExpand(r, op, result, source, groups, sizes))
	return true
}

// buildProduct multiplies the values among some factors, and then that by the product of the constants.
func buildProduct(r *rewrite.Rewriter, op *ir.Operation, factors mixed.List) mixed.Index {
	var product *ir.Value
	scale := int64(1)
	for _, x := range factors {
		switch {
		case x.Value == nil:
			scale *= x.Const
		case product == nil:
			product = x.Value
		default:
			product = arith.BuildMulI(r.Builder, op.Loc(), product, x.Value).Result()
		}
	}
	if product == nil {
		return mixed.Index{Const: scale}
	}
	if scale != 1 {
		constant := arith.BuildConstant(r.Builder, op.Loc(), indexAttr(op, scale)).Result()
		product = arith.BuildMulI(r.Builder, op.Loc(), product, constant).Result()
	}
	return mixed.Index{Value: product}
}

func expandOfCollapse(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := innerReshape(op, KindCollapseShape)
	if inner == nil {
		return false
	}
	source := inner.Operand(0)
	switch from, to := typeOf(source).Shape(), typeOf(op.Result(0)).Shape(); {
	case len(from) > len(to):
		groups, ok := reshape.Between(from, to, groupsOf(inner), groupsOf(op))
		return ok && replaceWithCollapse(r, op, source, groups)
	case len(from) < len(to):
		groups, ok := reshape.Between(to, from, groupsOf(op), groupsOf(inner))
		return ok && replaceExpand(r, op, source, groups)
	}
	return false
}

// collapseOfCast moves a cast from before a collapse_shape to after it.
func collapseOfCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	source := beforeWeakening(op.Operand(0))
	if source == nil {
		return false
	}
	groups, result := groupsOf(op), typeOf(op.Result(0))
	switch t := collapsedType(typeOf(source), groups); {
	case t == result:
		r.SetOperand(op, 0, source)
	case t != nil && canCast(t, result):
		replaceWithCast(r, op, buildCollapse(r, op, t, source, groups))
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
	groups, sizes, result := groupsOf(op), outputShape(op), typeOf(op.Result(0))
	sizes.FoldNonNegative()
	if groups.Check(typeOf(source).Shape(), sizes.Static()) != nil {
		return false
	}
	switch t := expandedType(typeOf(source), groups, sizes.Static()); {
	case t == result:
		r.SetOperand(op, 0, source)
	case canCast(t, result):
		replaceWithCast(r, op, buildExpand(r, op, t, source, groups, sizes))
	default:
		return false
	}
	return true
}
