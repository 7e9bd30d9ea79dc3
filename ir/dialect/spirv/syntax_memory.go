package spirv

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// The attributes that the syntax of variables spells outside the dictionary.
const (
	storageClassName  = "storage_class"
	descriptorSetName = "descriptor_set"
	bindingName       = "binding"
	builtInName       = "built_in"
)

// parseQuoted reads a value of an enum, written as a string attribute.
func parseQuoted[E enum](p *asm.Parser) E {
	pos := p.Pos()
	if p.Token() == asm.StringLit {
		return enumNamed[E](p, pos, p.Quoted())
	}
	return enumNamed[E](p, pos, parseAttrOfKind[*ir.StringAttr](p, nil, "a string").Value())
}

// printQuoted writes a space and a value of an enum in quotes.
func printQuoted[E enum](p *asm.Printer, e E) {
	p.Text(` "`)
	p.Text(e.String())
	p.Byte('"')
}

func printColonType(p *asm.Printer, t ir.Type) {
	p.Text(" : ")
	p.Type(t)
}

func parseI32(p *asm.Parser) *ir.IntegerAttr {
	return parseAttrOfKind[*ir.IntegerAttr](p, p.Context().Int(32), "an integer")
}

// parseAttrDict reads an optional dictionary, which must not repeat what the syntax before it has given.
func parseAttrDict(p *asm.Parser, s *ir.OpState) {
	if p.Token() != asm.LBrace {
		return
	}
	for _, entry := range p.Dict().Entries() {
		if slot := s.Info.Def.Slot(entry.Name); slot >= 0 && s.Slot(slot) != nil {
			p.Errorf(p.NamePos(), "attribute '%s' is given twice", entry.Name)
		}
		s.SetAttr(entry.Name, entry.Value)
	}
}

// A pointerRef is a pointer operand as it is written: "StorageClass" %name. The pointee's type comes later.
type pointerRef struct {
	storage StorageClass
	name    asm.ValueRef
}

func parsePointerRef(p *asm.Parser) pointerRef {
	return pointerRef{parseQuoted[StorageClass](p), p.ValueRef()}
}

func (r pointerRef) add(p *asm.Parser, s *ir.OpState, pointee ir.Type) {
	p.AddOperand(s, r.name, NewPointerType(pointee, r.storage))
}

func printPointerRef(p *asm.Printer, v *ir.Value) {
	printQuoted(p, pointerOf(v).storage)
	p.Byte(' ')
	p.Value(v)
}

// pointerOf returns the type of a value that is known to be a pointer.
func pointerOf(v *ir.Value) *PointerType { return v.Type().(*PointerType) }

// parseMemoryAccess reads an optional ["Access|Aligned", alignment] into two slots.
func parseMemoryAccess(p *asm.Parser, s *ir.OpState, accessSlot, alignmentSlot int) {
	if !p.Accept(asm.LSquare) {
		return
	}
	access := parseQuoted[MemoryAccess](p)
	s.SetSlot(accessSlot, access.Attr(p.Context()))
	if access&MemoryAccessAligned != 0 {
		p.Expect(asm.Comma)
		s.SetSlot(alignmentSlot, parseI32(p))
	}
	p.Expect(asm.RSquare)
}

func printMemoryAccess(p *asm.Printer, access, alignment ir.Attribute) {
	if access == nil {
		return
	}
	p.Text(` ["`)
	p.Text(MemoryAccess(ir.EnumValue(access)).String())
	p.Byte('"')
	if alignment != nil {
		p.Text(", ")
		p.AttrWithoutType(alignment)
	}
	p.Byte(']')
}

func printAccessDict(p *asm.Printer, op *ir.Operation) {
	if op.Discardable() != nil {
		p.AttrDict(op, "memory_access", "alignment", "source_memory_access", "source_alignment", storageClassName)
	}
}

func parseLoad(p *asm.Parser, s *ir.OpState) {
	pointer := parsePointerRef(p)
	parseMemoryAccess(p, s, SlotLoadMemoryAccess, SlotLoadAlignment)
	parseAttrDict(p, s)
	t := p.ColonType()
	pointer.add(p, s, t)
	s.Types = append(s.Types, t)
}

func printLoad(p *asm.Printer, op *ir.Operation) {
	load := LoadOp{op}
	printPointerRef(p, load.Ptr())
	printMemoryAccess(p, load.MemoryAccessAttr(), load.AlignmentAttr())
	printAccessDict(p, op)
	printColonType(p, load.Value().Type())
}

// parsePointerAndValue reads "StorageClass" %pointer, %value.
func parsePointerAndValue(p *asm.Parser) (pointerRef, asm.ValueRef) {
	storage := parseQuoted[StorageClass](p)
	pos, refs := p.Pos(), p.ValueRefs()
	if len(refs) != 2 {
		p.Errorf(pos, "expected 2 operands")
	}
	return pointerRef{storage, refs[0]}, refs[1]
}

func parseStore(p *asm.Parser, s *ir.OpState) {
	pointer, value := parsePointerAndValue(p)
	parseMemoryAccess(p, s, SlotStoreMemoryAccess, SlotStoreAlignment)
	t := p.ColonType()
	pointer.add(p, s, t)
	p.AddOperand(s, value, t)
	parseAttrDict(p, s)
}

func printStore(p *asm.Printer, op *ir.Operation) {
	store := StoreOp{op}
	printPointerRef(p, store.Ptr())
	p.Text(", ")
	p.Value(store.Value())
	printMemoryAccess(p, store.MemoryAccessAttr(), store.AlignmentAttr())
	printColonType(p, store.Value().Type())
	printAccessDict(p, op)
}

