package nvvmexport

import (
	"strconv"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/nvvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// matrixOp exports an operation that loads, stores or multiplies matrices, and reports whether it is one.
func (x *emitter) matrixOp(kind nvvm.Kind) bool {
	name := fragmentIntrinsic(kind, x.op)
	if name == "" {
		return x.asyncMatrixOp(kind)
	}
	t := x.resultType()
	if t.Kind() != lir.StructKind || len(t.Members()) != 1 {
		x.emit(name, x.operands()...)
		return true
	}
	// An intrinsic returns a lone register bare, where the operation has it in a structure.
	result := x.callAs(t.Members()[0], name, x.operands()...)
	if x.op.HasUses() && result.Type() == t.Members()[0] {
		result = x.b.InsertValue(x.ctx.Poison(t), result, 0)
	}
	x.setResult(result)
	return true
}

// fragmentIntrinsic names the intrinsic that takes the operands of op as they are. It returns "" for other operations.
func fragmentIntrinsic(kind nvvm.Kind, op *ir.Operation) string {
	switch kind {
	case nvvm.KindMma:
		return mmaIntrinsic(nvvm.MmaOp{Operation: op})
	case nvvm.KindMmaSp:
		return sparseIntrinsic(nvvm.MmaSpOp{Operation: op})
	case nvvm.KindMmaBlockScale:
		return "mma" + blockScaleSuffix(nvvm.MmaBlockScaleOp{Operation: op})
	case nvvm.KindMmaSpBlockScale:
		return "mma.sp.ordered.metadata" + blockScaleSuffix(nvvm.MmaSpBlockScaleOp{Operation: op})
	case nvvm.KindWMMALoad:
		o := nvvm.WMMALoadOp{Operation: op}
		return "wmma" + geometry(o) + ".load" + dotted(o.Frag()) + dotted(o.Layout()) + ".stride" + dotted(o.Eltype())
	case nvvm.KindWMMAStore:
		o := nvvm.WMMAStoreOp{Operation: op}
		return "wmma" + geometry(o) + ".store.d" + dotted(o.Layout()) + ".stride" + dotted(o.Eltype())
	case nvvm.KindWMMAMma:
		o := nvvm.WMMAMmaOp{Operation: op}
		return "wmma" + geometry(o) + ".mma" + dotted(o.LayoutA()) + dotted(o.LayoutB()) +
			typeSuffix(o.EltypeA(), o.EltypeA(), o.EltypeB(), o.EltypeB())
	case nvvm.KindLdMatrix:
		o := nvvm.LdMatrixOp{Operation: op}
		return "ldmatrix" + transferSuffix(o.Shape(), o.Num(), o.Layout(), o.EltType())
	case nvvm.KindStMatrix:
		o := nvvm.StMatrixOp{Operation: op}
		return "stmatrix" + transferSuffix(o.Shape(), int64(len(o.Sources())), o.Layout(), o.EltType())
	}
	return ""
}

// dotted returns a case of an enum as a part of a name.
func dotted[E interface{ String() string }](e E) string { return "." + e.String() }

func decimal(n int64) string { return strconv.FormatInt(n, 10) }

// A shaped has the dimensions of a product.
type shaped interface {
	M() int64
	N() int64
	K() int64
}

func geometry(s shaped) string {
	return ".m" + decimal(s.M()) + "n" + decimal(s.N()) + "k" + decimal(s.K())
}

func transferSuffix(shape nvvm.LdStMatrixShapeAttr, count int64, layout nvvm.MMALayout,
	t nvvm.LdStMatrixEltType) string {
	return ".sync.aligned.m" + decimal(shape.M()) + "n" + decimal(shape.N()) + ".x" + decimal(count) +
		when(layout == nvvm.MMALayoutCol, ".trans") + dotted(t)
}

func isFloat8(t nvvm.MMATypes) bool { return t == nvvm.MMATypesE4m3 || t == nvvm.MMATypesE5m2 }

func isNarrowFloat(t nvvm.MMATypes) bool {
	return isFloat8(t) || t == nvvm.MMATypesE3m2 || t == nvvm.MMATypesE2m3 || t == nvvm.MMATypesE2m1
}

// typeSuffix lists those element types of d = a*b + c that tell one intrinsic from another.
func typeSuffix(a, b, c, d nvvm.MMATypes) string {
	switch {
	case isNarrowFloat(a):
		return dotted(d) + dotted(a) + dotted(b) + dotted(c)
	case a != b:
		return dotted(a) + dotted(b)
	case a == nvvm.MMATypesF16:
		return dotted(d) + dotted(c)
	}
	return dotted(a)
}

// A product is any of the nvvm.mma operations.
type product interface {
	Shape() nvvm.MMAShapeAttr
	MultiplicandAPtxType() nvvm.MMATypes
	MultiplicandBPtxType() nvvm.MMATypes
	OperandC() ir.Operands
	Res() *ir.Value
}

// accumulatorElement returns the type of the elements in an accumulator's register, or in a structure of such.
func accumulatorElement(t ir.Type) nvvm.MMATypes {
	if s, ok := t.(*llvm.StructType); ok && len(s.Fields()) > 0 {
		t = s.Fields()[0]
	}
	switch {
	case ir.IsFloat(t, ir.F32):
		return nvvm.MMATypesF32
	case ir.IsFloat(t, ir.F64):
		return nvvm.MMATypesF64
	case ir.Is[*ir.IntegerType](t):
		return nvvm.MMATypesS32
	}
	return nvvm.MMATypesF16
}

func productTypes(op product) string {
	return typeSuffix(op.MultiplicandAPtxType(), op.MultiplicandBPtxType(),
		accumulatorElement(op.OperandC().At(0).Type()), accumulatorElement(op.Res().Type()))
}

func saturation(overflow nvvm.MMAIntOverflow) string {
	return when(overflow == nvvm.MMAIntOverflowSatfinite, ".satfinite")
}

func mmaIntrinsic(op nvvm.MmaOp) string {
	name := "mma"
	if op.MultiplicandAPtxType() == nvvm.MMATypesB1 {
		name += when(op.B1Op() == nvvm.MMAB1OpXorPopc, ".xor.popc") +
			when(op.B1Op() == nvvm.MMAB1OpAndPopc, ".and.popc")
	}
	return name + geometry(op.Shape()) + dotted(op.LayoutA()) + dotted(op.LayoutB()) +
		saturation(op.IntOverflowBehavior()) + productTypes(op)
}

func sparseIntrinsic(op nvvm.MmaSpOp) string {
	// As in MLIR, the types decide on the kind and the attribute does not: it is named only where no plain form exists.
	a, b := op.MultiplicandAPtxType(), op.MultiplicandBPtxType()
	plain := !isNarrowFloat(a) || isFloat8(a) && isFloat8(b) && accumulatorElement(op.Res().Type()) == nvvm.MMATypesF32
	return "mma.sp" + when(op.OrderedMetadata(), ".ordered.metadata") + geometry(op.Shape()) + ".row.col" +
		when(!plain, ".kind.f8f6f4") + saturation(op.IntOverflowBehavior()) + productTypes(op)
}

// A scaledProduct is a product whose multiplicands are scaled block by block.
type scaledProduct interface {
	product
	Kind() nvvm.MMABlockScaleKind
	ScaleVecSize() nvvm.ScaleVecSize
	BlockScaleFormat() nvvm.BlockScaleFormat
}

func blockScaleSuffix(op scaledProduct) string {
	return ".block.scale" + geometry(op.Shape()) + ".row.col" + dotted(op.Kind()) +
		".scale." + decimal(1<<op.ScaleVecSize()) + "x" + productTypes(op) + dotted(op.BlockScaleFormat())
}
