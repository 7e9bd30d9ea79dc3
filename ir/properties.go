package ir

import (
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
	slots       []Attribute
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
func (info *OpInfo) properties(slots []Attribute, discardable *DictAttr, absent absence) *Properties {
	key := make(Key, 0, 128).tag(tagProperties).id(info.id)
	if discardable.Len() == 0 {
		key, discardable = key.id(0), nil
	} else {
		key = key.id(discardable.id)
	}
	// The key lists only what differs from the stored defaults, so most operations need no lookup at all.
	stored, bare := info.slotFacts().stored, discardable == nil
	for i, a := range slots {
		if a == nil && absent == takeDefault {
			continue
		}
		var usual Attribute
		if i < len(stored) {
			usual = stored[i]
		}
		if a != usual {
			key, bare = append(key, byte(i), byte(i>>8)).attr(a), false
		}
	}
	if p := info.plain.Load(); bare && p != nil {
		return p
	}
	p := Unique(info.ctx, key, func() *Properties {
		// An unregistered operation has one slot, for whatever stood between its angle brackets.
		p := &Properties{info: info, traits: info.Def.Traits, discardable: discardable}
		p.slots = make([]Attribute, max(len(info.Def.Attrs), len(slots)))
		copy(p.slots, slots)
		for i, usual := range stored {
			if usual != nil && p.slots[i] == nil && absent == takeDefault {
				p.slots[i] = usual
			}
		}
		return p
	})
	if bare {
		info.plain.Store(p)
	}
	return p
}

// VisitParts implements [Composite]: it visits the inherent attributes, and the dictionary of the others.
func (p *Properties) VisitParts(visit func(Element)) {
	for _, a := range p.slots {
		if a != nil {
			visit(a)
		}
	}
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
// unregistered operation has at most one slot, holding its properties as they were written.
func (op *Operation) Slots() []Attribute { return op.props.slots }

// Slot returns the inherent attribute in a slot, or nil.
func (op *Operation) Slot(i int) Attribute { return op.props.slots[i] }

// SetSlot changes the inherent attribute in a slot; nil removes it.
func (op *Operation) SetSlot(i int, a Attribute) {
	slots := append(make([]Attribute, 0, 64), op.props.slots...)
	slots[i] = a
	op.props = op.props.info.properties(slots, op.props.discardable, keepAbsent)
}

// Discardable returns the attributes that the definition does not name, or nil if there are none.
func (op *Operation) Discardable() *DictAttr { return op.props.discardable }

// SetDiscardable replaces the attributes that the definition does not name.
func (op *Operation) SetDiscardable(d *DictAttr) {
	op.props = op.props.info.properties(op.props.slots, d, keepAbsent)
}

// Attr returns the inherent or discardable attribute with a name, or nil.
func (op *Operation) Attr(name string) Attribute {
	if slot := op.props.info.Def.Slot(name); slot >= 0 {
		return op.Slot(slot)
	}
	return op.undefinedAttr(name)
}

// undefinedAttr returns the attribute with a name that the definition does not have, or nil.
func (op *Operation) undefinedAttr(name string) Attribute {
	if !op.props.info.Registered() && len(op.props.slots) > 0 {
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
	for i := range op.props.info.Def.Attrs {
		if a := op.Slot(i); a != nil {
			dst = append(dst, NamedAttr{op.props.info.Def.Attrs[i].Name, a})
		}
	}
	dst = append(dst, op.Discardable().Entries()...)
	slices.SortFunc(dst[start:], compareNames)
	return dst
}
