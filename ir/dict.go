package ir

import (
	"slices"
	"strings"
)

// A NamedAttr is an entry of a dictionary.
type NamedAttr struct {
	Name  string
	Value Attribute
}

// A DictAttr maps names to attributes. A nil *DictAttr reads as empty.
type DictAttr struct {
	AttrBase
	entries []NamedAttr
}

func compareNames(a, b NamedAttr) int { return strings.Compare(a.Name, b.Name) }

// Dict returns a dictionary. Of entries with one name the last stays; one with a nil value is left out. Neither the
// slice nor its names are retained.
func (c *Context) Dict(entries ...NamedAttr) *DictAttr {
	var buffer [8]NamedAttr
	if !slices.IsSortedFunc(entries, compareNames) {
		entries = append(buffer[:0], entries...)
		slices.SortStableFunc(entries, compareNames)
	}
	stays := func(i int) bool {
		return entries[i].Value != nil && (i+1 == len(entries) || entries[i+1].Name != entries[i].Name)
	}
	key := make(Key, 0, 128).tag(tagDict)
	for i, e := range entries {
		if stays(i) {
			key = key.Text(e.Name).id(e.Value.ID())
		}
	}
	return Unique(c, key, func() *DictAttr {
		kept := make([]NamedAttr, 0, len(entries))
		for i, e := range entries {
			if stays(i) {
				kept = append(kept, NamedAttr{c.Str(e.Name).value, e.Value})
			}
		}
		return &DictAttr{entries: kept}
	})
}

// Entries returns the entries sorted by name, which must not be changed.
func (a *DictAttr) Entries() []NamedAttr {
	if a == nil {
		return nil
	}
	return a.entries
}

// Len returns the number of entries.
func (a *DictAttr) Len() int { return len(a.Entries()) }

// Get returns the attribute with a name, or nil.
func (a *DictAttr) Get(name string) Attribute {
	if i, ok := slices.BinarySearchFunc(a.Entries(), NamedAttr{Name: name}, compareNames); ok {
		return a.entries[i].Value
	}
	return nil
}

// VisitParts implements [Composite].
func (a *DictAttr) VisitParts(visit func(Element)) {
	for _, e := range a.entries {
		visit(e.Value)
	}
}
