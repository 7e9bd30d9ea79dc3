package asm

import (
	"math"

	"github.com/goir-dev/goir/ir"
)

// Location reads what stands inside loc(...).
func (p *Parser) Location() (loc *ir.LocationAttr) {
	p.enter()
	switch {
	case p.tok == HashIdent:
		a := p.dialectAttr(nil)
		if loc, _ = a.(*ir.LocationAttr); loc == nil {
			p.Errorf(p.Pos(), "expected location attribute, but got %s", a)
		}
	case p.tok == StringLit:
		loc = p.fileOrNameLocation()
	case p.AcceptKeyword("unknown"):
		loc = p.ctx.UnknownLoc()
	case p.AcceptKeyword("fused"):
		loc = p.fusedLocation()
	case p.AcceptKeyword("callsite"):
		p.Expect(LParen)
		callee := p.Location()
		if !p.AcceptKeyword("at") {
			p.Expected("'at' in callsite location")
		}
		loc = p.ctx.CallSiteLoc(callee, p.Location())
		p.Expect(RParen)
	default:
		p.Expected("location instance")
	}
	p.leave()
	return loc
}

func (p *Parser) fileOrNameLocation() *ir.LocationAttr {
	name := p.Quoted()
	switch {
	case p.Accept(Colon):
		return p.ctx.FileRangeLoc(p.fileRange(name))
	case p.Accept(LParen):
		child := p.Location()
		p.Expect(RParen)
		return p.ctx.NameLoc(name, child)
	}
	return p.ctx.NameLoc(name, p.ctx.UnknownLoc())
}

// fileRange reads line, line:column, line:column to :column, or line:column to line:column.
func (p *Parser) fileRange(file string) ir.FileRange {
	number := func(what string) uint32 { return uint32(p.unsigned(math.MaxUint32, what)) }
	r := ir.FileRange{File: file, Line: number("a line number")}
	if r.EndLine = r.Line; !p.Accept(Colon) {
		return r
	}
	r.Column = number("a column number")
	if r.EndColumn = r.Column; !p.AcceptKeyword("to") {
		return r
	}
	if p.tok == IntLit {
		r.EndLine = number("a line number")
	}
	p.Expect(Colon)
	r.EndColumn = number("a column number")
	return r
}

func (p *Parser) fusedLocation() *ir.LocationAttr {
	var metadata ir.Attribute
	if p.Accept(Less) {
		metadata = p.Attr()
		p.Expect(Greater)
	}
	parts := make([]*ir.LocationAttr, 0, 4)
	if p.Expect(LSquare); p.tok != RSquare {
		for more := true; more; more = p.Accept(Comma) {
			parts = append(parts, p.Location())
		}
	}
	p.Expect(RSquare)
	return p.ctx.FusedLoc(metadata, parts...)
}
