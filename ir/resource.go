package ir

import (
	"strconv"
	"strings"
)

// A Resource is a named blob that is kept beside the IR, in the {-# ... #-} trailer of a text file.
type Resource struct {
	name string
	// Data is the blob, or nil while there is none.
	Data []byte
	// Alignment is what the blob's address should be a multiple of.
	Alignment uint32
}

// Name returns the resource's key.
func (r *Resource) Name() string { return r.name }

// NewResource returns a resource without data. Its key is name, with a suffix if the context already has that key.
func (c *Context) NewResource(name string) *Resource {
	c.mutex.Lock()
	defer c.mutex.Unlock()
	key := strings.Clone(name)
	for i := 1; c.resources[key] != nil; i++ {
		key = name + "_" + strconv.Itoa(i)
	}
	r := &Resource{name: key}
	c.resources[key] = r
	return r
}

// A DenseResourceAttr is a shaped constant whose data is a resource.
type DenseResourceAttr struct {
	elementsBase
	resource *Resource
}

// NewDenseResource returns the constant of type t that r holds.
func NewDenseResource(t ShapedType, r *Resource) *DenseResourceAttr {
	key := make(Key, 0, 64).tag(tagDenseResource).id(t.ID()).Text(r.name)
	return Unique(t.Context(), key, func() *DenseResourceAttr {
		a := &DenseResourceAttr{resource: r}
		a.typ = t
		return a
	})
}

// Resource returns the holder of the data.
func (a *DenseResourceAttr) Resource() *Resource { return a.resource }
