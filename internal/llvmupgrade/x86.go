package llvmupgrade

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// x86 returns the rule for an intrinsic of x86, or nil.
func (d *declaration) x86() *rule {
	if d.is("x86.avx512.mask.compress", "x86.avx512.mask.expand") && len(d.params) == 3 &&
		d.params[2].Kind() == lir.IntKind {
		return expanded("", func(s *site) lir.Value {
			if !s.fits("I==i") && !s.fits("F==i") {
				return s.refuse()
			}
			return s.intrinsic(d.name, s.old.Type(), s.args[0], s.args[1], s.laneMask(s.args[2]))
		})
	}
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
	case "avx512.cmp.ps.128", "avx512.cmp.ps.256", "avx512.cmp.ps.512", "avx512.cmp.pd.128", "avx512.cmp.pd.256",
		"avx512.cmp.pd.512":
		if d.result.Kind() != lir.VectorKind || !d.result.Elem().IsInt(1) || d.result.Len() > maxLanes {
			return nil
		}
		return d.withFullMask("x86.avx512.mask." + strings.TrimPrefix(name, "avx512."))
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

// withFullMask returns the rule for a comparison whose successor takes a mask after the predicate.
func (d *declaration) withFullMask(name string) *rule {
	const at = 3
	if len(d.params) < at {
		return nil
	}
	return d.becomes(name, d.result, slices.Insert(slices.Clone(d.params), at, d.result), func(s *site) lir.Value {
		return s.callSuccessor(slices.Insert(slices.Clone(s.args), at, lir.Value(s.ctx.Int64(d.result, -1)))...)
	})
}

// x86Retyped returns the rule for an intrinsic that has kept its name and changed its type, or nil.
func (d *declaration) x86Retyped(id lir.Intrinsic) *rule {
	switch {
	case d.name == "x86.rdtscp" && len(d.params) == 1:
		t, _ := id.Type(d.ctx)
		return d.becomes(d.name, t.Result(), nil, func(s *site) lir.Value {
			return s.storeSecond(s.callSuccessor(), s.args[0])
		})
	case hasAnyPrefix(d.name, "x86.sse41.ptest", "x86.avx512bf16.", "x86.avx512.vpdp", "x86.avx2.vpdp",
		"x86.avx10.vpdp"),
		d.is("x86.sse41.insertps", "x86.sse41.dppd", "x86.sse41.dpps", "x86.sse41.mpsadbw", "x86.avx.dp.ps.256",
			"x86.avx2.mpsadbw"):
		return d.converted(d.name)
	}
	return nil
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
