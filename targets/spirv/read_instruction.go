package spirv

import (
	"encoding/binary"
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
)

// instructionState is what a functionReader keeps about instructions.
type instructionState struct {
	forms  map[string]*form              // by shape; nil where the spirv dialect has none
	recent [1 << recentBits]shapeAndForm // by a hash of the shape
	trial  *ir.Block                     // see trialBlock

	// control is that of the last function, with its attribute.
	control     uint32
	controlAttr ir.Attribute

	// voidUses holds the void results that the current function uses. It is nil until one is defined.
	voidUses map[spv.ID]bool

	// Scratch for one instruction.
	shape     []uint64
	regular   ir.OpState // unlike state, it is safe while operands are made
	attrs     []ir.NamedAttr
	arguments []*ir.Value
	list      []ir.Attribute
}

const recentBits = 7

type shapeAndForm struct {
	shape []uint64
	form  *form
}

// A form is how the spirv dialect holds all instructions of one shape.
type form struct {
	info       *ir.OpInfo
	properties *ir.Properties
	types      []ir.Type // of the result, if there is one
	values     []int     // the places, among the instruction's operands, of the operation's
}

// instruction makes the operation for an instruction that is not control flow, at the insertion point, and defines its
// result. The caller has set f.at.
func (f *functionReader) instruction(in *spv.Instruction) {
	f.locate(in)
	f.attrs = f.attrs[:0]
	if in.Result != 0 && f.entity(in.Result) != &nothingKnown {
		f.attrs = f.appendDecorations(f.attrs, in.Result)
	}
	if len(f.attrs) > 0 && (in.Op == spv.OpCompositeExtract || in.Op == spv.OpCompositeInsert) {
		// Their text has no place for MLIR's own attributes.
		f.attrs = append(f.attrs[:0], f.extendedDecorations(f.entity(in.Result).decorations))
	}
	if f.err != nil {
		return
	}
	switch {
	case in.Op == spv.OpLine || in.Op == spv.OpNoLine || in.Op == spv.OpNop:
	case in.Op == spv.OpUndef && len(f.attrs) == 0:
		// Like a constant, it becomes an operation at each use.
	case in.Op == spv.OpFunctionCall:
		f.call(in)
	case in.Op == spv.OpReturn || in.Op == spv.OpReturnValue:
		f.functionReturn(in)
	case in.Op == spv.OpUnreachable && f.b.Block().IsEntry():
		f.extendedInstruction(in) // MLIR refuses it there
	default:
		if form := f.formOf(in); form != nil {
			f.regularInstruction(in, form)
		} else {
			f.extendedInstruction(in)
		}
	}
}

func (f *functionReader) regularInstruction(in *spv.Instruction, form *form) {
	s := &f.regular
	s.Info, s.Loc, s.Properties, s.Types, s.Operands = form.info, f.loc, form.properties, form.types, s.Operands[:0]
	for _, i := range form.values {
		s.Operands = append(s.Operands, f.value(in.Operands[i].Word()))
	}
	if f.err != nil {
		return
	}
	if op := f.b.Create(s); in.Result != 0 {
		f.define(in.Result, op.Result(0))
	}
}

// finish makes the operation that f.state describes, unless a part of that has failed, and defines its result.
func (f *functionReader) finish(in *spv.Instruction) {
	if f.err != nil {
		return
	}
	if op := f.b.Create(&f.state); op.NumResults() > 0 {
		f.define(in.Result, op.Result(0))
	}
}

// formOf returns how the spirv dialect holds an instruction that has the attributes f.attrs, or nil if it cannot.
func (f *functionReader) formOf(in *spv.Instruction) *form {
	hash := f.findShape(in)
	recent := &f.recent[hash>>(64-recentBits)]
	if len(f.attrs) == 0 && slices.Equal(recent.shape, f.shape) {
		return recent.form
	}
	key := make([]byte, 0, 128)
	for _, word := range f.shape {
		key = binary.LittleEndian.AppendUint64(key, word)
	}
	for _, a := range f.attrs {
		key = append(append(binary.LittleEndian.AppendUint32(key, a.Value.ID()), a.Name...), 0)
	}
	found, ok := f.forms[string(key)]
	if !ok {
		if f.forms == nil {
			f.forms = map[string]*form{}
		}
		found = f.findForm(in)
		f.forms[string(key)] = found
	}
	if len(f.attrs) == 0 {
		recent.shape, recent.form = append(recent.shape[:0], f.shape...), found
	}
	return found
}

