package bytecode

import (
	"math/bits"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/wellformed"
)

// The regions of an isolated operation are a section of their own, which can be passed over. One reader goes through the
// file and sets aside the functions and the like that are a small share of it; they are then read side by side. What is set
// aside does not depend on the number of threads, so neither does an error.

// largestShare is the inverse of the share of all operations that a section may have to be set aside.
const largestShare = 8

// An isolate is an operation that is still to be read. It has no operands, results or successors.
type isolate struct {
	span
	depth int
	// Its place is in block, behind after, or at the start if that is nil.
	block *ir.Block
	after *ir.Operation
	op    *ir.Operation
}

// An opReader reads operations on one goroutine.
type opReader struct {
	*file
	builder *ir.Builder
	state   ir.OpState
	known   []knownAttrs // the latest, each in a slot that its key picks
	// The number of the last position's file name, which is mostly that of the next, if positions has been set.
	lastFile  uint64
	hasFile   bool
	positions ir.FilePositions

	setAside    []isolate
	maxSetAside int // in bytes
	depth       int
	// budget is how many more regions, blocks and values may be announced. Each takes a byte, so it starts as the input's size.
	budget uint64

	// values has a place for each value of the regions being read, outermost first. One that is used before its definition
	// holds a placeholder.
	values []*ir.Value
	base   int // where the values of the innermost isolated operation start
	spare  *ir.Value
	blocks []*ir.Block // of the regions being read
	orders []useOrder  // of their values
}

// An attrsKey is the numbers that all the attributes of an operation follow from. An absent one is -1.
type attrsKey struct{ kind, dict, properties int32 }

type knownAttrs struct {
	key        attrsKey
	properties *ir.Properties
}

func (r *opReader) slotOf(key attrsKey) *knownAttrs {
	return &r.known[int(key.properties+key.kind*0x61C9+key.dict*0x3C6F)&(len(r.known)-1)]
}

// A regionFrame says which of an opReader's values and blocks are those of one region.
type regionFrame struct {
	nextValue, endValue int
	firstBlock          int
}

func (f *file) newOpReader() *opReader {
	r := &opReader{file: f, builder: ir.NewBuilder(f.ctx)}
	const mostKnownBits = 13
	r.known = make([]knownAttrs, 1<<min(bits.Len(uint(len(f.data)/32)), mostKnownBits))
	r.spare = r.builder.Placeholder(nil, ir.Location{})
	return r
}

// readOperations appends the top-level operations to body.
func (f *file) readOperations(c *cursor, body *ir.Block) {
	top := f.newOpReader()
	top.budget, top.maxSetAside = uint64(c.left()), c.left()/largestShare
	topFault := catch(func() {
		top.block(c, body, nil)
		c.finish("the section of operations")
	})
	isolates := top.setAside
	sideBySide(len(isolates), f.ctx.Threads, f.newOpReader, func(r *opReader, i int) {
		content := f.open(isolates[i].span)
		r.depth, r.budget = isolates[i].depth, uint64(content.left())
		isolates[i].op = r.operation(&content, nil, nil)
	})
	if topFault != nil {
		panic(topFault)
	}
	var after *ir.Operation
	for i, aside := range isolates {
		if i == 0 || aside.block != isolates[i-1].block || aside.after != isolates[i-1].after {
			after = aside.after
		}
		before := aside.block.First()
		if after != nil {
			before = after.Next()
		}
		aside.block.Insert(aside.op, before)
		after = aside.op
	}
}

// putOff sets the next operation aside if it is fit for that, and reports whether it was. The block is said to have
// a number of operations left.
func (r *opReader) putOff(c *cursor, block *ir.Block, left uint64) bool {
	ahead := *c
	ahead.uint() // the name
	parts := ahead.byte()
	if parts&^(hasAttrs|hasProperties) != hasRegions || r.version < versionRegionSections {
		return false
	}
	for range 1 + bits.OnesCount8(parts&(hasAttrs|hasProperties)) { // and the location
		ahead.uint()
	}
	if regions, isolated := ahead.flagged(); regions == 0 || !isolated {
		return false
	}
	if _, content := ahead.section(); content.left() >= r.maxSetAside {
		return false
	}
	whole := spanOf(c.stretch(uint64(ahead.pos - c.pos)))
	if len(r.setAside) == 0 { // Those that follow are mostly of the same kind.
		const leastBytes = 8
		r.setAside = make([]isolate, 0, min(left, uint64(c.left()/leastBytes)))
	}
	r.setAside = append(roomy(r.setAside, 1), isolate{span: whole, depth: r.depth, block: block, after: block.Last()})
	return true
}

