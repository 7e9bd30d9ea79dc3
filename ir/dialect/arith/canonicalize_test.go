package arith_test

import (
	"fmt"
	"math/big"
	"math/rand/v2"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
	"github.com/goir-dev/goir/ir/transform"
)

func parse(text string) (*ir.Operation, error) {
	c := ir.NewContext(arith.Dialect, funcs.Dialect)
	c.AllowUnregistered = true
	return asm.Parse(c, ir.NewSource("in", []byte(text)), asm.ParseOptions{})
}

func mustParse(t *testing.T, text string) *ir.Operation {
	t.Helper()
	root, err := parse(text)
	require.NoError(t, err, text)
	return root
}

func textOf(op *ir.Operation) string {
	return strings.TrimSpace(string(asm.Append(nil, op, asm.PrintOptions{})))
}

func body(module *ir.Operation) *ir.Block { return module.Region(0).Entry().First().Region(0).Entry() }

// optimize canonicalizes text, after and before CSE if withCSE is set.
func optimize(t *testing.T, text string, withCSE bool) *ir.Operation {
	t.Helper()
	root := mustParse(t, text)
	m, passes := pass.NewManager(pass.Any), []*pass.Pass{transform.Canonicalize()}
	if withCSE {
		passes = append(passes, transform.CSE(), transform.Canonicalize(), transform.CSE())
	}
	require.NoError(t, m.Add(passes...))
	require.NoError(t, m.Run(t.Context(), root), text)
	return root
}

func TestOptimizedProgramsKeepTheirResults(t *testing.T) {
	const programs, runs = 2000, 6
	defined, before, after := 0, 0, 0
	for seed := range uint64(programs) {
		text := randomFunction(seed, false)
		original, optimized := body(mustParse(t, text)), body(optimize(t, text, seed%3 != 0))
		for range original.Ops() {
			before++
		}
		for range optimized.Ops() {
			after++
		}
		r := rand.New(rand.NewPCG(seed, 1))
		for run := range runs {
			var args []*big.Int
			for _, arg := range original.Args() {
				args = append(args, randomBits(r, ir.ElemOrSelf(arg.Type()).String()))
			}
			got := interpret(optimized, args, run%2)
			for i, want := range interpret(original, args, run%2) {
				if want == nil {
					continue // Any value may stand for poison.
				}
				if defined++; got[i] == nil || got[i].Cmp(want) != 0 {
					t.Fatalf("result %d of lane %d is %v, not %v, for %v in\n%s\n%s",
						i, run%2, got[i], want, args, text, textOf(optimized.Parent()))
				}
			}
		}
	}
	t.Logf("%d results compared; %d operations became %d", defined, before, after)
	assert.Greater(t, defined, programs*runs*2, "too many results are poison")
	assert.Less(t, after, before*9/10, "too little was rewritten")
}

func TestRandomProgramsComeOutAsFromTheReference(t *testing.T) {
	var inputs []string
	for seed := range uint64(1500) {
		inputs = append(inputs, randomFunction(seed, true))
	}
	text := strings.Join(inputs, "")
	want := strings.Split(strings.TrimSpace(llvmtool.Run(t, text, "mlir-opt", "--canonicalize")), "func.func")
	got := strings.Split(textOf(optimize(t, text, false)), "func.func")
	require.Len(t, got, len(want))
	for i, input := range inputs {
		require.Equal(t, want[i+1], got[i+1], input)
	}
}

func TestCornerCases(t *testing.T) {
	input, err := os.ReadFile("testdata/rules.mlir")
	require.NoError(t, err)
	golden, err := os.ReadFile("testdata/rules.golden")
	require.NoError(t, err)
	assert.Equal(t, strings.TrimSpace(string(golden)), textOf(optimize(t, string(input), false)))
	t.Run("reference", func(t *testing.T) {
		got := llvmtool.Run(t, string(input), "mlir-opt", "--canonicalize", "--allow-unregistered-dialect")
		assert.Equal(t, string(golden), got)
	})
}