// findShape sets f.shape to all but the attributes that decides an instruction's form: its words, with types in place of
// values where only those matter. It returns a hash of that.
func (f *functionReader) findShape(in *spv.Instruction) (hash uint64) {
	const typeOfValue, exactID, multiplier = 1 << 32, 2 << 32, 0x9E3779B97F4A7C15
	shape := append(f.shape[:0], uint64(in.Op)|uint64(len(in.Operands))<<16|uint64(in.Type)<<32)
	hash = shape[0] * multiplier
	for i := range in.Operands {
		operand := &in.Operands[i]
		part := uint64(operand.Word())
		if operand.Kind == spv.KindIDRef || isID(operand.Kind) {
			if t := f.typeForShape(in.Op, operand.Word()); t != 0 {
				part = typeOfValue | uint64(t)
			} else {
				part |= exactID
			}
		}
		shape, hash = append(shape, part), (hash+part)*multiplier
	}
	f.shape = shape
	return hash
}

// typeForShape returns the type of an operand if that is all that matters to an opcode's form, or else 0.
func (f *functionReader) typeForShape(op spv.Op, id spv.ID) spv.ID {
	if i := f.localIndex(id); i != 0 {
		return f.instructions[i].Type
	}
	if ignoresConstants(op) {
		return f.binary.Head(id).Type
	}
	return 0
}

func isID(kind spv.Kind) bool { return kind.Def().Category == spv.CategoryID }

// ignoresConstants reports whether an instruction's form is sure not to depend on which of its operands are constants.
func ignoresConstants(op spv.Op) bool {
	// The arithmetic, relational, logical and bit instructions lie together.
	return spv.OpSNegate <= op && op <= spv.OpBitCount || spv.OpVectorExtractDynamic <= op && op <= spv.OpTranspose ||
		op == spv.OpLoad || op == spv.OpStore || op == spv.OpExtInst
}

func (f *functionReader) functionReturn(in *spv.Instruction) {
	kind, t := spirv.KindReturn, f.void
	var result *ir.Value
	if in.Op == spv.OpReturnValue {
		if result = f.value(in.Operands[0].Word()); result == nil {
			return
		}
		kind, t = spirv.KindReturnValue, result.Type()
	}
	if want := f.entity(f.instructions[0].Type).typ; t != want {
		f.failf("returns '%s' from a function whose result is '%s'", t, want)
	}
	f.state.Reset(f.dialect.OpAt(int(kind)), f.loc)
	if result != nil {
		f.state.Operands = append(f.state.Operands, result)
	}
	f.finish(in)
}

func (f *functionReader) call(in *spv.Instruction) {
	callee, result := in.Operands[0].Word(), f.typ(in.Type)
	if def := f.definition(callee); def == nil || def.Op != spv.OpFunction {
		f.failf("%%%d is not a function", callee)
	}
	if f.err != nil {
		return
	}
	// Without a result, the spirv dialect's call has no id to use or to decorate.
	void := ir.Is[*ir.NoneType](result)
	if !f.matchesCallee(in) || void && (len(f.attrs) > 0 || f.usesVoid(in.Result)) {
		f.extendedInstruction(in)
		return
	}
	f.arguments = f.arguments[:0]
	for _, argument := range in.Operands[1:] {
		f.arguments = append(f.arguments, f.value(argument.Word()))
	}
	s := &f.state
	s.Reset(f.dialect.OpAt(int(spirv.KindFunctionCall)), f.loc)
	s.SetSlot(spirv.SlotFunctionCallCallee, f.entity(callee).symbol)
	s.Operands, s.Attrs = append(s.Operands, f.arguments...), append(s.Attrs, f.attrs...)
	if !void {
		s.Types = append(s.Types, result)
	}
	f.finish(in)
}

// matchesCallee reports whether a call has exactly the types of its function. Front ends that leave legalization for
// later pass pointers of other types.
func (f *functionReader) matchesCallee(call *spv.Instruction) bool {
	callee, arguments := f.definition(call.Operands[0].Word()), call.Operands[1:]
	signature, ok := f.entity(callee.Operands[1].Word()).typ.(*ir.FunctionType)
	if !ok || len(signature.Inputs()) != len(arguments) || f.entity(callee.Type).typ != f.entity(call.Type).typ {
		return false
	}
	for i, t := range signature.Inputs() {
		if f.entity(f.binary.Head(arguments[i].Word()).Type).typ != t {
			return false
		}
	}
	return true
}
