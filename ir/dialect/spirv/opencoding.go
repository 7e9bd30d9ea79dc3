package spirv

import "github.com/goir-dev/goir/ir"

// An Encoding says how an operation maps to an instruction.
type Encoding struct {
	// Opcode is the instruction's opcode, if HasOpcode is set.
	HasOpcode bool
	Opcode    Opcode
	// Set, if not empty, names the extended instruction set in which the instruction has a Number.
	Set    string
	Number uint32
	// Regular says that the instruction is the result's type, the result, and the Arguments. The other operations need
	// code of their own.
	Regular bool
	// Arguments lists the operand groups and the attribute slots in the instruction's order.
	Arguments []ir.Field
	// Availability is what the operation needs, apart from what its types and enum values do.
	Availability *Availability

	enums                          []enumSlot
	signed, unsigned, specConstant bool
}

// An enumSlot is an attribute whose cases have requirements. With bits, it holds a set of them.
type enumSlot struct {
	slot  int
	cases []caseAvailability
	bits  bool
}

// Encoding returns how operations of this kind, which is not KindNone, map to an instruction. It must not be changed.
func (k Kind) Encoding() *Encoding { return &opEncodings[k] }

// UsableInSpecConstantOp reports whether a spirv.SpecConstantOperation may wrap operations of this kind.
func (k Kind) UsableInSpecConstantOp() bool { return k != KindNone && opEncodings[k].specConstant }

// Signed reports whether operations of this kind read their operands as signed integers.
func (k Kind) Signed() bool { return k != KindNone && opEncodings[k].signed }

// Unsigned reports whether operations of this kind read their operands as unsigned integers.
func (k Kind) Unsigned() bool { return k != KindNone && opEncodings[k].unsigned }

// An Availability is what a module must declare in order to use an operation or an enum case.
type Availability struct {
	MinVersion, MaxVersion Version
	// Of each list that is not empty, any one member is enough.
	Extensions   []Extension
	Capabilities []Capability
}

const latestVersion = VersionV1_6

type caseAvailability struct {
	value uint32
	needs *Availability
}

func availabilityIn(cases []caseAvailability, value uint32) *Availability {
	for _, c := range cases {
		if c.value == value {
			return c.needs
		}
	}
	return nil
}
