package spirv

import (
	"github.com/goir-dev/goir/ir"
)

// blameInstruction restates the verifier's first error as one about an instruction. A location for each operation would
// slow every valid binary down, so it reads the broken one again, with locations that stand for the instructions.
func blameInstruction(invalid error, data []byte, opts DeserializeOptions) error {
	var r *reader
	sources := map[ir.Location]int{}
	m, err := read(ir.NewContext(), data, opts, func(started *reader) {
		r = started
		for offset := range r.binary.Ops() {
			loc := r.ctx.FileLoc("", uint32(offset), 0).Loc()
			r.lines, sources[loc] = append(r.lines, lineChange{offset - 1, loc}), offset
		}
	})
	if err != nil {
		return invalid
	}
	faults := ir.Diagnostics(ir.Verify(m.Operation))
	if len(faults) == 0 {
		return invalid
	}
	r.at = nil
	if offset, ok := sources[faults[0].Loc]; ok {
		r.at = r.instructionAt(offset)
	}
	r.failf("%s", faults[0].Message)
	return r.err
}
