package nvvmexport

import (
	"strconv"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/targets/llvmir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// exportAttr applies an attribute of a kernel. Names that the dialect lacks are notes for other tools.
func exportAttr(e *llvmir.Exporter, op *ir.Operation, attr ir.NamedAttr, _ []*lir.Instruction) error {
	if llvm.KindOf(op) != llvm.KindFunc {
		return op.Errorf("cannot be converted to LLVM IR with attribute '%s', which only a function may have", attr.Name)
	}
	f := e.Global(op.SymbolName().Value()).AsFunction()
	key, value := attr.Name, ""
	switch attr.Name {
	case nvvm.KernelAttrName:
		f.Conv = lir.PTXKernel
		return nil
	case nvvm.MaxNTIDAttrName, nvvm.ReqNTIDAttrName, nvvm.ClusterDimAttrName:
		value = dimensions(attr.Value.(*ir.DenseArrayAttr))
	case nvvm.ClusterMaxBlocksAttrName:
		key = "nvvm.maxclusterrank"
		fallthrough
	case nvvm.MinCTASMAttrName, nvvm.MaxNRegAttrName:
		value = strconv.FormatUint(uint64(attr.Value.(*ir.IntegerAttr).Value().Int64()), 10)
	case nvvm.BlocksAreClustersAttrName:
	default:
		return nil
	}
	f.Attrs.Func = e.Builder().Context().AddAttrs(f.Attrs.Func, lir.StringAttr(key, value))
	return nil
}

func dimensions(sizes *ir.DenseArrayAttr) string {
	var text []byte
	for i := range sizes.Len() {
		if i > 0 {
			text = append(text, ',')
		}
		text = strconv.AppendInt(text, sizes.Int64(i), 10)
	}
	return string(text)
}

func exportArgAttr(e *llvmir.Exporter, fn llvm.FuncOp, index int, attr ir.NamedAttr) error {
	if attr.Name == nvvm.GridConstantAttrName {
		attrs := &e.Global(fn.SymName()).AsFunction().Attrs
		attrs.SetParam(index, e.Builder().Context().AddAttrs(attrs.Param(index), lir.StringAttr(attr.Name, "")))
	}
	return nil
}
