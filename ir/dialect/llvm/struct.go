package llvm

import (
	"slices"
	"strings"
	"sync/atomic"

	"github.com/goir-dev/goir/ir"
)

// A StructType is a list of fields. A literal structure is identified by its fields. An identified one is identified by its
// name alone: it gets its body later, once, and may be a part of itself. All methods are safe for concurrent use.
type StructType struct {
	compositeBase
	name       string
	identified bool
	body       atomic.Pointer[structBody] // nil until an identified structure is defined or declared opaque
}

type structBody struct {
	fields         []ir.Type
	packed, opaque bool
}

// NewStructType returns a literal structure. It does not retain fields.
func NewStructType(c *ir.Context, fields []ir.Type, packed bool) *StructType {
	key := typeKey(make([]byte, 0, 96), "llvm.struct").Types(fields).Bool(packed)
	return ir.Unique(c, key, func() *StructType {
		t := new(StructType)
		t.body.Store(&structBody{fields: slices.Clone(fields), packed: packed})
		return t
	})
}

// NewIdentifiedStructType returns the context's structure of that name. A new one is opaque until [StructType.SetBody].
func NewIdentifiedStructType(c *ir.Context, name string) *StructType {
	key := typeKey(make([]byte, 0, 128), "llvm.named").Text(name)
	return ir.Unique(c, key, func() *StructType { return &StructType{name: strings.Clone(name), identified: true} })
}

// SetBody defines an identified structure. It reports false if the structure already has another body, or was declared
// opaque. It does not retain fields.
func (t *StructType) SetBody(fields []ir.Type, packed bool) bool {
	if t.body.Load() == nil {
		t.body.CompareAndSwap(nil, &structBody{fields: slices.Clone(fields), packed: packed})
	}
	body := t.body.Load()
	return !body.opaque && body.packed == packed && slices.Equal(body.fields, fields)
}

// SetOpaque declares that an identified structure will never have a body. It reports false if it already has one.
func (t *StructType) SetOpaque() bool {
	if t.body.Load() == nil {
		t.body.CompareAndSwap(nil, &structBody{opaque: true})
	}
	return t.Opaque()
}

// Identified reports whether the structure has a name, which may be empty.
func (t *StructType) Identified() bool { return t.identified }

// Name returns the name of an identified structure.
func (t *StructType) Name() string { return t.name }

// Initialized reports whether the structure has a body or was declared opaque.
func (t *StructType) Initialized() bool { return t.body.Load() != nil }

// Opaque reports whether the structure has no body.
func (t *StructType) Opaque() bool {
	body := t.body.Load()
	return body == nil || body.opaque
}

// Packed reports whether the fields have no padding between them.
func (t *StructType) Packed() bool {
	body := t.body.Load()
	return body != nil && body.packed
}

// Fields returns the types of the fields, which must not be changed.
func (t *StructType) Fields() []ir.Type {
	if body := t.body.Load(); body != nil {
		return body.fields
	}
	return nil
}

// VisitParts implements [ir.Composite].
func (t *StructType) VisitParts(visit func(ir.Element)) { visitTypes(t.Fields(), visit) }
