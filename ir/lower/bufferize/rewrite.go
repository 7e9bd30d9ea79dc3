package bufferize

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/bufferization"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/rewrite"
)

// rewrite replaces the steps with operations on memrefs. Each hands its results to later ones through a to_tensor, and
// those of these that only such steps used are gone in the end.
func (u *unit) rewrite() error {
	for _, block := range u.blocks {
		for _, arg := range slices.Backward(block.Args()) {
			if scf.KindOf(block.Parent()) != scf.KindForall {
				u.retype(arg)
			}
		}
	}
	for _, s := range u.steps {
		u.Before(s.op)
		if err := u.rewriteStep(s.op, s.role); err != nil {
			return err
		}
	}
	u.removeBorders()
	if u.function != nil {
		u.finishFunction()
	}
	return nil
}

func (u *unit) rewriteStep(op *ir.Operation, r role) error {
	switch r {
	case foreign, maskOp:
	case tensorOp:
		return u.rewriteTensorOp(op)
	case borderOp:
		return u.rewriteBorderOp(op)
	case constantOp:
		return u.rewriteConstant(op)
	case indexCast:
		u.replace(op, arith.BuildIndexCast(u.Builder, op.Loc(), u.types[op.Result(0)], u.bufferOf(op.Operand(0))).Operation.Result(0))
	case computeOp:
		u.rewriteCompute(op)
	case forallOp:
		u.rewriteForall(scf.ForallOp{Operation: op})
	case maskYield:
		u.rewriteMask(op)
	default:
		return u.rewriteFlow(op, r)
	}
	return nil
}

// afterDefinition returns the first point where v can be used.
func afterDefinition(v *ir.Value) ir.InsertionPoint {
	if op := v.DefiningOp(); op != nil {
		return ir.InsertionPoint{Block: op.Block(), Before: op.Next()}
	}
	return ir.InsertionPoint{Block: v.Block(), Before: v.Block().First()}
}

// bufferOf returns the memref for a tensor.
func (u *unit) bufferOf(v *ir.Value) *ir.Value {
	if op := v.DefiningOp(); bufferization.KindOf(op) == bufferization.KindToTensor && !u.opaque[v] {
		return op.Operand(0)
	}
	defer u.At(u.Point())
	u.At(afterDefinition(v))
	return bufferization.BuildToBuffer(u.Builder, v.Loc(), u.typeOf(v), v).Buffer()
}

// standIn builds the to_tensor of a buffer, and gives it the uses of old, a tensor of type t.
func (u *unit) standIn(old *ir.Value, t ir.Type, buffer *ir.Value) {
	wrapper := bufferization.BuildToTensor(u.Builder, old.Loc(), t, buffer)
	wrapper.SetRestrict(u.restrict)
	u.ReplaceUsesIf(old, wrapper.Result(), func(use *ir.Operand) bool { return use.Owner() != wrapper.Operation })
	if u.opaque[old] {
		u.opaque[wrapper.Result()] = true
	}
}

// retype turns a tensor that has a buffer type into a memref.
func (u *unit) retype(v *ir.Value) {
	if t, old := u.types[v], v.Type(); t != nil {
		v.SetType(t)
		u.At(afterDefinition(v))
		u.standIn(v, old, v)
	}
}

// replace replaces op with values, which are buffers where its results are tensors.
func (u *unit) replace(op *ir.Operation, values ...*ir.Value) {
	for i, result := range op.Results().All() {
		if isTensor(result) {
			u.standIn(result, result.Type(), values[i])
		} else {
			u.ReplaceAllUses(result, values[i])
		}
	}
	u.EraseOp(op)
}

// rewriteFlow converts an operation that passes tensors on, and can pass memrefs just as well.
func (u *unit) rewriteFlow(op *ir.Operation, r role) error {
	for use := range tensorOperands(op) {
		var t ir.Type
		switch r {
		case callOp:
			t = u.callees[op].converted.Inputs()[use.Index()]
		case returnOp:
			t = u.function.converted.Results()[use.Index()]
		default:
			t = u.types[receiver(use, r)]
		}
		buffer := u.bufferOf(use.Value())
		passed := bufferization.CastOrCopy(u.Builder, op.Loc(), buffer, t.(*ir.MemRefType), u.alignment)
		if passed == nil {
			return op.Errorf("cannot pass a buffer of type '%s' as '%s'", buffer.Type(), t)
		}
		use.Set(passed)
	}
	for _, v := range slices.Backward(tensorResults(op)) {
		u.retype(v)
	}
	return nil
}

// withResults builds an operation like op with other results, and moves the regions there.
func (u *unit) withResults(op *ir.Operation, types []ir.Type) *ir.Operation {
	s := ir.OpState{Info: op.Info(), Loc: op.Loc(), Properties: op.Properties(), Operands: op.Operands().Values(), Types: types}
	for _, region := range op.Regions() {
		moved := u.NewRegion()
		moved.TakeBlocks(region)
		s.Regions = append(s.Regions, moved)
	}
	return u.Create(&s)
}

func (u *unit) rewriteCompute(op *ir.Operation) {
	for use := range tensorOperands(op) {
		use.Set(u.bufferOf(use.Value()))
	}
	if written := destinations(op).Values(); len(written) > 0 {
		u.withResults(op, nil)
		u.replace(op, written...)
	}
}

