package bufferize

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/bufferization"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/linalg"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/lower/internal/indexmath"
	"github.com/goir-dev/goir/ir/rewrite"
)

// An access is what an operation would do to the buffer of a tensor operand, were that not copied.
type access struct {
	*ir.Operand
	role role
	// A write without a read leaves nothing of the old elements in the aliases.
	reads, writes bool
	// pinned forbids a copy.
	pinned bool
	// aliases lists the values that may then share memory with the operand.
	aliases []*ir.Value

	// copied is the decision.
	copied bool
	// definitions, for a read, lists the values whose making gave the operand its elements.
	definitions []*ir.Value
}

// onlyViews reports whether the elements are neither read nor written.
func (x *access) onlyViews() bool { return !x.reads && !x.writes }

// describe returns the access by an operand. Those within the regions of its owner must already be known.
func (a *analysis) describe(use *ir.Operand, r role) *access {
	op := use.Owner()
	x := &access{Operand: use, role: r, reads: true}
	switch r {
	case foreign:
		x.writes, x.aliases = true, tensorResults(op)
	case tensorOp:
		describeTensorOp(x)
	case borderOp:
		describeBorderOp(x)
	case indexCast, selectOp:
		x.reads, x.aliases = false, tensorResults(op)
	case computeOp:
		if written := destinations(op); len(written) > 0 && use.Index() >= written[0].Index() {
			x.writes, x.aliases = true, []*ir.Value{op.Result(use.Index() - written[0].Index())}
		}
		x.reads = needsElements(x)
	case loopOp, forallOp:
		x.writes, x.reads = true, !surelyRuns(op) || a.isRead(receiver(use, r))
		if lane := laneOf(use); lane < op.NumResults() && isTensor(op.Result(lane)) {
			x.aliases = []*ir.Value{op.Result(lane)}
		}
	case loopYield, returnOp:
		x.pinned = true
	case choiceYield, maskYield:
		x.pinned, x.aliases = true, []*ir.Value{receiver(use, r)}
	case branchOp:
		x.reads, x.aliases = false, []*ir.Value{receiver(use, r)}
	case callOp:
		p := a.callees[op].parameters[use.Index()]
		x.reads, x.writes = p.read, p.written
		for _, i := range p.returnedAs {
			x.aliases = append(x.aliases, op.Result(i))
		}
	}
	return x
}

func describeTensorOp(x *access) {
	op := x.Owner()
	switch kind := tensor.KindOf(op); kind {
	case tensor.KindDim, tensor.KindRank:
		x.reads = false
	case tensor.KindCast, tensor.KindExpandShape, tensor.KindExtractSlice:
		x.reads, x.aliases = false, tensorResults(op)
	case tensor.KindCollapseShape, tensor.KindReshape:
		// These copy a source whose layout does not suit them.
		if x.Index() == 0 {
			x.aliases = tensorResults(op)
		}
	case tensor.KindInsert, tensor.KindInsertSlice, tensor.KindParallelInsertSlice:
		if x.Index() == 1 {
			x.writes, x.aliases, x.pinned = true, tensorResults(op), kind == tensor.KindParallelInsertSlice
			x.reads = kind != tensor.KindInsertSlice || !coversAll(sliceOf(op), shapeOf(x.Value()))
		}
	}
}

func describeBorderOp(x *access) {
	switch op := x.Owner(); bufferization.KindOf(op) {
	case bufferization.KindDeallocTensor:
		x.reads = false
	case bufferization.KindToBuffer:
		x.writes = !bufferization.ToBufferOp{Operation: op}.ReadOnly()
	case bufferization.KindMaterializeInDestination:
		if x.Index() == 1 {
			x.reads, x.writes, x.pinned, x.aliases = false, true, true, tensorResults(op)
		}
	}
}

// needsElements reports whether the results of a computeOp depend on the elements of an operand.
func needsElements(x *access) bool {
	op := x.Owner()
	if structured, ok := linalg.AsStructured(op); ok {
		return structured.Reads(x.Index()) || x.writes && !visitsAll(structured.IndexingMaps()[x.Index()])
	}
	if vector.KindOf(op) == vector.KindTransferWrite {
		return !overwritesAll(vector.TransferWriteOp{Operation: op})
	}
	return linalg.KindOf(op) != linalg.KindSoftmax || !x.writes
}

// visitsAll reports whether each subscript is a counter of its own, so that the loops reach every element.
func visitsAll(m *ir.AffineMap) bool {
	for i, e := range m.Results() {
		if e.Kind() != ir.AffineDim || slices.Contains(m.Results()[:i], e) {
			return false
		}
	}
	return true
}

func overwritesAll(write vector.TransferWriteOp) bool {
	t := write.ValueToStore().Type().(*ir.VectorType)
	return write.Mask() == nil && vector.KindOf(write.Operation.Parent()) != vector.KindMask &&
		indexmath.Of(write.Indices().Values()...).AllAre(0) && write.PermutationMap().IsIdentity() &&
		slices.Equal(t.Shape(), shapeOf(write.Base()))
}

// sliceOf returns the slice of an extract_slice, an insert_slice or a parallel_insert_slice.
func sliceOf(op *ir.Operation) mixed.Slice {
	switch tensor.KindOf(op) {
	case tensor.KindExtractSlice:
		return mixed.SliceOf(tensor.ExtractSliceOp{Operation: op})
	case tensor.KindInsertSlice:
		return mixed.SliceOf(tensor.InsertSliceOp{Operation: op})
	default:
		return mixed.SliceOf(tensor.ParallelInsertSliceOp{Operation: op})
	}
}

func coversAll(s mixed.Slice, shape []int64) bool {
	return s.Offsets.AllAre(0) && s.Strides.AllAre(1) && mixed.CountDynamic(shape) == 0 &&
		slices.Equal(s.Sizes.Folded().Static(), shape)
}

// surelyRuns reports whether op is an scf.for whose body is known to run.
func surelyRuns(op *ir.Operation) bool {
	if scf.KindOf(op) != scf.KindFor {
		return false
	}
	lower, lowerKnown := rewrite.ConstantInt64(op.Operand(0))
	upper, upperKnown := rewrite.ConstantInt64(op.Operand(1))
	return lowerKnown && upperKnown && lower < upper && (lower >= 0 || !scf.ForOp{Operation: op}.UnsignedCmp())
}

// isWritable reports whether the buffer that v starts out with may be changed.
func (a *analysis) isWritable(v *ir.Value) bool {
	op := v.DefiningOp()
	if op == nil {
		parent := v.Block().Parent()
		switch r := a.roleOf(parent); {
		case !v.Block().IsEntry():
			return a.admitsDialect("cf")
		case a.functions[parent] != nil:
			writable, ok := argAttr(funcs.FuncOp{Operation: parent}, v.Index(), writableAttr).(*ir.IntegerAttr)
			return !ok || !writable.Value().IsZero()
		default:
			return r == loopOp || r == forallOp
		}
	}
	switch a.roleOf(op) {
	case foreign, constantOp:
		return false
	case callOp:
		return !a.callees[op].results[v.Index()].readOnly
	}
	return bufferization.KindOf(op) != bufferization.KindToTensor || bufferization.ToTensorOp{Operation: op}.Writable()
}

// isUndefined reports whether v is a new tensor whose elements have no values yet.
func isUndefined(v *ir.Value) bool {
	op := v.DefiningOp()
	return tensor.KindOf(op) == tensor.KindEmpty ||
		bufferization.KindOf(op) == bufferization.KindAllocTensor && bufferization.AllocTensorOp{Operation: op}.Copy() == nil
}
