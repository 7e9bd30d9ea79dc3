package asm

import (
	"fmt"
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// A Parser reads MLIR text. Syntax hooks receive one, placed at the first token that is theirs.
//
// Methods named Accept consume their subject if it is there. The others require it: when it is missing they end the parse
// with an error and do not return, so hooks need no error handling. Strings that they return may be parts of the source.
type Parser struct {
	ctx    *ir.Context
	source *ir.Source
	src    string
	file   *fileState

	tok        Token
	start, end int // of the current token
	prevEnd    int // of the one before
	depth      int
	maxDepth   int

	elementState
	opState
	recordCaches
	aliasState
}

// A bailout is the panic that carries a syntax error from where it is found to the parser's entry point.
type bailout struct{ err *ir.Diagnostic }

// try runs parse and returns the syntax error that ended it, if any.
func try(parse func()) (err error) {
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case bailout:
			err = cause.err
		default:
			panic(cause)
		}
	}()
	parse()
	return nil
}

// Context returns the context that the text is read into.
func (p *Parser) Context() *ir.Context { return p.ctx }

// Token returns the kind of the current token.
func (p *Parser) Token() Token { return p.tok }

// Text returns the current token as it is spelled.
func (p *Parser) Text() string { return p.src[p.start:p.end] }

// Pos returns the position of the current token.
func (p *Parser) Pos() Pos { return Pos(p.start) }

// Loc returns a position as a location.
func (p *Parser) Loc(pos Pos) ir.Location {
	p.particular = true
	return p.source.Loc(int(pos))
}

// Fail ends the parse with an error. It does not return.
func (p *Parser) Fail(err *ir.Diagnostic) { panic(bailout{err}) }

// Errorf ends the parse with an error at a position. It does not return.
func (p *Parser) Errorf(pos Pos, format string, args ...any) {
	p.Fail(ir.Errorf(p.source.Loc(int(pos)), format, args...))
}

// Check ends the parse at a position if err is not nil.
func (p *Parser) Check(pos Pos, err error) {
	if err != nil {
		p.Errorf(pos, "%s", ir.Diagnostics(err)[0].Message)
	}
}

// Expected ends the parse with "expected ...". The error stands just after the previous token, where something is missing,
// which may be lines before the current one. It does not return.
func (p *Parser) Expected(format string, args ...any) {
	pos := p.prevEnd
	if strings.TrimSpace(p.src[:pos]) == "" {
		pos = p.start
	}
	p.Errorf(Pos(pos), "expected %s", fmt.Sprintf(format, args...))
}

// enter counts a level of nesting, which leave takes back.
func (p *Parser) enter() {
	if p.depth++; p.depth > p.maxDepth {
		p.exceeded(p.Pos(), ir.LimitNesting)
	}
}

func (p *Parser) exceeded(pos Pos, l ir.Limit) { p.Check(pos, p.ctx.Limits.Exceeded(l)) }

func (p *Parser) leave() { p.depth-- }

// Accept consumes the current token if it is of a kind.
func (p *Parser) Accept(t Token) bool {
	if p.tok != t {
		return false
	}
	p.Next()
	return true
}

// Expect consumes a token of a kind.
func (p *Parser) Expect(t Token) {
	if p.tok != t {
		p.Expected("%s", t)
	}
	p.Next()
}

// take consumes the current token and returns its spelling.
func (p *Parser) take() string {
	text := p.Text()
	p.Next()
	return text
}

// AtKeyword reports whether the current token is a keyword.
func (p *Parser) AtKeyword(word string) bool { return p.tok == BareIdent && p.Text() == word }

// AcceptKeyword consumes a keyword.
func (p *Parser) AcceptKeyword(word string) bool { return p.AtKeyword(word) && p.Accept(BareIdent) }

// ExpectKeyword consumes a keyword.
func (p *Parser) ExpectKeyword(word string) {
	if !p.AcceptKeyword(word) {
		p.Errorf(p.Pos(), "expected '%s'", word)
	}
}

