package main

var affineConfig = &config{
	name: "affine", pkg: "affine", namespace: "Affine", depends: []string{"arith", "ub"},
	includes: []string{"mlir/Dialect/Affine/IR/AffineOps.td"},
	definitions: `
class DmaOp<string name> : Affine_Op<name> {
  let arguments = (ins Variadic<AnyType>:$operands);
  let hasVerifier = 1;
  let hasCustomAssemblyFormat = 1;
}
def AffineDmaStartOp : DmaOp<"dma_start">;
def AffineDmaWaitOp : DmaOp<"dma_wait">;`,
	classes: map[string]string{
		"AffineMapAttr":     "ir.Is[*ir.AffineMap]($0)",
		"IntegerSetAttr":    "ir.Is[*ir.IntegerSet]($0)",
		"MemRefType":        "isRankedMemRef($0)",
		"AtomicRMWKindAttr": "isReduction($0)",
	},
	calls: map[string]term{"DenseIntElementsAttr.getType/1": {code: "ods.TypeOf($0)"}},
	// The verifiers of the operations check what these interfaces demand.
	inertTraits: []string{
		"AffineMapAccessInterface", "AffineReadOpInterface", "AffineWriteOpInterface", "InferIntRangeInterface",
		"LoopLikeOpInterface", "RecursivelySpeculatableImplTrait", "RegionBranchOpInterface",
	},
}
