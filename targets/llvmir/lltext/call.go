package lltext

import (
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// call prints the rest of a call, an invoke or a callbr.
func (p *printer) call(in *lir.Instruction) {
	info, t, args := in.Call(), in.SourceType(), in.Args()
	p.callingConv(info.Conv).inlineAttrs(info.Attrs.Result)
	if in.Op() != lir.CallBr {
		p.codeAddrSpace(in.Callee().Type().AddrSpace())
	}
	if !t.IsVariadic() {
		t = t.Result()
	}
	p.char(' ').typ(t).char(' ').value(in.Callee()).char('(')
	var intrinsic lir.Intrinsic
	if f := in.CalledFunction(); f != nil && in.Op() == lir.Call {
		intrinsic, _ = f.Intrinsic()
	}
	for i, arg := range args {
		if p.comma(i); intrinsic != 0 {
			p.argumentNote(intrinsic, i, arg)
		}
		p.typ(arg.Type()).inlineAttrs(info.Attrs.Param(i)).char(' ').value(arg)
	}
	if info.Tail == lir.MustTail && p.fn.ValueType().IsVariadic() {
		p.comma(len(args)).text("...")
	}
	p.char(')').group(info.Attrs.Func).bundles(info.Bundles)

	switch successors := in.Operands()[len(args) : len(in.Operands())-1]; in.Op() {
	case lir.Invoke:
		p.text(continuation + "to ").typed(successors[0]).unwind(successors[1:])
	case lir.CallBr:
		p.text(continuation + "to ").typed(successors[0]).text(" [").typedList(successors[1:]).char(']')
	}
}

func (p *printer) bundles(bundles []lir.Bundle) {
	if len(bundles) == 0 {
		return
	}
	p.text(" [ ")
	for i, b := range bundles {
		p.comma(i).quoted(b.Tag).char('(').typedList(b.Operands).char(')')
	}
	p.text(" ]")
}

// argumentNote prints the comment that explains some immediate arguments.
func (p *printer) argumentNote(intrinsic lir.Intrinsic, i int, arg lir.Value) {
	k, ok := arg.(*lir.Constant)
	if !ok || k.Kind() != lir.ConstInt {
		return
	}
	if name, meanings := intrinsic.ArgumentNote(i); name != "" {
		p.text("/* ").text(name).char('=').text(meaning(meanings, k.Int().Uint64())).text(" */ ")
	}
}

// meaning returns what LLVM's printer of the given name says about a value.
func meaning(printer string, v uint64) string {
	var all string
	switch printer {
	case "printTcgen05MMAKind":
		all = "f16,tf32,f8f6f4,i8"
	case "printTcgen05CollectorUsageOp":
		all = "discard,lastuse,fill,use"
	case "printTensormapElemType":
		all = "u8,u16,u32,s32,u64,s64,f16,f32,f32.ftz,f64,bf16,tf32,tf32.ftz,b4x16,b4x16_p64,b6x16_p32"
	case "printTensormapFillMode":
		all, v = "Zero fill,OOB-NaN fill", min(v, 1)
	case "printTensormapInterleaveLayout":
		all = "No interleave,16B interleave,32B interleave"
	case "printTensormapSwizzleAtomicity":
		all = "16B,32B,32B + 8B flip,64B"
	case "printTensormapSwizzleMode":
		all = "No swizzling,32B swizzling,64B swizzling,128B swizzling,96B swizzling"
	}
	if meanings := strings.Split(all, ","); v < uint64(len(meanings)) {
		return meanings[v]
	}
	return ""
}
