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

// findSeries returns the series of a stem, or nil.
func (t *aliasPlaces) findSeries(stem string) *aliasSeries {
	if s := t.recent[stemHash(stem)]; s != nil && s.stem == stem {
		return s
	}
	return t.series[stem]
}

// place returns the place of the name with a number in a series, which may be nil, or zero.
func (s *aliasSeries) place(number int) int {
	if s == nil || uint(number) >= uint(len(s.places)) {
		return 0
	}
	return int(s.places[number])
}

// An aliasName is a name, taken apart.
type aliasName struct {
	text   string
	series *aliasSeries // nil if no name had its stem
	number int
}

func (t *aliasPlaces) name(text string) aliasName {
	stem, number := splitNumber(text)
	return aliasName{text, t.findSeries(stem), number}
}

// nameAt returns the name whose prefix is at offset i. It may be empty.
func (t *aliasPlaces) nameAt(src string, i int) aliasName {
	// Letters and the underscore have this bit, and digits and most punctuation do not. What else has it is in no known stem.
	const letterBits = eachByte * 0x40
	stemEnd := i + 1
	for wordAt(src, stemEnd)&letterBits == letterBits {
		stemEnd += wordSize
	}
	stemEnd += bytesBefore(^wordAt(src, stemEnd) & letterBits)
	word := wordAt(src, stemEnd)
	number, digits := leadingNumber(word)
	if end := stemEnd + digits; classes[byteAt(src, end)]&classSuffix == 0 && byte(word) != '0' {
		if s := t.findSeries(src[i+1 : stemEnd]); s != nil {
			return aliasName{src[i+1 : end], s, number}
		}
	}
	return t.name(src[i+1 : nameEnd(src, i)])
}

// place returns the place of a name, or zero.
func (t *aliasPlaces) place(name aliasName) int {
	if place := name.series.place(name.number); place != 0 || len(t.others) == 0 {
		return place
	}
	return int(t.others[name.text])
}

// mayHave reports whether a name may have a place.
func (t *aliasPlaces) mayHave(stem string, number int) bool {
	return len(t.others) > 0 || t.findSeries(stem).place(number) != 0
}

// setPlace gives a name in a file of some size a place, or takes it away if that is zero.
func (t *aliasPlaces) setPlace(name aliasName, place, fileSize int) {
	s := name.series
	if s == nil {
		if t.series == nil {
			t.series, t.others = map[string]*aliasSeries{}, map[string]uint32{}
		}
		stem, _ := splitNumber(name.text)
		s = &aliasSeries{stem: strings.Clone(stem)}
		t.series[s.stem] = s
	}
	t.recent[stemHash(s.stem)] = s
	if missing := name.number + 1 - len(s.places); missing > 0 {
		// The series together stay smaller than the file, whatever numbers it has.
		const bytesPerSlot = 8
		missing = max(missing, len(s.places))
		if t.slots+missing > fileSize/bytesPerSlot {
			t.others[name.text] = uint32(place)
			return
		}
		t.slots += missing
		s.places = append(s.places, make([]uint32, missing)...)
	}
	if s.places[name.number] = uint32(place); len(t.others) > 0 {
		delete(t.others, name.text)
	}
}

func (t *definedAliases[E]) get(name string) (e E, defined bool) {
	if place := t.place(t.name(name)); place > 0 {
		return *t.at(place), true
	}
	return e, false
}

func (t *definedAliases[E]) add(name aliasName, e E, fileSize int) {
	if t.count == len(t.pages)*aliasPageSize {
		t.pages = append(t.pages, new([aliasPageSize]E))
	}
	t.count++
	*t.at(t.count) = e
	t.setPlace(name, t.count, fileSize)
}

// attrAlias returns the value of an attribute alias, or nil if it is not yet defined.
func (p *Parser) attrAlias(name string) ir.Attribute {
	return p.aliasValue(p.file.attrAliases.name(name))
}

func (p *Parser) aliasValue(name aliasName) ir.Attribute {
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
	} else if !p.readAliasRun() && !p.readFlatAliases() {
		defineAlias(p, &p.file.attrAliases, "attribute", (*Parser).Attr)
	}
	if p.start-p.releasedTo >= releaseSize {
		p.source.Release(p.releasedTo, p.start)
		p.releasedTo = p.start
	}
}

func defineAlias[E ir.Element](p *Parser, aliases *definedAliases[E], kind string, read func(*Parser) E) {
	name := aliases.name(p.Text()[1:])
	if aliases.place(name) != 0 {
		p.Errorf(p.Pos(), "redefinition of %s alias id '%s'", kind, name.text)
	}
	if strings.IndexByte(name.text, '.') >= 0 {
		p.Errorf(p.Pos(), "%s names with a '.' are reserved for dialect-defined names", kind)
	}
	p.Next()
	p.Expect(Equal)
	p.unmemoized = p.start
	aliases.add(name, read(p), len(p.src))
}

// aliasEquals is what printers put between the name of an alias and its value.
const aliasEquals = " = "

// newAliasAt returns the name in the "#name = " at offset i and the offset after that, or zero if that is not there or may not
// define the name.
func (p *Parser) newAliasAt(i int) (name aliasName, valueStart int) {
	if byteAt(p.src, i) != '#' {
		return name, 0
	}
	aliases := &p.file.attrAliases
	name = aliases.nameAt(p.src, i)
	end := i + 1 + len(name.text)
	if name.text == "" || !strings.HasPrefix(p.src[end:], aliasEquals) || aliases.place(name) != 0 ||
		name.series == nil && strings.IndexByte(name.text, '.') >= 0 {
		return name, 0
	}
	return name, end + len(aliasEquals)
}

// readFlatAliases reads definitions with flat values from the current token on, and reports whether there were any. It stops
// now and then, so that their text can be released.
func (p *Parser) readFlatAliases() bool {
	first, last := p.start, p.start
	for next := first; next-first < releaseSize; {
		name, valueStart := p.newAliasAt(next)
		if valueStart == 0 {
			break
		}
		value, end := p.flatAttr(valueStart)
		if value == nil {
			break
		}
		p.file.attrAliases.add(name, value, len(p.src))
		last, next = end, tokenStart(p.src, end)
	}
	p.seek(last)
	return last > first
}
