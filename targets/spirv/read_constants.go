package spirv

import (
	"bytes"
	"math"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// maxInlineSize is the most numbers in a constant that is spelled out at each use. A larger one is a symbol, so that a
// short binary cannot ask for an endless text.
const maxInlineSize = 1 << 18

// maxInlineDepth likewise bounds its levels.
const maxInlineDepth = 1000

// declareValue reads a constant, a variable or any other value outside functions, whose type is set.
func (r *reader) declareValue(in *spv.Instruction, e *entity) {
	switch in.Op {
	case spv.OpVariable:
		if r.ownVariable(in, e) {
			return
		}
	case spv.OpSpecConstant, spv.OpSpecConstantTrue, spv.OpSpecConstantFalse:
		if r.ownSpecConstant(in, e) {
			return
		}
	case spv.OpSpecConstantComposite, spv.OpSpecConstantCompositeReplicateEXT:
		if r.ownSpecComposite(in, e) {
			return
		}
	case spv.OpSpecConstantOp:
		r.operations = append(r.operations, in)
		return
	default:
		if len(e.decorations) == 0 && e.size <= maxInlineSize && e.depth <= maxInlineDepth && r.inlineValue(in, e) {
			return
		}
	}
	if r.err == nil && r.extend("this declaration") {
		r.extendedMember(in)
	}
}

// inlineValue reports whether an operation of the spirv dialect can give a value wherever it is used, and prepares that.
func (r *reader) inlineValue(in *spv.Instruction, e *entity) bool {
	switch in.Op {
	case spv.OpUndef:
		return spirv.IsType(e.typ)
	case spv.OpGraphConstantARM:
		return ir.Is[*spirv.TensorArmType](e.typ)
	case spv.OpConstant, spv.OpConstantTrue, spv.OpConstantFalse:
		e.constant = r.scalarConstant(in, e.typ)
	case spv.OpConstantNull:
		e.constant = r.nullConstant(e.typ)
	case spv.OpConstantComposite:
		e.constant = r.compositeConstant(in, e.typ)
	case spv.OpConstantCompositeReplicateEXT:
		e.replicated = r.replicatedValue(in, e.typ)
	}
	if e.constant != nil && !spirv.IsType(e.typ) {
		e.constant = nil
	}
	return e.constant != nil || e.replicated != nil
}

// scalarConstant returns the number or the truth that an instruction gives, or nil if t is no type of MLIR's.
func (r *reader) scalarConstant(in *spv.Instruction, t ir.Type) ir.Attribute {
	switch isBool := ir.IsSignlessInt(t, 1); {
	case !isNumber(t):
		return nil
	case isBool != (len(in.Operands) == 0) || !isBool && len(in.Operands[0].Words) != (ir.BitWidth(t)+31)/32:
		r.failf("the value does not fit the type '%s'", t)
		return nil
	case isBool:
		return r.ctx.Bool(in.Op == spv.OpConstantTrue || in.Op == spv.OpSpecConstantTrue)
	}
	return r.number(t, in.Operands[0].Uint64())
}

// number returns the integer or the float with the given low bits.
func (r *reader) number(t ir.Type, bits uint64) ir.Attribute {
	value := num.FromUint64(ir.BitWidth(t), bits)
	if f, ok := t.(*ir.FloatType); ok {
		return r.ctx.FloatAttr(num.FloatFromBits(f.Format(), value))
	}
	return ir.NewIntegerBits(t, value)
}

func (r *reader) nullConstant(t ir.Type) ir.Attribute {
	switch t := t.(type) {
	case *ir.IntegerType, *ir.FloatType:
		return r.number(t, 0)
	case *ir.VectorType, *spirv.TensorArmType:
		if shaped := t.(ir.ShapedType); ir.HasStaticShape(shaped) {
			return ir.NewDenseFromAttrs(shaped, r.number(shaped.Elem(), 0))
		}
	}
	return nil
}

func (r *reader) compositeConstant(in *spv.Instruction, t ir.Type) ir.Attribute {
	count, member := membersOf(t)
	if count != int64(len(in.Operands)) {
		return nil
	}
	elems := make([]ir.Attribute, count)
	for i, operand := range in.Operands {
		part := r.entity(operand.Word())
		if elems[i] = part.constant; part.constant == nil || part.typ != member {
			return nil
		}
	}
	switch {
	case ir.Is[*spirv.ArrayType](t):
		return r.ctx.Array(elems...)
	case isNumber(member):
		return ir.NewDenseFromAttrs(t.(ir.ShapedType), elems...)
	}
	return joinRows(t.(ir.ShapedType), elems)
}

// membersOf returns how many constituents a constant of type t has, and their type. The count is -1 if spirv.Constant
// cannot hold such a constant.
func membersOf(t ir.Type) (count int64, member ir.Type) {
	switch t := t.(type) {
	case *ir.VectorType:
		return t.Shape()[0], t.Elem()
	case *spirv.ArrayType:
		return t.Len(), t.Elem()
	case *spirv.CooperativeMatrixType:
		return 1, t.Elem()
	case *spirv.TensorArmType:
		switch {
		case !ir.HasStaticShape(t):
		case len(t.Shape()) == 1:
			return t.Shape()[0], t.Elem()
		default:
			return t.Shape()[0], spirv.NewTensorArmType(t.Shape()[1:], t.Elem())
		}
	}
	return -1, nil
}

// joinRows returns the tensor with the given rows, or nil if it is too large to spell out.
func joinRows(t ir.ShapedType, rows []ir.Attribute) ir.Attribute {
	var data []byte
	for _, row := range rows {
		dense, times := row.(*ir.DenseAttr), int64(1)
		if dense.IsSplat() {
			times = dense.Len()
		}
		if times <= 0 || times > maxInlineSize || len(data) > 8*maxInlineSize {
			return nil
		}
		data = append(data, bytes.Repeat(dense.Data(), int(times))...)
	}
	return ir.NewDense(t, data)
}

// replicatedValue returns the value that fills a constant of type t, at whatever depth, or nil.
func (r *reader) replicatedValue(in *spv.Instruction, t ir.Type) ir.Attribute {
	part := r.entity(in.Operands[0].Word())
	switch {
	case !spirv.IsComposite(t) || spirv.NumMembers(t) == 0 || spirv.MemberType(t, 0) != part.typ:
		return nil
	case part.constant != nil && hasType(part.constant, part.typ) && !hasStride(part.typ):
		return part.constant
	}
	return part.replicated
}

// hasStride reports whether t is an array with a stride at some depth, which a list of values cannot tell.
func hasStride(t ir.Type) bool {
	for array, ok := t.(*spirv.ArrayType); ok; array, ok = array.Elem().(*spirv.ArrayType) {
		if array.Stride() != 0 {
			return true
		}
	}
	return false
}

func (r *reader) ownSpecConstant(in *spv.Instruction, e *entity) bool {
	value := r.scalarConstant(in, e.typ)
	if value == nil || !spirv.IsScalar(e.typ) || len(e.decorations) > 1 {
		return false
	}
	s := r.start(spirv.KindSpecConstant)
	for _, d := range e.decorations {
		if d.kind != spirv.DecorationSpecId || d.member != wholeTarget || d.operands[0].Word() > math.MaxInt32 {
			return false
		}
		s.SetAttr("spec_id", r.ctx.I32(int32(d.operands[0].Word())))
	}
	s.SetSlot(spirv.SlotSpecConstantDefaultValue, value)
	r.addSymbol(s, in.Result)
	return true
}

func (r *reader) ownSpecComposite(in *spv.Instruction, e *entity) bool {
	replicates := in.Op == spv.OpSpecConstantCompositeReplicateEXT
	if !spirv.IsComposite(e.typ) || len(e.decorations) > 0 || spirv.NumMembers(e.typ) == 0 ||
		!replicates && spirv.NumMembers(e.typ) != int64(len(in.Operands)) {
		return false
	}
	constituents := make([]ir.Attribute, len(in.Operands))
	for i, operand := range in.Operands {
		part := r.entity(operand.Word())
		if constituents[i] = part.symbol; !part.isOwnSpecConstant() || part.typ != spirv.MemberType(e.typ, i) {
			return false
		}
	}
	if replicates {
		r.start(spirv.KindEXTSpecConstantCompositeReplicate)
		r.state.SetSlot(spirv.SlotEXTSpecConstantCompositeReplicateConstituent, constituents[0])
	} else {
		r.start(spirv.KindSpecConstantComposite)
		r.state.SetSlot(spirv.SlotSpecConstantCompositeConstituents, r.ctx.Array(constituents...))
	}
	r.state.SetAttr("type", ir.NewTypeAttr(e.typ))
	r.addSymbol(&r.state, in.Result)
	return true
}

// isOwnSpecConstant reports whether the operations of the spirv dialect take e as a specialization constant.
func (e *entity) isOwnSpecConstant() bool {
	kind := spirv.KindOf(e.op)
	return kind == spirv.KindSpecConstant || kind == spirv.KindSpecConstantComposite
}

// addSymbol adds to the module the operation that stands for an id.
func (r *reader) addSymbol(s *ir.OpState, id spv.ID) {
	if symbol := r.symbolFor(id); r.err == nil {
		s.SetAttr(ir.SymbolNameAttr, symbol.Path()[0])
		r.own(id).op = r.b.Create(s)
	}
}

func (r *reader) ownVariable(in *spv.Instruction, e *entity) bool {
	storage := spirv.StorageClass(in.Operands[0].Word())
	t, ok := e.typ.(*spirv.PointerType)
	if !ok || t.StorageClass() != storage || storage == spirv.StorageClassFunction || storage == spirv.StorageClassGeneric {
		return false
	}
	var initializer ir.Attribute
	if len(in.Operands) > 1 {
		value := r.entity(in.Operands[1].Word())
		if initializer = value.symbol; !value.isOwnSpecConstant() {
			return false
		}
	}
	attrs := r.appendDecorations(nil, in.Result)
	s := r.start(spirv.KindGlobalVariable)
	s.SetSlot(spirv.SlotGlobalVariableType, ir.NewTypeAttr(t))
	s.SetSlot(spirv.SlotGlobalVariableInitializer, initializer)
	for _, a := range attrs {
		s.SetAttr(a.Name, a.Value)
	}
	r.addSymbol(s, in.Result)
	return true
}

// integer returns the value of an id that is a plain integer constant with no decoration.
func (m *moduleState) integer(id spv.ID) (value uint64, ok bool) {
	a, ok := m.entity(id).constant.(*ir.IntegerAttr)
	if !ok {
		return 0, false
	}
	return a.Uint64(), true
}

// materialize makes an operation, at the insertion point, that gives the value of an id declared outside functions:
// a constant, an undefined value, the address of a variable, or a reference to another symbol.
func (r *reader) materialize(id spv.ID) *ir.Value {
	e, in := r.entity(id), r.binary.Head(id)
	s := &r.state
	switch {
	case e.use != nil:
		s.Reset(e.useInfo, r.loc)
		s.Properties = e.use
	case e.wrapped != nil:
		return r.materializeOperation(e.def, e)
	case e.symbol != nil && e.typ != nil && r.extend("this use of "+e.symbol.String()):
		(&spirvx.Instruction{Kind: spirvx.KindReference, List: []ir.Attribute{e.symbol}}).Fill(s, r.ctx, r.loc)
	case in.Result == 0:
		r.failf("%%%d is not defined", id)
		return nil
	case in.Op == spv.OpUndef && spirv.IsType(r.entity(in.Type).typ) && r.isType(in.Type):
		// One in a function is made anew at each use, too.
		s = r.start(spirv.KindUndef)
		s.Types = append(s.Types, r.typ(in.Type))
		return r.b.Create(s).Result(0)
	default:
		r.failf("%%%d is not a value that can be used here", id)
		return nil
	}
	s.Types = append(s.Types[:0], e.typ)
	return r.b.Create(s).Result(0)
}

// prepareUses works out, once for each value outside functions, the operation of the spirv dialect that gives it.
func (r *reader) prepareUses() {
	scratch := ir.NewBuilder(r.ctx)
	for i := range r.outside {
		in, e := &r.outside[i], r.entity(r.outside[i].Result)
		switch {
		case in.Type == 0:
			continue
		case e.constant != nil:
			r.start(spirv.KindConstant).SetSlot(spirv.SlotConstantValue, e.constant)
		case spirv.KindOf(e.op) == spirv.KindGlobalVariable:
			r.start(spirv.KindAddressOf).SetSlot(spirv.SlotAddressOfVariable, e.symbol)
		case e.isOwnSpecConstant():
			r.start(spirv.KindReferenceOf).SetSlot(spirv.SlotReferenceOfSpecConst, e.symbol)
		case e.symbol != nil || in.Op == spv.OpSpecConstantOp:
			continue
		case e.replicated != nil:
			s := r.start(spirv.KindEXTConstantCompositeReplicate)
			s.SetSlot(spirv.SlotEXTConstantCompositeReplicateValue, e.replicated)
		case in.Op == spv.OpGraphConstantARM:
			number := r.ctx.I32(int32(in.Operands[0].Word()))
			r.start(spirv.KindGraphConstantARM).SetSlot(spirv.SlotGraphConstantARMGraphConstantId, number)
		default:
			r.start(spirv.KindUndef)
		}
		e.useInfo, e.use = r.state.Info, scratch.Create(&r.state).Properties()
	}
}
