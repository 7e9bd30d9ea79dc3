// Package control lowers loops and conditionals: from the affine dialect to scf, and from there to branches.
package control

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Passes returns the passes of this package, for a [pass.Registry].
func Passes() []pass.Factory {
	return []pass.Factory{LowerAffine, ExpandIndexOps, SCFToCF, ForallToFor, ForallToParallel}
}

// LowerAffine returns the pass lower-affine, which spells out affine maps as arithmetic.
func LowerAffine() *pass.Pass {
	return &pass.Pass{
		Name: "lower-affine", Title: "LowerAffinePass",
		Summary:  "lower the affine dialect to arith, scf, memref and vector",
		Dialects: []*ir.Dialect{arith.Dialect, memref.Dialect, scf.Dialect, vector.Dialect},
		Run: func(s *pass.State) error {
			return emit.Convert(s, &rewrite.Conversion{Patterns: affinePatterns(), Legality: affineLegality})
		},
	}
}

// ExpandIndexOps returns the pass affine-expand-index-ops, which is [LowerAffine] for affine.linearize_index and
// affine.delinearize_index alone.
func ExpandIndexOps() *pass.Pass {
	return &pass.Pass{
		Name: "affine-expand-index-ops", Title: "AffineExpandIndexOps",
		Summary:  "lower the operations that join and split indices to arith",
		Dialects: []*ir.Dialect{arith.Dialect},
		Run: func(s *pass.State) error {
			pins := emit.Pins{Root: s.Op()}
			expand := func(r *rewrite.Rewriter, op *ir.Operation) bool { return !pins.Hold(op) && expandIndexOp(r, op) }
			return emit.Greedily(
				rewrite.Pattern{Root: "affine.delinearize_index", Rewrite: expand},
				rewrite.Pattern{Root: "affine.linearize_index", Rewrite: expand},
			)(s)
		},
	}
}

// SCFToCF returns the pass convert-scf-to-cf. Parallel loops become sequential.
func SCFToCF() *pass.Pass {
	rollback := true
	return &pass.Pass{
		Name: "convert-scf-to-cf", Title: "SCFToControlFlowPass",
		Summary:  "lower structured control flow to branches",
		Dialects: []*ir.Dialect{arith.Dialect, cf.Dialect},
		Options:  []pass.Option{pass.Bool(&rollback, "allow-pattern-rollback", "has no effect, as this pass never undoes a step")},
		Run: func(s *pass.State) error {
			ops := structuredOps(nil, s.Op())
			if i := slices.IndexFunc(ops, lacksRoom); i >= 0 {
				return ops[i].Errorf("cannot become branches within '%s', which holds only one block", ops[i].Parent().Name())
			}
			return lowerEach(s, ops, func(r *rewrite.Rewriter, op *ir.Operation) { branchLowering(op)(r, op) })
		},
	}
}

// ForallToFor returns the pass scf-forall-to-for. It fails on a loop with shared outputs.
func ForallToFor() *pass.Pass { return forallPass("for", "SCFForallToForLoop", forallToFor) }

// ForallToParallel returns the pass scf-forall-to-parallel. It fails on a loop with shared outputs.
func ForallToParallel() *pass.Pass {
	return forallPass("parallel", "SCFForallToParallelLoop", forallToParallel)
}

func forallPass(target, title string, lower func(*rewrite.Rewriter, *ir.Operation)) *pass.Pass {
	return &pass.Pass{
		Name: "scf-forall-to-" + target, Title: title, Summary: "turn scf.forall into scf." + target,
		Dialects: []*ir.Dialect{arith.Dialect},
		Run: func(s *pass.State) error {
			isOther := func(op *ir.Operation) bool { return scf.KindOf(op) != scf.KindForall }
			return lowerEach(s, slices.DeleteFunc(structuredOps(nil, s.Op()), isOther), lower)
		},
	}
}

// lowerEach lowers all of ops, or none if one cannot be.
func lowerEach(s *pass.State, ops []*ir.Operation, lower func(*rewrite.Rewriter, *ir.Operation)) error {
	if len(ops) == 0 {
		s.Unchanged()
	}
	for _, op := range ops {
		if err := checkForall(op); err != nil {
			return err
		}
	}
	r := rewrite.NewRewriter(s.Op().Context(), nil)
	for _, op := range ops {
		lower(r, op)
	}
	return nil
}
