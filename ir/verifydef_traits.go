package ir

import (
	"slices"
	"strings"
)

const (
	operandTypeTraits = SameTypeOperands | SameOperandsShape | SameOperandsElementType
	resultTypeTraits  = SameOperandsAndResultType | SameOperandsAndResultShape | SameOperandsAndResultElementType
	// checkedTraits are those that verifyTraits looks at.
	checkedTraits = operandTypeTraits | resultTypeTraits | Terminator | Symbol | FunctionLike | Elementwise
)

func verifyTraits(op *Operation, def *OpDef) error {
	traits := def.Traits
	if err := verifyTerminator(op); err != nil {
		return err
	}
	if traits&(operandTypeTraits|resultTypeTraits) != 0 {
		if err := verifyTypeTraits(op); err != nil {
			return err
		}
	}
	if traits&Elementwise != 0 {
		if err := verifyElementwise(op); err != nil {
			return err
		}
	}
	if traits&Symbol != 0 {
		if err := verifySymbol(op); err != nil {
			return err
		}
	}
	if traits&FunctionLike != 0 {
		return verifyFunction(op)
	}
	return nil
}

func verifyTerminator(op *Operation) error {
	if op.Has(Terminator) && (op.block == nil || op.next != nil) {
		return op.Errorf("must be the last operation in the parent block")
	}
	return nil
}

func verifyTypeTraits(op *Operation) error {
	operands, all := typeList{operands: op.Operands()}, typeList{operands: op.Operands(), results: op.Results()}
	switch {
	case op.numOperands == 0 && op.Has((operandTypeTraits|resultTypeTraits)&^SameTypeOperands):
		return count{1, true}.mismatch(op, "", "operand", 0)
	case op.NumResults() == 0 && op.Has(resultTypeTraits):
		return count{1, true}.mismatch(op, "", "result", 0)
	case all.identical():
		return nil
	case op.Has(SameOperandsAndResultType) && !all.pairwise(compatibleTypes):
		return op.Errorf("requires the same type for all operands and results")
	case op.Has(SameTypeOperands) && !operands.identical():
		return op.Errorf("requires all operands to have the same type")
	case op.Has(SameOperandsShape) && !operands.pairwise(compatibleShapes):
		return op.Errorf("requires the same shape for all operands")
	case op.Has(SameOperandsAndResultShape) && !all.pairwise(compatibleShapes):
		return op.Errorf("requires the same shape for all operands and results")
	case op.Has(SameOperandsElementType) && !operands.pairwise(sameElements):
		return op.Errorf("requires the same element type for all operands")
	case op.Has(SameOperandsAndResultElementType) && !all.pairwise(sameElements):
		return op.Errorf("requires the same element type for all operands and results")
	}
	return nil
}

func (l *typeList) identical() bool {
	for i := l.len() - 1; i > 0; i-- {
		if l.at(i) != l.at(0) {
			return false
		}
	}
	return true
}

// pairwise reports whether every two types agree. Agreement is not transitive where sizes may be unknown.
func (l *typeList) pairwise(agree func(a, b Type) bool) bool {
	for i := range l.len() {
		if i > 0 && l.at(i) == l.at(i-1) {
			continue
		}
		for j := range i {
			if !agree(l.at(i), l.at(j)) {
				return false
			}
		}
	}
	return true
}

func sameElements(a, b Type) bool { return ElemOrSelf(a) == ElemOrSelf(b) }

// compatibleTypes reports whether two types differ at most in sizes that one of them leaves unknown.
func compatibleTypes(a, b Type) bool {
	x, isTensor := a.(*TensorType)
	y, ok := b.(*TensorType)
	sameKind := isTensor && ok && (x.unranked || y.unranked || x.encoding == y.encoding) ||
		Is[*MemRefType](a) && Is[*MemRefType](b)
	return a == b || sameKind && sameElements(a, b) && compatibleShapes(a, b)
}

// compatibleShapes reports whether neither type has a shape, or their shapes may turn out to be equal.
func compatibleShapes(a, b Type) bool {
	x, xShaped := a.(ShapedType)
	y, yShaped := b.(ShapedType)
	switch {
	case !xShaped || !yShaped:
		return xShaped == yShaped
	case isScalable(a) != isScalable(b):
		return false
	case !x.Ranked() || !y.Ranked():
		return true
	}
	return slices.EqualFunc(x.Shape(), y.Shape(), func(m, n int64) bool { return m == n || m == Dynamic || n == Dynamic })
}

func isScalable(t Type) bool {
	v, ok := t.(*VectorType)
	return ok && v.Scalable()
}

func isMappable(t Type) bool { return Is[*VectorType](t) || Is[*TensorType](t) }

func verifyElementwise(op *Operation) error {
	operands, results := typeList{operands: op.Operands()}, typeList{results: op.Results()}
	all := typeList{operands: op.Operands(), results: op.Results()}
	scalar := func(_ int, t Type) bool { return !isMappable(t) }
	alike := func(a, b Type) bool {
		return !isMappable(a) || !isMappable(b) || Is[*VectorType](a) == Is[*VectorType](b) && compatibleShapes(a, b)
	}
	switch {
	case all.all(scalar):
	case operands.all(scalar):
		return op.Errorf("if a result is non-scalar, then at least one operand must be non-scalar")
	case results.all(scalar):
		return op.Errorf("if an operand is non-scalar, then there must be at least one non-scalar result")
	case !results.all(func(_ int, t Type) bool { return isMappable(t) }):
		return op.Errorf("if an operand is non-scalar, then all results must be non-scalar")
	case !all.pairwise(alike):
		return op.Errorf("all non-scalar operands/results must have the same shape and base type")
	}
	return nil
}

