// Package tollvm holds the passes that lower other dialects to the llvm dialect, with MLIR's calling convention and
// memref descriptors. Each leaves unrealized casts where its dialect meets another, and these cancel out once all are lowered.
package tollvm

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/lower/internal/cfllvm"
	"github.com/goir-dev/goir/ir/lower/internal/funcllvm"
	"github.com/goir-dev/goir/ir/lower/internal/indexllvm"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
	"github.com/goir-dev/goir/ir/lower/internal/memrefllvm"
	"github.com/goir-dev/goir/ir/lower/internal/scalarllvm"
	"github.com/goir-dev/goir/ir/lower/internal/vectorllvm"
	"github.com/goir-dev/goir/ir/pass"
)

// Passes returns the passes of this package.
func Passes() []pass.Factory {
	return []pass.Factory{
		All, ControlFlow, Index, UB, Vector,
		func() *pass.Pass { return Arith(ArithOptions{}) },
		func() *pass.Pass { return Math(MathOptions{}) },
		func() *pass.Pass { return Complex(ComplexOptions{}) },
		func() *pass.Pass { return Func(FuncOptions{}) },
		func() *pass.Pass { return MemRef(MemRefOptions{}) }, memRefByOldName,
	}
}

// allPatterns returns the patterns of every dialect, with their default options.
func allPatterns() []llvmconv.Pattern {
	return slices.Concat(
		funcllvm.Patterns(), cfllvm.Patterns(), indexllvm.Patterns(), ubPatterns(),
		memrefllvm.Patterns(memrefllvm.Options{}),
		scalarllvm.ArithPatterns(), scalarllvm.MathPatterns(true), scalarllvm.ComplexPatterns(false),
		vectorllvm.Patterns(vectorllvm.Options{AnyStride: true}), vectorllvm.RowPatterns(),
	)
}

// All returns the pass convert-to-llvm, which applies the patterns of every dialect at once.
func All() *pass.Pass {
	var (
		only              []string
		rollback, dynamic = true, false
	)
	run := func(s *pass.State) error {
		patterns := allPatterns()
		for _, name := range only {
			if !slices.ContainsFunc(patterns, func(p llvmconv.Pattern) bool { return dialectOf(p) == name }) {
				return s.Op().PlainErrorf("convert-to-llvm has no patterns for the dialect '%s'", name)
			}
		}
		// Within a function, calls and returns must go on matching the functions, which stay.
		inFunction := !s.Op().Has(ir.SymbolTableTrait)
		return llvmconv.Run(s, llvmconv.Options{}, slices.DeleteFunc(patterns, func(p llvmconv.Pattern) bool {
			return len(only) > 0 && !slices.Contains(only, dialectOf(p)) || inFunction && dialectOf(p) == "func"
		}))
	}
	return &pass.Pass{
		Name: "convert-to-llvm", Title: "ConvertToLLVMPass", Summary: "lower all that has a direct form in the llvm dialect",
		Dialects: []*ir.Dialect{arith.Dialect, llvm.Dialect, ub.Dialect}, Run: run,
		Options: []pass.Option{
			pass.Bool(&rollback, "allow-pattern-rollback", "has no effect: a pattern that fails is always undone"),
			pass.Bool(&dynamic, "dynamic", "has no effect: the data layout is always followed"),
			pass.Strings(&only, "filter-dialects", "lower only these dialects"),
		},
	}
}

func dialectOf(p llvmconv.Pattern) string {
	dialect, _, _ := strings.Cut(p.Root, ".")
	return dialect
}
