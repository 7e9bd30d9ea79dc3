// Package llvmverify checks a module of LLVM IR against the rules of LLVM's verifier. It accepts all that LLVM does, and
// knows most of what LLVM refuses; the rules of single targets' intrinsics are left to the back ends.
//
// It relies on what a [lir.Builder] guarantees: the number of operands, and the result types that follow from them.
package llvmverify

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// Options steer a verification.
type Options struct {
	// Threads limits the goroutines at work. Zero means one for each processor.
	Threads int
	// AssumeDominance skips the check that definitions dominate their uses, for a module made from verified SSA.
	AssumeDominance bool
	// IgnoreDebugInfo passes over the faults of debug information.
	IgnoreDebugInfo bool
	// TypeName spells a type in a message. It must be set; the text format, which has one, is a later layer.
	TypeName func(*lir.Type) string
}

// An Error is a broken rule, and where it is broken.
type Error struct {
	Global      *lir.Global      // nil if the fault is the module's
	Instruction *lir.Instruction // nil outside a body
	Message     string
	Topic       Topic
}

// A Topic tells the faults of metadata that a reader may drop from the others.
type Topic uint8

// The topics.
const (
	Program Topic = iota
	DebugInfo
	TBAA
)

func (e *Error) Error() string {
	if e.Global == nil {
		return e.Message
	}
	return "@" + e.Global.Name() + ": " + e.Message
}

// Module returns the first fault of a finished module as an [*Error], or nil. The number of threads does not change it.
func Module(m *lir.Module, opts Options) error {
	err := run(m, opts)
	if err != nil && opts.Threads != 1 {
		// A fault in something shared is reported at the user that reached it first.
		opts.Threads = 1
		err = run(m, opts)
	}
	if err != nil {
		return err
	}
	return nil
}

// Bodies returns a function for one goroutine, which reports whether a deferred body is valid. [Module] passes over those.
// It is for functions without debug information, and must not be called again after a fault.
func Bodies(m *lir.Module, opts Options) func(*lir.Function) bool {
	c := (&shared{module: m, ctx: m.Context(), layout: m.Layout, options: opts}).newChecker()
	return func(f *lir.Function) bool {
		c.enterFunction(f) // again, since bitcode has the attachments in the body
		c.check(len(f.Blocks[0].Preds()) == 0, entryRule)
		c.blocks(f, nil)
		return c.err == nil
	}
}

// shared is what the checkers of a module have in common.
type shared struct {
	module  *lir.Module
	ctx     *lir.Context
	layout  *lir.DataLayout
	options Options
	// Nodes and constants are checked once, by whoever marks their ID here.
	nodeMarks, constantMarks []atomic.Bool
	listedUnits              map[*lir.MDNode]bool
}

// A checker works on one goroutine. It keeps the first fault, so a check returns early only where the next one would
// not be safe.
type checker struct {
	*shared
	global  *lir.Global
	in      *lir.Instruction
	topic   Topic
	err     *Error
	body    body
	helpers []*checker // for long functions

	seenNodes, seenConstants seenSet

	intrinsics  map[*lir.Function]string // to the name without suffixes, once the declaration is found right
	goodAttrs   []attrUses               // by the ID of a set
	goodTags    []bool                   // by the ID of a TBAA access tag
	goodStructs map[placedType]bool
	owners      []*lir.MDNode       // by the ID of a scope or location, its subprogram
	aliases     map[*lir.Alias]bool // false while its target is being checked

	// These are scratch space.
	nodes     []*lir.MDNode
	constants []*lir.Constant
	attached  []lir.Attachment

	dominators  dominators
	definitions []definition // by the index of an instruction
	farUses     []farUse
}

