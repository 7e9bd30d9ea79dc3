package structured

import (
	"math"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/linalg"
	mathops "github.com/goir-dev/goir/ir/dialect/math"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/lower/internal/indexmath"
	"github.com/goir-dev/goir/ir/rewrite"
)

// An expansion builds, just before an operation, the structured operations that replace it.
type expansion struct {
	emit.Floats
	r  *rewrite.Rewriter
	op *ir.Operation
}

func expand(r *rewrite.Rewriter, op *ir.Operation) expansion {
	r.Before(op)
	return expansion{Floats: emit.Floats{Arith: emit.Arith{B: r.Builder, Loc: op.Loc()}}, r: r, op: op}
}

func decompose(r *rewrite.Rewriter, op *ir.Operation) bool {
	switch k := linalg.KindOf(op); {
	case k == linalg.KindSoftmax:
		return expand(r, op).softmax()
	case k == linalg.KindPack:
		expand(r, op).pack()
	case k == linalg.KindUnPack:
		expand(r, op).unpack()
	case tensor.KindOf(op) == tensor.KindGather:
		expand(r, op).gather()
	case tensor.KindOf(op) == tensor.KindScatter:
		expand(r, op).scatter()
	case tensor.KindOf(op) == tensor.KindBitcast:
		return expand(r, op).bitcast()
	default:
		return false
	}
	return true
}

func shapeOf(v *ir.Value) []int64 { return v.Type().(ir.ShapedType).Shape() }

// size returns the size of a dimension of a tensor or a memref.
func (e expansion) size(v *ir.Value, dim int) *ir.Value {
	switch size := shapeOf(v)[dim]; {
	case size != ir.Dynamic:
		return e.Index(size)
	case ir.Is[*ir.MemRefType](v.Type()):
		return memref.BuildDim(e.B, e.Loc, v, e.Index(int64(dim))).Result()
	}
	return tensor.BuildDim(e.B, e.Loc, v, e.Index(int64(dim))).Result()
}

// dynamicSizes returns, for each dimension that is dynamic in shape, what size builds.
func dynamicSizes(shape []int64, size func(dim int) *ir.Value) (sizes []*ir.Value) {
	for dim, n := range shape {
		if n == ir.Dynamic {
			sizes = append(sizes, size(dim))
		}
	}
	return sizes
}

// generic builds a linalg.generic with a loop for each dimension of its first operand, and returns the new value of its last,
// which is the init. The operands of lower rank lack the dimension axis, so that loop reduces if the init is one of them.
func (e expansion) generic(axis int, body func(args []*ir.Value) *ir.Value, operands ...*ir.Value) *ir.Value {
	c, rank, last := e.B.Context(), len(shapeOf(operands[0])), len(operands)-1
	maps, elems := make([]ir.Attribute, len(operands)), make([]ir.Type, len(operands))
	for i, v := range operands {
		var dims []*ir.AffineExpr
		for dim := range rank {
			if dim != axis || len(shapeOf(v)) == rank {
				dims = append(dims, c.AffineDim(dim))
			}
		}
		maps[i], elems[i] = c.AffineMap(rank, 0, dims...), ir.ElemOrSelf(v.Type())
	}
	init, iterators := operands[last], slices.Repeat([]ir.Attribute{linalg.IteratorTypeParallel.Attr(c)}, rank)
	if len(shapeOf(init)) < rank {
		iterators[axis] = linalg.IteratorTypeReduction.Attr(c)
	}
	var results []ir.Type
	if ir.Is[*ir.TensorType](init.Type()) {
		results = []ir.Type{init.Type()}
	}
	op := linalg.BuildGeneric(e.B, e.Loc, results, operands[:last], operands[last:], maps, iterators).Operation
	linalg.BuildYield(e.B, e.Loc, []*ir.Value{body(e.B.AppendBlock(op.Region(0), e.Loc, elems...).Args())})
	e.B.After(op)
	if results == nil {
		return init
	}
	return op.Result(0)
}

// tabulate returns init with each element set to what element builds from its subscripts.
func (e expansion) tabulate(init *ir.Value, element func(at []*ir.Value) *ir.Value) *ir.Value {
	return e.generic(0, func([]*ir.Value) *ir.Value {
		at := make([]*ir.Value, len(shapeOf(init)))
		for dim := range at {
			at[dim] = linalg.BuildIndex(e.B, e.Loc, int64(dim)).Result()
		}
		return element(at)
	}, init)
}

func (e expansion) extract(from *ir.Value, at []*ir.Value) *ir.Value {
	return tensor.BuildExtract(e.B, e.Loc, from, at).Result()
}

