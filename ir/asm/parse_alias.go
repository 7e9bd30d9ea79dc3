package asm

import (
	"strings"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
)

// A definedAliases holds aliases by their names, without the # or !. Printers number them, as in loc1, loc2 and so on, and
// debug information has hundreds of thousands. Those go in slices, which is several times faster than a map of that size.
type definedAliases[E ir.Element] struct {
	series map[string]*[]E // by the name without its number
	others map[string]E
	slots  int // in all the slices
}

// splitNumber splits off the number that name ends with. It returns zero if there is none.
func splitNumber(name string) (stem string, number int) {
	const maxDigits = 8
	start := len(name)
	for i, scale := len(name)-1, 1; i >= max(0, len(name)-maxDigits) && name[i]-'0' <= 9; i, scale = i-1, scale*10 {
		if name[i] != '0' { // leading zeros stay in the stem
			start, number = i, number+int(name[i]-'0')*scale
		}
	}
	return name[:start], number
}

func (t *definedAliases[E]) get(name string) (e E, defined bool) {
	stem, number := splitNumber(name)
	if s := t.series[stem]; s != nil && number < len(*s) && any((*s)[number]) != nil {
		return (*s)[number], true
	}
	e, defined = t.others[name]
	return e, defined
}

// set defines an alias whose definition starts at the given offset.
func (t *definedAliases[E]) set(name string, e E, offset int) {
	if t.others == nil {
		t.series, t.others = map[string]*[]E{}, map[string]E{}
	}
	stem, number := splitNumber(name)
	s := t.series[stem]
	length := 0
	if s != nil {
		length = len(*s)
	}
	// The slices together grow no faster than the text that is read, whatever numbers it has.
	const bytesPerSlot = 8
	missing := max(0, number+1-length)
	if t.slots+missing > offset/bytesPerSlot {
		t.others[name] = e
		return
	}
	if s == nil {
		s = new([]E)
		t.series[stem] = s
	}
	t.slots += missing
	*s = append(*s, make([]E, missing)...)
	(*s)[number] = e
}

// aliasDefinition reads #name = attribute, or !name = type.
func (p *Parser) aliasDefinition() {
	if p.tok == BangIdent {
		defineAlias(p, &p.file.typeAliases, "type", (*Parser).Type)
	} else {
		defineAlias(p, &p.file.attrAliases, "attribute", (*Parser).aliasValue)
	}
}

func defineAlias[E ir.Element](p *Parser, aliases *definedAliases[E], kind string, read func(*Parser) E) {
	name := p.Text()[1:]
	if _, defined := aliases.get(name); defined {
		p.Errorf(p.Pos(), "redefinition of %s alias id '%s'", kind, name)
	}
	if strings.IndexByte(name, '.') >= 0 {
		p.Errorf(p.Pos(), "%s names with a '.' are reserved for dialect-defined names", kind)
	}
	p.Next()
	p.Expect(Equal)
	p.unmemoized = p.start
	aliases.set(name, read(p), p.start)
}

// Long runs of attribute aliases are read ahead side by side, a batch at a time, by the rules of parse_parallel.go. A value
// that needs an alias of its own batch is left to the main parser. That is rare, since printers sort aliases by depth.

const (
	aliasGroupSize  = 64 // definitions that a goroutine takes at a time
	aliasBatchSize  = 16 * aliasGroupSize
	minAliasesAhead = 4 * aliasGroupSize
)

// aliasLookahead is the part of a Parser that holds the values of aliases which were read ahead.
type aliasLookahead struct {
	aliasesAhead []aliasAhead // from nextAlias on, those that the main parser has yet to reach
	nextAlias    int
	aliasWorkers []*Parser
	lineEnd      int // the search for definitions goes on only after this offset
}

type aliasAhead struct {
	start, end int          // of the value
	value      ir.Attribute // nil if the guess failed
}

// errLaterAlias ends reading ahead without the cost of a message.
var errLaterAlias = &ir.Diagnostic{}

// aliasValue reads the value of an attribute alias.
func (p *Parser) aliasValue() ir.Attribute {
	for p.nextAlias < len(p.aliasesAhead) && p.aliasesAhead[p.nextAlias].start < p.start {
		p.nextAlias++
	}
	if p.nextAlias == len(p.aliasesAhead) && p.start > p.lineEnd && len(p.src) >= 2*chunkSize {
		p.readAliasesAhead()
	}
	if p.nextAlias < len(p.aliasesAhead) {
		if a := &p.aliasesAhead[p.nextAlias]; a.start == p.start && a.value != nil {
			p.seek(a.end)
			return a.value
		}
	}
	return p.Attr()
}

// readAliasesAhead reads the value at the current token, and those on the lines after it that look like definitions.
func (p *Parser) readAliasesAhead() {
	workers := parallel.Workers(aliasBatchSize/aliasGroupSize, p.ctx.Threads)
	if workers < 2 {
		return
	}
	batch := p.aliasesAhead[:0]
	for start, ok := p.start, true; ok && len(batch) < aliasBatchSize; start, ok = aliasValueAt(p.src, p.lineEnd+1) {
		batch = append(batch, aliasAhead{start: start})
		line, _, _ := strings.Cut(p.src[start:], "\n")
		p.lineEnd = start + len(line)
	}
	if p.aliasesAhead, p.nextAlias = batch, 0; len(batch) < minAliasesAhead {
		return
	}
	if p.aliasWorkers == nil {
		p.aliasWorkers = make([]*Parser, workers)
	}
	parallel.For((len(batch)+aliasGroupSize-1)/aliasGroupSize, len(p.aliasWorkers), func(worker, group int) {
		if p.aliasWorkers[worker] == nil {
			p.aliasWorkers[worker] = newParser(p.ctx, p.source, p.file)
		}
		w := p.aliasWorkers[worker]
		for i := group * aliasGroupSize; i < min(len(batch), (group+1)*aliasGroupSize); i++ {
			a := &batch[i]
			w.speculative, w.depth, w.cycle, w.unmemoized = true, p.depth, nil, a.start
			_ = try(func() { // the main parser meets any error again
				w.seek(a.start)
				a.value = w.Attr()
				a.end = w.prevEnd
			})
		}
	})
}

// aliasValueAt returns where the value starts if "#name = " stands at i.
func aliasValueAt(src string, i int) (start int, ok bool) {
	if byteAt(src, i) != '#' {
		return 0, false
	}
	i = skipClass(src, i+1, classSuffix)
	return i + len(" = "), strings.HasPrefix(src[i:], " = ")
}
