package lir

import (
	"slices"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
)

// ConstKind says what sort of constant a Constant is.
type ConstKind uint8

// The kinds of constant. Each value has one form: for example, an array of
// zeros is always ConstZero, and any other array of i32 values ConstData.
const (
	ConstInt          ConstKind = iota
	ConstFloat                  // a scalar, like ConstInt
	ConstZero                   // null, none or zeroinitializer
	ConstUndef                  // undef
	ConstPoison                 // poison
	ConstAggregate              // a struct, array or fixed vector of its operands
	ConstData                   // an array or fixed vector of raw bytes
	ConstSplat                  // a scalable vector of its one operand
	ConstGlobal                 // the address of a global
	ConstExpr                   // an opcode applied to its operands
	ConstBlockAddress           // blockaddress
	ConstDSOLocal               // dso_local_equivalent of its one operand
	ConstNoCFI                  // no_cfi of its one operand
	ConstPtrAuth                // pointer, key, discriminator, address discriminator, deactivation symbol
)

// Constant is a value that is known before the program runs. Equal constants
// are the same pointer.
type Constant struct {
	typ      *Type
	kind     ConstKind
	op       Opcode
	depth    uint16 // of nested expressions
	id       uint32
	bits     uint64 // a scalar of up to 64 bits, or an expression's flags
	data     string // a wider scalar, or the elements, little-endian
	operands []*Constant
	ref      constantRef
}

// constantRef is a *Global, a *Block or a gepInfo.
type constantRef interface{ isConstantRef() }

type gepInfo struct {
	source  *Type
	inRange Range
}

func (*Global) isConstantRef() {}
func (*Block) isConstantRef()  {}
func (gepInfo) isConstantRef() {}

// Range is the half-open interval [Lower, Upper), which may wrap around.
type Range struct{ Lower, Upper ir.Int }

func (c *Context) internConstant(key *Constant) *Constant {
	h := hash(uint64(key.typ.id)<<16|uint64(key.kind)<<8|uint64(key.op)).word(0).word(key.bits).text(c, key.data)
	for _, operand := range key.operands {
		h = h.word(uint64(operand.id))
	}
	return c.constants.intern(h, func(k *Constant) bool {
		return k.typ == key.typ && k.kind == key.kind && k.op == key.op && k.bits == key.bits &&
			k.data == key.data && k.ref == key.ref && slices.Equal(k.operands, key.operands)
	}, func(s *slab[Constant]) *Constant {
		k := s.new()
		*k = *key
		k.operands, k.id = slices.Clone(key.operands), c.numConstants.Add(1)-1
		for _, operand := range k.operands {
			k.depth = max(k.depth, min(operand.depth, maxExprDepth)+1)
		}
		return k
	})
}

// scalar returns the integer or float of type t that has the given bits.
func (c *Context) scalar(t *Type, bits num.Int) *Constant {
	if !bits.IsUint64() {
		return c.internScalar(t, bits)
	}
	low := bits.Uint64()
	recent := &c.recentScalars[(low+uint64(t.id)<<40)*0x9E3779B97F4A7C15>>(64-recentScalarBits)]
	k := recent.Load()
	if k == nil || k.bits != low || k.typ != t {
		k = c.internScalar(t, bits)
		recent.Store(k)
	}
	return k
}

func (c *Context) internScalar(t *Type, bits num.Int) *Constant {
	key := Constant{typ: t, kind: ConstInt, bits: bits.Uint64()}
	if t.kind == FloatKind {
		key.kind = ConstFloat
	}
	if !bits.IsUint64() {
		key.data = string(bits.AppendBytes(nil))
	}
	return c.internConstant(&key)
}

// Int returns the integer v, whose width gives its type.
func (c *Context) Int(v ir.Int) *Constant { return c.scalar(c.IntType(v.Width()), v) }

// Int64 returns v, sign-extended or truncated to t, which is an integer type or
// a vector of one.
func (c *Context) Int64(t *Type, v int64) *Constant {
	scalar := t.Scalar()
	return c.Splat(t, c.scalar(scalar, num.FromInt64(scalar.Width(), v)))
}

// Bool returns an i1.
func (c *Context) Bool(v bool) *Constant {
	if v {
		return c.Int(num.FromUint64(1, 1))
	}
	return c.Int(num.FromUint64(1, 0))
}

// Float returns the float v, whose format gives its type.
func (c *Context) Float(v ir.Float) *Constant { return c.scalar(c.FloatType(v.Format()), v.Bits()) }

// Zero returns the null value of any type: 0, 0.0, null, none or zeroinitializer.
func (c *Context) Zero(t *Type) *Constant {
	if t.kind == IntKind || t.kind == FloatKind {
		return c.scalar(t, num.Int{})
	}
	return c.internConstant(&Constant{typ: t, kind: ConstZero})
}

// Undef returns undef.
func (c *Context) Undef(t *Type) *Constant {
	return c.internConstant(&Constant{typ: t, kind: ConstUndef})
}

