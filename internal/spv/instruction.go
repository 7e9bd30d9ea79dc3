package spv

import (
	"encoding/binary"
	"math/bits"
	"strconv"
	"strings"
)

// A Module is a decoded binary.
type Module struct {
	Header
	Instructions []Instruction
}

// An Instruction is a decoded instruction.
type Instruction struct {
	Op Op
	// Offset is the place of the first word in the module, counted in words.
	Offset int
	// Type and Result are the ids of the result's type and of the result, or 0.
	Type, Result ID
	// Operands holds the other operands. The halves of a pair, and the parameters that follow an enum, are operands too.
	Operands []Operand
	// Extended is the definition of the instruction that an OpExtInst names, or nil if the grammar has none.
	Extended *InstructionDef
}

// An Operand is a kind and its words, of which only a string or a wide number has several.
type Operand struct {
	Kind  Kind
	Words []uint32
}

// Word returns the first word: an id, an enum's value or a small number.
func (o Operand) Word() uint32 { return o.Words[0] }

// Uint64 returns the low 64 bits of a number.
func (o Operand) Uint64() uint64 {
	if len(o.Words) == 1 {
		return uint64(o.Words[0])
	}
	return uint64(o.Words[0]) | uint64(o.Words[1])<<32
}

// Text returns the value of a literal string.
func (o Operand) Text() string {
	data := make([]byte, 0, 64)
	for _, w := range o.Words {
		data = binary.LittleEndian.AppendUint32(data, w)
	}
	text, _, _ := strings.Cut(string(data), "\x00")
	return text
}

// String returns the operand as an assembler would take it, but that every number is shown as unsigned bits.
func (o Operand) String() string {
	switch category := o.Kind.Def().Category; {
	case category == CategoryID:
		return idText(o.Word())
	case o.Kind == KindLiteralString:
		return strconv.Quote(o.Text())
	case o.Kind == KindLiteralSpecConstantOpInteger:
		return strings.TrimPrefix(Op(o.Word()).String(), "Op")
	case category == CategoryBitEnum && o.Word() != 0:
		var names []string
		for rest := o.Word(); rest != 0; rest &= rest - 1 {
			names = append(names, enumText(o.Kind, 1<<bits.TrailingZeros32(rest)))
		}
		return strings.Join(names, "|")
	case category != CategoryLiteral:
		return enumText(o.Kind, o.Word())
	}
	return strconv.FormatUint(o.Uint64(), 10)
}

func idText(id ID) string { return "%" + strconv.FormatUint(uint64(id), 10) }

func enumText(k Kind, value uint32) string {
	if e := k.Enumerant(value); e != nil {
		return e.Name
	}
	return strconv.FormatUint(uint64(value), 10)
}

// String returns the instruction in the manner of a disassembler, as in "%5 = OpLoad %2 %4 Aligned 4".
func (in *Instruction) String() string {
	var parts []string
	if in.Result != 0 {
		parts = append(parts, idText(in.Result), "=")
	}
	parts = append(parts, in.Op.String())
	if in.Type != 0 {
		parts = append(parts, idText(in.Type))
	}
	for _, o := range in.Operands {
		if o.Kind == KindLiteralExtInstInteger && in.Extended != nil {
			parts = append(parts, in.Extended.Name)
		} else {
			parts = append(parts, o.String())
		}
	}
	return strings.Join(parts, " ")
}
