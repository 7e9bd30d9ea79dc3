package lower_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/translate/standard"
)

// A laneProgram prints reductions, and knows what they come to.
type laneProgram struct{ functions, calls, want strings.Builder }

// addReductions reduces four lanes with and without an accumulator, under no mask and under each that has a lane on.
func addReductions[T int8 | float64](p *laneProgram, kind, elem string, lanes [4]T, acc T, combine func(x, y T) T) {
	literal := func(x T) string {
		if f, ok := any(x).(float64); ok {
			return fmt.Sprintf("0x%016X", math.Float64bits(f))
		}
		return fmt.Sprint(x)
	}
	name, vector := kind+"_"+elem, "vector<4x"+elem+">"
	fmt.Fprintf(&p.functions, "func.func @%s(%%v: %s, %%a: %s, %%k: vector<4xi1>) {\n", name, vector, elem)
	for i, operands := range []string{"%v", "%v, %a"} {
		op := fmt.Sprintf("vector.reduction <%s>, %s : %s into %s", kind, operands, vector, elem)
		fmt.Fprintf(&p.functions, "%%all%d = %s\n%%some%[1]d = vector.mask %%k { %[2]s } : vector<4xi1> -> %[3]s\n", i, op, elem)
		fmt.Fprintf(&p.functions, "vector.print %%all%d : %s\nvector.print %%some%[1]d : %[2]s\n", i, elem)
	}
	p.functions.WriteString("return }\n")
	fmt.Fprintf(&p.calls, "%%v_%s = arith.constant dense<[%s, %s, %s, %s]> : %s\n%%a_%[1]s = arith.constant %[7]s : %[8]s\n",
		name, literal(lanes[0]), literal(lanes[1]), literal(lanes[2]), literal(lanes[3]), vector, literal(acc), elem)
	const allLanes = 15
	for mask := 1; mask <= allLanes; mask++ {
		fmt.Fprintf(&p.calls, "call @%s(%%v_%[1]s, %%a_%[1]s, %%k%d) : (%s, %s, vector<4xi1>) -> ()\n", name, mask, vector, elem)
		for _, start := range [][]T{nil, {acc}} {
			for _, on := range []int{allLanes, mask} {
				terms := start
				for i, x := range lanes {
					if on>>i&1 != 0 {
						terms = append(terms, x)
					}
				}
				result := terms[0]
				for _, x := range terms[1:] {
					result = combine(result, x)
				}
				p.want.WriteString(strings.ToLower(strings.TrimPrefix(fmt.Sprintln(result), "+")))
			}
		}
	}
}

func TestVectorReductionsRun(t *testing.T) {
	var p laneProgram
	for mask := range 16 {
		fmt.Fprintf(&p.calls, "%%k%d = arith.constant dense<[%t, %t, %t, %t]> : vector<4xi1>\n",
			mask, mask&1 != 0, mask&2 != 0, mask&4 != 0, mask&8 != 0)
	}
	for kind, combine := range map[string]func(x, y int8) int8{
		"add":   func(x, y int8) int8 { return x + y },
		"mul":   func(x, y int8) int8 { return x * y },
		"and":   func(x, y int8) int8 { return x & y },
		"or":    func(x, y int8) int8 { return x | y },
		"xor":   func(x, y int8) int8 { return x ^ y },
		"minsi": func(x, y int8) int8 { return min(x, y) },
		"maxsi": func(x, y int8) int8 { return max(x, y) },
		"minui": func(x, y int8) int8 { return int8(min(uint8(x), uint8(y))) },
		"maxui": func(x, y int8) int8 { return int8(max(uint8(x), uint8(y))) },
	} {
		addReductions(&p, kind, "i8", [4]int8{-125, 7, 127, -3}, 21, combine)
	}
	floats := [4]float64{-2.5, 3, -8, math.Inf(1)}
	addReductions(&p, "add", "f64", floats, -4, func(x, y float64) float64 { return x + y })
	addReductions(&p, "mul", "f64", floats, -4, func(x, y float64) float64 { return x * y })
	addReductions(&p, "minnumf", "f64", floats, -4, math.Min)
	addReductions(&p, "maxnumf", "f64", floats, -4, math.Max)
	addReductions(&p, "minimumf", "f64", floats, -4, math.Min)
	addReductions(&p, "maximumf", "f64", floats, -4, math.Max)
	source := fmt.Sprintf("%s func.func @main() -> i32 {\n%s %%ok = arith.constant 0 : i32\n return %%ok : i32 }", &p.functions, &p.calls)
	assert.Equal(t, p.want.String(), printed(t, "builtin.module(convert-to-llvm,reconcile-unrealized-casts)", source))
}

