package spirv

import (
	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
)

type moduleTables struct{}

type entityState struct{}

// declarations reads all that is outside functions and graphs, and gives each of those a symbol.
func (r *reader) declarations() { r.failf("reading declarations is not implemented") }

// entryPoints adds the entry points and their modes, which follow the functions.
func (r *reader) entryPoints() {}

// materialize makes an operation, at the insertion point, that gives the value of an id declared outside functions:
// a constant, an undefined value, the address of a variable, or a reference to another symbol.
func (r *reader) materialize(id spv.ID) *ir.Value {
	r.failf("%%%d is not a value", id)
	return nil
}

// appendDecorations appends the attributes that stand for an id's decorations: MLIR's own where they keep the meaning,
// and one attribute of the spirvx dialect for the rest.
func (r *reader) appendDecorations(attrs []ir.NamedAttr, id spv.ID) []ir.NamedAttr { return attrs }

// extendedDecorations returns the attribute of the spirvx dialect that holds a list of decorations, which is not empty.
func (r *reader) extendedDecorations(list []decoration) ir.NamedAttr { return ir.NamedAttr{} }

// integer returns the value of an id that is a plain integer constant with no decoration.
func (m *moduleState) integer(id spv.ID) (value uint64, ok bool) {
	a, ok := m.entity(id).constant.(*ir.IntegerAttr)
	if !ok {
		return 0, false
	}
	return a.Uint64(), true
}

// importName returns the name of the extended instruction set with an id, or "".
func (m *moduleState) importName(id spv.ID) string {
	if in := m.definition(id); in != nil && in.Op == spv.OpExtInstImport {
		return in.Operands[0].Text()
	}
	return ""
}
