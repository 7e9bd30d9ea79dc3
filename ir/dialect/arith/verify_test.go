package arith_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/goir-dev/goir/internal/llvmtool"
)

func inFunction(op string) string {
	return `func.func @f(%b: i1, %i: i32, %n: index, %f: f32, %v: vector<2xi32>, %m: vector<2xi1>, %s: vector<[2]xi1>,
		%t: tensor<?xi32>, %e: tensor<2xi32, "e">, %u: tensor<*xi32>, %r: memref<2xi32>) {` + "\n" + op + "\nreturn }"
}

var faults = map[string]string{
	`arith.constant 1 : si32`:                                                     "must be signless",
	`arith.extsi %e : tensor<2xi32, "e"> to tensor<2xi64>`:                        "cast incompatible",
	`arith.sitofp %e : tensor<2xi32, "e"> to tensor<2xf32>`:                       "cast incompatible",
	`arith.constant "a" : i32`:                                                    "must be an integer, float, or elements",
	`arith.constant dense<[1, 2]> : vector<[2]xi32>`:                              "scalable vector",
	`"arith.constant"() {value = 1 : i32} : () -> i64`:                            "same type",
	`arith.extsi %i : i32 to i32`:                                                 "cast incompatible",
	`arith.extui %n : index to i128`:                                              "operand #0 must be",
	`arith.extf %f : f32 to f16`:                                                  "cast incompatible",
	`arith.trunci %v : vector<2xi32> to vector<2xi64>`:                            "cast incompatible",
	`arith.trunci %v : vector<2xi32> to vector<3xi8>`:                             "same shape",
	`arith.trunci %v : vector<2xi32> to vector<[2]xi8>`:                           "same shape",
	`arith.trunci %v : vector<2xi32> to tensor<2xi8>`:                             "",
	`arith.trunci %t : tensor<?xi32> to tensor<2xi8>`:                             "same tensor dimensions",
	`arith.scaling_truncf %f, %f : f32, f32 to f64`:                               "cast incompatible",
	`arith.index_cast %i : i32 to i64`:                                            "cast incompatible",
	`arith.index_castui %n : index to index`:                                      "cast incompatible",
	`arith.index_cast %r : memref<2xi32> to index`:                                "",
	`arith.bitcast %i : i32 to f64`:                                               "cast incompatible",
	`arith.select %b, %i : i32`:                                                   "expected 3 operands",
	`arith.select %s, %v, %v : vector<[2]xi1>, vector<2xi32>`:                     "",
	`"arith.cmpi"(%v, %v) {predicate = 0} : (vector<2xi32>, vector<2xi32>) -> i1`: "",
	`"arith.cmpi"(%i, %i) {predicate = 10} : (i32, i32) -> i1`:                    "predicate",
	`arith.addf %i, %i : i32`:                                                     "operand #0 must be",
	`ub.poison <1> : i32`:                                                         "",
}

var valid = []string{
	`arith.constant dense<1> : vector<[2]xi32>`,
	`arith.constant -5 : i100`,
	`arith.constant 255 : i8`,
	`arith.constant 0 : i0`,
	`arith.constant {a} dense<(1.0, 2.0)> : tensor<2xcomplex<f32>>`,
	`arith.cmpi ult, %e, %e : tensor<2xi32, "e">`,
	`arith.cmpi ult, %u, %u : tensor<*xi32>`,
	`arith.extsi %e : tensor<2xi32, "e"> to tensor<2xi64, "e">`,
	`arith.constant dense<1> : vector<2xsi32>`,
	`arith.index_cast %r : memref<2xi32> to memref<2xindex>`,
	`arith.select %m, %v, %v {a} : vector<2xi1>, vector<2xi32>`,
	`arith.select %b, %r, %r : i1, memref<2xi32>`,
	`arith.addui_extended %i, %i : i32, i1`,
	`arith.shrui %i, %i exact : i32`,
	`arith.addi %i, %i overflow<none> : i32`,
	`arith.extf %f fastmath<none> : f32 to f64`,
	`arith.truncf %f toward_zero fastmath<nnan, ninf> : f32 to f16`,
	`arith.cmpf "true", %f, %f fastmath<fast> : f32`,
	`ub.poison <#ub.poison> : i32`,
}

func TestInvalidOperations(t *testing.T) {
	for op, want := range faults {
		_, err := parse(inFunction(op))
		assert.ErrorContains(t, err, "in:3:", op)
		assert.ErrorContains(t, err, want, op)
	}
}

func TestValidOperationsPrintStably(t *testing.T) {
	for _, op := range valid {
		text := textOf(mustParse(t, inFunction(op)))
		assert.Equal(t, text, textOf(mustParse(t, text)))
	}
}

func TestTheReferenceGivesTheSameVerdicts(t *testing.T) {
	var pieces []string
	for op := range faults {
		pieces = append(pieces, inFunction("// expected-error-re@+1 {{{{.*}}}}\n"+op))
	}
	llvmtool.Run(t, strings.Join(pieces, "\n// -----\n"), "mlir-opt", "--split-input-file", "--verify-diagnostics=only-expected")
	text := inFunction(strings.Join(valid, "\n"))
	assert.Equal(t, strings.TrimSpace(llvmtool.Run(t, text, "mlir-opt")), textOf(mustParse(t, text)))
}
