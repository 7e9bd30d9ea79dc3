package ods

import "github.com/goir-dev/goir/ir"

// AsRecord returns a if def defines it, and nil otherwise.
func AsRecord(a ir.Attribute, def *ir.RecordDef) *ir.RecordAttr {
	if r, ok := a.(*ir.RecordAttr); ok && r.Def() == def {
		return r
	}
	return nil
}

// IsRecord reports whether def defines a.
func IsRecord(a ir.Attribute, def *ir.RecordDef) bool { return AsRecord(a, def) != nil }

// Mnemonic returns the mnemonic of a if it is a record of a dialect.
func Mnemonic(a ir.Attribute, dialect string) string {
	if r, ok := a.(*ir.RecordAttr); ok && r.Def().Dialect == dialect {
		return r.Def().Mnemonic
	}
	return ""
}

// IsNamedRecord is [IsRecord] for code that the definition itself refers to, and that therefore cannot refer back to it.
func IsNamedRecord(a ir.Attribute, dialect, mnemonic string) bool {
	return Mnemonic(a, dialect) == mnemonic
}

// AsEnum returns the value of the enum that a wraps, and whether def defines a.
func AsEnum[E ~uint32 | ~uint64](a ir.Attribute, def *ir.RecordDef) (E, bool) {
	if r := AsRecord(a, def); r != nil {
		return E(r.Uint(0)), true
	}
	return 0, false
}

// NewRecord returns the record with the given parameters, after it has replaced those that equal their default by nil.
func NewRecord(c *ir.Context, def *ir.RecordDef, params ...ir.Attribute) *ir.RecordAttr {
	for i, a := range params {
		params[i] = def.Params[i].Normalize(a)
	}
	return c.RecordAttr(def, params...)
}
