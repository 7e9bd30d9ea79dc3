package asm

import (
	"sync"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
)

const (
	// fewestShared is the fewest isolated operations that are worth starting goroutines for.
	fewestShared = 16
	// largestBatch is the most operations that a worker takes at once.
	largestBatch = 32
	// batchesAhead is how many batches for each worker may be held, waiting for an earlier one.
	batchesAhead = 4
)

func (p *Printer) worthSharing(first, end *ir.Operation) bool {
	return !p.worker && manyIsolated(first, end) && parallel.Workers(2, p.doc.ctx.Threads) > 1
}

// manyIsolated reports whether the operations from first to just before end are the many functions of a module, or the like.
func manyIsolated(first, end *ir.Operation) bool {
	if first == end || !first.Parent().Has(ir.SymbolTableTrait) {
		return false
	}
	isolated := 0
	for op := first; op != end && isolated < fewestShared; op = op.Next() {
		if op.Has(ir.IsolatedFromAbove) {
			isolated++
		}
	}
	return isolated == fewestShared
}

func operationsIn(first, end *ir.Operation) []*ir.Operation {
	var ops []*ir.Operation
	for op := first; op != end; op = op.Next() {
		ops = append(ops, op)
	}
	return ops
}

// shareOperations writes the operations from first to just before end side by side.
func (p *Printer) shareOperations(first, end *ir.Operation) {
	ops := operationsIn(first, end)
	// What the workers have in common is numbered now, so that they only read it.
	p.scopeOf(first.ParentRegion())
	first.Block().Index()
	p.share(len(ops), func(p *Printer, i int) { p.line(ops[i]) })
}

// share gives the text of calling write for each i in [0, n), in order. The calls are made side by side.
func (p *Printer) share(n int, write func(p *Printer, i int)) {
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

// A relay hands batches to workers, and passes their texts on in order. That is done by whichever worker finishes the
// earliest batch, while the others go on, so the output is written side by side with the printing, from the same few pages.
type relay struct {
	owner   *Printer
	workers []*Printer

	write                   func(p *Printer, i int)
	batchSize, longestQueue int

	mutex     sync.Mutex
	changed   sync.Cond
	next, end int      // what no worker has taken
	queue     []*batch // taken, and not yet passed on
	passing   bool     // whether a worker is passing batches on
	freePages [][]byte
}

// A batch is a run of calls, and their text.
type batch struct {
	start, end int
	pages      [][]byte
	done       bool
	// outOfTurn says that the text depends on what precedes it, and must be written again in its turn.
	outOfTurn bool
}

func (r *relay) work(w *Printer) {
	defer r.stop() // After a panic, the others must not wait for this worker's batch.
	w.indent, w.defaultDialect = r.owner.indent, r.owner.defaultDialect
	for b := r.take(); b != nil; b = r.take() {
		w.batch = b
		r.run(w, b)
		w.flush()
		b.outOfTurn, w.outOfTurn, w.batch = w.outOfTurn, false, nil
		for ready := r.finish(b); ready != nil; ready = r.passed(ready) {
			r.pass(w, ready)
		}
	}
}

func (r *relay) run(w *Printer, b *batch) {
	w.names.reset(r.owner.names)
	for i := b.start; i < b.end && !w.outOfTurn; i++ {
		r.write(w, i)
		w.flushIfFull()
	}
}

// stop leaves nothing more to be taken.
func (r *relay) stop() {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.next = r.end
	r.changed.Broadcast()
}

// take returns the next batch, or nil if there is none.
func (r *relay) take() *batch {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	for r.next < r.end && len(r.queue) >= r.longestQueue {
		r.changed.Wait()
	}
	if r.next == r.end {
		return nil
	}
	b := &batch{start: r.next, end: min(r.next+r.batchSize, r.end)}
	r.next, r.queue = b.end, append(r.queue, b)
	return b
}

// turnPage moves a worker's text to its batch.
func (r *relay) turnPage(w *Printer) {
	const slack = 8 << 10 // for the line that fills a page
	w.batch.pages = append(w.batch.pages, w.buf)
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if last := len(r.freePages) - 1; last >= 0 {
		w.buf, r.freePages = r.freePages[last][:0], r.freePages[:last]
	} else {
		w.buf = make([]byte, 0, flushSize+slack)
	}
}

// finish notes that b is done. It returns the batch that the caller is to pass on, if any.
func (r *relay) finish(b *batch) *batch {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	if b.done = true; r.passing {
		return nil
	}
	return r.ready()
}

// passed notes that b is passed on. It returns the batch that the caller is to pass on next, if any.
func (r *relay) passed(b *batch) *batch {
	r.mutex.Lock()
	defer r.mutex.Unlock()
	r.queue, r.freePages = r.queue[1:], append(r.freePages, b.pages...)
	if r.owner.err != nil {
		r.next = r.end
	}
	r.changed.Broadcast()
	return r.ready()
}

func (r *relay) ready() *batch {
	if r.passing = len(r.queue) > 0 && r.queue[0].done; r.passing {
		return r.queue[0]
	}
	return nil
}

func (r *relay) pass(w *Printer, b *batch) {
	if b.outOfTurn {
		r.run(w, b)
		w.flush()
		return
	}
	for _, page := range b.pages {
		r.owner.emit(page)
	}
}

// Write takes the text of the worker whose turn it is.
func (r *relay) Write(text []byte) (int, error) {
	r.owner.emit(text)
	return len(text), r.owner.err
}
