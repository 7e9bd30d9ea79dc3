package llvm

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// parseAttr reads what follows the mnemonic of an attribute whose format does not say it all.
func parseAttr(p *asm.Parser, mnemonic string, _ ir.Type) ir.Attribute {
	switch mnemonic {
	case ConstantRangeAttrDef.Mnemonic:
		return parseConstantRange(p)
	case TBAATypeDescriptorAttrDef.Mnemonic:
		return parseTypeDescriptor(p)
	}
	return nil
}

// parseConstantRange reads <type, lower, upper>.
func parseConstantRange(p *asm.Parser) ir.Attribute {
	p.Expect(asm.Less)
	pos := p.Pos()
	width, ok := p.Type().(*ir.IntegerType)
	if !ok {
		p.Errorf(pos, "invalid kind of type specified: expected an integer type")
	}
	t := p.Context().Int(width.Width())
	bound := func() ir.Attribute {
		p.Expect(asm.Comma)
		return ir.NewIntegerBits(t, num.FromBig(t.Width(), p.BigInt()))
	}
	lower, upper := bound(), bound()
	p.Expect(asm.Greater)
	return NewConstantRangeAttr(p.Context(), lower, upper)
}

// parseTypeDescriptor reads <id = "name", members = {member, ...}>, with the keys in either order.
func parseTypeDescriptor(p *asm.Parser) ir.Attribute {
	var id, members ir.Attribute
	p.Expect(asm.Less)
	p.List(func() {
		pos, key := p.Pos(), p.Keyword()
		switch p.Expect(asm.Equal); {
		case key == "id" && id == nil:
			id = p.Context().Str(p.Quoted())
		case key == "members" && members == nil:
			members = parseTBAAMembers(p)
		default:
			p.Errorf(pos, "duplicate or unknown struct parameter name: %s", key)
		}
	})
	if id == nil || members == nil {
		p.Errorf(p.Pos(), "a type descriptor needs both 'id' and 'members'")
	}
	p.Expect(asm.Greater)
	return p.Context().RecordAttr(TBAATypeDescriptorAttrDef, id, members)
}

func parseTBAAMembers(p *asm.Parser) ir.Attribute {
	var members []ir.Attribute
	p.Bracketed(asm.LBrace, func() {
		pos, member := p.Pos(), p.StrippedAttr(TBAAMemberAttrDef.Dialect, TBAAMemberAttrDef.Mnemonic, nil)
		if !isRecord(member, TBAAMemberAttrDef) {
			p.Errorf(pos, "invalid kind of attribute specified: expected #llvm.tbaa_member")
		}
		members = append(members, member)
	})
	return p.Context().Array(members...)
}

// printElement writes a type, or an attribute that [parseAttr] reads.
func printElement(p *asm.Printer, e ir.Element) bool {
	if t, ok := e.(ir.Type); ok {
		return printType(p, t)
	}
	if r, ok := AsConstantRangeAttr(e.(ir.Attribute)); ok {
		printConstantRange(p, r)
	} else if descriptor, ok := AsTBAATypeDescriptorAttr(e.(ir.Attribute)); ok {
		printTypeDescriptor(p, descriptor)
	} else {
		return false
	}
	return true
}

func printTypeDescriptor(p *asm.Printer, descriptor TBAATypeDescriptorAttr) {
	p.Text("tbaa_type_desc<id = ")
	p.Quoted(descriptor.Id())
	p.Text(", members = {")
	for i, member := range descriptor.MembersAttr().(*ir.ArrayAttr).Elems() {
		printComma(p, i)
		p.Stripped(member)
	}
	p.Text("}>")
}

func printConstantRange(p *asm.Printer, r ConstantRangeAttr) {
	lower, upper := r.Bounds()
	p.Text("constant_range<i")
	p.Int(int64(lower.Width()))
	p.Text(", ")
	printSigned(p, lower)
	p.Text(", ")
	printSigned(p, upper)
	p.Byte('>')
}

// alias names after their mnemonics the attributes that stand for metadata nodes, which are large and much shared.
func alias(e ir.Element) string {
	r, ok := e.(*ir.RecordAttr)
	if !ok {
		return ""
	}
	switch r.Def() {
	case AccessGroupAttrDef, AliasScopeAttrDef, AliasScopeDomainAttrDef, MMRATagAttrDef,
		TBAARootAttrDef, TBAATagAttrDef, TBAATypeDescriptorAttrDef,
		LoopAnnotationAttrDef, LoopDistributeAttrDef, LoopInterleaveAttrDef, LoopLICMAttrDef, LoopPeeledAttrDef,
		LoopPipelineAttrDef, LoopUnrollAttrDef, LoopUnrollAndJamAttrDef, LoopUnswitchAttrDef, LoopVectorizeAttrDef,
		DIBasicTypeAttrDef, DICommonBlockAttrDef, DICompileUnitAttrDef, DICompositeTypeAttrDef, DIDerivedTypeAttrDef,
		DIFileAttrDef, DIGlobalVariableAttrDef, DIGlobalVariableExpressionAttrDef, DIImportedEntityAttrDef, DILabelAttrDef,
		DILexicalBlockAttrDef, DILexicalBlockFileAttrDef, DILocalVariableAttrDef, DIModuleAttrDef, DINamespaceAttrDef,
		DINullTypeAttrDef, DIStringTypeAttrDef, DISubprogramAttrDef, DISubroutineTypeAttrDef:
		return r.Def().Mnemonic
	}
	return ""
}

// takesEncoding reports whether argument i of a DWARF operation is the encoding of a type, which is written by name.
func takesEncoding(opcode ir.Attribute, i int) bool {
	return i > 0 && DwarfOperation(ir.EnumValue(opcode)) == DwarfOperationLLVMConvert
}

// parseExpressionArgs fills in the arguments of a DWARF operation, given its opcode.
func parseExpressionArgs(p *asm.Parser, args []asm.Arg) bool {
	var values []ir.Attribute
	p.List(func() {
		var value int64
		if takesEncoding(args[0].Attr, len(values)) && p.Token() == asm.BareIdent {
			value = int64(p.Enum(&enumDwarfEncoding))
		} else {
			value = p.Int(64)
		}
		values = append(values, p.Context().I64(value))
	})
	args[1].Attr = p.Context().Array(values...)
	return true
}

func printExpressionArgs(p *asm.Printer, _ *ir.Operation, args []asm.Arg) {
	for i, a := range args[1].Attr.(*ir.ArrayAttr).Elems() {
		printComma(p, i)
		if value := ir.EnumValue(a); takesEncoding(args[0].Attr, i) && enumDwarfEncoding.Valid(value) {
			p.Text(enumDwarfEncoding.Text(value))
		} else {
			p.Uint(value)
		}
	}
}
