package llvmir

import (
	"fmt"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

var roundingModes = [...]string{
	llvm.RoundingModeTowardZero:        "round.towardzero",
	llvm.RoundingModeNearestTiesToEven: "round.tonearest",
	llvm.RoundingModeTowardPositive:    "round.upward",
	llvm.RoundingModeTowardNegative:    "round.downward",
	llvm.RoundingModeNearestTiesToAway: "round.tonearestaway",
	llvm.RoundingModeDynamic:           "round.dynamic",
}

var exceptionBehaviors = [...]string{
	llvm.FPExceptionBehaviorIgnore:  "fpexcept.ignore",
	llvm.FPExceptionBehaviorMayTrap: "fpexcept.maytrap",
	llvm.FPExceptionBehaviorStrict:  "fpexcept.strict",
}

// specialIntrinsic exports the intrinsic operations that the dialect's table cannot describe.
func (e *Exporter) specialIntrinsic(op *ir.Operation, kind llvm.Kind, args []lir.Value, t *lir.Type) (lir.Value, error) {
	name := kind.Intrinsic().Name
	switch kind {
	case llvm.KindDbgDeclare, llvm.KindDbgValue, llvm.KindDbgLabel:
		return nil, e.exportDebugRecord(op, args)
	case llvm.KindNoAliasScopeDecl:
		scopes, err := e.aliasScopeList([]ir.Attribute{llvm.NoAliasScopeDeclOp{Operation: op}.ScopeAttr()})
		if err != nil {
			return nil, err
		}
		return e.CallIntrinsic(name, t, e.ctx.MetadataValue(scopes))

	case llvm.KindConstrainedFPExtIntr:
		return e.callStrict(name, t, args[0], e.exceptionBehavior(llvm.ConstrainedFPExtIntrOp{Operation: op}))
	case llvm.KindConstrainedFPTruncIntr:
		return e.roundingCast(name, llvm.ConstrainedFPTruncIntrOp{Operation: op}, args[0], t)
	case llvm.KindConstrainedSIToFP:
		return e.roundingCast(name, llvm.ConstrainedSIToFPOp{Operation: op}, args[0], t)
	case llvm.KindConstrainedUIToFP:
		return e.roundingCast(name, llvm.ConstrainedUIToFPOp{Operation: op}, args[0], t)

	case llvm.KindMaskedLoad:
		in, err := e.callAligned(name, t, e.withPassThrough(args, t), 0, llvm.MaskedLoadOp{Operation: op}.Alignment())
		if err != nil {
			return nil, err
		}
		return in, e.exportMetadata(op, kind, in)
	case llvm.KindMaskedGather:
		return e.callAligned(name, t, e.withPassThrough(args, t), 0, llvm.MaskedGatherOp{Operation: op}.Alignment())
	case llvm.KindMaskedStore:
		return e.callAligned(name, t, args, 1, llvm.MaskedStoreOp{Operation: op}.Alignment())
	case llvm.KindMaskedScatter:
		return e.callAligned(name, t, args, 1, llvm.MaskedScatterOp{Operation: op}.Alignment())

	case llvm.KindMatrixColumnMajorLoad:
		view := llvm.MatrixColumnMajorLoadOp{Operation: op}
		args = append(args, e.ctx.Bool(view.IsVolatile()), e.i32(view.Rows()), e.i32(view.Columns()))
		return e.callAligned(name, t, args, 0, e.elementAlignment(t))
	case llvm.KindMatrixColumnMajorStore:
		view := llvm.MatrixColumnMajorStoreOp{Operation: op}
		args = append(args, e.ctx.Bool(view.IsVolatile()), e.i32(view.Rows()), e.i32(view.Columns()))
		return e.callAligned(name, t, args, 1, e.elementAlignment(args[0].Type()))
	case llvm.KindMatrixMultiply:
		view := llvm.MatrixMultiplyOp{Operation: op}
		args = append(args, e.i32(view.LhsRows()), e.i32(view.LhsColumns()), e.i32(view.RhsColumns()))
		return e.CallIntrinsic(name, t, args...)
	case llvm.KindMatrixTranspose:
		view := llvm.MatrixTransposeOp{Operation: op}
		return e.CallIntrinsic(name, t, args[0], e.i32(view.Rows()), e.i32(view.Columns()))
	}
	return nil, op.PlainErrorf("LLVM Translation failed for operation: %s", op.Name())
}

// constrainedView is the view of a constrained floating-point operation, and roundingView that of one that rounds.
type (
	constrainedView interface {
		FpExceptionBehavior() llvm.FPExceptionBehavior
	}
	roundingView interface {
		constrainedView
		Roundingmode() llvm.RoundingMode
	}
)

func (e *Exporter) exceptionBehavior(op constrainedView) lir.Value {
	return e.ctx.MetadataValue(lir.MDString(exceptionBehaviors[op.FpExceptionBehavior()]))
}

func (e *Exporter) roundingCast(name string, op roundingView, v lir.Value, t *lir.Type) (lir.Value, error) {
	mode := op.Roundingmode()
	if mode == llvm.RoundingModeInvalid {
		return nil, fmt.Errorf("LLVM IR has no rounding mode '%v'", mode)
	}
	return e.callStrict(name, t, v, e.ctx.MetadataValue(lir.MDString(roundingModes[mode])), e.exceptionBehavior(op))
}

// callStrict calls a constrained intrinsic.
func (e *Exporter) callStrict(name string, t *lir.Type, args ...lir.Value) (lir.Value, error) {
	in, err := e.CallIntrinsic(name, t, args...)
	if err == nil {
		in.Call().Attrs.Func = e.ctx.Attrs(lir.Attr{Kind: lir.AttrStrictFP})
	}
	return in, err
}

// withPassThrough returns the address, the mask and the value for the lanes that are masked off, by default poison.
func (e *Exporter) withPassThrough(args []lir.Value, t *lir.Type) []lir.Value {
	return append(args, e.ctx.Poison(t))[:3]
}

func (e *Exporter) elementAlignment(vector *lir.Type) int64 {
	return int64(e.module.Layout.ABIAlign(vector.Scalar()).Bytes())
}

// callAligned calls an intrinsic, and marks the argument at index pointer with an alignment unless that is zero.
func (e *Exporter) callAligned(name string, t *lir.Type, args []lir.Value, pointer int, bytes int64) (*lir.Instruction, error) {
	var align lir.Align
	if err := setAlign(&align, bytes); err != nil {
		return nil, err
	}
	in, err := e.CallIntrinsic(name, t, args...)
	if err == nil && bytes != 0 {
		in.Call().Attrs.SetParam(pointer, e.ctx.Attrs(lir.Attr{Kind: lir.AttrAlignment, Int: align.Bytes()}))
	}
	return in, err
}
