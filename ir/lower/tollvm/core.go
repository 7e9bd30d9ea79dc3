package tollvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/dialect/index"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/lower/internal/cfllvm"
	"github.com/goir-dev/goir/ir/lower/internal/funcllvm"
	"github.com/goir-dev/goir/ir/lower/internal/indexllvm"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// FuncOptions are the options of [Func].
type FuncOptions struct {
	// IndexBits is the width of index. With 0 the data layout gives it.
	IndexBits int
	// BarePointers passes each memref as one pointer, which needs a static shape and layout.
	BarePointers bool
}

// Func returns the pass convert-func-to-llvm.
func Func(o FuncOptions) *pass.Pass {
	run := func(s *pass.State) error {
		if !s.Op().Has(ir.SymbolTableTrait) {
			return s.Op().Errorf("is no symbol table, and convert-func-to-llvm must run on one, since it replaces functions")
		}
		return llvmconv.Run(s, llvmconv.Options{IndexBits: o.IndexBits, BarePointers: o.BarePointers}, funcllvm.Patterns())
	}
	return &pass.Pass{
		Name: "convert-func-to-llvm", Title: "ConvertFuncToLLVMPass", Summary: "lower functions and calls to the llvm dialect",
		Dialects: []*ir.Dialect{llvm.Dialect}, Run: run,
		Options: []pass.Option{
			llvmconv.IndexBitsOption(&o.IndexBits),
			pass.Bool(&o.BarePointers, "use-bare-ptr-memref-call-conv", "pass each memref as one pointer"),
		},
	}
}

// ControlFlow returns the pass convert-cf-to-llvm.
func ControlFlow() *pass.Pass {
	options := llvmconv.Options{Legality: forbidding(cf.Dialect, rewrite.Legal)}
	return plainPass("cf", "ConvertControlFlowToLLVMPass", options, cfllvm.Patterns)
}

// Index returns the pass convert-index-to-llvm.
func Index() *pass.Pass {
	options := llvmconv.Options{Legality: forbidding(index.Dialect, rewrite.Tolerated)}
	return plainPass("index", "ConvertIndexToLLVMPass", options, indexllvm.Patterns)
}

// UB returns the pass convert-ub-to-llvm.
func UB() *pass.Pass {
	return plainPass("ub", "UBToLLVMConversionPass", llvmconv.Options{}, ubPatterns)
}

// plainPass returns the pass for a dialect whose only option is the width of index.
func plainPass(dialect, title string, options llvmconv.Options, patterns func() []llvmconv.Pattern) *pass.Pass {
	return &pass.Pass{
		Name: "convert-" + dialect + "-to-llvm", Title: title, Summary: "lower the " + dialect + " dialect to the llvm dialect",
		Dialects: []*ir.Dialect{llvm.Dialect},
		Options:  []pass.Option{llvmconv.IndexBitsOption(&options.IndexBits)},
		Run:      func(s *pass.State) error { return llvmconv.Run(s, options, patterns()) },
	}
}

// forbidding makes the operations of a dialect illegal, and gives the others a legality.
func forbidding(dialect *ir.Dialect, others rewrite.Legality) func(*ir.Operation) rewrite.Legality {
	return func(op *ir.Operation) rewrite.Legality {
		if op.Info().DialectName() == dialect.Name {
			return rewrite.Illegal
		}
		return others
	}
}

func ubPatterns() []llvmconv.Pattern {
	return []llvmconv.Pattern{
		{Root: "ub.poison", Lower: lowerPoison},
		{Root: "ub.unreachable", Lower: llvmconv.OneToOne("llvm.unreachable")},
	}
}

func lowerPoison(r *llvmconv.Rewriter, op *ir.Operation) bool {
	_, whole := ub.AsPoisonAttr(ub.PoisonOp{Operation: op}.Value())
	t := r.Types.Convert(op.Result(0).Type())
	return whole && t != nil && r.Replace(op, r.Poison(t))
}
