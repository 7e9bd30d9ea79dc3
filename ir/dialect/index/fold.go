package index

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/rewrite"
)

// An index is stored in 64 bits, but the target may give it 32. An operation folds only if both give the same result.
const wide, narrow = 64, 32

// A calculation computes with integers of either width, or declines.
type calculation func(x, y ir.Int) (ir.Int, bool)

func attachRewrites(h *rewrite.DialectHooks) {
	h.Materialize = materialize
	h.Inliner = ods.InlineAnywhere()
	for kind, f := range map[Kind]calculation{
		KindAdd: total(ir.Int.Add), KindSub: total(ir.Int.Sub), KindMul: total(ir.Int.Mul),
		KindAnd: total(ir.Int.And), KindOr: total(ir.Int.Or), KindXOr: total(ir.Int.Xor),
		KindDivS: division(ir.Int.Div, true), KindDivU: division(ir.Int.Div, false),
		KindRemS: division(ir.Int.Rem, true), KindRemU: division(ir.Int.Rem, false),
		KindCeilDivS: division(ir.Int.CeilDiv, true), KindCeilDivU: division(ir.Int.CeilDiv, false),
		KindFloorDivS: division(func(x, y ir.Int, _ bool) ir.Int { return x.FloorDiv(y) }, true),
		KindMaxS:      extremeOf(KindMaxS).pick, KindMaxU: extremeOf(KindMaxU).pick,
		KindMinS: extremeOf(KindMinS).pick, KindMinU: extremeOf(KindMinU).pick,
		KindShl:  shift(func(x ir.Int, n uint) ir.Int { return x.Shl(n) }),
		KindShrS: shift(func(x ir.Int, n uint) ir.Int { return x.Shr(n, true) }),
		KindShrU: shift(func(x ir.Int, n uint) ir.Int { return x.Shr(n, false) }),
	} {
		h.Op(int(kind)).Fold = f.fold
	}
	for _, kind := range []Kind{KindAdd, KindMul, KindAnd, KindOr, KindXOr, KindMaxS, KindMaxU, KindMinS, KindMinU} {
		h.Op(int(kind)).Canonicalize = []rewrite.Func{gatherConstants}
	}
	h.Op(int(KindCastS)).Fold = foldCast
	h.Op(int(KindCastU)).Fold = foldCast
	h.Op(int(KindCmp)).Fold = foldCmp
	h.Op(int(KindCmp)).Canonicalize = []rewrite.Func{compareDifference}
}

func materialize(b *ir.Builder, value ir.Attribute, t ir.Type, loc ir.Location) *ir.Operation {
	switch a, ok := value.(*ir.IntegerAttr); {
	case !ok || a.Type() != t:
		return nil
	case a.IsBool():
		return BuildBoolConstant(b, loc, a.Bool()).Operation
	case ir.Is[*ir.IndexType](t):
		return BuildConstant(b, loc, a.Int64()).Operation
	}
	return nil
}

func total(f func(x, y ir.Int) ir.Int) calculation {
	return func(x, y ir.Int) (ir.Int, bool) { return f(x, y), true }
}

func division(f func(x, y ir.Int, signed bool) ir.Int, signed bool) calculation {
	return func(x, y ir.Int) (ir.Int, bool) {
		if y.IsZero() {
			return x, false
		}
		return f(x, y, signed), true
	}
}

func shift(f func(x ir.Int, n uint) ir.Int) calculation {
	return func(x, y ir.Int) (ir.Int, bool) { return f(x, uint(y.Uint64()%narrow)), y.Uint64() < narrow }
}

// An extreme is a maximum or a minimum.
type extreme struct{ greatest, signed bool }

func extremeOf(kind Kind) extreme {
	return extreme{greatest: kind == KindMaxS || kind == KindMaxU, signed: kind == KindMaxS || kind == KindMinS}
}

func (e extreme) pick(x, y ir.Int) (ir.Int, bool) {
	if x.Cmp(y, e.signed) > 0 == e.greatest {
		return x, true
	}
	return y, true
}

func narrowed(x ir.Int) ir.Int { return x.Resize(narrow, false) }

func (f calculation) portable(x, y ir.Int) (ir.Int, bool) {
	long, okLong := f(x, y)
	short, okShort := f(narrowed(x), narrowed(y))
	return long, okLong && okShort && narrowed(long) == short
}

func (f calculation) fold(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	y, ok := rewrite.IntOf(constants[1])
	if !ok {
		return rewrite.Folded{}
	}
	if x, ok := rewrite.IntOf(constants[0]); ok {
		if result, ok := f.portable(x, y); ok {
			return rewrite.ToAttr(ir.NewIntegerBits(op.Result(0).Type(), result))
		}
	}
	switch kind := KindOf(op); {
	case (kind == KindAdd || kind == KindSub) && y.IsZero(), kind == KindMul && y.IsOne():
		return rewrite.ToValue(op.Operand(0))
	case kind == KindMul && y.IsZero():
		return rewrite.ToAttr(constants[1])
	}
	return rewrite.Folded{}
}

