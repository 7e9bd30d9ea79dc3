package tensor

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/internal/regroup"
	"github.com/goir-dev/goir/ir/dialect/internal/shapequery"
	"github.com/goir-dev/goir/ir/dialect/internal/tensorcast"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

const reshapes regroup.Dialect = "tensor"

// replaceWithCast replaces op with v, through a cast if the types differ.
func replaceWithCast(r *rewrite.Rewriter, op *ir.Operation, v *ir.Value) bool {
	r.ReplaceOp(op, tensorcast.To(r.Builder, op.Loc(), op.Result(0).Type(), v))
	return true
}

func bitcastOfBitcast(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := producer(op, 0, KindBitcast)
	if inner == nil || !compatibleShapes(typeOf(inner.Operand(0)), typeOf(op.Result(0))) {
		return false
	}
	r.ReplaceOp(op, BuildBitcast(r.Builder, op.Loc(), op.Result(0).Type(), inner.Operand(0)).Dest())
	return true
}

// castOfCast skips a type that claims nothing about the shape which the types at the ends do not.
func castOfCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := producer(op, 0, KindCast)
	if inner == nil {
		return false
	}
	first, middle := endTypes(inner)
	last := typeOf(op.Result(0))
	if !canCast(first, last) || middle.Ranked() && !first.Ranked() && !last.Ranked() {
		return false
	}
	for i, size := range middle.Shape() {
		claims := func(t *ir.TensorType) bool { return t.Ranked() && t.Shape()[i] == size }
		if size != ir.Dynamic && !claims(first) && !claims(last) {
			return false
		}
	}
	r.ReplaceOp(op, BuildCast(r.Builder, op.Loc(), last, inner.Operand(0)).Dest())
	return true
}

func castOfEmpty(r *rewrite.Rewriter, op *ir.Operation) bool {
	empty := producer(op, 0, KindEmpty)
	if empty == nil || !tensorcast.Informs(op) {
		return false
	}
	source, result := endTypes(op)
	sizes := mixed.JoinShape(source.Shape(), empty.Operands())
	sizes.Refine(result.Shape()...)
	r.ReplaceOp(op, BuildEmpty(r.Builder, op.Loc(), result, sizes.Values()).Result())
	return true
}

// sizesOfConstants moves the constant sizes of an empty or a generate into its type.
func sizesOfConstants(r *rewrite.Rewriter, op *ir.Operation) bool {
	t := typeOf(op.Result(0))
	sizes := mixed.JoinShape(t.Shape(), op.Operands())
	if !sizes.FoldNonNegative() {
		return false
	}
	op.SetOperands(sizes.Values())
	tensorcast.Refine(r, op.Result(0), withShape(t, sizes.Static()))
	return true
}

func concatOfOne(r *rewrite.Rewriter, op *ir.Operation) bool {
	return op.NumOperands() == 1 && replaceWithCast(r, op, op.Operand(0))
}

// refineConcatInputs gives each input the sizes that the others show it to have.
func refineConcatInputs(r *rewrite.Rewriter, op *ir.Operation) (changed bool) {
	dim := int(ConcatOp{op}.Dim())
	shape, _ := joinedShape(op.Operands(), dim)
	for i, input := range op.Operands().All() {
		shape[dim] = typeOf(input).Shape()[dim]
		if t := withShape(typeOf(input), shape); t != typeOf(input) {
			r.SetOperand(op, i, tensorcast.To(r.Builder, op.Loc(), t, input))
			changed = true
		}
	}
	return changed
}

func refineConcatResult(r *rewrite.Rewriter, op *ir.Operation) bool {
	shape, _ := joinedShape(op.Operands(), int(ConcatOp{op}.Dim()))
	t := typeOf(op.Result(0))
	if !validShape(shape) || tensorcast.Refines(t, withShape(t, shape)) {
		return false
	}
	tensorcast.Refine(r, op.Result(0), withShape(t, shape))
	return true
}

