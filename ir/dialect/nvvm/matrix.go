package nvvm

import "github.com/goir-dev/goir/ir"

func attachMatrix(*ir.DialectInfo) {}
