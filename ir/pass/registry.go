package pass

import (
	"maps"
	"slices"
	"strings"
)

// A Factory returns a new pass, or named pipeline, with its default options.
type Factory func() *Pass

// A Registry knows passes and named pipelines by name. The zero value is empty. Once filled, it is safe for concurrent use.
type Registry struct {
	factories map[string]Factory
}

// Add registers passes. A name that is taken, or that a pipeline cannot spell, is an error.
func (r *Registry) Add(factories ...Factory) error {
	if r.factories == nil {
		r.factories = map[string]Factory{}
	}
	for _, factory := range factories {
		name := factory().Name
		switch {
		case name == "" || strings.ContainsAny(name, spaces+delimiters+"}"):
			return errorf("'%s' cannot be the name of a pass", name)
		case r.factories[name] != nil:
			return errorf("the pass '%s' is already registered", name)
		}
		r.factories[name] = factory
	}
	return nil
}

// Names returns the registered names, sorted.
func (r *Registry) Names() []string { return slices.Sorted(maps.Keys(r.factories)) }

// New returns the pass with a name, with options such as "max-iterations=2 top-down=false" applied.
func (r *Registry) New(name, options string) (*Pass, error) {
	return (&reader{registry: r}).pass(name, options)
}

// Parse returns the pipeline that text spells, anchor included: "builtin.module(cse,func.func(canonicalize))".
func (r *Registry) Parse(text string) (*Pipeline, error) {
	return (&reader{registry: r}).anchored(text)
}

func (r *Registry) unknown(name string) string {
	return "'" + name + "' does not refer to a registered pass or pass pipeline" + suggestion(name, r.Names())
}
