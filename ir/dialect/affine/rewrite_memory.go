package affine

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

// foldCasts makes op access the source of a memref.cast in place of its result.
func foldCasts(op *ir.Operation, _ []ir.Attribute, _ []rewrite.Folded) bool {
	if KindOf(op) == KindStore {
		return strided.FoldCasts(op, StoreOp{op}.Value())
	}
	return strided.FoldCasts(op, nil)
}

func foldLoad(op *ir.Operation, _ []ir.Attribute) rewrite.Folded {
	if strided.FoldCasts(op, nil) {
		return rewrite.InPlace(op)
	}
	load := LoadOp{op}
	elems := constantContents(load.Memref())
	if elems == nil || elems.Len() == 0 {
		return rewrite.Folded{}
	}
	if elems.IsSplat() {
		return rewrite.ToAttr(elems.At(0))
	}
	var offset int64
	for i, size := range elems.ShapedType().Shape() {
		index, ok := load.Map().Results()[i].Constant()
		if !ok || index < 0 || index >= size {
			return rewrite.Folded{}
		}
		offset = offset*size + index
	}
	return rewrite.ToAttr(elems.At(int(offset)))
}

// constantContents returns the integers or floats in a memref that is a constant global, or nil.
func constantContents(v *ir.Value) *ir.DenseAttr {
	get := v.DefiningOp()
	if memref.KindOf(get) != memref.KindGetGlobal || ir.Is[*ir.ComplexType](ir.ElemOrSelf(v.Type())) {
		return nil
	}
	table, name := get.NearestSymbolTable(), memref.GetGlobalOp{Operation: get}.Name().Root()
	if table == nil {
		return nil
	}
	// Only globals are looked at: other goroutines may be changing the functions beside them.
	for op := range table.Region(0).Ops() {
		if global := (memref.GlobalOp{Operation: op}); memref.KindOf(op) == memref.KindGlobal && global.SymName() == name {
			if elems, ok := global.InitialValue().(*ir.DenseAttr); ok && global.Constant() {
				return elems
			}
			break
		}
	}
	return nil
}

// dmaEffects gives the effects of a dma_start: it reads its source and its tag, and writes its destination.
func dmaEffects(op *ir.Operation, dst []rewrite.Effect) []rewrite.Effect {
	next := 0
	for i, kind := range [...]ir.EffectKind{ir.ReadEffect, ir.WriteEffect, ir.ReadEffect} {
		dst = append(dst, rewrite.Effect{Kind: kind, Value: op.Operand(next)})
		next += 1 + numInputs(op.Attr(dmaMapNames[i]).(*ir.AffineMap))
	}
	return dst
}
