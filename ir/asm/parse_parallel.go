package asm

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
)

// The functions of a large file are read side by side, by speculation. The text is cut at lines that look like the start of an
// operation at the level of the first one, and each chunk is read on its own. The main parser then takes a chunk's operations
// only if it arrives at exactly that chunk's start, and only if the chunk needed no name from outside. Anywhere else it reads
// the text itself. A wrong guess therefore costs time and changes nothing, and every error comes from the main parser.

const (
	chunkSize = 128 << 10
	// largeModule is the size from which a module is cut into chunks, rather than being a part of one.
	largeModule = 8 * chunkSize
	// maxAttempts bounds the searches for chunks, each of which may cross the whole file.
	maxAttempts = 3
)

// speculation is the part of a Parser that holds the chunks which were read ahead.
type speculation struct {
	speculative bool // whether this parser is one that reads ahead
	attempts    int
	chunks      []chunk
	// The level and the default dialect that the chunks were read for.
	chunkLevel   int
	chunkDialect string
}

// A chunk is a run of operations that was read ahead.
type chunk struct {
	start       int
	end         int       // of its last token
	ops         *ir.Block // nil if the guess failed
	pendingLocs [][]pendingLoc
}

// speculate reads ahead from the current token, which starts an operation, if that promises to pay.
func (p *Parser) speculate() {
	if len(p.src)-p.start < 2*chunkSize || p.attempts >= maxAttempts || parallel.Workers(2, p.ctx.Threads) < 2 {
		return
	}
	indent := p.src[strings.LastIndexByte(p.src[:p.start], '\n')+1 : p.start]
	if strings.TrimSpace(indent) != "" {
		p.attempts++
		return
	}
	if p.atModuleToEnter(indent) {
		return
	}
	p.attempts++
	starts := p.chunkStarts(indent)
	if len(starts) < 3 {
		return
	}
	p.attempts, p.chunkLevel, p.chunkDialect = maxAttempts, p.level, p.defaultDialect
	p.chunks = make([]chunk, len(starts)-1)
	workers := make([]*Parser, parallel.Workers(len(p.chunks), p.ctx.Threads))
	parallel.For(len(p.chunks), p.ctx.Threads, func(worker, i int) {
		w := workers[worker]
		if w == nil {
			w = newParser(p.ctx, p.source, p.file)
			w.attempts, w.depth, w.defaultDialect, w.speculative = maxAttempts, p.depth, p.defaultDialect, true
		}
		p.chunks[i].start = starts[i]
		if try(func() { w.chunk(&p.chunks[i], starts[i+1]) }) != nil {
			w = nil // it stopped in the middle of something
		}
		workers[worker] = w
	})
}

// atModuleToEnter reports whether the current token names a symbol table whose members are better read ahead from inside it:
// one that is large, or whose members are indented no further and would be taken for its siblings.
func (p *Parser) atModuleToEnter(indent string) bool {
	name := strings.Trim(p.Text(), `"`)
	if !strings.Contains(name, ".") {
		name = p.defaultDialect + "." + name
	}
	if p.ctx.OpInfo(name).Def.Traits&ir.SymbolTableTrait == 0 {
		return false
	}
	_, rest, _ := strings.Cut(p.src[p.start:], "\n")
	rest = strings.TrimLeft(rest, "\r\n")
	return len(rest)-len(strings.TrimLeft(rest, " \t")) <= len(indent) || nextStart(p.src, p.start, p.start+largeModule, indent) == 0
}

// chunkStarts returns the current offset, later ones that look like starts of operations at its level, and the end of the text.
func (p *Parser) chunkStarts(indent string) []int {
	later := make([]int, (len(p.src)-p.start)/chunkSize)
	parallel.For(len(later), p.ctx.Threads, func(_, i int) {
		from := p.start + (i+1)*chunkSize
		later[i] = nextStart(p.src, from, from+chunkSize, indent)
	})
	return slices.Concat([]int{p.start}, slices.DeleteFunc(later, func(start int) bool { return start == 0 }), []int{len(p.src)})
}

// nextStart returns the first offset that looks like the start of an operation with an indentation, after a line break between
// from and to. It returns zero if there is none.
func nextStart(src string, from, to int, indent string) int {
	for to = min(to, len(src)); ; {
		length := strings.IndexByte(src[from:to], '\n')
		if length < 0 {
			return 0
		}
		from += length + 1
		if c := byteAt(src, from+len(indent)); (c == '"' || classes[c]&classLetter != 0) && strings.HasPrefix(src[from:], indent) {
			return from + len(indent)
		}
	}
}

// chunk reads the operations that start before limit into c.
func (p *Parser) chunk(c *chunk, limit int) {
	p.released = c.start
	p.seek(c.start)
	ops, scope := p.builder.NewBlock(), p.openScope()
	for p.start < limit && (p.tok == BareIdent || p.tok == StringLit) {
		p.operations(ops, false)
	}
	p.checkForwardValues()
	p.closeScope(scope)
	p.release(0)
	if ops.First() != nil {
		c.ops, c.end, c.pendingLocs, p.pendingLocs = ops, p.prevEnd, p.pendingLocs, nil
	}
}

// adoptChunk moves the operations of a chunk that starts at the current token to block, and goes on after them.
func (p *Parser) adoptChunk(block *ir.Block) bool {
	for len(p.chunks) > 0 && p.chunks[0].start < p.start {
		p.chunks = p.chunks[1:]
	}
	if len(p.chunks) == 0 {
		return false
	}
	c := &p.chunks[0]
	// A name that is in use out here would clash with, or be defined by, the same name in the chunk.
	if c.start != p.start || c.ops == nil || p.level != p.chunkLevel || p.defaultDialect != p.chunkDialect ||
		p.defined != nil || p.unresolved > 0 {
		return false
	}
	for op := range c.ops.Ops() {
		block.Append(op)
	}
	p.pendingLocs = append(p.pendingLocs, c.pendingLocs...)
	p.seek(c.end)
	p.release(releaseSize)
	return true
}

// warn reports a warning. A chunk with one is left to the main parser, so that it comes once and in order.
func (p *Parser) warn(d *ir.Diagnostic) {
	if p.speculative {
		p.Fail(d)
	}
	p.particular = true
	p.ctx.Report(d)
}
