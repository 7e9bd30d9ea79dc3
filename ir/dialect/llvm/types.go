package llvm

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
)

const dialectName = "llvm"

// typeBase is embedded in every type of the dialect.
type typeBase struct{ ir.TypeBase }

// DialectName implements [ir.DialectElement].
func (*typeBase) DialectName() string { return dialectName }

func typeKey(buffer []byte, kind string) ir.Key { return ir.Key(buffer).Text(kind) }

// singleton returns the only type of a kind that has no parameters.
func singleton[T any, P interface {
	*T
	ir.Type
}](c *ir.Context, kind string) P {
	return ir.Unique(c, typeKey(make([]byte, 0, 32), kind), func() P { return new(T) })
}

// VoidType is the result of a function that returns nothing.
type VoidType struct{ typeBase }

// NewVoidType returns !llvm.void.
func NewVoidType(c *ir.Context) *VoidType { return singleton[VoidType](c, "llvm.void") }

// TokenType is the type of values that may be neither inspected nor merged.
type TokenType struct{ typeBase }

// NewTokenType returns !llvm.token.
func NewTokenType(c *ir.Context) *TokenType { return singleton[TokenType](c, "llvm.token") }

// LabelType is the type of a basic block.
type LabelType struct{ typeBase }

// NewLabelType returns !llvm.label.
func NewLabelType(c *ir.Context) *LabelType { return singleton[LabelType](c, "llvm.label") }

// MetadataType is the type of metadata that is passed as a value.
type MetadataType struct{ typeBase }

// NewMetadataType returns !llvm.metadata.
func NewMetadataType(c *ir.Context) *MetadataType { return singleton[MetadataType](c, "llvm.metadata") }

// PPCFP128Type is PowerPC's float made of two doubles.
type PPCFP128Type struct{ typeBase }

// NewPPCFP128Type returns !llvm.ppc_fp128.
func NewPPCFP128Type(c *ir.Context) *PPCFP128Type {
	return singleton[PPCFP128Type](c, "llvm.ppc_fp128")
}

// IsVectorElement marks the type as one that a builtin vector may hold.
func (*PPCFP128Type) IsVectorElement() {}

// X86AMXType is the content of an x86 tile register.
type X86AMXType struct{ typeBase }

// NewX86AMXType returns !llvm.x86_amx.
func NewX86AMXType(c *ir.Context) *X86AMXType { return singleton[X86AMXType](c, "llvm.x86_amx") }

// A PointerType is an opaque pointer into an address space.
type PointerType struct {
	typeBase
	addressSpace uint32
}

// NewPointerType returns !llvm.ptr<addressSpace>.
func NewPointerType(c *ir.Context, addressSpace uint32) *PointerType {
	key := typeKey(make([]byte, 0, 16), "llvm.ptr").Int(int64(addressSpace))
	return ir.Unique(c, key, func() *PointerType { return &PointerType{addressSpace: addressSpace} })
}

// AddressSpace returns the address space.
func (t *PointerType) AddressSpace() uint32 { return t.addressSpace }

// IsVectorElement marks the type as one that a builtin vector may hold.
func (*PointerType) IsVectorElement() {}

// An ArrayType is a fixed number of elements of one type.
type ArrayType struct {
	compositeBase
	elem ir.Type
	len  uint64
}

// NewArrayType returns !llvm.array<length x elem>.
func NewArrayType(elem ir.Type, length uint64) *ArrayType {
	key := typeKey(make([]byte, 0, 32), "llvm.array").Element(elem).Int(int64(length))
	return ir.Unique(elem.Context(), key, func() *ArrayType { return &ArrayType{elem: elem, len: length} })
}

// Elem returns the type of the elements.
func (t *ArrayType) Elem() ir.Type { return t.elem }

// Len returns the number of elements.
func (t *ArrayType) Len() uint64 { return t.len }

// VisitParts implements [ir.Composite].
func (t *ArrayType) VisitParts(visit func(ir.Element)) { visit(t.elem) }

// A FunctionType has one result, which may be void, and may take further arguments after its parameters.
type FunctionType struct {
	compositeBase
	result   [1]ir.Type
	params   []ir.Type
	variadic bool
}

// NewFunctionType returns !llvm.func<result (params)>. It does not retain params.
func NewFunctionType(result ir.Type, params []ir.Type, variadic bool) *FunctionType {
	key := typeKey(make([]byte, 0, 96), "llvm.func").Element(result).Types(params).Bool(variadic)
	return ir.Unique(result.Context(), key, func() *FunctionType {
		return &FunctionType{result: [1]ir.Type{result}, params: slices.Clone(params), variadic: variadic}
	})
}

// Result returns the type of the result, which may be a [VoidType].
func (t *FunctionType) Result() ir.Type { return t.result[0] }

// Variadic reports whether more arguments may follow the inputs.
func (t *FunctionType) Variadic() bool { return t.variadic }

// Inputs implements [ir.Signature].
func (t *FunctionType) Inputs() []ir.Type { return t.params }

// Results implements [ir.Signature]. A void function has none.
func (t *FunctionType) Results() []ir.Type {
	if isVoid(t.result[0]) {
		return nil
	}
	return t.result[:]
}

// VisitParts implements [ir.Composite].
func (t *FunctionType) VisitParts(visit func(ir.Element)) {
	visit(t.result[0])
	visitTypes(t.params, visit)
}

// A TargetExtType is a type that only a target understands.
type TargetExtType struct {
	compositeBase
	name  string
	types []ir.Type
	ints  []uint32
}

// NewTargetExtType returns !llvm.target<name, types, ints>. It retains none of its arguments.
func NewTargetExtType(c *ir.Context, name string, types []ir.Type, ints []uint32) *TargetExtType {
	key := typeKey(make([]byte, 0, 96), "llvm.target").Text(name).Types(types)
	for _, n := range ints {
		key = key.Int(int64(n))
	}
	return ir.Unique(c, key, func() *TargetExtType {
		return &TargetExtType{name: strings.Clone(name), types: slices.Clone(types), ints: slices.Clone(ints)}
	})
}

// Name returns the target's name for the type.
func (t *TargetExtType) Name() string { return t.name }

// TypeParams returns the parameters that are types, which must not be changed.
func (t *TargetExtType) TypeParams() []ir.Type { return t.types }

// IntParams returns the parameters that are integers, which must not be changed.
func (t *TargetExtType) IntParams() []uint32 { return t.ints }

// hasZeroInit reports whether the type has a zero value.
func (t *TargetExtType) hasZeroInit() bool { return t.isSPIRV() }

// canBeGlobal reports whether a global may have the type.
func (t *TargetExtType) canBeGlobal() bool { return t.isSPIRV() }

// supportsMemOps reports whether values of the type may be allocated, loaded and stored.
func (t *TargetExtType) supportsMemOps() bool { return t.isSPIRV() || t.name == "aarch64.svcount" }

func (t *TargetExtType) isSPIRV() bool { return strings.HasPrefix(t.name, "spirv.") }

// VisitParts implements [ir.Composite].
func (t *TargetExtType) VisitParts(visit func(ir.Element)) { visitTypes(t.types, visit) }

func visitTypes(types []ir.Type, visit func(ir.Element)) {
	for _, t := range types {
		visit(t)
	}
}
