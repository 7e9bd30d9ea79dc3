package lir

import "slices"

// NewFields returns the operands and the integers of a node of kind k in which no field is given.
func (k NodeKind) NewFields() (operands []Metadata, ints []uint64) {
	spec := &nodeSpecs[k]
	operands, ints = make([]Metadata, spec.numOperands), make([]uint64, spec.numInts)
	k.setDefaults(ints)
	return operands, ints
}

var hasDefaults = func() (has [NumNodeKinds]bool) {
	for kind := range NumNodeKinds {
		has[kind] = slices.ContainsFunc(kind.Fields(), func(f FieldSpec) bool { return f.Default != 0 })
	}
	return has
}()

func (k NodeKind) setDefaults(ints []uint64) {
	if !hasDefaults[k] {
		return
	}
	for _, f := range k.Fields() {
		if f.Default != 0 {
			ints[f.Slot] = uint64(f.Default)
		}
	}
}

// Node returns a node of any kind, uniqued unless distinct is set, and keeps the slices. Those of a kind with fields
// come from NodeKind.NewFields, and are filled by FieldSpec.Slot.
func (c *Context) Node(kind NodeKind, distinct bool, operands []Metadata, ints []uint64) *MDNode {
	return c.node(kind, distinct, operands, ints)
}
