package lir

import (
	"slices"

	"github.com/goir-dev/goir/internal/num"
)

// gep folds a getelementptr whose operands are the pointer and the indices.
// Where the offset is known, the result is in bytes from the innermost base.
func (f folder) gep(source *Type, flags Flags, operands []*Constant) *Constant {
	ptr, indices := operands[0], operands[1:]
	t := gepType(f.Context, ptr, indices)
	switch {
	case ptr.kind == ConstPoison:
		return f.Poison(t)
	case ptr.kind == ConstUndef:
		return f.Undef(t)
	case !slices.ContainsFunc(indices, func(k *Constant) bool { return !k.IsZero() && !k.isUndefined() }):
		return f.Splat(t, ptr)
	case f.layout == nil || !f.layout.IsSized(source):
		return f.GEPExpr(source, flags, Range{}, operands...)
	}
	width := f.layout.IndexWidth(t.AddrSpace())
	operands = f.normalizeIndices(source, operands, width)
	offset, known := f.offset(source, operands[1:], width)
	if !known || t.kind == VectorKind {
		return f.GEPExpr(source, flags, Range{}, operands...)
	}
	for ptr.op == GetElementPtr {
		flags &= ptr.Flags()
		inner, known := f.offset(ptr.SourceType(), ptr.operands[1:], width)
		if _, restricted := ptr.InRange(); !known || restricted {
			break
		}
		if flags&InBounds == 0 && offset.AddOverflows(inner, true) {
			flags &^= NUSW
		}
		ptr, offset = ptr.operands[0], offset.Add(inner)
	}
	return f.byteOffset(ptr, offset, flags)
}

// byteOffset returns ptr + offset, with the flags that can be proved added.
func (f folder) byteOffset(ptr *Constant, offset num.Int, flags Flags) *Constant {
	space := ptr.typ.AddrSpace()
	literal := ptr.op == IntToPtr && ptr.operands[0].kind == ConstInt
	if (literal || ptr.IsZero()) && !f.layout.IsNonIntegral(space) {
		address := num.FromUint64(f.layout.PointerWidth(space), 0)
		if literal {
			address = ptr.operands[0].Int().Resize(address.Width(), false)
		}
		low := address.Resize(offset.Width(), false) // the bits above the index do not move
		moved := low.Xor(low.Add(offset)).Resize(address.Width(), false)
		return f.cast(IntToPtr, f.Int(address.Xor(moved)), ptr.typ)
	}
	if offset.IsZero() {
		return ptr
	}
	if !offset.IsNegative() {
		if v := ptr.Global().AsVariable(); v != nil && v.Linkage != ExternWeak && f.layout.IsSized(v.valueType) &&
			offset.IsUint64() && offset.Uint64() <= f.layout.StoreSize(v.valueType) {
			flags |= InBounds | NUSW
		}
		if flags&NUSW != 0 {
			flags |= NUW
		}
	}
	return f.GEPExpr(f.IntType(8), flags, Range{}, ptr, f.Int(offset))
}

// normalizeIndices gives every index but those of struct fields the index width,
// or changes nothing if one cannot be cast.
func (f folder) normalizeIndices(source *Type, operands []*Constant, width int) []*Constant {
	result := slices.Clone(operands)
	t := f.ArrayType(source, 0)
	for i := 1; i < len(result) && t != nil; i++ {
		if t.kind == StructKind {
			field, _ := f.uniformInt(result[i])
			t = t.At(field.Uint64())
			continue
		}
		if result[i] = f.resize(result[i], f.WithScalar(result[i].typ, f.IntType(width)), true); result[i] == nil {
			return operands
		}
		t = t.At(0)
	}
	return result
}

// offset returns the bytes that indices add, if they are all integers.
func (f folder) offset(source *Type, indices []*Constant, width int) (num.Int, bool) {
	var sum uint64
	t := source
	for i, index := range indices {
		if index.kind != ConstInt {
			return num.Int{}, false
		}
		outer, v := t, uint64(index.Int().Int64())
		if i > 0 {
			if t = t.At(v); t == nil {
				return num.Int{}, false
			}
		}
		if i > 0 && outer.kind == StructKind {
			sum += f.layout.FieldOffset(outer, int(v))
		} else {
			sum += v * f.layout.AllocSize(t)
		}
	}
	return num.FromInt64(width, int64(sum)), true
}

// stripOffsets peels from ptr the getelementptrs that have known offsets and
// the required flags.
func (f folder) stripOffsets(ptr *Constant, required Flags) (base *Constant, offset num.Int) {
	offset = num.FromUint64(f.layout.IndexWidth(ptr.typ.AddrSpace()), 0)
	for ptr.op == GetElementPtr && ptr.Flags()&required == required {
		step, known := f.offset(ptr.SourceType(), ptr.operands[1:], offset.Width())
		if !known {
			break
		}
		ptr, offset = ptr.operands[0], offset.Add(step)
	}
	return ptr, offset
}

// globalOffset returns the global and the offset whose sum the integer k is, or nil.
func (f folder) globalOffset(k *Constant) (*Global, num.Int) {
	if k.op != PtrToInt && k.op != PtrToAddr {
		return nil, num.Int{}
	}
	base, offset := f.stripOffsets(k.operands[0], 0)
	if base.kind == ConstDSOLocal {
		base = base.operands[0]
	}
	return base.Global(), offset
}
