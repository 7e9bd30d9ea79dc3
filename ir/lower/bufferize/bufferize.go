package bufferize

import (
	"iter"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/internal/wellformed"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A bufferizer is the state of one run of a pass.
type bufferizer struct {
	*settings
	*rewrite.Rewriter
	state     *pass.State
	root      *ir.Operation
	symbols   ir.SymbolTables
	functions map[*ir.Operation]*function
	// callees holds the function of each call that passes tensors.
	callees map[*ir.Operation]*function
	globals map[*ir.Operation]*globals
	changed bool
}

// A unit is a function whose boundary is converted, or else all that the root holds outside such functions.
type unit struct {
	*bufferizer
	top      *ir.Operation
	function *function
	// steps lists the operations that have to do with tensors, each before those that it holds or dominates.
	steps []step
	// blocks lists the blocks that have tensor arguments.
	blocks []*ir.Block
	// scratch holds, for an alloc_tensor that stands for a copy whose elements are not needed, what it is a copy of.
	scratch map[*ir.Operation]*ir.Value
	bufferTypes
}

// A step is an operation, and its role before any rewriting.
type step struct {
	op   *ir.Operation
	role role
}

func run(state *pass.State, s *settings) error {
	b := &bufferizer{settings: s, Rewriter: rewrite.NewRewriter(state.Op().Context(), nil), state: state, root: state.Op()}
	var units []unit
	if b.convertsFunctions() {
		functions, err := b.orderFunctions()
		if err != nil {
			return err
		}
		for _, f := range functions {
			units = append(units, unit{bufferizer: b, top: f.op, function: f})
		}
	}
	if b.functions[b.root] == nil {
		units = append(units, unit{bufferizer: b, top: b.root})
	}
	for _, u := range units {
		if err := u.bufferize(); err != nil {
			return err
		}
	}
	if !b.changed {
		state.Unchanged()
	}
	return nil
}

func (u *unit) bufferize() error {
	u.collect()
	if len(u.steps) == 0 && (u.function == nil || !u.function.hasTensors()) {
		return nil
	}
	u.changed = true
	if err := u.check(); err != nil {
		return err
	}
	a, err := analyze(u)
	if err != nil {
		return err
	}
	if u.function != nil {
		a.summarize(u.function)
	}
	if err := a.insertCopies(); err != nil {
		return err
	}
	u.collect()
	if err := u.inferTypes(); err != nil {
		return err
	}
	return u.rewrite()
}

// collect fills in the steps and the blocks.
func (u *unit) collect() {
	u.steps, u.blocks = nil, nil
	var dominance ir.Dominance
	var visit func(op *ir.Operation)
	visit = func(parent *ir.Operation) {
		for _, region := range parent.Regions() {
			for _, block := range blocksInOrder(&dominance, region) {
				if slices.ContainsFunc(block.Args(), isTensor) {
					u.blocks = append(u.blocks, block)
				}
				for op := range block.Ops() {
					if touchesTensors(op) {
						u.steps = append(u.steps, step{op, u.roleOf(op)})
					}
					if u.functions[op] == nil {
						visit(op)
					}
				}
			}
		}
	}
	visit(u.top)
}

// blocksInOrder puts each block after those that dominate it, and last those that cannot be reached.
func blocksInOrder(dominance *ir.Dominance, region *ir.Region) []*ir.Block {
	if region.NumBlocks() <= 1 {
		return slices.Collect(region.Blocks())
	}
	blocks := slices.Clone(dominance.Preorder(region))
	for block := range region.Blocks() {
		if !dominance.Reachable(block) {
			blocks = append(blocks, block)
		}
	}
	return blocks
}

// check reports an operation that was asked for and cannot be bufferized.
func (u *unit) check() error {
	for _, s := range u.steps {
		op := s.op
		if s.role == foreign {
			exempt := u.AllowUnknownOps || !u.admits(op) || rewrite.IsDead(op) ||
				funcs.KindOf(op) != funcs.KindNone && !u.convertsFunctions()
			if !exempt {
				return op.Errorf("was not bufferized%s", advice(op))
			}
			continue
		}
		for _, t := range slices.Concat(op.Operands().Types(), op.Results().Types()) {
			if err := checkElements(op, t); err != nil {
				return err
			}
		}
	}
	return nil
}

func advice(op *ir.Operation) string {
	if op.Has(ir.Elementwise) {
		return ": run convert-elementwise-to-linalg first"
	}
	return ""
}

// checkElements reports a tensor type of op whose elements no memref can hold.
func checkElements(op *ir.Operation, t ir.Type) error {
	if t, ok := t.(*ir.TensorType); ok && wellformed.MemRefElem(t.Elem()) != nil {
		return op.Errorf("was not bufferized: a memref cannot hold elements of type '%s'", t.Elem())
	}
	return nil
}

func isTensor(v *ir.Value) bool { return ir.Is[*ir.TensorType](v.Type()) }

func shapeOf(v *ir.Value) []int64 { return v.Type().(ir.ShapedType).Shape() }

func touchesTensors(op *ir.Operation) bool {
	for range tensorOperands(op) {
		return true
	}
	return len(tensorResults(op)) > 0
}

func tensorOperands(op *ir.Operation) iter.Seq[*ir.Operand] {
	return func(yield func(*ir.Operand) bool) {
		operands := op.Operands()
		for i := range operands {
			if isTensor(operands.At(i)) && !yield(&operands[i]) {
				return
			}
		}
	}
}

func tensorResults(op *ir.Operation) (results []*ir.Value) {
	for _, v := range op.Results().All() {
		if isTensor(v) {
			results = append(results, v)
		}
	}
	return results
}
