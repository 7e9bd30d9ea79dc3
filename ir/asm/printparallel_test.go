package asm_test

import (
	"fmt"
	"io"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

func TestPrintManyBlocks(t *testing.T) {
	const blocks = 1500
	var text strings.Builder
	text.WriteString("module {\n  func.func @f(%arg0: i1) {\n    %0 = \"x.y\"() : () -> i1\n    \"x.br\"(%0)[^bb1] : (i1) -> ()\n")
	for i := 1; i < blocks; i++ {
		fmt.Fprintf(&text, `  ^bb%[1]d(%%%[3]d: i1):  // pred: ^bb%[2]d
    %%%[4]d:2 = "x.y"(%%arg0, %%0) ({
      %%%[5]d = "x.z"(%%%[3]d) {d = distinct[%[6]d]<>} : (i1) -> i1
    }) : (i1, i1) -> (i1, i1)
    "x.br"(%%%[4]d#1)[^bb%[7]d] : (i1) -> ()
`, i, i-1, 2*i-1, 2*i, 2*blocks-1, i/400, i+1)
	}
	fmt.Fprintf(&text, "  ^bb%d:  // pred: ^bb%d\n    return\n  }\n}\n", blocks, blocks-1)
	assertPrintsItself(t, text.String())
}

func TestPrintLongBlockWithManyAliases(t *testing.T) {
	var aliases, body strings.Builder
	for i := range 11000 {
		name := "#map" + strings.TrimPrefix(fmt.Sprint(i), "0")
		fmt.Fprintf(&aliases, "%s = affine_map<(d0) -> (d0 + %d)>\n", name, i+1)
		fmt.Fprintf(&body, "  %%%d = \"x.y\"(%%%d) {m = %s} : (i1) -> i1\n", i, i/2, name)
	}
	assertPrintsItself(t, aliases.String()+"module {\n"+body.String()+"}\n")
}

// The domains are defined before the scopes that the text mentions first, and so get the first numbers.
func TestPrintNumbersDistinctAttributesInManyDefinitions(t *testing.T) {
	const count = 4200
	var domains, scopes, body strings.Builder
	for i := range count {
		suffix := strings.TrimPrefix(fmt.Sprint(i), "0")
		fmt.Fprintf(&domains, "#alias_scope_domain%s = #llvm.alias_scope_domain<id = distinct[%d]<>>\n", suffix, i)
		id := count + i/2
		if i%2 == 1 {
			id = count - i // that of a domain
		}
		fmt.Fprintf(&scopes, "#alias_scope%s = #llvm.alias_scope<id = distinct[%d]<>, domain = #alias_scope_domain%[1]s>\n",
			suffix, id)
		fmt.Fprintf(&body, "  \"x.y\"() {d = distinct[%d]<>, s = #alias_scope%s} : () -> ()\n", count+count/2+i, suffix)
	}
	assertPrintsItself(t, domains.String()+scopes.String()+"module {\n"+body.String()+"}\n")
}

func TestPrintNumbersDistinctAttributesDeepInManyDefinitions(t *testing.T) {
	var aliases, body strings.Builder
	for i := range 8400 {
		name := "#distinct" + strings.TrimPrefix(fmt.Sprint(i), "0")
		fmt.Fprintf(&aliases, "%s = distinct[%d]<[distinct[%d]<>]>\n", name, 2*i, 2*i+1)
		fmt.Fprintf(&body, "  \"x.y\"() {d = %s} : () -> ()\n", name)
	}
	assertPrintsItself(t, aliases.String()+"module {\n"+body.String()+"}\n")
}

func TestPrintPassesOnThePanicOfAHook(t *testing.T) {
	root := parseFuncs(t, numberedFunctions(600))
	root.Context().Threads = 4
	culprit := root.Region(0).Entry().First().Region(0).Entry().Last()
	asm.SetOpSyntax(culprit.Info(), &asm.OpSyntax{Print: func(_ *asm.Printer, op *ir.Operation) {
		if op == culprit {
			panic("hook")
		}
	}})
	assert.PanicsWithValue(t, "hook", func() { _ = asm.Print(io.Discard, root, asm.PrintOptions{Verified: true}) })
}
