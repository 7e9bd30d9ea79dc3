package bitcode

import (
	"encoding/binary"
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// constantBlock appends to the values of the module or of a body, and to their records.
func (d *decoder) constantBlock(values *[]valueEntry, records *[]constantRecord) {
	first := d.numValues()
	t, id := d.ctx.IntType(32), noType
	d.enter()
	const usualBits = 128 // for each constant
	*values = slices.Grow(*values, int(d.in.Remaining()/usualBits))
	*records = slices.Grow(*records, int(d.in.Remaining()/(2*usualBits)))
	for d.nextRecord() {
		if d.in.Code == constSetType {
			id = d.popType()
			if t = d.typeOf(id); !isFirstClass(t) || !isResult(t) {
				d.failf("there are no constants of type %s", typeString(t))
			}
			continue
		}
		entry := valueEntry{value: d.simpleConstant(t), typ: id}
		if entry.value == nil {
			*records = append(*records, d.compoundConstant(t))
			entry.raw = int32(len(*records))
		}
		*values = append(*values, entry)
	}
	for i := first; i < d.numValues(); i++ {
		d.resolve(i, 0)
	}
}

// expect fails unless a constant of the current record's kind can have type t.
func (d *decoder) expect(ok bool, t *lir.Type) {
	if !ok {
		d.failf("a constant with code %d cannot have type %s", d.in.Code, typeString(t))
	}
}

// simpleConstant returns the value of the current record, or nil if that is made of other values.
func (d *decoder) simpleConstant(t *lir.Type) lir.Value {
	switch c, scalar := d.ctx, t.Scalar(); d.in.Code {
	case constNull:
		d.expect(t.Kind() != lir.AMXKind, t)
		return c.Zero(t)
	case constUndef:
		return c.Undef(t)
	case constPoison:
		return c.Poison(t)
	case constInt, constWideInt:
		d.expect(scalar.Kind() == lir.IntKind, t)
		if scalar.Width() <= 64 {
			return d.splat(t, c.Int64(scalar, unsigned(d.pop())))
		}
		// Zig writes a wide number below 2^64 as a narrow one, and means zeros above it. LLVM 22 repeats its sign.
		d.within(ir.LimitIntegerWidth, uint64(scalar.Width()))
		d.spend(uint64(scalar.Width() / 64))
		return d.splat(t, c.Int(wideInt(scalar.Width(), d.need(1))))
	case constFloat:
		d.expect(scalar.Kind() == lir.FloatKind, t)
		return d.splat(t, c.Float(num.FloatFromBits(scalar.Format(), d.popFloatBits(scalar))))
	case constString, constCString, constData:
		return d.data(t)
	case constInlineAsm, constInlineAsm1, constInlineAsm2, constInlineAsm3:
		return d.inlineAsm()
	}
	return nil
}

func (d *decoder) splat(t *lir.Type, lane *lir.Constant) *lir.Constant {
	if t.Kind() == lir.VectorKind {
		d.within(ir.LimitVectorLanes, t.Len())
		d.spend(t.Len())
	}
	return d.ctx.Splat(t, lane)
}

func (d *decoder) popFloatBits(t *lir.Type) num.Int {
	first := d.pop()
	switch {
	case t.Format() == num.F80: // the top 64 bits come first
		return num.FromWords(80, first>>48, first<<16|d.pop()&0xFFFF)
	case t.Width() > 64:
		return num.FromWords(t.Width(), d.pop(), first)
	}
	return num.FromUint64(t.Width(), first)
}

func (d *decoder) data(t *lir.Type) *lir.Constant {
	n := uint64(len(d.rest)) + bit(d.in.Code == constCString)
	d.expect((t.Kind() == lir.ArrayKind || t.Kind() == lir.VectorKind) && !t.IsScalable() && t.Len() == n, t)
	size := lir.DataSize(t.Elem())
	d.expect(size == 1 || size > 1 && d.in.Code == constData, t)
	data := d.bytes[:0]
	for _, v := range d.rest {
		data = binary.LittleEndian.AppendUint64(data, v)[:len(data)+size]
	}
	d.bytes = append(data, 0)
	return d.ctx.Data(t, string(d.bytes[:int(n)*size]))
}

func (d *decoder) inlineAsm() *lir.InlineAsm {
	if d.in.Code == constInlineAsm {
		d.signatureOf(d.popType())
	}
	flags, text := d.pop(), textOf(d.popList(d.pop()))
	// Clang once wrote this marker for Objective-C with a comment sign that AArch64 does not have.
	if d.in.Code != constInlineAsm && strings.HasPrefix(text, "mov\tfp") &&
		strings.Contains(text, "objc_retainAutoreleaseReturnValue") {
		text = strings.Replace(text, "# marker", "; marker", 1)
	}
	asm := d.ctx.NewInlineAsm(text, textOf(d.popList(d.pop())))
	asm.SideEffect, asm.AlignStack, asm.Intel, asm.Unwinds = flags&1 != 0, flags&2 != 0, flags&4 != 0, flags&8 != 0
	return asm
}

// constantRecord is a constant that is made of other values, which may come later.
type constantRecord struct {
	kind     lir.ConstKind
	op       lir.Opcode // of an expression
	flags    lir.Flags
	typ      *lir.Type
	source   *lir.Type // of a getelementptr
	inRange  lir.Range
	number   uint64 // a predicate, or the block of a blockaddress
	operands []uint64
	depth    int // zero until it is resolved, and negative meanwhile
}

// popOperands takes the numbers of values, as the pattern says: v is a value, and t a type that is of no use.
func (d *decoder) popOperands(pattern string) []uint64 {
	start := len(d.constantOperands)
	for i := range len(pattern) {
		if id := d.pop(); pattern[i] == 'v' {
			d.constantOperands = append(d.constantOperands, id)
		}
	}
	return d.constantOperands[start:]
}

// popRepeated is popOperands, over and over, up to the end of the record.
func (d *decoder) popRepeated(pattern string) []uint64 {
	start := len(d.constantOperands)
	for len(d.rest) > 0 {
		d.popOperands(pattern)
	}
	return d.constantOperands[start:]
}

func (d *decoder) compoundConstant(t *lir.Type) constantRecord {
	k := constantRecord{kind: lir.ConstExpr, typ: t}
	switch d.in.Code {
	case constAggregate:
		k.kind, k.operands = lir.ConstAggregate, d.popRepeated("v")
		d.expect(t.At(0) != nil && !t.IsScalable() && t.Len() == uint64(len(k.operands)), t)
	case constBlockAddress:
		k.kind, k.operands, k.number = lir.ConstBlockAddress, d.popOperands("tv"), d.pop()
	case constDSOLocal:
		k.kind, k.operands = lir.ConstDSOLocal, d.popOperands("tv")
	case constNoCFI:
		k.kind, k.operands = lir.ConstNoCFI, d.popOperands("tv")
	case constOldPtrAuth:
		k.kind, k.operands = lir.ConstPtrAuth, d.popOperands("vvvv")
	case constPtrAuth:
		k.kind, k.operands = lir.ConstPtrAuth, d.popOperands("vvvvv")
	case constGEP, constGEPInRange, constGEPInRangeIndex, constOldGEP, constOldInBoundsGEP:
		d.constantGEP(&k)
	default:
		d.constantOperator(&k)
	}
	return k
}

func (d *decoder) constantOperator(k *constantRecord) {
	switch hasIndexType := len(d.rest) == 4; d.in.Code {
	case constUnary:
		k.op, k.operands = lir.FNeg, d.popOperands("tv")
	case constBinary:
		k.op, k.operands = d.binaryOperator(d.pop(), k.typ), d.popOperands("vv")
		k.flags = flagsOf(k.op, d.popOr(0))
	case constCast:
		k.op, k.operands = d.popCastOperator(), d.popOperands("tv")
	case constSelect:
		k.op, k.operands = lir.Select, d.popOperands("vvv")
	case constCmp:
		k.op, k.operands, k.number = lir.ICmp, d.popOperands("tvv"), d.pop()
	case constExtractElement:
		if k.op = lir.ExtractElement; hasIndexType {
			k.operands = d.popOperands("tvtv")
		} else {
			k.operands = d.popOperands("tvv")
		}
	case constInsertElement:
		if k.op = lir.InsertElement; hasIndexType {
			k.operands = d.popOperands("vvtv")
		} else {
			k.operands = d.popOperands("vvv")
		}
	case constShuffle:
		k.op, k.operands = lir.ShuffleVector, d.popOperands("vvv")
	case constResizingShuffle:
		k.op, k.operands = lir.ShuffleVector, d.popOperands("tvvv")
	default:
		d.failf("there is no kind of constant %d", d.in.Code)
	}
}

func (d *decoder) constantGEP(k *constantRecord) {
	code := d.in.Code
	k.op, k.flags = lir.GetElementPtr, flagIf(code == constOldInBoundsGEP, lir.InBounds)
	if code != constOldGEP && code != constOldInBoundsGEP || len(d.rest)%2 == 1 {
		k.source = d.typeOf(d.popType())
	}
	switch code {
	case constGEPInRangeIndex: // LLVM no longer gives a meaning to the index in the other bits
		k.flags = gepFlagsOf(d.pop() & 1)
	case constGEP:
		k.flags = gepFlagsOf(d.pop())
	case constGEPInRange:
		k.flags = gepFlagsOf(d.pop())
		width := d.pop()
		k.inRange, d.rest = d.rangeOf(width, d.rest)
	}
	if len(d.rest) == 0 {
		d.failShort()
	}
	if k.source == nil {
		base := typeID(d.below(d.rest[0], len(d.types), "type"))
		k.source = d.typeOf(d.pointee(d.scalarOf(base, d.typeOf(base))))
	}
	k.operands = d.popRepeated("tv")
}

// scalarOf returns the ID of the elements of a vector of type t, and otherwise id itself.
func (d *decoder) scalarOf(id typeID, t *lir.Type) typeID {
	if t.Kind() == lir.VectorKind {
		return d.part(id, 0)
	}
	return id
}
