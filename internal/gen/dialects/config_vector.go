package main

var vectorConfig = &config{
	name: "vector", pkg: "vector", namespace: "vector", depends: []string{"arith", "ub"},
	includes: []string{"mlir/Dialect/Vector/IR/VectorOps.td"},
	classes: map[string]string{
		"AffineMapAttr":      "ir.Is[*ir.AffineMap]($0)",
		"FastMathFlagsAttr":  "ods.IsRecord($0, arith.FastMathFlagsAttrDef)",
		"RankedTensorType":   "isRankedTensor($0)",
		"ScalableVectorType": "isScalable($0)",
	},
	calls: map[string]term{
		".getNumOperands/1":           {code: "$0.NumOperands()"},
		"ShapedType.hasStaticShape/1": {code: "isStatic($0)"},
	},
	byHand: map[string]string{
		"`source` or `punctuation` are not set when printing strings":                          "printsOneThing",
		"position is a multiple of the result length.":                                         "extractsAligned",
		"position is a multiple of the source length.":                                         "insertsAligned",
		"shaped type 'dest' matches 'elements' element count and types":                        "takesAllElements",
		"shaped type 'source' matches 'elements' element count and types":                      "givesAllElements",
		"the trailing dimension of the results is half the width of source trailing dimension": "halved",
		"the trailing dimension of the source vector has an even number of elements":           "hasEvenRows",
		"type of 'result' is double the width of the inputs":                                   "doubled",
	},
	foreignRecords:  map[string]string{"arith::FastMathFlagsAttr": "arith.FastMathFlagsAttrDef"},
	foreignDefaults: map[string]string{"arith::FastMathFlags::none": "arith.FastMathFlagsNone.Attr(c)"},
	inertTraits: []string{
		"MaskableOpInterface", "MaskingOpInterface", "MemorySpaceCastConsumerOpInterface", "VectorTransferOpInterface",
		// The verifiers and the inference of result types check what these demand.
		"DestinationStyleOpInterface", "IndexingMapOpInterface", "InferTypeOpAdaptor",
	},
}
