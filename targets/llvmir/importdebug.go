package llvmir

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// debugImport is what the importers of a module share about debug information and intrinsics.
type debugImport struct{}

// debugImportCache is what each importer keeps about debug information and intrinsics.
type debugImportCache struct{}

// prepareDebugImport runs on one goroutine, before anything else is imported.
func (im *Importer) prepareDebugImport() error { return nil }

// variableDebugInfo adds dbg_exprs to the state of an llvm.mlir.global. It runs on one goroutine.
func (im *Importer) variableDebugInfo(s *ir.OpState, v *lir.Variable) error { return nil }

// functionLocation returns the location of a function. It runs on one goroutine, for each function in order, after all
// variables and before any body.
func (im *Importer) functionLocation(f *lir.Function) ir.Location { return ir.Location{} }

// location returns what a DILocation, which is not nil, becomes.
func (im *Importer) location(loc *lir.MDNode) ir.Location { return ir.Location{} }

// importDebugRecords imports im.records, once the rest of the body of im.function is in the region.
func (im *Importer) importDebugRecords(body *ir.Region) error { return nil }
