package llvm

import (
	"sync/atomic"

	"github.com/goir-dev/goir/ir"
)

// compositeBase is embedded in the types that are made of others.
type compositeBase struct {
	typeBase
	// compatible is set once every part of the type is known to be compatible.
	compatible atomic.Bool
}

func (t *compositeBase) compatibility() *atomic.Bool { return &t.compatible }

type compositeType interface {
	ir.Composite
	compatibility() *atomic.Bool
}

// IsCompatibleType reports whether t, with all its parts, has an equal in LLVM IR.
func IsCompatibleType(t ir.Type) bool {
	switch t := t.(type) {
	case *ir.IntegerType:
		return t.Signedness() == ir.Signless
	case *PointerType:
		return true
	case *ir.VectorType:
		return t.Rank() == 1 && IsCompatibleType(t.Elem())
	case compositeType:
		return t.compatibility().Load() || hasCompatibleParts(t)
	}
	return IsCompatibleOuterType(t)
}

// hasCompatibleParts walks a type, which may be cyclic and of any depth, and remembers a success.
func hasCompatibleParts(root compositeType) bool {
	queue, seen := []compositeType{root}, map[compositeType]bool{root: true}
	compatible, final := true, true
	visit := func(part ir.Element) {
		t, composite := part.(compositeType)
		if !composite {
			compatible = compatible && IsCompatibleType(part.(ir.Type))
		} else if !t.compatibility().Load() && !seen[t] {
			seen[t], queue = true, append(queue, t)
		}
	}
	for i := 0; i < len(queue) && compatible; i++ {
		if s, ok := queue[i].(*StructType); ok && !s.Initialized() {
			final = false
		}
		queue[i].VisitParts(visit)
	}
	if compatible && final {
		for _, t := range queue {
			t.compatibility().Store(true)
		}
	}
	return compatible
}

// IsCompatibleOuterType is [IsCompatibleType] without a look at the parts of t.
func IsCompatibleOuterType(t ir.Type) bool {
	switch t := t.(type) {
	case *ir.IntegerType:
		return t.Signedness() == ir.Signless
	case *ir.FloatType:
		return IsCompatibleFloatType(t)
	case *ir.VectorType:
		return t.Rank() == 1
	case *PointerType, *StructType, *ArrayType, *FunctionType, *VoidType, *TokenType, *LabelType, *MetadataType,
		*PPCFP128Type, *X86AMXType, *TargetExtType:
		return true
	}
	return false
}

// IsCompatibleFloatType reports whether t is one of LLVM IR's floating-point types.
func IsCompatibleFloatType(t ir.Type) bool {
	if f, ok := t.(*ir.FloatType); ok {
		switch f.Format() {
		case ir.F32, ir.F64, ir.F16, ir.BF16, ir.F80, ir.F128:
			return true
		}
		return false
	}
	return ir.Is[*PPCFP128Type](t)
}

// IsCompatibleVectorType reports whether t is a one-dimensional vector of LLVM IR's integers, floats or pointers.
func IsCompatibleVectorType(t ir.Type) bool {
	v, ok := t.(*ir.VectorType)
	if !ok || v.Rank() != 1 {
		return false
	}
	switch elem := v.Elem().(type) {
	case *ir.IntegerType, *ir.FloatType, *PointerType:
		return IsCompatibleOuterType(elem)
	}
	return false
}

// isScalableVectorType reports whether t is a vector whose length is fixed only at run time.
func isScalableVectorType(t ir.Type) bool {
	v, ok := t.(*ir.VectorType)
	return ok && v.Scalable()
}

// isLoadableType reports whether values of type t may be loaded and stored.
func isLoadableType(t ir.Type) bool {
	switch t := t.(type) {
	case *VoidType, *FunctionType:
		return false
	case *StructType:
		return !t.Opaque()
	case *TargetExtType:
		return t.supportsMemOps()
	}
	return IsCompatibleOuterType(t)
}

// IsValidElementType reports whether an array or a structure may hold t.
func IsValidElementType(t ir.Type) bool {
	switch t.(type) {
	case *VoidType, *LabelType, *MetadataType, *FunctionType, *TokenType:
		return false
	}
	return true
}

// IsValidArgumentType reports whether a function may take t.
func IsValidArgumentType(t ir.Type) bool { return !isVoid(t) && !ir.Is[*FunctionType](t) }

// IsValidResultType reports whether a function may return t.
func IsValidResultType(t ir.Type) bool {
	return !ir.Is[*FunctionType](t) && !ir.Is[*MetadataType](t) && !ir.Is[*LabelType](t)
}

func isVoid(t ir.Type) bool { return ir.Is[*VoidType](t) }

// NewVectorType returns a one-dimensional vector type.
func NewVectorType(elem ir.Type, length int64, scalable bool) *ir.VectorType {
	return ir.NewVectorType([]int64{length}, elem, []bool{scalable})
}

// I1SameShape returns the type of a comparison of two values of type t: i1, or a vector of it.
func I1SameShape(t ir.Type) ir.Type {
	if IsCompatibleVectorType(t) {
		return t.(*ir.VectorType).WithElem(t.Context().Int(1))
	}
	return t.Context().Int(1)
}

// PrimitiveBits returns the size of a scalar or vector type, and 0 for a type whose size depends on the data layout or that
// has none. The size of a scalable vector is its least.
func PrimitiveBits(t ir.Type) uint64 {
	switch t := t.(type) {
	case *ir.IntegerType, *ir.FloatType:
		return uint64(ir.BitWidth(t))
	case *PPCFP128Type:
		return 128
	case *ir.VectorType:
		return PrimitiveBits(t.Elem()) * uint64(ir.NumElements(t))
	}
	return 0
}
