package main

// The tables here give the Go forms of the C++ names that any dialect's predicates may use. A dialect's own are in its
// config. In a pattern, $0 is the receiver or the first argument, $1 the next, and so on.

// builtinClasses maps the classes that are one Go type to that type.
var builtinClasses = map[string]string{
	"ArrayAttr":      "*ir.ArrayAttr",
	"Attribute":      "ir.Attribute",
	"ComplexType":    "*ir.ComplexType",
	"DictionaryAttr": "*ir.DictAttr",
	"DistinctAttr":   "*ir.DistinctAttr",
	"ElementsAttr":   "ir.ElementsAttr",
	"FloatAttr":      "*ir.FloatAttr",
	"FloatType":      "*ir.FloatType",
	"FunctionType":   "*ir.FunctionType",
	"IndexType":      "*ir.IndexType",
	"IntegerAttr":    "*ir.IntegerAttr",
	"IntegerType":    "*ir.IntegerType",
	"NoneType":       "*ir.NoneType",
	"ShapedType":     "ir.ShapedType",
	"StringAttr":     "*ir.StringAttr",
	"SymbolRefAttr":  "*ir.SymbolRefAttr",
	"TensorType":     "*ir.TensorType",
	"TupleType":      "*ir.TupleType",
	"Type":           "ir.Type",
	"TypeAttr":       "*ir.TypeAttr",
	"TypedAttr":      "ir.TypedAttr",
	"UnitAttr":       "*ir.UnitAttr",
	"VectorType":     "*ir.VectorType",
}

// standardClasses gives the tests for the classes that are part of a Go type.
var standardClasses = map[string]string{
	"BFloat16Type":         "ir.IsFloat($0, ir.BF16)",
	"BoolAttr":             "ods.IsBool($0)",
	"DenseI32ArrayAttr":    "ods.IsDenseArray($0, 32)",
	"DenseI64ArrayAttr":    "ods.IsDenseArray($0, 64)",
	"DenseIntElementsAttr": "ods.IsDenseInts($0)",
	"FixedVectorType":      "ods.IsFixedVector($0)",
	"FlatSymbolRefAttr":    "ods.IsFlatSymbol($0)",
	"FusedLoc":             "ods.IsFusedLoc($0)",
	"MemRefType":           "ods.IsRankedMemRef($0)",
}

// standardCalls is keyed by "function/n", "Class.method/n" or ".method/n", where n counts the arguments and the receiver.
var standardCalls = map[string]term{
	".getElementType/1":           {code: "ods.Elem($0)"},
	".getNumElements/1":           {code: "ods.NumElements($0)"},
	".getOperand/2":               {code: "$0.Operand($1).Type()", class: "Value"},
	".getResult/2":                {code: "$0.Result($1).Type()", class: "Value"},
	".getParentOp/1":              {code: "$0.Parent()"},
	".getRank/1":                  {code: "ods.Rank($0)"},
	".hasTrait<ValueSemantics>/1": {code: "ods.HasValueSemantics($0)"},
	".isSignlessIntOrIndex/1":     {code: "ods.IsSignlessOrIndex($0)"},
	".isF16/1":                    {code: "ir.IsFloat($0, ir.F16)"},
	".isF32/1":                    {code: "ir.IsFloat($0, ir.F32)"},
	".isF64/1":                    {code: "ir.IsFloat($0, ir.F64)"},
	".isInteger/2":                {code: "ods.IsInt($0, $1)"},
	".isSignlessInteger/1":        {code: "ods.IsSignless($0)"},
	".isSignlessInteger/2":        {code: "ir.IsSignlessInt($0, $1)"},
	".isUnsignedInteger/2":        {code: "ods.IsUnsigned($0, $1)"},
	"APInt.isNegative/1":          {code: "$0.IsNegative()"},
	"APInt.isPowerOf2/1":          {code: "$0.OnesCount() == 1", operator: "=="},
	"APInt.isStrictlyPositive/1":  {code: "ods.IsPositive($0)"},
	"FloatAttr.getType/1":         {code: "ods.TypeOf($0)"},
	"FunctionType.getInputs/1":    {code: "ods.Inputs($0)", class: "TypeRange"},
	"FunctionType.getResults/1":   {code: "ods.Results($0)", class: "TypeRange"},
	"IntegerAttr.getInt/1":        {code: "ods.Int($0)"},
	"IntegerAttr.getType/1":       {code: "ods.TypeOf($0)"},
	"IntegerAttr.getValue/1":      {code: "ods.Bits($0)", class: "APInt"},
	"TypeAttr.getValue/1":         {code: "ods.Type($0)"},
	"all_of/2":                    {code: "ods.All($0, $1)"},
	"bitEnumContainsAny/2":        {code: "ir.EnumValue($0)&uint64($1) != 0", operator: "!="},
	"getElementTypeOrSelf/1":      {code: "ir.ElemOrSelf($0)"},
	"is_contained/2":              {code: "ods.OneOf($1, $0)"},

	// The builders of types that have one member.
	"Builder.getContext/1":            {code: "$0"},
	"Builder.getF16Type/1":            {code: "$0.Float(ir.F16)"},
	"Builder.getType<BFloat16Type>/1": {code: "$0.Float(ir.BF16)"},
	"VectorType.get/2":                {code: "gpu.Vector($1, $0)"},
	"Builder.getF32Type/1":            {code: "$0.Float(ir.F32)"},
	"Builder.getF64Type/1":            {code: "$0.Float(ir.F64)"},
	"Builder.getI1Type/1":             {code: "$0.Int(1)"},
	"Builder.getIndexType/1":          {code: "$0.Index()"},
	"Builder.getIntegerType/2":        {code: "$0.Int($1)"},
	"Builder.getI32ArrayAttr/2":       {code: "ods.I32List($0, $1)"},
}

