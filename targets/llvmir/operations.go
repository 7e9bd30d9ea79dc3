package llvmir

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// exportOp exports any operation where the builder stands, and applies its discardable attributes.
func (e *Exporter) exportOp(op *ir.Operation) error {
	if op.Discardable() == nil {
		if err := e.emit(op); err != nil {
			return locate(op, err)
		}
		return nil
	}
	block := e.builder.Block()
	var before *lir.Instruction
	if block != nil {
		before = block.Last()
	}
	if err := e.emit(op); err != nil {
		return locate(op, err)
	}
	instructions := appendAfter(nil, block, before)
	if last := e.builder.Block(); last != block {
		instructions = appendAfter(instructions, last, nil)
	}
	return e.applyAttrs(op, instructions)
}

// appendAfter appends the instructions of block that follow before, or all of them if before is nil.
func appendAfter(dst []*lir.Instruction, block *lir.Block, before *lir.Instruction) []*lir.Instruction {
	if block == nil {
		return dst
	}
	in := block.First()
	if before != nil {
		in = before.Next()
	}
	for ; in != nil; in = in.Next() {
		dst = append(dst, in)
	}
	return dst
}

func (e *Exporter) emit(op *ir.Operation) error {
	if e.located != nil {
		e.setLocation(op.Loc())
	}
	operands := op.Operands()
	if len(operands) > cap(e.operands) {
		e.operands = make([]lir.Value, 2*len(operands))
	}
	args := e.operands[:len(operands)]
	for i := range operands {
		if args[i] = e.Value(operands[i].Value()); args[i] == nil {
			// The verifier allows this in unreachable code and outside functions.
			return op.Errorf("uses operand #%d before its definition", i)
		}
	}
	kind := llvm.KindOf(op)
	if kind == llvm.KindNone {
		if err := checkSuccessors(op); err != nil {
			return err
		}
		return e.exportForeignOp(op)
	}
	t := e.ctx.VoidType()
	if op.NumResults() > 0 {
		var err error
		if t, err = e.Type(op.Result(0).Type()); err != nil {
			return err
		}
	}
	result, err := e.convert(op, kind, args[:len(args):len(args)], t)
	e.builder.FastMath = 0
	if err == nil && op.NumResults() > 0 {
		e.SetValue(op.Result(0), result)
	}
	return err
}

// checkSuccessors refuses a branch of another dialect that does not say what it passes to its successors.
func checkSuccessors(op *ir.Operation) error {
	for i := range op.NumSuccessors() {
		if len(op.Successor(i).Args()) > 0 && op.Info().SuccessorOperands == nil {
			return refuse(op)
		}
	}
	return nil
}

