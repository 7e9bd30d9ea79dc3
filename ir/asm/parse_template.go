package asm

import (
	"encoding/binary"
	"math/bits"
	"slices"
	"strings"
	"unsafe"

	"github.com/goir-dev/goir/ir"
)

// Most lines of a program repeat an earlier one but for the names of values and blocks. What is left of a line without those
// names is its pattern. When an operation with a pattern has been read twice, the result is kept as a template, and further
// lines are made from that without being parsed. Whatever does not fit a template is left to the parser, errors included.

// Limits of the templates: the longest line, the most names in it, and the most templates that are kept.
const (
	maxPatternText  = 8 << 10
	maxPatternNames = 32
	maxTemplates    = 1 << 15
)

// templateState is the part of a Parser that makes operations from templates.
type templateState struct {
	templates table[string, opTemplate]
	seen      []uint64 // a bit for the hash of each pattern that was met
	line      patternLine
	// particular says that the operation being read depends on more than its pattern, or has had an effect besides its state.
	particular bool
}

// A patternLine is the text of an operation, if it is right to guess that this ends with the line or at its location.
type patternLine struct {
	pattern []byte
	hash    uint32
	names   []nameSpan
	end     int
	newline int
}

// An opTemplate is what all operations with one pattern have in common.
type opTemplate struct {
	info       *ir.OpInfo
	properties *ir.Properties
	types      []ir.Type
	roles      []nameRole // one for each name in the line
	// The numbers of names of each kind. Those of the results come first.
	results, operands, successors uint8
	// nameGap is the distance to the operation's name from the end of the last result's, or from the start.
	nameGap uint16

	// The template holds only where the parser is known to come to the same result.
	followers      follower
	depth          int32
	defaultDialect string
}

// A nameRole says what a name in a line stands for.
type nameRole struct {
	operandType ir.Type // nil for a successor or for results
	index       int     // of the operand or successor, or the number of results
}

// A follower is a kind of token after an operation. It matters because syntax that ends with something optional looks at it.
type follower uint8

const (
	followedByValue follower = 1 << iota
	followedByBlock
	followedByBrace
	followedByString
	followedByOpName
	followedByLoc
)

// follower classifies the current token, which comes after an operation. It returns zero for what may be a keyword.
func (p *Parser) follower(info *ir.OpInfo) follower {
	switch p.tok {
	case PercentIdent:
		return followedByValue
	case CaretIdent:
		return followedByBlock
	case RBrace:
		return followedByBrace
	case StringLit:
		return followedByString
	case BareIdent:
		word := p.Text()
		if word == "loc" {
			return followedByLoc
		}
		if dot := strings.IndexByte(word, '.'); dot > 0 && (strings.HasPrefix(info.Name(), word[:dot+1]) || p.opNames[word] != nil) {
			return followedByOpName
		}
	}
	return 0
}

// scanLine finds the pattern of the operation that starts at the current token, and reports whether it has one.
func (p *Parser) scanLine() bool {
	l, src, i := &p.line, p.src, p.start
	if i < l.newline {
		return false // not the first in its line
	}
	length := strings.IndexByte(src[i:], '\n')
	if l.newline = i + length; length < 0 {
		l.newline = len(src)
	}
	if length < 0 || length > maxPatternText || len(src)-l.newline < 8 {
		return false
	}
	end := trimSpaceBefore(src, l.newline)
	switch src[end-1] {
	case '{':
		return false
	case ')':
		if at := strings.Index(src[i:end], "loc("); at > 0 && src[i+at-1] == ' ' {
			end = trimSpaceBefore(src, i+at)
		}
	}
	// Eight bytes at a time are copied, of which those after the prefix of a name are then overwritten.
	data, pattern, names, n := p.source.Data(), slices.Grow(l.pattern[:0], length+8)[:length+8], l.names[:0], 0
	for i < end {
		word := binary.LittleEndian.Uint64(data[i:])
		binary.LittleEndian.PutUint64(pattern[n:], word)
		prefixes := firstByte(word, '%') | firstByte(word, '^')
		if prefixes == 0 {
			i, n = i+8, n+8
			continue
		}
		before := bits.TrailingZeros64(prefixes) / 8
		if i, n = i+before, n+before; i >= end {
			break
		}
		next := nameEnd(src, i)
		if next == i+1 || len(names) == maxPatternNames {
			return false
		}
		names = append(names, nameSpan{uint32(i), uint32(next)})
		i, n = next, n+1
	}
	l.pattern, l.names, l.end = pattern[:n-(i-end)], names, end
	l.hash = hashText(l.text())
	return true
}

// text returns the pattern as a string that is valid until the next line is scanned.
func (l *patternLine) text() string {
	return unsafe.String(unsafe.SliceData(l.pattern), len(l.pattern))
}

// firstByte returns a mask whose lowest set bit is in the first byte of word that equals c, or zero if none does.
func firstByte(word uint64, c byte) uint64 {
	const ones = 0x0101010101010101
	word ^= ones * uint64(c)
	return (word - ones) &^ word & (ones << 7)
}

