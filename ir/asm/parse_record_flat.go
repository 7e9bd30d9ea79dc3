package asm

import (
	"strings"

	"github.com/goir-dev/goir/ir"
)

// Most aliases of debug information stand for a flat record: #dialect.name<key = value, key = value>, spaced as printers do it,
// where each value is an alias, a list of aliases, a string, a number, a keyword, distinct[N]<> or <>. Those are read here,
// straight from the bytes. Anything else, and anything wrong, is left to parse_record.go.

// A flatRecord is a kind of attribute by its spelling. Its format is nil if it cannot be flat.
type flatRecord struct {
	name   string
	format *recordFormat
}

// findFlatRecord returns the format of #dialect.mnemonic if that is `<` struct(...) `>`, and else nil.
func (p *Parser) findFlatRecord(name string) *recordFormat {
	known := &p.flatRecords[len(name)%len(p.flatRecords)]
	if known.name == name {
		return known.format
	}
	*known = flatRecord{name: name}
	dialect, mnemonic, _ := strings.Cut(name[1:], ".")
	if d := p.ctx.Dialect(dialect); d != nil {
		f := findRecordFormat(d, recordName{mnemonic, false})
		if f != nil && f.err == nil && len(f.steps) == 3 &&
			f.steps[0].token == Less && f.steps[1].kind == recordStruct && f.steps[2].token == Greater {
			known.format = f
		}
	}
	return known.format
}

// acceptFlatRecord reads a flat record, or returns nil and stays at the current token.
func (p *Parser) acceptFlatRecord() ir.Attribute {
	if p.tok != HashIdent || byteAt(p.src, p.end) != '<' {
		return nil
	}
	f, start := p.findFlatRecord(p.Text()), p.start
	if f == nil {
		return nil
	}
	values := append(make([]ir.Attribute, 0, 20), make([]ir.Attribute, len(f.def.Params))...)
	end := p.flatFields(f, p.end+1, values)
	if end == 0 {
		return nil
	}
	for i, value := range values {
		if value == nil && !f.def.Params[i].Optional {
			return nil
		}
	}
	// The dialect's hook comes first, as it does for any attribute.
	if p.Next(); f.syntax.ParseAttr == nil || f.syntax.ParseAttr(p, f.def.Mnemonic, nil) == nil {
		a := p.arena.RecordAttr(f.def, values...)
		if p.seek(end); p.tok != Colon && (f.syntax.VerifyRecord == nil || f.syntax.VerifyRecord(&a.Record) == nil) {
			return a
		}
	}
	p.seek(start)
	return nil
}

// flatFields reads fields, in the order of the format, from offset i. It returns the offset after the '>', or zero.
func (p *Parser) flatFields(f *recordFormat, i int, values []ir.Attribute) int {
	src := p.src
	for _, index := range f.steps[1].params {
		param := &f.def.Params[index]
		end := i + len(param.Name)
		if end+len(" = ") >= len(src) || src[end:end+len(" = ")] != " = " || src[i:end] != param.Name {
			continue
		}
		var value ir.Attribute
		if end += len(" = "); param.List {
			value, end = p.flatList(param, end)
		} else if value, end = p.flatValue(param, end); value != nil && !satisfies(value, param) {
			return 0
		}
		if value == nil {
			return 0
		}
		if values[index] = param.Normalize(value); byteAt(src, end) == '>' && src[end-1] != '-' {
			return end + 1
		}
		if !strings.HasPrefix(src[end:], ", ") {
			return 0
		}
		i = end + len(", ")
	}
	return 0
}

func satisfies(a ir.Attribute, param *ir.ParamDef) bool {
	c := param.Constraint
	return c == nil || c.Match == nil || c.Match(a)
}

// flatList returns the list of aliases at offset i and its end, or nil.
func (p *Parser) flatList(param *ir.ParamDef, i int) (list ir.Attribute, end int) {
	if param.Kind != ir.AttrParam {
		return nil, 0
	}
	for elems := make([]ir.Attribute, 0, 32); ; i = end + len(", ") {
		var elem ir.Attribute
		if elem, end = p.flatAlias(i); elem == nil || !satisfies(elem, param) {
			return nil, 0
		}
		if elems = append(elems, elem); !strings.HasPrefix(p.src[end:], ", #") {
			return p.ctx.Array(elems...), end
		}
	}
}

