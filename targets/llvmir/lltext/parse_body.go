package lltext

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// body is the state of the function that a parser is in.
type body struct {
	fn     *lir.Function // nil outside a body
	locals scope[lir.Value]
	blocks []*lir.Block // those that are defined so far
	// early holds the first use of each local that came before its definition.
	early []mention
	// unfinished holds the instructions that have a forward among their operands.
	unfinished []*lir.Instruction
	patches    []metadataPatch
	// metForward is set once the current instruction has used a forward.
	metForward bool
	// ateComma is set if the comma before the attachments of the current instruction has been read.
	ateComma  bool
	holes     []hole     // of the current instruction
	templates *templates // nil for a small text
}

// A forward stands for a value that is used before its definition.
type forward struct {
	typ   *lir.Type
	value lir.Value
}

func (f *forward) Type() *lir.Type { return f.typ }

// A metadataPatch is metadata that will hold the value of a forward.
type metadataPatch struct {
	slot *lir.Metadata
	to   *forward
}

func (p *parser) functionBody(f *lir.Function, params []mention, textSize int) {
	p.fn, p.blocks = f, p.blocks[:0]
	if p.templates == nil && len(p.src) >= smallText {
		p.templates = &templates{models: lir.NewBuilder(p.module)}
	}
	p.locals.reset(textSize)
	for i, name := range params {
		p.defineLocal(name, f.Arg(i))
	}
	p.expect('{')
	if p.kind == '}' {
		failAt(p.pos, "function body requires at least one basic block")
	}
	for p.kind != '}' && !p.isWord("uselistorder") {
		p.basicBlock()
	}
	for p.kind != '}' {
		p.useListOrder()
	}
	p.next()
	f.Blocks = slices.Clone(p.blocks)
	p.resolveForwards()
	p.builder.SetBlock(nil)
	p.fn = nil
}

func (p *parser) basicBlock() {
	label := p.optionalName(tokLabel)
	sym := p.locals.claim(label)
	known := p.locals.get(sym)
	block, _ := known.(*lir.Block)
	if known == nil {
		block = p.newBlock(sym)
	} else if block == nil || block.First() != nil {
		failAt(label.pos, "'%%%v' cannot be a block: it is defined or used as something else", sym)
	}
	p.fn.SetUniqueLocalName(block, sym.name)
	p.blocks = append(p.blocks, block)
	p.builder.SetBlock(block)
	for ended := false; !ended; {
		if p.kind == tokRecord {
			p.debugRecord()
		} else {
			ended = p.statement().Op().IsTerminator()
		}
	}
}

func (p *parser) newBlock(sym symbol) *lir.Block {
	var block *lir.Block
	if len(p.addressed) > 0 {
		block = p.addressed[blockName{p.fn, sym}]
	}
	if block == nil {
		block = p.fn.NewDetachedBlock()
	}
	if block.Pos == 0 || block.Pos > uint32(p.pos) {
		block.Pos = uint32(p.pos)
	}
	p.locals.set(sym, block)
	return block
}

// statement parses an instruction with its name and its attachments.
func (p *parser) statement() *lir.Instruction {
	name, named := mention{symbol{number: unnumbered}, p.pos}, p.kind == tokLocal
	start := p.pos
	if named {
		if name, start = p.mention(), p.end+len(" = "); !strings.HasPrefix(p.src[p.end:], " = ") {
			p.next()
			p.expect('=')
			start = p.pos
		}
	}
	p.metForward = false
	var in *lir.Instruction
	if ranges := len(p.oldRanges); p.templates != nil {
		if in = p.templated(start); in == nil {
			p.oldRanges = p.oldRanges[:ranges]
		}
	}
	if in == nil {
		in = p.newInstruction(start)
	}
	if in.Pos = uint32(name.pos); p.metForward {
		p.unfinished = append(p.unfinished, in)
	}
	if in.Type().Kind() != lir.VoidKind {
		p.defineLocal(name, in)
	} else if named {
		failAt(name.pos, "instructions returning void cannot have a name")
	}
	return in
}

