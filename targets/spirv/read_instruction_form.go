package spirv

import (
	"slices"
	"sync"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
)

// An instructionKey is an opcode, or the number of an instruction in an extended set.
type instructionKey struct {
	set    string
	number uint32
}

// regularKinds returns the operations that are one instruction with the same operands.
var regularKinds = sync.OnceValue(func() map[instructionKey]spirv.Kind {
	kinds := make(map[instructionKey]spirv.Kind, len(spirv.Dialect.Ops))
	for kind := range spirv.Kind(len(spirv.Dialect.Ops)) {
		switch e := kind.Encoding(); {
		case e.Set != "":
			kinds[instructionKey{e.Set, e.Number}] = kind
		case e.HasOpcode && (e.Regular || kind == spirv.KindCopyMemory || kind == spirv.KindGenericCastToPtrExplicit):
			kinds[instructionKey{"", uint32(e.Opcode)}] = kind
		}
	}
	return kinds
})

// findForm returns the form of an instruction if the spirv dialect has an operation for it that keeps every word and
// decoration, also in its text, and that verifies.
func (f *functionReader) findForm(in *spv.Instruction) *form {
	key, first := instructionKey{number: uint32(in.Op)}, 0
	if in.Op == spv.OpExtInst {
		key, first = instructionKey{f.importName(in.Operands[0].Word()), in.Operands[1].Word()}, 2
		if key.set == "" {
			return nil
		}
	}
	kind, ok := regularKinds()[key]
	if !ok {
		return nil
	}
	found := &form{info: f.dialect.OpAt(int(kind))}
	s := &ir.OpState{Info: found.info, Loc: f.loc, Attrs: f.attrs}
	if in.Result != 0 {
		s.Types = []ir.Type{f.typ(in.Type)}
	}
	if found.values, ok = f.matchOperands(s, kind, in, first); !ok {
		return nil
	}

	// The operation is tried where the verifier sees a function and a module, which the real one is not yet in.
	defer f.b.AtEnd(f.b.Block())
	trial := f.trialBlock()
	f.b.AtEnd(trial)
	for _, i := range found.values {
		s.Operands = append(s.Operands, f.value(in.Operands[i].Word()))
	}
	if f.err == nil {
		if op := f.b.Create(s); ir.Verify(op) == nil && textKeeps(s, kind) {
			found.properties, found.types = op.Properties(), s.Types
		}
	}
	for trial.Last() != nil {
		trial.Last().Erase()
	}
	if found.properties == nil {
		return nil
	}
	return found
}

// trialBlock returns a block, not the first, in a function of a module like the real one, for this reader alone.
func (f *functionReader) trialBlock() *ir.Block {
	if f.trial == nil {
		b := ir.NewBuilder(f.ctx)
		module := b.Create(&ir.OpState{Info: f.module.Info(), Loc: f.loc, Properties: f.module.Properties()})
		b.AppendBlock(module.Region(0), f.loc)
		s := &ir.OpState{Info: f.dialect.OpAt(int(spirv.KindFunc)), Loc: f.loc}
		s.SetSlot(spirv.SlotFuncFunctionType, ir.NewTypeAttr(f.ctx.Function(nil, nil)))
		body := b.Create(s).Region(0)
		b.AppendBlock(body, f.loc)
		f.trial = b.AppendBlock(body, f.loc)
	}
	return f.trial
}

// matchOperands deals an instruction's operands, from the given one on, to the arguments of an operation. It sets the
// attributes in s, and returns the places of the values, and whether every operand found an argument.
func (f *functionReader) matchOperands(s *ir.OpState, kind spirv.Kind, in *spv.Instruction, next int) ([]int, bool) {
	var values []int
	operands := in.Operands
	if kind == spirv.KindGenericCastToPtrExplicit {
		// The storage class is written from the result's type.
		pointer, ok := s.Types[0].(*spirv.PointerType)
		if !ok || uint32(pointer.StorageClass()) != operands[1].Word() {
			return nil, false
		}
		operands = operands[:1]
	}
	for _, field := range kind.Encoding().Arguments {
		if field.Kind == ir.AttrField {
			a, taken := f.operandAttr(&s.Info.Def.Attrs[field.Index], operands[next:])
			s.SetSlot(int(field.Index), a)
			next += taken
			continue
		}
		group, start := &s.Info.Def.Operands[field.Index], next
		for next < len(operands) && f.isValue(operands[next]) && (next == start || group.Arity == ir.Variadic) {
			values = append(values, next)
			next++
		}
		if group.Arity == ir.Single && next == start {
			return nil, false
		}
	}
	return values, next == len(operands)
}

