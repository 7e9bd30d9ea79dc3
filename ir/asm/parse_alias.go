package asm

import (
	"strings"

	"github.com/goir-dev/goir/ir"
)

// A definedAliases holds the values of aliases, in the order of their definitions.
type definedAliases[E ir.Element] struct {
	aliasPlaces
	pages []*[aliasPageSize]E
	count int
}

const aliasPageSize = 128

// at returns the value of the alias at a place.
func (t *definedAliases[E]) at(place int) *E {
	i := uint(place - 1)
	return &t.pages[i/aliasPageSize][i%aliasPageSize]
}

// An aliasPlaces numbers aliases from one, by their names without the # or !. Printers number them too, as in loc1, loc2 and so
// on, and debug information has hundreds of thousands. Those go in slices, which is several times faster than a map of that size.
type aliasPlaces struct {
	series map[string]*aliasSeries
	recent [64]*aliasSeries // by stemHash, to spare most uses of the map
	others map[string]uint32
	slots  int // in all the series
}

// An aliasSeries holds the places of the names that differ only in the number at their end.
type aliasSeries struct {
	stem   string
	places []uint32
}

// splitNumber splits off the number that name ends with. It returns zero if there is none.
func splitNumber(name string) (stem string, number int) {
	const maxDigits = 8
	start := len(name)
	for i, scale := len(name)-1, 1; i >= max(0, len(name)-maxDigits) && name[i]-'0' <= 9; i, scale = i-1, scale*10 {
		if name[i] != '0' { // leading zeros stay in the stem
			start, number = i, number+int(name[i]-'0')*scale
		}
	}
	return name[:start], number
}

func stemHash(stem string) uint { return (uint(len(stem)) + 5*uint(byteAt(stem, len(stem)/2))) % 64 }

func (t *aliasPlaces) findSeries(stem string) *aliasSeries {
	if s := t.recent[stemHash(stem)]; s != nil && s.stem == stem {
		return s
	}
	return t.series[stem]
}

// place returns the place of a name, or zero.
func (t *aliasPlaces) place(name string) int {
	if place := t.placeInSeries(splitNumber(name)); place != 0 {
		return place
	}
	return int(t.others[name])
}

func (t *aliasPlaces) placeInSeries(stem string, number int) int {
	if s := t.findSeries(stem); s != nil && number < len(s.places) {
		return int(s.places[number])
	}
	return 0
}

// setPlace gives a name in a file of some size a place, or takes it away if that is zero.
func (t *aliasPlaces) setPlace(name string, place, fileSize int) {
	if t.others == nil {
		t.series, t.others = map[string]*aliasSeries{}, map[string]uint32{}
	}
	stem, number := splitNumber(name)
	s := t.findSeries(stem)
	if s == nil {
		s = &aliasSeries{stem: stem}
		t.series[stem] = s
	}
	t.recent[stemHash(stem)] = s
	if missing := number + 1 - len(s.places); missing > 0 {
		// The series together stay smaller than the file, whatever numbers it has.
		const bytesPerSlot = 8
		missing = max(missing, len(s.places))
		if t.slots+missing > fileSize/bytesPerSlot {
			t.others[name] = uint32(place)
			return
		}
		t.slots += missing
		s.places = append(s.places, make([]uint32, missing)...)
	}
	s.places[number] = uint32(place)
	delete(t.others, name)
}

func (t *definedAliases[E]) get(name string) (e E, defined bool) {
	if place := t.place(name); place > 0 {
		return *t.at(place), true
	}
	return e, false
}

func (t *definedAliases[E]) add(name string, e E, fileSize int) {
	if t.count == len(t.pages)*aliasPageSize {
		t.pages = append(t.pages, new([aliasPageSize]E))
	}
	t.count++
	*t.at(t.count) = e
	t.setPlace(name, t.count, fileSize)
}

// attrAlias returns the value of an attribute alias, or nil if it is not yet defined.
func (p *Parser) attrAlias(name string) ir.Attribute {
	aliases := &p.file.attrAliases
	place := aliases.place(name)
	if place == 0 || p.run != nil && !p.run.await(place, p.defining) {
		return nil
	}
	return *aliases.at(place)
}

// aliasDefinition reads #name = attribute, or !name = type, and maybe more definitions after it.
func (p *Parser) aliasDefinition() {
	if p.tok == BangIdent {
		defineAlias(p, &p.file.typeAliases, "type", (*Parser).Type)
	} else if !p.readAliasRun() {
		defineAlias(p, &p.file.attrAliases, "attribute", (*Parser).aliasValue)
	}
	const releaseSize = 1 << 20
	if p.start-p.releasedTo >= releaseSize {
		p.source.Release(p.releasedTo, p.start)
		p.releasedTo = p.start
	}
}

func defineAlias[E ir.Element](p *Parser, aliases *definedAliases[E], kind string, read func(*Parser) E) {
	name := p.Text()[1:]
	if aliases.place(name) != 0 {
		p.Errorf(p.Pos(), "redefinition of %s alias id '%s'", kind, name)
	}
	p.aliasHead(kind)
	aliases.add(name, read(p), len(p.src))
}

// aliasHead reads the name of a new alias and the equals sign.
func (p *Parser) aliasHead(kind string) {
	if strings.IndexByte(p.Text(), '.') >= 0 {
		p.Errorf(p.Pos(), "%s names with a '.' are reserved for dialect-defined names", kind)
	}
	p.Next()
	p.Expect(Equal)
	p.unmemoized = p.start
}

// aliasValue reads the value of an attribute alias.
func (p *Parser) aliasValue() ir.Attribute {
	if a := p.acceptFlatRecord(); a != nil {
		return a
	}
	if a := p.acceptFlatLocation(); a != nil {
		return a
	}
	return p.Attr()
}
