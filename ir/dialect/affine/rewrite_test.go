package affine_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/transform"
)

func run(t *testing.T, name, text string) *ir.Operation {
	root, err := parse(text)
	require.NoError(t, err)
	var registry pass.Registry
	require.NoError(t, registry.Add(transform.Passes()...))
	pipeline, err := registry.Parse("builtin.module(" + name + ")")
	require.NoError(t, err)
	require.NoError(t, (&pass.Manager{Pipeline: pipeline}).Run(t.Context(), root))
	return root
}

func use(value string) string { return "\n\"x.use\"(" + value + ") : (index) -> ()\n" }

const globals = "memref.global constant @table : memref<2x2xindex> = dense<[[1, 2], [3, 4]]>\n"

var canonicalizations = []struct{ name, from, to string }{
	{"composition", `
		%a = affine.apply affine_map<(d0, d1) -> (d0 * 4 + d1)>(%arg0, %arg1)
		%b = affine.apply affine_map<(d0)[s0] -> (d0 - s0 + 1)>(%a)[%arg1]` + use("%b"),
		"%0 = affine.apply affine_map<()[s0] -> (s0 * 4 + 1)>()[%arg0]" + use("%0")},
	{"division by zero", `
		%z = arith.constant 0 : index
		%a = affine.apply affine_map<()[s0] -> (1 floordiv s0)>()[%z]` + use("%a"),
		"%0 = ub.poison : index" + use("%0")},
	{"nested min", `
		%a = affine.min affine_map<(d0) -> (d0, 16)>(%arg0)
		%b = affine.min affine_map<(d0, d1) -> (d0, d1, 16)>(%a, %arg1)` + use("%b"),
		"%0 = affine.min affine_map<()[s0, s1] -> (16, s1, s0)>()[%arg0, %arg1]" + use("%0")},
	{"tiles", `
		affine.for %i = 0 to 64 step 8 { affine.for %j = 0 to min affine_map<(d0) -> (8, 64 - d0)>(%i) {
			affine.store %arg2, %arg3[(%i + %j) floordiv 8, (%i + %j) mod 8] : memref<?x?xf32>
		} }`, `
		affine.for %arg5 = 0 to 64 step 8 {
			affine.for %arg6 = 0 to 8 {
				affine.store %arg2, %arg3[%arg5 floordiv 8, %arg6] : memref<?x?xf32>
			}
		}`},
	{"loop that runs once", `
		%r:2 = affine.for %i = 0 to 2 step 2 iter_args(%a = %arg0, %b = %arg1) -> (index, index) {
			affine.yield %b, %a : index, index
		}` + use("%r#0"), use("%arg1")},
	{"known branch", `
		%c = arith.constant 3 : index
		%r = affine.if affine_set<(d0) : (d0 - 2 == 0)>(%c) -> index { affine.yield %arg0 : index }
		else { affine.yield %arg1 : index }` + use("%r"), use("%arg1")},
	{"parallel bounds and empty else", `
		%n = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg0)
		affine.parallel (%i) = (0) to (%n) { affine.if affine_set<(d0, d1) : (d0 - d1 >= 0)>(%i, %n) {` +
		use("%i") + "} else {} }", `
		affine.parallel (%arg5) = (0) to (symbol(%arg0) + 1) {
			affine.if affine_set<(d0)[s0] : (d0 - s0 - 1 >= 0)>(%arg5)[%arg0] {` + use("%arg5") + "}\n}"},
	{"constant global behind a cast", `
		%g = memref.get_global @table : memref<2x2xindex>
		%m = memref.cast %g : memref<2x2xindex> to memref<?x?xindex>
		%v = affine.load %m[1, 0] : memref<?x?xindex>` + use("%v"), "%c3 = arith.constant 3 : index" + use("%c3")},
	{"constant split", `
		%c = arith.constant -7 : index
		%p:2 = affine.delinearize_index %c into (4) : index, index
		%l = affine.linearize_index [%p#1, %p#0] by (10) : index` + use("%l"), "%c8 = arith.constant 8 : index" + use("%c8")},
	{"split and summed", `
		%p:2 = affine.delinearize_index %arg0 into (4) : index, index
		%a = affine.apply affine_map<(d0, d1) -> (d0 * 4 + d1)>(%p#0, %p#1)` + use("%a"), use("%arg0")},
	{"split and partly joined", `
		%p:3 = affine.delinearize_index %arg0 into (2, 3, 5) : index, index, index
		%l = affine.linearize_index [%arg1, %p#1, %p#2] by (3, 5) : index` + use("%l"), `
		%0:2 = affine.delinearize_index %arg0 into (2, 15) : index, index
		%1 = affine.linearize_index [%arg1, %0#1] by (15) : index` + use("%1")},
	{"joined and split finer", `
		%l = affine.linearize_index disjoint [%arg0, %arg1] by (2, 8) : index
		%p:4 = affine.delinearize_index %l into (2, 4, 1, 2) : index, index, index, index` + use("%p#1"),
		"%0:2 = affine.delinearize_index %arg1 into (4, 2) : index, index" + use("%0#0")},
}

