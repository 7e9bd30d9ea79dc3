package funcs_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/funcs"
)

func TestInvalidOperations(t *testing.T) {
	const callee = "func.func private @g(i1) -> i8\n"
	for text, want := range map[string]string{
		`func.func @f()`: "symbol declaration cannot have public visibility",
		`func.func private @f() attributes {sym_name = "h"}`:       "'sym_name' is an inferred attribute",
		`func.func @f() -> i1 { return }`:                          "has 0 operands, but enclosing function (@f) returns 1",
		`func.func @f(%a: i8) -> i1 { return %a : i8 }`:            "type of return operand 0 ('i8')",
		`func.call @h() : () -> ()`:                                "'h' does not reference a valid function",
		`func.call @g() : () -> i8`:                                "incorrect number of operands for callee",
		`func.func @f(%a: i8) { call @g(%a) : (i8) -> i8 return }`: "expected operand type 'i1', but provided 'i8'",
		`func.func @f(%a: i1) { call @g(%a) : (i1) -> () return }`: "incorrect number of results for callee",
		`func.func @f(%a: i1) { call @g(%a) : (i1) -> i1 return }`: "result type mismatch at index 0",
		`func.constant @h : () -> ()`:                              "reference to undefined function 'h'",
		`func.constant @g : () -> ()`:                              "reference to function with mismatched type",
	} {
		_, err := asm.Parse(ir.NewContext(funcs.Dialect), ir.NewSource("in", []byte(callee+text)), asm.ParseOptions{})
		assert.ErrorContains(t, err, want, text)
	}
}
