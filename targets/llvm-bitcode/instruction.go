package bitcode

import "github.com/goir-dev/goir/targets/llvmir/lir"

// instruction builds the record of in, and returns its code.
func (w *functionWriter) instruction(in *lir.Instruction) uint64 {
	op, operands := in.Op(), in.Operands()
	switch {
	case op.IsBinary():
		w.typed(operands[0])
		w.relative(operands[1])
		w.add(operatorCodes[op])
		w.flags(in.Flags)
		return funcBinary
	case op.IsCast():
		w.typed(operands[0])
		w.add(w.typeID(in.Type()), operatorCodes[op])
		w.flags(in.Flags)
		return funcCast
	case in.Call() != nil:
		return w.call(in)
	case op.IsTerminator():
		return w.terminator(in)
	}
	switch op {
	case lir.FNeg:
		w.typed(operands[0])
		w.add(0)
		w.flags(in.Flags)
		return funcUnary
	case lir.ICmp, lir.FCmp:
		w.typed(operands[0])
		w.relative(operands[1])
		w.add(uint64(in.Predicate))
		w.flags(in.Flags)
		return funcCmp
	case lir.Select:
		w.typed(operands[1])
		w.relative(operands[2])
		w.typed(operands[0])
		w.flags(in.Flags)
		return funcSelect
	case lir.Phi:
		w.add(w.typeID(in.Type()))
		for i := 0; i < len(operands); i += 2 {
			w.add(signed(int64(w.next-w.valueID(operands[i]))), w.valueID(operands[i+1]))
		}
		w.flags(in.Flags)
		return funcPhi
	case lir.GetElementPtr:
		w.add(gepFlags(in.Flags), w.typeID(in.SourceType()))
		w.typed(operands...)
		return funcGEP
	case lir.ExtractValue, lir.InsertValue:
		w.typed(operands...)
		for _, index := range in.Indices() {
			w.add(uint64(uint32(index)))
		}
		return either(op == lir.ExtractValue, funcExtractValue, funcInsertValue)
	case lir.ExtractElement:
		w.typed(operands...)
		return funcExtractElement
	case lir.InsertElement:
		w.typed(operands[0])
		w.relative(operands[1])
		w.typed(operands[2])
		return funcInsertElement
	case lir.ShuffleVector:
		w.typed(operands[0])
		w.relative(operands[1])
		w.typed(w.masks[in])
		return funcShuffle
	case lir.Freeze:
		w.typed(operands[0])
		return funcFreeze
	case lir.VAArg:
		w.withType(operands[0])
		w.add(w.typeID(in.Type()))
		return funcVAArg
	case lir.LandingPad:
		w.add(w.typeID(in.Type()), has(in.Flags, lir.Cleanup), uint64(len(operands)))
		for _, clause := range operands {
			w.add(bit(clause.Type().Kind() == lir.ArrayKind))
			w.typed(clause)
		}
		return funcLandingPad
	case lir.CatchPad, lir.CleanupPad:
		w.relative(operands[0])
		w.add(uint64(len(operands) - 1))
		w.typed(operands[1:]...)
		return either(op == lir.CatchPad, funcCatchPad, funcCleanupPad)
	}
	return w.memoryAccess(in)
}

func either(first bool, a, b uint64) uint64 {
	if first {
		return a
	}
	return b
}

// withType adds the type of v, and then v.
func (w *functionWriter) withType(v lir.Value) {
	w.add(w.typeID(v.Type()))
	w.relative(v)
}

// atomic adds the ordering and the scope of an instruction, and reports whether it has any.
func (w *functionWriter) atomic(in *lir.Instruction) bool {
	if in.Ordering == lir.NotAtomic {
		return false
	}
	w.add(orderingCodes[in.Ordering], w.syncScopes.numbers[in.SyncScope()])
	return true
}

func (w *functionWriter) mustBeAtomic(in *lir.Instruction) {
	if !w.atomic(in) {
		w.failf("has a '%s' without an ordering", in.Op())
	}
}

