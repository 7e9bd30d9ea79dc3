package asm

import (
	"sync"

	"github.com/goir-dev/goir/ir"
)

// An elementForm says how much of a type or attribute is written.
type elementForm uint8

const (
	showType        elementForm = iota
	hideDefaultType             // leave out i64 and f64
	hideType
	hideMnemonic
	hideLocKeyword // for a location inside another
)

// Type writes a type, or its alias.
func (p *Printer) Type(t ir.Type) {
	if t == nil {
		p.Text("<<NULL TYPE>>")
		return
	}
	if id := t.ID(); !p.cached(id, showType) {
		p.element(t, id, showType)
	}
}

// Attr writes an attribute, or its alias.
func (p *Printer) Attr(a ir.Attribute) { p.attrAs(a, showType) }

// AttrWithoutType is like [Printer.Attr], but leaves out a constant's ": type".
func (p *Printer) AttrWithoutType(a ir.Attribute) { p.attrAs(a, hideType) }

func (p *Printer) attrAs(a ir.Attribute, form elementForm) {
	if a == nil {
		p.Text("<<NULL ATTRIBUTE>>")
		return
	}
	// There are very many symbols and strings, and each is soon written.
	switch a := a.(type) {
	case *ir.SymbolRefAttr:
		if p.finder == nil && !p.Elided() {
			p.symbolPath(a.Path())
		}
		return
	case *ir.StringAttr:
		if !hasType(a) {
			if p.finder == nil && !p.Elided() {
				p.Quoted(a.Value())
			}
			return
		}
	}
	if id := a.ID(); !p.cached(id, form) {
		p.element(a, id, form)
	}
}

// Stripped writes a dialect's type or attribute from after its mnemonic, or its alias. It writes the whole element if that
// is builtin, or if nothing follows the mnemonic.
func (p *Printer) Stripped(e ir.Element) {
	if id := e.ID(); !p.cached(id, hideMnemonic) {
		p.element(e, id, hideMnemonic)
	}
}

// A textCache remembers the latest texts, each in a slot that its ID picks. Its size is fixed: a program has few common
// elements, and any number of constants and symbols that it mentions once.
type textCache struct {
	elements *[1024]cachedElement
	misses   int
}

type cachedElement struct {
	id   uint32
	form elementForm
	text []byte
}

const (
	// missesBeforeCaching keeps short texts from paying for a cache.
	missesBeforeCaching = 64
	maxCachedText       = 16 << 10
)

// cacheSlot returns where the text of an element would be kept, or nil.
func (p *Printer) cacheSlot(id uint32) *cachedElement {
	// What is written inside a cycle depends on where the cycle was entered.
	if cache := p.texts.elements; cache != nil && len(p.cycles.open) == 0 {
		return &cache[id%uint32(len(cache))]
	}
	return nil
}

// cached writes an element if its text is at hand, and reports whether it was.
func (p *Printer) cached(id uint32, form elementForm) bool {
	slot := p.cacheSlot(id)
	if slot == nil || slot.id != id || slot.form != form {
		return false
	}
	if p.nesting == 0 || !p.Elided() {
		p.buf = append(p.buf, slot.text...)
	}
	return true
}

func (p *Printer) element(e ir.Element, id uint32, form elementForm) {
	if p.finder != nil {
		p.finder.visit(e, id, form)
		return
	}
	if p.Elided() || p.alias(id) {
		return
	}
	start := len(p.buf)
	p.spell(e, form)
	if slot := p.cacheSlot(id); slot != nil && p.mayCache(start) {
		slot.id, slot.form, slot.text = id, form, append(slot.text[:0], p.buf[start:]...)
	} else if p.texts.misses++; p.texts.misses == missesBeforeCaching {
		p.texts.elements = new([1024]cachedElement)
	}
}

// Elided reports whether a type or attribute has passed [ir.LimitExpansion], and if so writes a mark in place of its next
// part. Only a hook that writes parts by calling itself needs to ask.
func (p *Printer) Elided() bool {
	if p.nesting == 0 || int64(len(p.buf)-p.outermost) <= p.doc.maxExpansion && !p.doc.overflowed.Load() {
		return false
	}
	p.doc.overflowed.Store(true)
	p.Text("<<ELIDED>>")
	return true
}

// mayCache reports whether the text from start on is final and worth keeping.
func (p *Printer) mayCache(start int) bool {
	return p.nesting == 0 && !p.outOfTurn && len(p.buf)-start <= maxCachedText
}

// spell writes e itself, never its alias.
func (p *Printer) spell(e ir.Element, form elementForm) {
	// Aliases let a file nest elements as deeply as it is long, so memory, not the limit on one stack, must be the bound.
	const levelsOnOneStack = 1 << 13
	if p.nesting == 0 {
		p.outermost = len(p.buf)
	}
	if p.nesting++; p.nesting%levelsOnOneStack == 0 {
		var group sync.WaitGroup
		group.Go(func() { p.spell(e, form) })
		group.Wait()
	} else {
		switch e := e.(type) {
		case ir.Type:
			p.spellType(e, form)
		case ir.Attribute:
			p.spellAttr(e, form)
		}
	}
	p.nesting--
}

// dialectElement writes !dialect.text if the lexer can tell where that ends, and !dialect<text> otherwise. It reports whether
// it left out the prefix and the mnemonic instead.
func (p *Printer) dialectElement(sigil byte, e ir.DialectElement, form elementForm) (stripped bool) {
	start := len(p.buf)
	p.Byte(sigil)
	p.Text(e.DialectName())
	p.Byte('.')
	body := len(p.buf)
	p.dialectBody(e)
	text, name := p.buf[body:], 0
	for name < len(text) && nameByte(text[name]) {
		name++
	}
	if r, ok := e.(*ir.RecordAttr); ok && form == hideMnemonic {
		name = min(name, len(r.Def().Mnemonic)) // A format may start with a word and no space.
	}
	rest := text[name:]
	if form == hideMnemonic && len(rest) > 0 && !ir.Is[*ir.OpaqueType](e) && !ir.Is[*ir.OpaqueAttr](e) {
		p.buf = append(p.buf[:start], rest...)
		return true
	}
	if name == 0 || !asciiLetter(text[0]) || len(rest) > 0 && (rest[0] != '<' || rest[len(rest)-1] != '>') {
		p.buf[body-1] = '<'
		p.Byte('>')
	}
	return false
}

func (p *Printer) dialectBody(e ir.DialectElement) {
	switch e := e.(type) {
	case *ir.OpaqueType:
		p.Text(e.Text())
		return
	case *ir.OpaqueAttr:
		p.Text(e.Text())
		return
	}
	if hook := p.syntaxOfElement(e).Print; hook != nil && hook(p, e) {
		return
	}
	switch e := e.(type) {
	case *ir.RecordAttr:
		p.record(&e.Record)
	case *ir.RecordType:
		p.record(&e.Record)
	default:
		p.Text("<<UNKNOWN ELEMENT>>")
	}
}

func (p *Printer) syntaxOfElement(e ir.DialectElement) *DialectSyntax {
	if name := e.DialectName(); p.syntax == nil || name != p.syntaxOf {
		p.syntax, p.syntaxOf = &noDialectSyntax, name
		if d := e.Context().Dialect(name); d != nil {
			p.syntax = dialectSyntax(d)
		}
	}
	return p.syntax
}
