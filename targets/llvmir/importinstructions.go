package llvmir

import (
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// kindsByOpcode holds the operations that have just the operands of their instruction.
var kindsByOpcode = [lir.Freeze + 1]llvm.Kind{
	lir.Ret: llvm.KindReturn, lir.Resume: llvm.KindResume, lir.Unreachable: llvm.KindUnreachable,

	lir.FNeg: llvm.KindFNeg, lir.Add: llvm.KindAdd, lir.FAdd: llvm.KindFAdd, lir.Sub: llvm.KindSub,
	lir.FSub: llvm.KindFSub, lir.Mul: llvm.KindMul, lir.FMul: llvm.KindFMul, lir.UDiv: llvm.KindUDiv,
	lir.SDiv: llvm.KindSDiv, lir.FDiv: llvm.KindFDiv, lir.URem: llvm.KindURem, lir.SRem: llvm.KindSRem,
	lir.FRem: llvm.KindFRem, lir.Shl: llvm.KindShl, lir.LShr: llvm.KindLShr, lir.AShr: llvm.KindAShr,
	lir.And: llvm.KindAnd, lir.Or: llvm.KindOr, lir.Xor: llvm.KindXOr,

	lir.Trunc: llvm.KindTrunc, lir.ZExt: llvm.KindZExt, lir.SExt: llvm.KindSExt, lir.FPToUI: llvm.KindFPToUI,
	lir.FPToSI: llvm.KindFPToSI, lir.UIToFP: llvm.KindUIToFP, lir.SIToFP: llvm.KindSIToFP,
	lir.FPTrunc: llvm.KindFPTrunc, lir.FPExt: llvm.KindFPExt, lir.PtrToInt: llvm.KindPtrToInt,
	lir.IntToPtr: llvm.KindIntToPtr, lir.BitCast: llvm.KindBitcast, lir.AddrSpaceCast: llvm.KindAddrSpaceCast,
	// A ptrtoint gives the same number, and only promises less about what escapes.
	lir.PtrToAddr: llvm.KindPtrToInt,

	lir.Alloca: llvm.KindAlloca, lir.Load: llvm.KindLoad, lir.Store: llvm.KindStore, lir.GetElementPtr: llvm.KindGEP,
	lir.Fence: llvm.KindFence, lir.CmpXchg: llvm.KindAtomicCmpXchg, lir.AtomicRMW: llvm.KindAtomicRMW,

	lir.ICmp: llvm.KindICmp, lir.FCmp: llvm.KindFCmp, lir.Select: llvm.KindSelect, lir.VAArg: llvm.KindVaArg,
	lir.ExtractElement: llvm.KindExtractElement, lir.InsertElement: llvm.KindInsertElement,
	lir.ShuffleVector: llvm.KindShuffleVector, lir.ExtractValue: llvm.KindExtractValue,
	lir.InsertValue: llvm.KindInsertValue, lir.LandingPad: llvm.KindLandingpad, lir.Freeze: llvm.KindFreeze,
}

// Begin starts the operation that stands for the instruction at hand. The state has its location and, unless that is
// void, its result type.
func (im *Importer) Begin(info *ir.OpInfo) *ir.OpState {
	s := &im.state
	s.Reset(info, im.instructionLocation())
	if t := im.instruction.Type(); t.Kind() != lir.VoidKind {
		s.Types = append(s.Types, im.Type(t))
	}
	return s
}

func (im *Importer) instructionLocation() ir.Location {
	if loc := im.instruction.Loc; loc != nil {
		return im.location(loc.Resolved())
	}
	return ir.Location{}
}

// Finish adds the metadata of the instruction at hand to the state of [Importer.Begin], and makes the operation. Its
// result, if it has one, is from then on the value of the instruction.
func (im *Importer) Finish() *ir.Operation {
	s, in := &im.state, im.instruction
	if in.HasMetadata() {
		kind := llvm.KindNone
		if s.Info.Dialect() == im.dialect {
			kind = llvm.Kind(s.Info.Index())
		}
		im.fail(im.instructionMetadata(s, kind, in))
	}
	return im.create()
}

func (im *Importer) create() *ir.Operation {
	op := im.builder.Create(&im.state)
	if op.NumResults() > 0 {
		im.locals[im.instruction.Index()] = op.Result(0)
	}
	return op
}

func (im *Importer) importInstruction(in *lir.Instruction) {
	switch in.Op() {
	case lir.Phi:
		im.importPhi(in)
		return
	case lir.Call:
		im.importCall(in)
		return
	case lir.Invoke:
		im.importInvoke(in)
		return
	case lir.CallBr, lir.CleanupPad, lir.CleanupRet, lir.CatchPad, lir.CatchRet, lir.CatchSwitch:
		im.fail(fmt.Errorf("unhandled instruction: the llvm dialect has no '%v'", in.Op()))
		return
	case lir.Br:
		im.importBranch(in)
		return
	case lir.Switch:
		im.beginSwitch(in.Operands())
	case lir.IndirectBr:
		im.beginIndirectBranch(in.Operands())
	case lir.GetElementPtr:
		s := im.Begin(im.info(llvm.KindGEP))
		im.finishPlain(s, in, addElementPointer(im, s, make([]int32, 0, 16), in.SourceType(), in.Operands()))
		return
	default:
		s := im.Begin(im.info(kindsByOpcode[in.Op()]))
		im.addOperands(s, in.Operands())
		im.finishPlain(s, in, in.Indices())
		return
	}
	im.Finish()
}

// finishPlain makes an operation of kindsByOpcode, with the attributes of an earlier one if their instructions are alike.
func (im *Importer) finishPlain(s *ir.OpState, in *lir.Instruction, indices []int32) {
	im.finishAlike(s, in, indices, func() { im.describe(s, kindsByOpcode[in.Op()], in, indices) })
}

// finishAlike makes an operation whose attributes follow from its [memoKey]. It calls describe unless they are known.
func (im *Importer) finishAlike(s *ir.OpState, in *lir.Instruction, indices []int32, describe func()) {
	var key memoKey
	hash, memorable := im.fillKey(&key, in, indices)
	memo := im.memos.at(hash)
	if memorable && memo.key.equal(&key) {
		s.Properties = memo.properties
		im.create()
		return
	}
	losses := len(im.lost)
	describe()
	if op := im.Finish(); memorable && len(im.lost) == losses {
		im.memos.replace(memo, propertiesMemo{key, op.Properties()})
	}
}

func (im *Importer) addOperands(s *ir.OpState, operands []lir.Value) {
	for _, operand := range operands {
		s.Operands = append(s.Operands, im.Value(operand))
	}
}

// describe sets the attributes of an operation in kindsByOpcode. The dialect numbers the orderings as lir does.
func (im *Importer) describe(s *ir.OpState, kind llvm.Kind, in *lir.Instruction, indices []int32) {
	switch kind {
	case llvm.KindGEP:
		im.describeElementPointer(s, in.SourceType(), in.Flags, indices)
	case llvm.KindICmp:
		im.setEnum(s, llvm.SlotICmpPredicate, uint64(slices.Index(intPredicates[:], in.Predicate)))
		if in.Flags&lir.SameSign != 0 {
			im.dropped(s, "samesign")
		}
	case llvm.KindFCmp:
		im.setEnum(s, llvm.SlotFCmpPredicate, uint64(slices.Index(floatPredicates[:], in.Predicate)))
		s.SetSlot(llvm.SlotFCmpFastmathFlags, im.fastMathAttr(in.Flags))
	case llvm.KindAlloca:
		s.SetSlot(llvm.SlotAllocaElemType, im.typeAttr(in.SourceType()))
		im.setAlignment(s, llvm.SlotAllocaAlignment, in.Align)
		im.setUnit(s, llvm.SlotAllocaInalloca, in.Flags&lir.InAlloca != 0)
		if in.Flags&lir.SwiftError != 0 {
			im.dropped(s, "swifterror")
		}
	case llvm.KindLoad:
		im.describeAccess(s, in, llvm.SlotLoadAlignment, llvm.SlotLoadVolatile, llvm.SlotLoadOrdering, llvm.SlotLoadSyncscope)
	case llvm.KindStore:
		im.describeAccess(s, in,
			llvm.SlotStoreAlignment, llvm.SlotStoreVolatile, llvm.SlotStoreOrdering, llvm.SlotStoreSyncscope)
	case llvm.KindAtomicRMW:
		im.describeAccess(s, in,
			llvm.SlotAtomicRMWAlignment, llvm.SlotAtomicRMWVolatile, llvm.SlotAtomicRMWOrdering, llvm.SlotAtomicRMWSyncscope)
		im.setEnum(s, llvm.SlotAtomicRMWBinOp, uint64(slices.Index(rmwOps[:], in.RMW)))
	case llvm.KindAtomicCmpXchg:
		im.describeAccess(s, in, llvm.SlotAtomicCmpXchgAlignment, llvm.SlotAtomicCmpXchgVolatile,
			llvm.SlotAtomicCmpXchgSuccessOrdering, llvm.SlotAtomicCmpXchgSyncscope)
		im.setEnum(s, llvm.SlotAtomicCmpXchgFailureOrdering, uint64(in.FailureOrdering))
		im.setUnit(s, llvm.SlotAtomicCmpXchgWeak, in.Flags&lir.WeakExchange != 0)
	case llvm.KindFence:
		im.setEnum(s, llvm.SlotFenceOrdering, uint64(in.Ordering))
		im.setString(s, llvm.SlotFenceSyncscope, in.SyncScope())
	case llvm.KindExtractValue:
		s.SetSlot(llvm.SlotExtractValuePosition, im.positionAttr(indices))
	case llvm.KindInsertValue:
		s.SetSlot(llvm.SlotInsertValuePosition, im.positionAttr(indices))
	case llvm.KindShuffleVector:
		s.SetSlot(llvm.SlotShuffleVectorMask, im.ctx.I32Array(indices...))
	case llvm.KindLandingpad:
		im.setUnit(s, llvm.SlotLandingpadCleanup, in.Flags&lir.Cleanup != 0)
	default:
		if in.Op() == lir.PtrToAddr {
			im.dropped(s, "ptrtoaddr")
		}
		im.setFlags(s, kind, in.Flags)
	}
}

// describeAccess sets what all operations that access memory have, given their slots for it.
func (im *Importer) describeAccess(s *ir.OpState, in *lir.Instruction, alignment, volatile, ordering, scope int) {
	im.setAlignment(s, alignment, in.Align)
	im.setUnit(s, volatile, in.Flags&lir.Volatile != 0)
	if in.Ordering != lir.NotAtomic {
		im.setEnum(s, ordering, uint64(in.Ordering))
		im.setString(s, scope, in.SyncScope())
	}
}

func (im *Importer) positionAttr(path []int32) ir.Attribute {
	im.bytes = im.bytes[:0]
	for _, index := range path {
		im.bytes = binary.LittleEndian.AppendUint64(im.bytes, uint64(uint32(index)))
	}
	return ir.NewDenseArray(im.ctx.Int(64), im.bytes)
}

// addElementPointer adds the operands of an llvm.getelementptr to s, and appends its raw indices to raw. Only an index
// into a struct is held as a number, but like mlir-translate it makes a constant for that too.
func addElementPointer[V lir.Value](im *Importer, s *ir.OpState, raw []int32, source *lir.Type, operands []V) []int32 {
	s.Operands = append(s.Operands, im.Value(operands[0]))
	var indexed *lir.Type
	for _, operand := range operands[1:] {
		v := im.Value(operand)
		if indexed != nil && indexed.Kind() == lir.StructKind {
			field := im.fieldIndex(operand)
			raw, indexed = append(raw, int32(field)), indexed.At(field)
			continue
		}
		raw, s.Operands = append(raw, llvm.DynamicIndex), append(s.Operands, v)
		if indexed == nil {
			indexed = source
		} else {
			indexed = indexed.Elem()
		}
	}
	return raw
}

func (im *Importer) describeElementPointer(s *ir.OpState, source *lir.Type, flags lir.Flags, raw []int32) {
	s.SetSlot(llvm.SlotGEPRawConstantIndices, im.ctx.I32Array(raw...))
	s.SetSlot(llvm.SlotGEPElemType, im.typeAttr(source))
	var value llvm.GEPNoWrapFlags
	if flags&lir.InBounds != 0 {
		value |= llvm.GEPNoWrapFlagsInbounds
	}
	if flags&lir.NUSW != 0 {
		value |= llvm.GEPNoWrapFlagsNusw
	}
	if flags&lir.NUW != 0 {
		value |= llvm.GEPNoWrapFlagsNuw
	}
	im.setEnum(s, llvm.SlotGEPNoWrapFlags, uint64(value))
}

// fieldIndex returns the number that an index into a struct is, or is a splat of.
func (im *Importer) fieldIndex(index lir.Value) uint64 {
	k, _ := index.(*lir.Constant)
	if k != nil && k.Type().Kind() == lir.VectorKind {
		k = im.module.Context().SplatValue(k)
	}
	if k == nil || k.Kind() != lir.ConstInt {
		im.fail(errors.New("an index into a struct must be a constant"))
		return 0
	}
	return k.Int().Uint64()
}
