package asm

import "strings"

// Pos is a byte offset in the source.
type Pos int

// A Token is a kind of lexical token.
type Token uint8

// The tokens. Keywords and the names of builtin types are bare identifiers.
const (
	EOF           Token = iota
	BareIdent           // name
	AtIdent             // @name or @"name"
	HashIdent           // #name
	PercentIdent        // %name
	CaretIdent          // ^name
	BangIdent           // !name
	IntLit              // 12 or 0xC
	FloatLit            // 1.5e3
	StringLit           // "text"
	Arrow               // ->
	Colon               // :
	Comma               // ,
	Ellipsis            // ...
	Equal               // =
	Greater             // >
	Less                // <
	LBrace              // {
	RBrace              // }
	LParen              // (
	RParen              // )
	LSquare             // [
	RSquare             // ]
	Minus               // -
	Plus                // +
	Question            // ?
	Slash               // /
	Star                // *
	Bar                 // |
	metadataBegin       // {-#
	metadataEnd         // #-}
)

var tokenNames = [...]string{
	EOF: "the end of the input", BareIdent: "a keyword", AtIdent: "a symbol name", HashIdent: "an attribute name",
	PercentIdent: "SSA operand", CaretIdent: "block name", BangIdent: "a type name", IntLit: "integer value",
	FloatLit: "floating point literal", StringLit: "string", Arrow: "'->'", Colon: "':'", Comma: "','", Ellipsis: "'...'",
	Equal: "'='", Greater: "'>'", Less: "'<'", LBrace: "'{'", RBrace: "'}'", LParen: "'('", RParen: "')'", LSquare: "'['",
	RSquare: "']'", Minus: "'-'", Plus: "'+'", Question: "'?'", Slash: "'/'", Star: "'*'", Bar: "'|'",
	metadataBegin: "'{-#'", metadataEnd: "'#-}'",
}

// String describes the token as an error message does.
func (t Token) String() string { return tokenNames[t] }

// singles gives the token of each character that is one on its own.
var singles = [256]Token{
	':': Colon, ',': Comma, '=': Equal, '>': Greater, '<': Less, '}': RBrace, '(': LParen, ')': RParen, '[': LSquare,
	']': RSquare, '+': Plus, '?': Question, '*': Star, '|': Bar,
}

// Classes of character.
const (
	classLetter = 1 << iota // may start a bare identifier
	classDigit
	classHex
	classBare   // may continue a bare identifier
	classSuffix // may be in what follows %, ^, # or !
	classSpace
)

const (
	ltr = classLetter | classBare | classSuffix
	hxl = ltr | classHex
	dgt = classDigit | classHex | classBare | classSuffix
)

var classes = [256]uint8{
	0: classSpace, '\t': classSpace, '\n': classSpace, '\r': classSpace, ' ': classSpace,
	'$': classBare | classSuffix, '-': classSuffix, '.': classBare | classSuffix,
	'0': dgt, dgt, dgt, dgt, dgt, dgt, dgt, dgt, dgt, dgt,
	'A': hxl, hxl, hxl, hxl, hxl, hxl, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr,
	'_': ltr,
	'a': hxl, hxl, hxl, hxl, hxl, hxl, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr, ltr,
}

// skipClass returns the offset of the first character from i on that is not in a class.
func skipClass(src string, i int, class uint8) int {
	for uint(i) < uint(len(src)) && classes[src[i]]&class != 0 {
		i++
	}
	return i
}

// byteAt returns src[i], or 0 past the end.
func byteAt(src string, i int) byte {
	if uint(i) < uint(len(src)) {
		return src[i]
	}
	return 0
}

// tokenStart returns the offset of the token at or after i, or the end of the text.
func tokenStart(src string, i int) int {
	for {
		if i = skipClass(src, i, classSpace); !strings.HasPrefix(src[i:], "//") {
			return i
		}
		i = commentEnd(src, i)
	}
}

// seek makes the token at or after an offset the current one.
func (p *Parser) seek(offset int) {
	p.end = offset
	p.Next()
}

// Next moves to the next token.
func (p *Parser) Next() {
	src, i := p.src, p.end
	p.prevEnd = i
	for {
		if i = skipClass(src, i, classSpace); i >= len(src) {
			p.tok, p.start, p.end = EOF, len(src), len(src)
			return
		}
		c := src[i]
		p.start = i
		switch {
		case singles[c] != EOF:
			p.tok, p.end = singles[c], i+1
		case classes[c]&classLetter != 0:
			p.tok, p.end = BareIdent, skipClass(src, i+1, classBare)
		case c == '%':
			p.tok, p.end = PercentIdent, p.suffixEnd(i, "SSA name")
		case classes[c]&classDigit != 0:
			p.number(i)
		case c == '/' && byteAt(src, i+1) == '/':
			i = commentEnd(src, i)
			continue
		default:
			p.rareToken(c, i)
		}
		return
	}
}

