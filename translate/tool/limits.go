package tool

import (
	"fmt"
	"strconv"

	"github.com/goir-dev/goir/ir"
)

func limitOptions(limits *ir.Limits) []*option {
	limit := func(l ir.Limit, counted string) *option {
		return &option{
			name: l.String(), description: fmt.Sprintf("%s (default: %d)", counted, l.Default()),
			arity: requiredValue, placeholder: "N",
			set: func(value string) string {
				if n, err := strconv.ParseInt(value, 0, 64); err != nil || limits.Set(l, n) != nil {
					return fmt.Sprintf("'%s' is not a number from 1 to %d", value, l.Ceiling())
				}
				return ""
			},
		}
	}
	return []*option{
		limit(ir.LimitNesting, "levels of regions, types, attributes and constants"),
		limit(ir.LimitDecompressedSize, "bytes that a compressed input grows to"),
		limit(ir.LimitSplatElements, "elements of a splat or sparse constant to spell out"),
		limit(ir.LimitVectorLanes, "lanes of an LLVM vector constant to work out one by one"),
		limit(ir.LimitIntegerWidth, "bits of an integer constant"),
		limit(ir.LimitExpansion, "bytes of one type or attribute with its aliases written out"),
	}
}
