package llvmir

import (
	"errors"
	"math"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// importSpecialIntrinsic is the [IntrinsicImporter] of the operations that the dialect's table cannot describe.
func (im *Importer) importSpecialIntrinsic(kind llvm.Kind, call *lir.Instruction) (bool, error) {
	var s *ir.OpState
	switch kind {
	case llvm.KindNoAliasScopeDecl:
		return im.importScopeDeclaration(call)
	case llvm.KindConstrainedFPExtIntr, llvm.KindConstrainedFPTruncIntr, llvm.KindConstrainedSIToFP,
		llvm.KindConstrainedUIToFP:
		s = im.beginConstrained(kind, call)
	case llvm.KindMaskedLoad, llvm.KindMaskedGather:
		s = im.beginMasked(kind, call, 0)
	case llvm.KindMaskedStore, llvm.KindMaskedScatter:
		s = im.beginMasked(kind, call, 1)
	case llvm.KindMatrixColumnMajorLoad, llvm.KindMatrixColumnMajorStore, llvm.KindMatrixMultiply,
		llvm.KindMatrixTranspose:
		s = im.beginMatrix(kind, call)
	}
	if s == nil {
		return false, nil
	}
	return true, im.finishIntrinsic(s, kind, kind.Intrinsic(), call)
}

// beginConstrained starts a cast whose last arguments name a rounding mode, if it rounds, and an exception behavior.
func (im *Importer) beginConstrained(kind llvm.Kind, call *lir.Instruction) *ir.OpState {
	args := call.Args()
	s, ok := im.beginIntrinsic(im.info(kind), kind.Intrinsic(), call, args[:1])
	if !ok || !im.setNamedCase(s, "fpExceptionBehavior", exceptionBehaviors[:], args[len(args)-1]) ||
		len(args) > 2 && !im.setNamedCase(s, "roundingmode", roundingModes[:], args[1]) {
		return nil
	}
	return s
}

// setNamedCase gives an attribute the case of its enum that a string of metadata names.
func (im *Importer) setNamedCase(s *ir.OpState, attr string, names []string, arg lir.Value) bool {
	name, _ := lir.ValueMetadata(arg).(lir.MDString)
	value, slot := slices.Index(names, string(name)), s.Info.Def.Slot(attr)
	if name == "" || value < 0 {
		return false
	}
	s.SetSlot(slot, s.Info.Def.Attrs[slot].Constraint.EnumAttr(im.ctx, uint64(value)))
	return true
}

// beginMasked starts a masked access, whose alignment is that of the argument at index pointer.
func (im *Importer) beginMasked(kind llvm.Kind, call *lir.Instruction, pointer int) *ir.OpState {
	align, _ := call.Call().Attrs.Param(pointer).Get(lir.AttrAlignment)
	s, ok := im.beginIntrinsic(im.info(kind), kind.Intrinsic(), call, call.Args())
	if !ok || align.Int > math.MaxInt32 {
		return nil
	}
	s.SetAttr("alignment", im.ctx.I32(max(int32(align.Int), 1)))
	if kind == llvm.KindMaskedLoad && call.Metadata(lir.KindNonTemporal) != nil {
		s.SetAttr("nontemporal", im.ctx.Unit())
	}
	return s
}

// beginMatrix starts an operation on matrices, which has its operands and then its attributes in the order of the
// arguments.
func (im *Importer) beginMatrix(kind llvm.Kind, call *lir.Instruction) *ir.OpState {
	info := im.info(kind)
	var entry llvm.Intrinsic
	for slot := range info.Def.Attrs {
		entry.Immediates = append(entry.Immediates, llvm.Immediate{Position: len(info.Def.Operands) + slot, Slot: slot})
	}
	s, _ := im.beginIntrinsic(info, &entry, call, call.Args())
	for _, arg := range call.Args()[len(info.Def.Operands):] {
		im.Value(arg) // MLIR makes these constants too, which shows in the order of all.
	}
	return s
}

func (im *Importer) importScopeDeclaration(call *lir.Instruction) (bool, error) {
	list, _ := lir.ValueMetadata(call.Args()[0]).(*lir.MDNode)
	var scopes []ir.Attribute
	if list != nil {
		scopes = im.importScopeList(list)
	}
	if len(scopes) != 1 {
		return true, errors.New("llvm.experimental.noalias.scope.decl must declare one well-formed alias scope")
	}
	if !im.options.Lossless && !im.hasMembers(list.Resolved().Operands()[0]) {
		return true, nil // it says nothing, and the reference leaves it out
	}
	s := im.Begin(im.info(llvm.KindNoAliasScopeDecl))
	s.SetAttr("scope", scopes[0])
	return true, im.finishIntrinsic(s, llvm.KindNoAliasScopeDecl, llvm.KindNoAliasScopeDecl.Intrinsic(), call)
}
