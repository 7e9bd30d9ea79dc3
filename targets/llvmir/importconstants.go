package llvmir

import (
	"errors"
	"fmt"
	"slices"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A constantPool is the run of operations at the start of a function or initializer that make its constants.
type constantPool struct {
	builder *ir.Builder
	state   ir.OpState
	block   *ir.Block
	last    *ir.Operation // of the run, or nil
	run     uint32        // counts the runs, from one

	pages []*[idPageSize]madeConstant // by the ID of a constant
	// positions holds the properties of an llvm.insertvalue at each index.
	positions []*ir.Properties
}

// A madeConstant is what a constant last became, in any run.
type madeConstant struct {
	value    *ir.Value
	run      uint32
	hasParts bool
	// These describe the one operation without operands that makes a leaf. Other constants have no properties.
	kind       llvm.Kind
	properties *ir.Properties
}

func (p *constantPool) reset(block *ir.Block) { p.block, p.last, p.run = block, nil, p.run+1 }

func (p *constantPool) entry(k *lir.Constant) *madeConstant {
	page := k.ID() / idPageSize
	if missing := page + 1 - len(p.pages); missing > 0 {
		p.pages = append(p.pages, make([]*[idPageSize]madeConstant, missing)...)
	}
	if p.pages[page] == nil {
		p.pages[page] = new([idPageSize]madeConstant)
	}
	return &p.pages[page][k.ID()%idPageSize]
}

// begin starts an operation with one result.
func (p *constantPool) begin(info *ir.OpInfo, t ir.Type, operands ...*ir.Value) *ir.OpState {
	s := &p.state
	s.Reset(info, ir.Location{})
	s.Types, s.Operands = append(s.Types, t), append(s.Operands, operands...)
	return s
}

// finish adds the operation that was begun to the run.
func (p *constantPool) finish() *ir.Value {
	if p.last == nil {
		p.builder.AtStart(p.block)
	} else {
		p.builder.After(p.last)
	}
	p.last = p.builder.Create(&p.state)
	return p.last.Result(0)
}

// Value returns what an operand of the instruction at hand has become. A constant is made on its first use, at the start
// of the function. Value leaves the state of [Importer.Begin] and the place of the builder alone.
func (im *Importer) Value(v lir.Value) *ir.Value {
	var imported *ir.Value
	switch v := v.(type) {
	case *lir.Instruction:
		imported = im.locals[v.Index()]
	case *lir.Constant:
		return im.constant(v)
	case *lir.Argument:
		imported = im.locals[v.Index()]
	default:
		return im.refuseValue(v, fmt.Errorf("the llvm dialect has no operands of type '%v'", im.Type(v.Type())))
	}
	if imported == nil {
		return im.refuseValue(v, errors.New("an operand is used before its definition"))
	}
	return imported
}

// refuseValue fails with err, and returns a stand-in for v.
func (im *Importer) refuseValue(v lir.Value, err error) *ir.Value {
	im.fail(err)
	return im.builder.Placeholder(im.Type(v.Type()), ir.Location{})
}

// imported returns what an argument or instruction of the body at hand has become, or nil if it is unreachable.
func (im *Importer) imported(v lir.Local) *ir.Value { return im.locals[v.Index()] }

func (im *Importer) constant(k *lir.Constant) *ir.Value {
	made := im.constants.entry(k)
	if made.run == im.constants.run && made.value != nil {
		return made.value
	}
	if im.tooDeep(im.depth) || im.err != nil {
		return im.refuseValue(k, im.ctx.Limits.Exceeded(ir.LimitNesting))
	}
	if made.properties == nil || made.hasParts {
		im.depth++
		made.hasParts = im.importParts(k)
		im.depth--
	}
	made.value, made.run = im.makeConstant(k, made), im.constants.run
	return made.value
}

// importParts makes what k consists of. Like mlir-translate it goes from last to first, and does so even where k then
// needs none of them. It reports whether k may have any.
func (im *Importer) importParts(k *lir.Constant) bool {
	parts := k.Operands()
	switch t := k.Type(); {
	case k.Kind() == lir.ConstBlockAddress || k.Kind() == lir.ConstSplat:
		return false
	case k.Op() == lir.ShuffleVector:
		parts = parts[:2]
	case k.Kind() != lir.ConstZero:
	case t.Kind() == lir.StructKind:
		for _, field := range slices.Backward(t.Members()) {
			im.constant(im.module.Context().Zero(field))
		}
	case t.At(0) != nil && t.Len() > 0:
		im.constant(im.module.Context().Zero(t.Elem()))
	}
	for _, part := range slices.Backward(parts) {
		im.constant(part)
	}
	return len(parts) > 0 || k.Kind() == lir.ConstZero
}

func (im *Importer) makeConstant(k *lir.Constant, made *madeConstant) *ir.Value {
	pool := &im.constants
	t := im.Type(k.Type())
	if made.properties != nil {
		pool.begin(im.info(made.kind), t).Properties = made.properties
		return pool.finish()
	}
	if kind, attr := im.leafConstant(k); kind != llvm.KindNone {
		if s := pool.begin(im.info(kind), t); attr != nil {
			s.SetSlot(0, attr)
		}
		value := pool.finish()
		made.kind, made.properties = kind, pool.last.Properties()
		return value
	}
	switch k.Kind() {
	case lir.ConstAggregate:
		return im.aggregate(k, t)
	case lir.ConstExpr:
		return im.expression(k, t)
	case lir.ConstSplat:
		return im.scalableSplat(k, t)
	case lir.ConstFloat:
		return im.doubleDouble(k, t)
	case lir.ConstNoCFI:
		return im.refuseValue(k, errors.New("unhandled constant: the llvm dialect has no no_cfi"))
	default:
		return im.refuseValue(k, errors.New("unhandled constant: the llvm dialect has no ptrauth(...)"))
	}
}

// leafConstant returns the operation without operands that makes k, or KindNone, and its one attribute, if any.
func (im *Importer) leafConstant(k *lir.Constant) (llvm.Kind, ir.Attribute) {
	if attr := im.constantAttr(k); attr != nil {
		return llvm.KindConstant, attr
	}
	switch k.Kind() {
	case lir.ConstZero:
		if k.Type().Kind() == lir.TokenKind {
			return llvm.KindNoneToken, nil
		}
		return llvm.KindZero, nil
	case lir.ConstUndef:
		return llvm.KindUndef, nil
	case lir.ConstPoison:
		return llvm.KindPoison, nil
	case lir.ConstGlobal:
		return llvm.KindAddressOf, im.symbol(k.Global())
	case lir.ConstDSOLocal:
		return llvm.KindDSOLocalEquivalent, im.symbol(k.Operands()[0].Global())
	case lir.ConstBlockAddress:
		function := im.symbol(&k.Block().Parent().Global)
		return llvm.KindBlockAddress, llvm.NewBlockAddressAttr(im.ctx, function, im.blockTag(k.Block()))
	}
	return llvm.KindNone, nil
}

// aggregate inserts the elements of k, one by one, into undef.
func (im *Importer) aggregate(k *lir.Constant, t ir.Type) *ir.Value {
	pool := &im.constants
	pool.begin(im.info(llvm.KindUndef), t)
	whole := pool.finish()
	for i, part := range k.Operands() {
		element := im.constant(part)
		if k.Type().Kind() == lir.VectorKind {
			pool.begin(im.info(llvm.KindConstant), im.ctx.Int(32)).SetSlot(llvm.SlotConstantValue, im.ctx.I32(int32(i)))
			index := pool.finish()
			pool.begin(im.info(llvm.KindInsertElement), t, whole, element, index)
			whole = pool.finish()
			continue
		}
		s := pool.begin(im.info(llvm.KindInsertValue), t, whole, element)
		if i < len(pool.positions) {
			s.Properties = pool.positions[i]
		} else {
			s.SetSlot(llvm.SlotInsertValuePosition, im.ctx.I64Array(int64(i)))
		}
		if whole = pool.finish(); i == len(pool.positions) {
			pool.positions = append(pool.positions, pool.last.Properties())
		}
	}
	return whole
}

// expression makes the operation that an instruction with the opcode of k would become.
func (im *Importer) expression(k *lir.Constant, t ir.Type) *ir.Value {
	kind, operands := kindsByOpcode[k.Op()], k.Operands()
	s := im.constants.begin(im.info(kind), t)
	switch k.Op() {
	case lir.GetElementPtr:
		if _, ok := k.InRange(); ok {
			im.dropped(nil, "inrange")
		}
		raw := addElementPointer(im, s, make([]int32, 0, 16), k.SourceType(), operands)
		im.describeElementPointer(s, k.SourceType(), k.Flags(), raw)
		return im.constants.finish()
	case lir.ShuffleVector:
		mask, ok := im.module.Context().MaskIndices(operands[2])
		if !ok {
			return im.refuseValue(k, errors.New("the mask of a shufflevector is too long, or not made of numbers"))
		}
		operands = operands[:2]
		s.SetSlot(llvm.SlotShuffleVectorMask, im.ctx.I32Array(mask...))
	default:
		im.setFlags(s, kind, k.Flags())
	}
	for _, operand := range operands {
		s.Operands = append(s.Operands, im.constant(operand))
	}
	return im.constants.finish()
}

// scalableSplat spells a splat as LLVM stores it: an element inserted into poison, and shuffled to every place.
func (im *Importer) scalableSplat(k *lir.Constant, t ir.Type) *ir.Value {
	if k.Type().Len() > uint64(im.ctx.Limits.Of(ir.LimitVectorLanes)) {
		return im.refuseValue(k, im.ctx.Limits.Exceeded(ir.LimitVectorLanes))
	}
	c, pool := im.module.Context(), &im.constants
	poison := im.constant(c.Poison(k.Type()))
	index := im.constant(c.Zero(c.IntType(64)))
	element := im.constant(k.Operands()[0])
	pool.begin(im.info(llvm.KindInsertElement), t, poison, element, index)
	inserted := pool.finish()
	mask := im.ctx.I32Array(make([]int32, k.Type().Len())...)
	pool.begin(im.info(llvm.KindShuffleVector), t, inserted, poison).SetSlot(llvm.SlotShuffleVectorMask, mask)
	return pool.finish()
}

// doubleDouble makes a ppc_fp128, which no attribute holds, from its two halves.
func (im *Importer) doubleDouble(k *lir.Constant, t ir.Type) *ir.Value {
	c, data := im.module.Context(), string(k.Int().AppendBytes(nil))
	if im.module.Layout.BigEndian { // LLVM folds the cast by way of an integer.
		data = data[8:] + data[:8]
	}
	halves := im.constant(c.Data(c.VectorType(c.FloatType(num.F64), 2, false), data))
	im.constants.begin(im.info(llvm.KindBitcast), t, halves)
	return im.constants.finish()
}
