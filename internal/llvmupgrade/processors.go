package llvmupgrade

import (
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// arm returns the rule for an intrinsic of Arm or AArch64, or nil.
func (d *declaration) arm() *rule {
	for _, pair := range [...][2]string{
		{"arm.rbit", "bitreverse"}, {"aarch64.rbit", "bitreverse"}, {"aarch64.neon.rbit", "bitreverse"},
		{"arm.thread.pointer", "thread.pointer"}, {"aarch64.thread.pointer", "thread.pointer"},
		{"arm.neon.vcnt", "ctpop"}, {"aarch64.neon.frintn", "roundeven"},
		{"arm.neon.vqadds", "sadd.sat"}, {"arm.neon.vqaddu", "uadd.sat"},
		{"arm.neon.vqsubs", "ssub.sat"}, {"arm.neon.vqsubu", "usub.sat"},
		{"arm.neon.vrinta", "round"}, {"arm.neon.vrintn", "roundeven"}, {"arm.neon.vrintm", "floor"},
		{"arm.neon.vrintp", "ceil"}, {"arm.neon.vrintx", "rint"}, {"arm.neon.vrintz", "trunc"},
	} {
		if d.is(pair[0]) {
			return d.renamed(pair[1])
		}
	}
	_, operation, _ := strings.Cut(d.name, ".neon.")
	operation, _, _ = strings.Cut(operation, ".")
	switch {
	case d.is("arm.neon.vclz"):
		return d.extended("ctlz", d.ctx.Bool(false))
	case d.is("aarch64.neon.addp") && d.result.Scalar().Kind() == lir.FloatKind:
		return d.renamed("aarch64.neon.faddp")
	case operation == "bfdot" && strings.HasSuffix(d.name, "i8") && d.result.Kind() == lir.VectorKind:
		return d.converted(d.name, d.result, d.bfloats(2*d.result.Len()))
	case hasAnyPrefix(operation, "bfmmla", "bfmlal") && strings.HasSuffix(d.name, ".v4f32.v16i8"):
		return d.converted(strings.TrimSuffix(d.name, ".v4f32.v16i8"))
	case d.name == "aarch64.neon.bfcvt":
		return expanded("ff", func(s *site) lir.Value { return s.cast(lir.FPTrunc, s.args[0], s.old.Type()) })
	case d.name == "aarch64.neon.bfcvtn":
		return expanded("FF", func(s *site) lir.Value { return s.narrowInto(nil, s.args[0]) })
	case d.name == "aarch64.neon.bfcvtn2":
		return expanded("F=F", func(s *site) lir.Value { return s.narrowInto(s.args[0], s.args[1]) })
	case d.is("aarch64.sve.rev") && !d.is("aarch64.sve.rev.b16", "aarch64.sve.rev.b32", "aarch64.sve.rev.b64"):
		return d.renamed("vector.reverse")
	case d.is("aarch64.sve.bfdot.lane", "aarch64.sve.bfmlalb.lane", "aarch64.sve.bfmlalt.lane") &&
		strings.HasSuffix(d.name, ".lane"):
		return d.converted(d.name + ".v2")
	case d.is("aarch64.sve.tuple", "aarch64.sve.ld2", "aarch64.sve.ld3", "aarch64.sve.ld4",
		"aarch64.sve.fcvt.bf16f32", "aarch64.sve.fcvtnt.bf16f32"):
		if _, known := lir.LookupIntrinsic("llvm." + d.name); !known {
			return refused()
		}
	}
	return nil
}

// narrowInto rounds four floats to bfloats. They follow the low half of other, or without that are followed by zeros.
func (s *site) narrowInto(other, floats lir.Value) lir.Value {
	half := s.bfloats(4)
	if s.old.Type() != s.bfloats(8) {
		return s.refuse()
	}
	if other == nil {
		return s.ShuffleVector(s.cast(lir.FPTrunc, floats, half), s.ctx.Zero(half), firstLanes(8))
	}
	low := s.ShuffleVector(other, s.ctx.Poison(other.Type()), firstLanes(4))
	return s.ShuffleVector(low, s.cast(lir.FPTrunc, floats, half), firstLanes(8))
}

// riscv returns the rule for an intrinsic of RISC-V, or nil.
func (d *declaration) riscv() *rule {
	operation, suffix, _ := strings.Cut(strings.TrimPrefix(d.name, "riscv."), ".")
	switch operation {
	case "aes32dsi", "aes32dsmi", "aes32esi", "aes32esmi":
		return d.converted(d.name)
	case "sha256sig0", "sha256sig1", "sha256sum0", "sha256sum1", "sm3p0", "sm3p1", "sm4ks", "sm4ed":
		// These were as wide as a register, and extended the sign of their 32 bits.
		if suffix == "" {
			return d.converted(d.name)
		}
		i32 := d.ctx.IntType(32)
		if d.result == i32 && len(d.params) == 1 {
			return nil
		}
		params := make([]*lir.Type, len(d.params))
		for i := range params {
			params[i] = i32
		}
		return d.becomes("riscv."+operation, i32, params, func(s *site) lir.Value {
			args := make([]lir.Value, len(s.args))
			for i, v := range s.args {
				args[i] = s.convert(v, i32)
			}
			return s.cast(lir.SExt, s.callSuccessor(args...), d.result)
		})
	}
	return nil
}

// wasm returns the rule for an intrinsic of WebAssembly, or nil.
func (d *declaration) wasm() *rule {
	switch {
	case d.is("wasm.fma"):
		return d.renamed("wasm.relaxed.madd")
	case d.is("wasm.fms"):
		return d.renamed("wasm.relaxed.nmadd")
	case d.is("wasm.laneselect", "wasm.dot.i8x16.i7x16.signed", "wasm.dot.i8x16.i7x16.add.signed"):
		return d.renamed("wasm.relaxed." + strings.TrimPrefix(d.name, "wasm."))
	}
	return nil
}
