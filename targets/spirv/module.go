package spirv

import (
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// A symbol is an operation that the module names. Its id is 0 until it is written or, for a function, referred to.
type symbol struct {
	op       *ir.Operation
	id       spv.ID
	begun    bool // work on it has started
	reserved bool // it has an id for the sake of a forward reference, and is yet to be written
	trails   bool // it follows the functions
}

func (s *serializer) module(m spirv.ModuleOp) {
	vce, ok := m.Operation.Slot(spirv.SlotModuleVceTriple).(*spirv.VCEAttr)
	if !ok {
		s.failf("module must have 'vce_triple' attribute to be serializeable")
		return
	}
	s.version = vce.Version()
	for _, capability := range vce.Capabilities() {
		s.sections[capabilities].Add(spv.OpCapability, uint32(capability))
	}
	for _, extension := range distinct(vce.Extensions()) {
		s.sections[extensions].Add(spv.OpExtension, spv.AppendString(nil, extension.String())...)
	}
	s.sections[memoryModel].Add(spv.OpMemoryModel, uint32(m.AddressingModel()), uint32(m.MemoryModel()))
	s.leaveOutAttrs(m.Operation)

	body := m.Operation.Region(0)
	s.beginLines(m.Operation)
	s.members, s.exactNames = body.Entry(), m.Operation.Discardable().Get(spirvx.ExactNamesAttrName) != nil
	var external []*ir.Operation
	for op := range body.Ops() {
		if name := op.SymbolName(); name != nil {
			s.symbols.at(name.ID()).op = op
		}
		if isExternal(op) {
			external = append(external, op)
		}
	}
	// SPIR-V wants functions declared before any is defined. MLIR moves them all in front of the first operation.
	if len(external) > 0 && external[0].Prev() == nil {
		external = append(external[1:], external[0])
	}
	for _, op := range external {
		s.moduleMember(op)
	}
	for op := range body.Ops() {
		if !isExternal(op) {
			s.moduleMember(op)
		}
	}
	s.writeLateDecorations()
}

func distinct[T comparable](list []T) (kept []T) {
	for _, item := range list {
		if !slices.Contains(kept, item) {
			kept = append(kept, item)
		}
	}
	return kept
}

func isExternal(op *ir.Operation) bool {
	return spirv.KindOf(op) == spirv.KindFunc && op.Region(0).Empty()
}

func (s *serializer) moduleMember(op *ir.Operation) {
	if s.err != nil {
		return
	}
	switch s.at = op; spirv.KindOf(op) {
	case spirv.KindFunc:
		s.function(spirv.FuncOp{Operation: op})
	case spirv.KindGraphARM:
		s.graph(spirv.GraphARMOp{Operation: op})
	case spirv.KindGlobalVariable, spirv.KindSpecConstant, spirv.KindSpecConstantComposite, spirv.KindEXTSpecConstantCompositeReplicate:
		s.symbolID(op.SymbolName())
	case spirv.KindEntryPoint:
		mark := s.begin(uint32(spirv.EntryPointOp{Operation: op}.ExecutionModel()))
		s.pushEntryPoint(op.Slot(spirv.SlotEntryPointFn), op.Slot(spirv.SlotEntryPointInterface))
		s.emit(&s.sections[entryPoints], spv.OpEntryPoint, mark)
	case spirv.KindGraphEntryPointARM:
		mark := s.begin()
		s.pushEntryPoint(op.Slot(spirv.SlotGraphEntryPointARMFn), op.Slot(spirv.SlotGraphEntryPointARMInterface))
		s.emit(&s.sections[graphs], spv.OpGraphEntryPointARM, mark)
	case spirv.KindExecutionMode:
		s.executionMode(spirv.ExecutionModeOp{Operation: op})
	default:
		if name := op.SymbolName(); name != nil && spirvx.KindOf(op) != spirvx.KindNone {
			s.symbolID(name)
		} else {
			s.operation(op)
		}
	}
}

func (s *serializer) pushEntryPoint(function, variables ir.Attribute) {
	s.push(s.referenceID(function))
	s.pushString(function.(*ir.SymbolRefAttr).Leaf())
	for _, variable := range variables.(*ir.ArrayAttr).Elems() {
		s.push(s.referenceID(variable))
	}
	s.leaveOutAttrs(s.at)
}

func (s *serializer) executionMode(m spirv.ExecutionModeOp) {
	op, mode := spv.OpExecutionMode, uint32(m.ExecutionMode())
	// The dialect gives every operand as a number, even where SPIR-V wants the id of a constant.
	if e := spv.KindExecutionMode.Enumerant(mode); e != nil && len(e.Params) > 0 && e.Params[0].Kind.Def().Category == spv.CategoryID {
		op = spv.OpExecutionModeId
	}
	mark := s.begin(s.referenceID(m.Operation.Slot(spirv.SlotExecutionModeFn)), mode)
	for _, value := range m.Values() {
		word := uint32(value.(*ir.IntegerAttr).Uint64())
		if op == spv.OpExecutionModeId {
			word = s.i32(word)
		}
		s.push(word)
	}
	s.emit(&s.sections[executionModes], op, mark)
	s.leaveOutAttrs(m.Operation)
}

// referenceID returns the id of the symbol that an attribute refers to.
func (s *serializer) referenceID(a ir.Attribute) spv.ID {
	ref, ok := a.(*ir.SymbolRefAttr)
	if !ok || !ref.IsFlat() {
		return s.failf("expected the name of a symbol of this module, not %s", a)
	}
	return s.symbolID(ref.Path()[0])
}

// symbolID returns the id of a symbol. A variable or a constant is written first if need be, so it may be used before
// its place in the module.
func (s *serializer) symbolID(name *ir.StringAttr) spv.ID {
	sym := s.symbols.at(name.ID())
	if sym.id != 0 && !sym.reserved || !s.descend() {
		return sym.id
	}
	user := s.at
	defer func() { s.at = user; s.ascend() }()
	if sym.op == nil {
		return s.failf("the module has no symbol @%s", name.Value())
	}
	if s.at = sym.op; !sym.begun {
		sym.begun = true
		if s.declareDecorationOperands(spirvx.DecorationsOf(sym.op)); sym.id != 0 && !sym.reserved {
			return sym.id // one of those needed it
		}
	}
	switch spirv.KindOf(sym.op) {
	case spirv.KindGlobalVariable:
		sym.id = s.globalVariable(sym.op)
	case spirv.KindSpecConstant:
		sym.id = s.specConstant(sym.op)
	case spirv.KindSpecConstantComposite:
		c := spirv.SpecConstantCompositeOp{Operation: sym.op}
		sym.id = s.specComposite(spv.OpSpecConstantComposite, c.Type(), c.Constituents()...)
	case spirv.KindEXTSpecConstantCompositeReplicate:
		c := spirv.EXTSpecConstantCompositeReplicateOp{Operation: sym.op}
		constituent := sym.op.Slot(spirv.SlotEXTSpecConstantCompositeReplicateConstituent)
		sym.id = s.specComposite(spv.OpSpecConstantCompositeReplicateEXT, c.Type(), constituent)
	default:
		if spirvx.KindOf(sym.op) != spirvx.KindNone {
			s.extendedSymbol(sym)
		} else {
			sym.id = s.newID()
		}
	}
	return sym.id
}

func (s *serializer) name(id spv.ID, name string) {
	if !s.opts.OmitNames && !s.exactNames && name != "" {
		mark := s.begin(id)
		s.pushString(name)
		s.emit(&s.sections[names], spv.OpName, mark)
	}
}

func (s *serializer) globalVariable(op *ir.Operation) spv.ID {
	t := spirv.GlobalVariableOp{Operation: op}.Type()
	pointer, ok := t.(*spirv.PointerType)
	if !ok {
		return s.failf("a global variable must be a pointer, not '%s'", t)
	}
	typeID, id := s.typeID(t), s.newID()
	s.name(id, op.SymbolName().Value())
	mark := s.begin(typeID, id, uint32(pointer.StorageClass()))
	if initializer := op.Slot(spirv.SlotGlobalVariableInitializer); initializer != nil {
		s.push(s.referenceID(initializer))
	}
	located := s.writeGlobalLine(op)
	s.emit(&s.sections[declarations], spv.OpVariable, mark)
	s.endGlobalLine(located)
	for _, a := range op.AppendAttrs(nil) {
		switch a.Name {
		case "type", "initializer", "storage_class", ir.SymbolNameAttr, ir.SymbolVisibilityAttr:
		default:
			s.decorateByName(id, a)
		}
	}
	return id
}

func (s *serializer) specConstant(op *ir.Operation) spv.ID {
	value := op.Slot(spirv.SlotSpecConstantDefaultValue)
	t, bits, ok := scalarOf(value)
	if !ok {
		return s.failf("cannot serialize attribute: %s", value)
	}
	id := s.writeScalar(t, bits, specConstantOps)
	s.name(id, op.SymbolName().Value())
	s.decorateID(id, op)
	return id
}

func (s *serializer) specComposite(op spv.Op, t ir.Type, constituents ...ir.Attribute) spv.ID {
	typeID, id := s.typeID(t), s.newID()
	mark := s.begin(typeID, id)
	for _, constituent := range constituents {
		s.push(s.referenceID(constituent))
	}
	s.emit(&s.sections[declarations], op, mark)
	s.name(id, s.at.SymbolName().Value())
	s.decorateID(id, s.at)
	return id
}