func TestVectorToLLVMRefusals(t *testing.T) {
	for _, c := range []struct{ passes, source, want string }{
		{"func.func(convert-vector-to-llvm)", "func.func @f() {\n vector.print return }",
			"in.mlir:2:2: error: 'vector.print' op needs the symbol 'printNewline'"},
		{"convert-vector-to-llvm", "llvm.func @printF32(f64) func.func @f(%x: f32) { vector.print %x : f32 return }",
			"needs the function 'printF32'"},
		{"convert-vector-to-llvm", `%0 = "my.op"() : () -> f32 %1 = vector.broadcast %0 : f32 to vector<9999999999xf32> "my.op"(%1) : (vector<9999999999xf32>) -> ()`,
			"'vector.broadcast' op cannot be unrolled"},
		{"convert-vector-to-llvm", `%0 = "my.op"() : () -> f32 %1 = vector.broadcast %0 : f32 to vector<99999x99999x2xf32> "my.op"(%1) : (vector<99999x99999x2xf32>) -> ()`,
			"'vector.broadcast' op cannot be unrolled"},
	} {
		_, err := lowered(t, "mlir-to-mlir", "builtin.module("+c.passes+")", c.source)
		require.ErrorContains(t, err, c.want, c.source)
	}
	_, err := standard.Registry().Passes().Parse("builtin.module(convert-vector-to-llvm{enable-arm-sve})")
	assert.ErrorContains(t, err, "enable-arm-sve")
}

// TestVectorToLLVMDifferences covers inputs on which mlir-opt fails or gives a wrong program.
func TestVectorToLLVMDifferences(t *testing.T) {
	for name, c := range map[string]struct{ params, op, result, want string }{
		"scalable splat of one": {"%x: f32", "vector.broadcast %x : f32 to vector<[1]xf32>", "vector<[1]xf32>", "llvm.shufflevector"},
		"poison row": {"%x: vector<2x2xf32>", "vector.shuffle %x, %x [-1, 3] : vector<2x2xf32>, vector<2x2xf32>", "vector<2x2xf32>",
			"%2 = llvm.extractvalue %0[1] : !llvm.array<2 x vector<2xf32>> \n    %3 = llvm.insertvalue %2, %1[1]"},
		"row as a scalar": {"%x: vector<2x1xf32>", "vector.extract %x[1] : f32 from vector<2x1xf32>", "f32", "llvm.extractelement"},
		"masked indices": {"%x: vector<4xindex>, %k: vector<4xi1>",
			"vector.mask %k { vector.reduction <add>, %x : vector<4xindex> into index } : vector<4xi1> -> index", "index",
			"(i64, vector<4xi64>, vector<4xi1>, i32) -> i64"},
		"elements apart": {"%m: memref<8xf32, strided<[2]>>, %i: index, %k: vector<2xi1>, %x: vector<2xf32>",
			"vector.maskedload %m[%i], %k, %x : memref<8xf32, strided<[2]>>, vector<2xi1>, vector<2xf32> into vector<2xf32>",
			"vector<2xf32>", "vector.maskedload"},
		"small floats": {"%x: vector<2xf8E5M2>", "vector.reduction <add>, %x : vector<2xf8E5M2> into f8E5M2", "f8E5M2", "vector.reduction"},
	} {
		source := fmt.Sprintf("func.func @f(%s) -> %s { %%r = %s return %%r : %[2]s }", c.params, c.result, c.op)
		got, err := lowered(t, "mlir-to-mlir", "builtin.module(convert-vector-to-llvm)", source)
		require.NoError(t, err, name)
		assert.Contains(t, got, c.want, name)
	}
}
