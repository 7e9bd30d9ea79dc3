package bytecode

import (
	"strings"

	"github.com/goir-dev/goir/ir/asm"
)

// readResources reads the groups that belong to no dialect, and then those that do. The keys, sizes and kinds are in
// index, and the values in content.
func (f *file) readResources(index, content *cursor) {
	for range index.count() {
		group := asm.ExternalResource{Name: strings.Clone(f.string(index))}
		for range index.count() {
			entry, present := f.resource(index, content)
			if !present {
				index.failf("resource '%s' of '%s' has no value", entry.Key, group.Name)
			}
			group.Entries = append(group.Entries, entry)
		}
		f.external = append(f.external, group)
	}
	for index.left() > 0 {
		dialect := f.dialects[index.index(len(f.dialects), "dialect")]
		for range index.count() {
			entry, present := f.resource(index, content)
			if dialect != "builtin" || present && entry.Kind != asm.BlobResource {
				index.failf("unknown 'resource' key '%s' for dialect '%s'", entry.Key, dialect)
			}
			r := f.scope.Resource(entry.Key)
			r.Data, r.Alignment = entry.Data, entry.Alignment
			f.resources = append(f.resources, r)
		}
	}
}

// resource reads one resource, and reports whether it has a value.
func (f *file) resource(index, content *cursor) (entry asm.ResourceEntry, present bool) {
	entry.Key = strings.Clone(f.string(index))
	c, kind := content.stretch(index.uint()), index.byte()
	if c.left() == 0 {
		return entry, false
	}
	switch kind {
	case resourceBlob:
		entry.Kind, entry.Alignment = asm.BlobResource, c.alignment()
		size := c.uint()
		c.align(entry.Alignment)
		entry.Data = c.bytes(size)
	case resourceBool:
		entry.Kind, entry.Bool = asm.BoolResource, c.bool()
	case resourceString:
		entry.Kind, entry.Text = asm.StringResource, strings.Clone(f.string(&c))
	default:
		index.failf("resource '%s' is of the unknown kind %d", entry.Key, kind)
	}
	c.finish("a resource")
	return entry, true
}
