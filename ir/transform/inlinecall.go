package transform

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/rewrite"
)

var noInliner rewrite.Inliner

func inlinerOf(op *ir.Operation) *rewrite.Inliner {
	if hooks := rewrite.DialectHooksOf(op).Inliner; hooks != nil {
		return hooks
	}
	return &noInliner
}

// An inlining puts the body of callee just after call.
type inlining struct {
	*ir.Builder
	call, callee *ir.Operation
	mapping      ir.Mapping
}

// inlineCall leaves call unused, with the body of callee after it, or changes nothing and returns false. With move, the
// callee loses its body. The blocks are shown to found while they are still apart from the caller's.
func inlineCall(b *ir.Builder, call, callee *ir.Operation, move bool, found func([]*ir.Block)) bool {
	n := inlining{Builder: b, call: call, callee: callee}
	_, operands := rewrite.HooksOf(call).Call(call)
	args, params := operands.Values(), callee.Region(0).Entry().Args()
	signature, ok := signatureOf(callee)
	if !ok || !slices.Equal(ir.TypesOf(args), ir.TypesOf(params)) || !slices.Equal(call.Results().Types(), signature.Results()) {
		return false
	}
	for i, param := range params {
		n.mapping.MapValue(param, args[i])
	}
	body, needsBranch := callee.Region(0), inlinerOf(call.Parent()).NeedsBranch
	direct := body.NumBlocks() == 1 && (needsBranch == nil || !needsBranch(body.Entry().Last()))
	if !n.legal() || direct && !n.givesResults(body.Entry().Last()) {
		return false
	}
	next := call.Next()
	if b.After(call); inlinerOf(callee).Argument != nil {
		for i, param := range params {
			n.mapping.MapValue(param, inlinerOf(callee).Argument(b, call, callee, args[i], n.attrs("arg_attrs", i)))
		}
	}
	blocks := n.takeBody(move)
	n.relocate(blocks)
	if hook := inlinerOf(call).Inlined; hook != nil {
		hook(b, call, blocks)
	}
	found(blocks)
	if direct {
		n.returnDirectly(blocks[0].Last())
	} else {
		n.returnByBranch(blocks, next)
		next = nil
	}
	for op := range blocks[0].Ops() {
		call.Block().Insert(op, next)
	}
	blocks[0].Remove()
	return true
}

func signatureOf(function *ir.Operation) (ir.Signature, bool) {
	attr, ok := function.Attr("function_type").(*ir.TypeAttr)
	if !ok {
		return nil, false
	}
	signature, ok := attr.Value().(ir.Signature)
	return signature, ok
}

// attrs returns the attributes of an argument or a result of the callee, or nil.
func (n *inlining) attrs(name string, i int) *ir.DictAttr {
	if all, ok := n.callee.Attr(name).(*ir.ArrayAttr); ok {
		return all.Elems()[i].(*ir.DictAttr)
	}
	return nil
}

func (n *inlining) legal() bool {
	call, region := inlinerOf(n.call).CanInlineCall, inlinerOf(n.call.Parent()).CanInlineRegion
	return call != nil && call(n.call, n.callee) &&
		region != nil && region(n.call.ParentRegion(), n.callee.Region(0)) && n.legalOps(n.callee.Region(0))
}

func (n *inlining) legalOps(r *ir.Region) bool {
	for op := range r.Ops() {
		// The builtin cast belongs to whichever dialects it stands between.
		if op.Name() == "builtin.unrealized_conversion_cast" {
			continue
		}
		hooks := inlinerOf(op)
		if hooks.CanInlineOp == nil || !hooks.CanInlineOp(op, n.call.ParentRegion(), &n.mapping) {
			return false
		}
		if hooks.SkipRegions != nil && hooks.SkipRegions(op) {
			continue
		}
		for _, inner := range op.Regions() {
			if !n.legalOps(inner) {
				return false
			}
		}
	}
	return true
}

