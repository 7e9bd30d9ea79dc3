package spirvx

import (
	"strings"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// parseOp reads [@symbol] [(list)] [attributes] [: type], where the type is the symbol's or else (operands) -> result.
func parseOp(p *asm.Parser, s *ir.OpState) {
	c, isSymbol := p.Context(), p.Token() == asm.AtIdent
	if isSymbol {
		s.SetSlot(slotSymbol, c.Str(p.SymbolName()))
	}
	items := listParser{Parser: p, cursor: Kind(s.Info.Index()).cursor()}
	if p.Token() == asm.LParen {
		if p.Bracketed(asm.LParen, items.item); len(items.list) > 0 {
			s.SetSlot(slotList, c.Array(items.list...))
		}
	}
	p.AttrDict(s)
	pos := p.Pos()
	var inputs []ir.Type
	switch {
	case !p.Accept(asm.Colon):
	case isSymbol:
		s.SetSlot(slotType, ir.NewTypeAttr(p.Type()))
	default:
		t := p.FunctionType()
		inputs, s.Types = t.Inputs(), append(s.Types, t.Results()...)
	}
	p.AddOperands(s, items.refs, inputs, pos)
}

func printOp(p *asm.Printer, op *ir.Operation) {
	if name, ok := op.Slot(slotSymbol).(*ir.StringAttr); ok {
		p.Byte(' ')
		p.SymbolName(name.Value())
	}
	if o := (Op{op}); len(o.List()) > 0 {
		p.Byte('(')
		printList(p, o.Kind().cursor(), o.List(), op.Operands(), ", ")
		p.Byte(')')
	}
	p.AttrDict(op, attrDefs[slotList].Name, ir.SymbolNameAttr, attrDefs[slotType].Name)
	if t, ok := op.Slot(slotType).(*ir.TypeAttr); ok {
		p.Text(" : ")
		p.Type(t.Value())
	} else if op.NumOperands()+op.NumResults() > 0 {
		p.Text(" : ")
		p.OpType(op)
	}
}

// declaresType reports whether an instruction is one that a [Type] stands for.
func declaresType(def *spv.InstructionDef) bool {
	return def != nil && strings.HasPrefix(def.Name, "OpType") && len(def.Params) > 0 &&
		def.Params[0].Kind == spv.KindIDResult
}

// parseType reads <id "name", list [decorations]>. Each part may be missing, and the brackets too if all are.
func parseType(p *asm.Parser, mnemonic string) ir.Type {
	def := spv.Core().Lookup("OpType" + mnemonic)
	if !declaresType(def) {
		return nil
	}
	c, pos, opcode := p.Context(), p.Pos(), uint16(def.Opcode)
	items := listParser{Parser: p, cursor: newCursor(def.Params)}
	var identified *Type
	var decorations *DecorationsAttr
	if p.Accept(asm.Less) {
		if p.AcceptKeyword("id") {
			identified = parseIdentity(p, opcode)
			if p.InCycle(identified) {
				p.Expect(asm.Greater)
				return identified
			}
			p.EnterCycle(identified)
			p.Accept(asm.Comma)
		}
		if !atItemEnd(p) {
			p.List(items.item)
		}
		if p.Token() == asm.LSquare {
			decorations = parseDecorations(p, asm.LSquare)
		}
		p.Expect(asm.Greater)
	}
	items.check(pos, def.Name, newCursor(def.Params))
	if identified == nil {
		return NewType(c, opcode, items.list, decorations)
	}
	p.LeaveCycle()
	if !identified.SetBody(items.list, decorations) {
		p.Errorf(pos, "type %q already has a different body", identified.name)
	}
	return identified
}

func parseIdentity(p *asm.Parser, opcode uint16) *Type {
	pos, name := p.Pos(), p.Quoted()
	if name == "" {
		p.Errorf(pos, "the id of a type cannot be empty")
	}
	return IdentifiedType(p.Context(), opcode, name)
}

// check ends the parse unless the list, which is no operation's, fits the grammar.
func (p *listParser) check(pos asm.Pos, owner string, start cursor) {
	if len(p.refs) > 0 {
		p.Errorf(pos, "%s cannot have an SSA value as an operand", owner)
	}
	if err := start.check(p.list, 0); err != nil {
		p.Errorf(pos, "%s %v", owner, err)
	}
}

func printType(p *asm.Printer, t *Type) {
	p.Text(strings.TrimPrefix(t.opcode.String(), "OpType"))
	list, decorations := t.List(), t.Decorations()
	if t.name == "" && len(list) == 0 && decorations == nil {
		return
	}
	p.Byte('<')
	defer p.Byte('>')
	if t.name != "" {
		p.Text("id ")
		if p.Quoted(t.name); !p.EnterCycle(t) {
			return
		}
		defer p.LeaveCycle()
		if len(list) > 0 {
			p.Text(", ")
		}
	}
	items := cursor{free: true}
	if def := t.opcode.Def(); def != nil {
		items = newCursor(def.Params)
	}
	printList(p, items, list, nil, ", ")
	if decorations != nil {
		if t.name != "" || len(list) > 0 {
			p.Byte(' ')
		}
		p.Byte('[')
		printDecorations(p, decorations)
		p.Byte(']')
	}
}

// aliasOf names a structure, which would otherwise be spelled out at each use.
func aliasOf(e ir.Element) string {
	t, ok := e.(*Type)
	if !ok || t.opcode != spv.OpTypeStruct || mayContainItself(t) {
		return ""
	}
	for _, d := range t.Decorations().All() {
		if d.Kind == DebugName && d.Member == NoMember && len(d.List) == 1 {
			if name, ok := d.List[0].(*ir.StringAttr); ok && name.Value() != "" {
				return name.Value()
			}
		}
	}
	return "struct"
}

// mayContainItself reports whether t is a part of itself, or has too many parts to tell.
func mayContainItself(t *Type) bool {
	const maxParts = 4096
	seen, pending := map[ir.Element]bool{}, []ir.Composite{t}
	for len(pending) > 0 && !seen[t] && len(seen) < maxParts {
		next := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		next.VisitParts(func(part ir.Element) {
			if composite, ok := part.(ir.Composite); ok && !seen[part] {
				seen[part], pending = true, append(pending, composite)
			}
		})
	}
	return seen[t] || len(pending) > 0
}

// parseDecorations reads, in brackets, one or more of: [member number] kind parameters.
func parseDecorations(p *asm.Parser, open asm.Token) *DecorationsAttr {
	start := p.Pos()
	var all []Decoration
	p.Bracketed(open, func() {
		d := Decoration{Member: NoMember}
		if p.AcceptKeyword("member") {
			d.Member = int(uint32(p.Int(32)))
		}
		pos, owner := p.Pos(), p.Text()
		switch {
		case p.AcceptKeyword("Name"):
			d.Kind = DebugName
		case p.Token() == asm.IntLit:
			d.Kind = uint32(p.Int(32))
		default:
			d.Kind = parseNamed(p, spv.KindDecoration)
		}
		items := listParser{Parser: p, cursor: decorationCursor(d.Kind)}
		if !atItemEnd(p) {
			items.item()
		}
		items.check(pos, "decoration "+owner, decorationCursor(d.Kind))
		d.List = items.list
		all = append(all, d)
	})
	if len(all) == 0 {
		if open == asm.Less {
			return EmptyDecorations(p.Context())
		}
		p.Errorf(start, "expected at least one decoration")
	}
	return NewDecorations(p.Context(), all...)
}

func printDecorations(p *asm.Printer, a *DecorationsAttr) {
	for i, d := range a.all {
		if i > 0 {
			p.Text(", ")
		}
		if d.Member != NoMember {
			p.Text("member ")
			p.Uint(uint64(uint32(d.Member)))
			p.Byte(' ')
		}
		if d.Kind == DebugName {
			p.Text("Name")
		} else if !printNamed(p, spv.KindDecoration, d.Kind) {
			p.Uint(uint64(d.Kind))
		}
		if len(d.List) > 0 {
			p.Byte(' ')
			printList(p, decorationCursor(d.Kind), d.List, nil, " ")
		}
	}
}

func parseAttr(p *asm.Parser, mnemonic string, _ ir.Type) ir.Attribute {
	var a ir.Attribute
	switch mnemonic {
	case "decorations":
		return parseDecorations(p, asm.Less)
	case "const":
		p.Expect(asm.Less)
		a = parseConstant(p)
	case "string":
		p.Expect(asm.Less)
		a = NewText(p.Context(), p.Quoted())
	case "label":
		p.Expect(asm.Less)
		a = NewLabel(p.Context(), uint32(p.Int(32)))
	default:
		return nil
	}
	p.Expect(asm.Greater)
	return a
}

func printElement(p *asm.Printer, e ir.Element) bool {
	switch e := e.(type) {
	case *Type:
		printType(p, e)
		return true
	case *DecorationsAttr:
		p.Text("decorations<")
		printDecorations(p, e)
	case *ConstantAttr:
		p.Text("const<")
		printConstant(p, e)
	case *TextAttr:
		p.Text("string<")
		p.Quoted(e.Value())
	case *LabelAttr:
		p.Text("label<")
		p.Uint(uint64(e.number))
	default:
		return false
	}
	p.Byte('>')
	return true
}
