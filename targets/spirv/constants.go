package spirv

import (
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
)

type scalarKey struct {
	typeID uint32 // in the context
	bits   uint64
}

// A compositeKey is what a constant that is not a scalar is made from.
type compositeKey struct {
	op              spv.Op
	valueID, typeID uint32 // in the context
}

// scalarOps holds the instructions that declare a number, false and true.
type scalarOps struct{ number, no, yes spv.Op }

var (
	constantOps     = scalarOps{spv.OpConstant, spv.OpConstantFalse, spv.OpConstantTrue}
	specConstantOps = scalarOps{spv.OpSpecConstant, spv.OpSpecConstantFalse, spv.OpSpecConstantTrue}
)

// maxSpelledSplat is the most elements for which each row of a splat gets a constant of its own, as it does in MLIR.
// Beyond it the rows are shared, so that a short input cannot ask for an endless output.
const maxSpelledSplat = 1 << 20

// scalarOf returns the type and the low bits of a number.
func scalarOf(a ir.Attribute) (t ir.Type, bits uint64, ok bool) {
	switch a := a.(type) {
	case *ir.IntegerAttr:
		return a.Type(), a.Uint64(), true
	case *ir.FloatAttr:
		return a.Type(), a.Value().Bits().Uint64(), true
	}
	return nil, 0, false
}

// i32 returns the id of a 32-bit constant.
func (s *serializer) i32(value uint32) spv.ID { return s.scalarID(s.ctx.Int(32), uint64(value)) }

func (s *serializer) scalarID(t ir.Type, bits uint64) spv.ID {
	key := scalarKey{t.ID(), bits}
	id, ok := s.scalars[key]
	if !ok {
		id = s.writeScalar(t, bits, constantOps)
		s.scalars[key] = id
	}
	return id
}

func (s *serializer) writeScalar(t ir.Type, bits uint64, ops scalarOps) spv.ID {
	typeID, id := s.typeID(t), s.newID()
	op, mark := ops.number, s.begin(typeID, id)
	switch {
	case ir.BitWidth(t) != 1:
		s.pushLiteral(t, bits)
	case bits == 0:
		op = ops.no
	default:
		op = ops.yes
	}
	s.emit(&s.sections[declarations], op, mark)
	return id
}

// pushLiteral pushes the words of a number of type t. Only a signed integer is sign-extended to fill them.
func (s *serializer) pushLiteral(t ir.Type, bits uint64) {
	width := ir.BitWidth(t)
	if width == 0 || width > 64 {
		s.failf("cannot serialize a %d-bit literal", width)
		return
	}
	spare := 64 - width
	if i, ok := t.(*ir.IntegerType); ok && i.Signedness() == ir.Signed {
		bits = uint64(int64(bits<<spare) >> spare)
	} else {
		bits = bits << spare >> spare
	}
	if s.push(uint32(bits)); width > 32 {
		s.push(uint32(bits >> 32))
	}
}

// once returns the id that write gave when it was first called for a value and a type.
func (s *serializer) once(op spv.Op, value ir.Attribute, t ir.Type, write func() spv.ID) spv.ID {
	key := compositeKey{op, value.ID(), t.ID()}
	id, ok := s.composites[key]
	if !ok && s.descend() {
		id = write()
		s.composites[key] = id
		s.ascend()
	}
	return id
}

// constantID returns the id of the constant of type t that an attribute holds.
func (s *serializer) constantID(t ir.Type, value ir.Attribute) spv.ID {
	if t, bits, ok := scalarOf(value); ok {
		return s.scalarID(t, bits)
	}
	return s.once(spv.OpConstantComposite, value, t, func() spv.ID {
		switch value := value.(type) {
		case *ir.DenseAttr:
			return s.denseConstant(t, value)
		case *ir.ArrayAttr:
			elems := value.Elems()
			if spirv.IsComposite(t) && spirv.NumMembers(t) == int64(len(elems)) {
				return s.composite(t, int64(len(elems)), func(i int) spv.ID { return s.constantID(spirv.MemberType(t, i), elems[i]) })
			}
		}
		return s.failf("cannot serialize attribute: %s", value)
	})
}

// composite writes a constant with the given number of members.
func (s *serializer) composite(t ir.Type, count int64, member func(i int) spv.ID) spv.ID {
	if words := count + 3; words > spv.MaxWords {
		return s.tooLong(spv.OpConstantComposite, words)
	}
	typeID, id := s.typeID(t), s.newID()
	mark := s.begin(typeID, id)
	for i := 0; i < int(count) && s.err == nil; i++ {
		s.push(member(i))
	}
	s.emit(&s.sections[declarations], spv.OpConstantComposite, mark)
	return id
}

