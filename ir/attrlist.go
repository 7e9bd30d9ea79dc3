package ir

import (
	"math/bits"
	"slices"
)

// An attrList is a list of attributes in which the nil ones take no room. Most slots of an operation are nil, as are many
// parameters of a record.
type attrList struct {
	stored []Attribute
	absent uint64 // a bit for each of the first 64 that is nil; later ones are stored, nil or not
}

// packAttrs returns the list of n attributes, stored in the empty buffer. Where given has none, it takes that of defaults.
// Either may be short.
func packAttrs(buffer []Attribute, n int, given, defaults []Attribute) attrList {
	var absent uint64
	for i := range n {
		var a Attribute
		if i < len(given) {
			a = given[i]
		}
		if a == nil && i < len(defaults) {
			a = defaults[i]
		}
		if a == nil && i < 64 {
			absent |= 1 << uint(i)
		} else {
			buffer = append(buffer, a)
		}
	}
	return attrList{buffer, absent}
}

func (l *attrList) len() int { return len(l.stored) + bits.OnesCount64(l.absent) }

func (l *attrList) at(i int) Attribute {
	bit := uint64(1) << uint(i)
	if l.absent&bit != 0 {
		return nil
	}
	return l.stored[i-bits.OnesCount64(l.absent&(bit-1))]
}

// all returns the attributes with the nil ones in their places. They must not be changed.
func (l *attrList) all() []Attribute {
	if l.absent == 0 {
		return l.stored
	}
	return l.appendTo(make([]Attribute, 0, l.len()))
}

func (l *attrList) appendTo(dst []Attribute) []Attribute {
	for i := range l.len() {
		dst = append(dst, l.at(i))
	}
	return dst
}

func (l *attrList) equal(m *attrList) bool {
	return l.absent == m.absent && slices.Equal(l.stored, m.stored)
}

func (l *attrList) hash(h partsHash) partsHash {
	h = h.word(l.absent)
	for _, a := range l.stored {
		if a != nil {
			h = h.word(uint64(a.ID()))
		}
	}
	return h
}
