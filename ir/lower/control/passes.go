// Package control lowers loops and conditionals: from the affine dialect to scf, and from there to branches.
package control

import (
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
func Passes() []pass.Factory { return []pass.Factory{LowerAffine, SCFToCF} }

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

// SCFToCF returns the pass convert-scf-to-cf. Parallel loops become sequential.
func SCFToCF() *pass.Pass {
	rollback := true
	return &pass.Pass{
		Name: "convert-scf-to-cf", Title: "SCFToControlFlowPass",
		Summary:  "lower structured control flow to branches",
		Dialects: []*ir.Dialect{arith.Dialect, cf.Dialect},
		Options:  []pass.Option{pass.Bool(&rollback, "allow-pattern-rollback", "has no effect, as this pass never undoes a step")},
		Run:      lowerToBranches,
	}
}

func lowerToBranches(s *pass.State) error {
	ops := structuredOps(nil, s.Op())
	if len(ops) == 0 {
		s.Unchanged()
	}
	for _, op := range ops {
		if scf.KindOf(op) == scf.KindForall && op.NumResults() > 0 {
			return op.PlainErrorf("failed to legalize operation '%s': it has shared outputs, so it must be bufferized first", op.Name())
		}
	}
	r := rewrite.NewRewriter(s.Op().Context(), nil)
	for _, op := range ops {
		branchLowering(op)(r, op)
	}
	return nil
}
