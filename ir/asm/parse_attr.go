package asm

import (
	"math"
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// Attr reads an attribute.
func (p *Parser) Attr() ir.Attribute { return p.AttrOfType(nil) }

// AttrOfType reads an attribute whose type, if t is not nil, is t and is not written.
func (p *Parser) AttrOfType(t ir.Type) ir.Attribute {
	a := p.AcceptAttr(t)
	if a == nil {
		p.Expected("attribute value")
	}
	return a
}

// AcceptAttr is like [Parser.AttrOfType], but returns nil if no attribute starts here.
func (p *Parser) AcceptAttr(t ir.Type) ir.Attribute {
	switch p.tok {
	case IntLit, FloatLit, Minus:
		return p.numberAttr(t)
	case HashIdent:
		return p.dialectAttr(t)
	case StringLit:
		text := p.Quoted()
		if t == nil && p.Accept(Colon) {
			t = p.Type()
		}
		return p.ctx.TypedStr(text, t)
	case AtIdent:
		return p.SymbolRef()
	case LBrace:
		return p.Dict()
	case LSquare:
		return p.arrayAttr()
	case BareIdent:
		if a := p.acceptKeywordAttr(t); a != nil {
			return a
		}
	}
	if value := p.AcceptType(); value != nil {
		return ir.NewTypeAttr(value)
	}
	return nil
}

func (p *Parser) acceptKeywordAttr(t ir.Type) ir.Attribute {
	switch p.Text() {
	case "true", "false":
		return p.ctx.Bool(p.take() == "true")
	case "unit":
		p.Next()
		return p.ctx.Unit()
	case "loc":
		p.Next()
		p.Expect(LParen)
		loc := p.Location()
		p.Expect(RParen)
		return loc
	case "array":
		return p.denseArrayAttr()
	case "dense":
		return p.denseAttr(t)
	case "dense_resource":
		return p.denseResourceAttr(t)
	case "sparse":
		return p.sparseAttr(t)
	case "distinct":
		return p.distinctAttr(t)
	case "strided":
		return p.stridedAttr()
	case "affine_map", "affine_set":
		return p.affineAttr()
	}
	return nil
}

// open consumes a keyword and the bracket after it, and returns the keyword's position.
func (p *Parser) open(bracket Token) Pos {
	pos := p.Pos()
	p.Next()
	p.Expect(bracket)
	return pos
}

func (p *Parser) arrayAttr() *ir.ArrayAttr {
	elems := make([]ir.Attribute, 0, 8)
	p.enter()
	if p.Next(); p.tok != RSquare {
		for more := true; more; more = p.Accept(Comma) {
			elems = append(elems, p.Attr())
		}
	}
	p.Expect(RSquare)
	p.leave()
	return p.ctx.Array(elems...)
}

// Dict reads a dictionary in braces.
func (p *Parser) Dict() *ir.DictAttr {
	start, guess := p.start, p.dictGuess()
	if dict, ok := p.recall(guess).(*ir.DictAttr); ok {
		p.seek(start + len(guess))
		return dict
	}
	dict := p.ctx.Dict(p.dictEntries(make([]ir.NamedAttr, 0, 8))...)
	if p.prevEnd == start+len(guess) {
		p.remember(guess, dict)
	}
	return dict
}

// dictGuess returns the text from the current token to the first closing brace, or "". If that is in a memo, it was once a
// whole dictionary.
func (p *Parser) dictGuess() string {
	window := p.src[p.start:min(p.start+maxMemoText, len(p.src))]
	return window[:strings.IndexByte(window, '}')+1]
}

// dictEntries reads a dictionary in braces into an empty list.
func (p *Parser) dictEntries(entries []ir.NamedAttr) []ir.NamedAttr {
	var names map[string]bool // of the entries that are too many to scan
	p.enter()
	if p.Expect(LBrace); p.tok != RBrace {
		for more := true; more; more = p.Accept(Comma) {
			const scanLimit = 32
			pos, name := p.Pos(), p.entryName()
			if names[name] || slices.ContainsFunc(entries[:min(len(entries), scanLimit)], func(e ir.NamedAttr) bool { return e.Name == name }) {
				p.Errorf(pos, "duplicate key '%s' in dictionary attribute", name)
			}
			if len(entries) == scanLimit {
				names = map[string]bool{}
			}
			if names != nil {
				names[name] = true
			}
			var value ir.Attribute = p.ctx.Unit()
			if p.Accept(Equal) {
				value = p.Attr()
			}
			entries = append(entries, ir.NamedAttr{Name: name, Value: value})
		}
	}
	p.Expect(RBrace)
	p.leave()
	return entries
}

func (p *Parser) entryName() string {
	if p.tok != BareIdent && p.tok != StringLit {
		p.Expected("attribute name")
	}
	pos, name := p.Pos(), p.KeywordOrString()
	if name == "" {
		p.Errorf(pos, "expected valid attribute name")
	}
	return name
}

// SymbolRef reads @name, or @root::@nested.
func (p *Parser) SymbolRef() *ir.SymbolRefAttr {
	root := p.SymbolName()
	var nested []string
	for p.tok == Colon {
		colon, before := p.start, p.prevEnd
		if p.Next(); !p.Accept(Colon) {
			p.tok, p.start, p.end, p.prevEnd = Colon, colon, colon+1, before
			break
		}
		if p.tok != AtIdent {
			p.Errorf(p.Pos(), "expected nested symbol reference identifier")
		}
		nested = append(nested, p.SymbolName())
	}
	return p.ctx.SymbolRef(root, nested...)
}

// unsigned reads an integer token that is at most limit.
func (p *Parser) unsigned(limit uint64, what string) uint64 {
	if p.tok != IntLit {
		p.Expected("%s", what)
	}
	value, ok := smallMagnitude(p.Text())
	if !ok || value > limit {
		p.Errorf(p.Pos(), "%s is too large for %s", p.Text(), what)
	}
	p.Next()
	return value
}

func (p *Parser) distinctAttr(t ir.Type) ir.Attribute {
	pos := p.open(LSquare)
	id := p.unsigned(math.MaxUint64, "distinct ID")
	p.Expect(RSquare)
	p.Expect(Less)
	var referenced ir.Attribute = p.ctx.Unit()
	if p.tok != Greater {
		p.enter()
		referenced = p.AttrOfType(t)
		p.leave()
	}
	p.Expect(Greater)
	a := p.file.distinct(id, referenced)
	if a.Referenced() != referenced {
		p.Errorf(pos, "referenced attribute does not match previous definition: %s", a.Referenced())
	}
	return a
}

func (p *Parser) stridedAttr() ir.Attribute {
	var strides []int64
	var offset int64
	p.open(Less)
	p.Bracketed(LSquare, func() { strides = append(strides, p.strideOrOffset()) })
	if p.Accept(Comma) {
		if !p.AcceptKeyword("offset") {
			p.Expected("'offset' after comma")
		}
		p.Expect(Colon)
		offset = p.strideOrOffset()
	}
	p.Expect(Greater)
	return p.ctx.StridedLayout(offset, strides)
}

func (p *Parser) strideOrOffset() int64 {
	if p.Accept(Question) {
		return ir.Dynamic
	}
	pos, sign := p.Pos(), int64(1)
	if p.Accept(Minus) {
		sign = -1
	}
	if p.tok != IntLit {
		p.Errorf(pos, "expected a 64-bit signed integer or '?'")
	}
	return sign * int64(p.unsigned(math.MaxInt64, "a 64-bit signed integer"))
}
