package llvmir_test

import (
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/dlti"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/translate"
)

// exportText runs the exporter on MLIR text, and returns the LLVM IR and the warnings.
func exportText(source string, opts llvmir.ExportOptions) (text string, warnings []string, err error) {
	translation := translate.FromIR("export", "", func(m builtin.ModuleOp, w io.Writer, _ *translate.Options) error {
		return llvmir.WriteText(w, m, opts)
	}, translate.WithDialects(llvm.Dialect, funcs.Dialect, dlti.Dialect))
	var out strings.Builder
	err = translate.Run(&out, ir.NewSource("in", []byte(source)), &translate.Options{
		AllowUnregistered: true,
		OnDiagnostic:      func(d *ir.Diagnostic) { warnings = append(warnings, d.Error()) },
	}, translation)
	return out.String(), warnings, err
}

func TestExportSamples(t *testing.T) {
	paths, err := filepath.Glob("testdata/export/*.mlir")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		t.Run(filepath.Base(path), func(t *testing.T) {
			source, err := os.ReadFile(path)
			require.NoError(t, err)
			want, err := os.ReadFile(strings.TrimSuffix(path, "mlir") + "ll")
			require.NoError(t, err)
			got, warnings, err := exportText(string(source), llvmir.ExportOptions{})
			require.NoError(t, err)
			assert.Empty(t, warnings)
			assert.Equal(t, string(want), got)
			t.Run("reference", func(t *testing.T) {
				assert.Equal(t, llvmtool.Run(t, string(source), "mlir-translate", "--mlir-to-llvmir"), got)
			})
		})
	}
}

func TestExportErrors(t *testing.T) {
	inFunction := func(op string) string {
		return "llvm.func @f(%i: i32, %p: !llvm.ptr) {\n" + op + "\nllvm.return\n}"
	}
	for _, test := range []struct{ name, source, want string }{
		{"other dialect", "\nfunc.func private @f()", "registration for dialect for op: func.func"},
		{"cast", inFunction("%0 = builtin.unrealized_conversion_cast %i : i32 to index"), "LLVM Translation failed"},
		{"target attribute", "\nllvm.func @f() attributes {nvvm.kernel}", "nothing exports the nvvm dialect"},
		{"unknown intrinsic", inFunction(`llvm.call_intrinsic "llvm.nope"() : () -> ()`), `intrinsic: "llvm.nope"`},
		{"intrinsic type", inFunction(`llvm.call_intrinsic "llvm.trap"(%i) : (i32) -> ()`), "no version of type"},
		{"alignment", inFunction("llvm.store %i, %p {alignment = 3 : i64} : i32, !llvm.ptr"), "alignment 3"},
		{"unsized", inFunction(`%0 = llvm.alloca %i x !llvm.struct<"o", opaque> : (i32) -> !llvm.ptr`), "has no size"},
		{"repeated case", inFunction("llvm.switch %i : i32, ^b [1: ^b, 1: ^b]\n^b:"), "several cases for the value 1"},
		{"use before definition", inFunction("llvm.return ^b: %0 = llvm.add %0, %i : i32"), "before its definition"},
		{"value type", "\nllvm.mlir.global @g(1 : i32) : !llvm.ptr", "does not suit its type 'ptr'"},
		{"element count", "\nllvm.mlir.global @g(dense<[1, 2]> : tensor<2xi8>) : !llvm.array<3 x i8>", "3 elements"},
		{
			"huge splat", "\nllvm.mlir.global @g(dense<1> : tensor<99999999999xi8>) : !llvm.array<99999999999 x i8>",
			"larger than the limit",
		},
		{"recursive type", "\n" + `llvm.mlir.global @g() : !llvm.struct<"s", (struct<"s">)>`, "contains itself"},
		{"initializer", `llvm.mlir.global @g() : i32 { %0 = llvm.mlir.undef : i32
			%1 = llvm.freeze %0 : i32 llvm.return %1 : i32 }`, "unemittable constant value"},
	} {
		t.Run(test.name, func(t *testing.T) {
			text, _, err := exportText(test.source, llvmir.ExportOptions{})
			require.ErrorContains(t, err, test.want)
			assert.True(t, strings.HasPrefix(err.Error(), "in:2:"), err.Error())
			assert.Empty(t, text)
		})
	}
}

