package dot_test

import (
	"encoding/xml"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/targets/dot"
)

// draw returns the graph of the first operation with a name.
func draw(t *testing.T, text, rootName string, opts dot.Options) string {
	ctx := ir.NewContext(builtin.Dialect, cf.Dialect, funcs.Dialect)
	ctx.AllowUnregistered = true
	top, err := asm.Parse(ctx, ir.NewSource("in", []byte(text)), asm.ParseOptions{})
	require.NoError(t, err)
	var graph strings.Builder
	for op := range top.PreOrder() {
		if op.Name() == rootName {
			require.NoError(t, dot.Write(&graph, op, opts))
			break
		}
	}
	return graph.String()
}

// edges returns "from -> to [label]" for the edges of one look, with the nodes' labels cut before their types.
func edges(graph, look string) (found []string) {
	labels := map[string]string{}
	for _, m := range regexp.MustCompile(`(?m)^  (n\d+) \[label="(.*)"`).FindAllStringSubmatch(graph, -1) {
		labels[m[1]], _, _ = strings.Cut(m[2], " : ")
	}
	for _, m := range regexp.MustCompile(`(n\d+) -> (n\d+) \[`+look+`[^"\n]*(?:"(.*)")?`).FindAllStringSubmatch(graph, -1) {
		found = append(found, labels[m[1]]+" -> "+labels[m[2]]+" ["+m[3]+"]")
	}
	return found
}

const loop = `
func.func @f(%c: i1) {
  cf.br ^again
^again:
  %r = builtin.unrealized_conversion_cast %c, %c : i1, i1 to i1
  cf.cond_br %r, ^again, ^done
^done:
  return
}`

func TestEdges(t *testing.T) {
	const cast, branch = "%0 = builtin.unrealized_conversion_cast %arg0, %arg0", "cf.cond_br %0, ^bb1, ^bb2"
	graph := draw(t, loop, "func.func", dot.Options{})
	assert.Equal(t, []string{"func.func @f(%arg0: i1) {...} -> ^bb0(%arg0: i1) []"}, edges(graph, "style=dashed"))
	assert.Equal(t, []string{"cf.br ^bb1 -> ^bb1 []", branch + " -> ^bb1 [0]", branch + " -> ^bb2 [1]"}, edges(graph, "style=bold"))
	assert.Equal(t, []string{"^bb0(%arg0: i1) -> " + cast + " [%arg0]", cast + " -> " + branch + " [%0]"}, edges(graph, "color=blue"))
	assert.Equal(t, []string{
		"^bb0(%arg0: i1) -> cf.br ^bb1 []", "^bb1 -> " + cast + " []", cast + " -> " + branch + " []", "^bb2 -> func.return []",
	}, edges(graph, "color=grey"))
	assert.Empty(t, edges(draw(t, loop, "func.func", dot.Options{NoDataFlow: true}), "color=blue"))
}

func TestWhatIsOutsideTheRootIsDotted(t *testing.T) {
	graph := draw(t, loop, "cf.cond_br", dot.Options{})
	assert.Equal(t, 3, strings.Count(graph, "style=dotted"))
	assert.Len(t, edges(graph, ""), 3)
}

func TestGraphRegionHasNoOrder(t *testing.T) {
	graph := draw(t, `%a = "x.a"(%b) : (i1) -> i1  %b = "x.b"(%a) : (i1) -> i1`, "builtin.module", dot.Options{})
	assert.Empty(t, edges(graph, "color=grey"))
	assert.Len(t, edges(graph, "color=blue"), 2)
	assert.NotContains(t, graph, "dotted")
}

func TestLabelsStayShort(t *testing.T) {
	graph := draw(t, `"x.a"() {m = affine_map<(i) -> (i + 1)>, s = "`+strings.Repeat("s", 500)+`"} : () -> ()`, "x.a", dot.Options{})
	assert.Regexp(t, `\{m = #map, s = \\"s{100,160}\.\.\."\];`, graph)
}

func TestGraphvizShowsNamesAsTheyAre(t *testing.T) {
	const op = `"x.a\22]; b -> c"() {a = #x<"é">, s = "\\N &lt; <b> {|}\0A"} : () -> ()`
	graph := draw(t, op, "x.a\"]; b -> c", dot.Options{})
	assert.Contains(t, graph, `\"\\\\N &amp;lt; <b>`)
	if _, err := exec.LookPath("dot"); err != nil {
		t.Skip("Graphviz is not installed")
	}
	render := exec.CommandContext(t.Context(), "dot", "-Tsvg")
	render.Stdin = strings.NewReader(graph)
	svg, err := render.Output()
	require.NoError(t, err)
	var picture struct {
		Texts []string `xml:"g>g>text"`
	}
	require.NoError(t, xml.Unmarshal(svg, &picture))
	assert.Equal(t, []string{op}, picture.Texts)
}
