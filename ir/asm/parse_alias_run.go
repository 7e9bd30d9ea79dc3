package asm

import (
	"strings"
	"sync"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
)

// Long runs of attribute aliases are read side by side. Each line that looks like a definition gets its place first. Goroutines
// then take groups of lines in order, and one that needs a value from an earlier group waits for it. That is rare, since printers
// sort aliases by depth. The definitions before the first that fails, or does not end where the next starts, are kept. The main
// parser reads the rest, so every error comes from there.

const (
	aliasGroupSize = 128 // definitions that a goroutine takes at a time
	minAliasRun    = 4 * aliasGroupSize
	maxAliasRun    = 128 * aliasGroupSize
)

// aliasLookahead is the part of a Parser that reads runs of aliases.
type aliasLookahead struct {
	// In the main parser:
	aliasLines   []aliasLine
	aliasWorkers []*Parser
	scannedTo    int // the search for a run goes on only from this offset
	releasedTo   int // the source before this offset was released

	// In a worker:
	run      *aliasRun
	defining int // the line of the run that is being read
}

// An aliasLine is the extent of the name, with its #, that starts a line.
type aliasLine struct{ start, end uint32 }

func (l aliasLine) name(src string) string { return src[l.start+1 : l.end] }

// An aliasRun is a list of definitions that are being read side by side.
type aliasRun struct {
	lines  []aliasLine
	before int              // the number of aliases defined before it
	groups []sync.WaitGroup // each is done when its group was read, or has failed
	end    int              // of the last value
}

// errLaterAlias ends reading ahead without the cost of a message.
var errLaterAlias = &ir.Diagnostic{}

// await reports whether the alias at a place is defined before a line of the run. If so, it waits until its value is final.
func (r *aliasRun) await(place, line int) bool {
	wanted := place - 1 - r.before
	if wanted >= 0 && wanted/aliasGroupSize < line/aliasGroupSize {
		r.groups[wanted/aliasGroupSize].Wait()
	}
	return wanted < line
}

// readAliasRun reads definitions from the current token on, if there are enough of them, and reports whether it read any.
func (p *Parser) readAliasRun() bool {
	if p.start < p.scannedTo || len(p.src) < 2*chunkSize || parallel.Workers(2, p.ctx.Threads) < 2 {
		return false
	}
	p.aliasLines, p.scannedTo = p.aliasLines[:0], p.start
	if !p.scanAliasLines() {
		return false
	}
	aliases := &p.file.attrAliases
	run := &aliasRun{before: aliases.count}
	run.lines = p.placeAliasLines()
	p.readAliasGroups(run)

	read := 0
	for read < len(run.lines) && *aliases.at(run.before + read + 1) != nil {
		read++
	}
	if read == len(run.lines) {
		if len(run.lines) > 0 {
			p.seek(run.end)
		}
		return len(run.lines) > 0
	}
	for _, line := range run.lines[read:] {
		aliases.setPlace(line.name(p.src), 0, len(p.src))
	}
	aliases.count = run.before + read
	p.aliasWorkers = nil // they may have stopped in the middle of something
	p.seek(int(run.lines[read].start))
	return read > 0
}

// placeAliasLines scans the rest of a run, a part at a time so that the names are still in the cache when they get their
// places. It returns the lines before the first whose name is taken.
func (p *Parser) placeAliasLines() []aliasLine {
	aliases := &p.file.attrAliases
	for i, more := 0, true; i < len(p.aliasLines); {
		name := p.aliasLines[i].name(p.src)
		if aliases.place(name) != 0 {
			return p.aliasLines[:i]
		}
		aliases.add(name, nil, len(p.src))
		if i++; i == len(p.aliasLines) && more && i < maxAliasRun {
			more = p.scanAliasLines()
		}
	}
	return p.aliasLines
}

// scanAliasLines lists up to minAliasRun more lines that start as in "#name = ", and reports whether there were that many.
func (p *Parser) scanAliasLines() bool {
	for range minAliasRun {
		if byteAt(p.src, p.scannedTo) != '#' {
			return false
		}
		start := p.scannedTo
		line := p.src[start:]
		if length := strings.IndexByte(line, '\n'); length >= 0 {
			line = line[:length+1]
		}
		p.scannedTo += len(line)
		length := strings.IndexByte(line, ' ')
		if length < 0 || !strings.HasPrefix(line[length:], " = ") {
			return false
		}
		p.aliasLines = append(p.aliasLines, aliasLine{uint32(start), uint32(start + length)})
	}
	return true
}

func (p *Parser) readAliasGroups(run *aliasRun) {
	run.groups = make([]sync.WaitGroup, (len(run.lines)+aliasGroupSize-1)/aliasGroupSize)
	for i := range run.groups {
		run.groups[i].Add(1)
	}
	if p.aliasWorkers == nil {
		p.aliasWorkers = make([]*Parser, parallel.Workers(maxAliasRun/aliasGroupSize, p.ctx.Threads))
	}
	parallel.For(len(run.groups), len(p.aliasWorkers), func(worker, group int) {
		defer run.groups[group].Done()
		if p.aliasWorkers[worker] == nil {
			p.aliasWorkers[worker] = newParser(p.ctx, p.source, p.file)
		}
		w := p.aliasWorkers[worker]
		w.speculative, w.depth, w.cycle, w.run = true, p.depth, nil, run
		_ = try(func() { w.aliasGroup(group * aliasGroupSize) }) // the main parser meets any error again
	})
}

// aliasGroup reads the group that starts at a line of the run. From a line that is not as guessed on, the values stay nil.
func (p *Parser) aliasGroup(first int) {
	lines := p.run.lines
	p.seek(int(lines[first].start))
	for i := first; i < min(first+aliasGroupSize, len(lines)) && p.tok == HashIdent && p.end == int(lines[i].end); i++ {
		p.defining = i
		p.aliasHead("attribute")
		value := p.aliasValue()
		if i+1 == len(lines) {
			p.run.end = p.prevEnd
		} else if p.start != int(lines[i+1].start) {
			return
		}
		*p.file.attrAliases.at(p.run.before + i + 1) = value
	}
}
