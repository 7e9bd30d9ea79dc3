package asm

import (
	"strings"

	"github.com/goir-dev/goir/ir"
)

// recordCaches is the part of a Parser that spares it lookups while it reads records.
type recordCaches struct {
	flatRecords map[string]*flatRecord // by their names
	flatElems   []ir.Attribute         // of the list being read
	lastFlat    *flatRecord
	smallInts   []*ir.IntegerAttr // by value
	arena       *ir.Arena
}

// paramInt returns how a parameter stores a number. Most are lines, columns and sizes, which come again and again.
func (p *Parser) paramInt(n int64) *ir.IntegerAttr {
	const maxSmall = 1 << 13
	if n < 0 || n >= maxSmall {
		return p.ctx.I64(n)
	}
	if missing := int(n) + 1 - len(p.smallInts); missing > 0 {
		p.smallInts = append(p.smallInts, make([]*ir.IntegerAttr, missing)...)
	}
	if p.smallInts[n] == nil {
		p.smallInts[n] = p.ctx.I64(n)
	}
	return p.smallInts[n]
}

// record reads what follows the mnemonic of a record.
func (p *Parser) record(d *ir.DialectInfo, name recordName) ir.Element {
	pos, f := p.Pos(), findRecordFormat(d, name)
	if f == nil {
		kind := "attribute"
		if name.isType {
			kind = "type"
		}
		p.Errorf(Pos(max(0, p.prevEnd-len(name.mnemonic))), "unknown %s `%s` in dialect `%s`", kind, name.mnemonic, d.Def.Name)
	}
	p.Check(pos, f.err)
	values := append(make([]ir.Attribute, 0, 20), make([]ir.Attribute, len(f.def.Params))...)
	p.recordSteps(f.def, f.steps, values)
	for i, value := range values {
		param := &f.def.Params[i]
		if values[i] = param.Normalize(value); value == nil && !param.Optional {
			values[i] = p.emptyParam(param)
		}
	}
	var e ir.Element
	var r *ir.Record
	if name.isType {
		t := p.ctx.RecordType(f.def, values...)
		e, r = t, &t.Record
	} else {
		a := p.arena.RecordAttr(f.def, values...)
		e, r = a, &a.Record
	}
	if f.syntax.VerifyRecord != nil {
		p.Check(pos, f.syntax.VerifyRecord(r))
	}
	return e
}

// emptyParam returns the value of a required parameter that the text has left out, which only a list may be.
func (p *Parser) emptyParam(param *ir.ParamDef) ir.Attribute {
	if !param.List {
		p.Errorf(p.Pos(), "missing required parameter: %s", param.Name)
	}
	return p.ctx.Array()
}

func (p *Parser) recordSteps(def *ir.RecordDef, steps []recordStep, values []ir.Attribute) {
	for i := range steps {
		p.recordStep(def, &steps[i], values, false)
	}
}

// recordStep reads one step and reports whether it was there. If optional is set, it may be missing.
func (p *Parser) recordStep(def *ir.RecordDef, s *recordStep, values []ir.Attribute, optional bool) bool {
	start := p.start
	switch s.kind {
	case recordLiteral:
		switch {
		case optional && (p.tok != s.token || p.Text() != s.keyword):
		case s.token == BareIdent:
			p.ExpectKeyword(s.keyword)
		default:
			p.Expect(s.token)
		}
	case recordParams:
		p.recordParams(def, s, values, optional)
	case recordStruct:
		p.recordStruct(def, s, values)
	case recordCustom:
		return p.recordCustom(s, values)
	case recordGroup:
		then := s.then
		for then[0].kind == recordSpacing {
			then = then[1:]
		}
		if p.recordStep(def, &then[0], values, true) {
			p.recordSteps(def, then[1:], values)
		} else {
			p.recordSteps(def, s.otherwise, values)
		}
	}
	return p.start != start
}

func (p *Parser) recordParams(def *ir.RecordDef, s *recordStep, values []ir.Attribute, optional bool) {
	for n, i := range s.params {
		param := &def.Params[i]
		switch mayEnd := optional || param.Optional; {
		case n == 0 && mayEnd && p.atRecordPunctuation(), n > 0 && mayEnd && p.tok != Comma:
			continue
		case n > 0:
			p.Expect(Comma)
		}
		values[i] = p.param(param, s.qualified)
	}
}

