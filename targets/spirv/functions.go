package spirv

import (
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

func (s *serializer) function(f spirv.FuncOp) {
	op, out := f.Operation, &s.sections[functions]
	signature := op.Slot(spirv.SlotFuncFunctionType).(*ir.TypeAttr).Value().(*ir.FunctionType)
	typeID, resultID := s.typeID(signature), s.typeID(s.resultType(signature.Results()))
	id := s.symbolID(op.SymbolName())
	s.endLines()
	s.writeLine(out, op)
	out.Add(spv.OpFunction, resultID, id, uint32(f.FunctionControl()), typeID)
	s.name(id, op.SymbolName().Value())

	entry := op.Region(0).Entry()
	s.beginDefinition(op)
	for i, t := range signature.Inputs() {
		parameterID := s.newID()
		out.Add(spv.OpFunctionParameter, s.typeID(t), parameterID)
		if entry != nil {
			s.values.Set(entry.Args()[i], parameterID)
		}
		if attrs := f.ArgAttrs(); i < len(attrs) {
			s.decorateParameter(parameterID, attrs[i].(*ir.DictAttr))
		}
	}
	if entry != nil {
		s.functionBody(entry)
	} else if !isImported(f) {
		s.failf("'spirv.module' cannot contain external functions without 'Import' linkage_attributes (LinkageAttributes)")
	}
	s.at = op
	s.decorateFunction(id, f)
	out.Add(spv.OpFunctionEnd)
	// One growing section would be copied again and again.
	if len(out.Words) >= partWords {
		s.written = append(s.written, spv.Section{Words: slices.Clone(out.Words)})
		out.Words = out.Words[:0]
	}
}

// partWords is the length from which the functions that have been written are set aside.
const partWords = 16 << 10

// beginDefinition forgets the last function or graph.
func (s *serializer) beginDefinition(op *ir.Operation) {
	s.values.Reset()
	s.definition, s.namedBlocks = op, nil
}

func isImported(f spirv.FuncOp) bool {
	linkage, ok := f.Operation.Slot(spirv.SlotFuncLinkageAttributes).(*ir.RecordAttr)
	return ok && spirv.LinkageType(ir.EnumValue(linkage.Param(1))) == spirv.LinkageTypeImport
}

func (s *serializer) decorateParameter(id spv.ID, attrs *ir.DictAttr) {
	for _, a := range attrs.Entries() {
		if record, ok := a.Value.(*ir.RecordAttr); ok && record.Def() == spirv.DecorationAttrDef {
			s.decorate(id, wholeTarget, spirv.Decoration(record.Uint(0)), nil)
		} else if extended, ok := a.Value.(*spirvx.DecorationsAttr); ok {
			s.decorateExtended(id, extended)
		} else {
			s.leaveOut(a.Name)
		}
	}
}

func (s *serializer) decorateFunction(id spv.ID, f spirv.FuncOp) {
	op := f.Operation
	if op.Discardable() != nil || op.Slot(spirv.SlotFuncLinkageAttributes) != nil {
		for _, a := range op.AppendAttrs(nil) {
			if slot := op.Info().Def.Slot(a.Name); slot < 0 || slot == spirv.SlotFuncLinkageAttributes {
				s.decorateWherePossible(id, []ir.NamedAttr{a})
			}
		}
	}
	s.leaveOutEach(f.ResAttrs())
}

// leaveOutEach warns of the attributes in a list of dictionaries.
func (s *serializer) leaveOutEach(dicts []ir.Attribute) {
	for _, dict := range dicts {
		for _, a := range dict.(*ir.DictAttr).Entries() {
			s.leaveOut(a.Name)
		}
	}
}

// functionBody writes a function's blocks. Its variables go straight to the function section, so they come first.
func (s *serializer) functionBody(entry *ir.Block) {
	out := &s.sections[functions]
	s.reset()
	s.current = s.label(entry)
	out.Add(spv.OpLabel, s.current)
	s.inFunction, s.body.Words = true, s.body.Words[:0]
	first := s.list(entry)
	s.listNamed(entry.Region(), first)
	s.blockBody(entry, nil)
	s.listedBlocks(first, 1)
	s.completePhis()
	s.inFunction = false
	out.Words = append(out.Words, s.body.Words...)
}

func (s *serializer) graph(g spirv.GraphARMOp) {
	op, out := g.Operation, &s.sections[graphs]
	id := s.symbolID(op.SymbolName())
	typeID := s.graphTypeID(op.Slot(spirv.SlotGraphARMFunctionType).(*ir.TypeAttr).Value().(ir.Signature))
	out.Add(spv.OpGraphARM, typeID, id)
	s.decorateID(id, op)
	s.leaveOutEach(g.ResAttrs())
	if op.Region(0).NumBlocks() != 1 {
		s.failf("cannot serialize a graph that is not one block")
		return
	}
	block := op.Region(0).Entry()
	s.beginDefinition(op)
	for i, input := range block.Args() {
		typeID, inputID := s.typeID(input.Type()), s.newID()
		s.values.Set(input, inputID)
		out.Add(spv.OpGraphInputARM, typeID, inputID, s.i32(uint32(i)))
		if attrs := g.ArgAttrs(); i < len(attrs) {
			s.decorateParameter(inputID, attrs[i].(*ir.DictAttr))
		}
	}
	s.inFunction, s.body.Words = true, s.body.Words[:0]
	for op := range block.Ops() {
		s.operation(op)
	}
	s.inFunction = false
	out.Words = append(out.Words, s.body.Words...)
	out.Add(spv.OpGraphEndARM)
}

func (s *serializer) graphTypeID(t ir.Signature) spv.ID {
	if len(t.Results()) == 0 {
		return s.failf("cannot serialize graph with no return types")
	}
	id, ok := s.graphTypes[t]
	if !ok {
		id = s.newID()
		s.graphTypes[t] = id
		mark := s.begin(id, uint32(len(t.Inputs())))
		s.pushTypes(t.Inputs())
		s.pushTypes(t.Results())
		s.emit(&s.sections[declarations], spv.OpTypeGraphARM, mark)
	}
	return id
}

func (s *serializer) graphConstantID(t ir.Type, number ir.Attribute) spv.ID {
	return s.once(spv.OpGraphConstantARM, number, t, func() spv.ID {
		typeID, id := s.typeID(t), s.newID()
		s.sections[declarations].Add(spv.OpGraphConstantARM, typeID, id, uint32(number.(*ir.IntegerAttr).Uint64()))
		return id
	})
}

func (s *serializer) graphOutputs(op *ir.Operation) {
	for i, output := range op.Operands().All() {
		s.body.Add(spv.OpGraphSetOutputARM, s.valueID(output), s.i32(uint32(i)))
	}
}
