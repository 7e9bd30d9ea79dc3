package lltext

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// call parses a call, an invoke or a callbr from its convention on.
func (p *parser) call(op lir.Opcode, tail lir.TailKind) {
	conv, attrs := p.callingConv(), lir.AttrList{Result: p.valueAttrs()}
	var space uint32
	if op != lir.CallBr {
		space = p.addrSpace(p.module.Layout.ProgramAddrSpace)
	}
	t := p.typeOrVoid()
	name := p.mention()
	callee := p.callee(p.ctx.PointerType(space))
	base := len(p.valueStack)
	p.arguments(&attrs, tail == lir.MustTail)
	t = p.callType(name.pos, t, callee, p.valueStack[base:])
	attrs.Func = p.functionAttrs()
	bundles := p.bundles()

	var in *lir.Instruction
	switch args := pop(&p.valueStack, base); op {
	case lir.Call:
		in = p.builder.Call(t, callee, args...)
	case lir.Invoke:
		p.expectWord("to")
		normal := p.target()
		p.expectWord("unwind")
		in = p.builder.Invoke(t, callee, args, normal, p.target())
	default:
		p.expectWord("to")
		in = p.builder.CallBr(t, callee, args, append([]*lir.Block{p.target()}, p.targets()...)...)
	}
	info := in.Call()
	info.Conv, info.Tail, info.Attrs, info.Bundles = conv, tail, attrs, bundles
	if callee == nil {
		p.undeclared = append(p.undeclared, undeclaredCall{in, name})
	}
}

// callee parses what is called. It returns nil for an intrinsic, which needs no declaration, if it has none.
func (p *parser) callee(t *lir.Type) lir.Value {
	switch {
	case p.kind == tokGlobal && strings.HasPrefix(p.text, "llvm.") && p.module.Lookup(p.text) == nil:
		p.next()
		return nil
	case !p.eatWord("asm"):
		return p.value(t)
	}
	asm := p.ctx.NewInlineAsm("", "")
	asm.SideEffect, asm.AlignStack = p.eatWord("sideeffect"), p.eatWord("alignstack")
	asm.Intel, asm.Unwinds = p.eatWord("inteldialect"), p.eatWord("unwind")
	asm.Asm = p.str()
	p.expect(',')
	asm.Constraints = p.str()
	return asm
}

// arguments pushes the arguments of a call on valueStack.
func (p *parser) arguments(attrs *lir.AttrList, mustTail bool) {
	forwardsRest := mustTail && p.fn.ValueType().IsVariadic()
	p.expect('(')
	p.paramScratch = p.paramScratch[:0]
	for i := 0; p.more(i, ')'); i++ {
		if forwardsRest && p.eat(tokEllipsis) {
			forwardsRest = false
			p.expect(')')
			break
		}
		t, set := p.valueType(), p.valueAttrs()
		p.paramScratch = append(p.paramScratch, set)
		p.valueStack = append(p.valueStack, p.value(t))
	}
	if forwardsRest {
		failAt(p.pos, "the arguments of a musttail call in a variadic function must end in '...'")
	}
	attrs.Params = p.paramAttrs()
}

// paramAttrs returns a copy of paramScratch, up to the last parameter that has attributes.
func (p *parser) paramAttrs() []*lir.AttrSet {
	for i, set := range slices.Backward(p.paramScratch) {
		if set != nil {
			return slices.Clone(p.paramScratch[:i+1])
		}
	}
	return nil
}

// callType returns the function type of a call, in which written is that type or only its result.
func (p *parser) callType(pos int, written *lir.Type, callee lir.Value, args []lir.Value) *lir.Type {
	if written.Kind() == lir.FuncKind {
		if !accepts(written, args) {
			failAt(pos, "the arguments do not suit the type %s", TypeString(written))
		}
		return written
	}
	if k, ok := callee.(*lir.Constant); ok && k.Global().AsFunction() != nil {
		if t := k.Global().ValueType(); t.Result() == written && !t.IsVariadic() && accepts(t, args) {
			return t
		}
	}
	checkResultType(pos, written)
	base := len(p.typeStack)
	for _, arg := range args {
		p.typeStack = append(p.typeStack, arg.Type())
	}
	return p.ctx.FuncType(written, pop(&p.typeStack, base), false)
}

// accepts reports whether a function type takes the arguments.
func accepts(t *lir.Type, args []lir.Value) bool {
	params := t.Members()
	if t.IsVariadic() && len(args) > len(params) {
		args = args[:len(params)]
	}
	return slices.EqualFunc(params, args, func(param *lir.Type, arg lir.Value) bool { return arg.Type() == param })
}

func (p *parser) bundles() (bundles []lir.Bundle) {
	pos := p.pos
	if !p.eat('[') {
		return nil
	}
	for p.more(len(bundles), ']') {
		tag := p.str()
		p.expect('(')
		bundles = append(bundles, lir.NewBundle(tag, p.valueList(')')...))
	}
	if bundles == nil {
		failAt(pos, "operand bundle set must not be empty")
	}
	return bundles
}
