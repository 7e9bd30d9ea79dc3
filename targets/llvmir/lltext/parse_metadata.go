package lltext

import (
	"strings"

	"github.com/goir-dev/goir/internal/chunk"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

func (p *parser) nodeDefinition(d *draft, start int) {
	p.seek(start)
	p.next()
	p.expect('=')
	d.distinct = p.eatWord("distinct")
	p.nodeContents(d)
}

func (p *parser) namedMetadata() {
	name := p.take(tokMetadataName, "a name")
	p.expect('=')
	p.expect('!')
	p.expect('{')
	var nodes []*lir.MDNode
	for p.more(len(nodes), '}') {
		nodes = append(nodes, p.node())
	}
	p.module.AddNamedMetadata(name, nodes...)
}

// attachmentKind reads the kind of an instruction's attachment.
func (p *parser) attachmentKind() lir.MDKind {
	name := p.takeMention(tokMetadataName, "metadata after the comma")
	if name.name == "dbg" {
		return lir.KindDbg
	}
	if name.name == p.lastKind.word {
		return p.lastKind.value
	}
	kind, known := p.kindCache[name.name]
	if !known {
		kind = p.builder.MDKind(name.name)
		p.kindCache[name.name], p.kinds = kind, append(p.kinds, kindUse{mention: name})
	}
	p.lastKind = keyword[lir.MDKind]{name.name, kind}
	return kind
}

func (p *parser) globalAttachment(g *lir.Global) {
	name := p.takeMention(tokMetadataName, "metadata")
	p.kinds = append(p.kinds, kindUse{name, g, p.node()})
}

// node parses a node or a reference to one, once the numbered nodes are built.
func (p *parser) node() *lir.MDNode {
	node, _ := p.nodeOrDraft()
	return node
}

// nodeOrDraft parses a node or a reference to one. It returns a draft if the node cannot be built yet.
func (p *parser) nodeOrDraft() (node *lir.MDNode, pending *draft) {
	if p.kind != tokNode {
		d := new(draft)
		if p.nodeContents(d); d.waits {
			return nil, d
		}
		p.finishDraft(d)
		return d.MDNode, nil
	}
	if p.built != nil {
		node = p.builtNode(p.number)
	} else {
		pending = p.nodes.get(symbol{number: uint32(p.number)})
	}
	if node == nil && pending == nil {
		failAt(p.pos, "use of undefined metadata '!%d'", p.number)
	}
	p.next()
	return node, pending
}

// nodeContents parses a tuple or a specialised node.
func (p *parser) nodeContents(d *draft) {
	p.enter()
	defer p.leave()
	switch {
	case p.eat('!'):
		p.operandList(d)
	case p.kind == tokMetadataName && p.nodeKinds.get(p.text) != lir.Tuple:
		p.debugNode(d)
	default:
		p.expected("a metadata node")
	}
}

// operandList adds the operands in braces to a draft.
func (p *parser) operandList(d *draft) {
	base := len(p.operandStack)
	p.operandStack = append(p.operandStack, d.operands...)
	p.expect('{')
	for i := 0; p.more(i, '}'); i++ {
		operand := p.nodeOperand(d)
		p.operandStack = append(p.operandStack, operand)
	}
	operands := pop(&p.operandStack, base)
	d.operands = chunk.Cut(&p.operandChunk, len(operands))
	copy(d.operands, operands)
}

// atMetadataString reports whether the lexer is at the mark before a string, rather than before a tuple.
func (p *parser) atMetadataString() bool {
	if c := p.byteAt(p.end); p.kind != '!' || c == '"' || c == '{' {
		return p.kind == '!' && c == '"'
	}
	ahead := p.lexer
	ahead.next()
	return ahead.kind == tokString
}

func (p *parser) atNode() bool {
	return p.kind == tokNode || p.kind == tokMetadataName || p.kind == '!'
}

// nodeOperand parses an operand of d, which may be another draft.
func (p *parser) nodeOperand(d *draft) lir.Metadata {
	switch {
	case p.eatWord("null"):
		return nil
	case p.atMetadataString():
		p.next()
		return lir.MDString(p.str())
	case !p.atNode():
		return p.typedConstant()
	}
	node, pending := p.nodeOrDraft()
	if pending == nil {
		return node
	}
	d.waits = true
	return pending
}

// localMetadata parses metadata that is an operand of an instruction, and so can hold locals.
func (p *parser) localMetadata(slot *lir.Metadata) {
	switch {
	case p.atMetadataString():
		p.next()
		*slot = lir.MDString(p.str())
	case p.kind == tokMetadataName && p.text == "DIArgList":
		p.next()
		*slot = p.argList()
	case p.atNode():
		*slot = p.node()
	default:
		p.wrap(slot, p.wrappedValue())
	}
}

// wrappedValue parses a value that stands as metadata.
func (p *parser) wrappedValue() lir.Value {
	pos, t := p.here(), p.valueType()
	if t.Kind() == lir.MetadataKind || t.Kind() == lir.LabelKind {
		failAt(pos, "metadata cannot hold a value of type %s", TypeString(t))
	}
	return p.value(t)
}

func (p *parser) wrap(slot *lir.Metadata, v lir.Value) {
	if f, ok := v.(*forward); ok {
		p.patches = append(p.patches, metadataPatch{slot, f})
	} else {
		*slot = lir.ValueMetadata(v)
	}
}

func (p *parser) argList() *lir.ArgList {
	base := len(p.valueStack)
	p.expect('(')
	for i := 0; p.more(i, ')'); i++ {
		p.valueStack = append(p.valueStack, p.wrappedValue())
	}
	values := pop(&p.valueStack, base)
	list := &lir.ArgList{Values: make([]lir.Metadata, len(values))}
	for i, v := range values {
		p.wrap(&list.Values[i], v)
	}
	return list
}

func (p *parser) debugRecord() {
	op := p.opcodes.get(p.text)
	var blanks [6]lir.Metadata
	fields := blanks[:3]
	switch op {
	case 0:
		p.expected("a debug record")
	case lir.DbgLabel:
		fields = blanks[:1]
	case lir.DbgAssign:
		fields = blanks[:]
	}
	record := p.builder.DebugRecord(op, fields...)
	record.Pos = uint32(p.pos)
	p.next()
	p.expect('(')
	for i, field := range record.Operands() {
		slot := &field.(*lir.MetadataValue).MD
		if isValue := op != lir.DbgLabel && (i == 0 || i == 4); isValue {
			p.localMetadata(slot)
		} else {
			*slot = p.recordNode()
		}
		p.expect(',')
	}
	record.Loc = p.node()
	p.expect(')')
}

// recordNode is node for a field of a debug record, where a few expressions are written out over and over.
func (p *parser) recordNode() *lir.MDNode {
	if p.kind != tokMetadataName || p.text != "DIExpression" {
		return p.node()
	}
	end := p.end + strings.IndexByte(p.src[p.end:], ')') + 1
	text := p.src[p.end:end]
	if known := p.expressions[text]; known != nil {
		p.seek(end)
		return known
	}
	node := p.node()
	if p.pos == end { // or the parenthesis may be in a comment
		if p.expressions == nil {
			p.expressions = map[string]*lir.MDNode{}
		}
		p.expressions[text] = node
	}
	return node
}
