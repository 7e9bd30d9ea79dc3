package bitcode

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/goir-dev/goir/internal/bitstream"
	"github.com/goir-dev/goir/internal/llvmtool"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lltext"
)

// records is the content of a block, each record with its code first.
type records [][]uint64

func textRecord(code uint64, text string) []uint64 { return appendText([]uint64{code}, text) }

// handmade is a module in forms that no writer has today. Its types are i32, void, ptr and void(ptr). Its values are a
// function, which has the first attribute list if there is one, an i32 variable, and the i32 constants 7, 3 and 2.
type handmade struct{ groups, lists, metadata records }

func (h handmade) bytes() string {
	var w bitstream.Writer
	put := func(list records) {
		for _, record := range list {
			w.Record(record[0], record[1:]...)
		}
	}
	block := func(id uint64, list records) {
		if len(list) > 0 {
			w.Begin(bitstream.NewBlock(id))
			put(list)
			w.End()
		}
	}
	w.Fixed(magic, 32)
	w.Begin(bitstream.NewBlock(blockModule))
	put(records{{moduleFormat, 1}})
	block(blockTypes, records{{typeCount, 4}, {typeInt, 32}, {typeVoid}, {typePointer, 0}, {typeFunc, 0, 1, 2}})
	block(blockAttrGroups, h.groups)
	block(blockAttrLists, h.lists)
	put(records{
		{moduleFunction, 3, 0, 1, 0, bit(len(h.lists) > 0), 0, 0, 0},
		{moduleVariable, 0, variableExplicitType, 0, 0, 0, 0},
	})
	block(blockConstants, records{{constSetType, 0}, {constInt, signed(7)}, {constInt, signed(3)}, {constInt, signed(2)}})
	block(blockMetadata, h.metadata)
	w.End()
	return string(w.Bytes())
}

// incidental matches the lines that depend on how a module was read.
var incidental = regexp.MustCompile(`(?m)^(; ModuleID|source_filename|\^\d).*\n| *; preds = .*`)

func essentialLines(text string) []string {
	return strings.Split(strings.TrimSpace(incidental.ReplaceAllString(text, "")), "\n")
}

// readsAsLLVM checks that bitcode gives the text that LLVM gives, and that this has the wanted parts.
func readsAsLLVM(t *testing.T, code string, wanted ...string) {
	t.Helper()
	m, err := Read(ir.NewSource("in.bc", []byte(code)), ReadOptions{})
	require.NoError(t, err)
	text, err := lltext.Append(nil, m, lltext.WriteOptions{})
	require.NoError(t, err)
	for _, part := range wanted {
		assert.True(t, strings.Contains(string(text), part), "no %q in\n%.2000s", part, text)
	}
	want, got := essentialLines(llvmtool.Run(t, code, "llvm-dis")), essentialLines(string(text))
	for i := range min(len(want), len(got)) {
		require.Equal(t, want[i], got[i], "line %d", i+1)
	}
	require.Len(t, got, len(want))
}

// listed returns a module that has the strings "a" and "b" as references 1 and 2, a file as 3, the given records from
// 4 on, and a list that holds the last of them.
func listed(nodes ...[]uint64) handmade {
	all := append(records{textRecord(mdOldString, "a"), textRecord(mdOldString, "b"), {mdFile, 0, 1, 2}}, nodes...)
	return handmade{metadata: append(all, textRecord(mdName, "list"), []uint64{mdNamedNodes, uint64(len(all) - 1)})}
}

