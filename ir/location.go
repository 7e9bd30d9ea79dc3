package ir

import (
	"slices"
	"strconv"
	"unsafe"
)

// A Location says where something came from. The zero Location is unknown.
//
// A position in a [Source] is held as a byte offset, and becomes a line and a column only in [Location.Attr].
type Location struct {
	attr   *LocationAttr
	offset uint32
}

// LocationKind tells the kinds of [LocationAttr] apart.
type LocationKind uint8

// The kinds of location.
const (
	UnknownLoc LocationKind = iota
	FileLoc
	NameLoc
	CallSiteLoc
	FusedLoc
	sourceLoc // the anchor of a Source; never seen outside a Location
	packedLoc // likewise, the anchor of a FilePositions
)

// A FileRange is a stretch of a file. For a single position, the end equals the start.
type FileRange struct {
	File               string
	Line, Column       uint32
	EndLine, EndColumn uint32
}

// A LocationAttr is a location as a uniqued attribute.
type LocationAttr struct {
	AttrBase
	kind        LocationKind
	numChildren uint32
	children    **LocationAttr
	detail      Attribute // the metadata of a FusedLoc; otherwise the file or the name as a StringAttr, unless it is empty
	extent      fileExtent
	source      *Source
}

// A fileExtent is a FileRange without the file.
type fileExtent struct{ line, column, endLine, endColumn uint32 }

// UnknownLoc returns loc(unknown).
func (c *Context) UnknownLoc() *LocationAttr { return c.arena().location(UnknownLoc, FileRange{}, nil) }

// FileLoc returns the location of a position in a file.
func (c *Context) FileLoc(file string, line, column uint32) *LocationAttr {
	return c.FileRangeLoc(FileRange{file, line, column, line, column})
}

// FilePositions makes locations in one file. Unlike [Context.FileLoc], it seldom needs an attribute for each.
type FilePositions struct{ anchor *LocationAttr }

// columnBits is the part of a Location's offset that holds the column, below the line.
const columnBits = 10

// FilePositions returns the maker of locations in a file.
func (c *Context) FilePositions(file string) FilePositions {
	return FilePositions{c.arena().location(packedLoc, FileRange{File: file}, nil)}
}

// At returns the location of a position.
func (p FilePositions) At(line, column uint32) Location {
	if column>>columnBits != 0 || line>>(32-columnBits) != 0 {
		return p.anchor.ctx.FileLoc(p.anchor.Name(), line, column).Loc()
	}
	return Location{p.anchor, line<<columnBits | column}
}

// FileRangeLoc returns the location of a stretch of a file.
func (c *Context) FileRangeLoc(r FileRange) *LocationAttr { return c.arena().FileRangeLoc(r) }

// NameLoc returns a location that gives another, which may be unknown, a name.
func (c *Context) NameLoc(name string, child *LocationAttr) *LocationAttr {
	return c.arena().location(NameLoc, FileRange{File: name}, nil, child)
}

// CallSiteLoc returns the location of code at callee that was inlined at caller.
func (c *Context) CallSiteLoc(callee, caller *LocationAttr) *LocationAttr {
	return c.arena().CallSiteLoc(callee, caller)
}

// FusedLoc joins locations under some metadata, which may be nil. It drops unknown and repeated parts and flattens parts
// fused under the same metadata, so the result may be of any kind.
func (c *Context) FusedLoc(metadata Attribute, parts ...*LocationAttr) *LocationAttr {
	return c.arena().FusedLoc(metadata, parts...)
}

// appendFusedParts appends to the empty list kept what remains of parts when they are fused under some metadata.
func appendFusedParts(kept []*LocationAttr, metadata Attribute, parts []*LocationAttr) []*LocationAttr {
	const scanLimit = 16
	var seen map[*LocationAttr]bool
	add := func(part *LocationAttr) {
		if seen[part] || slices.Contains(kept[:min(len(kept), scanLimit)], part) {
			return
		}
		if kept = append(kept, part); len(kept) > scanLimit {
			if seen == nil {
				seen = map[*LocationAttr]bool{}
			}
			seen[part] = true
		}
	}
	for _, part := range parts {
		switch {
		case part.kind == FusedLoc && part.detail == metadata:
			for _, child := range part.Children() {
				add(child)
			}
		case part.kind != UnknownLoc:
			add(part)
		}
	}
	return kept
}

