package asm

import (
	"math"
	"math/big"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
)

// A numberLiteral is a number as written. It gets its value from a type, which may come later in the text.
type numberLiteral struct {
	text     string
	pos      Pos
	tok      Token
	negative bool
}

// numberLiteral consumes an optional minus sign and any token.
func (p *Parser) numberLiteral() numberLiteral {
	negative := p.Accept(Minus)
	n := numberLiteral{text: p.Text(), pos: p.Pos(), tok: p.tok, negative: negative}
	p.Next()
	return n
}

// smallDecimal returns the value of decimal digits, and whether it fits.
func smallDecimal(digits string) (value uint64, ok bool) {
	if len(digits) > 19 {
		value, err := strconv.ParseUint(digits, 10, 64)
		return value, err == nil
	}
	for i := range len(digits) {
		value = 10*value + uint64(digits[i]-'0')
	}
	return value, true
}

// smallMagnitude returns the value of an integer token, and whether it fits.
func smallMagnitude(text string) (uint64, bool) {
	if digits, hex := strings.CutPrefix(text, "0x"); hex {
		value, err := strconv.ParseUint(digits, 16, 64)
		return value, err == nil
	}
	return smallDecimal(text)
}

// magnitude returns the value of an integer token, and whether it fits in a width.
func magnitude(text string, width int) (ir.Int, bool) {
	if value, ok := smallMagnitude(text); ok {
		return num.FromUint64(width, value), width >= 64 || value>>width == 0
	}
	base := 10
	digits, hex := strings.CutPrefix(text, "0x")
	if hex {
		base = 16
	}
	// Conversion takes quadratic time, so a number that is plainly too long is refused first.
	if digits = strings.TrimLeft(digits, "0"); 3*(len(digits)-1) > width {
		return ir.Int{}, false
	}
	value, _ := new(big.Int).SetString(digits, base)
	return num.FromBig(width, value), value.BitLen() <= width
}

// intValue returns a literal's value in an integer or index type. Errors of range stand at pos.
func (p *Parser) intValue(n numberLiteral, t ir.Type, pos Pos) ir.Int {
	width, signedness := 64, ir.Signed
	if t, ok := t.(*ir.IntegerType); ok {
		width, signedness = t.Width(), t.Signedness()
	}
	switch {
	case n.tok == IntLit:
	case n.tok != BareIdent || n.text != "true" && n.text != "false":
		p.Errorf(n.pos, "expected an integer for type '%s'", t)
	case width != 1:
		p.Errorf(n.pos, "expected i1 type for 'true' or 'false' values")
	default:
		return p.ctx.Bool(n.text == "true").Value()
	}
	if n.negative && signedness == ir.Unsigned {
		p.Errorf(pos, "negative integer literal not valid for unsigned integer type")
	}
	if int64(width) > p.ctx.Limits.Of(ir.LimitIntegerWidth) {
		p.exceeded(pos, ir.LimitIntegerWidth)
	}
	value, fits := magnitude(n.text, width)
	if fits && n.negative {
		value = value.Neg()
		fits = value.IsNegative()
	} else if signedness == ir.Signed {
		fits = fits && !value.IsNegative()
	}
	if !fits {
		p.Errorf(pos, "integer constant out of range for type '%s'", t)
	}
	return value
}

// floatValue returns a literal's value in a format. As in MLIR, a decimal is rounded to f64 first.
func (p *Parser) floatValue(n numberLiteral, format ir.FloatFormat) ir.Float {
	switch {
	case n.tok == FloatLit:
		// The lexer has checked the syntax, and an overflow gives the infinity that we want.
		value, _ := strconv.ParseFloat(n.text, 64)
		if n.negative {
			value = math.Copysign(value, -1)
		}
		return num.FloatFromFloat64(format, value)
	case n.tok != IntLit:
		p.Errorf(n.pos, "expected floating point literal")
	case !strings.HasPrefix(n.text, "0x"):
		p.Fail(ir.Errorf(p.Loc(n.pos), "unexpected decimal integer literal for a floating point value").
			Notef(p.Loc(n.pos), "add a trailing dot to make the literal a float"))
	case n.negative:
		p.Errorf(n.pos, "hexadecimal float literal should not have a leading minus")
	}
	bits, fits := magnitude(n.text, format.Width())
	if !fits {
		p.Errorf(n.pos, "hexadecimal float constant out of range for type")
	}
	return num.FloatFromBits(format, bits)
}

// Float reads a number of a format: a decimal with a dot, or the bits in hexadecimal.
func (p *Parser) Float(format ir.FloatFormat) ir.Float {
	return p.floatValue(p.numberLiteral(), format)
}

// intOfType reads a value of an integer or index type.
func (p *Parser) intOfType(t ir.Type) ir.Int {
	n := p.numberLiteral()
	return p.intValue(n, t, n.pos)
}

// appendScalar reads a value of an integer, index or float type, and appends its bytes.
func (p *Parser) appendScalar(data []byte, t ir.Type) []byte {
	if t, ok := t.(*ir.FloatType); ok {
		return p.Float(t.Format()).Bits().AppendBytes(data)
	}
	return p.intOfType(t).AppendBytes(data)
}

// numberAttr reads an integer or float attribute. Its type is t or, if that is nil, the one that follows.
func (p *Parser) numberAttr(t ir.Type) ir.Attribute {
	negative := p.Accept(Minus)
	if p.tok != IntLit && p.tok != FloatLit {
		p.Expected("constant integer or floating point value")
	}
	n := p.numberLiteral()
	switch n.negative = negative; {
	case t != nil:
	case p.Accept(Colon):
		t = p.Type()
	case n.tok == IntLit:
		t = p.ctx.Int(64)
	default:
		t = p.ctx.Float(ir.F64)
	}
	if t, ok := t.(*ir.FloatType); ok {
		return p.ctx.FloatAttr(p.floatValue(n, t.Format()))
	}
	if n.tok == FloatLit {
		p.Errorf(p.Pos(), "floating point value not valid for specified type")
	}
	if !isIntOrIndex(t) {
		p.Errorf(n.pos, "integer literal not valid for specified type")
	}
	return ir.NewIntegerBits(t, p.intValue(n, t, n.pos))
}
