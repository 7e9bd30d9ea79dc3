package tollvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/lower/internal/llvmconv"
	"github.com/goir-dev/goir/ir/lower/internal/scalarllvm"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// ArithOptions are the options of [Arith].
type ArithOptions struct {
	// IndexBits is the width of index. With 0 the data layout gives it.
	IndexBits int
}

// Arith returns the pass convert-arith-to-llvm. Operations on tensors stay, as does arithmetic on floats that LLVM lacks.
func Arith(o ArithOptions) *pass.Pass {
	return &pass.Pass{
		Name: "convert-arith-to-llvm", Title: "ArithToLLVMConversionPass", Summary: "lower the arith dialect to the llvm dialect",
		Dialects: []*ir.Dialect{llvm.Dialect},
		Options:  []pass.Option{llvmconv.IndexBitsOption(&o.IndexBits)},
		Run: func(s *pass.State) error {
			return llvmconv.Run(s, llvmconv.Options{IndexBits: o.IndexBits}, scalarllvm.ArithPatterns())
		},
	}
}

// MathOptions are the options of [Math].
type MathOptions struct {
	// KeepLog1p leaves math.log1p for the C library, since log(1 + x) is imprecise near zero.
	KeepLog1p bool
}

// Math returns the pass convert-math-to-llvm. Operations for which LLVM has no intrinsic stay.
func Math(o MathOptions) *pass.Pass {
	approximate := !o.KeepLog1p
	return &pass.Pass{
		Name: "convert-math-to-llvm", Title: "ConvertMathToLLVMPass", Summary: "lower the math dialect to LLVM's intrinsics",
		Dialects: []*ir.Dialect{llvm.Dialect},
		Options:  []pass.Option{pass.Bool(&approximate, "approximate-log1p", "lower log1p(x) to log(1 + x)")},
		Run: func(s *pass.State) error {
			return llvmconv.Run(s, llvmconv.Options{}, scalarllvm.MathPatterns(approximate))
		},
	}
}

// ComplexOptions are the options of [Complex].
type ComplexOptions struct {
	// CarefulDivision avoids overflow on the way to a quotient, and gets infinities and zeros right.
	CarefulDivision bool
}

// Complex returns the pass convert-complex-to-llvm. It fails on all but constants, parts, the modulus and the four basic
// operations.
func Complex(o ComplexOptions) *pass.Pass {
	const improved, basic = 0, 1
	division := basic
	if o.CarefulDivision {
		division = improved
	}
	legality := func(op *ir.Operation) rewrite.Legality {
		if op.Info().DialectName() == "complex" {
			return rewrite.Illegal
		}
		return rewrite.Tolerated
	}
	return &pass.Pass{
		Name: "convert-complex-to-llvm", Title: "ConvertComplexToLLVMPass", Summary: "lower the complex dialect to the llvm dialect",
		Dialects: []*ir.Dialect{llvm.Dialect},
		Options: []pass.Option{
			pass.Enum(&division, "complex-range", "with improved, division avoids overflow and heeds infinities", "improved", "basic", "none"),
		},
		Run: func(s *pass.State) error {
			return llvmconv.Run(s, llvmconv.Options{Legality: legality}, scalarllvm.ComplexPatterns(division == improved))
		},
	}
}
