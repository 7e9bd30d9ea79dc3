package pass

import (
	"context"
	"io"

	"github.com/goir-dev/goir/ir"
)

// A State is what a pass has while it runs on one operation. It is for one goroutine, and only until the pass returns.
type State struct {
	run    *run
	parent *State
	op     *ir.Operation
	pass   *Pass
	// log holds back what is written and reported beside other goroutines. It is nil where that can go out at once.
	log   *log
	timer *timerNode

	cache     cache
	needs     []analysisKey // what the analysis being computed has asked for
	preserved []analysisKey
	unchanged bool // whether the running pass has left the operation as it was
	changed   bool // whether any pass so far has not
}

// Op returns the operation to work on.
func (s *State) Op() *ir.Operation { return s.op }

// Pass returns the running pass.
func (s *State) Pass() *Pass { return s.pass }

// Context returns the context of the run. A slow pass returns its error once it is cancelled.
func (s *State) Context() context.Context { return s.run.ctx }

// Unchanged says that the pass has changed nothing. All analyses stay valid, and the operation is not verified again.
func (s *State) Unchanged() { s.unchanged = true }

// Report passes a warning or remark to [ir.Context.OnDiagnostic], in the order that one thread would give.
func (s *State) Report(d *ir.Diagnostic) { s.emit(event{diagnostic: d}) }

// Output returns a writer to [Manager.Output] that keeps the order that one thread would give. A failure to write fails
// the run, so a pass need not check for one.
func (s *State) Output() io.Writer { return (*stateWriter)(s) }

// RunPipeline runs a pipeline on ops, each of which is s.Op() or an isolated operation within it. Several run side by
// side, so none of them may hold another. A pipeline for [Any] skips those that one of its passes does not accept.
func (s *State) RunPipeline(p *Pipeline, ops ...*ir.Operation) error {
	plan, err := s.run.planOf(p)
	if err != nil {
		return err
	}
	tasks := make([]task, 0, len(ops))
	for _, op := range ops {
		switch {
		case op != s.op && !s.op.Contains(op):
			return op.Errorf("is not within the operation that pass '%s' runs on", s.pass.title())
		case p.anchor != Any && p.anchor != op.Name():
			return anchorMismatch(p, op)
		case p.anchor != Any || op == s.op || plan.selects(op):
			tasks = append(tasks, task{op: op, plan: plan})
		}
	}
	// The pipeline may change anything, and what its passes preserve says nothing about the rest of s.op.
	s.cache = cache{}
	_, err = s.runTasks(tasks)
	return err
}

// withinPass reports whether s belongs to a pipeline that a pass runs.
func (s *State) withinPass() bool {
	return s.parent != nil && (s.parent.pass != nil || s.parent.withinPass())
}

type stateWriter State

func (w *stateWriter) Write(text []byte) (int, error) {
	(*State)(w).emit(event{text: string(text)})
	return len(text), nil
}

// An event is a diagnostic, or else text for the output.
type event struct {
	diagnostic *ir.Diagnostic
	text       string
}

type log []event

func (s *State) emit(e event) {
	switch r := s.run; {
	case s.log != nil:
		*s.log = append(*s.log, e)
	case e.diagnostic != nil:
		s.op.Context().Report(e.diagnostic)
	case r.outputErr == nil:
		_, r.outputErr = io.WriteString(r.output, e.text)
	}
}
