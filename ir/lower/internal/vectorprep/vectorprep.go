// Package vectorprep rewrites vector operations into the few, mostly of one dimension, that LLVM has instructions for.
package vectorprep

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A ContractLowering says what a vector.contract becomes. One that does not fit is cut up until its parts do.
type ContractLowering uint8

// The lowerings of a contraction.
const (
	ContractDot           ContractLowering = iota // a reduction for each element of the result
	ContractOuterProduct                          // a sum of outer products
	ContractParallelArith                         // elementwise arithmetic, where all that is reduced has size 1
	ContractMatrix                                // llvm.intr.matrix.multiply
)

// A TransposeLowering says what a vector.transpose of two dimensions becomes. Any other is done element by element.
type TransposeLowering uint8

// The lowerings of a transposition.
const (
	TransposeEltwise      TransposeLowering = iota // an extract and an insert for each element
	TransposeShuffle1D                             // one shuffle
	TransposeShuffle16x16                          // the same, but that 16x16 takes rounds of shuffles on pairs of rows
	TransposeMatrix                                // llvm.intr.matrix.transpose
)

// Options choose among lowerings.
type Options struct {
	Contract  ContractLowering
	Transpose TransposeLowering
	// Force32BitIndices makes masks by comparing i32 rather than i64.
	Force32BitIndices bool
}

// Patterns returns the rewrites. They give MLIR's text under a greedy driver that goes bottom up, and may build operations
// of arith, llvm, memref, tensor, ub and vector.
func Patterns(o Options) []rewrite.Pattern {
	return []rewrite.Pattern{
		{Root: "vector.create_mask", Rewrite: canonicalize},
		{Root: "vector.mask", Rewrite: simplifyByMask},
		{Root: "vector.maskedload", Rewrite: simplifyByMask},
		{Root: "vector.maskedstore", Rewrite: simplifyByMask},
		{Root: "vector.gather", Rewrite: simplifyByMask},
		{Root: "vector.scatter", Rewrite: simplifyByMask},
		{Root: "vector.expandload", Rewrite: simplifyByMask},
		{Root: "vector.compressstore", Rewrite: simplifyByMask},
		{Root: "vector.extract_strided_slice", Rewrite: simplifyByMask},
		vecbuild.Lowering("vector.broadcast", lowerBroadcast),
		vecbuild.Lowering("vector.transpose", mergeTransposes),
		vecbuild.Lowering("vector.transpose", o.lowerTranspose),
		vecbuild.Lowering("vector.shape_cast", lowerShapeCast),
		vecbuild.MaskedLowering("vector.contract", o.lowerContraction),
		vecbuild.MaskedLowering("vector.outerproduct", lowerOuterProduct),
		vecbuild.Lowering("vector.create_mask", o.lowerCreateMask),
		vecbuild.Lowering("vector.constant_mask", lowerConstantMask),
		vecbuild.Lowering("vector.step", lowerStep),
		vecbuild.Pattern("vector.transfer_read", lowerTransfer),
		vecbuild.Pattern("vector.transfer_write", lowerTransfer),
		vecbuild.Lowering("vector.insert_strided_slice", lowerInsertSlice),
		vecbuild.Lowering("vector.extract_strided_slice", lowerExtractSlice),
		vecbuild.Lowering("vector.fma", unrollFMA),
		vecbuild.Lowering("vector.gather", unrollGather),
		vecbuild.Lowering("vector.bitcast", unrollBitCast),
		vecbuild.Lowering("vector.interleave", unrollInterleave),
		vecbuild.Pattern("vector.deinterleave", unrollDeinterleave),
		vecbuild.Lowering("vector.from_elements", unrollFromElements),
		vecbuild.Pattern("vector.to_elements", unrollToElements),
	}
}

// Expansions returns rewrites for what [Patterns] leaves. They give operations of arith, memref, ub and vector that can be lowered.
func Expansions() []rewrite.Pattern {
	return []rewrite.Pattern{
		vecbuild.MaskedLowering("vector.contract", expandContraction),
		vecbuild.Pattern("vector.scan", lowerScan),
		vecbuild.Pattern("vector.scatter", unrollScatter),
		vecbuild.Pattern("vector.transfer_read", transferElement),
		vecbuild.Pattern("vector.transfer_write", transferElement),
	}
}

func canonicalize(r *rewrite.Rewriter, op *ir.Operation) bool {
	return slices.ContainsFunc(rewrite.HooksOf(op).Canonicalize, func(f rewrite.Func) bool { return f(r, op) })
}

// simplifyByMask canonicalizes an operation that takes a mask of which something is known.
func simplifyByMask(r *rewrite.Rewriter, op *ir.Operation) bool {
	for _, v := range op.Operands().All() {
		if t := vecbuild.TypeOf(v); t == nil || !ir.IsSignlessInt(t.Elem(), 1) {
			continue
		}
		kind := vector.KindOf(v.DefiningOp())
		created := kind == vector.KindCreateMask && vector.KindOf(op) != vector.KindExtractStridedSlice
		if created || kind == vector.KindConstantMask || rewrite.Constant(v) != nil {
			return canonicalize(r, op)
		}
	}
	return false
}
