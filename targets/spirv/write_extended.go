package spirv

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// coreOpcode returns the opcode of a core instruction of the spirvx dialect, and OpNop for any other operation.
func coreOpcode(op *ir.Operation) spv.Op {
	if kind := spirvx.KindOf(op); kind != spirvx.KindNone && !kind.IsExtended() {
		return spv.Op(kind.Number())
	}
	return spv.OpNop
}

// extendedOperation writes an operation of the spirvx dialect that is not a symbol.
func (s *serializer) extendedOperation(op *ir.Operation) {
	var id spv.ID
	switch o := (spirvx.Op{Operation: op}); {
	case op.Discardable().Get(spirvx.AfterTerminatorAttrName) != nil:
		s.stragglers = append(s.stragglers, op)
	case o.Kind() == spirvx.KindLabel:
		s.decorateID(s.label(op.Block()), op)
	case o.Kind() == spirvx.KindReference:
		id = s.referenceID(o.List()[0])
		s.leaveOutAttrs(op)
	case isContinuation(op) && op.Prev() != nil && spirvx.KindOf(op.Prev()) != spirvx.KindNone:
		// It was written with the instruction that it continues.
	default:
		id = s.extendedInstruction(o, 0)
	}
	if op.NumResults() > 0 {
		s.values.Set(op.Result(0), id)
	}
}

// writeStragglers writes the debug instructions that follow the terminator that was just written.
func (s *serializer) writeStragglers() {
	for _, op := range s.stragglers {
		s.at = op
		s.extendedInstruction(spirvx.Op{Operation: op}, 0)
	}
	s.stragglers = s.stragglers[:0]
}

// extendedSymbol writes an operation of the spirvx dialect that is a symbol.
func (s *serializer) extendedSymbol(sym *symbol) {
	o := spirvx.Op{Operation: sym.op}
	if sym.id == 0 && o.Set() != "" {
		sym.id = s.newID() // debug information may refer to itself
	}
	sym.reserved = false
	sym.id = s.extendedInstruction(o, sym.id)
	s.name(sym.id, sym.op.SymbolName().Value())
}

// extendedInstruction writes an instruction to the section where it belongs. It returns the id of the result, which is
// a new one unless id is given, or 0 if there is no result.
func (s *serializer) extendedInstruction(o spirvx.Op, id spv.ID) spv.ID {
	kind, list := o.Kind(), o.List()
	opcode := spv.Op(kind.Number())
	result, typed := kind.Defines()
	switch {
	case kind == spirvx.KindRaw:
		opcode, list = spv.Op(list[0].(*ir.IntegerAttr).Uint64()), list[1:]
		result = o.Operation.NumResults() > 0 || o.Operation.SymbolName() != nil
		typed = result
	case o.ForwardRefs():
		opcode = spv.OpExtInstWithForwardRefsKHR
	case kind.IsExtended():
		opcode = spv.OpExtInst
	case opcode == spv.OpExtInstImport:
		return s.importID(list[0].(*ir.StringAttr).Value())
	}

	s.declareDecorationOperands(spirvx.DecorationsOf(o.Operation))
	mark := len(s.stack)
	if typed {
		s.push(s.typeID(o.Type()))
	}
	if result {
		if id == 0 {
			id = s.newID()
		}
		s.push(id)
		s.decorateID(id, o.Operation)
	} else {
		s.leaveOutAttrs(o.Operation)
	}
	if opcode == spv.OpExtInst || opcode == spv.OpExtInstWithForwardRefsKHR {
		if s.push(s.importID(o.Set())); kind.IsExtended() {
			s.push(kind.Number())
		}
		if opcode == spv.OpExtInstWithForwardRefsKHR || isOldDebugSet(o.Set()) {
			s.pushForwardItems(list, o.Operation)
			list = nil
		}
	}
	s.pushItems(list, o.Operation)
	if opcode == spv.OpConstantComposite || opcode == spv.OpSpecConstantComposite {
		s.emitContinued(opcode, mark, o.Operation.Next())
	} else {
		s.emit(s.sectionFor(opcode, o), opcode, mark)
	}
	return id
}

func isContinuation(op *ir.Operation) bool {
	opcode := coreOpcode(op)
	return opcode == spv.OpConstantCompositeContinuedINTEL || opcode == spv.OpSpecConstantCompositeContinuedINTEL
}

