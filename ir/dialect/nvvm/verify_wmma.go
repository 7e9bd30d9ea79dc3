package nvvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// wmmaFragment returns a thread's share of matrix A, B or C in a warp's product, if there is such a product.
func wmmaFragment(g geometry, matrix MMAFrag, t MMATypes) (fragment, bool) {
	accumulator := matrix == MMAFragC
	switch g {
	case geometry{8, 8, 4}:
		if accumulator {
			return fragment{2, registerF64}, t == MMATypesF64
		}
		return fragment{1, registerF64}, t == MMATypesF64
	case geometry{16, 16, 8}:
		if accumulator {
			return fragment{8, registerF32}, t == MMATypesF32
		}
		return fragment{4, registerI32}, t == MMATypesTf32
	case geometry{16, 16, 16}, geometry{32, 8, 16}, geometry{8, 32, 16}:
		switch t {
		case MMATypesF16:
			if accumulator {
				return fragment{4, registerF16x2}, true
			}
			return fragment{8, registerF16x2}, true
		case MMATypesF32:
			return fragment{8, registerF32}, accumulator
		case MMATypesS32:
			return fragment{8, registerI32}, accumulator
		case MMATypesS8, MMATypesU8:
			if matrix == MMAFragA {
				return fragment{int(g.m / 8), registerI32}, true
			}
			return fragment{int(g.n / 8), registerI32}, !accumulator
		}
	}
	return fragment{}, false
}

// accessedFragment checks the pointer of a load or store, which is its first operand, and returns what it moves.
func accessedFragment(op *ir.Operation, g geometry, matrix MMAFrag, t MMATypes) (fragment, error) {
	if space := op.Operand(0).Type().(*llvm.PointerType).AddressSpace(); space > 1 && space != 3 {
		return fragment{}, op.Errorf("expected source pointer in memory space 0, 1, 3")
	}
	f, ok := wmmaFragment(g, matrix, t)
	if !ok {
		return f, op.Errorf("invalid attribute combination")
	}
	return f, nil
}

func verifyWMMALoad(op WMMALoadOp) error {
	f, err := accessedFragment(op.Operation, geometry{op.M(), op.N(), op.K()}, op.Frag(), op.Eltype())
	switch {
	case err != nil:
		return err
	case f != fragment{1, registerF64}:
		return f.verifyResult(op.Operation)
	case registerOf(op.Res().Type()) != registerF64:
		return op.Operation.Errorf("expected destination type to be f64")
	}
	return nil
}

func verifyWMMAStore(op WMMAStoreOp) error {
	f, err := accessedFragment(op.Operation, geometry{op.M(), op.N(), op.K()}, MMAFragC, op.Eltype())
	switch {
	case err != nil:
		return err
	case len(op.Args()) != f.count:
		return op.Operation.Errorf("expected %d data operands", f.count)
	case !f.matches(op.Args()):
		return op.Operation.Errorf("expected data operands of type '%s'", f.register)
	}
	return nil
}

func verifyWMMAMma(op WMMAMmaOp) error {
	// Despite their names, eltypeA is the type of both multiplicands and eltypeB is that of the accumulator.
	g, multiplicand, accumulator := geometry{op.M(), op.N(), op.K()}, op.EltypeA(), op.EltypeB()
	a, hasA := wmmaFragment(g, MMAFragA, multiplicand)
	b, _ := wmmaFragment(g, MMAFragB, multiplicand)
	c, hasC := wmmaFragment(g, MMAFragC, accumulator)
	if !hasA || !hasC || multiplicand.isNarrowInt() != (accumulator == MMATypesS32) {
		return op.Operation.Errorf("invalid attribute combination")
	}
	args, start := op.Args(), 0
	if want := a.count + b.count + c.count; len(args) != want {
		return op.Operation.Errorf("expected %d arguments", want)
	}
	for _, f := range []fragment{a, b, c} {
		if i := f.firstMismatch(args[start : start+f.count]); i >= 0 {
			return op.Operation.Errorf("expected argument %d to be of type '%s'", start+i, f.register)
		}
		start += f.count
	}
	return c.verifyResult(op.Operation)
}

func verifyLdMatrix(op LdMatrixOp) error {
	m, n, num, t := op.Shape().M(), op.Shape().N(), op.Num(), op.EltType()
	padded := t == LdStMatrixEltTypeB8X16B4X16P64 || t == LdStMatrixEltTypeB8X16B6X16P32
	switch {
	case m == 8 && n == 8:
		if t != LdStMatrixEltTypeB16 {
			return op.Operation.Errorf("expected element type to be b16 for 8x8 matrix")
		}
	case m == 8 && n == 16:
		if op.Layout() != MMALayoutRow {
			return op.Operation.Errorf("expected layout to be row for 8x16 matrix")
		}
		if !padded {
			return op.Operation.Errorf("expected element type to be b8x16.b4x16_p64 or b8x16.b6x16_p32 for 8x16 matrix")
		}
	case m == 16 && n == 16:
		if num != 1 && num != 2 {
			return op.Operation.Errorf("expected num attribute to be 1 or 2 for 16x16 matrix")
		}
		if op.Layout() != MMALayoutCol {
			return op.Operation.Errorf("expected layout to be col for 16x16 matrix")
		}
		if !padded && t != LdStMatrixEltTypeB8 {
			return op.Operation.Errorf(
				"expected element type to be b8, b8x16.b4x16_p64 or b8x16.b6x16_p32 for 16x16 matrix")
		}
	default:
		return op.Operation.Errorf("expected shape to be 8x8, 8x16 or 16x16")
	}
	if !ods.OneOf(num, 1, 2, 4) {
		return op.Operation.Errorf("expected num attribute to be 1, 2 or 4 for %dx%d matrix", m, n)
	}
	if count := int(num * m / 8); count > 1 {
		return fragment{count, registerI32}.verifyResult(op.Operation)
	}
	if registerOf(op.Res().Type()) != registerI32 {
		return op.Operation.Errorf("expected destination type is i32")
	}
	return nil
}

func verifyStMatrix(op StMatrixOp) error {
	switch m, n := op.Shape().M(), op.Shape().N(); {
	case !ods.OneOf(len(op.Sources()), 1, 2, 4):
		return op.Operation.Errorf("expected 1, 2 or 4 source registers")
	case n != 8 || m != 8 && m != 16:
		return op.Operation.Errorf("expected shape to be 8x8 or 16x8")
	case m == 8 && op.EltType() != LdStMatrixEltTypeB16:
		return op.Operation.Errorf("expected element type to be B16 for 8x8 matrix")
	case m == 16 && op.EltType() != LdStMatrixEltTypeB8:
		return op.Operation.Errorf("expected element type to be B8 for 16x8 matrix")
	case m == 16 && op.Layout() != MMALayoutCol:
		return op.Operation.Errorf("expected layout to be col for 16x8 matrix")
	}
	return nil
}
