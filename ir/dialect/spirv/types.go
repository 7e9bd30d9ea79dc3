package spirv

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

const dialectName = "spirv"

// typeBase is embedded in each of the dialect's types.
type typeBase struct{ ir.TypeBase }

// DialectName implements [ir.DialectElement].
func (*typeBase) DialectName() string { return dialectName }

// A CompositeType is a type of the dialect whose values have members. Vectors are composites too: see [IsComposite].
type CompositeType interface {
	ir.Type
	// Len returns the number of members, or -1 if it is not known until run time.
	Len() int64
	// Member returns the type of member i.
	Member(i int) ir.Type
}

// A PointerType is the address of an object in a storage class.
type PointerType struct {
	typeBase
	pointee ir.Type
	storage StorageClass
}

// NewPointerType returns !spirv.ptr<pointee, storage>.
func NewPointerType(pointee ir.Type, storage StorageClass) *PointerType {
	key := make(ir.Key, 0, 32).Text("spirv.ptr").Element(pointee).Int(int64(storage))
	return ir.Unique(pointee.Context(), key, func() *PointerType {
		return &PointerType{pointee: pointee, storage: storage}
	})
}

// Pointee returns the type of the object.
func (t *PointerType) Pointee() ir.Type { return t.pointee }

// StorageClass returns where the object lives.
func (t *PointerType) StorageClass() StorageClass { return t.storage }

// VisitParts implements [ir.Composite].
func (t *PointerType) VisitParts(visit func(ir.Element)) { visit(t.pointee) }

// sequence is embedded in the types whose members all have one type.
type sequence struct {
	typeBase
	elem ir.Type
}

// Elem returns the type of the elements.
func (t *sequence) Elem() ir.Type { return t.elem }

// Member implements [CompositeType].
func (t *sequence) Member(int) ir.Type { return t.elem }

// VisitParts implements [ir.Composite].
func (t *sequence) VisitParts(visit func(ir.Element)) { visit(t.elem) }

// An ArrayType is an array of a fixed length.
type ArrayType struct {
	sequence
	length, stride uint32
}

// NewArrayType returns !spirv.array<length x elem, stride=stride>. A stride of 0 is none.
func NewArrayType(elem ir.Type, length, stride uint32) *ArrayType {
	key := make(ir.Key, 0, 32).Text("spirv.array").Element(elem).Int(int64(length)).Int(int64(stride))
	return ir.Unique(elem.Context(), key, func() *ArrayType { return &ArrayType{sequence{elem: elem}, length, stride} })
}

// Len implements [CompositeType].
func (t *ArrayType) Len() int64 { return int64(t.length) }

// Stride returns the bytes from one element to the next, or 0 if that is not laid down.
func (t *ArrayType) Stride() uint32 { return t.stride }

// A RuntimeArrayType is an array whose length is not known until run time.
type RuntimeArrayType struct {
	sequence
	stride uint32
}

// NewRuntimeArrayType returns !spirv.rtarray<elem, stride=stride>. A stride of 0 is none.
func NewRuntimeArrayType(elem ir.Type, stride uint32) *RuntimeArrayType {
	key := make(ir.Key, 0, 32).Text("spirv.rtarray").Element(elem).Int(int64(stride))
	return ir.Unique(elem.Context(), key, func() *RuntimeArrayType {
		return &RuntimeArrayType{sequence{elem: elem}, stride}
	})
}

// Len implements [CompositeType].
func (*RuntimeArrayType) Len() int64 { return -1 }

// Stride returns the bytes from one element to the next, or 0 if that is not laid down.
func (t *RuntimeArrayType) Stride() uint32 { return t.stride }

// A MatrixType is a list of column vectors.
type MatrixType struct {
	typeBase
	column  *ir.VectorType
	columns int
}

// NewMatrixType returns !spirv.matrix<columns x column>. The column has one dimension.
func NewMatrixType(column *ir.VectorType, columns int) *MatrixType {
	key := make(ir.Key, 0, 32).Text("spirv.matrix").Element(column).Int(int64(columns))
	return ir.Unique(column.Context(), key, func() *MatrixType { return &MatrixType{column: column, columns: columns} })
}

