package lltext

import "github.com/goir-dev/goir/targets/llvmir/lir"

// memoryInstruction parses the operands of an opcode from Alloca to AtomicRMW.
func (p *parser) memoryInstruction(op lir.Opcode) {
	switch b := p.builder; op {
	case lir.Alloca:
		p.alloca()
	case lir.Load, lir.Store:
		p.loadOrStore(op)
	case lir.GetElementPtr:
		source, base := p.typ(), len(p.valueStack)
		ptr := p.nextOperand()
		for p.moreOperands() {
			p.valueStack = append(p.valueStack, p.typedValue())
		}
		b.GEP(source, 0, ptr, pop(&p.valueStack, base)...)
	case lir.Fence:
		p.atomicity(b.Fence(lir.NotAtomic))
	case lir.CmpXchg:
		addr, expected := p.typedValue(), p.nextOperand()
		p.expect(',')
		in := b.CmpXchg(addr, expected, p.value(p.memberType()), lir.NotAtomic, lir.NotAtomic)
		p.atomicity(in)
		in.FailureOrdering = p.ordering()
		p.accessAlign(in)
	default:
		operation := expectEnum(&p.lexer, lir.RMWXchg, lir.RMWUSubSat, "the operation of an atomicrmw")
		in := b.AtomicRMW(operation, p.typedValue(), p.nextOperand(), lir.NotAtomic)
		p.atomicity(in)
		p.accessAlign(in)
	}
}

func (p *parser) alloca() {
	var (
		t     = p.memberType()
		count lir.Value
		align lir.Align
		space uint32
	)
	for first := true; p.moreOperands(); first = false {
		switch {
		case p.eatWord("align"):
			align = p.alignment()
		case p.isWord("addrspace"):
			space = p.addrSpace(0)
		case first:
			count = p.typedValue()
		default:
			p.expected("'align', 'addrspace' or metadata")
		}
	}
	if count == nil {
		count = p.smallInt(p.ctx.IntType(32), 1)
	}
	if in := p.builder.Alloca(t, space, count); align != 0 {
		in.Align = align
	}
}

func (p *parser) loadOrStore(op lir.Opcode) {
	pos, atomic, volatile := p.here(), p.eatWord("atomic"), p.eatWord("volatile")
	var in *lir.Instruction
	if op == lir.Load {
		in = p.builder.Load(p.valueType(), p.nextOperand())
	} else {
		in = p.builder.Store(p.typedValue(), p.nextOperand())
	}
	if volatile {
		in.Flags |= lir.Volatile
	}
	if atomic {
		p.atomicity(in)
	}
	if !p.accessAlign(in) && atomic {
		failAt(pos, "an atomic %v must have an explicit alignment", op)
	}
}

// accessAlign parses the alignment of an access, and reports whether there was one.
func (p *parser) accessAlign(in *lir.Instruction) (given bool) {
	for {
		if p.kind != ',' || !p.skipText(" align ") {
			if !p.moreOperands() {
				return given
			}
			p.expectWord("align")
		}
		in.Align, given = p.alignment(), true
	}
}

// atomicity parses a scope, if there is one, and an ordering.
func (p *parser) atomicity(in *lir.Instruction) {
	if p.eatWord("syncscope") {
		p.expect('(')
		in.SetSyncScope(p.str())
		p.expect(')')
	}
	in.Ordering = p.ordering()
}

func (p *parser) ordering() lir.Ordering {
	return expectEnum(&p.lexer, lir.Unordered, lir.SeqCst, "an atomic ordering")
}
