package main

// A config says how to generate one dialect.
type config struct {
	// name is the dialect's name in the IR, and pkg that of its package and of its folder under ir/dialect.
	name, pkg string
	// namespace is its C++ namespace without "::mlir::". Names that repeat it as a prefix lose that.
	namespace string
	// enumNamespace is a further namespace whose enums belong to the dialect.
	enumNamespace string
	includes      []string
	// definitions is TableGen text for the operations that MLIR defines in C++ alone.
	definitions string
	// depends lists the packages of the dialects that are registered with it, other than builtin.
	depends []string
	// readOnly leaves out constructors and setters, for a large dialect that no pass builds.
	readOnly bool
	// dwarf adds the enums of DWARF.
	dwarf bool
	// intrinsics names the header of llvm/IR that lists the intrinsics which the operations call.
	intrinsics string
	// table, if not nil, writes a further table about the operations.
	table func(*generator) *source
	// tableFacts names an installed file that the table is read from.
	tableFacts string

	// macros are replaced in C++ text before it is parsed.
	macros map[string]string
	// classes, calls and inertTraits extend the tables of vocabulary.go. Any functions that they name
	// without a package are in the dialect's constraints.go.
	classes     map[string]string
	calls       map[string]term
	inertTraits []string
	// byHand names, by the summary of a trait or attribute, the function of constraints.go that stands for its predicate or its
	// transformer, where that is more than an expression.
	byHand map[string]string
	// foreignRecords gives the definitions of other dialects' attributes that a format may spell without their names.
	foreignRecords map[string]string
	// foreignEnums gives the Go types of other dialects' enums, by the class of the integer attribute that holds them.
	foreignEnums map[string]string
	// foreignDefaults gives the code of the default values that such attributes have.
	foreignDefaults map[string]string
}

var configs = []*config{
	{name: "builtin", pkg: "builtin", includes: []string{"mlir/IR/BuiltinOps.td"}},
	{
		name: "dlti", pkg: "dlti", includes: []string{"mlir/Dialect/DLTI/DLTI.td", "mlir/Dialect/DLTI/DLTIAttrs.td"},
		classes: map[string]string{
			"DataLayoutEntryInterface": "ods.IsRecord($0, DataLayoutEntryAttrDef)",
			"DataLayoutEntryKey":       "ods.IsTypeOrString($0)",
		},
	},
	{name: "func", pkg: "funcs", namespace: "func", includes: []string{"mlir/Dialect/Func/IR/FuncOps.td"}},
	arithConfig,
	ubConfig,
	mathConfig,
	indexConfig,
	complexConfig,
	cfConfig,
	scfConfig,
	affineConfig,
	linalgConfig,
	llvmConfig,
	memrefConfig,
	tensorConfig,
	bufferizationConfig,
	nvvmConfig,
	rocdlConfig,
	spirvConfig,
	vectorConfig,
}

var llvmConfig = &config{
	name: "llvm", pkg: "llvm", namespace: "LLVM", dwarf: true,
	intrinsics: "IntrinsicEnums.inc", table: (*generator).intrinsicsFile,
	includes: []string{
		"mlir/Dialect/LLVMIR/LLVMOps.td", "mlir/Dialect/LLVMIR/LLVMIntrinsicOps.td", "mlir/Dialect/LLVMIR/LLVMTypes.td",
	},
	macros: map[string]string{
		"getSrcVectorBitWidth()": "vectorBitWidth($srcvec)",
		"getDstVectorBitWidth()": "vectorBitWidth($dstvec)",
		"getResVectorBitWidth()": "vectorBitWidth($res)",
	},
	classes: map[string]string{
		"DILocalScopeAttr":            "isDILocalScopeAttr($0)",
		"DINodeAttr":                  "IsDINodeAttr($0)",
		"DIScopeAttr":                 "IsDIScopeAttr($0)",
		"DITypeAttr":                  "IsDITypeAttr($0)",
		"DIVariableAttr":              "IsDIVariableAttr($0)",
		"TBAANodeAttr":                "isTBAANodeAttr($0)",
		"PointerElementTypeInterface": "ir.Is[PointerElement]($0)",
	},
	calls: map[string]term{
		"Builder.getType<LLVMPointerType>/2": {code: "NewPointerType($0, $1)"},
		"LLVMPointerType.getAddressSpace/1":  {code: "addressSpaceOrZero($0)"},
		"LLVMTokenType.get/1":                {code: "NewTokenType($0)"},
		"getI1SameShape/1":                   {code: "ods.BoolLike($0)"},
		"getValAndBoolStructType/1":          {code: "valueAndFlag($0)"},
		"getVectorNumElements/1":             {code: "elementCountOf($0)", class: "ElementCount"},
		"isCompatibleFloatingPointType/1":    {code: "IsCompatibleFloatType($0)"},
		"isCompatibleOuterType/1":            {code: "IsCompatibleOuterType($0)"},
		"isCompatibleVectorType/1":           {code: "IsCompatibleVectorType($0)"},
		"isLoadableType/1":                   {code: "isLoadableType($0)"},
		"isScalableVectorType/1":             {code: "isScalableVectorType($0)"},
		"vectorBitWidth/1":                   {code: "PrimitiveBits($0)"},
	},
	inertTraits: []string{
		"AccessGroupOpInterface", "AliasAnalysisOpInterface", "DisjointFlagInterface", "ExactFlagInterface",
		"FPExceptionBehaviorOpInterface", "FastmathFlagsInterface", "IntegerOverflowFlagsInterface", "NonNegFlagInterface",
		"RoundingModeOpInterface",
		// The verifiers of the operations check these two.
		"DereferenceableOpInterface", "WeightedBranchOpInterface",
	},
}

