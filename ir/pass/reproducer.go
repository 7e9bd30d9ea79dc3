package pass

import (
	"fmt"
	"os"
	"strings"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// The names in a reproducer's trailer.
const (
	reproducerGroup = "mlir_reproducer"
	pipelineKey     = "pipeline"
	threadingKey    = "disable_threading"
	verifyKey       = "verify_each"
)

// A reproducer is what is kept for the case that a run fails.
type reproducer struct {
	input    *ir.Operation
	pipeline string
	// final says that a pass has failed, so those that still run on other operations must not replace it.
	final bool
}

// Reproducer returns the text of root with a trailer from which [Registry.Replay] makes the same manager.
func (m *Manager) Reproducer(root *ir.Operation) []byte {
	if root.Parent() != nil {
		root = copyOf(root)
	}
	return m.reproducerText(root, m.String())
}

func (m *Manager) reproducerText(root *ir.Operation, pipeline string) []byte {
	trailer := asm.ExternalResource{Name: reproducerGroup, Entries: []asm.ResourceEntry{
		{Key: pipelineKey, Text: pipeline},
		{Key: threadingKey, Kind: asm.BoolResource, Bool: m.Sequential || m.LocalReproducer || root.Context().Threads == 1},
		{Key: verifyKey, Kind: asm.BoolResource, Bool: !m.NoVerify},
	}}
	return asm.Append(nil, root, asm.PrintOptions{ExternalResources: []asm.ExternalResource{trailer}})
}

// Replay returns the manager that a reproducer describes, given the external resources of its trailer.
func (r *Registry) Replay(resources []asm.ExternalResource) (*Manager, error) {
	m := new(Manager)
	for _, group := range resources {
		if group.Name != reproducerGroup {
			continue
		}
		for _, entry := range group.Entries {
			var err error
			switch {
			case entry.Key == pipelineKey && entry.Kind == asm.StringResource:
				m.Pipeline, err = r.Parse(entry.Text)
			case entry.Key == threadingKey && entry.Kind == asm.BoolResource:
				m.Sequential = entry.Bool
			case entry.Key == verifyKey && entry.Kind == asm.BoolResource:
				m.NoVerify = !entry.Bool
			default:
				err = errorf("the entry '%s' of '%s' is unknown, or has the wrong kind of value", entry.Key, reproducerGroup)
			}
			if err != nil {
				return nil, err
			}
		}
	}
	if m.Pipeline == nil {
		return nil, errorf("the input is no reproducer: its trailer has no '%s' with a '%s'", reproducerGroup, pipelineKey)
	}
	return m, nil
}

func copyOf(op *ir.Operation) *ir.Operation { return ir.NewBuilder(op.Context()).Clone(op, nil) }

// spacedText returns the pipeline as a crash reproducer spells it, with a space after each outermost comma.
func (p *Pipeline) spacedText() string {
	texts := make([]string, len(p.elements))
	for i := range p.elements {
		texts[i] = string((&Pipeline{elements: p.elements[i : i+1]}).appendElements(nil, compact))
	}
	return p.anchor + "(" + strings.Join(texts, ", ") + ")"
}

func (r *run) startReproducer() {
	if r.CrashReproducer != "" {
		r.reproducer = reproducer{input: copyOf(r.root), pipeline: r.spacedText()}
	}
}

// narrowReproducer keeps the IR as it is before the pass of s. A pass that another one runs counts as part of that one.
func (r *run) narrowReproducer(s *State) {
	if r.CrashReproducer == "" || !r.LocalReproducer || r.reproducer.final || s.withinPass() {
		return
	}
	pipeline := s.pass.String()
	for outer := s; outer != nil; outer = outer.parent {
		pipeline = outer.op.Name() + "(" + pipeline + ")"
	}
	r.reproducer = reproducer{input: copyOf(r.root), pipeline: pipeline}
}

// writeReproducer writes the file for a run that ended in cause, and returns the diagnostic that points to it.
func (r *run) writeReproducer(cause error) error {
	var places []string
	loc := r.root.Loc()
	for i, f := range failuresIn(cause) {
		if i == 0 {
			loc = f.loc
		}
		places = append(places, fmt.Sprintf("`%s` on '%s' operation%s", f.pass.title(), f.op, symbolSuffix(f.symbol)))
	}
	where := "[" + strings.Join(places, ", ") + "]"
	if r.LocalReproducer && len(places) > 0 {
		where = places[0]
	}
	outcome := "reproducer generated at `" + r.CrashReproducer + "`"
	if err := os.WriteFile(r.CrashReproducer, r.reproducerText(r.reproducer.input, r.reproducer.pipeline), 0o666); err != nil {
		outcome = "failed to write the reproducer: " + err.Error()
	}
	return ir.Errorf(loc, "Failures have been detected while processing an MLIR pass pipeline").
		Notef(loc, "Pipeline failed while executing %s: %s", where, outcome)
}

// failuresIn returns the outermost failures that err joins, in order.
func failuresIn(err error) []*failure {
	switch err := err.(type) { //nolint:errorlint // errors.As would find only the first
	case *failure:
		return []*failure{err}
	case interface{ Unwrap() []error }:
		var all []*failure
		for _, part := range err.Unwrap() {
			all = append(all, failuresIn(part)...)
		}
		return all
	}
	return nil
}
