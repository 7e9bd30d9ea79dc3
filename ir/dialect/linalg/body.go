package linalg

import (
	"cmp"
	"errors"
	"fmt"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// BuildBody fills the empty region of a named operation, a transpose or a broadcast with the body that its name implies.
// It fails, and leaves the region empty, if the operands do not suit the operation.
func (s Structured) BuildBody(b *ir.Builder) error {
	op := s.Operation
	state := ir.OpState{Info: op.Info(), Loc: op.Loc(), Operands: op.Operands().Values(), Slots: op.Slots()}
	r, err := impliedBody(b, &state, op.Loc())
	if err != nil {
		return op.Errorf("%v", err)
	}
	op.Region(0).TakeBlocks(r)
	return nil
}

// functionOf returns what an operation applies to each element, if it does just that.
func functionOf(s *ir.OpState) (ElementwiseKind, bool) {
	switch Kind(s.Info.Index()) {
	case KindElementwise:
		return ElementwiseKind(ir.EnumValue(s.Slot(SlotElementwiseKind))), true
	case KindMax:
		return ElementwiseKindMaxSigned, true
	case KindMin:
		return ElementwiseKindMinSigned, true
	}
	f, ok := enumElementwiseKind.Lookup(strings.TrimPrefix(s.Info.Name(), "linalg."))
	return ElementwiseKind(f), ok
}

func (e ElementwiseKind) arity() int {
	switch {
	case uint32(e) < uint32(ElementwiseCaseLimitsLastUnary):
		return 1
	case uint32(e) < uint32(ElementwiseCaseLimitsLastBinary):
		return 2
	}
	return 3
}

// impliedOperands returns how many operands an operation with an implied body takes. The last is its init.
func impliedOperands(s *ir.OpState) int {
	k := Kind(s.Info.Index())
	if f, ok := functionOf(s); ok {
		return f.arity() + 1
	}
	if k == KindContract {
		return 3
	}
	return cmp.Or(len(nestOf(k).operands), 2)
}

// impliedBody builds the region of the operation that s describes.
func impliedBody(b *ir.Builder, s *ir.OpState, loc ir.Location) (*ir.Region, error) {
	k := Kind(s.Info.Index())
	if k == KindGeneric || k == KindMap || k == KindReduce {
		return nil, errors.New("has no implied body")
	}
	if want := impliedOperands(s); want != len(s.Operands) {
		return nil, fmt.Errorf("expected %d operands, but found %d", want, len(s.Operands))
	}
	defer b.At(b.Point())
	r := b.NewRegion()
	args := openBody(b, r, s.Operands, loc)
	m := scalarMath{b: b, loc: loc}
	if slot := s.Info.Def.Slot("cast"); slot >= 0 && s.Slot(slot) != nil {
		m.unsigned = TypeFn(ir.EnumValue(s.Slot(slot))) == TypeFnCastUnsigned
	}
	BuildYield(b, loc, []*ir.Value{m.body(s, args)})
	return r, m.err
}

// openBody gives r a block with an argument for each operand, makes b build there, and returns the arguments.
func openBody(b *ir.Builder, r *ir.Region, operands []*ir.Value, loc ir.Location) []*ir.Value {
	block := b.AppendBlock(r, loc)
	for _, v := range operands {
		b.AddArg(block, elemOf(v), loc)
	}
	return block.Args()
}

// body returns what one iteration yields.
func (m *scalarMath) body(s *ir.OpState, args []*ir.Value) *ir.Value {
	k, out := Kind(s.Info.Index()), args[len(args)-1]
	t := out.Type()
	if f, ok := functionOf(s); ok {
		return m.apply(f, args[:len(args)-1]...)
	}
	switch k {
	case KindTranspose, KindBroadcast, KindFill:
		return args[0]
	case KindCopy:
		return m.cast(args[0], t)
	case KindFillRng2D:
		return m.cast(m.random(args[0], args[1], args[2]), t)
	case KindPoolingNwcSum, KindPoolingNcwSum, KindPoolingNhwcSum, KindPoolingNchwSum, KindPoolingNdhwcSum:
		return m.apply(ElementwiseKindAdd, out, m.cast(args[0], t))
	case KindPoolingNwcMax, KindPoolingNcwMax, KindPoolingNhwcMax, KindPoolingNchwMax, KindPoolingNdhwcMax:
		return m.apply(ElementwiseKindMaxSigned, out, m.cast(args[0], t))
	case KindPoolingNwcMin, KindPoolingNhwcMin, KindPoolingNdhwcMin:
		return m.apply(ElementwiseKindMinSigned, out, m.cast(args[0], t))
	case KindPoolingNwcMaxUnsigned, KindPoolingNhwcMaxUnsigned:
		m.unsigned = true
		return m.apply(ElementwiseKindMaxUnsigned, out, m.cast(args[0], t))
	case KindPoolingNwcMinUnsigned, KindPoolingNhwcMinUnsigned:
		m.unsigned = true
		return m.apply(ElementwiseKindMinUnsigned, out, m.cast(args[0], t))
	}
	// The others sum products. Those that are quantized take a zero point for each factor.
	var factors [2]*ir.Value
	for i := range factors {
		if factors[i] = m.cast(args[i], t); len(args) == 5 {
			factors[i] = m.apply(ElementwiseKindSub, factors[i], m.cast(args[i+2], t))
		}
	}
	return m.apply(ElementwiseKindAdd, out, m.apply(ElementwiseKindMul, factors[:]...))
}

// random returns a number between low and high, from two steps of a linear congruential generator.
func (m *scalarMath) random(low, high, seed *ir.Value) *ir.Value {
	c := m.b.Context()
	i32, f64 := c.Int(32), c.Float(ir.F64)
	counter := func(dim int64) *ir.Value { return m.cast(BuildIndex(m.b, m.loc, dim).Result(), i32) }
	number := func(n int64, t ir.Type) *ir.Value { return m.cast(m.constant(c.I64(n)), t) }
	step := func(x, state *ir.Value) *ir.Value {
		product := m.apply(ElementwiseKindMul, m.apply(ElementwiseKindAdd, x, state), number(1103515245, i32))
		return m.apply(ElementwiseKindAdd, product, number(12345, i32))
	}
	offset, column := number(1<<31-1, f64), counter(1)
	draw := m.apply(ElementwiseKindAdd, offset, m.cast(step(column, step(counter(0), seed)), f64))
	scale := m.apply(ElementwiseKindMul, m.apply(ElementwiseKindSub, high, low), m.constant(ir.NewFloat(f64, 2.3283064e-10)))
	return m.apply(ElementwiseKindAdd, m.apply(ElementwiseKindMul, draw, scale), low)
}
