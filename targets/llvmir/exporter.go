// Package llvmir translates a module of the llvm dialect to LLVM IR, as modelled by package lir.
//
// Everything that has a name is declared first, on one goroutine. Function bodies are then exported side by side, each
// goroutine with an [Exporter] of its own. The result does not depend on the number of goroutines. The input is only read.
//
// Other dialects take part through [Hooks].
package llvmir

import (
	"errors"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// moduleState is what the exporters of one module share. While function bodies are exported it is read-only, but for
// the parts that have a lock.
type moduleState struct {
	root    *ir.Operation
	ctx     *lir.Context
	module  *lir.Module
	symbols ir.SymbolTables
	// globals holds the functions, variables, aliases and ifuncs by their names in the input.
	globals  map[string]*lir.Global
	metadata moduleMetadata
}

// An Exporter exports operations on one goroutine.
type Exporter struct {
	*moduleState
	builder *lir.Builder
	values  ptrmap.Map[ir.Value, lir.Value]
	cache   metadataCache
}

// Type returns the LLVM type that t stands for.
func (e *Exporter) Type(t ir.Type) (*lir.Type, error) {
	return nil, errors.New("type " + t.String() + " has no equal in LLVM IR")
}

// locate puts err at op, unless it is nil or has a location. The functions of this package return plain errors where
// they know no operation, and those that do know one pass them through here.
func locate(op *ir.Operation, err error) error {
	if _, located := errors.AsType[*ir.Diagnostic](err); located || err == nil {
		return err
	}
	return op.PlainErrorf("%v", err)
}
