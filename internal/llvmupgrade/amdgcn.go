package llvmupgrade

import (
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// amdgcn returns the rule for an intrinsic of AMD's GPUs, or nil.
func (d *declaration) amdgcn() *rule {
	switch {
	case d.name == "amdgcn.alignbit":
		return d.renamed("fshr")
	case d.is("amdgcn.ldexp"):
		return d.renamed("ldexp")
	case d.is("amdgcn.atomic.inc"):
		return amdAtomic(lir.RMWUIncWrap)
	case d.is("amdgcn.atomic.dec"):
		return amdAtomic(lir.RMWUDecWrap)
	case d.is("amdgcn.atomic.cond.sub"):
		return amdAtomic(lir.RMWUSubCond)
	case d.is("amdgcn.atomic.csub"):
		return amdAtomic(lir.RMWUSubSat)
	case strings.Contains(d.name, ".num"):
	case d.is("amdgcn.ds.fadd", "amdgcn.global.atomic.fadd", "amdgcn.flat.atomic.fadd"):
		return amdAtomic(lir.RMWFAdd)
	case d.is("amdgcn.ds.fmin", "amdgcn.global.atomic.fmin", "amdgcn.flat.atomic.fmin"):
		return amdAtomic(lir.RMWFMin)
	case d.is("amdgcn.ds.fmax", "amdgcn.global.atomic.fmax", "amdgcn.flat.atomic.fmax"):
		return amdAtomic(lir.RMWFMax)
	}
	return nil
}

func (u *upgrader) bfloats(n uint64) *lir.Type {
	return u.ctx.VectorType(u.ctx.FloatType(num.BF16), n, false)
}

// amdAtomic returns the rule for an update that takes an address and a value, and perhaps an ordering, a scope that
// never had an effect, and whether it is volatile.
func amdAtomic(op lir.RMWOp) *rule {
	const flat, local, private = 0, 3, 5
	return expanded("", func(s *site) lir.Value {
		t, v := s.old.Type(), s.args
		if !s.fits("*p=") && !s.fits("*p=iii") || !s.module.Layout.IsSized(t) {
			return s.refuse()
		}
		value := v[1]
		if t.Kind() == lir.VectorKind && t.Elem().IsInt(16) {
			value = s.convert(value, s.bfloats(t.Len()))
		}
		update := s.AtomicRMW(op, v[0], value, lir.SeqCst)
		update.SetSyncScope("agent")
		if len(v) > 2 {
			if n := intOrZero(v[2]); n == uint64(lir.Monotonic) || n >= uint64(lir.Acquire) && n <= uint64(lir.SeqCst) {
				update.Ordering = lir.Ordering(n)
			}
			if volatile, ok := intValue(v[4]); !ok || volatile != 0 {
				update.Flags |= lir.Volatile
			}
		}
		space := v[0].Type().AddrSpace()
		if space != local {
			s.mark(update, "amdgpu.no.fine.grained.memory")
			if op == lir.RMWFAdd && t == s.ctx.FloatType(num.F32) {
				s.mark(update, "amdgpu.ignore.denormal.mode")
			}
		}
		if space == flat {
			update.SetMetadata(lir.KindNoAliasAddrSpace, s.ctx.Tuple(s.int(32, private), s.int(32, private+1)))
		}
		return s.convert(update, t)
	})
}
