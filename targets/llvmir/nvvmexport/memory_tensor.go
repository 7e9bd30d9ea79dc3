package nvvmexport

import (
	"strconv"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
)

func (x *emitter) tensorMemoryOp(kind nvvm.Kind) bool {
	switch op := x.op; kind {
	case nvvm.KindTcgen05Alloc:
		o := nvvm.Tcgen05AllocOp{Operation: op}
		x.inGroup("alloc"+sharedPart(o.Addr()), o.Group())
	case nvvm.KindTcgen05Dealloc:
		x.inGroup("dealloc", nvvm.Tcgen05DeallocOp{Operation: op}.Group())
	case nvvm.KindTcgen05RelinquishAllocPermit:
		x.inGroup("relinq.alloc.permit", nvvm.Tcgen05RelinquishAllocPermitOp{Operation: op}.Group())
	case nvvm.KindTcgen05Commit:
		o := nvvm.Tcgen05CommitOp{Operation: op}
		x.inGroup("commit"+when(o.MulticastMask() != nil, ".mc")+sharedPart(o.Addr()), o.Group())
	case nvvm.KindTcgen05Shift:
		x.inGroup("shift.down", nvvm.Tcgen05ShiftOp{Operation: op}.Group())
	case nvvm.KindTcgen05Cp:
		o := nvvm.Tcgen05CpOp{Operation: op}
		x.inGroup("cp."+strings.TrimPrefix(o.Shape().String(), "shape_")+
			when(o.Multicast() != nvvm.Tcgen05CpMulticastNONE, "_"+o.Multicast().String())+
			when(o.SrcFormatAttr() != nil, "."+o.SrcFormat().String()), o.Group())
	case nvvm.KindTcgen05Fence:
		x.emit("tcgen05.fence." + nvvm.Tcgen05FenceOp{Operation: op}.Kind().String() + ".thread.sync")
	case nvvm.KindTcgen05Wait:
		if (nvvm.Tcgen05WaitOp{Operation: op}).Kind() == nvvm.Tcgen05WaitKindLOAD {
			x.emit("tcgen05.wait.ld")
		} else {
			x.emit("tcgen05.wait.st")
		}
	case nvvm.KindTcgen05Ld:
		o := nvvm.Tcgen05LdOp{Operation: op}
		x.emit("tcgen05.ld."+accessPart(o.Shape(), o.Res()), append(x.operands(), x.i1(o.Pack()))...)
	case nvvm.KindTcgen05St:
		o := nvvm.Tcgen05StOp{Operation: op}
		args := x.list(o.TmemAddr())
		if o.Offset() != nil {
			args = append(args, x.value(o.Offset()))
		}
		x.emit("tcgen05.st."+accessPart(o.Shape(), o.Val()), append(args, x.value(o.Val()), x.i1(o.Unpack()))...)
	default:
		return false
	}
	return true
}

// inGroup passes all operands to the tcgen05 intrinsic for a group of one or two blocks.
func (x *emitter) inGroup(action string, group nvvm.CTAGroupKind) {
	x.emit("tcgen05."+action+".cg"+strings.TrimPrefix(group.String(), "cta_"), x.operands()...)
}

// accessPart returns the end of the name of a load or a store, such as "16x128b.x4".
func accessPart(shape nvvm.Tcgen05LdStShape, data *ir.Value) string {
	return strings.TrimPrefix(shape.String(), "shape_") + ".x" + strconv.Itoa(shape.Repeats(data.Type()))
}
