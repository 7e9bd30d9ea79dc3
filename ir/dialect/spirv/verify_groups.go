package spirv

import "github.com/goir-dev/goir/ir"

// verifyGroupScope checks the execution scope, which is the first attribute of every group operation.
func verifyGroupScope(op *ir.Operation) error {
	if scope := Scope(ir.EnumValue(op.Slot(0))); scope != ScopeWorkgroup && scope != ScopeSubgroup {
		return op.Errorf("execution scope must be 'Workgroup' or 'Subgroup'")
	}
	return nil
}

// inGroupScope returns a check of the execution scope followed by verify.
func inGroupScope(verify func(*ir.Operation) error) func(*ir.Operation) error {
	return func(op *ir.Operation) error {
		if err := verifyGroupScope(op); err != nil {
			return err
		}
		return verify(op)
	}
}

func verifyGroupBroadcast(op *ir.Operation) error {
	if t := (GroupBroadcastOp{op}).Localid().Type(); componentsOf(t) > 3 {
		return op.Errorf("a local id has at most 3 components, unlike '%s'", t)
	}
	return nil
}

func verifyNonUniformBroadcast(op *ir.Operation) error {
	kind := KindOf(GroupNonUniformBroadcastOp{op}.Id().DefiningOp())
	if kind != KindConstant && kind != KindReferenceOf && targetVersion(op) < VersionV1_5 {
		return op.Errorf("id must be a constant unless the target has SPIR-V 1.5")
	}
	return nil
}

// targetVersion returns the version of the target environment of the module that holds op.
func targetVersion(op *ir.Operation) Version {
	for op = enclosing(op, KindModule); op != nil; op = op.Parent() {
		if env, ok := op.Discardable().Get(TargetEnvName).(*TargetEnvAttr); ok && op.Has(ir.SymbolTableTrait) {
			return env.env.VCE.version
		}
	}
	return VersionV1_0
}

// verifyNonUniformShuffle checks the second operand, which picks an invocation.
func verifyNonUniformShuffle(op *ir.Operation) error {
	if t, ok := op.Operand(1).Type().(*ir.IntegerType); ok && t.Signedness() == ir.Signed {
		return op.Errorf("operand #1 must be signless or unsigned, not '%s'", t)
	}
	return nil
}

// verifyNonUniformArithmetic checks any of the reductions, which all have the fields of the integer sum.
func verifyNonUniformArithmetic(op *ir.Operation) error {
	reduction := GroupNonUniformIAddOp{op}
	if reduction.GroupOperation() == GroupOperationClusteredReduce && reduction.ClusterSize() == nil {
		return op.Errorf("needs a cluster size for 'ClusteredReduce'")
	}
	return checkClusterSize(op, reduction.ClusterSize())
}

func verifyNonUniformRotate(op *ir.Operation) error {
	return checkClusterSize(op, GroupNonUniformRotateKHROp{op}.ClusterSize())
}

func checkClusterSize(op *ir.Operation, size *ir.Value) error {
	if size == nil {
		return nil
	}
	if n, ok := constantI32(size); !ok || n == 0 || n&(n-1) != 0 {
		return op.Errorf("cluster size must be a spirv.Constant that is a power of two")
	}
	return nil
}
