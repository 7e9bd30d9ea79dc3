package spirv

import (
	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
)

// blameInstruction restates the verifier's first error as one about an instruction. A location for each operation would
// slow every valid binary down, so it reads the broken one again, with locations that stand for the instructions.
func blameInstruction(invalid error, data []byte, opts DeserializeOptions) error {
	var r *reader
	sources := map[ir.Location]*spv.Instruction{}
	m, err := read(ir.NewContext(), data, opts, func(started *reader) {
		r = started
		for i := range r.binary.Instructions {
			in := &r.binary.Instructions[i]
			loc := r.ctx.FileLoc("", uint32(in.Offset), 0).Loc()
			r.lines, sources[loc] = append(r.lines, lineChange{in.Offset - 1, loc}), in
		}
	})
	if err != nil {
		return invalid
	}
	faults := ir.Diagnostics(ir.Verify(m.Operation))
	if len(faults) == 0 {
		return invalid
	}
	r.at = sources[faults[0].Loc]
	r.failf("%s", faults[0].Message)
	return r.err
}
