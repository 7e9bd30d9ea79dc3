// Package indexllvm lowers the index dialect to the llvm dialect.
package indexllvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/index"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

// Patterns returns the patterns.
func Patterns() []llvmconv.Pattern {
	patterns := []llvmconv.Pattern{
		{Root: "index.bool.constant", Lower: lowerBoolConstant},
		{Root: "index.casts", Lower: lowerCast},
		{Root: "index.castu", Lower: lowerCast},
		{Root: "index.ceildivs", Lower: division(ceilDivSigned)},
		{Root: "index.ceildivu", Lower: division(ceilDivUnsigned)},
		{Root: "index.cmp", Lower: lowerCmp},
		{Root: "index.constant", Lower: lowerConstant},
		{Root: "index.floordivs", Lower: division(floorDivSigned)},
		{Root: "index.sizeof", Lower: lowerSizeOf},
	}
	for _, names := range [...][2]string{
		{"add", "add"}, {"sub", "sub"}, {"mul", "mul"}, {"divs", "sdiv"}, {"divu", "udiv"}, {"rems", "srem"}, {"remu", "urem"},
		{"maxs", "intr.smax"}, {"maxu", "intr.umax"}, {"mins", "intr.smin"}, {"minu", "intr.umin"},
		{"shl", "shl"}, {"shrs", "ashr"}, {"shru", "lshr"}, {"and", "and"}, {"or", "or"}, {"xor", "xor"},
	} {
		patterns = append(patterns, llvmconv.Pattern{Root: "index." + names[0], Lower: llvmconv.OneToOne("llvm." + names[1])})
	}
	return patterns
}

func lowerBoolConstant(r *llvmconv.Rewriter, op *ir.Operation) bool {
	return r.Replace(op, r.Constant(op.Result(0).Type(), index.BoolConstantOp{Operation: op}.ValueAttr()))
}

func lowerConstant(r *llvmconv.Rewriter, op *ir.Operation) bool {
	return r.Replace(op, r.Int(r.Types.IndexType, index.ConstantOp{Operation: op}.Value()))
}

func lowerSizeOf(r *llvmconv.Rewriter, op *ir.Operation) bool {
	return r.Replace(op, r.Int(r.Types.IndexType, int64(r.Types.IndexType.Width())))
}

func lowerCmp(r *llvmconv.Rewriter, op *ir.Operation) bool {
	// Both dialects number the predicates alike.
	cmp := index.CmpOp{Operation: op}
	return r.Replace(op, llvm.BuildICmp(r.B, r.Loc, llvm.ICmpPredicate(cmp.Pred()), r.Value(cmp.Lhs()), r.Value(cmp.Rhs())).Res())
}

func lowerCast(r *llvmconv.Rewriter, op *ir.Operation) bool {
	v, t := r.Value(op.Operand(0)), r.Types.Convert(op.Result(0).Type())
	switch {
	case t == v.Type():
	case ir.BitWidth(t) < ir.BitWidth(v.Type()):
		v = llvm.BuildTrunc(r.B, r.Loc, t, v).Res()
	case index.KindOf(op) == index.KindCastS:
		v = llvm.BuildSExt(r.B, r.Loc, t, v).Res()
	default:
		v = llvm.BuildZExt(r.B, r.Loc, t, v).Res()
	}
	return r.Replace(op, v)
}
