package translate

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/goir-dev/goir/ir/dialect/builtin"
	"github.com/goir-dev/goir/ir/pass"
)

var errNeedlessParser = errors.New("only a from-IR translation can have a parse function")

// A Registry holds translations and passes by name. The zero value is empty and ready for use.
type Registry struct {
	translations []*Translation // sorted by name
	// owners maps each name in use to its *Translation or AnyFlag: on a command line, both are flags.
	owners map[string]any
	passes pass.Registry

	deferred     func() []pass.Factory // nil once they are in passes
	deferredLock sync.Mutex
}

// NewRegistry returns an empty registry.
func NewRegistry() *Registry { return new(Registry) }

// Add registers translations, or none of them if one is ill defined or a name is taken. Translations and their flags share
// one set of names.
func (r *Registry) Add(translations ...*Translation) error {
	r.Passes() // The caller of DeferPasses did not vouch for these names.
	owners := make(map[string]any)
	maps.Copy(owners, r.owners)
	claim := func(name string, owner any) error {
		if name == "" || name[0] == '-' || strings.ContainsAny(name, "=, \t\r\n") {
			return fmt.Errorf("%q cannot be the name of a flag", name)
		}
		_, shareable := owner.(AnyFlag)
		if old, taken := owners[name]; taken && (!shareable || old != owner) {
			return fmt.Errorf("the name %q is already registered", name)
		}
		owners[name] = owner
		return nil
	}
	for _, t := range translations {
		err := errors.Join(t.flaw, claim(t.name, t))
		for _, flag := range t.flags {
			err = errors.Join(err, claim(flag.flagName(), flag))
		}
		if err != nil {
			return fmt.Errorf("cannot add translation %q: %w", t.name, err)
		}
	}
	r.owners = owners
	r.translations = append(r.translations, translations...)
	slices.SortFunc(r.translations, func(a, b *Translation) int { return strings.Compare(a.name, b.name) })
	return nil
}

// Passes returns the passes that a command line offers with the translations. A caller may add to them.
func (r *Registry) Passes() *pass.Registry {
	r.deferredLock.Lock()
	defer r.deferredLock.Unlock()
	if list := r.deferred; list != nil {
		r.deferred = nil
		if err := r.passes.Add(list()...); err != nil {
			panic(err)
		}
	}
	return &r.passes
}

// DeferPasses registers passes when [Registry.Passes] or [Registry.Add] is next called. To learn the name of a pass is to
// make it, which a run without passes is spared. The list must be fixed and tested: a bad name is a panic then, and a clash
// with a flag is found only by a run that needs the passes.
func (r *Registry) DeferPasses(list func() []pass.Factory) {
	r.Passes()
	r.deferredLock.Lock()
	defer r.deferredLock.Unlock()
	r.deferred = list
}

// PassesDeferred reports whether [Registry.Passes] has yet to register passes.
func (r *Registry) PassesDeferred() bool {
	r.deferredLock.Lock()
	defer r.deferredLock.Unlock()
	return r.deferred != nil
}

// Lookup returns the translation with a name, or nil.
func (r *Registry) Lookup(name string) *Translation {
	t, _ := r.owners[name].(*Translation)
	return t
}

// DialectNames returns the names of the dialects that the translations read or make, sorted.
func (r *Registry) DialectNames() []string {
	names := []string{builtin.Dialect.Name}
	for _, t := range r.translations {
		for _, d := range t.dialects {
			names = append(names, d.Name)
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// Translations returns all the translations, sorted by name.
func (r *Registry) Translations() []*Translation { return slices.Clone(r.translations) }
