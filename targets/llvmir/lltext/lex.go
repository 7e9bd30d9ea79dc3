package lltext

import (
	"fmt"
	"math"
	"math/bits"
	"strings"
)

// tokenKind says what a token is. That of a punctuation mark is its byte.
type tokenKind uint8

const (
	tokEOF          tokenKind = iota + 128
	tokWord                   // a keyword
	tokIntType                // i32
	tokLabel                  // name:, "name": or 1:
	tokInt                    // 1, -1, u0x1 or s0x1
	tokFloat                  // 1.0, 0x3FF0000000000000 or 0xH3C00
	tokString                 // "text"
	tokLocal                  // %name, %"name" or %1
	tokGlobal                 // @name, @"name" or @1
	tokComdat                 // $name
	tokMetadataName           // !name
	tokNode                   // !1
	tokGroup                  // #1
	tokRecord                 // #dbg_value
	tokSummary                // ^1
	tokEllipsis               // ...
)

// A fault is what the lexer and the parser panic with to give up on an entity.
type fault struct {
	pos     int
	message string
}

func failAt(pos int, format string, args ...any) {
	panic(&fault{pos, fmt.Sprintf(format, args...)})
}

// attempt runs do, and returns the fault that stopped it, or nil.
func attempt(do func()) (stopped *fault) {
	defer func() {
		if cause := recover(); cause != nil {
			var ours bool
			if stopped, ours = cause.(*fault); !ours {
				panic(cause)
			}
		}
	}()
	do()
	return nil
}

// lexer holds one token of a text.
type lexer struct {
	src      string
	kind     tokenKind
	pos, end int
	// text is a keyword or a number as written, or a name or a string without its escapes. A numbered name has none.
	text string
	// number is that of a numbered name, the width of an integer type, or the magnitude of a short integer.
	number uint64
	// short is set for a decimal integer whose magnitude is in number.
	short bool
}

const (
	// unnumbered is the number of the name "", which takes the next that is free.
	unnumbered = math.MaxUint32
	// maxShortDigits is how many decimal digits always fit in a uint64.
	maxShortDigits = 19
	maxIntWidth    = 1 << 23
)

// byteClasses has a w for each byte of keywords, and an n for the others of names.
const byteClasses = "                                " +
	"    n        nn wwwwwwwwww      " +
	" wwwwwwwwwwwwwwwwwwwwwwwwww    w" +
	" wwwwwwwwwwwwwwwwwwwwwwwwww     " +
	"                                                                " +
	"                                                                "

func inName(c byte) bool  { return byteClasses[c] >= 'n' }
func isDigit(c byte) bool { return c-'0' < 10 }
func isHex(c byte) bool   { return isDigit(c) || c|0x20-'a' < 6 }

func hexValue(c byte) byte {
	if isDigit(c) {
		return c - '0'
	}
	return c | 0x20 - 'a' + 10
}

// byteAt returns a byte of the text, or zero past its end.
func (l *lexer) byteAt(i int) byte {
	if i < len(l.src) {
		return l.src[i]
	}
	return 0
}

func (l *lexer) seek(pos int) {
	l.end = pos
	l.next()
}

// next moves to the following token.
func (l *lexer) next() {
	src, i := l.src, l.end
	for ; i < len(src); i++ {
		c := src[i]
		if c == ' ' && i+1 < len(src) {
			i++
			c = src[i]
		}
		l.pos = i
		switch c {
		case ' ':
			i += bits.TrailingZeros64(eightBytes(src, i+1)^' '*eachByte) / 8
			continue
		case '\n', '\t', '\r', 0:
			continue
		case ';', '/':
			i = l.commentEnd(i) - 1
			continue
		case ',', '=', '(', ')', '[', ']', '{', '}', '<', '>', '*', '|', ':':
			l.kind, l.end = tokenKind(c), i+1
		case '%':
			l.name(tokLocal)
		case '@':
			l.name(tokGlobal)
		case '!':
			l.exclamation()
		case '"':
			if l.kind = tokString; l.byteAt(l.quoted(i)) == ':' {
				l.kind, l.number, l.end = tokLabel, unnumbered, l.end+1
			}
		case '#', '^':
			l.hashOrCaret(c)
		case '0', '1', '2', '3', '4', '5', '6', '7', '8', '9', '-', '+':
			l.numeral()
		default:
			l.word()
		}
		return
	}
	l.kind, l.pos, l.end = tokEOF, len(src), len(src)
}

func (l *lexer) commentEnd(i int) int {
	rest := l.src[i:]
	if rest[0] == ';' {
		return i + lineLength(rest)
	}
	if !strings.HasPrefix(rest, "/*") {
		failAt(i, "unexpected character '/'")
	}
	n := strings.Index(rest[2:], "*/")
	if n < 0 {
		failAt(i, "unterminated comment")
	}
	return i + n + len("/**/")
}

