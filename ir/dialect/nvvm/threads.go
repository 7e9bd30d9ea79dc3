package nvvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/gpu"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// attachThreads covers the operations by which threads learn their place, wait for each other and exchange values.
func attachThreads(info *ir.DialectInfo) {
	for i := range info.Def.Ops {
		if attrs := info.Def.Ops[i].Attrs; len(attrs) == 1 && attrs[0].Name == "range" {
			info.OpAt(i).Verify = verifyRegisterRange
		}
	}
	setVerifier(info, KindBarrier, verifyBarrier)
	setVerifier(info, KindMatchSync, verifyMatch)
	setVerifier(info, KindPMEvent, verifyPMEvent)
	setVerifier(info, KindRedux, verifyRedux)
	setVerifier(info, KindSetMaxRegister, verifySetMaxRegister)
	setVerifier(info, KindShfl, verifyShuffle)
	setVerifier(info, KindVoteSync, verifyVote)
}

func verifyRegisterRange(op *ir.Operation) error {
	if r, ok := llvm.AsConstantRangeAttr(op.Slot(0)); ok {
		if lower, upper := r.Bounds(); lower == upper && !lower.IsZero() && !lower.IsAllOnes() {
			return op.Errorf("has a range with equal bounds, which must then be 0 (no value) or -1 (any value)")
		}
	}
	return nil
}

func verifyBarrier(op BarrierOp) error {
	reduces := op.ReductionOpAttr() != nil
	switch {
	case op.NumberOfThreads() != nil && op.BarrierId() == nil:
		return op.Operation.Errorf("needs an id, from 0 to 15, to go with number_of_threads")
	case op.BarrierId() != nil && (reduces || op.ReductionPredicate() != nil):
		return op.Operation.Errorf("cannot have both an id and a reduction")
	case reduces != (op.ReductionPredicate() != nil):
		return op.Operation.Errorf("needs both a reduction and its predicate, or neither")
	}
	return nil
}

// isValueAndFlag reports whether t is a struct of the given type and an i1.
func isValueAndFlag(t, value ir.Type) bool {
	fields := gpu.Fields(t)
	return len(fields) == 2 && fields[0] == value && ir.IsSignlessInt(fields[1], 1)
}

func verifyMatch(op MatchSyncOp) error {
	i32 := op.ThreadMask().Type()
	switch t := op.Res().Type(); {
	case op.Kind() == MatchSyncKindAll && !isValueAndFlag(t, i32):
		return op.Operation.Errorf("of kind 'all' must return '!llvm.struct<(i32, i1)>', not '%s'", t)
	case op.Kind() == MatchSyncKindAny && t != i32:
		return op.Operation.Errorf("of kind 'any' must return 'i32', not '%s'", t)
	}
	return nil
}

func verifyPMEvent(op PMEventOp) error {
	if (op.EventIdAttr() == nil) == (op.MaskedEventIdAttr() == nil) {
		return op.Operation.Errorf("needs either an id or a mask")
	}
	if id := op.EventId(); id < 0 || id > 15 {
		return op.Operation.Errorf("needs an id from 0 to 15, not %d", id)
	}
	return nil
}

func verifyRedux(op ReduxOp) error {
	t := op.Val().Type()
	isFloat := ir.IsFloat(t, ir.F32)
	if !isFloat && (op.Abs() || op.Nan()) {
		return op.Operation.Errorf("takes 'abs' and 'nan' only with 'f32'")
	}
	if kind := op.Kind(); isFloat != (kind == ReduxKindFMIN || kind == ReduxKindFMAX) {
		return op.Operation.Errorf("of kind '%v' cannot reduce '%s'", kind, t)
	}
	return nil
}

func verifySetMaxRegister(op SetMaxRegisterOp) error {
	if n := op.RegCount(); n%8 != 0 || n < 24 || n > 256 {
		return op.Operation.Errorf("needs a multiple of 8 from 24 to 256, not %d", n)
	}
	return nil
}

func verifyShuffle(op ShflOp) error {
	value, result := op.Val().Type(), op.Res().Type()
	switch flagged := op.ReturnValueAndIsValid(); {
	case flagged && !isValueAndFlag(result, value):
		return op.Operation.Errorf("with 'return_value_and_is_valid' must return a struct of '%s' and 'i1', not '%s'",
			value, result)
	case !flagged && result != value:
		return op.Operation.Errorf("without 'return_value_and_is_valid' must return '%s', not '%s'", value, result)
	}
	return nil
}

func verifyVote(op VoteSyncOp) error {
	want := op.Pred().Type()
	if op.Kind() == VoteSyncKindBallot {
		want = op.Mask().Type()
	}
	if t := op.Res().Type(); t != want {
		return op.Operation.Errorf("of kind '%v' must return '%s', not '%s'", op.Kind(), want, t)
	}
	return nil
}
