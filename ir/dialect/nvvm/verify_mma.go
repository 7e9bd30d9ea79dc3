package nvvm

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// An mmaVariant holds the fragments that a thread gives to one kind of product.
type mmaVariant struct {
	a, b fragment
	// accumulators and results are the choices for C and for what is returned.
	accumulators, results []fragment
}

// The choices for the accumulator of 16 by 8 elements, and of 8 by 8.
var (
	ints16x8    = []fragment{{4, registerI32}}
	floats16x8  = []fragment{{2, registerF16x2}, {4, registerF32}}
	ints8x8     = []fragment{{2, registerI32}}
	floats8x8   = []fragment{{4, registerF16x2}, {8, registerF32}}
	doubles8x8  = []fragment{{2, registerF64}}
	singles16x8 = floats16x8[1:]
)

// findMMAVariant returns the product of geometry g whose A has elements of type t.
func findMMAVariant(g geometry, t MMATypes, sparse bool) (mmaVariant, bool) {
	isInt := t.isNarrowInt() || t == MMATypesB1
	// A register from each of the warp's threads covers 8 rows of 128 bits; depth counts such spans along k.
	span := 128 / t.bits()
	depth := int(g.k / span)
	switch {
	case g == geometry{8, 8, 4} && t == MMATypesF16:
		return mmaVariant{fragment{2, registerF16x2}, fragment{2, registerF16x2}, floats8x8, floats8x8}, true
	case g == geometry{8, 8, 4} && t == MMATypesF64:
		return mmaVariant{fragment{1, registerF64}, fragment{1, registerF64}, doubles8x8, doubles8x8}, true
	case g == geometry{8, 8, span} && isInt:
		return mmaVariant{fragment{1, registerI32}, fragment{1, registerI32}, ints8x8, ints8x8}, true
	case g.m != 16 || g.n != 8 || g.k%span != 0:
		return mmaVariant{}, false
	}

	v := mmaVariant{fragment{2 * depth, registerI32}, fragment{depth, registerI32}, floats16x8, floats16x8}
	ok := depth == 1 || depth == 2
	if sparse {
		v.a.count, ok = depth, (depth == 2 || depth == 4) && t != MMATypesB1
	}
	switch {
	case isInt:
		v.accumulators, v.results = ints16x8, ints16x8
	case t == MMATypesF16:
		v.a.register, v.b.register = registerF16x2, registerF16x2
	case t == MMATypesBf16, t == MMATypesTf32:
		v.results = singles16x8
	default:
		ok = sparse && t.isNarrowFloat() && depth == 4
	}
	return v, ok
}

// verifyMultiplicands checks what all nvvm.mma operations need in order to be printed and exported.
func verifyMultiplicands(op *ir.Operation) error {
	for _, name := range multiplicandAttrs {
		if op.Attr(name) == nil {
			return op.Errorf("requires attribute '%s'", name)
		}
	}
	for i, name := range fragmentNames {
		if len(op.OperandGroup(i)) == 0 {
			return op.Errorf("requires at least one %s operand", name)
		}
	}
	return nil
}

// verifyProduct checks the fragments of nvvm.mma.sync or nvvm.mma.sp.sync.
func verifyProduct(op *ir.Operation, g geometry, t MMATypes, sparse bool) error {
	if err := verifyMultiplicands(op); err != nil {
		return err
	}
	v, ok := findMMAVariant(g, t, sparse)
	if !ok {
		return op.Errorf("unimplemented variant for MMA shape <%d, %d, %d> with multiplicands of type %v",
			g.m, g.n, g.k, t)
	}
	if t.isNarrowFloat() && len(op.OperandGroup(0)) == 2 {
		// MLIR asks for half of the registers that the instruction takes. Files written for it are read, but
		// cannot be exported.
		v.a.count, v.b.count = 2, 2
	}
	for i, choices := range [][]fragment{{v.a}, {v.b}, v.accumulators} {
		operands := op.OperandGroup(i)
		if !slices.ContainsFunc(choices, func(f fragment) bool { return f.matches(operands) }) {
			return op.Errorf("Could not match types for the %s operands; expected one of %s but got %s",
				fragmentNames[i], joinStrings(choices), joinStrings(operands.Types()))
		}
	}
	result := op.Result(0).Type()
	if !slices.ContainsFunc(v.results, func(f fragment) bool { return f.matchesStruct(result) }) {
		return op.Errorf("Could not match allowed types for the result; expected a structure of one of %s but got %v",
			joinStrings(v.results), result)
	}
	if g.m == 16 && result.(*llvm.StructType).Fields()[0] != op.OperandGroup(2).At(0).Type() {
		return op.Errorf("ctype does not match dtype")
	}
	if t.isNarrowInt() && op.Attr("intOverflowBehavior") == nil {
		return op.Errorf("requires intOverflowBehavior attribute")
	}
	return nil
}

