package ir

import (
	"hash/maphash"
	"slices"
	"strings"
	"sync/atomic"
	"unsafe"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/internal/ptrmap"
)

// A TypedAttr is an attribute that is a constant of some type.
type TypedAttr interface {
	Attribute
	// Type returns the constant's type.
	Type() Type
}

// UnitAttr means something by being present.
type UnitAttr struct{ AttrBase }

// Unit returns the unit attribute.
func (c *Context) Unit() *UnitAttr { return c.unit }

// An IntegerAttr is a constant of an integer or index type. Those of type i1 are the booleans.
type IntegerAttr struct {
	AttrBase
	typ   Type
	value Int
}

// NewInteger returns v, wrapped to the width of t, which is an integer or index type.
func NewInteger(t Type, v int64) *IntegerAttr {
	return NewIntegerBits(t, num.FromInt64(BitWidth(t), v))
}

// NewIntegerBits returns the constant with the given bits, which have the width of t.
func NewIntegerBits(t Type, v Int) *IntegerAttr {
	integer, ok := t.(*IntegerType)
	if !ok || !v.IsUint64() || v.Uint64() >= uint64(len(smallConstants{})) {
		return uniqueInteger(t, v)
	}
	if integer.small.Load() == nil {
		integer.small.CompareAndSwap(nil, new(smallConstants))
	}
	slot := &integer.small.Load()[v.Uint64()]
	if slot.Load() == nil {
		slot.Store(uniqueInteger(t, v))
	}
	return slot.Load()
}

// smallConstants spares the commonest constants of a type, such as alignments and the values of enums, a hash lookup.
type smallConstants [64]atomic.Pointer[IntegerAttr]

func uniqueInteger(t Type, v Int) *IntegerAttr {
	c := t.Context()
	if !v.IsUint64() {
		key := v.AppendBytes(make(Key, 0, 32).tag(tagInteger).id(t.ID()))
		return Unique(c, key, func() *IntegerAttr { return &IntegerAttr{typ: t, value: v} })
	}
	at := listing{hash: uint32(c.uniquer.salt.word(uint64(ptrmap.Address(t))).word(v.Uint64()))}
	same := func(n *node) bool {
		a, ok := n.self.(*IntegerAttr)
		return ok && a.typ == t && a.value == v
	}
	n := c.uniquer.find(at, same)
	if n == nil {
		n = c.uniquer.insert(at, same, c.adopt(&IntegerAttr{typ: t, value: v}))
	}
	return n.self.(*IntegerAttr)
}

// Bool returns true or false.
func (c *Context) Bool(v bool) *IntegerAttr {
	if v {
		return c.bools[1]
	}
	return c.bools[0]
}

// I32 returns a constant of type i32.
func (c *Context) I32(v int32) *IntegerAttr { return NewInteger(c.Int(32), int64(v)) }

// I64 returns a constant of type i64.
func (c *Context) I64(v int64) *IntegerAttr { return NewInteger(c.Int(64), v) }

// Type implements [TypedAttr].
func (a *IntegerAttr) Type() Type { return a.typ }

// Value returns the bits.
func (a *IntegerAttr) Value() Int { return a.value }

// Int64 returns the value, sign-extended unless its type is unsigned or i1.
func (a *IntegerAttr) Int64() int64 {
	if t, ok := a.typ.(*IntegerType); ok && (t.signedness == Unsigned || a.IsBool()) {
		return int64(a.value.Uint64())
	}
	return a.value.Int64()
}

// Uint64 returns the low 64 bits, zero-extended.
func (a *IntegerAttr) Uint64() uint64 { return a.value.Uint64() }

// IsBool reports whether the type is i1.
func (a *IntegerAttr) IsBool() bool { return IsSignlessInt(a.typ, 1) }

// Bool reports whether the value is not zero.
func (a *IntegerAttr) Bool() bool { return !a.value.IsZero() }

// A FloatAttr is a floating-point constant.
type FloatAttr struct {
	AttrBase
	value Float
}

// NewFloat returns v, rounded to type t.
func NewFloat(t *FloatType, v float64) *FloatAttr {
	return t.ctx.FloatAttr(num.FloatFromFloat64(t.format, v))
}

// FloatAttr returns the constant v, whose format gives its type.
func (c *Context) FloatAttr(v Float) *FloatAttr {
	key := v.Bits().AppendBytes(make(Key, 0, 32).tag(tagFloat).Int(int64(v.Format())))
	return Unique(c, key, func() *FloatAttr { return &FloatAttr{value: v} })
}

