package main

import "strings"

var arithConfig = &config{
	name: "arith", pkg: "arith", namespace: "arith", depends: []string{"ub"},
	includes: []string{"mlir/Dialect/Arith/IR/ArithOps.td"},
	macros:   map[string]string{tensorShapeText("$in"): "tensorShape($in)", tensorShapeText("$out"): "tensorShape($out)"},
	calls: map[string]term{
		"ShapedType.getShape/1": {code: "shapeOf($0)"},
		"getI1SameShape/1":      {code: "boolLike($0)"},
		"tensorShape/1":         {code: "tensorShapeOf($0)"},
	},
	inertTraits: []string{
		"ArithIntegerOverflowFlagsInterface", "ArithRoundingModeInterface",
		// The verifiers and folders of the operations see to these two.

	},
}

// tensorShapeText returns the one conditional expression of the dialect's predicates, for a value.
func tensorShapeText(value string) string {
	return strings.ReplaceAll("(::llvm::isa<::mlir::TensorType>(V.getType()) ? "+
		"::llvm::cast<::mlir::TensorType>(V.getType()).getShape() : ::llvm::ArrayRef<int64_t>{})", "V", value)
}

var ubConfig = &config{
	name: "ub", pkg: "ub", namespace: "ub", includes: []string{"mlir/Dialect/UB/IR/UBOps.td"},
	classes: map[string]string{"PoisonAttrInterface": "ods.IsRecord($0, PoisonAttrDef)"},
}
