package llvmir_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/targets/llvmir"
)

func TestAttributeErrorsAreLocated(t *testing.T) {
	passthrough := func(entry string) string { return "llvm.func @f() attributes {passthrough = [" + entry + "]}" }
	module := func(attr string) string { return "module attributes {" + attr + "} {}" }
	const flag = `#llvm.mlir.module_flag<error, "k", 1>`
	for _, test := range []struct{ source, want string }{
		{passthrough(`["nounwind", "1"]`), "'nounwind' does not expect a value"},
		{passthrough(`"alignstack"`), "'alignstack' expects a value"},
		{passthrough(`"byval"`), "only to parameters"},
		{passthrough(`"readonly"`), "does not apply to functions"},
		{passthrough(`["a", 1]`), "two strings"},
		{"llvm.func @f() attributes {function_entry_count = 1}", "without a body"},
		{module("llvm.ident = 1"), "'llvm.ident' to be a string"},
		{module("llvm.module_asm = [1]"), "an array of strings"},
		{module("dlti.dl_spec = #dlti.dl_spec<bf16 = dense<16> : vector<2xi64>>"), "unsupported type in data layout"},
		{"llvm.module_flags [" + flag + ", " + flag + "]", "given twice"},
		{`llvm.module_flags [#llvm.mlir.module_flag<min, "k", "x">]`, "cannot take the value"},
	} {
		_, _, err := exportText("\n"+test.source, llvmir.ExportOptions{})
		require.ErrorContains(t, err, test.want)
		assert.ErrorContains(t, err, "in:2:1: error: ")
	}
}

// The reference truncates this flag, and refuses this assembly.
func TestAttributesBeyondTheReference(t *testing.T) {
	text, _, err := exportText(`llvm.module_flags [#llvm.mlir.module_flag<error, "wide", 5000000000 : i64>]
llvm.func @f(%p: !llvm.ptr, %x: i8) {
  llvm.inline_asm operand_attrs = [{elementtype = i32}] "", "=*m" %p : (!llvm.ptr) -> ()
  llvm.inline_asm operand_attrs = [{}, {elementtype = i16}] "", "r,*m" %x, %p : (i8, !llvm.ptr) -> ()
  llvm.return
}`, llvmir.ExportOptions{})
	require.NoError(t, err)
	assert.Contains(t, text, `!"wide", i64 5000000000}`)
	assert.Contains(t, text, `"=*m"(ptr elementtype(i32) %0)`)
	assert.Contains(t, text, `"r,*m"(i8 %1, ptr elementtype(i16) %0)`)
}

func TestFunctionsShareNodesAndWarnInOrder(t *testing.T) {
	const numFuncs = 500
	var source strings.Builder
	for i := range numFuncs {
		fmt.Fprintf(&source, "llvm.func @f%d(%%p: !llvm.ptr) { llvm.call %%p(%%p) "+
			"{access_groups = [#llvm.access_group<id = distinct[0]<>>]} : !llvm.ptr, (!llvm.ptr {llvm.odd}) -> () "+
			"llvm.return }\n", i)
	}
	text, warnings, err := exportText(source.String(), llvmir.ExportOptions{})
	require.NoError(t, err)
	assert.Equal(t, numFuncs, strings.Count(text, "!llvm.access.group !1\n"))
	require.Len(t, warnings, numFuncs)
	for i, warning := range warnings {
		assert.Regexp(t, fmt.Sprintf(`^in:%d:\d+: warning: .*'llvm.odd'`, i+1), warning)
	}
}
