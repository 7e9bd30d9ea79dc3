package llvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// parseType reads what follows a type's mnemonic. It returns nil for an unknown one.
func (d *dialect) parseType(p *asm.Parser, mnemonic string) ir.Type {
	switch c := p.Context(); mnemonic {
	case "ptr":
		if !p.Accept(asm.Less) {
			return d.pointer
		}
		space := uint32(p.Int(32))
		p.Expect(asm.Greater)
		return NewPointerType(c, space)
	case "struct":
		return d.parseStructType(p)
	case "array":
		return d.parseArrayType(p)
	case "func":
		return d.parseFunctionType(p)
	case "target":
		return d.parseTargetExtType(p)
	case "void":
		return d.void
	case "token":
		return NewTokenType(c)
	case "label":
		return NewLabelType(c)
	case "metadata":
		return NewMetadataType(c)
	case "ppc_fp128":
		return NewPPCFP128Type(c)
	case "x86_amx":
		return NewX86AMXType(c)
	}
	return nil
}

// parseNestedType reads a type inside one of the dialect's, where the dialect's prefix may be left out.
func (d *dialect) parseNestedType(p *asm.Parser) ir.Type {
	if t := p.AcceptType(); t != nil {
		return t
	}
	pos, mnemonic := p.Pos(), p.Keyword()
	var t ir.Type
	p.Nested(func() { t = d.parseType(p, mnemonic) })
	if t == nil {
		p.Errorf(pos, "unknown LLVM type: %s", mnemonic)
	}
	return t
}

func (d *dialect) parseArrayType(p *asm.Parser) ir.Type {
	pos := p.Pos()
	p.Expect(asm.Less)
	length := uint64(p.Int(64))
	p.ExpectKeyword("x")
	elem := d.parseNestedType(p)
	p.Expect(asm.Greater)
	if !IsValidElementType(elem) {
		p.Errorf(pos, "invalid array element type: '%s'", elem)
	}
	return NewArrayType(elem, length)
}

func (d *dialect) parseFunctionType(p *asm.Parser) ir.Type {
	pos := p.Pos()
	p.Expect(asm.Less)
	result, params, variadic := d.parseNestedType(p), make([]ir.Type, 0, 16), false
	p.Expect(asm.LParen)
	for more := p.Token() != asm.RParen; more; more = p.Accept(asm.Comma) {
		if variadic = p.Accept(asm.Ellipsis); variadic {
			break
		}
		params = append(params, d.parseNestedType(p))
	}
	p.Expect(asm.RParen)
	p.Expect(asm.Greater)
	if !IsValidResultType(result) {
		p.Errorf(pos, "invalid function result type: '%s'", result)
	}
	for _, t := range params {
		if !IsValidArgumentType(t) {
			p.Errorf(pos, "invalid function argument type: '%s'", t)
		}
	}
	return NewFunctionType(result, params, variadic)
}

func (d *dialect) parseTargetExtType(p *asm.Parser) ir.Type {
	p.Expect(asm.Less)
	name := p.Quoted()
	var types []ir.Type
	var ints []uint32
	for p.Accept(asm.Comma) {
		if p.AtInt() || len(ints) > 0 {
			ints = append(ints, uint32(p.Int(32)))
		} else {
			types = append(types, d.parseNestedType(p))
		}
	}
	p.Expect(asm.Greater)
	return NewTargetExtType(p.Context(), name, types, ints)
}

func (d *dialect) parseStructType(p *asm.Parser) ir.Type {
	pos := p.Pos()
	p.Expect(asm.Less)
	if p.Token() == asm.StringLit {
		return d.parseIdentifiedStruct(p, NewIdentifiedStructType(p.Context(), p.Quoted()))
	}
	if p.AtKeyword("opaque") {
		p.Errorf(p.Pos(), "only identified structs can be opaque")
	}
	packed := p.AcceptKeyword("packed")
	fields, _ := d.parseFields(p, make([]ir.Type, 0, 16))
	checkFields(p, pos, fields)
	return NewStructType(p.Context(), fields, packed)
}

