package lir

import (
	"slices"
	"unsafe"
)

// Builder appends instructions to a block. It belongs to one goroutine, and can
// be reused from function to function.
//
// A method that returns a Value folds constant operands, and then makes no
// instruction. Without a block, as for the initializer of a global, what does
// not fold becomes an instruction that is in no function.
type Builder struct {
	// Loc is given to each new instruction.
	Loc *MDNode
	// FastMath is given to each new instruction that can have such flags.
	FastMath Flags
	// NoFold keeps every instruction as it is asked for, as a reader must.
	NoFold bool

	module *Module
	ctx    *Context
	block  *Block

	instructions slab[Instruction]
	operands     slab[Value]
	extras       slab[instructionExtra]
	indices      slab[int32]
	params       slab[*AttrSet]
	insertions   slab[insertion]
	wrappers     slab[MetadataValue]
	links        slab[attachmentLink]
	lastLinks    [64]*attachmentLink // by the ID of their node
	constants    []*Constant
	sources      []*instructionExtra // by the ID of their type
	name         []byte
	declared     map[*Function]*Function // to the last body that asked for it
	intrinsics   map[string]*Function
}

// NewBuilder returns a builder for the functions of m, with no block.
func NewBuilder(m *Module) *Builder {
	return &Builder{module: m, ctx: m.ctx, declared: map[*Function]*Function{}, intrinsics: map[string]*Function{}}
}

// Module returns the module that b builds in.
func (b *Builder) Module() *Module { return b.module }

// Context returns the module's context.
func (b *Builder) Context() *Context { return b.ctx }

// SetBlock makes b append to block, which may be nil.
func (b *Builder) SetBlock(block *Block) { b.block = block }

// Block returns the block that b appends to, or nil.
func (b *Builder) Block() *Block { return b.block }

// Declare returns the global with the given name, or else declares a function
// of type t, which joins Module.Functions at Module.Finish. The global that it
// finds may have another type.
func (b *Builder) Declare(name string, t *Type) *Global {
	m := b.module
	m.mu.Lock()
	g := m.symbols.lookup(name)
	if g == nil {
		g = &m.newFunction(name, t, m.Layout.ProgramAddrSpace).Global
	}
	m.mu.Unlock()
	b.noteDeclared(g.function)
	return g
}

func (b *Builder) noteDeclared(f *Function) {
	switch {
	case f == nil:
	case b.block == nil:
		b.module.mu.Lock()
		defer b.module.mu.Unlock()
		b.module.place(f)
	case b.declared[f] != b.block.parent:
		b.declared[f] = b.block.parent
		b.block.parent.declared = append(b.block.parent.declared, f)
	}
}

// MDKind is Context.MDKind, with an order that Module.Finish decides.
func (b *Builder) MDKind(name string) MDKind {
	if b.block == nil {
		return b.ctx.MDKind(name)
	}
	kind := b.ctx.unrankedKind(name)
	if f := b.block.parent; !slices.Contains(f.kinds, kind) {
		f.kinds = append(f.kinds, kind)
	}
	return kind
}

// reserve appends an instruction with n operands that are still to be set.
func (b *Builder) reserve(op Opcode, t *Type, n int) *Instruction {
	in := b.instructions.new()
	in.op, in.typ, in.Loc = op, t, b.Loc
	in.operands, in.numOperands = unsafe.SliceData(b.operands.take(n)), uint32(n)
	if b.FastMath != 0 && in.TakesFastMath() {
		in.Flags = b.FastMath & FastMath
	}
	if block := b.block; block != nil {
		in.index = block.parent.newIndex()
		if block.last == nil {
			block.first = in
		} else {
			block.last.next = in
		}
		block.last = in
	}
	return in
}

// fill sets the operands from position at on, and returns the next position.
func (in *Instruction) fill(at int, operands ...Value) int {
	slots := in.Operands()[at:]
	for i, v := range operands {
		slots[i] = settle(v)
	}
	return at + len(operands)
}

func (b *Builder) emit(op Opcode, t *Type, operands ...Value) *Instruction {
	in := b.reserve(op, t, len(operands))
	in.fill(0, operands...)
	return in
}

func (b *Builder) flagged(op Opcode, flags Flags, t *Type, operands ...Value) *Instruction {
	in := b.emit(op, t, operands...)
	in.Flags |= flags
	return in
}

func (b *Builder) indexed(op Opcode, t *Type, indices []int32, operands ...Value) *Instruction {
	in := b.emit(op, t, operands...)
	in.extra = b.extras.new()
	in.extra.indices = indices
	return in
}

