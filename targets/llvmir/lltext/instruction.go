package lltext

import "github.com/goir-dev/goir/targets/llvmir/lir"

var flagNames = []bitName{
	{uint64(lir.WeakExchange), " weak"}, {uint64(lir.Volatile), " volatile"},
	{uint64(lir.FastMath), " fast"}, {uint64(lir.Reassoc), " reassoc"}, {uint64(lir.NoNaNs), " nnan"},
	{uint64(lir.NoInfs), " ninf"}, {uint64(lir.NoSignedZeros), " nsz"}, {uint64(lir.AllowReciprocal), " arcp"},
	{uint64(lir.Contract), " contract"}, {uint64(lir.ApproxFunc), " afn"},
	{uint64(lir.InBounds | lir.NUSW), " inbounds"}, {uint64(lir.InBounds), " inbounds"}, {uint64(lir.NUSW), " nusw"},
	{uint64(lir.NUW), " nuw"}, {uint64(lir.NSW), " nsw"}, {uint64(lir.Exact), " exact"}, {uint64(lir.Disjoint), " disjoint"},
	{uint64(lir.NonNeg), " nneg"}, {uint64(lir.SameSign), " samesign"},
	{uint64(lir.InAlloca), " inalloca"}, {uint64(lir.SwiftError), " swifterror"},
}

// continuation starts a further line of one instruction.
const continuation = "\n          "

func (p *printer) flags(f lir.Flags) *printer {
	if f != 0 {
		p.bits(uint64(f), flagNames, "")
	}
	return p
}

func (p *printer) instruction(in *lir.Instruction) {
	op := in.Op()
	if op.IsDebugRecord() {
		p.debugRecord(in)
		return
	}
	p.text("  ")
	if in.Type().Kind() != lir.VoidKind {
		p.char('%').local(in.Index()).text(" = ")
	}
	if op == lir.Call && in.Call().Tail != lir.TailUnspecified {
		p.text(in.Call().Tail.String()).char(' ')
	}
	p.text(op.String()).textIf(in.Ordering != lir.NotAtomic && (op == lir.Load || op == lir.Store), " atomic").flags(in.Flags)
	switch {
	case in.Call() != nil:
		p.call(in)
	case op.IsTerminator():
		p.terminator(in)
	default:
		p.operands(in)
	}
	if in.Loc != nil {
		p.text(", !dbg ").node(in.Loc)
	}
	if in.HasMetadata() {
		p.attached(in.AppendMetadata(p.attachments, p.ctx), ", ")
	}
	p.char('\n')
}

func (p *printer) operands(in *lir.Instruction) {
	operands := in.Operands()
	switch op := in.Op(); {
	case op == lir.Load:
		p.char(' ').typ(in.Type()).text(", ").typed(operands[0]).memoryOrder(in)
	case op == lir.Store || op == lir.CmpXchg:
		p.char(' ').typedList(operands).memoryOrder(in)
	case op == lir.GetElementPtr:
		p.char(' ').typ(in.SourceType()).text(", ").typedList(operands)
	case op.IsBinary():
		p.char(' ').typed(operands[0]).text(", ").value(operands[1])
	case op.IsCast():
		p.char(' ').typed(operands[0]).text(" to ").typ(in.Type())
	case op == lir.ICmp || op == lir.FCmp:
		p.word(in.Predicate.String()).char(' ').typed(operands[0]).text(", ").value(operands[1])
	case op == lir.Phi:
		p.char(' ').typ(in.Type()).char(' ')
		for i := 0; i < len(operands); i += 2 {
			p.comma(i).text("[ ").value(operands[i]).text(", ").value(operands[i+1]).text(" ]")
		}
	case op == lir.Alloca:
		p.alloca(in)
	case op == lir.AtomicRMW:
		p.word(in.RMW.String()).char(' ').typedList(operands).memoryOrder(in)
	case op == lir.Fence:
		p.memoryOrder(in)
	case op == lir.VAArg:
		p.char(' ').typed(operands[0]).text(", ").typ(in.Type())
	case op == lir.ShuffleVector:
		p.char(' ').typedList(operands).text(", ").shuffleMask(in.Indices(), in.Type().IsScalable())
	case op == lir.LandingPad:
		p.landingPad(in)
	case op == lir.CatchPad || op == lir.CleanupPad:
		p.text(" within ").value(operands[0]).text(" [").typedList(operands[1:]).char(']')
	default:
		p.char(' ').typedList(operands)
		for _, index := range in.Indices() {
			p.text(", ").uint(uint64(uint32(index)))
		}
	}
}

