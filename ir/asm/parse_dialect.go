package asm

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// elementState is what one goroutine keeps while it reads types and attributes.
type elementState struct {
	// memo maps the text of dictionaries and of dialects' types and attributes to what it was read as.
	memo table[string, ir.Element]
	// longTypes holds long types by the hash of the start of their text, which spares the search for its end.
	longTypes *[256]longType
	// unmemoized is the offset of an alias's value, which is not worth remembering: the alias will stand for it.
	unmemoized int
	// cycle lists the recursive elements whose bodies are being read. Text means something else inside them.
	cycle []ir.Element
}

const (
	maxMemoText   = 4 << 10 // the longest dictionary that is looked for
	maxMemoSize   = 1 << 14
	maxCopiedText = 1 << 10
	longTypeText  = 64 // the shortest text of a long type
)

func (p *Parser) recall(text string) ir.Element {
	if len(p.cycle) > 0 {
		return nil
	}
	if e := p.memo.find(text, hashText(text)); e != nil {
		return *e
	}
	return nil
}

// remember enters a text that is not in the memo. A short one is copied, so that comparing with it does not bring
// back a part of the source that was given up.
func (p *Parser) remember(text string, e ir.Element) {
	if len(p.cycle) > 0 {
		return
	}
	if p.memo.count == maxMemoSize {
		p.memo = table[string, ir.Element]{}
	}
	if len(text) <= maxCopiedText {
		text = strings.Clone(text)
	}
	*p.memo.add(text, hashText(text)) = e
}

// A longType is a dialect's type with a body, and its text. Named structures are spelled out in full at each mention.
type longType struct {
	text string
	t    ir.Type
}

// longTypeSlot returns where the type at the current token is kept if it is long, or nil. There are no slots until
// a long type has been met twice.
func (p *Parser) longTypeSlot() *longType {
	if len(p.src)-p.start < longTypeText || byteAt(p.src, p.end) != '<' || len(p.cycle) > 0 || p.longTypes == nil {
		return nil
	}
	return &p.longTypes[uint8(hashText(p.src[p.start:p.start+longTypeText]))]
}

// EnterCycle notes that the body of a recursive element starts here. It returns false if we are already inside that body;
// otherwise [Parser.LeaveCycle] must follow.
func (p *Parser) EnterCycle(e ir.Element) bool {
	if p.InCycle(e) {
		return false
	}
	p.cycle = append(p.cycle, e)
	return true
}

// LeaveCycle ends the body that was entered last.
func (p *Parser) LeaveCycle() { p.cycle = p.cycle[:len(p.cycle)-1] }

// InCycle reports whether the body of e is being read.
func (p *Parser) InCycle(e ir.Element) bool { return slices.Contains(p.cycle, e) }

// A dialectText is the extent of !dialect.data, where data may end in <...>, or of !dialect<data>; or the same with #.
type dialectText struct {
	text               string
	dialect            string
	start              int
	dataStart, dataEnd int
}

// atAlias reports whether the current token, which starts with ! or #, is the name of an alias.
func (p *Parser) atAlias() bool {
	return byteAt(p.src, p.end) != '<' && strings.IndexByte(p.Text(), '.') < 0
}

// dialectText consumes a dialect's type or attribute without looking into it.
func (p *Parser) dialectText() dialectText {
	name, end := p.Text(), p.end
	if byteAt(p.src, end) == '<' {
		end = p.bodyEnd(end)
	}
	d := dialectText{text: p.src[p.start:end], start: p.start, dialect: name[1:], dataStart: p.end + 1, dataEnd: end - 1}
	if dot := strings.IndexByte(name, '.'); dot >= 0 {
		d.dialect, d.dataStart, d.dataEnd = name[1:dot], p.start+dot+1, end
	}
	p.seek(end)
	return d
}

// closers gives the bracket that closes each opening one, and marks with 1 the other characters that bodyEnd must look at.
var closers = [256]byte{'<': '>', '[': ']', '(': ')', '{': '}', '>': 1, ']': 1, ')': 1, '}': 1, '"': 1}

// bodyEnd returns the offset after the bracket that closes the one at i. What is between need not be made of our tokens.
func (p *Parser) bodyEnd(i int) int {
	src, open := p.src, make([]byte, 0, 32)
	blamed := i // the last string, if there is one, since a stray quote is a likely cause
	for ; i < len(src); i++ {
		switch c := src[i]; {
		case closers[c] == 0 || c == '>' && src[i-1] == '-':
		case closers[c] > 1:
			open = append(open, c)
		case c == '"':
			blamed, i = i, p.stringEnd(i)-1
		case c != closers[open[len(open)-1]]:
			i = len(src)
		case len(open) == 1:
			return i + 1
		default:
			open = open[:len(open)-1]
		}
	}
	p.Errorf(Pos(blamed), "unbalanced '%c' character in pretty dialect name", open[len(open)-1])
	return i
}

// inside goes back to read the data of a registered dialect's element, which must take all of it.
func (p *Parser) inside(d dialectText, read func(mnemonic string)) {
	resume := p.prevEnd
	p.enter()
	p.seek(d.dataStart)
	read(p.Keyword())
	if p.prevEnd > d.dataEnd {
		p.Errorf(Pos(d.dataEnd), "expected nothing between the name of a dialect's type or attribute and its '<'")
	}
	if p.start < d.dataEnd {
		p.Errorf(p.Pos(), "unexpected '%s' in a type or attribute of dialect '%s'", p.Text(), d.dialect)
	}
	p.leave()
	p.seek(resume)
}

