package bytecode

import (
	"math"
	"slices"

	"github.com/goir-dev/goir/ir"
)

// recordDef reads the code of a dialect's attribute, and returns its definition and the encodings of its parameters.
func (f *file) recordDef(c *cursor, dialect string) (*ir.RecordDef, string) {
	encodings := recordEncodings(dialect)
	encoding := encodings[c.index(len(encodings), "attribute with the code")]
	var defs []*ir.RecordDef
	if d := f.ctx.Dialect(dialect); d != nil {
		defs = d.Def.Attrs
	}
	i := slices.IndexFunc(defs, func(def *ir.RecordDef) bool { return def.Mnemonic == encoding.mnemonic })
	if i < 0 {
		c.failf("attribute #%s.%s needs its dialect, which is not registered", dialect, encoding.mnemonic)
	}
	return defs[i], encoding.params
}

func (f *file) record(c *cursor, dialect string) ir.Attribute {
	def, encodings := f.recordDef(c, dialect)
	values := make([]ir.Attribute, len(def.Params))
	for i := range len(encodings) {
		param := &def.Params[i]
		values[i] = param.Normalize(f.param(c, param, paramEncoding(encodings[i])))
		if !admits(param, values[i]) {
			c.failf("#%s.%s has an invalid value for its parameter '%s'", dialect, def.Mnemonic, param.Name)
		}
	}
	return f.ctx.RecordAttr(def, values...)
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
