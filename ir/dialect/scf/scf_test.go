package scf_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/transform"
)

// parse reads the body of a function that has some values at hand.
func parse(body string) (*ir.Operation, error) {
	c := ir.NewContext(funcs.Dialect, scf.Dialect)
	c.AllowUnregistered = true
	text := "func.func @f(%n: index, %p: i1, %x: f32, %t: tensor<4xf32>) {\n" + body + "\nreturn }"
	return asm.Parse(c, ir.NewSource("in", []byte(text)), asm.ParseOptions{})
}

func textAfter(t *testing.T, p *pass.Pass, body string) string {
	root, err := parse(body)
	require.NoError(t, err)
	m := pass.NewManager(pass.Any)
	require.NoError(t, m.Add(p))
	require.NoError(t, m.Run(t.Context(), root))
	return string(asm.Append(nil, root, asm.PrintOptions{}))
}

func TestInvalidOperations(t *testing.T) {
	const (
		loop     = "scf.for %i = %n to %n step %n "
		generic  = `"scf.for"(%n, %n, %n) `
		indices  = " : (index, index, index) -> ()"
		parallel = "scf.parallel (%i) = (%n) to (%n) step (%n) "
		reduce   = parallel + "init (%x) -> f32 { scf.reduce(%x : f32) { ^b(%l: f32, %r: "
		shared   = "scf.forall (%i) in (4) shared_outs(%o = %t) -> tensor<4xf32> { scf.forall.in_parallel { "
		while    = "scf.while : () -> () { scf.condition(%p) "
	)
	for _, c := range [][2]string{
		{"scf.execute_region {}", "at least one block"},
		{"scf.execute_region { ^b(%a: i1): scf.yield }", "cannot have any arguments"},
		{"scf.execute_region -> f32 { cf.br ^b  ^b: scf.yield %p : i1 }", "'i1' should match successor input type #0 'f32'"},
		{"scf.if %p -> f32 { scf.yield %x : f32 }", "must have an else block"},
		{"scf.if %p {} else { scf.yield %x : f32 }", "has 1 operands, but region successor needs 0"},
		{"scf.index_switch %n case 1 { scf.yield } case 1 { scf.yield } default {}", "duplicate case value: 1"},
		{`scf.index_switch %n case 1 { "t.end"() : () -> () } default {}`, "scf.yield"},
		{"scf.index_switch %n -> f32 default {}", "each region to return 1 values"},
		{"scf.index_switch %n -> f32 default { scf.yield %p : i1 }", "result #0 of each region to be 'f32'"},
		{loop + "iter_args(%a = %x) -> (f32, f32) {}", "mismatch in number of loop-carried values"},
		{loop + "iter_args(%a = %x) -> f32 {}", "iter_args and yielded values: 1 != 0"},
		{loop + "iter_args(%a = %x) -> f32 { scf.yield %p : i1 }", "yielded value have different type"},
		{generic + "({ scf.yield })" + indices, "induction variable"},
		{generic + "({ ^b(%i: index, %j: index): scf.yield })" + indices, "inits and region iter_args: 0 != 1"},
		{"scf.while (%a = %x) : () -> () {} do {}", "as many input types as operands"},
		{"scf.while : () -> () { scf.yield } do { scf.yield }", "'before' region to terminate"},
		{while + "} do { scf.condition(%p) }", "'after' region to terminate"},
		{while + "%x : f32 } do { scf.yield }", "scf.condition to the 'after' region"},
		{while + "%x : f32 } do { ^b(%a: f32): scf.yield }", "scf.condition to its results"},
		{while + "} do { scf.yield %x : f32 }", "scf.yield to the 'before' region"},
		{"scf.parallel () = () to () step () {}", "at least one tuple element"},
		{"scf.parallel (%i) = (%n, %n) to (%n) step (%n) {}", "expected 1 operands"},
		{"%z = arith.constant 0 : index  scf.parallel (%i) = (%n) to (%n) step (%z) {}", "step operand must be positive"},
		{parallel + "init (%x) -> f32 {}", "number of results: 1 to be the same as number of reductions: 0"},
		{reduce + "i1): scf.reduce.return %l : f32 } }", "two block arguments with type 'f32'"},
		{reduce + "f32): scf.reduce.return %p : i1 } }", "must have type 'f32'"},
		{reduce + `f32): "t.end"() : () -> () } }`, "terminated with an 'scf.reduce.return'"},
		{"scf.forall (%i) in (4, 4) {}", "expected 1 upper bound values, got 2"},
		{"scf.forall (%i) in (4) {} {mapping = [#gpu.thread<x>, #gpu.thread<y>]}", "size must match op rank"},
		{"scf.forall (%i) in (4) {} {mapping = [#gpu.thread<x>, #gpu.mask<1>, #gpu.mask<2>]}", "at most one device masking"},
		{shared + `"t.other"() : () -> () } }`, "not 't.other'"},
		{shared + `"tensor.parallel_insert_slice"(%t, %t) : (tensor<4xf32>, tensor<4xf32>) -> () } }`, "output block"},
	} {
		_, err := parse(c[0])
		assert.ErrorContains(t, err, c[1], c[0])
	}
}

func TestMappedDimensionsStay(t *testing.T) {
	text := textAfter(t, transform.Canonicalize(),
		`scf.forall (%i, %j) in (1, %n) { "t.use"(%i) : (index) -> () } {mapping = [#gpu.thread<x>, #gpu.thread<y>]}`)
	assert.Contains(t, text, "in (1, %arg0) {\n      \"t.use\"(%c0)")
}

