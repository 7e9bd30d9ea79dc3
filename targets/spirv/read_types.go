package spirv

import (
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// declaresType goes by name, since the grammar files some types under other classes than that of types.
func declaresType(in *spv.Instruction) bool {
	const prefix = "OpType"
	name := in.Op.String()
	return in.Type == 0 && len(name) > len(prefix) && name[:len(prefix)] == prefix
}

// keepDistinct notes the two types of an OpCopyLogical, which are alike but must not be the same.
func (r *reader) keepDistinct(in *spv.Instruction) {
	if r.distinct == nil {
		r.distinct, r.shapes = map[spv.ID]bool{}, map[ir.Type]bool{}
	}
	if in.Op != spv.OpCopyLogical {
		return // it is broken
	}
	if source := r.binary.Head(in.Operands[0].Word()); source.Result != 0 {
		r.distinct[in.Type], r.distinct[source.Type] = true, true
	}
}

func (r *reader) declareType(in *spv.Instruction, e *entity) {
	switch {
	case e.typ != nil:
		r.completeType(in, e)
		return
	case in.Op == spv.OpTypeStruct:
		e.typ = r.ownStruct(in, e)
	case len(e.decorations) == 0 || in.Op == spv.OpTypeArray || in.Op == spv.OpTypeRuntimeArray:
		e.typ = r.ownType(in, e)
	case in.Op != spv.OpTypePointer && !slices.ContainsFunc(e.decorations, isNotName):
		// There is only one such type, so its name can stand apart from it.
		if e.typ = r.ownType(in, e); e.typ != nil {
			for _, d := range e.decorations {
				r.extendedMember(d.in)
			}
		}
	}
	if e.typ == nil && r.extend("this type") {
		if list, decorations := r.outerList(in.Operands), r.decorationsAttr(e.decorations); r.err == nil {
			e.typ = spirvx.NewType(r.ctx, uint16(in.Op), list, decorations)
		}
	}
	if r.distinct[in.Result] && r.err == nil {
		if r.shapes[e.typ] && r.extend("a second type of the same shape") {
			e.typ = r.newIdentifiedType(in, e)
			r.completeType(in, e)
		}
		r.shapes[e.typ] = true
	}
}

func isNotName(d decoration) bool { return d.kind != debugName }

// ownType returns the type of MLIR for an instruction other than OpTypeStruct, or nil if none keeps the meaning.
func (r *reader) ownType(in *spv.Instruction, e *entity) ir.Type {
	switch operands := in.Operands; in.Op {
	case spv.OpTypeVoid:
		return r.ctx.None()
	case spv.OpTypeBool:
		return r.ctx.Int(1)
	case spv.OpTypeInt:
		return r.ownInteger(operands[0].Word(), operands[1].Word())
	case spv.OpTypeFloat:
		return r.ownFloat(operands)
	case spv.OpTypeVector:
		if elem, n := r.typ(operands[0].Word()), operands[1].Word(); isNumber(elem) && n > 1 {
			return ir.NewVectorType([]int64{int64(n)}, elem, nil)
		}
	case spv.OpTypeMatrix:
		column, ok := r.part(operands[0]).(*ir.VectorType)
		if n := operands[1].Word(); ok && ir.Is[*ir.FloatType](column.Elem()) && 2 <= n && n <= 4 {
			return spirv.NewMatrixType(column, int(n))
		}
	case spv.OpTypeArray:
		stride, plain := ownStride(e.decorations)
		if elem, n := r.part(operands[0]), r.size(operands[1]); elem != nil && n > 0 && plain {
			return spirv.NewArrayType(elem, uint32(n), stride)
		}
	case spv.OpTypeRuntimeArray:
		stride, plain := ownStride(e.decorations)
		if elem := r.part(operands[0]); elem != nil && plain {
			return spirv.NewRuntimeArrayType(elem, stride)
		}
	case spv.OpTypePointer:
		return r.ownPointer(in)
	case spv.OpTypeFunction:
		return r.ownFunction(operands)
	case spv.OpTypeGraphARM:
		return r.ownGraph(operands)
	case spv.OpTypeImage:
		return r.ownImage(operands)
	case spv.OpTypeSampledImage:
		image, ok := r.typ(operands[0].Word()).(*spirv.ImageType)
		if ok && image.Info().Dim != spirv.DimBuffer && image.Info().Dim != spirv.DimSubpassData {
			return spirv.NewSampledImageType(image)
		}
	case spv.OpTypeCooperativeMatrixKHR:
		return r.ownCooperativeMatrix(operands)
	case spv.OpTypeTensorARM:
		return r.ownTensor(operands)
	}
	return nil
}

func isNumber(t ir.Type) bool { return ir.Is[*ir.IntegerType](t) || ir.Is[*ir.FloatType](t) }

// part returns the type that an operand names if the types of the spirv dialect can be made of it, and otherwise nil.
func (r *reader) part(operand spv.Operand) ir.Type {
	switch t := r.typ(operand.Word()).(type) {
	case *ir.VectorType:
		if t.Shape()[0] <= 4 {
			return t
		}
	case *ir.IntegerType, *ir.FloatType, ir.DialectElement:
		return t
	}
	return nil
}

// size returns the value of a constant that a type can hold as a number, or -1. It must have the type that is given to
// such numbers when they are written.
func (r *reader) size(operand spv.Operand) int64 {
	if a, ok := r.entity(operand.Word()).constant.(*ir.IntegerAttr); ok && ir.IsSignlessInt(a.Type(), 32) {
		return int64(uint32(a.Uint64()))
	}
	return -1
}

func (r *reader) ownInteger(width, signedness uint32) ir.Type {
	switch {
	case width != 8 && width != 16 && width != 32 && width != 64 || signedness > 1:
		return nil
	case signedness == 1:
		return r.ctx.Integer(int(width), ir.Signed)
	}
	return r.ctx.Int(int(width))
}

func (r *reader) ownFloat(operands []spv.Operand) ir.Type {
	type layout struct {
		width    uint32
		encoding string
	}
	l := layout{width: operands[0].Word()}
	if len(operands) > 1 {
		l.encoding = operands[1].String()
	}
	switch l {
	case layout{16, ""}:
		return r.ctx.Float(ir.F16)
	case layout{32, ""}:
		return r.ctx.Float(ir.F32)
	case layout{64, ""}:
		return r.ctx.Float(ir.F64)
	case layout{16, "BFloat16KHR"}:
		return r.ctx.Float(ir.BF16)
	case layout{8, "Float8E4M3EXT"}:
		return r.ctx.Float(ir.F8E4M3FN)
	case layout{8, "Float8E5M2EXT"}:
		return r.ctx.Float(ir.F8E5M2)
	}
	return nil
}

// ownStride returns an array's stride, and whether that says all that its decorations do.
func ownStride(decorations []decoration) (stride uint32, ok bool) {
	for _, d := range decorations {
		if d.kind != spirv.DecorationArrayStride || d.member != wholeTarget || !d.repeats(decorations[0]) {
			return 0, false
		}
		stride = d.operands[0].Word()
	}
	return stride, stride != 0 || len(decorations) == 0
}

func (r *reader) ownPointer(in *spv.Instruction) ir.Type {
	storage := spirv.StorageClass(in.Operands[0].Word())
	if !isCase(storage) {
		return nil
	}
	pointee := r.part(in.Operands[1])
	// The dialect's pointer would make a block of a structure that is only a part of one.
	if ir.Is[*spirv.StructType](pointee) && impliesBlock(storage) &&
		!slices.ContainsFunc(r.entity(in.Operands[1].Word()).decorations, marksBlock) || pointee == nil {
		return nil
	}
	return spirv.NewPointerType(pointee, storage)
}

func impliesBlock(storage spirv.StorageClass) bool {
	return storage == spirv.StorageClassUniform || storage == spirv.StorageClassStorageBuffer ||
		storage == spirv.StorageClassPushConstant || storage == spirv.StorageClassPhysicalStorageBuffer
}

func marksBlock(d decoration) bool {
	return d.member == wholeTarget && (d.kind == spirv.DecorationBlock || d.kind == spirv.DecorationBufferBlock)
}

// types returns the types that operands name.
func (r *reader) types(operands []spv.Operand) []ir.Type {
	types := make([]ir.Type, len(operands))
	for i, operand := range operands {
		types[i] = r.typ(operand.Word())
	}
	return types
}

func (r *reader) ownFunction(operands []spv.Operand) ir.Type {
	switch types := r.types(operands); {
	case r.err != nil:
		return nil
	case ir.Is[*ir.NoneType](types[0]):
		return r.ctx.Function(types[1:], nil)
	default:
		return r.ctx.Function(types[1:], types[:1])
	}
}

func (r *reader) ownGraph(operands []spv.Operand) ir.Type {
	inputs, types := uint64(operands[0].Word()), r.types(operands[1:])
	if inputs >= uint64(len(types)) {
		r.failf("a graph must have an output")
	}
	if r.err != nil {
		return nil
	}
	return r.ctx.Function(types[:inputs], types[inputs:])
}

func (r *reader) ownImage(operands []spv.Operand) ir.Type {
	elem := r.part(operands[0])
	if elem == nil || len(operands) != 7 {
		return nil
	}
	i := spirv.ImageInfo{
		Dim:        spirv.Dim(operands[1].Word()),
		Depth:      spirv.ImageDepthInfo(operands[2].Word()),
		Arrayed:    spirv.ImageArrayedInfo(operands[3].Word()),
		Sampling:   spirv.ImageSamplingInfo(operands[4].Word()),
		SamplerUse: spirv.ImageSamplerUseInfo(operands[5].Word()),
		Format:     spirv.ImageFormat(operands[6].Word()),
	}
	if isCase(i.Dim) && isCase(i.Depth) && isCase(i.Arrayed) && isCase(i.Sampling) && isCase(i.SamplerUse) &&
		isCase(i.Format) {
		return spirv.NewImageType(elem, i)
	}
	return nil
}

func (r *reader) ownCooperativeMatrix(operands []spv.Operand) ir.Type {
	elem, rows, columns := r.part(operands[0]), r.size(operands[2]), r.size(operands[3])
	scope, use := spirv.Scope(r.size(operands[1])), spirv.CooperativeMatrixUseKHR(r.size(operands[4]))
	if !isNumber(elem) || rows <= 0 || columns <= 0 || !isCase(scope) || !isCase(use) {
		return nil
	}
	return spirv.NewCooperativeMatrixType(elem, uint32(rows), uint32(columns), scope, use)
}

func (r *reader) ownTensor(operands []spv.Operand) ir.Type {
	const maxRank = 64
	elem := r.part(operands[0])
	if !isNumber(elem) {
		return nil
	}
	if len(operands) == 1 {
		return spirv.NewTensorArmType(nil, elem)
	}
	rank := r.size(operands[1])
	if rank <= 0 || rank > maxRank {
		return nil
	}
	shape := slices.Repeat([]int64{ir.Dynamic}, int(rank))
	if len(operands) == 3 {
		sizes := r.entity(operands[2].Word())
		if sizes.constant == nil || sizes.typ != spirv.NewArrayType(r.ctx.Int(32), uint32(rank), 0) {
			return nil
		}
		for i, size := range sizes.constant.(*ir.ArrayAttr).Elems() {
			if shape[i] = int64(uint32(size.(*ir.IntegerAttr).Uint64())); shape[i] == 0 {
				return nil
			}
		}
	}
	return spirv.NewTensorArmType(shape, elem)
}
