package lir

import (
	"slices"
	"strconv"
	"sync/atomic"
)

// Value is an operand: a *Constant, an *Instruction, an *Argument, a *Block, an
// *InlineAsm or a *MetadataValue. See AsConstant for what a Builder returns.
type Value interface {
	Type() *Type
}

// Local is a value that belongs to a function: an *Argument, a *Block or an
// *Instruction.
type Local interface {
	Value
	// Index returns a number below Function.NumLocals that no other local of
	// the function has.
	Index() int
}

// Function is a function; without a body, a declaration. One goroutine at a time
// may work on its body.
type Function struct {
	Global
	Conv                          CallingConv
	Attrs                         AttrList
	GC                            string
	Personality, Prefix, Prologue *Constant
	// Blocks is the body, in the order of the output.
	Blocks []*Block
	// Deferred says that there is a body, which is in Blocks only for a while: see Module.NewBodyReader.
	Deferred bool

	ctx       *Context
	args      []Argument
	intrinsic Intrinsic
	numLocals int32
	blocks    slab[Block]
	names     []string        // by index, as far as the last local that has one
	taken     map[string]bool // nil until a name may clash
	renames   int

	placed   bool        // it is in Module.Functions
	declared []*Function // by the builder of this body, for Module.Finish
	kinds    []MDKind    // likewise
}

// newFunction makes a function that is not yet in the module's list. The caller
// holds the lock.
func (m *Module) newFunction(name string, t *Type, addrSpace uint32) *Function {
	f := m.functions.new()
	f.function, f.ctx, f.args = f, m.ctx, m.arguments.take(len(t.members))
	m.register(&f.Global, name, t, addrSpace)
	for i, param := range t.members {
		f.args[i] = Argument{param, f.newIndex()}
	}
	if id, ok := LookupIntrinsic(f.name); ok {
		f.intrinsic = id
		if _, ok := id.Match(m.ctx, t); ok {
			f.Attrs = id.Attrs(m.ctx, t)
		}
	}
	return f
}

func (f *Function) newIndex() int32 {
	f.numLocals++
	return f.numLocals - 1
}

// Intrinsic returns the intrinsic that f is named after, if any.
func (f *Function) Intrinsic() (Intrinsic, bool) { return f.intrinsic, f.intrinsic != 0 }

// NumArgs returns the number of parameters.
func (f *Function) NumArgs() int { return len(f.args) }

// Arg returns parameter i.
func (f *Function) Arg(i int) *Argument { return &f.args[i] }

// NumLocals bounds the indices of the function's locals.
func (f *Function) NumLocals() int { return int(f.numLocals) }

// NewBlock appends an empty block to the body.
func (f *Function) NewBlock() *Block {
	b := f.NewDetachedBlock()
	f.Blocks = append(f.Blocks, b)
	return b
}

// NewBlocks appends n empty blocks to the body, in one allocation.
func (f *Function) NewBlocks(n int) {
	f.blocks.reserve(n)
	f.Blocks = slices.Grow(f.Blocks, n)
	for range n {
		f.NewBlock()
	}
}

// NewDetachedBlock returns an empty block that the caller will add to Blocks.
func (f *Function) NewDetachedBlock() *Block {
	b := f.blocks.new()
	b.parent, b.index, b.preds = f, f.newIndex(), b.firstPreds[:0]
	return b
}

// SetLocalName names a local of f. A name that is taken gets a numeric suffix.
func (f *Function) SetLocalName(v Local, name string) {
	if f.taken == nil && name != "" {
		f.taken = map[string]bool{}
		for _, used := range f.names {
			f.taken[used] = used != ""
		}
	}
	delete(f.taken, f.LocalName(v.Index()))
	unique := name
	for f.taken[unique] {
		f.renames++
		unique = name + strconv.Itoa(f.renames)
	}
	f.SetUniqueLocalName(v, unique)
}

// SetUniqueLocalName is a faster SetLocalName, for a name that no local of f has.
func (f *Function) SetUniqueLocalName(v Local, name string) {
	index := v.Index()
	if index >= len(f.names) {
		if name == "" {
			return
		}
		f.names = append(f.names, make([]string, max(index+1, f.NumLocals())-len(f.names))...)
	}
	if f.names[index] = name; f.taken != nil && name != "" {
		f.taken[name] = true
	}
}

// LocalName returns the name of the local with the given index, or "".
func (f *Function) LocalName(index int) string {
	if index >= len(f.names) {
		return ""
	}
	return f.names[index]
}

// Argument is a parameter of a function, seen from its body.
type Argument struct {
	typ   *Type
	index int32
}

// Type returns the type of the parameter.
func (a *Argument) Type() *Type { return a.typ }

// Index returns the position of the parameter, which is also its index as a Local.
func (a *Argument) Index() int { return int(a.index) }

// Block is a basic block: a list of instructions, with debug records among them.
type Block struct {
	// Pos is the offset at which the text that it was parsed from first mentions the block, or zero.
	Pos uint32

	parent       *Function
	first, last  *Instruction
	index        int32
	addressTaken atomic.Bool
	preds        []*Block
	firstPreds   [2]*Block
}

// Type returns the label type.
func (b *Block) Type() *Type { return b.parent.ctx.LabelType() }

// Index returns the index of b as a Local.
func (b *Block) Index() int { return int(b.index) }

// Parent returns the function that b belongs to.
func (b *Block) Parent() *Function { return b.parent }

// First returns the first instruction, or nil.
func (b *Block) First() *Instruction { return b.first }

// Last returns the last instruction, or nil.
func (b *Block) Last() *Instruction { return b.last }

// AddressTaken reports whether a blockaddress of b was ever made.
func (b *Block) AddressTaken() bool { return b.addressTaken.Load() }

// Preds returns the source of each edge into b, in the order in which the edges
// were made. That is the reverse of LLVM's use list.
func (b *Block) Preds() []*Block { return b.preds }

// InlineAsm is inline assembly, which stands as the callee of a call.
type InlineAsm struct {
	Asm, Constraints                       string
	SideEffect, AlignStack, Intel, Unwinds bool

	typ *Type
}

// NewInlineAsm returns inline assembly with no flag set.
func (c *Context) NewInlineAsm(asm, constraints string) *InlineAsm {
	return &InlineAsm{Asm: asm, Constraints: constraints, typ: c.ptrType}
}

// Type returns the pointer type.
func (a *InlineAsm) Type() *Type { return a.typ }
