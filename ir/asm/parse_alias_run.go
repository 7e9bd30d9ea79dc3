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

// An aliasLine has the offsets of the # that starts a definition, and of its value.
type aliasLine struct{ start, value uint32 }

func (l aliasLine) name(src string) string { return src[l.start+1 : int(l.value)-len(aliasEquals)] }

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
	aliases := &p.file.attrAliases
	run := &aliasRun{before: aliases.count}
	if run.lines = p.placeAliasLines(); len(run.lines) >= minAliasRun {
		p.readAliasGroups(run)
	}
	read := 0
	for read < len(run.lines) && *aliases.at(run.before + read + 1) != nil {
		read++
	}
	if read == len(run.lines) {
		if read > 0 {
			p.seek(run.end)
		}
		return read > 0
	}
	for _, line := range run.lines[read:] {
		aliases.setPlace(aliases.name(line.name(p.src)), 0, len(p.src))
	}
	aliases.count = run.before + read
	p.aliasWorkers = nil // they may have stopped in the middle of something
	p.seek(int(run.lines[read].start))
	return read > 0
}

// placeAliasLines gives places to the new names that start the lines from the current token on, and returns those lines.
func (p *Parser) placeAliasLines() []aliasLine {
	lines, start := p.aliasLines[:0], p.start
	for len(lines) < maxAliasRun {
		name, value := p.newAliasAt(start)
		if value == 0 {
			break
		}
		p.file.attrAliases.add(name, nil, len(p.src))
		lines = append(lines, aliasLine{uint32(start), uint32(value)})
		if length := strings.IndexByte(p.src[value:], '\n'); length >= 0 {
			start = value + length + 1
		} else {
			start = len(p.src)
		}
	}
	p.aliasLines, p.scannedTo = lines, start
	return lines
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
	for i := first; i < min(first+aliasGroupSize, len(lines)); i++ {
		p.defining = i
		value, end := p.flatAttr(int(lines[i].value))
		if value == nil {
			p.seek(int(lines[i].value))
			p.unmemoized = p.start
			value = p.Attr()
			end = p.prevEnd
		}
		if i+1 == len(lines) {
			p.run.end = end
		} else if tokenStart(p.src, end) != int(lines[i+1].start) {
			return
		}
		*p.file.attrAliases.at(p.run.before + i + 1) = value
	}
}
