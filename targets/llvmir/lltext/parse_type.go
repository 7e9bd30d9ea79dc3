package lltext

import (
	"math"
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// declareStructs makes the identified structs, which unlike other named types can be used before their definition.
func (p *parser) declareStructs(spans []span) {
	for _, s := range spans {
		p.seek(s.start)
		if name, isStruct := p.typeHead(); isStruct {
			if p.types.get(name.symbol) != nil {
				failAt(name.pos, "redefinition of type '%%%v'", name)
			}
			p.types.set(name.symbol, p.ctx.NewStruct(name.name))
		}
	}
}

func (p *parser) typeHead() (name mention, isStruct bool) {
	name = p.takeMention(tokLocal, "the name of a type")
	p.expect('=')
	p.expectWord("type")
	ahead := p.lexer
	ahead.eat('<')
	return name, p.isWord("opaque") || ahead.kind == '{'
}

func (p *parser) typeDefinition() {
	name, isStruct := p.typeHead()
	switch t := p.types.get(name.symbol); {
	case !isStruct && t != nil:
		failAt(name.pos, "redefinition of type '%%%v'", name)
	case !isStruct:
		p.types.set(name.symbol, p.typ())
	case !p.eatWord("opaque"):
		packed := p.eat('<')
		if err := t.SetBody(p.fields(packed), packed); err != nil {
			failAt(name.pos, "%v", err)
		}
	}
}

// typ parses a type other than void.
func (p *parser) typ() *lir.Type {
	if t := p.plainType(); t != nil {
		return t
	}
	pos, t := p.here(), p.typeOrVoid()
	if t.Kind() == lir.VoidKind {
		failAt(pos, "void type only allowed for function results")
	}
	return t
}

func (p *parser) typeOrVoid() *lir.Type {
	t := p.baseType()
	for {
		switch {
		case p.kind == '(':
			t = p.functionType(t)
		case p.kind == '*' || p.isWord("addrspace"):
			t = p.typedPointer(t)
		default:
			return t
		}
	}
}

func (p *parser) baseType() *lir.Type {
	var t *lir.Type
	switch p.kind {
	case tokIntType:
		t = p.ctx.IntType(int(p.number))
	case tokLocal:
		if t = p.types.get(p.mention().symbol); t == nil {
			failAt(p.pos, "use of undefined type '%%%v'", p.mention())
		}
	case '[', '<', '{':
		return p.compoundType()
	case tokWord:
		if p.eatWord("ptr") {
			if t = p.ctx.PointerType(p.addrSpace(0)); p.kind == '*' {
				failAt(p.pos, "ptr* is invalid: use ptr")
			}
			return t
		}
		if p.eatWord("target") {
			return p.targetType()
		}
		t = p.keywordType(p.text)
	}
	if t == nil {
		p.expected("a type")
	}
	p.next()
	return t
}

func (p *parser) keywordType(word string) *lir.Type {
	switch word {
	case "void":
		return p.ctx.VoidType()
	case "label":
		return p.ctx.LabelType()
	case "metadata":
		return p.ctx.MetadataType()
	case "token":
		return p.ctx.TokenType()
	case "x86_amx":
		return p.ctx.AMXType()
	case "x86_mmx": // as LLVM upgrades it in bitcode
		return p.ctx.VectorType(p.ctx.IntType(64), 1, false)
	}
	if format := slices.Index(floatKeywords[:], word); format >= 0 {
		return p.ctx.FloatType(num.Format(format))
	}
	return nil
}

// addrSpace parses an address space, if there is one.
func (p *parser) addrSpace(otherwise uint32) uint32 {
	const lastAddrSpace = 1<<24 - 1
	if !p.eatWord("addrspace") {
		return otherwise
	}
	p.expect('(')
	var space uint32
	if layout, pos := p.module.Layout, p.pos; p.kind != tokString {
		space = uint32(p.unsigned(lastAddrSpace))
	} else {
		switch name := p.str(); name {
		case "A":
			space = layout.AllocaAddrSpace
		case "G":
			space = layout.GlobalsAddrSpace
		case "P":
			space = layout.ProgramAddrSpace
		default:
			failAt(pos, "invalid symbolic addrspace %q", name)
		}
	}
	p.expect(')')
	return space
}

// compoundType parses a type in brackets, unless the same text was parsed before.
func (p *parser) compoundType() *lir.Type {
	const longest, maxKnown = 256, 1 << 12
	end := -1
	if start := p.pos; len(p.src) >= smallText && int64(p.depth+longest/2) <= p.limits.Of(ir.LimitNesting) {
		if p.kind != '<' {
			end = closerEnd(p.src[:min(len(p.src), start+longest)], start)
		} else if n := strings.IndexByte(p.src[start:min(len(p.src), start+longest)], '>'); n >= 0 {
			end = start + n + 1
		}
	}
	if end < 0 {
		return p.newCompoundType()
	}
	text := p.src[p.pos:end]
	if t := p.spelledTypes[text]; t != nil {
		p.seek(end)
		return t
	}
	t := p.newCompoundType()
	if p.spelledTypes == nil || len(p.spelledTypes) == maxKnown {
		p.spelledTypes = map[string]*lir.Type{}
	}
	if p.tokenEnd(p.pos) == end {
		p.spelledTypes[text] = t
	}
	return t
}

func (p *parser) newCompoundType() *lir.Type {
	p.enter()
	defer p.leave()
	if p.eat('[') {
		n := p.unsigned(math.MaxUint64)
		p.expectWord("x")
		elem := p.memberType()
		p.expect(']')
		return p.ctx.ArrayType(elem, n)
	}
	if angled := p.eat('<'); !angled || p.kind == '{' {
		return p.ctx.StructType(p.fields(angled), angled)
	}
	return p.vectorType()
}

// vectorType parses what follows the opening bracket.
func (p *parser) vectorType() *lir.Type {
	scalable := p.eatWord("vscale")
	if scalable {
		p.expectWord("x")
	}
	pos, n := p.here(), p.uint32()
	if n == 0 {
		failAt(pos, "a vector cannot be empty")
	}
	p.expectWord("x")
	pos, elem := p.here(), p.typ()
	if k := elem.Kind(); k != lir.IntKind && k != lir.FloatKind && k != lir.PointerKind &&
		(k != lir.TargetKind || elem.Name() != "llvm.test.vectorelement") {
		failAt(pos, "a vector cannot hold %s", TypeString(elem))
	}
	p.expect('>')
	return p.ctx.VectorType(elem, uint64(n), scalable)
}

// memberType parses the type of a field or of an array's elements.
func (p *parser) memberType() *lir.Type {
	pos, t := p.here(), p.typ()
	if k := t.Kind(); k == lir.LabelKind || k == lir.MetadataKind || k == lir.FuncKind || k == lir.TokenKind {
		failAt(pos, "an aggregate cannot hold %s", TypeString(t))
	}
	return t
}

// fields parses the body of a struct from its opening brace.
func (p *parser) fields(packed bool) []*lir.Type {
	base := len(p.typeStack)
	p.expect('{')
	for i := 0; p.more(i, '}'); i++ {
		field := p.memberType()
		p.typeStack = append(p.typeStack, field)
	}
	if packed {
		p.expect('>')
	}
	return pop(&p.typeStack, base)
}

func (p *parser) functionType(result *lir.Type) *lir.Type { return p.signature(result, func() {}) }

// signature parses a list of parameters, and calls afterType for each.
func (p *parser) signature(result *lir.Type, afterType func()) *lir.Type {
	p.enter()
	defer p.leave()
	checkResultType(p.pos, result)
	base, variadic := len(p.typeStack), false
	p.expect('(')
	for i := 0; p.more(i, ')'); i++ {
		if variadic = p.eat(tokEllipsis); variadic {
			p.expect(')')
			break
		}
		param := p.valueType()
		p.typeStack = append(p.typeStack, param)
		afterType()
	}
	return p.ctx.FuncType(result, pop(&p.typeStack, base), variadic)
}

func checkResultType(pos int, t *lir.Type) {
	if k := t.Kind(); k == lir.FuncKind || k == lir.LabelKind || k == lir.MetadataKind {
		failAt(pos, "a function cannot return %s", TypeString(t))
	}
}

// valueType parses a type that has values.
func (p *parser) valueType() *lir.Type {
	if t := p.plainType(); t != nil {
		return t
	}
	pos, t := p.here(), p.typ()
	if t.Kind() == lir.FuncKind {
		failAt(pos, "functions are not values: refer to them as pointers")
	}
	return t
}

// plainType is a shortcut for most types in a body: an integer or a pointer, before a comma, a name or a number. For
// any other it reads nothing and returns nil.
func (p *parser) plainType() (t *lir.Type) {
	switch {
	case p.end+2 >= len(p.src):
		return nil
	case p.kind == tokIntType:
		t = p.ctx.IntType(int(p.number))
	case p.isWord("ptr"):
		t = p.ctx.PointerType(0)
	default:
		return nil
	}
	switch gap, c := p.src[p.end], p.src[p.end+1]; {
	case gap == ' ' && c == '%':
		p.pos = p.end + 1
		p.name(tokLocal)
	case gap == ',', gap == ' ' && (c == '@' || c == '-' || isDigit(c)):
		p.next()
	default:
		return nil
	}
	return t
}

// targetType parses what follows the keyword.
func (p *parser) targetType() *lir.Type {
	p.enter()
	defer p.leave()
	p.expect('(')
	pos, name, base := p.here(), p.str(), len(p.typeStack)
	var ints []uint32
	for p.more(1, ')') {
		if p.kind == tokInt || ints != nil {
			ints = append(ints, p.uint32())
		} else {
			param := p.typeOrVoid()
			p.typeStack = append(p.typeStack, param)
		}
	}
	types := pop(&p.typeStack, base)
	if want, known := targetTypeArity(name); known && want != [2]int{len(types), len(ints)} {
		failAt(pos, "target type %q takes %d types and %d integers", name, want[0], want[1])
	}
	return p.ctx.TargetType(name, types, ints)
}

// targetTypeArity returns how many types and integers a target type must have, if LLVM knows that.
func targetTypeArity(name string) ([2]int, bool) {
	switch name {
	case "aarch64.svcount":
		return [2]int{0, 0}, true
	case "riscv.vector.tuple":
		return [2]int{1, 1}, true
	case "amdgcn.named.barrier":
		return [2]int{0, 1}, true
	}
	return [2]int{}, false
}
