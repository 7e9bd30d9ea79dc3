package bitcode

import "github.com/goir-dev/goir/targets/llvmir/lir"

// instruction appends the instruction of the current record, and returns the ID of its type.
func (d *decoder) instruction() typeID {
	switch b := d.builder; d.in.Code {
	case funcUnary:
		x, t := d.popTyped()
		d.below(d.pop(), 1, "unary operator")
		b.FNeg(x)
		d.popFlags()
		return t
	case funcBinary:
		x, t := d.popTyped()
		y := d.popValue(x.Type())
		b.Binary(d.binaryOperator(d.pop(), x.Type()), 0, x, y)
		d.popFlags()
		return t
	case funcCast:
		return d.cast()
	case funcCmp, funcOldCmp:
		x := d.popAny()
		y := d.popValue(x.Type())
		b.Cmp(d.predicateOf(d.pop(), x.Type()), x, y)
		d.popFlags()
		return noType
	case funcSelect, funcOldSelect:
		return d.choice()
	case funcGEP, funcOldGEP, funcOldInBoundsGEP:
		return d.gep()
	case funcPhi:
		return d.phi()
	case funcFreeze:
		x, t := d.popTyped()
		b.Freeze(x)
		return t
	case funcVAArg:
		list, t := d.popValue(d.typeOf(d.popType())), d.popType()
		b.VAArg(list, d.typeOf(t))
		return t
	case funcExtractValue, funcInsertValue:
		return d.aggregateAccess()
	case funcExtractElement, funcInsertElement, funcShuffle:
		return d.vectorAccess()
	case funcAlloca:
		return d.alloca()
	case funcLoad, funcAtomicLoad:
		return d.load()
	case funcStore, funcAtomicStore, funcOldStore, funcOldAtomicStore:
		d.store()
	case funcCmpXchg, funcOldCmpXchg:
		return d.cmpXchg()
	case funcAtomicRMW, funcOldAtomicRMW:
		return d.atomicRMW()
	case funcFence:
		d.popAtomic(b.Fence(lir.NotAtomic))
	case funcCall:
		return d.call()
	case funcInvoke:
		return d.invoke()
	case funcCallBr:
		return d.callBr()
	case funcLandingPad, funcOldLandingPad:
		return d.landingPad()
	default:
		d.control()
	}
	return noType
}

// popFlags gives the instruction that was just made its flags, if the record has any.
func (d *decoder) popFlags() {
	if len(d.rest) == 0 {
		return
	}
	if in := d.builder.Block().Last(); in.TakesFastMath() {
		in.Flags = fastMathOf(d.pop())
	} else {
		in.Flags = flagsOf(in.Op(), d.pop())
	}
}

func (d *decoder) cast() typeID {
	x, id, op := d.popAny(), d.popType(), d.popCastOperator()
	t := d.typeOf(id)
	if op == lir.BitCast && crossesAddrSpaces(x.Type(), t) {
		x, op = d.builder.Cast(lir.PtrToInt, 0, x, d.ctx.WithScalar(t, d.ctx.IntType(64))), lir.IntToPtr
		d.instructions = append(d.instructions, d.builder.Block().Last())
	}
	d.builder.Cast(op, 0, x, t)
	d.popFlags()
	return id
}

func (d *decoder) choice() typeID {
	x, t := d.popTyped()
	y := d.popValue(x.Type())
	if d.in.Code == funcOldSelect {
		d.builder.Select(d.popValue(d.ctx.IntType(1)), x, y)
	} else {
		d.builder.Select(d.popAny(), x, y)
	}
	d.popFlags()
	return t
}

func (d *decoder) gep() typeID {
	flags, source := flagIf(d.in.Code == funcOldInBoundsGEP, lir.InBounds), noType
	if d.in.Code == funcGEP {
		flags, source = gepFlagsOf(d.pop()), d.popType()
	}
	ptr, ptrType := d.popTyped()
	if source == noType {
		source = d.pointee(d.scalarOf(ptrType, ptr.Type()))
	}
	for d.values = append(d.values[:0], ptr); len(d.rest) > 0; {
		d.values = append(d.values, d.popAny())
	}
	t := wrapType(d.indexedType(d.typeOf(source), source, d.values))
	if d.builder.GEP(d.typeOf(source), flags, ptr, d.values[1:]...).Type().Kind() == lir.VectorKind {
		return wrapType(t)
	}
	return t
}

func (d *decoder) phi() typeID {
	id := d.popType()
	t, edges := d.typeOf(id), len(d.rest)/2
	phi := d.builder.Phi(t, edges)
	var expanded map[*lir.Block]lir.Value // edges from one block must have the same value
	for i := range edges {
		operand, from := d.pop(), d.popBlock()
		if d.version > 0 {
			operand = uint64(uint32(d.numValues() - uint64(unsigned(operand))))
		}
		switch {
		case operand >= d.numValues():
			d.laterOperands = append(d.laterOperands, laterOperand{phi, 2 * i, operand})
			phi.AddIncoming(phi, from)
		case d.entry(operand).value != nil:
			phi.AddIncoming(d.value(operand, t), from)
		default:
			if expanded == nil {
				expanded = map[*lir.Block]lir.Value{}
			}
			if expanded[from] == nil {
				expanded[from] = d.expandOnEdge(operand, from)
			}
			phi.AddIncoming(expanded[from], from)
		}
	}
	d.popFlags()
	return id
}

func (d *decoder) aggregateAccess() typeID {
	aggregate, id := d.popTyped()
	var element lir.Value
	if d.in.Code == funcInsertValue {
		element = d.popAny()
	}
	t, partID := aggregate.Type(), id
	for d.path = d.path[:0]; len(d.path) == 0 || len(d.rest) > 0; {
		i := d.pop()
		if t.Kind() == lir.VectorKind || i >= min(t.Len(), 1<<32) {
			d.failf("%s has no part %d", typeString(t), i)
		}
		t, partID = d.partAt(t, partID, i)
		d.path = append(d.path, int32(i))
	}
	if element == nil {
		d.builder.ExtractValue(aggregate, d.path...)
		return partID
	}
	d.builder.InsertValue(aggregate, element, d.path...)
	return id
}

func (d *decoder) vectorAccess() typeID {
	vector, id := d.popTyped()
	t := vector.Type()
	if t.Kind() != lir.VectorKind {
		d.failf("%s is not a vector", typeString(t))
	}
	switch d.in.Code {
	case funcExtractElement:
		d.builder.ExtractElement(vector, d.popAny())
		return d.part(id, 0)
	case funcInsertElement:
		d.builder.InsertElement(vector, d.popValue(t.Elem()), d.popAny())
	default:
		other := d.popValue(t)
		d.builder.ShuffleVector(vector, other, d.maskOf(vector, other, d.popAny()))
	}
	return id
}
