package bitcode

import "github.com/goir-dev/goir/targets/llvmir/lir"

// The checks here are those that building and folding rely on. The verifier does the rest.

func (d *decoder) checkType(v lir.Value, t *lir.Type) { d.checkSame(v.Type(), t) }

func (d *decoder) checkSame(actual, expected *lir.Type) {
	if actual != expected {
		d.failf("a value has type %s where %s is expected", typeString(actual), typeString(expected))
	}
}

func (d *decoder) checkSized(t *lir.Type) {
	if kind := t.Kind(); kind != lir.IntKind && kind != lir.PointerKind && !d.module.Layout.IsSized(t) {
		d.failf("memory cannot hold the unsized type %s", typeString(t))
	}
}

// sameShape reports whether two types are both no vectors, or vectors of one length.
func sameShape(a, b *lir.Type) bool {
	if a.Kind() != lir.VectorKind || b.Kind() != lir.VectorKind {
		return a.Kind() != lir.VectorKind && b.Kind() != lir.VectorKind
	}
	return a.Len() == b.Len() && a.IsScalable() == b.IsScalable()
}

// crossesAddrSpaces reports whether a bitcast is of the old kind that could change the address space.
func crossesAddrSpaces(from, to *lir.Type) bool {
	return from.Scalar().Kind() == lir.PointerKind && to.Scalar().Kind() == lir.PointerKind &&
		from.AddrSpace() != to.AddrSpace() && sameShape(from, to)
}

// checkCast checks the casts that constants can have.
func (d *decoder) checkCast(op lir.Opcode, from, to *lir.Type) {
	converts := func(a, b lir.TypeKind) bool {
		return from.Scalar().Kind() == a && to.Scalar().Kind() == b && sameShape(from, to)
	}
	isNumeric := func(t *lir.Type) bool {
		return t.Scalar().Kind() == lir.IntKind || t.Scalar().Kind() == lir.FloatKind
	}
	valid := true
	switch layout := d.module.Layout; op {
	case lir.Trunc:
		valid = converts(lir.IntKind, lir.IntKind) && from.Scalar().Width() > to.Scalar().Width()
	case lir.PtrToInt, lir.PtrToAddr:
		valid = converts(lir.PointerKind, lir.IntKind)
	case lir.IntToPtr:
		valid = converts(lir.IntKind, lir.PointerKind)
	case lir.AddrSpaceCast:
		valid = crossesAddrSpaces(from, to)
	case lir.BitCast:
		isSingle := func(t *lir.Type) bool { return t.Kind() != lir.VectorKind || t.Len() == 1 && !t.IsScalable() }
		valid = from == to || from.Scalar() == to.Scalar() && isSingle(from) && isSingle(to) ||
			isNumeric(from) && (isNumeric(to) || to.Kind() == lir.AMXKind) &&
				from.IsScalable() == to.IsScalable() && layout.BitSize(from) == layout.BitSize(to)
	}
	if !valid {
		d.failf("'%s' cannot convert %s to %s", op, typeString(from), typeString(to))
	}
}

func (d *decoder) checkLane(vector, index lir.Value) {
	if vector.Type().Kind() != lir.VectorKind || index.Type().Kind() != lir.IntKind {
		d.failf("%s cannot pick an element of %s", typeString(index.Type()), typeString(vector.Type()))
	}
}

// maskOf checks the operands of a shufflevector, and returns its mask.
func (d *decoder) maskOf(x, y, mask lir.Value) []int32 {
	d.checkType(y, x.Type())
	k, ok := mask.(*lir.Constant)
	if ok && x.Type().Kind() == lir.VectorKind && x.Type().IsScalable() == k.Type().IsScalable() {
		d.spend(k.Type().Len() / 64)
		if indices, ok := d.ctx.MaskIndices(k); ok {
			return indices
		}
	}
	d.failf("a shufflevector has invalid operands")
	return nil
}

// partAt returns field or element i of t, whose ID is given, and the ID of that.
func (d *decoder) partAt(t *lir.Type, id typeID, i uint64) (*lir.Type, typeID) {
	part := t.At(i)
	if part == nil {
		d.failf("%s has no part %d", typeString(t), i)
	} else if t.Kind() != lir.StructKind {
		i = 0
	}
	return part, d.part(id, i)
}

// indexedType checks the pointer and the indices of a getelementptr, and returns the ID of the type that they reach.
func (d *decoder) indexedType(t *lir.Type, id typeID, operands []lir.Value) typeID {
	shape := operands[0].Type()
	if shape.Scalar().Kind() != lir.PointerKind {
		d.failf("a getelementptr needs a pointer, not %s", typeString(shape))
	}
	for i, index := range operands[1:] {
		indexType := index.Type()
		if shape.Kind() != lir.VectorKind {
			shape = indexType
		}
		fits := indexType.Kind() != lir.VectorKind || sameShape(shape, indexType)
		if !fits || indexType.Scalar().Kind() != lir.IntKind {
			d.failf("a getelementptr cannot have an index of type %s", typeString(indexType))
		}
		if i > 0 {
			t, id = d.partAt(t, id, d.fieldNumber(t, index))
		}
	}
	return id
}

// fieldNumber returns the value of an index into t if that is a struct, and otherwise zero.
func (d *decoder) fieldNumber(t *lir.Type, index lir.Value) uint64 {
	if t.Kind() != lir.StructKind {
		return 0
	}
	k, _ := index.(*lir.Constant)
	if k != nil && k.Type().Kind() == lir.VectorKind {
		k = d.ctx.SplatValue(k)
	}
	if k == nil || k.Kind() != lir.ConstInt || !k.Type().IsInt(32) {
		d.failf("the index of a field must be a constant i32")
	}
	return k.Int().Uint64()
}