// softmax subtracts the maximum first, so that no exponential overflows.
func (e expansion) softmax() bool {
	o := linalg.SoftmaxOp{Operation: e.op}
	in, out, axis, elem := o.Input(), o.Output(), int(o.Dimension()), ir.ElemOrSelf(o.Input().Type())
	onTensors := ir.Is[*ir.TensorType](in.Type())
	if !ir.Is[*ir.FloatType](elem) || ir.ElemOrSelf(out.Type()) != elem || ir.Is[*ir.TensorType](out.Type()) != onTensors {
		return false
	}
	shape := slices.Delete(slices.Clone(shapeOf(in)), axis, axis+1)
	sizes := dynamicSizes(shape, func(dim int) *ir.Value {
		if dim >= axis {
			dim++
		}
		return e.size(in, dim)
	})
	var rows *ir.Value
	if onTensors {
		rows = tensor.BuildEmpty(e.B, e.Loc, ir.NewTensorType(shape, elem, nil), sizes).Result()
	} else {
		rows = memref.BuildAlloc(e.B, e.Loc, ir.NewMemRefType(shape, elem, nil, nil), sizes, nil).Operation.Result(0)
	}
	reduce := func(v *ir.Value, neutral float64, combine func(x, y *ir.Value) *ir.Value) {
		rows = e.generic(0, func([]*ir.Value) *ir.Value { return e.Float(elem, neutral) }, rows)
		rows = e.generic(axis, func(x []*ir.Value) *ir.Value { return combine(x[0], x[1]) }, v, rows)
	}
	reduce(in, math.Inf(-1), func(x, y *ir.Value) *ir.Value { return arith.BuildMaxNumF(e.B, e.Loc, x, y).Result() })
	out = e.generic(axis, func(x []*ir.Value) *ir.Value { return e.Math(mathops.KindExp, e.Sub(x[0], x[1])) }, in, rows, out)
	reduce(out, 0, e.Add)
	out = e.generic(axis, func(x []*ir.Value) *ir.Value { return e.Div(x[0], x[1]) }, out, rows, out)
	if onTensors {
		e.r.ReplaceOp(e.op, out)
	} else {
		memref.BuildDealloc(e.B, e.Loc, rows)
		e.r.EraseOp(e.op)
	}
	return true
}

func (e expansion) pack() {
	o := linalg.PackOp{Operation: e.op}
	source, tiled := o.Source(), o.InnerDimsPos().Int64s()
	tiles := indexmath.Values(e.B, e.Loc, mixed.Join(o.StaticInnerTiles(), o.InnerTiles()))
	rank := len(shapeOf(source))
	e.r.ReplaceOp(e.op, e.tabulate(o.Dest(), func(packed []*ir.Value) *ir.Value {
		at := slices.Clone(packed[:rank])
		for i, dim := range o.OuterDimsPerm().Int64s() {
			at[dim] = packed[i]
		}
		for i, dim := range tiled {
			at[dim] = e.Arith.Add(e.Arith.Mul(at[dim], tiles[i], 0), packed[rank+i])
		}
		if o.PaddingValue() == nil || len(tiled) == 0 {
			return e.extract(source, at)
		}
		var inside *ir.Value
		for i, dim := range tiled {
			if fits := e.Cmp(arith.CmpIPredicateUlt, at[dim], e.size(source, int(dim))); i == 0 {
				inside = fits
			} else {
				inside = e.And(inside, fits)
			}
		}
		choice := scf.BuildIf(e.B, e.Loc, []ir.Type{o.PaddingValue().Type()}, inside).Operation
		e.B.AppendBlock(choice.Region(0), e.Loc)
		scf.BuildYield(e.B, e.Loc, []*ir.Value{e.extract(source, at)})
		e.B.AppendBlock(choice.Region(1), e.Loc)
		scf.BuildYield(e.B, e.Loc, []*ir.Value{o.PaddingValue()})
		e.B.After(choice)
		return choice.Result(0)
	}))
}

func (e expansion) unpack() {
	o := linalg.UnPackOp{Operation: e.op}
	tiles := indexmath.Values(e.B, e.Loc, mixed.Join(o.StaticInnerTiles(), o.InnerTiles()))
	e.r.ReplaceOp(e.op, e.tabulate(o.Dest(), func(plain []*ir.Value) *ir.Value {
		var inner []*ir.Value
		for i, dim := range o.InnerDimsPos().Int64s() {
			inner = append(inner, arith.BuildRemUI(e.B, e.Loc, plain[dim], tiles[i]).Result())
			plain[dim] = arith.BuildDivUI(e.B, e.Loc, plain[dim], tiles[i]).Result()
		}
		at := slices.Concat(plain, inner)
		for i, dim := range o.OuterDimsPerm().Int64s() {
			at[i] = plain[dim]
		}
		return e.extract(o.Source(), at)
	}))
}
