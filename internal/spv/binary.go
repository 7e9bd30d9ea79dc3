package spv

import (
	"encoding/binary"
	"iter"
	"math"
	"math/bits"
	"sync"
	"unsafe"
)

// A Binary is a module whose instructions are found but not yet decoded: decoded ones take seven times the room, so a
// [Decoder] makes them as they are needed. It is safe for concurrent use.
type Binary struct {
	Header
	// Redefinition is the offset of the first instruction whose result an earlier one has too, or 0.
	Redefinition int
	// HasLines reports whether there is an OpLine.
	HasLines bool

	words  []uint32
	count  int
	shapes *shapeTable
	// The first definition of each id. The table is no longer than the binary, whatever the header claims.
	near []position
	far  map[ID]position

	sets       map[ID]*Set // each id that is imported or used as a set; nil unless the grammar knows it
	lateImport int         // the offset of the first import of an id that is in use as a set already, or 0
}

// A position is an instruction's offset in words and its number. No instruction has the zero position.
type position struct{ offset, number int32 }

// A Span is a run of instructions.
type Span struct {
	// Start and End are the offsets of its first word, and of the word after its last.
	Start, End int
	// First is the number of its first instruction, and Count how many there are.
	First, Count int
}

// A Head is what an instruction's first words say. Its ids are 0 where it has none or is cut short.
type Head struct {
	Op           Op
	Type, Result ID
}

// Open finds the instructions of a binary of either byte order, and the ids that they define. The result may share
// data's storage. Any error is an [*Error].
func Open(data []byte) (*Binary, error) {
	words, err := readWords(data)
	if err != nil {
		return nil, err
	}
	b := &Binary{
		Header: Header{Major: uint8(words[1] >> 16), Minor: uint8(words[1] >> 8), Generator: words[2], Bound: words[3]},
		words:  words,
		shapes: commonShapes(),
		near:   make([]position, min(uint64(words[3]), uint64(len(words)))),
		far:    map[ID]position{},
		sets:   map[ID]*Set{},
	}
	if err := b.scan(); err != nil {
		return nil, err
	}
	return b, nil
}

func readWords(data []byte) ([]uint32, error) {
	count := len(data) / 4
	switch {
	case len(data)%4 != 0:
		return nil, &Error{Offset: count, Message: "SPIR-V binary module must contain integral number of 32-bit words"}
	case count < headerWords:
		return nil, &Error{Offset: count, Message: "SPIR-V binary module must have a 5-word header"}
	case count > math.MaxInt32:
		return nil, &Error{Offset: count, Message: "the module has too many words"}
	}
	first := binary.NativeEndian.Uint32(data)
	if first != Magic && first != bits.ReverseBytes32(Magic) {
		return nil, &Error{Message: "incorrect magic number"}
	}
	if start := unsafe.Pointer(&data[0]); first == Magic && uintptr(start)%4 == 0 {
		return unsafe.Slice((*uint32)(start), count), nil
	}
	words := make([]uint32, count)
	for i := range words {
		if words[i] = binary.NativeEndian.Uint32(data[4*i:]); first != Magic {
			words[i] = bits.ReverseBytes32(words[i])
		}
	}
	return words, nil
}

func (b *Binary) scan() error {
	var lastSet ID
	for offset := headerWords; offset < len(b.words); b.count++ {
		op, size := Op(b.words[offset]), int(b.words[offset]>>16)
		switch {
		case size == 0:
			return &Error{offset, op.String(), "word count cannot be zero"}
		case size > len(b.words)-offset:
			return &Error{offset, op.String(), "insufficient words for the last instruction"}
		}
		words := b.words[offset : offset+size]
		if at := int(b.shapes.of(op).resultAt); at != 0 && at < size {
			b.define(words[at], offset)
		}
		switch {
		case op == OpLine:
			b.HasLines = true
		case op == OpExtInstImport && size > 2:
			b.noteImport(words, offset)
		case (op == OpExtInst || op == OpExtInstWithForwardRefsKHR) && size > 3 && words[3] != lastSet:
			if lastSet = words[3]; b.sets[lastSet] == nil {
				b.sets[lastSet] = nil // a later import would change what this instruction's words mean
			}
		}
		offset += size
	}
	return nil
}

