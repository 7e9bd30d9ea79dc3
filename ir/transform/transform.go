// Package transform holds the passes that work on any dialect, through the traits and hooks of its operations.
package transform

import "github.com/goir-dev/goir/ir/pass"

// Passes returns the passes of this package, for a [pass.Registry].
func Passes() []pass.Factory {
	return []pass.Factory{
		Canonicalize,
		CSE,
		Inline,
		func() *pass.Pass { return PrintOpStats(false) },
		LoopInvariantCodeMotion,
		ReconcileUnrealizedCasts,
		StripDebugInfo,
		SymbolDCE,
	}
}
