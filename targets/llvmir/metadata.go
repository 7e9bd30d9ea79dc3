package llvmir

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// moduleMetadata holds the nodes that all functions must share, such as distinct ones.
type moduleMetadata struct{}

// metadataCache holds what one goroutine has converted already.
type metadataCache struct{}

// exportMetadata attaches what the inherent attributes of op ask for to the instruction that it became. It is called for
// loads, stores, atomics, inttoptr, branches, switches, calls, invokes, and intrinsics with AliasAnalysis or AccessGroups.
func (e *Exporter) exportMetadata(op *ir.Operation, kind llvm.Kind, in *lir.Instruction) error {
	return nil
}

// exportDialectAttr handles a discardable attribute whose name starts with "llvm.", such as llvm.mmra, on any operation.
// The instructions are those that the operation became.
func (e *Exporter) exportDialectAttr(op *ir.Operation, attr ir.NamedAttr, instructions []*lir.Instruction) error {
	return nil
}

// aliasScopeList returns the node that lists the given alias scopes.
func (e *Exporter) aliasScopeList(scopes []ir.Attribute) (*lir.MDNode, error) {
	return e.ctx.Tuple(), nil
}
