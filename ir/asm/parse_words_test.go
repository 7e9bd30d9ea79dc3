package asm

import (
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestWordsAgreeWithBytes(t *testing.T) {
	const digits = "90817263"
	for length := range wordSize + 1 {
		for c := range 256 {
			text := digits[:length] + string([]byte{byte(c)}) + "%5^\xff7777"
			word := wordAt(text, 0)
			end := min(skipClass(text, 0, classDigit), wordSize)
			want, _ := strconv.Atoi(text[:end])
			value, count := leadingNumber(word)
			require.Equal(t, [2]int{want, end}, [2]int{value, count}, "%q", text)

			mark := 0
			for mark < wordSize && text[mark] != '%' && text[mark] != '^' {
				mark++
			}
			require.Equal(t, mark, bytesBefore(markEither(word, '%', '^')), "%q", text)
		}
	}
	require.Zero(t, wordAt(digits, 1))
}
