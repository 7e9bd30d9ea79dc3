package pass

import (
	"cmp"

	"github.com/goir-dev/goir/ir"
)

// A Pass transforms or inspects one operation at a time. It must not change once it is in a pipeline.
type Pass struct {
	// Name is the pass's name in pipelines and flags, such as "symbol-dce".
	Name string
	// Title is its name in dumps and reports, such as "SymbolDCE". The default is Name.
	Title string
	// Summary says in a line what it does.
	Summary string
	// Op, if not empty, names the only operation that the pass runs on.
	Op string
	// Accepts, if not nil, ties the pass to the operations that have some trait or interface.
	Accepts func(*ir.OpInfo) bool
	// Dialects lists those that the pass may create. They are registered before it runs.
	Dialects []*ir.Dialect
	// Options are set from the text of a pipeline.
	Options []Option
	// Statistics are the counters that [Pipeline.WriteStatistics] shows.
	Statistics []*Statistic
	// Run does the work. It is called for several operations at once.
	Run func(*State) error
	// Expand, in place of Run, makes this a named pipeline: it adds what the name stands for.
	Expand func(*Pipeline) error
}

func (p *Pass) title() string { return cmp.Or(p.Title, p.Name) }

// runsOn reports whether the pass may be scheduled on operations of a kind.
func (p *Pass) runsOn(info *ir.OpInfo) bool {
	return (p.Op == "" || p.Op == info.Name()) && (p.Accepts == nil || p.Accepts(info))
}

// String returns the pass as a pipeline spells it, with all its options.
func (p *Pass) String() string { return string(appendOptions([]byte(p.Name), p.Options)) }

// errorf returns an error that has no place in the IR.
func errorf(format string, args ...any) *ir.Diagnostic {
	return ir.Errorf(ir.Location{}, format, args...)
}
