package ir

import (
	"math/bits"
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
)

// An Arena makes records and locations, of which debug information has hundreds of thousands, and cuts them from slabs. Its
// methods return the same attributes as those of its [Context], only faster. It is for one goroutine at a time.
type Arena struct {
	ctx *Context

	records   slab[RecordAttr]
	props     slab[Properties]
	params    slab[Attribute]
	locations slab[LocationAttr]
	children  slab[*LocationAttr]

	nextID, endID, batch uint32      // IDs are reserved in batches, since goroutines share their counter
	file                 *StringAttr // the last name in a location
}

// NewArena returns an arena for a context.
func NewArena(c *Context) *Arena { return &Arena{ctx: c} }

func (c *Context) arena() *Arena { return &Arena{ctx: c} }

// cut returns room for n values. The first few elements take no slabs, since many arenas make no more.
func cut[T any](a *Arena, s *slab[T], n int) []T {
	const firstSlabBatch = 3
	if a.batch < firstSlabBatch {
		return make([]T, n)
	}
	return s.take(n)
}

// keep returns a copy of a list.
func (a *Arena) keep(l *attrList) attrList {
	stored := cut(a, &a.params, len(l.stored))
	copy(stored, l.stored)
	return attrList{stored, l.absent}
}

// add enters a new element in the context. It returns that, or the equal one that another goroutine has entered meanwhile.
func (a *Arena) add(e Element, n *node, at listing, same func(*node) bool) Element {
	if a.nextID == a.endID {
		const maxBatch = 64
		a.batch = min(a.batch+1, maxBatch)
		a.endID = a.ctx.uniquer.lastID.Add(a.batch) + 1
		a.nextID = a.endID - a.batch
	}
	n.ctx, n.self, n.id = a.ctx, e, a.nextID
	a.nextID++
	return a.ctx.uniquer.insert(at, same, n).self
}

// A partsHash is a running hash of the parts of an element that has no key.
type partsHash uint64

func (h partsHash) word(v uint64) partsHash {
	hi, lo := bits.Mul64(uint64(h)^v, 0x9E3779B97F4A7C15)
	return partsHash(hi ^ lo)
}

// RecordAttr is [Context.RecordAttr].
func (a *Arena) RecordAttr(def *RecordDef, params ...Attribute) *RecordAttr {
	list := packAttrs(make([]Attribute, 0, 24), len(params), params, nil)
	// The length of the name tells most kinds of record apart.
	at := listedUnder(list.stored, list.hash(a.ctx.uniquer.salt.word(uint64(len(def.Mnemonic)))))
	same := func(n *node) bool {
		r, ok := n.self.(*RecordAttr)
		return ok && r.params.equal(&list) && (r.def == def || r.def.Mnemonic == def.Mnemonic && r.def.Dialect == def.Dialect)
	}
	if n := a.ctx.uniquer.find(at, same); n != nil {
		return n.self.(*RecordAttr)
	}
	r := &cut(a, &a.records, 1)[0]
	r.def, r.params = def, a.keep(&list)
	return a.add(r, &r.node, at, same).(*RecordAttr)
}

func (a *Arena) location(kind LocationKind, span FileRange, metadata Attribute, children ...*LocationAttr) *LocationAttr {
	hash := a.ctx.uniquer.salt.word(uint64(kind))
	detail := metadata
	if span.File != "" {
		if a.file.Value() != span.File {
			a.file = a.ctx.Str(span.File)
		}
		detail = a.file
	}
	extent := fileExtent{span.Line, span.Column, span.EndLine, span.EndColumn}
	hash = hash.word(uint64(span.Line)<<32 | uint64(span.Column)).word(uint64(span.EndLine)<<32 | uint64(span.EndColumn))
	if detail != nil {
		hash = hash.word(uint64(ptrmap.Address(detail)))
	}
	for _, child := range children {
		hash = hash.word(uint64(child.id))
	}
	at := listing{hash: uint32(hash)}
	if len(children) > 0 {
		at.owner = &children[0].node
	}
	same := func(n *node) bool {
		l, ok := n.self.(*LocationAttr)
		return ok && l.kind == kind && l.extent == extent && l.detail == detail && slices.Equal(l.Children(), children)
	}
	if n := a.ctx.uniquer.find(at, same); n != nil {
		return n.self.(*LocationAttr)
	}
	l := &cut(a, &a.locations, 1)[0]
	l.kind, l.extent, l.detail = kind, extent, detail
	if len(children) > 0 {
		kept := cut(a, &a.children, len(children))
		l.children, l.numChildren = &kept[0], uint32(copy(kept, children))
	}
	return a.add(l, &l.node, at, same).(*LocationAttr)
}

// FileRangeLoc is [Context.FileRangeLoc].
func (a *Arena) FileRangeLoc(r FileRange) *LocationAttr { return a.location(FileLoc, r, nil) }

// CallSiteLoc is [Context.CallSiteLoc].
func (a *Arena) CallSiteLoc(callee, caller *LocationAttr) *LocationAttr {
	return a.location(CallSiteLoc, FileRange{}, nil, callee, caller)
}

// FusedLoc is [Context.FusedLoc].
func (a *Arena) FusedLoc(metadata Attribute, parts ...*LocationAttr) *LocationAttr {
	kept := parts
	if len(parts) != 1 || parts[0].kind == FusedLoc {
		kept = appendFusedParts(make([]*LocationAttr, 0, 4), metadata, parts)
	}
	if len(kept) == 0 {
		kept = []*LocationAttr{a.ctx.UnknownLoc()}
	}
	if len(kept) == 1 && metadata == nil {
		return kept[0]
	}
	return a.location(FusedLoc, FileRange{}, metadata, kept...)
}
