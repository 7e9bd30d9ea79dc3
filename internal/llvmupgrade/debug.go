package llvmupgrade

import (
	"slices"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// debug returns the rule that turns the calls of a debug intrinsic into records, or nil.
func (d *declaration) debug() *rule {
	switch d.name {
	case "dbg.label":
		return record(lir.DbgLabel, "*m")
	case "dbg.assign":
		return record(lir.DbgAssign, "*mmmmmm")
	case "dbg.addr":
		return expanded("*mmm", func(s *site) lir.Value {
			fields := s.fields(s.args...)
			if expression, ok := fields[2].(*lir.MDNode); ok && expression.Kind() == lir.DIExpression {
				fields[2] = s.dereferenced(expression)
			}
			s.DebugRecord(lir.DbgValue, fields...)
			return nil
		})
	case "dbg.declare", "dbg.value":
		return expanded("", func(s *site) lir.Value {
			op := lir.DbgValue
			if d.name == "dbg.declare" {
				op = lir.DbgDeclare
			}
			switch v := s.args; {
			case s.fits("*mmm"):
				s.DebugRecord(op, s.fields(v...)...)
			case s.fits("*mimm"): // An offset other than zero has no equivalent.
				if offset, ok := intValue(v[1]); ok && offset == 0 {
					s.DebugRecord(op, s.fields(v[0], v[2], v[3])...)
				}
			default:
				// The record is invalid, and goes with the rest of the debug information, which is older still.
				s.DebugRecord(op, nil, nil, nil)
			}
			return nil
		})
	}
	return nil
}

func record(op lir.Opcode, shape string) *rule {
	return expanded(shape, func(s *site) lir.Value {
		s.DebugRecord(op, s.fields(s.args...)...)
		return nil
	})
}

func (s *site) fields(args ...lir.Value) []lir.Metadata {
	fields := make([]lir.Metadata, len(args))
	for i, v := range args {
		fields[i] = lir.ValueMetadata(v)
		if n, ok := fields[i].(*lir.MDNode); ok {
			fields[i] = n.Resolved()
		}
	}
	return fields
}

// dereferenced adds DW_OP_deref to an expression, before the operations that must come last. Like LLVM, it leaves
// out an addition of zero.
func (s *site) dereferenced(expression *lir.MDNode) *lir.MDNode {
	const deref, plus, stackValue, fragment = 0x06, 0x23, 0x9f, 0x1000
	var front []uint64
	rest := expression.Ints()
	for len(rest) > 0 && rest[0] != stackValue && rest[0] != fragment {
		operation := rest[:min(lir.ExpressionOpSize(rest[0]), len(rest))]
		if rest = rest[len(operation):]; !slices.Equal(operation, []uint64{plus, 0}) {
			front = append(front, operation...)
		}
	}
	return s.ctx.Expression(slices.Concat(front, []uint64{deref}, rest)...)
}
