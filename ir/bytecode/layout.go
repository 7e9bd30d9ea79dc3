package bytecode

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// A propertyEncoding says how an inherent attribute is stored among an operation's properties.
type propertyEncoding uint8

const (
	propertyAttr         propertyEncoding = iota // the number of an attribute
	propertyOptionalAttr                         // the same with a flag, or 0
	propertyEnum                                 // a native enum, as an integer
	propertyBool                                 // a native flag, as one byte
	propertySegments                             // the sizes of groups, as a sparse array
)

// A property is one item of an operation's encoded properties.
type property struct {
	slot     int
	encoding propertyEncoding
	groups   int // for segment sizes in either encoding, how many there are
}

// propertyLayout returns the items of the properties of a registered operation, in the order in which a version from
// versionProperties on stores them: attributes by name, native properties as they are declared, and segment sizes.
func propertyLayout(def *ir.OpDef, version int) []property {
	var attrs, natives, segments []property
	for slot := range def.Attrs {
		switch a := &def.Attrs[slot]; {
		case slot+1 == int(def.OperandSegments) || slot+1 == int(def.ResultSegments):
		case a.Native && a.Constraint.Enum != nil:
			natives = append(natives, property{slot: slot, encoding: propertyEnum})
		case a.Native:
			natives = append(natives, property{slot: slot, encoding: propertyBool})
		case a.Optional || a.Default != nil:
			attrs = append(attrs, property{slot: slot, encoding: propertyOptionalAttr})
		default:
			attrs = append(attrs, property{slot: slot, encoding: propertyAttr})
		}
	}
	if def.OperandSegments != 0 {
		segments = append(segments, property{int(def.OperandSegments) - 1, propertySegments, len(def.Operands)})
	}
	if def.ResultSegments != 0 {
		segments = append(segments, property{int(def.ResultSegments) - 1, propertySegments, len(def.Results)})
	}
	if version < versionSparseSegments {
		for _, p := range segments {
			attrs = append(attrs, property{p.slot, propertyAttr, p.groups})
		}
		segments = nil
	}
	name := func(p property) string {
		switch p.slot + 1 {
		case int(def.OperandSegments):
			return oldOperandSegments
		case int(def.ResultSegments):
			return oldResultSegments
		}
		return def.Attrs[p.slot].Name
	}
	slices.SortFunc(attrs, func(a, b property) int { return strings.Compare(name(a), name(b)) })
	return slices.Concat(attrs, natives, segments)
}

// The names that segment sizes had as attributes, which still give their place in version 5.
const (
	oldOperandSegments = "operand_segment_sizes"
	oldResultSegments  = "result_segment_sizes"
)
