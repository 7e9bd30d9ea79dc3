package asm

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// record writes a record from its mnemonic on.
func (p *Printer) record(r *ir.Record) {
	def := r.Def()
	p.Text(def.Mnemonic)
	if f := p.recordFormat(def); f != nil && f.err == nil {
		p.recordSteps(r, f.steps)
		return
	}
	// Without a syntax the parameters are still shown, in a form that the parser will refuse.
	p.Text("<<NO SYNTAX")
	for _, value := range r.Params() {
		p.Byte(' ')
		p.Attr(value)
	}
	p.Text(">>")
}

func (p *Printer) recordFormat(def *ir.RecordDef) *recordFormat {
	f, ok := p.records.Get(def)
	if ok {
		return f
	}
	if d := p.Context().Dialect(def.Dialect); d != nil {
		f = findRecordFormat(d, recordName{def.Mnemonic, slices.Contains(d.Def.Types, def)})
	}
	// A short text is not worth a table.
	if p.finder != nil || p.texts.misses >= missesBeforeCaching || p.doc.aliases != nil {
		p.records.Set(def, f)
	}
	return f
}

func (p *Printer) recordSteps(r *ir.Record, steps []recordStep) {
	for i := range steps {
		switch s := &steps[i]; s.kind {
		case recordSpacing, recordLiteral:
			if s.text == "\n" {
				p.Newline()
			} else {
				p.Text(s.text)
			}
		case recordParams, recordStruct:
			p.recordParams(r, s)
		case recordCustom:
			args := make([]Arg, len(s.params))
			for n, param := range s.params {
				args[n].Attr = r.Param(param)
			}
			p.Text(s.text)
			s.directive.Print(p, nil, args)
		case recordGroup:
			if slices.ContainsFunc(s.params, func(param int) bool { return hasParam(r, param) }) != s.inverted {
				p.recordSteps(r, s.then)
			} else {
				p.recordSteps(r, s.otherwise)
			}
		}
	}
}

// hasParam reports whether a parameter has something to print.
func hasParam(r *ir.Record, i int) bool { return r.Def().Params[i].Normalize(r.Param(i)) != nil }

func (p *Printer) recordParams(r *ir.Record, s *recordStep) {
	separator, params := s.text, r.Def().Params
	for _, i := range s.params {
		param := &params[i]
		if p.finder != nil && param.Kind != ir.AttrParam && param.Kind != ir.TypeParam {
			continue // It mentions nothing.
		}
		value := param.Normalize(r.Param(i))
		if value == nil {
			continue
		}
		p.Text(separator)
		if separator = ", "; s.kind == recordStruct {
			p.Text(param.Name)
			p.Text(" = ")
		}
		if !param.List {
			p.paramValue(param, value, s.qualified)
			continue
		}
		for n, elem := range value.(*ir.ArrayAttr).Elems() {
			p.comma(n)
			p.paramValue(param, elem, s.qualified)
		}
	}
}

func (p *Printer) paramValue(param *ir.ParamDef, value ir.Attribute, qualified bool) {
	switch c := param.Constraint; {
	case param.Kind == ir.TypeParam:
		p.Type(value.(*ir.TypeAttr).Value())
	case param.Kind == ir.IntParam:
		p.Int(value.(*ir.IntegerAttr).Int64())
	case param.Kind == ir.UintParam:
		p.Uint(value.(*ir.IntegerAttr).Uint64())
	case param.Kind == ir.StringParam:
		p.Quoted(value.(*ir.StringAttr).Value())
	case param.Kind == ir.EnumParam && param.Bare:
		p.Text(param.Enum.Text(ir.EnumValue(value)))
	case param.Kind == ir.EnumParam:
		p.Text(param.Enum.Spelling(ir.EnumValue(value)))
	case c != nil && !qualified && c.Kind == ir.DenseArrayKind && c.ValueType != nil:
		p.DenseArrayBody(value.(*ir.DenseArrayAttr))
	case c != nil && !qualified && c.Record != nil:
		p.Stripped(value)
	default:
		p.Attr(value)
	}
}
