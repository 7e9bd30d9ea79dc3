package equiv

import (
	"cmp"
	"slices"

	"github.com/goir-dev/goir/internal/spv"
)

// A program is a module with its instructions filed by their role.
type program struct {
	// header holds what stands outside functions and defines nothing: capabilities, entry points and the like.
	header []*spv.Instruction
	// globals holds the declarations and the first instruction of each function.
	globals []*spv.Instruction
	defs    map[spv.ID]*spv.Instruction
	notes   map[spv.ID][]note
	// interchangeable holds the ids, such as those of types, for which an equal declaration would do as well.
	interchangeable map[spv.ID]bool
	zero            map[spv.ID]bool
	digests         map[spv.ID]digest

	// code holds the functions from end to end, without their phis. starts has the place of each function and label.
	code   []*spv.Instruction
	starts map[spv.ID]int
	phis   map[spv.ID][]*spv.Instruction // by label
	strays map[*spv.Instruction]bool     // what stands in no block, and the label after a block with no end
	lines  map[*spv.Instruction]*spv.Instruction
	// shortcuts maps the place of a branch to where it leads in the end, if no phi is on the way.
	shortcuts map[int]int
	// forwarded maps a phi that can have only one value to that value.
	forwarded map[spv.ID]spv.ID

	// partners maps an id to one of the other program's that stands for it.
	partners map[spv.ID]spv.ID
}

// A note is a decoration or a name.
type note struct {
	member   int64 // or wholeTarget
	operands []spv.Operand
	from     *spv.Instruction
}

const wholeTarget = -1

func newProgram(m *spv.Module, debug bool) *program {
	p := &program{
		defs:            map[spv.ID]*spv.Instruction{},
		notes:           map[spv.ID][]note{},
		interchangeable: map[spv.ID]bool{},
		zero:            map[spv.ID]bool{},
		starts:          map[spv.ID]int{},
		phis:            map[spv.ID][]*spv.Instruction{},
		strays:          map[*spv.Instruction]bool{},
		lines:           map[*spv.Instruction]*spv.Instruction{},
		shortcuts:       map[int]int{},
		forwarded:       map[spv.ID]spv.ID{},
		partners:        map[spv.ID]spv.ID{},
	}
	var inFunction bool
	var label spv.ID
	var line *spv.Instruction
	var groupUses []*spv.Instruction
	for i := range m.Instructions {
		in := &m.Instructions[i]
		if in.Result != 0 {
			p.defs[in.Result] = in
		}
		switch in.Op {
		case spv.OpNop, spv.OpDecorationGroup, spv.OpTypeForwardPointer:
		case spv.OpLine:
			line = in
		case spv.OpNoLine:
			line = nil
		case spv.OpSource, spv.OpSourceContinued, spv.OpSourceExtension, spv.OpModuleProcessed:
			if debug {
				p.header = append(p.header, in)
			}
		case spv.OpName, spv.OpMemberName:
			if debug && in.Operands[len(in.Operands)-1].Text() != "" {
				p.addNote(in, in.Op == spv.OpMemberName)
			}
		case spv.OpDecorate, spv.OpDecorateId, spv.OpDecorateString:
			p.addNote(in, false)
		case spv.OpMemberDecorate, spv.OpMemberDecorateString, spv.OpMemberDecorateIdEXT:
			p.addNote(in, true)
		case spv.OpGroupDecorate, spv.OpGroupMemberDecorate:
			groupUses = append(groupUses, in)
		case spv.OpUndef:
			p.declare(in)
		case spv.OpPhi:
			p.phis[label] = append(p.phis[label], in)
		case spv.OpFunction, spv.OpGraphARM:
			inFunction = true
			p.declare(in)
			p.starts[in.Result] = len(p.code)
			p.code = append(p.code, in)
		case spv.OpFunctionEnd, spv.OpGraphEndARM:
			inFunction, label, line = false, 0, nil
			p.code = append(p.code, in)
		case spv.OpLabel:
			if label != 0 {
				p.strays[in] = true
			}
			label = in.Result
			p.starts[label] = len(p.code)
			p.code = append(p.code, in)
		default:
			switch {
			case inFunction:
				if debug && line != nil && in.Op != spv.OpFunctionParameter {
					p.lines[in] = line
				}
				p.code = append(p.code, in)
				if label == 0 {
					p.strays[in] = true
				}
				if endsBlock(in.Op) {
					label, line = 0, nil
				}
			case in.Result != 0:
				p.declare(in)
			default:
				p.header = append(p.header, in)
			}
		}
	}
	p.applyGroups(groupUses)
	p.sortNotes()
	p.forwardPhis()
	return p
}