// opaqueData returns the data of an element whose dialect is not registered.
func (p *Parser) opaqueData(d dialectText) string {
	if classes[byteAt(d.dialect, 0)]&classLetter == 0 || strings.IndexByte(d.dialect, '-') >= 0 {
		p.Errorf(Pos(d.start), "invalid dialect namespace '%s'", d.dialect)
	}
	if !p.ctx.AllowUnregistered {
		p.Errorf(Pos(d.start), "'%s' is of the unregistered dialect '%s'; use --allow-unregistered-dialect if that is intended",
			d.text[:skipClass(d.text, 1, classSuffix)], d.dialect)
	}
	return p.src[d.dataStart:d.dataEnd]
}

// aliased consumes the name of an alias and returns its value, which must not be nil.
func (p *Parser) aliased(value ir.Attribute) ir.Attribute {
	name := p.take()[1:]
	if value == nil && p.speculative {
		p.Fail(errLaterAlias)
	}
	if value == nil {
		p.Errorf(Pos(p.prevEnd), "undefined symbol alias id '%s'", name)
	}
	return value
}

// dialectType reads a type that starts with an exclamation mark.
func (p *Parser) dialectType() ir.Type {
	if p.atAlias() {
		return p.aliased(p.typeAliases.find(p.Text()[1:]).valueAt(p.start)).(*ir.TypeAttr).Value()
	}
	long := p.longTypeSlot()
	if long != nil && long.t != nil && strings.HasPrefix(p.src[p.start:], long.text) {
		p.seek(p.start + len(long.text))
		return long.t
	}
	d := p.dialectText()
	t, ok := p.recall(d.text).(ir.Type)
	if ok {
		if len(d.text) >= longTypeText && long != nil {
			*long = longType{d.text, t}
		} else if len(d.text) >= longTypeText && p.longTypes == nil {
			p.longTypes = new([256]longType)
		}
		return t
	}
	if dialect := p.ctx.Dialect(d.dialect); dialect != nil {
		p.inside(d, func(mnemonic string) { t = p.typeBody(dialect, mnemonic) })
	} else {
		t = p.ctx.OpaqueType(d.dialect, p.opaqueData(d))
	}
	p.remember(d.text, t)
	return t
}

// dialectAttr reads an attribute that starts with a hash sign. If t is not nil, an attribute with a type must have that one.
func (p *Parser) dialectAttr(t ir.Type) (a ir.Attribute) {
	if p.atAlias() {
		value, _ := p.attrAlias(p.start)
		a = p.aliased(value)
	} else {
		a = p.spelledDialectAttr(t)
	}
	if t != nil {
		if typed, ok := a.(ir.TypedAttr); ok && typed.Type() != t {
			p.Errorf(p.Pos(), "attribute type different than expected: expected '%s', but got '%s'", t, typed.Type())
		}
	}
	return a
}

func (p *Parser) spelledDialectAttr(t ir.Type) (a ir.Attribute) {
	d := p.dialectText()
	if p.Accept(Colon) {
		p.enter()
		t = p.Type()
		p.leave()
	}
	memoized := t == nil && d.start != p.unmemoized
	if memoized {
		if known, ok := p.recall(d.text).(ir.Attribute); ok {
			return known
		}
	}
	if dialect := p.ctx.Dialect(d.dialect); dialect != nil {
		p.inside(d, func(mnemonic string) { a = p.attrBody(dialect, mnemonic, t) })
	} else {
		a = p.ctx.OpaqueAttr(d.dialect, p.opaqueData(d), t)
	}
	if memoized {
		p.remember(d.text, a)
	}
	return a
}

// typeBody reads what follows the mnemonic of a dialect's type.
func (p *Parser) typeBody(d *ir.DialectInfo, mnemonic string) ir.Type {
	if parse := dialectSyntax(d).ParseType; parse != nil {
		if t := parse(p, mnemonic); t != nil {
			return t
		}
	}
	return p.record(d, recordName{mnemonic, true}).(ir.Type)
}

// attrBody reads what follows the mnemonic of a dialect's attribute.
func (p *Parser) attrBody(d *ir.DialectInfo, mnemonic string, t ir.Type) ir.Attribute {
	if parse := dialectSyntax(d).ParseAttr; parse != nil {
		if a := parse(p, mnemonic, t); a != nil {
			return a
		}
	}
	return p.record(d, recordName{mnemonic, false}).(ir.Attribute)
}

func (p *Parser) registeredDialect(name string) *ir.DialectInfo {
	d := p.ctx.Dialect(name)
	if d == nil {
		p.Errorf(p.Pos(), "dialect '%s' is not registered", name)
	}
	return d
}

// StrippedType reads what follows the mnemonic in !dialect.mnemonic or, if an exclamation mark comes, any whole type.
func (p *Parser) StrippedType(dialect, mnemonic string) ir.Type {
	if p.tok == BangIdent {
		return p.dialectType()
	}
	p.enter()
	defer p.leave()
	return p.typeBody(p.registeredDialect(dialect), mnemonic)
}

// StrippedAttr reads what follows the mnemonic in #dialect.mnemonic or, if a hash sign comes, any whole attribute.
func (p *Parser) StrippedAttr(dialect, mnemonic string, t ir.Type) ir.Attribute {
	if p.tok == HashIdent {
		return p.dialectAttr(t)
	}
	p.enter()
	defer p.leave()
	return p.attrBody(p.registeredDialect(dialect), mnemonic, t)
}
