// Package gpu holds what the nvvm and rocdl dialects share. Its functions on types accept any type, even nil.
package gpu

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// AddressSpace returns the address space of a pointer type, or 0.
func AddressSpace(t ir.Type) uint32 {
	if p, ok := t.(*llvm.PointerType); ok {
		return p.AddressSpace()
	}
	return 0
}

// Fields returns the fields of a struct type, or nil.
func Fields(t ir.Type) []ir.Type {
	if s, ok := t.(*llvm.StructType); ok {
		return s.Fields()
	}
	return nil
}

// Field returns field i of a struct type, or nil.
func Field(t ir.Type, i int) ir.Type {
	if fields := Fields(t); i < len(fields) {
		return fields[i]
	}
	return nil
}

// Vector returns the type of n elements.
func Vector(elem ir.Type, n int64) ir.Type { return ir.NewVectorType([]int64{n}, elem, nil) }