func (w *functionWriter) memoryAccess(in *lir.Instruction) uint64 {
	operands, align, volatile := in.Operands(), alignCode(in.Align), has(in.Flags, lir.Volatile)
	switch in.Op() {
	case lir.Alloca:
		w.add(w.typeID(in.SourceType()), w.typeID(operands[0].Type()), w.valueID(operands[0]))
		// The alignment outgrew its five bits, and goes on above the flags.
		w.add(align&31|align>>5<<8|allocaExplicitType|has(in.Flags, lir.InAlloca)*allocaInAlloca|
			has(in.Flags, lir.SwiftError)*allocaSwiftError, uint64(in.Type().AddrSpace()))
		return funcAlloca
	case lir.Load:
		w.typed(operands[0])
		w.add(w.typeID(in.Type()), align, volatile)
		return either(w.atomic(in), funcAtomicLoad, funcLoad)
	case lir.Store:
		w.typed(operands[1], operands[0])
		w.add(align, volatile)
		return either(w.atomic(in), funcAtomicStore, funcStore)
	case lir.CmpXchg:
		w.typed(operands[:2]...)
		w.relative(operands[2])
		w.add(volatile)
		w.mustBeAtomic(in)
		w.add(orderingCodes[in.FailureOrdering], has(in.Flags, lir.WeakExchange), align)
		return funcCmpXchg
	case lir.AtomicRMW:
		w.typed(operands...)
		w.add(rmwCodes[in.RMW], volatile)
		w.mustBeAtomic(in)
		w.add(align)
		return funcAtomicRMW
	case lir.Fence:
		w.mustBeAtomic(in)
		return funcFence
	}
	w.failf("has the instruction '%s', which bitcode does not know", in.Op())
	return funcUnreachable
}

func (w *functionWriter) terminator(in *lir.Instruction) uint64 {
	switch op, operands := in.Op(), in.Operands(); op {
	case lir.Ret, lir.Resume:
		w.typed(operands...)
		return either(op == lir.Ret, funcRet, funcResume)
	case lir.Br:
		if len(operands) == 1 {
			w.absolute(operands[0])
		} else {
			w.absolute(operands[1:]...)
			w.relative(operands[0])
		}
		return funcBr
	case lir.Switch, lir.IndirectBr:
		w.withType(operands[0])
		w.absolute(operands[1:]...)
		return either(op == lir.Switch, funcSwitch, funcIndirectBr)
	case lir.CatchRet, lir.CleanupRet:
		w.relative(operands[0])
		w.absolute(operands[1:]...)
		return either(op == lir.CatchRet, funcCatchRet, funcCleanupRet)
	case lir.CatchSwitch:
		w.relative(operands[0])
		w.add(uint64(len(operands)-1) - has(in.Flags, lir.HasUnwind))
		w.absolute(operands[1:]...)
		return funcCatchSwitch
	}
	return funcUnreachable
}

// call writes the bundles of a call, an invoke or a callbr, builds its own record, and returns the code.
func (w *functionWriter) call(in *lir.Instruction) uint64 {
	info, args := in.Call(), in.Args()
	for _, bundle := range info.Bundles {
		w.bundle(bundle)
	}
	w.add(w.attrListID(&info.Attrs))
	code, conv := uint64(funcCall), uint64(info.Conv)
	switch successors := in.Operands()[len(args) : len(in.Operands())-1]; in.Op() {
	case lir.Call:
		w.add(conv<<1 | callExplicitType | tailCodes[info.Tail] | has(in.Flags, lir.FastMath)*callFastMath)
		w.flags(in.Flags & lir.FastMath)
	case lir.Invoke:
		code = funcInvoke
		w.add(conv | invokeExplicitType)
		w.absolute(successors...)
	case lir.CallBr:
		code = funcCallBr
		w.add(conv<<1|callExplicitType, w.valueID(successors[0]), uint64(len(successors)-1))
		w.absolute(successors[1:]...)
	}
	signature := in.SourceType()
	w.add(w.typeID(signature))
	if asm, ok := in.Callee().(*lir.InlineAsm); ok {
		w.add(w.next - uint64(len(w.globalList)) - w.assemblies.numbers[assembly{*asm, signature}])
	} else {
		w.typed(in.Callee())
	}
	for i, arg := range args {
		switch params := signature.Members(); {
		case i >= len(params):
			w.typed(arg)
		case params[i].Kind() == lir.LabelKind:
			w.absolute(arg)
		default:
			w.relative(arg)
		}
	}
	return code
}

func (w *functionWriter) bundle(b lir.Bundle) {
	w.add(w.bundleTags.numbers[b.Tag])
	for _, v := range b.Operands {
		if _, ok := v.(*lir.MetadataValue); ok {
			w.add(bundleMetadata)
			w.relative(v)
		} else {
			w.typed(v)
		}
	}
	w.emit(funcBundle)
}