func (p *printer) memoryOrder(in *lir.Instruction) {
	if in.Ordering != lir.NotAtomic {
		if scope := in.SyncScope(); scope != "" {
			p.text(" syncscope(").quoted(scope).char(')')
		}
		p.word(in.Ordering.String()).word(in.FailureOrdering.String())
	}
	p.align(in.Align)
}

func (p *printer) alloca(in *lir.Instruction) {
	p.char(' ').typ(in.SourceType())
	count := in.Operands()[0]
	if k, ok := count.(*lir.Constant); !ok || k.Kind() != lir.ConstInt || !k.Type().IsInt(32) || !k.Int().IsOne() {
		p.text(", ").typed(count)
	}
	if p.align(in.Align); in.Type().AddrSpace() != 0 {
		p.char(',').addrSpace(in.Type().AddrSpace())
	}
}

func (p *printer) shuffleMask(mask []int32, scalable bool) {
	zeros, poisons := 0, 0
	for _, pick := range mask {
		if pick == 0 {
			zeros++
		} else if pick < 0 {
			poisons++
		}
	}
	p.char('<').textIf(scalable, "vscale x ").int(len(mask)).text(" x i32> ")
	switch len(mask) {
	case zeros:
		p.text("zeroinitializer")
	case poisons:
		p.text("poison")
	default:
		p.char('<')
		for i, pick := range mask {
			if p.comma(i).text("i32 "); pick < 0 {
				p.text("poison")
			} else {
				p.int(int(pick))
			}
		}
		p.char('>')
	}
}

func (p *printer) landingPad(in *lir.Instruction) {
	p.char(' ').typ(in.Type()).textIf(in.Flags&lir.Cleanup != 0, continuation+"cleanup")
	for _, clause := range in.Operands() {
		isFilter := clause.Type().Kind() == lir.ArrayKind
		p.text(continuation).textIf(isFilter, "filter ").textIf(!isFilter, "catch ").typed(clause)
	}
}

func (p *printer) terminator(in *lir.Instruction) {
	switch operands := in.Operands(); in.Op() {
	case lir.Unreachable:
	case lir.Switch:
		p.char(' ').typedList(operands[:2]).text(" [")
		for i := 2; i < len(operands); i += 2 {
			p.text("\n    ").typedList(operands[i : i+2])
		}
		p.text("\n  ]")
	case lir.IndirectBr:
		p.char(' ').typed(operands[0]).text(", [").typedList(operands[1:]).char(']')
	case lir.CatchRet:
		p.text(" from ").value(operands[0]).text(" to ").typed(operands[1])
	case lir.CleanupRet:
		p.text(" from ").value(operands[0]).unwind(operands[1:])
	case lir.CatchSwitch:
		end := len(operands)
		if in.Flags&lir.HasUnwind != 0 {
			end--
		}
		p.text(" within ").value(operands[0]).text(" [").typedList(operands[1:end]).char(']').unwind(operands[end:])
	default:
		p.char(' ').textIf(len(operands) == 0, "void").typedList(operands)
	}
}

// unwind prints the destination of an exception, which is the caller if there is none.
func (p *printer) unwind(destination []lir.Value) {
	p.text(" unwind ").textIf(len(destination) == 0, "to caller").typedList(destination)
}

func (p *printer) debugRecord(in *lir.Instruction) {
	p.text("    ").text(in.Op().String()).char('(')
	for _, field := range in.Operands() {
		p.value(field).text(", ")
	}
	p.node(in.Loc).text(")\n")
}
