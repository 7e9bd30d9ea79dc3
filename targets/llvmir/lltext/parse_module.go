package lltext

import (
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// setting parses a line that describes the whole module.
func (p *parser) setting() {
	m := p.module
	switch {
	case p.eatWord("source_filename"):
		p.expect('=')
		m.SourceFilename = p.str()
	case p.eatWord("module"):
		p.expectWord("asm")
		p.assembly.WriteString(p.str())
		if text := p.assembly.String(); text != "" && !strings.HasSuffix(text, "\n") {
			p.assembly.WriteByte('\n')
		}
		m.InlineAsm = p.assembly.String()
	case p.eatWord("target") && p.eatWord("triple"):
		p.expect('=')
		m.Triple = p.str()
	case p.eatWord("datalayout"):
		p.expect('=')
		pos := p.pos
		layout, err := p.ctx.ParseDataLayout(p.str())
		if err != nil {
			failAt(pos, "%v", err)
		}
		m.Layout = layout
	default:
		p.expected("'triple' or 'datalayout'")
	}
}

func (p *parser) comdatOrGroup() {
	if p.eatWord("attributes") {
		p.attrGroup()
		return
	}
	name := p.takeMention(tokComdat, "a comdat")
	p.expect('=')
	p.expectWord("comdat")
	if p.comdats[name.name] != nil {
		failAt(name.pos, "redefinition of comdat '$%v'", name)
	}
	c := p.module.Comdat(name.name)
	c.Selection = expectEnum(&p.lexer, lir.SelectAny, lir.SelectSameSize, "a selection kind")
	p.comdats[name.name] = c
}

// ignoredEntity parses an entry of a summary, or the order of the uses of a constant or a block.
func (p *parser) ignoredEntity() {
	switch {
	case p.isWord("uselistorder"):
		p.useListOrder()
	case p.eatWord("uselistorder_bb"):
		p.global()
		p.expect(',')
		p.take(tokLocal, "the name of a block")
		p.permutation()
	default:
		p.summaryEntry()
	}
}

func (p *parser) summaryEntry() {
	p.next()
	p.expect('=')
	pos := p.pos
	switch tag := p.tag(); tag {
	case "flags", "blockcount":
		p.take(tokInt, "an integer")
	case "gv", "module", "typeid", "typeidCompatibleVTable":
		if p.kind != '(' {
			p.expected("'('")
		}
		p.skipGroup()
	default:
		failAt(pos, "unknown kind of summary entry %q", tag)
	}
}

// tag reads a keyword and a colon, which may stand apart.
func (p *parser) tag() string {
	if p.kind == tokLabel {
		return p.take(tokLabel, "")
	}
	word := p.take(tokWord, "a keyword")
	p.expect(':')
	return word
}

func (p *parser) useListOrder() {
	p.expectWord("uselistorder")
	p.typedValue()
	p.permutation()
}

// permutation reads the end of a use-list order.
func (p *parser) permutation() {
	p.expect(',')
	pos := p.pos
	p.expect('{')
	var order []uint32
	for p.more(len(order), '}') {
		order = append(order, p.uint32())
	}
	seen, moves := make([]bool, len(order)), false
	for i, index := range order {
		if uint(index) >= uint(len(order)) || seen[index] {
			failAt(pos, "the indices of a uselistorder must be distinct, and less than their number")
		}
		seen[index], moves = true, moves || int(index) != i
	}
	if !moves {
		failAt(pos, "the indices of a uselistorder must change the order")
	}
}