func TestOldMetadataRecords(t *testing.T) {
	const minusTwo = 3 // rotated
	integer := []uint64{mdBasicType, 0, 0x24, 1, 32, 0, 5}
	for want, module := range map[string]handmade{
		`!DIBasicType(name: "a", size: 32, encoding: DW_ATE_signed)`: listed(integer),
		`!DISubrange(count: 5, lowerBound: -2)`:                      listed([]uint64{mdSubrange, 0, 5, minusTwo}),
		`!DISubrange(count: 7, lowerBound: 0)`: listed(
			[]uint64{mdValue, 0, 2}, []uint64{mdSubrange, 2, 4, 0}),
		`!DIEnumerator(name: "a", value: -2)`:                       listed([]uint64{mdEnumerator, 0, minusTwo, 1}),
		`!DINamespace(name: "b", scope: null, exportSymbols: true)`: listed([]uint64{mdNamespace, 2, 0, 3, 2, 9}),
		`!DIModule(scope: null, name: "a", includePath: "b")`:       listed([]uint64{mdModule, 0, 0, 1, 0, 2, 0}),
		`!DIStringType(name: "a", size: 80, align: 8)`: listed(
			[]uint64{mdStringType, 0, 0x12, 1, 0, 0, 80, 8, 0}),
		`!DITemplateValueParameter(name: "a", value: i32 7)`: listed(
			[]uint64{mdValue, 0, 2}, []uint64{mdTemplateValue, 0, 0x30, 1, 0, 4}),
		`!DIImportedEntity(tag: DW_TAG_imported_module, name: "a", scope: !1)`: listed(
			[]uint64{mdImportedEntity, 0, 0x3A, 3, 0, 9, 1}),
		`baseType: !1, size: 64, offset: 8, dwarfAddressSpace: 0)`: listed(
			integer, []uint64{mdDerivedType, 0, 0x0F, 0, 0, 0, 0, 4, 64, 0, 8, 0, 0, 1}),
		`3, spFlags: DISPFlagVirtual | DISPFlagLocalToUnit | DISPFlagOptimized | DISPFlagMainSubprogram)`: listed(
			[]uint64{mdSubprogram, 2, 3, 1, 2, 3, 5, 0, 1, 0, 6, 0, 1, 3, flagOldMain, 1, 0, 0, 0, 0}),
		`(DW_OP_plus_uconst, 4, DW_OP_constu, 2, DW_OP_minus, DW_OP_deref, DW_OP_LLVM_fragment, 0, 8)}`: listed(
			[]uint64{mdExpression, 0, opDeref, opPlus, 4, opMinus, 2, opBitPiece, 0, 8}, []uint64{mdTuple, 4}),
		`expr: !DIExpression(DW_OP_constu, 7, DW_OP_stack_value))`: listed(
			integer, []uint64{mdValue, 0, 2}, []uint64{mdGlobalVariable, 1, 0, 1, 0, 3, 1, 4, 0, 1, 5, 0}),
		// The type with the identifier "b" comes after its users.
		"!2 = !{null, !3}\n!3 = !DICompositeType(": listed(
			[]uint64{mdTuple, 0, 2}, []uint64{mdSubroutineType, 0, 0, 4},
			[]uint64{mdDerivedType, 0, 0x26, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0},
			[]uint64{mdCompositeType, 0, 0x13, 1, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0, 0, 0, 2}, []uint64{mdTuple, 5, 6}),
		`!0 = !{i32 7, null}`: listed([]uint64{mdOldTuple, 0, 2, 1, 0}),
	} {
		t.Run(want, func(t *testing.T) { readsAsLLVM(t, module.bytes(), want) })
	}
}

func TestOldVariableNamesItsGlobal(t *testing.T) {
	readsAsLLVM(t, handmade{metadata: records{
		textRecord(mdOldString, "a"), {mdBasicType, 0, 0x24, 1, 32, 0, 5}, {mdValue, 2, 1},
		{mdGlobalVariable, 1, 0, 1, 0, 0, 0, 2, 0, 1, 3, 0},
		// Without its version, debug information is stripped.
		textRecord(mdOldString, "Debug Info Version"), {mdValue, 0, 3}, {mdValue, 0, 4}, {mdTuple, 7, 5, 6},
		textRecord(mdName, "llvm.module.flags"), {mdNamedNodes, 7},
	}}.bytes(), "@0 = external global i32, !dbg !0", "!0 = distinct !DIGlobalVariableExpression(var: !1,")
}

func TestForwardReferences(t *testing.T) {
	for want, module := range map[string]handmade{
		"!0 = !{!1}\n!1 = !{!0, !\"a\"}": listed([]uint64{mdTuple, 5, 1}, []uint64{mdTuple, 4}),
		"!0 = distinct !{!0}":            listed([]uint64{mdTuple, 4}),
		"!0 = !{!1}\n!1 = distinct !{i32 7, !\"c\", !0}": listed(
			[]uint64{mdDistinctTuple, 5, 6, 7}, []uint64{mdValue, 0, 2}, textRecord(mdOldString, "c"), []uint64{mdTuple, 4}),
		// Two nodes turn out to be the same.
		"!0 = !{!1, !1}": listed([]uint64{mdTuple, 6}, []uint64{mdTuple, 7}, []uint64{mdTuple, 1}, []uint64{mdTuple, 1},
			[]uint64{mdTuple, 4, 5}),
	} {
		t.Run(want, func(t *testing.T) { readsAsLLVM(t, module.bytes(), want) })
	}
}

// attributed returns a module whose function has one group of attributes.
func attributed(slot uint64, attrs ...uint64) handmade {
	return handmade{groups: records{append([]uint64{codeAttrGroup, 1, slot}, attrs...)}, lists: records{{codeAttrList, 1}}}
}

