package lltext

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

func TestLocalNodesArePrintedAsTheirFieldsSay(t *testing.T) {
	c, random := lir.NewContext(), rand.New(rand.NewPCG(1, 2))
	for _, kind := range []lir.NodeKind{lir.DILocation, lir.DILocalVariable, lir.DILexicalBlock} {
		numQuick := 0
		for range 500 {
			var values []lir.FieldInit
			for i, f := range kind.Fields() {
				switch {
				case random.IntN(2) == 0:
				case f.Form == lir.FormString:
					values = append(values, f.Field.Text(`a"b`))
				case f.IsOperand():
					values = append(values, f.Field.Ref(c.Expression(uint64(i))))
				default:
					values = append(values, f.Field.Uint(uint64(i+1)))
				}
			}
			var quick, usual printer
			n := c.DI(kind, false, values...)
			if usual.fields(n); quick.localNode(n) {
				numQuick++
				require.Equal(t, string(usual.buf), string(quick.buf))
			} else {
				require.Empty(t, quick.buf)
			}
		}
		require.Greater(t, numQuick, 10)
	}
}
