package asm

import "sync"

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
