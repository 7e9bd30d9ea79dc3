package bufferize

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/linalg"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/lower/internal/indexmath"
)

func (u *unit) rewriteTensorOp(op *ir.Operation) (err error) {
	b, loc := u.Builder, op.Loc()
	var result *ir.Value
	var t *ir.MemRefType
	if op.NumResults() > 0 {
		t = u.types[op.Result(0)]
	}
	switch kind := tensor.KindOf(op); kind {
	case tensor.KindDim:
		result = memref.BuildDim(b, loc, u.bufferOf(op.Operand(0)), op.Operand(1)).Result()
	case tensor.KindRank:
		result = memref.BuildRank(b, loc, u.bufferOf(op.Operand(0))).Operation.Result(0)
	case tensor.KindExtract:
		result = memref.BuildLoad(b, loc, u.bufferOf(op.Operand(0)), op.Operands()[1:].Values()).Result()
	case tensor.KindInsert:
		result = u.bufferOf(op.Operand(1))
		memref.BuildStore(b, loc, op.Operand(0), result, op.Operands()[2:].Values())
	case tensor.KindInsertSlice, tensor.KindParallelInsertSlice:
		if kind == tensor.KindParallelInsertSlice {
			u.Before(op.Parent())
		}
		result = u.bufferOf(op.Operand(1))
		err = u.copyIntoSlice(op, u.bufferOf(op.Operand(0)), result, sliceOf(op))
	case tensor.KindEmpty:
		if !op.HasUses() {
			u.EraseOp(op)
			return nil
		}
		result = u.allocate(loc, t, op.Operands().Values())
	case tensor.KindFromElements:
		result = u.allocate(loc, t, nil)
		u.storeAll(loc, result, op.Operands().Values())
	case tensor.KindSplat:
		result = u.allocate(loc, t, op.Operands()[1:].Values())
		u.fill(loc, result, func() *ir.Value { return op.Operand(0) })
	case tensor.KindGenerate:
		result = u.allocate(loc, t, op.Operands().Values())
		u.generate(op, result)
	case tensor.KindPad:
		result, err = u.pad(tensor.PadOp{Operation: op}, t)
	case tensor.KindConcat:
		result, err = u.concat(tensor.ConcatOp{Operation: op}, t)
	default:
		result = u.view(op, t)
	}
	if err == nil {
		u.replace(op, result)
	}
	return err
}

// view builds the memref of type t for an operation that gives other subscripts to the elements of its first operand.
func (u *unit) view(op *ir.Operation, t *ir.MemRefType) *ir.Value {
	b, loc, source := u.Builder, op.Loc(), u.bufferOf(op.Operand(0))
	from := memRefTypeOf(source)
	switch tensor.KindOf(op) {
	case tensor.KindExtractSlice:
		return u.subView(loc, t, source, sliceOf(op))
	case tensor.KindExpandShape:
		o := tensor.ExpandShapeOp{Operation: op}
		// The sizes of a tensor may be values even where its type has them.
		sizes := mixed.Join(o.StaticOutputShape(), o.OutputShape())
		sizes.Refine(t.Shape()...)
		static, dynamic := sizes.Split(u.Context())
		return memref.BuildExpandShape(b, loc, t, source, o.Reassociation(), dynamic, static).Result()
	case tensor.KindCollapseShape:
		if !isCollapsible(from, groupsOf(op)) {
			source = u.copyOf(loc, source, IdentityLayout.of(from, from.MemorySpace()))
		}
		return memref.BuildCollapseShape(b, loc, t, source, reassociationOf(op)).Result()
	case tensor.KindReshape:
		shape := u.bufferOf(op.Operand(1))
		if !strided.IsIdentity(from) {
			source = u.copyOf(loc, source, IdentityLayout.of(from, from.MemorySpace()))
		}
		return memref.BuildReshape(b, loc, t, source, shape).Result()
	}
	if from == t {
		return source
	}
	return memref.BuildCast(b, loc, t, source).Dest()
}

func (u *unit) subView(loc ir.Location, t *ir.MemRefType, source *ir.Value, s mixed.Slice) *ir.Value {
	c := u.Context()
	return memref.BuildSubView(u.Builder, loc, t, source, s.Offsets.Values(), s.Sizes.Values(), s.Strides.Values(),
		c.I64Array(s.Offsets.Static()...), c.I64Array(s.Sizes.Static()...), c.I64Array(s.Strides.Static()...)).Result()
}

func (u *unit) copyIntoSlice(op *ir.Operation, source, dest *ir.Value, s mixed.Slice) error {
	if err := s.CheckBounds(shapeOf(dest)); err != nil {
		if slices.Contains(s.Sizes, mixed.Index{Const: 0}) {
			return nil // A subview may not start at the end, even if it is empty.
		}
		return op.Errorf("was not bufferized: %v", err)
	}
	shape := shapeOf(source)
	if len(shape) == len(s.Sizes) {
		shape = s.Sizes.Static()
	}
	t, err := sliceType(op, memRefTypeOf(dest), s, shape)
	if err == nil {
		memref.BuildCopy(u.Builder, op.Loc(), source, u.subView(op.Loc(), t, dest, s))
	}
	return err
}

