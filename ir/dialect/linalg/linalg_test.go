package linalg_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/dialecttest"
	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/linalg"
	"github.com/goir-dev/goir/ir/rewrite"
)

var dialects = dialecttest.Dialects{linalg.Dialect, funcs.Dialect}

// inFunction puts its argument on line 2.
func inFunction(body string) string {
	return "#id = affine_map<(i) -> (i)> !m = memref<4xf32> !t = tensor<4xf32> !q = tensor<4x6xf32> " +
		"func.func @f(%i: index, %x: f32, %m: !m, %t: !t, %q: !q) {\n" + body + "\nreturn\n}\n"
}

func structuredOps(root *ir.Operation) (list []linalg.Structured) {
	for op := range root.PreOrder() {
		if s, ok := linalg.AsStructured(op); ok {
			list = append(list, s)
		}
	}
	return list
}

func TestSyntax(t *testing.T) {
	want := dialecttest.Read(t, "syntax.mlir")
	root := dialects.MustParse(t, want)
	assert.Equal(t, want, dialecttest.Text(root))
	assert.Equal(t, want, dialecttest.Text(dialects.MustParse(t, dialecttest.Generic(root))))
	t.Run("reference", func(t *testing.T) {
		assert.Equal(t, llvmtool.Run(t, want, "mlir-opt", "--mlir-print-op-generic"), dialecttest.Generic(root)+"\n")
	})
}

// applied returns a function that applies an operation to dynamic memrefs of some ranks. elems ends with the output's type.
func applied(name, attrs string, ranks []int, elems []string) string {
	var params, names, types []string
	last := len(ranks) - 1
	for i, rank := range ranks {
		t := elems[i]
		if i == last {
			t = elems[len(elems)-1]
		}
		if rank > 0 || i == last {
			t = "memref<" + strings.Repeat("?x", rank) + t + ">"
		}
		params, names, types = append(params, fmt.Sprintf("%%a%d: %s", i, t)), append(names, fmt.Sprint("%a", i)), append(types, t)
	}
	return fmt.Sprintf("func.func @%s(%s) {\n%[1]s %[3]s ins(%s : %s) outs(%s : %s)\nreturn\n}\n", name, strings.Join(params, ", "),
		attrs, strings.Join(names[:last], ", "), strings.Join(types[:last], ", "), names[last], types[last])
}

// namedOp returns a function that applies a named operation to the first operands that suit it, or "".
func namedOp(info *ir.OpInfo) string {
	var attrs string
	if slot := info.Def.Slot("strides"); slot >= 0 {
		n := info.Default(slot).(*ir.DenseAttr).Type().(ir.ShapedType).Shape()[0]
		attrs = fmt.Sprintf("{strides = dense<[%s]> : tensor<%dxi64>, dilations = dense<[%s]> : tensor<%[2]dxi64>}",
			"2,3,4"[:2*n-1], n, "5,1,7"[:2*n-1])
	}
	// An operation without operands tells their ranks, if they are fixed.
	bare := linalg.Structured{Operation: ir.NewBuilder(info.Context()).Create(&ir.OpState{Info: info})}
	var fixed []int
	for _, m := range bare.IndexingMaps() {
		fixed = append(fixed, len(m.Results()))
	}
	candidates := [][]int{fixed}
	if fixed == nil {
		candidates = [][]int{{2, 2}, {2, 2, 2}, {2, 2, 2, 2}, {0, 2}}
	}
	for _, ranks := range candidates {
		for _, elems := range []string{
			"f16 f32 i8 i16 f64", "i8 i16 i8 i8 i32", "f32 f32 f32 f32 f32", "i8 i8 i8 i8 i8", "i1 i8 i8 i8 i8", "f64 f64 i32 f32 f32",
		} {
			function := applied(info.Name(), attrs, ranks, strings.Fields(elems))
			if _, err := dialects.Parse(function); err == nil {
				return function
			}
		}
	}
	return ""
}

// The generic form shows the body and the maps that a name implies.
func TestNamedOperations(t *testing.T) {
	c, input := ir.NewContext(linalg.Dialect), ""
	for i := range linalg.Dialect.Ops {
		def, k := &linalg.Dialect.Ops[i], linalg.Kind(i)
		if len(def.Regions) == 0 || def.OperandSegments == 0 ||
			k == linalg.KindGeneric || k == linalg.KindContract || k == linalg.KindElementwise {
			continue
		}
		function := namedOp(c.OpInfo(def.Name))
		require.NotEmpty(t, function, def.Name)
		input += function
	}
	root := dialects.MustParse(t, input)
	assert.Equal(t, dialecttest.Generic(root), dialecttest.Generic(dialects.MustParse(t, dialecttest.Text(root))))
	t.Run("reference", func(t *testing.T) {
		assert.Equal(t, llvmtool.Run(t, input, "mlir-opt", "--mlir-print-op-generic"), dialecttest.Generic(root)+"\n")
		assert.Equal(t, llvmtool.Run(t, input, "mlir-opt"), dialecttest.Text(root)+"\n")
	})
}

