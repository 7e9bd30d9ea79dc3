package asm

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/wellformed"
)

// An opDict is what the text of a dictionary means to the operations of one name. It is never made an attribute, since its
// entries go their separate ways.
type opDict struct {
	info    *ir.OpInfo
	entries []opDictEntry
}

type opDictEntry struct {
	ir.NamedAttr
	slot int // negative for a discardable attribute
}

// AttrDict reads a dictionary if there is one, and sorts its entries into s: inherent ones by slot, the rest as discardable.
func (p *Parser) AttrDict(s *ir.OpState) {
	if p.tok != LBrace {
		return
	}
	start, guess := p.start, p.dictGuess()
	hash := hashText(guess) ^ hashWord(uint64(ptrmap.Address(any(s.Info))))
	known := p.opDicts.find(guess, hash)
	if known != nil && known.info == s.Info {
		addEntries(s, known.entries)
		p.seek(start + len(guess))
		return
	}
	named := p.dictEntries(make([]ir.NamedAttr, 0, 16))
	slices.SortFunc(named, func(a, b ir.NamedAttr) int { return strings.Compare(a.Name, b.Name) })
	entries := make([]opDictEntry, 0, 16)
	for _, entry := range named {
		entries = append(entries, opDictEntry{entry, wellformed.DictSlot(s.Info.Def, entry.Name)})
	}
	if addEntries(s, entries); known == nil && p.prevEnd == start+len(guess) && p.seenBefore(hash) {
		if p.opDicts.count == maxMemoSize {
			p.opDicts = table[string, opDict]{}
		}
		*p.opDicts.add(strings.Clone(guess), hash) = opDict{s.Info, slices.Clone(entries)}
	}
}

func addEntries(s *ir.OpState, entries []opDictEntry) {
	for i := range entries {
		if e := &entries[i]; e.slot >= 0 {
			s.SetSlot(e.slot, e.Value)
		} else {
			s.Attrs = append(s.Attrs, e.NamedAttr)
		}
	}
}

// AttrDictWithKeyword is AttrDict for a dictionary that the keyword "attributes" introduces.
func (p *Parser) AttrDictWithKeyword(s *ir.OpState) {
	if p.AcceptKeyword("attributes") {
		p.AttrDict(s)
	}
}
