package asm

import (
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
	if p.atUnindentedModule() {
		return // its members would be taken for its siblings; they are read ahead from inside it
	}
	p.attempts++
	starts := chunkStarts(p.src, p.start)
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

// atUnindentedModule reports whether the current token names a symbol table, and the next line is indented no further.
func (p *Parser) atUnindentedModule() bool {
	_, rest, _ := strings.Cut(p.src[p.start:], "\n")
	rest = strings.TrimLeft(rest, "\r\n")
	column := p.start - strings.LastIndexByte(p.src[:p.start], '\n') - 1
	if len(rest)-len(strings.TrimLeft(rest, " \t")) > column {
		return false
	}
	name := strings.Trim(p.Text(), `"`)
	if !strings.Contains(name, ".") {
		name = p.defaultDialect + "." + name
	}
	return p.ctx.OpInfo(name).Def.Traits&ir.SymbolTableTrait != 0
}

// chunkStarts returns first, later offsets that look like starts of operations at its level, and the end of the text.
func chunkStarts(src string, first int) []int {
	indent := src[strings.LastIndexByte(src[:first], '\n')+1 : first]
	if strings.TrimSpace(indent) != "" {
		return nil
	}
	starts := []int{first}
	for i := first + chunkSize; i < len(src); {
		length := strings.IndexByte(src[i:], '\n')
		if length < 0 {
			break
		}
		i += length + 1
		if c := byteAt(src, i+len(indent)); (c == '"' || classes[c]&classLetter != 0) && strings.HasPrefix(src[i:], indent) {
			starts = append(starts, i+len(indent))
			i += chunkSize
		}
	}
	return append(starts, len(src))
}

// chunk reads the operations that start before limit into c.
func (p *Parser) chunk(c *chunk, limit int) {
	p.seek(c.start)
	ops, scope := p.builder.NewBlock(), p.openScope()
	for p.start < limit && (p.tok == BareIdent || p.tok == StringLit) {
		p.operation(ops)
	}
	p.checkForwardValues()
	p.closeScope(scope)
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
