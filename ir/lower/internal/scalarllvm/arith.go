package scalarllvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

// ArithPatterns returns the patterns of the arith dialect.
func ArithPatterns() []llvmconv.Pattern {
	return []llvmconv.Pattern{
		numeric("arith.addf", direct(llvm.KindFAdd)),
		numeric("arith.addi", direct(llvm.KindAdd)),
		numeric("arith.addui_extended", addWithCarry),
		numeric("arith.andi", direct(llvm.KindAnd)),
		{Root: "arith.bitcast", Lower: bitcast},
		{Root: "arith.ceildivsi", Lower: roundedDivision(emit.Arith.CeilDiv)},
		{Root: "arith.ceildivui", Lower: roundedDivision(emit.Arith.CeilDivUnsigned)},
		numeric("arith.cmpf", compareFloats),
		numeric("arith.cmpi", compareInts),
		{Root: "arith.constant", Lower: lowerConstant},
		numeric("arith.divf", direct(llvm.KindFDiv)),
		numeric("arith.divsi", direct(llvm.KindSDiv)),
		numeric("arith.divui", direct(llvm.KindUDiv)),
		numeric("arith.extf", direct(llvm.KindFPExt)),
		numeric("arith.extsi", direct(llvm.KindSExt)),
		numeric("arith.extui", direct(llvm.KindZExt)),
		{Root: "arith.floordivsi", Lower: roundedDivision(emit.Arith.FloorDiv)},
		numeric("arith.fptosi", direct(llvm.KindFPToSI)),
		numeric("arith.fptoui", direct(llvm.KindFPToUI)),
		{Root: "arith.index_cast", Lower: indexCast(llvm.KindSExt)},
		{Root: "arith.index_castui", Lower: indexCast(llvm.KindZExt)},
		numeric("arith.maximumf", direct(llvm.KindMaximum)),
		numeric("arith.maxnumf", direct(llvm.KindMaxNum)),
		numeric("arith.maxsi", direct(llvm.KindSMax)),
		numeric("arith.maxui", direct(llvm.KindUMax)),
		numeric("arith.minimumf", direct(llvm.KindMinimum)),
		numeric("arith.minnumf", direct(llvm.KindMinNum)),
		numeric("arith.minsi", direct(llvm.KindSMin)),
		numeric("arith.minui", direct(llvm.KindUMin)),
		numeric("arith.mulf", direct(llvm.KindFMul)),
		numeric("arith.muli", direct(llvm.KindMul)),
		{Root: "arith.mulsi_extended", Lower: wideProduct(llvm.KindSExt)},
		{Root: "arith.mului_extended", Lower: wideProduct(llvm.KindZExt)},
		numeric("arith.negf", direct(llvm.KindFNeg)),
		numeric("arith.ori", direct(llvm.KindOr)),
		numeric("arith.remf", direct(llvm.KindFRem)),
		numeric("arith.remsi", direct(llvm.KindSRem)),
		numeric("arith.remui", direct(llvm.KindURem)),
		{Root: "arith.select", Lower: func(r *llvmconv.Rewriter, op *ir.Operation) bool {
			return elementwise(r, op, direct(llvm.KindSelect))
		}},
		numeric("arith.shli", direct(llvm.KindShl)),
		numeric("arith.shrsi", direct(llvm.KindAShr)),
		numeric("arith.shrui", direct(llvm.KindLShr)),
		numeric("arith.sitofp", direct(llvm.KindSIToFP)),
		numeric("arith.subf", direct(llvm.KindFSub)),
		numeric("arith.subi", direct(llvm.KindSub)),
		numeric("arith.truncf", truncateFloat),
		numeric("arith.trunci", direct(llvm.KindTrunc)),
		numeric("arith.uitofp", direct(llvm.KindUIToFP)),
		numeric("arith.xori", direct(llvm.KindXOr)),
	}
}

type lowerFunc = func(*llvmconv.Rewriter, *ir.Operation) bool

// roundedDivision spells a division out in arith operations, which are lowered in their turn.
func roundedDivision(divide func(e emit.Arith, x, y *ir.Value) *ir.Value) lowerFunc {
	return func(r *llvmconv.Rewriter, op *ir.Operation) bool {
		return r.Replace(op, divide(emit.Arith{B: r.B, Loc: r.Loc}, op.Operand(0), op.Operand(1)))
	}
}

// keepsType reports whether a cast is between types that convert to the same.
func keepsType(r *llvmconv.Rewriter, op *ir.Operation) bool {
	return r.Types.Convert(op.Operand(0).Type()) == r.Types.Convert(op.Result(0).Type())
}

