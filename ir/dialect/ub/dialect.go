// Package ub is MLIR's ub dialect: poison values and unreachable code.
package ub

import "github.com/goir-dev/goir/ir"

// setup attaches the hand-written hooks.
func setup(*ir.DialectInfo) {}
