package ir

import (
	"iter"
	"slices"
	"sync/atomic"
)

// Properties is an operation's name and all its attributes: the inherent ones in their slots, and the discardable
// ones in a dictionary. It is immutable and uniqued. The many loads or additions of a program share a few, so their
// attributes cost one pointer each and are checked once; work that depends on attributes alone can be cached by its ID.
type Properties struct {
	node
	info        *OpInfo
	traits      Traits // those of info, a step closer
	slots       attrList
	discardable *DictAttr
	verified    atomic.Bool // whether the slots met their constraints
}

// absence says what a nil slot means where the definition has a default that is stored.
type absence bool

const (
	keepAbsent  absence = false
	takeDefault absence = true
)

// properties returns the properties with the given slots. With takeDefault, trailing nil ones may be missing.
func (a *Arena) properties(info *OpInfo, slots []Attribute, discardable *DictAttr, absent absence) *Properties {
	facts := info.slotFacts()
	stored, defaults := facts.stored, facts
	if absent == keepAbsent {
		defaults = nil
	}
	if discardable.Len() > 0 {
		return a.uniqueProperties(info, slots, defaults, discardable)
	}
	// Most operations have nothing but the stored defaults, and need no lookup.
	for i, slot := range slots {
		if slot == nil && absent == takeDefault {
			continue
		}
		var usual Attribute
		if i < len(stored) {
			usual = stored[i]
		}
		if slot != usual {
			return a.uniqueProperties(info, slots, defaults, nil)
		}
	}
	p := info.plain.Load()
	if p == nil {
		p = a.uniqueProperties(info, nil, facts, nil)
		info.plain.Store(p)
	}
	return p
}

func (a *Arena) uniqueProperties(info *OpInfo, slots []Attribute, defaults *slotFacts, discardable *DictAttr) *Properties {
	// An unregistered operation has one slot, if anything stood between its angle brackets.
	n := max(len(info.Def.Attrs), len(slots))
	for n > len(info.Def.Attrs) && slots[n-1] == nil {
		n--
	}
	list := packAttrs(make([]Attribute, 0, 24), n, slots, defaults)
	hash := list.hash(a.ctx.uniquer.salt.word(uint64(info.id)))
	if discardable != nil {
		hash = hash.word(uint64(discardable.id))
	}
	parts := list.stored
	if slot := info.slotFacts().wellKnown[symbolName]; slot >= 0 && list.at(slot) != nil {
		parts = []Attribute{list.at(slot)} // Few others have this part, so its list has room.
	}
	at := listedUnder(parts, hash)
	same := func(n *node) bool {
		p, ok := n.self.(*Properties)
		return ok && p.info == info && p.discardable == discardable && p.slots.equal(&list)
	}
	if n := a.ctx.uniquer.find(at, same); n != nil {
		return n.self.(*Properties)
	}
	p := &cut(a, &a.props, 1)[0]
	p.info, p.traits, p.slots, p.discardable = info, info.Def.Traits, a.keep(&list), discardable
	return a.add(p, &p.node, at, same).(*Properties)
}

// VisitParts implements [Composite]: it visits the inherent attributes, and the dictionary of the others.
func (p *Properties) VisitParts(visit func(Element)) {
	visitAll(p.slots.stored, visit)
	if p.discardable != nil {
		visit(p.discardable)
	}
}

// String names the kind of element: properties have no text apart from their operation.
func (p *Properties) String() string { return "<properties>" }

// Properties returns all the attributes as one value. Two operations have the same one exactly if they have the same name
// and attributes.
func (op *Operation) Properties() *Properties { return op.props }

// Slots returns the inherent attributes in the order of the definition, nil where absent. They must not be changed. An
// unregistered operation has at most one slot, holding its properties as they were written. It may allocate, which
// [Operation.Slot] does not.
func (op *Operation) Slots() []Attribute { return op.props.slots.all() }

// Slot returns the inherent attribute in a slot, or nil.
func (op *Operation) Slot(i int) Attribute { return op.props.slots.at(i) }

// PresentSlots yields the inherent attributes that are not nil, each with its slot, in the order of the definition.
func (op *Operation) PresentSlots() iter.Seq2[int, Attribute] { return op.props.slots.present() }

// SetSlot changes the inherent attribute in a slot; nil removes it.
func (op *Operation) SetSlot(i int, a Attribute) {
	slots := op.props.slots.appendTo(make([]Attribute, 0, 64))
	slots[i] = a
	op.props = op.Context().arena().properties(op.props.info, slots, op.props.discardable, keepAbsent)
}

// Discardable returns the attributes that the definition does not name, or nil if there are none.
func (op *Operation) Discardable() *DictAttr { return op.props.discardable }

// SetDiscardable replaces the attributes that the definition does not name.
func (op *Operation) SetDiscardable(d *DictAttr) {
	slots := op.props.slots.appendTo(make([]Attribute, 0, 64))
	op.props = op.Context().arena().properties(op.props.info, slots, d, keepAbsent)
}

// Attr returns the inherent or discardable attribute with a name, or nil.
func (op *Operation) Attr(name string) Attribute {
	if slot := op.props.info.Def.Slot(name); slot >= 0 {
		return op.Slot(slot)
	}
	return op.undefinedAttr(name)
}

// A wellKnown is an attribute that symbols or functions of any dialect have.
type wellKnown uint8

const (
	symbolName wellKnown = iota
	symbolVisibility
	functionType
	argAttrs
	resAttrs
)

var wellKnownNames = [...]string{SymbolNameAttr, SymbolVisibilityAttr, "function_type", "arg_attrs", "res_attrs"}

// wellKnownAttr is [Operation.Attr] without a search for the slot.
func (op *Operation) wellKnownAttr(which wellKnown) Attribute {
	if slot := op.props.info.slotFacts().wellKnown[which]; slot >= 0 {
		return op.Slot(slot)
	}
	return op.undefinedAttr(wellKnownNames[which])
}

// undefinedAttr returns the attribute with a name that the definition does not have, or nil.
func (op *Operation) undefinedAttr(name string) Attribute {
	if !op.props.info.Registered() && op.props.slots.len() > 0 {
		if d, _ := op.Slot(0).(*DictAttr); d.Get(name) != nil {
			return d.Get(name)
		}
	}
	return op.props.discardable.Get(name)
}

// SetAttr changes the inherent or discardable attribute with a name; nil removes it.
func (op *Operation) SetAttr(name string, a Attribute) {
	if slot := op.props.info.Def.Slot(name); slot >= 0 {
		op.SetSlot(slot, a)
		return
	}
	op.SetDiscardable(op.Context().Dict(append(slices.Clip(op.Discardable().Entries()), NamedAttr{name, a})...))
}

// AppendAttrs appends the inherent and discardable attributes, sorted by name, to dst.
func (op *Operation) AppendAttrs(dst []NamedAttr) []NamedAttr {
	start := len(dst)
	for i, a := range op.PresentSlots() {
		if defs := op.props.info.Def.Attrs; i < len(defs) {
			dst = append(dst, NamedAttr{defs[i].Name, a})
		}
	}
	dst = append(dst, op.Discardable().Entries()...)
	slices.SortFunc(dst[start:], compareNames)
	return dst
}
