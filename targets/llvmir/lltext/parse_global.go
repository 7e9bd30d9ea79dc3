package lltext

import (
	"slices"
	"strconv"
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A head is the start of a global: as much as others need to refer to it.
type head struct {
	global *lir.Global
	rest   int // where the tail starts, and once that is parsed, the body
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
	storage    lir.DLLStorage
}

func (p *parser) prefix() (w prefix) {
	pos := p.pos
	if w.linkage, w.hasLinkage = p.linkages.lookup(p.currentWord()); w.hasLinkage {
		p.next()
	}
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

// A declaration is the head of a global as it is parsed, before the global is made.
type declaration struct {
	head
	prefix
	sort      globalSort
	name      mention
	valueType *lir.Type
	addrSpace uint32

	threadLocal                       lir.ThreadLocal
	unnamedAddr                       lir.UnnamedAddr
	isConstant, externallyInitialized bool
	conv                              lir.CallingConv
	attrs                             lir.AttrList
}

type globalSort uint8

const (
	variableSort globalSort = iota
	functionSort
	aliasSort
	ifuncSort
)

// declareGlobals parses the heads of globals side by side, a batch at a time. Meanwhile one goroutine makes the globals of
// the batch before, in order.
func (f *file) declareGlobals(spans []span) []head {
	const batchSize = 1024
	f.module.Grow(len(spans))
	heads := make([]head, 0, len(spans))
	var parsed, batch []declaration
	defineParsed := func() {
		for i := range parsed {
			heads = append(heads, f.define(&parsed[i]))
		}
	}
	for part := range slices.Chunk(spans, batchSize) {
		batch = slices.Grow(batch[:0], len(part))[:len(part)]
		steps, stopped := f.untilFault(1+len(part), func(p *parser, step int) {
			if step == 0 {
				defineParsed()
				return
			}
			p.seek(part[step-1].start)
			p.globalHead(&batch[step-1])
		})
		if parsed, batch = batch[:max(steps-1, 0)], parsed; stopped != nil {
			defineParsed()
			panic(stopped)
		}
	}
	defineParsed()
	return heads
}

// define makes a global, and gives it its symbol.
func (f *file) define(d *declaration) head {
	sym := f.globals.claim(d.name)
	var g *lir.Global
	switch m := f.module; d.sort {
	case variableSort:
		v := m.NewVariable(sym.name, d.valueType, d.addrSpace)
		g, v.IsConstant, v.ExternallyInitialized = &v.Global, d.isConstant, d.externallyInitialized
	case functionSort:
		fn := m.NewFunction(sym.name, d.valueType, d.addrSpace)
		g, fn.Conv, fn.Attrs = &fn.Global, d.conv, d.attrs
	case aliasSort:
		g = &m.NewAlias(sym.name, d.valueType, d.addrSpace).Global
	case ifuncSort:
		g = &m.NewIFunc(sym.name, d.valueType, d.addrSpace).Global
	}
	if g.Name() != sym.name { // the module has found it taken; claim allows no number twice
		failAt(d.name.pos, "redefinition of global '@%v'", sym)
	}
	if sym.name == "" {
		f.globals.set(sym, g)
	}
	g.Linkage, g.Visibility, g.Storage, g.Pos = d.linkage, d.visibility, d.storage, uint32(d.name.pos+1)
	g.DSOLocal, g.ThreadLocal, g.UnnamedAddr = d.dsoLocal || g.IsImplicitlyDSOLocal(), d.threadLocal, d.unnamedAddr
	d.global = g
	return d.head
}

func (p *parser) globalHead(d *declaration) {
	*d = declaration{}
	if p.kind == tokWord {
		p.knownFunctionHead(d)
		return
	}
	d.name = p.takeMention(tokGlobal, "a global")
	p.expect('=')
	d.prefix, d.threadLocal, d.unnamedAddr = p.prefix(), p.threadLocal(), p.unnamedAddr()
	if p.isWord("alias") || p.isWord("ifunc") {
		p.aliasHead(d)
	} else {
		p.variableHead(d)
	}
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

func (p *parser) variableHead(d *declaration) {
	d.addrSpace, d.externallyInitialized = p.addrSpace(0), p.eatWord("externally_initialized")
	if d.isConstant = p.eatWord("constant"); !d.isConstant && !p.eatWord("global") {
		p.expected("'global' or 'constant'")
	}
	d.valueType, d.rest, d.defined = p.memberType(), p.here(), !d.hasLinkage || !d.declares()
}

// aliasHead parses an alias or an ifunc up to its target, whose address space it takes.
func (p *parser) aliasHead(d *declaration) {
	if d.sort = aliasSort; p.take(tokWord, "") == "ifunc" {
		d.sort = ifuncSort
	}
	d.valueType = p.typ()
	p.expect(',')
	d.rest, d.addrSpace = p.here(), p.targetAddrSpace()
}

// atBareExpression reports whether the target of an alias is an expression, which has no type before it.
func (p *parser) atBareExpression() bool { return p.opcodes.get(p.currentWord()) != 0 }

// targetAddrSpace finds the address space of an alias's target, whose globals may not be known yet.
func (p *parser) targetAddrSpace() uint32 {
	if p.atBareExpression() {
		op := p.opcodes.get(p.text)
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

// A headText is the line of a function's head, as the text before its name and the text after it.
type headText struct{ before, after string }

// maxKnownHeads bounds the heads that a parser remembers.
const maxKnownHeads = 1 << 10

// knownFunctionHead is functionHead, from an earlier head whose line differs only in the name if there is one.
func (p *parser) knownFunctionHead(d *declaration) {
	line := p.src[p.pos:][:lengthThrough(p.src[p.pos:], "\n")]
	name, lineEnd := p.pos+strings.IndexByte(line, '@'), p.pos+len(line)
	if len(p.src) < smallText || name < p.pos || len(line) > smallText || isDigit(p.byteAt(name+1)) || !inName(p.byteAt(name+1)) {
		p.functionHead(d)
		return
	}
	nameEnd := p.nameEnd(name + 1)
	text := headText{p.src[p.pos:name], p.src[nameEnd:lineEnd]}
	if known := p.heads[text]; known != nil {
		*d = *known
		d.name, d.rest = mention{symbol{name: p.src[name+1 : nameEnd]}, name}, nameEnd+known.rest
		d.attrs.Params = slices.Clone(known.attrs.Params)
		return
	}
	if p.functionHead(d); d.name.pos == name && d.rest < lineEnd && d.attachments == 0 {
		if p.heads == nil || len(p.heads) == maxKnownHeads {
			p.heads = map[headText]*declaration{}
		}
		known := *d
		known.rest -= nameEnd
		p.heads[text] = &known
	}
}

func (p *parser) functionHead(d *declaration) {
	d.sort, d.defined = functionSort, p.take(tokWord, "") == "define"
	if !d.defined && p.kind == tokMetadataName {
		d.attachments = p.pos
		p.skipAttachments()
	}
	pos := p.pos
	d.prefix, d.conv = p.prefix(), p.callingConv()
	if d.defined && d.linkage == lir.ExternWeak || !d.defined && !d.declares() ||
		d.linkage == lir.Appending || d.linkage == lir.Common {
		failAt(pos, "this function cannot have the linkage %v", d.linkage)
	}
	d.attrs.Result = p.valueAttrs()
	result := p.typeOrVoid()
	d.name = p.takeMention(tokGlobal, "the name of a function")
	p.paramScratch, p.nameScratch = p.paramScratch[:0], p.nameScratch[:0]
	d.valueType = p.signature(result, func() {
		p.paramScratch = append(p.paramScratch, p.valueAttrs())
		p.nameScratch = append(p.nameScratch, p.optionalName(tokLocal))
	})
	if d.attrs.Params = p.paramAttrs(); d.defined {
		d.params = slices.Clone(p.nameScratch)
	}
	d.unnamedAddr, d.addrSpace, d.rest = p.unnamedAddr(), p.addrSpace(p.module.Layout.ProgramAddrSpace), p.here()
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
		conv := p.conventions.get(word + "(" + strconv.Itoa(int(length)) + ")")
		if conv == 0 {
			failAt(pos, "unknown RISC-V vector length %d", length)
		}
		return conv
	case word == "cc" || strings.HasPrefix(word, "cc") && isDigit(word[2]):
		p.seek(pos + len("cc"))
		return lir.CallingConv(p.unsigned(lastConvention))
	}
	conv, ok := p.conventions.lookup(word)
	if ok {
		p.next()
	}
	return conv
}
