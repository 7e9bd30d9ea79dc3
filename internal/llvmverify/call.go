package llvmverify

import (
	"slices"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

func (c *checker) call(in *lir.Instruction) {
	t, args, info := in.SourceType(), in.Args(), in.Call()
	params := t.Members()
	c.check(isPointer(in.Callee().Type()), "the callee must be a pointer")
	if len(args) < len(params) || len(args) > len(params) && !t.IsVariadic() {
		c.failf("the call has %d arguments, but its type is %v", len(args), t)
		return
	}
	for i, param := range params {
		c.expect("an argument", args[i].Type(), param)
	}
	callee := globalOf(in.Callee()).AsFunction()
	intrinsic := callee != nil && hasReservedName(&callee.Global)
	asm, isAsm := in.Callee().(*lir.InlineAsm)
	if !intrinsic {
		for _, param := range params {
			c.check(!oneOf(param.Kind(), lir.MetadataKind, lir.TokenKind),
				"only an intrinsic can take a token or metadata")
		}
		c.check(t.Result().Kind() != lir.TokenKind, "only an intrinsic can return a token")
	}
	c.attrList(&info.Attrs, t, intrinsic, isAsm)
	c.check(len(info.Attrs.Params) <= len(args) || !slices.ContainsFunc(info.Attrs.Params[len(args):], isSet),
		"the call has attributes for more arguments than it passes")
	for i := len(params); i < len(args); i++ {
		c.valueAttrs(info.Attrs.Param(i), args[i].Type(), onParam)
		c.check(intrinsic || !info.Attrs.Param(i).Has(lir.AttrStructRet), "a variadic argument cannot be 'sret'")
	}
	c.check(!info.Attrs.Func.Has(lir.AttrSpeculatable) || callee != nil && callee.Attrs.Func.Has(lir.AttrSpeculatable),
		"a call can be 'speculatable' only if its callee is")
	switch info.Conv {
	case lir.AMDGPUKernel, lir.SPIRKernel, amdVS, amdGS, amdPS, amdCS, amdHS, amdLS, amdES, amdChain, amdChainKeep,
		amdWave:
		c.failf("a call cannot have the convention %v", info.Conv)
	}
	c.bundles(in)
	c.check(in.Op() != lir.CallBr || isAsm || intrinsic, "a callbr takes only inline assembly or an intrinsic")
	for i, set := range info.Attrs.Params[:min(len(info.Attrs.Params), len(args))] {
		if set.Has(lir.AttrSwiftError) {
			c.check(c.isSwiftError(args[i]), "a 'swifterror' argument must be an alloca or a parameter that is one too")
		}
	}
	switch {
	case intrinsic:
		if c.expect("the call of the intrinsic", t, callee.ValueType()); c.err == nil {
			c.intrinsicCall(in, callee)
		}
	case isAsm:
		c.inlineAsm(in, asm)
	case in.Loc == nil && c.body.subprogram != nil && in.CalledFunction() != nil:
		c.checkDebug(!callee.HasBody() || isInterposable(&callee.Global) || callee.Metadata(lir.KindDbg) == nil,
			"a call between two functions with debug information needs a location")
	}
	if info.Tail == lir.MustTail {
		c.check(!isAsm, "inline assembly cannot be musttail")
		c.mustTail(in, intrinsic)
	}
}

func (c *checker) isSwiftError(v lir.Value) bool {
	switch v := v.(type) {
	case *lir.Argument:
		return c.body.function.Attrs.Param(v.Index()).Has(lir.AttrSwiftError)
	case *lir.Instruction:
		return v.Op() == lir.Alloca && v.Flags&lir.SwiftError != 0
	}
	return false
}

func isSet(s *lir.AttrSet) bool { return s != nil }

func (c *checker) bundles(in *lir.Instruction) {
	bundles := in.Call().Bundles
	for i, b := range bundles {
		v, ok := b.Operands, true
		switch b.Tag {
		case "deopt", "gc-transition", "gc-live", "preallocated", "clang.arc.attachedcall":
		case "funclet":
			ok = len(v) == 1 && isInstruction(v[0], lir.CatchPad, lir.CleanupPad)
		case "cfguardtarget":
			ok = len(v) == 1
		case "kcfi":
			ok = len(v) == 1 && isI32Constant(v[0])
		case "ptrauth":
			ok = len(v) == 2 && isI32Constant(v[0]) && v[1].Type().IsInt(64)
			c.check(in.CalledFunction() == nil, "a direct call cannot have a ptrauth bundle")
		case "convergencectrl":
			ok = len(v) == 1 && v[0].Type().Kind() == lir.TokenKind
		default:
			continue
		}
		if !ok {
			c.failf("the bundle %q has the wrong operands", b.Tag)
		}
		if slices.ContainsFunc(bundles[:i], func(other lir.Bundle) bool { return other.Tag == b.Tag }) {
			c.failf("a call can have only one bundle %q", b.Tag)
			return
		}
	}
}

func isI32Constant(v lir.Value) bool {
	_, ok := intValue(v)
	return ok && v.Type().IsInt(32)
}

// abiAttrs are the attributes that change how an argument is passed.
var abiAttrs = []lir.AttrKind{
	lir.AttrStructRet, lir.AttrByVal, lir.AttrInAlloca, lir.AttrInReg, lir.AttrStackAlignment, lir.AttrSwiftSelf,
	lir.AttrSwiftAsync, lir.AttrSwiftError, lir.AttrPreallocated, lir.AttrByRef,
}

func (c *checker) mustTail(in *lir.Instruction, intrinsic bool) {
	caller, info := c.body.function, in.Call()
	from, to := caller.ValueType(), in.SourceType()
	c.check(from.IsVariadic() == to.IsVariadic() && from.Result() == to.Result() && caller.Conv == info.Conv,
		"a musttail call must have its caller's result, calling convention and variadic arguments")
	result, ret := in, next(in)
	if isInstruction(ret, lir.BitCast) && ret.Operands()[0] == in {
		result, ret = ret, next(ret)
	}
	if c.check(isInstruction(ret, lir.Ret), "a musttail call must be followed by a return") && len(ret.Operands()) > 0 {
		k, isConstant := ret.Operands()[0].(*lir.Constant)
		c.check(ret.Operands()[0] == result || isConstant && oneOf(k.Kind(), lir.ConstUndef, lir.ConstPoison),
			"the result of a musttail call must be returned")
	}
	if info.Conv == tailCC || info.Conv == swiftTailCC {
		c.check(!from.IsVariadic(), "a musttail call of a tail convention cannot be variadic")
		for _, kind := range []lir.AttrKind{
			lir.AttrInAlloca, lir.AttrInReg, lir.AttrSwiftError, lir.AttrPreallocated, lir.AttrByRef,
		} {
			if hasParam(&caller.Attrs, kind) || hasParam(&info.Attrs, kind) {
				c.failf("a musttail call of the convention %v cannot involve '%v'", info.Conv, kind)
			}
		}
		return
	}
	c.check(intrinsic || slices.Equal(from.Members(), to.Members()),
		"a musttail call must have its caller's parameters")
	for i := range from.Members() {
		ours, theirs := caller.Attrs.Param(i), info.Attrs.Param(i)
		kinds := abiAttrs
		if ours.Has(lir.AttrByVal) || ours.Has(lir.AttrByRef) {
			kinds = append(slices.Clip(kinds), lir.AttrAlignment)
		}
		for _, kind := range kinds {
			a, _ := ours.Get(kind)
			if b, _ := theirs.Get(kind); a.Kind != b.Kind || a.Int != b.Int || a.Type != b.Type {
				c.failf("a musttail call and its caller must agree on '%v' for argument #%d", kind, i)
			}
		}
	}
}
