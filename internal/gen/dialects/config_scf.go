package main

var scfConfig = &config{
	name: "scf", pkg: "scf", namespace: "scf", depends: []string{"arith", "cf"},
	includes: []string{"mlir/Dialect/SCF/IR/SCFOps.td"},
	classes: map[string]string{
		"DeviceMappingAttrInterface": "mayMapDevice($0)",
		"DeviceMaskingAttrInterface": "mayMapDevice($0)",
		"RankedTensorType":           "isRankedTensor($0)",
	},
	// The verifiers of the operations check what these interfaces demand.
	inertTraits: []string{
		"DestinationStyleOpInterface", "HasParallelRegion", "InParallelOpInterface", "InferTypeOpAdaptor",
		"LoopLikeOpInterface", "RecursivelySpeculatableImplTrait", "RegionBranchOpInterface",
	},
}

var cfConfig = &config{
	name: "cf", pkg: "cf", namespace: "cf", depends: []string{"arith"},
	includes: []string{"mlir/Dialect/ControlFlow/IR/ControlFlowOps.td"},
	// The verifier of cf.cond_br checks the weights.
	inertTraits: []string{"WeightedBranchOpInterface"},
}
