package lltext

import "github.com/goir-dev/goir/targets/llvmir/lir"

// terminator parses the operands of an instruction that ends a block and calls nothing.
func (p *parser) terminator(op lir.Opcode) {
	switch b := p.builder; op {
	case lir.Br:
		if p.isWord("label") {
			b.Br(p.target())
		} else {
			b.CondBr(p.typedValue(), p.nextTarget(), p.nextTarget())
		}
	case lir.Ret:
		pos, t := p.here(), p.typeOrVoid()
		if result := p.fn.ValueType().Result(); t != result {
			failAt(pos, "value doesn't match function result type '%s'", TypeString(result))
		}
		if t.Kind() == lir.VoidKind {
			b.Ret(nil)
		} else {
			b.Ret(p.value(t))
		}
	case lir.Switch:
		b.Switch(p.typedValue(), p.nextTarget(), p.cases())
	case lir.IndirectBr:
		addr := p.typedValue()
		p.expect(',')
		b.IndirectBr(addr, p.targets()...)
	case lir.Resume:
		b.Resume(p.typedValue())
	case lir.CleanupRet:
		b.CleanupRet(p.padAfter("from"), p.unwindTarget())
	case lir.CatchRet:
		pad := p.padAfter("from")
		p.expectWord("to")
		b.CatchRet(pad, p.target())
	case lir.CatchSwitch:
		parent := p.parentPad()
		pos, handlers := p.here(), p.targets()
		if len(handlers) == 0 {
			failAt(pos, "a catchswitch needs a handler")
		}
		b.CatchSwitch(parent, handlers, p.unwindTarget())
	default:
		b.Unreachable()
	}
}

func (p *parser) nextTarget() *lir.Block {
	if p.kind == ',' && p.skipText(" label ") {
		return p.block()
	}
	p.expect(',')
	return p.target()
}

// targets parses a list of blocks in brackets.
func (p *parser) targets() (blocks []*lir.Block) {
	p.expect('[')
	for p.more(len(blocks), ']') {
		blocks = append(blocks, p.target())
	}
	return blocks
}

func (p *parser) cases() (cases []lir.Case) {
	p.expect('[')
	for !p.eat(']') {
		cases = append(cases, lir.Case{Value: p.typedConstant(), Target: p.nextTarget()})
	}
	return cases
}

func (p *parser) padAfter(word string) lir.Value {
	p.expectWord(word)
	return p.value(p.ctx.TokenType())
}

func (p *parser) parentPad() lir.Value { return p.padAfter("within") }

// unwindTarget parses the destination of an exception, which is nil for the caller.
func (p *parser) unwindTarget() *lir.Block {
	p.expectWord("unwind")
	if !p.eatWord("to") {
		return p.target()
	}
	p.expectWord("caller")
	return nil
}

func (p *parser) landingPad() {
	t, cleanup := p.valueType(), p.eatWord("cleanup")
	var clauses []lir.Value
	for p.isWord("catch") || p.isWord("filter") {
		pos, isFilter := p.here(), p.take(tokWord, "") == "filter"
		clause := p.typedConstant()
		if isFilter != (clause.Type().Kind() == lir.ArrayKind) {
			failAt(pos, "a clause must be an array if it is a filter, and only then")
		}
		clauses = append(clauses, clause)
	}
	p.builder.LandingPad(t, cleanup, clauses...)
}
