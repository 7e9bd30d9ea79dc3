package bitcode

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// recordOf returns the record of a compound constant.
func (d *decoder) recordOf(id uint64) *constantRecord {
	if id < uint64(len(d.globals)) {
		return &d.records[d.globals[id].raw-1]
	}
	return &d.localRecords[d.entry(id).raw-1]
}

// isExpression reports whether LLVM 22 still has constant expressions of this kind.
func (d *decoder) isExpression(k *constantRecord) bool {
	switch k.op {
	case lir.Add, lir.Sub, lir.Xor, lir.Trunc, lir.PtrToInt, lir.PtrToAddr, lir.IntToPtr, lir.BitCast,
		lir.AddrSpaceCast, lir.ExtractElement, lir.InsertElement, lir.ShuffleVector:
		return true
	case lir.GetElementPtr:
		return !d.module.Layout.IsScalable(k.source)
	}
	return false
}

// resolve makes value id if it can be a constant, and returns its depth. The others are left for expand.
func (d *decoder) resolve(id uint64, depth int) int {
	entry := d.entry(id)
	if entry.raw == 0 {
		return 0
	}
	k := d.recordOf(id)
	if k.depth < 0 {
		d.failf("constant %d contains itself", id)
	} else if k.depth > 0 {
		return k.depth
	}
	k.depth = -1
	deepest := 0
	for _, operand := range k.operands {
		d.within(ir.LimitNesting, uint64(depth))
		deepest = max(deepest, d.resolve(operand, depth+1))
	}
	k.depth = deepest + 1
	d.within(ir.LimitNesting, uint64(deepest))
	if k.kind == lir.ConstExpr && !d.isExpression(k) {
		return k.depth
	}
	d.constants = d.constants[:0]
	for _, operand := range k.operands {
		constant, ok := d.entry(operand).value.(*lir.Constant)
		if !ok {
			return k.depth
		}
		d.constants = append(d.constants, constant)
	}
	entry.value = d.combine(k, d.constants)
	d.checkType(entry.value, k.typ)
	return k.depth
}

// combine returns the constant that k makes of its operands.
func (d *decoder) combine(k *constantRecord, operands []*lir.Constant) *lir.Constant {
	switch c := d.ctx; k.kind {
	case lir.ConstAggregate:
		for i, operand := range operands {
			d.checkType(operand, k.typ.At(uint64(i)))
		}
		return c.Aggregate(k.typ, operands)
	case lir.ConstExpr:
		return d.expression(k, operands)
	case lir.ConstPtrAuth:
		if len(operands) == 4 {
			operands = append(operands, c.Zero(c.PointerType(0)))
		}
		if operands[1].Kind() != lir.ConstInt || operands[2].Kind() != lir.ConstInt {
			d.failf("the key and the discriminator of a ptrauth must be integers")
		}
		return c.PtrAuth(operands[0], operands[1], operands[2], operands[3], operands[4])
	}
	switch g := operands[0].Global(); {
	case g == nil:
		d.failf("a constant needs a global as its operand")
	case k.kind == lir.ConstDSOLocal:
		return d.ctx.DSOLocalEquivalent(g)
	case k.kind == lir.ConstNoCFI:
		return d.ctx.NoCFI(g)
	}
	return d.ctx.BlockAddress(d.addressedBlock(operands[0].Global().AsFunction(), k.number))
}

func (d *decoder) expression(k *constantRecord, operands []*lir.Constant) *lir.Constant {
	d.values = d.values[:0]
	for _, operand := range operands {
		d.values = append(d.values, operand)
	}
	c, x := d.ctx, operands[0]
	if k.op == lir.BitCast && crossesAddrSpaces(x.Type(), k.typ) {
		address := c.FoldedExpr(lir.PtrToInt, 0, c.WithScalar(x.Type(), c.IntType(64)), x)
		return c.FoldedExpr(lir.IntToPtr, 0, k.typ, address)
	}
	if d.checkExpression(k, d.values); k.typ.Kind() == lir.VectorKind {
		d.spend(k.typ.Len())
	}
	if k.op == lir.GetElementPtr {
		return c.FoldedGEP(k.source, k.flags, k.inRange, operands...)
	}
	return c.FoldedExpr(k.op, k.flags, k.typ, operands...)
}

// checkExpression checks the types in an expression, which folding would hide from the verifier.
func (d *decoder) checkExpression(k *constantRecord, operands []lir.Value) {
	x := operands[0]
	switch op := k.op; {
	case op.IsBinary():
		d.checkType(x, k.typ)
		d.checkType(operands[1], k.typ)
	case op.IsCast():
		d.checkCast(op, x.Type(), k.typ)
	case op == lir.GetElementPtr:
		d.indexedType(k.source, noType, operands)
	case op == lir.ExtractElement:
		d.checkLane(x, operands[1])
		d.checkSame(x.Type().Elem(), k.typ)
	case op == lir.InsertElement:
		d.checkLane(x, operands[2])
		d.checkType(x, k.typ)
		d.checkType(operands[1], k.typ.Elem())
	case op == lir.ShuffleVector:
		d.maskOf(x, operands[1], operands[2])
		d.checkSame(d.ctx.WithScalar(operands[2].Type(), x.Type().Elem()), k.typ)
	}
}

