// Package lower takes the higher dialects, from linalg on tensors down, to the llvm dialect. The single passes are in the
// packages below it.
package lower

import (
	"errors"

	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/lower/bufferize"
	"github.com/goir-dev/goir/ir/lower/control"
	"github.com/goir-dev/goir/ir/lower/memrefs"
	"github.com/goir-dev/goir/ir/lower/scalar"
	"github.com/goir-dev/goir/ir/lower/structured"
	"github.com/goir-dev/goir/ir/lower/tollvm"
	"github.com/goir-dev/goir/ir/lower/vectors"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/transform"
)

// Passes returns the passes of this package, for a [pass.Registry].
func Passes() []pass.Factory { return []pass.Factory{ToLLVM, prepare, expandVectors} }

// ToLLVM returns the named pipeline lower-to-llvm, which runs the lowerings in an order that works. It is for a module.
func ToLLVM() *pass.Pass {
	return &pass.Pass{Name: "lower-to-llvm", Summary: "lower every dialect that goir can to the llvm dialect", Expand: addLowerings}
}

func addLowerings(p *pass.Pipeline) error {
	// The passes that add no symbols run on the functions side by side.
	inFunctions := func(passes ...*pass.Pass) error {
		if p.Anchor() == (builtin.ModuleOp{}).OpName() {
			return p.Nest(pass.Any).Add(passes...)
		}
		return p.Add(passes...)
	}
	return errors.Join(
		inFunctions(bufferize.ElementwiseToLinalg(), structured.Decompose()),
		p.Add(bufferize.OneShot(bufferize.Options{FunctionBoundaries: true, AllowLoopAllocations: true}), bufferize.ToMemRef()),
		inFunctions(
			vectors.LowerMultiReduction(), vectors.LowerMask(), expandVectors(), vectors.ToSCF(), structured.ToLoops(),
			control.LowerAffine(), // affine.vector_load becomes a vector operation
			scalar.ComplexToStandard(scalar.ComplexOptions{}), scalar.LegalizeFloats(),
		),
		p.Add(scalar.MathToFuncs(scalar.FuncsOptions{})),
		inFunctions(tollvm.Math(tollvm.MathOptions{})),
		// The C library takes what LLVM has no intrinsic for, one element of a vector at a time.
		p.Add(scalar.MathToLibm(), tollvm.Vector()),
		inFunctions(
			memrefs.ExpandRealloc(memrefs.ReallocOptions{}), memrefs.Expand(), memrefs.ExpandStridedMetadata(), control.LowerAffine(),
			scalar.LegalizeFloats(), // again, for what the vector operations have become
			prepare(), control.SCFToCF(),
		),
		p.Add(tollvm.All()),
		inFunctions(transform.ReconcileUnrealizedCasts()),
	)
}
