package spirv

import (
	"cmp"
	"strconv"

	"github.com/goir-dev/goir/internal/parallel"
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
	all, marks := r.binary.All(), r.binary.Landmarks
	var between []spv.Span
	run, count := spv.Span{Start: all.Start}, 0
	endRun := func(offset, number int) {
		if run.End, run.Count = offset, number-run.First; run.Count > 0 {
			between, count = append(between, run), count+run.Count
		}
	}
	r.bodies = make([]spv.Span, 0, len(marks)/2)
	for len(marks) > 0 {
		if marks[0].Op != spv.OpFunction && marks[0].Op != spv.OpGraphARM {
			marks = marks[1:]
			continue
		}
		var span spv.Span
		if span, marks = r.outlineBody(marks); r.err != nil {
			return
		}
		endRun(span.Start, span.First)
		r.bodies, run = append(r.bodies, span), spv.Span{Start: span.End, First: span.First + span.Count}
	}
	endRun(all.End, all.Count)
	r.outside = make([]spv.Instruction, 0, count)
	for _, span := range between {
		joined := spv.JoinStructs(r.decode(r.outside[len(r.outside):], span))
		r.outside = r.outside[:len(r.outside)+len(joined)]
	}
}

// headBatch is how many heads of functions a goroutine takes at a time.
const headBatch = 256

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
	faults := make([]error, (len(r.bodies)+headBatch-1)/headBatch)
	parallel.For(len(faults), r.ctx.Threads, func(_, n int) {
		decoder := r.binary.NewDecoder()
		for i := n * headBatch; i < min(len(r.bodies), (n+1)*headBatch) && faults[n] == nil; i++ {
			faults[n] = decoder.Instruction(&r.heads[i], r.bodies[i].Start)
		}
	})
	if err := cmp.Or(faults...); err != nil {
		r.err = ir.Errorf(r.fileLoc(), "%v", err)
		return
	}
	for i := range r.heads {
		r.own(r.heads[i].Result).def = &r.heads[i]
	}
}

// outlineBody returns the span of the function or graph that starts at the first landmark, and the landmarks after it.
func (r *reader) outlineBody(marks []spv.Landmark) (spv.Span, []spv.Landmark) {
	first, end := marks[0], spv.OpFunctionEnd
	if first.Op == spv.OpGraphARM {
		end = spv.OpGraphEndARM
	}
	for marks = marks[1:]; len(marks) > 0 && marks[0].Op != first.Op; marks = marks[1:] {
		switch last := marks[0]; last.Op {
		case end:
			return spv.Span{
				Start: int(first.Offset), End: int(last.Offset) + int(last.Size),
				First: int(first.Number), Count: int(last.Number-first.Number) + 1,
			}, marks[1:]
		case spv.OpCopyLogical:
			r.keepDistinct(r.instructionAt(int(last.Offset)))
		}
	}
	r.at = r.instructionAt(int(first.Offset))
	r.failf("expected %s", end)
	return spv.Span{}, nil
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
