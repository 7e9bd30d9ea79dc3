package nvvmexport

import "github.com/goir-dev/goir/ir/dialect/nvvm"

func (x *emitter) memoryOp(nvvm.Kind) bool { return false }
