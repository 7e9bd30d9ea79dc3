package asm

import (
	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
)

const (
	// fewestShared is the fewest isolated operations that are worth starting goroutines for.
	fewestShared = 16
	// waveSize is about the most text that is held before it is passed on.
	waveSize = 1 << 20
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

// A piece is a stretch of a worker's buffer. It has no worker if it must be written again, in its turn.
type piece struct {
	worker     *Printer
	start, end int
}

// share gives the text of calling write for each i in [0, n), in order. The calls are made in waves, side by side.
func (p *Printer) share(n int, write func(p *Printer, i int)) {
	threads := parallel.Workers(n, p.doc.ctx.Threads)
	for len(p.workers) < threads {
		p.workers = append(p.workers, &Printer{doc: p.doc, worker: true, names: new(namer)})
	}
	for _, w := range p.workers {
		w.indent, w.defaultDialect = p.indent, p.defaultDialect
		w.names.reset(p.names)
	}
	var pieces []piece
	for done, count := 0, 4*threads; done < n && p.err == nil; {
		pieces = append(pieces[:0], make([]piece, min(count, n-done))...)
		parallel.For(len(pieces), threads, func(worker, i int) {
			w := p.workers[worker]
			start := len(w.buf)
			if write(w, done+i); !w.outOfTurn {
				pieces[i] = piece{w, start, len(w.buf)}
			}
			w.outOfTurn = false
		})
		for i, piece := range pieces {
			if piece.worker == nil {
				write(p, done+i)
			} else {
				p.buf = append(p.buf, piece.worker.buf[piece.start:piece.end]...)
			}
			p.flushIfFull()
		}
		size := 1
		for _, w := range p.workers {
			size, w.buf = size+len(w.buf), w.buf[:0]
		}
		done += len(pieces)
		count = max(4*threads, int(min(4*int64(count), int64(count)*waveSize/int64(size))))
	}
}
