package bytecode

import (
	"fmt"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// maxWrittenAlignment bounds the padding that a few bytes of input can ask for. It is the size of a huge page.
const maxWrittenAlignment = 2 << 20

func (w *writer) resource(r *ir.Resource) int {
	n, ok := w.resourceNumbers[r]
	if !ok {
		if w.resourceNumbers == nil {
			w.resourceNumbers = map[*ir.Resource]int{}
		}
		n = len(w.resources)
		w.resources, w.resourceNumbers[r] = append(w.resources, r), n
		if err := checkBlobAlignment(r.Name(), r.Alignment); err != nil {
			w.failf("cannot be written as bytecode: %v", err)
		}
	}
	return n
}

func checkBlobAlignment(key string, alignment uint32) error {
	if alignment&(alignment-1) != 0 || alignment > maxWrittenAlignment {
		return fmt.Errorf("resource '%s' has the alignment %d, which is not a power of two up to %d",
			key, alignment, maxWrittenAlignment)
	}
	return nil
}

// resourceSections returns the index of the resources, and their values.
func (w *writer) resourceSections(opts WriteOptions) (index encoder, values *pieceList, err error) {
	values = new(pieceList)
	index.count(len(opts.ExternalResources))
	for _, group := range opts.ExternalResources {
		index.uint(w.strings.number(group.Name))
		index.count(len(group.Entries))
		for _, entry := range group.Entries {
			if err := checkBlobAlignment(entry.Key, entry.Alignment); err != nil {
				return nil, nil, err
			}
			start := values.size
			kind := w.resourceValue(values, entry)
			w.indexResource(&index, entry.Key, values.size-start, kind)
		}
	}
	if len(w.resources) > 0 {
		index.uint(w.dialects.number("builtin"))
		index.count(len(w.resources))
	}
	for _, r := range w.resources {
		// An entry of no bytes declares a resource that has no data.
		start := values.size
		if r.Data != nil && !opts.ElideResources {
			values.blob(r.Data, r.Alignment)
		}
		w.indexResource(&index, r.Name(), values.size-start, resourceBlob)
	}
	return index, values, nil
}

func (w *writer) indexResource(index *encoder, key string, size int, kind byte) {
	index.uint(w.strings.number(key))
	index.count(size)
	index.byte(kind)
}

func (w *writer) resourceValue(values *pieceList, entry asm.ResourceEntry) (kind byte) {
	var e encoder
	switch entry.Kind {
	case asm.BlobResource:
		values.blob(entry.Data, entry.Alignment)
		return resourceBlob
	case asm.BoolResource:
		e.bool(entry.Bool)
		kind = resourceBool
	case asm.StringResource:
		e.uint(w.strings.number(entry.Text))
		kind = resourceString
	}
	values.add(e)
	return kind
}

func (l *pieceList) blob(data []byte, alignment uint32) {
	alignment = max(alignment, 1)
	var header encoder
	header.uint(uint64(alignment))
	header.count(len(data))
	l.add(header)
	l.align(alignment)
	l.add(data)
}
