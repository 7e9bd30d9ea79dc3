package memref

import "github.com/goir-dev/goir/ir"

func isUnranked(t ir.Type) bool { return ir.Is[*ir.MemRefType](t) && asRanked(t) == nil }

func isStatic(t ir.Type) bool {
	m := asRanked(t)
	return m != nil && ir.HasStaticShape(m)
}
