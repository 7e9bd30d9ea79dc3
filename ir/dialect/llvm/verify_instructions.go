package llvm

import "github.com/goir-dev/goir/ir"

func verifyGEP(op *ir.Operation) error {
	gep := GEPOp{op}
	raw, dynamic := gep.RawConstantIndices(), 0
	for i := range raw.Len() {
		if raw.Int64(i) == DynamicIndex {
			dynamic++
		}
	}
	if dynamic != op.NumOperands()-1 {
		return op.Errorf("expected as many dynamic indices as specified in 'rawConstantIndices'")
	}
	if gep.NoWrapFlags() == GEPNoWrapFlagsInboundsFlag {
		return op.Errorf("'inbounds_flag' cannot be used directly.")
	}
	// The first index steps over whole elements; the rest go into one.
	for t, i := gep.ElemType(), 1; i < raw.Len(); i++ {
		switch outer := t.(type) {
		case *ArrayType:
			t = outer.elem
		case *ir.VectorType:
			t = outer.Elem()
		case *StructType:
			if raw.Int64(i) == DynamicIndex {
				return op.Errorf("expected index %d indexing a struct to be constant", i)
			}
			if t = outer.field(raw.Int64(i)); t == nil {
				return op.Errorf("index %d indexing a struct is out of bounds", i)
			}
		default:
			return op.Errorf("type '%s' cannot be indexed (index #%d)", t, i)
		}
	}
	return nil
}

func verifyExtractValue(op *ir.Operation) error {
	extract := ExtractValueOp{op}
	return verifyMember(op, extract.Container(), extract.Position(), extract.Res())
}

func verifyInsertValue(op *ir.Operation) error {
	insert := InsertValueOp{op}
	return verifyMember(op, insert.Container(), insert.Position(), insert.Value())
}

func verifyMember(op *ir.Operation, container *ir.Value, position *ir.DenseArrayAttr, member *ir.Value) error {
	t, err := MemberType(container.Type(), position)
	if err != nil {
		return op.Errorf("%v", err)
	}
	if t != member.Type() {
		return op.Errorf("Type mismatch: that member of '%s' has type '%s', not '%s'", container.Type(), t, member.Type())
	}
	return nil
}

func verifyShuffle(op *ir.Operation) error {
	if shuffle := (ShuffleVectorOp{op}); isScalableVectorType(shuffle.V1().Type()) {
		for mask, i := shuffle.Mask(), 0; i < mask.Len(); i++ {
			if mask.Int64(i) != 0 {
				return op.Errorf("expected a splat operation for scalable vectors")
			}
		}
	}
	return nil
}

// sameLength reports whether two vectors have as many elements.
func sameLength(a, b *ir.VectorType) bool {
	return ir.NumElements(a) == ir.NumElements(b) && a.Scalable() == b.Scalable()
}

func verifyExtension(op *ir.Operation) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	fromVector, _ := from.(*ir.VectorType)
	toVector, _ := to.(*ir.VectorType)
	switch {
	case fromVector == nil && toVector == nil:
	case toVector == nil:
		return op.PlainErrorf("input type is a vector but output type is an integer")
	case fromVector == nil:
		return op.PlainErrorf("input type is an integer but output type is a vector")
	case !sameLength(fromVector, toVector):
		return op.PlainErrorf("input and output vectors are of incompatible shape")
	default:
		from, to = fromVector.Elem(), toVector.Elem()
	}
	if ir.BitWidth(to) <= ir.BitWidth(from) {
		return op.Errorf("must widen its operand, but goes from '%s' to '%s'", from, to)
	}
	return nil
}

func verifyBitcast(op *ir.Operation) error {
	from, to := op.Operand(0).Type(), op.Result(0).Type()
	fromPointer, _ := ir.ElemOrSelf(from).(*PointerType)
	toPointer, _ := ir.ElemOrSelf(to).(*PointerType)
	switch {
	case fromPointer == nil && toPointer == nil:
	case fromPointer == nil || toPointer == nil:
		return op.Errorf("can only cast pointers from and to pointers")
	case from == fromPointer && to != toPointer:
		return op.Errorf("cannot cast pointer to vector of pointers")
	case from != fromPointer && to == toPointer:
		return op.Errorf("cannot cast vector of pointers to pointer")
	case fromPointer != toPointer:
		return op.Errorf("cannot cast pointers of different address spaces, use 'llvm.addrspacecast' instead")
	}
	return nil
}