func TestExportFindsASymbolWhoseNameHasAType(t *testing.T) {
	text, _, err := exportText(`"llvm.func"() <{sym_name = "f" : i32, function_type = !llvm.func<void ()>}> ({}) : () -> ()
llvm.mlir.global @g(@f) : !llvm.ptr`, llvmir.ExportOptions{})
	require.NoError(t, err)
	assert.Contains(t, text, "@g = global ptr @f")
}

func TestExportAsksForCodeViewOnMSVC(t *testing.T) {
	for triple, want := range map[string]bool{"x86_64-pc-windows-msvc": true, "x86_64-pc-windows-gnu": false} {
		text, _, err := exportText(`module attributes {llvm.target_triple = "`+triple+`"} {}`, llvmir.ExportOptions{})
		require.NoError(t, err)
		assert.Equal(t, want, strings.Contains(text, `!"CodeView", i32 1`), triple)
	}
}

func TestExportWarnsOfWhatItLeavesOut(t *testing.T) {
	_, warnings, err := exportText(`module @empty {}
module @inner { llvm.func @lost() }
llvm.func @f() { llvm.return }
llvm.mlir.global @g(0 : i8) : i8
llvm.mlir.global_ctors ctors = [@f], priorities = [1 : i32], data = [@g]`, llvmir.ExportOptions{})
	require.NoError(t, err)
	assert.Equal(t, []string{
		"in:2:1: warning: this nested module is left out of the LLVM IR",
		"in:5:1: warning: the data of the entries of llvm.global_ctors is not exported",
	}, warnings)
}

// manyFunctions returns functions that each declare an intrinsic, name a struct and point into the next function.
func manyFunctions(n int) string {
	var source strings.Builder
	for i := range n {
		fmt.Fprintf(&source, `llvm.func @f%[1]d(%%x: i%[2]d, %%n: i32) -> !llvm.ptr {
  %%0 = llvm.intr.ctpop(%%x) : (i%[2]d) -> i%[2]d
  %%1 = llvm.alloca %%n x !llvm.struct<"s%[2]d", (i%[2]d)> : (i32) -> !llvm.ptr
  llvm.br ^next
^next:
  llvm.blocktag <id = 1>
  %%2 = llvm.blockaddress <function = @f%[3]d, tag = <id = 1>> : !llvm.ptr
  llvm.return %%2 : !llvm.ptr
}
`, i, 1+i*7%101, (i+1)%n)
	}
	return source.String()
}

func TestExportIsTheSameForAnyThreadCount(t *testing.T) {
	source := manyFunctions(500)
	want, _, err := exportText(source, llvmir.ExportOptions{Threads: 1})
	require.NoError(t, err)
	for _, threads := range []int{2, 8} {
		got, _, err := exportText(source, llvmir.ExportOptions{Threads: threads})
		require.NoError(t, err)
		assert.Equal(t, want, got)
	}
}

