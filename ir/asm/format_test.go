package asm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

var (
	bitType  = &ir.TypeConstraint{Summary: "i1", Match: func(t ir.Type) bool { return ir.IsSignlessInt(t, 1) }, Build: func(c *ir.Context) ir.Type { return c.Int(1) }}
	flagAttr = &ir.AttrConstraint{Summary: "unit", Match: func(a ir.Attribute) bool { return ir.Is[*ir.UnitAttr](a) }, Kind: ir.UnitAttrKind}
	paceAttr = &ir.AttrConstraint{
		Summary: "pace", Match: func(a ir.Attribute) bool { return ir.Is[*ir.IntegerAttr](a) }, Kind: ir.IntegerAttrKind,
		ValueType: func(c *ir.Context) ir.Type { return c.Int(32) },
		Enum:      &ir.EnumDef{Name: "Pace", Cases: []ir.EnumCase{{Text: "slow"}, {Text: "fast", Value: 1}, {Text: "very fast", Value: 2}}},
	}
)

var formDialect = &ir.Dialect{Name: "form", Ops: []ir.OpDef{
	{
		Name: "form.unit", Format: "$body attr-dict", DefaultDialect: "form", Regions: []ir.RegionDef{{Name: "body"}},
		Traits: ir.SymbolTableTrait | ir.NoTerminator | ir.IsolatedFromAbove | ir.GraphRegions | ir.SingleBlock,
	},
	{Name: "form.code", Format: "$body attr-dict", DefaultDialect: "form", Regions: []ir.RegionDef{{Name: "body"}}, Traits: ir.IsolatedFromAbove},
	{Name: "form.make", Format: "attr-dict `:` type($out)", Results: []ir.ValueDef{{Name: "out", Arity: ir.Variadic}}},
	{
		Name: "form.add", Format: "($pace^)? $a `,` $b (`exact` $exact^)? attr-dict `:` type($sum)", Traits: ir.SameOperandsAndResultType,
		Operands: []ir.ValueDef{{Name: "a"}, {Name: "b"}}, Results: []ir.ValueDef{{Name: "sum"}},
		Attrs: []ir.AttrDef{
			{Name: "pace", Constraint: paceAttr, Default: func(c *ir.Context) ir.Attribute { return c.I32(0) }},
			{Name: "exact", Constraint: flagAttr, Optional: true},
			{Name: "note", Optional: true},
		},
	},
	{
		Name: "form.pick", Format: "oilist(`if` `(` $when `)` | `with` $rest `:` type($rest) | `eager` $eager) attr-dict",
		Operands: []ir.ValueDef{{Name: "when", Arity: ir.Optional, Type: bitType}, {Name: "rest", Arity: ir.Variadic}},
		Attrs:    []ir.AttrDef{{Name: "eager", Constraint: flagAttr, Optional: true}, {Name: "operandSegmentSizes"}}, OperandSegments: 2,
	},
	{Name: "form.go", Format: "$to attr-dict", Successors: []ir.SuccessorDef{{Name: "to", Variadic: true}}, Traits: ir.Terminator},
	{Name: "form.broken", Format: "$a custom<Missing>($a) attr-dict", Operands: []ir.ValueDef{{Name: "a"}}},
}}

func reprintForm(text string, threads int, opts asm.PrintOptions) (string, error) {
	ctx := ir.NewContext(formDialect)
	ctx.AllowUnregistered, ctx.Threads = true, threads
	root, err := asm.Parse(ctx, ir.NewSource("in", []byte(text)), asm.ParseOptions{NoImplicitModule: true})
	if err != nil {
		return "", err
	}
	return string(asm.Append(nil, root, opts)), nil
}

const formSample = `form.unit {
  %0:2 = make : i32, i1
  %1 = add %0#0, %2 : i32
  %2 = add fast %1, %1 exact {note = 1 : i8, other} : i32
  %3 = add "very fast" %1, %1 : i32
  pick
  pick if(%0#1) with %1, %2 : i32, i32 eager
  code {
    go ^bb2, ^bb1
  ^bb1:  // pred: ^bb0
    go ^bb2
  ^bb2:  // 2 preds: ^bb0, ^bb1
    "other.end"() : () -> ()
  }
}
`

func TestFormatsRoundTrip(t *testing.T) {
	generic, err := reprintForm(formSample, 1, asm.PrintOptions{Generic: true})
	require.NoError(t, err)
	assert.Contains(t, generic, `"form.pick"(%0#1, %1, %2) <{eager, operandSegmentSizes = array<i32: 1, 2>}> : (i1, i32, i32) -> ()`)
	for name, text := range map[string]string{
		"custom":          formSample,
		"generic":         generic,
		"CRLF and BOM":    "\uFEFF" + strings.ReplaceAll(formSample, "\n", "\r\n"),
		"no last newline": strings.TrimSpace(formSample),
		"clauses swapped": strings.Replace(formSample, "if(%0#1) with %1, %2 : i32, i32 eager", "eager with %1, %2 : i32, i32 if(%0#1)", 1),
	} {
		got, err := reprintForm(text, 1, asm.PrintOptions{})
		require.NoError(t, err, name)
		assert.Equal(t, formSample, got, name)
	}
}