// emitContinued writes a composite constant and the instructions from next on that continue it, with nothing between them.
func (s *serializer) emitContinued(opcode spv.Op, mark int, next *ir.Operation) {
	var rest spv.Section
	for ; isContinuation(next); next = next.Next() {
		more := s.begin()
		s.pushItems(spirvx.Op{Operation: next}.List(), next)
		s.emit(&rest, coreOpcode(next), more)
	}
	out := &s.sections[declarations]
	s.emit(out, opcode, mark)
	out.Words = append(out.Words, rest.Words...)
}

// pushItems pushes the words of an operand list. Its SSA operands are those of op, which is nil if it can have none.
func (s *serializer) pushItems(list []ir.Attribute, op *ir.Operation) {
	next := 0
	for _, item := range list {
		next = s.pushItem(item, op, next)
	}
}

// pushForwardItems is pushItems for an instruction that may come before the extended instructions that it refers to.
// Those keep their places, since only some of the references in a cycle may point forward.
func (s *serializer) pushForwardItems(list []ir.Attribute, op *ir.Operation) {
	next := 0
	for _, item := range list {
		sym := s.symbolOf(item)
		if sym == nil || spirvx.KindOf(sym.op) == spirvx.KindNone || (spirvx.Op{Operation: sym.op}).Set() == "" {
			next = s.pushItem(item, op, next)
			continue
		}
		if sym.id == 0 {
			sym.id, sym.reserved = s.newID(), true
		}
		s.push(sym.id)
	}
}

// symbolOf returns the symbol of the module that an item refers to, or nil.
func (s *serializer) symbolOf(item ir.Attribute) *symbol {
	if ref, ok := item.(*ir.SymbolRefAttr); ok && ref.IsFlat() {
		if sym := s.symbols.at(ref.Path()[0].ID()); sym.op != nil {
			return sym
		}
	}
	return nil
}

// pushItem pushes the words of one item. It takes and returns the number of the next SSA operand of op.
func (s *serializer) pushItem(item ir.Attribute, op *ir.Operation, next int) int {
	switch item := item.(type) {
	case *ir.UnitAttr:
		if op == nil || next == op.NumOperands() {
			s.failf("an operand list asks for a value that it was not given")
			break
		}
		s.push(s.valueID(op.Operand(next)))
		next++
	case *ir.IntegerAttr:
		s.stack = spirvx.AppendLiteral(s.stack, item)
	case *ir.StringAttr:
		s.pushString(item.Value())
	case *ir.TypeAttr:
		s.push(s.typeID(item.Value()))
	case *ir.SymbolRefAttr:
		s.push(s.referenceID(item))
	case *spirvx.ConstantAttr:
		s.push(s.constantID(item.ValueType(), item.Value()))
	case *spirvx.TextAttr:
		s.push(s.textID(item.Value()))
	case *spirvx.LabelAttr:
		s.push(s.namedLabel(item))
	default:
		s.failf("cannot serialize attribute: %s", item)
	}
	return next
}

// textID returns the id of the OpString with a text.
func (s *serializer) textID(text string) spv.ID {
	id, ok := s.texts[text]
	if !ok {
		id = s.newID()
		s.texts[text] = id
		mark := s.begin(id)
		s.pushString(text)
		s.emit(&s.sections[texts], spv.OpString, mark)
	}
	return id
}

// isOldDebugSet reports whether a set is one of those for debug information that predate the non-semantic ones.
func isOldDebugSet(set string) bool { return set == "DebugInfo" || set == "OpenCL.DebugInfo.100" }

func isNonSemanticSet(set string) bool { return strings.HasPrefix(set, "NonSemantic.") }

