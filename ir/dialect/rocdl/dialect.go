// Package rocdl is the dialect of the intrinsics of AMD's GPUs.
package rocdl

import "github.com/goir-dev/goir/ir"

// setup attaches the hand-written hooks.
func setup(*ir.DialectInfo) {}
