package asm

import (
	"strings"

	"github.com/goir-dev/goir/ir"
)

// aliasState is the part of a Parser that defines and looks up aliases.
type aliasState struct {
	attrAliases aliasLookup
	typeAliases aliasLookup // each value is a TypeAttr
	locSeries   *aliasSeries
	aliasLookahead
}

// attrAlias returns the value of the attribute alias whose # is at offset i, or nil if it is not defined before that, and the end of
// its name.
func (p *Parser) attrAlias(i int) (value ir.Attribute, end int) {
	e, end := p.attrAliases.findAt(p.src, i)
	if value = e.valueAt(i); value == nil && len(p.earlierChunks) > 0 {
		p.awaitEarlierChunks()
		return p.attrAlias(i)
	}
	return value, end
}

// aliasDefinition reads #name = attribute, or !name = type, and maybe more definitions after it.
func (p *Parser) aliasDefinition() {
	if p.tok == BangIdent {
		p.defineAlias(&p.typeAliases, "type", func() ir.Attribute { return ir.NewTypeAttr(p.Type()) })
	} else if !p.readAliasRun() {
		p.defineAlias(&p.attrAliases, "attribute", p.Attr)
	}
	p.release(releaseSize)
}

func (p *Parser) defineAlias(aliases *aliasLookup, kind string, read func() ir.Attribute) {
	name := p.Text()[1:]
	if strings.IndexByte(name, '.') >= 0 {
		p.Errorf(p.Pos(), "%s names with a '.' are reserved for dialect-defined names", kind)
	}
	e := aliases.addEntry(name, len(p.src))
	if e.end.Load() != 0 {
		p.Errorf(p.Pos(), "redefinition of %s alias id '%s'", kind, name)
	}
	p.Next()
	p.Expect(Equal)
	p.unmemoized = p.start
	value := read()
	e.define(value, p.prevEnd)
}

// readAliases reads the attribute aliases that are defined from c.next on and start no later than limit. It stops before any
// that is not spaced as printers do it, or whose name is wrong.
func (p *Parser) readAliases(c *aliasChunk, limit int) {
	const equals = " = "
	for c.next <= limit && byteAt(p.src, c.next) == '#' {
		e, end := p.attrAliases.findAt(p.src, c.next)
		if !strings.HasPrefix(p.src[end:], equals) {
			return
		}
		if e == nil {
			name := p.src[c.next+1 : end]
			if name == "" || strings.IndexByte(name, '.') >= 0 {
				return
			}
			e = p.attrAliases.addEntry(name, len(p.src))
		}
		if e.end.Load() != 0 {
			return
		}
		start := end + len(equals)
		value, end := p.flatAttr(start)
		if value == nil {
			p.seek(start - len(" ")) // from the end of the last token, where an error may stand
			p.unmemoized = p.start
			value = p.Attr()
			end = p.prevEnd
		}
		if !e.define(value, end) {
			return
		}
		if c.end, c.next = end, tokenStart(p.src, end); p.speculative {
			c.defined = append(c.defined, e)
		}
	}
}
