package llvmupgrade

import (
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// x86Vector returns the rule for an operation that has become plain IR, or nil.
func (d *declaration) x86Vector(operation, suffixes string) *rule {
	lanewise := func(name string) *rule {
		return expanded("I==", func(s *site) lir.Value { return s.intrinsic(name, s.old.Type(), s.args...) })
	}
	switch {
	case operation == "padds", operation == "psubs":
		return lanewise("s" + operation[1:4] + ".sat")
	case operation == "paddus", operation == "psubus":
		return lanewise("u" + operation[1:4] + ".sat")
	case hasAnyPrefix(operation, "pmaxs", "pmaxu", "pmins", "pminu"):
		return lanewise(operation[4:5] + operation[1:4])
	case operation == "pabs":
		return expanded("I=", func(s *site) lir.Value {
			return s.intrinsic("abs", s.old.Type(), s.args[0], s.ctx.Bool(false))
		})
	case operation == "sqrt" && strings.HasPrefix(suffixes, "p"):
		return expanded("F=", func(s *site) lir.Value { return s.intrinsic("sqrt", s.old.Type(), s.args[0]) })
	case operation == "pcmpeq", operation == "pcmpeqq":
		return comparison(lir.IntEQ)
	case operation == "pcmpgt", operation == "pcmpgtq":
		return comparison(lir.IntSGT)
	case operation == "pmulu" && hasAnyPrefix(suffixes, "dq"):
		return expanded("II1", func(s *site) lir.Value { return s.multiplyHalves(false) })
	case operation == "pmuldq", operation == "pmul" && hasAnyPrefix(suffixes, "dq"):
		return expanded("II1", func(s *site) lir.Value { return s.multiplyHalves(true) })
	case strings.HasPrefix(operation, "pmovsx"):
		return extension(lir.SExt)
	case strings.HasPrefix(operation, "pmovzx"):
		return extension(lir.ZExt)
	case operation == "vcvtph2ps":
		return expanded("FI", halvesToFloats)
	case (operation == "psll" || operation == "psrl") && strings.HasPrefix(suffixes, "dq"):
		if suffixes == "dq" {
			return byteShift(operation == "psll", 8)
		}
		return byteShift(operation == "psll", 1)
	case operation == "conflict":
		return expanded("I=", func(s *site) lir.Value {
			return s.intrinsic("x86.avx512.conflict."+suffixes, s.old.Type(), s.args[0])
		})
	case operation == "pmultishift":
		return lanewise("x86.avx512.pmultishift." + suffixes)
	case operation == "pmov":
		return expanded("II", func(s *site) lir.Value { return s.cast(lir.Trunc, s.args[0], s.old.Type()) })
	case operation == "storeu" && !hasAnyPrefix(suffixes, "ss"):
		return expanded("*p*", func(s *site) lir.Value {
			if s.args[1].Type().Kind() != lir.VectorKind {
				return s.refuse()
			}
			s.Store(s.args[1], s.args[0]).Align = lir.AlignOf(1)
			return nil
		})
	}
	return nil
}

// withMask extends a rule to two more arguments: the lanes to keep, and a bit for each lane that takes the result.
func withMask(plain *rule) *rule {
	return expanded(plain.shape+"=i", func(s *site) lir.Value {
		n := len(s.args)
		kept, mask := s.args[n-2], s.args[n-1]
		s.args = s.args[:n-2]
		result := plain.expand(s)
		if mask == lir.Value(s.ctx.Int64(mask.Type(), -1)) {
			return result
		}
		return s.Select(s.laneMask(mask), result, kept)
	})
}

// laneMask turns an integer into a vector with a bit for each lane of the result.
func (s *site) laneMask(mask lir.Value) lir.Value {
	t := s.ctx.WithScalar(s.old.Type(), s.ctx.IntType(1))
	width := uint64(mask.Type().Width())
	if width < t.Len() || width > maxLanes {
		s.refuse()
		return s.ctx.Poison(t)
	}
	bits := s.convert(mask, s.ctx.VectorType(t.Elem(), width, false))
	if width == t.Len() {
		return bits
	}
	return s.ShuffleVector(bits, bits, firstLanes(t.Len()))
}

func comparison(p lir.Predicate) *rule {
	return expanded("I==", func(s *site) lir.Value {
		return s.cast(lir.SExt, s.Cmp(p, s.args[0], s.args[1]), s.old.Type())
	})
}

// extension returns the rule that widens the low lanes of a vector.
func extension(op lir.Opcode) *rule {
	return expanded("II", func(s *site) lir.Value {
		v, t := s.args[0], s.old.Type()
		if v.Type().Len() < t.Len() {
			return s.refuse()
		}
		return s.cast(op, s.ShuffleVector(v, s.ctx.Poison(v.Type()), firstLanes(t.Len())), t)
	})
}

// multiplyHalves multiplies the low halves of 64-bit lanes.
func (s *site) multiplyHalves(signed bool) lir.Value {
	t := s.old.Type()
	factors := [...]lir.Value{s.convert(s.args[0], t), s.convert(s.args[1], t)}
	for i, v := range factors {
		if half := s.ctx.Int64(t, 32); signed {
			factors[i] = s.Binary(lir.AShr, 0, s.Binary(lir.Shl, 0, v, half), half)
		} else {
			factors[i] = s.Binary(lir.And, 0, v, s.ctx.Int64(t, 1<<32-1))
		}
	}
	return s.Binary(lir.Mul, 0, factors[0], factors[1])
}

func halvesToFloats(s *site) lir.Value {
	v, t := s.args[0], s.old.Type()
	if v.Type().Len() > t.Len() {
		v = s.ShuffleVector(v, v, firstLanes(t.Len()))
	}
	return s.cast(lir.FPExt, s.convert(v, s.ctx.WithScalar(t, s.ctx.FloatType(num.F16))), t)
}

// byteShift returns the rule that shifts each 128 bits by a number of bytes, which is given in units of 1/perByte.
func byteShift(left bool, perByte uint64) *rule {
	const group = 16
	return expanded("I=k", func(s *site) lir.Value {
		t := s.old.Type()
		n := int32(t.Len()) * 8
		if !t.Elem().IsInt(64) || n%group != 0 {
			return s.refuse()
		}
		bytes := s.convert(s.args[0], s.ctx.VectorType(s.ctx.IntType(8), uint64(n), false))
		shift := intOrZero(s.args[1]) / perByte
		if shift >= group {
			return s.ctx.Zero(t)
		}
		// A shift is a window on a group of the first operand, followed by the same group of the second.
		first, second, start := bytes, lir.Value(s.ctx.Zero(bytes.Type())), int32(shift)
		if left {
			first, second, start = second, first, group-start
		}
		mask := firstLanes(uint64(n))
		for i := range mask {
			if mask[i] += start; int32(i)%group+start >= group {
				mask[i] += n - group
			}
		}
		return s.convert(s.ShuffleVector(first, second, mask), t)
	})
}
