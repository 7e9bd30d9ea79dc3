package llvmir

import (
	"slices"

	"github.com/goir-dev/goir/internal/ptrmap"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// debugInfo holds what a module's debug attributes and locations became, and the first error.
//
// What an attribute becomes can depend on where it is met first, and compile units are listed in that order. So all
// nodes but those of chains are made before the body that needs them, which only looks them up.
type debugInfo struct {
	ctx    *lir.Context
	arena  *lir.NodeArena
	module *lir.Module
	err    error
	depth  stackDepth

	emptyExpression *lir.MDNode

	nodes       *nodeTable
	subprograms map[*ir.DistinctAttr]*lir.MDNode // by id
	open        map[*ir.DistinctAttr]*lir.MDNode // placeholders of the recursive nodes under way, by recId
	locations   map[locationKey]*lir.MDNode
	firstScopes map[scopeQuery]*ir.RecordAttr
	steps       int                               // spent on the location at hand
	drafts      ptrmap.Map[ir.RecordAttr, *draft] // by subprogram
	drafter     *drafter                          // not nil in a fork that makes drafts
	refused     map[ir.Attribute]bool             // not nil in a fork: see debug_fork.go
}

func newDebugInfo(module *lir.Module, nodes *nodeTable, subprograms map[*ir.DistinctAttr]*lir.MDNode) *debugInfo {
	ctx := module.Context()
	return &debugInfo{
		ctx: ctx, arena: ctx.NewNodeArena(), module: module, emptyExpression: ctx.Expression(), nodes: nodes,
		subprograms: subprograms, open: map[*ir.DistinctAttr]*lir.MDNode{},
		locations: map[locationKey]*lir.MDNode{}, firstScopes: map[scopeQuery]*ir.RecordAttr{},
	}
}

// subprogramOf returns the node of the first subprogram that the location of a function mentions, or nil.
func (d *debugInfo) subprogramOf(function *ir.Operation) *lir.MDNode {
	if a := d.firstScope(compound(function.Loc()), true); a != nil {
		return d.node(a)
	}
	return nil
}

// convertSubprograms makes the nodes that exportSubprograms attaches.
func (d *debugInfo) convertSubprograms(top []topLevel, threads int) error {
	d.draftSubprograms(top, threads)
	for i := range top {
		if t := &top[i]; t.kind == llvm.KindFunc {
			if d.subprogramOf(t.op); d.err != nil {
				return locate(t.op, d.err)
			}
		}
	}
	return nil
}

func (e *Exporter) exportSubprograms() error {
	for _, f := range e.functions {
		if f.subprogram = e.debug.subprogramOf(f.op.Operation); f.subprogram != nil {
			f.exported.SetMetadata(lir.KindDbg, f.subprogram)
		}
	}
	return nil
}

// exportDebugVariables attaches the descriptions of global variables, and lists them in their compile units.
func (e *Exporter) exportDebugVariables() error {
	d := e.debug
	var units []*lir.MDNode
	lists := map[*lir.MDNode][]lir.Metadata{}
	var globals []*topLevel
	for i := range e.top {
		if t := &e.top[i]; t.isDescribed {
			globals = append(globals, t)
		}
	}
	ahead := make([]description, len(globals)) // of those that have one
	e.share(len(globals), e.options.Threads, func(worker *Exporter, i int) {
		fork := worker.debugFork()
		if all := debugExpressions(globals[i]); len(all) == 1 {
			if ahead[i] = fork.describe(all[0]); ahead[i].node != nil {
				globals[i].global.AddMetadata(lir.KindDbg, ahead[i].node)
			}
		}
	})
	list := func(desc description) {
		if desc.unit != nil {
			if lists[desc.unit] == nil {
				units = append(units, desc.unit)
			}
			lists[desc.unit] = append(lists[desc.unit], desc.node)
		}
	}
	for i, t := range globals {
		if ahead[i].node != nil {
			list(ahead[i])
			continue
		}
		for _, a := range debugExpressions(t) {
			desc := d.describe(a)
			if d.err != nil {
				return locate(t.op, d.err)
			}
			t.global.AddMetadata(lir.KindDbg, desc.node)
			list(desc)
		}
	}
	for _, unit := range units {
		e.ctx.SetField(unit, lir.FieldGlobals, e.ctx.Tuple(lists[unit]...))
	}
	return nil
}

// A description is the node of a global variable with its expression, and the compile unit that lists it, if any.
type description struct{ node, unit *lir.MDNode }

func (d *debugInfo) describe(a ir.Attribute) description {
	node := d.node(a)
	if d.err != nil {
		return description{}
	}
	return description{node, listingUnit(node.Node(lir.FieldVar).Node(lir.FieldScope))}
}

func debugExpressions(variable *topLevel) []ir.Attribute {
	return llvm.GlobalOp{Operation: variable.op}.DbgExprs()
}

// listingUnit returns the compile unit that lists the global variables of a scope, or nil.
func listingUnit(scope *lir.MDNode) *lir.MDNode {
	switch {
	case isKind(scope, lir.DIModule):
		scope = scope.Node(lir.FieldScope)
	case isKind(scope, lir.DICommonBlock) && isKind(scope.Node(lir.FieldScope), lir.DISubprogram):
		scope = scope.Node(lir.FieldScope).Node(lir.FieldUnit)
	case isKind(scope, lir.DISubprogram):
		scope = scope.Node(lir.FieldUnit)
	}
	if isKind(scope, lir.DICompileUnit) {
		return scope
	}
	return nil
}

func isKind(n *lir.MDNode, kind lir.NodeKind) bool { return n != nil && n.Kind() == kind }

// prepareInAnyOrder makes the nodes that the body of f refers to, with a fork, and reports whether it succeeded.
func (e *Exporter) prepareInAnyOrder(f *function) bool {
	d := e.debugFork()
	e.chains.reset()
	var loops []*ir.Operation
	if f.hasLocations = f.subprogram != nil; !f.hasLocations {
		f.hasLocations, loops = scanBody(f.op.Body())
	}
	if f.hasLocations {
		loops = e.prepareBlocks(d, f)
	}
	for _, branch := range loops {
		if d.err != nil || e.prepareLoop(d, branch) != nil {
			return false
		}
	}
	f.debug = d
	return d.err == nil
}

// scanBody reports whether a location in body could have a scope of its own. If none could, it returns the branches
// that have a loop annotation, since that may hold such a location.
func scanBody(body *ir.Region) (scoped bool, loops []*ir.Operation) {
	for block := body.Entry(); block != nil; block = block.Next() {
		if slices.ContainsFunc(block.Args(), func(arg *ir.Value) bool { return compound(arg.Loc()) != nil }) {
			return true, nil
		}
		for op := block.First(); op != nil; op = op.Next() {
			if compound(op.Loc()) != nil {
				return true, nil
			}
		}
		if last := block.Last(); last != nil && loopAnnotation(last) != nil {
			loops = append(loops, last)
		}
	}
	return false, loops
}

func loopAnnotation(op *ir.Operation) ir.Attribute {
	switch llvm.KindOf(op) {
	case llvm.KindBr:
		return llvm.BrOp{Operation: op}.LoopAnnotationAttr()
	case llvm.KindCondBr:
		return llvm.CondBrOp{Operation: op}.LoopAnnotationAttr()
	}
	return nil
}

func (e *Exporter) prepareLoop(d *debugInfo, branch *ir.Operation) error {
	b := e.nodeBuilder()
	if a := loopAnnotation(branch); a != nil {
		b.debug = d
		b.node(a)
	}
	return locate(branch, b.err)
}

// prepareBlocks prepares the blocks of f but for their loop annotations, and returns the branches that have one.
func (e *Exporter) prepareBlocks(d *debugInfo, f *function) (loops []*ir.Operation) {
	for block := f.op.Body().Entry(); block != nil && d.err == nil; block = block.Next() {
		if !block.IsEntry() {
			for _, arg := range block.Args() {
				if e.scopedLocation(d, arg.Loc()) == nil {
					d.prepareLocation(arg.Loc(), f.subprogram)
				}
			}
		}
		for op := block.First(); op != nil && d.err == nil; op = op.Next() {
			if e.scopedLocation(d, op.Loc()) == nil {
				d.prepareOp(op, f.subprogram)
			} else if opcode, subject, expression := debugRecordOf(op); opcode != 0 {
				d.node(subject)
				d.node(expression)
			}
		}
		if last := block.Last(); last != nil && loopAnnotation(last) != nil {
			loops = append(loops, last)
		}
	}
	return loops
}

// prepareOp makes the nodes of an operation whose location is no chain.
func (d *debugInfo) prepareOp(op *ir.Operation, subprogram *lir.MDNode) {
	located := d.prepareLocation(op.Loc(), subprogram)
	if opcode, subject, expression := debugRecordOf(op); opcode != 0 && located {
		d.prepareLocation(op.Loc(), d.recordScope(op.Loc(), subprogram))
		d.node(subject)
		d.node(expression)
	}
}

// setLocation gives the instructions that follow a location in the body at hand.
func (e *Exporter) setLocation(loc ir.Location) {
	f := e.located
	if f == nil {
		return
	}
	if e.builder.Loc = e.scopedLocation(f.debug, loc); e.builder.Loc == nil {
		e.builder.Loc = e.preparedLocation(loc, f.subprogram)
	}
}

// debugRecordOf returns the kind of record that op stands for, or zero; its variable or label; and its expression.
func debugRecordOf(op *ir.Operation) (opcode lir.Opcode, subject, expression ir.Attribute) {
	switch llvm.KindOf(op) {
	case llvm.KindDbgValue:
		view := llvm.DbgValueOp{Operation: op}
		return lir.DbgValue, view.VarInfoAttr(), view.LocationExprAttr()
	case llvm.KindDbgDeclare:
		view := llvm.DbgDeclareOp{Operation: op}
		return lir.DbgDeclare, view.VarInfoAttr(), view.LocationExprAttr()
	case llvm.KindDbgLabel:
		return lir.DbgLabel, llvm.DbgLabelOp{Operation: op}.LabelAttr(), nil
	}
	return 0, nil, nil
}

// exportDebugRecord exports llvm.intr.dbg.*. LLVM has no record without a location, so such an operation is left out.
func (e *Exporter) exportDebugRecord(op *ir.Operation, args []lir.Value) error {
	b := e.builder
	if b.Loc == nil {
		return nil
	}
	d := e.located.debug
	if e.scopedLocation(d, op.Loc()) == nil {
		b.Loc = e.preparedLocation(op.Loc(), d.recordScope(op.Loc(), e.located.subprogram))
	}
	opcode, subject, expression := debugRecordOf(op)
	if opcode == lir.DbgLabel {
		b.DebugRecord(opcode, d.node(subject))
		return nil
	}
	value := lir.ValueMetadata(args[0])
	if value == nil {
		return op.Errorf("describes a value that LLVM cannot refer to in metadata")
	}
	b.DebugRecord(opcode, value, d.node(subject), d.expressionOrEmpty(expression))
	return nil
}
