package bitcode

import "github.com/goir-dev/goir/targets/llvmir/lir"

// nodeLayout describes the record of a kind of debug-info node. Its first operand holds whether the node is distinct,
// and above that bit the revision. The fields follow; what fits no such list is left to the code for the kind.
type nodeLayout struct {
	code, revision uint64
	fields         []lir.Field
}

// noField stands for an operand that is no field of the node.
const noField lir.Field = 0

var nodeLayouts = [lir.NumNodeKinds]nodeLayout{
	lir.DILocation: {mdLocation, 0, []lir.Field{
		lir.FieldLine, lir.FieldColumn, lir.FieldScope, lir.FieldInlinedAt, lir.FieldIsImplicitCode,
		lir.FieldAtomGroup, lir.FieldAtomRank,
	}},
	lir.DIExpression: {mdExpression, 3, nil},
	lir.DIAssignID:   {mdAssignID, 0, nil},
	lir.GenericDINode: {mdGeneric, 0, []lir.Field{
		lir.FieldTag, noField,
	}},
	lir.DISubrange: {mdSubrange, 2, []lir.Field{
		lir.FieldCount, lir.FieldLowerBound, lir.FieldUpperBound, lir.FieldStride,
	}},
	lir.DIGenericSubrange: {mdGenericSubrange, 0, []lir.Field{
		lir.FieldCount, lir.FieldLowerBound, lir.FieldUpperBound, lir.FieldStride,
	}},
	lir.DIEnumerator: {mdEnumerator, 2, []lir.Field{
		noField, lir.FieldName,
	}},
	lir.DIBasicType: {mdBasicType, 1, []lir.Field{
		lir.FieldTag, lir.FieldName, lir.FieldSize, lir.FieldAlign, lir.FieldEncoding, lir.FieldFlags,
		lir.FieldNumExtraInhabitants, lir.FieldDataSize,
	}},
	lir.DIFixedPointType: {mdFixedPointType, 1, []lir.Field{
		lir.FieldTag, lir.FieldName, lir.FieldSize, lir.FieldAlign, lir.FieldEncoding, lir.FieldFlags, lir.FieldKind,
		lir.FieldFactor,
	}},
	lir.DIStringType: {mdStringType, 1, []lir.Field{
		lir.FieldTag, lir.FieldName, lir.FieldStringLength, lir.FieldStringLengthExpression,
		lir.FieldStringLocationExpression, lir.FieldSize, lir.FieldAlign, lir.FieldEncoding,
	}},
	lir.DIDerivedType: {mdDerivedType, 1, []lir.Field{
		lir.FieldTag, lir.FieldName, lir.FieldFile, lir.FieldLine, lir.FieldScope, lir.FieldBaseType, lir.FieldSize,
		lir.FieldAlign, lir.FieldOffset, lir.FieldFlags, lir.FieldExtraData, lir.FieldDWARFAddressSpace,
		lir.FieldAnnotations,
	}},
	lir.DISubrangeType: {mdSubrangeType, 1, []lir.Field{
		lir.FieldName, lir.FieldFile, lir.FieldLine, lir.FieldScope, lir.FieldSize, lir.FieldAlign, lir.FieldFlags,
		lir.FieldBaseType, lir.FieldLowerBound, lir.FieldUpperBound, lir.FieldStride, lir.FieldBias,
	}},
	lir.DICompositeType: {mdCompositeType, 3, []lir.Field{
		lir.FieldTag, lir.FieldName, lir.FieldFile, lir.FieldLine, lir.FieldScope, lir.FieldBaseType, lir.FieldSize,
		lir.FieldAlign, lir.FieldOffset, lir.FieldFlags, lir.FieldElements, lir.FieldRuntimeLang,
		lir.FieldVTableHolder, lir.FieldTemplateParams, lir.FieldIdentifier, lir.FieldDiscriminator,
		lir.FieldDataLocation, lir.FieldAssociated, lir.FieldAllocated, lir.FieldRank, lir.FieldAnnotations,
		lir.FieldNumExtraInhabitants, lir.FieldSpecification, lir.FieldEnumKind, lir.FieldBitStride,
	}},
	lir.DISubroutineType: {mdSubroutineType, 1, []lir.Field{
		lir.FieldFlags, lir.FieldTypes, lir.FieldCC,
	}},
	lir.DIFile: {mdFile, 0, []lir.Field{
		lir.FieldFilename, lir.FieldDirectory, lir.FieldChecksumKind, lir.FieldChecksum, lir.FieldSource,
	}},
	lir.DICompileUnit: {mdCompileUnit, 0, []lir.Field{
		lir.FieldLanguage, lir.FieldFile, lir.FieldProducer, lir.FieldIsOptimized, lir.FieldFlags,
		lir.FieldRuntimeVersion, lir.FieldSplitDebugFilename, lir.FieldEmissionKind, lir.FieldEnums,
		lir.FieldRetainedTypes, noField, lir.FieldGlobals, lir.FieldImports, lir.FieldDWOID, lir.FieldMacros,
		lir.FieldSplitDebugInlining, lir.FieldDebugInfoForProfiling, lir.FieldNameTableKind,
		lir.FieldRangesBaseAddress, lir.FieldSysroot, lir.FieldSDK, lir.FieldSourceLanguageVersion,
	}},
	lir.DISubprogram: {mdSubprogram, 3, []lir.Field{
		lir.FieldScope, lir.FieldName, lir.FieldLinkageName, lir.FieldFile, lir.FieldLine, lir.FieldType,
		lir.FieldScopeLine, lir.FieldContainingType, lir.FieldSPFlags, lir.FieldVirtualIndex, lir.FieldFlags,
		lir.FieldUnit, lir.FieldTemplateParams, lir.FieldDeclaration, lir.FieldRetainedNodes, lir.FieldThisAdjustment,
		lir.FieldThrownTypes, lir.FieldAnnotations, lir.FieldTargetFuncName, lir.FieldKeyInstructions,
	}},
	lir.DILexicalBlock: {mdLexicalBlock, 0, []lir.Field{
		lir.FieldScope, lir.FieldFile, lir.FieldLine, lir.FieldColumn,
	}},
	lir.DILexicalBlockFile: {mdLexicalBlockFile, 0, []lir.Field{
		lir.FieldScope, lir.FieldFile, lir.FieldDiscriminator,
	}},
	lir.DINamespace: {mdNamespace, 0, []lir.Field{
		lir.FieldScope, lir.FieldName,
	}},
	lir.DICommonBlock: {mdCommonBlock, 0, []lir.Field{
		lir.FieldScope, lir.FieldDeclaration, lir.FieldName, lir.FieldFile, lir.FieldLine,
	}},
	lir.DIModule: {mdModule, 0, []lir.Field{
		lir.FieldFile, lir.FieldScope, lir.FieldName, lir.FieldConfigMacros, lir.FieldIncludePath, lir.FieldAPINotes,
		lir.FieldLine, lir.FieldIsDecl,
	}},
	lir.DITemplateTypeParameter: {mdTemplateType, 0, []lir.Field{
		lir.FieldName, lir.FieldType, lir.FieldDefaulted,
	}},
	lir.DITemplateValueParameter: {mdTemplateValue, 0, []lir.Field{
		lir.FieldTag, lir.FieldName, lir.FieldType, lir.FieldDefaulted, lir.FieldValue,
	}},
	lir.DIGlobalVariable: {mdGlobalVariable, 2, []lir.Field{
		lir.FieldScope, lir.FieldName, lir.FieldLinkageName, lir.FieldFile, lir.FieldLine, lir.FieldType,
		lir.FieldIsLocal, lir.FieldIsDefinition, lir.FieldDeclaration, lir.FieldTemplateParams, lir.FieldAlign,
		lir.FieldAnnotations,
	}},
	lir.DIGlobalVariableExpression: {mdGlobalExpression, 0, []lir.Field{
		lir.FieldVar, lir.FieldExpr,
	}},
	lir.DILocalVariable: {mdLocalVariable, 1, []lir.Field{
		lir.FieldScope, lir.FieldName, lir.FieldFile, lir.FieldLine, lir.FieldType, lir.FieldArg, lir.FieldFlags,
		lir.FieldAlign, lir.FieldAnnotations,
	}},
	lir.DILabel: {mdLabel, 0, []lir.Field{
		lir.FieldScope, lir.FieldName, lir.FieldFile, lir.FieldLine, lir.FieldColumn, lir.FieldCoroSuspendIdx,
	}},
	lir.DIObjCProperty: {mdObjCProperty, 0, []lir.Field{
		lir.FieldName, lir.FieldFile, lir.FieldLine, lir.FieldSetter, lir.FieldGetter, lir.FieldAttributes,
		lir.FieldType,
	}},
	lir.DIImportedEntity: {mdImportedEntity, 0, []lir.Field{
		lir.FieldTag, lir.FieldScope, lir.FieldEntity, lir.FieldLine, lir.FieldName, lir.FieldFile, lir.FieldElements,
	}},
	lir.DIMacro: {mdMacro, 0, []lir.Field{
		lir.FieldType, lir.FieldLine, lir.FieldName, lir.FieldValue,
	}},
	lir.DIMacroFile: {mdMacroFile, 0, []lir.Field{
		noField, lir.FieldLine, lir.FieldFile, lir.FieldNodes,
	}},
}
