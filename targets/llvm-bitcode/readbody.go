package bitcode

import (
	"cmp"
	"slices"
	"sync"

	"github.com/goir-dev/goir/internal/bitstream"
	"github.com/goir-dev/goir/internal/llvmupgrade"
	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// body is a function's block in the stream.
type body struct {
	fn        *lir.Function
	signature typeID
	in        bitstream.Reader // just before the block

	// A blockaddress in another body may need the blocks before this one is read.
	mu     sync.Mutex
	blocks []*lir.Block
}

// bodyState is what a decoder knows of the body that it reads, and its buffers.
type bodyState struct {
	blocks       []*lir.Block // as the file numbers them
	numEnded     int          // the blocks that have their terminator
	localRecords []constantRecord
	bundles      []lir.Bundle // for the next call

	// The last of the instructions is in lastBlock, somewhere after beforeLast if that is not nil.
	lastBlock  *lir.Block
	beforeLast *lir.Instruction

	// Until two locals are given one name, this set spares each function one of its own.
	names      map[string]struct{}
	namesClash bool

	standIns      map[*lir.Instruction]uint64
	laterOperands []laterOperand
	edgeBlocks    map[edge]*lir.Block
	splitEdges    []edge

	constantOperands []uint64
	constants        []*lir.Constant
	values           []lir.Value
	valueTypes       []typeID
	targets          []*lir.Block
	cases            []lir.Case
	path             []int32
	bytes            []byte
}

// parallelBytes is the size of a file from which more goroutines pay.
const parallelBytes = 32 << 10

// readBodies reads the bodies side by side, and returns the error of the first that has one.
func (r *reader) readBodies(bodies []*body, threads int) error {
	if len(r.src.Data()) < parallelBytes {
		threads = 1
	}
	decoders, errs := make([]*decoder, parallel.Workers(len(bodies), threads)), make([]error, len(bodies))
	parallel.For(len(bodies), threads, func(worker, i int) {
		if decoders[worker] == nil {
			decoders[worker] = r.newBodyDecoder()
		}
		if errs[i] = attempt(func() { decoders[worker].body(bodies[i]) }); errs[i] != nil {
			decoders[worker] = nil
		}
	})
	return cmp.Or(errs...)
}

func (r *reader) newBodyDecoder() *decoder {
	d := &decoder{reader: r, builder: lir.NewBuilder(r.module)}
	d.builder.NoFold = true
	return d
}

// deferBodies leaves the bodies to be read one by one, and reports false if they cannot be.
func (r *reader) deferBodies(bodies []*body) bool {
	if slices.ContainsFunc(bodies, func(b *body) bool { return len(b.blocks) > 0 }) || !llvmupgrade.CanDefer(r.module) {
		return false
	}
	for _, b := range bodies {
		b.fn.Deferred = true
	}
	r.module.NewBodyReader = func() lir.BodyReader {
		d := r.newBodyDecoder()
		return d.builder.BodyReader(func(f *lir.Function) bool { return attempt(func() { d.body(r.bodies[f]) }) == nil })
	}
	return true
}

// growBlocks makes the first n blocks of b.
func (d *decoder) growBlocks(b *body, n uint64) {
	if missing := n - uint64(len(b.blocks)); n > uint64(len(b.blocks)) {
		d.spend(missing)
		b.blocks = slices.Grow(b.blocks, int(missing))
		for range missing {
			b.blocks = append(b.blocks, b.fn.NewDetachedBlock())
		}
	}
}

// blocksOf returns all the blocks of b, whose number is its first record. It uses in to read that.
func (d *decoder) blocksOf(b *body, in *bitstream.Reader) []*lir.Block {
	b.mu.Lock()
	defer b.mu.Unlock()
	in.Resume(&b.in)
	in.Enter()
	entry := in.Next()
	for ; entry == bitstream.SubBlock; entry = in.Next() {
		in.Skip()
	}
	if entry != bitstream.Record || in.Code != funcBlocks || len(in.Operands) == 0 {
		d.failf("the body of function %q does not start with its number of blocks", b.fn.Name())
	}
	if n := in.Operands[0]; n == 0 || n > in.Remaining() || n < uint64(len(b.blocks)) {
		d.failf("function %q cannot have %d blocks", b.fn.Name(), n)
	}
	d.growBlocks(b, in.Operands[0])
	return b.blocks
}

// addressedBlock returns block i of f, for a blockaddress.
func (d *decoder) addressedBlock(f *lir.Function, i uint64) *lir.Block {
	b := d.bodies[f]
	if b == nil || i == 0 || i >= 1<<32 {
		d.failf("a blockaddress names no block that can have its address taken")
	}
	if f.Deferred {
		d.failf("%v", lir.ErrDeferred)
	}
	if d.fn == nil { // the bodies are not found yet
		d.growBlocks(b, i+1)
		return b.blocks[i]
	}
	blocks := d.blocksOf(b, &bitstream.Reader{})
	return blocks[d.below(i, len(blocks), "block")]
}

func (d *decoder) body(b *body) {
	d.fn = b.fn
	d.blocks = d.blocksOf(b, &d.in)
	d.fn.Blocks = slices.Clone(d.blocks)
	d.locals, d.instructions, d.localRecords = d.locals[:0], d.instructions[:0], d.localRecords[:0]
	d.numEnded, d.laterOperands, d.constantOperands = 0, d.laterOperands[:0], d.constantOperands[:0]
	for i, t := range d.types[b.signature].parts[1:] {
		d.locals = append(d.locals, valueEntry{value: d.fn.Arg(i), typ: t})
	}
	d.builder.SetBlock(d.blocks[0])
	d.forgetNames()
	d.beginBodyMetadata()
	d.in.Resume(&b.in)
	d.enter()
	for entry := d.next(); entry != bitstream.EndOfBlock; entry = d.next() {
		if entry == bitstream.Record {
			d.bodyRecord()
		} else {
			d.bodySubBlock()
		}
	}
	if d.numEnded < len(d.blocks) {
		d.failf("block %d has no terminator", d.numEnded)
	}
	d.endBodyMetadata()
	d.replaceStandIns()
	if d.splitEdges != nil {
		d.placeEdgeBlocks()
	}
}

func (d *decoder) bodySubBlock() {
	switch d.in.Code {
	case blockConstants:
		d.constantBlock(&d.locals, &d.localRecords)
	case blockNames:
		d.localNames()
	case blockMetadata:
		d.metadataBlock()
	case blockAttachments:
		d.attachmentBlock()
	default:
		d.in.Skip()
	}
}

func (d *decoder) forgetNames() {
	const cheapToClear = 512
	if len(d.names) > cheapToClear {
		d.names = nil
	}
	clear(d.names)
	d.namesClash = false
}

func (d *decoder) localNames() {
	for d.enter(); d.nextRecord(); {
		var v lir.Value
		switch d.in.Code {
		case codeValueName:
			v = d.entry(d.pop()).value
		case codeBlockName:
			v = d.popBlock()
		}
		d.named(v, textOf(d.rest))
	}
}

func (d *decoder) bodyRecord() {
	switch d.in.Code {
	case funcBlocks, funcBlockAddressUsers:
		return
	case funcLocation, funcSameLocation, funcDbgValue, funcDbgDeclare, funcDbgAssign, funcDbgPlainValue, funcDbgLabel,
		funcDbgDeclareValue:
		d.debugRecordOrLocation()
		return
	}
	if d.numEnded == len(d.blocks) {
		d.failf("an instruction follows the last block")
	}
	if d.in.Code == funcBundle {
		d.bundle()
		return
	}
	block := d.builder.Block()
	d.lastBlock, d.beforeLast = block, block.Last()
	t := d.instruction()
	in := block.Last()
	if d.bundles != nil {
		d.failf("an operand bundle belongs to no call")
	}
	d.instructions = append(d.instructions, in)
	if hasResult(in) {
		d.locals = append(d.locals, valueEntry{value: in, typ: t})
	}
	if in.Op().IsTerminator() {
		if d.numEnded++; d.numEnded < len(d.blocks) {
			d.builder.SetBlock(d.blocks[d.numEnded])
		} else {
			d.builder.SetBlock(nil)
		}
	}
}

// insertRecord puts a debug record before the last of d.instructions.
func (d *decoder) insertRecord(op lir.Opcode, loc *lir.MDNode, fields ...lir.Metadata) {
	if len(d.instructions) == 0 {
		d.failf("a debug record belongs to no instruction")
	}
	last, next := d.instructions[len(d.instructions)-1], d.lastBlock.First()
	if d.beforeLast != nil {
		next = d.beforeLast.Next()
	}
	for ; next != last; next = next.Next() {
		d.beforeLast = next
	}
	if last.Next() != nil {
		d.failf("a debug record is apart from its instruction")
	}
	block := d.builder.Block()
	d.builder.SetBlock(d.lastBlock)
	d.builder.DebugRecord(op, fields...).Loc = loc
	d.lastBlock.HoistLast(d.beforeLast)
	d.builder.SetBlock(block)
}
