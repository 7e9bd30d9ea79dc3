package tollvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
	"github.com/goir-dev/goir/ir/lower/internal/memrefllvm"
	"github.com/goir-dev/goir/ir/pass"
)

// MemRefOptions are the options of [MemRef].
type MemRefOptions struct {
	// IndexBits is the width of index. With 0 the data layout gives it.
	IndexBits int
	// AlignedAlloc calls aligned_alloc instead of malloc.
	AlignedAlloc bool
	// GenericFunctions calls _mlir_memref_to_llvm_alloc, _mlir_memref_to_llvm_aligned_alloc and _mlir_memref_to_llvm_free
	// instead of the functions of C.
	GenericFunctions bool
}

// MemRef returns the pass finalize-memref-to-llvm. It leaves the operations that the passes of package memrefs expand.
func MemRef(o MemRefOptions) *pass.Pass {
	return &pass.Pass{
		Name: "finalize-memref-to-llvm", Title: "FinalizeMemRefToLLVMConversionPass", Summary: "lower the memref dialect to llvm",
		Dialects: []*ir.Dialect{llvm.Dialect},
		Options: []pass.Option{
			llvmconv.IndexBitsOption(&o.IndexBits),
			pass.Bool(&o.AlignedAlloc, "use-aligned-alloc", "call aligned_alloc instead of malloc"),
			pass.Bool(&o.GenericFunctions, "use-generic-functions", "call _mlir_memref_to_llvm_alloc and the like instead of C's functions"),
		},
		Run: func(s *pass.State) error {
			patterns := memrefllvm.Patterns(memrefllvm.Options{AlignedAlloc: o.AlignedAlloc, GenericFunctions: o.GenericFunctions})
			return llvmconv.Run(s, llvmconv.Options{IndexBits: o.IndexBits}, patterns)
		},
	}
}

// memRefByOldName returns [MemRef] as older scripts call it.
func memRefByOldName() *pass.Pass {
	p := MemRef(MemRefOptions{})
	p.Name, p.Summary = "convert-memref-to-llvm", "the older name of finalize-memref-to-llvm"
	return p
}
