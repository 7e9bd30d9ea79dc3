package bufferize

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/funcs"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/internal/wellformed"
)

// The attributes of arguments that steer bufferization.
const (
	accessAttr   = "bufferization.access"
	layoutAttr   = "bufferization.buffer_layout"
	writableAttr = "bufferization.writable"
)

// A function is what callers need to know of a func.func. Until its body is analyzed, that is the worst case.
type function struct {
	// op is nil for a function outside the root.
	op         *ir.Operation
	declared   *ir.FunctionType
	converted  *ir.FunctionType
	parameters []parameter
	results    []result
	// fixed says that a call may rely on the converted type, which therefore stays as it is.
	fixed bool

	callers []*function
	waiting int
}

type parameter struct {
	read, written bool
	// returnedAs lists the results that may share its buffer.
	returnedAs []int
}

type result struct {
	readOnly bool
	// twin is the first result that may share its buffer.
	twin int
}

func hasTensor(types []ir.Type) bool {
	return slices.ContainsFunc(types, func(t ir.Type) bool { return ir.Is[*ir.TensorType](t) })
}

func (f *function) hasTensors() bool {
	return hasTensor(f.declared.Inputs()) || hasTensor(f.declared.Results())
}

func argAttr(f funcs.FuncOp, i int, name string) ir.Attribute {
	if attrs := f.ArgAttrs(); i < len(attrs) {
		return attrs[i].(*ir.DictAttr).Get(name)
	}
	return nil
}

// newFunction describes a function of a type, whose operation may be nil.
func (b *bufferizer) newFunction(op *ir.Operation, t *ir.FunctionType) *function {
	f := &function{op: op, declared: t, parameters: make([]parameter, len(t.Inputs())), results: make([]result, len(t.Results()))}
	external := op != nil && op.Region(0).Empty()
	inputs, results := slices.Clone(t.Inputs()), slices.Clone(t.Results())
	var tensors []int
	for i, t := range results {
		f.results[i].twin = i
		if t, ok := t.(*ir.TensorType); ok {
			tensors = append(tensors, i)
			results[i], f.results[i] = b.BoundaryLayout.of(t, nil), result{readOnly: !external, twin: tensors[0]}
		}
	}
	for i, t := range inputs {
		f.parameters[i] = parameter{read: true, written: true, returnedAs: tensors}
		if t, ok := t.(*ir.TensorType); ok {
			inputs[i] = b.BoundaryLayout.of(t, nil)
		}
	}
	f.converted = t.Context().Function(inputs, results)
	return f
}

// readAttributes applies what the attributes of the arguments say.
func (f *function) readAttributes() error {
	o, inputs := funcs.FuncOp{Operation: f.op}, slices.Clone(f.converted.Inputs())
	for _, t := range slices.Concat(f.declared.Inputs(), f.declared.Results()) {
		if err := checkElements(f.op, t); err != nil {
			return err
		}
	}
	for i, t := range f.declared.Inputs() {
		t, isTensor := t.(*ir.TensorType)
		if layout := argAttr(o, i, layoutAttr); isTensor && layout != nil {
			if !t.Ranked() || wellformed.LayoutRank(layout) != t.Rank() {
				return f.op.Errorf("the %s of argument #%d does not fit its rank", layoutAttr, i)
			}
			inputs[i] = ir.NewMemRefType(t.Shape(), t.Elem(), layout, nil)
		}
	}
	f.converted = f.op.Context().Function(inputs, f.converted.Results())
	f.applyAccess()
	return nil
}

// applyAccess takes the word of the attributes that say how an argument is used.
func (f *function) applyAccess() {
	for i := range f.parameters {
		if access, ok := argAttr(funcs.FuncOp{Operation: f.op}, i, accessAttr).(*ir.StringAttr); ok {
			p, mode := &f.parameters[i], access.Value()
			p.read, p.written = mode == "read" || mode == "read-write", mode == "write" || mode == "read-write"
		}
	}
}

// symbolTableOf returns the symbol table around op if the pass may look into it, and nil otherwise.
func (b *bufferizer) symbolTableOf(op *ir.Operation) *ir.Operation {
	if table := op.NearestSymbolTable(); table != nil && b.root.Contains(table) {
		return table
	}
	return nil
}

// orderFunctions finds the functions and their calls. It returns each function after those that it calls, as far as
// recursion allows.
func (b *bufferizer) orderFunctions() ([]*function, error) {
	b.functions, b.callees = map[*ir.Operation]*function{}, map[*ir.Operation]*function{}
	var all []*function
	var calls []*ir.Operation
	for op := range b.root.PreOrder() {
		switch funcs.KindOf(op) {
		case funcs.KindFunc:
			f := b.newFunction(op, funcs.FuncOp{Operation: op}.FunctionType().(*ir.FunctionType))
			if err := f.readAttributes(); err != nil {
				return nil, err
			}
			f.fixed = op == b.root
			b.functions[op], all = f, append(all, f)
		case funcs.KindCall:
			if touchesTensors(op) {
				calls = append(calls, op)
			}
		}
	}
	for _, call := range calls {
		b.link(call)
	}
	var ready, ordered []*function
	for _, f := range all {
		if f.waiting == 0 {
			ready = append(ready, f)
		}
	}
	for len(ready) > 0 {
		f := ready[len(ready)-1]
		ready, ordered = ready[:len(ready)-1], append(ordered, f)
		for _, caller := range f.callers {
			if caller.waiting--; caller.waiting == 0 {
				ready = append(ready, caller)
			}
		}
	}
	return append(ordered, slices.DeleteFunc(all, func(f *function) bool { return f.waiting == 0 })...), nil
}