// constantAt returns value id where only a constant will do.
func (d *decoder) constantAt(id uint64) *lir.Constant {
	k, ok := d.entry(id).value.(*lir.Constant)
	if !ok {
		d.failNoConstant(id)
	}
	return k
}

func (d *decoder) failNoConstant(id uint64) {
	if d.entry(id).raw != 0 {
		k := d.recordOf(id)
		if k.kind == lir.ConstExpr && !d.isExpression(k) {
			d.failf("LLVM no longer has the constant expression '%s', and no instruction can stand here", k.op)
		}
		for _, operand := range k.operands {
			d.constantAt(operand)
		}
	}
	d.failf("value %d is not a constant", id)
}

// expand appends instructions for a constant of a kind that LLVM no longer has, as it does at each use of one.
func (d *decoder) expand(id uint64, done map[uint64]lir.Value) lir.Value {
	if v := d.entry(id).value; v != nil {
		return v
	} else if v = done[id]; v != nil {
		return v
	}
	k := d.recordOf(id)
	if d.fn == nil || d.builder.Block() == nil || k.kind != lir.ConstExpr && k.kind != lir.ConstAggregate {
		d.failNoConstant(id)
	}
	d.spend(uint64(len(k.operands)))
	operands := make([]lir.Value, len(k.operands))
	for i, operand := range k.operands {
		operands[i] = d.expand(operand, done)
	}
	var v lir.Value
	if k.kind == lir.ConstAggregate {
		v = d.expandAggregate(k.typ, operands)
	} else {
		v = d.named(d.expandExpression(k, operands), "constexpr")
	}
	d.checkType(v, k.typ)
	done[id] = v
	return v
}

func (d *decoder) named(v lir.Value, name string) lir.Value {
	local, ok := v.(lir.Local)
	if !ok {
		return v
	}
	if d.names == nil {
		d.names = map[string]struct{}{}
	}
	known := len(d.names)
	if d.names[name] = struct{}{}; d.namesClash || len(d.names) == known {
		d.namesClash = true
		d.fn.SetLocalName(local, name)
	} else {
		d.fn.SetUniqueLocalName(local, name)
	}
	return v
}

func (d *decoder) expandAggregate(t *lir.Type, elements []lir.Value) lir.Value {
	var v lir.Value = d.ctx.Poison(t)
	for i, element := range elements {
		if t.Kind() == lir.VectorKind {
			v = d.builder.InsertElement(v, element, d.ctx.Int64(d.ctx.IntType(32), int64(i)))
		} else {
			v = d.builder.InsertValue(v, element, int32(i))
		}
		d.named(v, "constexpr.ins")
	}
	return v
}

func (d *decoder) expandExpression(k *constantRecord, operands []lir.Value) lir.Value {
	d.checkExpression(k, operands)
	switch b, x := d.builder, operands[0]; k.op {
	case lir.FNeg:
		return b.FNeg(x)
	case lir.ICmp:
		return b.Cmp(d.predicateOf(k.number, x.Type()), x, operands[1])
	case lir.Select:
		return b.Select(x, operands[1], operands[2])
	case lir.GetElementPtr:
		return b.GEP(k.source, k.flags, x, operands[1:]...)
	case lir.ExtractElement:
		return b.ExtractElement(x, operands[1])
	case lir.InsertElement:
		return b.InsertElement(x, operands[1], operands[2])
	case lir.ShuffleVector:
		return b.ShuffleVector(x, operands[1], d.maskOf(x, operands[1], operands[2]))
	default:
		if k.op.IsCast() {
			return b.Cast(k.op, 0, x, k.typ)
		}
		return b.Binary(k.op, k.flags, x, operands[1])
	}
}

// edge is a way from one block to another.
type edge struct{ from, to *lir.Block }

// expandOnEdge is expand for the operand of a phi, whose instructions go into a block of their own on the edge.
func (d *decoder) expandOnEdge(id uint64, from *lir.Block) lir.Value {
	e := edge{from, d.builder.Block()}
	if d.edgeBlocks[e] == nil {
		if d.edgeBlocks == nil {
			d.edgeBlocks = map[edge]*lir.Block{}
		}
		d.edgeBlocks[e], d.splitEdges = d.fn.NewDetachedBlock(), append(d.splitEdges, e)
		d.named(d.edgeBlocks[e], "phi.constexpr")
	}
	d.builder.SetBlock(d.edgeBlocks[e])
	defer d.builder.SetBlock(e.to)
	return d.expand(id, map[uint64]lir.Value{})
}

// placeEdgeBlocks puts each block that expandOnEdge made on its edge, and before its successor.
func (d *decoder) placeEdgeBlocks() {
	before := map[*lir.Block][]*lir.Block{}
	for _, e := range d.splitEdges {
		middle := d.edgeBlocks[e]
		d.builder.SplitEdge(e.from, middle, e.to)
		before[e.to] = append(before[e.to], middle)
	}
	d.fn.Blocks = slices.Grow([]*lir.Block(nil), len(d.blocks)+len(d.splitEdges))
	for _, b := range d.blocks {
		d.fn.Blocks = append(append(d.fn.Blocks, before[b]...), b)
	}
	d.edgeBlocks, d.splitEdges = nil, nil
}