// rewriteForall lets the iterations work on the buffers of the outputs, which leaves the loop without results.
func (u *unit) rewriteForall(loop scf.ForallOp) {
	op, args := loop.Operation, slices.Clone(loop.OutputArgs())
	buffers := loop.Outputs().Values()
	for i, output := range buffers {
		buffers[i] = bufferization.CastOrCopy(u.Builder, op.Loc(), u.bufferOf(output), u.types[args[i]], u.alignment)
	}
	for i, arg := range slices.Backward(args) {
		u.AtStart(arg.Block())
		u.standIn(arg, arg.Type(), buffers[i])
		arg.Block().RemoveArg(arg.Index())
	}
	loop.SetOutputs(nil)
	u.Before(op)
	u.withResults(op, nil)
	u.replace(op, buffers...)
}

// rewriteMask takes the tensors off the results of the vector.mask that yield ends.
func (u *unit) rewriteMask(yield *ir.Operation) {
	mask, values := yield.Parent(), yield.Operands().Values()
	kept := slices.DeleteFunc(slices.Clone(values), isTensor)
	yield.SetOperands(kept)
	u.Before(mask)
	results := u.withResults(mask, ir.TypesOf(kept)).Results().Values()
	for i, v := range values {
		if isTensor(v) {
			values[i] = bufferization.CastOrCopy(u.Builder, mask.Loc(), u.bufferOf(v), u.types[mask.Result(i)], u.alignment)
		} else {
			values[i], results = results[0], results[1:]
		}
	}
	u.replace(mask, values...)
}

func (u *unit) rewriteBorderOp(op *ir.Operation) error {
	switch loc := op.Loc(); bufferization.KindOf(op) {
	case bufferization.KindAllocTensor:
		switch alloc := (bufferization.AllocTensorOp{Operation: op}); {
		case !op.HasUses():
			u.EraseOp(op)
		case !isRanked(alloc.Result()):
			return op.Errorf("was not bufferized: an unranked buffer cannot be allocated")
		case alloc.Copy() != nil:
			u.replace(op, u.copyOf(loc, u.bufferOf(alloc.Copy()), u.types[alloc.Result()]))
		default:
			u.replace(op, u.allocate(loc, u.types[alloc.Result()], alloc.DynamicSizes().Values()))
		}
	case bufferization.KindDeallocTensor:
		memref.BuildDealloc(u.Builder, loc, u.bufferOf(op.Operand(0)))
		u.EraseOp(op)
	case bufferization.KindMaterializeInDestination:
		dest := op.Operand(1)
		if isTensor(dest) {
			dest = u.bufferOf(dest)
		}
		memref.BuildCopy(u.Builder, loc, u.bufferOf(op.Operand(0)), dest)
		u.replace(op, dest)
	}
	return nil
}

func (b *bufferizer) allocate(loc ir.Location, t *ir.MemRefType, sizes []*ir.Value) *ir.Value {
	alloc := memref.BuildAlloc(b.Builder, loc, t, sizes, nil)
	if b.alignment != 0 {
		alloc.SetAlignment(b.alignment)
	}
	return alloc.Memref()
}

// sizeOf returns a size of a ranked buffer.
func (u *unit) sizeOf(loc ir.Location, buffer *ir.Value, dim int) mixed.Index {
	if size := shapeOf(buffer)[dim]; size != ir.Dynamic {
		return mixed.Index{Const: size}
	}
	return mixed.Index{Value: memref.BuildDim(u.Builder, loc, buffer, u.index(loc, int64(dim))).Result()}
}

func (u *unit) sizesOf(loc ir.Location, buffer *ir.Value) mixed.List {
	sizes := make(mixed.List, len(shapeOf(buffer)))
	for dim := range sizes {
		sizes[dim] = u.sizeOf(loc, buffer, dim)
	}
	return sizes
}

// copyOf returns a new buffer of type t, which has the shape of source, with its elements.
func (u *unit) copyOf(loc ir.Location, source *ir.Value, t *ir.MemRefType) *ir.Value {
	fresh := u.allocate(loc, t, u.sizesOf(loc, source).Values())
	memref.BuildCopy(u.Builder, loc, source, fresh)
	return fresh
}

// removeBorders folds each to_buffer of a to_tensor, and erases the to_tensor operations that are then unused.
func (u *unit) removeBorders() {
	u.collect()
	for _, s := range u.steps {
		op := s.op
		if bufferization.KindOf(op) != bufferization.KindToBuffer {
			continue
		}
		if inner := op.Operand(0).DefiningOp(); bufferization.KindOf(inner) == bufferization.KindToTensor {
			u.Before(op)
			buffer := bufferization.CastOrCopy(u.Builder, op.Loc(), inner.Operand(0), memRefTypeOf(op.Result(0)), u.alignment)
			if buffer != nil && buffer != op.Result(0) {
				u.ReplaceOp(op, buffer)
			}
		}
	}
	for _, s := range u.steps {
		if bufferization.KindOf(s.op) == bufferization.KindToTensor && rewrite.IsDead(s.op) {
			u.EraseOp(s.op)
		}
	}
}
