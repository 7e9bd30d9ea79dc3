package llvmir

import (
	"fmt"
	"math"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// dynamicIndex stands in the indices of llvm.getelementptr for the next operand.
const dynamicIndex = math.MinInt32

var rmwOps = [...]lir.RMWOp{
	llvm.AtomicBinOpXchg:     lir.RMWXchg,
	llvm.AtomicBinOpAdd:      lir.RMWAdd,
	llvm.AtomicBinOpSub:      lir.RMWSub,
	llvm.AtomicBinOpAnd:      lir.RMWAnd,
	llvm.AtomicBinOpNand:     lir.RMWNand,
	llvm.AtomicBinOpOr:       lir.RMWOr,
	llvm.AtomicBinOpXor:      lir.RMWXor,
	llvm.AtomicBinOpMax:      lir.RMWMax,
	llvm.AtomicBinOpMin:      lir.RMWMin,
	llvm.AtomicBinOpUmax:     lir.RMWUMax,
	llvm.AtomicBinOpUmin:     lir.RMWUMin,
	llvm.AtomicBinOpFadd:     lir.RMWFAdd,
	llvm.AtomicBinOpFsub:     lir.RMWFSub,
	llvm.AtomicBinOpFmax:     lir.RMWFMax,
	llvm.AtomicBinOpFmin:     lir.RMWFMin,
	llvm.AtomicBinOpUincWrap: lir.RMWUIncWrap,
	llvm.AtomicBinOpUdecWrap: lir.RMWUDecWrap,
	llvm.AtomicBinOpUsubCond: lir.RMWUSubCond,
	llvm.AtomicBinOpUsubSat:  lir.RMWUSubSat,
	llvm.AtomicBinOpFmaximum: lir.RMWFMaximum,
	llvm.AtomicBinOpFminimum: lir.RMWFMinimum,
}

func (e *Exporter) elementPointer(op llvm.GEPOp, operands []lir.Value) (lir.Value, error) {
	source, err := e.Type(op.ElemType())
	if err != nil {
		return nil, err
	}
	if err := e.checkSized(source); err != nil {
		return nil, err
	}
	dynamic := operands[1:]
	e.args = e.args[:0]
	for _, index := range e.indexList(op.RawConstantIndices()) {
		if index == dynamicIndex {
			e.args, dynamic = append(e.args, dynamic[0]), dynamic[1:]
		} else {
			e.args = append(e.args, e.i32(int64(index)))
		}
	}
	f := op.NoWrapFlags()
	flags := flagIf(f&llvm.GEPNoWrapFlagsInboundsFlag != 0, lir.InBounds) |
		flagIf(f&llvm.GEPNoWrapFlagsNusw != 0, lir.NUSW) | flagIf(f&llvm.GEPNoWrapFlagsNuw != 0, lir.NUW)
	return e.builder.GEP(source, flags, operands[0], e.args...), nil
}

func (e *Exporter) checkSized(t *lir.Type) error {
	if !e.module.Layout.IsSized(t) {
		return fmt.Errorf("type '%s' has no size, so it cannot be in memory", lltext.TypeString(t))
	}
	return nil
}

func (e *Exporter) alloca(op llvm.AllocaOp, count lir.Value, pointer *lir.Type) (lir.Value, error) {
	t, err := e.Type(op.ElemType())
	if err != nil {
		return nil, err
	}
	if err := e.checkSized(t); err != nil {
		return nil, err
	}
	in := e.builder.Alloca(t, pointer.AddrSpace(), count)
	in.Flags |= flagIf(op.Inalloca(), lir.InAlloca)
	return in, setAlign(&in.Align, op.Alignment())
}

// access exports a load, a store, an atomicrmw or a cmpxchg. The dialect numbers the orderings as lir does.
func (e *Exporter) access(op *ir.Operation, kind llvm.Kind, args []lir.Value, t *lir.Type) (lir.Value, error) {
	if kind == llvm.KindStore {
		t = args[0].Type()
	}
	if err := e.checkSized(t); err != nil {
		return nil, err
	}
	var in *lir.Instruction
	var err error
	switch b := e.builder; kind {
	case llvm.KindLoad:
		view := llvm.LoadOp{Operation: op}
		in = b.Load(t, args[0])
		in.Ordering = lir.Ordering(view.Ordering())
		err = describeAccess(in, view)
	case llvm.KindStore:
		view := llvm.StoreOp{Operation: op}
		in = b.Store(args[0], args[1])
		in.Ordering = lir.Ordering(view.Ordering())
		err = describeAccess(in, view)
	case llvm.KindAtomicRMW:
		view := llvm.AtomicRMWOp{Operation: op}
		in = b.AtomicRMW(rmwOps[view.BinOp()], args[0], args[1], lir.Ordering(view.Ordering()))
		err = describeAccess(in, view)
	default:
		view := llvm.AtomicCmpXchgOp{Operation: op}
		in = b.CmpXchg(args[0], args[1], args[2], lir.Ordering(view.SuccessOrdering()), lir.Ordering(view.FailureOrdering()))
		in.Flags |= flagIf(view.Weak(), lir.WeakExchange)
		err = describeAccess(in, view)
	}
	if err != nil {
		return nil, err
	}
	return in, e.exportMetadata(op, kind, in)
}

// accessView is what the views of the operations that access memory have in common.
type accessView interface {
	Alignment() int64
	Volatile() bool
	Syncscope() string
}

func describeAccess(in *lir.Instruction, op accessView) error {
	in.Flags |= flagIf(op.Volatile(), lir.Volatile)
	setSyncScope(in, op.Syncscope())
	return setAlign(&in.Align, op.Alignment())
}

func setSyncScope(in *lir.Instruction, scope string) {
	if scope != "" {
		in.SetSyncScope(scope)
	}
}
