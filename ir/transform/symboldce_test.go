package transform_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
)

func TestSymbolDCE(t *testing.T) {
	for _, c := range []struct{ pipeline, text, want string }{
		{"any(symbol-dce)", `
			func.func @main() { call @used() : () -> ()
			  return }
			func.func private @used() attributes {t.a = [{deep = tensor<1xi1, @typed>}], t.b = @missing}
			func.func private @typed()
			func.func private @ping() attributes {t.a = @pong}
			func.func private @pong() attributes {t.a = @ping}
			func.func nested @nested()`, "main used typed"},
		{"any(symbol-dce)", `
			"t.use"() {a = @outer::@inner::@f, b = @broken::@missing} : () -> ()
			module @outer attributes {sym_visibility = "private"} {
			  module @inner attributes {sym_visibility = "nested"} {
			    func.func nested @f() attributes {t.a = @g}
			    func.func private @g()
			    func.func private @h()
			  }
			  func.func private @g()
			}
			module @broken attributes {sym_visibility = "private"} {}`, "outer inner f g"},
		{"any(builtin.module(symbol-dce))", `
			module @seen { func.func nested @a()  func.func private @b() }
			module @unseen attributes {sym_visibility = "private"} { func.func nested @c() }`, "seen a unseen"},
		{"any(symbol-dce)", `func.func @f() {
			builtin.module { func.func private @a()  func.func private @b()  "t.use"() {a = @b} : () -> () }
			return }`, "f b"},
	} {
		root, _, err := runPipeline(t, c.pipeline, c.text)
		require.NoError(t, err)
		var names []string
		for op := range root.PreOrder() {
			if name := op.SymbolName(); name != nil {
				names = append(names, name.Value())
			}
		}
		assert.Equal(t, c.want, strings.Join(names, " "))
	}
}

func TestSymbolDCERefusals(t *testing.T) {
	_, _, err := runPipeline(t, "any(func.func(symbol-dce))", "func.func private @f()")
	require.ErrorContains(t, err, "does not define a symbol table")
	root, _, err := runPipeline(t, "any(symbol-dce)", `func.func private @f()  "t.scope"() ({}) : () -> ()`)
	require.ErrorContains(t, err, "potentially unknown symbol table")
	assert.Contains(t, root.String(), `"f"`)
}

// randomSymbols writes the body of a table whose symbols refer to one another, and into nested tables.
func randomSymbols(w *strings.Builder, r *rand.Rand, depth int) {
	for i := range 4 {
		ref := fmt.Sprintf("@s%d", r.IntN(4))
		for r.IntN(2) == 0 {
			ref += fmt.Sprintf("::@s%d", r.IntN(4))
		}
		visibility := []string{"public", "private", "private", "nested"}[r.IntN(4)]
		if depth == 0 || r.IntN(2) == 0 {
			fmt.Fprintf(w, "func.func %s @s%d() attributes {t.ref = %s} { return }\n", visibility, i, ref)
			continue
		}
		fmt.Fprintf(w, "module @s%d attributes {sym_visibility = %q, t.ref = %s} {\n", i, visibility, ref)
		randomSymbols(w, r, depth-1)
		w.WriteString("}\n")
	}
}

func TestSymbolDCEAgainstReference(t *testing.T) {
	var text strings.Builder
	r := rand.New(rand.NewPCG(1, 2))
	for i := range 100 {
		fmt.Fprintf(&text, "module @m%d {\n", i)
		randomSymbols(&text, r, 2)
		text.WriteString("}\n")
	}
	want := llvmtool.Run(t, text.String(), "mlir-opt", "-p", "any(symbol-dce)")
	assert.Equal(t, want, textAfter(t, "any(symbol-dce)", text.String())+"\n")
}
