package spirv

import (
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
)

// maxInlineOperation is the most operations that one use of an OpSpecConstantOp may unfold into.
const maxInlineOperation = 64

// settleOperations chooses the form of every OpSpecConstantOp. MLIR repeats one at each use in a function, so it cannot
// have one that is unused, is decorated, or is needed outside functions. Since they build on one another, either all
// take its form or all are symbols.
func (r *reader) settleOperations() {
	if len(r.operations) == 0 {
		return
	}
	used := r.usedOperations()
	unfit := slices.ContainsFunc(r.operations, func(in *spv.Instruction) bool {
		e := r.own(in.Result)
		if used[in.Result] && e.symbol == nil && len(e.decorations) == 0 && e.size <= maxInlineOperation {
			e.wrapped = r.wrappedOperation(in, e.typ)
		}
		return e.wrapped == nil
	})
	if !unfit {
		return
	}
	for _, in := range r.operations {
		e := r.own(in.Result)
		if e.wrapped = nil; e.symbol == nil {
			r.promote(in)
		}
	}
}

// usedOperations returns the ids of the OpSpecConstantOp that a function, or another of them, has as an operand.
func (r *reader) usedOperations() map[spv.ID]bool {
	used := map[spv.ID]bool{}
	note := func(user *spv.Instruction) {
		for _, operand := range user.Operands {
			if operand.Kind.Def().Category != spv.CategoryID {
				continue
			}
			if in := r.binary.Head(operand.Word()); in.Op == spv.OpSpecConstantOp {
				used[in.Result] = true
			}
		}
	}
	for _, in := range r.operations {
		note(in)
	}
	var all []spv.Instruction
	scratch := r.newReader() // a fault in a body is reported when that is read
	for i := range r.bodies {
		scratch.decoder.Reset()
		all = scratch.decode(all[:0], r.bodies[i])
		for j := range all {
			note(&all[j])
		}
	}
	return used
}

// wrappedOperation returns a model of what a spirv.SpecConstantOperation would wrap for an instruction, or nil.
func (r *reader) wrappedOperation(in *spv.Instruction, t ir.Type) *ir.Operation {
	kind := wrappableKind(in.Operands[0].Word())
	if kind == spirv.KindNone {
		return nil
	}
	// The model is verified in a function of its own, whose arguments stand for its operands.
	var types []ir.Type
	var literals []ir.Attribute
	for _, operand := range in.Operands[1:] {
		if operand.Kind == spv.KindLiteralInteger {
			literals = append(literals, r.ctx.I32(int32(operand.Word())))
			continue
		}
		part := r.entity(operand.Word())
		if part.constant == nil && part.wrapped == nil && !part.isOwnSpecConstant() {
			return nil
		}
		types = append(types, part.typ)
	}
	b := ir.NewBuilder(r.ctx)
	s := r.start(spirv.KindFunc)
	s.SetSlot(spirv.SlotFuncSymName, r.ctx.Str("model"))
	s.SetSlot(spirv.SlotFuncFunctionType, ir.NewTypeAttr(r.ctx.Function(types, nil)))
	s.SetSlot(spirv.SlotFuncFunctionControl, spirv.FunctionControlNone.Attr(r.ctx))
	block := b.AppendBlock(b.Create(s).Region(0), r.loc, types...)
	s = r.start(kind)
	s.Operands, s.Types = append(s.Operands, block.Args()...), append(s.Types, t)
	if len(literals) > 0 {
		s.SetSlot(0, r.ctx.Array(literals...)) // indices or components, the only attribute
	}
	model := b.Create(s)
	b.Create(r.start(spirv.KindReturn))
	if ir.Verify(model) != nil {
		return nil
	}
	return model
}

// wrappableKind returns the operation for an opcode if a spirv.SpecConstantOperation may wrap it, or KindNone.
func wrappableKind(opcode uint32) spirv.Kind {
	for i := range spirv.Dialect.Ops {
		kind := spirv.Kind(i)
		if e := kind.Encoding(); kind.UsableInSpecConstantOp() && e.HasOpcode && uint32(e.Opcode) == opcode {
			return kind
		}
	}
	return spirv.KindNone
}

// materializeOperation makes a spirv.SpecConstantOperation, after its operands.
func (r *reader) materializeOperation(in *spv.Instruction, e *entity) *ir.Value {
	var operands []*ir.Value
	for _, operand := range in.Operands[1:] {
		if operand.Kind != spv.KindLiteralInteger {
			operands = append(operands, r.materialize(operand.Word()))
		}
	}
	s := r.start(spirv.KindSpecConstantOperation)
	s.Types = append(s.Types, e.typ)
	op, block := r.b.Create(s), r.b.NewBlock()
	op.Region(0).Append(block)

	inner := ir.NewBuilder(r.ctx)
	inner.AtEnd(block)
	s.Reset(e.wrapped.Info(), r.loc)
	s.Properties, s.Operands, s.Types = e.wrapped.Properties(), append(s.Operands, operands...), append(s.Types, e.typ)
	result := inner.Create(s).Result(0)
	s = r.start(spirv.KindYield)
	s.Operands = append(s.Operands, result)
	inner.Create(s)
	return op.Result(0)
}
