package llvm

import (
	"errors"
	"fmt"
	"iter"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/dlti"
)

// The places of the numbers in a pointer's data layout entry. A structure's entry holds the two alignments alone.
const (
	pointerSizeField = iota
	pointerAlignmentField
)

// What a pointer is like when no entry says.
const defaultPointerBits, defaultPointerAlignment = 64, 8

// layoutFields returns the numbers in a data layout entry, if it holds from least to most integers of 64 bits.
func layoutFields(value ir.Attribute, least, most int64) (fields []uint64) {
	dense, ok := value.(*ir.DenseAttr)
	if !ok || dense.Len() < least || dense.Len() > most {
		return nil
	}
	if elem := dense.ShapedType().Elem(); !ir.Is[*ir.IntegerType](elem) || ir.BitWidth(elem) != 64 {
		return nil
	}
	for i := range int(dense.Len()) {
		fields = append(fields, dense.Bits(i).Uint64())
	}
	return fields
}

func pointerFields(value ir.Attribute) []uint64 { return layoutFields(value, 3, 4) }

func structFields(value ir.Attribute) []uint64 { return layoutFields(value, 1, 2) }

// verifyAlignments checks the ABI's alignment and the preferred one that may follow it.
func verifyAlignments(fields []uint64) error {
	if len(fields) > 1 && fields[0] > fields[1] {
		return errors.New("preferred alignment is expected to be at least as large as ABI alignment")
	}
	return nil
}

// VerifyLayoutEntry checks the value of a data layout entry that has t as its key.
func (t *PointerType) VerifyLayoutEntry(value ir.Attribute) error {
	fields := pointerFields(value)
	if fields == nil {
		return fmt.Errorf("the layout of '%s' must be 3 or 4 dense elements of type i64", t)
	}
	return verifyAlignments(fields[pointerAlignmentField:])
}

// VerifyLayoutEntry checks the value of a data layout entry that has t as its key.
func (t *StructType) VerifyLayoutEntry(value ir.Attribute) error {
	fields := structFields(value)
	switch {
	case fields == nil:
		return fmt.Errorf("the layout of '%s' must be 1 or 2 dense elements of type i64", t)
	case t.identified || len(t.Fields()) > 0:
		return fmt.Errorf("unexpected layout attribute for struct '%s'", t)
	}
	return verifyAlignments(fields)
}

// LayoutEntryFits reports whether a data layout entry for t may stand inside the layouts whose entries outer looks up.
func (t *PointerType) LayoutEntryFits(value ir.Attribute, outer func(key ir.Type) ir.Attribute) bool {
	inner, old := pointerFields(value), t.layoutIn(outer)
	return inner != nil && inner[pointerSizeField] == old[pointerSizeField] &&
		divides(inner[pointerAlignmentField], old[pointerAlignmentField])
}

// LayoutEntryFits reports whether a data layout entry for t may stand inside the layouts whose entries outer looks up.
func (t *StructType) LayoutEntryFits(value ir.Attribute, outer func(key ir.Type) ir.Attribute) bool {
	inner, old := structFields(value), structFields(outer(t))
	return inner != nil && (old == nil || divides(inner[0], old[0]))
}

// VerifyLayoutEntry accepts any data layout entry that has t as its key: the layout of an array is that of its elements.
func (t *ArrayType) VerifyLayoutEntry(ir.Attribute) error { return nil }

// LayoutEntryFits reports that a data layout entry for t, which has no effect, may stand inside any layout.
func (t *ArrayType) LayoutEntryFits(ir.Attribute, func(key ir.Type) ir.Attribute) bool { return true }

func divides(a, b uint64) bool { return a != 0 && a <= b && b%a == 0 }

// layoutIn returns the entry for t, or else that for address space 0, or else the default.
func (t *PointerType) layoutIn(lookup func(key ir.Type) ir.Attribute) []uint64 {
	for _, key := range []ir.Type{t, NewPointerType(t.Context(), 0)} {
		if fields := pointerFields(lookup(key)); fields != nil {
			return fields
		}
	}
	return []uint64{defaultPointerBits, defaultPointerAlignment}
}

// pointerBits returns the size of a pointer in the data layout around op.
func pointerBits(op *ir.Operation, t *PointerType) uint64 {
	return t.layoutIn(func(key ir.Type) ir.Attribute { return layoutEntry(op, ir.NewTypeAttr(key)) })[pointerSizeField]
}

// layoutEntry returns the value for a key in the closest data layout around op that has one, or nil.
func layoutEntry(op *ir.Operation, key ir.Attribute) ir.Attribute {
	for entry := range layoutEntries(op) {
		if entry.Key() == key {
			return entry.Value()
		}
	}
	return nil
}

// layoutEntries yields the entries of the data layouts around op, the closest first.
func layoutEntries(op *ir.Operation) iter.Seq[dlti.DataLayoutEntryAttr] {
	return func(yield func(dlti.DataLayoutEntryAttr) bool) {
		for scope := op; scope != nil; scope = scope.Parent() {
			for _, attr := range scope.Discardable().Entries() {
				spec, ok := dlti.AsDataLayoutSpecAttr(attr.Value)
				if !ok {
					continue
				}
				for _, a := range spec.Entries() {
					if entry, ok := dlti.AsDataLayoutEntryAttr(a); ok && !yield(entry) {
						return
					}
				}
			}
		}
	}
}