// Keyword reads any bare identifier.
func (p *Parser) Keyword() string {
	if p.tok != BareIdent {
		p.Errorf(p.Pos(), "expected valid keyword")
	}
	return p.take()
}

// Quoted reads a string literal and returns its value.
func (p *Parser) Quoted() string {
	if p.tok != StringLit {
		p.Errorf(p.Pos(), "expected string")
	}
	return unquote(p.take())
}

// KeywordOrString reads a bare identifier or a string literal.
func (p *Parser) KeywordOrString() string {
	if p.tok == StringLit {
		return p.Quoted()
	}
	return p.Keyword()
}

// SymbolName reads @name and returns the name.
func (p *Parser) SymbolName() string {
	if p.tok != AtIdent {
		p.Errorf(p.Pos(), "expected valid '@'-identifier for symbol name")
	}
	name := p.take()[1:]
	if name[0] == '"' {
		return unquote(name)
	}
	return name
}

// AcceptEnum consumes a bare identifier that is a case of an enum.
func (p *Parser) AcceptEnum(enum *ir.EnumDef) (uint64, bool) {
	if p.tok != BareIdent {
		return 0, false
	}
	value, ok := enum.Lookup(p.Text())
	if ok {
		p.Next()
	}
	return value, ok
}

// Enum reads a value of an enum, as one bare case or as a string.
func (p *Parser) Enum(enum *ir.EnumDef) uint64 {
	pos, text := p.Pos(), p.KeywordOrString()
	value, ok := enum.Parse(text)
	if !ok {
		p.Errorf(pos, "invalid %s: %q", enum.Name, text)
	}
	return value
}

// AtInt reports whether the current token may start an integer: a literal, a minus sign, true or false.
func (p *Parser) AtInt() bool {
	return p.tok == IntLit || p.tok == Minus || p.AtKeyword("true") || p.AtKeyword("false")
}

// signAndDigits reads an integer as its sign, its digits and their base.
func (p *Parser) signAndDigits() (negative bool, digits string, base int) {
	switch {
	case p.AcceptKeyword("true"):
		return false, "1", 10
	case p.AcceptKeyword("false"):
		return false, "0", 10
	case !p.AtInt():
		p.Errorf(p.Pos(), "expected integer value")
	}
	if negative = p.Accept(Minus); p.tok != IntLit {
		p.Expected("integer value")
	}
	digits, hex := strings.CutPrefix(p.take(), "0x")
	if hex {
		return negative, digits, 16
	}
	return negative, digits, 10
}

// Int reads an integer that fits a width of at most 64 bits, signed or unsigned, and returns it sign-extended if it was
// negative and zero-extended otherwise.
func (p *Parser) Int(width int) int64 {
	pos := p.Pos()
	negative, digits, base := p.signAndDigits()
	magnitude, err := strconv.ParseUint(digits, base, 64)
	limit := uint64(math.MaxUint64) >> (64 - width)
	if negative {
		limit = limit/2 + 1
	}
	if err != nil || magnitude > limit {
		p.Errorf(pos, "integer value too large")
	}
	if negative {
		return -int64(magnitude)
	}
	return int64(magnitude)
}

// BigInt reads an integer of any size.
func (p *Parser) BigInt() *big.Int {
	negative, digits, base := p.signAndDigits()
	value, _ := new(big.Int).SetString(digits, base)
	if negative {
		value.Neg(value)
	}
	return value
}

// List calls item for each of one or more items with commas between them.
func (p *Parser) List(item func()) {
	for item(); p.Accept(Comma); {
		item()
	}
}

// Bracketed reads open, any number of items with commas between them, and the matching bracket. open is LParen, LSquare,
// LBrace or Less.
func (p *Parser) Bracketed(open Token, item func()) {
	closing := open + 1
	if open == Less {
		closing = Greater
	}
	p.Expect(open)
	if !p.Accept(closing) {
		p.List(item)
		p.Expect(closing)
	}
}
