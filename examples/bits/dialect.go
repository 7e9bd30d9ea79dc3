package main

import "github.com/goir-dev/goir/ir"

const (
	countOp   = "bits.count"   // the number of bits that are set
	reverseOp = "bits.reverse" // the bits in the opposite order
)

// The definitions are data, from which goir parses, prints and verifies the operations.
var dialect = &ir.Dialect{
	Name: "bits",
	Ops: []ir.OpDef{
		unary(countOp, 0),
		unary(reverseOp, ir.Involution), // With this trait, --canonicalize knows that reversing twice does nothing.
	},
}

var integer = &ir.TypeConstraint{Summary: "an integer", Match: func(t ir.Type) bool { return ir.Is[*ir.IntegerType](t) }}

func unary(name string, traits ir.Traits) ir.OpDef {
	return ir.OpDef{
		Name:     name,
		Operands: []ir.ValueDef{{Name: "value", Type: integer}},
		Results:  []ir.ValueDef{{Name: "result", Type: integer}},
		Traits:   traits | ir.SameOperandsAndResultType | ir.NoMemoryEffect | ir.AlwaysSpeculatable,
		Format:   "$value attr-dict `:` type($value)",
	}
}
