package lltext

import (
	"encoding/binary"
	"math/big"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// bigInt returns the value of the current token, which is an integer.
func (l *lexer) bigInt() *big.Int {
	const maxDigits = maxIntWidth / 3
	if len(l.text) > maxDigits {
		failAt(l.pos, "the integer is too long for any type")
	}
	v := new(big.Int)
	if l.text[0] != 'u' && l.text[0] != 's' {
		v.SetString(l.text, 10)
		return v
	}
	// The sign of s0x is the highest bit that is set.
	if v.SetString(l.text[len("u0x"):], 16); l.text[0] == 's' && v.Sign() != 0 {
		v.Sub(v, new(big.Int).Lsh(big.NewInt(1), uint(v.BitLen())))
	}
	return v
}

// shortBits returns the low bits of the current token, which is a short integer.
func (l *lexer) shortBits() uint64 {
	if l.text[0] == '-' {
		return -l.number
	}
	return l.number
}

// integer reads an integer of the given width. As in LLVM, one that is too large loses its high bits.
func (p *parser) integer(width int) num.Int {
	if p.kind != tokInt {
		p.expected("an integer")
	}
	p.within(p.pos, ir.LimitIntegerWidth, uint64(width))
	var v num.Int
	if p.short && width <= 64 {
		v = num.FromUint64(width, p.shortBits())
	} else {
		v = num.FromBig(width, p.bigInt())
	}
	p.next()
	return v
}

// smallInt returns a constant of an integer type of at most 64 bits.
func (p *parser) smallInt(t *lir.Type, bits uint64) *lir.Constant {
	return p.ctx.Int(num.FromUint64(t.Width(), bits))
}

func (p *parser) intConstant(t *lir.Type) *lir.Constant {
	if t.Kind() != lir.IntKind {
		failAt(p.pos, "an integer constant cannot have type %s", TypeString(t))
	}
	if !p.short || t.Width() > 64 {
		return p.ctx.Int(p.integer(t.Width()))
	}
	k := p.smallInt(t, p.shortBits())
	p.next()
	return k
}

// float reads a float of type t.
func (l *lexer) float(t *lir.Type) num.Float {
	v, ok := floatLiteral(l.text)
	if ok = ok && t.Kind() == lir.FloatKind; ok && v.Format() == num.F64 && t.Width() < 64 {
		v, ok = narrow(v, t.Format())
	}
	if !ok || v.Format() != t.Format() {
		failAt(l.pos, "floating point constant invalid for type %s", TypeString(t))
	}
	l.next()
	return v
}

// floatLiteral returns the value of a float in the format that its spelling implies.
func floatLiteral(text string) (num.Float, bool) {
	digits, isHexadecimal := strings.CutPrefix(text, "0x")
	if !isHexadecimal {
		return num.ParseFloat(num.F64, text)
	}
	format, first, second := num.F64, digits, ""
	cut := func(f num.Format, n int) {
		n = min(1+n, len(digits))
		format, first, second = f, digits[1:n], digits[n:]
	}
	switch digits[0] {
	case 'H':
		cut(num.F16, len(digits))
	case 'R':
		cut(num.BF16, len(digits))
	case 'K':
		cut(num.F80, 4)
		first, second = second, first
	case 'L':
		cut(num.F128, 16)
	case 'M':
		cut(num.PPCF128, 16)
	}
	if format.Width() == 128 && len(first) < 16 {
		first, second = "", first
	}
	low, lowFits := hexWord(first)
	high, highFits := hexWord(second)
	return num.FloatFromBits(format, num.FromWords(format.Width(), high, low)), lowFits && highFits
}

func hexWord(digits string) (uint64, bool) {
	v, err := strconv.ParseUint(digits, 16, 64)
	return v, err == nil || digits == ""
}

// narrow converts a double to a smaller format, if that loses nothing. A signalling NaN stays one.
func narrow(v num.Float, to num.Format) (num.Float, bool) {
	if !v.IsNaN() {
		return v.ConvertExact(to)
	}
	const fractionBits = 52
	dropped := fractionBits + 1 - to.Precision()
	fraction := v.Bits().Uint64() & (1<<fractionBits - 1)
	bits := num.Inf(to, v.IsNegative()).Bits().Uint64() | fraction>>dropped
	return num.FloatFromBits(to, num.FromUint64(to.Width(), bits)), fraction&(1<<dropped-1) == 0
}

// rawElements parses the elements of an array or vector of plain numbers, without making a constant of each. If they
// are anything else, it reads nothing and returns nil.
func (p *parser) rawElements(t *lir.Type, closer tokenKind) *lir.Constant {
	elem, start := t.Elem(), p.pos
	size := lir.DataSize(elem)
	if size == 0 {
		return nil
	}
	data := p.dataScratch[:0]
	for i := 0; ; i++ {
		skipped := i > 0 && p.skipToNumber(elem)
		if !skipped && !p.more(i, closer) {
			break
		}
		var bits uint64
		switch suits := skipped || p.typ() == elem; {
		case suits && p.kind == tokInt && elem.Kind() == lir.IntKind:
			bits = p.integer(8 * size).Uint64()
		case suits && p.kind == tokFloat:
			bits = p.float(elem).Bits().Uint64()
		default:
			p.seek(start)
			return nil
		}
		data = binary.LittleEndian.AppendUint64(data, bits)[:len(data)+size]
	}
	p.dataScratch = data
	checkLength(start, t, len(data)/size)
	return p.ctx.Data(t, string(data))
}
