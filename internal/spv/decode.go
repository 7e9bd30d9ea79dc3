package spv

import (
	"encoding/binary"
	"fmt"
	"math/bits"
	"slices"
)

// An Error is a fault in a binary.
type Error struct {
	// Offset is the place, in words, of the instruction or the header word at fault.
	Offset int
	// Instruction names the instruction, and is "" for a fault in the header.
	Instruction string
	Message     string
}

func (e *Error) Error() string {
	if e.Instruction == "" {
		return fmt.Sprintf("word %d: %s", e.Offset, e.Message)
	}
	return fmt.Sprintf("word %d, %s: %s", e.Offset, e.Instruction, e.Message)
}

// Decode splits a binary of either byte order into instructions, and those into operands. It checks the encoding only:
// an id need not be defined. Whatever follows an opcode or an enumerant that the grammar does not know is kept as operands
// of KindRaw. A structure that takes several instructions is given as one. Any error is an [*Error].
func Decode(data []byte) (*Module, error) {
	words, err := readWords(data)
	if err != nil {
		return nil, err
	}
	m := &Module{Header: Header{Major: uint8(words[1] >> 16), Minor: uint8(words[1] >> 8), Generator: words[2], Bound: words[3]}}
	count, err := countInstructions(words)
	if err != nil {
		return nil, err
	}
	m.Instructions = make([]Instruction, count)
	d := decoder{bound: m.Bound, wide: map[ID]int{}, sets: map[ID]*Set{}}
	offset, continued := headerWords, false
	for i := range m.Instructions {
		in, end := &m.Instructions[i], offset+int(words[offset]>>16)
		in.Op, in.Offset = Op(words[offset]), offset
		if err := d.instruction(in, words[offset+1:end]); err != nil {
			return nil, err
		}
		offset, continued = end, continued || in.Op == OpTypeStructContinuedINTEL
	}
	if continued {
		m.Instructions = joinStructs(m.Instructions)
	}
	return m, nil
}

// joinStructs gives a structure the members of the instructions that continue it, and drops those.
func joinStructs(all []Instruction) []Instruction {
	kept := all[:0]
	for _, in := range all {
		if n := len(kept); in.Op == OpTypeStructContinuedINTEL && n > 0 && kept[n-1].Op == OpTypeStruct {
			kept[n-1].Operands = append(kept[n-1].Operands, in.Operands...)
		} else {
			kept = append(kept, in)
		}
	}
	return kept
}

func readWords(data []byte) ([]uint32, error) {
	if len(data)%4 != 0 {
		return nil, &Error{Offset: len(data) / 4, Message: "SPIR-V binary module must contain integral number of 32-bit words"}
	}
	if len(data) < 4*headerWords {
		return nil, &Error{Offset: len(data) / 4, Message: "SPIR-V binary module must have a 5-word header"}
	}
	words := make([]uint32, len(data)/4)
	for i := range words {
		words[i] = binary.LittleEndian.Uint32(data[4*i:])
	}
	if words[0] == bits.ReverseBytes32(Magic) {
		for i, w := range words {
			words[i] = bits.ReverseBytes32(w)
		}
	}
	if words[0] != Magic {
		return nil, &Error{Message: "incorrect magic number"}
	}
	return words, nil
}

func countInstructions(words []uint32) (count int, err error) {
	for offset := headerWords; offset < len(words); count++ {
		switch size := int(words[offset] >> 16); {
		case size == 0:
			return 0, &Error{offset, Op(words[offset]).String(), "word count cannot be zero"}
		case size > len(words)-offset:
			return 0, &Error{offset, Op(words[offset]).String(), "insufficient words for the last instruction"}
		default:
			offset += size
		}
	}
	return count, nil
}

type decoder struct {
	bound ID
	wide  map[ID]int  // the words of each integer type of more than one, and of each value of such a type
	sets  map[ID]*Set // each id that was imported or used as a set; nil unless the grammar knows it
	slab  []Operand

	in   *Instruction
	rest []uint32 // the words of in that are yet to be read
}

const slabOperands = 1024

func (d *decoder) instruction(in *Instruction, words []uint32) error {
	if cap(d.slab) < len(words) {
		d.slab = make([]Operand, 0, max(len(words), slabOperands))
	}
	d.in, d.rest, in.Operands = in, words, d.slab
	if def := in.Op.Def(); def == nil {
		d.takeRest(KindRaw)
	} else if err := d.params(def.Params); err != nil {
		return err
	}
	if len(d.rest) > 0 {
		return d.errorf("has %d words after its last operand", len(d.rest))
	}
	d.slab, in.Operands = in.Operands[len(in.Operands):], slices.Clip(in.Operands)
	switch {
	case in.Op == OpExtInstImport:
		if _, met := d.sets[in.Result]; met {
			return d.errorf("imports a set as %%%d, which is in use already", in.Result)
		}
		d.sets[in.Result] = ExtendedSet(in.Operands[0].Text())
	case in.Op == OpTypeInt && in.Operands[0].Word() > 32:
		d.wide[in.Result] = int((in.Operands[0].Word()-1)/32 + 1)
	case in.Type != 0 && d.wide[in.Type] != 0:
		d.wide[in.Result] = d.wide[in.Type]
	}
	return nil
}

