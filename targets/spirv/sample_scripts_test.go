package spirv

import (
	"slices"

	"github.com/goir-dev/goir/internal/spv"
)

// scripts makes the samples of the instructions that give a module its structure, whose operands cannot be made up.
var scripts = map[spv.Op]func(*sample, *spv.InstructionDef){
	spv.OpMemoryModel: func(s *sample, def *spv.InstructionDef) {
		s.instruction(&s.head, def, 0)
		s.hasModel = true
	},
	spv.OpSamplerImageAddressingModeNV: func(s *sample, def *spv.InstructionDef) { s.instruction(&s.modes, def, 0) },
	spv.OpEntryPoint:                   entryPointScript,
	spv.OpConditionalEntryPointINTEL:   entryPointScript,
	spv.OpExecutionMode:                modeScript,
	spv.OpExecutionModeId:              func(s *sample, _ *spv.InstructionDef) { s.mode("LocalSizeId") },

	spv.OpString:          sourceScript,
	spv.OpSource:          sourceScript,
	spv.OpSourceContinued: sourceScript,
	spv.OpLine:            lineScript,
	spv.OpNoLine:          lineScript,
	spv.OpName:            nameScript,
	spv.OpMemberName:      nameScript,

	spv.OpExtInstImport:                       unknownSetScript,
	spv.OpExtInst:                             unknownSetScript,
	spv.OpExtInstWithForwardRefsKHR:           forwardRefsScript,
	spv.OpDecorate:                            decorationScript,
	spv.OpMemberDecorate:                      decorationScript,
	spv.OpDecorateId:                          func(s *sample, _ *spv.InstructionDef) { s.decorateAll("AlignmentId") },
	spv.OpMemberDecorateIdEXT:                 func(s *sample, _ *spv.InstructionDef) { s.decorateAll("OffsetIdEXT") },
	spv.OpDecorateString:                      func(s *sample, _ *spv.InstructionDef) { s.decorateAll("UserSemantic") },
	spv.OpMemberDecorateString:                func(s *sample, _ *spv.InstructionDef) { s.decorateAll("UserTypeGOOGLE") },
	spv.OpDecorationGroup:                     groupScript,
	spv.OpGroupDecorate:                       groupScript,
	spv.OpGroupMemberDecorate:                 groupScript,
	spv.OpTypeForwardPointer:                  forwardPointerScript,
	spv.OpTypeStructContinuedINTEL:            continuedScript,
	spv.OpConstantCompositeContinuedINTEL:     continuedScript,
	spv.OpSpecConstantCompositeContinuedINTEL: continuedScript,
	spv.OpSpecConstantOp: func(s *sample, _ *spv.InstructionDef) {
		sum := s.typed(&s.globals, spv.OpSpecConstantOp, s.integer, uint32(spv.OpISub), s.constant(1), s.constant(2))
		s.typed(&s.body, spv.OpCopyObject, s.integer, sum)
	},

	spv.OpFunction:          callScript,
	spv.OpFunctionParameter: callScript,
	spv.OpFunctionEnd:       callScript,
	spv.OpFunctionCall:      callScript,
	spv.OpReturnValue:       callScript,
	spv.OpVariable: func(s *sample, _ *spv.InstructionDef) {
		const function = 7
		s.typed(&s.body, spv.OpVariable, s.declare(spv.OpTypePointer, function, s.valueType()), function, s.newValue())
	},
	spv.OpLabel:             selectionScript,
	spv.OpPhi:               selectionScript,
	spv.OpBranch:            selectionScript,
	spv.OpSwitch:            selectionScript,
	spv.OpSelectionMerge:    selectionScript,
	spv.OpBranchConditional: loopScript,
	spv.OpLoopMerge:         loopScript,

	spv.OpTypeGraphARM:       graphScript,
	spv.OpGraphARM:           graphScript,
	spv.OpGraphConstantARM:   graphScript,
	spv.OpGraphInputARM:      graphScript,
	spv.OpGraphSetOutputARM:  graphScript,
	spv.OpGraphEndARM:        graphScript,
	spv.OpGraphEntryPointARM: graphScript,
}

// enum makes up an operand of an enum, with its parameters.
func (s *sample) enum(kind spv.Kind) []uint32 { return s.operand(nil, spv.Param{Kind: kind}) }

// caseOf returns the words of a case of an enum, and which sorts of parameter it has.
func (s *sample) caseOf(kind spv.Kind, name string) (words []uint32, ids, onlyStrings bool) {
	e := kind.Lookup(name)
	for _, p := range e.Params {
		ids = ids || p.Kind.Def().Category == spv.CategoryID
	}
	onlyStrings = len(e.Params) > 0 &&
		!slices.ContainsFunc(e.Params, func(p spv.Param) bool { return p.Kind != spv.KindLiteralString })
	return append([]uint32{e.Value}, s.operands(e.Params)...), ids, onlyStrings
}