func TestOperationSyntaxErrors(t *testing.T) {
	for body, want := range map[string]string{
		"%a = add %b, %b : i32":                    "2:10: error: use of undeclared SSA value name",
		"%a = make : i32\n%a = make : i32":         "3:1: error: redefinition of SSA value '%a'",
		"%a = make : i32\n%b = add %a, %a : i8":    "3:10: error: use of value '%a' expects different type than prior uses: 'i8' vs 'i32'",
		"%b = add %a, %a : i8\n%a = make : i32":    "3:1: error: definition of SSA value '%a#0' has type 'i32'",
		"%a = make : i32\n%b = add %a#1, %a : i32": "3:10: error: reference to invalid result number",
		"%a, %b = make : i32":                      "2:1: error: operation defines 1 results but was provided 2 to bind",
		"%a = pick":                                "2:1: error: cannot name an operation with no results",
		"%a = add %a // comment\n\n%a : i32":       "2:12: error: expected ','",
		"pick eager eager":                         "2:1: error: `eager` clause can appear at most once",
		"code { go ^nowhere }":                     "2:11: error: reference to an undefined block",
		"code { go ^a\n^a: go ^a\n^a: go ^a }":     "4:1: error: redefinition of block '^a'",
		"nothing":                                  "2:1: error: custom op 'nothing' is unknown (tried 'form.nothing' as well)",
		"x.y":                                      "2:1: error: Dialect `x' not found for custom op 'x.y'",
		"broken":                                   "2:1: error: custom op 'form.broken' cannot be read: its format needs the directive Missing",
		"pick loc(#never)":                         "2:10: error: operation location alias was never defined",
		`"x.y"() : (i32) -> ()`:                    "2:11: error: expected 0 operand types but had 1",
		"\"x.y\n\"() : () -> ()":                   `2:5: error: expected '"' in string literal`,
		strings.Repeat("code {\n", int(ir.LimitNesting.Default())+1): "10002:1: error: nesting is deeper than the limit of 10000 levels; --max-nesting raises it",
	} {
		_, err := reprintForm("form.unit {\n"+body+"\n}", 1, asm.PrintOptions{})
		assert.EqualError(t, err, "in:"+want)
	}
}

// manyFunctions returns a file that is large enough to be read side by side, with some text after function number at.
func manyFunctions(indent string, at int, text string) string {
	var b strings.Builder
	b.WriteString("form.unit {\n")
	for i := range 5000 {
		fmt.Fprintf(&b, "code {\n%[1]s%%x = make {n = %[2]d} : i32 loc(#later)\n%[1]spick with %%x : i32\n%[1]sgo\n}\n", indent, i)
		if i == at {
			b.WriteString(text)
		}
	}
	return b.String() + "}\n#later = loc(\"f\":1:2)\n"
}

func TestReadingAheadChangesNothing(t *testing.T) {
	for name, test := range map[string]struct{ text, fault string }{
		"plain":            {manyFunctions("  ", -1, ""), ""},
		"without indents":  {manyFunctions("", -1, ""), ""},
		"a late value":     {manyFunctions("  ", 4000, "%y = make : i1\n"), ""},
		"a clashing value": {manyFunctions("  ", 10, "%x = make : i1\n"), "in:59:3: error: redefinition of SSA value '%x'"},
		"a late fault":     {manyFunctions("  ", 4000, "code { ? }\n"), "in:20007:7: error: expected operation name in quotes"},
	} {
		want, serialErr := reprintForm(test.text, 1, asm.PrintOptions{DebugInfo: true})
		got, err := reprintForm(test.text, 4, asm.PrintOptions{DebugInfo: true})
		if test.fault != "" {
			assert.EqualError(t, serialErr, test.fault, name)
			assert.EqualError(t, err, test.fault, name)
			continue
		}
		require.NoError(t, err, name)
		assert.True(t, want == got, name)
	}
}

func FuzzOperations(f *testing.F) {
	f.Add(formSample)
	f.Add(`"a.b"() <{x}> ({^a(%x: i1 loc("f":1:2)): "a.c"(%x)[^b] : (i1) -> () ^b: "a.d"() : () -> ()}) : () -> ()`)
	f.Fuzz(func(t *testing.T, text string) {
		if printed, err := reprintForm(text, 1, asm.PrintOptions{Generic: true}); err == nil {
			_, err = reprintForm(printed, 1, asm.PrintOptions{})
			require.NoError(t, err, printed)
		}
	})
}
