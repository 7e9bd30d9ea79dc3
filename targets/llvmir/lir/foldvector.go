package lir

import "slices"

func (c *Context) lane(i uint64) *Constant { return c.Int64(c.IntType(32), int64(i)) }

// isPastEnd reports whether index is known to be outside a vector of type t.
func isPastEnd(t *Type, index *Constant) bool {
	return index.isUndefined() || index.kind == ConstInt && !t.IsScalable() && (index.data != "" || index.bits >= t.n)
}

func (f folder) extractElement(vector, index *Constant) *Constant {
	t := vector.typ.elem
	switch {
	case vector.kind == ConstPoison || index.isUndefined():
		return f.Poison(t)
	case vector.kind == ConstUndef:
		return f.Undef(t)
	case isPastEnd(vector.typ, index):
		return f.Poison(t)
	case index.kind != ConstInt:
	case vector.op == GetElementPtr:
		operands := slices.Clone(vector.operands)
		for i, operand := range operands {
			if operand.typ.kind == VectorKind {
				operands[i] = f.extractElement(operand, index)
			}
		}
		return f.gep(vector.SourceType(), vector.Flags(), operands)
	case vector.op == InsertElement && vector.operands[2].kind == ConstInt:
		if vector.operands[2].bits == index.bits {
			return vector.operands[1]
		}
		return f.extractElement(vector.operands[0], index)
	default:
		if element := f.Element(vector, index.bits); element != nil {
			return element
		}
	}
	return f.Expr(ExtractElement, 0, t, vector, index)
}

func (f folder) insertElement(vector, element, index *Constant) *Constant {
	t := vector.typ
	switch {
	case vector.kind == ConstZero && element.IsZero() && !index.isUndefined():
		return vector
	case isPastEnd(t, index):
		return f.Poison(t)
	case index.kind == ConstInt:
		if folded := f.build(t, func(i uint64) *Constant {
			if i == index.bits {
				return element
			}
			return f.extractElement(vector, f.lane(i))
		}); folded != nil {
			return folded
		}
	}
	return f.Expr(InsertElement, 0, t, vector, element, index)
}

func (f folder) shuffle(t *Type, x, y *Constant, mask []int32) *Constant {
	if !slices.ContainsFunc(mask, func(i int32) bool { return i >= 0 }) {
		return f.Poison(t)
	}
	if !slices.ContainsFunc(mask, func(i int32) bool { return i != 0 }) {
		return f.Splat(t, f.extractElement(x, f.lane(0)))
	}
	if folded := f.build(t, func(i uint64) *Constant {
		switch pick, n := uint64(mask[i]), x.typ.n; {
		case pick < n:
			return f.extractElement(x, f.lane(pick))
		case pick < 2*n:
			return f.extractElement(y, f.lane(pick-n))
		}
		return f.Undef(t.elem)
	}); folded != nil {
		return folded
	}
	return f.Expr(ShuffleVector, 0, t, x, y, f.shuffleMask(mask, t.IsScalable()))
}

// shuffleMask returns a mask as the vector of i32 that text and bitcode hold.
// The mask of a scalable vector is all zero or all poison.
func (c *Context) shuffleMask(mask []int32, scalable bool) *Constant {
	i32 := c.IntType(32)
	lanes := make([]*Constant, len(mask))
	for i, pick := range mask {
		if pick < 0 {
			lanes[i] = c.Poison(i32)
		} else {
			lanes[i] = c.lane(uint64(pick))
		}
	}
	t := c.VectorType(i32, uint64(len(mask)), scalable)
	if scalable && len(mask) > 0 {
		return c.Splat(t, lanes[0])
	}
	return c.Aggregate(t, lanes)
}
