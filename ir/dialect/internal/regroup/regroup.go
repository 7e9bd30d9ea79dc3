// Package regroup simplifies chains of expand_shape and collapse_shape, which memrefs and tensors have alike.
package regroup

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/reshape"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A Dialect is the name of a dialect with the operations expand_shape, collapse_shape and cast.
type Dialect string

const (
	expand   = ".expand_shape"
	collapse = ".collapse_shape"
)

func shapeOf(v *ir.Value) []int64 { return v.Type().(ir.ShapedType).Shape() }

func groupsOf(op *ir.Operation) reshape.Groups {
	return reshape.GroupsOf(op.Attr("reassociation").(*ir.ArrayAttr).Elems())
}

// OutputShape returns the sizes of the result of an expand_shape.
func OutputShape(op *ir.Operation) mixed.List {
	return mixed.Join(op.Attr("static_output_shape").(*ir.DenseArrayAttr), op.Operands()[1:])
}

func (d Dialect) state(name string, op *ir.Operation, t ir.Type, source *ir.Value) *ir.OpState {
	return &ir.OpState{Info: op.Context().OpInfo(string(d) + name), Loc: op.Loc(), Operands: []*ir.Value{source}, Types: []ir.Type{t}}
}

// Collapse builds a collapse_shape with the location of op.
func (d Dialect) Collapse(r *rewrite.Rewriter, op *ir.Operation, t ir.Type, source *ir.Value, g reshape.Groups) *ir.Value {
	s := d.state(collapse, op, t, source)
	s.SetAttr("reassociation", g.Attr(r.Context()))
	return r.Create(s).Result(0)
}

// Expand builds an expand_shape with the location of op.
func (d Dialect) Expand(r *rewrite.Rewriter, op *ir.Operation, t ir.Type, source *ir.Value, g reshape.Groups,
	sizes mixed.List,
) *ir.Value {
	s := d.state(expand, op, t, source)
	static, dynamic := sizes.Split(r.Context())
	s.Operands = append(s.Operands, dynamic...)
	s.SetAttr("reassociation", g.Attr(r.Context()))
	s.SetAttr("static_output_shape", static)
	return r.Create(s).Result(0)
}

// Fold folds an expand_shape or a collapse_shape that does nothing, or that undoes the other.
func (d Dialect) Fold(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	source, result := op.Operand(0), op.Result(0)
	if source.Type() == result.Type() {
		return rewrite.ToValue(source)
	}
	inner := source.DefiningOp()
	if inner != nil && inner.Info() != op.Info() && (inner.Name() == string(d)+expand || inner.Name() == string(d)+collapse) &&
		inner.Operand(0).Type() == result.Type() &&
		reshape.Undoes(groupsOf(inner), groupsOf(op), shapeOf(result), len(shapeOf(source))) {
		return rewrite.ToValue(inner.Operand(0))
	}
	return rewrite.Folded{}
}

// inner returns the operation of a name that defines op's source, if none of the types of the two has a layout.
func (d Dialect) inner(op *ir.Operation, name string) *ir.Operation {
	inner := op.Operand(0).DefiningOp()
	if inner == nil || inner == op || inner.Name() != string(d)+name {
		return nil
	}
	if t, ok := inner.Operand(0).Type().(*ir.MemRefType); ok && !strided.IsIdentity(t) {
		return nil
	}
	return inner // A reshape of a type without a layout has none either.
}

// replaceWithCollapse replaces op with a collapse_shape of source, if that is valid.
func (d Dialect) replaceWithCollapse(r *rewrite.Rewriter, op *ir.Operation, source *ir.Value, g reshape.Groups) bool {
	if g.Check(shapeOf(op.Result(0)), shapeOf(source)) != nil {
		return false
	}
	r.ReplaceOp(op, d.Collapse(r, op, op.Result(0).Type(), source, g))
	return true
}

// replaceExpand replaces an expand_shape with one of another source, if that is valid.
func (d Dialect) replaceExpand(r *rewrite.Rewriter, op *ir.Operation, source *ir.Value, g reshape.Groups) bool {
	if g.Check(shapeOf(source), shapeOf(op.Result(0))) != nil {
		return false
	}
	r.ReplaceOp(op, d.Expand(r, op, op.Result(0).Type(), source, g, OutputShape(op)))
	return true
}

// CollapseOfCollapse joins two operations into one.
func (d Dialect) CollapseOfCollapse(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := d.inner(op, collapse)
	return inner != nil && d.replaceWithCollapse(r, op, inner.Operand(0), groupsOf(inner).Then(groupsOf(op)))
}

// ExpandOfExpand joins two operations into one.
func (d Dialect) ExpandOfExpand(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := d.inner(op, expand)
	return inner != nil && len(groupsOf(inner)) < len(groupsOf(op)) &&
		d.replaceExpand(r, op, inner.Operand(0), groupsOf(op).Then(groupsOf(inner)))
}

// CollapseOfExpand replaces the pair with whichever of the two changes the rank as both do.
func (d Dialect) CollapseOfExpand(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := d.inner(op, expand)
	if inner == nil {
		return false
	}
	source, t := inner.Operand(0), op.Result(0).Type()
	from, to := shapeOf(source), shapeOf(op.Result(0))
	if len(from) > len(to) {
		groups, ok := groupsOf(inner).Rest(groupsOf(op))
		return ok && d.replaceWithCollapse(r, op, source, groups)
	}
	groups, ok := groupsOf(op).Rest(groupsOf(inner))
	switch {
	case !ok || groups.Check(from, to) != nil:
		return false
	case len(from) < len(to):
		expanded, sizes := OutputShape(inner).Folded(), make(mixed.List, len(to))
		for i, group := range groupsOf(op) {
			sizes[i] = buildProduct(r, op, expanded[group[0]:][:len(group)])
		}
		source = d.Expand(r, op, t, source, groups, sizes)
	case source.Type() != t:
		source = r.Create(d.state(".cast", op, t, source)).Result(0)
	}
	r.ReplaceOp(op, source)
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
		constant := arith.BuildConstant(r.Builder, op.Loc(), ir.NewInteger(r.Context().Index(), scale)).Result()
		product = arith.BuildMulI(r.Builder, op.Loc(), product, constant).Result()
	}
	return mixed.Index{Value: product}
}

// ExpandOfCollapse replaces the pair with whichever of the two changes the rank as both do.
func (d Dialect) ExpandOfCollapse(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := d.inner(op, collapse)
	if inner == nil {
		return false
	}
	source := inner.Operand(0)
	switch from, to := shapeOf(source), shapeOf(op.Result(0)); {
	case len(from) > len(to):
		groups, ok := reshape.Between(from, to, groupsOf(inner), groupsOf(op))
		return ok && d.replaceWithCollapse(r, op, source, groups)
	case len(from) < len(to):
		groups, ok := reshape.Between(to, from, groupsOf(op), groupsOf(inner))
		return ok && d.replaceExpand(r, op, source, groups)
	}
	return false
}
