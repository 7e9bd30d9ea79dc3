package structured

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/dialect/tensor"
)

// A selection is what tensor.gather and tensor.scatter have in common: indices that pick parts of a whole tensor.
type selection struct {
	indices *ir.Value
	// batch is how many dimensions the parts share with the indices, and rank that of the whole.
	batch, rank int
	// picked lists the dimensions of the whole that the indices subscript, and kept those that follow the batch in the parts.
	picked []int64
	kept   []int
}

func selectionOf(whole, parts, indices *ir.Value, picked []int64) selection {
	s := selection{indices: indices, batch: len(shapeOf(indices)) - 1, rank: len(shapeOf(whole)), picked: picked}
	for dim := range s.rank {
		if len(shapeOf(parts)) == s.batch+s.rank || !slices.Contains(picked, int64(dim)) {
			s.kept = append(s.kept, dim)
		}
	}
	return s
}

// locate returns the subscripts in the whole of an element of the parts.
func (e expansion) locate(s selection, inParts []*ir.Value) []*ir.Value {
	at := make([]*ir.Value, s.rank)
	for i, dim := range s.kept {
		at[dim] = inParts[s.batch+i]
	}
	for i, dim := range s.picked {
		at[dim] = e.extract(s.indices, append(inParts[:s.batch:s.batch], e.Index(int64(i))))
		if !ir.Is[*ir.IndexType](at[dim].Type()) {
			at[dim] = arith.BuildIndexCast(e.B, e.Loc, e.B.Context().Index(), at[dim]).Operation.Result(0)
		}
	}
	return at
}

// emptyResult builds a tensor.empty with the type of the operation's result.
func (e expansion) emptyResult(size func(dim int) *ir.Value) *ir.Value {
	result := e.op.Result(0)
	return tensor.BuildEmpty(e.B, e.Loc, result.Type(), dynamicSizes(shapeOf(result), size)).Result()
}

func (e expansion) gather() {
	o := tensor.GatherOp{Operation: e.op}
	s := selectionOf(o.Source(), o.Result(), o.Indices(), o.GatherDims().Int64s())
	parts := e.emptyResult(func(dim int) *ir.Value {
		if dim < s.batch {
			return e.size(s.indices, dim)
		}
		return e.size(o.Source(), s.kept[dim-s.batch])
	})
	e.r.ReplaceOp(e.op, e.tabulate(parts, func(at []*ir.Value) *ir.Value { return e.extract(o.Source(), e.locate(s, at)) }))
}

func (e expansion) scatter() {
	o := tensor.ScatterOp{Operation: e.op}
	parts, whole := o.Source(), o.Dest()
	s := selectionOf(whole, parts, o.Indices(), o.ScatterDims().Int64s())
	var loops []*ir.Operation
	var at []*ir.Value
	for dim := range shapeOf(parts) {
		loop := scf.BuildFor(e.B, e.Loc, []ir.Type{whole.Type()}, e.Index(0), e.size(parts, dim), e.Index(1), []*ir.Value{whole}).Operation
		args := e.B.AppendBlock(loop.Region(0), e.Loc, e.B.Context().Index(), whole.Type()).Args()
		loops, at, whole = append(loops, loop), append(at, args[0]), args[1]
	}
	whole = tensor.BuildInsert(e.B, e.Loc, e.extract(parts, at), whole, e.locate(s, at)).Result()
	for _, loop := range slices.Backward(loops) {
		scf.BuildYield(e.B, e.Loc, []*ir.Value{whole})
		e.B.After(loop)
		whole = loop.Result(0)
	}
	e.r.ReplaceOp(e.op, whole)
}

func (e expansion) bitcast() bool {
	source, to := e.op.Operand(0), e.op.Result(0).Type().(*ir.TensorType)
	if !source.Type().(*ir.TensorType).Ranked() || !to.Ranked() {
		return false
	}
	// The arith dialect has no signed or unsigned integers. The casts from and to them vanish in the llvm dialect.
	signless := func(t ir.Type) ir.Type {
		if ir.Is[*ir.IntegerType](t) {
			return e.B.Context().Int(ir.BitWidth(t))
		}
		return t
	}
	as := func(t ir.Type, v *ir.Value) *ir.Value {
		if v.Type() == t {
			return v
		}
		return builtin.BuildUnrealizedConversionCast(e.B, e.Loc, []ir.Type{t}, []*ir.Value{v}).Operation.Result(0)
	}
	result := e.emptyResult(func(dim int) *ir.Value { return e.size(source, dim) })
	e.r.ReplaceOp(e.op, e.tabulate(result, func(at []*ir.Value) *ir.Value {
		x := e.extract(source, at)
		return as(to.Elem(), e.Bitcast(signless(to.Elem()), as(signless(x.Type()), x)))
	}))
	return true
}