// lineLength returns the length of s up to a line feed or a carriage return, or all of it.
func lineLength(s string) int {
	for i := 0; i < len(s); i++ {
		word := eightBytes(s, i)
		n := leadingBytes(bytesIn(word&^highBits, ' ', 0x7f) | word)
		if i += n; n == 8 {
			i--
		} else if i < len(s) && (s[i] == '\n' || s[i] == '\r') {
			return i
		}
	}
	return len(s)
}

// Words and comments are scanned eight bytes at a time, which spares the branch that ends a loop over bytes.
const (
	eachByte = 0x0101010101010101
	highBits = 0x80 * eachByte
)

// eightBytes returns the bytes from i on, little-endian. Near the end of s it returns zero, which is in no class.
func eightBytes(s string, i int) uint64 {
	if i+8 > len(s) {
		return 0
	}
	s = s[i : i+8]
	return uint64(s[0]) | uint64(s[1])<<8 | uint64(s[2])<<16 | uint64(s[3])<<24 |
		uint64(s[4])<<32 | uint64(s[5])<<40 | uint64(s[6])<<48 | uint64(s[7])<<56
}

// bytesIn sets the high bit of each byte that is in a range. It is right up to the first byte that is not ASCII.
func bytesIn(word, first, last uint64) uint64 {
	return (word + (0x80-first)*eachByte) &^ (word + (0x7f-last)*eachByte) &^ word
}

// leadingBytes counts the bytes before the first that has no high bit.
func leadingBytes(marks uint64) int { return bits.TrailingZeros64(^marks&highBits) / 8 }

// usualBytes counts the small letters, digits and underscores from i on, up to eight.
func usualBytes(s string, i int) int {
	word := eightBytes(s, i)
	return leadingBytes(bytesIn(word, 'a', 'z') | bytesIn(word, '0', '9') | bytesIn(word, '_', '_'))
}

func (l *lexer) nameEnd(i int) int {
	src := l.src
	for i < len(src) && inName(src[i]) {
		i += 1 + usualBytes(src, i+1)
	}
	return i
}

// digits reads a run of decimal digits into number, which wraps around, and returns its end.
func (l *lexer) digits(i int) int {
	src, n := l.src, uint64(0)
	for ; uint(i) < uint(len(src)); i++ {
		digit := src[i] - '0'
		if digit > 9 {
			break
		}
		n = n*10 + uint64(digit)
	}
	l.number = n
	return i
}

// numbered reads a token whose number starts at i.
func (l *lexer) numbered(kind tokenKind, i int) {
	l.kind, l.text, l.end = kind, "", l.digits(i)
	if l.end-i > maxShortDigits || l.number >= unnumbered {
		failAt(l.pos, "the number is too large")
	}
}

// name reads a name after its sigil.
func (l *lexer) name(kind tokenKind) {
	switch i := l.pos + 1; {
	case isDigit(l.byteAt(i)) && kind != tokComdat:
		l.numbered(kind, i)
	case inName(l.byteAt(i)):
		l.kind, l.end = kind, l.nameEnd(i)
		l.text = l.src[i:l.end]
	case l.byteAt(i) == '"':
		l.kind, l.number, l.end = kind, unnumbered, l.quoted(i)
		if strings.IndexByte(l.text, 0) >= 0 {
			failAt(l.pos, "a name cannot hold a NUL character")
		}
	default:
		failAt(l.pos, "expected a name after '%c'", l.src[l.pos])
	}
}

func (l *lexer) exclamation() {
	i := l.pos + 1
	if isDigit(l.byteAt(i)) {
		l.numbered(tokNode, i)
		return
	}
	end := l.nameEnd(i)
	escaped := l.byteAt(end) == '\\'
	for l.byteAt(end) == '\\' {
		end = l.nameEnd(end + 1)
	}
	l.kind, l.text, l.end = tokMetadataName, l.src[i:end], end
	if escaped {
		l.text = unescape(l.text)
	} else if end == i {
		l.kind = '!'
	}
}

func (l *lexer) hashOrCaret(c byte) {
	switch i := l.pos + 1; {
	case isDigit(l.byteAt(i)) && c == '#':
		l.numbered(tokGroup, i)
	case isDigit(l.byteAt(i)):
		l.numbered(tokSummary, i)
	case strings.HasPrefix(l.src[l.pos:], "#dbg_"):
		l.kind, l.end = tokRecord, l.nameEnd(i)
		l.text = l.src[l.pos:l.end]
	default:
		failAt(l.pos, "expected a number after '%c'", c)
	}
}

