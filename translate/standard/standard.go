// Package standard holds the translations and passes of goir-translate.
package standard

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/bufferization"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/dialect/complexes"
	"github.com/goir-dev/goir/ir/dialect/dlti"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/index"
	"github.com/goir-dev/goir/ir/dialect/linalg"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/math"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/ir/dialect/rocdl"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower"
	"github.com/goir-dev/goir/ir/lower/bufferize"
	"github.com/goir-dev/goir/ir/lower/control"
	"github.com/goir-dev/goir/ir/lower/memrefs"
	"github.com/goir-dev/goir/ir/lower/scalar"
	"github.com/goir-dev/goir/ir/lower/structured"
	"github.com/goir-dev/goir/ir/lower/tollvm"
	"github.com/goir-dev/goir/ir/lower/vectors"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/transform"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/translate"
)

// lossless is shared by the translations that read another format.
var lossless = &translate.Flag[bool]{
	Name:        "lossless",
	Description: "also keep what mlir-translate drops on reading, such as hints, names, source text and lines",
}

// Registry returns a new registry of the standard translations and passes, to which a caller may add more.
func Registry() *translate.Registry {
	registry, err := Extend(Extension{})
	if err != nil {
		panic(err) // The list is fixed, so any test finds this.
	}
	return registry
}

// An Extension is what a user's own tool adds to the standard one.
type Extension struct {
	// Dialects are known to every translation, besides the standard ones.
	Dialects []*ir.Dialect
	// Translations need not name their dialects: they are given the standard ones and those above.
	Translations []*translate.Translation
	Passes       []pass.Factory
	// ExportHooks serve the export to LLVM IR, as text and as bitcode, and ImportHooks its import.
	ExportHooks []llvmir.Hooks
	ImportHooks []llvmir.ImportHooks
}

// Extend returns a new registry of the standard translations and passes with an extension. A name that is taken is an error.
func Extend(e Extension) (*translate.Registry, error) {
	translations := slices.Concat(
		mlirTranslations(),
		llvmTranslations(e),
		spirvTranslations(),
	)
	if len(e.Dialects) > 0 {
		for i, t := range translations {
			translations[i] = t.With(translate.WithDialects(e.Dialects...))
		}
	}
	for _, t := range e.Translations {
		translations = append(translations, t.With(allDialects(), translate.WithDialects(e.Dialects...)))
	}
	registry := translate.NewRegistry()
	if err := registry.Add(translations...); err != nil {
		return nil, err
	}
	if len(e.Passes)+len(e.Translations) == 0 {
		registry.DeferPasses(passes)
	} else if err := registry.Passes().Add(append(passes(), e.Passes...)...); err != nil {
		return nil, err
	}
	return registry, nil
}

func passes() []pass.Factory {
	return slices.Concat(
		transform.Passes(),
		spirv.Passes(),
		lower.Passes(),
		bufferize.Passes(),
		memrefs.Passes(),
		control.Passes(),
		scalar.Passes(),
		structured.Passes(),
		tollvm.Passes(),
		vectors.Passes(),
	)
}

// allDialects gives a translation every dialect, so that it can read any input and say what in it cannot be translated.
func allDialects() translate.Trait {
	return translate.WithDialects(
		dlti.Dialect, funcs.Dialect, llvm.Dialect, nvvm.Dialect, rocdl.Dialect, spirv.Dialect, spirvx.Dialect,
		bufferization.Dialect, linalg.Dialect, tensor.Dialect,
		complexes.Dialect, index.Dialect, math.Dialect,
		affine.Dialect, cf.Dialect, scf.Dialect, memref.Dialect, vector.Dialect,
		arith.Dialect, ub.Dialect,
	)
}