// Repeat appends an instruction that is like model but has other operands, and no metadata, position or bundles. It never
// folds. The model may be in any function, or in none.
func (b *Builder) Repeat(model *Instruction, operands ...Value) *Instruction {
	in := b.reserve(model.op, model.typ, len(operands))
	in.Predicate, in.RMW, in.Align, in.Flags = model.Predicate, model.RMW, model.Align, model.Flags
	in.Ordering, in.FailureOrdering = model.Ordering, model.FailureOrdering
	slots := in.Operands()
	for i, v := range operands {
		slots[i] = settle(v)
		if target, ok := v.(*Block); ok && in.op.IsTerminator() {
			target.preds = append(target.preds, b.block)
		}
	}
	switch extra := model.extra; {
	case extra == nil || in.op == Phi:
	case in.op == Alloca || in.op == GetElementPtr:
		in.extra = extra
	default:
		in.extra = b.extras.new()
		*in.extra = *extra
		in.extra.indices, in.extra.call.Bundles = b.keepIndices(extra.indices), nil
		if params := extra.call.Attrs.Params; params != nil {
			in.extra.call.Attrs.Params = append(b.params.take(len(params))[:0], params...)
		}
	}
	return in
}

// sourceExtra returns the extra that holds just a source type.
func (b *Builder) sourceExtra(t *Type) *instructionExtra {
	if missing := t.ID() + 1 - len(b.sources); missing > 0 {
		b.sources = append(b.sources, make([]*instructionExtra, missing)...)
	}
	if b.sources[t.id] == nil {
		b.sources[t.id] = &instructionExtra{source: t} // not from the slab, which a BodyReader reuses
	}
	return b.sources[t.id]
}

func (b *Builder) keepIndices(indices []int32) []int32 {
	return append(b.indices.take(len(indices))[:0], indices...)
}

// foldable returns the operands as constants, or nil if they are not all
// constants. The result is good until the next call.
func (b *Builder) foldable(first Value, rest ...Value) []*Constant {
	k, ok := AsConstant(first)
	if !ok || b.NoFold || k.isTooLarge() {
		return nil
	}
	b.constants = append(b.constants[:0], k)
	for _, v := range rest {
		if k, ok = AsConstant(v); !ok || k.isTooLarge() {
			return nil
		}
		b.constants = append(b.constants, k)
	}
	return b.constants
}

func (b *Builder) folder() folder { return folder{b.ctx, b.module.Layout} }

// Binary returns x op y, for an opcode from Add to Xor.
func (b *Builder) Binary(op Opcode, flags Flags, x, y Value) Value {
	if k := b.foldable(x, y); k != nil {
		if folded := b.folder().binary(op, flags, k[0], k[1]); folded != nil {
			return folded
		}
	}
	return b.flagged(op, flags, x.Type(), x, y)
}

// FNeg returns -x.
func (b *Builder) FNeg(x Value) Value {
	if k := b.foldable(x); k != nil {
		if folded := b.folder().negate(k[0]); folded != nil {
			return folded
		}
	}
	return b.emit(FNeg, x.Type(), x)
}

// Cast converts x to t, for an opcode from Trunc to AddrSpaceCast. It returns x
// if that has type t already.
func (b *Builder) Cast(op Opcode, flags Flags, x Value, t *Type) Value {
	if x.Type() == t && !b.NoFold {
		return x
	}
	if k := b.foldable(x); k != nil {
		if folded := b.folder().cast(op, k[0], t); folded != nil {
			return folded
		}
	}
	return b.flagged(op, flags, t, x)
}

// IntCast truncates or extends x to t.
func (b *Builder) IntCast(x Value, t *Type, signed bool) Value {
	return b.Cast(resizeOp(x.Type(), t, signed), 0, x, t)
}

// Cmp returns an icmp or an fcmp, as the predicate says.
func (b *Builder) Cmp(p Predicate, x, y Value) Value {
	if k := b.foldable(x, y); k != nil {
		if folded := b.folder().compare(p, k[0], k[1]); folded != nil {
			return folded
		}
	}
	op := ICmp
	if p < IntEQ {
		op = FCmp
	}
	in := b.emit(op, b.ctx.WithScalar(x.Type(), b.ctx.IntType(1)), x, y)
	in.Predicate = p
	return in
}

// Select returns x where cond holds, and y elsewhere.
func (b *Builder) Select(cond, x, y Value) Value {
	if k := b.foldable(cond, x, y); k != nil {
		if folded := b.folder().choose(k[0], k[1], k[2]); folded != nil {
			return folded
		}
	}
	return b.emit(Select, x.Type(), cond, x, y)
}

// GEP returns a getelementptr. The flags are InBounds, NUSW and NUW.
func (b *Builder) GEP(source *Type, flags Flags, ptr Value, indices ...Value) Value {
	flags = flags.forGEP()
	if k := b.foldable(ptr, indices...); k != nil && !b.module.Layout.IsScalable(source) {
		return b.folder().gep(source, flags, k)
	}
	in := b.reserve(GetElementPtr, gepType(b.ctx, ptr, indices), 1+len(indices))
	in.fill(in.fill(0, ptr), indices...)
	in.extra, in.Flags = b.sourceExtra(source), flags
	return in
}

