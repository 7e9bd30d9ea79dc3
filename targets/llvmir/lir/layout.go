package lir

import (
	"math/bits"
	"slices"
	"sync"
)

// Align is an alignment in bytes, a power of two. The zero value means that
// none is given.
type Align uint8

// AlignOf returns the least alignment of at least n bytes; none for zero.
func AlignOf(n uint64) Align {
	if n == 0 {
		return 0
	}
	return Align(min(bits.Len64(n-1), 63) + 1)
}

// Bytes returns the alignment in bytes, or zero for none.
func (a Align) Bytes() uint64 { return 1 << a >> 1 }

func (a Align) roundUp(n uint64) uint64 {
	mask := max(a.Bytes(), 1) - 1
	return (n + mask) &^ mask
}

// DataLayout gives the sizes and alignments of types on a target. It is safe
// for concurrent use.
type DataLayout struct {
	// BigEndian is set if the most significant byte comes first.
	BigEndian bool
	// The address spaces of functions, of stack objects and of variables.
	ProgramAddrSpace, AllocaAddrSpace, GlobalsAddrSpace uint32

	ctx                   *Context
	text                  string
	ints, floats, vectors []alignSpec // sorted by width
	aggregate             alignSpec
	pointers              []pointerSpec // address space 0 comes first
	nonIntegral           []uint32
	functionPointer       Align
	functionAlignCounts   bool     // a function's own alignment holds for its address
	structs               sync.Map // *Type to *structLayout
}

type alignSpec struct {
	width     uint32
	abi, pref Align
}

type pointerSpec struct {
	alignSpec
	addrSpace, indexWidth uint32
}

type structLayout struct {
	size     uint64
	align    Align
	sized    bool
	scalable bool
	offsets  []uint64
}

// String returns the text that the layout was parsed from.
func (l *DataLayout) String() string { return l.text }

func (l *DataLayout) pointer(addrSpace uint32) *pointerSpec {
	for i := range l.pointers {
		if l.pointers[i].addrSpace == addrSpace {
			return &l.pointers[i]
		}
	}
	return &l.pointers[0]
}

// PointerWidth returns the number of bits in a pointer.
func (l *DataLayout) PointerWidth(addrSpace uint32) int { return int(l.pointer(addrSpace).width) }

// IndexWidth returns the number of bits in an offset from a pointer.
func (l *DataLayout) IndexWidth(addrSpace uint32) int { return int(l.pointer(addrSpace).indexWidth) }

// IsNonIntegral reports whether pointers have no stable integer value.
func (l *DataLayout) IsNonIntegral(addrSpace uint32) bool {
	return slices.Contains(l.nonIntegral, addrSpace)
}

func (l *DataLayout) structLayout(t *Type) *structLayout {
	if cached, ok := l.structs.Load(t); ok {
		return cached.(*structLayout)
	}
	s := &structLayout{align: AlignOf(1), sized: !t.opaque, offsets: make([]uint64, len(t.members))}
	for i, field := range t.members {
		if !t.variant {
			align := l.ABIAlign(field)
			s.size, s.align = align.roundUp(s.size), max(s.align, align)
		}
		s.offsets[i] = s.size
		s.size += l.AllocSize(field)
		s.sized = s.sized && l.IsSized(field)
		s.scalable = s.scalable || l.IsScalable(field)
	}
	s.size = s.align.roundUp(s.size)
	if !t.opaque {
		l.structs.Store(t, s)
	}
	return s
}

// innermost looks through arrays and target types.
func (l *DataLayout) innermost(t *Type) *Type {
	for t.kind == ArrayKind {
		t = t.elem
	}
	if t.kind == TargetKind {
		return l.innermost(l.ctx.storageType(t))
	}
	return t
}

// IsSized reports whether values of t can be stored in memory.
func (l *DataLayout) IsSized(t *Type) bool {
	switch t = l.innermost(t); t.kind {
	case StructKind:
		return l.structLayout(t).sized
	case IntKind, FloatKind, PointerKind, VectorKind, AMXKind:
		return true
	}
	return false
}

// IsScalable reports whether the size of t is a multiple of vscale.
func (l *DataLayout) IsScalable(t *Type) bool {
	t = l.innermost(t)
	return t.IsScalable() || t.kind == StructKind && l.structLayout(t).scalable
}

// BitSize returns the number of bits in a value of t: the least number if it
// is scalable, and zero if it is not sized.
func (l *DataLayout) BitSize(t *Type) uint64 {
	switch t.kind {
	case IntKind, FloatKind:
		return uint64(t.Width())
	case PointerKind, LabelKind:
		return uint64(l.PointerWidth(uint32(t.n)))
	case AMXKind:
		return 8192
	case ArrayKind:
		return t.n * l.AllocSize(t.elem) * 8
	case VectorKind:
		return t.n * l.BitSize(t.elem)
	case StructKind:
		return l.structLayout(t).size * 8
	case TargetKind:
		return l.BitSize(l.ctx.storageType(t))
	}
	return 0
}

// StoreSize returns the number of bytes that a store of t may overwrite.
func (l *DataLayout) StoreSize(t *Type) uint64 { return (l.BitSize(t) + 7) / 8 }

// AllocSize returns the distance in bytes between elements of type t.
func (l *DataLayout) AllocSize(t *Type) uint64 {
	if t.kind == ArrayKind {
		return t.n * l.AllocSize(t.elem)
	}
	return l.ABIAlign(t).roundUp(l.StoreSize(t))
}

// FieldOffset returns the offset in bytes of field i of a struct.
func (l *DataLayout) FieldOffset(t *Type, i int) uint64 { return l.structLayout(t).offsets[i] }

// ABIAlign returns the alignment that t needs.
func (l *DataLayout) ABIAlign(t *Type) Align { return l.alignments(t).abi }

// PreferredAlign returns the alignment that t gets where there is a choice.
func (l *DataLayout) PreferredAlign(t *Type) Align { return l.alignments(t).pref }

func (l *DataLayout) alignments(t *Type) alignSpec {
	var exact []alignSpec
	switch t = l.innermost(t); t.kind {
	case IntKind:
		for _, spec := range l.ints {
			if uint64(spec.width) >= t.n {
				return spec
			}
		}
		return l.ints[len(l.ints)-1]
	case PointerKind, LabelKind:
		return l.pointer(uint32(t.n)).alignSpec
	case StructKind:
		own := l.structLayout(t).align
		spec := alignSpec{abi: max(own, l.aggregate.abi), pref: max(own, l.aggregate.pref)}
		if t.variant {
			spec.abi = own
		}
		return spec
	case AMXKind:
		return alignSpec{abi: AlignOf(64), pref: AlignOf(64)}
	case FloatKind:
		exact = l.floats
	case VectorKind:
		exact = l.vectors
	}
	size := l.BitSize(t)
	for _, spec := range exact {
		if uint64(spec.width) == size {
			return spec
		}
	}
	natural := AlignOf(max((size+7)/8, 1))
	return alignSpec{abi: natural, pref: natural}
}
