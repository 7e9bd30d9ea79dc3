// Package spirv translates between the spirv dialect and SPIR-V binaries.
//
// Ids are numbered, and instructions ordered, as MLIR's serializer has them, so that the two give the same words. The order
// of the calls that take a new id is therefore part of the format.
package spirv

import (
	"io"
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/internal/spv"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/spirv"
)

// Options steer [Serialize]. The zero value gives the defaults.
type Options struct {
	// OmitNames leaves out the OpName of each symbol and identified structure.
	OmitNames bool
	// Lines writes the position of each operation's location as an OpLine.
	Lines bool
}

// Serialize appends the binary form of m, which must be valid, to dst. It does not change m, and does not check that m
// declares the capabilities that it uses.
//
// What cannot be written is an error, and dst is then returned as it was. An attribute that MLIR accepts but that has no
// place in a binary is a warning, which goes to [ir.Context.Report].
func Serialize(dst []byte, m spirv.ModuleOp, opts Options) ([]byte, error) {
	header, parts, err := serialize(m, opts)
	if err != nil {
		return dst, err
	}
	return spv.AppendModule(dst, header, parts...), nil
}

// Write is [Serialize] for a writer, and needs less memory. It writes nothing if m cannot be serialized.
func Write(w io.Writer, m spirv.ModuleOp, opts Options) error {
	header, parts, err := serialize(m, opts)
	if err != nil {
		return err
	}
	return spv.WriteModule(w, header, parts...)
}

func serialize(m spirv.ModuleOp, opts Options) (spv.Header, []spv.Section, error) {
	s := &serializer{
		opts:       opts,
		ctx:        m.Operation.Context(),
		at:         m.Operation,
		bound:      1,
		shapes:     map[string]spv.ID{},
		scalars:    map[scalarKey]spv.ID{},
		composites: map[compositeKey]spv.ID{},
		graphTypes: map[ir.Type]spv.ID{},
		imports:    map[string]spv.ID{},
		texts:      map[string]spv.ID{},
	}
	s.module(m)
	parts := slices.Concat(s.sections[:functions], s.written, s.sections[functions:])
	return spv.Header{Major: 1, Minor: uint8(s.version), Bound: s.bound}, parts, s.err
}

// A section is a part of a module. They are in the order of the binary.
type section uint8

const (
	capabilities section = iota
	extensions
	imports
	memoryModel
	samplerAddressing
	entryPoints
	executionModes
	texts
	sources
	names
	processes
	annotations
	declarations // types, constants and global variables
	functions
	trailer // non-semantic instructions that refer to functions
	graphs
	numSections
)

// A serializer keeps only its first error, and goes on with id 0 for what failed until a loop notices.
type serializer struct {
	opts       Options
	ctx        *ir.Context
	version    spirv.Version
	members    *ir.Block     // the body of the module
	exactNames bool          // symbols and structures are not named after themselves
	at         *ir.Operation // where an error is reported
	err        error
	depth      int

	sections [numSections]spv.Section
	written  []spv.Section // the functions before those in their section
	bound    spv.ID
	// stack holds the operands of unfinished instructions, since making an operand may write other instructions.
	stack []uint32

	symbols    table[symbol]     // by name
	types      table[typeState]  // by type
	plans      table[*plan]      // by properties
	shapes     map[string]spv.ID // the types that must not be declared twice, by their words
	graphTypes map[ir.Type]spv.ID
	scalars    map[scalarKey]spv.ID
	composites map[compositeKey]spv.ID
	imports    map[string]spv.ID
	texts      map[string]spv.ID

	debugImports []spv.ID // the sets whose instructions may stand among a function's variables
	late         []lateDecoration

	// The rest is about the function being written.
	inFunction  bool
	definition  *ir.Operation
	namedBlocks map[ir.Attribute]*ir.Block // by label, once one is asked for
	body        spv.Section                // what follows the variables
	values      ptrmap.Map[ir.Value, spv.ID]
	flow
	lineState
	stragglers []*ir.Operation // what waits for the next terminator
}

func (s *serializer) newID() spv.ID {
	s.bound++
	return s.bound - 1
}

// failf records an error at the current operation, and returns 0 to stand for the id that could not be made.
func (s *serializer) failf(format string, args ...any) spv.ID {
	if s.err == nil {
		s.err = ir.Errorf(s.at.Loc(), format, args...)
	}
	return 0
}

// descend reports whether work may go a level deeper. If so, the caller must then call ascend.
func (s *serializer) descend() bool {
	if err := s.ctx.Limits.Check(ir.LimitNesting, int64(s.depth)+1); err != nil {
		s.failf("cannot serialize what contains itself, or where %v", err)
	}
	if s.err != nil {
		return false
	}
	s.depth++
	return true
}

func (s *serializer) ascend() { s.depth-- }

// begin starts a list of operands on the stack, and returns the mark to pass to emit.
func (s *serializer) begin(operands ...uint32) (mark int) {
	mark = len(s.stack)
	s.stack = append(s.stack, operands...)
	return mark
}

func (s *serializer) push(operand uint32) { s.stack = append(s.stack, operand) }

func (s *serializer) pushString(text string) {
	for i := range len(text) {
		if text[i] == 0 {
			s.failf("cannot serialize the string %q, which holds a zero byte", text)
		}
	}
	s.stack = spv.AppendString(s.stack, text)
}

// emit writes an instruction whose operands are those on the stack from mark, and drops them.
func (s *serializer) emit(to *spv.Section, op spv.Op, mark int) {
	s.end(to, to.Begin(op, s.stack[mark:]...))
	s.stack = s.stack[:mark]
}

// end finishes the instruction that was begun at start.
func (s *serializer) end(to *spv.Section, start int) {
	if op, words := spv.Op(to.Words[start]), len(to.Words)-start; !to.End(start) {
		s.tooLong(op, int64(words))
	}
}

func (s *serializer) tooLong(op spv.Op, words int64) spv.ID {
	return s.failf("%s would take %d words, and an instruction has at most %d", op, words, spv.MaxWords)
}

// A table holds a T for each element of a context. A pointer to an entry stays good as the table grows.
type table[T any] struct{ pages []*[pageSize]T }

const pageSize = 64

func (t *table[T]) at(elementID uint32) *T {
	page := int(elementID / pageSize)
	if page >= len(t.pages) {
		t.pages = append(t.pages, make([]*[pageSize]T, page+1-len(t.pages))...)
	}
	if t.pages[page] == nil {
		t.pages[page] = new([pageSize]T)
	}
	return &t.pages[page][elementID%pageSize]
}
