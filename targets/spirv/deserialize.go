package spirv

import (
	"fmt"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
	"github.com/goir-dev/goir/ir/dialect/spirvx"
)

// DeserializeOptions steer [Deserialize]. The zero value gives the defaults.
type DeserializeOptions struct {
	// Filename names the binary in diagnostics.
	Filename string
	// Strict refuses whatever needs the spirvx dialect, so that MLIR itself can parse the result.
	Strict bool
	// Lossless also keeps every name, the source text and line information.
	Lossless bool
	// Unstructured keeps plain blocks instead of making spirv.mlir.selection and spirv.mlir.loop.
	Unstructured bool
}

// Deserialize reads a binary of either byte order. It uses the spirv dialect wherever that keeps the meaning, and the
// spirvx dialect elsewhere, and registers both with c. It does not retain data.
//
// The result has been verified. An error gives the file, the word offset and the name of the instruction at fault.
func Deserialize(c *ir.Context, data []byte, opts DeserializeOptions) (spirv.ModuleOp, error) {
	m, err := read(c, data, opts, (*reader).indexLines)
	if err != nil {
		return spirv.ModuleOp{}, err
	}
	if err := ir.Verify(m.Operation); err != nil {
		return spirv.ModuleOp{}, blameInstruction(err, data, opts)
	}
	return m, nil
}

// read makes a module that may be invalid. indexLocations says where its operations are.
func read(c *ir.Context, data []byte, opts DeserializeOptions, indexLocations func(*reader)) (spirv.ModuleOp, error) {
	c.Register(spirvx.Dialect)
	m := &moduleState{ctx: c, opts: opts, loc: c.UnknownLoc().Loc(), dialect: c.Dialect("spirv"), void: c.None()}
	var err error
	if m.binary, err = spv.Open(data); err != nil {
		return spirv.ModuleOp{}, ir.Errorf(m.fileLoc(), "%v", err)
	}
	m.entityAt = make([]int32, m.binary.All().Count)
	r := m.newReader()
	if r.checkResults(); r.err == nil {
		indexLocations(r)
	}
	if r.err == nil {
		r.declarations()
	}
	if r.err == nil {
		r.definitions()
	}
	if r.err == nil {
		r.entryPoints()
	}
	if r.err != nil {
		// A fault in the encoding goes before any other, and may be in a function that has not been decoded.
		if _, err := spv.Decode(data); err != nil {
			r.err = ir.Errorf(m.fileLoc(), "%v", err)
		}
		return spirv.ModuleOp{}, r.err
	}
	return spirv.ModuleOp{Operation: m.module}, nil
}

// A moduleState is what is known of the whole binary. It does not change while functions are read, side by side.
type moduleState struct {
	ctx     *ir.Context
	opts    DeserializeOptions
	binary  *spv.Binary
	loc     ir.Location // of an operation with no line information
	dialect *ir.DialectInfo
	module  *ir.Operation
	void    ir.Type

	// entityAt holds, for the number of each instruction, which is the place of its id, an index into entities plus one.
	entityAt []int32
	entities []*entity

	lines []lineChange
	// The functions and graphs, of which only the first instructions stay decoded.
	bodies []spv.Span
	heads  []spv.Instruction
	moduleTables
}

// An entity is what is known of an id that is declared outside functions, or is named or decorated.
type entity struct {
	def         *spv.Instruction // if that is outside functions, or starts one
	name        string           // from OpName
	decorations []decoration     // its own, and those of its groups
	// typ is the type that the id is, or else the type of its value.
	typ ir.Type
	// constant is the value of a constant that spirv.Constant can hold.
	constant ir.Attribute
	// symbol refers to op, the operation of the module that stands for the id. A function's op is set once all are read.
	symbol *ir.SymbolRefAttr
	op     *ir.Operation
	entityState
}

// A decoration is one of an id, or of a member of a structure.
type decoration struct {
	in       *spv.Instruction // that gives it
	member   int              // or wholeTarget
	kind     spirv.Decoration
	operands []spv.Operand // those after the kind
}

// A reader makes operations on one goroutine. It keeps only its first error; what failed is then nil, and whoever gets
// nil, or loops, checks err and returns.
type reader struct {
	*moduleState
	b       *ir.Builder
	decoder *spv.Decoder
	state   ir.OpState       // scratch, which any method that makes an operation overwrites
	loc     ir.Location      // of the operations that are made next
	at      *spv.Instruction // where an error is reported
	err     error
	// warnings are kept until all functions are read, so that their order is that of the binary.
	warnings []*ir.Diagnostic
}

func (m *moduleState) newReader() *reader {
	return &reader{moduleState: m, loc: m.loc, b: ir.NewBuilder(m.ctx), decoder: m.binary.NewDecoder()}
}

// A functionReader reads one function or graph at a time.
type functionReader struct {
	reader
	first        int // the place of the first instruction
	instructions []spv.Instruction
	values       []*ir.Value // by instruction
	instructionState
	flowState
}

func (m *moduleState) fileLoc() ir.Location {
	if m.opts.Filename == "" {
		return m.loc
	}
	return m.ctx.FileLoc(m.opts.Filename, 0, 0).Loc()
}

// describe puts the place of the current instruction before a message.
func (r *reader) describe(format string, args ...any) *spv.Error {
	e := &spv.Error{Message: fmt.Sprintf(format, args...)}
	if r.at != nil {
		e.Offset, e.Instruction = r.at.Offset, r.at.Op.String()
	}
	return e
}

// failf records an error at the current instruction.
func (r *reader) failf(format string, args ...any) {
	if r.err == nil {
		r.err = ir.Errorf(r.fileLoc(), "%v", r.describe(format, args...))
	}
}

