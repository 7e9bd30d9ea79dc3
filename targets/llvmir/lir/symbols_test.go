package lir_test

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

func TestLookupFollowsAdditionsAndRemovals(t *testing.T) {
	c := lir.NewContext()
	m := lir.NewModule(c, "")
	require.Nil(t, m.Lookup("0"))
	var globals []*lir.Global
	for i := range 500 {
		globals = append(globals, &m.NewVariable(strconv.Itoa(i), c.IntType(8+i%2), 0).Global)
	}
	m.RemoveGlobals(func(g *lir.Global) bool { return g.ValueType().IsInt(9) })
	for i, g := range globals {
		again := m.NewVariable(g.Name(), g.ValueType(), 0)
		if i%2 == 0 {
			require.Same(t, g, m.Lookup(g.Name()))
			require.NotEqual(t, g.Name(), again.Name())
		} else {
			require.Same(t, &again.Global, m.Lookup(g.Name()))
		}
	}
}