func TestUnsignedCasts(t *testing.T) {
	for name, result := range map[string]string{"batch_matmul": "2x2x2", "batch_reduce_matmul": "2x2"} {
		root := dialects.MustParse(t, fmt.Sprintf(`!a = memref<2x2x2xi8> !c = memref<%sxi32>
			%%a, %%c = "t.def"() : () -> (!a, !c)
			linalg.%s {cast = #linalg.type_fn<cast_unsigned>} ins(%%a, %%a : !a, !a) outs(%%c : !c)`, result, name))
		assert.Equal(t, "arith.extui", structuredOps(root)[0].Body().First().Name(), name)
	}
}

func TestStructured(t *testing.T) {
	s := structuredOps(dialects.MustParse(t, inFunction(`linalg.reduce { arith.addf } ins(%q : !q) outs(%t : !t) dimensions = [1]`)))[0]
	assert.Equal(t, []linalg.IteratorType{linalg.IteratorTypeParallel, linalg.IteratorTypeReduction}, s.Iterators())
	assert.Equal(t, "[affine_map<(d0, d1) -> (d0, d1)> affine_map<(d0, d1) -> (d0)>]", fmt.Sprint(s.IndexingMaps()))
	assert.Equal(t, []linalg.Extent{{Operand: 0, Dim: 0}, {Operand: 0, Dim: 1}}, s.Extents())
	assert.True(t, s.OnTensors())
	assert.False(t, s.OnMemRefs())
}

func TestBuildBody(t *testing.T) {
	root := dialects.MustParse(t, inFunction(""))
	entry := root.Region(0).Entry().First().Region(0).Entry()
	b, index, m := ir.NewBuilder(root.Context()), entry.Args()[0:1], entry.Args()[2:3]
	b.AtStart(entry)
	square := linalg.Structured{Operation: linalg.BuildSquare(b, root.Loc(), nil, m, m).Operation}
	require.NoError(t, square.BuildBody(b))
	require.NoError(t, ir.Verify(root))
	assert.Equal(t, "arith.mulf", square.Body().First().Name())

	exp := linalg.Structured{Operation: linalg.BuildExp(b, root.Loc(), nil, index, m).Operation}
	require.ErrorContains(t, exp.BuildBody(b), "cannot apply exp to 'index'")
	assert.Nil(t, exp.Body())
}

func TestEffects(t *testing.T) {
	ops := structuredOps(dialects.MustParse(t, inFunction(`
		linalg.fill ins(%x : f32) outs(%m : !m)
		linalg.exp ins(%m : !m) outs(%m : !m)
		linalg.exp ins(%t : !t) outs(%t : !t) -> !t
		linalg.map { t.unknown } ins(%t : !t) outs(%t : !t)`)))
	for i, want := range []struct{ reads, writes bool }{{false, true}, {true, true}, {false, false}, {true, true}} {
		op := ops[i].Operation
		assert.Equal(t, want.reads, rewrite.MayHaveEffect(op, ir.ReadEffect), i)
		assert.Equal(t, want.writes, rewrite.MayHaveEffect(op, ir.WriteEffect), i)
		assert.Equal(t, !want.writes, rewrite.IsPure(op), i)
	}
}

func TestCanonicalize(t *testing.T) {
	input, want := dialecttest.Read(t, "canonicalize.mlir"), dialecttest.Read(t, "canonicalize.golden")
	assert.Equal(t, want, dialecttest.Text(dialects.Canonicalize(t, input)))
	t.Run("reference", func(t *testing.T) { assert.Equal(t, want+"\n", llvmtool.Run(t, input, "mlir-opt", "--canonicalize")) })
}