// fixedSection returns the section of an instruction that has the same one wherever its operation stands.
func fixedSection(opcode spv.Op) (section, bool) {
	switch opcode {
	case spv.OpCapability, spv.OpConditionalCapabilityINTEL:
		return capabilities, true
	case spv.OpExtension, spv.OpConditionalExtensionINTEL:
		return extensions, true
	case spv.OpMemoryModel:
		return memoryModel, true
	case spv.OpSamplerImageAddressingModeNV:
		return samplerAddressing, true
	case spv.OpEntryPoint, spv.OpConditionalEntryPointINTEL:
		return entryPoints, true
	case spv.OpExecutionMode, spv.OpExecutionModeId:
		return executionModes, true
	case spv.OpString:
		return texts, true
	case spv.OpSource, spv.OpSourceContinued, spv.OpSourceExtension:
		return sources, true
	case spv.OpName, spv.OpMemberName:
		return names, true
	case spv.OpModuleProcessed:
		return processes, true
	case spv.OpGraphEntryPointARM:
		return graphs, true
	case spv.OpUndef, spv.OpGraphConstantARM, spv.OpConstantPipeStorage, spv.OpConstantFunctionPointerINTEL,
		spv.OpConstantStringAMDX, spv.OpSpecConstantStringAMDX:
		return declarations, true
	}
	if def := opcode.Def(); def != nil && def.Class == spv.ClassAnnotation {
		return annotations, true
	} else if def != nil && def.Class == spv.ClassConstantCreation {
		return declarations, true
	}
	return 0, false
}

// sectionFor returns where an instruction goes, once all that it refers to has an id.
func (s *serializer) sectionFor(opcode spv.Op, o spirvx.Op) *spv.Section {
	if fixed, ok := fixedSection(opcode); ok {
		if fixed == names && s.opts.OmitNames {
			return new(spv.Section)
		}
		if fixed == memoryModel {
			s.sections[fixed].Words = nil // it stands for models that spirv.module has no names for
		}
		return &s.sections[fixed]
	}
	switch {
	case o.Operation.Block() != s.members && (opcode == spv.OpVariable || opcode == spv.OpUntypedVariableKHR):
		out := s.variableSection()
		s.writeLine(out, o.Operation)
		return out
	case o.Operation.Block() != s.members:
		s.writeLine(&s.body, o.Operation)
		return &s.body
	case opcode == spv.OpExtInst && isNonSemanticSet(o.Set()) && slices.ContainsFunc(o.List(), s.followsDeclarations):
		if name := o.Operation.SymbolName(); name != nil {
			s.symbols.at(name.ID()).trails = true
		}
		return &s.sections[trailer]
	}
	return &s.sections[declarations]
}

// followsDeclarations reports whether an item is a function, or an instruction that had to follow the functions.
func (s *serializer) followsDeclarations(item ir.Attribute) bool {
	sym := s.symbolOf(item)
	return sym != nil && (sym.trails || spirv.KindOf(sym.op) == spirv.KindFunc)
}

// variableSection returns where a function's next variable goes. Variables come first, but debug information may stand
// among them, so if that is all there is of the body, it moves in front.
func (s *serializer) variableSection() *spv.Section {
	out := &s.sections[functions]
	for rest := s.body.Words; len(rest) > 0; rest = rest[rest[0]>>16:] {
		switch spv.Op(rest[0]) {
		case spv.OpLine, spv.OpNoLine:
		case spv.OpExtInst, spv.OpExtInstWithForwardRefsKHR:
			if !slices.Contains(s.debugImports, rest[3]) {
				return out
			}
		default:
			return out
		}
	}
	out.Words, s.body.Words = append(out.Words, s.body.Words...), s.body.Words[:0]
	return out
}

// namedLabel returns the label of the block of the current function that a spirvx.mlir.label names.
func (s *serializer) namedLabel(name *spirvx.LabelAttr) spv.ID {
	if s.namedBlocks == nil && s.inFunction {
		s.namedBlocks = map[ir.Attribute]*ir.Block{}
		s.findNamedBlocks(s.definition.Region(0))
	}
	b := s.namedBlocks[name]
	if b == nil || !s.inFunction {
		return s.failf("no block of the function has the label %d", name.Number())
	}
	return s.label(b)
}

func (s *serializer) findNamedBlocks(region *ir.Region) {
	if !s.descend() {
		return
	}
	for op := range region.Ops() {
		if spirvx.KindOf(op) == spirvx.KindLabel {
			s.namedBlocks[spirvx.Op{Operation: op}.List()[0]] = op.Block()
		} else if len(op.Regions()) == 1 {
			s.findNamedBlocks(op.Region(0))
		}
	}
	s.ascend()
}
