package asm

import (
	"math"
	"strings"
	"sync"
	"sync/atomic"

	"github.com/goir-dev/goir/ir"
)

// An aliasStore holds the aliases of one kind by their names, without the # or !. Goroutines may define and look up aliases side
// by side. Printers number them, as in loc1, loc2 and so on, and debug information has hundreds of thousands. Those go in
// arrays, which is several times faster than a map of that size.
type aliasStore struct {
	mutex  sync.RWMutex // guards the maps and spent, and is held to add a page
	series map[string]*aliasSeries
	// Once the series take as much memory as the file, whatever numbers it has, they get no more pages, and names go in others.
	spent     int
	others    map[string]*aliasEntry
	hasOthers atomic.Bool
}

// An aliasSeries holds the aliases whose names differ only in the number at their end.
type aliasSeries struct {
	stem       string
	pages      atomic.Pointer[[]atomic.Pointer[aliasPage]]
	unnumbered aliasEntry
}

type aliasPage [aliasPageSize]aliasEntry

const aliasPageSize = 64

// An aliasEntry is the place of one name. It never moves.
type aliasEntry struct {
	value ir.Attribute
	end   atomic.Uint32 // of the definition; zero if there is none, and beingDefined until the value is there
}

const beingDefined = math.MaxUint32

// define sets the value, unless there is one, and reports whether it did.
func (e *aliasEntry) define(value ir.Attribute, end int) bool {
	if !e.end.CompareAndSwap(0, beingDefined) {
		return false
	}
	e.value = value
	e.end.Store(uint32(min(uint(end), beingDefined-1)))
	return true
}

// valueAt returns the value that e, which may be nil, has at an offset, or nil.
func (e *aliasEntry) valueAt(offset int) ir.Attribute {
	if e == nil || e.end.Load()-1 >= uint32(offset) {
		return nil
	}
	return e.value
}

// entry returns the entry for a number in s, which may be nil, or nil.
func (s *aliasSeries) entry(number int) *aliasEntry {
	if s == nil {
		return nil
	}
	if number == 0 {
		return &s.unnumbered
	}
	if pages, i := *s.pages.Load(), uint(number)/aliasPageSize; i < uint(len(pages)) {
		if page := pages[i].Load(); page != nil {
			return &page[uint(number)%aliasPageSize]
		}
	}
	return nil
}

// addEntry returns the entry of a name in a file of some size, which it makes if there is none.
func (t *aliasStore) addEntry(name string, fileSize int) *aliasEntry {
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.series == nil {
		t.series, t.others = map[string]*aliasSeries{}, map[string]*aliasEntry{}
	}
	stem, number := splitNumber(name)
	s := t.series[stem]
	if s == nil {
		s = &aliasSeries{stem: strings.Clone(stem)}
		s.pages.Store(new([]atomic.Pointer[aliasPage]))
		t.series[s.stem] = s
	}
	if s.entry(number) != nil || t.addPage(s, number/aliasPageSize, fileSize) {
		return s.entry(number)
	}
	if t.others[name] == nil {
		t.others[strings.Clone(name)] = new(aliasEntry)
		t.hasOthers.Store(true)
	}
	return t.others[name]
}

// addPage gives a series a page, and reports whether there was memory to spare for that.
func (t *aliasStore) addPage(s *aliasSeries, index, fileSize int) bool {
	const pageBytes, pointerBytes, allowance = 24 * aliasPageSize, 8, 16 << 10
	pages, missing := *s.pages.Load(), 0
	if index >= len(pages) {
		missing = max(index+1, 2*len(pages))
	}
	if t.hasOthers.Load() || t.spent+pageBytes+missing*pointerBytes-allowance > fileSize {
		return false
	}
	if t.spent += pageBytes + missing*pointerBytes; missing > 0 {
		grown := make([]atomic.Pointer[aliasPage], missing)
		for i := range pages {
			grown[i].Store(pages[i].Load())
		}
		s.pages.Store(&grown)
		pages = grown
	}
	pages[index].Store(new(aliasPage))
	return true
}

// splitNumber splits off the number that name ends with. It returns zero if there is none.
func splitNumber(name string) (stem string, number int) {
	start := len(name)
	for i, scale := len(name)-1, 1; i >= max(0, len(name)-wordSize) && name[i]-'0' <= 9; i, scale = i-1, scale*10 {
		if name[i] != '0' { // leading zeros stay in the stem
			start, number = i, number+int(name[i]-'0')*scale
		}
	}
	return name[:start], number
}

// An aliasLookup is one goroutine's way into a store.
type aliasLookup struct {
	*aliasStore
	recent [64]*aliasSeries // by a hash of the stem, to spare most uses of the lock and the map
}

// findSeries returns the series of a stem, or nil.
func (f *aliasLookup) findSeries(stem string) *aliasSeries {
	recent := f.recentSeries(stem)
	if *recent == nil || (*recent).stem != stem {
		f.mutex.RLock()
		*recent = f.series[stem]
		f.mutex.RUnlock()
	}
	return *recent
}

func (f *aliasLookup) recentSeries(stem string) **aliasSeries {
	return &f.recent[(uint(len(stem))+5*uint(byteAt(stem, len(stem)/2)))%uint(len(f.recent))]
}

// find returns the entry of a name, or nil.
func (f *aliasLookup) find(name string) *aliasEntry {
	stem, number := splitNumber(name)
	if e := f.findSeries(stem).entry(number); e != nil || !f.hasOthers.Load() {
		return e
	}
	f.mutex.RLock()
	defer f.mutex.RUnlock()
	return f.others[name]
}

// findAt is find for the name whose prefix is at offset i, which may be empty. It also returns the end of that.
func (f *aliasLookup) findAt(src string, i int) (e *aliasEntry, end int) {
	// Letters and the underscore have this bit, and digits and most punctuation do not. What else has it is in no known stem.
	const letterBits = eachByte * 0x40
	stemEnd, others := i+1, ^wordAt(src, i+1)&letterBits
	for ; others == 0; others = ^wordAt(src, stemEnd) & letterBits {
		stemEnd += wordSize
	}
	stemEnd += bytesBefore(others)
	stem, word := src[i+1:stemEnd], wordAt(src, stemEnd)
	number, digits := leadingNumber(word)
	if end = stemEnd + digits; classes[byteAt(src, end)]&classSuffix == 0 && byte(word) != '0' && stem != "" {
		if s := *f.recentSeries(stem); s != nil && s.stem == stem {
			if e = s.entry(number); e != nil {
				return e, end
			}
		}
	}
	if end = nameEnd(src, i); end > i+1 {
		e = f.find(src[i+1 : end])
	}
	return e, end
}