// dimOfProducer asks for a size where the operation that makes the tensor got it from.
func dimOfProducer(r *rewrite.Rewriter, op *ir.Operation) bool {
	source := op.Operand(0)
	inner := source.DefiningOp()
	if inner == nil {
		return false
	}
	switch KindOf(inner) {
	case KindCast:
		source = inner.Operand(0)
	case KindEmpty:
		dim, ok := shapequery.KnownDim(op)
		if shape := typeOf(source).Shape(); ok && shape[dim] == ir.Dynamic {
			r.ReplaceOp(op, inner.Operand(mixed.CountDynamic(shape[:dim])))
			return true
		}
	case KindReshape:
		r.After(op)
		size := BuildExtract(r.Builder, op.Loc(), inner.Operand(1), []*ir.Value{op.Operand(1)}).Result()
		if index := op.Result(0).Type(); size.Type() != index {
			size = arith.BuildIndexCast(r.Builder, op.Loc(), index, size).Operation.Result(0)
		}
		r.ReplaceOp(op, size)
		return true
	default:
		if destinations := rewrite.HooksOf(inner).Destinations; destinations != nil {
			source = destinations(inner).At(source.Index())
		}
	}
	if t := typeOf(source); source == op.Operand(0) || t.Ranked() && t.Rank() == 0 {
		return false
	}
	r.SetOperand(op, 0, source)
	return true
}

// extractOfProducer takes an element from, or computes it like, the operation that makes the tensor.
func extractOfProducer(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner, indices := op.Operand(0).DefiningOp(), op.Operands()[1:]
	switch {
	case KindOf(inner) == KindCast && isRanked(inner.Operand(0).Type()) && inner.Operand(0) != op.Operand(0):
		r.SetOperand(op, 0, inner.Operand(0))
	case KindOf(inner) == KindGenerate && rewrite.WouldBeDead(inner) && !inner.Contains(op):
		var m ir.Mapping
		body := inner.Region(0).Entry()
		for i, index := range indices.All() {
			m.MapValue(body.Args()[i], index)
		}
		for step := body.First(); step != body.Last(); step = step.Next() {
			r.Clone(step, &m)
		}
		r.ReplaceOp(op, m.Value(body.Last().Operand(0)))
	case arith.KindOf(inner) == arith.KindIndexCast && isRanked(inner.Operand(0).Type()):
		element := BuildExtract(r.Builder, op.Loc(), inner.Operand(0), indices.Values()).Result()
		r.ReplaceOpWith(op, arith.BuildIndexCast(r.Builder, op.Loc(), op.Result(0).Type(), element).Operation)
	default:
		return false
	}
	return true
}

// regroupOfElements gives a splat or a from_elements the static shape that it is expanded or collapsed to.
func regroupOfElements(r *rewrite.Rewriter, op *ir.Operation) bool {
	switch inner, t := op.Operand(0).DefiningOp(), op.Result(0).Type(); {
	case !isStatic(t):
		return false
	case KindOf(inner) == KindSplat:
		r.ReplaceOp(op, BuildSplat(r.Builder, op.Loc(), t, inner.Operand(0), nil).Aggregate())
	case KindOf(inner) == KindFromElements:
		r.ReplaceOp(op, BuildFromElements(r.Builder, op.Loc(), t, inner.Operands().Values()).Result())
	default:
		return false
	}
	return true
}

// collapseOfCast moves a cast from before a collapse_shape to after it.
func collapseOfCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	source := tensorcast.Source(op.Operand(0))
	if source == nil {
		return false
	}
	shape := groupsOf(op).Collapse(typeOf(source).Shape())
	if !validShape(shape) {
		return false
	}
	r.SetOperand(op, 0, source)
	tensorcast.Refine(r, op.Result(0), withShape(typeOf(op.Result(0)), shape))
	return true
}

// expandOfCast makes static the constant sizes into which a dimension that a cast has forgotten is split.
func expandOfCast(r *rewrite.Rewriter, op *ir.Operation) bool {
	known := tensorcast.Source(op.Operand(0))
	if known == nil {
		return false
	}
	source, result := endTypes(op)
	groups, sizes, shape := groupsOf(op), regroup.OutputShape(op), slices.Clone(result.Shape())
	changed := false
	for i, group := range groups {
		part := sizes[group[0]:][:len(group)]
		if typeOf(known).Shape()[i] != ir.Dynamic && part.FoldNonNegative() {
			copy(shape[group[0]:], part.Static())
			changed = true
		}
	}
	collapsed := groups.Collapse(shape)
	if !changed || !validShape(shape) || !validShape(collapsed) || !slices.EqualFunc(collapsed, source.Shape(), strided.Compatible) ||
		!slices.EqualFunc(shape, result.Shape(), strided.Compatible) {
		return false
	}
	input := tensorcast.To(r.Builder, op.Loc(), withShape(source, collapsed), op.Operand(0))
	return replaceWithCast(r, op, reshapes.Expand(r, op, withShape(result, shape), input, groups, sizes))
}
