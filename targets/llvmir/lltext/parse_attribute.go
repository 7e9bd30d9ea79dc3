package lltext

import (
	"math"
	"slices"
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// attrGroup parses what follows the keyword attributes. As in LLVM, a second definition adds to the first.
func (p *parser) attrGroup() {
	id := p.takeMention(tokGroup, "the number of an attribute group")
	p.expect('=')
	p.expect('{')
	set := p.ownAttrs(nil)
	p.expect('}')
	if set == nil {
		failAt(id.pos, "attribute group has no attributes")
	}
	p.groups[id.number] = p.mergeAttrs(p.groups[id.number], set)
}

func (p *parser) mergeAttrs(set, later *lir.AttrSet) *lir.AttrSet {
	if set == nil {
		return later
	}
	return p.ctx.AddAttrs(set, later.All()...)
}

// functionAttrs parses the attributes of a function, a call or a variable. As in LLVM, a group that is not defined is
// empty.
func (p *parser) functionAttrs() *lir.AttrSet {
	var grouped *lir.AttrSet
	own := p.ownAttrs(&grouped)
	return p.mergeAttrs(own, grouped)
}

// ownAttrs returns the function attributes that are written out. It adds those of groups to grouped, unless that is nil.
func (p *parser) ownAttrs(grouped **lir.AttrSet) *lir.AttrSet {
	p.attrScratch = p.attrScratch[:0]
	start, anything := p.pos, everywhere(lir.ReadWrite)
	effects := anything
	for {
		if p.kind == tokGroup && grouped != nil {
			*grouped = p.mergeAttrs(*grouped, p.groups[uint32(p.number)])
			p.next()
		} else if limit, ok := oldMemoryAttr(p.currentWord()); ok {
			effects &= limit
			p.next()
		} else if !p.attr() {
			break
		}
	}
	if p.supplyTypes(start, nil); effects != anything {
		p.attrScratch = append(p.attrScratch, effects.Attr())
	}
	return p.ctx.Attrs(p.attrScratch...)
}

func everywhere(access lir.ModRef) (effects lir.MemoryEffects) {
	for loc := range lir.NumMemoryLocations {
		effects = effects.With(loc, access)
	}
	return effects
}

// valueAttrs parses the attributes of a parameter or a result.
func (p *parser) valueAttrs() *lir.AttrSet {
	start, pointee := p.pos, p.pointee
	if p.afterPointer != start {
		pointee = nil
	}
	p.attrScratch = p.attrScratch[:0]
	if !p.attr() {
		return nil
	}
	for more := true; more; {
		more = p.attr()
	}
	if p.supplyTypes(start, pointee) {
		return p.ctx.Attrs(p.attrScratch...)
	}
	if kind := p.attrScratch[0].Kind; len(p.attrScratch) == 1 && kind < lir.AttrByRef {
		if p.flagAttrs[kind] == nil {
			p.flagAttrs[kind] = p.ctx.Attrs(p.attrScratch...)
		}
		return p.flagAttrs[kind]
	}
	text := p.src[start:p.pos]
	set := p.attrCache[text]
	if set == nil {
		set = p.ctx.Attrs(p.attrScratch...)
		p.attrCache[text] = set
	}
	return set
}

// attr adds an attribute to attrScratch, and reports whether there was one.
func (p *parser) attr() bool {
	var a lir.Attr
	switch {
	case p.kind == tokString:
		if a = lir.StringAttr(p.str(), ""); p.eat('=') {
			a.Value = p.str()
		}
	case p.kind != tokWord:
		return false
	case p.eatWord("nocapture"):
		a = lir.Captures(lir.CaptureNone, lir.CaptureNone)
	default:
		if a.Kind = p.attrs.get(p.text); a.Kind == 0 {
			return false
		}
		if p.next(); a.Kind >= lir.AttrByRef {
			p.attrSuffix(&a)
		}
	}
	p.attrScratch = append(p.attrScratch, a)
	return true
}

// The arguments of uwtable.
const syncUnwindTable, asyncUnwindTable = 1, 2

// attrSuffix parses what follows the keyword of an attribute that has an argument.
func (p *parser) attrSuffix(a *lir.Attr) {
	switch {
	case a.Kind == lir.AttrUWTable && p.kind != '(':
		a.Int = asyncUnwindTable
	case a.Kind.TakesType() && p.kind != '(': // see supplyTypes
	case (a.Kind == lir.AttrAlignment || a.Kind == lir.AttrStackAlignment) && (p.eat('=') || p.kind == tokInt):
		a.Int = p.powerOfTwo()
	default:
		p.expect('(')
		p.attrArgument(a)
		p.expect(')')
	}
}

func (p *parser) attrArgument(a *lir.Attr) {
	switch pos := p.pos; a.Kind {
	case lir.AttrAlignment, lir.AttrStackAlignment:
		a.Int = p.powerOfTwo()
	case lir.AttrDereferenceable, lir.AttrDereferenceableOrNull:
		if a.Int = p.unsigned(math.MaxUint64); a.Int == 0 {
			failAt(pos, "dereferenceable bytes must be non-zero")
		}
	case lir.AttrUWTable:
		if a.Int = syncUnwindTable; !p.eatWord("sync") {
			p.expectWord("async")
			a.Int = asyncUnwindTable
		}
	case lir.AttrAllocKind:
		for name := range strings.SplitSeq(p.str(), ",") {
			a.Int |= maskNamed(pos, allocKindNames, name, "allockind")
		}
	case lir.AttrAllocSize:
		size, count := int(p.uint32()), -1
		if p.eat(',') {
			if count = int(p.uint32()); count == size {
				failAt(pos, "the indices of allocsize cannot refer to the same parameter")
			}
		}
		*a = lir.AllocSize(size, count)
	case lir.AttrVScaleRange:
		least := p.uint32()
		if *a = lir.VScaleRange(least, least); p.eat(',') {
			*a = lir.VScaleRange(least, p.uint32())
		}
	case lir.AttrCaptures:
		*a = p.captures()
	case lir.AttrMemory:
		*a = p.memoryEffects().Attr()
	case lir.AttrNoFPClass:
		a.Int = p.floatClasses()
	case lir.AttrRange:
		a.Ranges = []lir.Range{p.valueRange()}
	case lir.AttrInitializes:
		a.Ranges = p.byteRanges()
	default:
		a.Type = p.typ()
	}
}

func maskNamed(pos int, table []bitName, name, what string) uint64 {
	i := slices.IndexFunc(table, func(entry bitName) bool { return entry.name == name })
	if i < 0 {
		failAt(pos, "unknown %s %q", what, name)
	}
	return table[i].mask
}

// mask reads a keyword from a table.
func (l *lexer) mask(table []bitName, what string) uint64 {
	pos := l.pos
	return maskNamed(pos, table, l.take(tokWord, "a keyword"), what)
}

func (p *parser) floatClasses() (classes uint64) {
	if pos := p.pos; p.kind == tokInt {
		if classes = p.unsigned(floatClassNames[0].mask); classes == 0 {
			failAt(pos, "the mask of nofpclass cannot be empty")
		}
	} else {
		for classes == 0 || p.kind != ')' {
			classes |= p.mask(floatClassNames, "class of floats")
		}
	}
	return classes
}

func (p *parser) captures() lir.Attr {
	var other, returned lir.Capture
	current := &other
	for more := true; more; more = p.eat(',') {
		if pos := p.pos; p.kind == tokLabel || p.isWord("ret") {
			if p.tag() != "ret" || current == &returned {
				failAt(pos, "the only location in captures is one 'ret'")
			}
			current = &returned
		}
		if !p.eatWord("none") {
			*current |= lir.Capture(p.mask(captureNames, "way of capture"))
		}
	}
	if current == &other {
		returned = other
	}
	return lir.Captures(other, returned)
}

func (p *parser) memoryEffects() (effects lir.MemoryEffects) {
	located := false
	for more := true; more; more = p.eat(',') {
		pos := p.pos
		if slices.Contains(accessNames[:], p.currentWord()) {
			if located {
				failAt(pos, "the default access must come first")
			}
			effects = everywhere(p.access())
			continue
		}
		name := p.tag()
		loc := slices.Index(locationNames[:], name)
		if loc < 0 || name == "" {
			failAt(pos, "unknown memory location %q", name)
		}
		effects, located = effects.With(lir.MemoryLocation(loc), p.access()), true
	}
	return effects
}

func (p *parser) access() lir.ModRef {
	access := slices.Index(accessNames[:], p.currentWord())
	if access < 0 {
		p.expected("none, read, write or readwrite")
	}
	p.next()
	return lir.ModRef(access)
}

func (p *parser) valueRange() lir.Range {
	pos, t := p.here(), p.typ()
	if t.Kind() != lir.IntKind {
		failAt(pos, "a range must have an integer type")
	}
	r := p.bounds(t.Width())
	if r.Lower == r.Upper && !r.Lower.IsZero() {
		failAt(pos, "the ends of a range can be equal only if they are 0")
	}
	return r
}

func (p *parser) byteRanges() (ranges []lir.Range) {
	for more := true; more; more = p.eat(',') {
		pos := p.pos
		p.expect('(')
		r := p.bounds(64)
		p.expect(')')
		if r.Lower.Cmp(r.Upper, true) >= 0 || ranges != nil && r.Lower.Cmp(ranges[len(ranges)-1].Upper, true) <= 0 {
			failAt(pos, "the ranges of initializes must be in order, apart, and not empty")
		}
		ranges = append(ranges, r)
	}
	return ranges
}
