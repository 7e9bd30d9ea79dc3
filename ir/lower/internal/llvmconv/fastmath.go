package llvmconv

import (
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/llvm"
)

// Fastmath returns the same flags in the llvm dialect, which has them in the same order but for reassoc.
func Fastmath(flags arith.FastMathFlags) llvm.FastmathFlags {
	converted := llvm.FastmathFlags(flags >> 1)
	if flags&arith.FastMathFlagsReassoc != 0 {
		converted |= llvm.FastmathFlagsReassoc
	}
	return converted
}