func verifySymbol(op *Operation) error {
	if op.SymbolName() == nil {
		if op.Has(OptionalSymbol) && op.Attr(SymbolNameAttr) == nil {
			return nil
		}
		return op.Errorf("requires string attribute '%s'", SymbolNameAttr)
	}
	if a := op.wellKnownAttr(symbolVisibility); a != nil {
		switch s, ok := a.(*StringAttr); {
		case !ok:
			return op.Errorf("requires visibility attribute '%s' to be a string attribute, but got %s", SymbolVisibilityAttr, a)
		case s.value != "public" && s.value != "private" && s.value != "nested":
			return op.Errorf(`visibility expected to be one of ["public", "private", "nested"], but got %s`, a)
		}
	}
	if parent := op.Parent(); parent != nil && !parent.MightHave(SymbolTableTrait) {
		return op.Errorf("symbol's parent must have the SymbolTable trait")
	}
	return nil
}

func verifyFunction(op *Operation) error {
	attr, _ := op.wellKnownAttr(functionType).(*TypeAttr)
	sig, ok := attr.Value().(Signature)
	if !ok {
		return op.Errorf("requires a function type in attribute 'function_type'")
	}
	inputs := sig.Inputs()
	if err := verifySignatureAttrs(op, argAttrs, "argument", len(inputs)); err != nil {
		return err
	}
	if err := verifySignatureAttrs(op, resAttrs, "result", len(sig.Results())); err != nil {
		return err
	}
	if len(op.Regions()) != 1 {
		return op.Errorf("expects one region")
	}
	entry := op.Region(0).first
	if entry == nil {
		return nil
	}
	if len(entry.args) != len(inputs) {
		return op.Errorf("entry block must have %d arguments to match function signature", len(inputs))
	}
	for i, arg := range entry.args {
		if arg.typ != inputs[i] {
			return op.Errorf("type of entry block argument #%d('%s') must match the type of the corresponding argument in "+
				"function signature('%s')", i, arg.typ, inputs[i])
		}
	}
	return nil
}

// verifySignatureAttrs checks the dictionaries of a function's n arguments or results.
func verifySignatureAttrs(op *Operation, which wellKnown, noun string, n int) error {
	list, ok := op.wellKnownAttr(which).(*ArrayAttr)
	if !ok {
		return nil
	}
	if len(list.elems) != n {
		return op.Errorf("expects %s attribute array to have the same number of elements as the number of function %[1]ss, "+
			"got %d, but expected %d", noun, len(list.elems), n)
	}
	for i, a := range list.elems {
		dict, ok := a.(*DictAttr)
		if !ok {
			return op.Errorf("expects %s attribute dictionary to be a DictionaryAttr, but got `%s`", noun, a)
		}
		for _, attr := range dict.Entries() {
			prefix, _, ok := strings.Cut(attr.Name, ".")
			if !ok {
				return op.Errorf("%ss may only have dialect attributes", noun)
			}
			d := op.props.info.dialect
			if prefix != op.props.info.dialectName {
				d = op.Context().Dialect(prefix)
			}
			if d == nil {
				continue
			}
			verify := d.VerifyArgAttr
			if which == resAttrs {
				verify = d.VerifyResultAttr
			}
			if verify != nil {
				if err := verify(op, i, attr); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

func verifyBranch(op *Operation) error {
	for i := range op.NumSuccessors() {
		operands, args := op.props.info.SuccessorOperands(op, i), op.Successor(i).args
		if len(operands) != len(args) {
			return op.PlainErrorf("branch has %d operands for successor #%d, but target block has %d", len(operands), i, len(args))
		}
		for j, arg := range args {
			if operands.At(j).typ != arg.typ {
				return op.PlainErrorf("type mismatch for bb argument #%d of successor #%d", j, i)
			}
		}
	}
	return nil
}

func verifyInferredTypes(op *Operation) error {
	s := OpState{
		Info: op.props.info, Loc: op.Loc(), Operands: op.Operands().Values(), Slots: op.Slots(),
		Attrs: op.Discardable().Entries(), Regions: op.Regions(),
	}
	if err := op.props.info.InferResultTypes(&s); err != nil {
		return err
	}
	accepts := op.props.info.AcceptsResultType
	fits := func(inferred, actual Type) bool {
		return inferred == actual || accepts != nil && accepts(inferred, actual)
	}
	if actual := op.Results().Types(); !slices.EqualFunc(s.Types, actual, fits) {
		return op.Errorf("inferred type(s) %s are incompatible with return type(s) of operation %s",
			quoteTypes(s.Types), quoteTypes(actual))
	}
	return nil
}

func quoteTypes(types []Type) string {
	return strings.Join(collect(len(types), func(i int) string { return "'" + types[i].String() + "'" }), ", ")
}

// verifyRegionTraits checks the traits that look at verified regions.
func verifyRegionTraits(op *Operation) error {
	want := op.props.info.Def.ImplicitTerminator
	for _, r := range op.Regions() {
		if want != "" && r.first != nil && r.first.last != nil && r.first.last.Name() != want {
			return op.Errorf("expects regions to end with '%s', found '%s'", want, r.first.last.Name()).
				Notef(op.Loc(), "in custom textual format, the absence of terminator implies '%s'", want)
		}
	}
	return nil
}
