package spirv

import (
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// function returns the operation, in no block, for a function or a graph, given its instructions from first to last.
func (f *functionReader) function(all []spv.Instruction) *ir.Operation {
	f.voidUses = nil
	head, rest := &all[0], all[1:len(all)-1]
	if head.Op == spv.OpGraphARM {
		return f.graph(head, rest)
	}
	signature := f.signature(head)
	if signature == nil {
		return nil
	}
	start := 0
	for start < len(rest) && rest[start].Op != spv.OpLabel {
		start++
	}
	region := f.b.NewRegion()
	if start < len(rest) {
		f.b.AppendBlock(region, f.loc, signature.Inputs()...)
	}
	argAttrs := f.parameters(rest[:start], signature.Inputs(), region.Entry())

	f.at = head
	f.attrs = f.appendDecorations(f.attrs[:0], head.Result)
	s := &f.state
	s.Reset(f.dialect.OpAt(int(spirv.KindFunc)), f.loc)
	s.Regions = append(s.Regions, region)
	s.SetSlot(spirv.SlotFuncSymName, f.entity(head.Result).symbol.Path()[0])
	s.SetSlot(spirv.SlotFuncFunctionType, ir.NewTypeAttr(signature))
	s.SetSlot(spirv.SlotFuncArgAttrs, argAttrs)
	s.SetSlot(spirv.SlotFuncFunctionControl, f.functionControl(head.Operands[0]))
	for _, a := range f.attrs {
		s.SetAttr(a.Name, a.Value)
	}
	if f.err != nil {
		return nil
	}
	f.b.AtEnd(nil)
	op := f.b.Create(s)
	if op.Info().Verify(op) != nil {
		f.excuseAliasing(op, signature)
	}
	if !region.Empty() {
		f.b.AtEnd(region.Entry())
		f.body(region, rest[start:])
	} else if !isImported(spirv.FuncOp{Operation: op}) {
		f.failf("a function with no blocks must have the linkage type Import")
	}
	return op
}

// signature returns the type of a function.
func (f *functionReader) signature(head *spv.Instruction) *ir.FunctionType {
	id := head.Operands[1].Word()
	signature, ok := f.typ(id).(*ir.FunctionType)
	if !ok {
		f.failf("%%%d is not a function type", id)
		return nil
	}
	result := f.void
	if len(signature.Results()) > 0 {
		result = signature.Results()[0]
	}
	if f.typ(head.Type) != result {
		f.failf("the result type %%%d is not that of the function type %%%d", head.Type, id)
		return nil
	}
	return signature
}

func (f *functionReader) functionControl(operand spv.Operand) ir.Attribute {
	if f.controlAttr != nil && f.control == operand.Word() {
		return f.controlAttr
	}
	if !spirv.FunctionControlAttrDef.Params[0].Enum.Valid(uint64(operand.Word())) {
		f.failf("the function control %s is not supported", operand)
		return nil
	}
	f.control, f.controlAttr = operand.Word(), spirv.FunctionControl(operand.Word()).Attr(f.ctx)
	return f.controlAttr
}

// parameters reads what lies between a function's head and its first block, and returns the attributes of the arguments,
// or nil if they have none. The entry block is nil for a function that is only declared.
func (f *functionReader) parameters(all []spv.Instruction, types []ir.Type, entry *ir.Block) ir.Attribute {
	head, count := f.at, 0
	var dicts []ir.Attribute
	for i := 0; i < len(all) && f.err == nil; i++ {
		in := &all[i]
		switch f.at = in; {
		case in.Op == spv.OpLine || in.Op == spv.OpNoLine || in.Op == spv.OpNop:
			continue
		case in.Op != spv.OpFunctionParameter:
			f.failf("expected a parameter or a label")
		case count == len(types):
			f.failf("the function's type has only %d parameters", len(types))
		case f.typ(in.Type) != types[count]:
			f.failf("the function's type gives parameter %d the type '%s'", count, types[count])
		case entry != nil:
			f.define(in.Result, entry.Args()[count])
		}
		if attrs := f.parameterAttrs(in.Result); f.err == nil && len(attrs) > 0 {
			if dicts == nil {
				dicts = slices.Repeat([]ir.Attribute{f.ctx.Dict()}, len(types))
			}
			dicts[count] = f.ctx.Dict(attrs...)
		}
		count++
	}
	if f.at = head; count < len(types) {
		f.failf("the function has %d parameters, but its type has %d", count, len(types))
	}
	if dicts == nil {
		return nil
	}
	return f.ctx.Array(dicts...)
}

// parameterDecorations lists those of which MLIR's attribute can hold one. The verifier looks there for aliasing.
var parameterDecorations = [...]spirv.Decoration{
	spirv.DecorationAliasedPointer, spirv.DecorationRestrictPointer, spirv.DecorationAliased, spirv.DecorationRestrict,
	spirv.DecorationRelaxedPrecision,
}

func (f *functionReader) parameterAttrs(id spv.ID) []ir.NamedAttr {
	var attrs []ir.NamedAttr
	rest := f.entity(id).decorations
	for _, kind := range parameterDecorations {
		is := func(d decoration) bool { return d.kind == kind && d.member == wholeTarget }
		if slices.ContainsFunc(rest, is) {
			attrs = append(attrs, ir.NamedAttr{Name: spirv.DecorationName, Value: kind.Attr(f.ctx)})
			rest = slices.DeleteFunc(slices.Clone(rest), is)
			break
		}
	}
	if len(rest) > 0 {
		attrs = append(attrs, f.extendedDecorations(rest))
	}
	return attrs
}

// excuseAliasing lets a function verify although a pointer to a physical buffer is neither Aliased nor Restrict, which
// SPIR-V allows. MLIR's rule is waived for an argument that has a list of decorations, even an empty one.
func (f *functionReader) excuseAliasing(op *ir.Operation, signature *ir.FunctionType) {
	if !f.extend("a pointer to a physical buffer with no aliasing decoration") {
		return
	}
	dicts := slices.Repeat([]ir.Attribute{f.ctx.Dict()}, len(signature.Inputs()))
	copy(dicts, spirv.FuncOp{Operation: op}.ArgAttrs())
	for i, t := range signature.Inputs() {
		if ir.Is[*spirv.PointerType](t) {
			empty := []ir.NamedAttr{{Name: spirvx.DecorationsAttrName, Value: spirvx.EmptyDecorations(f.ctx)}}
			dicts[i] = f.ctx.Dict(append(empty, dicts[i].(*ir.DictAttr).Entries()...)...)
		}
	}
	op.SetSlot(spirv.SlotFuncArgAttrs, f.ctx.Array(dicts...))
}

// graph reads a graph, given the instructions between its first and its last.
func (f *functionReader) graph(head *spv.Instruction, all []spv.Instruction) *ir.Operation {
	signature, ok := f.typ(head.Type).(ir.Signature)
	if !ok || f.definition(head.Type).Op != spv.OpTypeGraphARM {
		f.failf("%%%d is not a graph type", head.Type)
		return nil
	}
	f.refuseDecorations(head.Result)
	s := &f.state
	s.Reset(f.dialect.OpAt(int(spirv.KindGraphARM)), f.loc)
	s.SetSlot(spirv.SlotGraphARMSymName, f.entity(head.Result).symbol.Path()[0])
	s.SetSlot(spirv.SlotGraphARMFunctionType, ir.NewTypeAttr(signature))
	op := f.b.Create(s)
	block := f.b.AppendBlock(op.Region(0), f.loc, signature.Inputs()...)

	outputs := make([]*ir.Value, len(signature.Results()))
	for i := 0; i < len(all) && f.err == nil; i++ {
		in := &all[i]
		switch f.at = in; in.Op {
		case spv.OpGraphInputARM:
			f.refuseDecorations(in.Result)
			if index, ok := f.graphIndex(in.Operands, len(block.Args())); ok {
				f.define(in.Result, block.Args()[index])
			}
		case spv.OpGraphSetOutputARM:
			if index, ok := f.graphIndex(in.Operands[1:], len(outputs)); ok {
				outputs[index] = f.value(in.Operands[0].Word())
			}
		default:
			f.instruction(in)
		}
	}
	if f.at = head; slices.Contains(outputs, nil) {
		f.failf("the graph does not set its output %d", slices.Index(outputs, nil))
	}
	if f.err != nil {
		return nil
	}
	s.Reset(f.dialect.OpAt(int(spirv.KindGraphOutputsARM)), f.loc)
	s.Operands = append(s.Operands, outputs...)
	f.b.Create(s)
	// The verifier wants to see a module around the graph.
	f.trialBlock().Parent().Block().Append(op)
	if err := ir.Verify(op); err != nil {
		f.failf("%s", ir.Diagnostics(err)[0].Message)
	}
	op.Remove()
	return op
}

// graphIndex returns which of a graph's inputs or outputs some operands select.
func (f *functionReader) graphIndex(operands []spv.Operand, count int) (int, bool) {
	index, ok := f.integer(operands[0].Word())
	switch {
	case !ok || index >= uint64(count):
		f.failf("%%%d is not a constant less than %d", operands[0].Word(), count)
	case len(operands) > 1:
		f.failf("an array of tensors is not supported as a graph's input or output")
	}
	return int(index), f.err == nil
}

func (f *functionReader) refuseDecorations(id spv.ID) {
	if all := f.entity(id).decorations; len(all) > 0 {
		f.failf("the decoration %s is not supported on a graph or its input", all[0].kind)
	}
}