// ExtractValue returns the part of an aggregate at path.
func (b *Builder) ExtractValue(aggregate Value, path ...int32) Value {
	var part *Constant
	if k := b.foldable(aggregate); k != nil {
		part = k[0]
	}
	t := aggregate.Type()
	for _, i := range path {
		if t = t.At(uint64(uint32(i))); part != nil {
			part = b.ctx.Element(part, uint64(uint32(i)))
		}
	}
	if part != nil {
		return part
	}
	return b.indexed(ExtractValue, t, b.keepIndices(path), aggregate)
}

// InsertValue returns an aggregate with the part at path replaced. A chain of
// them on constants folds in linear time; see AsConstant.
func (b *Builder) InsertValue(aggregate, part Value, path ...int32) Value {
	kept := b.keepIndices(path)
	if !b.NoFold {
		if folded := b.foldInsertValue(aggregate, part, kept); folded != nil {
			return folded
		}
	}
	return b.indexed(InsertValue, aggregate.Type(), kept, aggregate, part)
}

// ExtractElement returns an element of a vector.
func (b *Builder) ExtractElement(vector, index Value) Value {
	if k := b.foldable(vector, index); k != nil {
		return b.folder().extractElement(k[0], k[1])
	}
	return b.emit(ExtractElement, vector.Type().elem, vector, index)
}

// InsertElement returns a vector with one element replaced.
func (b *Builder) InsertElement(vector, element, index Value) Value {
	if k := b.foldable(vector, element, index); k != nil {
		return b.folder().insertElement(k[0], k[1], k[2])
	}
	return b.emit(InsertElement, vector.Type(), vector, element, index)
}

// ShuffleVector returns the elements of x and y that mask picks; -1 is poison.
func (b *Builder) ShuffleVector(x, y Value, mask []int32) Value {
	t := b.ctx.VectorType(x.Type().elem, uint64(len(mask)), x.Type().IsScalable())
	if k := b.foldable(x, y); k != nil {
		return b.folder().shuffle(t, k[0], k[1], mask)
	}
	return b.indexed(ShuffleVector, t, b.keepIndices(mask), x, y)
}

// Freeze returns a freeze, which is never folded.
func (b *Builder) Freeze(x Value) *Instruction { return b.emit(Freeze, x.Type(), x) }

// VAArg returns the next variadic argument, of type t.
func (b *Builder) VAArg(list Value, t *Type) *Instruction { return b.emit(VAArg, t, list) }

// Alloca reserves count values of type t, with their preferred alignment. A nil
// count means one.
func (b *Builder) Alloca(t *Type, addrSpace uint32, count Value) *Instruction {
	if count == nil {
		count = b.ctx.Int64(b.ctx.IntType(32), 1)
	}
	in := b.emit(Alloca, b.ctx.PointerType(addrSpace), count)
	in.extra, in.Align = b.sourceExtra(t), b.module.Layout.PreferredAlign(t)
	return in
}

// Load reads a value of type t, with its ABI alignment.
func (b *Builder) Load(t *Type, addr Value) *Instruction {
	in := b.emit(Load, t, addr)
	in.Align = b.module.Layout.ABIAlign(t)
	return in
}

// Store writes v, with its ABI alignment.
func (b *Builder) Store(v, addr Value) *Instruction {
	in := b.emit(Store, b.ctx.VoidType(), v, addr)
	in.Align = b.module.Layout.ABIAlign(v.Type())
	return in
}

// Fence returns a fence.
func (b *Builder) Fence(ordering Ordering) *Instruction {
	in := b.emit(Fence, b.ctx.VoidType())
	in.Ordering = ordering
	return in
}

// CmpXchg returns a cmpxchg, aligned to the size of its value.
func (b *Builder) CmpXchg(addr, expected, v Value, success, failure Ordering) *Instruction {
	in := b.emit(CmpXchg, b.ctx.StructType([]*Type{v.Type(), b.ctx.IntType(1)}, false), addr, expected, v)
	in.Ordering, in.FailureOrdering, in.Align = success, failure, AlignOf(b.module.Layout.StoreSize(v.Type()))
	return in
}

// AtomicRMW returns an atomicrmw, aligned to the size of its value.
func (b *Builder) AtomicRMW(op RMWOp, addr, v Value, ordering Ordering) *Instruction {
	in := b.emit(AtomicRMW, v.Type(), addr, v)
	in.RMW, in.Ordering, in.Align = op, ordering, AlignOf(b.module.Layout.StoreSize(v.Type()))
	return in
}

// DebugRecord appends a debug record at b.Loc. DbgLabel takes a label;
// DbgAssign a value, a variable, an expression, an identifier, an address and
// an expression; the others a value, a variable and an expression.
func (b *Builder) DebugRecord(op Opcode, fields ...Metadata) *Instruction {
	in := b.reserve(op, b.ctx.VoidType(), len(fields))
	for i, md := range fields {
		wrapper := b.wrappers.new()
		*wrapper = MetadataValue{md, b.ctx.MetadataType()}
		in.Operands()[i] = wrapper
	}
	return in
}
