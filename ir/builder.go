package ir

import "unsafe"

// An OpState gathers what a new operation is made of. [Builder.Create] retains none of its slices, so it can be reused.
type OpState struct {
	Info     *OpInfo
	Loc      Location
	Operands []*Value
	// Types holds the types of the results.
	Types []Type
	// Slots holds the inherent attributes by slot. It may be shorter than the definition's list.
	Slots []Attribute
	// Attrs holds the discardable attributes.
	Attrs []NamedAttr
	// Properties, if not nil, are those of another operation of the same name, and stand for Slots and Attrs.
	Properties *Properties
	Successors []*Block
	// Regions holds regions that are in no operation. Those that the definition requires are added if they are missing.
	Regions []*Region
}

// Reset prepares s for another operation, keeping its storage.
func (s *OpState) Reset(info *OpInfo, loc Location) {
	s.Info, s.Loc, s.Properties = info, loc, nil
	s.Operands, s.Types, s.Slots, s.Attrs = s.Operands[:0], s.Types[:0], s.Slots[:0], s.Attrs[:0]
	s.Successors, s.Regions = s.Successors[:0], s.Regions[:0]
}

// Slot returns the inherent attribute in a slot, or nil.
func (s *OpState) Slot(slot int) Attribute {
	if slot >= len(s.Slots) {
		return nil
	}
	return s.Slots[slot]
}

// SetSlot sets the inherent attribute in a slot.
func (s *OpState) SetSlot(slot int, a Attribute) {
	for len(s.Slots) <= slot {
		s.Slots = append(s.Slots, nil)
	}
	s.Slots[slot] = a
}

// SetAttr sets an attribute by name: in its slot if it is inherent, and as a discardable one otherwise.
func (s *OpState) SetAttr(name string, a Attribute) {
	if slot := s.Info.Def.Slot(name); slot >= 0 {
		s.SetSlot(slot, a)
	} else {
		s.Attrs = append(s.Attrs, NamedAttr{name, a})
	}
}

// SetOperandSegments records the size of each operand group, for a definition with OperandSegments.
func (s *OpState) SetOperandSegments(sizes ...int32) {
	s.SetSlot(int(s.Info.Def.OperandSegments)-1, s.Info.ctx.I32Array(sizes...))
}

// A slab hands out pieces of arrays that grow with use, so that a small builder stays cheap.
type slab[T any] struct {
	free []T
	used int
	next int
}

func (s *slab[T]) take(n int) []T {
	const minChunk, maxChunk = 7, 1024
	if s.used+n > len(s.free) {
		if n > maxChunk/4 {
			return make([]T, n)
		}
		// One less than a power of two leaves the allocator room for its header within a size class.
		s.next = min(max(2*s.next+1, minChunk, n), maxChunk)
		s.free, s.used = make([]T, s.next), 0
	}
	s.used += n
	return s.free[s.used-n : s.used : s.used]
}

func (s *slab[T]) one() *T { return &s.take(1)[0] }

// A Builder makes operations and blocks, cutting them from slabs, and inserts operations at a point. It is for one
// goroutine at a time.
type Builder struct {
	// OnInsert, if not nil, is told of each operation that the builder puts in a block.
	OnInsert func(*Operation)

	ctx    *Context
	block  *Block
	before *Operation

	arena      Arena
	ops        slab[Operation]
	singles    slab[singleResultOp]
	extended   slab[extendedOp]
	operands   slab[Operand]
	results    slab[Value]
	arguments  slab[argument]
	argLists   slab[*Value]
	blocks     slab[Block]
	regions    slab[Region]
	regionList slab[*Region]
	successors slab[blockUse]
}

// NewBuilder returns a builder with no insertion point.
func NewBuilder(c *Context) *Builder { return &Builder{ctx: c, arena: Arena{ctx: c}} }

// Context returns the builder's context.
func (b *Builder) Context() *Context { return b.ctx }

// AtEnd makes new operations go to the end of block or, if that is nil, nowhere.
func (b *Builder) AtEnd(block *Block) { b.block, b.before = block, nil }

// AtStart makes new operations go before those now in block.
func (b *Builder) AtStart(block *Block) { b.block, b.before = block, block.first }

// Before makes new operations go before op.
func (b *Builder) Before(op *Operation) { b.block, b.before = op.block, op }

