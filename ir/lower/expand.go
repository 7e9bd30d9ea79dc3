package lower

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/ub"
	"github.com/goir-dev/goir/ir/lower/internal/emit"
	"github.com/goir-dev/goir/ir/lower/internal/vectorprep"
	"github.com/goir-dev/goir/ir/pass"
)

// expandVectors returns the pass vector-expand. It rewrites what convert-vector-to-llvm, like MLIR's, leaves.
func expandVectors() *pass.Pass {
	return &pass.Pass{
		Name: "vector-expand", Summary: "spell out the scans, contractions, scatters and transfers that convert-vector-to-llvm leaves",
		Dialects: []*ir.Dialect{arith.Dialect, memref.Dialect, ub.Dialect},
		Run:      emit.Greedily(vectorprep.Expansions()...),
	}
}
