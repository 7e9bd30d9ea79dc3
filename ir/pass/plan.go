package pass

import (
	"slices"
	"strings"

	"github.com/goir-dev/goir/ir"
)

// A plan is a pipeline as it runs. Nested pipelines that follow one another are merged, so that each child goes through
// all its passes in one visit.
type plan struct {
	anchor string
	steps  []step
}

// A step is a pass, or the plans among which each child finds at most one.
type step struct {
	pass   *Pass
	nested []*plan
	// first is the first of the pipelines that were merged into nested.
	first *Pipeline
}

func (p *plan) title() string { return "'" + p.anchor + "' Pipeline" }

// title names a step of nested plans in reports.
func (s *step) title() string {
	if len(s.nested) == 1 {
		return s.nested[0].title()
	}
	anchors := make([]string, len(s.nested))
	for i, p := range s.nested {
		anchors[i] = "'" + p.anchor + "'"
	}
	return "Pipeline Collection : [" + strings.Join(anchors, ", ") + "]"
}

// newPlan returns the plan for the elements of a pipeline. If c is nil, nothing is merged with a pipeline for Any.
func newPlan(c *ir.Context, anchor string, elements []element) *plan {
	p := &plan{anchor: anchor}
	for len(elements) > 0 {
		if pass := elements[0].pass; pass != nil {
			p.steps, elements = append(p.steps, step{pass: pass}), elements[1:]
			continue
		}
		var group []*Pipeline
		s := step{first: elements[0].nested}
		for ; len(elements) > 0 && elements[0].pass == nil && !overlaps(c, group, elements[0].nested); elements = elements[1:] {
			next := elements[0].nested
			i := slices.IndexFunc(group, func(other *Pipeline) bool { return other.anchor == next.anchor })
			if i < 0 {
				i, group = len(group), append(group, NewPipeline(next.anchor))
			}
			group[i].elements = append(group[i].elements, next.elements...)
		}
		slices.SortFunc(group, compareAnchors)
		for _, nested := range group {
			s.nested = append(s.nested, newPlan(c, nested.anchor, nested.elements))
		}
		p.steps = append(p.steps, s)
	}
	return p
}

// compareAnchors orders pipelines by name, with Any last.
func compareAnchors(a, b *Pipeline) int {
	switch {
	case a.anchor == Any:
		return 1
	case b.anchor == Any:
		return -1
	}
	return strings.Compare(a.anchor, b.anchor)
}

// overlaps reports whether some operation might get both next and a pipeline of the group, one of the two being for Any.
func overlaps(c *ir.Context, group []*Pipeline, next *Pipeline) bool {
	return slices.ContainsFunc(group, func(other *Pipeline) bool {
		generic, named := other, next
		if named.anchor == Any {
			generic, named = named, generic
		}
		if generic.anchor != Any {
			return false
		}
		if named.anchor == Any || c == nil {
			return true
		}
		info := c.OpInfo(named.anchor)
		return !slices.ContainsFunc(generic.elements, func(e element) bool { return e.pass != nil && !e.pass.runsOn(info) })
	})
}

// selects reports whether a nested plan runs on op.
func (p *plan) selects(op *ir.Operation) bool {
	if p.anchor != Any {
		return p.anchor == op.Name()
	}
	return op.Has(ir.IsolatedFromAbove) &&
		!slices.ContainsFunc(p.steps, func(s step) bool { return s.pass != nil && !s.pass.runsOn(op.Info()) })
}

// pipelines returns the nested pipeline, or those in the options of the pass.
func (e element) pipelines() []*Pipeline {
	if e.pass == nil {
		return []*Pipeline{e.nested}
	}
	var all []*Pipeline
	for _, o := range e.pass.Options {
		if o.pipelines != nil {
			all = append(all, o.pipelines()...)
		}
	}
	return all
}

// registerDialects makes the dialects that the passes may create known.
func (p *Pipeline) registerDialects(c *ir.Context) {
	for _, e := range p.elements {
		if e.pass != nil {
			c.Register(e.pass.Dialects...)
		}
		for _, inner := range e.pipelines() {
			inner.registerDialects(c)
		}
	}
}

// check finds misspelt anchors, and passes that do not accept their anchor.
func (p *Pipeline) check(c *ir.Context, report func(*ir.Diagnostic)) error {
	var info *ir.OpInfo
	if p.anchor != Any {
		info = c.OpInfo(p.anchor)
	}
	for _, e := range p.elements {
		if e.pass != nil && info != nil && info.Registered() && !e.pass.runsOn(info) {
			return errorf("unable to schedule pass '%s' on a PassManager intended to run on '%s'!", e.pass.title(), p.anchor)
		}
		for _, inner := range e.pipelines() {
			if err := checkAnchor(c, inner.anchor, report); err != nil {
				return err
			}
			if err := inner.check(c, report); err != nil {
				return err
			}
		}
	}
	return nil
}

// checkAnchor refuses a name that looks like a mistake. One of a dialect that is merely unknown gets a warning, so that
// a pipeline written for more dialects than the input uses still runs.
func checkAnchor(c *ir.Context, anchor string, report func(*ir.Diagnostic)) error {
	if anchor == Any {
		return nil
	}
	info := c.OpInfo(anchor)
	if info.Registered() {
		return nil
	}
	names := []string{Any}
	for _, name := range c.DialectNames() {
		for _, def := range c.Dialect(name).Def.Ops {
			if def.Traits&ir.IsolatedFromAbove != 0 {
				names = append(names, def.Name)
			}
		}
	}
	hint := suggestion(anchor, names)
	d := errorf("the anchor '%s' does not name a registered operation%s", anchor, hint)
	if info.Dialect() != nil || !strings.Contains(anchor, ".") || hint != "" && nearKnownDialect(c, info.DialectName()) {
		return d
	}
	d.Severity = ir.Warning
	report(d)
	return nil
}

// nearKnownDialect reports whether a name is a slip of the fingers away from that of a registered dialect.
func nearKnownDialect(c *ir.Context, name string) bool {
	return suggestion(name, c.DialectNames()) != ""
}
