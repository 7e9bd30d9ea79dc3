package asm

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
)

func (p *Printer) spellAttr(a ir.Attribute, form elementForm) {
	if !p.attrValue(a, form) || form == hideType {
		return
	}
	if typed, ok := a.(ir.TypedAttr); ok {
		if t := typed.Type(); !ir.Is[*ir.NoneType](t) {
			p.Text(" : ")
			p.Type(t)
		}
	}
}

// attrValue writes an attribute up to its type, and reports whether the type, if there is one, needs saying.
func (p *Printer) attrValue(a ir.Attribute, form elementForm) (needsType bool) {
	switch a := a.(type) {
	case *ir.IntegerAttr:
		if a.IsBool() {
			p.boolean(a.Bool())
			return false
		}
		p.buf = a.Value().Append(p.buf, readsSigned(a.Type()))
		return form != hideDefaultType || !ir.IsSignlessInt(a.Type(), 64)
	case *ir.FloatAttr:
		var hex bool
		p.buf, hex = num.AppendMLIR(p.buf, a.Value())
		return form != hideDefaultType || hex || a.Value().Format() != ir.F64
	case *ir.StringAttr:
		p.Quoted(a.Value())
		return hasType(a)
	case *ir.UnitAttr:
		p.Text("unit")
	case *ir.TypeAttr:
		p.Type(a.Value())
	case *ir.SymbolRefAttr:
		p.symbolPath(a.Path())
	case *ir.ArrayAttr:
		p.Byte('[')
		for i, e := range a.Elems() {
			p.comma(i)
			p.attrAs(e, hideDefaultType)
		}
		p.Byte(']')
	case *ir.DictAttr:
		p.braced(a.Entries())
	case *ir.DistinctAttr:
		p.distinctAttr(a)
	case *ir.LocationAttr:
		if form == hideLocKeyword {
			p.bareLocation(a)
		} else {
			p.location(a, false)
		}
	case *ir.StridedLayoutAttr:
		p.stridedLayout(a)
	case *ir.DenseArrayAttr:
		p.denseArray(a)
	case ir.DialectElement:
		return !p.dialectElement('#', a, form)
	case ir.ElementsAttr:
		p.elementsAttr(a)
	case *ir.AffineMap:
		p.Text("affine_map<")
		p.AffineMap(a)
		p.Byte('>')
	case *ir.IntegerSet:
		p.Text("affine_set<")
		p.integerSet(a)
		p.Byte('>')
	}
	return true
}

// hasType is quicker than asking a string for its type, which has to look up none.
func hasType(a *ir.StringAttr) (typed bool) {
	a.VisitParts(func(ir.Element) { typed = true })
	return typed
}

func (p *Printer) boolean(v bool) {
	if v {
		p.Text("true")
	} else {
		p.Text("false")
	}
}

func readsSigned(t ir.Type) bool {
	i, ok := t.(*ir.IntegerType)
	return !ok || i.Signedness() != ir.Unsigned
}

func (p *Printer) symbolPath(path []*ir.StringAttr) {
	for i, name := range path {
		if i > 0 {
			p.Text("::")
		}
		p.SymbolName(name.Value())
	}
}

func (p *Printer) distinctAttr(a *ir.DistinctAttr) {
	p.Text("distinct[")
	if p.finder != nil {
		p.finder.spellsDistinct(a)
	} else if number := p.doc.numberDistinct; number != nil {
		p.Int(int64(number(a)))
	} else {
		p.Int(int64(p.doc.distinct.number(p, a)))
	}
	p.Text("]<")
	if !ir.Is[*ir.UnitAttr](a.Referenced()) {
		p.Attr(a.Referenced())
	}
	p.Byte('>')
}

func (p *Printer) stridedLayout(a *ir.StridedLayoutAttr) {
	p.Text("strided<[")
	for i, stride := range a.Strides() {
		p.comma(i)
		p.dimension(stride)
	}
	p.Byte(']')
	if a.Offset() != 0 {
		p.Text(", offset: ")
		p.dimension(a.Offset())
	}
	p.Byte('>')
}

func (p *Printer) braced(entries []ir.NamedAttr) {
	p.Byte('{')
	for i, e := range entries {
		p.comma(i)
		p.KeywordOrString(e.Name)
		p.entryValue(e.Value)
	}
	p.Byte('}')
}

// entryValue writes what follows a name in a dictionary.
func (p *Printer) entryValue(a ir.Attribute) {
	if _, isUnit := a.(*ir.UnitAttr); !isUnit {
		p.Text(" = ")
		p.Attr(a)
	}
}

// NamedAttrs writes a space and the attributes in braces, in the order given, or nothing if there are none.
func (p *Printer) NamedAttrs(attrs []ir.NamedAttr) {
	if len(attrs) > 0 {
		p.Byte(' ')
		p.braced(attrs)
	}
}

// AttrDict writes, as [Printer.NamedAttrs] does, the inherent and discardable attributes of op, sorted by name. It leaves
// out the native ones and those named.
func (p *Printer) AttrDict(op *ir.Operation, elided ...string) { p.opDictionary(op, " ", elided) }

// AttrDictWithKeyword is like [Printer.AttrDict], but writes "attributes" before the braces.
func (p *Printer) AttrDictWithKeyword(op *ir.Operation, elided ...string) {
	p.opDictionary(op, " attributes ", elided)
}

func (p *Printer) opDictionary(op *ir.Operation, prefix string, elided []string) {
	defs := op.Info().Def.Attrs
	plan := p.planOf(op.Info())
	shown, base := plan.shownSlots(defs, elided), len(p.dictionary)
	for _, e := range op.Discardable().Entries() {
		if !slices.Contains(elided, e.Name) {
			p.dictionary = append(p.dictionary, e)
		}
	}
	if len(p.dictionary) == base && len(shown) <= 64 {
		p.inherentDictionary(prefix, plan, op)
		return
	}
	for _, slot := range shown {
		if a := op.Slot(slot.index); a != nil {
			p.dictionary = append(p.dictionary, ir.NamedAttr{Name: defs[slot.index].Name, Value: a})
		}
	}
	if len(p.dictionary) > base {
		p.Text(prefix)
		p.popDictionary(base)
	}
}

// inherentDictionary writes the prefix and the slots that are not nil, if there are any. They need no sorting.
func (p *Printer) inherentDictionary(prefix string, plan *opPlan, op *ir.Operation) {
	var present uint64 // a bit for each of shown
	for slot := range op.PresentSlots() {
		if slot < len(plan.ranks) && plan.ranks[slot] >= 0 {
			present |= 1 << (plan.ranks[slot] & 63)
		}
	}
	if present == 0 {
		return
	}
	p.Text(prefix)
	p.Byte('{')
	for shown, i := plan.shown, 0; present != 0; present, i = present&(present-1), i+1 {
		slot := &shown[bits.TrailingZeros64(present)]
		p.comma(i)
		p.Text(slot.label)
		p.entryValue(op.Slot(slot.index))
	}
	p.Byte('}')
}

// popDictionary writes the scratch entries from base on, if any, sorted and in braces, and drops them.
func (p *Printer) popDictionary(base int) {
	if entries := p.dictionary[base:]; len(entries) > 0 {
		slices.SortFunc(entries, func(a, b ir.NamedAttr) int { return strings.Compare(a.Name, b.Name) })
		p.braced(entries)
		p.dictionary = p.dictionary[:base]
	}
}
