package lower_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

const bufferizeAll = "builtin.module(one-shot-bufferize{bufferize-function-boundaries})"

func onTensors(body string) string {
	return "func.func @f(%t: tensor<4xf32>, %m: memref<4xf32>, %x: f32, %i: index) -> tensor<4xf32> {\n" +
		body + "\nreturn %r : tensor<4xf32>\n}\n"
}

func TestBufferizeRefuses(t *testing.T) {
	for body, want := range map[string]string{
		`%r = "t.op"(%t) : (tensor<4xf32>) -> tensor<4xf32>`:               "'t.op' op was not bufferized",
		`%r = arith.addf %t, %t : tensor<4xf32>`:                           "run convert-elementwise-to-linalg first",
		`%r = bufferization.to_tensor %m : memref<4xf32> to tensor<4xf32>`: "without `restrict`",
		`%r = bufferization.materialize_in_destination %t in %t : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32> ` +
			`%old = tensor.extract %t[%i] : tensor<4xf32>`: "cannot write in place",
		`%r = tensor.pad %t low[-1] high[1] { ^bb0(%j: index): tensor.yield %x : f32 } : tensor<4xf32> to tensor<4xf32>`: "negative",
		`%e = tensor.empty() : tensor<2x!t.thing> %r = tensor.empty() : tensor<4xf32>`:                                   "cannot hold elements",
	} {
		_, err := lowered(t, "mlir-to-mlir", bufferizeAll, onTensors(body))
		if assert.ErrorContains(t, err, want, body) {
			assert.ErrorContains(t, err, "in.mlir:2:", body)
		}
	}
}

// In each of these, a write that stayed in place would be seen through another tensor, or would go to a constant.
func TestBufferizeCopies(t *testing.T) {
	const callees = `
		func.func @twice() -> (tensor<4xf32>, tensor<4xf32>) {
			%k = arith.constant 1.0 : f32
			%a = tensor.splat %k : tensor<4xf32>
			return %a, %a : tensor<4xf32>, tensor<4xf32>
		}
		func.func @constant() -> tensor<4xf32> {
			%k = arith.constant dense<1.0> : tensor<4xf32>
			return %k : tensor<4xf32>
		}`
	for name, body := range map[string]string{
		"a returned constant": `
			%k = call @constant() : () -> tensor<4xf32>
			%r = tensor.insert %x into %k[%i] : tensor<4xf32>`,
		"results that are one buffer": `
			%a, %r = call @twice() : () -> (tensor<4xf32>, tensor<4xf32>)
			%w = tensor.insert %x into %a[%i] : tensor<4xf32>`,
		"an argument that a later block reads": `
			cf.br ^write
		^write:
			%w = tensor.insert %x into %t[%i] : tensor<4xf32>
			cf.br ^read
		^read:
			%r = tensor.cast %t : tensor<4xf32> to tensor<4xf32>`,
		"an output of which only a part is written": `
			%one = tensor.empty() : tensor<1xf32>
			%r = linalg.generic {indexing_maps = [affine_map<(i) -> (i)>, affine_map<(i) -> (0)>], iterator_types = ["parallel"]}
				ins(%one : tensor<1xf32>) outs(%t : tensor<4xf32>) { ^bb0(%a: f32, %b: f32): linalg.yield %x : f32 } -> tensor<4xf32>
			%old = tensor.extract %t[%i] : tensor<4xf32>`,
		"a masked write": `
			%v = vector.broadcast %x : f32 to vector<4xf32>
			%c0 = arith.constant 0 : index
			%mask = vector.create_mask %i : vector<4xi1>
			%r = vector.mask %mask { vector.transfer_write %v, %t[%c0] : vector<4xf32>, tensor<4xf32> } : vector<4xi1> -> tensor<4xf32>
			%old = tensor.extract %t[%i] : tensor<4xf32>`,
	} {
		got, err := lowered(t, "mlir-to-mlir", bufferizeAll, onTensors(body)+callees)
		require.NoError(t, err, name)
		assert.Equal(t, 1, strings.Count(got, "memref.copy"), "%s:\n%s", name, got)
	}
}

func TestBufferizeLeavesNoCopyInALoopOfBranches(t *testing.T) {
	got, err := lowered(t, "mlir-to-mlir", bufferizeAll, onTensors(`
		cf.br ^head(%t : tensor<4xf32>)
	^head(%r: tensor<4xf32>):
		%more = "t.flag"() : () -> i1
		cf.cond_br %more, ^body, ^end
	^body:
		%w = tensor.insert %x into %r[%i] : tensor<4xf32>
		cf.br ^head(%w : tensor<4xf32>)
	^end:`))
	require.NoError(t, err)
	assert.Contains(t, got, "memref.store")
	assert.NotContains(t, got, "memref.alloc")
}

func TestLinalgBufferizeLeavesTheRest(t *testing.T) {
	source := onTensors(`
		%w = tensor.insert %x into %t[%i] : tensor<4xf32>
		%r = linalg.exp ins(%w : tensor<4xf32>) outs(%t : tensor<4xf32>) -> tensor<4xf32>`)
	got, err := lowered(t, "mlir-to-mlir", "builtin.module(func.func(linalg-bufferize))", source)
	require.NoError(t, err)
	for _, want := range []string{"tensor.insert", "outs(%alloc : memref<4xf32>)", "bufferization.to_tensor %alloc restrict"} {
		assert.Contains(t, got, want)
	}
	got, err = lowered(t, "mlir-to-mlir", bufferizeAll, got)
	require.NoError(t, err)
	assert.NotContains(t, got, "tensor")
}