// quoted reads the string that opens at i, and returns its end.
func (l *lexer) quoted(i int) int {
	n := strings.IndexByte(l.src[i+1:], '"')
	if n < 0 {
		failAt(l.pos, "end of file in a string")
	}
	l.text, l.end = unescape(l.src[i+1:i+1+n]), i+n+2
	return l.end
}

// unescape replaces \\ and \XX, and takes the carriage return from the end of a line.
func unescape(s string) string {
	if strings.IndexByte(s, '\\') < 0 && strings.IndexByte(s, '\r') < 0 {
		return s
	}
	out := make([]byte, 0, len(s))
	for i := 0; i < len(s); i++ {
		c := s[i]
		switch rest := s[i+1:]; {
		case c == '\\' && len(rest) >= 2 && isHex(rest[0]) && isHex(rest[1]):
			c, i = hexValue(rest[0])<<4|hexValue(rest[1]), i+2
		case c == '\\' && strings.HasPrefix(rest, `\`), c == '\r' && strings.HasPrefix(rest, "\n"):
			c, i = rest[0], i+1
		}
		out = append(out, c)
	}
	return string(out)
}

// label reads a label, if the name that goes on at i ends in a colon.
func (l *lexer) label(i int) bool {
	end := l.nameEnd(i)
	if l.byteAt(end) != ':' || end == l.pos {
		return false
	}
	l.kind, l.text, l.end = tokLabel, l.src[l.pos:end], end+1
	return true
}

// word reads what has no sigil and is no decimal number.
func (l *lexer) word() {
	src, start, end := l.src, l.pos, l.pos
	for end < len(src) && byteClasses[src[end]] == 'w' {
		end += 1 + usualBytes(src, end+1)
	}
	if l.byteAt(end) != ' ' && l.label(end) {
		return
	}
	switch text := src[start:end]; {
	case text != "":
		l.kind, l.text, l.end = tokWord, text, end
		if len(text) > 1 && isDigit(text[1]) {
			l.wordWithNumber()
		}
	case src[start] == '$':
		l.name(tokComdat)
	case strings.HasPrefix(src[start:], "..."):
		l.kind, l.end = tokEllipsis, start+len("...")
	default:
		failAt(start, "unexpected character %q", src[start:start+1])
	}
}

// wordWithNumber looks again at a word whose second byte is a digit.
func (l *lexer) wordWithNumber() {
	switch text := l.text; {
	case text[0] == 'i':
		l.kind, l.end = tokIntType, l.digits(l.pos+1)
		if l.end-l.pos > maxShortDigits || l.number == 0 || l.number > maxIntWidth {
			failAt(l.pos, "the width of an integer type must be from 1 to %d", maxIntWidth)
		}
	case (text[0] == 'u' || text[0] == 's') && strings.HasPrefix(text[1:], "0x"):
		if end := l.hexEnd(l.pos + len("u0x")); end == l.end {
			l.kind, l.short = tokInt, false
		}
	}
}

// hexEnd returns the end of a run of at least one hexadecimal digit.
func (l *lexer) hexEnd(start int) int {
	i := start
	for isHex(l.byteAt(i)) {
		i++
	}
	if i == start {
		failAt(l.pos, "expected a hexadecimal digit")
	}
	return i
}

// numeral reads what starts with a digit or a sign.
func (l *lexer) numeral() {
	first := l.pos
	if !isDigit(l.src[first]) {
		first++
	}
	end := l.digits(first)
	l.kind, l.short = tokInt, end-first <= maxShortDigits
	switch c := l.byteAt(end); {
	case c == ':' && first == l.pos:
		l.numbered(tokLabel, first)
		l.end++
		return
	case (c == ':' || inName(c)) && l.label(end):
		return
	case end == first || c != '.' && l.src[l.pos] == '+':
		failAt(l.pos, "malformed number")
	case c == '.':
		l.kind, end = tokFloat, l.exponentEnd(l.digits(end+1))
	case c == 'x' && l.src[l.pos:end] == "0":
		if end++; strings.IndexByte("HRKLM", l.byteAt(end)) >= 0 {
			end++
		}
		l.kind, end = tokFloat, l.hexEnd(end)
	}
	l.text, l.end = l.src[l.pos:end], end
}

// exponentEnd returns the end of the exponent at i, if there is one.
func (l *lexer) exponentEnd(i int) int {
	first := i + 1
	if c := l.byteAt(first); c == '+' || c == '-' {
		first++
	}
	if l.byteAt(i)|0x20 != 'e' || !isDigit(l.byteAt(first)) {
		return i
	}
	return l.digits(first)
}
