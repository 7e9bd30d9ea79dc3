package asm

import (
	"slices"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
)

const (
	// These are the least that is worth starting goroutines for.
	fewestIsolated = 16
	fewestBlocks   = 1 << 10
	fewestLines    = 1 << 13

	// These are the most that a worker takes at once.
	isolatedInBatch = 32
	blocksInBatch   = 64
	linesInBatch    = 512

	// batchesAhead is how many batches for each worker may be held, waiting for an earlier one.
	batchesAhead = 4
)

func (p *Printer) mayShare() bool {
	return !p.worker && p.finder == nil && p.doc.sideBySide
}

// manyIsolated reports whether the operations from first to just before end are the many functions of a module, or the like.
func manyIsolated(first, end *ir.Operation) bool {
	if first == end || !first.Parent().Has(ir.SymbolTableTrait) {
		return false
	}
	isolated := 0
	for op := first; op != end && isolated < fewestIsolated; op = op.Next() {
		if op.Has(ir.IsolatedFromAbove) {
			isolated++
		}
	}
	return isolated == fewestIsolated
}

func operationsIn(first, end *ir.Operation) []*ir.Operation {
	ops := make([]*ir.Operation, 0, first.Block().Last().Order()-first.Order()+1)
	for op := first; op != end; op = op.Next() {
		ops = append(ops, op)
	}
	return ops
}

// manyLines reports whether the operations from first to the end of its block are likely to be very many.
func manyLines(first *ir.Operation) bool {
	return first != nil && first.Block().Last().Order()-first.Order() >= fewestLines
}

// settle numbers the values and blocks of r, so that workers only read them.
func (p *Printer) settle(r *ir.Region) {
	p.scopeOf(r)
	r.Entry().Index()
}

// shareOperations writes the operations from first to just before end side by side.
func (p *Printer) shareOperations(first, end *ir.Operation, largestBatch int) {
	ops := operationsIn(first, end)
	p.settle(first.ParentRegion())
	p.share(len(ops), largestBatch, func(p *Printer, i int) { p.line(ops[i]) })
}

// shareBlocks writes the blocks of r side by side.
func (p *Printer) shareBlocks(r *ir.Region, flags RegionFlags) {
	blocks := slices.AppendSeq(make([]*ir.Block, 0, r.NumBlocks()), r.Blocks())
	p.settle(r)
	p.share(len(blocks), blocksInBatch, func(p *Printer, i int) { p.block(blocks[i], flags) })
}

// share gives the text of calling write for each i in [0, n), in order. The calls are made side by side.
func (p *Printer) share(n, largestBatch int, write func(p *Printer, i int)) {
	threads := parallel.Workers(n, p.doc.ctx.Threads)
	if p.relay == nil {
		p.relay = &relay{owner: p}
		p.relay.changed.L = &p.relay.mutex
	}
	r := p.relay
	for len(r.workers) < threads {
		r.workers = append(r.workers, &Printer{doc: p.doc, out: r, relay: r, worker: true, names: new(namer)})
	}
	r.write, r.next, r.end = write, 0, n
	r.batchSize, r.longestQueue = min(1+n/(64*threads), largestBatch), batchesAhead*threads
	if p.out != nil {
		p.flush()
	}
	parallel.For(threads, threads, func(_, i int) { r.work(r.workers[i]) })
}
