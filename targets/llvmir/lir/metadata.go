package lir

import (
	"math"
	"slices"
	"unsafe"
)

// Metadata is an *MDNode, an MDString or a *Constant; or, only directly inside
// a MetadataValue, an *Instruction, an *Argument or an *ArgList. As an operand
// of a node it may be nil.
type Metadata interface{ isMetadata() }

// MDString is a string as metadata.
type MDString string

// ArgList is !DIArgList, a list of constants, instructions and arguments.
type ArgList struct{ Values []Metadata }

func (*MDNode) isMetadata()      {}
func (MDString) isMetadata()     {}
func (*Constant) isMetadata()    {}
func (*Instruction) isMetadata() {}
func (*Argument) isMetadata()    {}
func (*ArgList) isMetadata()     {}

// ValueMetadata returns a constant, an instruction or an argument as metadata,
// the wrapped metadata of a MetadataValue, and nil for anything else.
func ValueMetadata(v Value) Metadata {
	if wrapped, ok := v.(*MetadataValue); ok {
		return wrapped.MD
	}
	md, _ := settle(v).(Metadata)
	return md
}

// MetadataValue is metadata as the operand of a call or a debug record.
type MetadataValue struct {
	MD  Metadata
	typ *Type
}

// MetadataValue returns md as a value.
func (c *Context) MetadataValue(md Metadata) *MetadataValue {
	return &MetadataValue{md, c.MetadataType()}
}

// Type returns the metadata type.
func (v *MetadataValue) Type() *Type { return v.typ }

// MDNode is a tuple or a specialised debug-info node. Equal nodes are the same
// pointer unless they are distinct.
//
// A cycle is made through a Temporary, or with SetOperand on a distinct node.
type MDNode struct {
	kind     NodeKind
	distinct bool
	// unresolved marks a temporary, and a uniqued node that reached one when it
	// was made. Until no temporary is left, such a node may turn out to equal
	// another, and be replaced.
	unresolved bool
	home       uint8 // see findHome
	id         uint32
	// Debug information has so many nodes that the capacities of two slices would count.
	numOperands, numInts uint32
	operands             *Metadata
	ints                 *uint64
	replacement          *MDNode
}

// Tuple returns the uniqued node !{operands...}.
func (c *Context) Tuple(operands ...Metadata) *MDNode {
	return c.NewNodeArena().Tuple(operands...)
}

// DistinctTuple returns a new node, distinct !{operands...}.
func (c *Context) DistinctTuple(operands ...Metadata) *MDNode {
	return c.node(Tuple, true, slices.Clone(operands), nil)
}

// SelfTuple returns a new distinct tuple whose first operand is itself, as loop
// identifiers and alias scopes are.
func (c *Context) SelfTuple(rest ...Metadata) *MDNode {
	n := c.node(Tuple, true, append([]Metadata{nil}, rest...), nil)
	n.Operands()[0] = n
	return n
}

// Temporary returns a node that stands for one that cannot be made yet. It must
// be given to Replace before the module is written.
func (c *Context) Temporary() *MDNode {
	c.numTemporaries.Add(1)
	return &MDNode{kind: Placeholder, unresolved: true, id: c.numNodes.Add(1) - 1}
}

// HasTemporaries reports whether a result of Temporary has yet to be given to Replace.
func (c *Context) HasTemporaries() bool { return c.numTemporaries.Load() > 0 }

// node makes a node, and keeps the slices.
func (c *Context) node(kind NodeKind, distinct bool, operands []Metadata, ints []uint64) *MDNode {
	return c.NewNodeArena().node(kind, distinct, operands, ints)
}

// enter brings the operands of a new node up to date, and returns the node that equals it. If there is none, it adds n.
func (c *Context) enter(n *MDNode) *MDNode {
	operands, waits, settled := n.Operands(), false, !c.HasTemporaries()
	for i, md := range operands {
		if operand, ok := md.(*MDNode); !ok {
			c.noteOperand(md)
		} else if operand == nil {
			operands[i] = nil
		} else if operand.unresolved && settled {
			operands[i] = operand.Resolved()
		} else if operand.unresolved {
			waits = true
		}
	}
	if n.home = c.findHome(n); waits {
		return c.enterUnresolved(n)
	}
	return c.unique(n, n.home)
}

// enterUnresolved is enter for a node with an operand that may be replaced.
func (c *Context) enterUnresolved(n *MDNode) *MDNode {
	c.mu.Lock()
	defer c.mu.Unlock()
	operands := n.Operands()
	for i, md := range operands {
		if operand, ok := md.(*MDNode); ok {
			operands[i] = operand.Resolved()
		}
	}
	n.unresolved = !n.distinct
	same := c.unique(n, n.inheritedHome())
	if same == n {
		for _, md := range operands {
			c.noteUse(n, md)
		}
	}
	return same
}

// unique returns the node that equals n, whose operands give it a home. If there is none, it adds n.
func (c *Context) unique(n *MDNode, home uint8) *MDNode {
	if n.distinct {
		return n
	}
	h := c.hashNode(n)
	shard := c.nodes.shard(h)
	if home != 0 {
		shard = &c.localNodes()[home]
	}
	return shard.intern(h, n.equal, func(*slab[MDNode]) *MDNode { return n })
}

