// Package vectors holds the passes that take vector operations apart, short of converting them to the llvm dialect.
package vectors

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Passes returns the passes of this package, for a registry.
func Passes() []pass.Factory { return []pass.Factory{ToSCF, LowerMask, LowerMultiReduction} }

// ToSCF returns the pass convert-vector-to-scf. It turns transfers of several dimensions, those of one whose elements are
// not neighbours, and the printing of vectors into loops.
func ToSCF() *pass.Pass {
	l := &transferLowering{targetRank: 1}
	scalable := false
	run := func(s *pass.State) error {
		if l.targetRank < 0 {
			return s.Op().PlainErrorf("convert-vector-to-scf cannot take a negative target-rank")
		}
		patterns := []rewrite.Pattern{
			vecbuild.Pattern("vector.transfer_read", l.lower),
			vecbuild.Pattern("vector.transfer_write", l.lower),
			vecbuild.Pattern("vector.print", lowerPrint),
		}
		if scalable {
			patterns = append(patterns, vecbuild.Pattern("vector.transfer_write", writeColumns))
		}
		return apply(s, []rewrite.Pattern{
			vecbuild.Pattern("vector.mask", l.unmask),
			vecbuild.Pattern("vector.transfer_read", simplifyMap),
			vecbuild.Pattern("vector.transfer_write", simplifyMap),
		}, patterns)
	}
	return &pass.Pass{
		Name: "convert-vector-to-scf", Title: "ConvertVectorToSCF", Summary: "lower transfers and prints of vectors to loops", Run: run,
		Dialects: []*ir.Dialect{affine.Dialect, arith.Dialect, memref.Dialect, scf.Dialect, tensor.Dialect},
		Options: []pass.Option{
			pass.Bool(&l.unroll, "full-unroll", "unroll the loops over rows"),
			pass.Bool(&scalable, "lower-scalable", "also lower the write of a transposed scalable vector"),
			pass.Bool(&l.tensors, "lower-tensors", "also lower transfers on tensors"),
			pass.Int(&l.targetRank, "target-rank", "the rank of the transfers that are left"),
		},
	}
}

// LowerMask returns the pass lower-vector-mask, which makes the vector.mask around a transfer or a gather its operand.
func LowerMask() *pass.Pass {
	return &pass.Pass{
		Name: "lower-vector-mask", Title: "LowerVectorMaskPass", Summary: "give transfers and gathers their masks as operands",
		Dialects: []*ir.Dialect{arith.Dialect},
		Run: func(s *pass.State) error {
			return apply(s, []rewrite.Pattern{vecbuild.Pattern("vector.mask", unmask)})
		},
	}
}

// LowerMultiReduction returns the pass lower-vector-multi-reduction, which unrolls each vector.multi_reduction into
// elementwise arithmetic, or into reductions of one dimension.
func LowerMultiReduction() *pass.Pass {
	preferred := innerParallel
	return &pass.Pass{
		Name: "lower-vector-multi-reduction", Title: "LowerVectorMultiReduction", Summary: "unroll reductions of several dimensions",
		Dialects: []*ir.Dialect{arith.Dialect, ub.Dialect},
		Options: []pass.Option{
			pass.Enum(&preferred, "lowering-strategy", "which dimensions stay vectors", "inner-parallel", "inner-reduction"),
		},
		Run: func(s *pass.State) error {
			return apply(s, []rewrite.Pattern{vecbuild.MaskedLowering("vector.multi_reduction", preferred.lower)})
		},
	}
}

// apply runs the greedy driver with each set of patterns in turn.
func apply(s *pass.State, rounds ...[]rewrite.Pattern) error {
	changed := false
	for _, patterns := range rounds {
		greedy := rewrite.Greedy{Patterns: patterns, BottomUp: true, Regions: rewrite.MergeAlike}
		outcome, err := greedy.Apply(s.Context(), s.Op())
		if err != nil {
			return err
		}
		changed = changed || outcome.Changed
	}
	if !changed {
		s.Unchanged()
	}
	return nil
}
