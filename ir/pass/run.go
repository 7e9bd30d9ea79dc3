package pass

import (
	"errors"
	"runtime/debug"
	"slices"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/ir"
)

// runPlan runs the steps of p on s.op, up to the first that fails.
func (s *State) runPlan(p *plan) error {
	timer := s.timer
	for i := range p.steps {
		if err := s.run.ctx.Err(); err != nil {
			return err
		}
		step := &p.steps[i]
		s.pass, s.timer = step.pass, timer.ofStep(step)
		start := s.timer.start()
		var err error
		if step.pass != nil {
			err = s.runPass(step.pass)
		} else {
			err = s.runNested(step.nested, s.parent == nil && i == len(p.steps)-1)
		}
		if s.timer.stop(start); err != nil {
			return err
		}
	}
	return nil
}

func (s *State) runPass(p *Pass) error {
	if !p.runsOn(s.op.Info()) {
		return s.op.Errorf("trying to schedule pass '%s' on an unsupported operation", p.title())
	}
	r := s.run
	s.unchanged, s.preserved, s.needs = false, s.preserved[:0], s.needs[:0]
	r.narrowReproducer(s)
	before, err := s.dumpBefore()
	if err != nil {
		return err
	}
	if r.BeforePass != nil {
		r.BeforePass(s)
	}
	if err = s.callPass(); err != nil {
		err = &failure{error: err, pass: p, loc: s.op.Loc(), op: s.op.Name(), symbol: s.op.SymbolName()}
		if r.LocalReproducer && r.threads == 1 && !s.withinPass() {
			r.reproducer.final = true
		}
	}
	if !s.unchanged {
		s.changed = true
		s.cache.keepOnly(s.preserved)
	}
	if r.AfterPass != nil {
		r.AfterPass(s, err)
	}
	if dumpErr := s.dumpAfter(before, err != nil); dumpErr != nil {
		return errors.Join(err, dumpErr)
	}
	return err
}

// callPass runs and verifies the pass, and turns a panic of either into an error.
func (s *State) callPass() (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = ir.Errorf(s.op.Loc(), "pass '%s' panicked on '%s': %v", s.pass.Name, s.op.Name(), cause).
				Notef(ir.Location{}, "%s", debug.Stack())
		}
	}()
	if err := s.pass.Run(s); err != nil {
		if !errors.As(err, new(*ir.Diagnostic)) {
			return &located{err, ir.Errorf(s.op.Loc(), "pass '%s' failed: %v", s.pass.Name, err)}
		}
		return err
	}
	if s.unchanged || s.run.NoVerify {
		return nil
	}
	return ir.Verify(s.op)
}

// located gives a plain error a diagnostic, and stays that error for errors.Is.
type located struct {
	cause error
	*ir.Diagnostic
}

func (l *located) Is(target error) bool { return errors.Is(l.cause, target) }
func (l *located) As(target any) bool {
	return errors.As(l.Diagnostic, target) || errors.As(l.cause, target)
}

// A failure is the error of a pass, with where it ran.
type failure struct {
	error
	pass   *Pass
	loc    ir.Location
	op     string
	symbol *ir.StringAttr
}

func (f *failure) Unwrap() []error { return []error{f.error} }

// A task is a plan to run on an operation, and what came of it.
type task struct {
	op      *ir.Operation
	plan    *plan
	cache   cache
	log     log
	changed bool
	err     error
}

// runNested runs on each child of s.op the first of the plans that selects it. The last step of a run keeps no analyses.
func (s *State) runNested(plans []*plan, last bool) error {
	children := 0
	for _, region := range s.op.Regions() {
		for range region.Ops() {
			children++
		}
	}
	tasks := make([]task, 0, children)
	for _, region := range s.op.Regions() {
		for op := range region.Ops() {
			if i := slices.IndexFunc(plans, func(p *plan) bool { return p.selects(op) }); i >= 0 {
				tasks = append(tasks, task{op: op, plan: plans[i], cache: s.cache.children[op]})
			}
		}
	}
	changed, err := s.runTasks(tasks)
	s.cache.children = nil
	if !last {
		for i := range tasks {
			s.cache.setChild(tasks[i].op, tasks[i].cache)
		}
	}
	if !changed {
		return err
	}
	s.changed, s.cache.results = true, nil
	if err != nil || s.run.NoVerify || holdsTogether(s.op, s.run.threads) {
		return err
	}
	return ir.Verify(s.op)
}

// runTasks runs tasks side by side, and then passes on their output and errors in order.
func (s *State) runTasks(tasks []task) (changed bool, err error) {
	threads := s.run.threads
	states := make([]State, parallel.Workers(len(tasks), threads))
	if s.timer != nil {
		for i := range tasks { // the rows of a report must not depend on which goroutine comes first
			s.timer.ofPlan(tasks[i].plan)
		}
	}
	parallel.For(len(tasks), threads, func(worker, i int) {
		t, inner := &tasks[i], &states[worker]
		*inner = State{run: s.run, parent: s, op: t.op, log: s.log, cache: t.cache, preserved: inner.preserved, needs: inner.needs}
		if len(states) > 1 {
			inner.log = &t.log
		}
		if t.err = checkIsolated(t.op); t.err != nil {
			return
		}
		timer := s.timer.ofPlan(t.plan)
		inner.timer = timer
		start := timer.start()
		t.err = inner.runPlan(t.plan)
		if timer != s.timer {
			timer.stop(start)
		}
		t.cache, t.changed = inner.cache, inner.changed
	})
	var errs []error
	for i := range tasks {
		t := &tasks[i]
		for _, e := range t.log {
			s.emit(e)
		}
		if changed = changed || t.changed; t.err != nil {
			errs = append(errs, t.err)
		}
	}
	return changed, errors.Join(errs...)
}

// holdsTogether checks what passes on the children of op can break although each child is valid: the rules of op itself,
// and the names and uses of its symbols. It saves verifying the children a second time.
func holdsTogether(op *ir.Operation, threads int) bool {
	info := op.Info()
	if info.Verify != nil && info.Verify(op) != nil || info.VerifyRegions != nil && info.VerifyRegions(op) != nil {
		return false
	}
	if !op.Has(ir.SymbolTableTrait) {
		return true
	}
	var tables ir.SymbolTables
	if tables.Table(op).Clash() != nil {
		return false
	}
	children := slices.Collect(op.Region(0).Ops())
	faults := make([]bool, parallel.Workers(len(children), threads))
	parallel.For(len(children), threads, func(worker, i int) {
		children[i].Walk(func(user *ir.Operation) bool {
			if verify := user.Info().VerifySymbolUses; verify != nil && verify(user, &tables) != nil {
				faults[worker] = true
			}
			return !user.Has(ir.SymbolTableTrait)
		})
	})
	return !slices.Contains(faults, true)
}
