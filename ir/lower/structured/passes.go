// Package structured holds the passes that take the structured operations of the linalg dialect towards loops.
package structured

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Passes returns the constructors of all the package's passes.
func Passes() []pass.Factory {
	return []pass.Factory{ToLoops, ToAffineLoops, ToParallelLoops, Generalize, InlineScalarOperands}
}

// ToLoops returns the pass that turns structured operations on memrefs into nests of scf.for.
func ToLoops() *pass.Pass {
	return greedyPass(&pass.Pass{
		Name: "convert-linalg-to-loops", Title: "ConvertLinalgToLoopsPass",
		Summary: "turn linalg operations on memrefs into scf.for loops", Dialects: []*ir.Dialect{scf.Dialect},
	}, sequentialLoops.patterns()...)
}

// ToAffineLoops returns the pass that turns structured operations on memrefs into nests of affine.for.
func ToAffineLoops() *pass.Pass {
	return greedyPass(&pass.Pass{
		Name: "convert-linalg-to-affine-loops", Title: "ConvertLinalgToAffineLoopsPass",
		Summary: "turn linalg operations on memrefs into affine loops",
	}, affineLoops.patterns()...)
}

// ToParallelLoops is like [ToLoops], but makes one scf.parallel of each run of parallel loops.
func ToParallelLoops() *pass.Pass {
	return greedyPass(&pass.Pass{
		Name: "convert-linalg-to-parallel-loops", Title: "ConvertLinalgToParallelLoopsPass",
		Summary: "turn linalg operations on memrefs into scf.parallel and scf.for loops", Dialects: []*ir.Dialect{scf.Dialect},
	}, parallelLoops.patterns()...)
}

// Generalize returns the pass that turns named operations into linalg.generic.
func Generalize() *pass.Pass {
	return greedyPass(&pass.Pass{
		Name: "linalg-generalize-named-ops", Title: "LinalgGeneralizeNamedOpsPass",
		Summary: "turn named linalg operations into linalg.generic",
	}, rewrite.Pattern{Rewrite: generalize})
}

// InlineScalarOperands returns the pass that makes the body of a linalg.generic on tensors use directly each input of which
// all iterations read the same element.
func InlineScalarOperands() *pass.Pass {
	return greedyPass(&pass.Pass{
		Name: "linalg-inline-scalar-operands", Title: "LinalgInlineScalarOperandsPass",
		Summary: "move the scalar inputs of linalg.generic into its body",
	}, rewrite.Pattern{Root: "linalg.generic", Rewrite: inlineScalars})
}

// greedyPass makes p apply patterns.
func greedyPass(p *pass.Pass, patterns ...rewrite.Pattern) *pass.Pass {
	greedy := rewrite.Greedy{Patterns: patterns, BottomUp: true, Regions: rewrite.MergeAlike}
	p.Run = func(s *pass.State) error {
		outcome, err := greedy.Apply(s.Context(), s.Op())
		if !outcome.Changed {
			s.Unchanged()
		}
		return err
	}
	return p
}
