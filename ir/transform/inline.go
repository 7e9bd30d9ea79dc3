package transform

import (
	"math"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
)

type inlineOptions struct {
	pipeline   *pass.Pipeline
	pipelines  []*pass.Pipeline
	iterations uint32
	threshold  uint32
}

// Inline returns the pass that inlines calls, callees first, and erases the private functions that this leaves unused. It
// simplifies each function before and after, by default with [Canonicalize]. It runs on a symbol table.
func Inline() *pass.Pass {
	o := &inlineOptions{pipeline: pass.NewPipeline(pass.Any), iterations: 4, threshold: math.MaxUint32}
	setupErr := o.pipeline.Add(Canonicalize())
	run := func(s *pass.State) error {
		if setupErr != nil {
			return setupErr
		}
		if !s.Op().Has(ir.SymbolTableTrait) {
			return s.Op().Errorf("was scheduled to run under the inliner, but does not define a symbol table")
		}
		in := inliner{inlineOptions: o, state: s, graph: newCallGraph(s.Op()), builder: ir.NewBuilder(s.Op().Context())}
		return in.run()
	}
	return &pass.Pass{
		Name: "inline", Title: "Inliner", Summary: "inline calls", Run: run,
		Options: []pass.Option{
			pass.Passes(&o.pipeline, "default-pipeline", "the passes that simplify a function"),
			pass.Int(&o.threshold, "inlining-threshold", "largest size of a callee, in percent of its caller's"),
			pass.Int(&o.iterations, "max-iterations", "most rounds among functions that call each other"),
			pass.Pipelines(&o.pipelines, "op-pipelines", "pipelines that replace the default for functions of one name"),
		},
	}
}

type inliner struct {
	*inlineOptions
	state   *pass.State
	graph   *callGraph
	builder *ir.Builder
}

func (in *inliner) run() error {
	var err error
	for _, component := range in.graph.components() {
		if err = in.component(component); err != nil {
			break
		}
	}
	for _, f := range in.graph.functions {
		if f.dead {
			f.op.Erase()
		}
	}
	return err
}

func (in *inliner) component(functions []*function) error {
	for range max(in.iterations, 1) {
		if err := in.simplify(functions); err != nil || !in.inlineCalls(functions) {
			return err
		}
		functions = slices.DeleteFunc(functions, func(f *function) bool { return f.dead })
	}
	return nil
}

func (in *inliner) simplify(functions []*function) error {
	for _, f := range functions {
		if f.hasChildren || !f.op.Has(ir.IsolatedFromAbove) {
			continue
		}
		pipeline := in.pipeline
		for _, p := range in.pipelines {
			if p.Anchor() == f.op.Name() {
				pipeline = p
			}
		}
		if err := in.state.RunPipeline(pipeline, f.op); err != nil {
			return err
		}
		in.graph.recount(f)
	}
	return in.state.Context().Err()
}

// inlineCalls inlines what functions call, and what that calls in turn. It reports whether there was anything.
func (in *inliner) inlineCalls(functions []*function) (inlined bool) {
	var calls []*callSite
	for _, f := range functions {
		if f.dead = f.discardable && f.uses == 0; !f.dead {
			calls = append(calls, in.graph.callsIn(f, slices.Collect(f.body().Blocks()))...)
		}
	}
	for i := 0; i < len(calls) && in.state.Context().Err() == nil; i++ {
		call := calls[i]
		caller, callee := call.caller, call.callee
		if caller.dead || !in.wants(call) {
			continue
		}
		last := callee.discardable && callee.uses == 1
		ok := inlineCall(in.builder, call.op, callee.op, last, func(blocks []*ir.Block) {
			for _, found := range in.graph.callsIn(caller, blocks) {
				found.through, calls = call, append(calls, found)
			}
		})
		if !ok {
			continue
		}
		in.graph.eachReference(call.op, func(_ *ir.Operation, to *function) {
			caller.refs[to]--
			to.uses--
		})
		for to, n := range callee.refs {
			caller.refs[to] += n
			to.uses += n
		}
		call.op.Erase()
		if inlined = true; last {
			callee.release()
			callee.dead = true
		}
	}
	return inlined
}

// wants reports whether inlining a call ends, fits the region and is worth it.
func (in *inliner) wants(call *callSite) bool {
	callee, holder := call.callee, call.op.Parent()
	for earlier := call.through; earlier != nil; earlier = earlier.through {
		if earlier.callee == callee {
			return false
		}
	}
	switch {
	case call.op.Has(ir.Terminator), callee.calls[callee], callee.calls[call.caller], callee.op.Contains(call.op):
		return false
	case callee.body().NumBlocks() > 1 && holder.Info() != callee.op.Info() && holder.MightHave(ir.SingleBlock):
		return false
	case in.threshold == 0, in.threshold == math.MaxUint32:
		return in.threshold != 0
	}
	return 100*size(callee)/size(call.caller) <= uint64(in.threshold)
}

// size returns the number of operations in a function, which has at least one.
func size(f *function) (n uint64) {
	for range f.op.PreOrder() {
		n++
	}
	return max(n-1, 1)
}
