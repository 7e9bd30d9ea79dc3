package spirv

import (
	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// extendedMember adds to the module the operation of the spirvx dialect for an instruction.
func (r *reader) extendedMember(in *spv.Instruction) {
	made, operands := spirvx.Instruction{Kind: spirvx.CoreKind(uint16(in.Op))}, in.Operands
	if in.Op == spv.OpExtInst || in.Op == spv.OpExtInstWithForwardRefsKHR {
		if made.Set = r.importName(operands[0].Word()); made.Set == "" {
			r.failf("%%%d is not an extended instruction set", operands[0].Word())
			return
		}
		made.ForwardRefs, operands = in.Op != spv.OpExtInst, operands[1:]
		if in.Extended != nil {
			made.Kind, operands = spirvx.ExtendedKind(made.Set, operands[0].Word()), operands[1:]
		}
	}
	made.List = r.outerList(operands)
	if in.Result == 0 {
		if r.err == nil {
			made.Create(r.b, r.loc)
		}
		return
	}
	e, symbol := r.own(in.Result), r.symbolFor(in.Result)
	if made.Decorations = r.decorationsAttr(e.decorations); r.err == nil {
		made.Symbol, made.Type = symbol.Root(), e.typ
		e.op = made.Create(r.b, r.loc)
	}
}

// rawMember adds to the module the words of an instruction that the grammar lacks.
func (r *reader) rawMember(in *spv.Instruction) {
	if r.extend("this instruction") {
		r.warnf("the grammar lacks this opcode, so its words are kept as they are, and any id among them will be wrong")
		list := append([]ir.Attribute{spirvx.Literal(r.ctx, uint32(in.Op))}, r.outerList(in.Operands)...)
		(&spirvx.Instruction{Kind: spirvx.KindRaw, List: list}).Create(r.b, r.loc)
	}
}

// outerList returns the operand list for operands whose ids are all declared outside functions.
func (r *reader) outerList(operands []spv.Operand) []ir.Attribute {
	list := make([]ir.Attribute, len(operands))
	for i, operand := range operands {
		list[i] = r.outerOperand(operand)
	}
	return list
}

// outerOperand returns the item for a literal, or for an id that is declared outside functions.
func (r *reader) outerOperand(operand spv.Operand) ir.Attribute {
	switch {
	case operand.Kind == spv.KindLiteralString:
		return r.ctx.Str(operand.Text())
	case isID(operand.Kind):
		return r.outerItem(operand.Word())
	}
	return spirvx.Literal(r.ctx, operand.Words...)
}

// outerItem returns the item of an operand list for an id that is declared outside functions. Until functions are read,
// it declares the id if need be, and gives it a symbol if nothing else can stand for it.
func (r *reader) outerItem(id spv.ID) ir.Attribute {
	e, in := r.entity(id), r.definition(id)
	if !r.frozen {
		e = r.need(id)
	}
	switch {
	case r.err != nil:
		return nil
	case e.symbol != nil:
		return e.symbol
	case e.constant != nil:
		return spirvx.NewConstant(e.constant, e.typ)
	case r.isType(id):
		return ir.NewTypeAttr(e.typ)
	case in != nil && in.Op == spv.OpString:
		return spirvx.NewText(r.ctx, in.Operands[0].Text())
	case r.frozen || in.Op == spv.OpExtInstImport || !r.isOutside(id):
		r.failf("%%%d cannot be an operand here", id)
		return nil
	case !alwaysSymbol(in):
		r.promote(in)
	}
	if symbol := r.symbolFor(id); symbol != nil {
		return symbol
	}
	return nil
}

// promote makes a symbol of a value that would otherwise be made anew at each use.
func (r *reader) promote(in *spv.Instruction) {
	user := r.at
	r.at = in
	r.nesting++
	r.checkDepth(r.nesting)
	if r.err == nil && r.extend("this value outside a function") {
		r.extendedMember(in)
	}
	r.nesting--
	r.at = user
}
