// Package vectorllvm lowers those operations of the vector dialect that LLVM has an instruction or an intrinsic for. A
// vector of several dimensions is an array of vectors, and one of none has a single element.
package vectorllvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// Options choose among lowerings.
type Options struct {
	// Reassociate lets LLVM reorder reductions of floats.
	Reassociate bool
	// Force32BitIndices computes masks from indices of 32 bits.
	Force32BitIndices bool
	// VectorAlignment takes memory to be aligned for a whole vector, not just for its elements.
	VectorAlignment bool
	// AnyStride also lowers a gather or a scatter whose memref has a last stride other than 1.
	AnyStride bool
}

// Patterns returns the lowerings. They also build operations of the arith dialect.
func Patterns(o Options) []llvmconv.Pattern {
	return []llvmconv.Pattern{
		{Root: "vector.bitcast", Lower: lowerBitCast},
		{Root: "vector.broadcast", Lower: lowerBroadcast},
		{Root: "vector.compressstore", Lower: lowerCompressStore},
		{Root: "vector.create_mask", Lower: o.lowerCreateMask},
		{Root: "vector.deinterleave", Lower: lowerDeinterleave},
		{Root: "vector.expandload", Lower: lowerExpandLoad},
		{Root: "vector.extract", Lower: lowerExtract},
		{Root: "vector.fma", Lower: lowerFMA},
		{Root: "vector.from_elements", Lower: lowerFromElements},
		{Root: "vector.gather", Lower: o.lowerGather},
		{Root: "vector.insert", Lower: lowerInsert},
		{Root: "vector.interleave", Lower: lowerInterleave},
		{Root: "vector.load", Lower: o.lowerLoad},
		{Root: "vector.mask", Lower: lowerMaskedReduction},
		{Root: "vector.maskedload", Lower: o.lowerMaskedLoad},
		{Root: "vector.maskedstore", Lower: o.lowerMaskedStore},
		{Root: "vector.print", Lower: lowerPrint},
		{Root: "vector.reduction", Lower: o.lowerReduction},
		{Root: "vector.scalable.extract", Lower: lowerScalableExtract},
		{Root: "vector.scalable.insert", Lower: lowerScalableInsert},
		{Root: "vector.scatter", Lower: o.lowerScatter},
		{Root: "vector.shuffle", Lower: lowerShuffle},
		{Root: "vector.step", Lower: lowerStep},
		{Root: "vector.store", Lower: o.lowerStore},
		{Root: "vector.to_elements", Lower: lowerToElements},
		{Root: "vector.type_cast", Lower: lowerTypeCast},
		{Root: "vector.vscale", Lower: lowerVScale},
	}
}

// vectorType returns the type of v, which must be a vector.
func vectorType(v *ir.Value) *ir.VectorType { return v.Type().(*ir.VectorType) }

// flatType returns the converted type of v if that is one vector of LLVM, and nil otherwise.
func flatType(r *llvmconv.Rewriter, v *ir.Value) *ir.VectorType {
	t, _ := r.Types.Convert(v.Type()).(*ir.VectorType)
	return t
}

// lanes returns the length of a vector of LLVM, which for a scalable one is the least.
func lanes(t *ir.VectorType) int64 { return t.Shape()[0] }

// isMasked reports whether op is under a vector.mask, which has room for only one operation.
func isMasked(op *ir.Operation) bool { return vector.KindOf(op.Parent()) == vector.KindMask }

// computesWith reports whether LLVM can do arithmetic on the elements of t. The small floats are only carried as bits.
func computesWith(t *ir.VectorType) bool {
	return !ir.Is[*ir.FloatType](t.Elem()) || llvm.IsCompatibleFloatType(t.Elem())
}

// canList fails the conversion of op if a shape has too many rows or lanes to list them one by one.
func canList(r *llvmconv.Rewriter, op *ir.Operation, shape ...int64) bool {
	err := vecbuild.CheckUnrolling(op, shape)
	return err == nil || r.Fail(err)
}