// newInstruction parses the instruction at start, which fits no template, and its attachments.
func (p *parser) newInstruction(start int) *lir.Instruction {
	p.seek(start)
	p.ateComma, p.holes = false, p.holes[:0]
	in, learnable := p.instruction(), p.templates != nil
	var custom customKinds
	for more := p.ateComma || p.eat(','); more; more = p.eat(',') {
		kind, pos := p.attachmentKind(), p.here()
		custom.add(p.file, pos, kind)
		learnable = learnable && p.kind == tokNode
		p.builder.Attach(in, kind, p.node())
		p.noteHole(pos, reading{hole: attachmentHole, kind: kind})
	}
	if learnable {
		p.learn(in, start)
	}
	return in
}

// moreOperands moves past a comma, and reports whether something other than an attachment follows it.
func (p *parser) moreOperands() bool {
	if !p.eat(',') {
		return false
	}
	p.ateComma = p.kind == tokMetadataName
	return !p.ateComma
}

func (p *parser) defineLocal(name mention, v lir.Local) {
	sym := p.locals.claim(name)
	if known := p.locals.get(sym); known != nil {
		waiting, ok := known.(*forward)
		if block, isBlock := known.(*lir.Block); !ok && (!isBlock || block.First() != nil) {
			failAt(name.pos, "multiple definition of local value named '%%%v'", sym)
		}
		if !ok || known.Type() != v.Type() {
			failAt(name.pos, "'%%%v' is defined with type %s, but was used with type %s",
				sym, TypeString(v.Type()), TypeString(known.Type()))
		}
		waiting.value = v
	}
	if p.locals.set(sym, v); sym.name != "" {
		p.fn.SetUniqueLocalName(v, sym.name)
	}
}

func (p *parser) typedValue() lir.Value { return p.value(p.valueType()) }

// value parses an operand of type t.
func (p *parser) value(t *lir.Type) (v lir.Value) {
	start := p.pos
	switch {
	case t.Kind() == lir.MetadataKind:
		wrapper := p.ctx.MetadataValue(nil)
		p.localMetadata(&wrapper.MD)
		v = wrapper
	case p.fn == nil:
		return p.constant(t)
	case p.kind == tokLocal:
		v = p.namedLocal(t)
		p.next()
	default:
		v = p.constant(t)
	}
	p.noteHole(start, reading{hole: operandHole, typ: t})
	return v
}

// namedLocal returns the local of type t that the current token names.
func (p *parser) namedLocal(t *lir.Type) lir.Value {
	name := p.mention()
	v := p.locals.get(name.symbol)
	switch known := v.(type) {
	case *lir.Instruction:
		if known.Type() == t {
			return v
		}
	case *forward:
		p.metForward = true
	case nil:
		if p.early = append(p.early, name); t.Kind() == lir.LabelKind {
			v = p.newBlock(name.symbol)
		} else {
			v, p.metForward = &forward{typ: t}, true
			p.locals.set(name.symbol, v)
		}
	}
	if v.Type() != t {
		failAt(p.pos, "'%%%v' defined with type '%s' but expected '%s'", name, TypeString(v.Type()), TypeString(t))
	}
	return v
}

// block parses the name of a block.
func (p *parser) block() *lir.Block {
	if p.kind != tokLocal {
		p.expected("the name of a block")
	}
	pos := p.pos
	block, ok := p.value(p.ctx.LabelType()).(*lir.Block)
	if !ok {
		failAt(pos, "expected a basic block")
	}
	return block
}

// target parses a block after its type.
func (p *parser) target() *lir.Block {
	p.expectWord("label")
	return p.block()
}

// resolveForwards puts the definitions of a body in the place of their stand-ins.
func (p *parser) resolveForwards() {
	for _, name := range p.early {
		v := p.locals.get(name.symbol)
		block, isBlock := v.(*lir.Block)
		if _, waits := v.(*forward); waits || isBlock && block.First() == nil {
			failAt(name.pos, "use of undefined value '%%%v'", name)
		}
	}
	for _, in := range p.unfinished {
		for i, v := range in.Operands() {
			if f, ok := v.(*forward); ok {
				in.SetOperand(i, f.value)
			}
		}
		if call := in.Call(); call != nil {
			resolveBundles(call.Bundles)
		}
	}
	for _, patch := range p.patches {
		*patch.slot = lir.ValueMetadata(patch.to.value)
	}
	p.early, p.unfinished, p.patches = p.early[:0], p.unfinished[:0], p.patches[:0]
}

func resolveBundles(bundles []lir.Bundle) {
	for _, b := range bundles {
		for i, v := range b.Operands {
			if f, ok := v.(*forward); ok {
				b.Operands[i] = f.value
			}
		}
	}
}
