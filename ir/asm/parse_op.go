package asm

import (
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/wellformed"
)

// opState is the part of a Parser that reads operations.
type opState struct {
	builder        *ir.Builder
	defaultDialect string
	opNames        map[string]*opParser
	opDicts        table[string, opDict]

	// frames holds one frame for each level of operation being read, and keeps them for reuse.
	frames []*opFrame
	level  int
	// These stacks back the lists that are read for an operation, and are cut back when it ends.
	refStack  []ValueRef
	typeStack []ir.Type
	argStack  []RegionArg

	names
	templateState
	pendingLocs [][]pendingLoc
	speculation
	released int // the offset up to which the text has been given up
}

// An opParser is how the custom form of one name is read.
type opParser struct {
	info   *ir.OpInfo
	parse  func(*Parser, *ir.OpState)
	format *opFormat
}

// An opFrame is the scratch space for reading one operation.
type opFrame struct {
	state   ir.OpState
	namePos Pos
	results []resultNames
	fields  []parsedField
	args    []Arg
}

// resultNames is one of the names before the equals sign: %name, or %name:count.
type resultNames struct {
	ref   ValueRef
	count int
}

// Builder returns the builder that makes the operations. It has no insertion point, and must be left without one.
func (p *Parser) Builder() *ir.Builder {
	p.particular = true
	return p.builder
}

// NamePos returns the position of the name of the operation being read.
func (p *Parser) NamePos() Pos { return p.frame().namePos }

func (p *Parser) frame() *opFrame { return p.frames[p.level-1] }

// operations reads an operation and appends it to block. If many is set, it may go on to others after it.
func (p *Parser) operations(block *ir.Block, many bool) {
	if !p.repeatLines(block, many) {
		p.operation(block)
	}
	p.particular = true // for the operation around these
	p.release(releaseSize)
}

// operation parses the operation in the scanned line.
func (p *Parser) operation(block *ir.Block) {
	if p.level == len(p.frames) {
		p.frames = append(p.frames, new(opFrame))
	}
	p.level++
	f, start := p.frame(), p.Pos()
	p.particular = !p.scanned
	p.eitherForm(f)
	var next follower // unless zero, the operation can serve as a template
	if s := &f.state; !p.particular && p.prevEnd == p.line.end && len(s.Regions) == 0 && s.Loc == p.source.Loc(int(f.namePos)) {
		next = p.followerAt(p.start, s.Info)
	}
	var later *pendingLoc
	if p.AtKeyword("loc") {
		f.state.Loc, later = p.trailingLoc()
	}
	op := p.builder.Create(&f.state)
	block.Append(op)
	if later != nil {
		later.op = op
	}
	if next != 0 {
		p.learn(f, op, next)
	}
	if len(f.results) > 0 {
		p.defineResults(op, f.results, start)
	}
	p.level--
}

// releaseSize is how much text is read before its memory is given up.
const releaseSize = 1 << 20

// release gives up the text that was read since the last time, if there is more than some length of it.
func (p *Parser) release(length int) {
	if p.prevEnd-p.released > length {
		p.source.Release(p.released, p.prevEnd)
		p.released = p.prevEnd
	}
}

// eitherForm reads an operation into f, up to its location.
func (p *Parser) eitherForm(f *opFrame) {
	refs, types, args := len(p.refStack), len(p.typeStack), len(p.argStack)
	p.resultNames(f)
	f.namePos = p.Pos()
	switch p.tok {
	case BareIdent:
		p.customForm(f)
	case StringLit:
		p.genericForm(&f.state)
	default:
		p.Expected("operation name in quotes")
	}
	p.refStack, p.typeStack, p.argStack = p.refStack[:refs], p.typeStack[:types], p.argStack[:args]
}

// resultNames reads the names and the equals sign, if any.
func (p *Parser) resultNames(f *opFrame) {
	if f.results = f.results[:0]; p.tok != PercentIdent {
		return
	}
	for more := true; more; more = p.Accept(Comma) {
		if p.tok != PercentIdent {
			p.Expected("valid ssa identifier")
		}
		group := resultNames{p.valueName(), 1}
		if p.Accept(Colon) {
			if p.tok != IntLit {
				p.Expected("integer number of results")
			}
			pos := p.Pos()
			if group.count = int(p.Int(31)); group.count == 0 {
				p.Errorf(pos, "expected named operation to have at least 1 result")
			}
		}
		f.results = append(f.results, group)
	}
	if !p.Accept(Equal) {
		p.Expected("'=' after SSA name")
	}
}

func (p *Parser) defineResults(op *ir.Operation, groups []resultNames, start Pos) {
	results, named := op.Results(), 0
	for _, group := range groups {
		named += group.count
	}
	if len(results) == 0 {
		p.Errorf(start, "cannot name an operation with no results")
	}
	if len(results) != named {
		p.Errorf(start, "operation defines %d results but was provided %d to bind", len(results), named)
	}
	for _, group := range groups {
		p.define(group.ref, results.At(0), group.count)
		results = results[group.count:]
	}
}

func (p *Parser) customForm(f *opFrame) {
	name := p.Text()
	op := p.opNames[name]
	if op == nil || len(name) != len(op.info.Name()) && op.info.DialectName() != p.defaultDialect {
		op = p.findOp(name)
	}
	f.state.Reset(op.info, p.source.Loc(int(f.namePos)))
	p.Next()
	outer := p.defaultDialect
	p.defaultDialect = op.info.Def.DefaultDialect
	if op.parse != nil {
		op.parse(p, &f.state)
	} else {
		op.format.parse(p, f)
	}
	p.defaultDialect = outer
}

