package nvvm

import (
	"slices"
	"strconv"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// attachMatrix attaches the hooks of the operations that load, store and multiply matrices.
func attachMatrix(info *ir.DialectInfo) {
	for _, form := range mmaForms {
		asm.SetOpSyntax(info.OpAt(int(form.kind)), &asm.OpSyntax{Parse: form.parse, Print: form.print})
	}
	setVerifier(info, KindMma, verifyMma)
	setVerifier(info, KindMmaSp, verifyMmaSp)
	setVerifier(info, KindMmaBlockScale, verifyMmaBlockScale)
	setVerifier(info, KindMmaSpBlockScale, verifyMmaSpBlockScale)
	setVerifier(info, KindWMMALoad, verifyWMMALoad)
	setVerifier(info, KindWMMAStore, verifyWMMAStore)
	setVerifier(info, KindWMMAMma, verifyWMMAMma)
	setVerifier(info, KindLdMatrix, verifyLdMatrix)
	setVerifier(info, KindStMatrix, verifyStMatrix)
	setVerifier(info, KindWgmmaMmaAsync, verifyWgmma)
	setVerifier(info, KindTcgen05MMA, verifyTcgen05MMA)
	setVerifier(info, KindTcgen05MMASparse, verifyTcgen05MMASparse)
	setVerifier(info, KindTcgen05MMABlockScale, verifyTcgen05MMABlockScale)
	setVerifier(info, KindTcgen05MMASparseBlockScale, verifyTcgen05MMASparseBlockScale)
}

// A geometry is the size of a product: an m by k matrix times a k by n one.
type geometry struct{ m, n, k int64 }

func geometryOf(shape MMAShapeAttr) geometry { return geometry{shape.M(), shape.N(), shape.K()} }

// A register is a type in which a thread holds elements of a matrix, as MLIR spells it.
type register string

const (
	registerI32   register = "i32"
	registerF32   register = "f32"
	registerF64   register = "f64"
	registerF16x2 register = "vector<2xf16>"
)

// registerOf returns the register that t is, or "".
func registerOf(t ir.Type) register {
	switch {
	case ir.IsSignlessInt(t, 32):
		return registerI32
	case ir.IsFloat(t, ir.F32):
		return registerF32
	case ir.IsFloat(t, ir.F64):
		return registerF64
	}
	if v, ok := t.(*ir.VectorType); ok && !v.Scalable() && slices.Equal(v.Shape(), []int64{2}) &&
		ir.IsFloat(v.Elem(), ir.F16) {
		return registerF16x2
	}
	return ""
}

// A fragment is one thread's share of a matrix.
type fragment struct {
	count    int
	register register
}

func (f fragment) String() string { return strconv.Itoa(f.count) + "x" + string(f.register) }

// matches reports whether the operands are the registers of f.
func (f fragment) matches(operands ir.Operands) bool {
	return len(operands) == f.count && f.firstMismatch(operands) < 0
}

// firstMismatch returns the index of the first operand that is not a register of f, or -1.
func (f fragment) firstMismatch(operands ir.Operands) int {
	for i := range operands {
		if registerOf(operands.At(i).Type()) != f.register {
			return i
		}
	}
	return -1
}

// matchesStruct reports whether t is the literal structure of the registers of f.
func (f fragment) matchesStruct(t ir.Type) bool {
	s, ok := t.(*llvm.StructType)
	return ok && !s.Identified() && !s.Packed() && len(s.Fields()) == f.count &&
		!slices.ContainsFunc(s.Fields(), func(field ir.Type) bool { return registerOf(field) != f.register })
}

// verifyResult checks that op returns the structure of the registers of f.
func (f fragment) verifyResult(op *ir.Operation) error {
	if !f.matchesStruct(op.Result(0).Type()) {
		return op.Errorf("expected destination type is a structure of %d elements of type '%s'", f.count, f.register)
	}
	return nil
}

// bits returns the room that an element of type t takes in a register of a multiplicand.
func (t MMATypes) bits() int64 {
	switch t {
	case MMATypesB1:
		return 1
	case MMATypesS4, MMATypesU4:
		return 4
	case MMATypesF16, MMATypesBf16:
		return 16
	case MMATypesTf32, MMATypesF32, MMATypesS32:
		return 32
	case MMATypesF64:
		return 64
	}
	return 8
}

// isNarrowInt reports whether t is an integer whose products may saturate.
func (t MMATypes) isNarrowInt() bool {
	return t == MMATypesS4 || t == MMATypesU4 || t == MMATypesS8 || t == MMATypesU8
}

// isNarrowFloat reports whether t is a float of eight bits or fewer.
func (t MMATypes) isNarrowFloat() bool { return t.bits() == 8 && !t.isNarrowInt() }
