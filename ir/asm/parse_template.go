package asm

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
)

// Most lines of a program repeat an earlier one but for their names: they have the same pattern. When an operation with a pattern
// has been read twice, the result is kept as a template, and further lines are made from that without being lexed or parsed.
// Whatever does not fit a template is left to the parser, errors included.

// templateState is the part of a Parser that makes operations from templates.
type templateState struct {
	templates table[string, opTemplate]
	seen      []uint64 // a bit for the hash of each pattern or dictionary that was met
	line      patternLine
	// scanned says that the line has a pattern, and template is the one for that, if any.
	scanned  bool
	template *opTemplate
	repeated ir.OpState   // its types and attributes are borrowed from a template
	recent   *recentNames // there once a template is
	// particular says that the operation being read depends on more than its pattern, or has had an effect besides its state.
	particular bool
}

// An opTemplate is what all operations with one pattern have in common.
type opTemplate struct {
	info       *ir.OpInfo
	properties *ir.Properties
	types      []ir.Type
	roles      []nameRole // one for each name in the line
	subject    *subjectRole
	// The numbers of names of each kind. There is at most one for the results, and it comes first.
	results, operands, successors uint8
	// The template holds only where the parser is known to come to the same result.
	followers follower
	// nameGap is the distance to the operation's name from the end of that of the results, or from the start.
	nameGap        uint16
	depth          int32
	defaultDialect string
}

// A nameRole says what a name in a line stands for.
type nameRole struct {
	operandType ir.Type // nil for a successor or for results
	index       int     // of the operand or successor, or the number of results
}

// A subjectRole says what becomes of the subject of a line.
type subjectRole struct {
	text string // the subject that the template's properties are for
	use  subjectUse
	// Unless the subject is fixed, these are the attributes, and the slot that it is stored in.
	slots []ir.Attribute
	attrs []ir.NamedAttr
	slot  int
}

type subjectUse uint8

const (
	subjectFixed    subjectUse = iota // each subject needs a template of its own
	subjectUnproven                   // a line with another subject will tell
	subjectStored                     // it fills one slot, and nothing else depends on it
)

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

var followerStarts = [256]follower{'%': followedByValue, '^': followedByBlock, '}': followedByBrace, '"': followedByString}

// followerAt classifies the token at offset i, which comes after an operation. It returns zero for what may be a keyword.
func (p *Parser) followerAt(i int, info *ir.OpInfo) follower {
	rest := p.src[i:]
	if f := followerStarts[byteAt(rest, 0)]; f != 0 {
		return f
	}
	if strings.HasPrefix(rest, "loc(") {
		return followedByLoc
	}
	if dialect := info.DialectName(); byteAt(rest, len(dialect)) == '.' && strings.HasPrefix(rest, dialect) && info.Registered() {
		return followedByOpName
	}
	if word := rest[:skipClass(rest, 0, classBare)]; strings.IndexByte(word, '.') > 0 && p.opNames[word] != nil {
		return followedByOpName
	}
	return 0
}

// findTemplate scans the line of the operation that starts at an offset, unless that was the last, and returns its template or nil.
func (p *Parser) findTemplate(start int) *opTemplate {
	l := &p.line
	if start == l.start && l.newline > 0 {
		return p.template
	}
	var t *opTemplate
	if p.scanned = l.scan(p.src, start); p.scanned {
		t = p.templates.find(l.key())
		if t != nil && t.subject != nil && t.subject.use == subjectFixed && t.subject.text != l.subject {
			l.fixSubject()
			t = p.templates.find(l.key())
		}
	}
	p.template = t
	return t
}

// repeatLines appends the operations from the current token on that fit templates, or at most one unless many is set. It
// reports whether there were any.
func (p *Parser) repeatLines(block *ir.Block, many bool) bool {
	last := 0
	for start := p.start; ; {
		t := p.findTemplate(start)
		if t == nil {
			break
		}
		end, next := p.repeatLine(t, block)
		if end == 0 {
			break
		}
		if last, start = end, next; !many || followerStarts[byteAt(p.src, next)]&(followedByBlock|followedByBrace) != 0 {
			break
		}
	}
	if last > 0 {
		p.seek(last)
	}
	return last > 0
}

