package asm

import (
	"encoding/binary"
	"io"
	"math/bits"
	"strconv"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
)

// A Printer writes MLIR text. Hooks receive one, and must write the same whenever they are given the same: a hook may be
// called more than once for one operation or element, and on several goroutines for different ones.
type Printer struct {
	buf []byte
	doc *document

	out io.Writer // nil if buf keeps everything
	err error

	indent         int
	defaultDialect string
	names          *namer

	// finder is set while aliases are being looked for. The text is then thrown away.
	finder *aliasFinder

	relay     *relay // which a worker works for, or which works for this printer
	worker    bool   // whether this printer works for another
	batch     *batch // what a worker is writing ahead of its turn
	outOfTurn bool   // whether that depends on the text before it

	nesting   int // the types and attributes that are being written
	outermost int // where in buf the first of them starts
	cycles    cycleStack
	texts     textCache
	templates templateCache
	plans     ptrmap.Map[ir.OpInfo, *opPlan]
	recent    [128]*opPlan // by the index of the operation
	records   ptrmap.Map[ir.RecordDef, *recordFormat]
	// syntax is that of the dialect named syntaxOf, whose element was met last.
	syntax   *DialectSyntax
	syntaxOf string

	// These are scratch space, used as stacks.
	dictionary []ir.NamedAttr
	args       []Arg
}

// Context returns the context of what is being written.
func (p *Printer) Context() *ir.Context { return p.doc.ctx }

// Text writes s as it is.
func (p *Printer) Text(s string) { p.buf = append(p.buf, s...) }

// Byte writes c as it is.
func (p *Printer) Byte(c byte) { p.buf = append(p.buf, c) }

// Int writes a number in decimal.
func (p *Printer) Int(v int64) {
	if v < 0 {
		p.buf = strconv.AppendInt(p.buf, v, 10)
	} else {
		p.Uint(uint64(v))
	}
}

// Uint writes a number in decimal.
func (p *Printer) Uint(v uint64) {
	if v >= 10000 {
		p.Uint(v / 10000)
		p.buf = binary.LittleEndian.AppendUint32(p.buf, fourDigits(uint32(v%10000))|zeroDigits)
		return
	}
	p.buf = appendSmall(p.buf, uint32(v))
}

const zeroDigits = '0' * 0x01010101

// fourDigits returns the decimal digits of v, which is under 10000, as bytes with the first one lowest.
func fourDigits(v uint32) uint32 {
	hundreds := v * 5243 >> 19
	pairs := hundreds | (v-100*hundreds)<<16
	tens := pairs * 103 >> 10 & 0x000F000F
	return tens | (pairs-10*tens)<<8
}

// appendSmall appends a number under 10000, with no branch on its length.
func appendSmall(buf []byte, v uint32) []byte {
	digits := fourDigits(v)
	unused := bits.TrailingZeros32(digits|1<<24) & 24
	return binary.LittleEndian.AppendUint32(buf, (digits|zeroDigits)>>unused)[:len(buf)+4-unused>>3]
}

// Float writes a number so that it reads back the same.
func (p *Printer) Float(v ir.Float) { p.buf, _ = num.AppendMLIR(p.buf, v) }

const upperHexDigits = "0123456789ABCDEF"

// Quoted writes a string literal.
func (p *Printer) Quoted(s string) {
	buf, start := append(p.buf, '"'), 0
	for i := range len(s) {
		c := s[i]
		if c >= ' ' && c <= '~' && c != '"' && c != '\\' {
			continue
		}
		if buf = append(buf, s[start:i]...); c == '\\' {
			buf = append(buf, c, c)
		} else {
			buf = append(buf, '\\', upperHexDigits[c>>4], upperHexDigits[c&15])
		}
		start = i + 1
	}
	p.buf = append(append(buf, s[start:]...), '"')
}

// KeywordOrString writes s bare if it is an identifier, and as a string literal otherwise.
func (p *Printer) KeywordOrString(s string) {
	if printsBare(s) {
		p.Text(s)
	} else {
		p.Quoted(s)
	}
}

// bareBytes has a 1 for each byte that may be in an identifier.
var bareBytes = [256]byte{
	'$': 1, '.': 1, '_': 1, '0': 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
	'A': 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
	'a': 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 1,
}

