package bitcode

import (
	"fmt"
	"strings"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// spelled returns k as bitcode has it: a scalable splat is a shuffle of its first lane.
func spelled(c *lir.Context, k *lir.Constant) *lir.Constant {
	if k.Kind() != lir.ConstSplat {
		return k
	}
	t := k.Type()
	lane := c.Expr(lir.InsertElement, 0, t, c.Poison(t), k.Operands()[0], c.Zero(c.IntType(64)))
	return c.Expr(lir.ShuffleVector, 0, t, lane, c.Poison(t), c.Zero(c.WithScalar(t, c.IntType(32))))
}

// shuffleMask returns the mask of a shufflevector as a constant.
func shuffleMask(c *lir.Context, in *lir.Instruction) *lir.Constant {
	i32 := c.IntType(32)
	lanes := make([]*lir.Constant, len(in.Indices()))
	for i, index := range in.Indices() {
		if index < 0 {
			lanes[i] = c.Poison(i32)
		} else {
			lanes[i] = c.Int64(i32, int64(index))
		}
	}
	return c.Aggregate(c.WithScalar(in.Type(), i32), lanes)
}

func (w *moduleWriter) constantTable() {
	if w.numValues() == len(w.globalList) {
		return
	}
	w.out.Begin(w.blocks.constants)
	var current *lir.Type
	setType := func(t *lir.Type) {
		if t != current {
			current = t
			w.out.Record(constSetType, w.typeID(t))
		}
	}
	for _, asm := range w.assemblies.items {
		setType(asm.Type())
		w.add(w.typeID(asm.signature), bit(asm.SideEffect)|bit(asm.AlignStack)<<1|bit(asm.Intel)<<2|bit(asm.Unwinds)<<3)
		for _, text := range [...]string{asm.Asm, asm.Constraints} {
			w.record = appendText(append(w.record, uint64(len(text))), text)
		}
		w.emit(constInlineAsm)
	}
	for _, k := range w.constants {
		if setType(k.Type()); k.Kind() == lir.ConstData {
			w.data(k)
		} else {
			w.emit(w.constantRecord(spelled(w.ctx, k)))
		}
	}
	w.out.End()
}

func (w *moduleWriter) data(k *lir.Constant) {
	t := k.Type()
	switch text, terminated := strings.CutSuffix(k.Data(), "\x00"); {
	case t.Kind() != lir.ArrayKind || !t.Elem().IsInt(8):
		w.out.Sequence(constData, int(t.Len()), k.DataAt)
	case terminated:
		w.out.Text(constCString, text)
	default:
		w.out.Text(constString, text)
	}
}

// constantRecord builds the record of k, and returns its code.
func (w *moduleWriter) constantRecord(k *lir.Constant) uint64 {
	if k.IsZero() {
		return constNull
	}
	switch k.Kind() {
	case lir.ConstUndef:
		return constUndef
	case lir.ConstPoison:
		return constPoison
	case lir.ConstInt:
		if k.Type().Width() > 64 {
			w.record = appendWide(w.record, k.Int())
			return constWideInt
		}
		w.add(signed(k.Int().Int64()))
		return constInt
	case lir.ConstFloat:
		w.float(k.Type().Format(), k.Int())
		return constFloat
	case lir.ConstAggregate:
		w.untyped(k.Operands()...)
		return constAggregate
	case lir.ConstBlockAddress:
		w.typed(k.Operands()...)
		w.add(w.blockNumber(k.Block()))
		return constBlockAddress
	case lir.ConstDSOLocal:
		w.typed(k.Operands()...)
		return constDSOLocal
	case lir.ConstNoCFI:
		w.typed(k.Operands()...)
		return constNoCFI
	case lir.ConstPtrAuth:
		w.untyped(k.Operands()...)
		return constPtrAuth
	}
	return w.expression(k)
}

func (w *moduleWriter) float(format num.Format, bits num.Int) {
	switch format {
	case num.F80: // the top 64 bits come first
		w.add(bits.Word(1)<<48|bits.Word(0)>>16, bits.Word(0)&0xFFFF)
	case num.F128, num.PPCF128:
		w.add(bits.Word(0), bits.Word(1))
	default:
		w.add(bits.Uint64())
	}
}

func (w *moduleWriter) untyped(operands ...*lir.Constant) {
	for _, k := range operands {
		w.add(w.constantID(k))
	}
}

func (w *moduleWriter) typed(operands ...*lir.Constant) {
	for _, k := range operands {
		w.add(w.typeID(k.Type()), w.constantID(k))
	}
}

func (w *moduleWriter) blockNumber(b *lir.Block) uint64 {
	if w.blockNumbers == nil {
		w.blockNumbers = map[*lir.Block]uint64{}
	}
	if _, ok := w.blockNumbers[b]; !ok {
		for i, sibling := range b.Parent().Blocks {
			w.blockNumbers[sibling] = uint64(i)
		}
	}
	n, ok := w.blockNumbers[b]
	if !ok {
		w.fail(fmt.Errorf("a blockaddress names a block that is not in @%s", b.Parent().Name()))
	}
	return n
}

func (w *moduleWriter) expression(k *lir.Constant) uint64 {
	switch op, operands := k.Op(), k.Operands(); {
	case op.IsBinary():
		w.add(operatorCodes[op])
		w.untyped(operands...)
		w.flags(k.Flags())
		return constBinary
	case op.IsCast():
		w.add(operatorCodes[op])
		w.typed(operands...)
		return constCast
	case op == lir.GetElementPtr:
		w.add(w.typeID(k.SourceType()), gepFlags(k.Flags()))
		code := uint64(constGEP)
		if r, ok := k.InRange(); ok {
			code = constGEPInRange
			w.ranges([]lir.Range{r})
		}
		w.typed(operands...)
		return code
	case op == lir.ExtractElement:
		w.typed(operands...)
		return constExtractElement
	case op == lir.InsertElement:
		w.untyped(operands[:2]...)
		w.typed(operands[2])
		return constInsertElement
	case op == lir.ShuffleVector && k.Type() == operands[0].Type():
		w.untyped(operands...)
		return constShuffle
	case op == lir.ShuffleVector:
		w.typed(operands[0])
		w.untyped(operands[1:]...)
		return constResizingShuffle
	}
	w.fail(fmt.Errorf("there is no constant expression '%s'", k.Op()))
	return constUndef
}

// flags adds the flags of an operator, unless there are none.
func (e *encoder) flags(f lir.Flags) {
	if f != 0 {
		if code := operatorFlags(f); code != 0 {
			e.add(code)
		}
	}
}
