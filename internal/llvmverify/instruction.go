package llvmverify

import (
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// instruction checks anything but the phis at the start of a block.
func (c *checker) instruction(in *lir.Instruction) {
	op, t, v := in.Op(), in.Type(), in.Operands()
	switch op {
	case lir.Load:
		c.access(in, t, v[0], lir.Release)
	case lir.Store:
		c.access(in, v[0].Type(), v[1], lir.Acquire)
	case lir.Alloca:
		c.alloca(in)
	case lir.GetElementPtr:
		c.gep(in)
	case lir.Call, lir.Invoke, lir.CallBr:
		c.call(in)
	case lir.FNeg:
		c.check(floats(t), "fneg takes floats")
	case lir.ICmp, lir.FCmp:
		x := v[0].Type()
		c.expect("the second operand", v[1].Type(), x)
		if floats(x) != (op == lir.FCmp) || !floats(x) && !ints(x) && !pointers(x) {
			c.failf("%v cannot compare %v", op, x)
		}
	case lir.Select:
		cond := v[0].Type()
		c.expect("the second choice", v[2].Type(), t)
		c.check(t.Kind() != lir.TokenKind, "select cannot choose a token")
		c.check(cond.IsInt(1) || cond.Scalar().IsInt(1) && sameShape(cond, t),
			"the condition of a select must be an i1, or a vector of them as long as the choices")
	case lir.Ret:
		returned := c.ctx.VoidType()
		if len(v) > 0 {
			returned = v[0].Type()
		}
		c.expect("what is returned", returned, c.body.function.ValueType().Result())
	case lir.Br:
		c.check(len(v) == 1 || v[0].Type().IsInt(1), "the condition of a branch must be an i1")
	case lir.Switch:
		c.cases(v)
	case lir.IndirectBr, lir.VAArg:
		c.check(isPointer(v[0].Type()), "the first operand must be a pointer")
	case lir.Phi:
		c.fail("phis must come first in their block")
	case lir.Fence, lir.CmpXchg, lir.AtomicRMW:
		c.atomic(in)
	case lir.ExtractElement, lir.InsertElement, lir.ShuffleVector, lir.ExtractValue, lir.InsertValue:
		c.part(in)
	case lir.LandingPad, lir.Resume, lir.CatchSwitch, lir.CatchPad, lir.CleanupPad, lir.CatchRet, lir.CleanupRet:
		c.exception(in)
	default:
		c.operator(in)
	}
	c.check(in.Align.Bytes() <= 1<<32, "an alignment can be at most 4 GiB")
	if op.IsTerminator() {
		c.check(in.Next() == nil, "a terminator must end its block")
		c.successors(in)
	}
	c.common(in)
}

func (c *checker) operator(in *lir.Instruction) {
	switch op, t := in.Op(), in.Type(); {
	case op.IsBinary():
		c.expect("the second operand", in.Operands()[1].Type(), t)
		if in.TakesFastMath() && !floats(t) || !in.TakesFastMath() && !ints(t) {
			c.failf("%v cannot take %v", op, t)
		}
	case op.IsCast():
		c.cast(op, in.Operands()[0].Type(), t)
	case op.IsDebugRecord():
		c.debugRecord(in)
	}
}

// common checks the operands and the metadata of any instruction.
func (c *checker) common(in *lir.Instruction) {
	operands := in.Operands()
	if in.Call() != nil && globalOf(in.Callee()) != nil {
		operands = operands[:len(operands)-1] // It may be an intrinsic.
	}
	for i, v := range operands {
		switch v := v.(type) {
		case *lir.Instruction:
			c.check(!isVoid(v.Type()), "an operand cannot be void")
		case *lir.Constant:
			if v.Kind() >= lir.ConstAggregate {
				c.constant(v)
			}
		case *lir.Block:
			c.check(v.Parent() == c.body.function, "a block of another function cannot be an operand")
		case *lir.InlineAsm:
			c.check(in.Call() != nil && i == len(in.Operands())-1, "inline assembly has no address")
		case *lir.MetadataValue:
			if n, ok := v.MD.(*lir.MDNode); ok {
				c.reach(n)
			}
		}
	}
	c.check(in.Type().Kind() != lir.MetadataKind || in.Call() != nil, "only a call can give metadata")
	if in.Loc != nil {
		c.location(in.Loc.Resolved())
	}
	if !in.HasMetadata() {
		return
	}
	c.attached = in.AppendMetadata(c.attached[:0], c.ctx)
	for _, a := range c.attached {
		c.attachment(in, a.Kind, a.Node)
		c.reach(a.Node)
	}
}

func (c *checker) cases(operands []lir.Value) {
	t := operands[0].Type()
	c.check(isInt(t), "a switch takes an integer")
	seen := make(map[lir.Value]bool, len(operands)/2)
	for i := 2; i < len(operands); i += 2 {
		_, isConstant := intValue(operands[i])
		c.expect("a case", operands[i].Type(), t)
		c.check(isConstant && !seen[operands[i]], "the cases of a switch must be different constants")
		seen[operands[i]] = true
	}
}

// part checks an instruction that reads or replaces parts of a vector or an aggregate.
func (c *checker) part(in *lir.Instruction) {
	v := in.Operands()
	t := v[0].Type()
	switch in.Op() {
	case lir.ExtractElement, lir.InsertElement:
		if c.check(isVector(t) && isInt(v[len(v)-1].Type()), "expected a vector and an integer index") && len(v) == 3 {
			c.expect("the new element", v[1].Type(), t.Elem())
		}
	case lir.ShuffleVector:
		c.check(isVector(t), "shufflevector takes vectors")
		c.expect("the second vector", v[1].Type(), t)
		for _, i := range in.Indices() {
			c.check(i < 0 || uint64(i) < 2*t.Len(), "the mask picks an element that the vectors do not have")
			c.check(!t.IsScalable() || i <= 0 && i == in.Indices()[0], "a scalable mask must be all zero or all poison")
		}
	default:
		c.check(len(in.Indices()) > 0, "the position in an aggregate cannot be empty")
		for _, i := range in.Indices() {
			if !oneOf(t.Kind(), lir.ArrayKind, lir.StructKind) || uint64(uint32(i)) >= t.Len() {
				c.failf("%v has no part %d", t, uint32(i))
				return
			}
			t = t.At(uint64(uint32(i)))
		}
		if in.Op() == lir.InsertValue {
			c.expect("the new part", v[1].Type(), t)
		}
	}
}

func (c *checker) sized(t *lir.Type) bool {
	if oneOf(t.Kind(), lir.IntKind, lir.PointerKind, lir.FloatKind) || c.layout.IsSized(t) {
		return true
	}
	c.failf("%v has no size, so it cannot be in memory", t)
	return false
}

func (c *checker) alloca(in *lir.Instruction) {
	if c.sized(in.SourceType()) && !c.admits(onStack, in.SourceType()) {
		c.failf("the stack cannot hold the target type in %v", in.SourceType())
	}
	c.check(isInt(in.Operands()[0].Type()), "the count of an alloca must be an integer")
	c.check(in.Flags&lir.SwiftError == 0 || isPointer(in.SourceType()), "a 'swifterror' alloca must hold a pointer")
	const amdgpuStack = 5
	if triple := c.module.Triple; strings.HasPrefix(triple, "amdgcn") || strings.HasPrefix(triple, "r600") {
		c.check(in.Type().AddrSpace() == amdgpuStack, "on AMDGPU, an alloca must be in address space 5")
	}
}

func (c *checker) gep(in *lir.Instruction) {
	t, operands := in.SourceType(), in.Operands()
	c.check(pointers(operands[0].Type()), "getelementptr takes a pointer, or a vector of them")
	c.sized(t)
	c.check(t.Kind() != lir.StructKind || !c.layout.IsScalable(t), "getelementptr cannot index a scalable struct")
	for i, index := range operands[1:] {
		c.check(ints(index.Type()), "the indices of getelementptr must be integers")
		c.check(!isVector(index.Type()) || sameShape(index.Type(), in.Type()),
			"the vectors of a getelementptr must have one length")
		if i == 0 {
			continue
		}
		var field uint64
		if t.Kind() == lir.StructKind {
			if k, ok := index.(*lir.Constant); ok && isVector(k.Type()) && c.ctx.SplatValue(k) != nil {
				index = c.ctx.SplatValue(k)
			}
			var ok bool
			field, ok = intValue(index)
			c.check(ok && index.Type().IsInt(32), "the index of a struct's field must be an i32 constant")
		}
		if t.At(field) == nil {
			c.failf("index #%d selects no part of %v", i, t)
			return
		}
		t = t.At(field)
	}
}

// access checks a load or a store, which cannot have the given ordering.
func (c *checker) access(in *lir.Instruction, t *lir.Type, address lir.Value, wrong lir.Ordering) {
	c.check(isPointer(address.Type()), "the address must be a pointer")
	c.sized(t)
	if in.Ordering == lir.NotAtomic {
		c.check(in.SyncScope() == "", "only an atomic access can have a syncscope")
		return
	}
	if in.Ordering == wrong || in.Ordering == lir.AcqRel {
		c.failf("a %v cannot be %v", in.Op(), in.Ordering)
	}
	c.atomicType(in.Op().String(), t, ints(t) || floats(t) || pointers(t))
}

func (c *checker) atomicType(operation string, t *lir.Type, suits bool) {
	if !suits {
		c.failf("an atomic %s cannot take %v", operation, t)
	} else if size := c.layout.BitSize(t); size < 8 || !isPowerOfTwo(size) {
		c.failf("an atomic access must be of a power of two of bytes, but %v has %d bits", t, size)
	}
}

func (c *checker) atomic(in *lir.Instruction) {
	if in.Op() == lir.Fence {
		c.check(in.Ordering >= lir.Acquire, "a fence must be acquire, release, acq_rel or seq_cst")
		return
	}
	v := in.Operands()
	t := v[1].Type()
	c.check(isPointer(v[0].Type()), "the address must be a pointer")
	c.check(in.Ordering >= lir.Monotonic, "an atomic update must be at least monotonic")
	switch {
	case in.Op() == lir.CmpXchg:
		c.expect("the new value", v[2].Type(), t)
		c.check(oneOf(in.FailureOrdering, lir.Monotonic, lir.Acquire, lir.SeqCst),
			"the failure ordering must be monotonic, acquire or seq_cst")
		c.atomicType("cmpxchg", t, isInt(t) || isPointer(t))
	case in.RMW == lir.RMWXchg:
		c.atomicType("xchg", t, isInt(t) || isPointer(t) || t.Kind() == lir.FloatKind)
	case in.RMW >= lir.RMWFAdd && in.RMW <= lir.RMWFMinimum:
		c.atomicType(in.RMW.String(), t, floats(t) && !t.IsScalable())
	default:
		c.atomicType(in.RMW.String(), t, isInt(t))
	}
}
