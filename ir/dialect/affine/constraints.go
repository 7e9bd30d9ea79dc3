package affine

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
)

func isRankedMemRef(t ir.Type) bool {
	m, ok := t.(*ir.MemRefType)
	return ok && m.Ranked()
}

func isReduction(a ir.Attribute) bool { return ods.IsEnum(a, arith.AtomicRMWKind(0).Def(), 64) }