func run(m *lir.Module, opts Options) *Error {
	counts := m.Context().Counts()
	s := &shared{
		module: m, ctx: m.Context(), layout: m.Layout, options: opts, listedUnits: map[*lir.MDNode]bool{},
		nodeMarks: make([]atomic.Bool, counts.Nodes), constantMarks: make([]atomic.Bool, counts.Constants),
	}
	s.listUnits()
	checkers := make([]*checker, parallel.Workers(len(m.Functions)+len(m.Variables), opts.Threads))
	first := s.newChecker()
	checkers[0] = first
	each := func(n, threads int, check func(c *checker, i int)) *Error {
		parallel.For(n, threads, func(worker, i int) {
			if checkers[worker] == nil {
				checkers[worker] = s.newChecker()
			}
			if c := checkers[worker]; c.err == nil {
				check(c, i)
			}
		})
		if i := slices.IndexFunc(checkers, func(c *checker) bool { return c != nil && c.err != nil }); i >= 0 {
			return checkers[i].err
		}
		return nil
	}
	const variablesPerThread = 512
	threads := min(len(checkers), 1+len(m.Variables)/variablesPerThread)
	if err := each(len(m.Variables), threads, func(c *checker, i int) { c.variable(m.Variables[i]) }); err != nil {
		return err
	}
	if first.aliasesAndIFuncs(); first.err != nil {
		return first.err
	}
	if err := each(len(m.Functions), len(checkers), func(c *checker, i int) { c.function(m.Functions[i]) }); err != nil {
		return err
	}
	first.namedMetadata()
	return first.err
}

func (s *shared) newChecker() *checker {
	return &checker{
		shared: s, intrinsics: map[*lir.Function]string{}, goodStructs: map[placedType]bool{},
		aliases: map[*lir.Alias]bool{}, seenNodes: seenSet{shared: s.nodeMarks}, seenConstants: seenSet{shared: s.constantMarks},
	}
}

// check records the rule as broken unless ok, which it returns.
func (c *checker) check(ok bool, rule string) bool {
	if !ok {
		c.fail(rule)
	}
	return ok
}

func (c *checker) fail(message string) {
	if c.err == nil && (c.topic != DebugInfo || !c.options.IgnoreDebugInfo) {
		c.err = &Error{c.global, c.in, message, c.topic}
	}
}

// about sets the topic of the checks that follow, and returns the one before: defer c.about(c.about(TBAA)).
func (c *checker) about(topic Topic) Topic {
	topic, c.topic = c.topic, topic
	return topic
}

// checkDebug is check for a rule of debug information.
func (c *checker) checkDebug(ok bool, rule string) bool {
	if !ok {
		defer c.about(c.about(DebugInfo))
		c.fail(rule)
	}
	return ok
}

// failf is fail with a format, in which a type is a quoted string.
func (c *checker) failf(format string, args ...any) {
	if c.err != nil {
		return
	}
	for i, arg := range args {
		if t, ok := arg.(*lir.Type); ok {
			args[i] = "'" + c.options.TypeName(t) + "'"
		}
	}
	c.fail(fmt.Sprintf(format, args...))
}

// expect checks that something has the type that it must have.
func (c *checker) expect(what string, got, want *lir.Type) {
	if got != want {
		c.failf("%s has type %v, but must have type %v", what, got, want)
	}
}

// A seenSet marks IDs for all checkers, and for one those that were given out after the start.
type seenSet struct {
	shared []atomic.Bool
	own    []bool
}

// claim marks an ID, and reports whether it was not yet marked.
func (s *seenSet) claim(id int) bool {
	if id < len(s.shared) {
		return !s.shared[id].Load() && !s.shared[id].Swap(true)
	}
	seen := slot(&s.own, id-len(s.shared))
	first := !*seen
	*seen = true
	return first
}

func oneOf[T comparable](v T, choices ...T) bool { return slices.Contains(choices, v) }

// slot returns the address of entry i of a table, which grows as needed.
func slot[T any](table *[]T, i int) *T {
	if missing := i + 1 - len(*table); missing > 0 {
		*table = append(*table, make([]T, missing)...)
	}
	return &(*table)[i]
}
