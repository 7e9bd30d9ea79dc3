package llvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
)

// The generated constraints call the functions here. The classes of attributes go by mnemonic because the definitions
// refer to them, and Go allows no cycle among initializers.

// IsDINodeAttr reports whether a is a node of debug information.
func IsDINodeAttr(a ir.Attribute) bool {
	switch ods.Mnemonic(a, "llvm") {
	case "di_annotation", "di_generic_subrange", "di_imported_entity", "di_label", "di_subrange":
		return true
	}
	return IsDITypeAttr(a) || IsDIScopeAttr(a) || IsDIVariableAttr(a)
}

// IsDIScopeAttr reports whether a is a scope of debug information.
func IsDIScopeAttr(a ir.Attribute) bool {
	switch ods.Mnemonic(a, "llvm") {
	case "di_common_block", "di_compile_unit", "di_composite_type", "di_derived_type", "di_file", "di_module", "di_namespace":
		return true
	}
	return isDILocalScopeAttr(a)
}

// isDILocalScopeAttr reports whether a is a subprogram or a scope within one.
func isDILocalScopeAttr(a ir.Attribute) bool {
	switch ods.Mnemonic(a, "llvm") {
	case "di_subprogram", "di_lexical_block", "di_lexical_block_file":
		return true
	}
	return false
}

// IsDITypeAttr reports whether a is a type of debug information.
func IsDITypeAttr(a ir.Attribute) bool {
	switch ods.Mnemonic(a, "llvm") {
	case "di_derived_type", "di_basic_type", "di_composite_type", "di_subroutine_type", "di_null_type", "di_string_type":
		return true
	}
	return false
}

// IsDIVariableAttr reports whether a is a local or global variable of debug information.
func IsDIVariableAttr(a ir.Attribute) bool {
	return ods.OneOf(ods.Mnemonic(a, "llvm"), "di_local_variable", "di_global_variable")
}

// isTBAANodeAttr reports whether a is a root or a type descriptor of type-based alias analysis.
func isTBAANodeAttr(a ir.Attribute) bool {
	return ods.OneOf(ods.Mnemonic(a, "llvm"), "tbaa_type_desc", "tbaa_root")
}

// A PointerElement is a type of another dialect that may be loaded and stored through a pointer of this one.
type PointerElement interface {
	ir.Type
	// IsPointerElement marks the type.
	IsPointerElement()
}

func addressSpaceOrZero(t ir.Type) uint32 {
	if p, ok := t.(*PointerType); ok {
		return p.AddressSpace()
	}
	return 0
}

// valueAndFlag returns the type of the result of a cmpxchg of a value.
func valueAndFlag(value ir.Type) ir.Type {
	c := value.Context()
	return NewStructType(c, []ir.Type{value, c.Int(1)}, false)
}

// An elementCount is the length of a vector.
type elementCount struct {
	least    int64
	scalable bool
}

func elementCountOf(t ir.Type) elementCount {
	return elementCount{ods.NumElements(t), isScalableVectorType(t)}
}

func (n elementCount) times(factor int64) elementCount {
	return elementCount{n.least * factor, n.scalable}
}
