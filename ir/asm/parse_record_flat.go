package asm

import (
	"strings"

	"github.com/goir-dev/goir/ir"
)

// Most aliases of debug information stand for a flat record: #dialect.name<key = value, key = value>, spaced as printers do it,
// where each value is an alias, a string, a number or a keyword. Those are read here, straight from the bytes. Anything else, and
// anything wrong, is left to parse_record.go.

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
		a := p.ctx.RecordAttr(f.def, values...)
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
		value, end := p.flatValue(param, end+len(" = "))
		if value == nil || param.List {
			return 0
		}
		if c := param.Constraint; c != nil && c.Match != nil && !c.Match(value) {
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

// flatValue returns the value at offset i and its end, or nil.
func (p *Parser) flatValue(param *ir.ParamDef, i int) (value ir.Attribute, end int) {
	src := p.src
	switch c := src[i]; {
	case c == '#' && param.Kind == ir.AttrParam:
		end = skipClass(src, i+1, classSuffix)
		return p.attrAlias(src[i+1 : end]), end
	case c == '"' && (param.Kind == ir.StringParam || param.Kind == ir.AttrParam && !mayBeStripped(param)):
		for end = i + 1; end < len(src) && src[end] != '\\' && src[end] != '\n'; end++ {
			if src[end] == '"' {
				return p.ctx.Str(src[i+1 : end]), end + 1
			}
		}
	case param.Kind == ir.IntParam || param.Kind == ir.UintParam:
		const maxDigits = 18
		var n int64
		for end = i; end < i+maxDigits && byteAt(src, end)-'0' <= 9; end++ {
			n = 10*n + int64(src[end]-'0')
		}
		if end > i && (param.Bits == 0 || n>>(param.Bits-1) == 0) {
			return p.paramInt(n), end
		}
	case param.Kind == ir.BoolParam:
		if end = skipClass(src, i, classBare); src[i:end] == "true" || src[i:end] == "false" {
			return p.ctx.Bool(c == 't'), end
		}
	case param.Kind == ir.EnumParam && !param.Enum.IsBits() && classes[c]&classLetter != 0:
		end = skipClass(src, i, classBare)
		if n, ok := param.Enum.Lookup(src[i:end]); ok {
			return p.paramInt(int64(n)), end
		}
	}
	return nil, 0
}

func mayBeStripped(param *ir.ParamDef) bool {
	return param.Constraint != nil && param.Constraint.Record != nil
}