func joinStrings[T interface{ String() string }](items []T) string {
	texts := make([]string, len(items))
	for i, item := range items {
		texts[i] = item.String()
	}
	return strings.Join(texts, ", ")
}

func verifyMma(op MmaOp) error {
	g, t := geometryOf(op.Shape()), op.MultiplicandAPtxType()
	if err := verifyProduct(op.Operation, g, t, false); err != nil {
		return err
	}
	if t == MMATypesB1 && op.B1OpAttr() == nil {
		return op.Operation.Errorf("requires b1Op attribute")
	}
	anyLayout := g == geometry{8, 8, 4} && t == MMATypesF16
	if !anyLayout && (op.LayoutA() != MMALayoutRow || op.LayoutB() != MMALayoutCol) {
		return op.Operation.Errorf("requires layoutA = #nvvm.mma_layout<row> and layoutB = #nvvm.mma_layout<col> "+
			"for shape <%d, %d, %d> with element types %v and %v", g.m, g.n, g.k, t, op.MultiplicandBPtxType())
	}
	return nil
}

func verifyMmaSp(op MmaSpOp) error {
	return verifyProduct(op.Operation, geometryOf(op.Shape()), op.MultiplicandAPtxType(), true)
}

// A blockScaled is either of the products whose multiplicands are scaled block by block.
type blockScaled interface {
	Shape() MMAShapeAttr
	MultiplicandAPtxType() MMATypes
	MultiplicandBPtxType() MMATypes
	Kind() MMABlockScaleKind
	ScaleVecSize() ScaleVecSize
	BlockScaleFormat() BlockScaleFormat
}

// verifyBlockScaling checks that the attributes of op agree. Its k is byteK where each element takes a
// byte, and twice that where two share one.
func verifyBlockScaling(op *ir.Operation, attrs blockScaled, byteK int64) error {
	kind, size, format := attrs.Kind(), attrs.ScaleVecSize(), attrs.BlockScaleFormat()
	want, scales := geometry{16, 8, 2 * byteK}, size == ScaleVecSizeX2 && format == BlockScaleFormatUE8M0
	switch kind {
	case MMABlockScaleKindMXF8F6F4:
		want.k, scales = byteK, size == ScaleVecSizeX1 && format == BlockScaleFormatUE8M0
	case MMABlockScaleKindMXF4NVF4:
		scales = scales || size == ScaleVecSizeX4 && format == BlockScaleFormatUE4M3
	}
	a, b := attrs.MultiplicandAPtxType(), attrs.MultiplicandBPtxType()
	switch {
	case geometryOf(attrs.Shape()) != want:
		return op.Errorf("of kind %v requires the shape <16, 8, %d>", kind, want.k)
	case !scales:
		return op.Errorf("of kind %v does not support scaleVecSize %v with blockScaleFormat %v", kind, size, format)
	case kind != MMABlockScaleKindMXF8F6F4 && (a != MMATypesE2m1 || b != MMATypesE2m1):
		return op.Errorf("of kind %v requires multiplicands of type e2m1, but got %v and %v", kind, a, b)
	}
	return nil
}

func verifyMmaBlockScale(op MmaBlockScaleOp) error {
	if err := verifyMultiplicands(op.Operation); err != nil {
		return err
	}
	return verifyBlockScaling(op.Operation, op, 32)
}

func verifyMmaSpBlockScale(op MmaSpBlockScaleOp) error {
	if err := verifyMultiplicands(op.Operation); err != nil {
		return err
	}
	if !op.OrderedMetadata() {
		return op.Operation.Errorf("'orderedMetadata' attribute is mandatory")
	}
	return verifyBlockScaling(op.Operation, op, 64)
}