func bitcast(r *llvmconv.Rewriter, op *ir.Operation) bool {
	if ir.Is[*ir.MemRefType](op.Operand(0).Type()) || op.Operand(0).Type() != op.Result(0).Type() && keepsType(r, op) {
		return keepsType(r, op) && r.Replace(op, r.Value(op.Operand(0)))
	}
	return elementwise(r, op, direct(llvm.KindBitcast))
}

func indexCast(extend llvm.Kind) lowerFunc {
	return func(r *llvmconv.Rewriter, op *ir.Operation) bool {
		in := op.Operand(0)
		from, to := elementBits(r, in), elementBits(r, op.Result(0))
		if from == to {
			return r.Replace(op, r.Value(in))
		}
		kind := extend
		if from > to {
			kind = llvm.KindTrunc
		}
		return computable(op) && elementwise(r, op, func(l lowering, t ir.Type, x []*ir.Value) []*ir.Value {
			return one(l.plain(kind, t, x...))
		})
	}
}

// elementBits returns the converted width of an integer or an index, or of such elements.
func elementBits(r *llvmconv.Rewriter, v *ir.Value) int {
	return ir.BitWidth(r.Types.Convert(ir.ElemOrSelf(v.Type())))
}

// Both dialects number their predicates alike.

func compareInts(l lowering, _ ir.Type, x []*ir.Value) []*ir.Value {
	predicate := llvm.ICmpPredicate(arith.CmpIOp{Operation: l.op}.Predicate())
	return one(llvm.BuildICmp(l.B, l.Loc, predicate, x[0], x[1]).Res())
}

func compareFloats(l lowering, _ ir.Type, x []*ir.Value) []*ir.Value {
	compare := llvm.BuildFCmp(l.B, l.Loc, llvm.FCmpPredicate(arith.CmpFOp{Operation: l.op}.Predicate()), x[0], x[1])
	compare.SetFastmathFlags(l.fastmath())
	return one(compare.Res())
}

func truncateFloat(l lowering, t ir.Type, x []*ir.Value) []*ir.Value {
	truncate := arith.TruncFOp{Operation: l.op}
	if truncate.RoundingmodeAttr() == nil {
		return one(l.heir(llvm.KindFPTrunc, t, x...))
	}
	mode := [...]llvm.RoundingMode{
		arith.RoundingModeToNearestEven: llvm.RoundingModeNearestTiesToEven,
		arith.RoundingModeDownward:      llvm.RoundingModeTowardNegative,
		arith.RoundingModeUpward:        llvm.RoundingModeTowardPositive,
		arith.RoundingModeTowardZero:    llvm.RoundingModeTowardZero,
		arith.RoundingModeToNearestAway: llvm.RoundingModeNearestTiesToAway,
	}[truncate.Roundingmode()]
	constrained := llvm.BuildConstrainedFPTruncIntr(l.B, l.Loc, t, x[0], mode, llvm.FPExceptionBehaviorIgnore)
	constrained.Operation.SetDiscardable(l.op.Discardable())
	return one(constrained.Res())
}

func addWithCarry(l lowering, t ir.Type, x []*ir.Value) []*ir.Value {
	return l.pair(t, llvm.I1SameShape(t), func(both ir.Type) *ir.Value { return l.plain(llvm.KindUAddWithOverflow, both, x...) })
}

// wideProduct multiplies at twice the width, and returns the low half and the high half.
func wideProduct(extend llvm.Kind) lowerFunc {
	return func(r *llvmconv.Rewriter, op *ir.Operation) bool {
		bits := elementBits(r, op.Result(0))
		if bits == 0 || 2*bits > ir.MaxIntegerWidth {
			return false
		}
		word := r.Context().Int(2 * bits)
		return elementwise(r, op, func(l lowering, t ir.Type, x []*ir.Value) []*ir.Value {
			wide := emit.WithElem(t, word)
			product := l.Mul(l.plain(extend, wide, x[0]), l.plain(extend, wide, x[1]))
			low := l.plain(llvm.KindTrunc, t, product)
			high := l.plain(llvm.KindLShr, wide, product, l.splat(wide, ir.NewInteger(word, int64(bits))))
			return []*ir.Value{low, l.plain(llvm.KindTrunc, t, high)}
		})
	}
}

// lowerConstant leaves a constant memref, whose elements are not its descriptor.
func lowerConstant(r *llvmconv.Rewriter, op *ir.Operation) bool {
	return !ir.Is[*ir.MemRefType](op.Result(0).Type()) && llvmconv.OneToOne("llvm.mlir.constant")(r, op)
}
