package spirv

import "github.com/goir-dev/goir/ir"

// The generated constraints call the functions here. Given a type of another kind, they return the zero value.

func pointeeOrNil(t ir.Type) ir.Type {
	if p, ok := t.(*PointerType); ok {
		return p.Pointee()
	}
	return nil
}

func sampledImageOf(t ir.Type) ir.Type {
	if s, ok := t.(*SampledImageType); ok {
		return s.Image()
	}
	return nil
}

func imageInfoOf(t ir.Type) ImageInfo {
	if image, ok := t.(*ImageType); ok {
		return image.Info()
	}
	return ImageInfo{}
}

func isModuleLike(op *ir.Operation) bool { return op != nil && op.Has(ir.SymbolTableTrait) }

// enclosingFunction returns op or its closest ancestor that is like a function, unless a symbol table comes first.
func enclosingFunction(op *ir.Operation) *ir.Operation {
	for ; op != nil && !op.Has(ir.SymbolTableTrait); op = op.Parent() {
		if op.Has(ir.FunctionLike) {
			return op
		}
	}
	return nil
}

func isWithinFunction(op *ir.Operation) bool { return enclosingFunction(op) != nil }

func isWithinGraph(op *ir.Operation) bool { return KindOf(enclosingFunction(op)) == KindGraphARM }