// warnf records a warning at the current instruction.
func (r *reader) warnf(format string, args ...any) {
	r.warnings = append(r.warnings, ir.Warningf(r.fileLoc(), "%v", r.describe(format, args...)))
}

// extend must be called before anything of the spirvx dialect is made for the current instruction. It fails, and returns
// false, if the options forbid that. What names the part that the spirv dialect cannot hold, as in "this type".
func (r *reader) extend(what string) bool {
	if r.opts.Strict {
		r.failf("MLIR's spirv dialect has no form for %s", what)
		return false
	}
	// Making a type or an attribute does not load its dialect, without which it cannot be printed.
	r.ctx.Dialect(spirvx.Dialect.Name)
	return true
}

// decode appends the instructions of a span to dst.
func (r *reader) decode(dst []spv.Instruction, span spv.Span) []spv.Instruction {
	dst, err := r.decoder.Append(dst, span)
	if err != nil && r.err == nil {
		r.err = ir.Errorf(r.fileLoc(), "%v", err)
	}
	return dst
}

// instructionAt decodes the instruction at an offset anew. A broken one is given as an OpNop: it is reported when the
// instructions around it are decoded.
func (m *moduleState) instructionAt(offset int) *spv.Instruction {
	in := new(spv.Instruction)
	if m.binary.NewDecoder().Instruction(in, offset) != nil {
		*in = spv.Instruction{Op: spv.OpNop, Offset: offset}
	}
	return in
}

// checkResults fails if an id is defined twice.
func (r *reader) checkResults() {
	if offset := r.binary.Redefinition; offset != 0 {
		r.at = r.instructionAt(offset)
		r.failf("%%%d is already defined at word %d", r.at.Result, r.binary.Offset(r.at.Result))
	}
}

// place returns the number of the instruction that defines an id, or -1.
func (m *moduleState) place(id spv.ID) int { return m.binary.Number(id) }

// definition returns the instruction that defines an id, or nil. It is slow for one inside a function, whose head is
// nearly always enough.
func (m *moduleState) definition(id spv.ID) *spv.Instruction {
	if in := m.entity(id).def; in != nil || m.place(id) < 0 {
		return in
	}
	return m.instructionAt(m.binary.Offset(id))
}

// nothingKnown is the entity of the ids that have none.
var nothingKnown entity

// entity returns what is known of an id, which is never nil and must not be changed.
func (m *moduleState) entity(id spv.ID) *entity {
	if place := m.place(id); place >= 0 && m.entityAt[place] != 0 {
		return m.entities[m.entityAt[place]-1]
	}
	return &nothingKnown
}

// isType reports whether an id is that of a type.
func (m *moduleState) isType(id spv.ID) bool {
	return m.entity(id).isType()
}

func (e *entity) isType() bool { return e.typ != nil && e.def != nil && e.def.Type == 0 }

// typ returns the type with an id. Void is the none type.
func (r *reader) typ(id spv.ID) ir.Type {
	e := r.entity(id)
	if !e.isType() {
		r.failf("%%%d is not a type", id)
		return nil
	}
	return e.typ
}

// definitions reads the functions and graphs, and adds them to the module.
func (r *reader) definitions() {
	type outcome struct {
		op       *ir.Operation
		err      error
		warnings []*ir.Diagnostic
	}
	outcomes := make([]outcome, len(r.bodies))
	readers := make([]*functionReader, parallel.Workers(len(r.bodies), r.ctx.Threads))
	parallel.For(len(r.bodies), r.ctx.Threads, func(worker, i int) {
		if readers[worker] == nil {
			readers[worker] = &functionReader{reader: *r.newReader()}
		}
		f := readers[worker]
		op := f.read(r.bodies[i])
		outcomes[i] = outcome{op, f.err, f.warnings}
		if f.warnings = nil; f.err != nil {
			readers[worker] = nil // its state is that of unfinished work
		}
	})
	for i, o := range outcomes {
		if r.warnings = append(r.warnings, o.warnings...); o.err != nil {
			r.err = o.err
			return
		}
		r.own(r.heads[i].Result).op = o.op
		r.module.Region(0).Entry().Append(o.op)
	}
	for _, warning := range r.warnings {
		r.ctx.Report(warning)
	}
}

// read returns the operation, in no block, for a function or a graph.
func (f *functionReader) read(b spv.Span) *ir.Operation {
	f.decoder.Reset()
	if f.first, f.instructions = b.First, f.decode(f.instructions[:0], b); f.err != nil {
		return nil
	}
	f.values = append(f.values[:0], make([]*ir.Value, b.Count)...)
	f.at = &f.instructions[0]
	f.b.AtEnd(nil)
	f.locate(f.at)
	op := f.function(f.instructions)
	f.joinGroups(op)
	return op
}

// localIndex returns which instruction of the function being read defines an id. It is 0 if none does, or the first.
func (f *functionReader) localIndex(id spv.ID) int {
	if i := f.place(id) - f.first; uint(i) < uint(len(f.instructions)) {
		return i
	}
	return 0
}

// isLocal reports whether the function being read defines an id, its own apart.
func (f *functionReader) isLocal(id spv.ID) bool { return f.localIndex(id) != 0 }

// define gives a local id its value.
func (f *functionReader) define(id spv.ID, v *ir.Value) { f.values[f.place(id)-f.first] = v }

// local returns the value that a local id was given, or nil if it has none yet or is not local.
func (f *functionReader) local(id spv.ID) *ir.Value { return f.values[f.localIndex(id)] }

// value returns the value of an id. For one that is declared outside functions it makes, as MLIR does, a new operation
// at the insertion point for each use.
func (f *functionReader) value(id spv.ID) *ir.Value {
	if v := f.local(id); v != nil {
		return v
	}
	return f.materialize(id)
}