// atRecordPunctuation reports whether the current token can only follow a parameter, and not start one.
func (p *Parser) atRecordPunctuation() bool {
	return p.tok == Greater || p.tok == RParen || p.tok == RSquare || p.tok == RBrace || p.tok == Comma || p.tok == Colon
}

func (p *Parser) recordStruct(def *ir.RecordDef, s *recordStep, values []ir.Attribute) {
	next := 0 // Keys mostly come in order, so the search starts after the last one found.
	for more := p.tok == BareIdent; more; more = p.Accept(Comma) {
		key, found := p.Keyword(), -1
		p.Expect(Equal)
		for range s.params {
			i := s.params[next]
			if next++; next == len(s.params) {
				next = 0
			}
			if def.Params[i].Name == key {
				found = i
				break
			}
		}
		if found < 0 || values[found] != nil {
			p.Errorf(p.Pos(), "duplicate or unknown struct parameter name: %s", key)
		}
		values[found] = p.param(&def.Params[found], false)
	}
	for _, i := range s.params {
		if values[i] == nil && !def.Params[i].Optional {
			p.Errorf(p.Pos(), "struct is missing required parameter: %s", def.Params[i].Name)
		}
	}
}

func (p *Parser) recordCustom(s *recordStep, values []ir.Attribute) bool {
	args := make([]Arg, len(s.params))
	for n, i := range s.params {
		args[n].Attr = values[i]
	}
	present := s.directive.Parse(p, args)
	for n, i := range s.params {
		if !s.refs[n] {
			values[i] = args[n].Attr
		}
	}
	return present
}

func (p *Parser) param(param *ir.ParamDef, qualified bool) ir.Attribute {
	if !param.List {
		return p.paramValue(param, qualified)
	}
	elems := make([]ir.Attribute, 0, 16)
	for more := !p.atRecordPunctuation(); more; more = !p.atNextKey() && p.Accept(Comma) {
		elems = append(elems, p.paramValue(param, qualified))
	}
	return p.ctx.Array(elems...)
}

// atNextKey reports whether ", key =" comes, which ends a list that has no brackets.
func (p *Parser) atNextKey() bool {
	start := skipClass(p.src, p.end, classSpace)
	end := skipClass(p.src, start, classBare)
	return end > start && byteAt(p.src, skipClass(p.src, end, classSpace)) == '='
}

func (p *Parser) paramValue(param *ir.ParamDef, qualified bool) ir.Attribute {
	switch param.Kind {
	case ir.TypeParam:
		return ir.NewTypeAttr(p.Type())
	case ir.IntParam, ir.UintParam:
		return p.paramInt(p.intParam(param))
	case ir.BoolParam:
		return p.ctx.Bool(p.Int(1) != 0)
	case ir.StringParam:
		return p.ctx.Str(p.Quoted())
	case ir.EnumParam:
		return p.paramInt(int64(p.enumParam(param)))
	}
	pos, c := p.Pos(), param.Constraint
	var a ir.Attribute
	switch {
	case c == nil:
		return p.Attr()
	case c.Record != nil && !qualified:
		a = p.StrippedAttr(c.Record.Dialect, c.Record.Mnemonic, nil)
	case c.Kind == ir.DenseArrayKind && c.ValueType != nil && p.tok == LSquare:
		a = p.DenseArrayBody(c.ValueType(p.ctx))
	default:
		a = p.Attr()
	}
	if c.Match != nil && !c.Match(a) {
		p.Errorf(pos, "invalid kind of attribute specified: '%s' must be %s", param.Name, c.Summary)
	}
	return a
}

// intParam reads an integer and wraps it to the parameter's width and signedness.
func (p *Parser) intParam(param *ir.ParamDef) int64 {
	unused := (64 - int(param.Bits)) % 64
	high := p.Int(64-unused) << unused
	if param.Kind == ir.UintParam {
		return int64(uint64(high) >> unused)
	}
	return high >> unused
}

func (p *Parser) enumParam(param *ir.ParamDef) uint64 {
	enum := param.Enum
	if param.Bare && p.tok != BareIdent {
		p.Errorf(p.Pos(), "expected a keyword for %s", enum.Name)
	}
	value := p.Enum(enum)
	if enum.IsBits() && (param.Bare || enum.Unquoted) {
		for p.Text() == strings.TrimSpace(enum.Separator) && !p.atNextKey() {
			p.Next()
			value |= p.Enum(enum)
		}
	}
	return value
}
