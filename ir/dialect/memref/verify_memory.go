package memref

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/internal/strided"
	"github.com/goir-dev/goir/ir/rewrite"
)

// verifyAlloc checks an alloc, or an alloca, whose operands are the same.
func verifyAlloc(op *ir.Operation) error {
	o, t := AllocOp{op}, typeOf(op.Result(0))
	if err := verifyDynamicSizes(op, t, o.DynamicSizes()); err != nil {
		return err
	}
	symbols := 0
	switch layout := t.Layout().(type) {
	case *ir.AffineMap:
		symbols = layout.NumSymbols()
	case *ir.StridedLayoutAttr:
		symbols = mixed.CountDynamic(layout.Strides()) + mixed.CountDynamic([]int64{layout.Offset()})
	}
	if got := len(o.SymbolOperands()); got != symbols {
		return op.Errorf("symbol operand count does not equal memref symbol count: expected %d, got %d", symbols, got)
	}
	return nil
}

func verifyDynamicSizes(op *ir.Operation, t *ir.MemRefType, sizes ir.Operands) error {
	if want := mixed.CountDynamic(t.Shape()); want != len(sizes) {
		return op.Errorf("incorrect number of dynamic sizes, has %d, expected %d", len(sizes), want)
	}
	return nil
}

func verifyAlloca(op *ir.Operation) error {
	for scope := op.Parent(); scope != nil; scope = scope.Parent() {
		if scope.Has(ir.AutomaticAllocationScope) {
			return verifyAlloc(op)
		}
	}
	return op.Errorf("requires an ancestor op with AutomaticAllocationScope trait")
}

func verifyRealloc(op *ir.Operation) error {
	source, result := viewTypes(op)
	return cmp.Or(verifyIdentityLayouts(op), verifySameSpace(op, source, result), verifySameElem(op, source, result),
		verifyDynamicSizes(op, result, op.Operands()[1:]))
}

// verifyIdentityLayouts checks that neither the first operand nor the result has a layout of its own.
func verifyIdentityLayouts(op *ir.Operation) error {
	switch source, result := viewTypes(op); {
	case !strided.IsIdentity(source):
		return op.Errorf("unsupported layout for source memref type '%s'", source)
	case !strided.IsIdentity(result):
		return op.Errorf("unsupported layout for result memref type '%s'", result)
	}
	return nil
}

func verifySameSpace(op *ir.Operation, source, result *ir.MemRefType) error {
	if source.MemorySpace() != result.MemorySpace() {
		return op.Errorf("different memory spaces specified for source type '%s' and result type '%s'", source, result)
	}
	return nil
}

func verifySameElem(op *ir.Operation, source, result *ir.MemRefType) error {
	if source.Elem() != result.Elem() {
		return op.Errorf("different element types specified for source type '%s' and result type '%s'", source, result)
	}
	return nil
}

func verifyAllocaScope(op *ir.Operation) error {
	end := op.Region(0).Entry().Last()
	if !slices.Equal(end.Operands().Types(), op.Results().Types()) {
		return op.Errorf("has results whose types differ from those that its body returns").Notef(end.Loc(), "returned here")
	}
	return nil
}

func verifyAssumeAlignment(op *ir.Operation) error {
	if bits.OnesCount64(uint64(AssumeAlignmentOp{op}.Alignment())) != 1 {
		return op.Errorf("alignment must be power of 2")
	}
	return nil
}

func inferDistinctTypes(s *ir.OpState) error {
	s.Types = append(s.Types, ir.TypesOf(s.Operands)...)
	return nil
}

func verifyDistinctObjects(op *ir.Operation) error {
	if op.NumOperands() == 0 {
		return op.Errorf("expected at least one operand")
	}
	return nil
}

// verifyAddress checks that the first operand, a ranked memref, is followed by a subscript for each dimension.
func verifyAddress(op *ir.Operation, address ir.Operands) error {
	if rank := typeOf(address.At(0)).Rank(); rank != len(address)-1 {
		return op.Errorf("incorrect number of indices, expected %d but got %d", rank, len(address)-1)
	}
	return nil
}

// verifyLoad checks a load, or a prefetch, whose operands are the same.
func verifyLoad(op *ir.Operation) error { return verifyAddress(op, op.Operands()) }

func verifyStore(op *ir.Operation) error { return verifyAddress(op, op.Operands()[1:]) }

func verifyDmaWait(op *ir.Operation) error {
	return verifyAddress(op, op.Operands()[:op.NumOperands()-1])
}

// dmaOperands are those of a dma_start. Each address is a memref and its subscripts.
type dmaOperands struct {
	source, target, tag ir.Operands
	count               *ir.Value
	stride              ir.Operands
}

