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

// Printers name the aliases of locations loc, loc1, loc2 and so on.
const (
	locAliasStem     = "loc"
	numberedLocStart = "loc(#" + locAliasStem
)

// A pendingLoc is a use of a location alias that is defined further on. Most operations of a file with locations have one.
type pendingLoc struct {
	start  uint32 // of the name, at its #
	number uint32 // N if the name is locN, as printers make them, and else zero. It spares going back to the text.
	op     *ir.Operation
	arg    *ir.Value
}

// newPendingLoc adds a record to the last of the parser's lists. They have a fixed size, so that records never move.
func (p *Parser) newPendingLoc(start, number int) *pendingLoc {
	const listSize = 128
	if n := len(p.pendingLocs); n == 0 || len(p.pendingLocs[n-1]) == listSize {
		p.pendingLocs = append(p.pendingLocs, make([]pendingLoc, 0, listSize))
	}
	list := &p.pendingLocs[len(p.pendingLocs)-1]
	*list = append(*list, pendingLoc{start: uint32(start), number: uint32(number)})
	return &(*list)[len(*list)-1]
}

// trailingLoc reads loc(...). For an alias that is not yet defined it returns a record, in which the caller names the owner.
func (p *Parser) trailingLoc() (loc ir.Location, later *pendingLoc) {
	loc, later, end := p.locAt(p.start)
	p.seek(end)
	return loc, later
}

// locAt is trailingLoc for the keyword at an offset. It returns the end of the location, and may leave any token current.
func (p *Parser) locAt(start int) (loc ir.Location, later *pendingLoc, end int) {
	if strings.HasPrefix(p.src[start:], numberedLocStart) {
		end = start + len(numberedLocStart)
		word := wordAt(p.src, end)
		number, digits := leadingNumber(word)
		if end += digits; byteAt(p.src, end) == ')' && byte(word) != '0' {
			loc, later = p.useLocAlias(start+len("loc("), number)
			return loc, later, end + 1
		}
	}
	p.line.searchLoc = true
	if a, end := p.flatLocation(start); a != nil {
		return a.Loc(), nil, end
	}
	p.seek(start + len("loc"))
	p.Expect(LParen)
	if p.tok != HashIdent || strings.IndexByte(p.Text(), '.') >= 0 {
		loc = p.Location().Loc()
	} else {
		loc, later = p.useLocAlias(p.start, 0)
		p.Next()
	}
	p.Expect(RParen)
	return loc, later, p.prevEnd
}

func (p *Parser) useLocAlias(start, number int) (loc ir.Location, later *pendingLoc) {
	loc, defined := p.aliasLoc(start, number)
	if !defined {
		later = p.newPendingLoc(start, number)
	}
	return loc, later
}

// aliasLoc returns the location that an alias stands for, given the offset and the number as in a pendingLoc.
func (p *Parser) aliasLoc(start, number int) (loc ir.Location, defined bool) {
	var e *aliasEntry
	if number != 0 {
		if p.locSeries == nil {
			p.attrAliases.addEntry(locAliasStem, len(p.src))
			p.locSeries = p.attrAliases.findSeries(locAliasStem)
		}
		e = p.locSeries.entry(number)
	}
	if e == nil && (number == 0 || p.attrAliases.hasOthers.Load()) {
		e, _ = p.attrAliases.findAt(p.src, start)
	}
	switch a := e.valueAt(len(p.src)).(type) {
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
	workers := make([]*Parser, parallel.Workers(len(failed), p.ctx.Threads))
	workers[0] = p
	parallel.For(len(failed), len(workers), func(worker, i int) {
		if workers[worker] == nil {
			workers[worker] = newParser(p.ctx, p.source, p.file)
		}
		failed[i] = try(func() { workers[worker].resolveList(p.pendingLocs[i]) }) != nil
	})
	if i := slices.Index(failed, true); i >= 0 {
		p.resolveList(p.pendingLocs[i]) // to raise the first error
	}
}

func (p *Parser) resolveList(uses []pendingLoc) {
	for _, use := range uses {
		switch loc, defined := p.aliasLoc(int(use.start), int(use.number)); {
		case !defined:
			p.Errorf(Pos(use.start), "operation location alias was never defined")
		case use.op != nil:
			use.op.SetLoc(loc)
		case use.arg != nil:
			use.arg.SetLoc(loc)
		}
	}
}