func printsBare(s string) bool {
	all := byte(1)
	for i := range len(s) {
		all &= bareBytes[s[i]]
	}
	return all != 0 && s != "" && s[0] >= 'A'
}

func asciiLetter(c byte) bool { return (c|0x20)-'a' < 26 }

func asciiDigit(c byte) bool { return c-'0' < 10 }

// nameByte reports whether c may be part of a mnemonic.
func nameByte(c byte) bool { return asciiLetter(c) || asciiDigit(c) || c == '_' || c == '.' }

// SymbolName writes @name.
func (p *Printer) SymbolName(name string) {
	if c := &p.templates; c.subject != nil && name != "" && name == c.symbol && p.nesting == 0 {
		p.symbolHole(name)
		return
	}
	p.Byte('@')
	if name == "" {
		p.Text("<<INVALID EMPTY SYMBOL>>")
	} else {
		p.KeywordOrString(name)
	}
}

// Newline starts a line at the current indentation.
func (p *Printer) Newline() {
	p.templates.subject = nil // A template would keep the indentation.
	p.Byte('\n')
	p.margin()
}

// Indent moves the following lines one step to the right.
func (p *Printer) Indent() { p.indent += 2 }

// Dedent undoes [Printer.Indent].
func (p *Printer) Dedent() { p.indent -= 2 }

func (p *Printer) margin() {
	// Appending a constant needs no call.
	end := len(p.buf) + max(p.indent, 0)
	for len(p.buf) < end {
		p.buf = append(p.buf, "                "...)
	}
	p.buf = p.buf[:end]
}

// comma writes what stands before item i of a list.
func (p *Printer) comma(i int) {
	if i > 0 {
		p.buf = append(p.buf, ',', ' ')
	}
}

const flushSize = 64 << 10

// flushIfFull passes on the text so far. No caller may be holding a position in the buffer.
func (p *Printer) flushIfFull() {
	if len(p.buf) >= flushSize && p.out != nil {
		p.flush()
	}
}

func (p *Printer) flush() {
	if p.batch != nil {
		p.relay.turnPage(p)
		return
	}
	p.emit(p.buf)
	p.buf = p.buf[:0]
}

// emit passes on a text that is final.
func (p *Printer) emit(text []byte) {
	switch {
	case p.out == nil:
		p.buf = append(p.buf, text...)
	case p.err != nil:
	case !p.worker && p.doc.overflowed.Load():
		p.err = ir.Errorf(p.doc.top.Loc(), "%v", p.doc.ctx.Limits.Exceeded(ir.LimitExpansion))
	default:
		_, p.err = p.out.Write(text)
	}
}

// EnterCycle reports whether e, which may be a part of itself, is not being written already. If so, the caller writes it in
// full and calls [Printer.LeaveCycle]; if not, it writes a reference.
func (p *Printer) EnterCycle(e ir.Element) bool {
	c := &p.cycles
	depth := c.depths.at(e.ID())
	if int(*depth) > c.floor {
		return false
	}
	c.open = append(c.open, openCycle{depth, *depth})
	*depth = int32(len(c.open))
	return true
}

// LeaveCycle ends the latest successful [Printer.EnterCycle].
func (p *Printer) LeaveCycle() {
	c := &p.cycles
	last := c.open[len(c.open)-1]
	*last.depth, c.open = last.previous, c.open[:len(c.open)-1]
}

// A cycleStack holds the self-referring elements that are being written.
type cycleStack struct {
	open   []openCycle
	depths idTable[int32] // an element's place in open, from 1
	floor  int            // the entries of open that do not count
}

type openCycle struct {
	depth    *int32
	previous int32
}

// An idTable holds a T for each element of a context. Entries do not move.
type idTable[T any] struct{ pages []*[idPageSize]T }

const idPageSize = 512

func (t *idTable[T]) at(id uint32) *T {
	page := int(id / idPageSize)
	if page >= len(t.pages) {
		t.pages = append(t.pages, make([]*[idPageSize]T, page+1-len(t.pages))...)
	}
	if t.pages[page] == nil {
		t.pages[page] = new([idPageSize]T)
	}
	return &t.pages[page][id%idPageSize]
}

// get is like at, but only reads.
func (t *idTable[T]) get(id uint32) (entry T) {
	if page := int(id / idPageSize); page < len(t.pages) && t.pages[page] != nil {
		return t.pages[page][id%idPageSize]
	}
	return entry
}
