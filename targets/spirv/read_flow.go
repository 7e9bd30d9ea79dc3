package spirv

import (
	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
)

// flowState is what a functionReader keeps about blocks.
type flowState struct{}

// body fills the region of a function, whose entry block is there with the parameters. It is given the instructions from
// the first label up to, and without, OpFunctionEnd, and calls instruction for all that are not control flow.
func (f *functionReader) body(region *ir.Region, all []spv.Instruction) {
	f.failf("reading blocks is not implemented")
}
