package bufferization

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

func verifyAllocTensor(op *ir.Operation) error {
	o, t := AllocTensorOp{op}, op.Result(0).Type().(*ir.TensorType)
	switch want := mixed.CountDynamic(t.Shape()); {
	case o.Copy() == nil && len(o.DynamicSizes()) != want:
		return op.PlainErrorf("expected %d dynamic sizes", want)
	case o.Copy() != nil && len(o.DynamicSizes()) > 0:
		return op.PlainErrorf("dynamic sizes not needed when copying a tensor")
	case o.Copy() != nil && o.Copy().Type() != ir.Type(t):
		return op.PlainErrorf("expected that `copy` and return type match")
	}
	return nil
}

func verifyDealloc(op *ir.Operation) error {
	switch o := (DeallocOp{op}); {
	case len(o.Memrefs()) != len(o.Conditions()):
		return op.Errorf("must have the same number of conditions as memrefs to deallocate")
	case len(o.Retained()) != op.NumResults():
		return op.Errorf("must have the same number of updated conditions (results) as retained operands")
	}
	return nil
}

func verifyMaterialize(op *ir.Operation) error {
	o := MaterializeInDestinationOp{op}
	source, dest := o.Source().Type().(*ir.TensorType), o.Dest().Type().(ir.ShapedType)
	toBuffer := ir.Is[*ir.MemRefType](dest)
	switch {
	case !toBuffer && !ir.Is[*ir.TensorType](dest):
		return op.Errorf("'dest' must be a tensor or a memref")
	case toBuffer && op.NumResults() != 0:
		return op.Errorf("memref 'dest' implies zero results")
	case !toBuffer && (op.NumResults() != 1 || o.Result().Type() != o.Dest().Type()):
		return op.Errorf("tensor 'dest' implies exactly one result of its type")
	case !toBuffer && o.Restrict():
		return op.Errorf("'restrict' is valid only for memref destinations")
	case toBuffer != o.Writable():
		return op.Errorf("'writable' must be specified if and only if the destination is of memref type")
	case source.Ranked() != dest.Ranked() || !slices.EqualFunc(source.Shape(), dest.Shape(), strided.Compatible):
		return op.Errorf("source/destination shapes are incompatible")
	}
	return nil
}

func verifyAttr(op *ir.Operation, attr ir.NamedAttr) error {
	if attr.Name != "bufferization.manual_deallocation" {
		return op.PlainErrorf("attribute '%s' not supported as an op attribute by the bufferization dialect", attr.Name)
	}
	effects, _ := rewrite.OwnEffects(nil, op)
	if !slices.ContainsFunc(effects, func(e rewrite.Effect) bool { return e.Kind&(ir.AllocateEffect|ir.FreeEffect) != 0 }) {
		return op.Errorf("attribute '%s' can be used only on ops that have an allocation and/or free side effect", attr.Name)
	}
	return nil
}

func verifyArgAttr(op *ir.Operation, _ int, attr ir.NamedAttr) error {
	var valid bool
	switch attr.Name {
	case "bufferization.writable":
		if valid = ods.IsBool(attr.Value); valid && op.Region(0).Empty() {
			return op.PlainErrorf("'bufferization.writable' is invalid on external functions")
		}
	case "bufferization.access":
		valid = ir.Is[*ir.StringAttr](attr.Value) && ods.OneOf(ods.Str(attr.Value), "none", "read", "write", "read-write")
	case "bufferization.buffer_layout":
		valid = ir.Is[*ir.AffineMap](attr.Value) || ir.Is[*ir.StridedLayoutAttr](attr.Value)
	default:
		return op.PlainErrorf("attribute '%s' not supported as a region arg attribute by the bufferization dialect", attr.Name)
	}
	if !valid {
		return op.PlainErrorf("invalid value for '%s'", attr.Name)
	}
	return nil
}
