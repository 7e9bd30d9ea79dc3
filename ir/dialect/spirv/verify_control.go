package spirv

import "github.com/goir-dev/goir/ir"

func verifyBranchConditional(op *ir.Operation) error {
	branch := BranchConditionalOp{op}
	switch weights := branch.BranchWeights(); {
	case branch.BranchWeightsAttr() == nil:
	case len(weights) != 2:
		return op.Errorf("must have exactly two branch weights")
	case weights[0].(*ir.IntegerAttr).Uint64() == 0 && weights[1].(*ir.IntegerAttr).Uint64() == 0:
		return op.Errorf("branch weights cannot both be zero")
	}
	return nil
}

func verifySwitch(op *ir.Operation) error {
	targets := op.NumSuccessors() - 1
	if op.Slot(SlotSwitchLiterals) == nil && targets == 0 {
		return nil
	}
	literals, ok := op.Slot(SlotSwitchLiterals).(*ir.DenseAttr)
	if !ok || literals.Len() != int64(targets) {
		return op.Errorf("needs a literal for each of its %d targets", targets)
	}
	if got, want := literals.ShapedType().Elem(), (SwitchOp{op}).Selector().Type(); got != want {
		return op.Errorf("literals must have the selector's type '%s', not '%s'", want, got)
	}
	return nil
}

func verifyUnreachable(op *ir.Operation) error {
	if block := op.Block(); block != nil && block.IsEntry() {
		return op.Errorf("cannot be used in reachable block")
	}
	return nil
}

// verifyReturn checks a return, with a value or not, against its function. One in another dialect's function is not
// checked.
func verifyReturn(op *ir.Operation) error {
	if function := enclosing(op, KindFunc); function != nil {
		return checkTypes(op, "returned value", op.Operands(), funcSlots.typeOf(function).Results())
	}
	return nil
}

func verifyGraphOutputs(op *ir.Operation) error {
	if KindOf(op.Parent()) != KindGraphARM {
		return op.Errorf("must be directly in a spirv.ARM.Graph")
	}
	return checkTypes(op, "output", op.Operands(), graphSlots.typeOf(op.Parent()).Results())
}

// checkTypes checks operands or results against a part of a signature. what names one of them.
func checkTypes[E any, V interface {
	~[]E
	At(int) *ir.Value
}](op *ir.Operation, what string, values V, want []ir.Type) error {
	if len(values) != len(want) {
		return op.Errorf("has %d %s(s), but the signature has %d", len(values), what, len(want))
	}
	for i := range want {
		if got := values.At(i).Type(); got != want[i] {
			return op.Errorf("%s #%d must have type '%s', not '%s'", what, i, want[i], got)
		}
	}
	return nil
}

func verifyCallee(op *ir.Operation, tables *ir.SymbolTables) error {
	name := symbolIn(op, SlotFunctionCallCallee)
	callee := tables.Lookup(op, name)
	if KindOf(callee) != KindFunc {
		return op.Errorf("callee function '%s' not found in nearest symbol table", name.Root())
	}
	t := funcSlots.typeOf(callee)
	if err := checkTypes(op, "argument", op.Operands(), t.Inputs()); err != nil {
		return err
	}
	return checkTypes(op, "result", op.Results(), t.Results())
}

// checkMergeBlock checks that the last block of a construct, and no other, merges.
func checkMergeBlock(op *ir.Operation, body *ir.Region) error {
	merge := body.Last()
	if KindOf(merge.First()) != KindMerge {
		return op.Errorf("last block must hold a 'spirv.mlir.merge' and nothing else")
	}
	for block := body.Entry(); block != merge; block = block.Next() {
		if KindOf(block.Last()) == KindMerge {
			return op.Errorf("cannot have a 'spirv.mlir.merge' outside its last block")
		}
	}
	return nil
}

func verifySelectionRegion(op *ir.Operation) error {
	body := op.Region(0)
	if body.Empty() {
		return nil
	}
	if err := checkMergeBlock(op, body); err != nil {
		return err
	}
	if body.NumBlocks() == 1 {
		return op.Errorf("must have a selection header block")
	}
	return nil
}

// verifyLoopRegion checks the layout of a loop: the entry, the header, any other blocks, the continue block and the
// merge block.
func verifyLoopRegion(op *ir.Operation) error {
	body := op.Region(0)
	if body.Empty() {
		return nil
	}
	if err := checkMergeBlock(op, body); err != nil {
		return err
	}
	if body.NumBlocks() < 4 {
		return op.Errorf("needs four blocks or more: an entry, a header, a continue block and a merge block")
	}
	entry, header, continuing := body.Entry(), body.Entry().Next(), body.Last().Prev()
	if KindOf(entry.First()) != KindBranch || !branchesTo(entry, header) {
		return op.Errorf("entry block must hold a 'spirv.Branch' to the second block and nothing else")
	}
	if !branchesTo(continuing, header) {
		return op.Errorf("the continue block, which is second to last, must branch to the header")
	}
	for block := header.Next(); block != continuing; block = block.Next() {
		if branchesTo(block, header) {
			return op.Errorf("only the entry and the continue block may branch to the header")
		}
	}
	return nil
}

func branchesTo(from, to *ir.Block) bool {
	for i := range from.Last().NumSuccessors() {
		if from.Last().Successor(i) == to {
			return true
		}
	}
	return false
}