// Type implements [TypedAttr].
func (a *FloatAttr) Type() Type { return a.ctx.Float(a.value.Format()) }

// Value returns the number.
func (a *FloatAttr) Value() Float { return a.value }

// A StringAttr is a string of any bytes.
type StringAttr struct {
	AttrBase
	value string
	typ   Type
	ref   atomic.Pointer[SymbolRefAttr] // the flat reference to this name, once there is one
}

// Str returns a string attribute. It does not retain s.
func (c *Context) Str(s string) *StringAttr { return c.TypedStr(s, nil) }

// TypedStr returns a string attribute with a type; nil and none mean no type.
func (c *Context) TypedStr(s string, t Type) *StringAttr {
	if _, none := t.(*NoneType); none {
		t = nil
	}
	at := listing{hash: uint32(partsHash(maphash.String(c.uniquer.seed, s)).word(uint64(ptrmap.Address(t))))}
	same := func(n *node) bool {
		a, ok := n.self.(*StringAttr)
		return ok && a.value == s && a.typ == t
	}
	n := c.uniquer.find(at, same)
	if n == nil {
		a := newStringAttr(s)
		a.typ = t
		n = c.uniquer.insert(at, same, c.adopt(a))
	}
	return n.self.(*StringAttr)
}

// newStringAttr returns an attribute with a copy of s. A short one is in the same allocation, which spares a cache miss.
func newStringAttr(s string) *StringAttr {
	const maxShort = 24
	if len(s) > maxShort {
		return &StringAttr{value: strings.Clone(s)}
	}
	short := new(struct {
		StringAttr
		text [maxShort]byte
	})
	short.value = unsafe.String(&short.text[0], copy(short.text[:], s))
	return &short.StringAttr
}

// Value returns the string, or "" if a is nil.
func (a *StringAttr) Value() string {
	if a == nil {
		return ""
	}
	return a.value
}

// Type implements [TypedAttr]. It is none for a plain string.
func (a *StringAttr) Type() Type {
	if a.typ == nil {
		return a.ctx.None()
	}
	return a.typ
}

// VisitParts implements [Composite].
func (a *StringAttr) VisitParts(visit func(Element)) { visitOptional(a.typ, visit) }

// A TypeAttr is a type used as an attribute.
type TypeAttr struct {
	AttrBase
	value Type
}

// NewTypeAttr returns the attribute that holds t.
func NewTypeAttr(t Type) *TypeAttr {
	owner := t.base()
	c := owner.ctx
	at := listing{owner, uint32(c.uniquer.salt.word(uint64(owner.id)))}
	same := func(n *node) bool {
		a, ok := n.self.(*TypeAttr)
		return ok && a.value == t
	}
	n := c.uniquer.find(at, same)
	if n == nil {
		n = c.uniquer.insert(at, same, c.adopt(&TypeAttr{value: t}))
	}
	return n.self.(*TypeAttr)
}

// Value returns the type, or nil if a is nil.
func (a *TypeAttr) Value() Type {
	if a == nil {
		return nil
	}
	return a.value
}

// VisitParts implements [Composite].
func (a *TypeAttr) VisitParts(visit func(Element)) { visit(a.value) }

// An ArrayAttr is a list of attributes.
type ArrayAttr struct {
	AttrBase
	elems []Attribute
}

// Array returns an array attribute. It does not retain elems.
func (c *Context) Array(elems ...Attribute) *ArrayAttr {
	list := attrList{stored: elems}
	at := listedUnder(elems, list.hash(c.uniquer.salt))
	same := func(n *node) bool {
		a, ok := n.self.(*ArrayAttr)
		return ok && slices.Equal(a.elems, elems)
	}
	n := c.uniquer.find(at, same)
	if n == nil {
		n = c.uniquer.insert(at, same, c.adopt(&ArrayAttr{elems: slices.Clone(elems)}))
	}
	return n.self.(*ArrayAttr)
}

// Elems returns the elements, which must not be changed, or nil if a is nil.
func (a *ArrayAttr) Elems() []Attribute {
	if a == nil {
		return nil
	}
	return a.elems
}

// VisitParts implements [Composite].
func (a *ArrayAttr) VisitParts(visit func(Element)) { visitAll(a.elems, visit) }

