package rewrite

import (
	"cmp"
	"context"
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
)

// NoLimit stands for a limit that is never reached.
const NoLimit = -1

// Greedy folds operations, erases dead ones and applies patterns, again and again until nothing changes. Constants are
// merged, and moved to the start of the nearest isolated region.
type Greedy struct {
	Patterns []Pattern
	// Canonical adds each operation's [OpHooks.Canonicalize], to be tried after Patterns.
	Canonical bool
	// BottomUp visits the last operation first.
	BottomUp bool
	// Regions says how far control flow is simplified after each sweep.
	Regions Simplification
	// MaxSweeps limits the sweeps over a region. It may be NoLimit; 0 means 10.
	MaxSweeps int
	// MaxRewrites, if positive, limits the patterns that are applied in one sweep.
	MaxRewrites int
}

// An Outcome says what a run of [Greedy] came to.
type Outcome struct {
	Changed bool
	// Converged says that the last sweep found nothing to do.
	Converged bool
}

// Apply rewrites what the regions of root hold, which may use no value from outside. Several goroutines may call it at
// once. The only error is that of ctx, and the IR is then valid.
func (g *Greedy) Apply(ctx context.Context, root *ir.Operation) (Outcome, error) {
	d := &driver{Greedy: g, ctx: ctx}
	d.rewriter = NewRewriter(root.Context(), d)
	outcome, limit := Outcome{Converged: true}, cmp.Or(g.MaxSweeps, 10)
	for _, d.scope = range root.Regions() {
		changed := true
		for i := 0; changed && i != limit; i++ {
			changed = d.sweep()
			outcome.Changed = outcome.Changed || changed || d.constants.changed
			if err := ctx.Err(); err != nil {
				return Outcome{Changed: true}, err
			}
		}
		outcome.Converged = outcome.Converged && !changed
	}
	return outcome, nil
}

// A driver is one run of Greedy. The order in which it visits operations shows in the output, and is MLIR's.
type driver struct {
	*Greedy
	ctx      context.Context
	scope    *ir.Region
	rewriter *Rewriter

	stack   []*ir.Operation
	waiting ptrmap.Map[ir.Operation, bool] // false once popped or erased

	constants constantPool
	folder    folder
	liveness  liveness
	values    []*ir.Value
	byInfo    ptrmap.Map[ir.OpInfo, []Pattern]
}

func (d *driver) sweep() bool {
	// In a block that cannot be reached an operation may use its own result, which patterns do not expect.
	changed := eraseUnreachable(d.rewriter, d.scope)
	d.stack = d.stack[:0]
	d.waiting.Reset()
	clear(d.constants.known)
	if d.seed(d.scope, d.scope); !d.BottomUp {
		slices.Reverse(d.stack)
	}
	changed = d.drain() || changed
	return simplify(d.rewriter, d.scope, d.Regions, &d.liveness) || changed
}

// seed pushes all that a region holds, and gathers its constants in the region home.
func (d *driver) seed(region, home *ir.Region) {
	for op := range region.Ops() {
		if op.Has(ir.ConstantLike) && !d.constants.adopt(d.rewriter, op, home) {
			continue
		}
		if !d.BottomUp {
			d.push(op)
		}
		for _, inner := range op.Regions() {
			if op.MightHave(ir.IsolatedFromAbove) {
				d.seed(inner, inner)
			} else {
				d.seed(inner, home)
			}
		}
		if d.BottomUp {
			d.revisit(op)
		}
	}
}

func (d *driver) push(op *ir.Operation) {
	if waiting, _ := d.waiting.Get(op); !waiting {
		d.waiting.Set(op, true)
		d.stack = append(d.stack, op)
	}
}

// revisit pushes op and the operations around it, if it is in scope.
func (d *driver) revisit(op *ir.Operation) {
	top := op
	for top != nil && top.ParentRegion() != d.scope {
		top = top.Parent()
	}
	if top == nil {
		return
	}
	for d.push(op); op != top; d.push(op) {
		op = op.Parent()
	}
}

func (d *driver) Inserted(op *ir.Operation) { d.revisit(op) }

func (d *driver) Modified(op *ir.Operation) { d.revisit(op) }

// Erasing revisits the definitions that are about to have no user or one, as many patterns ask for that.
func (d *driver) Erasing(op *ir.Operation) {
	for _, v := range op.Operands().All() {
		if v != nil && v.DefiningOp() != nil && !hasTwoOtherUsers(v, op) {
			d.revisit(v.DefiningOp())
		}
	}
	d.waiting.Set(op, false)
}

