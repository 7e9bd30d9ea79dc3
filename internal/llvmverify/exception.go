package llvmverify

import "github.com/goir-dev/goir/targets/llvmir/lir"

var pads = []lir.Opcode{lir.LandingPad, lir.CatchSwitch, lir.CatchPad, lir.CleanupPad}

// unwindOperand returns the position of a terminator's unwind destination, or -1.
func unwindOperand(in *lir.Instruction) int {
	switch n := len(in.Operands()); {
	case in.Op() == lir.Invoke:
		return n - 2
	case in.Op() == lir.CleanupRet && n == 2, in.Op() == lir.CatchSwitch && in.Flags&lir.HasUnwind != 0:
		return n - 1
	}
	return -1
}

// successors checks that pads are entered by unwinding, and that unwinding enters only pads.
func (c *checker) successors(in *lir.Instruction) {
	unwind := unwindOperand(in)
	if unwind < 0 && c.body.function.Personality == nil {
		return // Any pad is refused on its own.
	}
	for i, v := range in.Operands() {
		block, ok := v.(*lir.Block)
		if !ok {
			continue
		}
		switch first := head(block); {
		case i == unwind && in.Op() == lir.Invoke:
			c.check(isInstruction(first, lir.LandingPad, lir.CatchSwitch, lir.CleanupPad),
				"an invoke must unwind to a block that starts with a landingpad or another pad")
		case i == unwind:
			c.check(isInstruction(first, lir.CatchSwitch, lir.CleanupPad),
				"a funclet must unwind to a catchswitch or a cleanuppad")
		case in.Op() == lir.CatchSwitch:
			c.check(isInstruction(first, lir.CatchPad) && first.Operands()[0] == in,
				"each handler must start with a catchpad of its catchswitch")
		default:
			c.check(!isInstruction(first, pads...), "a block that starts with a pad can be entered only by unwinding")
		}
	}
}

func (c *checker) exception(in *lir.Instruction) {
	f, v := c.body.function, in.Operands()
	if f.Personality == nil {
		c.failf("a function with a %v needs a personality", in.Op())
	}
	if oneOf(in.Op(), pads...) && (head(c.body.block) != in || c.body.block == f.Blocks[0]) {
		c.failf("a %v must come first in its block, which cannot be the entry", in.Op())
	}
	switch in.Op() {
	case lir.LandingPad:
		c.check(len(v) > 0 || in.Flags&lir.Cleanup != 0, "a landingpad needs a clause, or must be a cleanup")
		c.exceptionType(in.Type())
		for _, clause := range v {
			k, ok := clause.(*lir.Constant)
			c.check(ok && (isPointer(k.Type()) ||
				k.Type().Kind() == lir.ArrayKind && oneOf(k.Kind(), lir.ConstAggregate, lir.ConstZero)),
				"a clause must be a constant pointer, or an array of them")
		}
	case lir.Resume:
		c.exceptionType(v[0].Type())
	case lir.CatchPad:
		c.check(isInstruction(v[0], lir.CatchSwitch), "a catchpad must be within a catchswitch")
	case lir.CatchRet:
		c.check(isInstruction(v[0], lir.CatchPad), "a catchret must leave a catchpad")
	case lir.CleanupRet:
		c.check(isInstruction(v[0], lir.CleanupPad), "a cleanupret must leave a cleanuppad")
	default:
		k, isConstant := v[0].(*lir.Constant)
		c.check(isConstant && k.IsZero() && k.Type().Kind() == lir.TokenKind ||
			isInstruction(v[0], lir.CatchPad, lir.CleanupPad), "the parent must be none, a catchpad or a cleanuppad")
		c.check(in.Op() != lir.CatchSwitch || len(v) > 1 && unwindOperand(in) != 1, "a catchswitch needs a handler")
	}
}

// exceptionType checks that a function's landingpads and resumes agree.
func (c *checker) exceptionType(t *lir.Type) {
	if c.body.padType == nil {
		c.body.padType = t
	}
	c.expect("the exception", t, c.body.padType)
}