func foldCast(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	x, ok := rewrite.IntOf(constants[0])
	if !ok {
		return rewrite.Folded{}
	}
	t, signed := op.Result(0).Type(), KindOf(op) == KindCastS
	result := x.Resize(ir.BitWidth(t), signed)
	if !ir.Is[*ir.IndexType](t) && result != narrowed(x).Resize(result.Width(), signed) {
		return rewrite.Folded{}
	}
	return rewrite.ToAttr(ir.NewIntegerBits(t, result))
}

// gatherConstants turns (x op a) op b into x op (a op b), if a op b folds.
func gatherConstants(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := op.Operand(0).DefiningOp()
	if inner == nil || inner == op || inner.Info() != op.Info() {
		return false
	}
	a, b := rewrite.Constant(inner.Operand(1)), rewrite.Constant(op.Operand(1))
	if !ir.Is[*ir.IntegerAttr](a) || !ir.Is[*ir.IntegerAttr](b) {
		return false
	}
	both := rewrite.HooksOf(op).Fold(op, []ir.Attribute{a, b}).Attr
	if both == nil {
		return false
	}
	t := op.Result(0).Type()
	operands := []*ir.Value{inner.Operand(0), materialize(r.Builder, both, t, op.Loc()).Result(0)}
	r.ReplaceOpWith(op, r.Create(&ir.OpState{Info: op.Info(), Loc: op.Loc(), Operands: operands, Types: []ir.Type{t}}))
	return true
}

func (p CmpPredicate) unsigned() bool { return p >= CmpPredicateULT }

// holds reports whether the predicate is true of two values that compare as order says: -1, 0 or +1.
func (p CmpPredicate) holds(order int) bool {
	switch p {
	case CmpPredicateEQ:
		return order == 0
	case CmpPredicateNE:
		return order != 0
	case CmpPredicateSLT, CmpPredicateULT:
		return order < 0
	case CmpPredicateSLE, CmpPredicateULE:
		return order <= 0
	case CmpPredicateSGT, CmpPredicateUGT:
		return order > 0
	}
	return order >= 0
}

func (p CmpPredicate) compare(x, y ir.Int) (ir.Int, bool) {
	return constfold.Bool(p.holds(x.Cmp(y, !p.unsigned()))), true
}

// compareBounded returns the calculation that compares extreme(anything, bound) with y, if the bound decides that.
func (p CmpPredicate) compareBounded(e extreme) calculation {
	return func(bound, y ir.Int) (ir.Int, bool) {
		far := e.limit(bound.Width())
		if p == CmpPredicateEQ || p == CmpPredicateNE {
			result, _ := p.compare(bound, y)
			outside := bound.IsNegative() == far.IsNegative() && bound.Cmp(y, true)*far.Cmp(y, true) > 0
			return result, bound == far || outside
		}
		// Read with the other signedness, the values are a range only if they do not cross the point where that wraps.
		signed := e.signed
		if p.unsigned() == signed {
			if signed = !signed; bound.IsNegative() != far.IsNegative() {
				bound, far = extreme{false, signed}.limit(far.Width()), extreme{true, signed}.limit(far.Width())
			}
		}
		a, b := bound.Cmp(y, signed), far.Cmp(y, signed)
		return constfold.Bool(p.holds(a)), p.holds(a) == p.holds(b)
	}
}

// limit returns the value that the extreme prefers to all others.
func (e extreme) limit(width int) ir.Int {
	greatest := num.AllOnes(width)
	if e.signed {
		greatest = num.MaxSigned(width)
	}
	if e.greatest {
		return greatest
	}
	return greatest.Not()
}

func foldCmp(op *ir.Operation, constants []ir.Attribute) rewrite.Folded {
	cmp := CmpOp{op}
	f, lhs := calculation(cmp.Pred().compare), constants[0]
	if def := cmp.Lhs().DefiningOp(); def != nil {
		if kind := KindOf(def); kind == KindMaxS || kind == KindMaxU || kind == KindMinS || kind == KindMinU {
			f, lhs = cmp.Pred().compareBounded(extremeOf(kind)), rewrite.Constant(def.Operand(1))
		}
	}
	x, okX := rewrite.IntOf(lhs)
	if y, okY := rewrite.IntOf(constants[1]); okX && okY {
		long, okLong := f(x, y)
		if short, okShort := f(narrowed(x), narrowed(y)); okLong && okShort && long == short {
			return rewrite.ToAttr(op.Context().Bool(long.IsOne()))
		}
	}
	if cmp.Lhs() == cmp.Rhs() {
		return rewrite.ToAttr(op.Context().Bool(cmp.Pred().holds(0)))
	}
	return rewrite.Folded{}
}

// compareDifference turns a comparison of x - y with zero into one of x with y. An unsigned difference is never below zero,
// so that kind stays.
func compareDifference(r *rewrite.Rewriter, op *ir.Operation) bool {
	for _, side := range [...]int{1, 0} {
		if v, ok := rewrite.ConstantInt64(op.Operand(side)); !ok || v != 0 {
			continue
		}
		sub, pred := op.Operand(1-side).DefiningOp(), CmpOp{op}.Pred()
		if sub == nil || KindOf(sub) != KindSub || pred.unsigned() {
			return false
		}
		r.ReplaceOpWith(op, BuildCmp(r.Builder, op.Loc(), pred, sub.Operand(1-side), sub.Operand(side)).Operation)
		return true
	}
	return false
}
