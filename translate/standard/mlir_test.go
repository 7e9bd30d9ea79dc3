package standard_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/translate"
	"github.com/goir-dev/goir/translate/standard"
)

// samples are valid, and between them use each dialect.
var samples = []string{
	`#map = affine_map<(d0)[s0] -> (d0 floordiv 2 + s0)>
	func.func private @g(memref<?xf32, #map> {my.a}) -> tensor<2x?xi8>
	func.func @f(%x: i32 loc("a":1:2)) -> i32 {
	  %f = constant @f : (i32) -> i32
	  %y = call_indirect %f(%x) : (i32) -> i32
	  %z:2 = "my.op"(%y) <{p = dense<[1.5, 2.0]> : tensor<2xf16>}> ({
	  ^entry(%a: index):
	    "my.br"(%a)[^next] : (index) -> ()
	  ^next:
	    "my.end"() {a = array<i8: 1>, b = @f::@g, c = dense_resource<r> : tensor<1xi8>} : () -> ()
	  }) : (i32) -> (i32, !my.t<"x">)
	  return %z#0 : i32 loc(fused["n", callsite("a" at "b")])
	}
	{-# dialect_resources: {builtin: {r: "0x0100000007"}} #-}`,

	`module attributes {dlti.dl_spec = #dlti.dl_spec<!llvm.ptr = dense<64> : vector<4xi64>, "dlti.endianness" = "big">} {
	  llvm.mlir.global internal constant @s("hi\00") {addr_space = 0 : i32}
	  llvm.func @printf(!llvm.ptr {llvm.noundef}, ...) -> i32
	  llvm.func @f(%p: !llvm.ptr, %n: i32) -> i32 {
	    %q = llvm.getelementptr inbounds %p[%n, 1] : (!llvm.ptr, i32) -> !llvm.ptr, !llvm.struct<"pair", (i8, f32)>
	    %v = llvm.load volatile %q {alignment = 4 : i64} : !llvm.ptr -> f32
	    %r = llvm.call @printf(%p, %v) vararg(!llvm.func<i32 (ptr, ...)>) : (!llvm.ptr, f32) -> i32
	    llvm.switch %r : i32, ^end(%n : i32) [1: ^end(%r : i32)]
	  ^end(%x: i32):
	    llvm.return %x : i32
	  }
	}`,

	`spirv.module Logical GLSL450 {
	  spirv.SpecConstant @on spec_id(1) = true
	  spirv.func @f(%x: vector<2xf32>) "Pure" {
	    %on = spirv.mlir.referenceof @on : i1
	    %v = spirv.Variable : !spirv.ptr<vector<2xf32>, Function>
	    spirv.mlir.selection {
	      spirv.BranchConditional %on, ^then, ^merge
	    ^then:
	      spirv.Store "Function" %v, %x ["Volatile"] : vector<2xf32>
	      spirv.Branch ^merge
	    ^merge:
	      spirv.mlir.merge
	    }
	    spirv.Return
	  }
	}`,
}

func reprint(text string, print asm.PrintOptions) (string, error) {
	var out strings.Builder
	options := translate.Options{AllowUnregistered: true, Print: print}
	err := translate.Run(&out, ir.NewSource("in", []byte(text)), &options, standard.Registry().Lookup("mlir-to-mlir"))
	return out.String(), err
}

// checkRoundTrip requires that what we print for valid text, in either form, is read back and prints the same. It returns
// the error of text that is not valid.
func checkRoundTrip(t require.TestingT, text string) error {
	for _, options := range []asm.PrintOptions{{}, {Generic: true, DebugInfo: true}} {
		printed, err := reprint(text, options)
		if err != nil {
			return err
		}
		again, err := reprint(printed, options)
		require.NoError(t, err, "reading back:\n%s", printed)
		require.Equal(t, printed, again)
	}
	return nil
}

func seeds(t testing.TB) []string {
	names, err := filepath.Glob("../../testdata/*.mlir")
	require.NoError(t, err)
	require.NotEmpty(t, names)
	var texts []string
	for _, name := range names {
		text, err := os.ReadFile(name)
		require.NoError(t, err)
		texts = append(texts, string(text))
	}
	return append(texts, samples...)
}

func TestRoundTrip(t *testing.T) {
	for _, text := range seeds(t) {
		require.NoError(t, checkRoundTrip(t, text))
	}
}

func FuzzRoundTrip(f *testing.F) {
	for _, text := range seeds(f) {
		generic, err := reprint(text, asm.PrintOptions{Generic: true})
		require.NoError(f, err)
		f.Add(text)
		f.Add(generic)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, d := range ir.Diagnostics(checkRoundTrip(t, text)) {
			require.NotEmpty(t, d.Message)
		}
	})
}