var spirvConfig = &config{
	name: "spirv", pkg: "spirv", namespace: "spirv", table: (*generator).encodingsFile,
	includes: []string{"mlir/Dialect/SPIRV/IR/SPIRVOps.td", "mlir/Dialect/SPIRV/IR/SPIRVAttributes.td"},
	classes: map[string]string{
		"GraphType":     "ir.Is[*ir.FunctionType]($0)",
		"VerCapExtAttr": "ir.Is[*VCEAttr]($0)",
	},
	calls: map[string]term{
		"ImageType.getDim/1":              {code: "imageInfoOf($0).Dim"},
		"ImageType.getSamplerUseInfo/1":   {code: "imageInfoOf($0).SamplerUse"},
		"ImageType.getSamplingInfo/1":     {code: "imageInfoOf($0).Sampling"},
		"PointerType.getPointeeType/1":    {code: "pointeeOrNil($0)"},
		"SampledImageType.getImageType/1": {code: "sampledImageOf($0)"},
		"getUnaryOpResultType/1":          {code: "ods.BoolLike($0)"},
		"isDirectInModuleLikeOp/1":        {code: "isModuleLike($0)"},
		"isNestedInFunctionOpInterface/1": {code: "isWithinFunction($0)"},
		"isNestedInGraphARMOpInterface/1": {code: "isWithinGraph($0)"},
	},
	inertTraits: []string{
		"ExplicitLodOpInterface", "ImplicitLodOpInterface", "QueryCapabilityInterface", "QueryExtensionInterface",
		"QueryMaxVersionInterface", "QueryMinVersionInterface", "SamplingOpInterface", "SignedOp",
		"UnsignedOp", "UsableInSpecConstantOp",
	},
}

var (
	nvvmConfig  = gpuConfig("nvvm", "NVVM", "NVPTX")
	rocdlConfig = gpuConfig("rocdl", "ROCDL", "AMDGPU")
)

// gpuConfig describes a dialect that adds the intrinsics of one of LLVM's targets to the llvm dialect.
func gpuConfig(name, namespace, target string) *config {
	return &config{
		name: name, pkg: name, namespace: namespace, depends: []string{"llvm"}, readOnly: true,
		includes:   []string{"mlir/Dialect/LLVMIR/" + namespace + "Ops.td", "mlir/Dialect/LLVMIR/LLVMTypes.td"},
		intrinsics: "Intrinsics" + target + ".h", table: (*generator).intrinsicsFile,
		macros: map[string]string{
			".getBody()[0]": ".getField(0)", ".getBody()[1]": ".getField(1)", ".getBody().size()": ".getNumFields()",
			"LLVMStructType::getLiteral": "literalStruct",
		},
		classes: map[string]string{
			"AliasScopeAttr":    "ods.IsRecord($0, llvm.AliasScopeAttrDef)",
			"ConstantRangeAttr": "ods.IsRecord($0, llvm.ConstantRangeAttrDef)",
			"LLVMPointerType":   "ir.Is[*llvm.PointerType]($0)",
			"LLVMStructType":    "ir.Is[*llvm.StructType]($0)",
			"TBAATagAttr":       "ods.IsRecord($0, llvm.TBAATagAttrDef)",
		},
		foreignRecords: map[string]string{"LLVM::ConstantRangeAttr": "llvm.ConstantRangeAttrDef"},
		calls: map[string]term{
			"Builder.getType<LLVMPointerType>/2": {code: "llvm.NewPointerType($0, $1)"},
			"LLVMPointerType.getAddressSpace/1":  {code: "gpu.AddressSpace($0)"},
			"LLVMStructType.getField/2":          {code: "gpu.Field($0, $1)"},
			"LLVMStructType.getNumFields/1":      {code: "len(gpu.Fields($0))"},
			"isCompatibleFloatingPointType/1":    {code: "llvm.IsCompatibleFloatType($0)"},
			"isCompatibleOuterType/1":            {code: "llvm.IsCompatibleOuterType($0)"},
			"isCompatibleVectorType/1":           {code: "llvm.IsCompatibleVectorType($0)"},
			"literalStruct/2":                    {code: "llvm.NewStructType($0, []ir.Type{$1}, false)"},
		},
		inertTraits: []string{
			"AliasAnalysisOpInterface", "BasicPtxBuilderInterface", "InferIntRangeInterface",
			// Only a gpu.module checks these two, against its target.
			"NVVMRequiresSM", "NVVMRequiresSMa",
		},
	}
}
