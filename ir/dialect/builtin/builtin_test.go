package builtin_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/dialect/dlti"
)

func TestInvalidOperations(t *testing.T) {
	for text, want := range map[string]string{
		`module attributes {plain} {}`:                                        "can only contain attributes with dialect-prefixed names, found: 'plain'",
		`module attributes {x.a = #dlti.dl_spec<>, x.b = #dlti.dl_spec<>} {}`: "expects at most one data layout attribute",
		`"builtin.unrealized_conversion_cast"() : () -> ()`:                   "expected at least one result for cast operation",
	} {
		_, err := asm.Parse(ir.NewContext(builtin.Dialect, dlti.Dialect), ir.NewSource("in", []byte(text)), asm.ParseOptions{})
		assert.ErrorContains(t, err, want, text)
	}
}
