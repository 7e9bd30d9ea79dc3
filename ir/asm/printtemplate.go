package asm

import (
	"bytes"
	"math"
	"slices"
	"unsafe"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
)

// Most operations of a program differ from an earlier one only in the names of their operands and successors, and of a symbol
// that they refer to. So the text of an operation is kept as a template, with holes for those names, under its other
// attributes and its types.

const (
	maxTemplateTypes = 6
	maxHoles         = 6
	// templatesKept and templateTextKept bound all templates. When either is reached, they are forgotten.
	templatesKept    = 1 << 12
	templateTextKept = 384 << 10
	// opsBeforeTemplates keeps short texts from paying for the table.
	opsBeforeTemplates = 256
)

// A templateKey is all that the text of an operation follows from. It is compared without touching what it points to.
type templateKey struct {
	props *ir.Properties
	// shape packs the numbers of operands, results and successors, and whether the dialect is the default one.
	shape uint32
	types [maxTemplateTypes]uintptr // of the operands, then of the results
}

type template struct {
	key templateKey
	// model, if there is a hole for a symbol, is the operation that the template was made from.
	model    *ir.Operation
	start    uint32 // in templateCache.text
	length   uint16
	numHoles uint8
	holes    [maxHoles]hole
}

// A hole is a place in a template for the name of an operand or, counting on from those, a successor, or for symbolPart.
type hole struct {
	offset uint16
	part   uint8
}

const symbolPart = math.MaxUint8

type templateSlot struct {
	tag   uint16 // more bits of the hash
	place uint16 // in the list, from 1
}

// A templateCache holds the latest templates.
type templateCache struct {
	index  *[2 * templatesKept]templateSlot // a hash table
	list   []template
	text   []byte
	passed int // the operations that were written before there was an index

	// subject is the operation whose template is being made, if any. Its text is in the printer's buffer, and is in draft
	// as far as copied.
	subject *ir.Operation
	draft   template
	copied  int
	// symbol is the name that the subject refers to, until there is a hole for it.
	symbol string
}

// templated writes op as [Printer.opBody] does. It reports false, having written nothing, if op can have no template.
func (p *Printer) templated(op *ir.Operation) bool {
	c := &p.templates
	if c.index == nil {
		if c.passed++; c.passed < opsBeforeTemplates {
			return false
		}
		c.index = new([2 * templatesKept]templateSlot)
	}
	operands, results, successors := op.Operands(), op.Results(), op.NumSuccessors()
	if len(operands)+len(results) > maxTemplateTypes || len(operands)+successors > maxHoles {
		return false
	}
	var key templateKey
	key.props, key.shape = op.Properties(), uint32(len(operands)|len(results)<<8|successors<<16)
	if p.defaultDialect != "" && p.defaultDialect == op.Info().DialectName() {
		key.shape |= 1 << 24
	}
	for i := range operands {
		v := operands.At(i)
		if v == nil {
			return false
		}
		key.types[i] = ptrmap.Address(v.Type())
	}
	for i := range results {
		key.types[len(operands)+i] = ptrmap.Address(results[i].Type())
	}
	plan, hash := p.planOf(op.Info()), uint64(uintptr(unsafe.Pointer(key.props)))
	symbol := ""
	if plan.symbolSlot >= 0 {
		if ref, ok := op.Slot(plan.symbolSlot).(*ir.SymbolRefAttr); ok && ref.IsFlat() && ref.Root() != "" {
			symbol, hash = ref.Root(), hashOtherSlots(op, plan.symbolSlot)
		}
	}
	types := key.types[:len(operands)+len(results)]
	hash = (hash + uint64(key.shape)) * hashFactor
	for _, t := range types {
		hash = mixHash(hash, t)
	}
	var t *template
	for i, tag := hash>>48, uint16(hash>>32); ; i++ {
		slot := &c.index[i%uint64(len(c.index))]
		if slot.place == 0 {
			if plan.selfContained {
				p.makeTemplate(op, &key, symbol, slot, tag)
			}
			return plan.selfContained
		}
		if t = &c.list[slot.place-1]; slot.tag == tag && t.key.shape == key.shape && slices.Equal(t.key.types[:len(types)], types) &&
			(t.key.props == key.props || symbol != "" && t.model != nil && sameButForSlot(t.model, op, plan.symbolSlot)) {
			break
		}
	}
	text, done := c.text[t.start:][:t.length], uint16(0)
	for _, h := range t.holes[:t.numHoles] {
		p.piece(text[done:h.offset])
		done = h.offset
		switch i := int(h.part); {
		case i < len(operands):
			p.Value(operands.At(i))
		case i == symbolPart:
			p.SymbolName(symbol)
		default:
			p.Successor(op.Successor(i - len(operands)))
		}
	}
	p.piece(text[done:])
	return true
}

const hashFactor = 0x9E3779B97F4A7C15

func mixHash(hash uint64, address uintptr) uint64 {
	return (hash>>32 ^ hash ^ uint64(address)) * hashFactor
}

