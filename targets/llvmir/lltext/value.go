package lltext

import (
	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// typed prints a value after its type.
func (p *printer) typed(v lir.Value) *printer {
	if in, ok := v.(*lir.Instruction); ok {
		return p.typ(in.Type()).text(" %").local(in.Index())
	}
	return p.typ(v.Type()).char(' ').value(v)
}

func (p *printer) typedList(values []lir.Value) *printer {
	for i, v := range values {
		p.comma(i).typed(v)
	}
	return p
}

func (p *printer) value(v lir.Value) *printer {
	switch v := v.(type) {
	case *lir.Instruction:
		p.char('%').local(v.Index())
	case *lir.Constant:
		p.constant(v)
	case *lir.Argument:
		p.char('%').local(v.Index())
	case *lir.Block:
		p.char('%').local(v.Index())
	case *lir.MetadataValue:
		p.metadata(v.MD)
	case *lir.InlineAsm:
		p.text("asm ").textIf(v.SideEffect, "sideeffect ").textIf(v.AlignStack, "alignstack ")
		p.textIf(v.Intel, "inteldialect ").textIf(v.Unwinds, "unwind ").quoted(v.Asm).text(", ").quoted(v.Constraints)
	}
	return p
}

// local prints the number or name of a local of the current function.
func (p *printer) local(index int) *printer { return p.localOf(p.fn, p.locals, index) }

func (p *printer) localOf(f *lir.Function, numbers []numeral, index int) *printer {
	if n := numbers[index]; n != 0 {
		return p.numeral(n)
	}
	return p.name(f.LocalName(index))
}

func (p *printer) globalName(g *lir.Global) *printer {
	if g.Name() == "" {
		return p.char('@').int(p.unnamedGlobals()[g])
	}
	return p.char('@').name(g.Name())
}

func (p *printer) typedConstant(k *lir.Constant) *printer {
	return p.typ(k.Type()).char(' ').constant(k)
}

func (p *printer) constants(list []*lir.Constant) *printer {
	for i, k := range list {
		p.comma(i).typedConstant(k).spill()
	}
	return p
}

func (p *printer) integer(v num.Int, signed bool) *printer {
	p.buf = v.Append(p.buf, signed)
	return p
}

func (p *printer) constant(k *lir.Constant) *printer {
	switch t := k.Type(); k.Kind() {
	case lir.ConstInt:
		if t.IsInt(1) {
			return p.boolean(!k.IsZero())
		}
		if t.Width() <= 64 {
			return p.int64(k.Int().Int64())
		}
		p.integer(k.Int(), true)
	case lir.ConstFloat:
		if t.Width() <= 64 {
			p.float(t.Format(), k.Int().Uint64())
		} else {
			p.buf = num.AppendLLVM(p.buf, k.Float())
		}
	case lir.ConstZero:
		switch t.Kind() {
		case lir.PointerKind:
			p.text("null")
		case lir.TokenKind:
			p.text("none")
		default:
			p.text("zeroinitializer")
		}
	case lir.ConstUndef:
		p.text("undef")
	case lir.ConstPoison:
		p.text("poison")
	case lir.ConstGlobal:
		p.globalName(k.Global())
	case lir.ConstAggregate, lir.ConstData, lir.ConstSplat:
		p.aggregate(k)
	case lir.ConstExpr:
		p.expression(k)
	case lir.ConstBlockAddress:
		p.blockAddress(k.Block())
	case lir.ConstDSOLocal:
		p.text("dso_local_equivalent ").constant(k.Operands()[0])
	case lir.ConstNoCFI:
		p.text("no_cfi ").constant(k.Operands()[0])
	case lir.ConstPtrAuth:
		operands := k.Operands()
		for len(operands) > 2 && operands[len(operands)-1].IsZero() {
			operands = operands[:len(operands)-1]
		}
		p.text("ptrauth (").constants(operands).char(')')
	}
	return p
}

func (p *printer) boolean(v bool) *printer {
	if v {
		return p.text("true")
	}
	return p.text("false")
}

func (p *printer) blockAddress(b *lir.Block) {
	f := b.Parent()
	if p.otherLocals == nil {
		p.otherLocals = map[*lir.Function][]numeral{}
	}
	if p.otherLocals[f] == nil {
		p.otherLocals[f] = numberLocals(f, nil)
	}
	p.text("blockaddress(").globalName(&f.Global).text(", %").localOf(f, p.otherLocals[f], b.Index()).char(')')
}

func (p *printer) aggregate(k *lir.Constant) {
	t := k.Type()
	switch splat := p.ctx.SplatValue(k); {
	case t.Kind() == lir.StructKind:
		p.openStruct(t).constants(k.Operands()).closeStruct(t)
	case t.Kind() == lir.ArrayKind && k.Kind() == lir.ConstData && t.Elem().IsInt(8):
		p.byteString(k.Data())
	case t.Kind() == lir.ArrayKind:
		p.char('[').elements(k).char(']')
	case splat != nil && (splat.Kind() == lir.ConstInt || splat.Kind() == lir.ConstFloat):
		p.text("splat (").typedConstant(splat).char(')')
	case t.IsScalable():
		p.text("shufflevector (").typ(t).text(" insertelement (").typ(t).text(" poison, ").typedConstant(splat)
		p.text(", i64 0), ").typ(t).text(" poison, <vscale x ").uint(t.Len()).text(" x i32> zeroinitializer)")
	default:
		p.char('<').elements(k).char('>')
	}
}

func (p *printer) elements(k *lir.Constant) *printer {
	if k.Kind() == lir.ConstAggregate {
		return p.constants(k.Operands())
	}
	elem := k.Type().Elem()
	unused := 64 - elem.Width()
	for i := range int(k.Type().Len()) {
		if p.comma(i).typ(elem).char(' '); elem.Kind() == lir.FloatKind {
			p.float(elem.Format(), k.DataAt(i))
		} else {
			p.int64(int64(k.DataAt(i)) << unused >> unused)
		}
		p.spill()
	}
	return p
}

func (p *printer) byteString(data string) {
	const step = bufferSize / 4 // A byte takes up to three.
	p.text(`c"`)
	for ; len(data) > step; data = data[step:] {
		p.escaped(data[:step]).spill()
	}
	p.escaped(data).char('"')
}

func (p *printer) expression(k *lir.Constant) {
	p.text(k.Op().String()).flags(k.Flags())
	if r, ok := k.InRange(); ok {
		p.text(" inrange(").bounds(r).char(')')
	}
	p.text(" (")
	if source := k.SourceType(); source != nil {
		p.typ(source).text(", ")
	}
	if p.constants(k.Operands()); k.Op().IsCast() {
		p.text(" to ").typ(k.Type())
	}
	p.char(')')
}

func (p *printer) bounds(r lir.Range) *printer {
	return p.integer(r.Lower, true).text(", ").integer(r.Upper, true)
}
