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
	r := ir.FileRange{File: file, Line: p.lineOrColumn()}
	if r.EndLine = r.Line; !p.Accept(Colon) {
		return r
	}
	r.Column = p.lineOrColumn()
	if r.EndColumn = r.Column; !p.AcceptKeyword("to") {
		return r
	}
	if p.tok == IntLit {
		r.EndLine = p.lineOrColumn()
	}
	p.Expect(Colon)
	r.EndColumn = p.lineOrColumn()
	return r
}

func (p *Parser) lineOrColumn() uint32 {
	if p.tok == IntLit {
		if value, ok := smallMagnitude(p.Text()); ok && value <= math.MaxUint32 {
			p.Next()
			return uint32(value)
		}
	}
	p.Expected("a line or column number of at most 32 bits")
	return 0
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