func hasTwoOtherUsers(v *ir.Value, op *ir.Operation) bool {
	var other *ir.Operation
	for use := range v.Uses() {
		if user := use.Owner(); user != op && user != other {
			if other != nil {
				return true
			}
			other = user
		}
	}
	return false
}

// drain visits operations until none is waiting, and reports whether anything changed.
func (d *driver) drain() (changed bool) {
	const pollEvery = 1024
	// In a graph region values may depend on each other in a circle, round which a pattern could go for ever.
	budget := 32*len(d.stack) + 4096
	for visits, rewrites := 1, 0; len(d.stack) > 0 && (d.MaxRewrites <= 0 || rewrites < d.MaxRewrites); visits++ {
		if visits%pollEvery == 0 && d.ctx.Err() != nil {
			break
		}
		op := d.stack[len(d.stack)-1]
		d.stack = d.stack[:len(d.stack)-1]
		if waiting, _ := d.waiting.Get(op); !waiting || op.Block() == nil {
			continue
		}
		d.waiting.Set(op, false)
		switch hooks := HooksOf(op); {
		case IsDead(op):
			d.rewriter.EraseOp(op)
		case !op.Has(ir.ConstantLike) && d.fold(op, hooks):
		case d.rewrite(op, hooks):
			rewrites++
		default:
			continue
		}
		if changed, budget = true, budget-1; budget == 0 {
			break
		}
	}
	return changed
}

func (d *driver) fold(op *ir.Operation, hooks *OpHooks) bool {
	results, ok := d.folder.fold(op, hooks)
	if !ok || slices.ContainsFunc(results, func(f Folded) bool { return definedBy(f.Value, op) }) {
		return false
	}
	if len(results) == 0 {
		d.Modified(op)
		return true
	}
	d.rewriter.Before(op)
	if d.values, ok = d.rewriter.materialize(d.values[:0], op, results); ok {
		d.rewriter.ReplaceOp(op, d.values...)
	}
	return ok
}

func (d *driver) rewrite(op *ir.Operation, hooks *OpHooks) bool {
	for _, p := range d.patternsFor(op.Info()) {
		if d.rewriter.Before(op); p.Rewrite(d.rewriter, op) {
			return true
		}
	}
	if d.Canonical {
		for _, rewrite := range hooks.Canonicalize {
			if d.rewriter.Before(op); rewrite(d.rewriter, op) {
				return true
			}
		}
	}
	return false
}

func (d *driver) patternsFor(info *ir.OpInfo) []Pattern {
	patterns, ok := d.byInfo.Get(info)
	if ok || len(d.Patterns) == 0 {
		return patterns
	}
	for _, p := range d.Patterns {
		if p.Root == "" || p.Root == info.Name() {
			patterns = append(patterns, p)
		}
	}
	slices.SortStableFunc(patterns, func(a, b Pattern) int { return cmp.Compare(b.Benefit, a.Benefit) })
	d.byInfo.Set(info, patterns)
	return patterns
}

// A constantPool keeps one operation for each constant of a region, at the region's start.
type constantPool struct {
	known   map[constantKey]*ir.Operation
	changed bool
}

type constantKey struct {
	home       *ir.Region
	dialect    *ir.DialectInfo
	value, typ uint32
}

// adopt moves a constant to home or, if an equal one is there, replaces it and returns false. A constant that leaves its
// block, or comes to stand for several, loses its location.
func (p *constantPool) adopt(r *Rewriter, op *ir.Operation, home *ir.Region) bool {
	value := Constant(op.Result(0))
	if value == nil {
		return true
	}
	key := constantKey{home, op.Info().Dialect(), value.ID(), op.Result(0).Type().ID()}
	if first := p.known[key]; first != nil {
		r.ReplaceOpWith(op, first)
		first.SetLoc(ir.Location{})
		p.changed = true
		return false
	}
	if entry := home.Entry(); op.Block() != entry || op.Prev() != nil && !op.Prev().Has(ir.ConstantLike) {
		if op.Block() != entry {
			op.SetLoc(ir.Location{})
		}
		entry.Insert(op, entry.First())
		p.changed = true
	}
	if p.known == nil {
		p.known = map[constantKey]*ir.Operation{}
	}
	p.known[key] = op
	return true
}
