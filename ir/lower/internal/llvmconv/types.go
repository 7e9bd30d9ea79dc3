package llvmconv

import (
	"math"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/internal/strided"
)

// Types converts types to those of the llvm dialect. It is for one goroutine at a time.
type Types struct {
	// IndexType is what index becomes.
	IndexType *ir.IntegerType
	// Layout is the data layout around the root of the pass.
	Layout *llvm.DataLayout
	// BarePointers passes a memref to and from functions as one pointer.
	BarePointers bool

	known map[ir.Type]ir.Type
	depth int
}

// maxTypeDepth bounds the nesting of the types that are converted.
const maxTypeDepth = 1000

// Convert returns the LLVM type for t, or nil if there is none.
func (c *Types) Convert(t ir.Type) ir.Type {
	converted, ok := c.known[t]
	if !ok && c.depth < maxTypeDepth {
		c.depth++
		converted = c.convert(t)
		c.depth--
		c.known[t] = converted
	}
	return converted
}

// ConvertAll converts each type, and reports whether all have a conversion.
func (c *Types) ConvertAll(types []ir.Type) ([]ir.Type, bool) {
	converted := make([]ir.Type, len(types))
	for i, t := range types {
		converted[i] = c.Convert(t)
	}
	return converted, !slices.Contains(converted, nil)
}

func (c *Types) convert(t ir.Type) ir.Type {
	if llvm.IsCompatibleType(t) {
		return t
	}
	ctx := t.Context()
	switch t := t.(type) {
	case *ir.IndexType:
		return c.IndexType
	case *ir.IntegerType:
		return ctx.Int(t.Width())
	case *ir.FloatType:
		// The small formats are carried as their bits.
		if t.Width() <= 8 {
			return ctx.Int(t.Width())
		}
	case *ir.ComplexType:
		return c.structOf(ctx, []ir.Type{t.Elem(), t.Elem()}, false)
	case *ir.FunctionType:
		return llvm.NewPointerType(ctx, 0)
	case *ir.VectorType:
		return c.convertVector(t)
	case *ir.MemRefType:
		return c.descriptorType(t)
	case *llvm.ArrayType:
		if elem := c.Convert(t.Elem()); elem != nil {
			return llvm.NewArrayType(elem, t.Len())
		}
	case *llvm.StructType:
		return c.convertStruct(t)
	case *llvm.FunctionType:
		if params, ok := c.ConvertAll(t.Inputs()); ok && c.Convert(t.Result()) != nil {
			return llvm.NewFunctionType(c.Convert(t.Result()), params, t.Variadic())
		}
	}
	return nil
}

func (c *Types) structOf(ctx *ir.Context, fields []ir.Type, packed bool) ir.Type {
	if fields, ok := c.ConvertAll(fields); ok {
		return llvm.NewStructType(ctx, fields, packed)
	}
	return nil
}

func (c *Types) convertStruct(t *llvm.StructType) ir.Type {
	if !t.Identified() {
		return c.structOf(t.Context(), t.Fields(), t.Packed())
	}
	converted := llvm.NewIdentifiedStructType(t.Context(), "_Converted."+t.Name())
	c.known[t] = converted // for the fields that lead back to t
	if fields, ok := c.ConvertAll(t.Fields()); ok && converted.SetBody(fields, t.Packed()) {
		return converted
	}
	return nil
}

// convertVector makes arrays of all dimensions but the last, which alone may be scalable.
func (c *Types) convertVector(t *ir.VectorType) ir.Type {
	elem, shape := c.Convert(t.Elem()), t.Shape()
	switch {
	case elem == nil:
		return nil
	case len(shape) == 0:
		return llvm.NewVectorType(elem, 1, false)
	}
	last := len(shape) - 1
	if t.Scalable() && slices.Contains(t.ScalableDims()[:last], true) {
		return nil
	}
	var converted ir.Type = llvm.NewVectorType(elem, shape[last], t.Scalable())
	for _, size := range slices.Backward(shape[:last]) {
		converted = llvm.NewArrayType(converted, uint64(size))
	}
	return converted
}

// PointerTo returns the type of the pointers to the elements of t, or nil if its memory space is not a number.
func PointerTo(t *ir.MemRefType) *llvm.PointerType {
	switch space := t.MemorySpace().(type) {
	case nil:
		return llvm.NewPointerType(t.Context(), 0)
	case *ir.IntegerAttr:
		if space.Uint64() <= math.MaxUint32 {
			return llvm.NewPointerType(t.Context(), uint32(space.Uint64()))
		}
	}
	return nil
}

func (c *Types) descriptorType(t *ir.MemRefType) ir.Type {
	ctx, pointer := t.Context(), PointerTo(t)
	switch {
	case c.Convert(t.Elem()) == nil:
		return nil
	case !t.Ranked():
		return llvm.NewStructType(ctx, []ir.Type{c.IndexType, llvm.NewPointerType(ctx, 0)}, false)
	case pointer == nil || !strided.Is(t):
		return nil
	}
	fields := []ir.Type{pointer, pointer, c.IndexType}
	if t.Rank() > 0 {
		array := llvm.NewArrayType(c.IndexType, uint64(t.Rank()))
		fields = append(fields, array, array)
	}
	return llvm.NewStructType(ctx, fields, false)
}

// HasBarePointer reports whether a pointer says all about a memref of type t.
func HasBarePointer(t *ir.MemRefType) bool {
	if !t.Ranked() || !ir.HasStaticShape(t) {
		return false
	}
	layout, ok := strided.Of(t)
	return ok && layout.Offset != ir.Dynamic && !slices.Contains(layout.Strides, ir.Dynamic)
}

// DescriptorFields returns the types of the scalars in the descriptor of t, which must have one.
func (c *Types) DescriptorFields(t *ir.MemRefType) []ir.Type {
	if !t.Ranked() {
		return c.Convert(t).(*llvm.StructType).Fields()
	}
	pointer := PointerTo(t)
	return append([]ir.Type{pointer, pointer}, slices.Repeat([]ir.Type{c.IndexType}, 1+2*t.Rank())...)
}

// Materialize implements [rewrite.TypeConverter]: it puts a descriptor together from the arguments of a function.
func (c *Types) Materialize(b *ir.Builder, loc ir.Location, to ir.Type, inputs []*ir.Value, original ir.Type) *ir.Value {
	t, ok := original.(*ir.MemRefType)
	if !ok || c.Convert(t) == nil || to != original && to != c.Convert(t) {
		return nil
	}
	var descriptor *ir.Value
	switch builder := (Builder{b, c, loc}); {
	case slices.Equal(ir.TypesOf(inputs), c.DescriptorFields(t)):
		descriptor = builder.Pack(t, inputs)
	case len(inputs) == 1 && ir.Is[*llvm.PointerType](inputs[0].Type()) && HasBarePointer(t):
		descriptor = builder.StaticDescriptor(t, inputs[0], inputs[0])
	default:
		return nil
	}
	if to == original {
		return builtin.BuildUnrealizedConversionCast(b, loc, []ir.Type{to}, []*ir.Value{descriptor}).Operation.Result(0)
	}
	return descriptor
}