// flatValue returns the value at offset i and its end, or nil.
func (p *Parser) flatValue(param *ir.ParamDef, i int) (value ir.Attribute, end int) {
	src := p.src
	switch c := src[i]; param.Kind {
	case ir.AttrParam, ir.StringParam:
		switch {
		case c == '"' && !mayBeStripped(param):
			if text, end := flatString(src, i); end > 0 {
				return p.ctx.Str(text), end
			}
		case param.Kind == ir.StringParam:
		case c == '#':
			return p.flatAlias(i)
		case !mayBeStripped(param):
			return p.flatDistinct(i)
		case strings.HasPrefix(src[i:], "<>"):
			return p.flatEmptyRecord(param.Constraint.Record, i), i + len("<>")
		}
	case ir.IntParam, ir.UintParam:
		if n, end := flatNumber(src, i); end > 0 && (param.Bits == 0 || n>>(param.Bits-1) == 0) {
			return p.paramInt(int64(n)), end
		}
	case ir.BoolParam:
		if end = skipClass(src, i, classBare); src[i:end] == "true" || src[i:end] == "false" {
			return p.ctx.Bool(c == 't'), end
		}
	case ir.EnumParam:
		return p.flatEnum(param, i)
	}
	return nil, 0
}

func (p *Parser) flatEnum(param *ir.ParamDef, i int) (value ir.Attribute, end int) {
	enum, n, ok := param.Enum, uint64(0), false
	switch c := p.src[i]; {
	case enum.IsBits() && (param.Bare || enum.Unquoted): // more cases may follow
	case classes[c]&classLetter != 0:
		end = skipClass(p.src, i, classBare)
		n, ok = enum.Lookup(p.src[i:end])
	case c == '"' && !param.Bare:
		var text string
		if text, end = flatString(p.src, i); end > 0 {
			n, ok = enum.Parse(text)
		}
	}
	if !ok {
		return nil, 0
	}
	return p.paramInt(int64(n)), end
}

// flatDistinct returns the distinct[N]<> at offset i and its end, or nil.
func (p *Parser) flatDistinct(i int) (value ir.Attribute, end int) {
	if !strings.HasPrefix(p.src[i:], "distinct[") {
		return nil, 0
	}
	id, end := flatNumber(p.src, i+len("distinct["))
	if end == 0 || !strings.HasPrefix(p.src[end:], "]<>") {
		return nil, 0
	}
	if a := p.file.distinct(id, p.ctx.Unit()); a.Referenced() == ir.Attribute(p.ctx.Unit()) {
		return a, end + len("]<>")
	}
	return nil, 0
}

// flatEmptyRecord returns what the <> at offset i means as a record of some kind, or nil. It stays at the current token.
func (p *Parser) flatEmptyRecord(def *ir.RecordDef, i int) ir.Attribute {
	if p.emptyRecord == nil || p.emptyRecord.Def() != def {
		var a ir.Attribute
		start, depth := p.start, p.depth
		err := try(func() {
			p.seek(i)
			a = p.StrippedAttr(def.Dialect, def.Mnemonic, nil)
		})
		record, ok := a.(*ir.RecordAttr)
		ok = ok && err == nil && p.prevEnd == i+len("<>")
		p.depth = depth
		if p.seek(start); !ok {
			return nil
		}
		p.emptyRecord = record
	}
	return p.emptyRecord
}

// flatAlias returns the value of the alias at offset i and its end, or nil.
func (p *Parser) flatAlias(i int) (value ir.Attribute, end int) {
	if end = flatAliasEnd(p.src, i); end == 0 {
		return nil, 0
	}
	return p.attrAlias(p.src[i+1 : end]), end
}

// flatAliasEnd returns the end of the #name at offset i, or zero. A name may go on after a character that is not a letter, a
// digit or an underscore, so the caller must check what follows.
func flatAliasEnd(src string, i int) int {
	if byteAt(src, i) != '#' || classes[byteAt(src, i+1)]&classLetter == 0 {
		return 0
	}
	return skipClass(src, i+2, classLetter|classDigit)
}

// flatString returns the string without escapes whose quote is at offset i, and its end, or zero.
func flatString(src string, i int) (text string, end int) {
	for end = i + 1; end < len(src) && src[end] != '\\' && src[end] != '\n'; end++ {
		if src[end] == '"' {
			return src[i+1 : end], end + 1
		}
	}
	return "", 0
}

// flatNumber returns the decimal number at offset i and its end, or zero. It stops before the number could overflow.
func flatNumber(src string, i int) (n uint64, end int) {
	const maxDigits = 18
	for end = i; end < i+maxDigits && byteAt(src, end)-'0' <= 9; end++ {
		n = 10*n + uint64(src[end]-'0')
	}
	if end == i {
		return 0, 0
	}
	return n, end
}

func mayBeStripped(param *ir.ParamDef) bool {
	return param.Constraint != nil && param.Constraint.Record != nil
}