// MLIR divides the bounds as signed numbers, and drops both loops.
func TestTripsAreCountedWithoutOverflow(t *testing.T) {
	text := textAfter(t, transform.Canonicalize(), `
		%low = arith.constant -100 : i8  %mid = arith.constant 50 : i8  %high = arith.constant 100 : i8
		scf.for %i = %low to %high step %mid : i8 { "t.often"(%i) : (i8) -> () }
		scf.for unsigned %i = %mid to %high step %low : i8 { "t.once"(%i) : (i8) -> () }`)
	assert.Contains(t, text, `"t.often"(%arg4)`)
	assert.Contains(t, text, `"t.once"(%c50_i8)`)
}

// MLIR gives the second argument what the else side yields.
func TestSinkingAnIfWhoseResultIsPassedTwice(t *testing.T) {
	text := textAfter(t, transform.Canonicalize(), `
		scf.while : () -> (f32, f32) {
		  %r = scf.if %p -> f32 { %v = "t.make"() : () -> f32  scf.yield %v : f32 } else { scf.yield %x : f32 }
		  scf.condition(%p) %r, %r : f32, f32
		} do { ^b(%a: f32, %b: f32): "t.use"(%a, %b) : (f32, f32) -> ()  scf.yield }`)
	assert.Contains(t, text, "do {\n      %0 = \"t.make\"() : () -> f32\n      \"t.use\"(%0, %0)")
}

func TestLoopInvariantCodeMotion(t *testing.T) {
	assert.Equal(t, `module {
  func.func @f(%arg0: index, %arg1: i1, %arg2: f32, %arg3: tensor<4xf32>) {
    %0 = arith.negf %arg2 : f32
    %1 = scf.if %arg1 -> (f32) {
      %2 = arith.addf %0, %0 : f32
      scf.yield %2 : f32
    } else {
      scf.yield %0 : f32
    }
    %c1 = arith.constant 1 : index
    scf.for %arg4 = %arg0 to %arg0 step %c1 {
    }
    scf.for %arg4 = %arg0 to %arg0 step %arg0 {
      %2 = arith.addi %arg4, %arg0 : index
      scf.parallel (%arg5) = (%arg0) to (%arg0) step (%arg0) {
        %3 = arith.divui %arg0, %arg0 : index
        "t.effect"() : () -> ()
        scf.for %arg6 = %arg0 to %arg0 step %arg0 {
        }
        scf.reduce 
      }
    }
    return
  }
}
`, textAfter(t, transform.LoopInvariantCodeMotion(), `
		scf.for %i = %n to %n step %n {
		  scf.parallel (%j) = (%n) to (%n) step (%n) {
		    %a = arith.negf %x : f32
		    %b = scf.if %p -> f32 { %s = arith.addf %a, %a : f32  scf.yield %s : f32 } else { scf.yield %a : f32 }
		    %outerOnly = arith.addi %i, %n : index
		    %mayTrap = arith.divui %n, %n : index
		    "t.effect"() : () -> ()
		    %one = arith.constant 1 : index
		    scf.for %ends = %n to %n step %one {}
		    scf.for %mayNotEnd = %n to %n step %n {}
		  }
		}`))
}

func TestConditionWithManyUsesIsKnownInside(t *testing.T) {
	const n = 100
	text := textAfter(t, transform.Canonicalize(), strings.Repeat(`"t.outside"(%p) : (i1) -> ()
		scf.if %p { "t.yes"(%p) : (i1) -> () } else { "t.no"(%p) : (i1) -> () }`, n))
	for _, use := range []string{`"t.outside"(%arg1)`, `"t.yes"(%true)`, `"t.no"(%false)`} {
		assert.Equal(t, n, strings.Count(text, use), use)
	}
}

func TestLongRunOfIfsBecomesOne(t *testing.T) {
	const n = 20000
	var body strings.Builder
	body.WriteString("%true = arith.constant true  %q = arith.xori %p, %true : i1  %v0 = arith.negf %x : f32\n")
	for i := range n {
		condition, sides := "%p", []string{"yes", "no"}
		if i%3 == 2 {
			condition, sides = "%q", []string{"no", "yes"}
		}
		side := func(name string) string {
			return fmt.Sprintf(`{ %%w = "t.%s"(%%v%d) : (f32) -> f32  scf.yield %%w : f32 }`, name, i)
		}
		fmt.Fprintf(&body, "%%v%d = scf.if %s -> f32 %s else %s\n", i+1, condition, side(sides[0]), side(sides[1]))
	}
	fmt.Fprintf(&body, `"t.use"(%%v%d) : (f32) -> ()`, n)

	var want strings.Builder
	want.WriteString("%0 = arith.negf %arg2 : f32 %1 = scf.if %arg1 -> (f32) {")
	for _, side := range [][2]string{{"yes", " } else {"}, {"no", ` } "t.use"(%1)`}} {
		previous := 0
		for i := 2; i < n+2; i, previous = i+1, i {
			fmt.Fprintf(&want, ` %%%d = "t.%s"(%%%d) : (f32) -> f32`, i, side[0], previous)
		}
		fmt.Fprintf(&want, " scf.yield %%%d : f32%s", previous, side[1])
	}
	got := strings.Join(strings.Fields(textAfter(t, transform.Canonicalize(), body.String())), " ")
	assert.True(t, strings.Contains(got, want.String()), "%.600s", got)
}