// MLIR rewrites each of these into something that has another value, or is poison, for some operand.
func TestRewritesThatWouldChangeAResult(t *testing.T) {
	for _, c := range []struct{ from, to, first, second, want string }{
		{"i8", "i8", "addi %x, %c overflow<nsw, nuw> : i8", "addi %0, %c overflow<nsw, nuw> : i8", "%c-56_i8 overflow<nuw> :"},
		{"i8", "i8", "muli %x, %c overflow<nsw> : i8", "muli %0, %c overflow<nsw> : i8", "muli %arg0, %c16_i8 :"},
		{"i32", "i8", "trunci %x : i32 to i16", "trunci %0 overflow<nuw> : i16 to i8", "trunci %arg0 : i32 to i8"},
		{"index", "index", "index_cast %x : index to i8", "index_cast %0 : i8 to index", "index_cast %0 : i8 to index"},
		{"i8", "f4E2M1FN", "constant 0x7F800000 : f32", "truncf %0 : f32 to f4E2M1FN", "truncf"},
		{"i64", "f32", "sitofp %x : i64 to f64", "truncf %0 : f64 to f32", "truncf %0 : f64 to f32"},
	} {
		text := fmt.Sprintf("func.func @f(%%x: %s) -> %s { %%c = arith.constant 100 : i8\n"+
			"%%0 = arith.%s\n%%1 = arith.%s\nreturn %%1 : %[2]s }", c.from, c.to, c.first, c.second)
		assert.Contains(t, textOf(optimize(t, text, false)), c.want)
	}
}

func TestAVectorWithAnUndefinedLaneStays(t *testing.T) {
	for _, op := range []string{"shli", "floordivsi"} {
		assert.Contains(t, textOf(optimize(t, `%a = arith.constant dense<[-128, 1]> : vector<2xi8>
			%b = arith.constant dense<[-1, 1]> : vector<2xi8>
			%0 = arith.`+op+` %a, %b : vector<2xi8>
			"x.use"(%0) : (vector<2xi8>) -> ()`, false)), op)
	}
}

func TestALongChainKeepsAShortLocation(t *testing.T) {
	var text strings.Builder
	text.WriteString("func.func @f(%v0: i32) -> i32 { %c = arith.constant 3 : i32\n")
	for i := range 500 {
		fmt.Fprintf(&text, "%%v%d = arith.muli %%v%d, %%c : i32\n", i+1, i)
	}
	product := body(optimize(t, text.String()+"return %v500 : i32 }", false)).Last().Prev()
	assert.Nil(t, product.Operand(0).DefiningOp(), "the chain must become one product")
	assert.Less(t, len(product.Loc().Attr(product.Context()).Children()), 100)
}

func TestCircularDefinitionsComeToAnEnd(t *testing.T) {
	for _, text := range []string{
		"%0 = arith.addi %0, %c : i32",
		"%0 = arith.muli %1, %c : i32\n%1 = arith.muli %0, %c : i32",
		"%0 = arith.bitcast %1 : f32 to i32\n%1 = arith.bitcast %0 : i32 to f32",
		"%0 = arith.index_cast %1 : index to i32\n%1 = arith.index_cast %0 : i32 to index",
		"%0 = arith.select %1, %0, %0 : i32\n%1 = arith.cmpi eq, %0, %c : i32",
		"%0 = arith.trunci %1 : i64 to i32\n%1 = arith.extsi %0 : i32 to i64",
		"%0, %1 = arith.mulsi_extended %0, %2 : i32\n%2 = arith.constant 1 : i32\n\"x.use\"(%1) : (i32) -> ()",
		"%t = arith.constant true\n%1 = arith.xori %1, %t : i1\n%0 = arith.select %1, %0, %c : i32",
	} {
		root := optimize(t, "%c = arith.constant 3 : i32\n"+text+"\n\"x.use\"(%0) : (i32) -> ()", false)
		assert.NoError(t, ir.Verify(root), text)
	}
}

func TestAFoldKeepsTheTypeOfTheResult(t *testing.T) {
	assert.Contains(t, textOf(optimize(t, `func.func @f(%x: tensor<?xi8>) -> tensor<?xi8> {
		%c = arith.constant dense<0> : tensor<4xi8>
		%0 = "arith.muli"(%x, %c) : (tensor<?xi8>, tensor<4xi8>) -> tensor<?xi8>
		return %0 : tensor<?xi8> }`, false)), "arith.muli")
}

func TestOnlySafeDivisionsAreSpeculatable(t *testing.T) {
	for _, c := range []struct {
		op, divisor string
		want        bool
	}{
		{"divui", "arith.constant dense<-1>", true},
		{"divsi", "arith.constant dense<-1>", false},
		{"ceildivsi", "arith.constant dense<[2, 3]>", true},
		{"ceildivui", "arith.constant dense<[2, 0]>", false},
		{"divui", "ub.poison", false},
		{"divui", "arith.addi %x, %x", false},
	} {
		text := fmt.Sprintf("func.func @f(%%x: vector<2xi8>) { %%y = %s : vector<2xi8>\n"+
			"%%z = arith.%s %%x, %%y : vector<2xi8>\nreturn }", c.divisor, c.op)
		assert.Equal(t, c.want, rewrite.IsSpeculatable(body(mustParse(t, text)).Last().Prev()), text)
	}
}
