package main

var memrefConfig = &config{
	name: "memref", pkg: "memref", namespace: "memref", depends: []string{"arith"},
	includes: []string{"mlir/Dialect/MemRef/IR/MemRefOps.td"},
	classes: map[string]string{
		"AffineMapAttr":      "ir.Is[*ir.AffineMap]($0)",
		"AtomicRMWKindAttr":  "ods.IsEnum($0, arith.AtomicRMWKind(0).Def(), 64)",
		"BaseMemRefType":     "ir.Is[*ir.MemRefType]($0)",
		"UnrankedMemRefType": "isUnranked($0)",
	},
	calls: map[string]term{
		"MemRefType.isStrided/1":      {code: "strided.Is($0)"},
		"ShapedType.hasRank/1":        {code: "ods.IsRankedMemRef($0)"},
		"ShapedType.hasStaticShape/1": {code: "isStatic($0)"},
	},
	foreignEnums: map[string]string{"arith::AtomicRMWKindAttr": "arith.AtomicRMWKind"},
	inertTraits: []string{
		"InferStridedMetadataOpInterface", "MemorySpaceCastConsumerOpInterface", "MemorySpaceCastOpInterface",
		"ReifyRankedShapedTypeOpInterface", "ShapedDimOpInterface",
		// The verifiers and the inference of result types check what these demand.
		"DistinctObjectsTrait", "InferTypeOpAdaptor", "OffsetSizeAndStrideOpInterface", "RegionBranchOpInterface",
		"SameVariadicResultSize",
	},
}