// Poison returns poison.
func (c *Context) Poison(t *Type) *Constant {
	return c.internConstant(&Constant{typ: t, kind: ConstPoison})
}

// BlockAddress returns the address of a block. The block may still be empty.
func (c *Context) BlockAddress(b *Block) *Constant {
	b.addressTaken.Store(true)
	fn := b.parent.Addr()
	return c.internConstant(&Constant{typ: fn.typ, kind: ConstBlockAddress, bits: uint64(b.index), operands: []*Constant{fn}, ref: b})
}

// DSOLocalEquivalent returns dso_local_equivalent @g.
func (c *Context) DSOLocalEquivalent(g *Global) *Constant { return c.wrap(ConstDSOLocal, g.Addr()) }

// NoCFI returns no_cfi @g.
func (c *Context) NoCFI(g *Global) *Constant { return c.wrap(ConstNoCFI, g.Addr()) }

// PtrAuth returns a signed pointer. An operand that is left out in text is zero.
func (c *Context) PtrAuth(ptr, key, discriminator, addrDiscriminator, deactivation *Constant) *Constant {
	return c.wrap(ConstPtrAuth, ptr, key, discriminator, addrDiscriminator, deactivation)
}

func (c *Context) wrap(kind ConstKind, operands ...*Constant) *Constant {
	return c.internConstant(&Constant{typ: operands[0].typ, kind: kind, operands: operands})
}

// Expr returns a constant expression of type t as it stands, without folding.
// The opcode is Add, Sub, Xor, Trunc, PtrToInt, PtrToAddr, IntToPtr, BitCast,
// AddrSpaceCast, ExtractElement, InsertElement or ShuffleVector, whose mask is
// its third operand.
func (c *Context) Expr(op Opcode, flags Flags, t *Type, operands ...*Constant) *Constant {
	return c.internConstant(&Constant{typ: t, kind: ConstExpr, op: op, bits: uint64(flags), operands: operands})
}

// GEPExpr returns a getelementptr expression as it stands, without folding. The
// operands are the pointer and the indices; the zero inRange means none.
func (c *Context) GEPExpr(source *Type, flags Flags, inRange Range, operands ...*Constant) *Constant {
	return c.internConstant(&Constant{
		typ: gepType(c, operands[0], operands[1:]), kind: ConstExpr, op: GetElementPtr, bits: uint64(flags.forGEP()),
		operands: operands, ref: gepInfo{source, inRange},
	})
}

// gepType returns the pointer's type, as a vector if any index is one.
func gepType[V Value](c *Context, ptr V, indices []V) *Type {
	t := ptr.Type()
	for _, index := range indices {
		if t.kind != VectorKind {
			t = c.WithScalar(index.Type(), t)
		}
	}
	return t
}

// Type returns the type of k.
func (k *Constant) Type() *Type { return k.typ }

// Kind returns what sort of constant k is.
func (k *Constant) Kind() ConstKind { return k.kind }

// ID returns a small number that no other constant of the context has.
func (k *Constant) ID() int { return int(k.id) }

// Int returns the value of a ConstInt, or the bits of a ConstFloat.
func (k *Constant) Int() ir.Int {
	if k.data != "" {
		return num.FromBytes(k.typ.Width(), []byte(k.data))
	}
	return num.FromUint64(k.typ.Width(), k.bits)
}

// Float returns the value of a ConstFloat.
func (k *Constant) Float() ir.Float { return num.FloatFromBits(k.typ.Format(), k.Int()) }

// Data returns the elements of a ConstData, little-endian.
func (k *Constant) Data() string { return k.data }

// Operands returns the constants that k is made of. The caller must not change them.
func (k *Constant) Operands() []*Constant { return k.operands }

// Op returns the opcode of a ConstExpr, and zero for any other constant.
func (k *Constant) Op() Opcode { return k.op }

// Flags returns the flags of a ConstExpr.
func (k *Constant) Flags() Flags { return Flags(k.bits) }

// SourceType returns the type that a getelementptr expression indexes, or nil.
func (k *Constant) SourceType() *Type {
	info, _ := k.ref.(gepInfo)
	return info.source
}

// InRange returns the inrange of a getelementptr expression, if it has one.
func (k *Constant) InRange() (Range, bool) {
	info, _ := k.ref.(gepInfo)
	return info.inRange, info.inRange != Range{}
}

// Global returns the global whose address k is, or nil.
func (k *Constant) Global() *Global {
	g, _ := k.ref.(*Global)
	return g
}

// Block returns the block whose address k is, or nil.
func (k *Constant) Block() *Block {
	b, _ := k.ref.(*Block)
	return b
}

// IsZero reports whether k is the null value of its type; -0.0 is not.
func (k *Constant) IsZero() bool {
	return k.kind == ConstZero || k.kind <= ConstFloat && k.bits == 0 && k.data == ""
}

// isUndefined reports whether k is undef or poison.
func (k *Constant) isUndefined() bool { return k.kind == ConstUndef || k.kind == ConstPoison }