// link records the callee of a call, and that the function around the call waits for it.
func (b *bufferizer) link(call *ir.Operation) {
	var callee *function
	if table := b.symbolTableOf(call); table != nil {
		callee = b.functions[b.symbols.LookupIn(table, funcs.CallOp{Operation: call}.Callee())]
	}
	if callee == nil {
		b.callees[call] = b.newFunction(nil, b.Context().Function(call.Operands().Types(), call.Results().Types()))
		return
	}
	b.callees[call] = callee
	for op := call; op != nil; op = op.Parent() {
		if caller := b.functions[op]; caller != nil {
			callee.callers = append(callee.callers, caller)
			caller.waiting++
			return
		}
	}
}

func (u *unit) returns() (ops []*ir.Operation) {
	for block := range u.top.Region(0).Blocks() {
		if funcs.KindOf(block.Last()) == funcs.KindReturn {
			ops = append(ops, block.Last())
		}
	}
	return ops
}

// summarize replaces the worst case with what the analysis has found of the function's body.
func (a *analysis) summarize(f *function) {
	if a.CopyBeforeWrite || f.op.Region(0).Empty() {
		return
	}
	returned := make([][]*buffer, len(f.results))
	for _, op := range a.returns() {
		for use := range tensorOperands(op) {
			returned[use.Index()] = append(returned[use.Index()], a.bufferOf(use.Value()))
		}
	}
	for i, buffers := range returned {
		f.results[i] = result{readOnly: slices.ContainsFunc(buffers, func(b *buffer) bool { return b.readOnly }), twin: i}
		for j, earlier := range returned[:i] {
			if slices.ContainsFunc(buffers, func(b *buffer) bool { return slices.Contains(earlier, b) }) {
				f.makeTwins(i, j)
			}
		}
	}
	for i, arg := range f.op.Region(0).Entry().Args() {
		if !isTensor(arg) {
			continue
		}
		b := a.bufferOf(arg)
		f.parameters[i] = parameter{read: a.isRead(arg), written: b.writes.size > 0}
		for j, buffers := range returned {
			if slices.Contains(buffers, b) {
				f.parameters[i].returnedAs = append(f.parameters[i].returnedAs, j)
			}
		}
	}
	f.applyAccess()
}

func (f *function) makeTwins(i, j int) {
	first, other := min(f.results[i].twin, f.results[j].twin), max(f.results[i].twin, f.results[j].twin)
	for k := range f.results[:i+1] {
		if f.results[k].twin == other {
			f.results[k].twin = first
		}
	}
}

// finishFunction gives a function whose body is rewritten its new type.
func (u *unit) finishFunction() {
	f, o := u.function, funcs.FuncOp{Operation: u.top}
	if returns := u.returns(); u.BoundaryLayout == InferredLayout && !f.fixed && len(returns) > 0 {
		results := slices.Clone(f.converted.Results())
		for i, t := range f.declared.Results() {
			if ir.Is[*ir.TensorType](t) {
				results[i] = narrowResult(returns, i)
			}
		}
		f.converted = u.Context().Function(f.converted.Inputs(), results)
	}
	o.SetFunctionType(f.converted)
	attrs, anyLeft := slices.Clone(o.ArgAttrs()), false
	for i, dict := range attrs {
		kept := slices.DeleteFunc(slices.Clone(dict.(*ir.DictAttr).Entries()), func(attr ir.NamedAttr) bool {
			return attr.Name == layoutAttr || attr.Name == writableAttr
		})
		attrs[i], anyLeft = u.Context().Dict(kept...), anyLeft || len(kept) > 0
	}
	if anyLeft {
		o.SetArgAttrs(attrs)
	} else {
		u.top.SetSlot(funcs.SlotFuncArgAttrs, nil)
	}
}

// narrowResult returns operand i as it was before a cast of its layout, if that gives all returns the same type, and
// returns the type of the result.
func narrowResult(returns []*ir.Operation, i int) ir.Type {
	sources := make([]*ir.Value, len(returns))
	for j, op := range returns {
		v := op.Operand(i)
		if cast := v.DefiningOp(); memref.KindOf(cast) == memref.KindCast && isRanked(v) && isRanked(cast.Operand(0)) &&
			slices.Equal(shapeOf(v), shapeOf(cast.Operand(0))) {
			v = cast.Operand(0)
		}
		if sources[j] = v; v.Type() != sources[0].Type() {
			return op.Operand(i).Type()
		}
	}
	for j, op := range returns {
		op.SetOperand(i, sources[j])
	}
	return sources[0].Type()
}
