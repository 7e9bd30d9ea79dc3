package asm

import (
	"strings"
	"sync"
	"sync/atomic"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
)

// Long runs of attribute aliases are read side by side. The text is cut into chunks at the ends of lines, which goroutines take in
// order. One that misses an alias waits for the earlier chunks. That is rare, since printers sort aliases by depth. The chunks are
// kept up to the first that does not start where the one before stopped, and the later definitions are taken back. The main parser
// reads what is left, so every error comes from there.

const (
	aliasChunkSize = 16 << 10
	minAliasRun    = 4 * aliasChunkSize
	maxAliasRun    = 120 * aliasChunkSize
)

// aliasLookahead is the part of a Parser that reads runs of aliases.
type aliasLookahead struct {
	// In the main parser:
	aliasChunks  []aliasChunk
	aliasWorkers []*Parser
	aloneUntil   int // the offset before which it is no use to read side by side

	// In a worker, those that it has not waited for.
	earlierChunks []aliasChunk
}

// An aliasChunk is a stretch of definitions.
type aliasChunk struct {
	start   int // negative if the chunk was not read
	end     int // of the last value that was read
	next    int // the start of the token after that
	defined []*aliasEntry
	done    sync.WaitGroup
	_       [64]byte // keeps goroutines off each other's cache lines
}

// errLaterAlias ends reading ahead without the cost of a message.
var errLaterAlias = &ir.Diagnostic{}

func (p *Parser) awaitEarlierChunks() {
	for i := range p.earlierChunks {
		p.earlierChunks[i].done.Wait()
	}
	p.earlierChunks = nil
}

// readAliasRun reads definitions from the current token on, and reports whether it read any.
func (p *Parser) readAliasRun() bool {
	start := p.start
	end := p.readAliasesAhead(start)
	if end == start {
		c := aliasChunk{end: start, next: start}
		p.readAliases(&c, start+minAliasRun)
		end = c.end
	}
	p.seek(end)
	return end > start
}

// lineAfter returns the first token after a line break in the chunk at an offset, or -1.
func lineAfter(src string, offset int) int {
	src = src[:min(offset+2*aliasChunkSize, len(src))] // or each chunk in a long comment would go to its end
	length := strings.IndexByte(src[offset:min(offset+aliasChunkSize, len(src))], '\n')
	if length < 0 {
		return -1
	}
	return tokenStart(src, offset+length)
}

// readAliasesAhead reads definitions from an offset on side by side, if that promises to pay, and returns where they end.
func (p *Parser) readAliasesAhead(start int) (end int) {
	if start < p.aloneUntil || len(p.src)-start < 2*minAliasRun || parallel.Workers(2, p.ctx.Threads) < 2 {
		return start
	}
	if byteAt(p.src, lineAfter(p.src, start+minAliasRun)) != '#' {
		p.aloneUntil = start + minAliasRun
		return start
	}
	if p.aliasChunks == nil {
		p.aliasChunks = make([]aliasChunk, maxAliasRun/aliasChunkSize)
		p.aliasWorkers = make([]*Parser, parallel.Workers(len(p.aliasChunks), p.ctx.Threads))
	}
	chunks := p.aliasChunks[:min(len(p.src)-start, maxAliasRun)/aliasChunkSize]
	p.readAliasChunks(chunks, start)

	end, next, broken := start, start, false
	for i := range chunks {
		c := &chunks[i]
		if broken = broken || c.start >= 0 && c.start != next; broken {
			for _, e := range c.defined {
				e.end.Store(0)
			}
		} else if len(c.defined) > 0 {
			end, next = c.end, c.next
		}
	}
	if next-start <= len(chunks)*aliasChunkSize || broken {
		p.aloneUntil = end + minAliasRun
		clear(p.aliasWorkers) // they may remember what was taken back, or have stopped in the middle of something
	}
	return end
}

// readAliasChunks reads the chunks that follow an offset, until one of them stops early.
func (p *Parser) readAliasChunks(chunks []aliasChunk, start int) {
	for i := range chunks {
		chunks[i].start, chunks[i].defined = -1, chunks[i].defined[:0]
		chunks[i].done.Add(1)
	}
	var stopped atomic.Bool
	parallel.For(len(chunks), len(p.aliasWorkers), func(worker, i int) {
		c, from := &chunks[i], start+i*aliasChunkSize
		defer c.done.Done()
		if stopped.Load() {
			return
		}
		if c.start = start; i > 0 {
			c.start = lineAfter(p.src, from)
		}
		if c.start < 0 {
			return
		}
		if p.aliasWorkers[worker] == nil {
			p.aliasWorkers[worker] = newParser(p.ctx, p.source, p.file)
		}
		w := p.aliasWorkers[worker]
		w.speculative, w.depth, w.cycle, w.earlierChunks, c.next = true, p.depth, nil, chunks[:i], c.start
		// The main parser meets any error again.
		if try(func() { w.readAliases(c, from+aliasChunkSize) }) != nil || c.next <= from+aliasChunkSize {
			stopped.Store(true)
		}
	})
}