// Column returns the type of each column.
func (t *MatrixType) Column() *ir.VectorType { return t.column }

// Columns returns the number of columns.
func (t *MatrixType) Columns() int { return t.columns }

// Rows returns the length of a column.
func (t *MatrixType) Rows() int { return int(t.column.Shape()[0]) }

// Elem returns the type of the numbers.
func (t *MatrixType) Elem() ir.Type { return t.column.Elem() }

// Len implements [CompositeType]: the members are the columns.
func (t *MatrixType) Len() int64 { return int64(t.columns) }

// Member implements [CompositeType].
func (t *MatrixType) Member(int) ir.Type { return t.column }

// VisitParts implements [ir.Composite].
func (t *MatrixType) VisitParts(visit func(ir.Element)) { visit(t.column) }

// ImageInfo holds the operands of OpTypeImage that follow the type of a texel's components.
type ImageInfo struct {
	Dim        Dim
	Depth      ImageDepthInfo
	Arrayed    ImageArrayedInfo
	Sampling   ImageSamplingInfo
	SamplerUse ImageSamplerUseInfo
	Format     ImageFormat
}

// An ImageType is a handle to an image.
type ImageType struct {
	typeBase
	elem ir.Type
	info ImageInfo
}

// NewImageType returns !spirv.image<elem, ...>. The none type stands for void.
func NewImageType(elem ir.Type, info ImageInfo) *ImageType {
	key := make(ir.Key, 0, 48).Text("spirv.image").Element(elem).Int(int64(info.Dim)).Int(int64(info.Depth)).
		Int(int64(info.Arrayed)).Int(int64(info.Sampling)).Int(int64(info.SamplerUse)).Int(int64(info.Format))
	return ir.Unique(elem.Context(), key, func() *ImageType { return &ImageType{elem: elem, info: info} })
}

// Elem returns the type of a texel's components.
func (t *ImageType) Elem() ir.Type { return t.elem }

// Info returns the image's other properties.
func (t *ImageType) Info() ImageInfo { return t.info }

// VisitParts implements [ir.Composite].
func (t *ImageType) VisitParts(visit func(ir.Element)) { visit(t.elem) }

// A SampledImageType is an image with a sampler.
type SampledImageType struct {
	typeBase
	image *ImageType
}

// NewSampledImageType returns !spirv.sampled_image<image>.
func NewSampledImageType(image *ImageType) *SampledImageType {
	key := make(ir.Key, 0, 32).Text("spirv.sampled_image").Element(image)
	return ir.Unique(image.Context(), key, func() *SampledImageType { return &SampledImageType{image: image} })
}

// Image returns the type of the image.
func (t *SampledImageType) Image() *ImageType { return t.image }

// VisitParts implements [ir.Composite].
func (t *SampledImageType) VisitParts(visit func(ir.Element)) { visit(t.image) }

// A CooperativeMatrixType is a matrix whose elements are spread over the invocations of a scope.
type CooperativeMatrixType struct {
	sequence
	shape [2]int64
	scope Scope
	use   CooperativeMatrixUseKHR
}

// NewCooperativeMatrixType returns !spirv.coopmatrix<rows x columns x elem, scope, use>.
func NewCooperativeMatrixType(
	elem ir.Type, rows, columns uint32, scope Scope, use CooperativeMatrixUseKHR,
) *CooperativeMatrixType {
	shape := [2]int64{int64(rows), int64(columns)}
	key := make(ir.Key, 0, 48).Text("spirv.coopmatrix").Element(elem).Ints(shape[:]).Int(int64(scope)).Int(int64(use))
	return ir.Unique(elem.Context(), key, func() *CooperativeMatrixType {
		return &CooperativeMatrixType{sequence{elem: elem}, shape, scope, use}
	})
}

// Rows returns the number of rows.
func (t *CooperativeMatrixType) Rows() uint32 { return uint32(t.shape[0]) }

// Columns returns the number of columns.
func (t *CooperativeMatrixType) Columns() uint32 { return uint32(t.shape[1]) }