// takeBody puts the callee's blocks, or copies, after the block of the call.
func (n *inlining) takeBody(move bool) []*ir.Block {
	body := n.callee.Region(0)
	if move {
		for _, param := range body.Entry().Args() {
			param.ReplaceAllUsesWith(n.mapping.Value(param))
		}
	} else {
		body = n.NewRegion()
		n.CloneRegion(n.callee.Region(0), body, &n.mapping)
	}
	blocks, before := slices.Collect(body.Blocks()), n.call.Block().Next()
	for _, b := range blocks {
		n.call.ParentRegion().Insert(b, before)
	}
	return blocks
}

// relocate adds the call to the locations in blocks.
func (n *inlining) relocate(blocks []*ir.Block) {
	if n.call.Loc().Kind() == ir.UnknownLoc {
		return
	}
	caller := n.call.Loc().Attr(n.Context())
	var visit func(*ir.Block)
	visit = func(b *ir.Block) {
		for _, arg := range b.Args() {
			arg.SetLoc(calledFrom(arg.Loc(), caller))
		}
		for op := range b.Ops() {
			op.SetLoc(calledFrom(op.Loc(), caller))
			for _, r := range op.Regions() {
				for inner := range r.Blocks() {
					visit(inner)
				}
			}
		}
	}
	for _, b := range blocks {
		visit(b)
	}
}

// calledFrom puts caller at the outer end of the chain of call sites in loc.
func calledFrom(loc ir.Location, caller *ir.LocationAttr) ir.Location {
	c := caller.Context()
	frames, rest := make([]*ir.LocationAttr, 0, 8), loc.Attr(c)
	for ; rest.Kind() == ir.CallSiteLoc; rest = rest.Children()[1] {
		frames = append(frames, rest.Children()[0])
	}
	for _, frame := range slices.Backward(append(frames, rest)) {
		caller = c.CallSiteLoc(frame, caller)
	}
	return caller.Loc()
}

// replaceResults makes values, as the callee's dialect adjusts them at the insertion point, stand for the call's results.
func (n *inlining) replaceResults(values []*ir.Value) {
	for i, v := range values {
		if hook := inlinerOf(n.callee).Result; hook != nil {
			v = hook(n.Builder, n.call, n.callee, v, n.attrs("res_attrs", i))
		}
		n.call.Result(i).ReplaceAllUsesWith(v)
	}
}

func returnedBy(terminator *ir.Operation) []*ir.Value {
	if hook := inlinerOf(terminator).Returned; hook != nil {
		return hook(terminator).Values()
	}
	return terminator.Operands().Values()
}

// givesResults reports whether terminator returns what the call expects. One that never returns, or that is of another
// dialect than its function, is valid without doing so.
func (n *inlining) givesResults(terminator *ir.Operation) bool {
	if needsBranch := inlinerOf(terminator).NeedsBranch; needsBranch != nil && needsBranch(terminator) {
		return false
	}
	return slices.Equal(ir.TypesOf(returnedBy(terminator)), n.call.Results().Types())
}

func (n *inlining) returnDirectly(terminator *ir.Operation) {
	n.Before(terminator)
	n.replaceResults(returnedBy(terminator))
	terminator.Erase()
}

// returnByBranch moves next, which may be nil, and what follows it to a block after blocks, to which their returns go.
func (n *inlining) returnByBranch(blocks []*ir.Block, next *ir.Operation) {
	rest := n.call.Block().SplitBefore(next)
	rest.Region().Insert(rest, blocks[len(blocks)-1].Next())
	for _, result := range n.call.Results().All() {
		n.AddArg(rest, result.Type(), result.Loc())
	}
	n.AtStart(rest)
	n.replaceResults(rest.Args())
	for _, b := range blocks {
		terminator := b.Last()
		if n.Before(terminator); inlinerOf(terminator).Branch != nil && inlinerOf(terminator).Branch(n.Builder, terminator, rest) {
			terminator.Erase()
		}
	}
}
