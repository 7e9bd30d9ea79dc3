package affine

import "github.com/goir-dev/goir/ir"

// An inputVerifier checks that the inputs of maps and sets are valid dimensions and symbols. The operations' own hooks have
// counted them.
type inputVerifier struct{ judge }

func (c *inputVerifier) Verify(op *ir.Operation) error {
	switch KindOf(op) {
	case KindApply:
		return c.apply(op)
	case KindIf:
		return c.inputs(op, op.Operands(), IfOp{op}.Condition())
	case KindParallel:
		return c.inputs(op, op.Operands(), ParallelOp{op}.LowerBoundsMap(), ParallelOp{op}.UpperBoundsMap())
	case KindLoad, KindVectorLoad:
		return c.inputs(op, op.Operands()[1:], LoadOp{op}.Map())
	case KindStore, KindVectorStore:
		return c.inputs(op, op.Operands()[2:], StoreOp{op}.Map())
	case KindPrefetch:
		return c.looseInputs(op, op.Operands()[1:])
	case KindDmaStart, KindDmaWait:
		return c.dma(op)
	}
	return nil
}

func (c *inputVerifier) VerifyRegions(op *ir.Operation) error {
	if KindOf(op) != KindFor {
		return nil
	}
	return c.inputs(op, op.Operands(), ForOp{op}.LowerBoundMap(), ForOp{op}.UpperBoundMap())
}

// inputs checks the inputs of maps or sets, which stand one after another at the start of operands.
func (c *inputVerifier) inputs(op *ir.Operation, operands ir.Operands, spaces ...space) error {
	scope := scopeOf(op)
	for _, s := range spaces {
		for i, v := range operands[:numInputs(s)].All() {
			switch isDim := i < s.NumDims(); {
			case isDim && !c.holds(asDim, v, scope):
				return op.Errorf("operand cannot be used as a dimension id")
			case !isDim && !c.holds(asSymbol, v, scope):
				return op.Errorf("operand cannot be used as a symbol")
			}
		}
		operands = operands[numInputs(s):]
	}
	return nil
}

func (c *inputVerifier) apply(op *ir.Operation) error {
	scope := scopeOf(op)
	for _, v := range op.Operands()[ApplyOp{op}.Map().NumDims():].All() {
		if !c.holds(asSymbol, v, scope) && c.holds(asDim, v, scope) {
			return op.PlainErrorf("dimensional operand cannot be used as a symbol")
		}
	}
	return nil
}

// looseInputs checks the subscripts of a prefetch or a DMA, in which any dimension may stand as a symbol.
func (c *inputVerifier) looseInputs(op *ir.Operation, inputs ir.Operands) error {
	scope := scopeOf(op)
	for _, v := range inputs.All() {
		if !c.holds(asDim, v, scope) {
			return op.Errorf("index must be a valid dimension or symbol identifier")
		}
	}
	return nil
}

func (c *inputVerifier) dma(op *ir.Operation) error {
	rest := op.Operands()
	for _, name := range dmaMaps(op.Info()) {
		end := 1 + numInputs(op.Attr(name).(*ir.AffineMap))
		if err := c.looseInputs(op, rest[1:end]); err != nil {
			return err
		}
		rest = rest[end:]
	}
	return nil
}
