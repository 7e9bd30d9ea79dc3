// Package standard holds the translations and passes of goir-translate.
package standard

import (
	"slices"

	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/dialect/complexes"
	"github.com/goir-dev/goir/ir/dialect/dlti"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/index"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/math"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/ir/dialect/rocdl"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/transform"
	"github.com/goir-dev/goir/translate"
)

// lossless is shared by the translations that read another format.
var lossless = &translate.Flag[bool]{
	Name:        "lossless",
	Description: "also keep what mlir-translate drops on reading, such as hints, names, source text and lines",
}

// Registry returns a new registry of the standard translations and passes, to which a caller may add more.
func Registry() *translate.Registry {
	registry := translate.NewRegistry()
	err := registry.Add(slices.Concat(
		mlirTranslations(),
		llvmTranslations(),
		spirvTranslations(),
	)...)
	if err == nil {
		err = registry.Passes().Add(slices.Concat(
			transform.Passes(),
			spirv.Passes(),
		)...)
	}
	if err != nil {
		panic(err) // The list is fixed, so any test finds this.
	}
	return registry
}

// allDialects gives a translation every dialect, so that it can read any input and say what in it cannot be translated.
func allDialects() translate.Trait {
	return translate.WithDialects(
		dlti.Dialect, funcs.Dialect, llvm.Dialect, nvvm.Dialect, rocdl.Dialect, spirv.Dialect, spirvx.Dialect,
		complexes.Dialect, index.Dialect, math.Dialect,
		affine.Dialect, cf.Dialect, scf.Dialect, memref.Dialect,
		arith.Dialect, ub.Dialect,
	)
}