func (p *program) declare(in *spv.Instruction) {
	p.globals = append(p.globals, in)
	switch in.Op {
	case spv.OpFunction, spv.OpGraphARM, spv.OpVariable, spv.OpUntypedVariableKHR:
		return
	case spv.OpConstantNull, spv.OpConstantFalse:
		p.zero[in.Result] = true
	case spv.OpConstant:
		p.zero[in.Result] = !slices.ContainsFunc(in.Operands[0].Words, func(w uint32) bool { return w != 0 })
	case spv.OpConstantComposite:
		p.zero[in.Result] = !slices.ContainsFunc(in.Operands, func(o spv.Operand) bool { return !p.zero[o.Word()] })
	}
	p.interchangeable[in.Result] = true
}

// form returns the opcode and operands of in, with every way to write a zero made into one.
func (p *program) form(in *spv.Instruction) (spv.Op, []spv.Operand) {
	if p.zero[in.Result] {
		return spv.OpConstantNull, nil
	}
	return in.Op, in.Operands
}

// matters reports whether a declaration is part of the program even if nothing uses it.
func (p *program) matters(in *spv.Instruction) bool {
	switch in.Op {
	case spv.OpConstant, spv.OpConstantTrue, spv.OpConstantFalse, spv.OpConstantNull, spv.OpConstantComposite,
		spv.OpConstantCompositeReplicateEXT:
		return len(p.notes[in.Result]) > 0
	case spv.OpUndef:
		return false
	}
	return in.Type != 0 // unlike a type, a string or an imported set
}

func (p *program) addNote(in *spv.Instruction, ofMember bool) {
	target, n := in.Operands[0].Word(), note{wholeTarget, in.Operands[1:], in}
	if ofMember {
		n.member, n.operands = int64(in.Operands[1].Word()), in.Operands[2:]
	}
	p.notes[target] = append(p.notes[target], n)
}

func (p *program) applyGroups(uses []*spv.Instruction) {
	for _, in := range uses {
		group := p.notes[in.Operands[0].Word()]
		for rest := in.Operands[1:]; len(rest) > 0; rest = rest[1:] {
			target, member := rest[0].Word(), int64(wholeTarget)
			if in.Op == spv.OpGroupMemberDecorate {
				member, rest = int64(rest[1].Word()), rest[1:]
			}
			if def := p.defs[target]; def == nil || def.Op == spv.OpDecorationGroup {
				continue
			}
			for _, n := range group {
				if n.from.Op != spv.OpName {
					p.notes[target] = append(p.notes[target], note{member, n.operands, n.from})
				}
			}
		}
	}
}

// sortNotes gives each target's notes an order that does not depend on ids, and removes repeats.
func (p *program) sortNotes() {
	for target, notes := range p.notes {
		slices.SortStableFunc(notes, compareNotes)
		p.notes[target] = slices.CompactFunc(notes, func(a, b note) bool {
			return a.member == b.member && slices.EqualFunc(a.operands, b.operands, func(x, y spv.Operand) bool {
				return x.Kind == y.Kind && slices.Equal(x.Words, y.Words)
			})
		})
	}
}

func compareNotes(a, b note) int {
	return cmp.Or(cmp.Compare(a.member, b.member), slices.CompareFunc(a.operands, b.operands, compareLiterals))
}

// compareLiterals orders operands, and takes all ids for equal.
func compareLiterals(a, b spv.Operand) int {
	switch {
	case isID(a) && isID(b):
		return 0
	case a.Kind != b.Kind:
		return cmp.Compare(a.Kind, b.Kind)
	}
	return slices.Compare(a.Words, b.Words)
}

func isID(o spv.Operand) bool { return o.Kind.Def().Category == spv.CategoryID }

func endsBlock(op spv.Op) bool {
	switch op {
	case spv.OpBranch, spv.OpBranchConditional, spv.OpSwitch, spv.OpReturn, spv.OpReturnValue, spv.OpKill,
		spv.OpUnreachable, spv.OpTerminateInvocation, spv.OpIgnoreIntersectionKHR, spv.OpTerminateRayKHR,
		spv.OpEmitMeshTasksEXT:
		return true
	}
	return false
}