// block reads a block of a region or, if frame is nil, the top-level one, whose values have no numbers.
func (r *opReader) block(c *cursor, block *ir.Block, frame *regionFrame) {
	count, hasArgs := c.flagged()
	if hasArgs {
		if frame == nil {
			c.failf("the top-level block has arguments")
		}
		r.arguments(c, block, frame)
	}
	for ; count > 0; count-- {
		if r.maxSetAside == 0 || !r.putOff(c, block, count) {
			r.operation(c, block, frame)
		}
	}
}

func (r *opReader) arguments(c *cursor, block *ir.Block, frame *regionFrame) {
	for range c.count() {
		number, located := uint64(0), true
		if r.version >= versionElidedLocations {
			number, located = c.flagged()
		} else {
			number = c.uint()
		}
		t := r.types[c.within(number, len(r.types), "type")]
		var loc ir.Location
		if located {
			loc = r.loc(c)
		}
		r.define(c, frame, r.builder.AddArg(block, t, loc))
	}
	if args := block.Args(); r.version >= versionUseListOrders && c.bool() {
		r.useOrders(c, len(args), func(i int) *ir.Value { return args[i] })
	}
}

// operation reads an operation, and appends it to block unless that is nil.
func (r *opReader) operation(c *cursor, block *ir.Block, frame *regionFrame) *ir.Operation {
	key := attrsKey{int32(c.index(len(r.opKinds), "operation name")), -1, -1}
	s, parts := &r.state, c.byte()
	s.Reset(r.opKinds[key.kind].info, r.loc(c))
	if parts&hasAttrs != 0 {
		key.dict = int32(c.index(r.numAttrs(), "attribute"))
	}
	if parts&hasProperties != 0 {
		key.properties = int32(c.index(len(r.properties), "entry of properties"))
	}
	known := r.slotOf(key)
	if known.key == key {
		s.Properties = known.properties
	}
	if s.Properties == nil {
		r.attributes(c, key)
	}
	if parts&hasResults != 0 {
		for range c.count() {
			s.Types = append(s.Types, r.typ(c))
		}
	}
	if parts&hasOperands != 0 {
		for range c.count() {
			s.Operands = append(s.Operands, r.operand(c))
		}
	}
	if parts&hasSuccessors != 0 {
		r.successors(c, frame)
	}
	// The orders come before the operation can be made, so they are read twice.
	ordersAt := c.pos
	if parts&hasUseListOrders != 0 {
		r.useOrders(c, len(s.Types), nil)
	}
	isolated := parts&hasRegions != 0 && r.announceRegions(c)
	if len(s.Regions) < len(s.Info.Def.Regions) {
		c.check(wellformed.Regions(s))
	}

	op := r.builder.Create(s)
	if block != nil {
		block.Append(op)
	}
	if s.Properties == nil {
		*known = knownAttrs{key, op.Properties()}
	}
	if frame != nil {
		for _, result := range op.Results().All() {
			r.define(c, frame, result)
		}
		if parts&hasUseListOrders != 0 {
			r.useOrders(&cursor{c.data, ordersAt}, op.NumResults(), op.Result)
		}
	}
	if len(s.Regions) > 0 {
		r.regionsOf(c, op, isolated)
	}
	return op
}

// loc reads the location of an operation or an argument.
func (r *opReader) loc(c *cursor) ir.Location {
	i := c.index(r.numAttrs(), "attribute")
	if a := r.stored(i); a != nil {
		return expect[*ir.LocationAttr](c, a, "a location").Loc()
	}
	position := r.openPosition(i)
	if name := position.uint(); name != r.lastFile || !r.hasFile {
		r.positions = r.ctx.FilePositions(r.nameAt(&position, name))
		r.lastFile, r.hasFile = name, true
	}
	loc := r.positions.At(position.uint32(), position.uint32())
	if position.left() > 0 {
		position.finish("a location")
	}
	return loc
}

