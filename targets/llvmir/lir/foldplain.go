package lir

import "slices"

// FoldedExpr is Expr with the folding that LLVM's readers apply, which knows nothing of the target. The operands must
// suit the opcode, and no vector may be too long to spell out.
func (c *Context) FoldedExpr(op Opcode, flags Flags, t *Type, operands ...*Constant) *Constant {
	switch f := (folder{Context: c}); op {
	case Add, Sub, Xor:
		return f.binary(op, flags, operands[0], operands[1])
	case ExtractElement:
		return f.extractElement(operands[0], operands[1])
	case InsertElement:
		return f.insertElement(operands[0], operands[1], operands[2])
	case ShuffleVector:
		if mask, ok := c.MaskIndices(operands[2]); ok {
			return f.shuffle(t, operands[0], operands[1], mask)
		}
	default:
		if folded := f.cast(op, operands[0], t); folded != nil {
			return folded
		}
	}
	return c.Expr(op, flags, t, operands...)
}

// FoldedGEP is GEPExpr with the folding of FoldedExpr.
func (c *Context) FoldedGEP(source *Type, flags Flags, inRange Range, operands ...*Constant) *Constant {
	ptr, indices := operands[0], operands[1:]
	t := gepType(c, ptr, indices)
	moves := slices.ContainsFunc(indices, func(k *Constant) bool { return !k.IsZero() && !k.isUndefined() })
	switch {
	case len(indices) == 0:
		return ptr
	case ptr.isUndefined() || !moves && inRange == Range{}:
		return c.Splat(t, ptr)
	case t.kind != VectorKind:
		return c.GEPExpr(source, flags, inRange, operands...)
	}
	// In a vector of addresses, the index of a field is a scalar and every other a vector.
	operands = slices.Clone(operands)
	outer := c.ArrayType(source, 0)
	for i := 1; i < len(operands) && outer != nil; i++ {
		if outer.kind != StructKind {
			operands[i] = c.Splat(c.WithScalar(t, operands[i].typ.Scalar()), operands[i])
		} else if field := c.SplatValue(operands[i]); field != nil {
			operands[i] = field
		}
		outer = outer.At(operands[i].bits)
	}
	return c.GEPExpr(source, flags, inRange, operands...)
}

// MaskIndices returns the mask of a shufflevector that k spells, with -1 for poison.
// It fails unless k is a vector of i32 that are known or undefined.
func (c *Context) MaskIndices(k *Constant) ([]int32, bool) {
	if k.typ.kind != VectorKind || !k.typ.elem.IsInt(32) || k.isTooLarge() {
		return nil, false
	}
	mask := make([]int32, k.typ.n)
	for i := range mask {
		switch lane := c.Element(k, uint64(i)); {
		case lane != nil && lane.isUndefined():
			mask[i] = -1
		case lane != nil && lane.kind == ConstInt && int32(lane.bits) >= 0:
			mask[i] = int32(lane.bits)
		default:
			return nil, false
		}
	}
	return mask, true
}

// plainBitCast folds a bitcast that changes the number of lanes, or has none, as far as byte order does not matter.
func (f folder) plainBitCast(x *Constant, t *Type) *Constant {
	lane := x
	if x.typ.kind == VectorKind {
		lane = f.SplatValue(x)
	}
	switch to := t.Scalar(); {
	case lane == nil || lane.kind > ConstFloat || to.kind != IntKind && to.kind != FloatKind:
		return nil
	case lane.Int().IsAllOnes():
		return f.Splat(t, f.fromBits(to, lane.Int().Resize(to.Width(), true)))
	case x.typ.kind == VectorKind:
		return nil
	case t.kind == VectorKind:
		return f.cast(BitCast, f.Splat(f.VectorType(x.typ, 1, false), x), t)
	}
	return f.reinterpret(x, t)
}