func parseCopyMemory(p *asm.Parser, s *ir.OpState) {
	target := parsePointerRef(p)
	p.Expect(asm.Comma)
	source := parsePointerRef(p)
	parseMemoryAccess(p, s, SlotCopyMemoryMemoryAccess, SlotCopyMemoryAlignment)
	if p.Accept(asm.Comma) {
		parseMemoryAccess(p, s, SlotCopyMemorySourceMemoryAccess, SlotCopyMemorySourceAlignment)
	}
	// MLIR writes the dictionary before the type and reads it after.
	parseAttrDict(p, s)
	t := p.ColonType()
	target.add(p, s, t)
	source.add(p, s, t)
	parseAttrDict(p, s)
}

func printCopyMemory(p *asm.Printer, op *ir.Operation) {
	c := CopyMemoryOp{op}
	p.Byte(' ')
	printPointerRef(p, c.Target())
	p.Text(", ")
	printPointerRef(p, c.Source())
	printMemoryAccess(p, c.MemoryAccessAttr(), c.AlignmentAttr())
	p.Text(", ")
	if c.SourceMemoryAccessAttr() != nil {
		printMemoryAccess(p, c.SourceMemoryAccessAttr(), c.SourceAlignmentAttr())
	} else {
		// A lone access applies to both sides, and MLIR spells that out.
		printMemoryAccess(p, c.MemoryAccessAttr(), c.AlignmentAttr())
	}
	printAccessDict(p, op)
	printColonType(p, pointerOf(c.Target()).pointee)
}

func parseSubgroupBlockWrite(p *asm.Parser, s *ir.OpState) {
	pointer, value := parsePointerAndValue(p)
	t := p.ColonType()
	pointer.add(p, s, scalarOf(t))
	p.AddOperand(s, value, t)
}

func printSubgroupBlockWrite(p *asm.Printer, op *ir.Operation) {
	p.Byte(' ')
	p.Operands(op.Operands())
	printColonType(p, INTELSubgroupBlockWriteOp{op}.Value().Type())
}

// parseVariableTail reads what ends both kinds of variable: the decorations, the dictionary and the type.
func parseVariableTail(p *asm.Parser, s *ir.OpState) *PointerType {
	if p.AcceptKeyword("bind") {
		p.Expect(asm.LParen)
		s.SetAttr(descriptorSetName, parseI32(p))
		p.Expect(asm.Comma)
		s.SetAttr(bindingName, parseI32(p))
		p.Expect(asm.RParen)
	}
	if p.AcceptKeyword(builtInName) {
		p.Expect(asm.LParen)
		s.SetAttr(builtInName, parseAttrOfKind[*ir.StringAttr](p, nil, "a string"))
		p.Expect(asm.RParen)
	}
	parseAttrDict(p, s)
	p.Expect(asm.Colon)
	pos := p.Pos()
	t, ok := p.Type().(*PointerType)
	if !ok {
		p.Errorf(pos, "expected spirv.ptr type")
	}
	return t
}

func parseVariable(p *asm.Parser, s *ir.OpState) {
	var initializer []asm.ValueRef
	if p.AcceptKeyword("init") {
		p.Expect(asm.LParen)
		initializer = []asm.ValueRef{p.ValueRef()}
		p.Expect(asm.RParen)
	}
	t := parseVariableTail(p, s)
	p.AddOperandsOfType(s, initializer, t.pointee)
	s.Types = append(s.Types, t)
	s.SetSlot(SlotVariableStorageClass, t.storage.Attr(p.Context()))
}

func printVariable(p *asm.Printer, op *ir.Operation) {
	variable := VariableOp{op}
	if initializer := variable.Initializer(); initializer != nil {
		p.Text(" init(")
		p.Value(initializer)
		p.Byte(')')
	}
	if op.Discardable() != nil {
		p.AttrDict(op, storageClassName)
	}
	printColonType(p, variable.Pointer().Type())
}

func parseGlobalVariable(p *asm.Parser, s *ir.OpState) {
	s.SetSlot(SlotGlobalVariableSymName, parseSymbolName(p))
	if p.AcceptKeyword("initializer") {
		p.Expect(asm.LParen)
		s.SetSlot(SlotGlobalVariableInitializer, parseFlatSymbolRef(p))
		p.Expect(asm.RParen)
	}
	s.SetSlot(SlotGlobalVariableType, ir.NewTypeAttr(parseVariableTail(p, s)))
}

func printGlobalVariable(p *asm.Printer, op *ir.Operation) {
	global := GlobalVariableOp{op}
	printSymbolName(p, global.SymName())
	if initializer := op.Slot(SlotGlobalVariableInitializer); initializer != nil {
		p.Text(" initializer(")
		p.Attr(initializer)
		p.Byte(')')
	}
	elided := []string{
		ir.SymbolNameAttr, "initializer", "type", storageClassName, builtInName, descriptorSetName, bindingName,
	}
	if global.DescriptorSetAttr() != nil && global.BindingAttr() != nil {
		p.Text(" bind(")
		p.AttrWithoutType(global.DescriptorSetAttr())
		p.Text(", ")
		p.AttrWithoutType(global.BindingAttr())
		p.Byte(')')
	} else {
		elided = elided[:len(elided)-2]
	}
	if global.BuiltInAttr() != nil {
		p.Text(" built_in(")
		p.Quoted(global.BuiltIn())
		p.Byte(')')
	}
	p.AttrDict(op, elided...)
	printColonType(p, global.Type())
}
