package llvm

import "github.com/goir-dev/goir/ir"

func setup(*ir.DialectInfo) {}
