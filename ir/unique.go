package ir

import (
	"encoding/binary"
	"hash/maphash"
	"strconv"
	"sync/atomic"
	"unsafe"
)

// An Element is a uniqued, immutable object: a type, an attribute, or a part of one.
type Element interface {
	// Context returns the context that owns the element.
	Context() *Context
	// ID returns a small positive number that no other element of the context has. It suits tables, but it varies
	// from run to run, so it must not reach any output.
	ID() uint32
	// String returns the element in MLIR's syntax.
	String() string
	base() *node
}

// A Type is the type of a value. A dialect defines one by embedding [TypeBase] and calling [Unique].
type Type interface {
	Element
	isType()
}

// An Attribute is constant data. A dialect defines one by embedding [AttrBase] and calling [Unique].
type Attribute interface {
	Element
	isAttribute()
}

// A DialectElement is a type or attribute that is not builtin.
type DialectElement interface {
	Element
	// DialectName returns the name of the dialect that prints the element.
	DialectName() string
}

// A Composite is an element made of others. It may be part of itself, as a named structure can be.
type Composite interface {
	Element
	// VisitParts calls visit for each direct part.
	VisitParts(visit func(Element))
}

// TypeBase is embedded in every type.
type TypeBase struct{ node }

func (*TypeBase) isType() {}

// AttrBase is embedded in every attribute.
type AttrBase struct{ node }

func (*AttrBase) isAttribute() {}

type node struct {
	ctx  *Context
	self Element
	// link points to the key if the node is keyed: its length as a varint, and then its bytes. Otherwise the element is compared
	// by its parts, and link is the next node that is listed under the same owner, or nil.
	link  unsafe.Pointer
	users atomic.Pointer[node] // the first of the nodes that are listed under this one
	id    uint32
	tag   uint8 // a part of the hash
	rank  uint8 // the number of nodes after this one in its list
	keyed bool
	// listed says that the uniquer can reach the node, so that others may be listed under it.
	listed bool
}

// hasKey reports whether n has a key, whose length is also given as a varint.
func (n *node) hasKey(length []byte, key Key) bool {
	if !n.keyed {
		return false
	}
	// No varint starts with another, so this stops within that of n.
	for i, c := range length {
		if *(*byte)(unsafe.Add(n.link, i)) != c {
			return false
		}
	}
	return unsafe.String((*byte)(n.link), len(length)+len(key))[len(length):] == string(key)
}

func (n *node) base() *node { return n }

// Context returns the context that owns the element.
func (n *node) Context() *Context { return n.ctx }

// ID returns the element's number in its context.
func (n *node) ID() uint32 { return n.id }

// String returns the element in MLIR's syntax.
func (n *node) String() string {
	if s := n.ctx.stringer.Load(); s != nil {
		return s.Element(n.self)
	}
	return "<element " + strconv.Itoa(int(n.id)) + ">"
}

// A Key spells the identity of an element for [Unique]. It starts with a text that names the kind of element:
//
//	key := make(ir.Key, 0, 64).Text("llvm.array").Element(elem).Int(count)
type Key []byte

// Text appends a string.
func (k Key) Text(s string) Key { return append(k.Int(int64(len(s))), s...) }

// Int appends a number.
func (k Key) Int(v int64) Key { return binary.AppendVarint(k, v) }

// Bool appends a flag.
func (k Key) Bool(v bool) Key {
	if v {
		return append(k, 1)
	}
	return append(k, 0)
}

// Element appends an element, which may be nil.
func (k Key) Element(e Element) Key {
	if e == nil {
		return k.id(0)
	}
	return k.id(e.ID())
}

// Ints appends a list of numbers.
func (k Key) Ints(values []int64) Key {
	k = k.Int(int64(len(values)))
	for _, v := range values {
		k = k.Int(v)
	}
	return k
}

// Types appends a list of types.
func (k Key) Types(types []Type) Key {
	k = k.Int(int64(len(types)))
	for _, t := range types {
		k = k.id(t.ID())
	}
	return k
}

// Attrs appends a list of attributes, any of which may be nil.
func (k Key) Attrs(attrs []Attribute) Key {
	k = k.Int(int64(len(attrs)))
	for _, a := range attrs {
		k = k.attr(a)
	}
	return k
}

// attr is Element without the conversion between interfaces.
func (k Key) attr(a Attribute) Key {
	if a == nil {
		return k.id(0)
	}
	return k.id(a.ID())
}

func (k Key) id(id uint32) Key { return binary.LittleEndian.AppendUint32(k, id) }

// tag starts the key of a builtin element. A Text starts with an even byte, so odd ones cannot collide with it.
func (k Key) tag(t elementTag) Key { return append(k, byte(2*t+1)) }

type elementTag uint8

const (
	tagIntegerType elementTag = iota
	tagFloatType
	tagIndexType
	tagNoneType
	tagComplexType
	tagTupleType
	tagFunctionType
	tagVectorType
	tagTensorType
	tagMemRefType
	tagOpaqueType
	tagRecordType
	tagUnit
	tagInteger
	tagFloat
	tagDict
	tagSymbolRef
	tagOpaqueAttr
	tagStrided
	tagDenseArray
	tagDense
	tagDenseStrings
	tagDenseResource
	tagSparse
	tagAffineExpr
	tagAffineMap
	tagIntegerSet
)

// Unique returns the element with the given key, calling create if the context has none yet. The key is not retained.
// Goroutines that race may each call create; all get the same element.
func Unique[T Element](c *Context, key Key, create func() T) T {
	return uniqueSharingKey(c, key, func(string) T { return create() })
}

// uniqueSharingKey gives create the stored copy of the key, so that long data can be kept once, as a part of it.
func uniqueSharingKey[T Element](c *Context, key Key, create func(key string) T) T {
	at := listing{hash: uint32(maphash.Bytes(c.uniquer.seed, key))}
	length := binary.AppendUvarint(make([]byte, 0, binary.MaxVarintLen64), uint64(len(key)))
	same := func(n *node) bool { return n.hasKey(length, key) }
	if n := c.uniquer.find(at, same); n != nil {
		return n.self.(T)
	}
	stored := string(length) + string(key)
	n := c.adopt(create(stored[len(length):]))
	n.link, n.keyed = unsafe.Pointer(unsafe.StringData(stored)), true
	return c.uniquer.insert(at, same, n).self.(T)
}

// adopt gives an element its identity without entering it in the table.
func (c *Context) adopt(e Element) *node {
	n := e.base()
	n.ctx, n.self, n.id = c, e, c.uniquer.lastID.Add(1)
	return n
}

func visitAll[E Element](parts []E, visit func(Element)) {
	for _, part := range parts {
		visitOptional(part, visit)
	}
}

func visitOptional(part Element, visit func(Element)) {
	if part != nil {
		visit(part)
	}
}
