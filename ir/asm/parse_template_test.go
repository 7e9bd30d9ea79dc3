package asm_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// lineDialect has syntax that ends with something optional, reorders its operands, or looks at more than its text. calls counts
// how often the hook of line.swap runs.
func lineDialect(calls *int) *ir.Dialect {
	hooks := map[string]func(*asm.Parser, *ir.OpState){
		"line.swap": func(p *asm.Parser, s *ir.OpState) {
			*calls++
			refs, t := p.ValueRefs(), p.ColonType()
			for i := range refs {
				p.AddOperand(s, refs[len(refs)-1-i], t)
			}
			s.Types = append(s.Types, t)
		},
		"line.tail": func(p *asm.Parser, s *ir.OpState) {
			p.AddOperandsOfType(s, p.ValueRefs(), p.Context().Int(32))
			s.SetAttr("flag", p.Context().Bool(p.AcceptKeyword("flag")))
		},
		"line.same": func(p *asm.Parser, s *ir.OpState) {
			for _, ref := range p.BracketedRefs(asm.LParen) {
				s.Operands = append(s.Operands, p.Resolve(ref, p.Context().Int(32)))
			}
			s.SetAttr("same", p.Context().Bool(s.Operands[0] == s.Operands[1]))
		},
		"line.call": func(p *asm.Parser, s *ir.OpState) {
			*calls++
			s.SetSlot(0, p.Attr())
			p.AddOperandsOfType(s, p.BracketedRefs(asm.LParen), p.Context().Int(32))
			p.AttrDict(s)
		},
		"line.name": func(p *asm.Parser, s *ir.OpState) {
			name := p.SymbolName()
			if s.SetSlot(0, p.Context().Str(name)); p.AcceptKeyword("twice") {
				s.SetAttr("upper", p.Context().Str(strings.ToUpper(name)))
			}
		},
		"line.here": func(p *asm.Parser, s *ir.OpState) {
			s.SetAttr("place", p.Context().Str(p.Loc(p.NamePos()).String()))
		},
	}
	subject := []ir.AttrDef{{Name: "subject"}, {Name: "other", Optional: true}}
	record := func(name string) *ir.RecordDef {
		return &ir.RecordDef{Dialect: "line", Mnemonic: name, Format: "`<` $n `>`", Params: []ir.ParamDef{{Name: "n", Kind: ir.IntParam}}}
	}
	mark := record("mark")
	marked := []ir.AttrDef{{Name: "subject", Constraint: &ir.AttrConstraint{Summary: "a mark", Kind: ir.RecordKind, Record: mark}}}
	return &ir.Dialect{
		Name:  "line",
		Attrs: []*ir.RecordDef{mark, record("other")},
		Ops: []ir.OpDef{
			{Name: "line.call", Attrs: subject}, {Name: "line.here"}, {Name: "line.marked", Attrs: marked, Format: "$subject attr-dict"},
			{Name: "line.name", Attrs: subject}, {Name: "line.same"}, {Name: "line.swap"}, {Name: "line.tail"},
		},
		Setup: func(d *ir.DialectInfo) {
			asm.SetDialectSyntax(d, &asm.DialectSyntax{SelfContained: true})
			for i, def := range d.Def.Ops {
				asm.SetOpSyntax(d.OpAt(i), &asm.OpSyntax{Parse: hooks[def.Name]})
			}
		},
	}
}

// readLines returns the generic form of a text with its locations, or its error.
func readLines(text string, calls *int) string {
	ctx := lenientContext(lineDialect(calls))
	op, err := asm.Parse(ctx, ir.NewSource("in", []byte(text)), asm.ParseOptions{NoImplicitModule: true, NoVerify: true})
	if err != nil {
		return err.Error()
	}
	return string(asm.Append(nil, op, asm.PrintOptions{Generic: true, DebugInfo: true}))
}

