package llvmir

import (
	"errors"
	"fmt"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// calleeSlots says where llvm.call and llvm.invoke have the attributes that they share.
type calleeSlots struct{ callee, varCalleeType, convention, argAttrs, resultAttrs int }

var (
	calleeSlotsOfCall = calleeSlots{
		llvm.SlotCallCallee, llvm.SlotCallVarCalleeType, llvm.SlotCallCConv, llvm.SlotCallArgAttrs, llvm.SlotCallResAttrs,
	}
	calleeSlotsOfInvoke = calleeSlots{
		llvm.SlotInvokeCallee, llvm.SlotInvokeVarCalleeType, llvm.SlotInvokeCConv,
		llvm.SlotInvokeArgAttrs, llvm.SlotInvokeResAttrs,
	}
)

func (im *Importer) importCall(in *lir.Instruction) {
	if asm, ok := in.Callee().(*lir.InlineAsm); ok {
		im.importInlineAsm(in, asm)
		return
	}
	if callee := in.CalledFunction(); callee != nil && isReserved(callee) {
		done, err := im.importIntrinsic(in, callee)
		if im.fail(err); done || err != nil {
			return
		}
	}
	s := im.Begin(im.info(llvm.KindCall))
	if callee := in.CalledFunction(); callee != nil && !in.HasMetadata() && len(in.Call().Bundles) == 0 {
		im.importPlainCall(s, in, callee)
	} else {
		im.finishCall(s, in)
	}
}

// importPlainCall imports a call of a function by its name and with its type, from an earlier one where it can.
func (im *Importer) importPlainCall(s *ir.OpState, in *lir.Instruction, callee *lir.Function) {
	im.addOperands(s, in.Args())
	same := im.callees.at(uint32(callee.Addr().ID()) * memoMultiplier)
	if same.callee == callee && same.like.suits(in) {
		s.Properties = same.properties
		im.loseAll(same.like.lost)
		im.create()
		return
	}
	var op *ir.Operation
	entry := im.calls.at(callFormHash(in, callee))
	if like := *entry; like != nil && like.suits(in) && like.suitsCallee(callee) {
		for slot := range like.op.Info().Def.Attrs {
			s.Slots = append(s.Slots, like.op.Slot(slot))
		}
		s.Attrs = append(s.Attrs, like.op.Discardable().Entries()...)
		s.SetSlot(llvm.SlotCallCallee, im.symbol(&callee.Global))
		im.loseAll(like.lost)
		op = im.create()
	} else {
		losses, attrs := len(im.lost), in.Call().Attrs
		attrs.Params = slices.Clone(attrs.Params) // The storage of a deferred body serves the next.
		s.Operands = s.Operands[:0]
		op = im.finishCall(s, in)
		im.calls.replace(entry, &callMemo{formOf(in), attrs, callee, op, slices.Clone(im.lost[losses:])})
	}
	im.callees.replace(same, calleeMemo{callee, *entry, op.Properties()})
}

func (im *Importer) finishCall(s *ir.OpState, in *lir.Instruction) *ir.Operation {
	im.addCallee(s, llvm.KindCall, &calleeSlotsOfCall)
	if in.Flags&lir.FastMath != 0 {
		s.SetSlot(llvm.SlotCallFastmathFlags, im.fastMathAttr(in.Flags))
	}
	if tail := in.Call().Tail; tail != lir.TailUnspecified {
		im.setEnum(s, llvm.SlotCallTailCallKind, uint64(tail))
	}
	arguments := int32(len(s.Operands))
	s.SetOperandSegments(arguments, im.addBundles(s))
	return im.Finish()
}

func (im *Importer) importInvoke(in *lir.Instruction) {
	if _, ok := in.Callee().(*lir.InlineAsm); ok {
		im.fail(errors.New("invoke of inline assembly is not supported"))
		return
	}
	successors := in.Operands()[len(in.Args()):]
	normal, unwind := successors[0].(*lir.Block), successors[1]
	s := im.Begin(im.info(llvm.KindInvoke))
	im.addCallee(s, llvm.KindInvoke, &calleeSlotsOfInvoke)
	arguments := int32(len(s.Operands))

	// The constants for the unwind destination are made first.
	im.addSuccessor(s, unwind)
	s.Operands, s.Successors = s.Operands[:arguments], s.Successors[:0]
	var passed int32
	var detour *ir.Block // An operation cannot pass its own result, so a block in between does.
	if im.passesResult(in, normal) {
		target := im.flow.blocks[normal.Index()]
		detour = im.builder.NewBlock()
		target.Region().Insert(detour, target)
		s.Successors = append(s.Successors, detour)
	} else {
		passed = im.addSuccessor(s, normal)
	}
	s.SetOperandSegments(arguments, passed, im.addSuccessor(s, unwind), im.addBundles(s))
	op := im.Finish()
	if detour != nil {
		s.Reset(im.info(llvm.KindBr), op.Loc())
		im.addSuccessor(s, normal)
		im.builder.AtEnd(detour)
		im.builder.Create(s)
	}
}

// passesResult reports whether a phi of the normal destination of an invoke takes its result.
func (im *Importer) passesResult(invoke *lir.Instruction, normal *lir.Block) bool {
	for phi := normal.First(); phi.Op() == lir.Phi; phi = phi.Next() {
		if im.flow.incomingValue(phi) == lir.Value(invoke) {
			return true
		}
	}
	return false
}

// addCallee adds the callee, the arguments and the attributes of the call or invoke at hand.
func (im *Importer) addCallee(s *ir.OpState, kind llvm.Kind, slots *calleeSlots) {
	in := im.instruction
	signature, named := in.SourceType(), namedCallee(in)
	mismatched := named != nil && !im.canCall(in, named.ValueType())
	switch {
	case named == nil:
		s.Operands = append(s.Operands, im.Value(in.Callee()))
	case mismatched:
		im.warnf("incompatible call and callee types: '%v' and '%v'", im.Type(signature), im.Type(named.ValueType()))
		address := ir.OpState{Info: im.info(llvm.KindAddressOf), Loc: s.Loc, Types: []ir.Type{im.Type(named.Addr().Type())}}
		address.SetSlot(llvm.SlotAddressOfGlobalName, im.symbol(named))
		s.Operands = append(s.Operands, im.builder.Create(&address).Result(0))
	default:
		s.SetSlot(slots.callee, im.symbol(named))
		signature = named.ValueType()
	}
	im.addOperands(s, in.Args())
	if signature.IsVariadic() {
		s.SetSlot(slots.varCalleeType, im.typeAttr(signature))
	}
	im.setConvention(s, slots.convention, in.Call().Conv)
	im.fail(im.callAttrs(s, kind, in))
}

// namedCallee returns the function or ifunc that is called, or nil.
func namedCallee(in *lir.Instruction) *lir.Global {
	if k, ok := in.Callee().(*lir.Constant); ok {
		if g := k.Global(); g.AsFunction() != nil || g.AsAlias() != nil && g.AsAlias().IsIFunc() {
			return g
		}
	}
	return nil
}

// canCall reports whether a call can name a callee of the given type.
func (im *Importer) canCall(in *lir.Instruction, callee *lir.Type) bool {
	call := in.SourceType()
	if call == callee {
		return true
	}
	if callee.Kind() != lir.FuncKind {
		return false
	}
	params, same := callee.Members(), func(a, b *lir.Type) bool { return im.Type(a) == im.Type(b) }
	if len(call.Members()) < len(params) || !callee.IsVariadic() && len(in.Args()) != len(params) {
		return false
	}
	return same(call.Result(), callee.Result()) && slices.EqualFunc(call.Members()[:len(params)], params, same)
}

// addBundles appends the operands of the bundles of the call at hand to s, and sets op_bundle_sizes and op_bundle_tags.
// It returns the number of operands that it added.
func (im *Importer) addBundles(s *ir.OpState) int32 {
	var sizes []int32
	var tags []ir.Attribute
	before := len(s.Operands)
	for _, bundle := range im.instruction.Call().Bundles {
		im.addOperands(s, bundle.Operands)
		sizes, tags = append(sizes, int32(len(bundle.Operands))), append(tags, im.ctx.Str(bundle.Tag))
	}
	s.SetAttr("op_bundle_sizes", im.ctx.I32Array(sizes...))
	if len(tags) > 0 {
		s.SetAttr("op_bundle_tags", im.ctx.Array(tags...))
	}
	return int32(len(s.Operands) - before)
}

func (im *Importer) importInlineAsm(in *lir.Instruction, asm *lir.InlineAsm) {
	if bundles := in.Call().Bundles; len(bundles) > 0 {
		im.fail(fmt.Errorf("llvm.inline_asm has no place for the operand bundle %q", bundles[0].Tag))
	}
	s := im.Begin(im.info(llvm.KindInlineAsm))
	s.Types = append(s.Types[:0], im.Type(in.Type())) // mlir-translate gives it a result even if that is void.
	im.addOperands(s, in.Args())
	s.SetSlot(llvm.SlotInlineAsmAsmString, im.ctx.Str(asm.Asm))
	s.SetSlot(llvm.SlotInlineAsmConstraints, im.ctx.Str(asm.Constraints))
	im.setUnit(s, llvm.SlotInlineAsmHasSideEffects, asm.SideEffect)
	im.setUnit(s, llvm.SlotInlineAsmIsAlignStack, asm.AlignStack)
	im.setEnum(s, llvm.SlotInlineAsmTailCallKind, uint64(in.Call().Tail))
	dialect := llvm.AsmDialectADATT
	if asm.Intel {
		dialect = llvm.AsmDialectADIntel
	}
	im.setEnum(s, llvm.SlotInlineAsmAsmDialect, uint64(dialect))
	if asm.Unwinds {
		s.SetAttr(keptUnwind, im.ctx.Unit())
	}
	if in.Flags&lir.FastMath != 0 {
		im.dropped(s, "fast-math flags")
	}
	im.fail(im.callAttrs(s, llvm.KindInlineAsm, in))
	im.Finish()
}
