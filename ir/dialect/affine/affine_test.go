package affine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/memref"
)

// header opens the function that holds each case. Its arguments have the names that they are printed with.
const header = "func.func @f(%arg0: index, %arg1: index, %arg2: f32, %arg3: memref<?x?xf32>, %arg4: memref<4xi32>) {\n"

func inFunc(body string) string { return header + strings.TrimSpace(body) + "\nreturn\n}\n" }

func parse(text string) (*ir.Operation, error) {
	c := ir.NewContext(affine.Dialect, funcs.Dialect, memref.Dialect)
	c.AllowUnregistered = true
	return asm.Parse(c, ir.NewSource("in", []byte(text)), asm.ParseOptions{})
}

// lines returns the lines of text without their indentation.
func lines(text string) (list []string) {
	for line := range strings.Lines(strings.TrimSpace(text)) {
		list = append(list, strings.TrimSpace(line))
	}
	return list
}

// bodyOf returns the lines that inFunc would make root of.
func bodyOf(root *ir.Operation) []string {
	all := lines(string(asm.Append(nil, root.Region(0).Entry().Last(), asm.PrintOptions{LocalScope: true})))
	return all[1 : len(all)-2]
}

const everyOp = `
%0 = affine.apply affine_map<(d0)[s0] -> (d0 + s0)>(%arg0)[%arg1] {tag}
%1 = affine.min affine_map<(d0) -> (d0, 4)>(%0)
%2 = affine.max affine_map<()[s0] -> (s0, 4)>()[%1]
%3:3 = affine.delinearize_index %2 into (4, %arg1) : index, index, index
%4 = affine.linearize_index disjoint [%3#0, %3#1] by (%arg0, 4) : index
%5 = affine.linearize_index [%3#0, %3#1] by (4) : index
%6 = affine.for %arg5 = max affine_map<(d0) -> (d0, 0)>(%arg0) to %arg1 step 2 iter_args(%arg6 = %arg2) -> (f32) {
  %9 = affine.load %arg3[%arg5 floordiv 2 - 1, -symbol(%arg0) + 3] : memref<?x?xf32>
  affine.store %9, %arg3[%arg5, %arg5] {tag} : memref<?x?xf32>
  affine.yield %9 : f32
} {tag}
affine.for %arg5 = -1 to affine_map<(d0) -> (d0)>(%arg0) {
  %9 = affine.vector_load %arg4[%arg5] : memref<4xi32>, vector<2xi32>
  affine.vector_store %9, %arg4[0] : memref<4xi32>, vector<2xi32>
  affine.prefetch %arg4[%arg5 + 1], write, locality<3>, instr : memref<4xi32>
}
%7 = affine.if affine_set<(d0) : (d0 - 2 >= 0)>(%arg0) -> f32 {
  affine.yield %6 : f32
} else {
  affine.yield %arg2 : f32
}
%8 = affine.parallel (%arg5, %arg6) = (max(0, %arg0), %arg0) to (symbol(%arg1), min(%0, 8)) step (1, 2) reduce ("addf") -> (f32) {
  affine.yield %7 : f32
}
affine.parallel () = () to () {
}
affine.dma_start %arg3[%arg0, 0], %arg3[0, symbol(%arg1)], %arg4[1], %0, %1, %2 : memref<?x?xf32>, memref<?x?xf32>, memref<4xi32>
affine.dma_wait %arg4[%arg0], %0 : memref<4xi32>`

func TestSyntaxRoundTrips(t *testing.T) {
	// MLIR cannot read the second, since it tells values apart by their names alone.
	for _, body := range []string{everyOp, `
		%0:2 = "x.pair"() : () -> (index, index)
		affine.store %arg2, %arg3[%0#1, %0#0 + symbol(%arg0)] : memref<?x?xf32>`} {
		root, err := parse(inFunc(body))
		require.NoError(t, err)
		assert.Equal(t, lines(body), bodyOf(root))
		root, err = parse(string(asm.Append(nil, root, asm.PrintOptions{Generic: true})))
		require.NoError(t, err)
		assert.Equal(t, lines(body), bodyOf(root))
	}
}

func TestGenericFormIsTheReferences(t *testing.T) {
	root, err := parse(inFunc(everyOp))
	require.NoError(t, err)
	want := llvmtool.Run(t, inFunc(everyOp), "mlir-opt", "--mlir-print-op-generic")
	assert.Equal(t, lines(want), lines(string(asm.Append(nil, root, asm.PrintOptions{Generic: true}))))
}

// inLoop puts text in a loop with the index %i, where %x is neither a dimension nor a symbol.
func inLoop(text string) string {
	return "affine.for %i = 0 to 8 { %x = \"x.y\"() : () -> index\n" + text + "\n}"
}