func TestCanonicalize(t *testing.T) {
	for _, c := range canonicalizations {
		assert.Equal(t, lines(c.to), bodyOf(run(t, "canonicalize", globals+inFunc(c.from))), c.name)
	}
}

func TestCanonicalFormsAreTheReferences(t *testing.T) {
	var inputs []string
	for _, c := range canonicalizations {
		inputs = append(inputs, globals+inFunc(c.from))
	}
	const separator = "// -----\n"
	outputs := strings.Split(llvmtool.Run(t, strings.Join(inputs, separator), "mlir-opt",
		"--canonicalize", "--split-input-file", "--allow-unregistered-dialect"), separator)
	for i, c := range canonicalizations {
		root, err := parse(outputs[i])
		require.NoError(t, err)
		assert.Equal(t, bodyOf(root), lines(c.to), c.name)
	}
}

// MLIR 22 can fold such a bound to the value that it has in one iteration.
func TestBoundWithRemainderStays(t *testing.T) {
	body := `
		affine.for %arg5 = 4 to 7 step 2 {
			affine.for %arg6 = 0 to affine_map<(d0) -> ((d0 * 3) mod 4)>(%arg5) {` + use("%arg6") + "}\n}"
	assert.Equal(t, lines(body), bodyOf(run(t, "canonicalize", inFunc(body))))
}

func TestCompositionIsBounded(t *testing.T) {
	body := "%v0 = affine.apply affine_map<(d0) -> (d0 + 1)>(%arg0)\n"
	for i := range 40 {
		body += fmt.Sprintf("%%v%d = affine.apply affine_map<(d0) -> (d0 floordiv 3 + d0 ceildiv 5)>(%%v%d)\n", i+1, i)
	}
	assert.Less(t, len(run(t, "canonicalize", inFunc(body+use("%v40"))).String()), 1<<20)
	cycle := run(t, "canonicalize", "%0 = affine.apply affine_map<()[s0] -> (s0 + 1)>()[%0]"+use("%0"))
	assert.Contains(t, cycle.String(), "s0 + 1)")
}

// The callee is canonicalized first, which makes a symbol of its index.
func TestInlineKeepsSymbolsValid(t *testing.T) {
	const callee = `func.func private @g(%m: memref<4xi32>, %i: index, %v: i32) {
		affine.store %v, %m[%i] : memref<4xi32>
		return
	}` + "\n"
	for index, stays := range map[string]bool{"%i": true, "%arg0": false, "%x": true} {
		call := "%v = arith.constant 1 : i32\nfunc.call @g(%arg4, " + index + ", %v) : (memref<4xi32>, index, i32) -> ()"
		text := run(t, "inline", callee+inFunc(inLoop(call))).String()
		assert.Equal(t, stays, strings.Contains(text, "func.call"), index)
	}
}
