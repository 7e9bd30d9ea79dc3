package llvm

import (
	"math/bits"

	"github.com/goir-dev/goir/ir"
)

// An extent is the size of a type and the alignment that the ABI gives it, in bytes. No alignment means that they are unknown.
type extent struct{ size, alignment uint64 }

// maxSizedDepth bounds the nesting of the types that a DataLayout measures.
const maxSizedDepth = 1000

// A DataLayout measures types by the data layouts around an operation. It is for one goroutine at a time.
type DataLayout struct {
	// entries maps a type to the value of the closest entry for it.
	entries map[ir.Type]ir.Attribute
	known   map[ir.Type]extent
	depth   int
}

// DataLayoutAt returns the layout that holds within op.
func DataLayoutAt(op *ir.Operation) *DataLayout {
	s := &DataLayout{entries: map[ir.Type]ir.Attribute{}, known: map[ir.Type]extent{}}
	for entry := range layoutEntries(op) {
		if key, ok := entry.Key().(*ir.TypeAttr); ok && s.entries[key.Value()] == nil {
			s.entries[key.Value()] = entry.Value()
		}
	}
	return s
}

// Size returns the size of an LLVM type and the alignment that the ABI gives it, in bytes, and whether it has them.
func (s *DataLayout) Size(t ir.Type) (size, alignment uint64, ok bool) {
	e, ok := s.extentOf(t)
	return e.size, e.alignment, ok
}

// IndexBits returns the width of the type index.
func (s *DataLayout) IndexBits(c *ir.Context) int {
	if width, ok := s.entries[c.Index()].(*ir.IntegerAttr); ok {
		return int(width.Int64())
	}
	return defaultPointerBits
}

func (s *DataLayout) extentOf(t ir.Type) (extent, bool) {
	e, ok := s.known[t]
	if !ok && s.depth < maxSizedDepth {
		s.known[t] = extent{} // for a structure that holds itself
		s.depth++
		e = s.measure(t)
		s.depth--
		s.known[t] = e
	}
	return e, e.alignment != 0
}

func powerOfTwoCeil(n uint64) uint64 { return 1 << bits.Len64(max(n, 1)-1) }

func alignUp(n, alignment uint64) uint64 { return (n + alignment - 1) / alignment * alignment }

// alignmentIn returns the ABI's alignment in the value of an entry, which may be nil, or else a default.
func alignmentIn(entry ir.Attribute, otherwise uint64) uint64 {
	if fields := layoutFields(entry, 1, 2); fields != nil {
		return max(1, fields[0]/8)
	}
	return otherwise
}

func (s *DataLayout) measure(t ir.Type) extent {
	switch t := t.(type) {
	case *ir.IntegerType:
		return s.measureInteger(t.Width())
	case *ir.FloatType:
		size := uint64(t.Width()+7) / 8
		return extent{size, alignmentIn(s.entries[t], powerOfTwoCeil(size))}
	case *PointerType:
		for _, key := range []ir.Type{t, NewPointerType(t.Context(), 0)} {
			if fields := pointerFields(s.entries[key]); fields != nil {
				return extent{fields[pointerSizeField] / 8, fields[pointerAlignmentField] / 8}
			}
		}
		return extent{defaultPointerBits / 8, defaultPointerAlignment}
	case *ir.VectorType:
		if elem, ok := s.extentOf(t.Elem()); ok && t.Rank() == 1 && !t.Scalable() {
			size := powerOfTwoCeil(uint64(t.Shape()[0])) * elem.size
			return extent{size, powerOfTwoCeil(size)}
		}
	case *ArrayType:
		if elem, ok := s.extentOf(t.elem); ok {
			return extent{alignUp(elem.size, elem.alignment) * t.len, elem.alignment}
		}
	case *StructType:
		return s.measureStruct(t)
	}
	return extent{}
}

// measureInteger aligns an integer as the narrowest entry that is as wide, or else as the widest.
func (s *DataLayout) measureInteger(width int) extent {
	var best *ir.IntegerType
	for key := range s.entries {
		t, ok := key.(*ir.IntegerType)
		if !ok || t.Signedness() != ir.Signless {
			continue
		}
		if best == nil || best.Width() < min(width, t.Width()) || width <= t.Width() && t.Width() < best.Width() {
			best = t
		}
	}
	size := uint64(width+7) / 8
	switch {
	case best != nil:
		return extent{size, alignmentIn(s.entries[best], 1)}
	case width >= 64:
		return extent{size, 4}
	}
	return extent{size, powerOfTwoCeil(size)}
}

func (s *DataLayout) measureStruct(t *StructType) extent {
	whole := extent{alignment: 1}
	for _, field := range t.Fields() {
		e, ok := s.extentOf(field)
		if !ok {
			return extent{}
		}
		if t.Packed() {
			e.alignment = 1
		}
		whole = extent{alignUp(whole.size, e.alignment) + e.size, max(whole.alignment, e.alignment)}
	}
	whole.size = alignUp(whole.size, whole.alignment)
	if !t.Packed() {
		whole.alignment = max(whole.alignment, alignmentIn(s.entries[NewStructType(t.Context(), nil, false)], 1))
	}
	return whole
}