// isValue reports whether an operand is the id of something that has a type.
func (m *moduleState) isValue(operand spv.Operand) bool {
	if !isID(operand.Kind) {
		return false
	}
	def := m.binary.Head(operand.Word())
	return def.Type != 0 && def.Op != spv.OpFunction
}

// operandAttr returns the attribute of a definition that the first operands stand for, and their number, or nil and 0.
func (f *functionReader) operandAttr(def *ir.AttrDef, operands []spv.Operand) (ir.Attribute, int) {
	if def.Constraint.Kind == ir.ArrayAttrKind {
		var elems []ir.Attribute
		for _, operand := range operands {
			if operand.Kind == spv.KindLiteralInteger {
				elems = append(elems, f.ctx.I32(int32(operand.Word())))
			}
		}
		return f.ctx.Array(elems...), len(elems)
	}
	if len(operands) == 0 {
		return nil, 0
	}
	switch kind, word := operands[0].Kind, operands[0].Word(); def.Constraint.Kind {
	case ir.IntegerAttrKind:
		if kind == spv.KindLiteralInteger {
			return f.ctx.I32(int32(word)), 1
		}
	case ir.TypeAttrKind:
		if isID(kind) && f.isType(word) {
			return ir.NewTypeAttr(f.typ(word)), 1
		}
	case ir.RecordKind:
		enum := def.Constraint.Record
		if value, ok := f.enumValue(enum, operands[0]); ok && enum.Params[0].Enum.Valid(value) {
			return def.Constraint.EnumAttr(f.ctx, value), 1
		}
	}
	return nil, 0
}

// enumValue returns the value of an operand, if that is what the serializer writes for an attribute of the enum.
func (m *moduleState) enumValue(enum *ir.RecordDef, operand spv.Operand) (uint64, bool) {
	if !isWrittenAsConstant(enum) {
		category := operand.Kind.Def().Category
		return uint64(operand.Word()), category == spv.CategoryValueEnum || category == spv.CategoryBitEnum
	}
	if !isID(operand.Kind) || !ir.IsSignlessInt(m.entity(operand.Word()).typ, 32) {
		return 0, false
	}
	return m.integer(operand.Word())
}

// isWrittenAsConstant reports whether an enum's attribute stands for the id of a 32-bit constant, and not for a literal.
func isWrittenAsConstant(enum *ir.RecordDef) bool {
	return enum == spirv.ScopeAttrDef || enum == spirv.MemorySemanticsAttrDef ||
		enum == spirv.CooperativeMatrixLayoutKHRAttrDef
}

// textKeeps reports whether the custom form of the valid operation that s describes parses back to the same.
func textKeeps(s *ir.OpState, kind spirv.Kind) bool {
	if slices.ContainsFunc(s.Attrs, func(a ir.NamedAttr) bool { return s.Info.Def.Slot(a.Name) >= 0 }) {
		return false // such as the Alignment of a pointer that is loaded
	}
	switch kind {
	case spirv.KindAccessChain:
		return len(s.Operands) > 1 // a list of types cannot be empty
	case spirv.KindCompositeConstruct:
		return len(s.Operands) > 0
	case spirv.KindINTELSubgroupBlockWrite:
		return false // it is printed without the storage class that its parser wants
	case spirv.KindVariable:
		return len(s.Operands) == 0 || s.Operands[0].Type() == s.Types[0].(*spirv.PointerType).Pointee()
	case spirv.KindCopyMemory:
		// A lone memory access is printed twice.
		return s.Slot(spirv.SlotCopyMemoryMemoryAccess) == nil || s.Slot(spirv.SlotCopyMemorySourceMemoryAccess) != nil
	}
	return true
}
