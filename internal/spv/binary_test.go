package spv

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// What is found without decoding must be what decoding gives, for every opcode and on both paths of the decoder.
func TestHeadsAgreeWithDecodedInstructions(t *testing.T) {
	decoded := 0
	for _, def := range Core().Instructions {
		for size := range len(def.Params) + 6 {
			words := make([]uint32, size)
			for i := range words {
				words[i] = uint32(i + 1)
			}
			b, err := Open(binaryOf(func(s *Section) { s.Add(Op(def.Opcode), words...) }))
			require.NoError(t, err)
			var got Instruction
			want := Instruction{Op: Op(def.Opcode), Offset: headerWords, Operands: []Operand{}}
			err = b.NewDecoder().Instruction(&got, headerWords)
			require.Equal(t, b.NewDecoder().operands(&want, &def, words), err, def.Name)
			if err != nil {
				continue
			}
			decoded++
			require.Equal(t, want.String(), got.String())
			if got.Result != 0 {
				require.Equal(t, Head{got.Op, got.Type, got.Result}, b.Head(got.Result))
			}
		}
	}
	assert.Greater(t, decoded, 500)
}

func TestOpenFindsDefinitionsAtAnyAlignment(t *testing.T) {
	data := binaryOf(func(s *Section) {
		s.Add(OpTypeBool, 1)
		s.Add(OpUndef, 1, 99) // beyond the table, which is as long as the binary
		s.Add(OpUndef, 1, 1)
	})
	for shift := range 4 {
		b, err := Open(append(make([]byte, shift, shift+len(data)), data...)[shift:])
		require.NoError(t, err)
		assert.Equal(t, Span{Start: 5, End: 13, Count: 3}, b.All())
		assert.Equal(t, []int{0, 1, -1}, []int{b.Number(1), b.Number(99), b.Number(2)})
		assert.Equal(t, Head{OpUndef, 1, 99}, b.Head(99))
		assert.Equal(t, 10, b.Redefinition)
	}
}

func TestDecoderReusesItsStorage(t *testing.T) {
	b, err := Open(sample())
	require.NoError(t, err)
	d := b.NewDecoder()
	var all []Instruction
	assert.Zero(t, testing.AllocsPerRun(3, func() {
		d.Reset()
		all, err = d.Append(all[:0], b.All())
	}))
	require.NoError(t, err)
	assert.Len(t, all, 11)
}