// nativeTraits maps the name of a trait or interface to the ir.Traits that it gives.
var nativeTraits = map[string]string{
	"AffineScope":                      "AffineScope",
	"AlwaysSpeculatableImplTrait":      "AlwaysSpeculatable",
	"AutomaticAllocationScope":         "AutomaticAllocationScope",
	"CallOpInterface":                  "CallLike",
	"CastOpInterface":                  "CastLike",
	"IsIdempotent":                     "Idempotent",
	"IsInvolution":                     "Involution",
	"RecursivelySpeculatableImplTrait": "RecursivelySpeculatable",
	"ConstantLike":                     "ConstantLike",
	"Elementwise":                      "Elementwise",
	"FunctionOpInterface":              "FunctionLike",
	"HasOnlyGraphRegion":               "GraphRegions",
	"HasRecursiveMemoryEffects":        "RecursiveMemoryEffects",
	"IsCommutative":                    "Commutative",
	"IsIsolatedFromAbove":              "IsolatedFromAbove",
	"IsTerminator":                     "Terminator",
	"NoRegionArguments":                "NoRegionArguments",
	"NoTerminator":                     "NoTerminator",
	"ReturnLike":                       "ReturnLike",
	"SameOperandsAndResultElementType": "SameOperandsAndResultElementType",
	"SameOperandsAndResultShape":       "SameOperandsAndResultShape",
	"SameOperandsAndResultType":        "SameOperandsAndResultType",
	"SameOperandsElementType":          "SameOperandsElementType",
	"SameOperandsShape":                "SameOperandsShape",
	"SameTypeOperands":                 "SameTypeOperands",
	"SameVariadicOperandSize":          "SameVariadicOperandSize",
	"SingleBlock":                      "SingleBlock",
	"SymbolOpInterface":                "Symbol",
	"SymbolTable":                      "SymbolTableTrait",
}

// hookTraits maps the name of an interface to the ir.Hooks that it calls for.
var hookTraits = map[string]string{
	"BranchOpInterface":     "SuccessorOperandsHook",
	"InferTypeOpInterface":  "InferResultTypesHook",
	"SymbolUserOpInterface": "VerifySymbolUsesHook",
}

// inertTraits lists the traits and interfaces that serve transformations or give accessors, and check nothing that the
// constraints do not.
var inertTraits = []string{
	"AlignmentAttrOpInterface", "ArgAndResultAttrsOpInterface", "CallableOpInterface", "ConditionallySpeculatable",
	"DestructurableAccessorOpInterface", "DestructurableAllocationOpInterface", "MemRefsNormalizable",
	"MemoryEffectOpInterface", "OpAsmOpInterface", "PromotableAllocationOpInterface", "PromotableMemOpInterface",
	"PromotableOpInterface", "RegionBranchTerminatorOpInterface", "RegionKindInterface", "SafeMemorySlotAccessOpInterface",
	"SelectLikeOpInterface", "ViewLikeOpInterface",
	"ArithFastMathInterface", "InferIntRangeInterface", "Scalarizable", "Tensorizable", "VectorUnrollOpInterface", "Vectorizable",
}
