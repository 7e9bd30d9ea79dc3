package spirv

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/spv"
)

// A sample is a module under construction, with one function. Its instructions fit the grammar, but need make no sense.
// No two operands are alike, so that a swap shows.
type sample struct {
	sampleStyle
	head, modes, debug, notes, globals, body, tail spv.Section

	bound, serial                                     uint32
	void, boolean, integer, float, main, param, proto spv.ID
	types                                             [numValueTypes]spv.ID
	hasModel                                          bool
}

// A sampleStyle says how operands are made up.
type sampleStyle struct {
	values, result valueType
	locals         bool // values are computed in the function, not constants
	full           bool // optional operands are given, and repeated ones twice
	// An operand of this kind has this value. Other enums have their first.
	kind  spv.Kind
	value uint32
}

func newSample(style sampleStyle) *sample {
	s := &sample{sampleStyle: style}
	s.head.Add(spv.OpCapability, 1)
	s.main, s.param = s.id(), s.id()
	s.void, s.boolean = s.declare(spv.OpTypeVoid), s.declare(spv.OpTypeBool)
	s.integer, s.float = s.declare(spv.OpTypeInt, 32, 0), s.declare(spv.OpTypeFloat, 32)
	s.types[unsigneds], s.types[floats], s.types[booleans] = s.integer, s.float, s.boolean
	s.proto = s.declare(spv.OpTypeFunction, s.void, s.integer)
	return s
}

func (s *sample) id() spv.ID {
	s.bound++
	return s.bound
}

// declare adds an instruction with a result id but no type.
func (s *sample) declare(op spv.Op, operands ...uint32) spv.ID {
	id := s.id()
	s.globals.Add(op, append([]uint32{id}, operands...)...)
	return id
}

func (s *sample) typed(to *spv.Section, op spv.Op, t spv.ID, operands ...uint32) spv.ID {
	id := s.id()
	to.Add(op, append([]uint32{t, id}, operands...)...)
	return id
}

func (s *sample) constant(value uint32) spv.ID {
	return s.typed(&s.globals, spv.OpConstant, s.integer, value)
}

// variable declares a private variable, which keeps its type in use.
func (s *sample) variable(t spv.ID) spv.ID {
	const private = 6
	return s.typed(&s.globals, spv.OpVariable, s.declare(spv.OpTypePointer, private, t), private)
}

func (s *sample) importSet(name string) spv.ID {
	id := s.id()
	s.head.Add(spv.OpExtInstImport, spv.AppendString([]uint32{id}, name)...)
	return id
}

func (s *sample) text(text string) spv.ID {
	id := s.id()
	s.debug.Add(spv.OpString, spv.AppendString([]uint32{id}, text)...)
	return id
}

// A valueType is the type of a sample's values or of its result. With the right ones an instruction gets the form that it
// has in the spirv dialect.
type valueType int

const (
	unsigneds valueType = iota
	floats
	signeds
	booleans
	floatVectors
	signedVectors
	matrices
	numValueTypes
)

func (s *sample) typeOf(t valueType) spv.ID {
	if s.types[t] == 0 {
		switch t {
		case signeds:
			s.types[t] = s.declare(spv.OpTypeInt, 32, 1)
		case floatVectors:
			s.types[t] = s.declare(spv.OpTypeVector, s.float, 3)
		case signedVectors:
			s.types[t] = s.declare(spv.OpTypeVector, s.typeOf(signeds), 3)
		default:
			s.types[t] = s.declare(spv.OpTypeMatrix, s.typeOf(floatVectors), 3)
		}
	}
	return s.types[t]
}

func (s *sample) valueType() spv.ID { return s.typeOf(s.values) }

// decorated gives a result, as the style has it, a decoration that MLIR has an attribute for and one that it lacks.
func (s *sample) decorated(id spv.ID) {
	if id != 0 && s.locals {
		s.notes.Add(spv.OpDecorate, id, spv.KindDecoration.Lookup("RelaxedPrecision").Value)
	}
	if id != 0 && s.full {
		s.notes.Add(spv.OpDecorate, id, spv.KindDecoration.Lookup("MaxByteOffset").Value, 4)
	}
}

// next returns a small number that has not been used.
func (s *sample) next() uint32 {
	s.serial++
	return s.serial + 1
}

