package spirv

import (
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// A lateDecoration has ids for operands. It is written last, since those may depend on its target.
type lateDecoration struct {
	spirvx.Decoration
	target spv.ID
	at     *ir.Operation
}

func takesIDs(d spirvx.Decoration) bool {
	opcode := spv.Op(d.Opcode())
	return opcode == spv.OpDecorateId || opcode == spv.OpMemberDecorateIdEXT
}

// decorateID gives an id the decorations of the operation that defines it, in either dialect's form.
func (s *serializer) decorateID(id spv.ID, op *ir.Operation) {
	s.decorateWherePossible(id, op.Discardable().Entries())
}

// decorateExtended writes decorations in the form of the spirvx dialect, which may be nil.
func (s *serializer) decorateExtended(target spv.ID, decorations *spirvx.DecorationsAttr) {
	for _, d := range decorations.All() {
		if takesIDs(d) {
			s.late = append(s.late, lateDecoration{d, target, s.at})
		} else {
			s.writeDecoration(target, d)
		}
	}
}

func (s *serializer) writeLateDecorations() {
	for i := 0; i < len(s.late) && s.err == nil; i++ { // an operand's type may add more
		s.at = s.late[i].at
		s.writeDecoration(s.late[i].target, s.late[i].Decoration)
	}
}

func (s *serializer) writeDecoration(target spv.ID, d spirvx.Decoration) {
	if d.Kind == spirvx.DebugName && s.opts.OmitNames {
		return
	}
	mark, to := s.begin(target), names
	if d.Member != spirvx.NoMember {
		s.push(uint32(d.Member))
	}
	if d.Kind != spirvx.DebugName {
		s.push(d.Kind)
		to = annotations
	}
	s.pushItems(d.List, nil)
	s.emit(&s.sections[to], spv.Op(d.Opcode()), mark)
}

// declareDecorationOperands writes what decorations refer to, which SPIR-V wants declared before their target.
func (s *serializer) declareDecorationOperands(decorations *spirvx.DecorationsAttr) {
	for _, d := range decorations.All() {
		if !takesIDs(d) {
			continue
		}
		for _, item := range d.List {
			if sym := s.symbolOf(item); sym == nil || !sym.begun {
				mark := s.begin()
				s.pushItem(item, nil, 0)
				s.stack = s.stack[:mark]
			}
		}
	}
}

// decoratedCopy declares a constant or an undefined value again, since its other users must not share the decorations.
func (s *serializer) decoratedCopy(original spv.ID, op *ir.Operation) spv.ID {
	s.declareDecorationOperands(spirvx.DecorationsOf(op))
	out := &s.sections[declarations]
	for rest := out.Words; len(rest) > 0 && s.err == nil; rest = rest[rest[0]>>16:] {
		def := spv.Op(rest[0]).Def()
		if def != nil && len(def.Params) > 1 && def.Params[0].Kind == spv.KindIDResultType && rest[2] == original {
			words := slices.Clone(rest[:rest[0]>>16])
			words[2] = s.newID()
			out.Words = append(out.Words, words...)
			s.decorateID(words[2], op)
			return words[2]
		}
	}
	return 0 // the original failed
}
