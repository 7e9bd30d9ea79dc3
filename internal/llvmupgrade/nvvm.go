package llvmupgrade

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// nvvm returns the rule for an intrinsic of NVIDIA's GPUs, or nil.
func (d *declaration) nvvm() *rule {
	if r := d.nvvmByName(strings.TrimPrefix(d.name, "nvvm.")); r != nil {
		return r
	}
	switch {
	case d.is("nvvm.atomic.load.add.f32", "nvvm.atomic.load.add.f64"):
		return nvvmAtomic(lir.RMWFAdd, "fp=")
	case d.is("nvvm.atomic.load.inc.32"):
		return nvvmAtomic(lir.RMWUIncWrap, "ip=")
	case d.is("nvvm.atomic.load.dec.32"):
		return nvvmAtomic(lir.RMWUDecWrap, "ip=")
	case d.is("nvvm.ldg.global.i", "nvvm.ldg.global.f", "nvvm.ldg.global.p"):
		return expanded("*pk", invariantLoad)
	case d.is("nvvm.ptr.gen.to") || d.is("nvvm.ptr") && strings.Contains(d.name, ".to.gen"):
		return expanded("pp", func(s *site) lir.Value { return s.convert(s.args[0], s.old.Type()) })
	case d.is("nvvm.mapa.shared.cluster", "nvvm.cp.async.bulk.global.to.shared.cluster",
		"nvvm.cp.async.bulk.shared.cta.to.cluster", "nvvm.cp.async.bulk.tensor.g2s.tile",
		"nvvm.cp.async.bulk.tensor.g2s.im2col"):
		return d.converted(d.name)
	case d.is("nvvm.fma.rn", "nvvm.fmax", "nvvm.fmin", "nvvm.neg") && strings.Contains(d.name, ".bf16"):
		return d.converted(d.name) // These once took integers.
	}
	return nil
}

func (d *declaration) nvvmByName(name string) *rule {
	switch name {
	case "brev32", "brev64":
		return d.renamed("bitreverse")
	case "clz.i":
		return d.extended("ctlz", d.ctx.Bool(false))
	case "popc.i":
		return d.renamed("ctpop")
	case "clz.ll":
		return narrowCount("ctlz", d.ctx.Bool(false))
	case "popc.ll":
		return narrowCount("ctpop")
	case "max.s", "max.i", "max.ll", "min.s", "min.i", "min.ll":
		return d.renamed("s" + name[:3])
	case "max.us", "max.ui", "max.ull", "min.us", "min.ui", "min.ull":
		return d.renamed("u" + name[:3])
	case "h2f":
		return forwarded("convert.from.fp16")
	case "fabs.f", "fabs.d":
		return forwarded("nvvm.fabs")
	case "fabs.ftz.f":
		return forwarded("nvvm.fabs.ftz")
	case "ex2.approx.f", "ex2.approx.d", "ex2.approx.f16x2":
		return forwarded("nvvm.ex2.approx")
	case "ex2.approx.ftz.f":
		return forwarded("nvvm.ex2.approx.ftz")
	case "abs.i", "abs.ll":
		return expanded("i=", func(s *site) lir.Value {
			x, zero := s.args[0], s.ctx.Zero(s.old.Type())
			negated := s.Binary(lir.Sub, 0, zero, x)
			return s.Select(s.Cmp(lir.IntSGE, x, zero), x, negated)
		})
	case "abs.bf16", "abs.bf16x2":
		return expanded("*=", func(s *site) lir.Value {
			t := s.bfloats(2)
			if name == "abs.bf16" {
				t = t.Elem()
			}
			return s.convert(s.intrinsic("nvvm.fabs", t, s.convert(s.args[0], t)), s.old.Type())
		})
	case "bitcast.f2i", "bitcast.i2f", "bitcast.ll2d", "bitcast.d2ll":
		return expanded("**", func(s *site) lir.Value { return s.cast(lir.BitCast, s.args[0], s.old.Type()) })
	case "rotate.b32", "rotate.b64":
		return rotation("fshl")
	case "rotate.right.b64":
		return rotation("fshr")
	case "swap.lo.hi.b64":
		return expanded("i=", func(s *site) lir.Value {
			return s.intrinsic("fshl", s.old.Type(), s.args[0], s.args[0], s.int(64, 32))
		})
	}
	return d.nvvmBarrier(name)
}

func (d *declaration) nvvmBarrier(name string) *rule {
	switch name {
	case "barrier0":
		return forwarded("nvvm.barrier.cta.sync.aligned.all", d.int(32, 0))
	case "barrier.n", "bar.sync":
		return forwarded("nvvm.barrier.cta.sync.aligned.all")
	case "barrier":
		return forwarded("nvvm.barrier.cta.sync.aligned.count")
	case "barrier.sync":
		return forwarded("nvvm.barrier.cta.sync.all")
	case "barrier.sync.cnt":
		return forwarded("nvvm.barrier.cta.sync.count")
	case "barrier0.popc", "barrier0.and", "barrier0.or":
		return expanded("i=", func(s *site) lir.Value {
			result := s.ctx.IntType(1)
			if name == "barrier0.popc" {
				result = s.old.Type()
			}
			holds := s.Cmp(lir.IntNE, s.args[0], s.ctx.Zero(s.old.Type()))
			reduction := "nvvm.barrier.cta.red" + strings.TrimPrefix(name, "barrier0") + ".aligned.all"
			return s.convert(s.intrinsic(reduction, result, s.int(32, 0), holds), s.old.Type())
		})
	}
	return nil
}

// narrowCount returns the rule for a count of bits whose result is narrower than its operand.
func narrowCount(name string, more ...lir.Value) *rule {
	return expanded("ii", func(s *site) lir.Value {
		return s.convert(s.intrinsic(name, s.args[0].Type(), slices.Concat(s.args, more)...), s.old.Type())
	})
}

func rotation(shift string) *rule {
	return expanded("i=i", func(s *site) lir.Value {
		return s.intrinsic(shift, s.old.Type(), s.args[0], s.args[0], s.convert(s.args[1], s.old.Type()))
	})
}

func nvvmAtomic(op lir.RMWOp, shape string) *rule {
	return expanded(shape, func(s *site) lir.Value { return s.AtomicRMW(op, s.args[0], s.args[1], lir.SeqCst) })
}

func invariantLoad(s *site) lir.Value {
	const global = 1
	if !s.module.Layout.IsSized(s.old.Type()) {
		return s.refuse()
	}
	load := s.Load(s.old.Type(), s.convert(s.args[0], s.ctx.PointerType(global)))
	load.Align = lir.AlignOf(intOrZero(s.args[1]))
	load.SetMetadata(lir.KindInvariantLoad, s.ctx.Tuple())
	return load
}
