package lltext

import (
	"sync"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// vocabulary holds the keywords of the enumerations that are too long to search.
type vocabulary struct {
	opcodes     keywords[lir.Opcode]
	attrs       keywords[lir.AttrKind]
	conventions keywords[lir.CallingConv]
	nodeKinds   keywords[lir.NodeKind]
	linkages    keywords[lir.Linkage]
}

const lastNamedConvention = 127

var loadVocabulary = sync.OnceValue(func() *vocabulary {
	v := new(vocabulary)
	fillKeywords(&v.opcodes, lir.Ret, lir.DbgLabel)
	fillKeywords(&v.attrs, lir.AttrAllocAlign, lir.AttrString-1)
	fillKeywords(&v.conventions, lir.CallingConv(0), lastNamedConvention)
	fillKeywords(&v.nodeKinds, lir.DILocation, lir.NumNodeKinds-1)
	fillKeywords(&v.linkages, lir.External, lir.Common)
	return v
})

const keywordBits = 9

// keywords is a hash table of fewer than 256 words. They are fixed, so a hash of three bytes is good enough.
type keywords[E any] struct {
	slots   [1 << keywordBits]uint8 // one more than the place of an entry, or zero
	entries []keyword[E]
}

type keyword[E any] struct {
	word  string
	value E
}

func fillKeywords[E interface {
	~uint8 | ~uint16
	String() string
}](k *keywords[E], first, last E) {
	k.entries = make([]keyword[E], 0, last-first+1)
	for e := first; e <= last; e++ {
		if word := e.String(); word != "" {
			k.entries = append(k.entries, keyword[E]{word, e})
			*k.slot(word) = uint8(len(k.entries))
		}
	}
}

// slot returns the slot of a word that is not empty, or the free one where it belongs.
func (k *keywords[E]) slot(word string) *uint8 {
	n := len(word)
	sample := uint32(n) | uint32(word[0])<<8 | uint32(word[n/2])<<16 | uint32(word[n-1])<<24
	for i := sample * 0x9E3779B1 >> (32 - keywordBits); ; i++ {
		if slot := &k.slots[i%(1<<keywordBits)]; *slot == 0 || k.entries[*slot-1].word == word {
			return slot
		}
	}
}

func (k *keywords[E]) lookup(word string) (value E, ok bool) {
	if word != "" {
		if place := *k.slot(word); place != 0 {
			return k.entries[place-1].value, true
		}
	}
	return value, false
}

// get returns the zero value for what is no keyword.
func (k *keywords[E]) get(word string) E {
	value, _ := k.lookup(word)
	return value
}
