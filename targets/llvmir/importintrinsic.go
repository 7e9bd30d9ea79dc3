package llvmir

import "github.com/goir-dev/goir/targets/llvmir/lir"

// ImportHooks import the intrinsics of one dialect.
type ImportHooks struct{}

// keepsDeclaration reports whether a function becomes an llvm.func. An intrinsic that has an operation does not.
func (im *Importer) keepsDeclaration(f *lir.Function) bool { return true }

// importIntrinsic imports the call at hand, whose callee's name starts with "llvm.", with Begin and Finish. If it returns
// false, the call becomes an llvm.call.
func (im *Importer) importIntrinsic(in *lir.Instruction, callee *lir.Function) (bool, error) {
	return false, nil
}
