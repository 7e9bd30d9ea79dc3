package standard_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/bytecode"
	"github.com/goir-dev/goir/translate"
	"github.com/goir-dev/goir/translate/standard"
)

const storedFolder = "testdata/stored"

func storedSource(t *testing.T, name string) *ir.Source {
	data, err := os.ReadFile(filepath.Join(storedFolder, name))
	require.NoError(t, err)
	return ir.NewSource(name, data)
}

func bytecodeSource(data string) *ir.Source { return ir.NewSource("in.mlirbc", []byte(data)) }

func rewritten(src *ir.Source, o translate.Options) (string, error) {
	var out strings.Builder
	o.AllowUnregistered = true
	err := translate.Run(&out, src, &o, standard.Registry().Lookup("mlir-to-mlir"))
	return out.String(), err
}

func locatedText(t *testing.T, src *ir.Source) string {
	text, err := rewritten(src, translate.Options{Print: asm.PrintOptions{DebugInfo: true}})
	require.NoError(t, err)
	return text
}

func emitted(src *ir.Source, version int) (string, error) {
	return rewritten(src, translate.Options{EmitBytecode: true, Bytecode: bytecode.WriteOptions{Version: &version}})
}

func TestStoredBytecodeOpens(t *testing.T) {
	paths, err := filepath.Glob(filepath.Join(storedFolder, "*.mlirbc"))
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		name := filepath.Base(path)
		t.Run(name, func(t *testing.T) {
			stem, _, _ := strings.Cut(name, ".")
			assert.Equal(t, locatedText(t, storedSource(t, stem+".mlir")), locatedText(t, storedSource(t, name)))
		})
	}
}

func TestWrittenBytecodeIsReadBack(t *testing.T) {
	for _, sample := range []struct {
		name     string
		oldest   int
		onlyOurs bool
	}{
		{name: "builtin"}, {name: "resources"}, {name: "core"}, {name: "llvm", oldest: 5}, {name: "spirvx", onlyOurs: true},
	} {
		for version := sample.oldest; version <= bytecode.Version; version++ {
			t.Run(fmt.Sprint(sample.name, version), func(t *testing.T) {
				src := storedSource(t, sample.name+".mlir")
				data, err := emitted(src, version)
				require.NoError(t, err)
				want := locatedText(t, src)
				assert.Equal(t, want, locatedText(t, bytecodeSource(data)))
				if !sample.onlyOurs {
					assert.Equal(t, want, llvmtool.Run(t, data, "mlir-opt", "--allow-unregistered-dialect", "--mlir-print-debuginfo"))
				}
			})
		}
	}
}

func TestWrittenBytecodeKeepsWhatMLIRsLoses(t *testing.T) {
	for name, text := range map[string]string{
		"the name of a split file": `"my.op"() {a = #llvm.di_compile_unit<id = distinct[0]<>, sourceLanguage = DW_LANG_C,
			file = <"a.c" in "">, isOptimized = false, emissionKind = Full, splitDebugFilename = "a.dwo">} : () -> ()`,
		"a shared domain": `#domain = #llvm.alias_scope_domain<id = distinct[0]<>>
			"my.op"() {a = [#llvm.alias_scope<id = distinct[1]<>, domain = #domain>,
			                #llvm.alias_scope<id = distinct[2]<>, domain = #domain>]} : () -> ()`,
	} {
		t.Run(name, func(t *testing.T) {
			src := ir.NewSource("in", []byte(text))
			data, err := emitted(src, bytecode.Version)
			require.NoError(t, err)
			assert.Equal(t, locatedText(t, src), locatedText(t, bytecodeSource(data)))
			assert.True(t, llvmtool.Accepts(t, data, "mlir-opt", "--allow-unregistered-dialect"))
		})
	}
}

// useOrders describes the list of uses of each value by the places of the operations in the tree.
func useOrders(root *ir.Operation) (orders [][]string) {
	places := map[*ir.Operation]int{}
	for op := range root.PreOrder() {
		places[op] = len(places)
	}
	for _, v := range definedValues(root) {
		var order []string
		for use := range v.Uses() {
			order = append(order, fmt.Sprint(places[use.Owner()], "#", use.Index()))
		}
		orders = append(orders, order)
	}
	return orders
}

func definedValues(root *ir.Operation) (values []*ir.Value) {
	for op := range root.PreOrder() {
		values = append(values, op.Results().Values()...)
		for _, r := range op.Regions() {
			for b := range r.Blocks() {
				values = append(values, b.Args()...)
			}
		}
	}
	return values
}

func TestWrittenBytecodeKeepsTheOrderOfUses(t *testing.T) {
	src := storedSource(t, "core.mlir")
	write := func(src *ir.Source, first func(root *ir.Operation)) string {
		data, err := rewritten(src, translate.Options{
			EmitBytecode: true,
			Transform:    func(root *ir.Operation, _ *translate.Options) error { first(root); return nil },
		})
		require.NoError(t, err)
		return data
	}
	for seed := range uint64(6) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			random := rand.New(rand.NewPCG(seed, 0))
			var want [][]string
			data := write(src, func(root *ir.Operation) {
				for _, v := range definedValues(root) {
					uses := slices.Collect(v.Uses())
					for _, i := range random.Perm(len(uses)) {
						uses[i].Set(nil)
						uses[i].Set(v)
					}
				}
				want = useOrders(root)
			})
			check := func(root *ir.Operation) { assert.Equal(t, want, useOrders(root)) }
			write(bytecodeSource(data), check)
			write(bytecodeSource(llvmtool.Run(t, data, "mlir-opt", "--emit-bytecode")), check)
		})
	}
}

func TestWrittenResourcesAreAligned(t *testing.T) {
	ctx := ir.NewContext()
	ctx.AllowUnregistered = true
	state := ir.OpState{Info: ctx.OpInfo("my.op")}
	for _, alignment := range []uint32{1, 64, 2, 4096} {
		r := ctx.NewResource(fmt.Sprint("r", alignment))
		r.Data, r.Alignment = fmt.Appendf(nil, "<%04d>", alignment), alignment
		state.SetAttr(r.Name(), ir.NewDenseResource(ir.NewTensorType([]int64{6}, ctx.Int(8), nil), r))
	}
	var out bytes.Buffer
	require.NoError(t, bytecode.Write(&out, ir.NewBuilder(ctx).Create(&state), bytecode.WriteOptions{}))
	for _, alignment := range []int{64, 2, 4096} {
		offset := bytes.Index(out.Bytes(), fmt.Appendf(nil, "<%04d>", alignment))
		assert.Positive(t, offset)
		assert.Zero(t, offset%alignment)
	}
}

func BenchmarkWriteBytecode(b *testing.B) {
	var text strings.Builder
	for f := range 200 {
		fmt.Fprintf(&text, "llvm.func @f%d(%%v0: i32, %%p: !llvm.ptr) {\n", f)
		for i := range 250 {
			fmt.Fprintf(&text, "%%v%d = llvm.add %%v%d, %%v0 : i32\nllvm.store %%v%[1]d, %%p : i32, !llvm.ptr\n", i+1, i)
		}
		text.WriteString("llvm.return\n}\n")
	}
	_, err := rewritten(ir.NewSource("in", []byte(text.String())), translate.Options{
		Transform: func(root *ir.Operation, _ *translate.Options) error {
			var out bytes.Buffer
			for b.Loop() {
				out.Reset()
				require.NoError(b, bytecode.Write(&out, root, bytecode.WriteOptions{}))
			}
			return nil
		},
	})
	require.NoError(b, err)
}
