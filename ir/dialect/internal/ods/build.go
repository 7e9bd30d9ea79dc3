package ods

import (
	"slices"
	"sync"

	"github.com/goir-dev/goir/ir"
)

// A Draft is an operation that a generated constructor is putting together, a group at a time.
type Draft struct {
	ir.OpState
	builder                   *ir.Builder
	operandSizes, resultSizes []int32
}

var drafts = sync.Pool{New: func() any { return new(Draft) }}

// Begin starts the operation at an index of a dialect, which must be registered.
func Begin(b *ir.Builder, loc ir.Location, dialect string, index int) *Draft {
	info := b.Context().Dialect(dialect)
	if info == nil {
		panic("cannot build an operation of the " + dialect + " dialect, which is not registered in the context")
	}
	d := drafts.Get().(*Draft)
	d.Reset(info.OpAt(index), loc)
	d.builder, d.operandSizes, d.resultSizes = b, d.operandSizes[:0], d.resultSizes[:0]
	return d
}

// AddOperands adds a group of operands.
func (d *Draft) AddOperands(values ...*ir.Value) {
	d.Operands, d.operandSizes = append(d.Operands, values...), append(d.operandSizes, int32(len(values)))
}

// AddOptionalOperand adds a group that holds v, or nothing if that is nil.
func (d *Draft) AddOptionalOperand(v *ir.Value) {
	if v == nil {
		d.AddOperands()
	} else {
		d.AddOperands(v)
	}
}

// AddNestedOperands adds a group that is a list of lists.
func (d *Draft) AddNestedOperands(lists [][]*ir.Value) {
	d.SetSlot(int(d.Info.Def.Operands[len(d.operandSizes)].SizesSlot), listSizes(d.Info.Context(), lists))
	d.AddOperands(slices.Concat(lists...)...)
}

func listSizes(c *ir.Context, lists [][]*ir.Value) ir.Attribute {
	return c.I32Array(convert(lists, func(list []*ir.Value) int32 { return int32(len(list)) })...)
}

// AddResults adds a group of results.
func (d *Draft) AddResults(types ...ir.Type) {
	d.Types, d.resultSizes = append(d.Types, types...), append(d.resultSizes, int32(len(types)))
}

// AddOptionalResult adds a group that holds a result of type t, or nothing if that is nil.
func (d *Draft) AddOptionalResult(t ir.Type) {
	if t == nil {
		d.AddResults()
	} else {
		d.AddResults(t)
	}
}

// AddRegions adds n empty regions.
func (d *Draft) AddRegions(n int) {
	for range n {
		d.Regions = append(d.Regions, d.builder.NewRegion())
	}
}

// Create makes the operation. The draft must not be used afterwards.
func (d *Draft) Create() *ir.Operation {
	def := d.Info.Def
	if def.OperandSegments != 0 {
		d.SetOperandSegments(d.operandSizes...)
	}
	if def.ResultSegments != 0 {
		d.SetSlot(int(def.ResultSegments)-1, d.Info.Context().I32Array(d.resultSizes...))
	}
	if len(d.resultSizes) < len(def.Results) && d.Info.InferResultTypes(&d.OpState) != nil {
		// The operands are at fault, and the verifier will say so.
		d.Types = slices.Repeat([]ir.Type{d.Info.Context().None()}, len(def.Results))
	}
	op := d.builder.Create(&d.OpState)
	drafts.Put(d)
	return op
}

// SetOperands replaces a group of operands of a valid operation.
func SetOperands(op *ir.Operation, group int, values ...*ir.Value) {
	def := op.Info().Def
	if def.Operands[group].Arity == ir.Optional && values[0] == nil {
		values = nil
	}
	all, sizes := make([]*ir.Value, 0, 16), make([]int32, 0, 8)
	for i := range def.Operands {
		start := len(all)
		if i == group {
			all = append(all, values...)
		} else {
			for _, v := range op.OperandGroup(i).All() {
				all = append(all, v)
			}
		}
		sizes = append(sizes, int32(len(all)-start))
	}
	op.SetOperands(all)
	if def.OperandSegments != 0 {
		op.SetSlot(int(def.OperandSegments)-1, op.Context().I32Array(sizes...))
	}
}

// SetNestedOperands replaces a group of operands that is a list of lists.
func SetNestedOperands(op *ir.Operation, group int, lists [][]*ir.Value) {
	SetOperands(op, group, slices.Concat(lists...)...)
	op.SetSlot(int(op.Info().Def.Operands[group].SizesSlot), listSizes(op.Context(), lists))
}

// IntFor returns v as the integer attribute that a slot holds. That is an i64 if the definition admits several types.
func IntFor(info *ir.OpInfo, slot int, v int64) ir.Attribute {
	if build := info.Def.Attrs[slot].Constraint.ValueType; build != nil {
		return ir.NewInteger(build(info.Context()), v)
	}
	return info.Context().I64(v)
}

// EnumFor returns the value of an enum as the attribute that a slot holds.
func EnumFor(info *ir.OpInfo, slot int, v uint64) ir.Attribute {
	return info.Def.Attrs[slot].Constraint.EnumAttr(info.Context(), v)
}

// UnitIf returns the unit attribute if present is set, and nil otherwise.
func UnitIf(c *ir.Context, present bool) ir.Attribute {
	if present {
		return c.Unit()
	}
	return nil
}

// OrNil returns a as an attribute, which is nil if the pointer is.
func OrNil[T interface {
	comparable
	ir.Attribute
}](a T) ir.Attribute {
	var absent T
	if a == absent {
		return nil
	}
	return a
}
