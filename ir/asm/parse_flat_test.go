package asm_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

func flatDialect() *ir.Dialect {
	const format = "`<` struct(params) `>`"
	cases := []ir.EnumCase{{Text: "none"}, {Text: "read", Value: 1}, {Text: "write", Value: 2}}
	bits := &ir.EnumDef{Name: "mode", Cases: cases, Separator: "|"}
	part := &ir.RecordDef{Dialect: "f", Mnemonic: "part", Format: format,
		Params: []ir.ParamDef{{Name: "n", Kind: ir.IntParam, Optional: true}}}
	strict := &ir.RecordDef{Dialect: "f", Mnemonic: "strict", Format: format, Params: []ir.ParamDef{{Name: "n", Kind: ir.IntParam}}}
	isNumber := func(a ir.Attribute) bool { return ir.Is[*ir.IntegerAttr](a) }
	whole := &ir.RecordDef{Dialect: "f", Mnemonic: "whole", Format: format, Params: []ir.ParamDef{
		{Name: "any", Optional: true},
		{Name: "part", Optional: true, Constraint: &ir.AttrConstraint{Record: part}},
		{Name: "strict", Optional: true, Constraint: &ir.AttrConstraint{Record: strict}},
		{Name: "list", Optional: true, List: true, Constraint: &ir.AttrConstraint{Summary: "numbers", Match: isNumber}},
		{Name: "mode", Kind: ir.EnumParam, Optional: true, Enum: bits},
		{Name: "bare", Kind: ir.EnumParam, Optional: true, Enum: bits, Bare: true},
		{Name: "text", Kind: ir.StringParam, Optional: true},
		{Name: "size", Kind: ir.UintParam, Bits: 8, Optional: true},
	}}
	return &ir.Dialect{Name: "f", Attrs: []*ir.RecordDef{part, strict, whole}}
}

// Only the value of an alias is read straight from the bytes, so the same text in an operation shows what it must give.
func TestFlatAliasesAgreeWithTheGeneralReader(t *testing.T) {
	const prelude = "#n = 1\n#n2 = 2\n#n-3 = 3\n#s = distinct[9]<4>\n#l = loc(\"a\":1:2)\n#m = loc(fused<#n>[#l])\n#u = loc(unknown)\n" +
		"#w = #f.whole<list = #n, mode = read, text = \"t\", size = 1>\n" // whose fields are remembered
	read := func(text string) (string, error) {
		op, err := asm.Parse(lenientContext(flatDialect()), ir.NewSource("in", []byte(prelude+text)), asm.ParseOptions{NoImplicitModule: true})
		if err != nil {
			return "", err
		}
		return op.Attr("a").String(), nil
	}
	for valid, texts := range map[bool][]string{
		true: {
			`#f.whole<any = distinct[1]<>, part = <>, list = #n, #n2, mode = "read|write", text = "t", size = 200>`,
			`#f.whole<any = distinct[1]<2>>`, `#f.whole<any = "a\22">`, `#f.whole<part = <n = 1>>`, `#f.whole<any = #n-3>`,
			`#f.whole<list = #n, #n-3, 4, size = 1>`, `#f.whole<mode = read, bare = read|write>`, `#f.whole<size = 0x10>`,
			`#f.whole<list = #n, mode = read, text = "t", size = 10>`, `#f.whole<list = #n, #n2>`, `#f.whole<text = "t">`, `#f.whole<size = 0>`,
			`loc("a":4294967295:0)`, `loc("a":1:2 to :3)`, `loc("a":1)`, `loc("a")`, `loc("a\22":1:2)`, `loc("a":1:0x2)`,
			`loc(fused<#n>[#l])`, `loc(fused<#n>[#m])`, `loc(fused<#n2>[#m])`, `loc(fused<#n>[#u])`, `loc(fused<#n-3>[#l, #m])`,
			`loc(callsite(#l at #m))`, `loc(callsite(#l at "b":1:1))`,
		},
		false: {
			`#f.whole<any = distinct[9]<>>`, `#f.whole<strict = <>>`, `#f.whole<list = #n, #s>`, `#f.whole<list = #n, #x>`,
			`#f.whole<mode = "run">`, `#f.whole<bare = "read">`, `#f.whole<text = #n>`, `#f.whole<size = 256>`,
			`loc("a":4294967296:0)`, `loc("a":1:)`, `loc(fused<#x>[#l])`, `loc(fused<#n>[#n])`, `loc(callsite(#l at #n))`,
			`loc(callsite(#x at #l))`,
		},
	} {
		for _, text := range texts {
			want, wantErr := read(`"x.y"() {a = ` + text + `} : () -> ()`)
			got, err := read("#a = " + text + "\n" + `"x.y"() {a = #a} : () -> ()`)
			if valid {
				require.NoError(t, wantErr, text)
				require.NoError(t, err, text)
				assert.Equal(t, want, got)
			} else {
				require.Error(t, wantErr, text)
				assert.ErrorContains(t, err, ir.Diagnostics(wantErr)[0].Message, text)
			}
		}
	}
}