func TestErrors(t *testing.T) {
	const load = "affine.load %arg4"
	for _, c := range [][2]string{
		{"affine.apply affine_map<(d0) -> (d0)>()[%arg0]", "expected 1 dimension and 0 symbol operands"},
		{`"affine.apply"() <{map = affine_map<() -> (1, 2)>}> : () -> index`, "must produce one value"},
		{"affine.apply 3()", "invalid kind of attribute"},
		{"affine.apply affine_map<() -> (1)>() {map = 1}", "occurs more than once"},
		{inLoop("affine.apply affine_map<()[s0] -> (s0)>()[%i]"), "cannot be used as a symbol"},
		{"affine.min affine_map<(d0) -> (d0)>()", "must match"},
		{"affine.max affine_map<() -> ()>()", "at least one result"},
		{inLoop(load + "[%x] : memref<4xi32>"), "cannot be used as a dimension"},
		{inLoop(load + "[symbol(%i)] : memref<4xi32>"), "cannot be used as a symbol"},
		{inLoop("%y = affine.apply affine_map<(d0) -> (d0)>(%x)\n" + load + "[%y] : memref<4xi32>"), "as a dimension"},
		{inLoop("%m = memref.alloc(%i) : memref<?xf32> %c = arith.constant 0 : index %d = memref.dim %m, %c : memref<?xf32>\n" +
			load + "[%d] : memref<4xi32>"), "as a dimension"},
		{load + "[0, 0] : memref<4xi32>", "must equal memref rank"},
		{load + "[%arg0 * %arg1] : memref<4xi32>", "non-affine expression"},
		{load + "[d0] : memref<4xi32>", "undeclared identifier"},
		{load + "[0] : tensor<4xi32>", "invalid kind of type"},
		{"affine.vector_load %arg4[0] : memref<4xi32>, vector<2xf32>", "those of the memref are 'i32'"},
		{"affine.prefetch %arg4[0], read, locality<0>, code : memref<4xi32>", "'data' or 'instr'"},
		{inLoop("affine.dma_wait %arg4[%x], %i : memref<4xi32>"), "valid dimension or symbol"},
		{`"affine.dma_wait"(%arg4, %arg0) : (memref<4xi32>, index) -> ()`, "attribute 'tag_map'"},
		{"affine.dma_start %arg4[0], %arg4[0], %arg4[0], %arg0, %arg0 : memref<4xi32>", "two stride related operands"},
		{"affine.for %i = affine_map<() -> (0, 1)>() to 4 {}", "requires 'max' prefix"},
		{"affine.for %i = 0 to 4 step -1 {}", "positive signed integer"},
		{"affine.for %i = 0 to 4 iter_args(%a = %arg2) -> (f32, f32) {}", "loop-carried values and results"},
		{"affine.for %i = 0 to 4 iter_args(%a = %arg2) -> f32 { affine.yield %i : index }", "types mismatch"},
		{"affine.if affine_set<() : ()>() -> f32 { affine.yield %arg2 : f32 }", "must have an else block"},
		{"affine.parallel (%i) = (0, 0) to (4) {}", "must all match"},
		{"affine.parallel (%i) = (max()) to (4) {}", "at least one result"},
		{"affine.parallel (%i) = (0) to (4) step (%arg0) {}", "steps must be constant"},
		{`affine.parallel () = () to () reduce ("addi") -> f32 { affine.yield %arg2 : f32 }`, "cannot match reduction"},
		{`"x.y"() ({ affine.yield }) : () -> ()`, "only terminates"},
		{"affine.delinearize_index %arg0 into (2, 0) : index, index", "statically non-positive"},
		{"affine.linearize_index [%arg0] by (2, 2) : index", "an index for each basis element"},
	} {
		_, err := parse(inFunc(c[0]))
		assert.ErrorContains(t, err, c[1], c[0])
	}
}

func TestDerivedDimensionsAndSymbols(t *testing.T) {
	_, err := parse(inFunc(inLoop(`
		%c = arith.constant 0 : index
		%sum = arith.addi %arg0, %c : index
		%m = memref.alloc(%sum) : memref<?xf32>
		%size = memref.dim %m, %c : memref<?xf32>
		%parts:2 = affine.delinearize_index %i into (2) : index, index
		affine.load %arg3[symbol(%size) + symbol(%sum), %parts#1] : memref<?x?xf32>`)))
	assert.NoError(t, err)
}

func TestLongChainOfSymbols(t *testing.T) {
	const n = 20000
	chain := func(start string) string {
		var body strings.Builder
		fmt.Fprintf(&body, "affine.for %%i = 0 to 4 {\n%%v0 = affine.min affine_map<(d0) -> (d0)>(%s)\n", start)
		for i := range n {
			fmt.Fprintf(&body, "%%v%d = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%%v%d]\n", i+1, i)
		}
		fmt.Fprintf(&body, "affine.load %%arg4[symbol(%%v%d)] : memref<4xi32>\n}", n)
		return inFunc(body.String())
	}
	_, err := parse(chain("%arg0"))
	require.NoError(t, err)
	_, err = parse(chain("%i"))
	assert.ErrorContains(t, err, fmt.Sprintf("in:%d:1: error: 'affine.load' op operand cannot be used as a symbol", n+4))
}
