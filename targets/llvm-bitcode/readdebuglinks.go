package bitcode

import (
	"slices"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// oldLinks holds the links between debug-info nodes that earlier versions of LLVM had elsewhere, or the other way round.
type oldLinks struct {
	types     map[lir.MDString]lir.Metadata // by identifier (to 3.8)
	typeLists []oldLink                     // a temporary, and the list that may hold identifiers (to 3.8)
	units     []oldLink                     // a unit, and the list of its subprograms (to 3.8)
	// bareVariables is set if global variables lack their DIGlobalVariableExpression (to 3.9).
	bareVariables bool
	oldFunctionLinks
}

// oldFunctionLinks is what old records say about function bodies.
type oldFunctionLinks struct {
	// subprograms holds the nodes that name their function (to 3.7).
	subprograms map[*lir.Function]lir.Metadata
	// indirectArguments is set if the declaration of an argument in memory starts with an indirection (to 4).
	indirectArguments bool
}

type oldLink struct {
	from *lir.MDNode
	to   lir.Metadata
}

// noteOldNode keeps what an old record says about other things, and returns what its number stands for.
func (r *metadataReader) noteOldNode(kind lir.NodeKind, record []uint64, node lir.Metadata) lir.Metadata {
	switch {
	case kind == lir.DICompositeType && record[0]&typesAreNodes == 0 && record[15] != 0:
		name, _ := r.lookup(record[15] - 1).(lir.MDString)
		if r.old.types == nil {
			r.old.types = map[lir.MDString]lir.Metadata{}
		}
		if r.old.types[name] == nil || record[10]&flagForwardDecl == 0 {
			r.old.types[name] = node
		}
	case kind == lir.DICompileUnit && record[11] != 0:
		unit, _ := node.(*lir.MDNode)
		r.old.units = append(r.old.units, oldLink{unit, r.operand(record[11])})
	case kind == lir.DISubprogram && record[0]&(subprogramHasUnit|subprogramHasFlags) == 0 && len(record) > 18:
		if k, ok := r.operand(record[15]).(*lir.Constant); ok && k.Global().AsFunction() != nil {
			if r.old.subprograms == nil {
				r.old.subprograms = map[*lir.Function]lir.Metadata{}
			}
			r.old.subprograms[k.Global().AsFunction()] = node
		}
	case kind == lir.DIGlobalVariable && record[0]>>1 == 0:
		return r.oldGlobalVariable(node, r.operand(record[9]))
	}
	return node
}

// oldGlobalVariable upgrades a variable that names its own global, constant value or expression.
func (r *metadataReader) oldGlobalVariable(variable, value lir.Metadata) lir.Metadata {
	r.old.bareVariables = true
	k, isConstant := value.(*lir.Constant)
	switch {
	case value == nil:
	case !isConstant:
		return r.variableExpression(variable, value)
	case k.Kind() == lir.ConstInt:
		return r.variableExpression(variable, r.ctx.Expression(opConstU, k.Int().Uint64(), opStackValue))
	case k.Global().AsVariable() != nil && r.fn == nil:
		k.Global().AddMetadata(lir.KindDbg, r.variableExpression(variable, r.ctx.Expression()))
	}
	return variable
}

func (r *metadataReader) variableExpression(variable, expression lir.Metadata) *lir.MDNode {
	n, _ := r.node(lir.DIGlobalVariableExpression, true, []lir.Metadata{variable, expression}, nil).(*lir.MDNode)
	return n
}

// laterTypeList returns a temporary for a list of types that may hold identifiers.
func (r *metadataReader) laterTypeList(list lir.Metadata) *lir.MDNode {
	temporary := r.ctx.Temporary()
	r.old.typeLists = append(r.old.typeLists, oldLink{temporary, list})
	return temporary
}

func (r *metadataReader) upgradeTypeLists() {
	for _, link := range r.old.typeLists {
		list, _ := r.settle(link.to, false).(*lir.MDNode)
		if list == nil || list.Kind() != lir.Tuple {
			r.failf("the types of a DISubroutineType are no tuple")
		}
		types := slices.Clone(list.Operands())
		for i, md := range types {
			types[i] = r.settle(md, true)
		}
		if !list.IsDistinct() {
			list = r.ctx.Tuple(types...)
		}
		r.ctx.Replace(link.from, list)
	}
	r.old.typeLists = nil
}

// tupleOperands returns the operands of md if it is a tuple.
func tupleOperands(md lir.Metadata) []lir.Metadata {
	if n, ok := md.(*lir.MDNode); ok && n.Resolved().Kind() == lir.Tuple {
		return n.Resolved().Operands()
	}
	return nil
}

// asKind returns md if it is a node of the given kind, and otherwise nil.
func asKind(md lir.Metadata, kind lir.NodeKind) *lir.MDNode {
	if n, ok := md.(*lir.MDNode); ok && n != nil && n.Kind() == kind {
		return n
	}
	return nil
}

// upgradeLinks puts old links where they are today, once a block of the module's metadata is linked.
func (r *metadataReader) upgradeLinks() {
	for _, link := range r.old.units {
		for _, md := range tupleOperands(r.settle(link.to, false)) {
			if sub := asKind(md, lir.DISubprogram); sub != nil && sub.IsDistinct() {
				r.ctx.SetField(sub, lir.FieldUnit, link.from)
			}
		}
	}
	r.old.units = nil
	for f, sub := range r.old.subprograms {
		r.old.subprograms[f] = r.settle(sub, false)
	}
	r.metadata.old = r.old.oldFunctionLinks
	var units []*lir.MDNode
	for _, named := range r.module.NamedMetadata {
		for _, n := range named.Nodes {
			if named.Name == "llvm.dbg.cu" && n.Kind() == lir.DICompileUnit {
				units = append(units, n)
			}
		}
	}
	if r.old.bareVariables {
		r.wrapVariables(units)
	}
	for _, unit := range units {
		r.moveLocalImports(unit)
	}
}

// wrapVariables gives each variable that a unit lists, or that is attached to a global, its expression.
func (r *metadataReader) wrapVariables(units []*lir.MDNode) {
	for _, unit := range units {
		globals := slices.Clone(tupleOperands(unit.Ref(lir.FieldGlobals)))
		for i, md := range globals {
			if asKind(md, lir.DIGlobalVariable) != nil {
				globals[i] = r.variableExpression(md, r.ctx.Expression())
			}
		}
		if len(globals) > 0 {
			r.ctx.SetField(unit, lir.FieldGlobals, r.ctx.Tuple(globals...))
		}
	}
	for _, v := range r.module.Variables {
		attached := v.AppendMetadata(nil, r.ctx)
		v.SetMetadata(lir.KindDbg, nil)
		for _, a := range attached {
			if a.Node.Kind() == lir.DIGlobalVariable {
				a.Node = r.variableExpression(a.Node, r.ctx.Expression())
			}
			if a.Kind == lir.KindDbg {
				v.AddMetadata(lir.KindDbg, a.Node)
			}
		}
	}
}

func isLexicalBlock(n *lir.MDNode) bool {
	return n != nil && (n.Kind() == lir.DILexicalBlock || n.Kind() == lir.DILexicalBlockFile)
}

// moveLocalImports hands what is imported within a function to its subprogram. Before LLVM 17 the unit listed it.
func (r *metadataReader) moveLocalImports(unit *lir.MDNode) {
	imports := tupleOperands(unit.Ref(lir.FieldImports))
	var kept []lir.Metadata
	var owners []*lir.MDNode
	moved, enclosing := map[*lir.MDNode][]lir.Metadata{}, map[*lir.MDNode]*lir.MDNode{}
	seen := map[lir.Metadata]bool{}
	for _, md := range imports {
		var scope *lir.MDNode
		if entity := asKind(md, lir.DIImportedEntity); entity != nil {
			scope = entity.Node(lir.FieldScope)
		}
		sub := enclosingSubprogram(scope, enclosing)
		if sub == nil || !sub.IsDistinct() {
			kept = append(kept, md)
		} else if !seen[md] {
			if seen[md] = true; moved[sub] == nil {
				owners = append(owners, sub)
			}
			moved[sub] = append(moved[sub], md)
		}
	}
	for _, sub := range owners {
		retained := slices.Concat(tupleOperands(sub.Ref(lir.FieldRetainedNodes)), moved[sub])
		r.ctx.SetField(sub, lir.FieldRetainedNodes, r.ctx.Tuple(retained...))
	}
	if len(owners) > 0 {
		r.ctx.SetField(unit, lir.FieldImports, r.ctx.Tuple(kept...))
	}
}

// enclosingSubprogram returns the subprogram that scope is or lies in, or nil. known holds the answers for blocks.
func enclosingSubprogram(scope *lir.MDNode, known map[*lir.MDNode]*lir.MDNode) *lir.MDNode {
	var path []*lir.MDNode
	for isLexicalBlock(scope) {
		if sub, ok := known[scope]; ok {
			scope = sub
			break
		}
		known[scope] = nil // ends a cycle
		path, scope = append(path, scope), scope.Node(lir.FieldScope)
	}
	sub := asKind(scope, lir.DISubprogram)
	for _, block := range path {
		known[block] = sub
	}
	return sub
}

// upgradeFunction applies to a finished body what old records said about it.
func (r *metadataReader) upgradeFunction(f *lir.Function) {
	if sub, ok := r.metadata.old.subprograms[f].(*lir.MDNode); ok {
		f.SetMetadata(lir.KindDbg, sub)
	}
	if !r.old.indirectArguments && !r.metadata.old.indirectArguments {
		return
	}
	for _, b := range f.Blocks {
		for in := b.First(); in != nil; in = in.Next() {
			if in.Op() != lir.Call || len(in.Args()) != 3 {
				continue
			}
			callee, expression := in.CalledFunction(), asKind(lir.ValueMetadata(in.Args()[2]), lir.DIExpression)
			_, ofArgument := lir.ValueMetadata(in.Args()[0]).(*lir.Argument)
			if callee == nil || callee.Name() != "llvm.dbg.declare" || !ofArgument || expression == nil {
				continue
			}
			if elements := expression.Ints(); len(elements) > 0 && elements[0] == opDeref {
				in.SetOperand(2, r.ctx.MetadataValue(r.ctx.Expression(elements[1:]...)))
			}
		}
	}
}