// trimSpaceBefore returns the end of the last character before i that is not a space. There must be one.
func trimSpaceBefore(src string, i int) int {
	for classes[src[i-1]]&classSpace != 0 {
		i--
	}
	return i
}

// fromTemplate fills in f for the scanned line and moves past it. It does neither if the template does not fit there.
func (p *Parser) fromTemplate(t *opTemplate, f *opFrame) bool {
	if p.depth > int(t.depth) || p.defaultDialect != t.defaultDialect {
		return false
	}
	s, names, start, prevEnd := &f.state, p.line.names, p.start, p.prevEnd
	if f.namePos = Pos(start); t.results > 0 {
		f.namePos = Pos(names[t.results-1].end)
	}
	f.namePos += Pos(t.nameGap)
	s.Reset(t.info, p.source.Loc(int(f.namePos)))
	s.Operands = slices.Grow(s.Operands, int(t.operands))[:t.operands]
	for i := int(t.results); i < len(names); i++ {
		if role := &t.roles[i]; role.operandType != nil {
			v := p.bindingAt(names[i]).first
			if v == nil || v.Type() != role.operandType {
				return false
			}
			s.Operands[role.index] = v
		}
	}
	if p.seek(p.line.end); p.follower(t.info)&t.followers == 0 {
		p.seek(start)
		p.prevEnd = prevEnd
		return false
	}
	if t.successors > 0 {
		s.Successors = slices.Grow(s.Successors, int(t.successors))[:t.successors]
		for i := int(t.results); i < len(names); i++ {
			if role := &t.roles[i]; role.operandType == nil {
				s.Successors[role.index] = p.blockAt(names[i])
			}
		}
	}
	f.results = f.results[:0]
	for i, name := range names[:t.results] {
		f.results = append(f.results, resultNames{ValueRef{binding: p.bindingAt(name), pos: name.start}, t.roles[i].index})
	}
	s.Properties = t.properties
	s.Types = append(s.Types, t.types...)
	return true
}

// seenBefore notes the scanned line's pattern, and reports whether it has probably been met already.
func (p *Parser) seenBefore() bool {
	if p.seen == nil {
		const bytesPerWord, maxWords = 256, 1 << 14
		p.seen = make([]uint64, min(1<<bits.Len(uint(len(p.src)/bytesPerWord)), maxWords))
	}
	word, bit := &p.seen[int(p.line.hash/64)&(len(p.seen)-1)], uint64(1)<<(p.line.hash%64)
	seen := *word&bit != 0
	*word |= bit
	return seen
}

// learn keeps op, which the parser made from exactly the scanned line, as its template, or widens the one that it has.
func (p *Parser) learn(known *opTemplate, f *opFrame, op *ir.Operation, start Pos, next follower) {
	if known != nil {
		if known.defaultDialect == p.defaultDialect && known.properties == op.Properties() {
			known.followers, known.depth = known.followers|next, max(known.depth, int32(p.depth))
		}
		return
	}
	s, names := &f.state, p.line.names
	if len(names) != len(f.results)+len(s.Operands)+len(s.Successors) || !p.seenBefore() {
		return
	}
	roles, ok := p.nameRoles(make([]nameRole, 0, maxPatternNames), f)
	if !ok {
		return
	}
	if len(f.results) > 0 {
		start = Pos(names[len(f.results)-1].end)
	}
	if p.templates.count == maxTemplates {
		p.templates = table[string, opTemplate]{}
		clear(p.seen)
	}
	*p.templates.add(string(p.line.pattern), p.line.hash) = opTemplate{
		info: s.Info, properties: op.Properties(), types: slices.Clone(s.Types), roles: slices.Clone(roles),
		results: uint8(len(f.results)), operands: uint8(len(s.Operands)), successors: uint8(len(s.Successors)),
		nameGap: uint16(f.namePos - start), followers: next, depth: int32(p.depth), defaultDialect: p.defaultDialect,
	}
}

// nameRoles appends the role of each name in the scanned line. It fails unless each stands for a part of f of its own. There
// being as many names as parts, that also shows that none is really a piece of a string or a comment.
func (p *Parser) nameRoles(roles []nameRole, f *opFrame) (_ []nameRole, ok bool) {
	for i, name := range p.line.names {
		role := nameRole{index: -1}
		switch {
		case i < len(f.results):
			if f.results[i].ref.pos != name.start {
				return nil, false
			}
			roles = append(roles, nameRole{index: f.results[i].count})
			continue
		case p.src[name.start] == '^':
			role.index = slices.Index(f.state.Successors, p.labels.at(p, name).block)
		default:
			if v := p.bindingAt(name).first; v != nil {
				role = nameRole{v.Type(), slices.Index(f.state.Operands, v)}
			}
		}
		if role.index < 0 || slices.Contains(roles[len(f.results):], role) {
			return nil, false
		}
		roles = append(roles, role)
	}
	return roles, true
}
