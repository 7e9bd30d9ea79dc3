package asm_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// A suggestion that is taken gets the first suffix that makes it new, whether the rival was suggested or has a suffix itself.
func TestPrintResolvesConflictsOfNames(t *testing.T) {
	random, definition := rand.New(rand.NewPCG(1, 2)), regexp.MustCompile(`%(\S+) =`)
	for range 100 {
		var text, closing string
		var want []string
		taken, conflicts := map[string]bool{}, 0
		for range 40 {
			suggestion := string(rune('a' + random.IntN(2)))
			for range random.IntN(3) {
				suggestion += fmt.Sprintf("_%0*d", 1+random.IntN(9)/8, random.IntN(5))
			}
			name := suggestion
			for ; taken[name]; conflicts++ {
				name = fmt.Sprint(suggestion, "_", conflicts)
			}
			taken[name], want = true, append(want, name)
			text += fmt.Sprintf("%%v%d = builtin.unrealized_conversion_cast to i1 {name = %q}\n", len(want), suggestion)
			if random.IntN(12) == 0 {
				text, closing = text+`"x.region"() ({`, closing+"}) : () -> ()\n"
			}
		}
		root := parseFuncs(t, text+closing)
		asm.SetOpSyntax(root.Context().OpInfo("builtin.unrealized_conversion_cast"), &asm.OpSyntax{
			ResultName: func(op *ir.Operation, _ int) string { return op.Attr("name").(*ir.StringAttr).Value() },
		})
		var got []string
		for _, match := range definition.FindAllStringSubmatch(printed(root, asm.PrintOptions{}), -1) {
			got = append(got, match[1])
		}
		require.Equal(t, want, got)
	}
}

func TestPrintNamesValuesAfterChanges(t *testing.T) {
	root := parseFuncs(t, `"x.region"() ({
^bb0(%a: i1, %b: i2):
  %gone = "x.gone"() : () -> i3
  %c = "x.c"() : () -> i4
  %d = "x.d"() : () -> i5
  "x.use"(%a, %b, %gone, %c, %d) : (i1, i2, i3, i4, i5) -> ()
}) : () -> ()`)
	block := root.Region(0).Entry().First().Region(0).Entry()
	uses := func() string {
		_, rest, _ := strings.Cut(printed(root, asm.PrintOptions{Generic: true}), `"x.use"(`)
		list, _, _ := strings.Cut(rest, ")")
		return list
	}
	block.First().Remove()
	block.RemoveArg(0)
	assert.Equal(t, "<<UNKNOWN SSA VALUE>>, %arg0, <<UNKNOWN SSA VALUE>>, %0, %1", uses())
	block.Insert(block.Last().Prev(), block.First())
	assert.Equal(t, "<<UNKNOWN SSA VALUE>>, %arg0, <<UNKNOWN SSA VALUE>>, %1, %0", uses())
}
