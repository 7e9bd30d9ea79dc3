package asm

import (
	"hash/maphash"
	"math/bits"
	"math/rand/v2"
)

// A table maps keys, whose hashes the caller gives, to values that never move. For a function with very many names it takes
// less than half the memory of a map of pointers, and growing it hashes nothing again. The zero value is empty.
type table[K comparable, V any] struct {
	slots []tableSlot // open addressing; the length is a power of two
	pages [][]tableEntry[K, V]
	count uint32
}

const (
	// pageSize is how many entries of a table are allocated at once.
	pageSize = 32
	// probeStep is odd, so it reaches every slot, and steps over the run of ten that a series of names takes.
	probeStep = 11
)

type tableSlot struct {
	hash  uint32
	place uint32 // of the entry, from one
}

type tableEntry[K comparable, V any] struct {
	key   K
	value V
}

// find returns the value of a key, or nil.
func (t *table[K, V]) find(key K, hash uint32) *V {
	if len(t.slots) == 0 {
		return nil
	}
	for i, mask := hash, uint32(len(t.slots)-1); ; i += probeStep {
		slot := t.slots[i&mask]
		if slot.place == 0 {
			return nil
		}
		if slot.hash == hash {
			if e := &t.pages[(slot.place-1)/pageSize][(slot.place-1)%pageSize]; e.key == key {
				return &e.value
			}
		}
	}
}

// add enters a key that is not in the table, and returns its value, which is zero.
func (t *table[K, V]) add(key K, hash uint32) *V {
	if 4*int(t.count) >= 3*len(t.slots) {
		old := t.slots
		t.slots = make([]tableSlot, max(2*len(old), 2*pageSize))
		for _, slot := range old {
			if slot.place != 0 {
				t.settle(slot)
			}
		}
	}
	if t.count%pageSize == 0 {
		t.pages = append(t.pages, make([]tableEntry[K, V], pageSize))
	}
	e := &t.pages[t.count/pageSize][t.count%pageSize]
	e.key = key
	t.count++
	t.settle(tableSlot{hash, t.count})
	return &e.value
}

func (t *table[K, V]) settle(slot tableSlot) {
	i, mask := slot.hash, uint32(len(t.slots)-1)
	for t.slots[i&mask].place != 0 {
		i += probeStep
	}
	t.slots[i&mask] = slot
}

// The seeds keep an input from being made to collide.
var (
	textSeed = maphash.MakeSeed()
	wordSeed = rand.Uint64()
)

func hashText(text string) uint32 { return uint32(maphash.String(textSeed, text)) }

const hashMultiplier = 0x9E3779B97F4A7C15

func mixWord(word uint64) uint64 {
	high, low := bits.Mul64(word, hashMultiplier)
	return high ^ low
}

func hashWord(word uint64) uint32 { return uint32(mixWord(word^wordSeed) * hashMultiplier >> 32) }

// A nameSpan is the extent of the name of a value or a block in the source, with its prefix.
type nameSpan struct{ start, end uint32 }

// meanings is a table keyed by names. Most fit in a machine word. The last character is added to the hash of the rest, so
// that names which follow one another, such as t10 and t11, are near each other in memory.
type meanings[V any] struct {
	short table[uint64, V]
	long  table[string, V]
}

// at returns the meaning of a name in the text of p, which is zero if the name is new.
func (t *meanings[V]) at(p *Parser, name nameSpan) *V {
	length := name.end - name.start - 1
	if length > wordSize {
		text := p.src[name.start+1 : name.end]
		hash := hashText(text[:length-1]) + uint32(text[length-1])
		if v := t.long.find(text, hash); v != nil {
			return v
		}
		return t.long.add(text, hash)
	}
	var word uint64
	if name.end >= wordSize {
		word = firstBytes(bits.ReverseBytes64(wordAt(p.src, int(name.end-wordSize))), int(length))
	} else {
		for _, c := range []byte(p.src[name.start+1 : name.end]) {
			word = word<<8 | uint64(c)
		}
	}
	hash := hashWord(word>>8) + uint32(byte(word))
	if v := t.short.find(word, hash); v != nil {
		return v
	}
	return t.short.add(word, hash)
}
