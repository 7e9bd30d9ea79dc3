package tool_test

import (
	"fmt"
	"io"
	"regexp"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/translate"
	"github.com/goir-dev/goir/translate/standard"
	"github.com/goir-dev/goir/translate/tool"
)

func TestMain(m *testing.M) {
	testscript.Main(m, map[string]func(){
		"goir-translate": func() { tool.Main(standard.Registry()) },
		"probe":          func() { tool.Main(probeRegistry()) },
	})
}

func TestScripts(t *testing.T) {
	testscript.Run(t, testscript.Params{Dir: "testdata"})
}

var (
	count = &translate.Flag[uint]{Name: "count", Description: "how many", Default: 2}
	label = &translate.Flag[string]{Name: "label", Description: "what to call it"}
	loud  = &translate.Flag[bool]{Name: "loud", Description: "whether to shout"}
)

// probeRegistry holds translations whose behaviour a script controls.
func probeRegistry() *translate.Registry {
	registry := translate.NewRegistry()
	err := registry.Add(
		translate.FileToFile("echo", "copy the input, and obey its orders", echo),
		translate.FileToFile("show", "print the flags and the input's name",
			func(_ *ir.Context, src *ir.Source, w io.Writer, o *translate.Options) error {
				_, err := fmt.Fprintf(w, "input=%s count=%d label=%s loud=%t threads=%d\n",
					src.Name(), count.Get(o), label.Get(o), loud.Get(o), o.Threads)
				return err
			}, translate.WithFlags(count, label, loud)))
	if err != nil {
		panic(err)
	}
	return registry
}

// echo copies its input, and then obeys each order in it: WARN(text), FAIL(text), NOTE(text), LOST(text) or PANIC(text).
func echo(ctx *ir.Context, src *ir.Source, w io.Writer, _ *translate.Options) error {
	if _, err := w.Write(src.Data()); err != nil {
		return err
	}
	var failure *ir.Diagnostic
	for _, at := range regexp.MustCompile(`([A-Z]{4,5})\((.*?)\)`).FindAllSubmatchIndex(src.Data(), -1) {
		loc, text := src.Loc(at[0]), src.Data()[at[4]:at[5]]
		switch string(src.Data()[at[2]:at[3]]) {
		case "WARN":
			ctx.Report(ir.Warningf(loc, "%s", text))
		case "FAIL":
			failure = ir.Errorf(loc, "%s", text)
		case "NOTE":
			failure = failure.Notef(loc, "%s", text)
		case "LOST":
			return fmt.Errorf("%s", text)
		case "PANIC":
			panic(string(text))
		}
	}
	if failure != nil {
		return failure
	}
	return nil
}

func runProbe(stdin string, args ...string) (stdout, stderr string) {
	var out, diagnostics strings.Builder
	tool.Run(probeRegistry(), append([]string{"probe"}, args...), strings.NewReader(stdin), &out, &diagnostics)
	return out.String(), diagnostics.String()
}

func TestExcerpt(t *testing.T) {
	long := strings.Repeat("x", 2000)
	for _, c := range []struct{ name, input, want string }{
		{"tabs", "a\tFAIL(m)", "1:3: error: m\na       FAIL(m)\n        ^\n"},
		{"accents", "éé FAIL(m)", "1:6: error: m\néé FAIL(m)\n   ^\n"},
		{"CRLF", "\r\n FAIL(m)\r\n", "2:2: error: m\n FAIL(m)\n ^\n"},
		{"escape code", "FAIL(m)\x1b[2J", "1:1: error: m\nFAIL(m)\ufffd[2J\n^\n"},
		{"binary", "\x00FAIL(m)", "1:2: error: m\n"},
		{"long", long + "FAIL(m)" + long,
			"1:2001: error: m\n..." + long[:100] + "FAIL(m)" + long[:93] + "...\n" + strings.Repeat(" ", 103) + "^\n"},
	} {
		_, stderr := runProbe(c.input, "--echo")
		assert.Equal(t, "<stdin>:"+c.want, stderr, c.name)
	}
}

func TestSplitEdges(t *testing.T) {
	for _, c := range []struct{ marker, input, want string }{
		{"// -----", "", ""},
		{"// -----", "// -----", "|\n"},
		{"// -----", "a// -----// -----b", "a|\n|\nb"},
		{"// -----", "a// ------b", "a|\n-b"},
		{";", "a;b;", "a|\nb|\n"},
		{"====>", "a=====>b", "a=|\nb"},
	} {
		stdout, stderr := runProbe(c.input, "--echo", "--split-input-file="+c.marker, "--output-split-marker=|")
		assert.Equal(t, c.want, stdout, c.input)
		assert.Empty(t, stderr, c.input)
	}
}

func TestExpectationsWithCRLF(t *testing.T) {
	_, stderr := runProbe("// expected-error @below {{m}}\r\nFAIL(m)\r\n", "--echo", "--verify-diagnostics")
	assert.Empty(t, stderr)
}

func TestRegistryCannotTakeAFlagOfTheCommand(t *testing.T) {
	registry := translate.NewRegistry()
	require.NoError(t, registry.Add(translate.FileToFile("version", "", echo)))
	var stderr strings.Builder
	assert.Equal(t, 1, tool.Run(registry, []string{"mine"}, nil, io.Discard, &stderr))
	assert.Equal(t, "mine: the registry uses the name \"version\", which is a flag of the command itself\n", stderr.String())
}

func TestTranslationCannotTakeTheNameOfAStandardPass(t *testing.T) {
	registry := standard.Registry()
	require.NoError(t, registry.Add(translate.FileToFile("cse", "", echo)))
	var stderr strings.Builder
	assert.Equal(t, 1, tool.Run(registry, []string{"mine", "--cse"}, nil, io.Discard, &stderr))
	assert.Equal(t, "mine: the registry uses the name \"cse\" for a pass and for another flag\n", stderr.String())
}

// FuzzInput feeds the splitter, the reader of expectations and the printer of excerpts.
func FuzzInput(f *testing.F) {
	f.Add("// expected-warning-re @+1 {{a{{.}}}}\n\tWARN(ab)\n// ----\n// -----\n// expected-note @above {{}}")
	f.Fuzz(func(t *testing.T, input string) {
		stdout, _ := runProbe(input, "--echo", "--split-input-file", "--verify-diagnostics", "--output-split-marker=// -----")
		assert.Equal(t, strings.ReplaceAll(input, "// -----", "// -----\n"), stdout)
	})
}
