// Package structured holds the passes that take the structured operations of the linalg dialect towards loops.
package structured

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/linalg"
	"github.com/goir-dev/goir/ir/dialect/math"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Passes returns the constructors of all the package's passes.
func Passes() []pass.Factory {
	return []pass.Factory{ToLoops, ToAffineLoops, ToParallelLoops, Generalize, InlineScalarOperands, Decompose, FromTensor}
}

// ToLoops returns the pass that turns structured operations on memrefs into nests of scf.for.
func ToLoops() *pass.Pass {
	return greedyPass(&pass.Pass{
		Name: "convert-linalg-to-loops", Title: "ConvertLinalgToLoopsPass",
		Summary: "turn linalg operations on memrefs into scf.for loops", Dialects: []*ir.Dialect{scf.Dialect},
	}, sequentialLoops.patterns()...)
}

// ToAffineLoops returns the pass that turns structured operations on memrefs into nests of affine.for, or of scf.for
// where a size is no affine dimension or symbol.
func ToAffineLoops() *pass.Pass {
	return greedyPass(&pass.Pass{
		Name: "convert-linalg-to-affine-loops", Title: "ConvertLinalgToAffineLoopsPass",
		Summary: "turn linalg operations on memrefs into affine loops", Dialects: []*ir.Dialect{scf.Dialect},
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

// Decompose returns the pass linalg-decompose-ops, which turns linalg.softmax, pack and unpack, and tensor.gather and bitcast,
// into linalg.generic, and tensor.scatter into loops.
func Decompose() *pass.Pass {
	return walkingPass(&pass.Pass{
		Name: "linalg-decompose-ops", Summary: "spell out softmax, pack, unpack, gather, scatter and bitcast",
		Dialects: []*ir.Dialect{linalg.Dialect, math.Dialect, scf.Dialect},
	}, decompose)
}

// FromTensor returns the pass convert-tensor-to-linalg, which turns tensor.pad into a fill and an insertion.
func FromTensor() *pass.Pass {
	return walkingPass(&pass.Pass{
		Name: "convert-tensor-to-linalg", Title: "ConvertTensorToLinalgPass",
		Summary: "turn tensor.pad into linalg.fill and tensor.insert_slice", Dialects: []*ir.Dialect{linalg.Dialect},
	}, decomposePad)
}

// walkingPass makes p offer each operation to f once, and fold nothing.
func walkingPass(p *pass.Pass, f rewrite.Func) *pass.Pass {
	p.Run = func(s *pass.State) error {
		r, changed := rewrite.NewRewriter(s.Op().Context(), nil), false
		for op := range s.Op().PostOrder() {
			changed = op != s.Op() && f(r, op) || changed
		}
		if !changed {
			s.Unchanged()
		}
		return nil
	}
	return p
}

// greedyPass makes p apply patterns.
func greedyPass(p *pass.Pass, patterns ...rewrite.Pattern) *pass.Pass {
	p.Run = emit.Greedily(patterns...)
	return p
}