// manyGlobals returns variables and functions, of which some cannot be defined ahead of their turn.
func manyGlobals(n int) string {
	var source strings.Builder
	for i := range n {
		fmt.Fprintf(&source, `llvm.mlir.global @p%[1]d() : !llvm.struct<(ptr)> {
  %%0 = llvm.mlir.undef : !llvm.struct<(ptr)>
  %%1 = llvm.mlir.addressof @n%[1]d : !llvm.ptr
  %%2 = llvm.insertvalue %%1, %%0[0] : !llvm.struct<(ptr)>
  llvm.return %%2 : !llvm.struct<(ptr)>
}
llvm.mlir.global @n%[1]d() : i64 {
  %%0 = llvm.mlir.addressof @a%[1]d : !llvm.ptr
  %%1 = llvm.ptrtoint %%0 : !llvm.ptr to i64
  %%2 = llvm.mlir.constant(3 : i64) : i64
  %%3 = llvm.and %%1, %%2 : i64
  llvm.return %%3 : i64
}
llvm.mlir.global @a%[1]d(dense<%[1]d> : tensor<9xi32>) : !llvm.array<9 x i32>
llvm.func @f%[1]d(i32 {llvm.noundef}) attributes {passthrough = ["a%[2]d"], target_cpu = "c"}
llvm.func @g%[1]d(%%x: i32) attributes {passthrough = ["a%[2]d"], target_cpu = "c"} { llvm.return }
llvm.func @k%[1]d() attributes {%[3]s = array<i32: 1, 2, 3>} { llvm.return }
`, i, i%3, [...]string{"reqd_work_group_size", "work_group_size_hint"}[i%2])
	}
	return source.String()
}

func TestGlobalsDefinedSideBySide(t *testing.T) {
	source := manyGlobals(100)
	got, _, err := exportText(source, llvmir.ExportOptions{Threads: 4})
	require.NoError(t, err)
	assert.Contains(t, got, "@p7 = global { ptr } { ptr @n7 }\n@n7 = global i64 0\n")
	assert.Contains(t, got, "declare void @f0(i32 noundef) #0\n\ndefine void @g0(i32 %0) #1 {")
	t.Run("reference", func(t *testing.T) {
		assert.Equal(t, llvmtool.Run(t, source, "mlir-translate", "--mlir-to-llvmir"), got)
	})

	const inTurn = "llvm.func @x(i32 {nvvm.grid_constant})\n"
	const ahead = "llvm.mlir.global @y(1 : i32) : !llvm.ptr\n"
	for _, faults := range []string{inTurn + ahead, ahead + inTurn} {
		_, _, err = exportText(faults+source, llvmir.ExportOptions{Threads: 4})
		require.ErrorContains(t, err, "in:1:1: error")
	}
}

func TestEveryIntrinsicOpNamesAnIntrinsic(t *testing.T) {
	for kind := range llvm.Kind(len(llvm.Dialect.Ops)) {
		if entry := kind.Intrinsic(); entry != nil {
			id, _ := lir.LookupIntrinsic(entry.Name)
			require.Equal(t, entry.Name, id.String())
			if entry.Regular {
				assert.Equal(t, id.NumOverloads(), len(entry.OverloadedResults)+len(entry.OverloadedOperands), entry.Name)
			}
		}
	}
}

func BenchmarkExportGlobals(b *testing.B) {
	source := manyGlobals(2000)
	for b.Loop() {
		_, _, err := exportText(source, llvmir.ExportOptions{})
		require.NoError(b, err)
	}
}

func BenchmarkExportText(b *testing.B) {
	source := manyFunctions(5000)
	for b.Loop() {
		_, _, err := exportText(source, llvmir.ExportOptions{})
		require.NoError(b, err)
	}
}

func TestEachKindOfMetadataReachesACall(t *testing.T) {
	for attr, want := range map[string]string{
		"access_groups = [#group]": "!llvm.access.group", "alias_scopes = [#scope]": "!alias.scope",
		"noalias_scopes = [#scope]": "!noalias", "tbaa = [#tag]": "!tbaa",
	} {
		text, _, err := exportText(`
			#group = #llvm.access_group<id = distinct[0]<>>
			#scope = #llvm.alias_scope<id = "s", domain = <id = "d">>
			#int = #llvm.tbaa_type_desc<id = "int", members = {<#llvm.tbaa_root<id = "root">, 0>}>
			#tag = #llvm.tbaa_tag<base_type = #int, access_type = #int, offset = 0>
			llvm.func @f() {
			  llvm.call @f() {`+attr+`} : () -> ()
			  llvm.return
			}`, llvmir.ExportOptions{})
		require.NoError(t, err)
		assert.Contains(t, text, "call void @f(), "+want+" !")
	}
}
