package lltext

import (
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// checkLanes bounds the vectors that are spelled out for a splat, a mask or an expression.
func (p *parser) checkLanes(pos int, t *lir.Type) {
	if t.Kind() == lir.VectorKind {
		p.within(pos, ir.LimitVectorLanes, t.Len())
	}
}

func checkType(pos int, got, want *lir.Type) {
	if got != want {
		failAt(pos, "expected a value of type %s, but this has type %s", TypeString(want), TypeString(got))
	}
}

func checkLength(pos int, t *lir.Type, n int) {
	if uint64(n) != t.Len() {
		failAt(pos, "%s has %d elements, but the constant has %d", TypeString(t), t.Len(), n)
	}
}

func (p *parser) typedConstant() *lir.Constant { return p.constant(p.valueType()) }

// constant parses a constant of type t.
func (p *parser) constant(t *lir.Type) *lir.Constant {
	var k *lir.Constant
	pos := p.pos
	switch p.kind {
	case tokInt:
		return p.intConstant(t)
	case tokFloat:
		return p.ctx.Float(p.float(t))
	case tokGlobal:
		k = p.global().Addr()
	case tokWord:
		k = p.keywordConstant(t)
	case '[', '<', '{':
		return p.aggregate(t)
	default:
		p.expected("a constant")
	}
	checkType(pos, k.Type(), t)
	return k
}

func (p *parser) global() *lir.Global {
	name := p.takeMention(tokGlobal, "the name of a global")
	g := p.globalNamed(name.symbol)
	if g == nil {
		failAt(name.pos, "use of undefined value '@%v'", name)
	}
	return g
}

// globalNamed returns nil for a symbol that no global has.
func (f *file) globalNamed(sym symbol) *lir.Global {
	if sym.name == "" {
		return f.globals.get(sym)
	}
	return f.module.Lookup(sym.name)
}

// keywordConstant parses a constant that starts with a keyword. Its type may turn out not to be t.
func (p *parser) keywordConstant(t *lir.Type) *lir.Constant {
	var k *lir.Constant
	suits := t.Kind() != lir.LabelKind && t.Kind() != lir.MetadataKind && t.Kind() != lir.FuncKind
	switch p.text {
	case "true":
		k = p.smallInt(p.ctx.IntType(1), 1)
	case "false":
		k = p.smallInt(p.ctx.IntType(1), 0)
	case "null":
		k, suits = p.ctx.Zero(t), t.Kind() == lir.PointerKind
	case "none":
		k = p.ctx.Zero(p.ctx.TokenType())
	case "zeroinitializer":
		k = p.ctx.Zero(t)
	case "undef":
		k = p.ctx.Undef(t)
	case "poison":
		k = p.ctx.Poison(t)
	case "c":
		p.next()
		return p.ctx.Bytes(p.str())
	case "splat":
		return p.splat(t)
	default:
		return p.expression()
	}
	if !suits {
		failAt(p.pos, "%s cannot have type %s", p.text, TypeString(t))
	}
	p.next()
	return k
}

func (p *parser) splat(t *lir.Type) *lir.Constant {
	if t.Kind() != lir.VectorKind {
		failAt(p.pos, "a splat cannot have type %s", TypeString(t))
	}
	p.checkLanes(p.pos, t)
	p.next()
	p.expect('(')
	lane := p.element(t.Elem())
	p.expect(')')
	return p.ctx.Splat(t, lane)
}

// element parses a constant after its type, which must be t.
func (p *parser) element(t *lir.Type) *lir.Constant {
	pos := p.pos
	checkType(pos, p.typ(), t)
	return p.constant(t)
}

// skipToNumber moves past a comma and the integer type t, if they are spelled as usual and a number follows.
func (l *lexer) skipToNumber(t *lir.Type) bool {
	if l.kind != ',' || t.Kind() != lir.IntKind || l.byteAt(l.end) != ' ' || l.byteAt(l.end+1) != 'i' {
		return false
	}
	const longestWidth = 3
	first := l.end + len(" i")
	end := l.digits(first)
	if c := l.byteAt(end + 1); end-first > longestWidth || l.number != uint64(t.Width()) || l.byteAt(end) != ' ' ||
		c != '-' && !isDigit(c) {
		return false
	}
	l.pos = end + 1
	l.numeral()
	return true
}

func (p *parser) aggregate(t *lir.Type) *lir.Constant {
	p.enter()
	defer p.leave()
	pos, opener := p.pos, p.kind
	p.next()
	packed := opener == '<' && p.eat('{')
	closer, suits := tokenKind('}'), t.Kind() == lir.StructKind && t.IsPacked() == packed && !t.IsOpaque()
	if opener == '[' {
		closer, suits = ']', t.Kind() == lir.ArrayKind
	} else if opener == '<' && !packed {
		closer, suits = '>', t.Kind() == lir.VectorKind && !t.IsScalable()
	}
	switch {
	case !suits:
		failAt(pos, "a constant in these brackets cannot have type %s", TypeString(t))
	case closer == ']' && t.Len() == 0 && p.eat(']'):
		return p.ctx.Poison(t)
	case closer != '}':
		if k := p.rawElements(t, closer); k != nil {
			return k
		}
	}
	base := len(p.constantStack)
	for i := 0; ; i++ {
		if i > 0 && uint64(i) < t.Len() && p.skipToNumber(t.At(uint64(i))) {
			p.constantStack = append(p.constantStack, p.constant(t.At(uint64(i))))
			continue
		}
		if !p.more(i, closer) {
			break
		}
		if uint64(i) == t.Len() {
			failAt(p.pos, "%s has only %d elements", TypeString(t), i)
		}
		elem := p.element(t.At(uint64(i)))
		p.constantStack = append(p.constantStack, elem)
	}
	if packed {
		p.expect('>')
	}
	elems := pop(&p.constantStack, base)
	checkLength(pos, t, len(elems))
	return p.ctx.Aggregate(t, elems)
}

// A blockName names a block from outside its function.
type blockName struct {
	function *lir.Function
	label    symbol
}

// reserveAddressedBlocks makes the blocks whose addresses are taken, before any body is parsed. A match in a comment or
// a string only makes a block that nothing uses.
func (p *parser) reserveAddressedBlocks() {
	const head, tail = "bloc", "kaddress" // a search that starts with a rare letter is faster
	for rest := p.src; ; {
		var found bool
		if _, rest, found = strings.Cut(rest, tail); !found {
			return
		}
		if strings.HasSuffix(p.src[:len(p.src)-len(rest)], head+tail) &&
			strings.HasPrefix(strings.TrimLeft(rest, " \t\r\n"), "(") {
			// If this is code, its fault is found again in its turn.
			_ = attempt(func() {
				p.seek(len(p.src) - len(rest))
				if name := p.blockName(); p.addressed[name] == nil {
					p.addressed[name] = name.function.NewDetachedBlock()
					p.addressed[name].Pos = uint32(p.pos)
				}
			})
		}
	}
}

// blockName parses the operands of a blockaddress, short of the closing parenthesis.
func (p *parser) blockName() blockName {
	p.expect('(')
	pos, f := p.here(), p.global().AsFunction()
	if f == nil {
		failAt(pos, "expected the name of a function")
	}
	p.expect(',')
	return blockName{f, p.takeMention(tokLocal, "the name of a block").symbol}
}

func (p *parser) blockAddress() *lir.Constant {
	pos, name := p.here(), p.blockName()
	block := p.addressed[name]
	if block == nil {
		failAt(pos, "a comment cannot follow the keyword blockaddress")
	}
	p.expect(')')
	p.addresses = append(p.addresses, blockUse{block, mention{name.label, pos}})
	return p.ctx.BlockAddress(block)
}
