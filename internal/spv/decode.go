package spv

import (
	"fmt"
	"slices"
	"unsafe"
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
	b, err := Open(slices.Clone(data))
	if err != nil {
		return nil, err
	}
	all, err := b.NewDecoder().Append(nil, b.All())
	if err != nil {
		return nil, err
	}
	return &Module{Header: b.Header, Instructions: JoinStructs(all)}, nil
}

// JoinStructs gives a structure the members of the instructions that continue it, and drops those.
func JoinStructs(all []Instruction) []Instruction {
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

// A Decoder decodes instructions of a binary, on one goroutine.
type Decoder struct {
	binary *Binary
	slabs  [][]Operand
	used   int       // how many of the slabs hold operands
	free   []Operand // empty, with the room that is left in the last of those

	in   *Instruction
	rest []uint32 // the words of in that are yet to be read
}

// NewDecoder returns a decoder of b's instructions.
func (b *Binary) NewDecoder() *Decoder { return &Decoder{binary: b} }

// Reset lets the decoder overwrite the operands of the instructions that it has given.
func (d *Decoder) Reset() { d.used, d.free = 0, nil }

// Append decodes a span, as [Decode] does but for joining structures, and appends its instructions to dst.
func (d *Decoder) Append(dst []Instruction, span Span) ([]Instruction, error) {
	all := slices.Grow(dst, span.Count)[:len(dst)+span.Count]
	if err := d.fill(all[len(dst):], span.Start); err != nil {
		return dst, err
	}
	return all, nil
}

// Instruction decodes the instruction at an offset.
func (d *Decoder) Instruction(in *Instruction, offset int) error {
	return d.fill(unsafe.Slice(in, 1), offset)
}

// fill decodes instructions from an offset on.
func (d *Decoder) fill(all []Instruction, offset int) error {
	b := d.binary
	for i := range all {
		op, next := b.At(offset)
		words, shape := b.words[offset+1:next], b.shapes.of(op)
		if cap(d.free) < len(words) {
			d.nextSlab(len(words))
		}
		in := &all[i]
		in.Op, in.Offset, in.Type, in.Result, in.Extended = op, offset, 0, 0, nil
		if offset = next; shape.isPlain(1+len(words)) && d.plainOperands(in, words, int(shape.resultAt)) {
			continue
		}
		in.Operands = d.free
		if err := d.operands(in, b.shapes.def(op), words); err != nil {
			return err
		}
		d.free, in.Operands = in.Operands[len(in.Operands):], slices.Clip(in.Operands)
	}
	return nil
}

// plainOperands decodes words that are all ids, and reports false if one is out of bounds.
func (d *Decoder) plainOperands(in *Instruction, words []uint32, resultAt int) bool {
	for _, id := range words {
		if id == 0 || id >= d.binary.Bound {
			return false
		}
	}
	if resultAt != 0 {
		if in.Result = words[resultAt-1]; resultAt == 2 {
			in.Type = words[0]
		}
	}
	words = words[resultAt:]
	operands := d.free[:len(words):len(words)]
	for i := range operands {
		operands[i] = Operand{KindIDRef, unsafe.Slice(&words[i], 1)}
	}
	in.Operands, d.free = operands, d.free[len(words):len(words)]
	return true
}

// nextSlab makes room for some operands. Slabs grow with use, so that a decoder of one instruction stays cheap.
func (d *Decoder) nextSlab(operands int) {
	const minSlab, doublings = 16, 4
	if d.used == len(d.slabs) {
		d.slabs = append(d.slabs, nil)
	}
	if cap(d.slabs[d.used]) < operands {
		d.slabs[d.used] = make([]Operand, 0, max(operands, minSlab<<min(d.used, doublings)))
	}
	d.free = d.slabs[d.used]
	d.used++
}

// operands decodes the words that follow an opcode, whose definition may be nil.
func (d *Decoder) operands(in *Instruction, def *InstructionDef, words []uint32) error {
	if d.in, d.rest = in, words; def == nil {
		d.takeRest(KindRaw)
	} else if err := d.params(def.Params); err != nil {
		return err
	}
	switch {
	case len(d.rest) > 0:
		return d.errorf("has %d words after its last operand", len(d.rest))
	case in.Offset == d.binary.lateImport:
		return d.errorf("imports a set as %%%d, which is in use already", in.Result)
	}
	return nil
}

func (d *Decoder) errorf(format string, args ...any) error {
	return &Error{d.in.Offset, d.in.Op.String(), fmt.Sprintf(format, args...)}
}

// params reads the operands that a list defines. It recurses no deeper than the grammar nests.
func (d *Decoder) params(params []Param) error {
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

func (d *Decoder) take(kind Kind, words int) {
	d.in.Operands = append(d.in.Operands, Operand{kind, d.rest[:words:words]})
	d.rest = d.rest[words:]
}

func (d *Decoder) takeRest(kind Kind) {
	for len(d.rest) > 0 {
		d.take(kind, 1)
	}
}

func (d *Decoder) operand(p Param) error {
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

func (d *Decoder) id(kind Kind) error {
	id := d.rest[0]
	if id == 0 || id >= d.binary.Bound {
		return d.errorf("id %d is outside the module's bound of %d", id, d.binary.Bound)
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

func (d *Decoder) enumerant(kind Kind, value uint32) error {
	if e := kind.Enumerant(value); e != nil {
		return d.params(e.Params)
	}
	d.takeRest(KindRaw)
	return nil
}

func (d *Decoder) literal(kind Kind) error {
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
func (d *Decoder) switchCase() error {
	words := d.binary.literalWords(d.in.Operands[0].Word())
	if len(d.rest) <= words {
		return d.errorf("ends within a case")
	}
	d.take(KindLiteralInteger, words)
	return d.id(KindIDRef)
}

func (d *Decoder) extendedInstruction() error {
	if set := d.binary.sets[d.in.Operands[0].Word()]; set != nil {
		d.in.Extended = set.Instruction(d.rest[0])
	}
	d.take(KindLiteralExtInstInteger, 1)
	if d.in.Extended == nil {
		return nil // the core grammar has the rest as ids
	}
	return d.params(d.in.Extended.Params)
}

func (d *Decoder) specConstantOperation() error {
	def := core.Instruction(d.rest[0])
	if def == nil || len(def.Params) < 2 || def.Params[0].Kind != KindIDResultType || Op(def.Opcode) == OpSpecConstantOp ||
		slices.ContainsFunc(def.Params, func(p Param) bool { return p.Kind == KindLiteralExtInstInteger }) {
		return d.errorf("cannot wrap opcode %d", d.rest[0])
	}
	d.take(KindLiteralSpecConstantOpInteger, 1)
	return d.params(def.Params[2:])
}
