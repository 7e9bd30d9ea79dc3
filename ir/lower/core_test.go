package lower_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestCoreRefusals(t *testing.T) {
	for _, c := range []struct{ passes, source, want string }{
		{"convert-cf-to-llvm", "func.func @f(%t: tensor<f32>) {\n cf.br ^a(%t : tensor<f32>) ^a(%u: tensor<f32>): return }",
			"in.mlir:2:2: error: failed to legalize operation 'cf.br'"},
		{"func.func(convert-cf-to-llvm)", `func.func @f(%c: i1) { cf.assert %c, "no" return }`,
			"'cf.assert' op needs the symbol 'abort', so the pass must run on a module"},
		{"convert-cf-to-llvm", `llvm.func @puts(i8) func.func @f(%c: i1) { cf.assert %c, "no" return }`,
			"'cf.assert' op needs the function 'puts' of type '!llvm.func<void (ptr)>'"},
		{"func.func(convert-func-to-llvm)", "func.func @f() { return }", "'func.func' op is no symbol table"},
		{"convert-func-to-llvm", "func.func private @f() attributes {llvm.linkage = 1}", "'llvm.linkage' that is no #llvm.linkage"},
		{"convert-func-to-llvm", "func.func private @f() attributes {llvm.readnone = 1}", "'llvm.readnone' that is no unit attribute"},
		{"convert-func-to-llvm", "func.func private @f() attributes {func.varargs = true, llvm.emit_c_interface}", "can have no C interface"},
		{"convert-index-to-llvm{index-bitwidth=-8}", "", "index cannot be -8 bits wide"},
		{"convert-to-llvm{filter-dialects=scf}", "", "no patterns for the dialect 'scf'"},
	} {
		_, err := lowered(t, "mlir-to-mlir", "builtin.module("+c.passes+")", c.source)
		assert.ErrorContains(t, err, c.want, c.source)
	}
}

// TestCoreDifferences covers inputs on which mlir-opt fails or gives what cannot be exported.
func TestCoreDifferences(t *testing.T) {
	for name, c := range map[string]struct{ passes, source, want string }{
		"variadic call": {"convert-func-to-llvm",
			"func.func private @v(i32) attributes {func.varargs = true} func.func @f(%x: i32) { call @v(%x) : (i32) -> () return }",
			"llvm.call @v(%arg0) vararg(!llvm.func<void (i32, ...)>)"},
		"attributes of a call's arguments": {"convert-func-to-llvm",
			`func.func @f(%m: memref<f32>, %x: i8) {
			   call @f(%m, %x) {arg_attrs = [{}, {llvm.signext}]} : (memref<f32>, i8) -> () return }`,
			": (!llvm.ptr, !llvm.ptr, i64, i8 {llvm.signext}) -> ()"},
		"unreachable block": {"convert-to-llvm", "func.func @f() { return ^dead: cf.br ^dead }", "llvm.br ^bb1"},
		"within a function": {"func.func(convert-to-llvm)", "func.func @f() { %0 = index.sizeof return }",
			"llvm.mlir.constant(64 : i64) : i64\n    return"},
		"data layout": {"convert-index-to-llvm",
			"module attributes {dlti.dl_spec = #dlti.dl_spec<index = 16>} { %0 = index.sizeof }", "llvm.mlir.constant(16 : i16)"},
	} {
		got, err := lowered(t, "mlir-to-mlir", "builtin.module("+c.passes+")", c.source)
		require.NoError(t, err, name)
		assert.Contains(t, got, c.want, name)
	}
}
