// Package indexmath computes with indices that are constants or values, and builds operations only for what does not fold.
package indexmath

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/internal/affineexpr"
	"github.com/goir-dev/goir/ir/internal/mixed"
)

// Apply returns the value of e, whose first dims inputs are dimensions and the rest symbols. If that is neither a constant
// nor an existing value, it builds one affine.apply, which takes in those that give the inputs.
func Apply(b *ir.Builder, loc ir.Location, e *ir.AffineExpr, dims int, inputs ...mixed.Index) mixed.Index {
	m, values := Compose(b.Context().AffineMap(dims, len(inputs)-dims, e), inputs...)
	e = m.Results()[0]
	if n, ok := e.Constant(); ok {
		if n == ir.Dynamic { // What overflows to this number cannot stand in a list of constants.
			return mixed.Index{Value: Value(b, loc, mixed.Index{Const: n})}
		}
		return mixed.Index{Const: n}
	}
	if i := affineexpr.Input(e, m.NumDims()); i >= 0 {
		return mixed.Index{Value: values[i]}
	}
	return mixed.Index{Value: affine.BuildApply(b, loc, m, values).Operation.Result(0)}
}

// Compose is [affine.Compose] for inputs that may be constants.
func Compose(m *ir.AffineMap, inputs ...mixed.Index) (*ir.AffineMap, []*ir.Value) {
	c := m.Context()
	exprs := make([]*ir.AffineExpr, len(inputs))
	var values []*ir.Value
	dims := 0
	for i, x := range inputs {
		switch {
		case x.Value == nil:
			exprs[i] = c.AffineConstant(x.Const)
			continue
		case i < m.NumDims():
			exprs[i] = c.AffineDim(dims)
			dims++
		default:
			exprs[i] = c.AffineSymbol(len(values) - dims)
		}
		values = append(values, x.Value)
	}
	s := affineexpr.Substitution{Dims: exprs[:m.NumDims()], Symbols: exprs[m.NumDims():]}
	results := make([]*ir.AffineExpr, len(m.Results()))
	for i, e := range m.Results() {
		results[i] = s.Apply(e)
	}
	return affine.Compose(c.AffineMap(dims, len(values)-dims, results...), values)
}

// Of returns values as indices.
func Of(values ...*ir.Value) mixed.List {
	list := make(mixed.List, len(values))
	for i, v := range values {
		list[i].Value = v
	}
	return list
}

// Value returns the value of x, which for a constant is a new arith.constant.
func Value(b *ir.Builder, loc ir.Location, x mixed.Index) *ir.Value {
	if x.Value != nil {
		return x.Value
	}
	return arith.BuildConstant(b, loc, ir.NewInteger(b.Context().Index(), x.Const)).Result()
}

// Values is [Value] for each entry of a list.
func Values(b *ir.Builder, loc ir.Location, list mixed.List) []*ir.Value {
	values := make([]*ir.Value, len(list))
	for i, x := range list {
		values[i] = Value(b, loc, x)
	}
	return values
}
