package rewrite

import "github.com/goir-dev/goir/ir"

// A Func tries to rewrite op, and reports whether it did; if not, it must have changed nothing. The rewriter's insertion
// point is just before op. It may be called from several goroutines, for operations that are isolated from each other.
type Func func(r *Rewriter, op *ir.Operation) bool

// A Pattern is a rewrite of the operations with one name.
type Pattern struct {
	// Root is the name of the operations that the pattern is tried on, or "" for all.
	Root string
	// Benefit orders patterns: the highest is tried first, and equal ones in the order given.
	Benefit int
	Rewrite Func
}
