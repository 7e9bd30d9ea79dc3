package asm

import (
	"cmp"
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// An alias is a name under which an element is written once, outside the operations.
type alias struct {
	element ir.Element
	stem    *aliasStem
	suffix  int32 // 0 for the stem alone
	// depth exceeds that of every alias that the element mentions.
	depth int32
	// deferred says that only the locations of operations mention the element, so that it is defined after them.
	deferred bool
	// hidden says that the alias is that of a type, and not yet defined.
	hidden bool
}

// An aliasStem is the name that a hook suggests for some elements.
type aliasStem struct {
	name   string
	isType bool
	rank   int // among the sorted stems
}

type aliasTable struct {
	sorted []alias
	places idTable[int32] // in sorted, from 1
}

// alias writes the alias of the element with an ID, and reports whether there is one.
func (p *Printer) alias(id uint32) bool {
	table := p.doc.aliases
	if table == nil {
		return false
	}
	place := table.places.get(id)
	if place == 0 || table.sorted[place-1].hidden {
		return false
	}
	p.aliasName(&table.sorted[place-1])
	return true
}

func (p *Printer) aliasName(a *alias) {
	if a.stem.isType {
		p.Byte('!')
	} else {
		p.Byte('#')
	}
	name := a.stem.name
	if p.Text(name); a.suffix > 0 {
		if asciiDigit(name[len(name)-1]) {
			p.Byte('_')
		}
		p.Uint(uint64(a.suffix))
	}
}

// aliasDefinitions writes those that stand after the operations, or those that stand before.
func (p *Printer) aliasDefinitions(deferred bool) {
	if p.doc.aliases == nil {
		return
	}
	sorted := p.doc.aliases.sorted
	// The definition of a type's alias changes the texts that follow it.
	isHidden := func(a alias) bool { return a.hidden && a.deferred == deferred }
	if len(sorted) >= fewestLines && !slices.ContainsFunc(sorted, isHidden) && p.mayShare() {
		p.share(len(sorted), linesInBatch, func(p *Printer, i int) { p.aliasDefinition(&sorted[i], deferred) })
		return
	}
	for i := range sorted {
		if p.aliasDefinition(&sorted[i], deferred); isHidden(sorted[i]) {
			sorted[i].hidden = false
		}
		p.flushIfFull()
	}
}

// aliasDefinition writes that of a, if it stands on the given side of the operations.
func (p *Printer) aliasDefinition(a *alias, deferred bool) {
	if a.deferred == deferred {
		p.aliasName(a)
		p.Text(" = ")
		p.spell(a.element, showType)
		p.Byte('\n')
	}
}

// newAliasTable orders aliases by depth, then types first, then by stem, then as given, and numbers them in that order.
func newAliasTable(found []alias, stems []*aliasStem) *aliasTable {
	slices.SortFunc(stems, func(a, b *aliasStem) int {
		switch {
		case a.isType == b.isType:
			return strings.Compare(a.name, b.name)
		case a.isType:
			return -1
		}
		return 1
	})
	for i, stem := range stems {
		stem.rank = i
	}
	byStem := sortByKey(found, len(stems), func(a *alias) int { return a.stem.rank })
	deepest := slices.MaxFunc(found, func(a, b alias) int { return cmp.Compare(a.depth, b.depth) }).depth
	t := &aliasTable{sorted: sortByKey(byStem, int(deepest)+1, func(a *alias) int { return int(a.depth) })}
	t.number(stems)
	return t
}

// sortByKey returns the aliases stably sorted by a key in [0, keys).
func sortByKey(aliases []alias, keys int, key func(*alias) int) []alias {
	starts := make([]int32, keys+1)
	for i := range aliases {
		starts[key(&aliases[i])+1]++
	}
	for k := range keys {
		starts[k+1] += starts[k]
	}
	sorted := make([]alias, len(aliases))
	for i := range aliases {
		k := key(&aliases[i])
		sorted[starts[k]] = aliases[i]
		starts[k]++
	}
	return sorted
}

// number gives each alias the first suffix that makes its name new. Types and attributes share the names.
func (t *aliasTable) number(stems []*aliasStem) {
	shared, counters := map[string]*int32{}, make([]*int32, len(stems))
	// A stem and a suffix can spell another name only if some stem ends in a digit. Otherwise counting is enough.
	var taken map[string]bool
	for i, stem := range stems {
		if shared[stem.name] == nil {
			shared[stem.name] = new(int32)
		}
		if counters[i] = shared[stem.name]; asciiDigit(stem.name[len(stem.name)-1]) && taken == nil {
			taken = map[string]bool{}
		}
	}
	var scratch Printer
	for i := range t.sorted {
		a := &t.sorted[i]
		*t.places.at(a.element.ID()) = int32(i + 1)
		for next := counters[a.stem.rank]; ; {
			a.suffix = *next
			if *next++; taken == nil {
				break
			}
			scratch.buf = scratch.buf[:0]
			scratch.aliasName(a)
			if name := string(scratch.buf[1:]); !taken[name] {
				taken[name] = true
				break
			}
		}
	}
}
