package nvvm

import "github.com/goir-dev/goir/ir"

func attachMemory(*ir.DialectInfo) {}
