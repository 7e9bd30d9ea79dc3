package llvmverify

import (
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

func isInt(t *lir.Type) bool     { return t.Kind() == lir.IntKind }
func isPointer(t *lir.Type) bool { return t.Kind() == lir.PointerKind }
func isVector(t *lir.Type) bool  { return t.Kind() == lir.VectorKind }
func isVoid(t *lir.Type) bool    { return t.Kind() == lir.VoidKind }

// These hold for a scalar and for a vector of it.
func ints(t *lir.Type) bool     { return isInt(t.Scalar()) }
func floats(t *lir.Type) bool   { return t.Scalar().Kind() == lir.FloatKind }
func pointers(t *lir.Type) bool { return isPointer(t.Scalar()) }

// sameShape reports whether both types are scalars, or vectors of one length.
func sameShape(a, b *lir.Type) bool {
	if !isVector(a) || !isVector(b) {
		return isVector(a) == isVector(b)
	}
	return a.Len() == b.Len() && a.IsScalable() == b.IsScalable()
}

func isPowerOfTwo(n uint64) bool { return n != 0 && n&(n-1) == 0 }

// primitiveSize returns the least number of bits in a number, a vector of numbers or a tile, and otherwise zero.
func primitiveSize(t *lir.Type) uint64 {
	const tileBits = 8192
	switch t.Kind() {
	case lir.IntKind, lir.FloatKind:
		return uint64(t.Width())
	case lir.VectorKind:
		return t.Len() * primitiveSize(t.Elem())
	case lir.AMXKind:
		return tileBits
	}
	return 0
}

// CanCast reports whether a cast can convert between two types.
func CanCast(op lir.Opcode, from, to *lir.Type) bool {
	if op == lir.BitCast {
		return canBitCast(from, to)
	}
	if !sameShape(from, to) {
		return false
	}
	from, to = from.Scalar(), to.Scalar()
	switch op {
	case lir.Trunc:
		return ints(from) && ints(to) && from.Width() > to.Width()
	case lir.ZExt, lir.SExt:
		return ints(from) && ints(to) && from.Width() < to.Width()
	case lir.FPTrunc:
		return floats(from) && floats(to) && from.Width() > to.Width()
	case lir.FPExt:
		return floats(from) && floats(to) && from.Width() < to.Width()
	case lir.FPToUI, lir.FPToSI:
		return floats(from) && ints(to)
	case lir.UIToFP, lir.SIToFP:
		return ints(from) && floats(to)
	case lir.PtrToInt, lir.PtrToAddr:
		return pointers(from) && ints(to)
	case lir.IntToPtr:
		return ints(from) && pointers(to)
	}
	return pointers(from) && pointers(to) && from != to
}

func canBitCast(from, to *lir.Type) bool {
	if pointers(from) || pointers(to) {
		single := func(t *lir.Type) bool { return !isVector(t) || t.Len() == 1 && !t.IsScalable() }
		return from.Scalar() == to.Scalar() && (from == to || single(from) && single(to))
	}
	isAggregate := func(t *lir.Type) bool { return oneOf(t.Kind(), lir.ArrayKind, lir.StructKind) }
	return !isAggregate(from) && !isAggregate(to) && primitiveSize(from) == primitiveSize(to) &&
		from.IsScalable() == to.IsScalable()
}

func (c *checker) cast(op lir.Opcode, from, to *lir.Type) {
	switch {
	case !CanCast(op, from, to):
		c.failf("%v cannot convert %v to %v", op, from, to)
	case op == lir.PtrToAddr:
		c.check(to.Scalar().Width() == c.layout.IndexWidth(from.AddrSpace()),
			"the result of ptrtoaddr must be as wide as an address")
	}
}

// A place is where a value lives in memory.
type place bool

const inGlobal, onStack place = true, false

type placedType struct {
	place place
	typ   *lir.Type
}

// admits reports whether p can hold every target type in t.
func (c *checker) admits(p place, t *lir.Type) bool {
	for t.Kind() == lir.ArrayKind {
		t = t.Elem()
	}
	if t.Kind() != lir.StructKind && t.Kind() != lir.TargetKind {
		return true
	}
	for work := append(make([]*lir.Type, 0, 16), t); len(work) > 0; {
		t, work = work[len(work)-1], work[:len(work)-1]
		switch {
		case t.Kind() == lir.ArrayKind:
			work = append(work, t.Elem())
		case t.Kind() == lir.StructKind && !c.goodStructs[placedType{p, t}]:
			c.goodStructs[placedType{p, t}], work = true, append(work, t.Members()...)
		case t.Kind() == lir.TargetKind && !p.holdsTarget(t.Name()):
			clear(c.goodStructs) // some were marked before their members were seen
			return false
		}
	}
	return true
}

func (p place) holdsTarget(name string) bool {
	switch name {
	case "spirv.IntegralConstant", "spirv.Literal":
		return false
	case "spirv.Padding", "dx.Padding", "amdgcn.named.barrier":
		return p == inGlobal
	case "aarch64.svcount", "riscv.vector.tuple", "llvm.test.vectorelement":
		return p == onStack
	}
	return strings.HasPrefix(name, "spirv.") || strings.HasPrefix(name, "dx.")
}

// intValue returns the low bits of an integer constant, and whether v is one.
func intValue(v any) (uint64, bool) {
	if k, ok := v.(*lir.Constant); ok && k.Kind() == lir.ConstInt {
		return k.Int().Uint64(), true
	}
	return 0, false
}

// globalOf returns the global whose address v is, or nil.
func globalOf(v lir.Value) *lir.Global {
	if k, ok := v.(*lir.Constant); ok && k != nil && k.Kind() == lir.ConstGlobal {
		return k.Global()
	}
	return nil
}

// stripCasts looks through the constant expressions that keep an address.
func stripCasts(k *lir.Constant) *lir.Constant {
	for k.Kind() == lir.ConstExpr && oneOf(k.Op(), lir.BitCast, lir.AddrSpaceCast, lir.GetElementPtr) {
		for _, index := range k.Operands()[1:] {
			if !index.IsZero() {
				return k
			}
		}
		k = k.Operands()[0]
	}
	return k
}

// isInstruction reports whether v is the result of an instruction with one of the opcodes.
func isInstruction(v lir.Value, ops ...lir.Opcode) bool {
	in, ok := v.(*lir.Instruction)
	return ok && in != nil && oneOf(in.Op(), ops...)
}
