package asm

import (
	"encoding/binary"
	"slices"
)

// An ExternalResource is a group of entries in a file's trailer that belongs to no dialect, such as a reproducer's pipeline.
type ExternalResource struct {
	Name    string
	Entries []ResourceEntry
}

// ResourceKind says which field of a [ResourceEntry] holds its value.
type ResourceKind uint8

// The kinds of value.
const (
	StringResource ResourceKind = iota
	BoolResource
	BlobResource
)

// A ResourceEntry is a key and its value.
type ResourceEntry struct {
	Key  string
	Kind ResourceKind
	Text string
	Bool bool
	// Data is a blob, and Alignment what its address should be a multiple of.
	Data      []byte
	Alignment uint32
}

// trailer writes {-# ... #-} if there are resources, even if all are then left out for their size.
func (p *Printer) trailer() {
	builtin := ExternalResource{Name: "builtin"}
	for _, r := range p.doc.resources.list {
		if r.Data != nil {
			builtin.Entries = append(builtin.Entries, ResourceEntry{Key: r.Name(), Kind: BlobResource, Data: r.Data, Alignment: r.Alignment})
		}
	}
	entries := len(builtin.Entries)
	for _, group := range p.doc.opts.ExternalResources {
		entries += len(group.Entries)
	}
	if entries == 0 {
		return
	}
	p.Text("\n{-#\n")
	opening := "  external_resources: {\n"
	if p.resourceSection("  dialect_resources: {\n", []ExternalResource{builtin}) {
		opening = ",\n" + opening
	}
	p.resourceSection(opening, p.doc.opts.ExternalResources)
	p.Text("\n#-}\n")
}

// resourceSection writes the groups that have entries to show, and reports whether there were any.
func (p *Printer) resourceSection(opening string, groups []ExternalResource) (wrote bool) {
	for _, group := range groups {
		shown := 0
		for _, entry := range group.Entries {
			if p.elidesResource(entry) {
				continue
			}
			if wrote {
				opening = ",\n"
			}
			if p.Text(opening); shown == 0 {
				p.Text("    " + group.Name + ": {\n")
			}
			p.Text("      ")
			p.KeywordOrString(entry.Key)
			p.Text(": ")
			p.resourceValue(entry)
			shown, wrote = shown+1, true
		}
		if shown > 0 {
			p.Text("\n    }")
		}
	}
	if wrote {
		p.Text("\n  }")
	}
	return wrote
}

func (p *Printer) elidesResource(entry ResourceEntry) bool {
	limit := p.doc.opts.ElideResourcesAbove
	if limit == nil {
		return false
	}
	var scratch Printer
	digits := 2 * len(entry.Data)
	entry.Data = nil
	scratch.resourceValue(entry)
	return int64(len(scratch.buf)+digits) > *limit
}

func (p *Printer) resourceValue(entry ResourceEntry) {
	switch entry.Kind {
	case StringResource:
		p.Quoted(entry.Text)
	case BoolResource:
		p.boolean(entry.Bool)
	case BlobResource:
		p.Text(`"0x`)
		p.hexBytes(binary.LittleEndian.AppendUint32(nil, entry.Alignment))
		for part := range slices.Chunk(entry.Data, flushSize) {
			p.hexBytes(part)
			p.flushIfFull()
		}
		p.Byte('"')
	}
}
