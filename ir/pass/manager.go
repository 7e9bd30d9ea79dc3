package pass

import (
	"cmp"
	"context"
	"errors"
	"io"
	"os"
	"sync"

	"github.com/goir-dev/goir/ir"
)

// A Manager runs a pipeline. Its fields must not change during a run.
type Manager struct {
	*Pipeline
	// NoVerify leaves out the verification after each pass.
	NoVerify bool
	// Sequential runs nested pipelines on one goroutine, whatever [ir.Context.Threads] allows.
	Sequential bool
	// Output receives dumps, and what passes write. The default is standard error.
	Output io.Writer
	// Printing, if not nil, dumps the IR around passes.
	Printing *Printing
	// Timer, if not nil, is given the time of each pass and analysis.
	Timer *Timer
	// CrashReproducer, if not empty, names the file that a failed run writes: the input, and the pipeline in its trailer.
	CrashReproducer string
	// LocalReproducer narrows that file to the failing pass and the IR just before it. It implies Sequential.
	LocalReproducer bool
	// BeforePass and AfterPass, if not nil, are called around each pass, on its goroutine. AfterPass gets the error of the
	// pass or of the verifier.
	BeforePass func(*State)
	AfterPass  func(*State, error)
}

// NewManager returns a manager with an empty pipeline for the operations with a name, or for [Any].
func NewManager(anchor string) *Manager { return &Manager{Pipeline: NewPipeline(anchor)} }

// Run runs the pipeline on root, which must be valid, must match the anchor, and must be isolated if it has a parent.
// A nested pipeline that fails on one operation still runs on the others; the error joins their diagnostics in order,
// and root may then be invalid. Cancelling ctx stops the run before the next pass, with the context's error.
func (m *Manager) Run(ctx context.Context, root *ir.Operation) error {
	c := root.Context()
	m.registerDialects(c)
	if m.anchor != Any && m.anchor != root.Name() {
		return anchorMismatch(m.Pipeline, root)
	}
	if err := m.check(c, c.Report); err != nil {
		return err
	}
	r := &run{Manager: m, ctx: ctx, root: root, threads: c.Threads, output: cmp.Or[io.Writer](m.Output, os.Stderr)}
	if m.Sequential || m.CrashReproducer != "" && m.LocalReproducer || m.Printing != nil && m.Printing.ModuleScope {
		r.threads = 1
	}
	if err := checkIsolated(root); err != nil {
		return err
	}
	r.startReproducer()
	s := &State{run: r, op: root}
	if m.Timer != nil {
		s.timer = &m.Timer.root
	}
	err := s.runPlan(newPlan(c, m.anchor, m.elements))
	switch {
	case err == nil:
		return r.outputErr
	case ctx.Err() != nil:
		return context.Cause(ctx)
	case m.CrashReproducer != "":
		return errors.Join(err, r.writeReproducer(err))
	}
	return err
}

func anchorMismatch(p *Pipeline, op *ir.Operation) error {
	hint := ""
	if !op.Context().OpInfo(p.anchor).Registered() {
		hint = suggestion(p.anchor, []string{op.Name(), Any})
	}
	return ir.Errorf(op.Loc(), "can't run '%s' pass manager on '%s' op%s", p.anchor, op.Name(), hint)
}

// checkIsolated refuses an operation through which a pass could reach the values around it.
func checkIsolated(op *ir.Operation) error {
	switch {
	case op.Parent() == nil || op.Has(ir.IsolatedFromAbove):
		return nil
	case !op.Info().Registered():
		return op.Errorf("trying to schedule a pass on an unregistered operation")
	}
	return op.Errorf("trying to schedule a pass on an operation not marked as 'IsolatedFromAbove'")
}

// A run is what the goroutines of one call of Run share.
type run struct {
	*Manager
	ctx     context.Context
	root    *ir.Operation
	threads int

	// output and outputErr are used only while no other goroutine runs.
	output    io.Writer
	outputErr error

	plans      sync.Map // of the pipelines that passes run: *Pipeline to *plan
	dumps      dumpCounts
	reproducer reproducer
}

// planOf returns the plan of a pipeline that a pass runs.
func (r *run) planOf(p *Pipeline) (*plan, error) {
	if known, ok := r.plans.Load(p); ok {
		return known.(*plan), nil
	}
	c := r.root.Context()
	p.registerDialects(c)
	// The pipelines in options had their warnings when the run began; here, which goroutine gave them would be chance.
	if err := p.check(c, func(*ir.Diagnostic) {}); err != nil {
		return nil, err
	}
	known, _ := r.plans.LoadOrStore(p, newPlan(c, p.anchor, p.elements))
	return known.(*plan), nil
}
