package nvvm

import (
	"errors"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// The names of the attributes that describe a kernel.
const (
	// KernelAttrName marks an llvm.func as a kernel.
	KernelAttrName = "nvvm.kernel"
	// MaxNTIDAttrName and ReqNTIDAttrName give the largest and the exact size of a block, as an array of up to three i32.
	MaxNTIDAttrName = "nvvm.maxntid"
	ReqNTIDAttrName = "nvvm.reqntid"
	// ClusterDimAttrName gives the size of a cluster in the same way.
	ClusterDimAttrName = "nvvm.cluster_dim"
	// ClusterMaxBlocksAttrName limits the blocks in a cluster.
	ClusterMaxBlocksAttrName = "nvvm.cluster_max_blocks"
	// MinCTASMAttrName gives the least number of blocks that must fit on a multiprocessor.
	MinCTASMAttrName = "nvvm.minctasm"
	// MaxNRegAttrName limits the registers of a thread.
	MaxNRegAttrName = "nvvm.maxnreg"
	// BlocksAreClustersAttrName says that the size of the grid counts clusters.
	BlocksAreClustersAttrName = "nvvm.blocksareclusters"
	// GridConstantAttrName marks a byval argument that all threads share and none changes.
	GridConstantAttrName = "nvvm.grid_constant"
)

func verifyKernelAttr(op *ir.Operation, attr ir.NamedAttr) error {
	switch attr.Name {
	case KernelAttrName:
		if llvm.KindOf(op) != llvm.KindFunc {
			return op.PlainErrorf("'%s' attribute attached to unexpected op", attr.Name)
		}
	case MaxNTIDAttrName, ReqNTIDAttrName, ClusterDimAttrName:
		sizes, _ := attr.Value.(*ir.DenseArrayAttr)
		if !ods.IsDenseArray(attr.Value, 32) || sizes.Len() == 0 || sizes.Len() > 3 {
			return op.PlainErrorf("'%s' must be an array of one to three i32, such as array<i32: 128, 1, 1>", attr.Name)
		}
	case ClusterMaxBlocksAttrName, MinCTASMAttrName, MaxNRegAttrName:
		if !ir.Is[*ir.IntegerAttr](attr.Value) {
			return op.PlainErrorf("'%s' must be an integer", attr.Name)
		}
	case BlocksAreClustersAttrName:
		if op.Attr(ReqNTIDAttrName) == nil || op.Attr(ClusterDimAttrName) == nil {
			return op.PlainErrorf("'%s' needs both '%s' and '%s'", attr.Name, ReqNTIDAttrName, ClusterDimAttrName)
		}
	}
	return nil
}

func verifyKernelArgAttr(op *ir.Operation, index int, attr ir.NamedAttr) error {
	if attr.Name != GridConstantAttrName {
		return nil
	}
	switch {
	case op.Attr(KernelAttrName) == nil:
		return op.PlainErrorf("'%s' is only for the arguments of a kernel", attr.Name)
	case !ir.Is[*ir.UnitAttr](attr.Value):
		return op.PlainErrorf("'%s' must be a unit attribute", attr.Name)
	case ods.As[*ir.DictAttr](ods.Elems(op.Attr("arg_attrs"))[index]).Get("llvm.byval") == nil:
		return op.PlainErrorf("'%s' needs 'llvm.byval' on the same argument", attr.Name)
	}
	return nil
}

func verifyRecord(r *ir.Record) error {
	if r.Def() != TargetAttrDef {
		return nil
	}
	// A parameter that was left out may be nil, and then has its default.
	const level, triple, chip, link = 0, 1, 2, 5
	isEmpty := func(i int) bool { return r.Param(i) != nil && ods.Str(r.Param(i)) == "" }
	switch {
	case ods.Int(r.Param(level)) < 0 || ods.Int(r.Param(level)) > 3:
		return errors.New("the optimization level must be 0 to 3")
	case isEmpty(triple):
		return errors.New("the target's triple is empty")
	case isEmpty(chip):
		return errors.New("the target's chip is empty")
	case r.Param(link) != nil && !ods.All(r.Param(link), func(a ir.Attribute) bool { return ir.Is[*ir.StringAttr](a) }):
		return errors.New("the files to link must be strings")
	}
	return nil
}
