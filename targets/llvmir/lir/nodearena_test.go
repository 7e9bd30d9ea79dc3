package lir_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// An arena builds a node in place, and takes the room back if the node exists.
func TestRepeatedNodesLeaveNoTrace(t *testing.T) {
	c := lir.NewContext()
	arena, scope := c.NewNodeArena(), c.DI(lir.DISubprogram, true)
	ids := map[int]bool{scope.ID(): true}
	for line := range uint64(2000) {
		full := []lir.FieldInit{lir.FieldScope.Ref(scope), lir.FieldName.Text("x"), lir.FieldArg.Uint(7)}
		require.Same(t, c.DI(lir.DILocalVariable, false, full...), arena.DI(lir.DILocalVariable, false, full...))
		bare := arena.DI(lir.DILocalVariable, false, lir.FieldLine.Uint(line))
		require.Equal(t, make([]lir.Metadata, len(bare.Operands())), bare.Operands())
		require.Zero(t, bare.Uint(lir.FieldArg))
		require.False(t, ids[bare.ID()])
		require.Less(t, bare.ID(), c.Counts().Nodes)
		ids[bare.ID()] = true
	}
}

func TestLocalNodesAreUniquedOnceTheirScopeIsKnown(t *testing.T) {
	c := lir.NewContext()
	subprogram, temporary := c.DI(lir.DISubprogram, true), c.Temporary()
	block := c.DI(lir.DILexicalBlock, false, lir.FieldScope.Ref(temporary))
	early, inner := c.Location(1, 2, temporary, nil), c.Location(3, 4, block, nil)
	known := c.Location(1, 2, subprogram, nil)
	assert.True(t, c.HasTemporaries())
	c.Replace(temporary, subprogram)
	assert.False(t, c.HasTemporaries())
	assert.Same(t, known, early.Resolved())
	assert.Same(t, inner, c.Location(3, 4, c.DI(lir.DILexicalBlock, false, lir.FieldScope.Ref(subprogram)), nil))
}

func TestAReplacedOperandCountsAsItsReplacement(t *testing.T) {
	c := lir.NewContext()
	leaf, temporary := c.Tuple(), c.Temporary()
	known, early := c.Tuple(leaf), c.Tuple(temporary)
	c.Replace(temporary, leaf)
	assert.Same(t, known, c.Tuple(temporary))
	assert.Same(t, c.Tuple(known), c.Tuple(early))
}
