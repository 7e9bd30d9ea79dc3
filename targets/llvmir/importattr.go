package llvmir

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// attrImport is what the importers of a module share about attributes and metadata.
type attrImport struct{}

// attrImportCache is what each importer keeps about attributes and metadata.
type attrImportCache struct{}

// importModuleInfo sets the attributes of im.root (layout, triple, assembly, ident), and creates the operations for linker
// options and module flags where the builder stands. It runs on one goroutine, before any global is imported.
func (im *Importer) importModuleInfo() error { return nil }

// globalAttrs adds to the state of a variable, function, alias or ifunc its attributes, its metadata other than !dbg, and
// whatever the dialect has no place for. The caller has set the name, type, linkage, visibility, unnamed_addr, dso_local,
// thread_local, constant, externally_initialized, alignment, address space, section, comdat, convention, personality and
// garbage collector. It runs on one goroutine.
func (im *Importer) globalAttrs(s *ir.OpState, g *lir.Global) error { return nil }

// callAttrs adds the function, argument and result attributes of a call to the state of an llvm.call, llvm.invoke,
// llvm.inline_asm, llvm.call_intrinsic or intrinsic operation.
func (im *Importer) callAttrs(s *ir.OpState, kind llvm.Kind, in *lir.Instruction) error { return nil }

// instructionMetadata adds the metadata of an instruction, other than !dbg, to the state of its operation. It is called for
// each instruction that has any. The kind is KindNone for an operation of another dialect; s is nil for a phi.
func (im *Importer) instructionMetadata(s *ir.OpState, kind llvm.Kind, in *lir.Instruction) error {
	return nil
}

// dropped notes that the instruction or global at hand loses a hint that is not metadata, such as the flag samesign. With
// Lossless it is kept in s instead, unless s is nil.
func (im *Importer) dropped(s *ir.OpState, what string) {}

// finishModuleInfo runs last of all, on the main importer, with all those that imported bodies (itself among them).
func (im *Importer) finishModuleInfo(workers []*Importer) error { return nil }
