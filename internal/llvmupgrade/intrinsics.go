package llvmupgrade

import (
	"cmp"
	"slices"
	"strings"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A rule says what becomes of the calls of an old function.
type rule struct {
	// successor, if not zero, is the intrinsic that is declared in the old one's place, with these overloaded types.
	successor lir.Intrinsic
	overloads []*lir.Type
	// shape is what expand relies on; see site.fits.
	shape string
	// expand builds what replaces a call, and returns the result or nil. Without it, only the callee changes.
	expand func(*site) lir.Value
	// refused marks a function whose calls are errors.
	refused bool
	// optional marks a function that stays, with those of its calls that the rule does not fit.
	optional bool

	target *lir.Function // the successor, once it is declared
	order  int           // among the rules
}

// A declaration is a function whose name starts with "llvm.", while its rule is chosen.
type declaration struct {
	*upgrader
	name   string // without "llvm."
	result *lir.Type
	params []*lir.Type
}

// is reports whether the name is one of the given ones, perhaps with suffixes.
func (d *declaration) is(names ...string) bool {
	return slices.ContainsFunc(names, func(name string) bool {
		rest, ok := strings.CutPrefix(d.name, name)
		return ok && (rest == "" || rest[0] == '.')
	})
}

func refused() *rule { return &rule{refused: true} }

// expanded returns a rule that has no one successor.
func expanded(shape string, expand func(*site) lir.Value) *rule {
	return &rule{shape: shape, expand: expand}
}

// becomes returns a rule whose successor is the version of an intrinsic with the given type.
func (d *declaration) becomes(name string, result *lir.Type, params []*lir.Type, expand func(*site) lir.Value) *rule {
	id, known := lir.LookupIntrinsic("llvm." + name)
	if !known {
		return refused()
	}
	overloads, ok := id.Match(d.ctx, d.ctx.FuncType(result, params, id.IsVariadic()))
	if !ok {
		return refused()
	}
	return &rule{successor: id, overloads: overloads, expand: expand}
}

// renamed returns the rule for an intrinsic that has only changed its name.
func (d *declaration) renamed(name string) *rule { return d.becomes(name, d.result, d.params, nil) }

// extended returns the rule for an intrinsic that has gained parameters, which take the given values.
func (d *declaration) extended(name string, values ...lir.Value) *rule {
	return d.becomes(name, d.result, slices.Concat(d.params, typesOf(values)), func(s *site) lir.Value {
		return s.callSuccessor(slices.Concat(s.args, values)...)
	})
}

// converted returns the rule for an intrinsic whose parameters or result have changed their types, or nil if these are
// today's. The new parameters, if any, are zero.
func (d *declaration) converted(name string, overloads ...*lir.Type) *rule {
	id, known := lir.LookupIntrinsic("llvm." + name)
	if !known {
		return refused()
	}
	t, ok := id.Type(d.ctx, overloads...)
	if !ok || len(t.Members()) < len(d.params) {
		return refused()
	}
	if t.Result() == d.result && slices.Equal(t.Members(), d.params) {
		return d.remangled(id)
	}
	return &rule{successor: id, overloads: overloads, expand: func(s *site) lir.Value {
		args := make([]lir.Value, len(t.Members()))
		for i, param := range t.Members() {
			if args[i] = s.ctx.Zero(param); i < len(s.args) {
				args[i] = s.convert(s.args[i], param)
			}
		}
		return s.convert(s.callSuccessor(args...), d.result)
	}}
}

// remangled returns the rule that gives an intrinsic the suffixes for its type, or nil if there is nothing to do.
func (d *declaration) remangled(id lir.Intrinsic) *rule {
	overloads, ok := id.Match(d.ctx, d.ctx.FuncType(d.result, d.params, id.IsVariadic()))
	// An unnamed struct has a number for a suffix, which only its producer knows.
	if !ok || id.Name(overloads...) == "llvm."+d.name || slices.ContainsFunc(overloads, isUnnamedStruct) {
		return nil
	}
	return &rule{successor: id, overloads: overloads}
}

func isUnnamedStruct(t *lir.Type) bool { return t.IsIdentified() && t.Name() == "" }

// withLiteralResult returns the rule for an intrinsic that returns its results in a named or packed struct, or nil.
func (d *declaration) withLiteralResult(id lir.Intrinsic) *rule {
	if !d.result.IsIdentified() && !d.result.IsPacked() {
		return nil
	}
	if _, ok := id.Match(d.ctx, d.ctx.FuncType(d.result, d.params, id.IsVariadic())); ok {
		return nil
	}
	return d.becomes(d.name, d.ctx.StructType(d.result.Members(), false), d.params, func(s *site) lir.Value {
		call := s.callSuccessor(s.args...)
		call.Call().Attrs = s.old.Call().Attrs
		var result lir.Value = s.ctx.Poison(d.result)
		for i := range d.result.Members() {
			result = s.InsertValue(result, s.ExtractValue(call, int32(i)), int32(i))
		}
		return result
	})
}

// ruleFor returns the rule for a function, or nil if it is up to date.
func (u *upgrader) ruleFor(f *lir.Function) *rule {
	name, reserved := strings.CutPrefix(f.Name(), "llvm.")
	if !reserved || f.HasBody() {
		return nil
	}
	d := &declaration{u, name, f.ValueType().Result(), f.ValueType().Members()}
	var r *rule
	target, _, _ := strings.Cut(name, ".")
	switch target {
	case "x86":
		r = d.x86()
	case "arm", "aarch64":
		r = d.arm()
	case "nvvm":
		r = d.nvvm()
	case "amdgcn":
		r = d.amdgcn()
	case "riscv":
		r = d.riscv()
	case "wasm":
		r = d.wasm()
	default:
		r = d.generic()
	}
	id, known := f.Intrinsic()
	switch {
	case r != nil:
		return r
	case !known && target == "x86":
		return refused() // Of the names that are gone, nearly all stand for something else now.
	case !known:
		return nil
	}
	if r = cmp.Or(d.withLiteralResult(id), d.remangled(id)); r == nil {
		if _, ok := id.Match(u.ctx, f.ValueType()); ok {
			f.Attrs = id.Attrs(u.ctx, f.ValueType())
		}
	}
	return r
}

// intrinsics replaces the old intrinsics and their calls.
func (u *upgrader) intrinsics() error {
	var old []*lir.Function
	rules := map[*lir.Function]*rule{}
	for _, f := range u.module.Functions {
		if r := u.ruleFor(f); r != nil {
			old, rules[f] = append(old, f), r
		}
	}
	return u.apply(old, rules)
}

// apply carries out the rules of some functions.
func (u *upgrader) apply(old []*lir.Function, rules map[*lir.Function]*rule) error {
	if len(old) == 0 {
		return nil
	}
	u.debugInBodies.Store(true) // Some calls become debug records.
	m := u.module
	m.RemoveGlobals(func(g *lir.Global) bool {
		r := rules[g.AsFunction()]
		return r != nil && !r.refused && !r.optional
	})
	functions := slices.Clone(m.Functions)
	// In text, LLVM finishes with one old function before it turns to the next, and declares as it goes.
	order := map[*lir.Function]int{}
	declare := func(f *lir.Function, r *rule) {
		if known, ok := order[f]; !ok || r.order < known {
			order[f] = r.order
		}
	}
	b := lir.NewBuilder(m)
	for i, f := range old {
		r := rules[f]
		if r.order = i; r.successor == 0 {
			continue
		}
		var err error
		if r.target, err = b.Intrinsic(r.successor, r.overloads...); err != nil {
			return fault(f, nil, err.Error())
		}
		if declare(r.target, r); r.target.Pos == 0 {
			r.target.Pos = f.Pos
		}
		if r.expand == nil {
			r.target.Conv = f.Conv
		}
	}
	sites := make([]*site, parallel.Workers(len(functions), u.Threads))
	faults := make([]error, len(functions))
	parallel.For(len(functions), u.Threads, func(worker, i int) {
		if sites[worker] == nil {
			sites[worker] = newSite(u, rules)
		}
		faults[i] = sites[worker].rewrite(functions[i])
	})
	m.Finish()
	if !u.Bitcode {
		for _, s := range sites {
			if s != nil {
				for use := range s.declared {
					declare(use.function, use.rule)
				}
			}
		}
		slices.SortStableFunc(m.Functions[len(functions):], func(f, g *lir.Function) int { return order[f] - order[g] })
	}
	return cmp.Or(faults...)
}

func typesOf(values []lir.Value) []*lir.Type {
	types := make([]*lir.Type, len(values))
	for i, v := range values {
		types[i] = v.Type()
	}
	return types
}