func (b *Binary) define(id ID, offset int) {
	switch here := (position{int32(offset), int32(b.count)}); {
	case id == 0: // decoding refuses it
	case b.position(id).offset != 0:
		if b.Redefinition == 0 {
			b.Redefinition = offset
		}
	case uint64(id) < uint64(len(b.near)):
		b.near[id] = here
	default:
		b.far[id] = here
	}
}

func (b *Binary) noteImport(words []uint32, offset int) {
	if _, met := b.sets[words[1]]; !met {
		b.sets[words[1]] = ExtendedSet(Operand{Words: words[2:]}.Text())
	} else if b.lateImport == 0 {
		b.lateImport = offset
	}
}

func (b *Binary) position(id ID) position {
	if uint64(id) < uint64(len(b.near)) {
		return b.near[id]
	}
	return b.far[id]
}

// All returns the span of all the instructions.
func (b *Binary) All() Span { return Span{Start: headerWords, End: len(b.words), Count: b.count} }

// At returns the opcode of the instruction at an offset, and the offset of the next.
func (b *Binary) At(offset int) (op Op, next int) {
	return Op(b.words[offset]), offset + int(b.words[offset]>>16)
}

// Ops yields the offset and the opcode of each instruction.
func (b *Binary) Ops() iter.Seq2[int, Op] {
	return func(yield func(int, Op) bool) {
		for offset := headerWords; offset < len(b.words) && yield(offset, Op(b.words[offset])); {
			_, offset = b.At(offset)
		}
	}
}

// Number returns the number of the instruction that defines an id, or -1.
func (b *Binary) Number(id ID) int {
	if p := b.position(id); p.offset != 0 {
		return int(p.number)
	}
	return -1
}

// Offset returns the offset of the instruction that defines an id, or 0.
func (b *Binary) Offset(id ID) int { return int(b.position(id).offset) }

// Head returns the head of the instruction that defines an id, or the zero Head.
func (b *Binary) Head(id ID) Head {
	offset := b.Offset(id)
	if offset == 0 {
		return Head{}
	}
	h := Head{Op: Op(b.words[offset]), Result: id}
	if b.shapes.of(h.Op).resultAt == 2 {
		h.Type = b.words[offset+1]
	}
	return h
}

// literalWords returns how many words a literal has that is compared with the integer value of an id.
func (b *Binary) literalWords(value ID) int {
	offset := b.Offset(b.Head(value).Type)
	if op, next := b.At(offset); offset == 0 || op != OpTypeInt || next < offset+3 || b.words[offset+2] <= 32 {
		return 1
	}
	return int((b.words[offset+2]-1)/32 + 1)
}

// A shape is what is needed of an opcode's definition for every instruction.
type shape struct {
	def      *InstructionDef
	resultAt uint8 // the word that holds the result, or 0; if it is 2, the type is before it
	// plainSize is the size of an instruction that has only the operands that it must have, if those are all of
	// KindIDRef. Otherwise it is 0.
	plainSize uint8
}

// A shapeTable holds the shapes of the opcodes that are in no extension.
type shapeTable [OpPtrDiff + 1]shape

var commonShapes = sync.OnceValue(func() *shapeTable {
	t := new(shapeTable)
	for i := 0; core.Instructions[i].Opcode < uint32(len(t)); i++ {
		t[core.Instructions[i].Opcode] = shapeOf(&core.Instructions[i])
	}
	return t
})

func (t *shapeTable) of(op Op) shape {
	if int(op) < len(t) {
		return t[op]
	}
	return shapeOf(op.Def())
}

func shapeOf(def *InstructionDef) shape {
	if def == nil {
		return shape{}
	}
	s, plain := shape{def: def}, true
	for i, p := range def.Params {
		switch {
		case p.Kind == KindIDResult:
			s.resultAt = uint8(i + 1)
		case p.Kind == KindIDResultType:
		case p.Quantifier == One:
			plain = plain && p.Kind == KindIDRef
		default:
			if plain {
				s.plainSize = uint8(i + 1)
			}
			return s
		}
	}
	if plain {
		s.plainSize = uint8(len(def.Params) + 1)
	}
	return s
}
