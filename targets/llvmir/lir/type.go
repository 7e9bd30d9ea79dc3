package lir

import (
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
)

// TypeKind says what sort of type a Type is.
type TypeKind uint8

// The kinds of type. Those before FloatKind have no parameters.
const (
	VoidKind TypeKind = iota
	LabelKind
	MetadataKind
	TokenKind
	AMXKind
	FloatKind
	IntKind
	PointerKind
	ArrayKind
	VectorKind
	StructKind
	FuncKind
	TargetKind
)

// Type is an LLVM type. Equal types are the same pointer.
type Type struct {
	kind       TypeKind
	variant    bool // a vector is scalable, a struct packed, a function variadic
	identified bool
	opaque     bool
	complete   bool // no struct inside lacks a body, so the search for a cycle can stop here
	id         uint32
	n          uint64 // the width, float format, address space or length
	elem       *Type
	members    []*Type
	name       string
	ints       []uint32
}

func (c *Context) internType(key Type) *Type {
	h := hash(key.kind).word(key.n).text(c, key.name)
	if key.elem != nil {
		h = h.word(uint64(key.elem.id))
	}
	for _, m := range key.members {
		h = h.word(uint64(m.id))
	}
	for _, v := range key.ints {
		h = h.word(uint64(v))
	}
	return c.types.intern(h, func(t *Type) bool {
		return t.kind == key.kind && t.variant == key.variant && t.n == key.n && t.elem == key.elem &&
			t.name == key.name && slices.Equal(t.members, key.members) && slices.Equal(t.ints, key.ints)
	}, func(s *slab[Type]) *Type {
		t := s.new()
		*t = key
		t.members, t.ints, t.id = slices.Clone(key.members), slices.Clone(key.ints), c.numTypes.Add(1)-1
		return t
	})
}

// VoidType returns void.
func (c *Context) VoidType() *Type { return c.simpleTypes[VoidKind] }

// LabelType returns label, the type of a block.
func (c *Context) LabelType() *Type { return c.simpleTypes[LabelKind] }

// MetadataType returns metadata.
func (c *Context) MetadataType() *Type { return c.simpleTypes[MetadataKind] }

// TokenType returns token.
func (c *Context) TokenType() *Type { return c.simpleTypes[TokenKind] }

// AMXType returns x86_amx.
func (c *Context) AMXType() *Type { return c.simpleTypes[AMXKind] }

// PPCF128 is the format of ppc_fp128, a pair of doubles, which no builtin type of MLIR has.
const PPCF128 ir.FloatFormat = num.PPCF128

// FloatType returns the type of a format, which must be F16, BF16, F32, F64,
// F80 or F128 of package ir, or PPCF128.
func (c *Context) FloatType(f ir.FloatFormat) *Type { return c.floatTypes[f] }

// IntType returns the integer type of the given width.
func (c *Context) IntType(width int) *Type {
	if width >= len(c.intTypes) {
		return c.internType(Type{kind: IntKind, n: uint64(width)})
	}
	t := c.intTypes[width].Load()
	if t == nil {
		t = c.internType(Type{kind: IntKind, n: uint64(width)})
		c.intTypes[width].Store(t)
	}
	return t
}

// PointerType returns the pointer type of an address space.
func (c *Context) PointerType(addrSpace uint32) *Type {
	if addrSpace == 0 {
		return c.ptrType
	}
	return c.internType(Type{kind: PointerKind, n: uint64(addrSpace)})
}

// ArrayType returns [n x elem].
func (c *Context) ArrayType(elem *Type, n uint64) *Type {
	return c.internType(Type{kind: ArrayKind, elem: elem, n: n})
}

// VectorType returns <n x elem>, or <vscale x n x elem>.
func (c *Context) VectorType(elem *Type, n uint64, scalable bool) *Type {
	return c.internType(Type{kind: VectorKind, elem: elem, n: n, variant: scalable})
}

// WithScalar returns scalar, or a vector of it as long as t if t is a vector.
func (c *Context) WithScalar(t, scalar *Type) *Type {
	if t.kind == VectorKind {
		return c.VectorType(scalar, t.n, t.variant)
	}
	return scalar
}

// StructType returns a literal struct type.
func (c *Context) StructType(fields []*Type, packed bool) *Type {
	return c.internType(Type{kind: StructKind, members: fields, variant: packed})
}

// FuncType returns a function type.
func (c *Context) FuncType(result *Type, params []*Type, variadic bool) *Type {
	return c.internType(Type{kind: FuncKind, elem: result, members: params, variant: variadic})
}

// TargetType returns target("name", types..., ints...).
func (c *Context) TargetType(name string, types []*Type, ints []uint32) *Type {
	return c.internType(Type{kind: TargetKind, name: name, members: types, ints: ints})
}

