package spirv

import (
	"strings"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// extendedInstruction makes an operation of the spirvx dialect.
func (f *functionReader) extendedInstruction(in *spv.Instruction) {
	x, operands := spirvx.Instruction{Kind: spirvx.CoreKind(uint16(in.Op))}, in.Operands
	f.list, f.arguments = f.list[:0], f.arguments[:0]
	what := "this instruction"
	switch {
	case in.Op == spv.OpExtInst || in.Op == spv.OpExtInstWithForwardRefsKHR:
		if x.Set = f.importName(operands[0].Word()); x.Set == "" {
			f.failf("%%%d is not an extended instruction set", operands[0].Word())
		}
		if kind := spirvx.ExtendedKind(x.Set, operands[1].Word()); kind == spirvx.KindNone {
			operands = operands[1:]
		} else {
			x.Kind, x.ForwardRefs, operands = kind, in.Op != spv.OpExtInst, operands[2:]
			what = in.Extended.Name
		}
	case x.Kind == spirvx.KindNone:
		x.Kind, f.list = spirvx.KindRaw, append(f.list, spirvx.Literal(f.ctx, uint32(in.Op)))
		f.warnf("the grammar lacks this opcode, so its words are kept as they are, and any id among them will be wrong")
	case !belongsInFunction(in.Op):
		f.failf("cannot be inside a block")
	}
	if f.err != nil || !f.extend(what) {
		return
	}
	describesSource := isDebugSet(x.Set)
	for _, operand := range operands {
		f.list = append(f.list, f.instructionItem(operand, describesSource))
	}
	if in.Type != 0 {
		if x.Type = f.typ(in.Type); ir.Is[*ir.NoneType](x.Type) && len(f.attrs) == 0 && !f.usesVoid(in.Result) {
			x.Type = nil
		}
	}
	if f.err == nil {
		x.List, x.Values = f.list, f.arguments
		x.Fill(&f.state, f.ctx, f.loc)
		f.state.Attrs = append(f.state.Attrs, f.attrs...)
		f.finish(in)
	}
}

// belongsInFunction reports whether an opcode of the grammar, other than those of control flow, may be in a block.
func belongsInFunction(op spv.Op) bool {
	switch op.Def().Class {
	case spv.ClassTypeDeclaration, spv.ClassAnnotation, spv.ClassModeSetting, spv.ClassExtension, spv.ClassFunction:
		return op == spv.OpFunctionCall || op == spv.OpCooperativeMatrixPerElementOpNV
	case spv.ClassConstantCreation, spv.ClassDebug, spv.ClassGraph:
		return false
	}
	return true
}

// isDebugSet reports whether the instructions of an extended set describe the program rather than compute.
func isDebugSet(name string) bool { return strings.Contains(name, "DebugInfo") }

// instructionItem returns the item for an operand, and adds to f.arguments if that stands for a value. What is declared
// outside functions is named in place, and not made a value, where it is no data: for a scope, or if inPlace is set.
func (f *functionReader) instructionItem(operand spv.Operand, inPlace bool) ir.Attribute {
	id := operand.Word()
	if !isID(operand.Kind) {
		return f.outerOperand(operand)
	}
	if !f.isLocal(id) {
		e := f.entity(id)
		inPlace = (inPlace || operand.Kind != spv.KindIDRef) && (e.constant != nil || e.symbol != nil)
		if inPlace || !f.isValue(operand) || ir.Is[*ir.NoneType](e.typ) {
			return f.outerOperand(operand)
		}
	}
	f.arguments = append(f.arguments, f.value(id))
	return spirvx.NextValue(f.ctx)
}

// usesVoid reports whether the current function uses a result of type void.
func (f *functionReader) usesVoid(id spv.ID) bool {
	if f.voidUses == nil {
		f.voidUses = map[spv.ID]bool{}
		for i := range f.instructions {
			for _, operand := range f.instructions[i].Operands {
				used := operand.Word()
				if isID(operand.Kind) && f.isLocal(used) && ir.Is[*ir.NoneType](f.entity(f.binary.Head(used).Type).typ) {
					f.voidUses[used] = true
				}
			}
		}
	}
	return f.voidUses[id]
}
