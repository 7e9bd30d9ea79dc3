package lltext

import (
	"fmt"
	"math"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// within fails at pos if n is above a limit.
func (f *file) within(pos int, l ir.Limit, n uint64) {
	if n > uint64(f.limits.Of(l)) {
		failAt(pos, "%v", f.limits.Exceeded(l))
	}
}

// enter counts a level of types, constants or metadata, which bounds the parser's recursion.
func (p *parser) enter() {
	p.depth++
	p.within(p.pos, ir.LimitNesting, uint64(p.depth))
}

func (p *parser) leave() { p.depth-- }

// here returns the position of the current token. Unlike the field, it is read in order among the calls of a statement.
func (l *lexer) here() int { return l.pos }

// expected fails at the current token.
func (l *lexer) expected(what string) {
	const longest = 40
	found := "the end of the file"
	if l.kind != tokEOF {
		found = fmt.Sprintf("%q", l.src[l.pos:min(l.end, l.pos+longest)])
	}
	failAt(l.pos, "expected %s, but found %s", what, found)
}

// eat moves past a token of the given kind, and reports whether there was one.
func (l *lexer) eat(kind tokenKind) bool {
	if l.kind != kind {
		return false
	}
	l.next()
	return true
}

// skipText moves past the current token and the given text, if exactly that follows. It is a shortcut for tokens in their
// usual spelling, so the text must end in a space.
func (l *lexer) skipText(text string) bool {
	if !strings.HasPrefix(l.src[l.end:], text) {
		return false
	}
	l.seek(l.end + len(text))
	return true
}

// expect moves past a punctuation mark.
func (l *lexer) expect(mark tokenKind) {
	if l.kind != mark {
		l.expected("'" + string(rune(mark)) + "'")
	}
	l.next()
}

func (l *lexer) isWord(word string) bool { return l.kind == tokWord && l.text == word }

func (l *lexer) eatWord(word string) bool { return l.isWord(word) && l.eat(tokWord) }

func (l *lexer) expectWord(word string) {
	if !l.eatWord(word) {
		l.expected("'" + word + "'")
	}
}

// currentWord returns the keyword that the lexer is at, or "".
func (l *lexer) currentWord() string {
	if l.kind != tokWord {
		return ""
	}
	return l.text
}

// more is the condition of a loop over a list, where i counts the items so far. It moves past commas and the closer.
func (l *lexer) more(i int, closer tokenKind) bool {
	if l.eat(closer) {
		return false
	}
	if i > 0 && !l.eat(',') {
		l.expected("',' or '" + string(rune(closer)) + "'")
	}
	return true
}

// take returns the text of a token of the given kind, and moves past it.
func (l *lexer) take(kind tokenKind, what string) string {
	if l.kind != kind {
		l.expected(what)
	}
	text := l.text
	l.next()
	return text
}

func (l *lexer) str() string { return l.take(tokString, "a string") }

// unsigned reads an integer from zero to limit.
func (l *lexer) unsigned(limit uint64) uint64 {
	if l.kind != tokInt || l.text[0] == '-' || l.text[0] == 's' {
		l.expected("an unsigned integer")
	}
	v, fits := l.number, true
	if !l.short {
		wide := l.bigInt()
		v, fits = wide.Uint64(), wide.IsUint64()
	}
	if !fits || v > limit {
		failAt(l.pos, "the value is too large: the limit is %d", limit)
	}
	l.next()
	return v
}

func (l *lexer) uint32() uint32 { return uint32(l.unsigned(math.MaxUint32)) }

// signed reads an integer that fits in an int64.
func (l *lexer) signed() int64 {
	if l.kind != tokInt {
		l.expected("an integer")
	}
	v := int64(l.number)
	if !l.short || v < 0 {
		wide := l.bigInt()
		if !wide.IsInt64() {
			failAt(l.pos, "the value does not fit in 64 signed bits")
		}
		v = wide.Int64()
	} else if l.text[0] == '-' {
		v = -v
	}
	l.next()
	return v
}

// powerOfTwo reads an alignment in bytes.
func (l *lexer) powerOfTwo() uint64 {
	const maxAlignment = 1 << 32
	pos, v := l.here(), l.unsigned(maxAlignment)
	if v == 0 || v&(v-1) != 0 {
		failAt(pos, "alignment is not a power of two")
	}
	return v
}

// alignment reads what follows the keyword align.
func (l *lexer) alignment() lir.Align { return lir.AlignOf(l.powerOfTwo()) }

// enumeration is one of lir's, whose String is its keyword.
type enumeration interface {
	~uint8
	String() string
}

// eatEnum moves past the keyword of a value from first to last, if there is one.
func eatEnum[E enumeration](l *lexer, first, last E) (E, bool) {
	for e := first; l.kind == tokWord && e <= last; e++ {
		if e.String() == l.text {
			l.next()
			return e, true
		}
	}
	return 0, false
}

func expectEnum[E enumeration](l *lexer, first, last E, what string) E {
	e, ok := eatEnum(l, first, last)
	if !ok {
		l.expected(what)
	}
	return e
}
