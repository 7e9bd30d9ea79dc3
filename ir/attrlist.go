package ir

import (
	"iter"
	"math/bits"
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
)

// An attrList is a list of attributes in which the nil ones take no room. Most slots of an operation are nil, as are many
// parameters of a record.
type attrList struct {
	stored []Attribute
	absent uint64 // a bit for each of the first 64 that is nil; later ones are stored, nil or not
}

// packAttrs returns the list of n attributes, stored in the empty buffer. Where given, which may be short, has none, it takes
// the stored default, unless defaults is nil.
func packAttrs(buffer []Attribute, n int, given []Attribute, defaults *slotFacts) attrList {
	masked := min(n, 64)
	var present uint64
	// With no branch on each attribute, a long list of which few are there is soon passed.
	for _, a := range slices.Backward(given[:min(len(given), masked)]) {
		var bit uint64
		if a != nil {
			bit = 1
		}
		present = present<<1 | bit
	}
	if defaults != nil {
		present |= defaults.hasStored
	}
	pick := func(i int) Attribute {
		switch {
		case i < len(given) && given[i] != nil:
			return given[i]
		case defaults != nil && i < len(defaults.stored):
			return defaults.stored[i]
		}
		return nil
	}
	for rest := present; rest != 0; rest &= rest - 1 {
		buffer = append(buffer, pick(bits.TrailingZeros64(rest)))
	}
	for i := masked; i < n; i++ {
		buffer = append(buffer, pick(i))
	}
	return attrList{buffer, ^present & (1<<uint(masked) - 1)}
}

func (l *attrList) len() int { return len(l.stored) + bits.OnesCount64(l.absent) }

func (l *attrList) at(i int) Attribute {
	bit := uint64(1) << uint(i)
	if l.absent&bit != 0 {
		return nil
	}
	return l.stored[i-bits.OnesCount64(l.absent&(bit-1))]
}

// present yields the attributes that are not nil, each with its place.
func (l *attrList) present() iter.Seq2[int, Attribute] {
	return func(yield func(int, Attribute) bool) {
		places := ^l.absent
		for j, a := range l.stored {
			i := bits.TrailingZeros64(places)
			if places == 0 {
				i = j + bits.OnesCount64(l.absent)
			}
			if places &= places - 1; a != nil && !yield(i, a) {
				return
			}
		}
	}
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
		h = h.word(uint64(ptrmap.Address(a)))
	}
	return h
}
