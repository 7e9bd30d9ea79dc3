package tollvm

import (
	"errors"
	"strconv"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
	"github.com/goir-dev/goir/ir/lower/internal/vectorllvm"
	"github.com/goir-dev/goir/ir/lower/internal/vectorprep"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Vector returns the pass convert-vector-to-llvm. It rewrites vector operations into those of one dimension, and lowers
// these. It builds operations of the arith, memref, scf and ub dialects, which are left for later passes.
func Vector() *pass.Pass {
	var preparing vectorprep.Options
	lowering := vectorllvm.Options{Force32BitIndices: true}
	return &pass.Pass{
		Name: "convert-vector-to-llvm", Title: "ConvertVectorToLLVMPass", Summary: "lower the vector dialect to the llvm dialect",
		Dialects: []*ir.Dialect{arith.Dialect, llvm.Dialect, memref.Dialect, scf.Dialect, tensor.Dialect, ub.Dialect, vector.Dialect},
		Options: []pass.Option{
			absentDialect("enable-amx"), absentDialect("enable-arm-bf16"), absentDialect("enable-arm-i8mm"),
			absentDialect("enable-arm-neon"), absentDialect("enable-arm-sve"), absentDialect("enable-x86vector"),
			pass.Bool(&lowering.Force32BitIndices, "force-32bit-vector-indices", "assume that the bounds of masks fit in 32 bits"),
			pass.Bool(&lowering.Reassociate, "reassociate-fp-reductions", "let LLVM reorder reductions of floats"),
			pass.Bool(&lowering.VectorAlignment, "use-vector-alignment", "assume that memory is aligned for whole vectors"),
			pass.Enum(&preparing.Contract, "vector-contract-lowering", "what vector.contract becomes",
				"dot", "outerproduct", "parallelarith", "llvmintr"),
			pass.Enum(&preparing.Transpose, "vector-transpose-lowering", "what vector.transpose becomes",
				"eltwise", "shuffle1d", "shuffle16x16", "llvmintr"),
		},
		Run: func(s *pass.State) error {
			preparing := preparing
			preparing.Force32BitIndices = lowering.Force32BitIndices
			greedy := rewrite.Greedy{Patterns: vectorprep.Patterns(preparing), BottomUp: true, Regions: rewrite.MergeAlike}
			if _, err := greedy.Apply(s.Context(), s.Op()); err != nil {
				return err
			}
			return llvmconv.Run(s, llvmconv.Options{Legality: vectorLegality}, vectorllvm.Patterns(lowering))
		},
	}
}

// vectorLegality keeps the arithmetic that the patterns build from being folded.
func vectorLegality(op *ir.Operation) rewrite.Legality {
	if name := op.Info().DialectName(); name == arith.Dialect.Name || name == memref.Dialect.Name {
		return rewrite.Legal
	}
	return rewrite.Tolerated
}

// absentDialect returns an option of MLIR's that turns on a dialect of one processor, and can only be false here.
func absentDialect(name string) pass.Option {
	parse := func(text string) (bool, error) {
		if on, err := strconv.ParseBool(text); err != nil || on {
			return false, errors.New("only false is supported: goir lacks the dialects of particular processors")
		}
		return false, nil
	}
	return pass.Func(new(bool), name, "not supported", parse, strconv.FormatBool)
}
