package spirv

import (
	"math"
	"slices"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// A plan is what the name and the attributes of an operation decide of its words. Operations that agree in those share one.
type plan struct {
	kind spirv.Kind

	// What follows is filled in when the first operation is written.
	ready       bool
	op          spv.Op
	words       []attrWord
	decorations []uint32 // whole instructions, each with its target in its second word
	extended    *spirvx.DecorationsAttr

	// An operation that only names a declaration keeps the last id, and the type that it was for.
	id        spv.ID
	valueType ir.Type
}

// An attrWord is a word of an instruction that comes from an attribute, and the number of operands before it.
type attrWord struct {
	after int
	word  uint32
}

const afterAllOperands = math.MaxInt

func (s *serializer) planOf(op *ir.Operation) *plan {
	entry := s.plans.at(op.Properties().ID())
	if *entry == nil {
		*entry = &plan{kind: spirv.KindOf(op)}
	}
	return *entry
}

func (s *serializer) valueID(v *ir.Value) spv.ID {
	id, ok := s.values.Get(v)
	if !ok {
		return s.failf("an operand of '%s' is defined in a block that cannot be reached, or after its use", s.at.Name())
	}
	return id
}

// operation writes any operation of a function but a branch.
func (s *serializer) operation(op *ir.Operation) {
	s.at = op
	switch p := s.planOf(op); p.kind {
	case spirv.KindConstant, spirv.KindEXTConstantCompositeReplicate, spirv.KindUndef, spirv.KindAddressOf, spirv.KindReferenceOf,
		spirv.KindGraphConstantARM:
		result := op.Result(0)
		if p.valueType != result.Type() {
			p.id, p.valueType = s.declarationID(op, p.kind), result.Type()
			if spirvx.DecorationsOf(op) != nil && p.kind != spirv.KindAddressOf && p.kind != spirv.KindReferenceOf {
				p.id = s.decoratedCopy(p.id, op)
			} else {
				s.leaveOutAttrs(op)
			}
		}
		s.values.Set(result, p.id)
	case spirv.KindSpecConstantOperation:
		s.specConstantOperation(op)
	case spirv.KindSelection:
		s.selection(op)
	case spirv.KindLoop:
		s.loop(op)
	case spirv.KindGraphOutputsARM:
		s.graphOutputs(op)
	case spirv.KindFunctionCall:
		s.writeLine(&s.body, op)
		s.call(op, p)
	case spirv.KindVariable:
		s.instruction(s.variableSection(), op, p)
	default:
		if p.kind == spirv.KindNone && spirvx.KindOf(op) != spirvx.KindNone {
			s.extendedOperation(op)
		} else {
			s.instruction(&s.body, op, p)
		}
	}
}

func (s *serializer) declarationID(op *ir.Operation, kind spirv.Kind) spv.ID {
	switch t := op.Result(0).Type(); kind {
	case spirv.KindConstant:
		return s.constantID(t, op.Slot(spirv.SlotConstantValue))
	case spirv.KindEXTConstantCompositeReplicate:
		return s.replicatedID(t, op.Slot(spirv.SlotEXTConstantCompositeReplicateValue))
	case spirv.KindAddressOf:
		return s.referenceID(op.Slot(spirv.SlotAddressOfVariable))
	case spirv.KindReferenceOf:
		return s.referenceID(op.Slot(spirv.SlotReferenceOfSpecConst))
	case spirv.KindGraphConstantARM:
		return s.graphConstantID(t, op.Slot(spirv.SlotGraphConstantARMGraphConstantId))
	default:
		return s.undefID(t)
	}
}

// instruction writes an operation that is one instruction with the same operands.
func (s *serializer) instruction(out *spv.Section, op *ir.Operation, p *plan) {
	if !s.inFunction {
		s.failf("cannot serialize '%s' outside a function", op.Name())
		return
	}
	s.writeLine(out, op)
	var id spv.ID
	mark := len(s.stack)
	if op.NumResults() == 1 {
		result := op.Result(0)
		typeID := s.typeID(result.Type())
		id = s.newID()
		s.stack = append(s.stack, typeID, id)
		s.values.Set(result, id)
	}
	s.pushOperands(op, p, id)
	if p.kind == spirv.KindGenericCastToPtrExplicit {
		s.push(uint32(op.Result(0).Type().(*spirv.PointerType).StorageClass()))
	}
	s.emit(out, p.op, mark)
}

// pushOperands pushes the words that follow an instruction's result, and decorates that result.
func (s *serializer) pushOperands(op *ir.Operation, p *plan, result spv.ID) {
	if !p.ready {
		s.planInstruction(op, p)
		s.planDecorations(op, p)
	}
	words := p.words
	for i, v := range op.Operands().All() {
		for ; len(words) > 0 && words[0].after == i; words = words[1:] {
			s.push(words[0].word)
		}
		s.push(s.valueID(v))
	}
	for _, w := range words {
		s.push(w.word)
	}
	s.applyDecorations(p, result)
}

func (s *serializer) planInstruction(op *ir.Operation, p *plan) {
	if p.kind == spirv.KindNone {
		s.failf("cannot serialize '%s', which is not an operation of the spirv dialect", op.Name())
		return
	}
	switch encoding := p.kind.Encoding(); {
	case encoding.Set != "":
		p.op = spv.OpExtInst
		p.words = []attrWord{{0, s.importID(encoding.Set)}, {0, encoding.Number}}
	case encoding.HasOpcode && (encoding.Regular || p.kind == spirv.KindCopyMemory || p.kind == spirv.KindGenericCastToPtrExplicit):
		p.op = spv.Op(encoding.Opcode)
		s.planAttrWords(op, p, encoding.Arguments)
	default:
		s.failf("cannot serialize '%s' in this place", op.Name())
	}
}

// planAttrWords places the attributes among the operands. No attribute lies between two groups of varying size.
func (s *serializer) planAttrWords(op *ir.Operation, p *plan, arguments []ir.Field) {
	after := 0
	for _, field := range arguments {
		if field.Kind == ir.OperandField {
			if after++; after == len(op.Info().Def.Operands) {
				after = afterAllOperands
			}
			continue
		}
		add := func(word uint32) { p.words = append(p.words, attrWord{after, word}) }
		switch a := op.Slot(int(field.Index)).(type) {
		case nil:
			// The source's mask is the second, so the target's must be there too.
			if p.kind == spirv.KindCopyMemory && field.Index == spirv.SlotCopyMemoryMemoryAccess && op.Slot(spirv.SlotCopyMemorySourceMemoryAccess) != nil {
				add(uint32(spirv.MemoryAccessNone))
			}
		case *ir.RecordAttr:
			switch word := uint32(a.Uint(0)); a.Def() {
			case spirv.ScopeAttrDef, spirv.MemorySemanticsAttrDef, spirv.CooperativeMatrixLayoutKHRAttrDef:
				add(s.i32(word))
			default:
				add(word)
			}
		case *ir.IntegerAttr:
			add(uint32(a.Uint64()))
		case *ir.TypeAttr:
			add(s.typeID(a.Value()))
		case *ir.ArrayAttr:
			for _, elem := range a.Elems() {
				add(uint32(elem.(*ir.IntegerAttr).Uint64()))
			}
		default:
			s.failf("cannot serialize attribute: %s", a)
		}
	}
}

// planDecorations finishes a plan by writing the operation's decorations for no target, and taking them back.
func (s *serializer) planDecorations(op *ir.Operation, p *plan) {
	p.ready = true
	if op.NumResults() == 0 && p.kind != spirv.KindFunctionCall {
		s.leaveOutAttrs(op)
		return
	}
	out := &s.sections[annotations]
	start := len(out.Words)
	for _, a := range op.Discardable().Entries() {
		switch extended, ok := a.Value.(*spirvx.DecorationsAttr); {
		case ok:
			p.extended = extended
		case op.NumResults() == 0, p.kind == spirv.KindFunctionCall && decorationNamed(a.Name) == nil:
			s.leaveOut(a.Name)
		default:
			s.decorateByName(0, a)
		}
	}
	p.decorations, out.Words = slices.Clone(out.Words[start:]), out.Words[:start]
}

func (s *serializer) applyDecorations(p *plan, target spv.ID) {
	out := &s.sections[annotations]
	for rest := p.decorations; len(rest) > 0; rest = rest[rest[0]>>16:] {
		out.Words = append(append(out.Words, rest[0], target), rest[2:rest[0]>>16]...)
	}
	s.decorateExtended(target, p.extended)
}

func (s *serializer) importID(set string) spv.ID {
	id, ok := s.imports[set]
	if !ok {
		id = s.newID()
		s.imports[set] = id
		mark := s.begin(id)
		s.pushString(set)
		s.emit(&s.sections[imports], spv.OpExtInstImport, mark)
		if isNonSemanticSet(set) || isOldDebugSet(set) {
			s.debugImports = append(s.debugImports, id)
		}
	}
	return id
}

func (s *serializer) call(op *ir.Operation, p *plan) {
	var t ir.Type = s.ctx.None()
	if op.NumResults() > 0 {
		t = op.Result(0).Type()
	}
	typeID := s.typeID(t)
	if !p.ready {
		p.words = []attrWord{{0, s.referenceID(op.Slot(spirv.SlotFunctionCallCallee))}}
		s.planDecorations(op, p)
		s.leaveOutEach(spirv.FunctionCallOp{Operation: op}.ArgAttrs())
		s.leaveOutEach(spirv.FunctionCallOp{Operation: op}.ResAttrs())
	}
	id := s.newID()
	if op.NumResults() > 0 {
		s.values.Set(op.Result(0), id)
	}
	mark := s.begin(typeID, id)
	s.pushOperands(op, p, id)
	s.emit(&s.body, spv.OpFunctionCall, mark)
}

func (s *serializer) specConstantOperation(op *ir.Operation) {
	typeID, id := s.typeID(op.Result(0).Type()), s.newID()
	wrapped := op.Region(0).Entry().First()
	p := s.planOf(wrapped)
	mark := s.begin(typeID, id, 0)
	s.pushOperands(wrapped, p, id)
	s.stack[mark+2] = uint32(p.op)
	s.emit(&s.sections[declarations], spv.OpSpecConstantOp, mark)
	s.decorateID(id, op)
	s.values.Set(op.Result(0), id)
}
