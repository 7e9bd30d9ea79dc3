package spirv

import (
	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
)

// instructionState is what a functionReader keeps about instructions.
type instructionState struct{}

// function returns the operation, in no block, for a function or a graph, given its instructions from first to last.
// Its name is that of the symbol of its entity. It defines the parameters, and then calls body.
func (f *functionReader) function(all []spv.Instruction) *ir.Operation {
	f.failf("reading functions is not implemented")
	return nil
}

// instruction makes the operation for an instruction that is not control flow, at the insertion point, and defines its
// result. The caller has set f.at.
func (f *functionReader) instruction(in *spv.Instruction) {}
