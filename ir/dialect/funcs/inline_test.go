package funcs_test

import (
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

func TestInlining(t *testing.T) {
	const text = `
		func.func private @pick(%p: i1, %a: i8) -> i8 {
		  cf.cond_br %p, ^doubled, ^plain
		^doubled:
		  %twice = arith.addi %a, %a : i8
		  return %twice : i8
		^plain:
		  return %a : i8
		}
		func.func private @check(%p: i1) { cf.assert %p, "checked"  return }
		func.func private @apart() attributes {no_inline} { return }
		func.func @main(%p: i1, %q: i1, %a: i8) -> i8 {
		  scf.if %q { func.call @check(%p) : (i1) -> () }
		  call @check(%q) {no_inline} : (i1) -> ()
		  call @apart() : () -> ()
		  %r = call @pick(%p, %a) : (i1, i8) -> i8
		  return %r : i8
		}`
	root, err := asm.Parse(ir.NewContext(funcs.Dialect, scf.Dialect), ir.NewSource("in", []byte(text)), asm.ParseOptions{})
	require.NoError(t, err)
	var registry pass.Registry
	require.NoError(t, registry.Add(transform.Passes()...))
	pipeline, err := registry.Parse("any(inline)")
	require.NoError(t, err)
	require.NoError(t, (&pass.Manager{Pipeline: pipeline}).Run(t.Context(), root))

	got := string(asm.Append(nil, root, asm.PrintOptions{}))
	assert.NotContains(t, got, "@pick")
	assert.Contains(t, got, "cf.br ^bb2(%0 : i8)")
	assert.Contains(t, got, "scf.if %arg1 {\n      cf.assert %arg0")
	assert.Contains(t, got, "call @check(%arg1) {no_inline}")
	assert.Contains(t, got, "call @apart()")
}
