package nvvm

import "github.com/goir-dev/goir/ir"

func attachTensorMemory(info *ir.DialectInfo) {
	setVerifier(info, KindTcgen05Cp, verifyTensorMemoryCopy)
	setVerifier(info, KindTcgen05Ld, func(o Tcgen05LdOp) error {
		if o.Offset() != nil && o.Shape() != Tcgen05LdStShapeSHAPE16X32BX2 {
			return o.Operation.Errorf("of %s cannot have an offset", o.Shape())
		}
		return verifyTensorMemoryAccess(o.Operation, o.Shape(), o.Res(), o.Offset())
	})
	setVerifier(info, KindTcgen05St, func(o Tcgen05StOp) error {
		return verifyTensorMemoryAccess(o.Operation, o.Shape(), o.Val(), o.Offset())
	})
}

func verifyTensorMemoryCopy(o Tcgen05CpOp) error {
	multicast := o.Multicast()
	ok, want := multicast == Tcgen05CpMulticastNONE, "none"
	switch o.Shape() {
	case Tcgen05CpShapeSHAPE64x128b:
		ok = multicast == Tcgen05CpMulticastWARPX2_01_23 || multicast == Tcgen05CpMulticastWARPX2_02_13
		want = "warpx2_01_23 or warpx2_02_13"
	case Tcgen05CpShapeSHAPE32x128b:
		ok, want = multicast == Tcgen05CpMulticastWARPX4, "warpx4"
	}
	if !ok {
		return o.Operation.Errorf("of %s needs the multicast %s, but has %s", o.Shape(), want, multicast)
	}
	return nil
}

// Repeats returns how often a load or a store repeats the shape to move t, an i32 or a vector of them. It is 0 if t is
// too short.
func (s Tcgen05LdStShape) Repeats(t ir.Type) int {
	registers := 1
	if vector, ok := t.(*ir.VectorType); ok {
		registers = int(ir.NumElements(vector))
	}
	switch s {
	case Tcgen05LdStShapeSHAPE16X128B:
		return registers / 2
	case Tcgen05LdStShapeSHAPE16X256B:
		return registers / 4
	}
	return registers
}

func verifyTensorMemoryAccess(op *ir.Operation, shape Tcgen05LdStShape, data, offset *ir.Value) error {
	if shape == Tcgen05LdStShapeSHAPE16X32BX2 && offset == nil {
		return op.Errorf("of %s needs an offset", shape)
	}
	if shape.Repeats(data.Type()) == 0 {
		return op.Errorf("of %s moves more than '%s' holds", shape, data.Type())
	}
	return nil
}
