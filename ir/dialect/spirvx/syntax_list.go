package spirvx

import (
	"strings"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// A listParser reads an operand list.
type listParser struct {
	*asm.Parser
	cursor cursor
	list   []ir.Attribute
	refs   []asm.ValueRef
}

// item reads one item, and the parameters that follow it without a comma.
func (p *listParser) item() {
	for {
		e := p.cursor.next()
		item := p.itemFor(e)
		p.cursor.met(e, item)
		p.list = append(p.list, item)
		if atItemEnd(p.Parser) {
			return
		}
	}
}

func atItemEnd(p *asm.Parser) bool {
	t := p.Token()
	return t == asm.Comma || t == asm.RParen || t == asm.Greater || t == asm.LSquare || t == asm.RSquare
}

func (p *listParser) itemFor(e expectation) ir.Attribute {
	c := p.Context()
	switch t := p.Token(); {
	case t == asm.PercentIdent:
		p.refs = append(p.refs, p.ValueRef())
		return NextValue(c)
	case t == asm.AtIdent:
		return p.SymbolRef()
	case t == asm.IntLit || t == asm.Minus:
		return parseLiteral(p.Parser)
	case e.isNamed():
		return Literal(c, parseNamed(p.Parser, e.Kind))
	case t == asm.StringLit && e.category() == spv.CategoryID, p.AcceptKeyword("string"):
		return NewText(c, p.Quoted())
	case t == asm.StringLit:
		return c.Str(p.Quoted())
	case p.AcceptKeyword("label"):
		return NewLabel(c, uint32(p.Int(32)))
	case p.AcceptKeyword("const"):
		p.Expect(asm.LParen)
		constant := parseConstant(p.Parser)
		p.Expect(asm.RParen)
		return constant
	}
	t := p.AcceptType()
	if t == nil {
		p.Errorf(p.Pos(), "expected an operand, but found '%s'", p.Text())
	}
	return ir.NewTypeAttr(t)
}

// parseLiteral reads a number of one word, or a wider one with its type.
func parseLiteral(p *asm.Parser) ir.Attribute {
	pos, value, width := p.Pos(), p.BigInt(), 32
	if p.Accept(asm.Colon) {
		t := p.Type()
		if width = ir.BitWidth(t); width == 0 || width%32 != 0 || width > 32*spv.MaxWords || !ir.IsSignlessInt(t, width) {
			p.Errorf(pos, "a literal has a whole number of words, as i64 has, unlike '%s'", t)
		}
	}
	literal := bigLiteral(p.Context(), width, value)
	if literal.Value().Big(value.Sign() < 0).Cmp(value) != 0 {
		p.Errorf(pos, "the number does not fit %d bits", width)
	}
	return literal
}

// parseNamed reads an enumerant, the bits of a mask with bars between them, or the name of an opcode.
func parseNamed(p *asm.Parser, kind spv.Kind) (value uint32) {
	for {
		pos, name := p.Pos(), p.KeywordOrString()
		if kind == spv.KindLiteralSpecConstantOpInteger {
			def := spv.Core().Lookup("Op" + name)
			if def == nil {
				p.Errorf(pos, "unknown instruction: %q", name)
			}
			return def.Opcode
		}
		e := kind.Lookup(name)
		if e == nil {
			p.Errorf(pos, "unknown %s: %q", kind, name)
		}
		if value |= e.Value; kind.Def().Category != spv.CategoryBitEnum || !p.Accept(asm.Bar) {
			return value
		}
	}
}

// parseConstant reads a value, and its type if the value has none or another.
func parseConstant(p *asm.Parser) *ConstantAttr {
	value := p.Attr()
	if typed, ok := value.(ir.TypedAttr); ok && p.Token() != asm.Colon {
		return NewConstant(value, typed.Type())
	}
	return NewConstant(value, p.ColonType())
}

func printConstant(p *asm.Printer, a *ConstantAttr) {
	p.Attr(a.value)
	if typed, ok := a.value.(ir.TypedAttr); !ok || typed.Type() != a.typ {
		p.Text(" : ")
		p.Type(a.typ)
	}
}

// printList writes a list with separator between its items, and a space before each parameter of an enumerant.
func printList(p *asm.Printer, c cursor, list []ir.Attribute, values ir.Operands, separator string) {
	for i, item := range list {
		e := c.next()
		if e.ofEnumerant {
			p.Byte(' ')
		} else if i > 0 {
			p.Text(separator)
		}
		if ir.Is[*ir.UnitAttr](item) && len(values) > 0 {
			p.Value(values.First())
			values = values[1:]
		} else {
			printItem(p, e, item)
		}
		c.met(e, item)
	}
}

func printItem(p *asm.Printer, e expectation, item ir.Attribute) {
	if word, ok := wordOf(item); ok {
		if !e.isNamed() || !printNamed(p, e.Kind, word) {
			p.Uint(uint64(word))
		}
		return
	}
	switch item := item.(type) {
	case *ir.IntegerAttr:
		p.Text(item.Value().Big(false).String())
		p.Text(" : ")
		p.Type(item.Type())
	case *ConstantAttr:
		p.Text("const(")
		printConstant(p, item)
		p.Byte(')')
	case *TextAttr:
		if e.category() != spv.CategoryID {
			p.Text("string ")
		}
		p.Quoted(item.Value())
	case *LabelAttr:
		p.Text("label ")
		p.Uint(uint64(item.number))
	default:
		p.Attr(item)
	}
}

// printNamed writes what parseNamed reads. It writes nothing, and returns false, if the grammar lacks a name.
func printNamed(p *asm.Printer, kind spv.Kind, value uint32) bool {
	if kind == spv.KindLiteralSpecConstantOpInteger {
		def := spv.Core().Instruction(value)
		if def != nil {
			p.Text(strings.TrimPrefix(def.Name, "Op"))
		}
		return def != nil
	}
	if e := kind.Enumerant(value); e != nil {
		p.KeywordOrString(e.Name)
		return true
	}
	if kind.Def().Category != spv.CategoryBitEnum || value == 0 {
		return false
	}
	for rest := value; rest != 0; rest &= rest - 1 {
		if kind.Enumerant(rest&-rest) == nil {
			return false
		}
	}
	for rest := value; rest != 0; rest &= rest - 1 {
		if rest != value {
			p.Byte('|')
		}
		p.KeywordOrString(kind.Enumerant(rest & -rest).Name)
	}
	return true
}
