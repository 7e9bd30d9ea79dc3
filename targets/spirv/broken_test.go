package spirv

import (
	"encoding/binary"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// smallShader returns a binary with a little of everything: declarations, decorations, a call, a loop and a selection.
func smallShader(t testing.TB) []byte {
	data, err := Serialize(nil, parse(t, inModule(`
		spirv.SpecConstant @limit spec_id(1) = 9 : i32
		spirv.GlobalVariable @data bind(0, 1) : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32, stride=4> [0]), Block>, StorageBuffer>
		spirv.func @root(%x: f32) -> f32 "Pure" {
		  %y = spirv.GL.Sqrt %x : f32
		  spirv.ReturnValue %y : f32
		}
		spirv.func @main() "None" {
		  %zero = spirv.Constant 0 : i32
		  %one = spirv.Constant 1 : i32
		  %limit = spirv.mlir.referenceof @limit : i32
		  %data = spirv.mlir.addressof @data : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32, stride=4> [0]), Block>, StorageBuffer>
		  spirv.mlir.loop {
		    spirv.Branch ^head(%zero : i32)
		  ^head(%i: i32):
		    %more = spirv.SLessThan %i, %limit : i32
		    spirv.BranchConditional %more, ^body, ^done
		  ^body:
		    %odd = spirv.IEqual %i, %one : i32
		    spirv.mlir.selection {
		      spirv.BranchConditional %odd, ^then, ^join
		    ^then:
		      %at = spirv.AccessChain %data[%zero, %i] : !spirv.ptr<!spirv.struct<(!spirv.array<4 x f32, stride=4> [0]), Block>, StorageBuffer>, i32, i32 -> !spirv.ptr<f32, StorageBuffer>
		      %old = spirv.Load "StorageBuffer" %at : f32
		      %new = spirv.FunctionCall @root(%old) : (f32) -> f32
		      spirv.Store "StorageBuffer" %at, %new : f32
		      spirv.Branch ^join
		    ^join:
		      spirv.mlir.merge
		    }
		    spirv.Branch ^latch
		  ^latch:
		    %next = spirv.IAdd %i, %one : i32
		    spirv.Branch ^head(%next : i32)
		  ^done:
		    spirv.mlir.merge
		  }
		  spirv.Return
		}
		spirv.EntryPoint "GLCompute" @main, @data
		spirv.ExecutionMode @main "LocalSize", 1, 1, 1`)), Options{})
	require.NoError(t, err)
	return data
}

func withWord(data []byte, offset int, word uint32) []byte {
	data = slices.Clone(data)
	binary.LittleEndian.PutUint32(data[4*offset:], word)
	return data
}

func firstOffset(t *testing.T, data []byte, op spv.Op) int {
	m, err := spv.Decode(data)
	require.NoError(t, err)
	return m.Instructions[slices.IndexFunc(m.Instructions, func(in spv.Instruction) bool { return in.Op == op })].Offset
}

func TestBrokenBinariesAreLocated(t *testing.T) {
	good := smallShader(t)
	add := firstOffset(t, good, spv.OpIAdd)
	at := func(op, message string) string {
		return (&spv.Error{Offset: add, Instruction: op, Message: message}).Error()
	}
	for want, data := range map[string][]byte{
		"word 0: SPIR-V binary module must have a 5-word header":                    nil,
		"word 5: SPIR-V binary module must contain integral number of 32-bit words": good[:21],
		"word 0: incorrect magic number":                                            withWord(good, 0, 1),
		at("OpIAdd", "insufficient words for the last instruction"):                 good[:4*add+8],
		at("OpIAdd", "word count cannot be zero"):                                   withWord(good, add, uint32(spv.OpIAdd)),
		at("OpIAdd", "id 9999 is outside"):                                          withWord(good, add+3, 9999),
		at("OpIAdd", "%9999"):                                                       withWord(withWord(good, 3, 10000), add+3, 9999),
		at("OpIAdd", "%1 is already defined"):                                       withWord(good, add+2, 1),
	} {
		_, err := Deserialize(ir.NewContext(), data, DeserializeOptions{Filename: "in.spv"})
		assert.ErrorContains(t, err, "in.spv")
		assert.ErrorContains(t, err, want)
	}
}

func TestEncodingFaultsComeFirst(t *testing.T) {
	good := smallShader(t)
	add := firstOffset(t, good, spv.OpIAdd)
	unknownModel := withWord(good, firstOffset(t, good, spv.OpMemoryModel)+1, 77)
	_, err := Deserialize(ir.NewContext(), unknownModel, DeserializeOptions{})
	require.ErrorContains(t, err, "OpMemoryModel")
	_, err = Deserialize(ir.NewContext(), withWord(unknownModel, add+3, 9999), DeserializeOptions{})
	assert.ErrorContains(t, err, "OpIAdd: id 9999 is outside")
}

func TestVerifierErrorsAreLocated(t *testing.T) {
	good := smallShader(t)
	// The counter's step uses a value that only one side of the selection makes.
	add := firstOffset(t, good, spv.OpIAdd)
	early := withWord(good, add+3, binary.LittleEndian.Uint32(good[4*(firstOffset(t, good, spv.OpLoad)+2):]))
	_, err := Deserialize(ir.NewContext(), early, DeserializeOptions{Filename: "in.spv"})
	assert.Regexp(t, `^in\.spv:0:0: error: word [1-9]\d+, Op\w+: operand #0 does not dominate`, err)
}

func TestByteOrderAndBoundDoNotMatter(t *testing.T) {
	little := smallShader(t)
	big := slices.Clone(little)
	for word := range slices.Chunk(big, 4) {
		slices.Reverse(word)
	}
	var texts []string
	for _, data := range [][]byte{little, big, withWord(little, 3, 1<<32-1)} {
		m, err := Deserialize(ir.NewContext(), data, DeserializeOptions{})
		require.NoError(t, err)
		texts = append(texts, string(asm.Append(nil, m.Operation, asm.PrintOptions{})))
		assert.Equal(t, texts[0], texts[len(texts)-1])
		assert.NoError(t, CheckRoundTrip(ir.NewContext(), data, DeserializeOptions{}))
	}
}

func TestDifferenceIsShown(t *testing.T) {
	good := smallShader(t)
	add := firstOffset(t, good, spv.OpIAdd)
	changed := withWord(good, add, 5<<16|uint32(spv.OpISub))
	err := compareBinaries(ir.NewContext(), good, changed, DeserializeOptions{Filename: "in.spv"})
	require.ErrorContains(t, err, "an instruction changed")
	notes := notesOf(err)
	require.Len(t, notes, 2)
	assert.Regexp(t, `^before, at word \d+: %\d+ = OpIAdd `, notes[0])
	assert.Regexp(t, `^after, at word \d+: %\d+ = OpISub `, notes[1])
}

func TestEveryTruncationFailsOrIsValid(t *testing.T) {
	good := smallShader(t)
	for size := range len(good) {
		m, err := Deserialize(ir.NewContext(), good[:size], DeserializeOptions{Filename: "in.spv"})
		if err != nil {
			assert.Regexp(t, `^in\.spv.*word \d+`, err.Error(), "%d bytes", size)
		} else {
			assert.NoError(t, ir.Verify(m.Operation), "%d bytes", size)
		}
	}
}

// survive takes any bytes as far round as they go. What can be read must give text that can be parsed.
func survive(t *testing.T, data []byte, opts DeserializeOptions) {
	ctx := ir.NewContext()
	ctx.Threads, opts.Filename = 1, "in.spv"
	m, err := Deserialize(ctx, data, opts)
	if err != nil {
		require.Regexp(t, `^in\.spv.*word \d+`, err.Error())
		return
	}
	again, err := reparse(m, opts)
	require.NoError(t, err, "%s", asm.Append(nil, m.Operation, asm.PrintOptions{Verified: true}))
	if written, err := Serialize(nil, again, Options{}); err == nil {
		_, err = spv.Decode(written)
		require.NoError(t, err)
	}
}

func TestNoChangedWordPanics(t *testing.T) {
	good := smallShader(t)
	for offset := range len(good) / 4 {
		word := binary.LittleEndian.Uint32(good[4*offset:])
		for _, other := range []uint32{0, 2, word - 1, word + 1, word + 7, 1<<32 - 1} {
			survive(t, withWord(good, offset, other), DeserializeOptions{Lossless: other%2 == 0})
		}
	}
}

func FuzzDeserialize(f *testing.F) {
	f.Add(smallShader(f), false, false, false)
	f.Add(smallShader(f), false, true, true)
	f.Fuzz(func(t *testing.T, data []byte, strict, lossless, unstructured bool) {
		survive(t, data, DeserializeOptions{Strict: strict, Lossless: lossless, Unstructured: unstructured})
	})
}