func TestCanonicalizeKeepsMeaning(t *testing.T) {
	for name, c := range map[string]struct{ input, want string }{
		"a copy that converts": {inFunction(`
			%a = linalg.fill ins(%x : f32) outs(%t : !t) -> !t
			%b = tensor.empty() : tensor<4xi8>
			%r = linalg.copy ins(%a : !t) outs(%b : tensor<4xi8>) -> tensor<4xi8>
			"t.use"(%r) : (tensor<4xi8>) -> ()`), "linalg.copy"},
		"a strided insertion of a pad": {inFunction(`
			%all = tensor.empty() : tensor<16xf32>
			%a = linalg.fill ins(%x : f32) outs(%all : tensor<16xf32>) -> tensor<16xf32>
			%b = tensor.pad %t low[1] high[0] { ^b(%j: index): tensor.yield %x : f32 } : !t to tensor<5xf32>
			%r = tensor.insert_slice %b into %a[0] [5] [2] : tensor<5xf32> into tensor<16xf32>
			"t.use"(%r) : (tensor<16xf32>) -> ()`), "[0] [5] [2]"},
		"a slice of an unpack along a dimension without tiles": {inFunction(`
			%p = "t.def"() : () -> tensor<4x3x2xf32>
			%a = linalg.unpack %p inner_dims_pos = [1] inner_tiles = [2] into %q : tensor<4x3x2xf32> -> !q
			%r = tensor.extract_slice %a[0, 0] [3, 6] [1, 1] : !q to tensor<3x6xf32>
			"t.use"(%r) : (tensor<3x6xf32>) -> ()`), "tensor.extract_slice %unpack"},
		"a circle in a graph region": {`!t = tensor<2x2xf32>
			%e = tensor.empty() : !t
			%r = linalg.transpose ins(%a : !t) outs(%e : !t) permutation = [1, 0]
			%a = linalg.transpose ins(%b : !t) outs(%e : !t) permutation = [1, 0]
			%b = linalg.transpose ins(%a : !t) outs(%e : !t) permutation = [1, 0]
			%c = linalg.transpose ins(%c : !t) outs(%e : !t) permutation = [0, 1]
			"t.use"(%r, %c) : (!t, !t) -> ()`, "linalg.transpose"},
	} {
		assert.Contains(t, dialecttest.Text(dialects.Canonicalize(t, c.input)), c.want, name)
	}
}

// Each line of invalid.txt is a part of a message, a bar, and an operation that is refused with it.
func TestInvalid(t *testing.T) {
	var inputs []string
	for line := range strings.Lines(dialecttest.Read(t, "invalid.txt")) {
		want, op, _ := strings.Cut(strings.TrimSpace(line), " | ")
		_, err := dialects.Parse(inFunction(op))
		if assert.ErrorContains(t, err, want, op) {
			assert.ErrorContains(t, err, "test:2:", op)
		}
		inputs = append(inputs, "// expected-error-re @+2 {{{{.+}}}}\n"+inFunction(op))
	}
	t.Run("reference", func(t *testing.T) {
		llvmtool.Run(t, strings.Join(inputs, "// -----\n"), "mlir-opt", "--split-input-file", "--verify-diagnostics=only-expected")
	})
}

// An implied body has no location of its own.
func TestFaultsOfImpliedBodiesAreLocated(t *testing.T) {
	for op, want := range map[string]string{
		`linalg.copy ins(%i : index) outs(%m : !m)`:                                  "cannot cast 'index' to 'f32'",
		`%h = arith.constant 1.0 : f16 linalg.exp ins(%h : f16) outs(%m : !m)`:       "type of yield operand",
		`%h = "t.def"() : () -> si8 linalg.add ins(%h, %h : si8, si8) outs(%m : !m)`: "cannot apply add to 'si8'",
	} {
		_, err := dialects.Parse(inFunction(op))
		assert.ErrorContains(t, err, want)
		assert.ErrorContains(t, err, "test:2:")
	}
}

func TestNamedOperationsOnVectorsAndIndicesReadBack(t *testing.T) {
	for _, c := range []struct {
		name, elems string
		ranks       []int
		want        string
	}{
		{"linalg.add", "vector<2xf32> vector<2xf32> vector<2xf32>", []int{1, 1, 1}, "arith.addf"},
		{"linalg.max", "vector<[2]xi8> vector<[2]xi8> vector<[2]xi8>", []int{1, 1, 1}, "arith.maxsi"},
		{"linalg.mul", "index index index", []int{1, 1, 1}, "arith.muli"},
		{"linalg.reciprocal", "vector<f16> vector<f16>", []int{1, 1}, "dense<1.000000e+00> : vector<f16>"},
		{"linalg.copy", "vector<2x3xi8> vector<2x3xf32>", []int{1, 1}, "arith.sitofp"},
		{"linalg.matmul", "vector<4xi8> vector<4xi16> vector<4xi32>", []int{2, 2, 2}, "(vector<4xi16>) -> vector<4xi32>"},
	} {
		generic := dialecttest.Generic(dialects.MustParse(t, applied(c.name, "", c.ranks, strings.Fields(c.elems))))
		assert.Contains(t, generic, c.want)
		text := dialecttest.Text(dialects.MustParse(t, generic))
		assert.Equal(t, generic, dialecttest.Generic(dialects.MustParse(t, text)))
		t.Run("reference", func(t *testing.T) { assert.Equal(t, text+"\n", llvmtool.Run(t, generic, "mlir-opt")) })
	}
	_, err := dialects.Parse(applied("linalg.copy", "", []int{1, 1}, []string{"vector<2xi8>", "vector<3xi16>"}))
	assert.ErrorContains(t, err, "cannot cast 'vector<2xi8>' to 'vector<3xi16>'")
}

func TestAttributesMayFollowTheOutputs(t *testing.T) {
	root := dialects.MustParse(t, inFunction(`%r = linalg.exp {a} ins(%t : !t) outs(%t : !t) {b} -> !t`))
	assert.Contains(t, dialecttest.Text(root), "linalg.exp {a, b} ins(")
}