// repeatLine appends the operation in the scanned line. It returns the end of that and the start of the next token, or zeros if
// the template does not fit.
func (p *Parser) repeatLine(t *opTemplate, block *ir.Block) (end, next int) {
	l, s := &p.line, &p.repeated
	end, next = l.end, tokenStart(p.src, l.end)
	follower := p.followerAt(next, t.info)
	if follower&t.followers == 0 || p.depth > int(t.depth) || p.defaultDialect != t.defaultDialect || !p.fillOperands(t) {
		return 0, 0
	}
	s.Info, s.Properties, s.Types = t.info, t.properties, t.types
	if t.subject != nil && t.subject.text != l.subject && !p.fillSubject(t.subject) {
		return 0, 0
	}
	var result *binding
	namePos := l.start
	if t.results > 0 {
		if result, namePos = p.lineBinding(&l.found[0]), int(l.found[0].end); result.first != nil || result.forward != nil {
			return 0, 0
		}
	}
	if s.Successors = s.Successors[:0]; t.successors > 0 {
		p.fillSuccessors(t)
	}
	var later *pendingLoc
	if s.Loc = p.source.Loc(namePos + int(t.nameGap)); follower == followedByLoc {
		s.Loc, later, end = p.locAt(next)
		next = tokenStart(p.src, end)
	}
	op := p.builder.Create(s)
	if block.Append(op); later != nil {
		later.op = op
	}
	if result != nil {
		p.bind(result, l.found[0].start, op.Result(0), t.roles[0].index)
	}
	return end, next
}

// fillOperands looks up the operands of the scanned line, and reports whether they are defined and have the template's types.
func (p *Parser) fillOperands(t *opTemplate) bool {
	s, names := &p.repeated, p.line.names()
	s.Operands = slices.Grow(s.Operands[:0], int(t.operands))[:t.operands]
	for i := int(t.results); i < len(names); i++ {
		if role := &t.roles[i]; role.operandType != nil {
			v := p.lineBinding(&names[i]).first
			if v == nil || ptrmap.Address(v.Type()) != ptrmap.Address(role.operandType) {
				return false
			}
			s.Operands[role.index] = v
		}
	}
	return true
}

func (p *Parser) fillSuccessors(t *opTemplate) {
	s, names := &p.repeated, p.line.names()
	s.Successors = slices.Grow(s.Successors, int(t.successors))[:t.successors]
	for i := int(t.results); i < len(names); i++ {
		if role := &t.roles[i]; role.operandType == nil {
			s.Successors[role.index] = p.labelBlock(p.lineLabel(&names[i]), Pos(names[i].start))
		}
	}
}

// fillSubject sets the attributes for the subject of the scanned line, and reports whether it could.
func (p *Parser) fillSubject(role *subjectRole) bool {
	if role.use != subjectStored {
		return false
	}
	a := p.subjectAttr(p.line.subject, role.slots[role.slot])
	if a != nil {
		role.slots[role.slot] = a
		p.repeated.Properties, p.repeated.Slots, p.repeated.Attrs = nil, role.slots, role.attrs
	}
	return a != nil
}

// subjectAttr returns the attribute of the same kind as another that a subject stands for, or nil.
func (p *Parser) subjectAttr(subject string, like ir.Attribute) ir.Attribute {
	isSymbol, name := subject[0] == '@', subject[1:]
	if name == "" {
		return nil
	}
	switch like := like.(type) {
	case *ir.StringAttr:
		if isSymbol {
			return p.ctx.Str(name)
		}
	case *ir.SymbolRefAttr:
		if isSymbol {
			return p.ctx.SymbolRef(name)
		}
	case *ir.RecordAttr:
		if a, ok := p.attrAliases.find(name).valueAt(p.line.start).(*ir.RecordAttr); ok && !isSymbol && a.Def() == like.Def() {
			return a
		}
	}
	return nil
}

// A recentName is what a short name means. It is kept by the word of the name.
type recentName[V any] struct {
	word    uint64
	meaning *V
}

const recentNameBits = 9

type recentNames struct {
	values [1 << recentNameBits]recentName[binding]
	labels [1 << recentNameBits]recentName[label]
}

func (name *lineName) recentIndex() uint64 {
	return name.word * hashMultiplier >> (64 - recentNameBits)
}

func (p *Parser) lineBinding(name *lineName) *binding {
	recent := &p.recent.values[name.recentIndex()]
	if recent.word != name.word || name.word == 0 {
		recent.word, recent.meaning = name.word, p.bindingAt(name.nameSpan)
	}
	return recent.meaning
}

func (p *Parser) lineLabel(name *lineName) *label {
	recent := &p.recent.labels[name.recentIndex()]
	if recent.word != name.word || name.word == 0 {
		recent.word, recent.meaning = name.word, p.labels.at(p, name.nameSpan)
	}
	return recent.meaning
}
