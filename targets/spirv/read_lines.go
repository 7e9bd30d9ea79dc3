package spirv

import (
	"sort"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
)

// A lineChange says that the instructions after a word of the binary have a location.
type lineChange struct {
	after int
	loc   ir.Location
}

// indexLines finds where each OpLine is in force, so that instructions can be located in any order.
func (r *reader) indexLines() {
	if !r.binary.HasLines {
		return
	}
	inForce := false
	files := map[spv.ID]string{}
	in, decoder := new(spv.Instruction), r.binary.NewDecoder()
	for offset, op := range r.binary.Ops() {
		switch {
		case op == spv.OpLine:
			if decoder.Reset(); decoder.Instruction(in, offset) != nil {
				continue // it is reported with the instructions around it
			}
			id := in.Operands[0].Word()
			if _, ok := files[id]; !ok {
				file := r.definition(id)
				if file == nil || file.Op != spv.OpString {
					r.at = in
					r.failf("%%%d is not a string", id)
					return
				}
				files[id] = file.Operands[0].Text()
			}
			loc := r.ctx.FileLoc(files[id], in.Operands[1].Word(), in.Operands[2].Word()).Loc()
			r.lines, inForce = append(r.lines, lineChange{offset, loc}), true
		case inForce && endsLine(op):
			r.lines, inForce = append(r.lines, lineChange{offset, r.moduleState.loc}), false
		}
	}
}

// endsLine reports whether an instruction is the last that an OpLine before it applies to.
func endsLine(op spv.Op) bool {
	switch op {
	case spv.OpNoLine, spv.OpFunctionEnd, spv.OpGraphEndARM, spv.OpBranch, spv.OpBranchConditional, spv.OpSwitch,
		spv.OpReturn, spv.OpReturnValue, spv.OpKill, spv.OpUnreachable, spv.OpTerminateInvocation,
		spv.OpIgnoreIntersectionKHR, spv.OpTerminateRayKHR, spv.OpEmitMeshTasksEXT, spv.OpAbortKHR:
		return true
	}
	return false
}

// locate gives the operations that are made next the location of an instruction.
func (r *reader) locate(in *spv.Instruction) {
	if len(r.lines) == 0 {
		return
	}
	r.loc = r.moduleState.loc
	if i := sort.Search(len(r.lines), func(i int) bool { return r.lines[i].after >= in.Offset }); i > 0 {
		r.loc = r.lines[i-1].loc
	}
}
