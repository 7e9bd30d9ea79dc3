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
