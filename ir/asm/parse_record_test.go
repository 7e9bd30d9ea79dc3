package asm_test

import (
	"errors"
	"testing"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// recordDialect returns a dialect whose records use every part of the format language.
func recordDialect() *ir.Dialect {
	record := func(mnemonic, format string, params ...ir.ParamDef) *ir.RecordDef {
		return &ir.RecordDef{Dialect: "r", Mnemonic: mnemonic, Format: format, Params: params}
	}
	cases := []ir.EnumCase{{Text: "none"}, {Text: "read", Value: 1}, {Text: "write", Value: 2}}
	file := record("file", "`<` $name `in` $dir `>`",
		ir.ParamDef{Name: "name", Kind: ir.StringParam}, ir.ParamDef{Name: "dir", Kind: ir.StringParam})
	isFile := &ir.AttrConstraint{Summary: "a file", Kind: ir.RecordKind, Record: file, Match: func(a ir.Attribute) bool {
		r, ok := a.(*ir.RecordAttr)
		return ok && r.Def() == file
	}}
	size := ir.ParamDef{Name: "size", Kind: ir.UintParam, Bits: 8, Optional: true}
	items := ir.ParamDef{Name: "items", Kind: ir.IntParam, List: true, Optional: true}
	return &ir.Dialect{
		Name: "r",
		Attrs: []*ir.RecordDef{
			file,
			record("plain", ""),
			record("unhooked", "`<` custom<Missing>($size) `>`", size),
			record("node", "`<` struct(params) `>`", items, ir.ParamDef{Name: "file", Constraint: isFile}, size,
				ir.ParamDef{Name: "on", Kind: ir.BoolParam, Optional: true, Default: func(c *ir.Context) ir.Attribute { return c.Bool(true) }},
				ir.ParamDef{Name: "mode", Kind: ir.EnumParam, Optional: true, Enum: &ir.EnumDef{Name: "mode", Cases: cases, Separator: "|"}}),
			record("options", "(`<` struct(params)^ `>`)?", size),
			record("full", "`<` qualified($file) `>`", ir.ParamDef{Name: "file", Constraint: isFile}),
			record("flags", "`<` $value `>`",
				ir.ParamDef{Name: "value", Kind: ir.EnumParam, Bare: true, Enum: &ir.EnumDef{Name: "flags", Cases: cases, Separator: ", "}}),
			record("list", "`<` `[` (`]`) : ($items^ `]`)? `>`", items),
			record("odd", "`<` $size (`,` custom<Negated>($other)^)? `>`",
				ir.ParamDef{Name: "size", Kind: ir.IntParam}, ir.ParamDef{Name: "other", Kind: ir.IntParam, Optional: true}),
		},
		Types: []*ir.RecordDef{record("box", "`<` params `>`", ir.ParamDef{Name: "elem", Kind: ir.TypeParam}, size)},
		Setup: func(d *ir.DialectInfo) {
			asm.SetDialectSyntax(d, &asm.DialectSyntax{
				VerifyRecord: func(r *ir.Record) error {
					if r.Def().Mnemonic == "odd" && r.Uint(0)%2 == 0 {
						return errors.New("size is even")
					}
					return nil
				},
				Directives: []asm.Directive{{
					Name: "Negated",
					Parse: func(p *asm.Parser, args []asm.Arg) bool {
						args[0].Attr = p.Context().I64(-p.Int(64))
						return true
					},
					Print: func(p *asm.Printer, _ *ir.Operation, args []asm.Arg) { p.Int(-args[0].Attr.(*ir.IntegerAttr).Int64()) },
				}},
			})
		},
	}
}

const acceptedRecords = `#r<plain> ==> #r.plain
#r<file <"a" in "b">> ==> #r.file<"a" in "b">
#r.node<size = 0, on = true, file = #r.file<"a" in "">> ==> #r.node<file = <"a" in "">>
#r.node<items = 1, -2, file = <"a" in "b">, size = 255, on = false, mode = "read|write">
#r.node<file = <"a" in "b">, mode = "read"> ==> #r.node<file = <"a" in "b">, mode = read>
[#r.options, #r.options<>, #r.options<size = 1>] ==> [#r.options, #r.options, #r.options<size = 1>]
#r.full<#r.file<"a" in "b">>
[#r.flags<none>, #r.flags<write,read>] ==> [#r.flags<none>, #r.flags<read, write>]
[#r.list<[]>, #r.list<[1, 2]>]
[#r.odd<1>, #r.odd<1, 5>]
!r.box<!r.box<i8>, 2>`

const rejectedRecords = `#r.nothing ==> unknown attribute ` + "`nothing`" + `
!r.file ==> unknown type
#r.plain<1> ==> unexpected '<'
#r.options <size = 1> ==> expected nothing between
#r.unhooked<1> ==> custom<Missing> needs a hook
#r.node<size = 1¶§> ==> missing required parameter: file
#r.node<size = 1, size = 1> ==> duplicate or unknown struct parameter name: size
#r.node<colour = 1> ==> duplicate or unknown struct parameter name: colour
#r.node<size = 256> ==> too large
#r.node<file =¶§#r.plain> ==> must be a file
#r.node<mode = run> ==> invalid mode
#r.flags<"read"> ==> expected a keyword
#r.odd<¶2> ==> size is even`

func TestRecordFormatsAccept(t *testing.T) {
	checkAcceptedAttrs(t, ir.NewContext(recordDialect()), acceptedRecords)
}

func TestRecordFormatsReject(t *testing.T) {
	checkRejectedAttrs(t, ir.NewContext(recordDialect()), rejectedRecords)
}