func (d *decoder) errorf(format string, args ...any) error {
	return &Error{d.in.Offset, d.in.Op.String(), fmt.Sprintf(format, args...)}
}

// params reads the operands that a list defines. It recurses no deeper than the grammar nests.
func (d *decoder) params(params []Param) error {
	for _, p := range params {
		if p.Quantifier != One && len(d.rest) == 0 {
			continue
		}
		for more := true; more; more = p.Quantifier == Repeated && len(d.rest) > 0 {
			if err := d.operand(p); err != nil {
				return err
			}
		}
	}
	return nil
}

func (d *decoder) take(kind Kind, words int) {
	d.in.Operands = append(d.in.Operands, Operand{kind, d.rest[:words:words]})
	d.rest = d.rest[words:]
}

func (d *decoder) takeRest(kind Kind) {
	for len(d.rest) > 0 {
		d.take(kind, 1)
	}
}

func (d *decoder) operand(p Param) error {
	if len(d.rest) == 0 {
		if n := len(d.in.Operands); n > 0 && d.in.Operands[n-1].Kind == KindRaw {
			return nil
		}
		if p.Name != "" {
			return d.errorf("ends before its operand '%s'", p.Name)
		}
		return d.errorf("ends before its %s operand", p.Kind)
	}
	switch def := p.Kind.Def(); def.Category {
	case CategoryID:
		return d.id(p.Kind)
	case CategoryLiteral:
		return d.literal(p.Kind)
	case CategoryComposite:
		if d.in.Op == OpSwitch {
			return d.switchCase()
		}
		return d.params(def.Parts)
	case CategoryValueEnum:
		value := d.rest[0]
		d.take(p.Kind, 1)
		return d.enumerant(p.Kind, value)
	}
	set := d.rest[0]
	d.take(p.Kind, 1)
	for ; set != 0; set &= set - 1 {
		if err := d.enumerant(p.Kind, set&-set); err != nil {
			return err
		}
	}
	return nil
}

func (d *decoder) id(kind Kind) error {
	id := d.rest[0]
	if id == 0 || id >= d.bound {
		return d.errorf("id %d is outside the module's bound of %d", id, d.bound)
	}
	switch kind {
	case KindIDResultType:
		d.in.Type, d.rest = id, d.rest[1:]
	case KindIDResult:
		d.in.Result, d.rest = id, d.rest[1:]
	default:
		d.take(kind, 1)
	}
	return nil
}

func (d *decoder) enumerant(kind Kind, value uint32) error {
	if e := kind.Enumerant(value); e != nil {
		return d.params(e.Params)
	}
	d.takeRest(KindRaw)
	return nil
}

func (d *decoder) literal(kind Kind) error {
	switch kind {
	case KindLiteralString:
		// The terminator and the padding after it are zeros, so the last word is the first whose top byte is zero.
		last := slices.IndexFunc(d.rest, func(w uint32) bool { return w>>24 == 0 })
		if last < 0 {
			return d.errorf("has a string with no end")
		}
		d.take(kind, last+1)
	case KindLiteralContextDependentNumber:
		d.take(kind, len(d.rest))
	case KindLiteralExtInstInteger:
		return d.extendedInstruction()
	case KindLiteralSpecConstantOpInteger:
		return d.specConstantOperation()
	default:
		d.take(kind, 1)
	}
	return nil
}

// switchCase reads a label after a literal that is as wide as the selector.
func (d *decoder) switchCase() error {
	words := max(1, d.wide[d.in.Operands[0].Word()])
	if len(d.rest) <= words {
		return d.errorf("ends within a case")
	}
	d.take(KindLiteralInteger, words)
	return d.id(KindIDRef)
}

func (d *decoder) extendedInstruction() error {
	id := d.in.Operands[0].Word()
	if set, met := d.sets[id]; set != nil {
		d.in.Extended = set.Instruction(d.rest[0])
	} else if !met {
		d.sets[id] = nil // a later import would change what this instruction's words mean
	}
	d.take(KindLiteralExtInstInteger, 1)
	if d.in.Extended == nil {
		return nil // the core grammar has the rest as ids
	}
	return d.params(d.in.Extended.Params)
}

func (d *decoder) specConstantOperation() error {
	def := core.Instruction(d.rest[0])
	if def == nil || len(def.Params) < 2 || def.Params[0].Kind != KindIDResultType || Op(def.Opcode) == OpSpecConstantOp ||
		slices.ContainsFunc(def.Params, func(p Param) bool { return p.Kind == KindLiteralExtInstInteger }) {
		return d.errorf("cannot wrap opcode %d", d.rest[0])
	}
	d.take(KindLiteralSpecConstantOpInteger, 1)
	return d.params(def.Params[2:])
}
