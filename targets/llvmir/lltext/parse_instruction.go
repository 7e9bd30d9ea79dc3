package lltext

import "github.com/goir-dev/goir/targets/llvmir/lir"

// flagsOf returns the flags that can follow an opcode.
func flagsOf(op lir.Opcode) lir.Flags {
	switch op {
	case lir.Add, lir.Sub, lir.Mul, lir.Shl, lir.Trunc:
		return lir.NUW | lir.NSW
	case lir.UDiv, lir.SDiv, lir.LShr, lir.AShr:
		return lir.Exact
	case lir.Or:
		return lir.Disjoint
	case lir.ZExt, lir.UIToFP:
		return lir.NonNeg
	case lir.ICmp:
		return lir.SameSign
	case lir.GetElementPtr:
		return lir.InBounds | lir.NUSW | lir.NUW
	case lir.FNeg, lir.FAdd, lir.FSub, lir.FMul, lir.FDiv, lir.FRem, lir.FCmp, lir.FPTrunc, lir.FPExt,
		lir.Phi, lir.Select, lir.Call:
		return lir.FastMath
	case lir.Alloca:
		return lir.InAlloca | lir.SwiftError
	case lir.CmpXchg:
		return lir.WeakExchange | lir.Volatile
	case lir.AtomicRMW:
		return lir.Volatile
	}
	return 0
}

// flags reads the keywords of any of the allowed flags.
func (l *lexer) flags(allowed lir.Flags) (flags lir.Flags) {
	for allowed != 0 && l.kind == tokWord {
		var found lir.Flags
		for i := range flagNames {
			if entry := &flagNames[i]; lir.Flags(entry.mask)&^allowed == 0 && entry.name[1:] == l.text {
				found = lir.Flags(entry.mask)
				break
			}
		}
		if found == 0 {
			break
		}
		flags |= found
		l.next()
	}
	return flags
}

// instruction parses an instruction without its name and its attachments.
func (p *parser) instruction() *lir.Instruction {
	pos, tail := p.pos, lir.TailUnspecified
	op := p.opcodes.get(p.currentWord())
	if op != 0 {
		p.next()
	} else {
		op, tail = lir.Call, expectEnum(&p.lexer, lir.Tail, lir.NoTail, "an instruction")
		p.expectWord("call")
	}
	flags := p.flags(flagsOf(op))
	switch {
	case op == lir.Call || op == lir.Invoke || op == lir.CallBr:
		p.call(op, tail)
	case op.IsTerminator():
		p.terminator(op)
	case op >= lir.Alloca && op <= lir.AtomicRMW:
		p.memoryInstruction(op)
	default:
		p.operation(op)
	}
	in := p.builder.Block().Last()
	if in.Flags |= flags; flags&lir.FastMath != 0 && !in.TakesFastMath() {
		failAt(pos, "a %v of type %s cannot have fast-math flags", op, TypeString(in.Type()))
	}
	return in
}

// nextOperand parses a comma and a value after its type.
func (p *parser) nextOperand() lir.Value {
	p.expect(',')
	return p.typedValue()
}

// pair parses two values after one type.
func (p *parser) pair() (x, y lir.Value) {
	t := p.valueType()
	x = p.value(t)
	p.expect(',')
	return x, p.value(t)
}

// operation parses the operands of an instruction that neither ends a block, calls, nor touches memory.
func (p *parser) operation(op lir.Opcode) {
	switch b := p.builder; {
	case op.IsBinary():
		x, y := p.pair()
		b.Binary(op, 0, x, y)
	case op.IsCast():
		x := p.typedValue()
		p.expectWord("to")
		b.Cast(op, 0, x, p.valueType())
	case op == lir.ICmp || op == lir.FCmp:
		first, last := lir.IntEQ, lir.IntSLE
		if op == lir.FCmp {
			first, last = lir.FloatFalse, lir.FloatTrue
		}
		predicate := expectEnum(&p.lexer, first, last, "a predicate")
		x, y := p.pair()
		b.Cmp(predicate, x, y)
	case op == lir.Phi:
		p.phi()
	case op == lir.Select:
		b.Select(p.typedValue(), p.nextOperand(), p.nextOperand())
	case op == lir.FNeg:
		b.FNeg(p.typedValue())
	case op == lir.Freeze:
		b.Freeze(p.typedValue())
	case op == lir.VAArg:
		list := p.typedValue()
		p.expect(',')
		b.VAArg(list, p.valueType())
	case op == lir.ExtractValue:
		aggregate := p.typedValue()
		b.ExtractValue(aggregate, p.path(aggregate.Type())...)
	case op == lir.InsertValue:
		aggregate, part := p.typedValue(), p.nextOperand()
		b.InsertValue(aggregate, part, p.path(aggregate.Type())...)
	case op == lir.LandingPad:
		p.landingPad()
	case op == lir.CatchPad || op == lir.CleanupPad:
		parent := p.parentPad()
		p.expect('[')
		b.Pad(op, parent, p.valueList(']')...)
	default:
		p.vectorOperation(op)
	}
}

// valueList parses values after their types, up to a closing bracket.
func (p *parser) valueList(closer tokenKind) []lir.Value {
	base := len(p.valueStack)
	for i := 0; p.more(i, closer); i++ {
		p.valueStack = append(p.valueStack, p.typedValue())
	}
	return pop(&p.valueStack, base)
}

func (p *parser) phi() {
	t, base := p.valueType(), len(p.valueStack)
	for more := p.kind == '['; more; more = p.moreOperands() {
		p.expect('[')
		v := p.value(t)
		p.expect(',')
		p.valueStack = append(p.valueStack, v, p.block())
		p.expect(']')
	}
	edges := pop(&p.valueStack, base)
	phi := p.builder.Phi(t, len(edges)/2)
	for i := 0; i < len(edges); i += 2 {
		phi.AddIncoming(edges[i], edges[i+1].(*lir.Block))
	}
}

// path parses the indices of a part of an aggregate of type t.
func (p *parser) path(t *lir.Type) (path []int32) {
	for p.moreOperands() {
		pos, i := p.here(), p.uint32()
		if t.Kind() != lir.ArrayKind && t.Kind() != lir.StructKind || uint64(i) >= t.Len() {
			failAt(pos, "%s has no part %d", TypeString(t), i)
		}
		path, t = append(path, int32(i)), t.At(uint64(i))
	}
	if path == nil {
		p.expected("an index")
	}
	return path
}

func (p *parser) vectorOperation(op lir.Opcode) {
	pos, vector, second := p.here(), p.typedValue(), p.nextOperand()
	if vector.Type().Kind() != lir.VectorKind {
		failAt(pos, "%v takes a vector, not %s", op, TypeString(vector.Type()))
	}
	switch op {
	case lir.ExtractElement:
		p.builder.ExtractElement(vector, second)
	case lir.InsertElement:
		p.builder.InsertElement(vector, second, p.nextOperand())
	default:
		p.expect(',')
		pos, k := p.here(), p.typedConstant()
		p.checkLanes(pos, k.Type())
		mask := p.shuffleMask(vector.Type(), k)
		if mask == nil {
			failAt(pos, "invalid mask for shufflevector")
		}
		p.builder.ShuffleVector(vector, second, mask)
	}
}
