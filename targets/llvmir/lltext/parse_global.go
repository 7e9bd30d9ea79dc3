package lltext

import (
	"strconv"
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A head is the start of a global: as much as others need to refer to it.
type head struct {
	global *lir.Global
	rest   int // where the tail starts
	// defined says that a body or an initializer follows.
	defined bool
	params  []mention
	// Attachments in a declaration come before the head; this is their position, or zero.
	attachments int
}

// prefix holds the words that every sort of global starts with.
type prefix struct {
	linkage    lir.Linkage
	hasLinkage bool
	dsoLocal   bool
	visibility lir.Visibility
	storage    lir.Storage
}

func (p *parser) prefix() (w prefix) {
	pos := p.pos
	w.linkage, w.hasLinkage = eatEnum(&p.lexer, lir.External, lir.Common)
	w.dsoLocal = !p.eatWord("dso_preemptable") && p.eatWord("dso_local")
	if !p.eatWord("default") {
		w.visibility, _ = eatEnum(&p.lexer, lir.Hidden, lir.Protected)
	}
	w.storage, _ = eatEnum(&p.lexer, lir.DLLImport, lir.DLLExport)
	switch {
	case w.linkage.IsLocal() && w.visibility != lir.DefaultVisibility:
		failAt(pos, "symbol with local linkage must have default visibility")
	case w.linkage.IsLocal() && w.storage != lir.DefaultStorage:
		failAt(pos, "symbol with local linkage cannot have a DLL storage class")
	case w.dsoLocal && w.storage == lir.DLLImport:
		failAt(pos, "a dllimport symbol cannot be dso_local")
	}
	return w
}

func (w prefix) declares() bool { return w.linkage == lir.External || w.linkage == lir.ExternWeak }

// define gives a new global its symbol and its first words.
func (p *parser) define(g *lir.Global, name mention, w prefix) {
	sym := p.globals.claim(name)
	if p.globals.get(sym) != nil {
		failAt(name.pos, "redefinition of global '@%v'", sym)
	}
	p.globals.set(sym, g)
	g.Linkage, g.Visibility, g.Storage, g.Pos = w.linkage, w.visibility, w.storage, uint32(name.pos+1)
	g.DSOLocal = w.dsoLocal || g.IsImplicitlyDSOLocal()
}

func (p *parser) globalHead() head {
	if p.kind == tokWord {
		return p.functionHead()
	}
	name := p.takeMention(tokGlobal, "a global")
	p.expect('=')
	w, threadLocal, unnamedAddr := p.prefix(), p.threadLocal(), p.unnamedAddr()
	var h head
	if p.isWord("alias") || p.isWord("ifunc") {
		h = p.aliasHead(name.name)
	} else {
		h = head{global: p.variableHead(name.name), rest: p.here(), defined: !w.hasLinkage || !w.declares()}
	}
	p.define(h.global, name, w)
	h.global.ThreadLocal, h.global.UnnamedAddr = threadLocal, unnamedAddr
	return h
}

func (p *parser) threadLocal() lir.ThreadLocal {
	if !p.eatWord("thread_local") {
		return lir.NotThreadLocal
	}
	if !p.eat('(') {
		return lir.GeneralDynamic
	}
	for model := lir.LocalDynamic; model <= lir.LocalExec; model++ {
		if model.String() == "thread_local("+p.currentWord()+")" {
			p.next()
			p.expect(')')
			return model
		}
	}
	p.expected("localdynamic, initialexec or localexec")
	return 0
}

func (p *parser) unnamedAddr() lir.UnnamedAddr {
	u, _ := eatEnum(&p.lexer, lir.LocalUnnamedAddr, lir.GlobalUnnamedAddr)
	return u
}

func (p *parser) variableHead(name string) *lir.Global {
	space, external := p.addrSpace(0), p.eatWord("externally_initialized")
	isConstant := p.eatWord("constant")
	if !isConstant && !p.eatWord("global") {
		p.expected("'global' or 'constant'")
	}
	v := p.module.NewVariable(name, p.memberType(), space)
	v.IsConstant, v.ExternallyInitialized = isConstant, external
	return &v.Global
}

// aliasHead parses an alias or an ifunc up to its target, whose address space it takes.
func (p *parser) aliasHead(name string) head {
	create := p.module.NewAlias
	if p.take(tokWord, "") == "ifunc" {
		create = p.module.NewIFunc
	}
	t := p.typ()
	p.expect(',')
	rest := p.pos
	return head{global: &create(name, t, p.targetAddrSpace()).Global, rest: rest}
}

// atBareExpression reports whether the target of an alias is an expression, which has no type before it.
func (p *parser) atBareExpression() bool { return p.opcodes[p.currentWord()] != 0 }

// targetAddrSpace finds the address space of an alias's target, whose globals may not be known yet.
func (p *parser) targetAddrSpace() uint32 {
	if p.atBareExpression() {
		op := p.opcodes[p.text]
		for p.kind != '(' && p.kind != tokEOF {
			if p.eatWord("inrange") && p.kind == '(' {
				p.skipGroup()
			} else {
				p.next()
			}
		}
		p.expect('(')
		if op == lir.GetElementPtr {
			p.typ()
			p.expect(',')
		} else {
			p.skipPast("to")
		}
	}
	pos, t := p.here(), p.typ()
	if t.Kind() != lir.PointerKind {
		failAt(pos, "an alias or ifunc must have pointer type")
	}
	return t.AddrSpace()
}

// skipGroup moves from an opening bracket to what follows its closer.
func (l *lexer) skipGroup() {
	end := closerEnd(l.src, l.pos)
	if end < 0 {
		failAt(l.pos, "this bracket is never closed")
	}
	l.seek(end)
}

// skipPast moves past the next keyword outside parentheses that is word.
func (l *lexer) skipPast(word string) {
	for !l.isWord(word) && l.kind != ')' && l.kind != tokEOF {
		if l.kind == '(' {
			l.skipGroup()
		} else {
			l.next()
		}
	}
	l.expectWord(word)
}

func (p *parser) functionHead() (h head) {
	h.defined = p.take(tokWord, "") == "define"
	if !h.defined && p.kind == tokMetadataName {
		h.attachments = p.pos
		p.skipAttachments()
	}
	pos, w, conv := p.here(), p.prefix(), p.callingConv()
	if h.defined && w.linkage == lir.ExternWeak || !h.defined && !w.declares() ||
		w.linkage == lir.Appending || w.linkage == lir.Common {
		failAt(pos, "this function cannot have the linkage %v", w.linkage)
	}
	attrs := lir.AttrList{Result: p.valueAttrs()}
	result := p.typeOrVoid()
	name := p.takeMention(tokGlobal, "the name of a function")
	t := p.signature(result, func() {
		if set := p.valueAttrs(); set != nil {
			attrs.SetParam(len(h.params), set)
		}
		h.params = append(h.params, p.optionalName(tokLocal))
	})
	unnamedAddr := p.unnamedAddr()
	f := p.module.NewFunction(name.name, t, p.addrSpace(p.module.Layout.ProgramAddrSpace))
	p.define(&f.Global, name, w)
	f.Conv, f.Attrs, f.UnnamedAddr = conv, attrs, unnamedAddr
	h.global, h.rest = &f.Global, p.pos
	return h
}

// optionalName reads the name of a definition, which takes the next number if it has none.
func (l *lexer) optionalName(kind tokenKind) mention {
	if l.kind != kind {
		return mention{symbol{number: unnumbered}, l.pos}
	}
	return l.takeMention(kind, "")
}

func (p *parser) skipAttachments() {
	for p.eat(tokMetadataName) {
		if p.eat(tokNode) {
			continue
		}
		if p.next(); p.kind != '(' && p.kind != '{' {
			p.expected("a metadata node")
		}
		p.skipGroup()
	}
}

func (p *parser) callingConv() lir.CallingConv {
	const lastConvention = 1023
	if p.kind != tokWord {
		return 0
	}
	pos, word := p.pos, p.text
	switch {
	case word == "riscv_vls_cc":
		length := uint32(128)
		if p.next(); p.eat('(') {
			length = p.uint32()
			p.expect(')')
		}
		conv := p.conventions[word+"("+strconv.Itoa(int(length))+")"]
		if conv == 0 {
			failAt(pos, "unknown RISC-V vector length %d", length)
		}
		return conv
	case word == "cc" || strings.HasPrefix(word, "cc") && isDigit(word[2]):
		p.seek(pos + len("cc"))
		return lir.CallingConv(p.unsigned(lastConvention))
	}
	conv, ok := p.conventions[word]
	if ok {
		p.next()
	}
	return conv
}
