package main

var tensorConfig = &config{
	name: "tensor", pkg: "tensor", namespace: "tensor", depends: []string{"affine", "arith", "complexes"},
	includes: []string{"mlir/Dialect/Tensor/IR/TensorOps.td"},
	macros: map[string]string{
		"SmallVector<Type, 2>(::llvm::cast<RankedTensorType>($_self).getNumElements(), " +
			"::llvm::cast<RankedTensorType>($_self).getElementType())": "elementTypes($_self)",
	},
	classes: map[string]string{"RankedTensorType": "isRanked($0)", "UnrankedTensorType": "isUnranked($0)"},
	calls: map[string]term{
		"ShapedType.hasRank/1":        {code: "isRanked($0)"},
		"ShapedType.hasStaticShape/1": {code: "isStatic($0)"},
		"elementTypes/1":              {code: "elementTypes($0)", class: "TypeRange"},
		".isSignedInteger/1":          {code: "ir.Is[*ir.IntegerType]($0)"},
		".isUnsignedInteger/1":        {code: "ir.Is[*ir.IntegerType]($0)"},
	},
	inertTraits: []string{
		"ReifyRankedShapedTypeOpInterface", "ShapedDimOpInterface",
		// The verifiers check what these demand.
		"DestinationStyleOpInterface", "OffsetSizeAndStrideOpInterface", "ParallelCombiningOpInterface",
	},
}

var bufferizationConfig = &config{
	name: "bufferization", pkg: "bufferization", namespace: "bufferization", depends: []string{"memref", "tensor"},
	includes: []string{"mlir/Dialect/Bufferization/IR/BufferizationOps.td"},
	classes: map[string]string{
		"BaseMemRefType": "ir.Is[*ir.MemRefType]($0)",
		"BufferLikeType": "ir.Is[*ir.MemRefType]($0)",
		"TensorLikeType": "ir.Is[*ir.TensorType]($0)",
	},
	calls: map[string]term{"typesMatchAfterBufferization/3": {code: "holds($0, $1, $2)"}},
	inertTraits: []string{
		"AllocationOpInterface", "BufferizableOpInterface", "DestinationStyleOpInterface", "ReifyRankedShapedTypeOpInterface",
		"SubsetInsertionOpInterface", "SubsetOpInterface",
	},
}