// findOp resolves the name of a custom form, which may lack the default dialect's prefix, and remembers the answer.
func (p *Parser) findOp(name string) *opParser {
	full := name
	if _, rest, _ := strings.Cut(name, "."); rest == "" {
		full = p.defaultDialect + "." + name
	}
	info := p.ctx.OpInfo(full)
	if !info.Registered() {
		tried := ""
		if full != name {
			tried = " (tried '" + full + "' as well)"
		}
		if info.Dialect() == nil && full == name {
			p.Fail(p.advise(ir.Errorf(p.Loc(p.Pos()), "Dialect `%s' not found for custom op '%s'", info.DialectName(), name), name).
				Notef(p.Loc(p.Pos()), "registered dialects: %s", strings.Join(p.ctx.DialectNames(), ", ")))
		}
		p.Errorf(p.Pos(), "custom op '%s' is unknown%s", name, tried)
	}
	op := &opParser{info: info, parse: opSyntax(info).Parse}
	if op.parse == nil {
		var err error
		if op.format, err = compiledFormat(info); err != nil {
			p.Errorf(p.Pos(), "custom op '%s' cannot be read: %v", full, err)
		}
	}
	if p.opNames == nil {
		p.opNames = map[string]*opParser{}
	}
	p.opNames[strings.Clone(name)] = op
	return op
}

// advise adds the caller's advice to an error about an operation of an unknown dialect.
func (p *Parser) advise(err *ir.Diagnostic, opName string) *ir.Diagnostic {
	if p.file.advice != nil {
		if advice := p.file.advice(opName); advice != "" {
			return err.Notef(err.Loc, "%s", advice)
		}
	}
	return err
}

func (p *Parser) genericForm(s *ir.OpState) {
	s.Reset(p.genericName(), p.source.Loc(p.start))
	p.Next()
	if !p.Accept(LParen) {
		p.Expected("'(' to start operand list")
	}
	operands := p.ValueRefs()
	if !p.Accept(RParen) {
		p.Expected("')' to end operand list")
	}
	if p.tok == LSquare {
		if s.Info.Registered() && s.Info.Def.Traits&ir.Terminator == 0 {
			p.Errorf(p.Pos(), "successors in non-terminator")
		}
		p.Next()
		p.List(func() { s.Successors = append(s.Successors, p.Successor()) })
		p.Expect(RSquare)
	}
	var properties ir.Attribute
	if p.Accept(Less) {
		properties = p.Attr()
		p.Expect(Greater)
	}
	if p.Accept(LParen) {
		p.List(func() { s.Regions = append(s.Regions, p.Region()) })
		p.Expect(RParen)
	}
	p.AttrDict(s)
	if !p.Accept(Colon) {
		p.Expected("':' followed by operation type")
	}
	p.genericType(s, operands)
	if properties != nil {
		p.setProperties(s, properties)
	}
	p.Check(p.NamePos(), wellformed.Regions(s))
}

func (p *Parser) genericName() *ir.OpInfo {
	name := unquote(p.Text())
	if name == "" {
		p.Errorf(p.Pos(), "empty operation name is invalid")
	}
	if strings.IndexByte(name, 0) >= 0 {
		p.Errorf(p.Pos(), "null character not allowed in operation name")
	}
	info := p.ctx.OpInfo(name)
	if info.Dialect() == nil && !p.ctx.AllowUnregistered {
		p.Fail(p.advise(ir.Errorf(p.Loc(p.Pos()),
			"operation being parsed with an unregistered dialect. To admit '%s', pass --allow-unregistered-dialect", name), name))
	}
	return info
}

func (p *Parser) genericType(s *ir.OpState, operands []ValueRef) {
	pos := p.Pos()
	var inputs []ir.Type
	if p.tok == LParen {
		inputs = p.functionalType(s)
	} else {
		t, ok := p.Type().(*ir.FunctionType)
		if !ok {
			p.Errorf(pos, "expected function type")
		}
		inputs, s.Types = t.Inputs(), append(s.Types, t.Results()...)
	}
	if len(inputs) != len(operands) {
		p.Errorf(pos, "expected %d operand types but had %d", len(operands), len(inputs))
	}
	p.AddOperands(s, operands, inputs, pos)
}

// functionalType reads a function type, adds its results to s, and returns its inputs.
func (p *Parser) functionalType(s *ir.OpState) []ir.Type {
	base := len(p.typeStack)
	p.typeStack, s.Types = p.functionTypeInto(p.typeStack, s.Types)
	return p.typesSince(base)
}

func (p *Parser) typesSince(base int) []ir.Type {
	return p.typeStack[base:len(p.typeStack):len(p.typeStack)]
}

// setProperties stores what stood between the angle brackets of a generic form.
func (p *Parser) setProperties(s *ir.OpState, properties ir.Attribute) {
	if !s.Info.Registered() {
		s.SetSlot(0, properties)
		return
	}
	def := s.Info.Def
	dict, ok := properties.(*ir.DictAttr)
	if !ok || len(def.Attrs) == 0 {
		p.Errorf(p.NamePos(), "invalid properties %s for op %s", properties, def.Name)
	}
	for _, entry := range dict.Entries() {
		if slot := wellformed.InherentSlot(def, entry.Name); slot >= 0 {
			s.SetSlot(slot, entry.Value)
		} else {
			p.warn(ir.Warningf(s.Loc, "'%s' op has no property '%s'; it is ignored", def.Name, entry.Name))
		}
	}
}
