package tool

import (
	"math"

	"github.com/goir-dev/goir/ir/asm"
)

func printingOptions(o *asm.PrintOptions) []*option {
	limit := func(p **int64) func(uint) {
		return func(n uint) { *p = new(int64(min(uint64(n), math.MaxInt64))) }
	}
	return []*option{
		boolOption("mlir-print-op-generic", "use the generic form", into(&o.Generic)),
		boolOption("mlir-print-debuginfo", "print locations", into(&o.DebugInfo)),
		boolOption("mlir-pretty-debuginfo", "shorten those locations, for reading only", into(&o.PrettyDebugInfo)),
		boolOption("mlir-print-local-scope", "use no aliases", into(&o.LocalScope)),
		boolOption("mlir-print-skip-regions", "print {...} for each region", into(&o.SkipRegions)),
		uintOption("mlir-elide-elementsattrs-if-larger", "elide constants of over N elements", limit(&o.ElideElementsAbove)),
		uintOption("mlir-elide-resource-strings-if-larger", "drop resources of over N characters", limit(&o.ElideResourcesAbove)),
		intOption("mlir-print-elementsattrs-with-hex-if-larger", "use hex over N elements (default: 100; -1: never)",
			func(n int) { o.HexElementsAbove = new(int64(n)) }),
	}
}
