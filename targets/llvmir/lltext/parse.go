package lltext

import (
	"errors"
	"slices"
	"strings"
	"unsafe"

	"github.com/goir-dev/goir/internal/llvmupgrade"
	"github.com/goir-dev/goir/internal/llvmverify"
	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// ParseOptions adjusts how text is parsed.
type ParseOptions struct {
	// Threads limits the goroutines at work; 0 means one for each processor. The result does not depend on it.
	Threads int
	// Limits bound what the text may ask for.
	Limits ir.Limits
	// OnDiagnostic receives warnings, such as that broken debug information was dropped. It may be nil.
	OnDiagnostic func(*ir.Diagnostic)
	// DeferBodies, if not nil, is shown the module with the heads of its globals and its named metadata. If it agrees,
	// the bodies may be left to [lir.Module.NewBodyReader].
	DeferBodies func(*lir.Module) bool
}

// Parse reads a module of LLVM IR in a context of its own, upgrades what older versions of LLVM wrote, and verifies the
// result. An error is an [*ir.Diagnostic]. The module's strings point into the data of src, which must not change.
//
// Summaries and use-list orders, which do not change what a module means, are read and not kept.
func Parse(src *ir.Source, opts ParseOptions) (*lir.Module, error) {
	return parseFile(src, opts, true)
}

func parseFile(src *ir.Source, opts ParseOptions, mayGuess bool) (*lir.Module, error) {
	f := newFile(src, opts.Threads)
	f.limits, f.mayDefer, f.guessing = opts.Limits, opts.DeferBodies, mayGuess
	warned := false
	f.warn = func(pos int, message string) {
		if warned = true; opts.OnDiagnostic != nil && !f.deferred {
			opts.OnDiagnostic(ir.Warningf(src.Loc(pos), "%s", message))
		}
	}
	m, err := f.read(src)
	switch {
	case f.guessing: // The fault may be that of the guess.
		return parseFile(src, opts, false)
	case f.deferred && (warned || err != nil): // The bodies may have a say in these.
		opts.DeferBodies = nil
		return parseFile(src, opts, mayGuess)
	}
	return m, err
}

func (f *file) read(src *ir.Source) (*lir.Module, error) {
	if stopped := attempt(f.parse); stopped != nil {
		return nil, ir.Errorf(src.Loc(stopped.pos), "%s", stopped.message)
	}
	upgrade := llvmupgrade.Options{Threads: f.threads, TypeName: TypeString, Warn: func(text string) { f.warn(0, text) }}
	if err := llvmupgrade.Module(f.module, upgrade); err != nil {
		return nil, ir.Errorf(src.Loc(positionOf(err)), "%v", err)
	}
	for _, fn := range f.guessed {
		if _, known := fn.Intrinsic(); !known && slices.Contains(f.module.Functions, fn) {
			return nil, ir.Errorf(src.Loc(int(fn.Pos)), "unknown intrinsic '@%v'", symbol{name: fn.Name()})
		}
	}
	return f.module, nil
}

// positionOf returns where in the text the verifier found a fault.
func positionOf(err error) int {
	var broken *llvmverify.Error
	switch {
	case !errors.As(err, &broken):
	case broken.Instruction != nil && broken.Instruction.Pos != 0:
		return int(broken.Instruction.Pos)
	case broken.Global != nil:
		return int(broken.Global.Pos)
	}
	return 0
}

// file is what the parsers of one text share. Entities are parsed kind by kind, each after all that it can refer to, so
// only locals and metadata need stand-ins, and the steps that take time run side by side.
type file struct {
	*vocabulary
	source  string
	ctx     *lir.Context
	module  *lir.Module
	threads int
	limits  ir.Limits
	warn    func(pos int, message string)
	parsers []*parser // one for each goroutine

	types     scope[*lir.Type]
	globals   scope[*lir.Global] // the numbered ones; the module has the others
	nodes     scope[*draft]
	comdats   map[string]*lir.Comdat
	groups    map[uint32]*lir.AttrSet
	addressed map[blockName]*lir.Block
	assembly  strings.Builder
	// built holds the nodes of the dense part of nodes. It is nil until every numbered draft has its node.
	built []*lir.MDNode
	// guessed holds the functions that were declared for calls of intrinsics that LLVM 22 does not have.
	guessed []*lir.Function

	mayDefer func(*lir.Module) bool
	guessing bool // the outline is a guess that is yet to be borne out
	deferred bool // the bodies are parsed later, if at all
}

// A parser reads entities on one goroutine.
type parser struct {
	lexer
	*file
	body
	leftovers
	builder *lir.Builder
	depth   int
	// pointee is what the last typed pointer points to, and afterPointer the position of the token that follows it.
	pointee      *lir.Type
	afterPointer int

	attrCache    map[string]*lir.AttrSet     // by their text
	flagAttrs    [lir.AttrByRef]*lir.AttrSet // the sets of one keyword
	heads        map[headText]*declaration   // each with its rest counted from the end of its name
	spelledTypes map[string]*lir.Type
	expressions  map[string]*lir.MDNode // those of debug records, by their text
	kindCache    map[string]lir.MDKind
	lastKind     keyword[lir.MDKind] // most attachments are of the same kind as the one before

	// What is left of the chunks that the fields of nodes are cut from.
	operandChunk []lir.Metadata
	intChunk     []uint64

	// These are scratch space. Lists nest, so each reader uses the top of a stack.
	typeStack     []*lir.Type
	constantStack []*lir.Constant
	valueStack    []lir.Value
	operandStack  []lir.Metadata
	attrScratch   []lir.Attr
	paramScratch  []*lir.AttrSet
	nameScratch   []mention
	dataScratch   []byte
}

// smallText is the size below which goroutines cost more than they save.
const smallText = 32 << 10

func newFile(src *ir.Source, threads int) *file {
	data, ctx := src.Data(), lir.NewContext()
	if len(data) < smallText {
		threads = 1
	}
	f := &file{
		vocabulary: loadVocabulary(), source: unsafe.String(unsafe.SliceData(data), len(data)),
		ctx: ctx, module: lir.NewModule(ctx, src.Name()), threads: threads,
		comdats: map[string]*lir.Comdat{}, groups: map[uint32]*lir.AttrSet{}, addressed: map[blockName]*lir.Block{},
	}
	f.types.reset(len(data))
	f.globals.reset(len(data))
	f.nodes.reset(len(data))
	for range parallel.Workers(1+len(data), threads) {
		f.parsers = append(f.parsers, f.newParser())
	}
	return f
}

func (f *file) newParser() *parser {
	p := &parser{
		lexer: lexer{src: f.source}, file: f, builder: lir.NewBuilder(f.module),
		attrCache: map[string]*lir.AttrSet{}, kindCache: map[string]lir.MDKind{},
	}
	p.builder.NoFold = true
	return p
}

func (f *file) outline() (o outline) {
	start := len(f.source) - len(strings.TrimPrefix(f.source, "\uFEFF"))
	if f.guessing {
		o, f.guessing = guessOutline(f.source, start)
	}
	if !f.guessing {
		o = outlineOf(f.source, start)
	}
	return o
}

func (f *file) parse() {
	o := f.outline()
	p := f.parsers[0]
	p.each(o.settings, p.setting)
	p.declareStructs(o.types)
	p.each(o.types, p.typeDefinition)
	p.each(o.groups, p.comdatOrGroup)

	heads := f.declareGlobals(o.globals)
	p.reserveAddressedBlocks()

	drafts := p.declareNodes(o.nodes)
	f.sideBySide(o.nodes, func(p *parser, i int) { p.nodeDefinition(&drafts[i], o.nodes[i].start) })
	f.buildNodes(drafts)
	p.each(o.namedNodes, p.namedMetadata)

	if f.deferred = f.mayDefer != nil && len(f.addressed) == 0 && f.mayDefer(f.module) &&
		llvmupgrade.CanDefer(f.module); f.deferred {
		f.module.NewBodyReader = func() lir.BodyReader { return f.newParser().bodyReader(heads, o.globals) }
	}
	f.sideBySide(o.globals, func(p *parser, i int) { p.globalTail(&heads[i], o.globals[i]) })
	p.each(o.ignored, p.ignoredEntity)
	f.guessing = false
	f.settleLeftovers()
	f.module.Finish()
}

// each parses entities one after the other.
func (p *parser) each(spans []span, parse func()) {
	for _, s := range spans {
		p.seek(s.start)
		parse()
		p.expectEnd(s)
	}
}

func (p *parser) expectEnd(s span) {
	if p.pos != s.end {
		p.expected("a top-level entity")
	}
}

// sideBySide parses entities on all goroutines, and fails with the fault of the first that has one.
func (f *file) sideBySide(spans []span, parse func(p *parser, i int)) {
	_, stopped := f.untilFault(len(spans), func(p *parser, i int) {
		parse(p, i)
		p.expectEnd(spans[i])
	})
	if stopped != nil {
		panic(stopped)
	}
}

// untilFault runs n steps on all goroutines. It returns the first that has a fault, with that, or else n and nil.
func (f *file) untilFault(n int, step func(p *parser, i int)) (first int, stopped *fault) {
	faults, failed := make([]*fault, len(f.parsers)), make([]int, len(f.parsers))
	parallel.For(n, len(f.parsers), func(worker, i int) {
		if faults[worker] != nil {
			return
		}
		if stopped := attempt(func() { step(f.parsers[worker], i) }); stopped != nil {
			failed[worker], faults[worker] = i, stopped
		}
	})
	first = n
	for worker, found := range faults {
		if found != nil && failed[worker] < first {
			first, stopped = failed[worker], found
		}
	}
	return first, stopped
}

// pop returns the top of a stack, from base on, and takes it off. It is good until the next push.
func pop[T any](stack *[]T, base int) []T {
	top := (*stack)[base:]
	*stack = (*stack)[:base]
	return top
}
