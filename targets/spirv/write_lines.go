package spirv

import (
	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// A line is the operands of an OpLine. The zero line stands for none.
type line struct{ file, number, column uint32 }

// lineState is what the serializer keeps about line information.
type lineState struct {
	writesLines bool
	lineInForce line
	// lineSection is where the last line of the current block went, if it has had one. A function's variables are written
	// apart from its body, so what is in force in the one says nothing of the other.
	lineSection *spv.Section
}

func (s *serializer) beginLines(module *ir.Operation) {
	s.writesLines = s.opts.Lines || module.Discardable().Get(spirvx.LinesAttrName) != nil
}

// lineOf returns the line that op's location gives.
func (s *serializer) lineOf(op *ir.Operation) line {
	// An operation that was parsed without a loc(...) is located in the MLIR text, which is not the shader's source.
	if source, _ := op.Loc().Source(); source != nil && !s.opts.Lines {
		return line{}
	}
	position, ok := op.Loc().Position()
	if !ok {
		return line{}
	}
	return line{s.textID(position.File), position.Line, position.Column}
}

// writeLine gives op's line to the next instruction of a section.
func (s *serializer) writeLine(out *spv.Section, op *ir.Operation) {
	if !s.writesLines {
		return
	}
	want := s.lineOf(op)
	switch {
	case want == s.lineInForce && (s.lineSection == out || s.lineSection == nil):
		return
	case want == line{}:
		out.Add(spv.OpNoLine)
	default:
		out.Add(spv.OpLine, want.file, want.number, want.column)
	}
	s.lineInForce, s.lineSection = want, out
}

// endLines notes that a block has ended, and with it the line that was in force.
func (s *serializer) endLines() { s.lineInForce, s.lineSection = line{}, nil }

// writeGlobalLine gives op's line to the next declaration. endGlobalLine must follow that.
func (s *serializer) writeGlobalLine(op *ir.Operation) (written bool) {
	if !s.writesLines {
		return false
	}
	l := s.lineOf(op)
	if l != (line{}) {
		s.sections[declarations].Add(spv.OpLine, l.file, l.number, l.column)
	}
	return l != line{}
}

func (s *serializer) endGlobalLine(written bool) {
	if written {
		s.sections[declarations].Add(spv.OpNoLine)
	}
}
