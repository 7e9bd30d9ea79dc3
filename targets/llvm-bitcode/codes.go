package bitcode

// magic starts a file: "BC" and 0xC0DE, as a little-endian word.
const magic = 0xDEC04342

// moduleVersion is that of modules with relative operands and a string table.
const moduleVersion = 2

// The kinds of block.
const (
	blockModule         = 8
	blockAttrLists      = 9
	blockAttrGroups     = 10
	blockConstants      = 11
	blockFunction       = 12
	blockIdentification = 13
	blockNames          = 14
	blockMetadata       = 15
	blockAttachments    = 16
	blockTypes          = 17
	blockBundleTags     = 21
	blockMetadataKinds  = 22
	blockStringTable    = 23
	blockSyncScopes     = 26
)

// The records of the small blocks.
const (
	codeProducer    = 1
	codeEpoch       = 2
	codeAttrList    = 2
	codeAttrGroup   = 3
	codeValueName   = 1
	codeBlockName   = 2
	codeBundleTag   = 1
	codeSyncScope   = 1
	codeStringTable = 1
)

// The records of a module.
const (
	moduleFormat         = 1
	moduleTriple         = 2
	moduleDataLayout     = 3
	moduleAsm            = 4
	moduleSection        = 5
	moduleVariable       = 7
	moduleFunction       = 8
	moduleGC             = 11
	moduleComdat         = 12
	moduleAlias          = 14
	moduleSourceFilename = 16
	moduleIFunc          = 18
)

// The records of the type table.
const (
	typeCount            = 1
	typeVoid             = 2
	typeFloat            = 3
	typeDouble           = 4
	typeLabel            = 5
	typeOpaque           = 6
	typeInt              = 7
	typeHalf             = 10
	typeArray            = 11
	typeVector           = 12
	typeX86FP80          = 13
	typeFP128            = 14
	typePPCFP128         = 15
	typeMetadata         = 16
	typeLiteralStruct    = 18
	typeName             = 19
	typeIdentifiedStruct = 20
	typeFunc             = 21
	typeToken            = 22
	typeBFloat           = 23
	typeAMX              = 24
	typePointer          = 25
	typeTarget           = 26
)

// The records of constants.
const (
	constSetType         = 1
	constNull            = 2
	constUndef           = 3
	constInt             = 4
	constWideInt         = 5
	constFloat           = 6
	constAggregate       = 7
	constString          = 8
	constCString         = 9
	constBinary          = 10
	constCast            = 11
	constExtractElement  = 14
	constInsertElement   = 15
	constShuffle         = 16
	constResizingShuffle = 19
	constBlockAddress    = 21
	constData            = 22
	constPoison          = 26
	constDSOLocal        = 27
	constNoCFI           = 29
	constInlineAsm       = 30
	constGEPInRange      = 31
	constGEP             = 32
	constPtrAuth         = 34
)

// The records of metadata.
const (
	mdValue            = 2
	mdTuple            = 3
	mdName             = 4
	mdDistinctTuple    = 5
	mdKind             = 6
	mdLocation         = 7
	mdNamedNodes       = 10
	mdAttachment       = 11
	mdGeneric          = 12
	mdSubrange         = 13
	mdEnumerator       = 14
	mdBasicType        = 15
	mdFile             = 16
	mdDerivedType      = 17
	mdCompositeType    = 18
	mdSubroutineType   = 19
	mdCompileUnit      = 20
	mdSubprogram       = 21
	mdLexicalBlock     = 22
	mdLexicalBlockFile = 23
	mdNamespace        = 24
	mdTemplateType     = 25
	mdTemplateValue    = 26
	mdGlobalVariable   = 27
	mdLocalVariable    = 28
	mdExpression       = 29
	mdObjCProperty     = 30
	mdImportedEntity   = 31
	mdModule           = 32
	mdMacro            = 33
	mdMacroFile        = 34
	mdStrings          = 35
	mdGlobalAttachment = 36
	mdGlobalExpression = 37
	mdLabel            = 40
	mdStringType       = 41
	mdCommonBlock      = 44
	mdGenericSubrange  = 45
	mdArgList          = 46
	mdAssignID         = 47
	mdSubrangeType     = 48
	mdFixedPointType   = 49
)

// The records of a function body.
const (
	funcBlocks            = 1
	funcBinary            = 2
	funcCast              = 3
	funcExtractElement    = 6
	funcInsertElement     = 7
	funcShuffle           = 8
	funcRet               = 10
	funcBr                = 11
	funcSwitch            = 12
	funcInvoke            = 13
	funcUnreachable       = 15
	funcPhi               = 16
	funcAlloca            = 19
	funcLoad              = 20
	funcVAArg             = 23
	funcExtractValue      = 26
	funcInsertValue       = 27
	funcCmp               = 28
	funcSelect            = 29
	funcIndirectBr        = 31
	funcSameLocation      = 33
	funcCall              = 34
	funcLocation          = 35
	funcFence             = 36
	funcResume            = 39
	funcAtomicLoad        = 41
	funcGEP               = 43
	funcStore             = 44
	funcAtomicStore       = 45
	funcCmpXchg           = 46
	funcLandingPad        = 47
	funcCleanupRet        = 48
	funcCatchRet          = 49
	funcCatchPad          = 50
	funcCleanupPad        = 51
	funcCatchSwitch       = 52
	funcBundle            = 55
	funcUnary             = 56
	funcCallBr            = 57
	funcFreeze            = 58
	funcAtomicRMW         = 59
	funcBlockAddressUsers = 60
	funcDbgValue          = 61
	funcDbgDeclare        = 62
	funcDbgAssign         = 63
	funcDbgPlainValue     = 64
	funcDbgLabel          = 65
	funcDbgDeclareValue   = 66
)

// The forms of an attribute in a group.
const (
	attrFlag      = 0
	attrInt       = 1
	attrKey       = 3
	attrKeyValue  = 4
	attrNoType    = 5
	attrType      = 6
	attrRange     = 7
	attrRangeList = 8
)

// The bits and marks within records.
const (
	callTail             = 1 << 0
	callMustTail         = 1 << 14
	callExplicitType     = 1 << 15
	callNoTail           = 1 << 16
	callFastMath         = 1 << 17
	invokeExplicitType   = 1 << 13
	allocaInAlloca       = 1 << 5
	allocaExplicitType   = 1 << 6
	allocaSwiftError     = 1 << 7
	variableExplicitType = 1 << 1
	bundleMetadata       = 1 << 31
	functionAttrSlot     = 1<<32 - 1
	memoryVersion        = 1 << 56
	versionedLanguage    = 1 << 63
)