// splitDma cuts the operands of a dma_start into their groups, whose sizes follow from the ranks of the memrefs.
func splitDma(op *ir.Operation) (d dmaOperands, err error) {
	rest := op.Operands()
	cut := func(name string, isAddress bool) (group ir.Operands) {
		size, firstIndex := 1, 0
		if err == nil && isAddress && len(rest) > 0 {
			if t := asRanked(rest.At(0).Type()); t != nil {
				size, firstIndex = 1+t.Rank(), 1
			} else {
				err = op.Errorf("expected %s to be of memref type", name)
			}
		}
		if err == nil && len(rest) < size {
			err = op.Errorf("has too few operands for its %s", name)
		}
		if err != nil {
			return nil
		}
		group, rest = rest[:size], rest[size:]
		for _, v := range group[firstIndex:].All() {
			if !ir.Is[*ir.IndexType](v.Type()) {
				err = op.Errorf("expected an operand of index type for its %s, but got '%s'", name, v.Type())
			}
		}
		return group
	}
	d.source, d.target = cut("source", true), cut("destination", true)
	d.count, d.tag = cut("number of elements", false).First(), cut("tag", true)
	if d.stride = rest; len(rest) == 2 {
		cut("stride", false)
		cut("number of elements per stride", false)
	}
	if err == nil && len(rest) > 0 {
		err = op.Errorf("incorrect number of operands")
	}
	return d, err
}

func verifyDmaStart(op *ir.Operation) error {
	_, err := splitDma(op)
	return err
}

func verifyAtomicRMW(op *ir.Operation) error {
	if err := verifyAddress(op, op.Operands()[1:]); err != nil {
		return err
	}
	isFloat := ir.Is[*ir.FloatType](op.Operand(0).Type())
	switch kind := arith.AtomicRMWKind(ir.EnumValue(op.Slot(SlotAtomicRMWKind))); kind {
	case arith.AtomicRMWKindAssign, arith.AtomicRMWKindMaxnumf, arith.AtomicRMWKindMinnumf: // MLIR admits any type for these.
	case arith.AtomicRMWKindAddf, arith.AtomicRMWKindMulf, arith.AtomicRMWKindMaximumf, arith.AtomicRMWKindMinimumf:
		if !isFloat {
			return op.Errorf("with kind '%s' expects a floating-point type", kind)
		}
	default:
		if isFloat {
			return op.Errorf("with kind '%s' expects an integer type", kind)
		}
	}
	return nil
}

func verifyGenericRMW(op *ir.Operation) error {
	body := op.Region(0).Entry()
	if body == nil || len(body.Args()) != 1 {
		return op.Errorf("expected single number of entry block arguments")
	}
	if body.Args()[0].Type() != op.Result(0).Type() {
		return op.Errorf("expected block argument of the same type as the result")
	}
	for nested := range op.PostOrder() {
		if nested != op && !rewrite.IsEffectFree(nested) {
			return nested.PlainErrorf("body of 'memref.generic_atomic_rmw' should contain only operations with no side effects")
		}
	}
	return nil
}

func verifyAtomicYield(op *ir.Operation) error {
	if got, want := op.Operand(0).Type(), op.Parent().Result(0).Type(); got != want {
		return op.Errorf("types mismatch between yield op: '%s' and its parent: '%s'", got, want)
	}
	return nil
}

func verifyGlobal(op *ir.Operation) error {
	t := GlobalOp{op}.Type().(*ir.MemRefType)
	if !ir.HasStaticShape(t) {
		return op.Errorf("type should be static shaped memref, but got '%s'", t)
	}
	switch value := op.Slot(SlotGlobalInitialValue).(type) {
	case nil, *ir.UnitAttr:
	case ir.ElementsAttr:
		if got := value.ShapedType(); got.Elem() != t.Elem() || !slices.Equal(got.Shape(), t.Shape()) {
			return op.Errorf("initial value of type '%s' does not have the shape and elements of '%s'", got, t)
		}
	default:
		return op.Errorf("initial value should be a unit or elements attribute, but got %s", value)
	}
	return nil
}

func verifyGetGlobal(op *ir.Operation, tables *ir.SymbolTables) error {
	ref := op.Slot(SlotGetGlobalName).(*ir.SymbolRefAttr)
	global := tables.Lookup(op, ref)
	if KindOf(global) != KindGlobal {
		return op.Errorf("'%s' does not reference a valid global memref", ref.Root())
	}
	if got, want := op.Result(0).Type(), (GlobalOp{global}).Type(); got != want {
		return op.Errorf("result type '%s' does not match type '%s' of the global memref @%s", got, want, ref.Root())
	}
	return nil
}
