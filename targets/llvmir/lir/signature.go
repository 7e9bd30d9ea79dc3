package lir

import "github.com/goir-dev/goir/internal/num"

// signature is the type of an intrinsic, as indices into intrinsicPatterns: the
// results, then the parameters.
type signature struct {
	numResults, numOverloads uint8
	variadic                 bool
	patterns                 []uint16
}

// pattern describes one type of a signature.
type pattern struct {
	kind patternKind
	slot uint8  // the overload that it is, or is derived from
	n    uint16 // a width, a format, an address space, a length or a divisor
	elem uint16 // the pattern of the elements
}

type patternKind uint8

const (
	patInt patternKind = iota
	patFloat
	patPointer
	patVector
	patScalable
	patToken
	patMetadata
	patAMX
	patSVCount
	patEmptyStruct

	// These are overloads.
	patAny
	patAnyInt
	patAnyFloat
	patAnyVector
	patAnyPointer
	patAnyPointers // a vector of pointers as long as overload n

	// These are derived from an overload.
	patSame
	patExtended
	patTruncated
	patSameLength
	patElement
	patOneNth
	patSubdivided // n times the elements, each an nth as wide
	patAsInts
)

func (p pattern) isOverload() bool { return p.kind >= patAny && p.kind < patSame }

// admits reports whether t can be the overload p.
func (p pattern) admits(t *Type, overloads []*Type) bool {
	switch p.kind {
	case patAnyInt:
		return t.Scalar().kind == IntKind
	case patAnyFloat:
		return t.Scalar().kind == FloatKind
	case patAnyVector:
		return t.kind == VectorKind
	case patAnyPointer:
		return t.kind == PointerKind
	case patAnyPointers:
		other := overloads[p.n]
		return t.kind == VectorKind && t.elem.kind == PointerKind && other.kind == VectorKind && t.n == other.n && t.variant == other.variant
	}
	return true
}

// instantiate returns the type that p stands for, or nil if there is none.
func (p pattern) instantiate(c *Context, overloads []*Type) *Type {
	switch p.kind {
	case patInt:
		return c.IntType(int(p.n))
	case patFloat:
		return c.FloatType(num.Format(p.n))
	case patPointer:
		return c.PointerType(uint32(p.n))
	case patVector, patScalable:
		return c.VectorType(intrinsicPatterns[p.elem].instantiate(c, overloads), uint64(p.n), p.kind == patScalable)
	case patToken:
		return c.TokenType()
	case patMetadata:
		return c.MetadataType()
	case patAMX:
		return c.AMXType()
	case patSVCount:
		return c.TargetType("aarch64.svcount", nil, nil)
	case patEmptyStruct:
		return c.StructType(nil, false)
	}
	return p.derive(c, overloads[p.slot], overloads)
}

func (p pattern) derive(c *Context, t *Type, overloads []*Type) *Type {
	scalar, isVector := t.Scalar(), t.kind == VectorKind
	switch p.kind {
	case patExtended:
		if scalar.kind == IntKind {
			return c.WithScalar(t, c.IntType(2*scalar.Width()))
		}
	case patTruncated:
		if narrow := c.narrowed(scalar, 2); narrow != nil {
			return c.WithScalar(t, narrow)
		}
	case patSameLength:
		if elem := intrinsicPatterns[p.elem].instantiate(c, overloads); elem != nil {
			return c.WithScalar(t, elem)
		}
	case patElement:
		if isVector {
			return scalar
		}
	case patOneNth:
		if isVector && t.n%uint64(p.n) == 0 {
			return c.VectorType(scalar, t.n/uint64(p.n), t.variant)
		}
	case patSubdivided:
		if narrow := c.narrowed(scalar, int(p.n)); isVector && narrow != nil {
			return c.VectorType(narrow, t.n*uint64(p.n), t.variant)
		}
	case patAsInts:
		if isVector && scalar.kind != PointerKind {
			return c.WithScalar(t, c.IntType(scalar.Width()))
		}
	default:
		return t
	}
	return nil
}

// narrowed returns the integer or float type that is an nth as wide as t, or nil.
func (c *Context) narrowed(t *Type, n int) *Type {
	switch width := t.Width() / n; {
	case t.kind == IntKind && t.Width()%n == 0:
		return c.IntType(width)
	case t.kind == FloatKind && width == 32:
		return c.FloatType(num.F32)
	case t.kind == FloatKind && width == 16:
		return c.FloatType(num.F16)
	}
	return nil
}

// Type returns the function type of a version of the intrinsic, and whether the
// overloaded types give one. Like LLVM, it leaves it to Match to check that each
// is of the class that the intrinsic asks for.
func (id Intrinsic) Type(c *Context, overloads ...*Type) (*Type, bool) {
	s, _ := id.entry()
	if len(overloads) < int(s.numOverloads) {
		return nil, false
	}
	types := make([]*Type, len(s.patterns))
	for i, p := range s.patterns {
		if types[i] = intrinsicPatterns[p].instantiate(c, overloads); types[i] == nil {
			return nil, false
		}
	}
	result := c.VoidType()
	if s.numResults == 1 {
		result = types[0]
	} else if s.numResults > 1 {
		result = c.StructType(types[:s.numResults], false)
	}
	return c.FuncType(result, types[s.numResults:], s.variadic), true
}

// Match returns the overloaded types of the version of the intrinsic that has
// the function type t, and whether there is one.
func (id Intrinsic) Match(c *Context, t *Type) ([]*Type, bool) {
	s, _ := id.entry()
	var types []*Type
	if s.numResults == 1 {
		types = append(types, t.elem)
	} else if s.numResults > 1 {
		types = append(types, t.elem.members...)
	}
	if types = append(types, t.members...); len(types) != len(s.patterns) {
		return nil, false
	}
	overloads := make([]*Type, s.numOverloads)
	for i, index := range s.patterns {
		if p := intrinsicPatterns[index]; p.isOverload() {
			overloads[p.slot] = types[i]
		}
	}
	for i, index := range s.patterns {
		if !intrinsicPatterns[index].admits(types[i], overloads) {
			return nil, false
		}
	}
	if want, _ := id.Type(c, overloads...); want != t {
		return nil, false
	}
	return overloads, true
}
