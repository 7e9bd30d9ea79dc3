package spirv

import (
	"strconv"

	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// moduleTables is the part of a moduleState that serves to read what is outside functions.
type moduleTables struct {
	outside []spv.Instruction // those that are in no function or graph
	// taken holds the symbols in use, each with the last number that was tried as a suffix to it.
	taken     map[string]int
	typeNames map[string]int // the same for identified types
	// distinct holds the types that must not become one with another of the same shape, and shapes those that are made.
	distinct   map[spv.ID]bool
	shapes     map[ir.Type]bool
	operations []*spv.Instruction // every OpSpecConstantOp
	keptGroups []spv.ID
	entityPool []entity
	nesting    int  // of the declarations under way
	frozen     bool // all is declared, and nothing may be added
}

// entityState is the part of an entity that serves to declare it.
type entityState struct {
	outside     bool // of any function or graph
	begun, done bool
	groups      []spv.ID // those of keptGroups that it is in
	// depth and size measure the tree that a type or a constant unfolds into.
	depth, size int32
	// replicated is the value of a spirv.EXT.ConstantCompositeReplicate.
	replicated ir.Attribute
	// wrapped stands for what a spirv.SpecConstantOperation wraps, and is in no block.
	wrapped *ir.Operation
	// useInfo and use are the name and the properties of the operation of the spirv dialect that gives the value.
	useInfo *ir.OpInfo
	use     *ir.Properties
}

// checkDepth fails if types or constants are nested too deeply.
func (r *reader) checkDepth(levels int) {
	if err := r.ctx.Limits.Check(ir.LimitNesting, int64(levels)); err != nil {
		r.failf("%v", err)
	}
}

// declarations reads all that is outside functions and graphs, and gives each of those a symbol.
func (r *reader) declarations() {
	for _, step := range []func(){
		r.outline, r.fileDefinitions, r.annotations, r.header, r.nameDefinitions, r.members,
		r.declareGroups, r.settleDecorationOperands, r.settleModeOperands, r.settleOperations, r.prepareUses,
	} {
		if step(); r.err != nil {
			return
		}
	}
	r.frozen = true
}

// outline tells functions and graphs from the rest, and decodes that.
func (r *reader) outline() {
	all := r.binary.All()
	var between []spv.Span
	run, count := spv.Span{Start: all.Start, End: all.Start}, 0
	for run.End < all.End && r.err == nil {
		op, next := r.binary.At(run.End)
		if op != spv.OpFunction && op != spv.OpGraphARM {
			run.End, run.Count, count = next, run.Count+1, count+1
			continue
		}
		if run.Count > 0 {
			between = append(between, run)
		}
		span := r.outlineBody(run.End, run.First+run.Count)
		r.bodies = append(r.bodies, span)
		run = spv.Span{Start: span.End, End: span.End, First: span.First + span.Count}
	}
	r.outside = make([]spv.Instruction, 0, count)
	for _, span := range append(between, run) {
		joined := spv.JoinStructs(r.decode(r.outside[len(r.outside):], span))
		r.outside = r.outside[:len(r.outside)+len(joined)]
	}
}

// fileDefinitions gives an entity, with its instruction, to each id that is defined outside functions or is one.
func (r *reader) fileDefinitions() {
	r.taken, r.typeNames = make(map[string]int, len(r.bodies)), map[string]int{}
	for i := range r.outside {
		if in := &r.outside[i]; in.Result != 0 {
			e := r.own(in.Result)
			e.def, e.outside = in, true
		}
	}
	r.heads = make([]spv.Instruction, len(r.bodies))
	for i, body := range r.bodies {
		if err := r.decoder.Instruction(&r.heads[i], body.Start); err != nil {
			r.err = ir.Errorf(r.fileLoc(), "%v", err)
			return
		}
		r.own(r.heads[i].Result).def = &r.heads[i]
	}
}

// outlineBody returns the span of the function or graph that starts at an offset, with the instruction of a number.
func (r *reader) outlineBody(start, number int) spv.Span {
	first, next := r.binary.At(start)
	end := spv.OpFunctionEnd
	if first == spv.OpGraphARM {
		end = spv.OpGraphEndARM
	}
	span := spv.Span{Start: start, End: next, First: number, Count: 1}
	for op, limit := spv.OpNop, r.binary.All().End; op != first && span.End < limit; {
		offset := span.End
		op, span.End = r.binary.At(offset)
		switch span.Count++; op {
		case end:
			return span
		case spv.OpCopyLogical:
			r.keepDistinct(r.instructionAt(offset))
		}
	}
	r.at = r.instructionAt(start)
	r.failf("expected %s", end)
	return span
}

// isOutside reports whether an id is defined in no function or graph.
func (m *moduleState) isOutside(id spv.ID) bool { return m.entity(id).outside }

// own returns the entity of an id, to be changed. If nothing defines the id, it fails and returns one that is not kept.
func (r *reader) own(id spv.ID) *entity {
	place := r.place(id)
	if place < 0 {
		r.failf("%%%d is not defined", id)
		return new(entity)
	}
	if r.entityAt[place] == 0 {
		if len(r.entityPool) == 0 {
			r.entityPool = make([]entity, 64)
		}
		r.entities, r.entityPool = append(r.entities, &r.entityPool[0]), r.entityPool[1:]
		r.entityAt[place] = int32(len(r.entities))
	}
	return r.entities[r.entityAt[place]-1]
}

// header makes the module, with its version, capabilities, extensions and memory model.
func (r *reader) header() {
	r.at = nil
	if h := r.binary.Header; h.Major != 1 || !isCase(spirv.Version(h.Minor)) {
		r.err = ir.Errorf(r.fileLoc(), "word 1: unsupported SPIR-V version %d.%d", h.Major, h.Minor)
		return
	}
	body := r.b.NewRegion()
	r.b.AppendBlock(body, r.loc)
	var (
		capabilities []spirv.Capability
		extensions   []spirv.Extension
		model        *spv.Instruction
	)
	for i := range r.outside {
		switch r.at = &r.outside[i]; r.at.Op {
		case spv.OpCapability:
			if capability := spirv.Capability(r.at.Operands[0].Word()); isCase(capability) {
				capabilities = append(capabilities, capability)
			} else if r.extend("the capability " + r.at.Operands[0].String()) {
				r.extendedMember(r.at)
			}
		case spv.OpExtension:
			name := r.at.Operands[0].Text()
			if extension, ok := spirv.Extension(0).Def().Lookup(name); ok {
				extensions = append(extensions, spirv.Extension(extension))
			} else if r.extend("the extension " + name) {
				r.extendedMember(r.at)
			}
		case spv.OpMemoryModel:
			if model != nil {
				r.failf("the module already has a memory model")
			}
			model = r.at
		}
	}
	if r.at = model; model == nil {
		r.failf("the module has no OpMemoryModel")
		return
	}
	addressing := spirv.AddressingModel(model.Operands[0].Word())
	if !isCase(addressing) || !isCase(spirv.MemoryModel(model.Operands[1].Word())) {
		r.failf("unknown addressing model or memory model")
		return
	}
	s := r.start(spirv.KindModule)
	s.SetSlot(spirv.SlotModuleAddressingModel, addressing.Attr(r.ctx))
	s.SetSlot(spirv.SlotModuleMemoryModel, spirv.MemoryModel(model.Operands[1].Word()).Attr(r.ctx))
	version := spirv.Version(r.binary.Minor)
	s.SetSlot(spirv.SlotModuleVceTriple, spirv.NewVCEAttr(r.ctx, version, distinct(capabilities), distinct(extensions)))
	if r.opts.Lossless && r.extend("the names and the source text that are to be kept") {
		s.SetAttr(spirvx.ExactNamesAttrName, r.ctx.Unit())
		if len(r.lines) > 0 {
			s.SetAttr(spirvx.LinesAttrName, r.ctx.Unit())
		}
	}
	s.Regions = append(s.Regions, body)
	r.b.AtEnd(nil)
	r.module = r.b.Create(s)
	r.b.AtEnd(body.Entry())
}

// isCase reports whether the spirv dialect knows the value of an enum.
func isCase[E interface {
	~uint32
	Def() *ir.EnumDef
}](e E) bool {
	return e.Def().Valid(uint64(e))
}

// start prepares the scratch state for an operation of the spirv dialect.
func (r *reader) start(kind spirv.Kind) *ir.OpState {
	r.state.Reset(r.dialect.OpAt(int(kind)), r.loc)
	return &r.state
}

// members reads the declarations in the order of the binary.
func (r *reader) members() {
	defer func() { r.loc = r.moduleState.loc }()
	for i := range r.outside {
		r.at = &r.outside[i]
		switch r.locate(r.at); r.at.Op {
		case spv.OpCapability, spv.OpExtension, spv.OpMemoryModel, spv.OpExtInstImport, spv.OpString,
			spv.OpName, spv.OpMemberName, spv.OpLine, spv.OpNoLine, spv.OpNop,
			spv.OpEntryPoint, spv.OpGraphEntryPointARM, spv.OpExecutionMode, spv.OpExecutionModeId:
		case spv.OpSource, spv.OpSourceContinued, spv.OpSourceExtension, spv.OpModuleProcessed:
			if r.opts.Lossless {
				r.extendedMember(r.at)
			}
		case spv.OpTypeForwardPointer:
			r.forwardPointer(r.at.Operands[0].Word())
		default:
			r.member(r.at)
		}
		if r.err != nil {
			return
		}
	}
}

func (r *reader) member(in *spv.Instruction) {
	switch def := in.Op.Def(); {
	case def == nil:
		r.rawMember(in)
	case def.Class == spv.ClassAnnotation:
	case !standsOutside(in):
		r.failf("must be in a function")
	case in.Result != 0:
		r.declare(in)
	case r.extend("this instruction"):
		r.extendedMember(in)
	}
}

// standsOutside reports whether an instruction of the grammar may be outside functions. Extensions keep adding such
// instructions, so only the chapters of the specification that have none are ruled out.
func standsOutside(in *spv.Instruction) bool {
	switch in.Op.Def().Class {
	case spv.ClassMemory:
		return in.Op == spv.OpVariable || in.Op == spv.OpUntypedVariableKHR
	case spv.ClassGraph:
		return in.Op == spv.OpGraphConstantARM || in.Op == spv.OpTypeGraphARM
	case spv.ClassControlFlow, spv.ClassFunction, spv.ClassArithmetic, spv.ClassAtomic, spv.ClassBarrier, spv.ClassBit,
		spv.ClassComposite, spv.ClassConversion, spv.ClassDerivative, spv.ClassImage, spv.ClassRelationalAndLogical:
		return false
	}
	return true
}

// declare reads an instruction that has a result, unless that has been done because another needed it.
func (r *reader) declare(in *spv.Instruction) {
	e := r.own(in.Result)
	switch {
	case e.done || r.err != nil:
		return
	case e.begun:
		r.failf("%%%d is defined in terms of itself", in.Result)
		return
	}
	user := r.at
	r.at, e.begun = in, true
	r.nesting++
	r.checkDepth(r.nesting)
	r.declareParts(in, e)
	switch {
	case r.err != nil:
	case declaresType(in):
		r.declareType(in, e)
	case in.Type == 0:
		if r.extend("this instruction") {
			r.extendedMember(in)
		}
	default:
		if e.typ = r.typ(in.Type); r.err == nil {
			r.declareValue(in, e)
		}
	}
	r.nesting--
	r.at, e.done = user, true
}

// declareParts declares the types and constants that an instruction names, and measures it.
func (r *reader) declareParts(in *spv.Instruction, e *entity) {
	if e.size = 1; in.Type != 0 {
		r.need(in.Type)
	}
	for _, operand := range in.Operands {
		if operand.Kind.Def().Category == spv.CategoryID {
			part := r.need(operand.Word())
			e.depth, e.size = max(e.depth, part.depth+1), min(e.size+part.size, maxInlineSize+1)
		}
	}
	if alwaysSymbol(in) {
		e.depth, e.size = 0, 1
	}
	if declaresType(in) {
		r.checkDepth(int(e.depth))
	}
}

// need returns the entity of an id that is used outside functions, having declared it if it is a type or a constant.
func (r *reader) need(id spv.ID) *entity {
	e, in := r.own(id), r.definition(id)
	switch {
	case r.err != nil || e.done || e.typ != nil && in.Type == 0 || alwaysSymbol(in):
	case in.Op == spv.OpString || in.Op == spv.OpExtInstImport:
	case !r.isOutside(id) || !standsOutside(in) || in.Op == spv.OpDecorationGroup:
		r.failf("%%%d cannot be used outside a function", id)
	default:
		r.declare(in)
	}
	return e
}

// alwaysSymbol reports whether an instruction's result is a symbol whatever its operands, so that it can be referred to
// before it is read.
func alwaysSymbol(in *spv.Instruction) bool {
	switch in.Op {
	case spv.OpFunction, spv.OpGraphARM, spv.OpVariable, spv.OpUntypedVariableKHR,
		spv.OpExtInst, spv.OpExtInstWithForwardRefsKHR:
		return true
	}
	return false
}

// symbolFor returns the symbol of an id that is defined, choosing it if need be.
func (r *reader) symbolFor(id spv.ID) *ir.SymbolRefAttr {
	e := r.own(id)
	if e.symbol == nil && r.err == nil {
		e.symbol = r.ctx.SymbolRef(r.chooseSymbol(id))
	}
	return e.symbol
}

// chooseSymbol takes a name, which is never empty, for the symbol of an id.
func (r *reader) chooseSymbol(id spv.ID) string {
	name := r.entity(id).name
	if name == "" {
		name = symbolPrefix(r.binary.Head(id).Op) + strconv.FormatUint(uint64(id), 10)
	}
	return takeName(r.taken, name)
}

func symbolPrefix(op spv.Op) string {
	switch op {
	case spv.OpFunction:
		return "spirv_fn_"
	case spv.OpGraphARM:
		return "spirv_graph_"
	case spv.OpVariable, spv.OpUntypedVariableKHR:
		return "spirv_var_"
	case spv.OpSpecConstant, spv.OpSpecConstantTrue, spv.OpSpecConstantFalse, spv.OpSpecConstantOp,
		spv.OpSpecConstantComposite, spv.OpSpecConstantCompositeReplicateEXT:
		return "spirv_spec_const_"
	case spv.OpConstant, spv.OpConstantTrue, spv.OpConstantFalse, spv.OpConstantNull, spv.OpConstantComposite:
		return "spirv_const_"
	}
	return "spirv_id_"
}

// takeName returns name, with a number after it if it is taken, and records the result as taken.
func takeName(taken map[string]int, name string) string {
	free := name
	for {
		if _, used := taken[free]; !used {
			taken[free] = 0
			return free
		}
		taken[name]++
		free = name + "_" + strconv.Itoa(taken[name])
	}
}

// importName returns the name of the extended instruction set with an id, or "".
func (m *moduleState) importName(id spv.ID) string {
	if in := m.definition(id); in != nil && in.Op == spv.OpExtInstImport {
		return in.Operands[0].Text()
	}
	return ""
}