// parseIdentifiedStruct reads what follows the name of t.
func (d *dialect) parseIdentifiedStruct(p *asm.Parser, t *StructType) ir.Type {
	if pos := p.Pos(); p.Accept(asm.Greater) {
		if !p.InCycle(t) {
			p.Errorf(pos, "struct %q needs a body: only a reference from inside itself may go without", t.name)
		}
		return t
	}
	p.Expect(asm.Comma)
	if pos := p.Pos(); p.AcceptKeyword("opaque") {
		if p.Expect(asm.Greater); !t.SetOpaque() {
			p.Errorf(pos, "redeclaring defined struct as opaque")
		}
		return t
	}
	if !p.EnterCycle(t) {
		p.Errorf(p.Pos(), "identifier already used for an enclosing struct")
	}
	packed := p.AcceptKeyword("packed")
	fields, pos := d.parseFields(p, make([]ir.Type, 0, 32))
	p.LeaveCycle()
	checkFields(p, pos, fields)
	if !t.SetBody(fields, packed) {
		p.Errorf(pos, "identified type already used with a different body")
	}
	return t
}

// parseFields reads (type, ...)> and appends the types to fields. It also returns where the first stands.
func (d *dialect) parseFields(p *asm.Parser, fields []ir.Type) ([]ir.Type, asm.Pos) {
	p.Expect(asm.LParen)
	pos := p.Pos()
	for more := p.Token() != asm.RParen; more; more = p.Accept(asm.Comma) {
		fields = append(fields, d.parseNestedType(p))
	}
	p.Expect(asm.RParen)
	p.Expect(asm.Greater)
	return fields, pos
}

func checkFields(p *asm.Parser, pos asm.Pos, fields []ir.Type) {
	for _, t := range fields {
		if !IsValidElementType(t) {
			p.Errorf(pos, "invalid LLVM structure element type: '%s'", t)
		}
	}
}

// printType writes a type of the dialect from its mnemonic on.
func printType(p *asm.Printer, t ir.Type) bool {
	switch t := t.(type) {
	case *PointerType:
		if p.Text("ptr"); t.addressSpace != 0 {
			p.Byte('<')
			p.Uint(uint64(t.addressSpace))
			p.Byte('>')
		}
	case *StructType:
		printStructType(p, t)
	case *ArrayType:
		p.Text("array<")
		p.Uint(t.len)
		p.Text(" x ")
		printNestedType(p, t.elem)
		p.Byte('>')
	case *FunctionType:
		printFunctionType(p, t)
	case *TargetExtType:
		printTargetExtType(p, t)
	case *VoidType:
		p.Text("void")
	case *TokenType:
		p.Text("token")
	case *LabelType:
		p.Text("label")
	case *MetadataType:
		p.Text("metadata")
	case *PPCFP128Type:
		p.Text("ppc_fp128")
	case *X86AMXType:
		p.Text("x86_amx")
	default:
		return false
	}
	return true
}

// printNestedType leaves out the dialect's prefix where MLIR does: on compatible types other than floats.
func printNestedType(p *asm.Printer, t ir.Type) {
	if p.Elided() {
		return
	}
	if ir.Is[*PPCFP128Type](t) || !IsCompatibleType(t) || !printType(p, t) {
		p.Type(t)
	}
}

func printNestedTypes(p *asm.Printer, types []ir.Type) {
	for i, t := range types {
		printComma(p, i)
		printNestedType(p, t)
	}
}

func printFunctionType(p *asm.Printer, t *FunctionType) {
	p.Text("func<")
	printNestedType(p, t.Result())
	p.Text(" (")
	printNestedTypes(p, t.params)
	if t.variadic {
		printComma(p, len(t.params))
		p.Text("...")
	}
	p.Text(")>")
}

func printTargetExtType(p *asm.Printer, t *TargetExtType) {
	p.Text("target<")
	p.Quoted(t.name)
	for _, param := range t.types {
		p.Text(", ")
		p.Type(param)
	}
	for _, n := range t.ints {
		p.Text(", ")
		p.Uint(uint64(n))
	}
	p.Byte('>')
}

func printStructType(p *asm.Printer, t *StructType) {
	p.Text("struct<")
	if t.identified {
		if p.Quoted(t.name); !p.EnterCycle(t) {
			p.Byte('>')
			return
		}
		defer p.LeaveCycle()
		p.Text(", ")
	}
	if t.Opaque() {
		p.Text("opaque>")
		return
	}
	if t.Packed() {
		p.Text("packed ")
	}
	p.Byte('(')
	printNestedTypes(p, t.Fields())
	p.Text(")>")
}