func verifySincos(op *ir.Operation) error {
	t := op.Operand(0).Type()
	if pair, ok := op.Result(0).Type().(*StructType); !ok || len(pair.Fields()) != 2 || pair.field(0) != t || pair.field(1) != t {
		return op.Errorf("must return a structure of two '%s', not '%s'", t, op.Result(0).Type())
	}
	return nil
}

func verifyReturn(op *ir.Operation) error {
	f, ok := enclosingFunc(op)
	if !ok {
		return nil
	}
	var fault *ir.Diagnostic
	switch result := f.Signature().Result(); {
	case isVoid(result) && op.NumOperands() == 0:
		return nil
	case isVoid(result):
		fault = op.Errorf("expected no operands")
	case op.NumOperands() == 0:
		fault = op.Errorf("expected 1 operand")
	case op.Operand(0).Type() != result:
		fault = op.Errorf("mismatching result types: the function returns '%s'", result)
	default:
		return nil
	}
	return fault.Notef(f.Operation.Loc(), "when returning from function")
}

func verifyCondBr(op *ir.Operation) error { return verifyBranchWeights(op, SlotCondBrBranchWeights) }

// verifyBranchWeights checks the weights in a slot, if there are any.
func verifyBranchWeights(op *ir.Operation, slot int) error {
	weights, _ := op.Slot(slot).(*ir.DenseArrayAttr)
	if n := weights.Len(); n != 0 && n != op.NumSuccessors() {
		return op.PlainErrorf("expects number of branch weights to match number of successors: %d vs %d",
			n, op.NumSuccessors())
	}
	return nil
}

func verifySwitch(op *ir.Operation) error {
	if err := verifyBranchWeights(op, SlotSwitchBranchWeights); err != nil {
		return err
	}
	s, cases := SwitchOp{op}, op.NumSuccessors()-1
	values := s.CaseValues()
	if values == nil && cases > 0 || values != nil && values.Len() != int64(cases) {
		return op.Errorf("expects number of case values to match number of case destinations")
	}
	if values != nil && values.ShapedType().Elem() != s.Value().Type() {
		return op.PlainErrorf("expects case value type to match condition value type")
	}
	return verifyListPerTarget(op, s.CaseOperandSegments(), cases)
}

func verifyIndirectBr(op *ir.Operation) error {
	return verifyListPerTarget(op, IndirectBrOp{op}.IndbrOperandSegments(), op.NumSuccessors())
}

func verifyListPerTarget(op *ir.Operation, sizes *ir.DenseArrayAttr, targets int) error {
	if sizes.Len() < targets {
		return op.Errorf("has %d destinations but operand lists for only %d", targets, sizes.Len())
	}
	return nil
}

func verifyLandingpad(op *ir.Operation) error {
	if f, ok := enclosingFunc(op); ok && f.Personality() == nil {
		return op.PlainErrorf("llvm.landingpad needs to be in a function with a personality")
	}
	if !(LandingpadOp{op}).Cleanup() && op.NumOperands() == 0 {
		return op.PlainErrorf("landingpad instruction expects at least one clause or cleanup attribute")
	}
	for i, clause := range op.Operands().All() {
		if ir.Is[*ArrayType](clause.Type()) {
			continue // a filter
		}
		switch source := clause.DefiningOp(); KindOf(source) {
		case KindZero, KindAddressOf:
		case KindBitcast:
			if source.NumOperands() != 1 || KindOf(source.Operand(0).DefiningOp()) != KindAddressOf {
				return op.PlainErrorf("constant clauses expected").Notef(source.Loc(), "this must cast the address of a global")
			}
		default:
			return op.PlainErrorf("clause #%d is not a known constant - null, addressof, bitcast", i)
		}
	}
	return nil
}