func (s *serializer) null(t ir.Type) spv.ID {
	typeID, id := s.typeID(t), s.newID()
	s.sections[declarations].Add(spv.OpConstantNull, typeID, id)
	return id
}

// isNullTensor reports whether t is a tensor and every bit of value is zero.
func isNullTensor(t ir.Type, value ir.Attribute) bool {
	if !ir.Is[*spirv.TensorArmType](t) {
		return false
	}
	if dense, ok := value.(*ir.DenseAttr); ok {
		return !slices.ContainsFunc(dense.Data(), func(b byte) bool { return b != 0 })
	}
	_, bits, ok := scalarOf(value)
	return ok && bits == 0
}

func (s *serializer) denseConstant(t ir.Type, value *ir.DenseAttr) spv.ID {
	switch {
	case isNullTensor(t, value):
		return s.null(t)
	case ir.Is[*spirv.CooperativeMatrixType](t) && !value.IsSplat():
		return s.failf("cannot serialize a non-splat value for a cooperative matrix type")
	}
	r := denseReader{serializer: s, value: value}
	id := r.read(t)
	if !value.IsSplat() && int64(r.next) != value.Len() {
		return s.failf("'%s' does not have the %d elements of its value", t, value.Len())
	}
	return id
}

// A denseReader deals the elements of a dense attribute, in order, to the scalars of a type.
type denseReader struct {
	*serializer
	value *ir.DenseAttr
	next  int
}

func (r *denseReader) read(t ir.Type) spv.ID {
	var count int64
	var member ir.Type
	switch t := t.(type) {
	case *ir.VectorType:
		count, member = ir.NumElements(t), t.Elem()
	case *spirv.ArrayType:
		count, member = t.Len(), t.Elem()
	case *spirv.CooperativeMatrixType:
		count, member = 1, t.Elem()
	case *spirv.TensorArmType:
		if !ir.HasStaticShape(t) {
			return r.failf("cannot serialize a constant of type '%s'", t)
		}
		if count, member = t.Shape()[0], t.Elem(); len(t.Shape()) > 1 {
			member = spirv.NewTensorArmType(t.Shape()[1:], t.Elem())
		}
	default:
		return r.scalar(t)
	}
	if !r.descend() {
		return 0
	}
	defer r.ascend()
	var last spv.ID
	return r.composite(t, count, func(i int) spv.ID {
		if i == 0 || !r.value.IsSplat() || r.value.Len() <= maxSpelledSplat {
			last = r.read(member)
		}
		return last
	})
}

func (r *denseReader) scalar(t ir.Type) spv.ID {
	if t != r.value.ShapedType().Elem() || ir.BitWidth(t) == 0 || int64(r.next) >= r.value.Len() {
		return r.failf("cannot serialize a value of type '%s' as elements of type '%s'", r.value.Type(), t)
	}
	bits := r.value.Bits(r.next).Uint64()
	if !r.value.IsSplat() {
		r.next++
	}
	return r.scalarID(t, bits)
}

// replicatedID returns the id of the constant of type t that has value for every member, or for every member of those.
func (s *serializer) replicatedID(t ir.Type, value ir.Attribute) spv.ID {
	return s.once(spv.OpConstantCompositeReplicateEXT, value, t, func() spv.ID {
		if !spirv.IsComposite(t) || spirv.NumMembers(t) == 0 {
			return s.failf("cannot replicate %s to make a value of type '%s'", value, t)
		}
		typeID, member := s.typeID(t), spirv.MemberType(t, 0)
		var memberID spv.ID
		if hasType(value, member) {
			memberID = s.constantID(member, value)
		} else {
			memberID = s.replicatedID(member, value)
		}
		if isNullTensor(t, value) {
			return s.null(t)
		}
		id := s.newID()
		s.sections[declarations].Add(spv.OpConstantCompositeReplicateEXT, typeID, id, memberID)
		return id
	})
}

// hasType reports whether value is a whole constant of type t.
func hasType(value ir.Attribute, t ir.Type) bool {
	for {
		list, ok := value.(*ir.ArrayAttr)
		if !ok {
			typed, ok := value.(ir.TypedAttr)
			return ok && typed.Type() == t
		}
		array, ok := t.(*spirv.ArrayType)
		if !ok || len(list.Elems()) == 0 || array.Len() != int64(len(list.Elems())) {
			return false
		}
		value, t = list.Elems()[0], array.Elem()
	}
}

func (s *serializer) undefID(t ir.Type) spv.ID {
	state := s.types.at(t.ID())
	if state.undef == 0 {
		state.undef = s.newID()
		typeID := s.typeID(t)
		s.sections[declarations].Add(spv.OpUndef, typeID, state.undef)
	}
	return state.undef
}