// After makes new operations go after op.
func (b *Builder) After(op *Operation) { b.block, b.before = op.block, op.next }

// Block returns the block that new operations go to, or nil.
func (b *Builder) Block() *Block { return b.block }

// An InsertionPoint is the place in Block just before an operation or, if Before is nil, at its end.
type InsertionPoint struct {
	Block  *Block
	Before *Operation
}

// Point returns where new operations go. To go back there on return, write: defer b.At(b.Point()).
func (b *Builder) Point() InsertionPoint { return InsertionPoint{b.block, b.before} }

// At makes new operations go to p.
func (b *Builder) At(p InsertionPoint) { b.block, b.before = p.Block, p.Before }

// Create makes an operation at the insertion point. It checks nothing: see [Verify].
func (b *Builder) Create(s *OpState) *Operation {
	var op *Operation
	switch {
	case len(s.Types) > 1 || len(s.Successors)+len(s.Regions)+len(s.Info.Def.Regions) > 0:
		op = b.newExtended(s)
	case len(s.Types) == 1:
		op = &b.singles.one().Operation
		op.layout = singleResult
	default:
		op = b.ops.one()
	}
	op.props = s.Properties
	op.SetLoc(s.Loc)
	if op.props == nil {
		var discardable *DictAttr
		if len(s.Attrs) > 0 {
			discardable = b.ctx.Dict(s.Attrs...)
		}
		op.props = b.arena.properties(s.Info, s.Slots, discardable, takeDefault)
	}
	if n := len(s.Operands); n > 0 {
		op.linkOperands(b.operands.take(n), s.Operands)
	}
	results := op.Results()
	for i, t := range s.Types {
		results[i].typ, results[i].op = t, op
	}
	b.Insert(op)
	return op
}

// Insert moves op to the insertion point, if there is one.
func (b *Builder) Insert(op *Operation) {
	if b.block == nil {
		return
	}
	b.block.Insert(op, b.before)
	if b.OnInsert != nil {
		b.OnInsert(op)
	}
}

// newExtended returns an operation with the successors and regions of s, and room for its results.
func (b *Builder) newExtended(s *OpState) *Operation {
	x := b.extended.one()
	op := &x.Operation
	op.layout = layout(2*len(s.Types)) | isExtended
	if n := len(s.Types); n > 0 {
		x.results = &b.results.take(n)[0]
	}
	successors := b.successors.take(len(s.Successors))
	for i, target := range s.Successors {
		successors[i].owner = op
		successors[i].set(target)
	}
	x.successors, x.numSuccessors = unsafe.SliceData(successors), uint32(len(successors))
	required := len(s.Info.Def.Regions)
	if required > 0 && s.Info.Def.Regions[required-1].Variadic {
		required--
	}
	regions := b.regionList.take(max(required, len(s.Regions)))
	for i := copy(regions, s.Regions); i < len(regions); i++ {
		regions[i] = b.NewRegion()
	}
	for _, r := range regions {
		r.op = op
	}
	x.regions, x.numRegions = unsafe.SliceData(regions), uint32(len(regions))
	return op
}

// NewRegion returns an empty region that is in no operation.
func (b *Builder) NewRegion() *Region { return b.regions.one() }

// NewBlock returns an empty block that is in no region.
func (b *Builder) NewBlock() *Block { return b.blocks.one() }

// AppendBlock adds a block with arguments of the given types to r, and makes new operations go there.
func (b *Builder) AppendBlock(r *Region, loc Location, args ...Type) *Block {
	block := b.NewBlock()
	for _, t := range args {
		b.AddArg(block, t, loc)
	}
	r.Append(block)
	b.AtEnd(block)
	return block
}

// AddArg is [Block.AddArg] with the storage taken from the builder's slabs.
func (b *Builder) AddArg(block *Block, t Type, loc Location) *Value {
	if n := len(block.args); n == cap(block.args) {
		block.args = append(b.argLists.take(max(2, 2*n))[:0], block.args...)
	}
	return block.addArg(b.arguments.one(), t, loc)
}

// Placeholder returns a value that nothing defines. It stands for one that is yet to be made, and is then replaced.
func (b *Builder) Placeholder(t Type, loc Location) *Value {
	a := b.arguments.one()
	a.typ = t
	a.SetLoc(loc)
	return &a.Value
}
