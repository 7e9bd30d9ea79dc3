// Package tollvm holds the passes that lower other dialects to the llvm dialect, with MLIR's calling convention and
// memref descriptors. Each leaves unrealized casts where its dialect meets another, and these cancel out once all are lowered.
package tollvm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
	"github.com/goir-dev/goir/ir/pass"
)

// Passes returns the passes of this package.
func Passes() []pass.Factory {
	return []pass.Factory{
		All,
	}
}

// allPatterns returns the patterns of every dialect, with their default options.
func allPatterns() []llvmconv.Pattern {
	return slices.Concat[[]llvmconv.Pattern](
		nil,
	)
}

// All returns the pass convert-to-llvm, which applies the patterns of every dialect at once.
func All() *pass.Pass {
	return &pass.Pass{
		Name: "convert-to-llvm", Title: "ConvertToLLVMPass", Summary: "lower all that has a direct form in the llvm dialect",
		Dialects: []*ir.Dialect{llvm.Dialect},
		Run:      func(s *pass.State) error { return llvmconv.Run(s, llvmconv.Options{}, allPatterns()) },
	}
}
