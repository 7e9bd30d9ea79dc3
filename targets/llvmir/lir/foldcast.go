package lir

import (
	"math/big"

	"github.com/goir-dev/goir/internal/num"
)

// resizeOp returns the cast between two integer types.
func resizeOp(from, to *Type, signed bool) Opcode {
	switch {
	case from.Scalar().Width() > to.Scalar().Width():
		return Trunc
	case signed:
		return SExt
	}
	return ZExt
}

func (f folder) resize(x *Constant, t *Type, signed bool) *Constant {
	if x == nil {
		return nil
	}
	return f.cast(resizeOp(x.typ, t, signed), x, t)
}

func (f folder) cast(op Opcode, x *Constant, t *Type) *Constant {
	switch {
	case x.typ == t:
		return x
	case x.kind == ConstPoison:
		return f.Poison(t)
	case x.kind == ConstUndef && (op == ZExt || op == SExt || op == UIToFP || op == SIToFP):
		return f.Zero(t)
	case x.kind == ConstUndef:
		return f.Undef(t)
	case x.IsZero() && op != AddrSpaceCast && t.kind != AMXKind:
		return f.Zero(t)
	}
	var folded *Constant
	sameLength := x.typ.kind == VectorKind && t.kind == VectorKind && x.typ.n == t.n
	switch {
	case x.kind == ConstExpr:
		if folded = f.castExpr(op, x, t); folded == nil && sameLength && f.layout != nil {
			folded = f.build(t, func(i uint64) *Constant { return f.cast(op, f.extractElement(x, f.lane(i)), t.elem) })
		}
	case sameLength:
		folded = f.lanes(t, x, x, func(a, _ *Constant) *Constant { return f.cast(op, a, t.elem) })
	case op == BitCast && f.layout == nil:
		folded = f.plainBitCast(x, t)
	case op == BitCast:
		folded = f.reinterpret(x, t)
	case x.kind <= ConstFloat:
		folded = f.convert(op, x, t)
	}
	if folded == nil && (op == Trunc || op >= PtrToInt) {
		return f.Expr(op, 0, t, x)
	}
	return folded
}

// convert casts a number.
func (f folder) convert(op Opcode, x *Constant, t *Type) *Constant {
	switch op {
	case Trunc, ZExt, SExt:
		return f.Int(x.Int().Resize(t.Width(), op == SExt))
	case FPTrunc, FPExt:
		return f.Float(x.Float().Convert(t.Format()))
	case UIToFP, SIToFP:
		return f.Float(num.FloatFromInt(t.Format(), x.Int(), op == SIToFP))
	case FPToUI, FPToSI:
		if v, fits := x.Float().Int(t.Width(), op == FPToSI); fits {
			return f.Int(v)
		}
		return f.Poison(t)
	}
	return nil
}

// castExpr casts an expression, if the two collapse.
func (f folder) castExpr(op Opcode, x *Constant, t *Type) *Constant {
	inner := x.operands[0]
	switch toInt := op == PtrToInt || op == PtrToAddr; {
	case op == x.op && (op == Trunc || op == BitCast || op == AddrSpaceCast):
		return f.cast(op, inner, t)
	case op == Trunc && x.op == PtrToInt:
		return f.cast(PtrToInt, inner, t)
	case f.layout == nil:
	case op == IntToPtr && x.op == PtrToInt:
		if inner.typ == t && x.typ.Scalar().Width() >= f.layout.PointerWidth(t.AddrSpace()) {
			return inner
		}
	case toInt && x.op == IntToPtr:
		width := f.layout.PointerWidth(x.typ.AddrSpace())
		if op == PtrToAddr {
			width = f.layout.IndexWidth(x.typ.AddrSpace())
		}
		if min(inner.typ.Scalar().Width(), t.Scalar().Width()) > width {
			inner = f.resize(inner, f.WithScalar(t, f.IntType(width)), false)
		}
		return f.resize(inner, t, false)
	case toInt && x.op == GetElementPtr && t.kind == IntKind:
		if base, offset := f.stripOffsets(x, 0); base.IsZero() {
			return f.resize(f.Int(offset), t, false)
		}
		// The address p + (0 - v) is p - v.
		if index := x.operands[len(x.operands)-1]; len(x.operands) == 2 && x.SourceType().IsInt(8) &&
			index.op == Sub && index.operands[0].IsZero() && index.typ.IsInt(f.layout.IndexWidth(x.typ.AddrSpace())) {
			return f.resize(f.binary(Sub, 0, f.cast(op, inner, index.typ), index.operands[1]), t, false)
		}
	}
	return nil
}

// maxRegroupedWidth bounds the integers that a bitcast splits or joins, which
// takes quadratic time.
const maxRegroupedWidth = 1 << 14

// reinterpret folds a bitcast between numbers and fixed vectors of them.
func (f folder) reinterpret(x *Constant, t *Type) *Constant {
	from, to := x.typ.Scalar(), t.Scalar()
	switch {
	case x.typ.IsScalable() || to.kind != IntKind && to.kind != FloatKind || from.kind != IntKind && from.kind != FloatKind:
		return nil
	case max(from.Width(), to.Width()) > maxRegroupedWidth:
		return nil
	case x.typ.kind != VectorKind && t.kind != VectorKind:
		if from == f.FloatType(num.PPCF128) || to == f.FloatType(num.PPCF128) {
			return nil // its halves are ordered by the target
		}
		return f.fromBits(t, x.Int())
	}
	lanes := []*Constant{x}
	if x.typ.kind == VectorKind {
		lanes = make([]*Constant, x.typ.n)
		for i := range lanes {
			if lanes[i] = f.Element(x, uint64(i)); lanes[i].kind > ConstFloat && !lanes[i].isUndefined() {
				return nil
			}
		}
	}
	if t.kind != VectorKind {
		return f.fromBits(t, f.gather(lanes, 0, t.Width()))
	}
	return f.build(t, func(i uint64) *Constant {
		start := int(i) * to.Width()
		if lane := lanes[start/from.Width()]; lane.isUndefined() && to.Width() < from.Width() {
			return f.Undef(to)
		}
		return f.fromBits(to, f.gather(lanes, start, to.Width()))
	})
}

func (f folder) fromBits(t *Type, bits num.Int) *Constant {
	if t.kind == FloatKind {
		return f.Float(num.FloatFromBits(t.Format(), bits))
	}
	return f.Int(bits)
}

// gather reads width bits from lanes laid out in memory, start bits in. An
// undefined lane counts as zero.
func (f folder) gather(lanes []*Constant, start, width int) num.Int {
	size := lanes[0].typ.Width()
	first, last := start/size, (start+width-1)/size
	covered := new(big.Int)
	for i := range last - first + 1 {
		lane := lanes[last-i]
		if f.layout.BigEndian {
			lane = lanes[first+i]
		}
		covered.Or(covered.Lsh(covered, uint(size)), lane.Int().Big(false))
	}
	skip := start - first*size
	if f.layout.BigEndian {
		skip = (last+1)*size - start - width
	}
	return num.FromBig(width, covered.Rsh(covered, uint(skip)))
}