// styledCase returns the case of an enum that the style asks for, itself or through one of its parameters.
func (s *sample) styledCase(kind spv.Kind) string {
	all := kind.Def().Enumerants
	for _, e := range all {
		if s.kind == kind && s.value == e.Value ||
			slices.ContainsFunc(e.Params, func(p spv.Param) bool { return p.Kind == s.kind }) {
			return e.Name
		}
	}
	return all[0].Name
}

func entryPointScript(s *sample, def *spv.InstructionDef) {
	words := append(spv.AppendString(append(s.enum(spv.KindExecutionModel), s.main), "main"), s.variable(s.float))
	if spv.Op(def.Opcode) == spv.OpConditionalEntryPointINTEL {
		words = slices.Insert(words, 0, s.typed(&s.globals, spv.OpSpecConstantTrue, s.boolean))
	}
	s.modes.Add(spv.Op(def.Opcode), words...)
}

func modeScript(s *sample, _ *spv.InstructionDef) { s.mode(s.styledCase(spv.KindExecutionMode)) }

func (s *sample) mode(name string) {
	entryPointScript(s, spv.OpEntryPoint.Def())
	op := spv.OpExecutionMode
	words, ids, _ := s.caseOf(spv.KindExecutionMode, name)
	if ids {
		op = spv.OpExecutionModeId
	}
	s.modes.Add(op, append([]uint32{s.main}, words...)...)
}

func sourceScript(s *sample, _ *spv.InstructionDef) {
	file := s.text("a.glsl")
	s.debug.Add(spv.OpSource, spv.AppendString(append(s.enum(spv.KindSourceLanguage), 450, file), "void main()")...)
	s.debug.Add(spv.OpSourceContinued, spv.AppendString(nil, " {}\n")...)
}

func lineScript(s *sample, _ *spv.InstructionDef) {
	s.body.Add(spv.OpLine, s.text("a.glsl"), 3, 4)
	s.typed(&s.body, spv.OpNot, s.integer, s.param)
	s.body.Add(spv.OpNoLine)
	s.typed(&s.body, spv.OpSNegate, s.integer, s.param)
}

// targets declares one of each sort of thing that may be decorated or named. The first is a structure.
func (s *sample) targets() []spv.ID {
	structure, array := s.declare(spv.OpTypeStruct, s.integer, s.float), s.declare(spv.OpTypeArray, s.float, s.constant(3))
	s.variable(array)
	return []spv.ID{
		structure, array, s.variable(structure), s.main, s.param,
		s.typed(&s.globals, spv.OpSpecConstant, s.integer, 9),
		s.typed(&s.body, spv.OpNot, s.integer, s.param),
		s.typed(&s.body, spv.OpCopyObject, s.integer, s.param),
	}
}

func nameScript(s *sample, _ *spv.InstructionDef) {
	targets := s.targets()
	for _, id := range targets {
		s.debug.Add(spv.OpName, s.operand([]uint32{id}, spv.Param{Kind: spv.KindLiteralString})...)
	}
	s.debug.Add(spv.OpMemberName, spv.AppendString([]uint32{targets[0], 1}, "member")...)
}

func decorationScript(s *sample, _ *spv.InstructionDef) {
	s.decorateAll(s.styledCase(spv.KindDecoration))
}

func (s *sample) decorateAll(name string) {
	whole, member := spv.OpDecorate, spv.OpMemberDecorate
	words, ids, onlyStrings := s.caseOf(spv.KindDecoration, name)
	if ids {
		whole, member = spv.OpDecorateId, spv.OpMemberDecorateIdEXT
	} else if onlyStrings {
		whole, member = spv.OpDecorateString, spv.OpMemberDecorateString
	}
	targets := s.targets()
	for _, id := range targets {
		s.notes.Add(whole, append([]uint32{id}, words...)...)
	}
	plain := s.declare(spv.OpTypeStruct, s.float, s.float)
	s.variable(plain)
	s.notes.Add(member, append([]uint32{plain, 1}, words...)...)
}

func groupScript(s *sample, _ *spv.InstructionDef) {
	group, targets := s.id(), s.targets()
	s.notes.Add(spv.OpDecorate, group, spv.KindDecoration.Lookup("Alignment").Value, 8)
	s.notes.Add(spv.OpDecorationGroup, group)
	s.notes.Add(spv.OpGroupDecorate, append([]uint32{group}, targets[1:]...)...)
	s.notes.Add(spv.OpGroupMemberDecorate, group, targets[0], 0, targets[0], 1)
}

func unknownSetScript(s *sample, _ *spv.InstructionDef) {
	set := s.importSet("NonSemantic.Unknown")
	outside := s.typed(&s.globals, spv.OpExtInst, s.void, set, 1, s.text("text"), s.float)
	s.typed(&s.body, spv.OpExtInst, s.integer, set, 2, s.param, outside)
	s.typed(&s.tail, spv.OpExtInst, s.void, set, 3, s.main, outside)
}

