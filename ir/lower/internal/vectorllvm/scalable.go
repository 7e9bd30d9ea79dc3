package vectorllvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

func lowerVScale(r *llvmconv.Rewriter, op *ir.Operation) bool {
	return r.Replace(op, llvm.BuildVscale(r.B, r.Loc, r.Types.IndexType).Res())
}

// lowerStep lowers a scalable step. One of fixed length is a constant.
func lowerStep(r *llvmconv.Rewriter, op *ir.Operation) bool {
	t := flatType(r, op.Result(0))
	return t != nil && t.Scalable() && r.Replace(op, llvm.BuildStepVector(r.B, r.Loc, t).Res())
}

// lowerCreateMask lowers a scalable mask of one dimension.
func (o Options) lowerCreateMask(r *llvmconv.Rewriter, op *ir.Operation) bool {
	mask := flatType(r, op.Result(0))
	if mask == nil || !mask.Scalable() || !canList(r, op, lanes(mask)) {
		return false
	}
	index := r.Context().Int(64)
	if o.Force32BitIndices {
		index = r.Context().Int(32)
	}
	t := llvm.NewVectorType(index, lanes(mask), true)
	steps := llvm.BuildStepVector(r.B, r.Loc, t).Res()
	bounds := splat(r, t, arith.BuildIndexCast(r.B, r.Loc, index, op.Operand(0)).Out())
	return r.Replace(op, arith.BuildCmpI(r.B, r.Loc, arith.CmpIPredicateSlt, steps, bounds).Result())
}

func lowerScalableInsert(r *llvmconv.Rewriter, op *ir.Operation) bool {
	insert := vector.ScalableInsertOp{Operation: op}
	whole, part := r.Value(insert.Dest()), r.Value(insert.ValueToStore())
	return r.Replace(op, llvm.BuildVectorInsert(r.B, r.Loc, whole, part, insert.Pos()).Res())
}

func lowerScalableExtract(r *llvmconv.Rewriter, op *ir.Operation) bool {
	extract := vector.ScalableExtractOp{Operation: op}
	t := flatType(r, extract.Result())
	return t != nil && r.Replace(op, llvm.BuildVectorExtract(r.B, r.Loc, t, r.Value(extract.Source()), extract.Pos()).Res())
}

// laneCount builds the length of a vector of LLVM as an i32.
func laneCount(r *llvmconv.Rewriter, t *ir.VectorType) *ir.Value {
	i32 := r.Context().Int(32)
	count := r.Int(i32, lanes(t))
	if !t.Scalable() {
		return count
	}
	scale := vector.BuildVectorScale(r.B, r.Loc).Res()
	return arith.BuildMulI(r.B, r.Loc, count, arith.BuildIndexCast(r.B, r.Loc, i32, scale).Out()).Result()
}
