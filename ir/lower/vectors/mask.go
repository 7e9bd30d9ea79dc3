package vectors

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// unmask replaces a vector.mask with the transfer or the gather that it holds, which takes the mask as an operand.
func unmask(b vecbuild.Builder, op *ir.Operation) bool {
	o := vector.MaskOp{Operation: op}
	inner := o.MaskRegion().Entry().First()
	switch vector.KindOf(inner) {
	case vector.KindTransferRead:
		read := vector.TransferReadOp{Operation: inner}
		read.SetMask(b.And(read.Mask(), o.Mask()))
	case vector.KindTransferWrite:
		write := vector.TransferWriteOp{Operation: inner}
		write.SetMask(b.And(write.Mask(), o.Mask()))
	case vector.KindGather:
		gather := vector.GatherOp{Operation: inner}
		gather.SetMask(b.And(gather.Mask(), o.Mask()))
		if o.Passthru() != nil {
			gather.SetPassThru(b.Select(o.Mask(), gather.PassThru(), o.Passthru()))
		}
	default:
		return false
	}
	b.MoveBefore(inner, op)
	b.ReplaceOpWith(op, inner)
	return true
}
