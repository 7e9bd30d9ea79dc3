package bufferize

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/bufferization"
	"github.com/goir-dev/goir/ir/dialect/cf"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/linalg"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/dialect/vector"
)

// A role is a family of operations that are bufferized alike.
type role uint8

const (
	foreign     role = iota // stays on tensors
	tensorOp                // of the tensor dialect
	borderOp                // of the bufferization dialect
	constantOp              // arith.constant
	indexCast               // arith.index_cast, which memrefs have too
	selectOp                // arith.select by one condition
	computeOp               // takes memrefs in place of tensors, and then writes to its destinations instead of having results
	loopOp                  // carries tensors from one iteration to the next
	forallOp                // shares tensors among its iterations
	choiceOp                // runs one of its regions once, and returns what that yields
	maskOp                  // vector.mask
	loopYield               // ends a region of a loopOp
	choiceYield             // ends a region of a choiceOp
	maskYield               // ends a maskOp
	branchOp
	callOp
	returnOp
)

func (b *bufferizer) admitsDialect(name string) bool {
	return len(b.Dialects) == 0 || slices.Contains(b.Dialects, name)
}

func (b *bufferizer) admits(op *ir.Operation) bool {
	dialect, _, _ := strings.Cut(op.Name(), ".")
	return b.admitsDialect(dialect)
}

func (b *bufferizer) convertsFunctions() bool { return b.FunctionBoundaries && b.admitsDialect("func") }

func (b *bufferizer) roleOf(op *ir.Operation) role {
	if op == nil || op == b.root || !b.admits(op) {
		return foreign
	}
	switch tensor.KindOf(op) {
	case tensor.KindNone:
	case tensor.KindBitcast, tensor.KindGather, tensor.KindScatter, tensor.KindYield:
		return foreign
	case tensor.KindParallelInsertSlice:
		return roleIf(b.roleOf(op.Parent().Parent()) == forallOp, tensorOp)
	default:
		return tensorOp
	}
	switch arith.KindOf(op) {
	case arith.KindConstant:
		return roleIf(ir.Is[ir.ElementsAttr](op.Attr("value")), constantOp)
	case arith.KindIndexCast:
		return roleIf(isTensor(op.Operand(0)) && isRanked(op.Operand(0)), indexCast)
	case arith.KindSelect:
		return roleIf(!isTensor(op.Operand(0)), selectOp)
	}
	switch vector.KindOf(op) {
	case vector.KindTransferRead, vector.KindGather:
		return computeOp
	case vector.KindTransferWrite, vector.KindScatter:
		return roleIf(op.NumResults() == 1, computeOp)
	case vector.KindMask:
		return maskOp
	}
	switch structured, ok := linalg.AsStructured(op); {
	case ok:
		return roleIf(structured.OnTensors(), computeOp)
	case linalg.KindOf(op) == linalg.KindSoftmax:
		return roleIf(isTensor(op.Operand(0)) && isTensor(op.Operand(1)) && op.NumResults() == 1, computeOp)
	case bufferization.KindOf(op) != bufferization.KindNone:
		return borderOp
	}
	return b.controlRoleOf(op)
}

func (b *bufferizer) controlRoleOf(op *ir.Operation) role {
	switch {
	case isLoop(op):
		return loopOp
	case isChoice(op):
		return choiceOp
	case scf.KindOf(op) == scf.KindForall:
		return roleIf(b.admitsDialect("tensor"), forallOp)
	case cf.KindOf(op) != cf.KindNone:
		return branchOp
	case b.callees[op] != nil:
		return callOp
	case funcs.KindOf(op) == funcs.KindReturn:
		return roleIf(b.functions[op.Parent()] != nil, returnOp)
	case isYield(op):
		switch b.roleOf(op.Parent()) {
		case loopOp:
			return loopYield
		case choiceOp:
			return choiceYield
		case maskOp:
			return maskYield
		}
	}
	return foreign
}

func roleIf(holds bool, r role) role {
	if holds {
		return r
	}
	return foreign
}

func isYield(op *ir.Operation) bool {
	return scf.KindOf(op) == scf.KindYield || scf.KindOf(op) == scf.KindCondition || affine.KindOf(op) == affine.KindYield ||
		vector.KindOf(op) == vector.KindYield && vector.KindOf(op.Parent()) == vector.KindMask
}

func isLoop(op *ir.Operation) bool {
	return scf.KindOf(op) == scf.KindFor || scf.KindOf(op) == scf.KindWhile || affine.KindOf(op) == affine.KindFor
}

func isChoice(op *ir.Operation) bool {
	kind := scf.KindOf(op)
	return kind == scf.KindIf || kind == scf.KindIndexSwitch || kind == scf.KindExecuteRegion || affine.KindOf(op) == affine.KindIf
}

// repeats reports whether op may run its regions more than once.
func repeats(op *ir.Operation) bool {
	return !isChoice(op) && vector.KindOf(op) != vector.KindMask && scf.KindOf(op) != scf.KindInParallel
}

// parallelLoopOf returns the nearest operation around a block whose iterations may run at the same time, or nil.
func parallelLoopOf(block *ir.Block) *ir.Operation {
	for op := block.Parent(); op != nil; op = op.Parent() {
		if scf.KindOf(op) == scf.KindForall || scf.KindOf(op) == scf.KindParallel || affine.KindOf(op) == affine.KindParallel {
			return op
		}
	}
	return nil
}

// carried returns the arguments by which a region of a loop receives the values that go round. Each such value keeps its
// place among these, the inits, the yielded values and the results: its lane.
func carried(region *ir.Region) []*ir.Value {
	args, loop := region.Entry().Args(), region.Parent()
	if scf.KindOf(loop) == scf.KindWhile {
		return args
	}
	return args[len(args)-loop.NumResults():]
}

// laneOf returns the lane of an operand of a loop or of its terminator.
func laneOf(use *ir.Operand) int {
	switch op := use.Owner(); {
	case scf.KindOf(op) == scf.KindCondition:
		return use.Index() - 1
	case op.Has(ir.Terminator):
		return use.Index()
	default:
		return use.Index() - (op.NumOperands() - len(carried(op.Region(0))))
	}
}

// receiver returns the block argument or the result that an operand of a flow of control is passed to.
func receiver(use *ir.Operand, r role) *ir.Value {
	op := use.Owner()
	switch r {
	case selectOp:
		return op.Result(0)
	case loopOp, forallOp:
		return carried(op.Region(0))[laneOf(use)]
	case loopYield:
		next := 0
		if scf.KindOf(op) == scf.KindCondition {
			next = 1
		}
		return carried(op.Parent().Region(next))[laneOf(use)]
	case choiceYield, maskYield:
		return op.Parent().Result(use.Index())
	case branchOp:
		for i, successor := range op.Successors() {
			if passed := op.Info().SuccessorOperands(op, i); len(passed) > 0 {
				if at := use.Index() - passed[0].Index(); at >= 0 && at < len(passed) {
					return successor.Args()[at]
				}
			}
		}
	}
	return nil
}

// destinations returns the operands of a computeOp that its results update.
func destinations(op *ir.Operation) ir.Operands {
	if structured, ok := linalg.AsStructured(op); ok {
		return structured.Inits()
	}
	switch vector.KindOf(op) {
	case vector.KindTransferRead, vector.KindGather:
		return nil
	case vector.KindScatter:
		return op.Operands()[:1]
	}
	return op.Operands()[1:2]
}
