package llvmupgrade

import (
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// x86 returns the rule for an intrinsic of x86, or nil.
func (d *declaration) x86() *rule {
	if id, known := lir.LookupIntrinsic("llvm." + d.name); known {
		return d.x86Retyped(id)
	}
	switch name := strings.TrimPrefix(d.name, "x86."); name {
	case "seh.recoverfp":
		return d.renamed("eh.recoverfp")
	case "sse42.crc32.64.8":
		return d.converted("x86.sse42.crc32.32.8")
	case "addcarry.u32", "addcarry.u64", "addcarryx.u32", "addcarryx.u64":
		return carry("x86.addcarry." + name[len(name)-2:])
	case "subborrow.u32", "subborrow.u64":
		return carry("x86.subborrow." + name[len(name)-2:])
	}
	// The rest are EXTENSION[.mask].OPERATION.SUFFIXES, where a mask picks between the result and another argument.
	extension, rest, _ := strings.Cut(strings.TrimPrefix(d.name, "x86."), ".")
	rest, masked := strings.CutPrefix(rest, "mask.")
	if !hasAnyPrefix(extension, "sse", "ssse3", "avx", "vcvtph2ps") {
		return nil
	}
	if extension == "vcvtph2ps" {
		rest = extension
	}
	operation, suffixes, _ := strings.Cut(rest, ".")
	r := d.x86Vector(operation, suffixes)
	if r == nil || !masked {
		return r
	}
	if r.shape[0] == '*' || strings.HasPrefix(operation, "pcmp") {
		return nil
	}
	return withMask(r)
}

// x86Retyped returns the rule for an intrinsic that has kept its name and changed its type, or nil.
func (d *declaration) x86Retyped(id lir.Intrinsic) *rule {
	switch {
	case d.name == "x86.rdtscp" && len(d.params) == 1:
		t, _ := id.Type(d.ctx)
		return d.becomes(d.name, t.Result(), nil, func(s *site) lir.Value {
			return s.storeSecond(s.callSuccessor(), s.args[0])
		})
	case hasAnyPrefix(d.name, "x86.sse41.ptest", "x86.avx512bf16.", "x86.avx512.vpdp", "x86.avx2.vpdp", "x86.avx10.vpdp"),
		d.is("x86.sse41.insertps", "x86.sse41.dppd", "x86.sse41.dpps", "x86.sse41.mpsadbw", "x86.avx.dp.ps.256",
			"x86.avx2.mpsadbw"):
		return d.converted(d.name)
	}
	return nil
}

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
		n, lanes := len(s.args), s.old.Type().Len()
		kept, mask := s.args[n-2], s.args[n-1]
		if width := uint64(mask.Type().Width()); width < lanes || width > maxLanes {
			return s.refuse()
		}
		s.args = s.args[:n-2]
		result := plain.expand(s)
		if mask == lir.Value(s.ctx.Int64(mask.Type(), -1)) {
			return result
		}
		bits := s.convert(mask, s.ctx.VectorType(s.ctx.IntType(1), uint64(mask.Type().Width()), false))
		return s.Select(s.lowLanes(bits, lanes), result, kept)
	})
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
		v = s.ShuffleVector(v, s.ctx.Poison(v.Type()), firstLanes(t.Len()))
	}
	return s.cast(lir.FPExt, s.convert(v, s.ctx.WithScalar(t, s.ctx.FloatType(num.F16))), t)
}

// carry returns the rule for a sum or difference that was stored through the last argument.
func carry(name string) *rule {
	return expanded("i=iip", func(s *site) lir.Value {
		pair := s.ctx.StructType([]*lir.Type{s.old.Type(), s.args[1].Type()}, false)
		return s.storeSecond(s.intrinsic(name, pair, s.args[:3]...), s.args[3])
	})
}

// storeSecond stores the second of two results, and returns the first.
func (s *site) storeSecond(pair, address lir.Value) lir.Value {
	s.Store(s.ExtractValue(pair, 1), address).Align = lir.AlignOf(1)
	return s.ExtractValue(pair, 0)
}
