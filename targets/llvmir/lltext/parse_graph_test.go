package lltext_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/targets/llvmir/lir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// described is a function whose records have the given expressions. Its scopes are defined after their uses.
func described(expressions ...string) string {
	text := "define void @f(i32 %x) !dbg !9 {\n"
	for _, expression := range expressions {
		text += "  #dbg_value(i32 %x, !3, " + expression + ", !2)\n"
	}
	return text + `  ret void, !dbg !4000000
}
!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!1}
!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !DIFile(filename: "a.c", directory: ""))
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = !DILocation(line: 3, column: 4, scope: !4)
!3 = !DILocalVariable(name: "x", scope: !4)
!4 = distinct !DILexicalBlock(scope: !5, line: 2)
!5 = distinct !DILexicalBlock(scope: !9, line: 1)
!9 = distinct !DISubprogram(name: "f", spFlags: DISPFlagDefinition, unit: !0, retainedNodes: !{!3})
!4000000 = !DILocation(scope:!4 ,column:4, line: 3)
`
}

func TestRecordsKeepTheirOwnExpressions(t *testing.T) {
	const empty, deref, commented = "!DIExpression()", "!DIExpression(DW_OP_deref)", "!DIExpression(/*)*/"
	m, err := parse(described(empty, deref, empty, deref, commented+")", commented+"DW_OP_deref)"), lltext.ParseOptions{})
	require.NoError(t, err)
	var lengths []int
	block := m.Functions[0].Blocks[0]
	for in := block.First(); in != block.Last(); in = in.Next() {
		lengths = append(lengths, len(lir.ValueMetadata(in.Operands()[2]).(*lir.MDNode).Ints()))
		assert.Same(t, block.Last().Loc, in.Loc, "the order and spacing of fields do not count")
	}
	assert.Equal(t, []int{0, 1, 0, 1, 0, 1}, lengths)
}

func TestAFieldIsRefusedTheSecondTime(t *testing.T) {
	for _, fields := range []string{"line: 3, line: 4", "column: 3, line: 3, column: 4", "line: 3, column: 4, line: 3"} {
		_, err := parse(strings.Replace(described(), "line: 3, column: 4", fields, 1), lltext.ParseOptions{})
		assert.ErrorContains(t, err, "cannot be specified more than once", fields)
	}
}

func TestDistinctLocalNodesMayFormCycles(t *testing.T) {
	m, err := parse(`!named = !{!0, !2}
!0 = distinct !DILexicalBlock(scope: !1)
!1 = !DILexicalBlockFile(scope: !0, discriminator: 0)
!2 = distinct !DILocation(scope: !0, inlinedAt: !2)
!llvm.module.flags = !{!3}
!3 = !{i32 2, !"Debug Info Version", i32 3}
`, lltext.ParseOptions{})
	require.NoError(t, err)
	assert.False(t, m.Context().HasTemporaries())
	nodes := m.LookupNamedMetadata("named").Nodes
	block, loc := nodes[0], nodes[1]
	assert.True(t, block.IsDistinct() && loc.IsDistinct())
	assert.Same(t, block, block.Node(lir.FieldScope).Node(lir.FieldScope))
	assert.Same(t, loc, loc.Node(lir.FieldInlinedAt))
}

func TestAStructThatSuitsAGlobalMayNotSuitTheStack(t *testing.T) {
	_, err := parse(`%s = type { { target("dx.Padding", 4) } }
@g = external global %s
define void @f() {
  %p = alloca %s
  ret void
}
`, lltext.ParseOptions{Threads: 1})
	assert.ErrorContains(t, err, ":4:")
}
