package rocdlexport_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/rocdl"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/rocdlexport"
)

func export(t *testing.T, text string) (string, error) {
	module, err := asm.Parse(ir.NewContext(rocdl.Dialect), ir.NewSource("in", []byte(text)), asm.ParseOptions{})
	require.NoError(t, err)
	var out strings.Builder
	options := llvmir.ExportOptions{Hooks: []llvmir.Hooks{rocdlexport.Hooks()}}
	err = llvmir.WriteText(&out, builtin.ModuleOp{Operation: module}, options)
	return out.String(), err
}

const kernels = `
llvm.func @plain() attributes {rocdl.kernel} { llvm.return }
llvm.func @tuned() attributes {
  rocdl.kernel, rocdl.max_flat_work_group_size = 512 : i32, rocdl.waves_per_eu = 2 : i8,
  rocdl.unsafe_fp_atomics = true, rocdl.uniform_work_group_size = false,
  rocdl.reqd_work_group_size = array<i32: 8, 4, 2>
} { llvm.return }
llvm.func @sized() attributes {rocdl.kernel, rocdl.flat_work_group_size = "3,4"}
llvm.func @passed() attributes {rocdl.kernel, passthrough = [["amdgpu-flat-work-group-size", "7,7"]]}
llvm.func @body(%p: !llvm.ptr, %f: f32 {rocdl.note}) attributes {rocdl.note} {
  %0 = rocdl.workgroup.dim.z : i64
  %1 = rocdl.grid.dim.y range <i32, 1, -1> : i64
  %2 = rocdl.workitem.id.y range <i32, 0, 64> : i32
  rocdl.barrier
  %3 = llvm.load %p {rocdl.last_use} : !llvm.ptr -> i32
  %4 = llvm.atomicrmw fadd %p, %f monotonic
    {rocdl.no_fine_grained_memory, rocdl.ignore_denormal_mode, rocdl.no_remote_memory} : !llvm.ptr, f32
  llvm.return
}`

func TestExport(t *testing.T) {
	got, err := export(t, kernels)
	require.NoError(t, err)
	for _, want := range []string{
		"define amdgpu_kernel void @plain() #0",
		`#0 = { "amdgpu-flat-work-group-size"="1,256" "uniform-work-group-size"="true" }`,
		`#1 = { "amdgpu-flat-work-group-size"="1,512" "amdgpu-unsafe-fp-atomics"="true" "amdgpu-waves-per-eu"="2" ` +
			`"uniform-work-group-size"="false" }`,
		`#2 = { "amdgpu-flat-work-group-size"="3,4"`,
		`#3 = { "amdgpu-flat-work-group-size"="7,7"`,
		"!reqd_work_group_size !1", "!1 = !{i32 8, i32 4, i32 2}",
		"call i64 @__ockl_get_local_size(i32 2)",
		"call range(i64 1, 4294967295) i64 @__ockl_get_num_groups(i32 1)",
		"call range(i32 0, 64) i32 @llvm.amdgcn.workitem.id.y()",
		"release\n  call void @llvm.amdgcn.s.barrier()\n  fence syncscope(\"workgroup\") acquire",
		"align 4, !amdgpu.last.use !2",
		"!amdgpu.ignore.denormal.mode !2, !amdgpu.no.fine.grained.memory !2, !amdgpu.no.remote.memory !2",
	} {
		assert.Contains(t, got, want)
	}
	t.Run("reference", func(t *testing.T) {
		assert.Equal(t, llvmtool.Run(t, kernels, "mlir-translate", "--mlir-to-llvmir"), got)
	})
}

func TestErrors(t *testing.T) {
	within := func(op string) string { return "llvm.func @f(%x: f32) { %0 = " + op + " llvm.return }" }
	for _, c := range [][2]string{
		{"llvm.func @f() attributes {rocdl.waves_per_eu = 1.0}", "rocdl.waves_per_eu must be an integer"},
		{"llvm.func @f() attributes {rocdl.flat_work_group_size = 1}", "must be a string"},
		{"llvm.func @f() attributes {rocdl.unsafe_fp_atomics = 1}", "must be a boolean"},
		{"llvm.func @f() attributes {rocdl.reqd_work_group_size = array<i64: 1>}", "must be a dense i32 array"},
		{"module attributes {rocdl.waves_per_eu = 1} {}", "is only supported on `llvm.func` operations"},
		{"rocdl.barrier", "only within a function"},
		{"llvm.mlir.global @g() : i32 { %0 = rocdl.workitem.id.x : i32 llvm.return %0 : i32 }", "in:1:"},
		{within("rocdl.exp %x f32 -> f32"), "use rocdl.exp2 or llvm.intr.exp"},
		{within("rocdl.workitem.id.x range <i64, 0, 5> : i32"), "the range is of i64, but the result is 'i32'"},
		{within("rocdl.grid.dim.x range <i128, 0, 5> : i64"), "has a range of i128"},
		{"llvm.func @__ockl_get_num_groups() " + within("rocdl.grid.dim.x : i64"), "must be a function from i32"},
		{"llvm.mlir.global @__ockl_get_num_groups() : i8 " + within("rocdl.grid.dim.x : i64"), "must be a function"},
	} {
		_, err := export(t, c[0])
		assert.ErrorContains(t, err, c[1], c[0])
	}
}
