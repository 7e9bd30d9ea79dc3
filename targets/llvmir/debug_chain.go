package llvmir

import (
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
)

// A chain is a plain location, or a call site of a plain location at a chain. That is how compilers describe inlined code.
// Each frame has its own scope, so what a chain becomes does not depend on where it stands.

// A chainFolder computes a value for each chain in a function, from the outermost frame inwards.
type chainFolder[T comparable] struct {
	known   ptrmap.Map[ir.LocationAttr, T]
	pending []*ir.LocationAttr
}

// fold returns the value of loc, which is zero if it is no chain or if frame returns zero. It calls frame only for chains
// that are new since the last reset.
func (c *chainFolder[T]) fold(loc *ir.LocationAttr, frame func(scope *ir.RecordAttr, position *ir.LocationAttr, caller T) T) T {
	var none T
	value, known := c.known.Get(loc)
	for c.pending = c.pending[:0]; !known && loc.Kind() == ir.CallSiteLoc; value, known = c.known.Get(loc) {
		c.pending = append(c.pending, loc)
		if scope, _ := plainParts(loc.Children()[0]); scope == nil {
			known = true
			break
		}
		loc = loc.Children()[1]
	}
	if !known {
		if scope, position := plainParts(loc); scope != nil {
			value = frame(scope, position, none)
		}
		c.known.Set(loc, value)
	}
	for _, site := range slices.Backward(c.pending) {
		if value != none {
			scope, position := plainParts(site.Children()[0])
			value = frame(scope, position, value)
		}
		c.known.Set(site, value)
	}
	return value
}

func (c *chainFolder[T]) reset() { c.known.Reset() }
