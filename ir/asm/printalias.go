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
	id      uint32 // of the element
	// distinct bounds, in the table's list, the distinct attributes that the definition spells.
	distinct struct{ start, end int32 }
	// depth exceeds that of every alias that the element mentions.
	depth int32
	// deferred says that only the locations of operations mention the element, so that it is defined after them.
	deferred bool
}

// An aliasStem is the name that a hook suggests for some elements.
type aliasStem struct {
	name   string
	isType bool
	rank   int // among the sorted stems
}

// An aliasName is a stem and a suffix. The zero value is no name.
type aliasName struct {
	stem   int32 // one more than the rank
	suffix int32 // 0 for the stem alone
}

type aliasTable struct {
	stems []*aliasStem // sorted
	// names holds the aliases that the text may use: those of attributes, and those of the types that are defined.
	names         idTable[aliasName]
	before, after aliasSection
	distinct      []*ir.DistinctAttr
}

// An aliasSection holds the definitions on one side of the operations.
type aliasSection struct {
	sorted    []*alias
	typeNames map[*alias]aliasName
}

// alias writes the alias of the element with an ID, and reports whether there is one.
func (p *Printer) alias(id uint32) bool {
	table := p.doc.aliases
	if table == nil {
		return false
	}
	name := table.names.get(id)
	if name.stem == 0 {
		return false
	}
	p.aliasName(table.stems[name.stem-1], name.suffix)
	return true
}

func (p *Printer) aliasName(stem *aliasStem, suffix int32) {
	if stem.isType {
		p.Byte('!')
	} else {
		p.Byte('#')
	}
	if p.Text(stem.name); suffix > 0 {
		if asciiDigit(stem.name[len(stem.name)-1]) {
			p.Byte('_')
		}
		p.Uint(uint64(suffix))
	}
}

// aliasDefinitions writes those that stand after the operations, or those that stand before.
func (p *Printer) aliasDefinitions(deferred bool) {
	table := p.doc.aliases
	if table == nil {
		return
	}
	s := table.section(deferred)
	// The definition of a type's alias changes the texts that follow it.
	if len(s.sorted) >= fewestLines && len(s.typeNames) == 0 && p.mayShare() {
		p.numberDistinctAhead(s)
		p.share(len(s.sorted), linesInBatch, func(p *Printer, i int) {
			p.aliasDefinition(s.sorted[i], table.names.get(s.sorted[i].id))
		})
		return
	}
	for _, a := range s.sorted {
		name := table.names.at(a.id)
		if a.stem.isType {
			p.aliasDefinition(a, s.typeNames[a])
			*name = s.typeNames[a]
		} else {
			p.aliasDefinition(a, *name)
		}
		p.flushIfFull()
	}
}

// revealTypes lets the text use the aliases of types without their definitions.
func (t *aliasTable) revealTypes() {
	for _, s := range [...]*aliasSection{&t.before, &t.after} {
		for a, name := range s.typeNames {
			*t.names.at(a.id) = name
		}
	}
}

func (t *aliasTable) section(deferred bool) *aliasSection {
	if deferred {
		return &t.after
	}
	return &t.before
}

// numberDistinctAhead numbers the distinct attributes in some definitions, so that no batch of them has to wait for its turn.
func (p *Printer) numberDistinctAhead(s *aliasSection) {
	if all := p.doc.aliases.distinct; len(all) > 0 {
		for _, a := range s.sorted {
			for _, attr := range all[a.distinct.start:a.distinct.end] {
				p.doc.distinct.number(p, attr)
			}
		}
	}
}

func (p *Printer) aliasDefinition(a *alias, name aliasName) {
	p.aliasName(a.stem, name.suffix)
	p.Text(" = ")
	p.spell(a.element, showType)
	p.Byte('\n')
}

// newAliasTable sorts found by depth, then types first, then by stem, then as given, and numbers them in that order.
func newAliasTable(found []*alias, stems []*aliasStem) *aliasTable {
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
	byStem := make([]*alias, len(found))
	sortByKey(byStem, found, len(stems), func(a *alias) int { return a.stem.rank })
	deepest := slices.MaxFunc(found, func(a, b *alias) int { return cmp.Compare(a.depth, b.depth) }).depth
	sortByKey(found, byStem, int(deepest)+1, func(a *alias) int { return int(a.depth) })
	numBefore := 0
	for _, a := range found {
		if !a.deferred {
			numBefore++
		}
	}
	t := &aliasTable{stems: stems}
	t.before.sorted, t.after.sorted = byStem[:0], byStem[numBefore:numBefore]
	t.number(found)
	return t
}

// sortByKey fills sorted with the aliases, stably sorted by a key in [0, keys).
func sortByKey(sorted, aliases []*alias, keys int, key func(*alias) int) {
	starts := make([]int32, keys+1)
	for _, a := range aliases {
		starts[key(a)+1]++
	}
	for k := range keys {
		starts[k+1] += starts[k]
	}
	for _, a := range aliases {
		k := key(a)
		sorted[starts[k]] = a
		starts[k]++
	}
}

// number adds each alias with the first suffix that makes its name new. Types and attributes share the names.
func (t *aliasTable) number(sorted []*alias) {
	shared, counters := map[string]*int32{}, make([]*int32, len(t.stems))
	// A stem and a suffix can spell another name only if some stem ends in a digit. Otherwise counting is enough.
	var taken map[string]bool
	for i, stem := range t.stems {
		if shared[stem.name] == nil {
			shared[stem.name] = new(int32)
		}
		if counters[i] = shared[stem.name]; asciiDigit(stem.name[len(stem.name)-1]) && taken == nil {
			taken = map[string]bool{}
		}
	}
	var scratch Printer
	for _, a := range sorted {
		next := counters[a.stem.rank]
		for ; taken != nil; *next++ {
			scratch.buf = scratch.buf[:0]
			scratch.aliasName(a.stem, *next)
			if name := string(scratch.buf[1:]); !taken[name] {
				taken[name] = true
				break
			}
		}
		t.add(a, aliasName{int32(a.stem.rank + 1), *next})
		*next++
	}
}

func (t *aliasTable) add(a *alias, name aliasName) {
	s := t.section(a.deferred)
	if s.sorted = append(s.sorted, a); !a.stem.isType {
		*t.names.at(a.id) = name
		return
	}
	if s.typeNames == nil {
		s.typeNames = map[*alias]aliasName{}
	}
	s.typeNames[a] = name
}