// findHome returns the home of a new node. Most nodes are the locations and variables of a function. They share a home
// with its subprogram, and are uniqued in a table for that home, which stays in the cache while they are made.
func (c *Context) findHome(n *MDNode) uint8 {
	if n.kind == DISubprogram && n.distinct {
		return uint8(1 + c.numHomes.Add(1)%math.MaxUint8)
	}
	return n.inheritedHome()
}

// inheritedHome returns the home of the node that n is local to, or zero.
func (n *MDNode) inheritedHome() uint8 {
	var parent Metadata
	switch n.kind {
	case DILocation:
		if parent = n.Operands()[1]; parent == nil {
			parent = n.Operands()[0]
		}
	case DILocalVariable, DILexicalBlock, DILexicalBlockFile:
		parent = n.Ref(FieldScope)
	}
	if node, ok := parent.(*MDNode); ok {
		return node.home
	}
	return 0
}

// noteOperand records whether an operand of a node can have a struct type in it. Few do, so most searches for types need
// not walk the nodes.
func (c *Context) noteOperand(md Metadata) {
	if k, ok := md.(*Constant); ok && k != nil && k.kind > ConstFloat && k.kind != ConstGlobal {
		c.nodesHaveTypes.Store(true)
	}
}

func (c *Context) noteUse(user *MDNode, md Metadata) {
	if n, ok := md.(*MDNode); ok && n.unresolved {
		c.users[n] = append(c.users[n], user)
	}
}

func (c *Context) hashNode(n *MDNode) hash {
	h, operands := hash(n.kind).word(0), n.Operands()
	for _, md := range operands {
		if md == nil {
			h++
		} else if node, ok := md.(*MDNode); ok {
			h = h.word(uint64(node.id))
		} else if s, ok := md.(MDString); ok {
			h = h.text(c, string(s))
		} else if k, ok := md.(*Constant); ok {
			h = h.word(^uint64(k.id))
		}
	}
	for _, v := range n.Ints() {
		h = h.word(v)
	}
	return h
}

func (n *MDNode) equal(m *MDNode) bool {
	return n.kind == m.kind && !m.distinct && m.replacement == nil &&
		slices.Equal(n.Operands(), m.Operands()) && slices.Equal(n.Ints(), m.Ints())
}

// Replace puts node in the place of a temporary. As in LLVM, a uniqued node
// that thereby comes to equal another is replaced by that one, and one that
// becomes its own operand turns distinct. No other goroutine may be reading the
// nodes that reach the temporary.
func (c *Context) Replace(temporary, node *MDNode) {
	c.mu.Lock()
	defer c.mu.Unlock()
	if node = node.Resolved(); node == temporary {
		return
	}
	if temporary.kind == Placeholder && temporary.replacement == nil {
		defer c.numTemporaries.Add(-1) // last, since enter takes no lock once there are none
	}
	temporary.replacement = node
	for work := []*MDNode{temporary}; len(work) > 0; {
		old := work[len(work)-1]
		work = work[:len(work)-1]
		for _, user := range c.users[old] {
			if user.replacement == nil && c.replaceOperand(user, old) {
				work = append(work, user)
			}
		}
		delete(c.users, old)
	}
}

// replaceOperand updates user after old was replaced, and reports whether user
// is now replaced too.
func (c *Context) replaceOperand(user, old *MDNode) bool {
	i := slices.Index(user.Operands(), Metadata(old))
	if i < 0 {
		return false
	}
	node := old.Resolved()
	user.Operands()[i] = node
	c.noteUse(user, node)
	if node == user {
		user.distinct = true
	}
	if user.distinct {
		return false
	}
	// The entry under the old hash stays in the table, where nothing matches it.
	if same := c.unique(user, user.inheritedHome()); same != user {
		user.replacement = same
	}
	return user.replacement != nil
}

// SetOperand changes an operand of a distinct node.
func (c *Context) SetOperand(n *MDNode, i int, md Metadata) {
	c.mu.Lock()
	defer c.mu.Unlock()
	n.Operands()[i] = md
	c.noteOperand(md)
	if node, ok := md.(*MDNode); ok && node == nil {
		n.Operands()[i] = nil
	} else if ok {
		n.Operands()[i] = node.Resolved()
		c.noteUse(n, n.Operands()[i])
	}
}

// Resolved returns the node that has replaced n, or else n, which may be nil.
// The operands of nodes are kept up to date, and need no such call.
func (n *MDNode) Resolved() *MDNode {
	for n != nil && n.replacement != nil {
		n = n.replacement
	}
	return n
}

// Kind returns what sort of node n is.
func (n *MDNode) Kind() NodeKind { return n.kind }

// ID returns a small number that no other node of the context has.
func (n *MDNode) ID() int { return int(n.id) }

// IsDistinct reports whether n differs from every other node, whatever it holds.
func (n *MDNode) IsDistinct() bool { return n.distinct }

// Operands returns the operands, in LLVM's order. The caller must not change them.
func (n *MDNode) Operands() []Metadata { return unsafe.Slice(n.operands, n.numOperands) }

// Ints returns the integer fields by slot, or the elements of a DIExpression.
// The caller must not change them.
func (n *MDNode) Ints() []uint64 { return unsafe.Slice(n.ints, n.numInts) }

// NamedMetadata is a module's list of nodes under a name.
type NamedMetadata struct {
	Name  string
	Nodes []*MDNode
}
