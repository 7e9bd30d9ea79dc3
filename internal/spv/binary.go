package spv

import (
	"encoding/binary"
	"iter"
	"math"
	"math/bits"
	"slices"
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
	// Landmarks holds the instructions that start or end a function or a graph, and each OpCopyLogical, in order.
	Landmarks []Landmark

	words  []uint32
	count  int
	shapes *shapeTable
	// The first definition of each id. The table is no longer than the binary, whatever the header claims.
	near []position
	far  map[ID]position

	sets       map[ID]*Set // each id that is imported or used as a set; nil unless the grammar knows it
	lastSet    ID          // of the last extended instruction that was scanned
	lateImport int         // the offset of the first import of an id that is in use as a set already, or 0
}

// A position is an instruction's offset in words and its number. No instruction has the zero position.
type position struct{ offset, number int32 }

// A Landmark is an instruction's offset in words and its number, with its opcode and its size.
type Landmark struct {
	Offset, Number int32
	Op             Op
	Size           uint16
}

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
	words, near, count := b.words, b.near, int32(0)
	for offset := headerWords; offset < len(words); count++ {
		op, size := Op(words[offset]), int(words[offset]>>16)
		switch {
		case size == 0:
			return &Error{offset, op.String(), "word count cannot be zero"}
		case size > len(words)-offset:
			return &Error{offset, op.String(), "insufficient words for the last instruction"}
		}
		here, shape := position{int32(offset), count}, b.shapes.of(op)
		if at := int(shape.resultAt); at != 0 && at < size {
			if id := words[offset+at]; id != 0 && uint64(id) < uint64(len(near)) && near[id].offset == 0 {
				near[id] = here
			} else {
				b.defineUnusual(id, here)
			}
		}
		if shape.notable {
			b.note(words[offset:offset+size], here)
		}
		offset += size
	}
	b.count = int(count)
	return nil
}

// defineUnusual is for an id that the near table has no free place for.
func (b *Binary) defineUnusual(id ID, here position) {
	switch {
	case id == 0: // decoding refuses it
	case b.position(id).offset == 0:
		b.far[id] = here
	case b.Redefinition == 0:
		b.Redefinition = int(here.offset)
	}
}

// isNotable reports whether note has a use for an opcode.
func isNotable(op Op) bool {
	switch op {
	case OpLine, OpExtInstImport, OpExtInst, OpExtInstWithForwardRefsKHR,
		OpFunction, OpFunctionEnd, OpGraphARM, OpGraphEndARM, OpCopyLogical:
		return true
	}
	return false
}

func (b *Binary) note(words []uint32, here position) {
	switch op := Op(words[0]); op {
	case OpLine:
		b.HasLines = true
	case OpExtInstImport:
		if len(words) > 2 {
			b.noteImport(words, int(here.offset))
		}
	case OpExtInst, OpExtInstWithForwardRefsKHR:
		if len(words) > 3 && words[3] != b.lastSet {
			if b.lastSet = words[3]; b.sets[b.lastSet] == nil {
				b.sets[b.lastSet] = nil // a later import would change what this instruction's words mean
			}
		}
	default:
		if len(b.Landmarks) == cap(b.Landmarks) {
			b.Landmarks = slices.Grow(b.Landmarks, len(b.Landmarks))
		}
		b.Landmarks = append(b.Landmarks, Landmark{here.offset, here.number, op, uint16(len(words))})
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
	resultAt uint8 // the word that holds the result, or 0; if it is 2, the type is before it
	// plainSize is the size of an instruction that has only the operands that it must have, if those are all of
	// KindIDRef. Otherwise it is 0.
	plainSize uint8
	// repeats is 1 if any number of ids may follow those, 2 if any number of pairs may, and otherwise 0.
	repeats uint8
	notable bool
}

// isPlain reports whether an instruction of a size is complete, and has only operands of KindIDRef.
func (s shape) isPlain(size int) bool {
	extra := size - int(s.plainSize)
	return extra == 0 || extra > 0 && s.repeats != 0 && extra&int(s.repeats-1) == 0
}

// A shapeTable holds the shapes of the opcodes that are in no extension.
type shapeTable struct {
	shapes [commonOps]shape
	defs   [commonOps]*InstructionDef
}

const commonOps = OpPtrDiff + 1

var commonShapes = sync.OnceValue(func() *shapeTable {
	t := new(shapeTable)
	for i := 0; core.Instructions[i].Opcode < uint32(commonOps); i++ {
		def := &core.Instructions[i]
		t.shapes[def.Opcode], t.defs[def.Opcode] = shapeOf(def), def
	}
	return t
})

func (t *shapeTable) of(op Op) shape {
	if op < commonOps {
		return t.shapes[op]
	}
	return rareShape(op)
}

// def is [Op.Def] without the search.
func (t *shapeTable) def(op Op) *InstructionDef {
	if op < commonOps {
		return t.defs[op]
	}
	return op.Def()
}

func rareShape(op Op) shape {
	if def := op.Def(); def != nil {
		return shapeOf(def)
	}
	return shape{}
}

func shapeOf(def *InstructionDef) shape {
	s, plain := shape{notable: isNotable(Op(def.Opcode))}, true
	for i, p := range def.Params {
		switch {
		case p.Kind == KindIDResult:
			s.resultAt = uint8(i + 1)
		case p.Kind == KindIDResultType:
		case p.Quantifier == One:
			plain = plain && p.Kind == KindIDRef
		case !plain:
			return s
		default:
			if s.plainSize = uint8(i + 1); p.Quantifier == Repeated && p.Kind == KindIDRef {
				s.repeats = 1
			} else if p.Quantifier == Repeated && p.Kind == KindPairIDRefIDRef {
				s.repeats = 2
			}
			return s
		}
	}
	if plain {
		s.plainSize = uint8(len(def.Params) + 1)
	}
	return s
}