// A SymbolRefAttr names a symbol, as @root::@nested::@leaf.
type SymbolRefAttr struct {
	AttrBase
	path []*StringAttr
	flat [1]*StringAttr // the storage of a path of one name
}

// SymbolRef returns a reference to a symbol in the nearest table, or to one nested in it.
func (c *Context) SymbolRef(root string, nested ...string) *SymbolRefAttr {
	if len(nested) == 0 {
		return c.Str(root).flatRef()
	}
	key := make(Key, 0, 128).tag(tagSymbolRef).Text(root)
	for _, name := range nested {
		key = key.Text(name)
	}
	return Unique(c, key, func() *SymbolRefAttr {
		path := []*StringAttr{c.Str(root)}
		for _, name := range nested {
			path = append(path, c.Str(name))
		}
		return &SymbolRefAttr{path: path}
	})
}

// flatRef returns the reference to the symbol named a. The name keeps it, so it needs no entry in the context's table.
func (a *StringAttr) flatRef() *SymbolRefAttr {
	if a.ref.Load() == nil {
		ref := &SymbolRefAttr{flat: [1]*StringAttr{a}}
		ref.path = ref.flat[:]
		a.ctx.adopt(ref).listed = true
		a.ref.CompareAndSwap(nil, ref)
	}
	return a.ref.Load()
}

// Path returns the names from the root to the leaf, which must not be changed.
func (a *SymbolRefAttr) Path() []*StringAttr { return a.path }

// Root returns the first name.
func (a *SymbolRefAttr) Root() string { return a.path[0].value }

// Leaf returns the last name.
func (a *SymbolRefAttr) Leaf() string { return a.path[len(a.path)-1].value }

// IsFlat reports whether there is only one name.
func (a *SymbolRefAttr) IsFlat() bool { return len(a.path) == 1 }

// A DistinctAttr is equal to no other attribute, whatever it refers to.
type DistinctAttr struct {
	AttrBase
	referenced Attribute
}

// NewDistinct returns a new distinct attribute. It refers to the unit attribute if it has nothing to say.
func NewDistinct(referenced Attribute) *DistinctAttr {
	a := &DistinctAttr{referenced: referenced}
	referenced.Context().adopt(a)
	return a
}

// Referenced returns the attribute inside.
func (a *DistinctAttr) Referenced() Attribute { return a.referenced }

// VisitParts implements [Composite].
func (a *DistinctAttr) VisitParts(visit func(Element)) { visit(a.referenced) }

// An OpaqueAttr is an attribute of an unregistered dialect, kept as text.
type OpaqueAttr struct {
	AttrBase
	dialect, text string
	typ           Type
}

// OpaqueAttr returns the attribute #dialect<text> : t. A nil type means none.
func (c *Context) OpaqueAttr(dialect, text string, t Type) *OpaqueAttr {
	if t == nil {
		t = c.None()
	}
	key := make(Key, 0, 64).tag(tagOpaqueAttr).Text(dialect).Text(text).id(t.ID())
	return Unique(c, key, func() *OpaqueAttr {
		return &OpaqueAttr{dialect: strings.Clone(dialect), text: strings.Clone(text), typ: t}
	})
}

// DialectName implements [DialectElement].
func (a *OpaqueAttr) DialectName() string { return a.dialect }

// Text returns what follows the dialect's name.
func (a *OpaqueAttr) Text() string { return a.text }

// Type implements [TypedAttr].
func (a *OpaqueAttr) Type() Type { return a.typ }

// VisitParts implements [Composite].
func (a *OpaqueAttr) VisitParts(visit func(Element)) { visit(a.typ) }

// A StridedLayoutAttr is a memref layout given by an offset and strides, any of which may be [Dynamic].
type StridedLayoutAttr struct {
	AttrBase
	offset  int64
	strides []int64
}

// StridedLayout returns a strided layout.
func (c *Context) StridedLayout(offset int64, strides []int64) *StridedLayoutAttr {
	key := make(Key, 0, 64).tag(tagStrided).Int(offset).Ints(strides)
	return Unique(c, key, func() *StridedLayoutAttr { return &StridedLayoutAttr{offset: offset, strides: slices.Clone(strides)} })
}

// Offset returns the position of the first element.
func (a *StridedLayoutAttr) Offset() int64 { return a.offset }

// Strides returns the step of each dimension, which must not be changed.
func (a *StridedLayoutAttr) Strides() []int64 { return a.strides }