// NewStruct returns a new identified struct type, opaque until SetBody. A name
// that is taken gets a numeric suffix; an empty one is printed as a number.
func (c *Context) NewStruct(name string) *Type {
	t := &Type{kind: StructKind, identified: true, opaque: true, name: name, id: c.numTypes.Add(1) - 1}
	c.numStructs.Add(1)
	if name == "" {
		return t
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	for c.structs[t.name] != nil {
		t.name = name + "." + strconv.Itoa(c.structRenames)
		c.structRenames++
	}
	c.structs[t.name] = t
	return t
}

// SetBody gives an identified struct its fields, before other goroutines see
// it. It fails if the struct would contain itself.
func (t *Type) SetBody(fields []*Type, packed bool) error {
	seen, complete := map[*Type]bool{}, true
	for work := slices.Clone(fields); len(work) > 0; {
		next := work[len(work)-1]
		work = work[:len(work)-1]
		switch {
		case next == t:
			return errors.New("identified structure type '" + t.name + "' is recursive")
		case next.kind == ArrayKind:
			work = append(work, next.elem)
		case next.kind == StructKind && !next.complete && !seen[next]:
			seen[next], complete = true, complete && !next.opaque
			work = append(work, next.members...)
		}
	}
	t.members, t.variant, t.opaque, t.complete = slices.Clone(fields), packed, false, complete
	return nil
}

// Kind returns what sort of type t is.
func (t *Type) Kind() TypeKind { return t.kind }

// ID returns a small number that no other type of the context has.
func (t *Type) ID() int { return int(t.id) }

// Width returns the number of bits in an integer or float type.
func (t *Type) Width() int {
	if t.kind == FloatKind {
		return t.Format().Width()
	}
	return int(t.n)
}

// Format returns the format of a float type.
func (t *Type) Format() ir.FloatFormat { return ir.FloatFormat(t.n) }

// AddrSpace returns the address space of a pointer, or of a vector of them.
func (t *Type) AddrSpace() uint32 { return uint32(t.Scalar().n) }

// Len returns the number of elements of an array or vector (for a scalable
// vector, the least number), or of fields of a struct.
func (t *Type) Len() uint64 {
	if t.kind == StructKind {
		return uint64(len(t.members))
	}
	return t.n
}

// Elem returns the element type of an array or vector, or a function's result.
func (t *Type) Elem() *Type { return t.elem }

// Result returns the result of a function type.
func (t *Type) Result() *Type { return t.elem }

// Members returns a struct's fields, a function's parameters or a target
// type's type parameters. The caller must not change them.
func (t *Type) Members() []*Type { return t.members }

// At returns the type of field or element i, or nil if t has no such part. The
// index is not checked against the length of an array or vector.
func (t *Type) At(i uint64) *Type {
	switch {
	case t.kind == ArrayKind || t.kind == VectorKind:
		return t.elem
	case t.kind == StructKind && i < uint64(len(t.members)):
		return t.members[i]
	}
	return nil
}

// Scalar returns the element type of a vector, and any other type itself.
func (t *Type) Scalar() *Type {
	if t.kind == VectorKind {
		return t.elem
	}
	return t
}

// Name returns the name of an identified struct or a target type.
func (t *Type) Name() string { return t.name }

// IntParams returns a target type's integer parameters.
func (t *Type) IntParams() []uint32 { return t.ints }

// IsInt reports whether t is the integer type of the given width.
func (t *Type) IsInt(width int) bool { return t.kind == IntKind && t.n == uint64(width) }

// IsScalable reports whether t is a scalable vector.
func (t *Type) IsScalable() bool { return t.kind == VectorKind && t.variant }

// IsPacked reports whether t is a packed struct.
func (t *Type) IsPacked() bool { return t.kind == StructKind && t.variant }

// IsVariadic reports whether t is a function type that ends in "...".
func (t *Type) IsVariadic() bool { return t.kind == FuncKind && t.variant }

// IsIdentified reports whether t came from NewStruct.
func (t *Type) IsIdentified() bool { return t.identified }

// IsOpaque reports whether t is an identified struct without a body.
func (t *Type) IsOpaque() bool { return t.opaque }

func (t *Type) isFixedVector() bool { return t.kind == VectorKind && !t.variant }

// takesFastMath reports whether a phi, select or call of type t has fast-math flags.
func (t *Type) takesFastMath() bool {
	if t.kind == StructKind {
		if t.identified || len(t.members) == 0 || slices.ContainsFunc(t.members, func(m *Type) bool { return m != t.members[0] }) {
			return false
		}
		t = t.members[0]
	} else {
		for t.kind == ArrayKind {
			t = t.elem
		}
	}
	return t.Scalar().kind == FloatKind
}

// storageType returns the type that a target type is laid out as, or void.
func (c *Context) storageType(t *Type) *Type {
	i8 := c.IntType(8)
	switch {
	case t.name == "spirv.Type" && len(t.ints) == 3:
		if t.ints[1] > 0 && t.ints[2] > 0 {
			return c.ArrayType(c.IntType(int(t.ints[2])), uint64(t.ints[1])*8/uint64(t.ints[2]))
		}
		return c.IntType(32)
	case t.name == "spirv.IntegralConstant" || t.name == "spirv.Literal":
	case (t.name == "spirv.Padding" || t.name == "dx.Padding") && len(t.ints) > 0:
		return c.ArrayType(i8, uint64(t.ints[0]))
	case strings.HasPrefix(t.name, "spirv.") || strings.HasPrefix(t.name, "dx."):
		return c.ptrType
	case t.name == "aarch64.svcount":
		return c.VectorType(c.IntType(1), 16, true)
	case t.name == "riscv.vector.tuple" && len(t.members) == 1 && len(t.ints) == 1:
		return c.VectorType(i8, max(t.members[0].n, 8)*uint64(t.ints[0]), true)
	case t.name == "amdgcn.named.barrier":
		return c.VectorType(c.IntType(32), 4, false)
	}
	return c.VoidType()
}
