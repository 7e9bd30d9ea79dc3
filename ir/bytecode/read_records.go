package bytecode

import (
	"math"
	"slices"

	"github.com/goir-dev/goir/ir"
)

// recordDef reads the code of a dialect's attribute, and returns its definition and the encodings of its parameters.
func (f *file) recordDef(c *cursor, dialect string) (*ir.RecordDef, string) {
	encodings := recordEncodings(dialect)
	code := c.index(len(encodings), "attribute with the code")
	def := f.recordDefs()[code]
	if def == nil {
		c.failf("attribute #%s.%s needs its dialect, which is not registered", dialect, encodings[code].mnemonic)
	}
	return def, encodings[code].params
}

// llvmRecordDefs returns the definition, or nil, for each of llvmEncodings.
func llvmRecordDefs(ctx *ir.Context) []*ir.RecordDef {
	defs := make([]*ir.RecordDef, len(llvmEncodings))
	if d := ctx.Dialect("llvm"); d != nil {
		for _, def := range d.Def.Attrs {
			if code := slices.IndexFunc(llvmEncodings[:], func(e recordEncoding) bool { return e.mnemonic == def.Mnemonic }); code >= 0 {
				defs[code] = def
			}
		}
	}
	return defs
}

func (d *entryDecoder) record(c *cursor, dialect string) ir.Attribute {
	def, encodings := d.recordDef(c, dialect)
	d.params = slices.Grow(d.params[:0], len(def.Params))
	values := d.params[:len(def.Params)]
	clear(values)
	for i := range len(encodings) {
		param := &def.Params[i]
		values[i] = param.Normalize(d.param(c, param, paramEncoding(encodings[i])))
		if !admits(param, values[i]) {
			c.failf("#%s.%s has an invalid value for its parameter '%s'", dialect, def.Mnemonic, param.Name)
		}
	}
	return d.ctx.RecordAttr(def, values...)
}

func (f *file) param(c *cursor, param *ir.ParamDef, encoding paramEncoding) ir.Attribute {
	number := func(c *cursor) ir.Attribute { return f.ctx.I64(int64(c.uint())) }
	switch encoding {
	case paramAttr:
		return f.attr(c)
	case paramOptionalAttr:
		return f.optionalAttr(c)
	case paramUint:
		return number(c)
	case paramOptionalUint:
		if v, present := c.flagged(); present {
			return f.ctx.I64(int64(v))
		}
	case paramBool:
		return f.ctx.Bool(c.bool())
	case paramString:
		return f.ctx.Str(f.string(c))
	case paramList:
		switch {
		case !c.bool():
			return f.ctx.Array()
		case param.Kind == ir.AttrParam:
			elems := list(c, f.optionalAttr)
			if slices.Contains(elems, nil) {
				c.failf("the list %q lacks an element", param.Name)
			}
			return f.ctx.Array(elems...)
		}
		return f.ctx.Array(list(c, number)...)
	}
	return nil
}

// admits reports whether the text of a record could have given a parameter this value.
func admits(param *ir.ParamDef, value ir.Attribute) bool {
	invalid := func(a ir.Attribute) bool {
		switch {
		case param.Constraint != nil:
			return !param.Constraint.Match(a)
		case param.Enum != nil:
			return !param.Enum.Valid(ir.EnumValue(a))
		}
		return param.Bits != 0 && ir.EnumValue(a) > math.MaxUint64>>(64-param.Bits)
	}
	switch {
	case value == nil:
		return param.Optional
	case param.List:
		return !slices.ContainsFunc(value.(*ir.ArrayAttr).Elems(), invalid)
	}
	return !invalid(value)
}
