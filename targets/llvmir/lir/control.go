package lir

// Case is one case of a switch.
type Case struct {
	Value  *Constant
	Target *Block
}

// edges sets successors from position at on, and returns the next position.
func (b *Builder) edges(in *Instruction, at int, targets ...*Block) int {
	for i, target := range targets {
		in.Operands()[at+i] = target
		target.preds = append(target.preds, b.block)
	}
	return at + len(targets)
}

// branch appends a terminator whose operands are v and then targets.
func (b *Builder) branch(op Opcode, v Value, targets ...*Block) *Instruction {
	in := b.reserve(op, b.ctx.VoidType(), 1+len(targets))
	b.edges(in, in.fill(0, v), targets...)
	return in
}

// Ret returns v from the function, or nothing if v is nil.
func (b *Builder) Ret(v Value) *Instruction {
	if v == nil {
		return b.emit(Ret, b.ctx.VoidType())
	}
	return b.emit(Ret, b.ctx.VoidType(), v)
}

// Br branches to target.
func (b *Builder) Br(target *Block) *Instruction {
	in := b.reserve(Br, b.ctx.VoidType(), 1)
	b.edges(in, 0, target)
	return in
}

// CondBr branches on cond.
func (b *Builder) CondBr(cond Value, then, otherwise *Block) *Instruction {
	return b.branch(Br, cond, then, otherwise)
}

// Switch branches on the value of v.
func (b *Builder) Switch(v Value, otherwise *Block, cases []Case) *Instruction {
	in := b.reserve(Switch, b.ctx.VoidType(), 2+2*len(cases))
	at := b.edges(in, in.fill(0, v), otherwise)
	for _, c := range cases {
		at = b.edges(in, in.fill(at, c.Value), c.Target)
	}
	return in
}

// IndirectBr branches to addr, which is the address of one of targets.
func (b *Builder) IndirectBr(addr Value, targets ...*Block) *Instruction {
	return b.branch(IndirectBr, addr, targets...)
}

// Unreachable ends a block that control never leaves.
func (b *Builder) Unreachable() *Instruction { return b.emit(Unreachable, b.ctx.VoidType()) }

// Phi returns a phi with no edges yet, and room for the given number.
func (b *Builder) Phi(t *Type, edges int) *Instruction {
	in := b.reserve(Phi, t, 2*edges)
	in.setPhiOperands(in.Operands()[:0])
	return in
}

func (b *Builder) call(op Opcode, t *Type, callee Value, args []Value, successors ...*Block) *Instruction {
	in := b.reserve(op, t.elem, len(args)+len(successors)+1)
	in.fill(b.edges(in, in.fill(0, args...), successors...), callee)
	in.extra = b.extras.new()
	in.extra.source, in.extra.call.numSuccessors = t, int32(len(successors))
	return in
}

// Call calls callee as a function of type t. As in LLVM, the call does not take
// the callee's convention or attributes: set them through Instruction.Call.
func (b *Builder) Call(t *Type, callee Value, args ...Value) *Instruction {
	return b.call(Call, t, callee, args)
}

// Invoke is Call with a block for each way of coming back.
func (b *Builder) Invoke(t *Type, callee Value, args []Value, normal, unwind *Block) *Instruction {
	return b.call(Invoke, t, callee, args, normal, unwind)
}

// CallBr is Call with successors: the fall-through block, then the indirect ones.
func (b *Builder) CallBr(t *Type, callee Value, args []Value, successors ...*Block) *Instruction {
	return b.call(CallBr, t, callee, args, successors...)
}

// LandingPad returns a landingpad. A clause of array type is a filter.
func (b *Builder) LandingPad(t *Type, cleanup bool, clauses ...Value) *Instruction {
	in := b.emit(LandingPad, t, clauses...)
	if cleanup {
		in.Flags = Cleanup
	}
	return in
}

// Resume goes on unwinding.
func (b *Builder) Resume(v Value) *Instruction { return b.emit(Resume, b.ctx.VoidType(), v) }

// Pad returns a CatchPad or a CleanupPad within parent.
func (b *Builder) Pad(op Opcode, parent Value, args ...Value) *Instruction {
	in := b.reserve(op, b.ctx.TokenType(), 1+len(args))
	in.fill(in.fill(0, parent), args...)
	return in
}

// CatchSwitch returns a catchswitch. A nil unwind means the caller.
func (b *Builder) CatchSwitch(parent Value, handlers []*Block, unwind *Block) *Instruction {
	var flags Flags
	if unwind != nil {
		handlers, flags = append(handlers[:len(handlers):len(handlers)], unwind), HasUnwind
	}
	in := b.branch(CatchSwitch, parent, handlers...)
	in.typ, in.Flags = b.ctx.TokenType(), flags
	return in
}

// CatchRet leaves a catchpad.
func (b *Builder) CatchRet(pad Value, target *Block) *Instruction {
	return b.branch(CatchRet, pad, target)
}

// CleanupRet leaves a cleanuppad. A nil unwind means the caller.
func (b *Builder) CleanupRet(pad Value, unwind *Block) *Instruction {
	if unwind == nil {
		return b.branch(CleanupRet, pad)
	}
	return b.branch(CleanupRet, pad, unwind)
}
