package lltext

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// visibility prints the words that every sort of global starts with.
func (p *printer) visibility(g *lir.Global) *printer {
	if g.Linkage != lir.External {
		p.word(g.Linkage.String())
	}
	return p.textIf(g.DSOLocal && !g.IsImplicitlyDSOLocal(), " dso_local").word(g.Visibility.String())
}

func (p *printer) storage(g *lir.Global) *printer {
	return p.word(g.Storage.String()).word(g.ThreadLocal.String()).word(g.UnnamedAddr.String())
}

// quotedIfSet prints a label and a string, unless the string is empty.
func (p *printer) quotedIfSet(label, s string) *printer {
	if s != "" {
		p.text(label).quoted(s)
	}
	return p
}

func (p *printer) comdat(g *lir.Global, keyword string) *printer {
	if g.Comdat != nil {
		if p.text(keyword); g.Comdat.Name != g.Name() {
			p.text("($").name(g.Comdat.Name).char(')')
		}
	}
	return p
}

func (p *printer) globalMetadata(g *lir.Global, separator string) *printer {
	return p.attached(g.AppendMetadata(p.attachments, p.ctx), separator)
}

var sanitizerNames = []bitName{
	{uint64(lir.NoSanitizeAddress), ", no_sanitize_address"}, {uint64(lir.NoSanitizeHWAddress), ", no_sanitize_hwaddress"},
	{uint64(lir.SanitizeMemTag), ", sanitize_memtag"}, {uint64(lir.SanitizeAddressDynInit), ", sanitize_address_dyninit"},
}

func (p *printer) variable(v *lir.Variable) {
	g := &v.Global
	p.globalName(g).text(" =").textIf(v.Init == nil && g.Linkage == lir.External, " external").visibility(g).storage(g)
	if g.AddrSpace() != 0 {
		p.addrSpace(g.AddrSpace())
	}
	p.textIf(v.ExternallyInitialized, " externally_initialized")
	p.textIf(v.IsConstant, " constant ").textIf(!v.IsConstant, " global ").typ(g.ValueType())
	if v.Init != nil {
		p.char(' ').constant(v.Init)
	}
	p.quotedIfSet(", section ", g.Section).quotedIfSet(", partition ", g.Partition)
	p.quotedIfSet(", code_model ", v.CodeModel.String()).bits(uint64(v.Sanitizer), sanitizerNames, "")
	p.comdat(g, ", comdat").align(g.Align).globalMetadata(g, ", ").group(v.Attrs).char('\n')
}

func (p *printer) aliases() {
	for _, list := range [...][]*lir.Alias{p.module.Aliases, p.module.IFuncs} {
		p.blankLineIf(len(list) > 0)
		for _, a := range list {
			p.alias(a)
		}
	}
}

func (p *printer) alias(a *lir.Alias) {
	g := &a.Global
	p.globalName(g).text(" =").visibility(g)
	if a.IsIFunc() {
		p.text(" ifunc ")
	} else {
		p.storage(g).text(" alias ")
	}
	p.typ(g.ValueType()).text(", ")
	if a.Target.Kind() == lir.ConstExpr {
		p.constant(a.Target)
	} else {
		p.typedConstant(a.Target)
	}
	p.quotedIfSet(", partition ", g.Partition).globalMetadata(g, ", ").char('\n')
}

func (p *printer) callingConv(c lir.CallingConv) *printer {
	switch {
	case c == 0:
		return p
	case c.String() == "":
		return p.text(" cc").int(int(c))
	}
	// LLVM writes a stray space after these two.
	return p.word(c.String()).textIf(strings.HasPrefix(c.String(), "avr_"), " ")
}

// codeAddrSpace prints the address space of a function or a callee, unless a
// reader would assume it.
func (p *printer) codeAddrSpace(space uint32) *printer {
	if space != 0 || p.module.Layout.ProgramAddrSpace != 0 {
		p.addrSpace(space)
	}
	return p
}

func (p *printer) functionComment(f *lir.Function) {
	if attrs := f.Attrs.Func.All(); len(attrs) > 0 && attrs[0].Kind != lir.AttrString {
		p.text("; Function Attrs:")
		for i := 0; i < len(attrs) && attrs[i].Kind != lir.AttrString; i++ {
			p.char(' ').attr(&attrs[i], false)
		}
		p.char('\n')
	}
	if _, known := f.Intrinsic(); !known && strings.HasPrefix(f.Name(), "llvm.") {
		p.text("; Unknown intrinsic\n")
	}
}

func (p *printer) function(f *lir.Function) {
	p.spare = numberLocals(f, p.spare)
	p.stretch(f, p.spare, f.Blocks, nil, nil)
}

// stretch prints f from the instruction first, which is in blocks[0], to just before end. Nil stands for the start or
// the end of the function.
func (p *printer) stretch(f *lir.Function, locals []numeral, blocks []*lir.Block, first, end *lir.Instruction) {
	p.fn, p.locals = f, locals
	if first == nil {
		p.char('\n').functionComment(f)
		if len(f.Blocks) == 0 {
			p.text("declare").globalMetadata(&f.Global, " ").signature(f).char('\n')
			return
		}
		p.text("define").signature(f).globalMetadata(&f.Global, " ").text(" {")
	}
	in := first
	for _, b := range blocks {
		if in == nil {
			p.label(b, b == f.Blocks[0])
			in = b.First()
		}
		for ; in != nil; in = in.Next() {
			if in == end {
				return
			}
			p.instruction(in)
		}
	}
	p.text("}\n")
}

func (p *printer) signature(f *lir.Function) *printer {
	g, t := &f.Global, f.ValueType()
	p.visibility(g).word(g.Storage.String()).callingConv(f.Conv).inlineAttrs(f.Attrs.Result)
	p.char(' ').typ(t.Result()).char(' ').globalName(g).char('(')
	for i, param := range t.Members() {
		if p.comma(i).typ(param).inlineAttrs(f.Attrs.Param(i)); len(f.Blocks) > 0 {
			p.text(" %").local(i)
		}
	}
	p.ellipsis(t).char(')').word(g.UnnamedAddr.String()).codeAddrSpace(g.AddrSpace()).group(f.Attrs.Func)
	p.quotedIfSet(" section ", g.Section).quotedIfSet(" partition ", g.Partition).comdat(g, " comdat")
	if g.Align != 0 {
		p.text(" align ").uint(g.Align.Bytes())
	}
	p.quotedIfSet(" gc ", f.GC)
	for i, k := range [...]*lir.Constant{f.Prefix, f.Prologue, f.Personality} {
		if k != nil {
			p.text([...]string{" prefix ", " prologue ", " personality "}[i]).typedConstant(k)
		}
	}
	return p
}

// commentIndent reaches the column of the comment after a label.
const commentIndent = "                                                  "

func (p *printer) label(b *lir.Block, isEntry bool) {
	p.char('\n')
	if isEntry {
		if p.locals[b.Index()] == 0 {
			p.local(b.Index()).text(":\n")
		}
		return
	}
	start := len(p.buf)
	p.local(b.Index()).char(':')
	p.text(commentIndent[min(len(p.buf)-start, len(commentIndent)-1):])
	preds := b.Preds()
	p.textIf(len(preds) == 0, "; No predecessors!").textIf(len(preds) > 0, "; preds = ")
	for i, pred := range slices.Backward(preds) {
		p.char('%').local(pred.Index()).comma(i)
	}
	p.char('\n')
}