func forwardRefsScript(s *sample, _ *spv.InstructionDef) {
	set, later := s.importSet("NonSemantic.Unknown"), s.id()
	first := s.typed(&s.globals, spv.OpExtInstWithForwardRefsKHR, s.void, set, 1, later)
	s.globals.Add(spv.OpExtInst, s.void, later, set, 2, first)
}

func forwardPointerScript(s *sample, _ *spv.InstructionDef) {
	pointer, class := s.id(), spv.KindStorageClass.Lookup("PhysicalStorageBuffer").Value
	s.globals.Add(spv.OpTypeForwardPointer, pointer, class)
	s.globals.Add(spv.OpTypePointer, pointer, class, s.declare(spv.OpTypeStruct, s.float, pointer))
	s.variable(pointer)
}

func continuedScript(s *sample, def *spv.InstructionDef) {
	first, second, structure := s.constant(1), s.constant(2), s.declare(spv.OpTypeStruct, s.integer)
	s.globals.Add(spv.OpTypeStructContinuedINTEL, s.integer)
	head, rest := spv.OpConstantComposite, spv.OpConstantCompositeContinuedINTEL
	if spv.Op(def.Opcode) == spv.OpSpecConstantCompositeContinuedINTEL {
		head, rest = spv.OpSpecConstantComposite, spv.OpSpecConstantCompositeContinuedINTEL
	}
	whole := s.typed(&s.globals, head, structure, first)
	s.globals.Add(rest, second)
	s.typed(&s.body, spv.OpCopyObject, structure, whole)
}

func callScript(s *sample, _ *spv.InstructionDef) {
	signature := s.declare(spv.OpTypeFunction, s.valueType(), s.valueType())
	callee := s.typed(&s.tail, spv.OpFunction, s.valueType(), append(s.enum(spv.KindFunctionControl), signature)...)
	param := s.typed(&s.tail, spv.OpFunctionParameter, s.valueType())
	s.tail.Add(spv.OpLabel, s.id())
	s.tail.Add(spv.OpReturnValue, param)
	s.tail.Add(spv.OpFunctionEnd)
	s.typed(&s.body, spv.OpFunctionCall, s.valueType(), callee, s.newValue())
}

func selectionScript(s *sample, _ *spv.InstructionDef) {
	first, second, merge := s.id(), s.id(), s.id()
	s.body.Add(spv.OpSelectionMerge, append([]uint32{merge}, s.enum(spv.KindSelectionControl)...)...)
	s.body.Add(spv.OpSwitch, s.param, first, 7, second)
	for _, label := range []spv.ID{first, second} {
		s.body.Add(spv.OpLabel, label)
		s.body.Add(spv.OpBranch, merge)
	}
	s.body.Add(spv.OpLabel, merge)
	phi := s.typed(&s.body, spv.OpPhi, s.valueType(), s.newValue(), first, s.newValue(), second)
	s.typed(&s.body, spv.OpCopyObject, s.valueType(), phi)
}

func loopScript(s *sample, _ *spv.InstructionDef) {
	header, next, merge := s.id(), s.id(), s.id()
	s.body.Add(spv.OpBranch, header)
	s.body.Add(spv.OpLabel, header)
	branch := []uint32{s.typed(&s.body, spv.OpIEqual, s.boolean, s.param, s.constant(1)), next, merge}
	if s.full {
		branch = append(branch, 3, 5)
	}
	s.body.Add(spv.OpLoopMerge, append([]uint32{merge, next}, s.enum(spv.KindLoopControl)...)...)
	s.body.Add(spv.OpBranchConditional, branch...)
	s.body.Add(spv.OpLabel, next)
	s.body.Add(spv.OpBranch, header)
	s.body.Add(spv.OpLabel, merge)
}

func graphScript(s *sample, _ *spv.InstructionDef) {
	tensor, graph := s.declare(spv.OpTypeTensorARM, s.valueType()), s.id()
	interfaces := []uint32{s.variable(tensor), s.variable(tensor), s.variable(tensor)}
	s.tail.Add(spv.OpGraphEntryPointARM, append(spv.AppendString([]uint32{graph}, "graph"), interfaces...)...)
	s.tail.Add(spv.OpGraphARM, s.declare(spv.OpTypeGraphARM, 1, tensor, tensor, tensor), graph)
	input := s.typed(&s.tail, spv.OpGraphInputARM, tensor, s.constant(0))
	s.tail.Add(spv.OpGraphSetOutputARM, input, s.constant(0))
	s.tail.Add(spv.OpGraphSetOutputARM, s.typed(&s.globals, spv.OpGraphConstantARM, tensor, 4), s.constant(1))
	s.tail.Add(spv.OpGraphEndARM)
}