// storeAll writes the elements of a static buffer, which are in row-major order.
func (u *unit) storeAll(loc ir.Location, buffer *ir.Value, elements []*ir.Value) {
	if len(elements) == 0 {
		return
	}
	shape := shapeOf(buffer)
	var numbers []*ir.Value
	for _, size := range shape {
		for n := int64(len(numbers)); n < size; n++ {
			numbers = append(numbers, u.index(loc, n))
		}
	}
	subscripts := make([]*ir.Value, len(shape))
	for at, element := range elements {
		for dim, size := range slices.Backward(shape) {
			subscripts[dim], at = numbers[at%int(size)], at/int(size)
		}
		memref.BuildStore(u.Builder, loc, element, buffer, subscripts)
	}
}

// fill builds a linalg.map that sets each element of a buffer to what element builds.
func (u *unit) fill(loc ir.Location, buffer *ir.Value, element func() *ir.Value) {
	loop := linalg.BuildMap(u.Builder, loc, nil, nil, buffer).Operation
	u.AppendBlock(loop.Region(0), loc, memRefTypeOf(buffer).Elem())
	u.AtEnd(loop.Region(0).Entry())
	linalg.BuildYield(u.Builder, loc, []*ir.Value{element()})
	u.After(loop)
}

// generate fills a buffer by the region of a generate or a pad.
func (u *unit) generate(op *ir.Operation, buffer *ir.Value) {
	u.fill(op.Loc(), buffer, func() *ir.Value {
		body := op.Region(0).Entry()
		subscripts := make([]*ir.Value, len(body.Args()))
		for dim := range subscripts {
			subscripts[dim] = linalg.BuildIndex(u.Builder, op.Loc(), int64(dim)).Result()
		}
		yield := body.Last()
		u.MergeBlocks(body, u.Block(), subscripts...)
		defer u.EraseOp(yield)
		return yield.Operand(0)
	})
}

func (u *unit) sum(loc ir.Location, terms ...mixed.Index) mixed.Index {
	e := u.Context().AffineConstant(0)
	for i := range terms {
		e = e.Add(u.Context().AffineSymbol(i))
	}
	return indexmath.Apply(u.Builder, loc, e, 0, terms...)
}

func repeated(n int64, count int) mixed.List { return slices.Repeat(mixed.List{{Const: n}}, count) }

func (u *unit) pad(o tensor.PadOp, t *ir.MemRefType) (*ir.Value, error) {
	loc, source := o.Operation.Loc(), u.bufferOf(o.Source())
	low, high := mixed.Join(o.StaticLow(), o.Low()).Folded(), mixed.Join(o.StaticHigh(), o.High()).Folded()
	if slices.ContainsFunc(slices.Concat(low, high), func(x mixed.Index) bool { return x.Const < 0 }) {
		return nil, o.Operation.Errorf("was not bufferized: an amount of padding is negative")
	}
	var dynamic []*ir.Value
	for i, size := range t.Shape() {
		if size == ir.Dynamic {
			dynamic = append(dynamic, indexmath.Value(u.Builder, loc, u.sum(loc, u.sizeOf(loc, source, i), low[i], high[i])))
		}
	}
	padded := u.allocate(loc, t, dynamic)
	u.generate(o.Operation, padded)
	middle := mixed.Slice{Offsets: low, Sizes: u.sizesOf(loc, source), Strides: repeated(1, len(low))}
	return padded, u.copyIntoSlice(o.Operation, source, padded, middle)
}

func (u *unit) concat(o tensor.ConcatOp, t *ir.MemRefType) (*ir.Value, error) {
	loc, dim := o.Operation.Loc(), o.Dim()
	inputs := o.Inputs().Values()
	parts, lengths := make([]mixed.List, len(inputs)), make(mixed.List, len(inputs))
	for i, input := range inputs {
		inputs[i] = u.bufferOf(input)
		parts[i] = u.sizesOf(loc, inputs[i])
		lengths[i] = parts[i][dim]
	}
	var dynamic []*ir.Value
	for i, size := range parts[0] {
		if t.Shape()[i] != ir.Dynamic {
			continue
		}
		if i == int(dim) {
			size = u.sum(loc, lengths...)
		}
		dynamic = append(dynamic, indexmath.Value(u.Builder, loc, size))
	}
	joined, offsets := u.allocate(loc, t, dynamic), repeated(0, t.Rank())
	for i, input := range inputs {
		if i > 0 {
			offsets[dim] = u.sum(loc, offsets[dim], lengths[i-1])
		}
		s := mixed.Slice{Offsets: offsets, Sizes: parts[i], Strides: repeated(1, t.Rank())}
		if err := u.copyIntoSlice(o.Operation, input, joined, s); err != nil {
			return nil, err
		}
	}
	return joined, nil
}
