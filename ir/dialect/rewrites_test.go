package dialect_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/transform"
)

func afterPass(t *testing.T, p *pass.Pass, text string) string {
	t.Helper()
	root, err := parse(newContext(), text)
	require.NoError(t, err)
	m := pass.NewManager(pass.Any)
	require.NoError(t, m.Add(p))
	require.NoError(t, m.Run(t.Context(), root))
	return strings.TrimSpace(string(asm.Append(nil, root, asm.PrintOptions{})))
}

// Each testdata/PASS/NAME.mlir becomes NAME.want, here and in mlir-opt.
func TestRewrites(t *testing.T) {
	for name, p := range map[string]func() *pass.Pass{"canonicalize": transform.Canonicalize, "inline": transform.Inline} {
		paths, err := filepath.Glob(filepath.Join("testdata", name, "*.mlir"))
		require.NoError(t, err)
		require.NotEmpty(t, paths)
		for _, path := range paths {
			t.Run(name+"/"+filepath.Base(path), func(t *testing.T) {
				input, err := os.ReadFile(path)
				require.NoError(t, err)
				file, err := os.ReadFile(strings.TrimSuffix(path, "mlir") + "want")
				require.NoError(t, err)
				want := strings.TrimSpace(string(file))
				assert.Equal(t, want, afterPass(t, p(), string(input)))
				t.Run("reference", func(t *testing.T) {
					got := llvmtool.Run(t, string(input), "mlir-opt", "--allow-unregistered-dialect", "--"+name)
					assert.Equal(t, want, strings.TrimSpace(got))
				})
			})
		}
	}
}

func TestRewritesKeepTheMeaning(t *testing.T) {
	for name, c := range map[string]struct{ body, want string }{
		"the sum comes before the carry": {`
			%zero = spirv.Constant 0 : i32
			%r = spirv.IAddCarry %x, %zero : !spirv.struct<(i32, i32)>
			"x.use"(%r) : (!spirv.struct<(i32, i32)>) -> ()`, "CompositeConstruct %arg0, %cst0_i32"},
		"an insertion into a member hides the older member": {`
			%u = spirv.Undef : !spirv.array<1 x vector<2xi32>>
			%v = spirv.Constant dense<1> : vector<2xi32>
			%a = spirv.CompositeInsert %v, %u[0 : i32] : vector<2xi32> into !spirv.array<1 x vector<2xi32>>
			%b = spirv.CompositeInsert %x, %a[0 : i32, 1 : i32] : i32 into !spirv.array<1 x vector<2xi32>>
			%r = spirv.CompositeExtract %b[0 : i32] : !spirv.array<1 x vector<2xi32>>
			"x.use"(%r) : (vector<2xi32>) -> ()`, "CompositeExtract"},
		"an unsigned difference is not a comparison": {`
			%zero = index.constant 0
			%d = index.sub %i, %j
			%r = index.cmp ult(%d, %zero)
			"x.use"(%r) : (i1) -> ()`, "index.sub"},
		"half of the least index is negative": {`
			%least = index.constant -9223372036854775808
			%two = index.constant 2
			%r = index.ceildivs %least, %two
			"x.use"(%r) : (index) -> ()`, "index.constant -4611686018427387904"},
		"a constant has the width of its type": {`
			%a = llvm.mlir.constant(257 : i64) : i8
			%r = llvm.zext %a : i8 to i32
			"x.use"(%r) : (i32) -> ()`, "constant(1 : i32)"},
	} {
		text := "func.func @f(%x: i32, %i: index, %j: index) {" + c.body + "\nreturn }"
		assert.Contains(t, afterPass(t, transform.Canonicalize(), text), c.want, name)
	}
}

func TestExtractionFromACycleEnds(t *testing.T) {
	got := afterPass(t, transform.Canonicalize(), `
		%x = "x.source"() : () -> i32
		%a = llvm.insertvalue %x, %b[0] : !llvm.array<2 x i32>
		%b = llvm.insertvalue %x, %a[0] : !llvm.array<2 x i32>
		%r = llvm.extractvalue %b[1] : !llvm.array<2 x i32>
		"x.use"(%r) : (i32) -> ()`)
	assert.Contains(t, got, "llvm.extractvalue")
}

func TestInvalidScalarOperations(t *testing.T) {
	for text, want := range map[string]string{
		`index.casts %i : index to index`:                         "cast incompatible",
		`index.castu %x : i32 to i64`:                             "cast incompatible",
		`complex.constant [1.0 : f32] : complex<f32>`:             "two numbers",
		`complex.constant [1.0 : f32, 1.0 : f64] : complex<f32>`:  "two numbers",
		`complex.bitcast %x : i32 to f32`:                         "between a complex number",
		`complex.bitcast %x : i32 to complex<f32>`:                "differ in width",
		`"x.y"() {a = #complex.number<:i32 1.0, 2.0>} : () -> i1`: "float type",
	} {
		_, err := parse(newContext(), "func.func @f(%x: i32, %i: index) { %r = "+text+"\nreturn }")
		assert.ErrorContains(t, err, want, text)
	}
}
