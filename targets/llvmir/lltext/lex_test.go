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