func TestOldAttributes(t *testing.T) {
	const readOnly, writeOnly, uwtable, memory, dereferenceable, nonNull = 21, 52, 33, 86, 41, 39
	for want, module := range map[string]handmade{
		"{ memory(argmem: read) }": attributed(functionAttrSlot, attrFlag, attrArgMemOnly, attrFlag, readOnly),
		"{ memory(argmem: write, inaccessiblemem: write) }": attributed(functionAttrSlot,
			attrFlag, writeOnly, attrFlag, attrInaccessibleOrArgMemory),
		"{ uwtable }":                         attributed(functionAttrSlot, attrFlag, uwtable),
		"{ memory(read, argmem: readwrite, ":  attributed(functionAttrSlot, attrInt, memory, 0b01_01_11),
		"(ptr readonly captures(none))":       attributed(1, attrFlag, attrNoCapture, attrFlag, readOnly),
		"(ptr nonnull)":                       attributed(1, attrInt, dereferenceable, 0, attrFlag, nonNull),
		"(ptr noalias align 16 captures(non":  {lists: records{{codeAttrMasks, 1, 1<<6 | 16<<16 | 1<<32}}},
		"{ nounwind memory(none) alignstack=": {lists: records{{codeAttrMasks, functionAttrSlot, 1<<5 | 1<<9 | 4<<37}}},
	} {
		t.Run(want, func(t *testing.T) { readsAsLLVM(t, module.bytes(), want) })
	}
}

func TestEmptyFieldsOfALaterLLVMAreAccepted(t *testing.T) {
	_, err := Read(ir.NewSource("in.bc", []byte(listed([]uint64{mdNamespace, 0, 0, 1, 0}).bytes())), ReadOptions{})
	assert.NoError(t, err)
}

func TestMalformedMetadataAndAttributes(t *testing.T) {
	for want, module := range map[string]handmade{
		"there is no metadata 98":                             listed([]uint64{mdTuple, 99}),
		"there is no metadata 97":                             listed([]uint64{mdDistinctTuple, 98}),
		"metadata 3 is no node":                               listed(textRecord(mdOldString, "c")),
		"a metadata record has code 70":                       listed([]uint64{70, 0}),
		"a DIFile has only 2 operands":                        listed([]uint64{mdFile, 0, 1}),
		"the field filename holds metadata 2":                 listed([]uint64{mdFile, 0, 3, 1}),
		"a DINamespace has fields that LLVM 22 does not know": listed([]uint64{mdNamespace, 0, 0, 1, 1}),
		"a DIExpression has revision 4":                       listed([]uint64{mdExpression, 8}),
		"an integer in debug information has 4294967296 bits": listed([]uint64{mdEnumerator, 4, 1 << 32, 1, 0}),
		"a DIArgList holds metadata 0, which is no value":     listed([]uint64{mdArgList, 0}),
		"a node holds a function's local value":               listed([]uint64{mdArgList}, []uint64{mdTuple, 4}),
		"the strings of the metadata have too few lengths":    listed([]uint64{mdStrings, 1 << 40, 0}),
		`the named metadata "x" has no list of nodes`:         {metadata: records{textRecord(mdName, "x")}},
		"there is no metadata kind 5":                         {metadata: records{{mdTuple}, {mdGlobalAttachment, 1, 5, 0}}},
		"value 2 cannot have metadata":                        {metadata: records{{mdTuple}, {mdGlobalAttachment, 2, 0, 0}}},
		"attribute 200 is not known":                          attributed(1, attrFlag, 200),
		"the attribute align has 3, which is no alignment":    attributed(1, attrInt, 1, 3),
		"the attribute align cannot have form 0":              attributed(1, attrFlag, 1),
		"an attribute group ends within an attribute":         attributed(1, attrInt, 1),
		"an attribute group ends within a string":             attributed(1, attrKey, 'a'),
		"parameter 1073741824 has attributes":                 attributed(1<<30, attrFlag, 39),
		"there is no attribute group 4":                       {lists: records{{codeAttrList, 4}}},
	} {
		_, err := Read(ir.NewSource("in.bc", []byte(module.bytes())), ReadOptions{})
		assert.ErrorContains(t, err, want)
	}
}

// FuzzMetadataRecords reaches what changing the bits of a file seldom does. In its input, each record is a code, a
// length and a byte for each operand.
func FuzzMetadataRecords(f *testing.F) {
	for code := range byte(len(shapesByCode)) {
		if shape := shapeOf(uint64(code)); shape != nil {
			for _, length := range []int{shape.shortest, len(shape.fields) + 1} {
				f.Add(append([]byte{code, byte(length)}, make([]byte, length)...))
			}
		}
	}
	f.Add([]byte{mdTuple, 2, 5, 1, mdValue, 2, 0, 2, mdDistinctTuple, 1, 4, mdOldTuple, 2, 0, 2})
	f.Fuzz(func(t *testing.T, data []byte) {
		var nodes records
		for len(data) >= 2 {
			record, end := []uint64{uint64(data[0])}, min(2+int(data[1]), len(data))
			for _, operand := range data[2:end] {
				record = append(record, uint64(int8(operand)))
			}
			nodes, data = append(nodes, record), data[end:]
		}
		m, err := Read(ir.NewSource("in.bc", []byte(listed(nodes...).bytes())), ReadOptions{Threads: 1})
		if err != nil {
			require.IsType(t, &ir.Diagnostic{}, err)
			return
		}
		_, err = lltext.Append(nil, m, lltext.WriteOptions{})
		require.NoError(t, err)
	})
}
