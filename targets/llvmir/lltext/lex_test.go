package lltext

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestScanningByWordsMatchesScanningByBytes(t *testing.T) {
	const alphabet = "abz_09`{/:@AZ.-$ \t\r\n\x00\x7f\x80\xe1\xff"
	random := rand.New(rand.NewPCG(1, 2))
	for range 5000 {
		text := make([]byte, random.IntN(40))
		usual := 1 + random.IntN(len(alphabet))
		for i := range text {
			text[i] = alphabet[random.IntN(usual)]
		}
		l, name := lexer{src: string(text)}, 0
		for name < len(text) && inName(text[name]) {
			name++
		}
		require.Equal(t, name, l.nameEnd(0), "%q", text)
		require.Equal(t, strings.IndexAny(l.src+"\n", "\r\n"), lineLength(l.src), "%q", text)
	}
}

func TestOutlineInPiecesMatchesTheWholeOutline(t *testing.T) {
	const plain = "@a = global i8 0\ndefine void @f() {\n ret void\n}\n!0 = !{}\n%t = type {}\ndeclare void @g()\n"
	for _, trap := range []string{"", "@s = global [9 x i8] c\"\n@x = y\n\"\n", "/*\ndeclare\n@x = */\n", "@b = global ptr\n@a\n",
		"define void @h() {\n store ptr\n@a, ptr null\n ret void\n}\n"} {
		text := plain + trap + plain
		for size := 1; size < len(text); size += 7 {
			got, want := outlineInPieces(text, 0, size, 2), outlineOf(text, 0)
			for kind, list := range want.lists() {
				require.ElementsMatch(t, *list, *got.lists()[kind], "%q in pieces of %d", trap, size)
			}
		}
	}
}
