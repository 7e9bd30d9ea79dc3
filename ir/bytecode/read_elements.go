package bytecode

import (
	"math"
	"sync"
	"sync/atomic"

	"github.com/goir-dev/goir/ir"
)

// An elementTable holds a file's attributes and types, which are decoded before any operation is read.
//
// File positions are the exception, and have no entry. There is about one for each operation, so they are left to the
// goroutine that needs them.
type elementTable struct {
	places    []attrPlace    // by the number of an attribute, and one more for the end of the last
	entries   []tableEntry   // of the attributes, and then of the types
	firstType int            // in entries
	attrs     []ir.Attribute // by entry
	types     []ir.Type
}

// An attrPlace says where an attribute starts in the file, and which entry it has.
type attrPlace struct {
	start uint32
	entry int32
}

const noEntry = -1

type tableEntry struct {
	decoded atomic.Bool
	mutex   sync.Mutex // held while it is decoded
	span
	number  uint32 // in the file, where the types follow the attributes
	dialect uint32
	encoded bool // in binary, rather than as text
}

func (t *elementTable) numAttrs() int { return len(t.places) - 1 }

func (t *elementTable) isAttr(e *tableEntry) bool { return int(e.number) < t.numAttrs() }

// listElements fills in the table, but for what the entries hold.
func (f *file) listElements(index, content *cursor) {
	numAttrs, numTypes := index.count(), index.count()
	total := int(index.atMost(uint64(numAttrs)+uint64(numTypes), math.MaxInt32-1))
	f.places, f.types = make([]attrPlace, total+1), make([]ir.Type, numTypes)
	groups, numEntries := f.readIndex(index, content, numAttrs)
	f.entries = make([]tableEntry, 0, numEntries)
	number := 0
	for _, group := range groups {
		for ; number < group.end; number++ {
			if place := &f.places[number]; place.entry != noEntry {
				f.entries = append(f.entries, tableEntry{
					span: span{place.start, f.places[number+1].start}, number: uint32(number), dialect: group.dialect,
					encoded: place.entry == encodedEntry,
				})
				place.entry = int32(len(f.entries) - 1)
			}
		}
	}
	f.places, f.firstType = f.places[:numAttrs+1], numEntries-numTypes
	f.attrs = make([]ir.Attribute, f.firstType)
}

// An indexGroup is a run of the attributes and types that belong to one dialect.
type indexGroup struct {
	end     int
	dialect uint32
}

// These stand for an entry until it is made.
const (
	textEntry    = 0
	encodedEntry = 1
)

// readIndex gives each attribute and type its place, with the kind of entry that it needs.
func (f *file) readIndex(index, content *cursor, numAttrs int) (groups []indexGroup, numEntries int) {
	for i, total := 0, len(f.places)-1; i < total; {
		dialect := index.index(len(f.dialects), "dialect")
		end, builtin := i+int(index.atMost(index.uint(), uint64(total-i))), f.dialects[dialect] == "builtin"
		for groups = append(groups, indexGroup{end, uint32(dialect)}); i < end; i++ {
			size, encoded := index.flagged()
			if size > uint64(content.left()) {
				content.bytes(size) // fails
			}
			s, entry := span{uint32(content.pos), uint32(content.pos) + uint32(size)}, int32(textEntry)
			if encoded {
				entry = encodedEntry
			}
			if encoded && builtin && i < numAttrs && f.hasCode(s, codeFileLoc) {
				entry = noEntry
			} else {
				numEntries++
			}
			f.places[i], content.pos = attrPlace{s.start, entry}, int(s.end)
		}
	}
	f.places[len(f.places)-1].start = uint32(content.pos)
	index.finish("the offsets of attributes and types")
	return groups, numEntries
}

// hasCode reports whether an encoding starts with a code of one byte.
func (f *file) hasCode(s span, code byte) bool {
	return s.start < s.end && f.data[s.start] == code<<1|1
}

// openPosition returns a cursor for what follows the code of attribute i, which is a file position.
func (f *file) openPosition(i int) cursor {
	return f.open(span{f.places[i].start + 1, f.places[i+1].start})
}

// stored returns attribute i, or nil if it is a file position.
func (t *elementTable) stored(i int) ir.Attribute {
	if entry := t.places[i].entry; entry != noEntry {
		return t.attrs[entry]
	}
	return nil
}

// attrAt returns the attribute with a number that c has just read.
func (f *file) attrAt(c *cursor, number uint64) ir.Attribute {
	i := c.within(number, f.numAttrs(), "attribute")
	if a := f.stored(i); a != nil {
		return a
	}
	position := f.openPosition(i)
	loc := f.filePosition(&position)
	position.finish("a location")
	return loc
}

func (f *file) attr(c *cursor) ir.Attribute { return f.attrAt(c, c.uint()) }

func (f *file) optionalAttr(c *cursor) ir.Attribute {
	if i, present := c.flagged(); present {
		return f.attrAt(c, i)
	}
	return nil
}

func (f *file) typ(c *cursor) ir.Type { return f.types[c.index(len(f.types), "type")] }

func (f *file) location(c *cursor) *ir.LocationAttr {
	return expect[*ir.LocationAttr](c, f.attr(c), "a location")
}

// name reads the number of a string attribute.
func (f *file) name(c *cursor) string { return f.nameAt(c, c.uint()) }

func (f *file) nameAt(c *cursor, number uint64) string {
	return expect[*ir.StringAttr](c, f.stored(c.within(number, f.numAttrs(), "attribute")), "a string attribute").Value()
}

// expect returns an element that c has just read as the kind that is described.
func expect[E ir.Element](c *cursor, e ir.Element, description string) E {
	kind, ok := e.(E)
	if !ok {
		c.failf("expected %s", description)
	}
	return kind
}

// list reads a count and that many items.
func list[T any](c *cursor, item func(*cursor) T) []T {
	items := make([]T, c.count())
	for i := range items {
		items[i] = item(c)
	}
	return items
}
