package lltext

import (
	"math"
	"math/bits"
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// Most instructions are spelled like an earlier one but for their operands and the numbers of their attachments. Those are
// the holes of a template. The text between them is cut into phrases, which form a tree, so a line is matched in one pass
// and without tokens. The grammar looks only one token ahead, so the text before a hole decides what is in it.

// A phrase is up to sixteen bytes of text that have followed another phrase, with how they are read there.
type phrase struct {
	text    [2]uint64
	context uint16 // see lookup; zero in a free slot
	reading
	model *lir.Instruction // set if the line ends here
}

// A reading is the hole, if any, that a phrase leads to.
type reading struct {
	advance int16 // from the start of the phrase to the hole, or else to its end
	hole    holeSort
	unseen  bool       // the operand starts after the phrase, so something else may be there
	kind    lir.MDKind // of an attachment
	typ     *lir.Type  // of an operand
}

type holeSort uint8

const (
	noHole holeSort = iota
	operandHole
	attachmentHole
)

// A hole is what the parser has found between two positions, of which the second is that of the next token.
type hole struct {
	start, next int
	reading
}

const (
	phraseBits = 13
	numSlots   = 1 << phraseBits
	maxPhrases = numSlots * 3 / 4
	// lineStart stands for the slot of the phrase before the first.
	lineStart = numSlots
)

// templates holds the lines that one parser has learned.
type templates struct {
	slots  [numSlots]phrase // open addressing
	count  int
	models *lir.Builder

	attachments []lir.Attachment // scratch space
}

// bytesUpTo sets the high bit of each byte whose other bits are at most last.
func bytesUpTo(word, last uint64) uint64 { return ^(word&^highBits + (0x7f-last)*eachByte) & highBits }

// phraseEnds marks the bytes of a word that are control characters, or spaces that no letter follows. The other word
// starts one byte later.
func phraseEnds(word, shifted uint64) uint64 {
	return bytesUpTo(word, ' '-1) | bytesUpTo(word, ' ')&bytesUpTo(shifted, '@')
}

// lookahead is how many bytes lookup needs.
const lookahead = 17

// lookup returns the slot and the length of the phrase that starts s, after the phrase in a given slot. For a new phrase
// it puts the text in a free slot, and returns the context that would claim that. A context tells the phrase before, and
// whether this one was cut short.
func (t *templates) lookup(before uint, s string) (slot uint, length int, claim uint16) {
	s = s[:lookahead]
	first, second, context := eightBytes(s, 0), uint64(0), uint16(before+1)
	if ends := phraseEnds(first, eightBytes(s, 1)); ends != 0 {
		first, length = first&(ends^(ends-1)), 1+bits.TrailingZeros64(ends)/8
	} else {
		second = eightBytes(s, 8)
		ends = phraseEnds(second, eightBytes(s, 9))
		if second, length = second&(ends^(ends-1)), 9+bits.TrailingZeros64(ends)/8; ends == 0 {
			length, context = 16, ^context
		}
	}
	const multiplier = 0x9E3779B97F4A7C15
	for slot = uint(((second+uint64(context))*multiplier + first) * multiplier >> (64 - phraseBits)); ; slot++ {
		slot %= numSlots
		switch known := &t.slots[slot]; {
		case known.context == context && known.text[0] == first && known.text[1] == second:
			return slot, length, 0
		case known.context == 0:
			known.text = [2]uint64{first, second}
			return slot, length, context
		}
	}
}

// noteHole records that the text from start up to the current token is a hole of the instruction at hand.
func (p *parser) noteHole(start int, m reading) {
	if p.templates != nil {
		p.holes = append(p.holes, hole{start, p.pos, m})
	}
}

// suitsTemplate reports whether the operands of an instruction are its holes, and all else follows from the other text.
func suitsTemplate(in *lir.Instruction, holes []hole) bool {
	operands := 0
	for _, h := range holes {
		if h.hole == operandHole && h.typ.Kind() == lir.MetadataKind {
			return false
		} else if h.hole == operandHole {
			operands++
		}
	}
	switch op := in.Op(); {
	case op == lir.Alloca: // its count may be implied
		return true
	case op == lir.Call && (in.Call().Tail == lir.MustTail || in.Call().Bundles != nil),
		op.IsTerminator() && op != lir.Br && op != lir.Ret && op != lir.Unreachable:
		return false
	}
	return operands == len(in.Operands())
}

// learn makes a template of the instruction that was just parsed from start, if that is one line.
func (p *parser) learn(in *lir.Instruction, start int) {
	t, holes := p.templates, p.holes
	if !suitsTemplate(in, holes) {
		return
	}
	var implied []lir.Value
	if in.Op() == lir.Alloca && (len(holes) == 0 || holes[0].hole != operandHole) {
		implied = in.Operands()
	}
	for at, before := start, uint(lineStart); at < p.pos && at+lookahead <= len(p.src); {
		if t.count == maxPhrases {
			clear(t.slots[:])
			t.count = 0
			return
		}
		slot, length, claim := t.lookup(before, p.src[at:])
		end, endsLine := at+length, false
		made := reading{advance: int16(length)}
		switch {
		case len(holes) > 0 && p.decidedAt(holes[0].start) <= end:
			h := holes[0]
			if h.start-at < math.MinInt16 || h.hole == operandHole && h.start == end && !startsOperand(p.src[end]) {
				return
			}
			made = h.reading
			made.advance, made.unseen, at, holes = int16(h.start-at), h.start == end, p.tokenEnd(h.next), holes[1:]
		case p.src[end-1] != '\n':
			at = end
		case len(holes) == 0 && end <= p.pos && p.tokenEnd(p.pos) < end:
			endsLine, at = true, p.pos
		default:
			return
		}
		known := &t.slots[slot]
		if claim != 0 {
			if known.context, known.reading, t.count = claim, made, t.count+1; endsLine {
				known.model = t.models.Repeat(in, implied...)
			}
		}
		if before = slot; known.reading != made {
			return
		}
	}
}

// startsOperand reports whether c starts a name or a number, which the grammar treats alike where it expects an operand.
func startsOperand(c byte) bool { return c == '%' || c == '@' || c == '-' || isDigit(c) }

// decidedAt returns how much of the text tells that there is a hole at start.
func (l *lexer) decidedAt(start int) int {
	if l.src[start] <= '@' {
		return start
	}
	return l.nameEnd(start) + 1
}

// tokenEnd returns the end of the token or the comment before the token at next.
func (l *lexer) tokenEnd(next int) int { return len(strings.TrimRight(l.src[:next], " \t\r\n")) }

// templated parses the instruction at start, with its attachments, if a template fits. Otherwise it returns nil, and the
// lexer is anywhere. An error is the one that the parser would find.
func (p *parser) templated(start int) *lir.Instruction {
	t, operands := p.templates, p.valueStack[:0]
	t.attachments = t.attachments[:0]
	for at, before := start, uint(lineStart); at+lookahead <= len(p.src); {
		slot, _, claim := t.lookup(before, p.src[at:])
		if claim != 0 {
			break
		}
		known := &t.slots[slot]
		switch before, at = slot, at+int(known.advance); {
		case known.hole == operandHole:
			v := p.fillOperand(at, &known.reading)
			if v == nil {
				return nil
			}
			operands, at = append(operands, v), p.end
		case known.hole == attachmentHole:
			node := p.fillAttachment(at)
			if node == nil {
				return nil
			}
			t.attachments, at = append(t.attachments, lir.Attachment{Kind: known.kind, Node: node}), p.end
		case known.model != nil:
			p.valueStack = operands[:0]
			if p.seek(at); !p.atStatement() {
				return nil
			}
			return p.repeat(known.model, operands)
		}
	}
	return nil
}

// fillOperand reads the operand at a position, and leaves its end in p.end. It returns nil if something else may be there.
func (p *parser) fillOperand(at int, r *reading) lir.Value {
	t := r.typ
	switch c := p.src[at]; {
	case c == '%':
		if end := p.digits(at + 1); end > at+1 && end-at <= maxShortDigits && p.number < uint64(len(p.locals.dense)) {
			if in, ok := p.locals.dense[p.number].(*lir.Instruction); ok && in.Type() == t {
				p.end = end
				return in
			}
		}
		p.pos = at
		p.name(tokLocal)
		v := p.namedLocal(t)
		if _, isBlock := v.(*lir.Block); !isBlock && t.Kind() == lir.LabelKind {
			return nil
		}
		return v
	case t.Kind() == lir.LabelKind:
		return nil
	case c == '@':
		p.pos = at
		p.name(tokGlobal)
		if g := p.globalNamed(p.mention().symbol); g != nil && g.Addr().Type() == t {
			return g.Addr()
		}
		return nil
	case isDigit(c) || c == '-':
		p.pos = at
		if p.numeral(); p.kind == tokInt && p.short && t.Kind() == lir.IntKind && t.Width() <= 64 {
			return p.smallInt(t, p.shortBits())
		}
	case r.unseen:
		return nil
	}
	p.seek(at)
	k := p.constant(t)
	p.end = p.tokenEnd(p.pos)
	return k
}

// fillAttachment reads the number of a node, and leaves its end in p.end. It returns nil for anything else.
func (p *parser) fillAttachment(at int) *lir.MDNode {
	if p.src[at] != '!' || !isDigit(p.byteAt(at+1)) {
		return nil
	}
	p.pos = at
	p.numbered(tokNode, at+1)
	return p.builtNode(p.number)
}

// atStatement reports whether the current token is sure not to continue the line before.
func (p *parser) atStatement() bool {
	switch p.kind {
	case tokLocal, tokLabel, tokRecord, '}':
		return true
	case tokWord:
		return p.opcodes.get(p.text) != 0 || p.text == "tail"
	}
	return false
}

// repeat makes an instruction from its model and the contents of its holes.
func (p *parser) repeat(model *lir.Instruction, operands []lir.Value) *lir.Instruction {
	switch model.Op() {
	case lir.Call: // the callee is written first
		callee := operands[0]
		operands = append(operands[:0], operands[1:]...)
		operands = append(operands, callee)
	case lir.Alloca:
		operands = append(operands, model.Operands()...)
	case lir.Ret:
		returned := p.ctx.VoidType()
		if len(operands) > 0 {
			returned = operands[0].Type()
		}
		if returned != p.fn.ValueType().Result() {
			return nil
		}
	}
	in := p.builder.Repeat(model, operands...)
	for _, a := range p.templates.attachments {
		p.builder.Attach(in, a.Kind, a.Node)
	}
	return in
}
