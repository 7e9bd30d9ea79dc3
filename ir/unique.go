package ir

import (
	"encoding/binary"
	"hash/maphash"
	"strconv"
	"sync"
	"sync/atomic"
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
	key  string
	id   uint32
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
	tagString
	tagTypeAttr
	tagArray
	tagDict
	tagSymbolRef
	tagOpaqueAttr
	tagStrided
	tagDenseArray
	tagDense
	tagDenseStrings
	tagDenseResource
	tagSparse
	tagLocation
	tagRecordAttr
	tagAffineExpr
	tagAffineMap
	tagIntegerSet
	tagProperties
)

// Unique returns the element with the given key, calling create if the context has none yet. The key is not retained.
// Goroutines that race may each call create; all get the same element.
func Unique[T Element](c *Context, key Key, create func() T) T {
	return uniqueSharingKey(c, key, func(string) T { return create() })
}

// uniqueSharingKey gives create the stored copy of the key, so that long data can be kept once, as a part of it.
func uniqueSharingKey[T Element](c *Context, key Key, create func(key string) T) T {
	hash := uint32(maphash.Bytes(c.uniquer.seed, key))
	shard := &c.uniquer.shards[hash>>(32-shardBits)]
	if n := shard.find(key, hash); n != nil {
		return n.self.(T)
	}
	stored := string(key)
	e := create(stored)
	n := c.adopt(e)
	n.key = stored
	if winner := shard.insert(key, hash, n); winner != n {
		return winner.self.(T)
	}
	return e
}

// adopt gives an element its identity without entering it in the table.
func (c *Context) adopt(e Element) *node {
	n := e.base()
	n.ctx, n.self, n.id = c, e, c.uniquer.lastID.Add(1)
	return n
}

const shardBits = 3

// A uniquer is a hash set that is read without locks: a slot is written once, and a full table is replaced whole.
type uniquer struct {
	seed   maphash.Seed
	shards [1 << shardBits]shard
	lastID atomic.Uint32
	_      [60]byte // keeps its writers off the cache line of what follows
}

type shard struct {
	table atomic.Pointer[nodeTable]
	_     [56]byte // keeps writers off the readers' cache line
	mutex sync.Mutex
	count int
	_     [48]byte
}

// A nodeTable keeps each hash beside its node, so that probing and growing touch no node in vain.
type nodeTable []struct {
	node atomic.Pointer[node]
	hash uint32 // written before node
}

func (u *uniquer) init() {
	u.seed = maphash.MakeSeed()
	for i := range u.shards {
		table := make(nodeTable, 64)
		u.shards[i].table.Store(&table)
	}
}

func (s *shard) find(key Key, hash uint32) *node {
	table := *s.table.Load()
	for i, mask := hash, uint32(len(table)-1); ; i++ {
		slot := &table[i&mask]
		if n := slot.node.Load(); n == nil || slot.hash == hash && n.key == string(key) {
			return n
		}
	}
}

func (s *shard) insert(key Key, hash uint32, n *node) *node {
	s.mutex.Lock()
	defer s.mutex.Unlock()
	if winner := s.find(key, hash); winner != nil {
		return winner
	}
	table := *s.table.Load()
	if s.count++; 4*s.count > 3*len(table) {
		grown := make(nodeTable, 2*len(table))
		for i := range table {
			if old := table[i].node.Load(); old != nil {
				grown.place(table[i].hash, old)
			}
		}
		s.table.Store(&grown)
		table = grown
	}
	table.place(hash, n)
	return n
}

func (t nodeTable) place(hash uint32, n *node) {
	i, mask := hash, uint32(len(t)-1)
	for t[i&mask].node.Load() != nil {
		i++
	}
	t[i&mask].hash = hash
	t[i&mask].node.Store(n)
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