// attributes decodes the properties and the dictionary of the operation being read.
func (r *opReader) attributes(c *cursor, key attrsKey) {
	if key.properties >= 0 {
		r.setProperties(&r.state, &r.opKinds[key.kind], r.properties[key.properties])
	}
	if key.dict >= 0 {
		wellformed.AddAttrs(&r.state, expect[*ir.DictAttr](c, r.stored(int(key.dict)), "a dictionary of attributes"))
	}
}

func (r *opReader) successors(c *cursor, frame *regionFrame) {
	s := &r.state
	for range c.count() {
		if frame == nil || s.Info.Registered() && s.Info.Def.Traits&ir.Terminator == 0 {
			c.failf("'%s' op cannot have successors here", s.Info.Name())
		}
		blocks := r.blocks[frame.firstBlock:]
		s.Successors = append(s.Successors, blocks[c.index(len(blocks), "block")])
	}
}

// announceRegions gives the operation being read its regions, empty, and reports whether they are isolated.
func (r *opReader) announceRegions(c *cursor) bool {
	count, isolated := c.flagged()
	for range r.spend(c, count) {
		r.state.Regions = append(r.state.Regions, r.builder.NewRegion())
	}
	return isolated
}

// spend takes a count from the budget, which makes it safe to allocate for.
func (r *opReader) spend(c *cursor, count uint64) int {
	if count > r.budget {
		c.failf("%d regions, blocks or values are announced, which is more than the data can hold", count)
	}
	r.budget -= count
	return int(count)
}

func (r *opReader) regionsOf(c *cursor, op *ir.Operation, isolated bool) {
	r.depth++
	c.check(r.ctx.Limits.Check(ir.LimitNesting, int64(r.depth)))
	switch {
	case !isolated:
		r.regions(c, op, r.base)
	case r.version < versionRegionSections:
		r.regions(c, op, len(r.values))
	default:
		start := c.pos
		id, content := c.section()
		if id != sectionIR {
			c.failAt(start, "expected a section of operations, got one of %s", sectionNames[id])
		}
		r.regions(&content, op, len(r.values))
		content.finish("the regions of an operation")
	}
	r.depth--
}

// regions reads the regions of op, in which values are numbered from a place in r.values.
func (r *opReader) regions(c *cursor, op *ir.Operation, base int) {
	outer := r.base
	r.base = base
	for _, region := range op.Regions() {
		r.region(c, region)
	}
	r.base = outer
}

func (r *opReader) region(c *cursor, region *ir.Region) {
	numBlocks := r.spend(c, c.uint())
	if numBlocks == 0 {
		return
	}
	firstValue, firstOrder, numValues := len(r.values), len(r.orders), r.spend(c, c.uint())
	frame := regionFrame{firstValue, firstValue + numValues, len(r.blocks)}
	r.values = slices.Grow(r.values, numValues)[:frame.endValue]
	clear(r.values[firstValue:])
	for range numBlocks {
		block := r.builder.NewBlock()
		region.Append(block)
		r.blocks = append(r.blocks, block)
	}
	for block := range region.Blocks() {
		r.block(c, block, &frame)
	}
	if slices.ContainsFunc(r.values[frame.nextValue:], func(v *ir.Value) bool { return v != nil }) {
		c.failf("a value is used and never defined")
	}
	for _, order := range r.orders[firstOrder:] {
		order.apply(c)
	}
	r.values, r.blocks, r.orders = r.values[:firstValue], r.blocks[:frame.firstBlock], r.orders[:firstOrder]
}

func (r *opReader) operand(c *cursor) *ir.Value {
	place := &r.values[r.base+c.index(len(r.values)-r.base, "value")]
	if *place == nil {
		*place = r.builder.Placeholder(nil, ir.Location{})
	}
	return *place
}

// define gives v the region's next number.
func (r *opReader) define(c *cursor, frame *regionFrame, v *ir.Value) {
	if frame.nextValue == frame.endValue {
		c.failf("a region has more values than it announced")
	}
	if placeholder := r.values[frame.nextValue]; placeholder != nil {
		// Each move reverses the uses, and their order must stay that of the file.
		placeholder.ReplaceAllUsesWith(r.spare)
		r.spare.ReplaceAllUsesWith(v)
	}
	r.values[frame.nextValue] = v
	frame.nextValue++
}
