package main

var linalgConfig = &config{
	name: "linalg", pkg: "linalg", namespace: "linalg", enumNamespace: "utils",
	depends: []string{"affine", "arith", "complexes", "math", "memref", "tensor"},
	includes: []string{
		"mlir/Dialect/Linalg/IR/LinalgOps.td", "mlir/Dialect/Linalg/IR/LinalgStructuredOps.td",
		"mlir/Dialect/Linalg/IR/LinalgRelayoutOps.td",
	},
	tableFacts: "mlir/Dialect/Linalg/IR/LinalgNamedStructuredOps.yamlgen.cpp.inc", table: (*generator).loopNestsFile,
	classes: map[string]string{"AffineMapAttr": "ir.Is[*ir.AffineMap]($0)", "RankedTensorType": "isRankedTensor($0)"},
	calls:   map[string]term{"ShapedType.hasRank/1": {code: "isRankedTensor($0)"}},
	byHand: map[string]string{
		"input and output have same element type":                 "keepsElementType",
		"i64 dense array attribute should be in increasing order": "isIncreasing",
		"64-bit signless int elements attribute of shape [1]":     "isI64List(1)",
		"64-bit signless int elements attribute of shape [2]":     "isI64List(2)",
		"64-bit signless int elements attribute of shape [3]":     "isI64List(3)",
	},
	foreignDefaults: map[string]string{
		"MatmulOp::getDefaultIndexingMaps($_builder.getContext())":                      "matmulMaps(c, KindMatmul)",
		"BatchMatmulOp::getDefaultIndexingMaps($_builder.getContext())":                 "matmulMaps(c, KindBatchMatmul)",
		"BatchReduceMatmulOp::getDefaultIndexingMaps($_builder.getContext())":           "matmulMaps(c, KindBatchReduceMatmul)",
		"{ static_cast<int64_t>(1) }":                                                   "ones(c, 1)",
		"{ static_cast<int64_t>(1), static_cast<int64_t>(1) }":                          "ones(c, 2)",
		"{ static_cast<int64_t>(1), static_cast<int64_t>(1), static_cast<int64_t>(1) }": "ones(c, 3)",
	},
	inertTraits: []string{
		"AggregatedOpInterface", "ReifyRankedShapedTypeOpInterface", "RelayoutOpInterface", "TilingInterface",
		// The verifiers check what these demand.
		"ContractionOpInterface", "ConvolutionOpInterface", "DestinationStyleOpInterface", "FillOpInterface",
		"IndexingMapOpInterface", "LinalgOp",
	},
}
