// Package nvvm is the dialect of the intrinsics of NVIDIA's GPUs.
package nvvm

import "github.com/goir-dev/goir/ir"

// setup attaches the hand-written hooks.
func setup(*ir.DialectInfo) {}
