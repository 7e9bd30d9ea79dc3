package asm

import (
	"math"
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/parallel"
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
		loc = p.arena.CallSiteLoc(callee, p.Location())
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
		return p.arena.FileRangeLoc(p.fileRange(name))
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
	return p.arena.FusedLoc(metadata, parts...)
}

const locAliasStem = "loc"

// A pendingLoc is a use of a location alias that is defined further on. Most operations of a file with locations have one.
type pendingLoc struct {
	start  uint32 // of the name, at its #
	number uint32 // N if the name is locN, as printers make them, and else zero. It spares going back to the text.
	op     *ir.Operation
	arg    *ir.Value
}

// newPendingLoc adds a record to the last of the parser's lists. They have a fixed size, so that records never move.
func (p *Parser) newPendingLoc(start, end int) *pendingLoc {
	const listSize = 128
	if n := len(p.pendingLocs); n == 0 || len(p.pendingLocs[n-1]) == listSize {
		p.pendingLocs = append(p.pendingLocs, make([]pendingLoc, 0, listSize))
	}
	list := &p.pendingLocs[len(p.pendingLocs)-1]
	stem, number := splitNumber(p.src[start+1 : end])
	if stem != locAliasStem {
		number = 0
	}
	*list = append(*list, pendingLoc{start: uint32(start), number: uint32(number)})
	return &(*list)[len(*list)-1]
}

// trailingLoc reads loc(...). For an alias that is not yet defined it returns a record, in which the caller names the owner.
func (p *Parser) trailingLoc() (loc ir.Location, later *pendingLoc) {
	// Nearly all are written as loc(#name).
	if start := p.end + 1; byteAt(p.src, p.end) == '(' {
		if end := flatAliasEnd(p.src, start); end > 0 && byteAt(p.src, end) == ')' {
			loc, later = p.useLocAlias(start, end)
			p.seek(end + 1)
			return loc, later
		}
	}
	p.Next()
	p.Expect(LParen)
	if p.tok != HashIdent || strings.IndexByte(p.Text(), '.') >= 0 {
		loc = p.Location().Loc()
	} else {
		loc, later = p.useLocAlias(p.start, p.end)
		p.Next()
	}
	p.Expect(RParen)
	return loc, later
}

func (p *Parser) useLocAlias(start, end int) (loc ir.Location, later *pendingLoc) {
	loc, defined := p.aliasLoc(start, end)
	if !defined {
		later = p.newPendingLoc(start, end)
	}
	return loc, later
}

func (p *Parser) aliasLoc(start, end int) (loc ir.Location, defined bool) {
	switch a := p.attrAlias(p.src[start+1 : end]).(type) {
	case nil:
		return loc, false
	case *ir.LocationAttr:
		return a.Loc(), true
	default:
		p.Errorf(Pos(start), "expected location, but found '%s'", a)
		return loc, false
	}
}

// resolveLocations gives operations and arguments the locations that were defined after them.
func (p *Parser) resolveLocations() {
	failed := make([]bool, len(p.pendingLocs))
	parallel.For(len(failed), p.ctx.Threads, func(_, i int) {
		failed[i] = try(func() { p.resolveList(p.pendingLocs[i]) }) != nil
	})
	if i := slices.Index(failed, true); i >= 0 {
		p.resolveList(p.pendingLocs[i]) // to raise the first error
	}
}

func (p *Parser) pendingAliasLoc(use pendingLoc) (loc ir.Location, defined bool) {
	aliases := &p.file.attrAliases
	if place := aliases.placeInSeries(locAliasStem, int(use.number)); use.number != 0 && place != 0 {
		if a, ok := (*aliases.at(place)).(*ir.LocationAttr); ok {
			return a.Loc(), true
		}
	}
	return p.aliasLoc(int(use.start), p.suffixEnd(int(use.start), "attribute name"))
}

func (p *Parser) resolveList(uses []pendingLoc) {
	for _, use := range uses {
		switch loc, defined := p.pendingAliasLoc(use); {
		case !defined:
			p.Errorf(Pos(use.start), "operation location alias was never defined")
		case use.op != nil:
			use.op.SetLoc(loc)
		case use.arg != nil:
			use.arg.SetLoc(loc)
		}
	}
}
