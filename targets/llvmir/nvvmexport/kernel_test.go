package nvvmexport_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestKernelAttributes(t *testing.T) {
	const source = `
llvm.func @declared(!llvm.ptr {llvm.byval = i32, nvvm.grid_constant, nvvm.note}) attributes {nvvm.kernel, nvvm.maxnreg = 3}
llvm.func @defined() attributes {
  nvvm.kernel, nvvm.maxntid = array<i32: 64, 2>, nvvm.reqntid = array<i32: 32>, nvvm.cluster_dim = array<i32: 1, 2, 3>,
  nvvm.blocksareclusters, nvvm.cluster_max_blocks = 8 : i8, nvvm.minctasm = 2 : index, nvvm.note, no_inline
} { llvm.return }`
	text, err := exportText(source)
	require.NoError(t, err)
	assert.Contains(t, text, `declare ptx_kernel void @declared(ptr byval(i32) "nvvm.grid_constant")`)
	assert.Contains(t, text, `{ noinline "nvvm.blocksareclusters" "nvvm.cluster_dim"="1,2,3" "nvvm.maxclusterrank"="8" `+
		`"nvvm.maxntid"="64,2" "nvvm.minctasm"="2" "nvvm.reqntid"="32" }`)
	agree(t, source)
}

func TestBadKernelAttributes(t *testing.T) {
	for _, c := range []struct{ source, want string }{
		{`module attributes {nvvm.kernel} {}`, "unexpected op"},
		{`module attributes {nvvm.maxnreg = 1} {}`, "only a function may have"},
		{`llvm.func @f() attributes {nvvm.maxntid = array<i32>}`, "one to three i32"},
		{`llvm.func @f() attributes {nvvm.reqntid = array<i64: 1>}`, "one to three i32"},
		{`llvm.func @f() attributes {nvvm.reqntid = array<f32: 1.0>}`, "one to three i32"},
		{`llvm.func @f() attributes {nvvm.cluster_dim = array<i32: 1, 2, 3, 4>}`, "one to three i32"},
		{`llvm.func @f() attributes {nvvm.minctasm = "2"}`, "must be an integer"},
		{`llvm.func @f() attributes {nvvm.blocksareclusters, nvvm.reqntid = array<i32: 1>}`, "needs both"},
		{`llvm.func @f(!llvm.ptr {llvm.byval = i8, nvvm.grid_constant})`, "arguments of a kernel"},
		{`llvm.func @f(!llvm.ptr {nvvm.grid_constant}) attributes {nvvm.kernel}`, "needs 'llvm.byval'"},
		{`llvm.func @f(!llvm.ptr {llvm.byval = i8, nvvm.grid_constant = 1}) attributes {nvvm.kernel}`, "unit attribute"},
		{`llvm.func @f() attributes {t = #nvvm.target<O = 4>}`, "optimization level"},
		{`llvm.func @f() attributes {t = #nvvm.target<triple = "">}`, "triple is empty"},
		{`llvm.func @f() attributes {t = #nvvm.target<chip = "">}`, "chip is empty"},
		{`llvm.func @f() attributes {t = #nvvm.target<link = [1]>}`, "must be strings"},
		{`nvvm.barrier0`, "outside a function"},
	} {
		_, err := exportText(c.source)
		assert.ErrorContains(t, err, "in:1:", c.source)
		assert.ErrorContains(t, err, c.want, c.source)
	}
}
