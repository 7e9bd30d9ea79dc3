package asm

import "hash/maphash"

// A textTable maps texts to values that never move. For a function with very many names it takes a third of the memory of a
// map of pointers, and growing it hashes nothing again. The zero value is empty.
type textTable[V any] struct {
	slots []textSlot // open addressing; the length is a power of two
	pages []*[pageSize]textEntry[V]
	count uint32
}

// pageSize is how many entries of a table are allocated at once.
const pageSize = 32

type textSlot struct {
	hash  uint32
	place uint32 // of the entry, from one
}

type textEntry[V any] struct {
	text  string
	value V
}

var textSeed = maphash.MakeSeed()

func hashText(text string) uint32 { return uint32(maphash.String(textSeed, text)) }

// find returns the value of a text with the given hash, or nil.
func (t *textTable[V]) find(text string, hash uint32) *V {
	if len(t.slots) == 0 {
		return nil
	}
	for i, mask := hash, uint32(len(t.slots)-1); ; i++ {
		slot := t.slots[i&mask]
		if slot.place == 0 {
			return nil
		}
		if slot.hash == hash {
			if e := &t.pages[(slot.place-1)/pageSize][(slot.place-1)%pageSize]; e.text == text {
				return &e.value
			}
		}
	}
}

// add enters a text that is not in the table, and returns its value, which is zero.
func (t *textTable[V]) add(text string, hash uint32) *V {
	if 4*int(t.count) >= 3*len(t.slots) {
		old := t.slots
		t.slots = make([]textSlot, max(2*len(old), 2*pageSize))
		for _, slot := range old {
			if slot.place != 0 {
				t.settle(slot)
			}
		}
	}
	if t.count%pageSize == 0 {
		t.pages = append(t.pages, new([pageSize]textEntry[V]))
	}
	e := &t.pages[t.count/pageSize][t.count%pageSize]
	e.text = text
	t.count++
	t.settle(textSlot{hash, t.count})
	return &e.value
}

func (t *textTable[V]) settle(slot textSlot) {
	i, mask := slot.hash, uint32(len(t.slots)-1)
	for t.slots[i&mask].place != 0 {
		i++
	}
	t.slots[i&mask] = slot
}

// at returns the value of a text, which is entered if it is new.
func (t *textTable[V]) at(text string) *V {
	hash := hashText(text)
	if v := t.find(text, hash); v != nil {
		return v
	}
	return t.add(text, hash)
}
