package main

var mathConfig = usingFastMath(&config{
	name: "math", pkg: "math", namespace: "math", includes: []string{"mlir/Dialect/Math/IR/MathOps.td"},
	calls: map[string]term{"getI1SameShape/1": {code: "boolLike($0)"}},
})

var indexConfig = &config{
	name: "index", pkg: "index", namespace: "index", includes: []string{"mlir/Dialect/Index/IR/IndexOps.td"},
	// The verifier of the casts checks what their interface asks.
}

// #complex.number is written by hand, since a record has no type.
var complexConfig = usingFastMath(&config{
	name: "complex", pkg: "complexes", namespace: "complex", includes: []string{"mlir/Dialect/Complex/IR/ComplexOps.td"},
})

// usingFastMath lets a dialect's operations hold an #arith.fastmath.
func usingFastMath(c *config) *config {
	c.depends = []string{"arith"}
	c.classes = map[string]string{"FastMathFlagsAttr": "ods.IsRecord($0, arith.FastMathFlagsAttrDef)"}
	c.foreignRecords = map[string]string{"arith::FastMathFlagsAttr": "arith.FastMathFlagsAttrDef"}
	c.foreignDefaults = map[string]string{"arith::FastMathFlags::none": "arith.FastMathFlagsNone.Attr(c)"}
	return c
}
