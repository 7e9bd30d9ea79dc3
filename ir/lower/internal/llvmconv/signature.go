package llvmconv

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// Passed returns the type in which a function returns a t, or nil. With bare set, that of a memref is a pointer.
func (c *Types) Passed(t ir.Type, bare bool) ir.Type {
	converted := c.Convert(t)
	memref, ok := t.(*ir.MemRefType)
	switch {
	case !ok || !bare || converted == nil:
		return converted
	case HasBarePointer(memref):
		return PointerTo(memref)
	}
	return nil
}

// Parameters returns the types in which a function takes a t, or nil. A descriptor is passed as its scalars.
func (c *Types) Parameters(t ir.Type, bare bool) []ir.Type {
	passed := c.Passed(t, bare)
	if passed == nil {
		return nil
	}
	if memref, ok := t.(*ir.MemRefType); ok && !bare {
		return c.DescriptorFields(memref)
	}
	return []ir.Type{passed}
}

// Result returns the one type in which a function returns its results, or nil. Several make a structure.
func (c *Types) Result(results []ir.Type, bare bool) ir.Type {
	passed := make([]ir.Type, len(results))
	for i, t := range results {
		passed[i] = c.Passed(t, bare)
	}
	switch {
	case slices.Contains(passed, nil):
		return nil
	case len(passed) == 0:
		return llvm.NewVoidType(c.IndexType.Context())
	case len(passed) == 1:
		return passed[0]
	}
	return llvm.NewStructType(c.IndexType.Context(), passed, false)
}

// Signature returns the [llvm.FunctionType] for t, or nil.
func (c *Types) Signature(t *ir.FunctionType, bare, variadic bool) ir.Type {
	var params []ir.Type
	for _, input := range t.Inputs() {
		types := c.Parameters(input, bare)
		if types == nil {
			return nil
		}
		params = append(params, types...)
	}
	if result := c.Result(t.Results(), bare); result != nil {
		return llvm.NewFunctionType(result, params, variadic)
	}
	return nil
}