// Kind returns the kind of location.
func (a *LocationAttr) Kind() LocationKind { return a.kind }

// Range returns the stretch of a file location.
func (a *LocationAttr) Range() FileRange {
	return FileRange{a.Name(), a.extent.line, a.extent.column, a.extent.endLine, a.extent.endColumn}
}

// Name returns the name of a name location.
func (a *LocationAttr) Name() string {
	if name, ok := a.detail.(*StringAttr); ok && a.kind != FusedLoc {
		return name.value
	}
	return ""
}

// Children returns the child of a name, the callee and caller of a call site, or the parts of a fused location.
func (a *LocationAttr) Children() []*LocationAttr { return unsafe.Slice(a.children, a.numChildren) }

// Metadata returns the metadata of a fused location, or nil.
func (a *LocationAttr) Metadata() Attribute {
	if a.kind != FusedLoc {
		return nil
	}
	return a.detail
}

// VisitParts implements [Composite].
func (a *LocationAttr) VisitParts(visit func(Element)) {
	visitOptional(a.Metadata(), visit)
	visitAll(a.Children(), visit)
}

// Loc returns a as a Location.
func (a *LocationAttr) Loc() Location {
	if a.kind == UnknownLoc {
		return Location{}
	}
	return Location{attr: a}
}

// Kind returns the kind of location, without working out a line.
func (l Location) Kind() LocationKind {
	switch {
	case l.attr == nil:
		return UnknownLoc
	case l.attr.kind >= sourceLoc:
		return FileLoc
	}
	return l.attr.kind
}

// Attr returns l as an attribute of c.
func (l Location) Attr(c *Context) *LocationAttr {
	switch {
	case l.attr == nil:
		return c.UnknownLoc()
	case l.attr.kind >= sourceLoc:
		r, _ := l.Position()
		return c.FileRangeLoc(r)
	}
	return l.attr
}

// Source returns the source and the offset in it if l was made by [Source.Loc], and nil otherwise.
func (l Location) Source() (*Source, int) {
	if l.attr == nil {
		return nil, 0
	}
	return l.attr.source, int(l.offset)
}

// Position returns the first file position in l, looking through names, callees and fused parts.
func (l Location) Position() (FileRange, bool) {
	if s, offset := l.Source(); s != nil {
		line, column := s.LineColumn(offset)
		return FileRange{s.Name(), uint32(line), uint32(column), uint32(line), uint32(column)}, true
	}
	if l.attr != nil && l.attr.kind == packedLoc {
		line, column := l.offset>>columnBits, l.offset&(1<<columnBits-1)
		return FileRange{l.attr.Name(), line, column, line, column}, true
	}
	if l.Kind() == FileLoc {
		return l.attr.Range(), true
	}
	// Locations share parts, so a plain recursion could take exponential time.
	seen := map[*LocationAttr]bool{nil: true}
	for pending := []*LocationAttr{l.attr}; len(pending) > 0; {
		a := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; seen[a] {
			continue
		}
		if seen[a] = true; a.kind == FileLoc {
			return a.Range(), true
		}
		for _, child := range slices.Backward(a.Children()) {
			pending = append(pending, child)
		}
	}
	return FileRange{}, false
}

// String returns the position as file:line:column, or "<unknown>:0".
func (l Location) String() string {
	r, ok := l.Position()
	if !ok {
		return "<unknown>:0"
	}
	return r.File + ":" + strconv.FormatUint(uint64(r.Line), 10) + ":" + strconv.FormatUint(uint64(r.Column), 10)
}