// randomLines returns a region of lines that repeat but for their names. A few of the lines are wrong.
func randomLines(r *rand.Rand) string {
	usual := []string{
		`= line.swap V, V : i32`, `= line.swap V, V, V : i32 loc(#later)`, `= line.swap V : i32 loc("f":1:2)`, "= line.swap V,\n V : i32",
		`= line.swap V, V : i32  ` + "\r", `= "x.y"(V, %wide) {s = "V"} : (i32, i64) -> i32`, `= "x.y"(%pair#1, V) : (i32, i32) -> i32`,
		`= "x.y"(%pair, %pair#1) : (i32, i32) -> i32`, `= "x.y"(%last) : (i32) -> i32`, `= "x.y"() {s = " loc(a)"} : () -> (i32)`,
		`"x.br"(V)[B, B] : (i32) -> ()`, `"x.y"() {s = "^b0"} : () -> ()`, "line.tail V\nline.here", "line.tail V\n flag", "line.tail V",
		"line.tail\n V\nline.here", "line.tail\nline.here", `line.same(V, V)`, `line.here`, `line.here line.here`,
		`line.call S(V)`, `line.call S(V) {d = 1, other = @a}`, `line.call [S]() {subject = @a}`, `line.call S::@a()`, `line.call "@a"()`, `line.call "@b"()`,
		`line.call M()`, `line.name S`, `line.name S twice`, `line.marked M`, `line.marked M {d} loc(L)`, `= line.swap V : i32 loc(L)`,
	}
	wrong := []string{`= line.swap V, %wide : i32`, `= line.swap V, %never : i32`, `"x.br"(V)[B, ^never] : (i32) -> ()`,
		`%0 = line.swap V, V : i32`, "line.tail", "= line.swap V, V : i32\n`",
		`line.marked #other`, `line.marked #never`, `line.call @(V)`, `= line.swap V : i32 loc(#loc9)`, `= line.swap V : i32 loc(#loc3)`}
	choices := []struct {
		mark  string
		names []string
	}{
		{"S", []string{"@a", "@b", "@a.longer.name", `@"a b"`}},
		{"M", []string{"#m", "#m1", "#m2", "#line.mark<7>"}},
		{"L", []string{"#loc", "#loc1", "#loc2", "#loc02", "#later"}},
	}
	values := []string{"%0", "%00", "%4000000000"}
	var text strings.Builder
	text.WriteString("#m = #line.mark<0>\n#m1 = #line.mark<1>\n#m2 = #line.mark<2>\n#other = #line.other<0>\n#loc1 = loc(\"h\":1:1)\n")
	text.WriteString("\"x.f\"() ({\n^b0(%0: i32, %00: i32, %4000000000: i32, %wide: i64):\n%pair:2 = \"x.y\"() : () -> (i32, i32)\n")
	for i := 1; i <= 300; i++ {
		line := usual[r.IntN(len(usual))]
		if r.IntN(500) == 0 {
			line = wrong[r.IntN(len(wrong))]
		}
		for strings.Contains(line, "V") {
			line = strings.Replace(line, "V", values[r.IntN(min(len(values), 1+r.IntN(20)))], 1)
		}
		for strings.Contains(line, "B") {
			line = strings.Replace(line, "B", fmt.Sprint("^b", r.IntN(4)), 1)
		}
		for _, c := range choices {
			line = strings.Replace(line, c.mark, c.names[r.IntN(len(c.names))], 1)
		}
		if line[0] == '=' {
			name := fmt.Sprint([]string{"%", "%v", "%a.long-name"}[r.IntN(3)], i)
			line, values = name+" "+line, append([]string{name}, values...)
		}
		if fmt.Fprintln(&text, line); i%100 == 0 {
			fmt.Fprintf(&text, "^b%d:\n", i/100)
		}
	}
	return text.String() + "%last = \"x.y\"() : () -> i32\n}) : () -> ()\n#later = loc(\"g\":3:4)\n" +
		"#loc = loc(\"h\":0:0)\n#loc2 = loc(\"h\":2:2)\n#loc02 = loc(\"h\":0:2)\n#loc3 = 3\n"
}

func TestTemplatesChangeNothing(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	var calls, plainCalls, accepted int
	const count = 100
	for range count {
		text := randomLines(r)
		// No operation ends with its line if a comment does.
		want := readLines(strings.ReplaceAll(text, "\n", " //\n"), &plainCalls)
		require.Equal(t, want, readLines(text, &calls), text)
		if !strings.Contains(want, "error:") {
			accepted++
		}
	}
	assert.Less(t, calls, plainCalls*4/5, "templates must have stood in for the hook")
	assert.InDelta(t, count/2, accepted, count/3, "both verdicts must be common")
}

func TestTemplatesServeForEverySymbol(t *testing.T) {
	var text strings.Builder
	for i := range 100 {
		fmt.Fprintf(&text, "line.call @f%d() {d}\n", i)
	}
	var calls int
	got := readLines("\"x.f\"() ({\n"+text.String()+"}) : () -> ()\n", &calls)
	assert.Contains(t, got, `<{subject = @f98}> {d}`)
	assert.Less(t, calls, 10)
}

func BenchmarkParseOperations(b *testing.B) {
	const count = 1 << 15
	for _, c := range []struct{ name, line string }{
		{"numbered", "%%%d = line.swap %%%d, %%0 : i32\n"},
		{"named", "%%v%d = line.swap %%v%d, %%0 : i32\n"},
		{"unrepeated", "%%%d = \"x.y\"(%%%d) {n = %[1]d} : (i32) -> i32\n"},
	} {
		text := []byte("\"x.f\"() ({\n^b(%0: i32, %v0: i32):\n")
		for i := range count {
			text = fmt.Appendf(text, c.line, i+1, i)
		}
		text = append(text, "}) : () -> ()"...)
		b.Run(c.name, func(b *testing.B) {
			b.SetBytes(int64(len(text)))
			for b.Loop() {
				ctx := lenientContext(lineDialect(new(int)))
				_, err := asm.Parse(ctx, ir.NewSource("in", text), asm.ParseOptions{NoImplicitModule: true, NoVerify: true})
				require.NoError(b, err)
			}
		})
	}
}
