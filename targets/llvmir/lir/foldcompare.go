package lir

// outcomes is a set of the ways in which two values can compare. It has the
// bits of a float predicate.
type outcomes uint8

const (
	equal outcomes = 1 << iota
	greater
	less
	unordered

	anyOrder = equal | greater | less
)

// accepts returns the outcomes for which p holds.
func (p Predicate) accepts() outcomes {
	switch {
	case p < IntEQ:
		return outcomes(p)
	case p == IntEQ:
		return equal
	case p == IntNE:
		return greater | less
	}
	return [...]outcomes{greater, greater | equal, less, less | equal}[(p-IntUGT)%4]
}

func (p Predicate) isSigned() bool { return p >= IntSGT }

func outcomeOf(order int) outcomes { return [...]outcomes{less, equal, greater}[order+1] }

func (o outcomes) swapped() outcomes { return o&^(greater|less) | o&greater<<1 | o&less>>1 }

func (f folder) compare(p Predicate, x, y *Constant) *Constant {
	t := f.WithScalar(x.typ, f.IntType(1))
	accepted := p.accepts()
	var possible outcomes
	switch {
	case x.isSubnormal() || y.isSubnormal():
		return nil // the function may flush them to zero
	case p == FloatFalse || p == FloatTrue:
		possible = equal
	case x.kind == ConstPoison || y.kind == ConstPoison:
		return f.Poison(t)
	case x.kind == ConstUndef || y.kind == ConstUndef:
		if p == IntEQ || p == IntNE || p > IntNE && x == y {
			return f.Undef(t)
		}
		if possible = equal; p < IntEQ {
			possible = unordered
		}
	case t.kind == VectorKind:
		return f.lanes(t, x, y, func(a, b *Constant) *Constant { return f.compare(p, a, b) })
	case x.kind == ConstFloat && y.kind == ConstFloat:
		possible = unordered
		if order, ordered := x.Float().Cmp(y.Float()); ordered {
			possible = outcomeOf(order)
		}
	case p < IntEQ && x == y:
		possible = equal | unordered
	case p < IntEQ:
		return nil
	default:
		possible = f.relate(x, y, p) & f.relate(y, x, p).swapped()
	}
	switch {
	case possible&accepted == 0 || possible&^accepted == 0:
		return f.Splat(t, f.Bool(possible&accepted != 0))
	case x.typ == t && p == IntNE:
		return f.binary(Xor, 0, x, y)
	case x.typ == t && p == IntEQ && y.kind == ConstInt:
		return f.binary(Xor, 0, x, f.binary(Xor, 0, y, f.Bool(true)))
	case x.typ == t && p == IntEQ:
		return f.binary(Xor, 0, f.binary(Xor, 0, x, f.Bool(true)), y)
	}
	return nil
}

func (k *Constant) isSubnormal() bool { return k.kind == ConstFloat && k.Float().IsSubnormal() }

// relate returns how two integers or pointers can compare under p, as far as
// the form of x tells.
func (f folder) relate(x, y *Constant, p Predicate) outcomes {
	signed := p.isSigned()
	switch {
	case x == y:
		return equal
	case x.kind == ConstInt && y.kind == ConstInt:
		return outcomeOf(x.Int().Cmp(y.Int(), signed))
	case x.op == IntToPtr && (y.IsZero() || y.op == IntToPtr):
		t := f.IntType(f.layout.PointerWidth(x.typ.AddrSpace()))
		if a, b := f.cast(PtrToInt, x, t), f.cast(PtrToInt, y, t); a.depth < x.depth && b.depth <= y.depth {
			return f.relate(a, b, p) & f.relate(b, a, p).swapped()
		}
	case x.op == PtrToInt && x.typ.IsInt(f.layout.PointerWidth(x.operands[0].typ.AddrSpace())):
		if ptr := x.operands[0]; y.IsZero() {
			return f.relate(ptr, f.Zero(ptr.typ), p)
		} else if y.op == PtrToInt && y.operands[0].typ == ptr.typ {
			return f.relate(ptr, y.operands[0], p)
		}
	case signed:
		return anyOrder
	case x.typ.kind == PointerKind:
		return f.relatePointers(x, y, p == IntEQ || p == IntNE)
	}
	if y.IsZero() && !signed {
		return greater | equal
	}
	return anyOrder
}

func (f folder) relatePointers(x, y *Constant, onlyEquality bool) outcomes {
	required := InBounds
	if onlyEquality {
		required = 0
	}
	a, i := f.stripOffsets(x, required)
	b, j := f.stripOffsets(y, required)
	switch {
	case a == b:
		return outcomeOf(i.Cmp(j, true))
	case y.IsZero():
		g := x.Global()
		if x.op == GetElementPtr && x.Flags()&InBounds != 0 {
			g = x.operands[0].Global()
		}
		if g != nil && g.Linkage != ExternWeak && g.alias == nil && g.AddrSpace() == 0 || x.kind == ConstBlockAddress {
			return greater
		}
		return greater | equal
	case x.kind == ConstBlockAddress && (y.kind == ConstGlobal || y.kind == ConstBlockAddress && x.operands[0] != y.operands[0]),
		f.hasOwnAddress(x.Global()) && f.hasOwnAddress(y.Global()):
		if onlyEquality {
			return greater | less
		}
	}
	return anyOrder
}

// hasOwnAddress reports whether no other global can be at the address of g.
func (f folder) hasOwnAddress(g *Global) bool {
	if g == nil || g.alias != nil || g.UnnamedAddr == GlobalUnnamedAddr {
		return false
	}
	switch g.Linkage {
	case Weak, LinkOnce, Common, ExternWeak:
		return false
	}
	return g.variable == nil || f.layout.IsSized(g.valueType) && f.layout.BitSize(g.valueType) != 0
}

// choose folds a select.
func (f folder) choose(cond, x, y *Constant) *Constant {
	if v, ok := f.uniformInt(cond); ok {
		if v.IsZero() {
			return y
		}
		return x
	}
	if cond.kind == ConstAggregate {
		if folded := f.build(x.typ, func(i uint64) *Constant {
			return f.choose(cond.operands[i], f.extractElement(x, f.lane(i)), f.extractElement(y, f.lane(i)))
		}); folded != nil {
			return folded
		}
	}
	switch {
	case cond.kind == ConstPoison:
		return f.Poison(x.typ)
	case cond.kind == ConstUndef && x.isUndefined():
		return x
	case cond.kind == ConstUndef, x == y, x.kind == ConstPoison:
		return y
	case y.kind == ConstPoison, y.kind == ConstUndef && x.cannotBePoison():
		return x
	case x.kind == ConstUndef && y.cannotBePoison():
		return y
	}
	return nil
}

func (k *Constant) cannotBePoison() bool {
	if k.typ.kind == StructKind || k.typ.kind == ArrayKind {
		return false
	}
	for _, operand := range k.operands {
		if operand.kind == ConstPoison || operand.kind == ConstExpr {
			return false
		}
	}
	return k.kind != ConstPoison && k.kind <= ConstGlobal && k.Global().AsAlias() == nil
}
