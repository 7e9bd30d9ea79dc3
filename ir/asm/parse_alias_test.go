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

func TestNumberedAliasesStayApart(t *testing.T) {
	names := []string{"a", "a0", "a00", "a1", "a01", "a10", "a010", "a99999999", "a199999999", "1", "10"}
	var text, want strings.Builder
	text.WriteString(strings.Repeat("\n", 1000))
	for i, name := range names {
		fmt.Fprintf(&text, "#%s = %d\n", name, i)
		fmt.Fprintf(&want, ", %d", i)
	}
	op, err := parseLoneOp(text.String()+`"x.y"() {a = [#`+strings.Join(names, ", #")+`]} : () -> ()`, nil)
	require.NoError(t, err)
	assert.Equal(t, "["+want.String()[2:]+"]", op.Attr("a").String())
	for _, name := range names {
		_, err := parseLoneOp(text.String()+"#"+name+" = 1", nil)
		assert.ErrorContains(t, err, "redefinition of attribute alias id '"+name+"'")
	}
}

func TestAliasesReadAhead(t *testing.T) {
	const count = 20_000
	var text strings.Builder
	text.WriteString("#a0 = 0\n")
	for i := 1; i < count; i++ {
		fmt.Fprintf(&text, "#a%d = [%d, #a%d]\n", i, i, i/2)
	}
	parse := func(text string, threads int) (*ir.Operation, error) {
		ctx := lenientContext(recordDialect())
		ctx.Threads = threads
		text += `#typed = 5` + "\n" + ` : i8 "x.y"() {a = [#a19999, #typed]} : () -> ()`
		return asm.Parse(ctx, ir.NewSource("in", []byte(text)), asm.ParseOptions{NoImplicitModule: true})
	}
	want := "0"
	for shift := 14; shift >= 0; shift-- {
		want = fmt.Sprintf("[%d, %s]", (count-1)>>shift, want)
	}
	for _, threads := range []int{1, 4} {
		op, err := parse(text.String(), threads)
		require.NoError(t, err)
		assert.Equal(t, "["+want+", 5 : i8]", op.Attr("a").String())
		_, err = parse(strings.Replace(text.String(), "[15000, #a7500]", "[15000, #a15001]", 1), threads)
		assert.ErrorContains(t, err, "in:15001:26: error: undefined symbol alias id 'a15001'")
	}
}

// Whatever stands in a long run of aliases, reading it side by side gives what reading it in order gives.
func TestAliasRunsWithOddLines(t *testing.T) {
	const count, odd = 3000, 1500
	for line, want := range map[string]string{
		"#a1500 = 7\r":                                "[7]",
		"#a1500 = 7 #extra = 8":                       "[7]",
		"#a1500 = [7,\n8]":                            "[[7, 8]]",
		"#a1500 = 7 // #a1501 = 9":                    "[7]",
		"#a1500 = #x.y<\n#a1501 = 9\n#a1502 = 9\n#b>": "#x.y<",
		"#a1500 = #x.y<" + strings.Repeat("\n#a1501 = 9", 4000) + ">": "#x.y<",
		"#a1500 = 7\n!t = i8":    "[7]",
		"#a1500 = 7\n#a2900 = 8": "in:2902:1: error: redefinition of attribute alias id 'a2900'",
		"#a1500 = #a1500":        "in:1501:16: error: undefined symbol alias id 'a1500'",
		"#a1500 = #a2999":        "in:1501:16: error: undefined symbol alias id 'a2999'",
		"#a7 = 7":                "in:1501:1: error: redefinition of attribute alias id 'a7'",
		"#a1500 = word":          "in:1501:9: error: expected attribute value",
		"#a.b = 7":               "in:1501:1: error: attribute names with a '.'",
		"#a1500, = 7":            "in:1501:7: error: expected '='",
		"# = 7":                  "in:1501:1: error: invalid attribute name",
	} {
		var text strings.Builder
		for i := range count {
			if i == odd {
				text.WriteString(line + "\n")
			} else if i > odd {
				fmt.Fprintf(&text, "#a%d = #a%d%50s\n", i, i-1, "")
			} else {
				fmt.Fprintf(&text, "#a%d = %d%50s\n", i, i, "")
			}
		}
		text.WriteString(`"x.y"() {a = [#a2999]} : () -> ()` + strings.Repeat(" ", 1<<18))
		for _, threads := range []int{1, 4} {
			ctx := lenientContext(recordDialect())
			ctx.Threads = threads
			op, err := asm.Parse(ctx, ir.NewSource("in", []byte(text.String())), asm.ParseOptions{NoImplicitModule: true})
			if err != nil {
				assert.ErrorContains(t, err, want, line)
			} else {
				assert.Contains(t, op.Attr("a").String(), want, line)
			}
		}
	}
}

func TestFirstUndefinedLocationIsReported(t *testing.T) {
	const op = "\"x.y\"() : () -> () loc(#%s)\n"
	text := strings.Repeat(fmt.Sprintf(op, "known"), 700) + strings.Repeat(fmt.Sprintf(op, "other"), 700) + "#known = loc(unknown)"
	ctx := lenientContext(recordDialect())
	ctx.Threads = 4
	_, err := asm.Parse(ctx, ir.NewSource("in", []byte(text)), asm.ParseOptions{NoImplicitModule: true})
	assert.ErrorContains(t, err, "in:701:24: error: operation location alias was never defined")
}

func TestLaterLocationsAreFoundByName(t *testing.T) {
	names := []string{"loc", "loc0", "loc1", "loc01", "loc10", "loc99999999", "lod1", "loc1$a", "1"}
	var ops, aliases strings.Builder
	for i, name := range names {
		fmt.Fprintf(&ops, "\"x.y\"() : () -> () loc(#%s)\n", name)
		fmt.Fprintf(&aliases, "#%s = loc(\"a\":%d:1)\n", name, i)
	}
	text := "\"x.y\"() ({" + ops.String() + "}) : () -> ()\n" + aliases.String()
	root, err := parseLoneOp(text, nil)
	require.NoError(t, err)
	op := root.Region(0).Entry().First()
	for i := range names {
		assert.Equal(t, fmt.Sprintf("a:%d:1", i), op.Loc().String())
		op = op.Next()
	}
	_, err = parseLoneOp(strings.Replace(text, `#loc1 = loc("a":2:1)`, "#loc1 = 7", 1), nil)
	assert.ErrorContains(t, err, "expected location, but found '7 : i64'")
}