func (s *sample) newValue() spv.ID {
	if s.values > signeds {
		return s.typed(&s.body, spv.OpCopyObject, s.valueType(), s.typed(&s.globals, spv.OpUndef, s.valueType()))
	}
	word := s.next()
	if s.values == floats {
		word = math.Float32bits(float32(word))
	}
	id := s.typed(&s.globals, spv.OpConstant, s.valueType(), word)
	if s.locals {
		return s.typed(&s.body, spv.OpCopyObject, s.valueType(), id)
	}
	return id
}

// operands makes up the words for parameters, less those of a result and its type.
func (s *sample) operands(params []spv.Param) (words []uint32) {
	last := -1 // the last parameter that must be given
	for i, p := range params {
		if s.full || p.Quantifier == spv.One || s.kind != spv.KindRaw && p.Kind == s.kind {
			last = i
		}
	}
	for _, p := range params[:last+1] {
		if words = s.operand(words, p); p.Quantifier == spv.Repeated && s.full {
			words = s.operand(words, p)
		}
	}
	return words
}

func (s *sample) operand(words []uint32, p spv.Param) []uint32 {
	switch def := p.Kind.Def(); {
	case p.Kind == spv.KindIDResultType || p.Kind == spv.KindIDResult:
		return words
	case p.Kind == spv.KindIDScope:
		return append(words, s.constant(s.next()%5))
	case p.Kind == spv.KindIDMemorySemantics:
		return append(words, s.constant(2<<(s.next()%4)))
	case def.Category == spv.CategoryID && strings.Contains(strings.ToLower(p.Name), "type"):
		return append(words, s.valueType())
	case def.Category == spv.CategoryID:
		return append(words, s.newValue())
	case p.Kind == spv.KindLiteralString:
		return spv.AppendString(words, fmt.Sprintf("a \"text\"\\\né %d", s.next()))
	case p.Kind == spv.KindLiteralFloat:
		return append(words, math.Float32bits(float32(s.next())/3))
	case p.Name == "Width":
		return append(words, 16)
	case p.Name == "Signedness" || p.Name == "Depth" || p.Name == "Arrayed" || p.Name == "MS" || p.Name == "Sampled":
		return append(words, s.next()%2)
	case def.Category == spv.CategoryLiteral:
		return append(words, s.next())
	case def.Category == spv.CategoryComposite:
		return append(words, s.operands(def.Parts)...)
	default:
		value := def.Enumerants[0].Value
		if p.Kind == s.kind {
			value = s.value
		}
		words = append(words, value)
		for _, e := range def.Enumerants {
			if e.Value == value || def.Category == spv.CategoryBitEnum && e.Value&value != 0 {
				words = append(words, s.operands(e.Params)...)
			}
		}
		return words
	}
}

func hasParam(def *spv.InstructionDef, kind spv.Kind) bool {
	return slices.ContainsFunc(def.Params, func(p spv.Param) bool { return p.Kind == kind })
}

// instruction adds a core instruction with made-up operands, and returns its result id, if any.
func (s *sample) instruction(to *spv.Section, def *spv.InstructionDef, t spv.ID) (id spv.ID) {
	var words []uint32
	if hasParam(def, spv.KindIDResultType) {
		words = append(words, t)
	}
	if hasParam(def, spv.KindIDResult) {
		id = s.id()
		words = append(words, id)
	}
	to.Add(spv.Op(def.Opcode), append(words, s.operands(def.Params)...)...)
	return id
}

// finish returns the binary. The body gets an OpReturn unless it is terminated.
func (s *sample) finish(terminated bool) []byte {
	if !s.hasModel {
		s.head.Add(spv.OpMemoryModel, 0, 1)
	}
	var start spv.Section
	start.Add(spv.OpFunction, s.void, s.main, 0, s.proto)
	start.Add(spv.OpFunctionParameter, s.integer, s.param)
	start.Add(spv.OpLabel, s.id())
	if !terminated {
		s.body.Add(spv.OpReturn)
	}
	s.body.Add(spv.OpFunctionEnd)
	header := spv.Header{Major: 1, Minor: 6, Bound: s.id()}
	return spv.AppendModule(nil, header, s.head, s.modes, s.debug, s.notes, s.globals, start, s.body, s.tail)
}
