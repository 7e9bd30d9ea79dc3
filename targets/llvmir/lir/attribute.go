package lir

import (
	"cmp"
	"slices"
	"sort"
)

// Attr is an attribute of a function, a result, a parameter or a variable. Only
// the fields that its kind takes are set: Attr{Kind: AttrAlignment, Int: 8}.
//
// Int holds what bitcode holds: bytes for the alignments and dereferenceable
// sizes; the masks of allockind and nofpclass; 1 for a synchronous uwtable and 2
// for the default; a MemoryEffects; or what AllocSize, VScaleRange and Captures
// pack into it.
type Attr struct {
	Kind       AttrKind
	Int        uint64
	Type       *Type
	Ranges     []Range // one for AttrRange, any number for AttrInitializes
	Key, Value string
}

// StringAttr returns "key"="value".
func StringAttr(key, value string) Attr { return Attr{Kind: AttrString, Key: key, Value: value} }

// AllocSize returns allocsize(size, count); a negative count means none.
func AllocSize(size, count int) Attr {
	return Attr{Kind: AttrAllocSize, Int: uint64(size)<<32 | uint64(uint32(max(count, -1)))}
}

// VScaleRange returns vscale_range(least, most); a most of zero means no bound.
func VScaleRange(least, most uint32) Attr {
	return Attr{Kind: AttrVScaleRange, Int: uint64(least)<<32 | uint64(most)}
}

// Capture is a set of the ways in which a pointer may escape.
type Capture uint8

// The components of a Capture.
const (
	CaptureNone           Capture = 0
	CaptureAddressIsNull  Capture = 1
	CaptureAddress        Capture = 3
	CaptureReadProvenance Capture = 4
	CaptureProvenance     Capture = 12
)

// Captures returns captures(other, ret: returned).
func Captures(other, returned Capture) Attr {
	return Attr{Kind: AttrCaptures, Int: uint64(other)<<4 | uint64(returned)}
}

// ModRef says how memory may be accessed.
type ModRef uint8

// The kinds of access.
const (
	NoAccess ModRef = iota
	Read
	Write
	ReadWrite
)

// MemoryLocation is a class of memory.
type MemoryLocation uint8

// The classes of memory.
const (
	ArgMem MemoryLocation = iota
	InaccessibleMem
	ErrnoMem
	OtherMem
	TargetMem0
	TargetMem1
	NumMemoryLocations
)

// MemoryEffects holds a ModRef for each location. The zero value is memory(none).
type MemoryEffects uint32

// At returns the access to a location.
func (e MemoryEffects) At(loc MemoryLocation) ModRef { return ModRef(e>>(2*loc)) & ReadWrite }

// With returns e with another access to a location.
func (e MemoryEffects) With(loc MemoryLocation, access ModRef) MemoryEffects {
	return e&^(3<<(2*loc)) | MemoryEffects(access)<<(2*loc)
}

// Attr returns the memory attribute.
func (e MemoryEffects) Attr() Attr { return Attr{Kind: AttrMemory, Int: uint64(e)} }

// AttrSet is a sorted set of attributes. Equal sets are the same pointer, and
// the empty set is nil.
type AttrSet struct {
	attrs []Attr
	id    uint32
	kinds [AttrString/64 + 1]uint64 // a bit for each, since most questions are about a kind that is not there
}

func compareAttrs(a, b Attr) int {
	return cmp.Or(cmp.Compare(a.Kind, b.Kind), cmp.Compare(a.Key, b.Key))
}

// Attrs returns the set of the given attributes. Of several with one kind or
// key, the last counts.
func (c *Context) Attrs(attrs ...Attr) *AttrSet { return c.AddAttrs(nil, attrs...) }

// AddAttrs returns set with the given attributes added or replaced.
func (c *Context) AddAttrs(set *AttrSet, attrs ...Attr) *AttrSet {
	if len(attrs) == 0 {
		return set
	}
	all := append(make([]Attr, 0, 16), set.All()...)
	for _, a := range attrs {
		if i, found := slices.BinarySearchFunc(all, a, compareAttrs); found {
			all[i] = a
		} else {
			all = slices.Insert(all, i, a)
		}
	}
	var h hash
	for i := range all {
		a := &all[i]
		h = h.word(uint64(a.Kind)).word(a.Int).text(c, a.Key).text(c, a.Value)
		if a.Type != nil {
			h = h.word(uint64(a.Type.id))
		}
		for _, r := range a.Ranges {
			h = h.word(r.Lower.Uint64()).word(r.Upper.Uint64())
		}
	}
	return c.attrSets.intern(h, func(s *AttrSet) bool {
		return slices.EqualFunc(s.attrs, all, func(a, b Attr) bool {
			return compareAttrs(a, b) == 0 && a.Int == b.Int && a.Type == b.Type && a.Value == b.Value && slices.Equal(a.Ranges, b.Ranges)
		})
	}, func(*slab[AttrSet]) *AttrSet {
		s := &AttrSet{attrs: append([]Attr(nil), all...), id: c.numAttrSets.Add(1) - 1}
		for i := range all {
			s.kinds[all[i].Kind/64] |= 1 << (all[i].Kind % 64)
		}
		return s
	})
}

// All returns the attributes in order. The caller must not change them.
func (s *AttrSet) All() []Attr {
	if s == nil {
		return nil
	}
	return s.attrs
}

// ID returns a small number that no other set of the context has. The set must
// not be empty.
func (s *AttrSet) ID() int { return int(s.id) }

// Get returns the attribute of a kind other than AttrString, if s has it.
func (s *AttrSet) Get(kind AttrKind) (Attr, bool) { return s.find(kind, "") }

// GetString returns the value of a string attribute, if s has it.
func (s *AttrSet) GetString(key string) (string, bool) {
	a, ok := s.find(AttrString, key)
	return a.Value, ok
}

// Has reports whether s has an attribute of a kind other than AttrString.
func (s *AttrSet) Has(kind AttrKind) bool {
	return s != nil && s.kinds[kind/64]&(1<<(kind%64)) != 0
}

func (s *AttrSet) find(kind AttrKind, key string) (Attr, bool) {
	if !s.Has(kind) {
		return Attr{}, false
	}
	i := sort.Search(len(s.attrs), func(i int) bool {
		return s.attrs[i].Kind > kind || s.attrs[i].Kind == kind && s.attrs[i].Key >= key
	})
	if i == len(s.attrs) || s.attrs[i].Key != key {
		return Attr{}, false
	}
	return s.attrs[i], true
}

// AttrList holds the attributes of a function or a call.
type AttrList struct {
	Func, Result *AttrSet
	Params       []*AttrSet // may be shorter than the parameter list
}

// Param returns the attributes of parameter i.
func (l *AttrList) Param(i int) *AttrSet {
	if i < len(l.Params) {
		return l.Params[i]
	}
	return nil
}

// SetParam replaces the attributes of parameter i.
func (l *AttrList) SetParam(i int, set *AttrSet) {
	if i >= len(l.Params) {
		l.Params = append(l.Params, make([]*AttrSet, i+1-len(l.Params))...)
	}
	l.Params[i] = set
}
