package spirv_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/spirv"
)

const splitMarker = "// -----\n"

// load parses and verifies text.
func load(text string) (*ir.Operation, error) {
	ctx := ir.NewContext(spirv.Dialect)
	ctx.AllowUnregistered = true
	root, err := asm.Parse(ctx, ir.NewSource("in", []byte(text)), asm.ParseOptions{})
	if err != nil {
		return nil, err
	}
	return root, ir.Verify(root)
}

func reprint(t *testing.T, text string, generic bool) string {
	t.Helper()
	root, err := load(text)
	require.NoError(t, err, text)
	return strings.TrimSpace(string(asm.Append(nil, root, asm.PrintOptions{Generic: generic})))
}

// samples returns the modules in testdata, which are written as they print.
func samples(t testing.TB) (modules []string) {
	paths, err := filepath.Glob("testdata/*.mlir")
	require.NoError(t, err)
	require.NotEmpty(t, paths)
	for _, path := range paths {
		text, err := os.ReadFile(path)
		require.NoError(t, err)
		for module := range strings.SplitSeq(string(text), splitMarker) {
			modules = append(modules, strings.TrimSpace(module))
		}
	}
	return modules
}

func TestRoundTrips(t *testing.T) {
	for _, text := range samples(t) {
		assert.Equal(t, text, reprint(t, text, false))
		assert.Equal(t, text, reprint(t, reprint(t, text, true), false))
	}
}

func TestGenericFormIsTheReferences(t *testing.T) {
	modules := samples(t)
	input := strings.Join(modules, "\n"+splitMarker)
	want := strings.Split(llvmtool.Run(t, input, "mlir-opt", "--split-input-file", "--mlir-print-op-generic"), splitMarker)
	require.Len(t, want, len(modules))
	for i, text := range modules {
		assert.Equal(t, strings.TrimSpace(want[i]), reprint(t, text, true))
	}
}

func TestEveryOpHasItsHooks(t *testing.T) {
	d := ir.NewContext(spirv.Dialect).Dialect("spirv")
	for i := range spirv.Dialect.Ops {
		assert.Zero(t, asm.MissingHooks(d.OpAt(i)), spirv.Dialect.Ops[i].Name)
	}
}

func TestTypeErrors(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"ptr<i7, Input>", "1, 8, 16, 32 or 64 bits"},
		{"ptr<index, Input>", "cannot use 'index'"},
		{"ptr<f32, Attic>", `unknown StorageClass: "Attic"`},
		{"rtarray<vector<8xf32>>", "at most 4 elements"},
		{"rtarray<f32, stride=0>", "greater than zero"},
		{"array<0 x f32>", "greater than 0"},
		{"array<2 x 2 x f32>", "one array length"},
		{"array<4294967296 x f32>", "does not fit 32 bits"},
		{"matrix<5 x vector<2xf32>>", "columns, not 5"},
		{"matrix<2 x vector<2xi32>>", "2, 3 or 4 floats"},
		{"sampled_image<f32>", "expected an image type"},
		{"sampled_image<!spirv.image<f32, Buffer, NoDepth, Arrayed, MultiSampled, NoSampler, R8>>", "cannot be sampled"},
		{"coopmatrix<8xf32, Subgroup, MatrixA>", "row and column count"},
		{"arm.tensor<i8>", "at least one dimension"},
		{"arm.tensor<0xi8>", "of size 0"},
		{"arm.tensor<?x2xi8>", "all known or all dynamic"},
		{"struct<(f32 [0], f32)>", "every member has an offset"},
		{"struct<(f32, f32 [4])>", "every member has an offset"},
		{"struct<s>", "outside its own definition"},
		{"struct<s, (!spirv.struct<s, (f32)>)>", "defined again"},
		{"struct<(!spirv.struct<s, (f32)>, !spirv.struct<s, (i8)>)>", "a different body"},
	} {
		_, err := asm.ParseType(ir.NewContext(spirv.Dialect), "!spirv."+c.text)
		assert.ErrorContains(t, err, c.want, c.text)
	}
}

func TestAttrErrors(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"vce<v9.9, [], []>", "unknown Version"},
		{"vce<v1.0, [Magic], []>", "unknown Capability"},
		{"vce<v1.0, [], [SPV_none]>", "unknown Extension"},
		{"target_env<1, #spirv.resource_limits<>>", "expected #spirv.vce"},
		{"target_env<#spirv.vce<v1.0, [], []>, {}>", "expected #spirv.resource_limits"},
		{"interface_var_abi<(0, 1), Attic>", "unknown StorageClass"},
	} {
		_, err := asm.ParseAttr(ir.NewContext(spirv.Dialect), "#spirv."+c.text)
		assert.ErrorContains(t, err, c.want, c.text)
	}
}

// FuzzLoad checks that no text makes the dialect panic, and that what is valid can be printed in both forms.
func FuzzLoad(f *testing.F) {
	for _, text := range samples(f) {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if _, err := load(text); err == nil {
			require.NotEmpty(t, reprint(t, text, false))
			reprint(t, reprint(t, text, true), true)
		}
	})
}

// MLIR prints a literal without its sign, and then cannot read one of 64 bits back.
func TestNegativeSwitchLiteralReadsBack(t *testing.T) {
	printed := reprint(t, `spirv.func @f(%n: i64) "None" {
  spirv.Switch %n : i64, [default: ^end, -1: ^end]
^end:
  spirv.Return
}`, false)
	assert.Contains(t, printed, "18446744073709551615: ^bb1")
	assert.Equal(t, printed, reprint(t, printed, false))
}
