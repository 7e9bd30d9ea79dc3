// Package spv turns SPIR-V words into instructions and back. It knows the encoding and the Khronos grammar, from which
// its tables are generated, and nothing of what a module means.
//
// The tables are static data that must not be changed.
package spv

import (
	"cmp"
	"slices"
	"strconv"
	"strings"
)

// An Op is a core opcode.
type Op uint16

// Def returns the instruction's definition, or nil if the grammar has none.
func (op Op) Def() *InstructionDef { return core.Instruction(uint32(op)) }

// String returns the name, such as "OpLoad", or "opcode 9999" if there is none.
func (op Op) String() string {
	if def := op.Def(); def != nil {
		return def.Name
	}
	return "opcode " + strconv.Itoa(int(op))
}

// A Class is the chapter of the specification that an instruction is in.
type Class uint8

// An InstructionDef defines an instruction of a Set.
type InstructionDef struct {
	Name   string
	Opcode uint32
	Class  Class
	Params []Param
}

// A Param defines an operand of an instruction, or one that an enumerant brings with it.
type Param struct {
	Kind       Kind
	Quantifier Quantifier
	// Name is the specification's name for the operand, or "".
	Name string
}

// A Quantifier says how many operands a Param stands for.
type Quantifier uint8

// The quantifiers.
const (
	One Quantifier = iota
	Optional
	Repeated
)

// A Set is the core instruction set or an extended one.
type Set struct {
	// Name is what a module imports the set as, less any version that may vary. It is "" for the core.
	Name string
	// Instructions is sorted by opcode.
	Instructions []InstructionDef

	versioned bool
	names     []namedPlace // sorted, aliases included
}

type namedPlace struct {
	name  string
	place uint16
}

// Core returns the core instruction set.
func Core() *Set { return &core }

// ExtendedSets returns all the extended instruction sets.
func ExtendedSets() []Set { return extendedSets[:] }

// ExtendedSet returns the set that OpExtInstImport imports under a name, or nil.
func ExtendedSet(name string) *Set {
	for i := range extendedSets {
		if s := &extendedSets[i]; name == s.Name || s.versioned && strings.HasPrefix(name, s.Name) {
			return s
		}
	}
	return nil
}

// Instruction returns the instruction with an opcode, or nil.
func (s *Set) Instruction(opcode uint32) *InstructionDef {
	// Opcodes are distinct and sorted, so none has a place beyond its value.
	defs := s.Instructions[:min(uint64(opcode)+1, uint64(len(s.Instructions)))]
	low, high := 0, len(defs)
	for low < high {
		if middle := (low + high) / 2; defs[middle].Opcode < opcode {
			low = middle + 1
		} else {
			high = middle
		}
	}
	if low == len(defs) || defs[low].Opcode != opcode {
		return nil
	}
	return &defs[low]
}

// Lookup returns the instruction with a name or an alias, or nil.
func (s *Set) Lookup(name string) *InstructionDef {
	i, found := slices.BinarySearchFunc(s.names, name, func(n namedPlace, name string) int { return strings.Compare(n.name, name) })
	if !found {
		return nil
	}
	return &s.Instructions[s.names[i].place]
}

// A Kind is the kind of an operand.
type Kind uint8

// Def returns the kind's definition.
func (k Kind) Def() *KindDef { return &kinds[k] }

// String returns the grammar's name for the kind.
func (k Kind) String() string { return kinds[k].Name }

// A Category is a family of operand kinds.
type Category uint8

// The categories. An operand of a bit enum is a set of enumerants, and a composite is a pair of operands.
const (
	CategoryID Category = iota
	CategoryLiteral
	CategoryValueEnum
	CategoryBitEnum
	CategoryComposite
)

// A KindDef defines a kind of operand.
type KindDef struct {
	Name     string
	Category Category
	// Enumerants holds the cases of an enum, sorted by value.
	Enumerants []Enumerant
	// Parts holds the members of a composite.
	Parts []Param
}

// An Enumerant is a case of an enum.
type Enumerant struct {
	Name  string
	Value uint32
	// Params defines the operands that follow the enum's when it has this case.
	Params  []Param
	Aliases []string
}

// Enumerant returns the case with a value, or nil.
func (k Kind) Enumerant(value uint32) *Enumerant {
	all := kinds[k].Enumerants
	if uint64(value) < uint64(len(all)) && all[value].Value == value {
		return &all[value]
	}
	i, found := slices.BinarySearchFunc(all, value, func(e Enumerant, v uint32) int { return cmp.Compare(e.Value, v) })
	if !found {
		return nil
	}
	return &all[i]
}

// Lookup returns the case with a name or an alias, or nil.
func (k Kind) Lookup(name string) *Enumerant {
	all := kinds[k].Enumerants
	for i := range all {
		if e := &all[i]; e.Name == name || slices.Contains(e.Aliases, name) {
			return e
		}
	}
	return nil
}
