package lir_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

func TestArenaAgreesWithItsContext(t *testing.T) {
	c := lir.NewContext()
	a := c.NewNodeArena()
	name := lir.FieldFilename.Text("a.c")
	file := a.DI(lir.DIFile, false, name)
	assert.Same(t, file, c.DI(lir.DIFile, false, name))
	assert.NotSame(t, file, a.DI(lir.DIFile, true, name))
	assert.Same(t, c.Location(1, 0, file, nil), a.Location(1, 1<<16, file, nil))
	assert.Zero(t, a.DI(lir.DILexicalBlock, true, lir.FieldColumn.Uint(1<<16)).Uint(lir.FieldColumn))

	temporary := c.Temporary()
	operands := []lir.Metadata{temporary, (*lir.MDNode)(nil)}
	waiting := a.Tuple(operands...)
	operands[0] = nil // the node has a copy
	same := c.Tuple(file, nil)
	c.Replace(temporary, file)
	assert.Same(t, same, waiting.Resolved())
}

func TestStructsAreFoundInNodes(t *testing.T) {
	for name, holding := range map[string]func(*lir.Context, lir.Metadata) *lir.MDNode{
		"made": func(c *lir.Context, md lir.Metadata) *lir.MDNode { return c.Tuple(md) },
		"set": func(c *lir.Context, md lir.Metadata) *lir.MDNode {
			n := c.DistinctTuple(nil)
			c.SetOperand(n, 0, md)
			return n
		},
	} {
		c := lir.NewContext()
		m, s := lir.NewModule(c, ""), c.NewStruct("s")
		m.AddNamedMetadata("list", c.Tuple(holding(c, c.Undef(s))))
		assert.Equal(t, []*lir.Type{s}, m.IdentifiedStructs(), name)
	}
}
