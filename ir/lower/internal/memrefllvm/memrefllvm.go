// Package memrefllvm holds the patterns that lower the memref dialect to the llvm dialect.
package memrefllvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
)

// Options choose the functions that manage the heap.
type Options struct {
	// AlignedAlloc calls aligned_alloc instead of malloc.
	AlignedAlloc bool
	// GenericFunctions calls functions whose names start with _mlir_memref_to_llvm_ instead of those of C.
	GenericFunctions bool
}

// Patterns returns the patterns. There are none for subview, expand_shape, collapse_shape and realloc, which other passes expand.
func Patterns(o Options) []llvmconv.Pattern {
	return []llvmconv.Pattern{
		{Root: "memref.alloc", Lower: o.lowerAlloc},
		{Root: "memref.alloca", Lower: lowerAlloca},
		{Root: "memref.alloca_scope", Lower: lowerAllocaScope},
		{Root: "memref.assume_alignment", Lower: lowerAssumeAlignment},
		{Root: "memref.atomic_rmw", Lower: lowerAtomicRMW},
		{Root: "memref.cast", Lower: lowerCast},
		{Root: "memref.copy", Lower: lowerCopy},
		{Root: "memref.dealloc", Lower: o.lowerDealloc},
		{Root: "memref.dim", Lower: lowerDim},
		{Root: "memref.distinct_objects", Lower: lowerDistinctObjects},
		{Root: "memref.extract_aligned_pointer_as_index", Lower: lowerAlignedPointer},
		{Root: "memref.extract_strided_metadata", Lower: lowerMetadata},
		{Root: "memref.generic_atomic_rmw", Lower: lowerGenericAtomicRMW},
		{Root: "memref.get_global", Lower: lowerGetGlobal},
		{Root: "memref.global", Lower: lowerGlobal},
		{Root: "memref.load", Lower: lowerLoad},
		{Root: "memref.memory_space_cast", Lower: lowerMemorySpaceCast},
		{Root: "memref.prefetch", Lower: lowerPrefetch},
		{Root: "memref.rank", Lower: lowerRank},
		{Root: "memref.reinterpret_cast", Lower: lowerReinterpretCast},
		{Root: "memref.reshape", Lower: lowerReshape},
		{Root: "memref.store", Lower: lowerStore},
		{Root: "memref.transpose", Lower: lowerTranspose},
		{Root: "memref.view", Lower: lowerView},
	}
}

func typeOf(v *ir.Value) *ir.MemRefType { return v.Type().(*ir.MemRefType) }

// convertible reports whether the memrefs have descriptors, and pointers in them.
func convertible(r *llvmconv.Rewriter, memrefs ...*ir.Value) bool {
	for _, v := range memrefs {
		if r.Types.Convert(v.Type()) == nil || llvmconv.PointerTo(typeOf(v)) == nil {
			return false
		}
	}
	return true
}

// canBranch reports whether the block of op may be split.
func canBranch(op *ir.Operation) bool {
	return !op.Parent().Has(ir.SingleBlock) && !op.ParentRegion().IsGraph()
}

// blockBefore makes a block that comes before another, and moves the insertion point into it.
func blockBefore(r *llvmconv.Rewriter, next *ir.Block, args ...ir.Type) *ir.Block {
	block := r.AppendBlock(next.Region(), r.Loc, args...)
	block.Remove()
	next.Region().Insert(block, next)
	return block
}

func load(r *llvmconv.Rewriter, t ir.Type, address *ir.Value) *ir.Value {
	return llvm.BuildLoad(r.B, r.Loc, t, address).Res()
}

func store(r *llvmconv.Rewriter, v, address *ir.Value) { llvm.BuildStore(r.B, r.Loc, v, address) }

func sub(r *llvmconv.Rewriter, x, y *ir.Value) *ir.Value {
	return llvm.BuildSub(r.B, r.Loc, x, y).Res()
}

func addressAsIndex(r *llvmconv.Rewriter, address *ir.Value) *ir.Value {
	return llvm.BuildPtrToInt(r.B, r.Loc, r.Types.IndexType, address).Res()
}

// inSpace returns an address as a pointer of type t.
func inSpace(r *llvmconv.Rewriter, address *ir.Value, t ir.Type) *ir.Value {
	if address.Type() == t {
		return address
	}
	return llvm.BuildAddrSpaceCast(r.B, r.Loc, t, address).Res()
}

func null(r *llvmconv.Rewriter) *ir.Value { return llvm.BuildZero(r.B, r.Loc, r.Pointer()).Res() }

// elementSize builds the size in bytes of an element of t. LLVM works it out, as only it knows the target.
func elementSize(r *llvmconv.Rewriter, t *ir.MemRefType) *ir.Value {
	return addressAsIndex(r, r.ConstantGEP(null(r), r.Types.Convert(t.Elem()), 1))
}
