package funcs_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/funcs"
)

func TestADeclarationIsNotPublic(t *testing.T) {
	verdict := func(text string) error {
		_, err := asm.Parse(ir.NewContext(funcs.Dialect), ir.NewSource("in", []byte(text)), asm.ParseOptions{})
		return err
	}
	require.ErrorContains(t, verdict("func.func @f()"), "cannot have public visibility")
	require.NoError(t, verdict("func.func private @f()"))
	require.NoError(t, verdict("func.func @f() { return }"))
}
