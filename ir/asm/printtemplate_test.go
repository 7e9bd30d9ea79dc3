package asm_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// assertPrintsItself checks that a text in the default form is written as it was read.
func assertPrintsItself(t *testing.T, text string) {
	t.Helper()
	root, err := asm.Parse(lenientContext(funcs.Dialect, llvm.Dialect), ir.NewSource("in", []byte(text)), asm.ParseOptions{})
	require.NoError(t, err)
	for _, threads := range []int{1, 3} {
		root.Context().Threads = threads
		assert.Equal(t, text, printed(root, asm.PrintOptions{}), "on %d threads", threads)
	}
}

// Each operation here is like an earlier one in all but one respect, which its text must show.
func TestPrintTellsSimilarOperationsApart(t *testing.T) {
	const function = `  func.func @f$(%arg0: iN, %arg1: iN, %arg2: i1) {
    %0 = llvm.sub %arg0, %arg0 : iN
    %1 = llvm.sub %arg0, %0 : iN
    %2 = llvm.sub %1, %arg1 overflow<nsw> : iN
    %3 = llvm.zext %2 : iN to i64
    %4 = llvm.zext %2 : iN to i32
    %5 = "x.y"(%3) : (i64) -> i64
    "x.y"(%3, %5) : (i64, i64) -> ()
    %6:2 = "x.y"() : () -> (i64, i64)
    "x.y"(%6#1, %6#0) : (i64, i64) -> ()
    "x.y"(%0, %1, %2, %3, %4, %5, %arg0, %arg1) : (iN, iN, iN, i64, i32, i64, iN, iN) -> ()
    call @f$(%1, %0, %arg2) : (iN, iN, i1) -> ()
    "x.region"() ({
      llvm.switch %4 : i32, ^bb1 [
        1: ^bb2
      ]
    ^bb1:  // pred: ^bb0
      "x.br"()[^bb2] : () -> ()
    ^bb2:  // 2 preds: ^bb0, ^bb1
      "x.br"() : () -> ()
    }) : () -> ()
    llvm.switch %4 : i32, ^bb1 [
      1: ^bb2
    ]
  ^bb1:  // pred: ^bb0
    llvm.cond_br %arg2, ^bb2, ^bb2
  ^bb2:  // 4 preds: ^bb0, ^bb1, ^bb1, ^bb2
    llvm.cond_br %arg2, ^bb3, ^bb2
  ^bb3:  // pred: ^bb2
    return
  }
  llvm.func @g$(%arg0: iN, %arg1: iN, %arg2: i1) {
    func.call @f$(%arg0, %arg1, %arg2) : (iN, iN, i1) -> ()
    llvm.return
  }
`
	var text strings.Builder
	for i := range 100 {
		text.WriteString(strings.NewReplacer("$", fmt.Sprint(i), "iN", fmt.Sprint("i", 2+i%3)).Replace(function))
	}
	assertPrintsItself(t, "module {\n"+text.String()+"}\n")
}

func TestPrintReferencesToManySymbols(t *testing.T) {
	const function = `  llvm.func @NAME(%arg0: i32) -> i32 {
    %0 = llvm.mlir.addressof @NAME : !llvm.ptr
    %1 = llvm.mlir.addressof @NAME {x.same = @NAME} : !llvm.ptr
    %2 = llvm.mlir.addressof @NAME {x.first = @first} : !llvm.ptr
    %3 = llvm.mlir.addressof @NAME {x.list = [@first]} : !llvm.ptr
    %4 = llvm.call @NAME(%arg0) : (i32) -> i32
    %5 = llvm.call tail @NAME(%4) : (i32) -> i32
    %6 = llvm.call @NAME(%5) {convergent} : (i32) -> i32
    %7 = llvm.call @NAME(%6) {no_unwind} : (i32) -> i32
    %8 = llvm.call %0(%7) : !llvm.ptr, (i32) -> i32
    %9 = func.call @g(%8) : (i32) -> i32
    llvm.return %9 : i32
  }
`
	var text strings.Builder
	for i := range 200 {
		name, unusual := map[int]string{70: "first", 80: "i32", 90: `"a b"`, 100: "llvm", 110: `"\0A"`}[i]
		if !unusual {
			name = fmt.Sprint("f", i)
		}
		text.WriteString(strings.ReplaceAll(function, "NAME", name))
	}
	assertPrintsItself(t, "module {\n  func.func private @g(i32) -> i32\n"+text.String()+"}\n")
}

func TestPrintMoreTextThanTemplatesHold(t *testing.T) {
	var text strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&text, "  \"x.y\"() {s = \"%01000d\"} : () -> ()\n", i/2%1300)
	}
	assertPrintsItself(t, "module {\n"+text.String()+"}\n")
}

func TestPrintMoreTemplatesThanAreKept(t *testing.T) {
	var text strings.Builder
	for i := range 15000 {
		fmt.Fprintf(&text, "  %%%d = \"x.y\"() {n = %d : i64} : () -> i1\n", i, i/2%4500)
	}
	assertPrintsItself(t, "module {\n"+text.String()+"}\n")
}

func TestPrintFindsTheOnlyAliasAtTheEnd(t *testing.T) {
	var functions strings.Builder
	for i := range 40 {
		fmt.Fprintf(&functions, "  func.func private @f%d()\n", i)
	}
	for _, before := range []string{functions.String(), strings.Repeat("  \"x.y\"() : () -> ()\n", 9000)} {
		assertPrintsItself(t, "module {\n"+before+"}\n")
		for _, last := range []string{`"x.y"() {m = [#map]} : () -> ()`, `%0 = "x.y"() : () -> memref<2xi8, #map>`} {
			assertPrintsItself(t, "#map = affine_map<(d0) -> (d0 + 1)>\nmodule {\n"+before+"  "+last+"\n}\n")
		}
	}
}

func TestPrintFindsAliasesAmongManyFunctions(t *testing.T) {
	places := []string{
		"  func.func private @f$() attributes {m = #}\n",
		"  func.func @f$(%arg0: memref<2xi8, #>) {\n    return\n  }\n",
		"  func.func @f$() {\n    %0 = \"x.y\"() : () -> memref<2xi8, #>\n    return\n  }\n",
		"  func.func @f$() {\n    \"x.y\"() ({\n    ^bb0(%arg0: memref<2xi8, #>):\n      \"x.z\"() : () -> ()\n" +
			"    }) : () -> ()\n    return\n  }\n",
		"  func.func private @f$()\n",
	}
	var aliases, body strings.Builder
	for i, next := 0, 0; i < 100; i++ {
		place, name := places[i/2%len(places)], strings.TrimPrefix(fmt.Sprint(next), "0")
		if strings.Contains(place, "#") && i%2 == 1 {
			fmt.Fprintf(&aliases, "#map%s = affine_map<(d0) -> (d0 + %d)>\n", name, 100-next)
			next++
		}
		body.WriteString(strings.NewReplacer("$", fmt.Sprint(i), "#", "#map"+name).Replace(place))
	}
	assertPrintsItself(t, aliases.String()+"module {\n"+body.String()+"}\n")
}
