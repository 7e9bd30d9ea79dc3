package equiv

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/targets/spirv/internal/spvtest"
)

func decode(t testing.TB, text string) *spv.Module {
	m, err := spv.Decode(spvtest.Assemble(t, 5, text))
	require.NoError(t, err)
	return m
}

const shader = `
Capability 1; Capability 5347; MemoryModel 5348 1
EntryPoint 5 %main "main" %x %y; ExecutionMode %main 17 1 2 3
String %file "a.comp"; Source 2 450 %file; Name %x "x"; MemberName %node 0 "next"
Decorate %x 0; Decorate %y 0; Decorate %spec 1 7; MemberDecorate %node 0 35 0
TypeVoid %void; TypeFunction %fn %void; TypeBool %bool; TypeInt %int 32 1; TypePointer %ptr 6 %int
TypeForwardPointer %link 5349; TypeStruct %node %link; TypePointer %link 5349 %node; TypePointer %root 6 %link
Constant %int %zero 0; Constant %int %one 1; SpecConstant %int %spec 9
Variable %ptr %x 6; Variable %ptr %y 6; Variable %root %unused 6
Function %void %main 0 %fn
Label %entry; Line %file 3 1; Load %int %n %x; NoLine; Branch %head
Label %head; Phi %int %i %zero %entry %next %latch; Phi %int %j %one %entry %i %latch
LoopMerge %done %latch 1; Branch %test
Label %test; SLessThan %bool %more %i %n; BranchConditional %more %latch %done
Label %latch; ISub %int %next %i %one; Branch %head
Label %done; Store %y %j; Return
FunctionEnd`

// edited replaces each first of two texts in the shader by the second.
func edited(t *testing.T, pairs ...string) *spv.Module {
	text := shader
	for pair := range slices.Chunk(pairs, 2) {
		require.Contains(t, text, pair[0])
		text = strings.Replace(text, pair[0], pair[1], 1)
	}
	return decode(t, text)
}

func TestSamePrograms(t *testing.T) {
	for name, edits := range map[string][]string{
		"ids":             {"Capability 1;", `Name %done "z"; Name %y "y"; Capability 1;`},
		"order":           {"Capability 1; Capability 5347", "Capability 5347; Capability 1; Capability 1"},
		"variables":       {"Variable %ptr %x 6; Variable %ptr %y 6", "Variable %ptr %y 6; Variable %ptr %x 6"},
		"unused":          {"TypeBool", "TypeFloat %f 32; Constant %f %half 0x3F000000; Undef %f %u; TypeBool"},
		"repeated":        {"SpecConstant %int", "Constant %int %uno 1; SpecConstant %int", "%i %one", "%i %uno"},
		"null":            {"Constant %int %zero 0", "ConstantNull %int %zero"},
		"group":           {"Decorate %x 0; Decorate %y 0", "Decorate %g 0; DecorationGroup %g; GroupDecorate %g %x %y"},
		"split block":     {"Store", "Branch %rest; Label %rest; Store"},
		"trivial phi":     {"Store %y %j", "Phi %int %k %j %test; Store %y %k"},
		"dead block":      {"Label %done", "Label %dead; Store %x %one; Unreachable; Label %done"},
		"debug":           {"Line %file 3 1;", "", `"next"`, `"other"`, "Source 2 450 %file;", ""},
		"forwarding edge": {"%next %latch", "%next %on", "%i %latch", "%i %on", "%one; Branch", "%one; Branch %on; Label %on; Branch"},
	} {
		a, b := decode(t, shader), edited(t, edits...)
		assert.Nil(t, Compare(a, b, false), name)
		assert.Nil(t, Compare(b, a, false), name)
	}
}

func TestDifferences(t *testing.T) {
	for _, c := range []struct {
		old, new string
		debug    bool
		want     spv.Op
		reason   string
	}{
		{"Capability 5347;", "", false, spv.OpCapability, "lost"},
		{"17 1 2 3", "17 1 2 4", false, spv.OpExecutionMode, "changed"},
		{"Decorate %y 0;", "", false, spv.OpDecorate, "lost"},
		{"35 0", "35 8", false, spv.OpMemberDecorate, "changed"},
		{"%spec 9", "%spec 8", false, spv.OpSpecConstant, "changed"},
		{"Variable %root %unused 6", "", false, spv.OpVariable, "lost"},
		{"%int 32 1", "%int 32 0", false, spv.OpTypeInt, "changed"},
		{"ISub", "IAdd", false, spv.OpISub, "changed"},
		{"%next %i %one", "%next %one %i", false, spv.OpISub, "something else"},
		{"Store %y", "Store %x", false, spv.OpStore, "something else"},
		{"%done %latch 1", "%done %latch 2", false, spv.OpLoopMerge, "changed"},
		{"%more %latch %done", "%more %done %latch", false, spv.OpBranchConditional, "another place"},
		{"%entry %i %latch", "%entry %next %latch", false, spv.OpPhi, "something else"},
		{"Function %void %main 0 %fn\nLabel %entry;", "Function %void %main 0 %fn\n", false, spv.OpLoad, "label"},
		{"Branch %test", "", false, spv.OpSLessThan, "changed"},
		{`"next"`, `"other"`, true, spv.OpMemberName, "changed"},
		{"%file 3 1", "%file 4 1", true, spv.OpLoad, "line"},
		{`"a.comp"`, `"b.comp"`, true, spv.OpString, "changed"},
	} {
		a, b := decode(t, shader), edited(t, c.old, c.new)
		if d := Compare(a, b, c.debug); assert.NotNil(t, d, c.old) {
			assert.Equal(t, c.want.String(), d.A.Op.String(), c.old)
			assert.Contains(t, d.Reason, c.reason, c.old)
		}
		assert.NotNil(t, Compare(b, a, c.debug), c.old)
	}
}

func TestVersionCounts(t *testing.T) {
	a, b := decode(t, shader), decode(t, shader)
	b.Minor++
	assert.Equal(t, &Difference{Reason: "version 1.5 became 1.6"}, Compare(a, b, false))
}

func TestEveryOperandCounts(t *testing.T) {
	a, b := decode(t, shader), decode(t, shader)
	for _, in := range b.Instructions {
		if in.Op == spv.OpTypeForwardPointer {
			continue // it says nothing that the pointer type does not
		}
		for i, o := range in.Operands {
			o.Words[0] ^= 1
			assert.NotNil(t, Compare(a, b, true), "operand %d of %v", i, &in)
			o.Words[0] ^= 1
		}
	}
}

func FuzzCompare(f *testing.F) {
	f.Add(spvtest.Assemble(f, 5, shader))
	original := decode(f, shader)
	f.Fuzz(func(t *testing.T, data []byte) {
		if m, err := spv.Decode(data); err == nil {
			assert.Equal(t, Compare(original, m, true) == nil, Compare(m, original, true) == nil)
		}
	})
}
