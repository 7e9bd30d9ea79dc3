package llvmupgrade

import (
	"math/bits"
	"slices"
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// generic returns the rule for an intrinsic of no target, or nil.
func (d *declaration) generic() *rule {
	no, n := d.ctx.Bool(false), len(d.params)
	switch {
	case d.is("dbg"):
		return d.debug()
	case d.is("lifetime.start", "lifetime.end") && n == 2:
		id, _ := lir.LookupIntrinsic("llvm." + d.name)
		return expanded("*ip", func(s *site) lir.Value { return s.lifetime(id) })
	case d.is("memcpy", "memmove", "memset") && n == 5 && !d.is("memcpy.element", "memmove.element", "memset.element"):
		return d.becomes(d.name, d.result, slices.Delete(slices.Clone(d.params), 3, 4), alignedMemory)
	case d.is("masked.load", "masked.gather") && n == 4:
		return d.masked(0)
	case d.is("masked.store", "masked.scatter") && n == 4:
		return d.masked(1)
	case d.is("ctlz", "cttz") && n == 1, d.is("objectsize") && n == 3:
		return d.extended(d.name, no)
	case d.is("objectsize") && n == 2:
		return d.extended(d.name, no, no)
	case d.is("ptr.annotation", "var.annotation") && n == 4:
		return d.extended(d.name, d.ctx.Zero(d.params[1]))
	case d.name == "coro.end" && n == 2, d.is("coro.end") && d.result.IsInt(1):
		return d.coroutineEnd()
	case d.name == "flt.rounds":
		return d.renamed("get.rounding")
	case d.is("invariant.group.barrier"):
		return d.renamed("launder.invariant.group")
	case d.name == "stackprotectorcheck":
		return expanded("", func(*site) lir.Value { return nil })
	case d.is("experimental.stepvector"):
		return d.renamed("stepvector")
	case d.is("experimental.vector.splice", "vector.splice") && !d.is("vector.splice.left", "vector.splice.right"):
		return expanded("*==k", splice)
	}
	if operation, ok := strings.CutPrefix(d.name, "experimental.vector."); ok {
		// Without "v2", the sums and products of floats had another meaning, and LLVM leaves them alone.
		operation = strings.Replace(operation, "reduce.v2.", "reduce.", 1)
		_, isStable := lir.LookupIntrinsic("llvm.vector." + operation)
		if isStable && !d.is("experimental.vector.reduce.fadd", "experimental.vector.reduce.fmul") {
			return d.renamed("vector." + operation)
		}
	}
	return nil
}

// lifetime marks the alloca behind the pointer. LLVM 22 has no use for the markers of other memory.
func (s *site) lifetime(id lir.Intrinsic) lir.Value {
	v := s.args[1]
	for range s.function.NumLocals() { // In unreachable code, casts can form a cycle.
		in, ok := v.(*lir.Instruction)
		if !ok {
			break
		}
		if in.Op() == lir.Alloca {
			return s.version(id, []*lir.Type{in.Type()}, in)
		}
		v = sameAddress(in)
	}
	return nil
}

// sameAddress returns the operand whose address an instruction gives unchanged, or nil.
func sameAddress(in *lir.Instruction) lir.Value {
	switch operands := in.Operands(); in.Op() {
	case lir.BitCast, lir.AddrSpaceCast, lir.GetElementPtr:
		for _, index := range operands[1:] {
			if n, ok := intValue(index); !ok || n != 0 {
				return nil
			}
		}
		return operands[0]
	case lir.Call, lir.Invoke:
		for i, arg := range in.Args() {
			if in.Call().Attrs.Param(i).Has(lir.AttrReturned) {
				return arg
			}
		}
	}
	return nil
}

// align turns an alignment that was an argument into an attribute of a call's pointer. Zero means none.
func (s *site) align(call *lir.Instruction, pointer int, bytes uint64) {
	if attrs := &call.Call().Attrs; bytes != 0 {
		*attrs = s.withParamAttr(*attrs, pointer, lir.Attr{Kind: lir.AttrAlignment, Int: bytes})
	}
}

// alignedMemory upgrades a memcpy, memmove or memset whose fourth argument is the alignment.
func alignedMemory(s *site) lir.Value {
	if !s.fits("*p*iki") {
		return s.refuse()
	}
	call, old := s.callSuccessor(s.args[0], s.args[1], s.args[2], s.args[4]), s.old.Call().Attrs
	call.Call().Attrs = lir.AttrList{
		Func: old.Func, Result: old.Result, Params: []*lir.AttrSet{old.Param(0), old.Param(1), old.Param(2),
			old.Param(4)},
	}
	for i, arg := range s.args[:2] {
		if arg.Type().Kind() == lir.PointerKind {
			s.align(call, i, intOrZero(s.args[3]))
		}
	}
	return call
}

// masked returns the rule for a masked access whose alignment is the argument after the pointer.
func (d *declaration) masked(pointer int) *rule {
	params := slices.Delete(slices.Clone(d.params), pointer+1, pointer+2)
	return d.becomes(d.name, d.result, params, func(s *site) lir.Value {
		bytes, ok := intValue(s.args[pointer+1])
		if bytes == 0 && d.is("masked.gather", "masked.scatter") {
			data := d.result
			if pointer > 0 {
				data = d.params[0]
			}
			bytes = s.module.Layout.ABIAlign(data.Scalar()).Bytes()
		}
		if !ok || bits.OnesCount64(bytes) != 1 {
			return s.refuse()
		}
		call := s.callSuccessor(slices.Delete(slices.Clone(s.args), pointer+1, pointer+2)...)
		s.align(call, pointer, bytes)
		s.keepMetadata(call)
		call.Call().Tail = s.old.Call().Tail
		return call
	})
}

// coroutineEnd returns the rule for an end that lacks the token of the results, or that says whether it is reached
// after a resumption.
func (d *declaration) coroutineEnd() *rule {
	var more []lir.Value
	if d.name == "coro.end" && len(d.params) == 2 {
		more = append(more, d.ctx.Zero(d.ctx.TokenType()))
	}
	return d.becomes(d.name, d.ctx.VoidType(), slices.Concat(d.params, typesOf(more)), func(s *site) lir.Value {
		if s.callSuccessor(slices.Concat(s.args, more)...); !d.result.IsInt(1) || !s.isUsed() {
			return nil
		}
		return s.Binary(lir.Xor, 0, s.intrinsic("coro.is_in_ramp", d.result), s.ctx.Bool(true))
	})
}

// splice chooses the direction by the sign of the offset.
func splice(s *site) lir.Value {
	name, offset := "vector.splice.left", s.args[2].(*lir.Constant).Int().Int64()
	if offset < 0 {
		name, offset = "vector.splice.right", -offset
	}
	return s.intrinsic(name, s.old.Type(), s.args[0], s.args[1], s.int(32, offset))
}
