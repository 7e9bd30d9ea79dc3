package lir

// NodeKind says what sort of node an MDNode is.
type NodeKind uint8

// The kinds of node. A Placeholder comes from Context.Temporary.
const (
	Tuple NodeKind = iota
	Placeholder
	DILocation
	DIExpression
	DIAssignID
	GenericDINode
	DISubrange
	DIGenericSubrange
	DIEnumerator
	DIBasicType
	DIFixedPointType
	DIStringType
	DIDerivedType
	DISubrangeType
	DICompositeType
	DISubroutineType
	DIFile
	DICompileUnit
	DISubprogram
	DILexicalBlock
	DILexicalBlockFile
	DINamespace
	DICommonBlock
	DIModule
	DITemplateTypeParameter
	DITemplateValueParameter
	DIGlobalVariable
	DIGlobalVariableExpression
	DILocalVariable
	DILabel
	DIObjCProperty
	DIImportedEntity
	DIMacro
	DIMacroFile
	NumNodeKinds
)

const (
	always, ifSet = true, false

	tagStringType    = 0x12
	tagBaseType      = 0x24
	tagTemplateValue = 0x30
)

// nodeSpecs describes each kind. Operands have LLVM's slots, since nodes are
// numbered in that order; the few constants that LLVM keeps elsewhere come last.
var nodeSpecs = [NumNodeKinds]struct {
	name                 string
	numOperands, numInts int
	fields               []FieldSpec
}{
	DILocation: {"DILocation", 2, 5, []FieldSpec{
		{FieldLine, FormUint, 0, always, 0},
		{FieldColumn, FormUint, 1, ifSet, 0},
		{FieldScope, FormNode, 0, always, 0},
		{FieldInlinedAt, FormNode, 1, ifSet, 0},
		{FieldIsImplicitCode, FormBool, 2, ifSet, 0},
		{FieldAtomGroup, FormUint, 3, ifSet, 0},
		{FieldAtomRank, FormUint, 4, ifSet, 0},
	}},
	DIExpression: {"DIExpression", 0, 0, nil},
	DIAssignID:   {"DIAssignID", 0, 0, nil},
	GenericDINode: {"GenericDINode", 1, 1, []FieldSpec{
		{FieldTag, FormTag, 0, always, 0},
		{FieldHeader, FormString, 0, ifSet, 0},
	}},
	DISubrange: {"DISubrange", 4, 0, []FieldSpec{
		{FieldCount, FormBound, 0, ifSet, 0},
		{FieldLowerBound, FormBound, 1, ifSet, 0},
		{FieldUpperBound, FormBound, 2, ifSet, 0},
		{FieldStride, FormBound, 3, ifSet, 0},
	}},
	DIGenericSubrange: {"DIGenericSubrange", 4, 0, []FieldSpec{
		{FieldCount, FormNode, 0, ifSet, 0},
		{FieldLowerBound, FormNode, 1, ifSet, 0},
		{FieldUpperBound, FormNode, 2, ifSet, 0},
		{FieldStride, FormNode, 3, ifSet, 0},
	}},
	DIEnumerator: {"DIEnumerator", 2, 1, []FieldSpec{
		{FieldName, FormString, 0, always, 0},
		{FieldValue, FormWideInt, 1, always, 0},
		{FieldIsUnsigned, FormBool, 0, ifSet, 0},
	}},
	DIBasicType: {"DIBasicType", 4, 6, []FieldSpec{
		{FieldTag, FormTag, 0, ifSet, tagBaseType},
		{FieldName, FormString, 2, ifSet, 0},
		{FieldSize, FormSize, 3, ifSet, 0},
		{FieldAlign, FormUint, 1, ifSet, 0},
		{FieldDataSize, FormUint, 2, ifSet, 0},
		{FieldEncoding, FormEncoding, 3, ifSet, 0},
		{FieldNumExtraInhabitants, FormUint, 4, ifSet, 0},
		{FieldFlags, FormFlags, 5, ifSet, 0},
	}},
	DIFixedPointType: {"DIFixedPointType", 7, 6, []FieldSpec{
		{FieldTag, FormTag, 0, ifSet, tagBaseType},
		{FieldName, FormString, 2, ifSet, 0},
		{FieldSize, FormSize, 3, ifSet, 0},
		{FieldAlign, FormUint, 1, ifSet, 0},
		{FieldEncoding, FormEncoding, 2, ifSet, 0},
		{FieldFlags, FormFlags, 3, ifSet, 0},
		{FieldKind, FormFixedPointKind, 4, always, 0},
		{FieldFactor, FormInt, 5, ifSet, 0},
		{FieldNumerator, FormWideInt, 5, ifSet, 0},
		{FieldDenominator, FormWideInt, 6, ifSet, 0},
	}},
	DIStringType: {"DIStringType", 8, 3, []FieldSpec{
		{FieldTag, FormTag, 0, ifSet, tagStringType},
		{FieldName, FormString, 2, ifSet, 0},
		{FieldStringLength, FormNode, 5, ifSet, 0},
		{FieldStringLengthExpression, FormNode, 6, ifSet, 0},
		{FieldStringLocationExpression, FormNode, 7, ifSet, 0},
		{FieldSize, FormSize, 3, ifSet, 0},
		{FieldAlign, FormUint, 1, ifSet, 0},
		{FieldEncoding, FormEncoding, 2, ifSet, 0},
	}},
	DIDerivedType: {"DIDerivedType", 9, 9, []FieldSpec{
		{FieldTag, FormTag, 0, always, 0},
		{FieldName, FormString, 2, ifSet, 0},
		{FieldScope, FormNode, 1, ifSet, 0},
		{FieldFile, FormNode, 0, ifSet, 0},
		{FieldLine, FormUint, 1, ifSet, 0},
		{FieldBaseType, FormNode, 5, always, 0},
		{FieldSize, FormSize, 3, ifSet, 0},
		{FieldAlign, FormUint, 2, ifSet, 0},
		{FieldOffset, FormSize, 4, ifSet, 0},
		{FieldFlags, FormFlags, 3, ifSet, 0},
		{FieldExtraData, FormNode, 6, ifSet, 0},
		{FieldDWARFAddressSpace, FormOptional, 8, ifSet, 0},
		{FieldAnnotations, FormNode, 7, ifSet, 0},
		{FieldPtrAuthKey, FormUint, 4, ifSet, 0},
		{FieldPtrAuthIsAddressDiscriminated, FormBool, 5, ifSet, 0},
		{FieldPtrAuthExtraDiscriminator, FormUint, 6, ifSet, 0},
		{FieldPtrAuthIsaPointer, FormBool, 7, ifSet, 0},
		{FieldPtrAuthAuthenticatesNullValues, FormBool, 8, ifSet, 0},
	}},
	DISubrangeType: {"DISubrangeType", 10, 3, []FieldSpec{
		{FieldName, FormString, 2, ifSet, 0},
		{FieldScope, FormNode, 1, ifSet, 0},
		{FieldFile, FormNode, 0, ifSet, 0},
		{FieldLine, FormUint, 0, ifSet, 0},
		{FieldSize, FormSize, 3, ifSet, 0},
		{FieldAlign, FormUint, 1, ifSet, 0},
		{FieldFlags, FormFlags, 2, ifSet, 0},
		{FieldBaseType, FormNode, 5, always, 0},
		{FieldLowerBound, FormNode, 6, ifSet, 0},
		{FieldUpperBound, FormNode, 7, ifSet, 0},
		{FieldStride, FormNode, 8, ifSet, 0},
		{FieldBias, FormNode, 9, ifSet, 0},
	}},
	DICompositeType: {"DICompositeType", 19, 6, []FieldSpec{
		{FieldTag, FormTag, 0, always, 0},
		{FieldName, FormString, 2, ifSet, 0},
		{FieldScope, FormNode, 1, ifSet, 0},
		{FieldFile, FormNode, 0, ifSet, 0},
		{FieldLine, FormUint, 1, ifSet, 0},
		{FieldBaseType, FormNode, 5, ifSet, 0},
		{FieldSize, FormSize, 3, ifSet, 0},
		{FieldAlign, FormUint, 2, ifSet, 0},
		{FieldOffset, FormSize, 4, ifSet, 0},
		{FieldNumExtraInhabitants, FormUint, 3, ifSet, 0},
		{FieldFlags, FormFlags, 4, ifSet, 0},
		{FieldElements, FormNode, 6, ifSet, 0},
		{FieldRuntimeLang, FormLanguage, 5, ifSet, 0},
		{FieldVTableHolder, FormNode, 7, ifSet, 0},
		{FieldTemplateParams, FormNode, 8, ifSet, 0},
		{FieldIdentifier, FormString, 9, ifSet, 0},
		{FieldDiscriminator, FormNode, 10, ifSet, 0},
		{FieldDataLocation, FormNode, 11, ifSet, 0},
		{FieldAssociated, FormNode, 12, ifSet, 0},
		{FieldAllocated, FormNode, 13, ifSet, 0},
		{FieldRank, FormBound, 14, ifSet, 0},
		{FieldAnnotations, FormNode, 15, ifSet, 0},
		{FieldSpecification, FormNode, 16, ifSet, 0},
		{FieldEnumKind, FormEnumKind, 18, ifSet, 0},
		{FieldBitStride, FormBound, 17, ifSet, 0},
	}},
	DISubroutineType: {"DISubroutineType", 6, 2, []FieldSpec{
		{FieldFlags, FormFlags, 0, ifSet, 0},
		{FieldCC, FormCallingConv, 1, ifSet, 0},
		{FieldTypes, FormNode, 5, always, 0},
	}},
	DIFile: {"DIFile", 4, 1, []FieldSpec{
		{FieldFilename, FormString, 0, always, 0},
		{FieldDirectory, FormString, 1, always, 0},
		{FieldChecksumKind, FormChecksumKind, 0, ifSet, 0},
		{FieldChecksum, FormString, 2, ifSet, 0},
		{FieldSource, FormString, 3, ifSet, 0},
	}},
	DICompileUnit: {"DICompileUnit", 11, 11, []FieldSpec{
		{FieldLanguage, FormLanguage, 0, always, 0},
		{FieldSourceLanguageName, FormLanguageName, 1, ifSet, 0},
		{FieldSourceLanguageVersion, FormUint, 2, ifSet, 0},
		{FieldFile, FormNode, 0, always, 0},
		{FieldProducer, FormString, 1, ifSet, 0},
		{FieldIsOptimized, FormBool, 3, always, 0},
		{FieldFlags, FormString, 2, ifSet, 0},
		{FieldRuntimeVersion, FormUint, 4, always, 0},
		{FieldSplitDebugFilename, FormString, 3, ifSet, 0},
		{FieldEmissionKind, FormEmissionKind, 5, always, 0},
		{FieldEnums, FormNode, 4, ifSet, 0},
		{FieldRetainedTypes, FormNode, 5, ifSet, 0},
		{FieldGlobals, FormNode, 6, ifSet, 0},
		{FieldImports, FormNode, 7, ifSet, 0},
		{FieldMacros, FormNode, 8, ifSet, 0},
		{FieldDWOID, FormUint, 6, ifSet, 0},
		{FieldSplitDebugInlining, FormBool, 7, ifSet, 1},
		{FieldDebugInfoForProfiling, FormBool, 8, ifSet, 0},
		{FieldNameTableKind, FormNameTableKind, 9, ifSet, 0},
		{FieldRangesBaseAddress, FormBool, 10, ifSet, 0},
		{FieldSysroot, FormString, 9, ifSet, 0},
		{FieldSDK, FormString, 10, ifSet, 0},
	}},
	DISubprogram: {"DISubprogram", 13, 7, []FieldSpec{
		{FieldName, FormString, 2, ifSet, 0},
		{FieldLinkageName, FormString, 3, ifSet, 0},
		{FieldScope, FormNode, 1, always, 0},
		{FieldFile, FormNode, 0, ifSet, 0},
		{FieldLine, FormUint, 0, ifSet, 0},
		{FieldType, FormNode, 4, ifSet, 0},
		{FieldScopeLine, FormUint, 1, ifSet, 0},
		{FieldContainingType, FormNode, 8, ifSet, 0},
		{FieldVirtualIndex, FormUint, 2, ifSet, 0},
		{FieldThisAdjustment, FormInt, 3, ifSet, 0},
		{FieldFlags, FormFlags, 4, ifSet, 0},
		{FieldSPFlags, FormSPFlags, 5, always, 0},
		{FieldUnit, FormNode, 5, ifSet, 0},
		{FieldTemplateParams, FormNode, 9, ifSet, 0},
		{FieldDeclaration, FormNode, 6, ifSet, 0},
		{FieldRetainedNodes, FormNode, 7, ifSet, 0},
		{FieldThrownTypes, FormNode, 10, ifSet, 0},
		{FieldAnnotations, FormNode, 11, ifSet, 0},
		{FieldTargetFuncName, FormString, 12, ifSet, 0},
		{FieldKeyInstructions, FormBool, 6, ifSet, 0},
	}},
	DILexicalBlock: {"DILexicalBlock", 2, 2, []FieldSpec{
		{FieldScope, FormNode, 1, always, 0},
		{FieldFile, FormNode, 0, ifSet, 0},
		{FieldLine, FormUint, 0, ifSet, 0},
		{FieldColumn, FormUint, 1, ifSet, 0},
	}},
	DILexicalBlockFile: {"DILexicalBlockFile", 2, 1, []FieldSpec{
		{FieldScope, FormNode, 1, always, 0},
		{FieldFile, FormNode, 0, ifSet, 0},
		{FieldDiscriminator, FormUint, 0, always, 0},
	}},
	DINamespace: {"DINamespace", 3, 1, []FieldSpec{
		{FieldName, FormString, 2, ifSet, 0},
		{FieldScope, FormNode, 1, always, 0},
		{FieldExportSymbols, FormBool, 0, ifSet, 0},
	}},
	DICommonBlock: {"DICommonBlock", 4, 1, []FieldSpec{
		{FieldScope, FormNode, 0, always, 0},
		{FieldDeclaration, FormNode, 1, always, 0},
		{FieldName, FormString, 2, ifSet, 0},
		{FieldFile, FormNode, 3, ifSet, 0},
		{FieldLine, FormUint, 0, ifSet, 0},
	}},
	DIModule: {"DIModule", 6, 2, []FieldSpec{
		{FieldScope, FormNode, 1, always, 0},
		{FieldName, FormString, 2, ifSet, 0},
		{FieldConfigMacros, FormString, 3, ifSet, 0},
		{FieldIncludePath, FormString, 4, ifSet, 0},
		{FieldAPINotes, FormString, 5, ifSet, 0},
		{FieldFile, FormNode, 0, ifSet, 0},
		{FieldLine, FormUint, 0, ifSet, 0},
		{FieldIsDecl, FormBool, 1, ifSet, 0},
	}},
	DITemplateTypeParameter: {"DITemplateTypeParameter", 2, 1, []FieldSpec{
		{FieldName, FormString, 0, ifSet, 0},
		{FieldType, FormNode, 1, always, 0},
		{FieldDefaulted, FormBool, 0, ifSet, 0},
	}},
	DITemplateValueParameter: {"DITemplateValueParameter", 3, 2, []FieldSpec{
		{FieldTag, FormTag, 0, ifSet, tagTemplateValue},
		{FieldName, FormString, 0, ifSet, 0},
		{FieldType, FormNode, 1, ifSet, 0},
		{FieldDefaulted, FormBool, 1, ifSet, 0},
		{FieldValue, FormNode, 2, always, 0},
	}},
	DIGlobalVariable: {"DIGlobalVariable", 9, 4, []FieldSpec{
		{FieldName, FormString, 1, ifSet, 0},
		{FieldLinkageName, FormString, 5, ifSet, 0},
		{FieldScope, FormNode, 0, always, 0},
		{FieldFile, FormNode, 2, ifSet, 0},
		{FieldLine, FormUint, 0, ifSet, 0},
		{FieldType, FormNode, 3, ifSet, 0},
		{FieldIsLocal, FormBool, 1, always, 0},
		{FieldIsDefinition, FormBool, 2, always, 0},
		{FieldDeclaration, FormNode, 6, ifSet, 0},
		{FieldTemplateParams, FormNode, 7, ifSet, 0},
		{FieldAlign, FormUint, 3, ifSet, 0},
		{FieldAnnotations, FormNode, 8, ifSet, 0},
	}},
	DIGlobalVariableExpression: {"DIGlobalVariableExpression", 2, 0, []FieldSpec{
		{FieldVar, FormNode, 0, ifSet, 0},
		{FieldExpr, FormNode, 1, ifSet, 0},
	}},
	DILocalVariable: {"DILocalVariable", 5, 4, []FieldSpec{
		{FieldName, FormString, 1, ifSet, 0},
		{FieldArg, FormUint, 0, ifSet, 0},
		{FieldScope, FormNode, 0, always, 0},
		{FieldFile, FormNode, 2, ifSet, 0},
		{FieldLine, FormUint, 1, ifSet, 0},
		{FieldType, FormNode, 3, ifSet, 0},
		{FieldFlags, FormFlags, 2, ifSet, 0},
		{FieldAlign, FormUint, 3, ifSet, 0},
		{FieldAnnotations, FormNode, 4, ifSet, 0},
	}},
	DILabel: {"DILabel", 4, 3, []FieldSpec{
		{FieldScope, FormNode, 0, always, 0},
		{FieldName, FormString, 1, ifSet, 0},
		{FieldFile, FormNode, 2, ifSet, 0},
		{FieldLine, FormUint, 0, ifSet, 0},
		{FieldColumn, FormUint, 1, ifSet, 0},
		{FieldIsArtificial, FormBool, 2, ifSet, 0},
		{FieldCoroSuspendIdx, FormOptional, 3, ifSet, 0},
	}},
	DIObjCProperty: {"DIObjCProperty", 5, 2, []FieldSpec{
		{FieldName, FormString, 0, ifSet, 0},
		{FieldFile, FormNode, 1, ifSet, 0},
		{FieldLine, FormUint, 0, ifSet, 0},
		{FieldSetter, FormString, 3, ifSet, 0},
		{FieldGetter, FormString, 2, ifSet, 0},
		{FieldAttributes, FormUint, 1, ifSet, 0},
		{FieldType, FormNode, 4, ifSet, 0},
	}},
	DIImportedEntity: {"DIImportedEntity", 5, 2, []FieldSpec{
		{FieldTag, FormTag, 0, always, 0},
		{FieldName, FormString, 2, ifSet, 0},
		{FieldScope, FormNode, 0, always, 0},
		{FieldEntity, FormNode, 1, ifSet, 0},
		{FieldFile, FormNode, 3, ifSet, 0},
		{FieldLine, FormUint, 1, ifSet, 0},
		{FieldElements, FormNode, 4, ifSet, 0},
	}},
	DIMacro: {"DIMacro", 2, 2, []FieldSpec{
		{FieldType, FormMacinfo, 0, always, 0},
		{FieldLine, FormUint, 1, ifSet, 0},
		{FieldName, FormString, 0, ifSet, 0},
		{FieldValue, FormString, 1, ifSet, 0},
	}},
	DIMacroFile: {"DIMacroFile", 2, 1, []FieldSpec{
		{FieldLine, FormUint, 0, ifSet, 0},
		{FieldFile, FormNode, 0, always, 0},
		{FieldNodes, FormNode, 1, ifSet, 0},
	}},
}
