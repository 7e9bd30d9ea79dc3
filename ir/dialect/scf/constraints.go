package scf

import (
	"strings"

	"github.com/goir-dev/goir/ir"
)

func isRankedTensor(e ir.Element) bool {
	t, ok := e.(*ir.TensorType)
	return ok && t.Ranked()
}

// mayMapDevice reports whether e can say where the iterations of a loop run. Such attributes belong to dialects like gpu,
// which we hold as opaque text.
func mayMapDevice(e ir.Element) bool { return ir.Is[*ir.OpaqueAttr](e) }

// isDeviceMask reports whether an entry of a mapping selects processors, where the others each map one dimension.
func isDeviceMask(a ir.Attribute) bool {
	opaque, ok := a.(*ir.OpaqueAttr)
	return ok && opaque.DialectName() == "gpu" && strings.HasPrefix(opaque.Text(), "mask<")
}
