package spv

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func binaryOf(fill func(s *Section)) []byte {
	var s Section
	fill(&s)
	return AppendModule(nil, Header{Major: 1, Minor: 3, Bound: 100}, s)
}

func sample() []byte {
	return binaryOf(func(s *Section) {
		s.Add(OpExtInstImport, AppendString([]uint32{1}, "OpenCL.std")...)
		s.Add(OpDecorate, append(AppendString([]uint32{9, 41}, "main"), 1)...)
		s.Add(OpTypeInt, 2, 64, 0)
		s.Add(OpConstant, 2, 3, 1, 1)
		s.Add(OpSpecConstantOp, 2, 4, uint32(OpCompositeExtract), 3, 0)
		s.Add(OpCopyMemory, 5, 6, 2|8, 16, 3, 1)
		s.Add(OpExtInst, 2, 7, 1, 171, 3, 5, 4)
		s.Add(OpSwitch, 7, 10, 5, 1, 11)
		s.Add(OpSwitch, 8, 10, 5, 11, 6, 12)
		s.Add(OpDecorate, 9, 99999, 0)
		s.Add(65000, 0, 7)
	})
}

func TestDecodeTypesOperandsInEitherByteOrder(t *testing.T) {
	swapped := sample()
	for word := range slices.Chunk(swapped, 4) {
		slices.Reverse(word)
	}
	for _, data := range [][]byte{sample(), swapped} {
		m, err := Decode(data)
		require.NoError(t, err)
		assert.Equal(t, Header{Major: 1, Minor: 3, Bound: 100}, m.Header)
		var lines []string
		for _, in := range m.Instructions {
			lines = append(lines, in.String())
		}
		assert.Equal(t, []string{
			`%1 = OpExtInstImport "OpenCL.std"`,
			`OpDecorate %9 LinkageAttributes "main" Import`,
			`%2 = OpTypeInt 64 0`,
			`%3 = OpConstant %2 4294967297`,
			`%4 = OpSpecConstantOp %2 CompositeExtract %3 0`,
			`OpCopyMemory %5 %6 Aligned|MakePointerAvailable 16 %3 Volatile`,
			`%7 = OpExtInst %2 %1 vloadn %3 %5 4`,
			`OpSwitch %7 %10 4294967301 %11`,
			`OpSwitch %8 %10 5 %11 6 %12`,
			`OpDecorate %9 99999 0`,
			`opcode 65000 0 7`,
		}, lines)
	}
}

func TestDecodeErrors(t *testing.T) {
	raw := func(words ...uint32) []byte { return binaryOf(func(s *Section) { s.Words = words }) }
	one := func(op Op, operands ...uint32) []byte { return binaryOf(func(s *Section) { s.Add(op, operands...) }) }
	for want, data := range map[string][]byte{
		"word 1: SPIR-V binary module must contain integral number of 32-bit words": make([]byte, 5),
		"word 2: SPIR-V binary module must have a 5-word header":                    make([]byte, 8),
		"word 0: incorrect magic number":                                            make([]byte, 20),
		"word 6, OpLoad: word count cannot be zero":                                 raw(1<<16, 61),
		"word 5, OpLoad: insufficient words for the last instruction":               raw(4<<16|61, 1),
		"word 5, OpLoad: ends before its operand 'Pointer'":                         one(OpLoad, 1, 2),
		"word 5, OpLoad: ends before its LiteralInteger operand":                    one(OpLoad, 1, 2, 3, 2),
		"word 5, OpReturn: has 2 words after its last operand":                      one(OpReturn, 1, 2),
		"word 5, OpLabel: id 100 is outside the module's bound of 100":              one(OpLabel, 100),
		"word 5, OpExtension: has a string with no end":                             one(OpExtension, 0x61616161),
		"word 5, OpSwitch: ends within a case":                                      one(OpSwitch, 1, 2, 3),
		"word 5, OpSpecConstantOp: cannot wrap opcode 52":                           one(OpSpecConstantOp, 1, 2, 52),
	} {
		_, err := Decode(data)
		assert.EqualError(t, err, want)
	}
}

func TestGrammarLookups(t *testing.T) {
	assert.Equal(t, uint32(OpSDot), Core().Lookup("OpSDotKHR").Opcode)
	assert.Nil(t, Core().Lookup("OpNothing"))
	assert.Equal(t, ClassTypeDeclaration, OpTypeImage.Def().Class)
	assert.Equal(t, "PhysicalStorageBuffer", KindStorageClass.Lookup("PhysicalStorageBufferEXT").Name)
	assert.Equal(t, "FMax", ExtendedSet("GLSL.std.450").Instruction(40).Name)
	assert.Equal(t, "Kernel", ExtendedSet("NonSemantic.ClspvReflection.5").Instruction(1).Name)
	assert.Equal(t, "NonSemantic.Shader.DebugInfo.100", ExtendedSet("NonSemantic.Shader.DebugInfo.100").Name)
	assert.Nil(t, ExtendedSet("GLSL.std.4500"))
	for _, set := range append([]Set{*Core()}, ExtendedSets()...) {
		for i := range set.Instructions {
			def := &set.Instructions[i]
			require.Same(t, def, set.Instruction(def.Opcode), def.Name)
			require.Same(t, def, set.Lookup(def.Name), def.Name)
		}
	}
}

func TestStringsRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := strings.ReplaceAll(rapid.String().Draw(t, "text"), "\x00", "")
		m, err := Decode(binaryOf(func(s *Section) { s.Add(OpExtension, AppendString(nil, text)...) }))
		require.NoError(t, err)
		assert.Equal(t, text, m.Instructions[0].Operands[0].Text())
	})
}

func TestEndRefusesALongInstruction(t *testing.T) {
	var s Section
	require.True(t, s.End(s.Begin(OpTypeStruct, make([]uint32, MaxWords-1)...)))
	assert.False(t, s.End(s.Begin(OpTypeStruct, make([]uint32, MaxWords)...)))
	assert.Len(t, s.Words, MaxWords)
	assert.Equal(t, uint32(0xFFFF001E), s.Words[0])
}

func TestEncodingDoesNotAllocate(t *testing.T) {
	s := Section{Words: make([]uint32, 0, 64)}
	assert.Zero(t, testing.AllocsPerRun(10, func() {
		s.Words = s.Words[:0]
		s.Add(OpIAdd, 1, 2, 3, 4)
		start := s.Begin(OpName, 2)
		s.Words = AppendString(s.Words, "total")
		s.End(start)
	}))
}

func FuzzDecode(f *testing.F) {
	f.Add(sample())
	f.Fuzz(func(t *testing.T, data []byte) {
		m, err := Decode(data)
		if err != nil {
			require.IsType(t, &Error{}, err)
			return
		}
		words := headerWords
		for _, in := range m.Instructions {
			require.Equal(t, words, in.Offset, in.String())
			words += 1 + int(min(in.Type, 1)+min(in.Result, 1))
			for _, o := range in.Operands {
				words += len(o.Words)
			}
		}
		require.Equal(t, len(data)/4, words)
	})
}