// convert exports an operation of the llvm dialect, given what its operands became and its result type, which may be
// void. It returns the result, if there is one.
func (e *Exporter) convert(op *ir.Operation, kind llvm.Kind, args []lir.Value, t *lir.Type) (lir.Value, error) {
	b := e.builder
	if int(kind) < len(opcodes) && opcodes[kind] != 0 {
		return e.arithmetic(op, kind, args, t)
	}
	switch kind {
	case llvm.KindConstant:
		return e.Constant(llvm.ConstantOp{Operation: op}.Value(), t)
	case llvm.KindZero, llvm.KindNoneToken:
		return e.ctx.Zero(t), nil
	case llvm.KindUndef:
		return e.ctx.Undef(t), nil
	case llvm.KindPoison:
		return e.ctx.Poison(t), nil
	case llvm.KindAddressOf, llvm.KindDSOLocalEquivalent:
		return e.address(op, kind)
	case llvm.KindBlockAddress:
		return e.blockAddress(llvm.BlockAddressOp{Operation: op}.BlockAddr())
	case llvm.KindBlockTag:
		return nil, nil

	case llvm.KindICmp:
		return b.Cmp(intPredicates[llvm.ICmpOp{Operation: op}.Predicate()], args[0], args[1]), nil
	case llvm.KindFCmp:
		view := llvm.FCmpOp{Operation: op}
		b.FastMath = fastMath(view.FastmathFlags())
		return b.Cmp(floatPredicates[view.Predicate()], args[0], args[1]), nil
	case llvm.KindFNeg:
		b.FastMath = fastMath(llvm.FNegOp{Operation: op}.FastmathFlags())
		return b.FNeg(args[0]), nil
	case llvm.KindSelect:
		b.FastMath = fastMath(llvm.SelectOp{Operation: op}.FastmathFlags())
		return b.Select(args[0], args[1], args[2]), nil
	case llvm.KindFreeze:
		return b.Freeze(args[0]), nil
	case llvm.KindVaArg:
		return b.VAArg(args[0], t), nil

	case llvm.KindExtractValue:
		return b.ExtractValue(args[0], e.indexList(llvm.ExtractValueOp{Operation: op}.Position())...), nil
	case llvm.KindInsertValue:
		return b.InsertValue(args[0], args[1], e.indexList(llvm.InsertValueOp{Operation: op}.Position())...), nil
	case llvm.KindExtractElement:
		return b.ExtractElement(args[0], args[1]), nil
	case llvm.KindInsertElement:
		return b.InsertElement(args[0], args[1], args[2]), nil
	case llvm.KindShuffleVector:
		return b.ShuffleVector(args[0], args[1], e.indexList(llvm.ShuffleVectorOp{Operation: op}.Mask())), nil

	case llvm.KindGEP:
		return e.elementPointer(llvm.GEPOp{Operation: op}, args)
	case llvm.KindAlloca:
		return e.alloca(llvm.AllocaOp{Operation: op}, args[0], t)
	case llvm.KindLoad, llvm.KindStore, llvm.KindAtomicRMW, llvm.KindAtomicCmpXchg:
		return e.access(op, kind, args, t)
	case llvm.KindFence:
		view := llvm.FenceOp{Operation: op}
		setSyncScope(b.Fence(lir.Ordering(view.Ordering())), view.Syncscope())
		return nil, nil

	case llvm.KindReturn:
		if len(args) == 0 {
			return b.Ret(nil), nil
		}
		return b.Ret(args[0]), nil
	case llvm.KindUnreachable:
		return b.Unreachable(), nil
	case llvm.KindResume:
		return b.Resume(args[0]), nil
	case llvm.KindLandingpad:
		return b.LandingPad(t, llvm.LandingpadOp{Operation: op}.Cleanup(), args...), nil
	case llvm.KindBr:
		return nil, e.exportMetadata(op, kind, b.Br(e.Successor(op, 0)))
	case llvm.KindCondBr:
		return nil, e.exportMetadata(op, kind, b.CondBr(args[0], e.Successor(op, 0), e.Successor(op, 1)))
	case llvm.KindSwitch:
		return nil, e.exportSwitch(llvm.SwitchOp{Operation: op}, args[0])
	case llvm.KindIndirectBr:
		targets := make([]*lir.Block, op.NumSuccessors())
		for i := range targets {
			targets[i] = e.Successor(op, i)
		}
		return b.IndirectBr(args[0], targets...), nil

	case llvm.KindCall:
		return e.call(llvm.CallOp{Operation: op}, args, t)
	case llvm.KindInvoke:
		return e.invoke(llvm.InvokeOp{Operation: op}, args, t)
	case llvm.KindInlineAsm:
		return e.inlineAsm(llvm.InlineAsmOp{Operation: op}, args, t)
	case llvm.KindCallIntrinsic:
		return e.namedIntrinsic(llvm.CallIntrinsicOp{Operation: op}, args, t)
	}
	switch intrinsic := kind.Intrinsic(); {
	case intrinsic == nil:
		return nil, op.PlainErrorf("LLVM Translation failed for operation: %s", op.Name())
	case intrinsic.Regular:
		return e.regularIntrinsic(op, kind, intrinsic, args, t)
	default:
		return e.specialIntrinsic(op, kind, args, t)
	}
}

// address returns the address of the global that op names.
func (e *Exporter) address(op *ir.Operation, kind llvm.Kind) (lir.Value, error) {
	if kind == llvm.KindDSOLocalEquivalent {
		g, err := e.resolve(llvm.DSOLocalEquivalentOp{Operation: op}.FunctionName())
		if err != nil {
			return nil, err
		}
		return e.ctx.DSOLocalEquivalent(g), nil
	}
	g, err := e.resolve(llvm.AddressOfOp{Operation: op}.GlobalName())
	if err != nil {
		return nil, err
	}
	return g.Addr(), nil
}

// indexList returns the numbers in list. The result is good until the next call.
func (e *Exporter) indexList(list *ir.DenseArrayAttr) []int32 {
	e.indices = e.indices[:0]
	for i := range list.Len() {
		e.indices = append(e.indices, int32(list.Int64(i)))
	}
	return e.indices
}

func (e *Exporter) exportSwitch(op llvm.SwitchOp, v lir.Value) error {
	cases := make([]lir.Case, op.Operation.NumSuccessors()-1)
	seen := make(map[*lir.Constant]bool, len(cases))
	for i := range cases {
		value := e.ctx.Int(op.CaseValues().Bits(i))
		if seen[value] {
			return op.Operation.Errorf("has several cases for the value %v", value.Int())
		}
		seen[value] = true
		cases[i] = lir.Case{Value: value, Target: e.Successor(op.Operation, i+1)}
	}
	return e.exportMetadata(op.Operation, llvm.KindSwitch, e.builder.Switch(v, e.Successor(op.Operation, 0), cases))
}