// hashOtherSlots returns a hash of the name of op and of its inherent attributes but for one.
func hashOtherSlots(op *ir.Operation, but int) uint64 {
	hash := uint64(op.Info().Index())
	for slot, a := range op.PresentSlots() {
		if slot != but {
			hash = mixHash(hash, ptrmap.Address(a))
		}
	}
	return hash
}

// sameButForSlot reports whether two operations have the same name and attributes, but for one that both have.
func sameButForSlot(a, b *ir.Operation, but int) bool {
	if a.Info() != b.Info() || a.Discardable() != b.Discardable() {
		return false
	}
	surplus := 0
	for slot, attr := range a.PresentSlots() {
		if surplus++; slot != but && ptrmap.Address(attr) != ptrmap.Address(b.Slot(slot)) {
			return false
		}
	}
	for range b.PresentSlots() {
		surplus--
	}
	return surplus == 0
}

// piece writes a stretch of a longer text. It copies more than it needs to where it can, since a fixed length takes no branch.
func (p *Printer) piece(text []byte) {
	const size = 64
	n := len(p.buf)
	if len(text) > size || cap(text) < size || cap(p.buf)-n < size {
		p.buf = append(p.buf, text...)
		return
	}
	from, to := (*[size]byte)(text[:size]), (*[size]byte)(p.buf[n:n+size])
	*(*[16]byte)(to[0:]), *(*[16]byte)(to[16:]) = [16]byte(from[0:]), [16]byte(from[16:])
	*(*[16]byte)(to[32:]), *(*[16]byte)(to[48:]) = [16]byte(from[32:]), [16]byte(from[48:])
	p.buf = p.buf[:n+len(text)]
}

// makeTemplate writes op, which refers to symbol unless that is empty, and puts its template in slot if it can have one.
func (p *Printer) makeTemplate(op *ir.Operation, key *templateKey, symbol string, slot *templateSlot, tag uint16) {
	c := &p.templates
	c.subject, c.draft, c.copied = op, template{key: *key, start: uint32(len(c.text))}, len(p.buf)
	if c.symbol = symbol; symbol != "" {
		c.draft.model = op
	}
	p.opBody(op)
	length := c.draftLength(p)
	sound := c.subject != nil && !p.outOfTurn && length <= maxCachedText
	if sound {
		c.text, c.draft.length = append(c.text, p.buf[c.copied:]...), uint16(length)
		// The symbol's name must be in its hole, and nowhere else.
		sound = symbol == "" || c.symbol == "" && printsBare(symbol) && !bytes.Contains(c.text[c.draft.start:], []byte(symbol))
	}
	if sound {
		c.list = append(c.list, c.draft)
		*slot = templateSlot{tag, uint16(len(c.list))}
	} else {
		c.text = c.text[:c.draft.start]
	}
	c.subject = nil
	c.makeRoom()
}

// makeRoom prepares for the next template. The storage takes its full size in one step, once a text has shown a need for it.
func (c *templateCache) makeRoom() {
	const few = 256
	switch {
	case len(c.list) == templatesKept || len(c.text) > templateTextKept:
		c.list, c.text = c.list[:0], c.text[:0]
		clear(c.index[:])
	case len(c.list) == few && cap(c.list) < templatesKept:
		c.list, c.text = slices.Grow(c.list, templatesKept-few), slices.Grow(c.text, templateTextKept+maxCachedText-len(c.text))
	}
}

func (c *templateCache) draftLength(p *Printer) int {
	return len(c.text) - int(c.draft.start) + len(p.buf) - c.copied
}

// valueHole writes the name of v, and leaves a hole for it in the template that is being made.
func (p *Printer) valueHole(v *ir.Value) {
	operands := p.templates.subject.Operands()
	p.hole(onlyIndex(len(operands), operands.At, v), 0, func() { p.Value(v) })
}

// successorHole is [Printer.valueHole] for a block.
func (p *Printer) successorHole(b *ir.Block) {
	op := p.templates.subject
	p.hole(onlyIndex(op.NumSuccessors(), op.Successor, b), op.NumOperands(), func() { p.Successor(b) })
}

// symbolHole is [Printer.valueHole] for the symbol that the subject refers to.
func (p *Printer) symbolHole(name string) {
	p.templates.symbol = ""
	p.hole(0, symbolPart, func() { p.SymbolName(name) })
}

// hole calls write for part first+i of the subject. If i is negative, the template is given up.
func (p *Printer) hole(i, first int, write func()) {
	c := &p.templates
	op, offset := c.subject, c.draftLength(p)
	if c.subject = nil; i < 0 || c.draft.numHoles == maxHoles || offset > math.MaxUint16 {
		write()
		return
	}
	c.text = append(c.text, p.buf[c.copied:]...)
	c.draft.holes[c.draft.numHoles] = hole{uint16(offset), uint8(first + i)}
	c.draft.numHoles++
	write()
	c.subject, c.copied = op, len(p.buf)
}

// onlyIndex returns the place of x in a list, or -1 unless it is there exactly once: of two places, it could not be told
// which is meant.
func onlyIndex[T comparable](n int, at func(int) T, x T) int {
	found := -1
	for i := range n {
		if at(i) == x {
			if found >= 0 {
				return -1
			}
			found = i
		}
	}
	return found
}