func (p *Parser) rareToken(c byte, i int) {
	rest := p.src[i:]
	switch c {
	case '!':
		p.tok, p.end = BangIdent, p.suffixEnd(i, "type identifier")
	case '^':
		p.tok, p.end = CaretIdent, p.suffixEnd(i, "block name")
	case '#':
		if p.tok, p.end = metadataEnd, i+3; !strings.HasPrefix(rest, "#-}") {
			p.tok, p.end = HashIdent, p.suffixEnd(i, "attribute name")
		}
	case '{':
		if p.tok, p.end = LBrace, i+1; strings.HasPrefix(rest, "{-#") {
			p.tok, p.end = metadataBegin, i+3
		}
	case '-':
		if p.tok, p.end = Minus, i+1; strings.HasPrefix(rest, "->") {
			p.tok, p.end = Arrow, i+2
		}
	case '/':
		p.tok, p.end = Slash, i+1
	case '"':
		p.tok, p.end = StringLit, p.stringEnd(i)
	case '@':
		switch next := byteAt(rest, 1); {
		case next == '"':
			p.tok, p.end = AtIdent, p.stringEnd(i+1)
		case classes[next]&classLetter != 0:
			p.tok, p.end = AtIdent, skipClass(p.src, i+1, classBare)
		default:
			p.Errorf(Pos(i+1), "@ identifier expected to start with letter or '_'")
		}
	case '.':
		if p.tok, p.end = Ellipsis, i+3; !strings.HasPrefix(rest, "...") {
			p.Errorf(Pos(i+1), "expected three consecutive dots for an ellipsis")
		}
	default:
		if strings.HasPrefix(rest, "\xff\xfe") || strings.HasPrefix(rest, "\xfe\xff") {
			p.Errorf(Pos(i), "unexpected character: the file is saved as UTF-16, and MLIR is UTF-8")
		}
		p.Errorf(Pos(i), "unexpected character")
	}
}

// commentEnd returns the end of the line that i is in.
func commentEnd(src string, i int) int {
	// The pieces keep the search for one kind of line end from crossing a file that has only the other.
	const pieceSize = 256
	for ; i < len(src); i += pieceSize {
		piece := src[i:min(i+pieceSize, len(src))]
		newline := strings.IndexByte(piece, '\n')
		if newline >= 0 {
			piece = piece[:newline]
		}
		if length := strings.IndexByte(piece, '\r'); length >= 0 {
			return i + length
		}
		if newline >= 0 {
			return i + newline
		}
	}
	return len(src)
}

// nameEnd returns the end of the name whose prefix is at i: all digits, or starting with no digit. It may be empty.
func nameEnd(src string, i int) int {
	class := uint8(classSuffix)
	if byteAt(src, i+1)-'0' <= 9 {
		class = classDigit
	}
	return skipClass(src, i+1, class)
}

// suffixEnd is nameEnd for a name that must not be empty.
func (p *Parser) suffixEnd(i int, what string) int {
	end := nameEnd(p.src, i)
	if end == i+1 {
		p.Errorf(Pos(i), "invalid %s", what)
	}
	return end
}

func (p *Parser) number(i int) {
	src := p.src
	if src[i] == '0' && byteAt(src, i+1) == 'x' && classes[byteAt(src, i+2)]&classHex != 0 {
		p.tok, p.end = IntLit, skipClass(src, i+2, classHex)
		return
	}
	i = skipClass(src, i, classDigit)
	if p.tok, p.end = IntLit, i; byteAt(src, i) != '.' {
		return
	}
	i = skipClass(src, i+1, classDigit)
	if p.tok, p.end = FloatLit, i; byteAt(src, i)|0x20 != 'e' {
		return
	}
	if i++; byteAt(src, i) == '-' || byteAt(src, i) == '+' {
		i++
	}
	if end := skipClass(src, i, classDigit); end > i {
		p.end = end
	}
}

// stringEnd returns the end of the string literal whose quote is at i.
func (p *Parser) stringEnd(i int) int {
	src := p.src
	// Constants of many megabytes are strings without escapes, which vector searches cross quickly.
	if length := strings.IndexByte(src[i+1:], '"'); length > 64 {
		body := src[i+1 : i+1+length]
		if strings.IndexByte(body, '\\') < 0 && strings.IndexByte(body, '\n') < 0 {
			return i + length + 2
		}
	}
	for i++; i < len(src) && src[i] != '\n'; i++ {
		if src[i] == '"' {
			return i + 1
		}
		if src[i] != '\\' {
			continue
		}
		switch next := byteAt(src, i+1); {
		case next == '"' || next == '\\' || next == 'n' || next == 't':
			i++
		case classes[next]&classes[byteAt(src, i+2)]&classHex != 0:
			i += 2
		default:
			p.Errorf(Pos(i), "unknown escape in string literal")
		}
	}
	p.Errorf(Pos(i), "expected '\"' in string literal")
	return i
}

// unquote returns the value of a string literal that the lexer accepted. Without escapes it is a part of the source.
func unquote(literal string) string {
	body := literal[1 : len(literal)-1]
	if strings.IndexByte(body, '\\') < 0 {
		return body
	}
	value := make([]byte, 0, len(body))
	for i := 0; i < len(body); i++ {
		c := body[i]
		if c == '\\' {
			i++
			switch c = body[i]; c {
			case 'n':
				c = '\n'
			case 't':
				c = '\t'
			case '"', '\\':
			default:
				i++
				c = hexDigit(c)<<4 | hexDigit(body[i])
			}
		}
		value = append(value, c)
	}
	return string(value)
}

// hexDigit returns the value of a character that is a hexadecimal digit.
func hexDigit(c byte) byte { return c&0xF + 9*(c>>6) }