// Scope returns the invocations that share the matrix.
func (t *CooperativeMatrixType) Scope() Scope { return t.scope }

// Use returns the matrix's place in a multiplication.
func (t *CooperativeMatrixType) Use() CooperativeMatrixUseKHR { return t.use }

// Len implements [CompositeType]: an invocation's share is not known.
func (*CooperativeMatrixType) Len() int64 { return -1 }

// Ranked implements [ir.ShapedType].
func (*CooperativeMatrixType) Ranked() bool { return true }

// Shape implements [ir.ShapedType].
func (t *CooperativeMatrixType) Shape() []int64 { return t.shape[:] }

// WithElem implements [ir.ShapedType].
func (t *CooperativeMatrixType) WithElem(elem ir.Type) ir.ShapedType {
	return NewCooperativeMatrixType(elem, t.Rows(), t.Columns(), t.scope, t.use)
}

// A TensorArmType is a tensor of the extension SPV_ARM_tensors.
type TensorArmType struct {
	sequence
	shape []int64
}

// NewTensorArmType returns !spirv.arm.tensor<shape x elem>, which is unranked if the shape is empty.
func NewTensorArmType(shape []int64, elem ir.Type) *TensorArmType {
	key := make(ir.Key, 0, 64).Text("spirv.arm.tensor").Element(elem).Ints(shape)
	return ir.Unique(elem.Context(), key, func() *TensorArmType {
		return &TensorArmType{sequence{elem: elem}, slices.Clone(shape)}
	})
}

// Len implements [CompositeType].
func (t *TensorArmType) Len() int64 {
	if !ir.HasStaticShape(t) {
		return -1
	}
	return ir.NumElements(t)
}

// Ranked implements [ir.ShapedType].
func (t *TensorArmType) Ranked() bool { return len(t.shape) > 0 }

// Shape implements [ir.ShapedType].
func (t *TensorArmType) Shape() []int64 { return t.shape }

// WithElem implements [ir.ShapedType].
func (t *TensorArmType) WithElem(elem ir.Type) ir.ShapedType { return NewTensorArmType(t.shape, elem) }

// IsScalar reports whether t is a boolean, an integer or a float that SPIR-V has.
func IsScalar(t ir.Type) bool {
	switch t := t.(type) {
	case *ir.IntegerType:
		w := t.Width()
		return w == 32 || w == 1 || w == 8 || w == 16 || w == 64
	case *ir.FloatType:
		w := t.Width()
		return w == 32 || w == 16 || w == 64
	}
	return false
}

// IsVector reports whether t is a vector that SPIR-V has: 2, 3, 4, 8 or 16 scalars.
func IsVector(t ir.Type) bool {
	v, ok := t.(*ir.VectorType)
	if !ok || v.Rank() != 1 {
		return false
	}
	n := v.Shape()[0]
	return (2 <= n && n <= 4 || n == 8 || n == 16) && IsScalar(v.Elem())
}

// IsComposite reports whether t is a vector that SPIR-V has, or a [CompositeType].
func IsComposite(t ir.Type) bool {
	_, ok := t.(CompositeType)
	return ok || IsVector(t)
}

// IsType reports whether t stands for a SPIR-V type: it is a scalar, a vector, or a type of the dialect.
func IsType(t ir.Type) bool { return IsScalar(t) || IsVector(t) || isDialectType(t) }

func isDialectType(t ir.Type) bool {
	e, ok := t.(ir.DialectElement)
	return ok && e.DialectName() == dialectName || isExtensionType(t)
}

// NumMembers returns how many members the composite t has, or -1 if that is not known until run time.
func NumMembers(t ir.Type) int64 {
	if v, ok := t.(*ir.VectorType); ok {
		return ir.NumElements(v)
	}
	return t.(CompositeType).Len()
}

// MemberType returns the type of member i of the composite t.
func MemberType(t ir.Type, i int) ir.Type {
	if v, ok := t.(*ir.VectorType); ok {
		return v.Elem()
	}
	return t.(CompositeType).Member(i)
}
