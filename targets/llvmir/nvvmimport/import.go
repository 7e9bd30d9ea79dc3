// Package nvvmimport imports NVVM's intrinsics as operations of the nvvm dialect. Add [Hooks] to [llvmir.ImportOptions] to
// use it.
//
// As in MLIR, those are the reads of special registers and llvm.nvvm.rcp.approx.ftz.f. The others become
// llvm.call_intrinsic.
package nvvmimport

import (
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// Hooks returns the hooks that import the dialect's intrinsics.
func Hooks() llvmir.ImportHooks {
	return llvmir.ImportHooks{Dialect: nvvm.Dialect, Intrinsic: importerOf}
}

func importerOf(ctx *ir.Context, id lir.Intrinsic) llvmir.IntrinsicImporter {
	name := id.String()
	if !strings.HasPrefix(name, "llvm.nvvm.") {
		return nil
	}
	for i := range nvvm.Dialect.Ops {
		if entry := nvvm.Kind(i).Intrinsic(); entry != nil && entry.Regular && entry.Name == name {
			return llvmir.RegularIntrinsic(ctx.Dialect(nvvm.Dialect.Name).OpAt(i), entry)
		}
	}
	return nil
}
