package spirv

import (
	"encoding/binary"
	"math"
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

type typeState struct {
	id    spv.ID // not 0 once work on the type has begun
	undef spv.ID
	// usable says that the id may be referred to, which for a pointer that was declared forward is before it is written.
	usable, written bool
	isBlock         bool // a structure that was given the Block decoration
	reentered       bool // it was found to contain itself
}

// typeID returns the id of a type, writing it and its parts first if need be.
func (s *serializer) typeID(t ir.Type) spv.ID {
	state := s.types.at(t.ID())
	if !state.usable && s.descend() {
		s.declareType(t, state)
		s.ascend()
	}
	return state.id
}

// declareType writes a type. One that refers to itself comes here again before it is done. A pointer then cuts the cycle
// by being declared forward, if possible one to a structure, as SPIR-V wants.
// Any other type is written by the inner call, and annotated by the outer one.
func (s *serializer) declareType(t ir.Type, state *typeState) {
	if i, ok := t.(*ir.IntegerType); ok && i.Signedness() == ir.Unsigned {
		state.id, state.usable = s.typeID(s.ctx.Int(i.Width())), true
		return
	}
	outermost := state.id == 0
	if outermost {
		state.id = s.newID()
	} else if class, pointee := pointerParts(t); pointee != nil && (isStruct(pointee) || state.reentered) {
		s.sections[declarations].Add(spv.OpTypeForwardPointer, state.id, class)
		state.usable = true
		return
	}
	state.reentered = !outermost
	mark := s.begin(state.id)
	var op spv.Op
	switch t := t.(type) {
	case *spirv.PointerType:
		op = s.pointerType(t)
	case *spirv.StructType:
		op = s.structType(t, state.id, outermost)
	case *spirv.ArrayType:
		op = spv.OpTypeArray
		s.begin(s.typeID(t.Elem()), s.i32(uint32(t.Len())))
		s.arrayStride(state, t.Stride())
	case *spirv.RuntimeArrayType:
		op = spv.OpTypeRuntimeArray
		s.push(s.typeID(t.Elem()))
		s.arrayStride(state, t.Stride())
	case *spirvx.Type:
		op = s.extendedType(t, state, mark, outermost)
	default:
		op = s.uniqueType(t)
		s.share(state, op, mark)
	}
	if state.written {
		s.stack = s.stack[:mark]
	} else if op == spv.OpTypeStruct && len(s.stack)-mark >= spv.MaxWords && s.declares("LongCompositesINTEL") {
		s.emitLongStruct(mark)
	} else {
		s.emit(&s.sections[declarations], op, mark)
	}
	state.usable, state.written = true, true
}

// emitLongStruct is emit for a structure that does not fit in one instruction.
func (s *serializer) emitLongStruct(mark int) {
	op := spv.OpTypeStruct
	for words := range slices.Chunk(s.stack[mark:], spv.MaxWords-1) {
		s.sections[declarations].Add(op, words...)
		op = spv.OpTypeStructContinuedINTEL
	}
	s.stack = s.stack[:mark]
}

// declares reports whether a capability is among those written so far.
func (s *serializer) declares(capability string) bool {
	value := spv.KindCapability.Lookup(capability).Value
	for rest := s.sections[capabilities].Words; len(rest) > 0; rest = rest[rest[0]>>16:] {
		if spv.Op(rest[0]) == spv.OpCapability && rest[1] == value {
			return true
		}
	}
	return false
}

// pointerParts returns the storage class and the pointee of a pointer of either dialect, and a nil type for anything else.
func pointerParts(t ir.Type) (class uint32, pointee ir.Type) {
	switch t := t.(type) {
	case *spirv.PointerType:
		return uint32(t.StorageClass()), t.Pointee()
	case *spirvx.Type:
		if list := t.List(); spv.Op(t.Opcode()) == spv.OpTypePointer && len(list) == 2 {
			class, _ := list[0].(*ir.IntegerAttr)
			if pointee, ok := list[1].(*ir.TypeAttr); ok && class != nil {
				return uint32(class.Uint64()), pointee.Value()
			}
		}
	}
	return 0, nil
}

func isStruct(t ir.Type) bool {
	extended, ok := t.(*spirvx.Type)
	return ok && spv.Op(extended.Opcode()) == spv.OpTypeStruct || ir.Is[*spirv.StructType](t)
}

// extendedType pushes the operands of a type of the spirvx dialect.
func (s *serializer) extendedType(t *spirvx.Type, state *typeState, mark int, annotate bool) spv.Op {
	if annotate {
		s.declareDecorationOperands(t.Decorations())
	}
	s.pushItems(t.List(), nil)
	switch op := spv.Op(t.Opcode()); op {
	case spv.OpTypeStruct, spv.OpTypeArray, spv.OpTypeRuntimeArray, spv.OpTypeNodePayloadArrayAMDX, spv.OpTypePointer,
		spv.OpTypeUntypedPointerKHR:
	default:
		if op.Def() != nil {
			s.share(state, op, mark)
		}
	}
	if annotate {
		s.decorateExtended(state.id, t.Decorations())
	}
	return spv.Op(t.Opcode())
}

// share gives a type the id of an earlier one with the operands that are on the stack after the id at mark. Types that differ only
// in being signless or unsigned have the same words, and SPIR-V forbids declaring most types twice.
func (s *serializer) share(state *typeState, op spv.Op, mark int) {
	key := binary.LittleEndian.AppendUint16(make([]byte, 0, 64), uint16(op))
	for _, word := range s.stack[mark+1:] {
		key = binary.LittleEndian.AppendUint32(key, word)
	}
	if id, seen := s.shapes[string(key)]; seen {
		state.id, state.written = id, true
	} else {
		s.shapes[string(key)] = s.stack[mark]
	}
}

func (s *serializer) arrayStride(array *typeState, stride uint32) {
	if stride != 0 && !array.written {
		s.sections[annotations].Add(spv.OpDecorate, array.id, uint32(spirv.DecorationArrayStride), stride)
	}
}

// pointerType pushes a pointer's operands. The dialect leaves the Block decoration of a buffer's structure implied.
func (s *serializer) pointerType(t *spirv.PointerType) spv.Op {
	s.begin(uint32(t.StorageClass()), s.typeID(t.Pointee()))
	switch t.StorageClass() {
	case spirv.StorageClassUniform, spirv.StorageClassStorageBuffer, spirv.StorageClassPushConstant, spirv.StorageClassPhysicalStorageBuffer:
		pointee, ok := t.Pointee().(*spirv.StructType)
		if !ok || pointee.HasDecoration(spirv.DecorationBlock) || pointee.HasDecoration(spirv.DecorationBufferBlock) {
			break
		}
		if state := s.types.at(pointee.ID()); !state.isBlock {
			state.isBlock = true
			s.sections[annotations].Add(spv.OpDecorate, state.id, uint32(spirv.DecorationBlock))
		}
	}
	return spv.OpTypePointer
}

func (s *serializer) structType(t *spirv.StructType, id spv.ID, annotate bool) spv.Op {
	body := t.Body()
	if annotate {
		s.name(id, t.Name())
	} else {
		body = spirv.StructBody{Members: body.Members}
	}
	for i, member := range body.Members {
		s.push(s.typeID(member))
		if i < len(body.Offsets) {
			s.sections[annotations].Add(spv.OpMemberDecorate, id, uint32(i), uint32(spirv.DecorationOffset), body.Offsets[i])
		}
	}
	for _, d := range body.MemberDecorations {
		s.decorate(id, d.Member, d.Decoration, d.Value)
	}
	for _, d := range body.Decorations {
		s.decorate(id, wholeTarget, d.Decoration, d.Value)
	}
	return spv.OpTypeStruct
}

// uniqueType pushes the operands of a type that is neither a pointer nor an aggregate.
func (s *serializer) uniqueType(t ir.Type) spv.Op {
	switch t := t.(type) {
	case *ir.NoneType:
		return spv.OpTypeVoid
	case *ir.IntegerType:
		if t.Width() == 1 {
			return spv.OpTypeBool
		}
		s.begin(uint32(t.Width()), 0)
		if t.Signedness() == ir.Signed {
			s.stack[len(s.stack)-1] = 1
		}
		return spv.OpTypeInt
	case *ir.FloatType:
		if s.floatType(t) {
			return spv.OpTypeFloat
		}
	case *ir.VectorType:
		if t.Rank() == 1 && !t.Scalable() && t.Shape()[0] <= math.MaxUint32 {
			s.begin(s.typeID(t.Elem()), uint32(t.Shape()[0]))
			return spv.OpTypeVector
		}
	case *ir.FunctionType:
		s.push(s.typeID(s.resultType(t.Results())))
		s.pushTypes(t.Inputs())
		return spv.OpTypeFunction
	case *spirv.MatrixType:
		s.begin(s.typeID(t.Column()), uint32(t.Columns()))
		return spv.OpTypeMatrix
	case *spirv.ImageType:
		i := t.Info()
		s.begin(s.typeID(t.Elem()), uint32(i.Dim), uint32(i.Depth), uint32(i.Arrayed), uint32(i.Sampling), uint32(i.SamplerUse), uint32(i.Format))
		return spv.OpTypeImage
	case *spirv.SampledImageType:
		s.push(s.typeID(t.Image()))
		return spv.OpTypeSampledImage
	case *spirv.CooperativeMatrixType:
		s.begin(s.typeID(t.Elem()), s.i32(uint32(t.Scope())), s.i32(t.Rows()), s.i32(t.Columns()), s.i32(uint32(t.Use())))
		return spv.OpTypeCooperativeMatrixKHR
	case *spirv.TensorArmType:
		s.tensorType(t)
		return spv.OpTypeTensorARM
	}
	s.failf("unhandled type in serialization: '%s'", t)
	return spv.OpNop
}

func (s *serializer) pushTypes(types []ir.Type) {
	for _, t := range types {
		s.push(s.typeID(t))
	}
}

// resultType returns the one type of a function's results, which is none if there is no result.
func (s *serializer) resultType(results []ir.Type) ir.Type {
	if len(results) == 1 {
		return results[0]
	}
	if len(results) > 1 {
		s.failf("cannot serialize function with multiple return types")
	}
	return s.ctx.None()
}

func (s *serializer) floatType(t *ir.FloatType) bool {
	s.push(uint32(t.Width()))
	var encoding string
	switch t.Format() {
	case ir.F16, ir.F32, ir.F64:
		return true
	case ir.BF16:
		encoding = "BFloat16KHR"
	case ir.F8E4M3FN:
		encoding = "Float8E4M3EXT"
	case ir.F8E5M2:
		encoding = "Float8E5M2EXT"
	default:
		return false
	}
	s.push(spv.KindFPEncoding.Lookup(encoding).Value)
	return true
}

func (s *serializer) tensorType(t *spirv.TensorArmType) {
	s.push(s.typeID(t.Elem()))
	if !t.Ranked() {
		return
	}
	rank := uint32(len(t.Shape()))
	s.push(s.i32(rank))
	if !ir.HasStaticShape(t) {
		return
	}
	arrayID, shapeID := s.typeID(spirv.NewArrayType(s.ctx.Int(32), rank, 0)), s.newID()
	mark := s.begin(arrayID, shapeID)
	for _, size := range t.Shape() {
		if size > math.MaxUint32 {
			s.failf("a size of '%s' does not fit in 32 bits", t)
		}
		s.push(s.i32(uint32(size)))
	}
	s.emit(&s.sections[declarations], spv.OpConstantComposite, mark)
	s.push(shapeID)
}
