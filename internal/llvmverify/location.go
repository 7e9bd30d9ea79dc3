package llvmverify

import "github.com/goir-dev/goir/targets/llvmir/lir"

// owner returns the subprogram of a scope, or that into which a location is finally inlined, or nil.
func (c *checker) owner(n *lir.MDNode) *lir.MDNode {
	if n == nil || n.Kind() == lir.DISubprogram {
		return n
	}
	if id := n.ID(); id < len(c.owners) && c.owners[id] != nil {
		return c.owners[id]
	}
	return c.findOwner(n)
}

func (c *checker) findOwner(n *lir.MDNode) *lir.MDNode {
	var room [16]*lir.MDNode
	path := room[:0]
	if c.owners == nil {
		c.owners = make([]*lir.MDNode, len(c.nodeMarks))
	}
	for n != nil && n.Kind() != lir.DISubprogram {
		path = append(path, n)
		switch known := *slot(&c.owners, n.ID()); {
		case known != nil:
			n = known
		case len(path) > c.ctx.Counts().Nodes: // a cycle
			return nil
		case n.Kind() == lir.DILocation:
			scope, inlinedAt := n.Operands()[0], n.Operands()[1]
			if inlinedAt != nil {
				scope = inlinedAt
			}
			n, _ = scope.(*lir.MDNode)
		case isLocalScope(n):
			n = n.Node(lir.FieldScope)
		default:
			return nil
		}
	}
	for _, inner := range path {
		c.owners[inner.ID()] = n
	}
	return n
}

// location checks a location in the function at hand.
func (c *checker) location(n *lir.MDNode) {
	if n == c.body.location {
		return
	}
	c.body.location = n
	c.checkDebug(n.Kind() == lir.DILocation, "the !dbg of an instruction must be a location")
	c.reach(n)
	c.checkDebug(c.body.subprogram == nil || c.owner(n) == c.body.subprogram,
		"the location is in the scope of another subprogram than its function's")
}

func (c *checker) debugRecord(in *lir.Instruction) {
	defer c.about(c.about(DebugInfo))
	field := func(i int) *lir.MDNode {
		n, _ := lir.ValueMetadata(in.Operands()[i]).(*lir.MDNode)
		return n.Resolved()
	}
	loc := in.Loc.Resolved()
	if !c.check(is(loc, lir.DILocation), "a debug record needs a location") {
		return
	}
	subject := field(0)
	if in.Op() == lir.DbgLabel {
		if !c.check(is(subject, lir.DILabel), "a #dbg_label takes a label") {
			return
		}
	} else if subject = field(1); !c.check(is(subject, lir.DILocalVariable) && is(field(2), lir.DIExpression),
		"a debug record takes a local variable and an expression") {
		return
	}
	ours, theirs := c.owner(subject.Node(lir.FieldScope)), c.owner(loc.Node(lir.FieldScope))
	c.check(ours == theirs || ours == nil || theirs == nil,
		"a debug record's variable or label must be in the subprogram of its location")
	if in.Op() == lir.DbgLabel {
		return
	}
	c.check(isLocation(in.Operands()[0]), "a debug record takes a value, a list of values, or an empty node")
	if in.Op() == lir.DbgAssign {
		c.check(is(field(3), lir.DIAssignID) && isLocation(in.Operands()[4]) && is(field(5), lir.DIExpression),
			"a #dbg_assign ends in an identifier, an address and an expression")
	}
	c.fragment(subject, field(2))
	const maxArgument = 1<<16 - 1
	if arg := subject.Uint(lir.FieldArg); arg != 0 && arg <= maxArgument && c.body.subprogram != nil &&
		loc.Ref(lir.FieldInlinedAt) == nil {
		c.describesArgument(subject, int(arg))
	}
}

func (c *checker) describesArgument(variable *lir.MDNode, number int) {
	known := slot(&c.body.arguments, number)
	c.checkDebug(*known == nil || *known == variable, "two debug variables describe the same argument")
	*known = variable
}

// isLocation reports whether the operand of a debug record can say where a variable is.
func isLocation(v lir.Value) bool {
	switch md := lir.ValueMetadata(v).(type) {
	case nil, lir.MDString:
		return false
	case *lir.MDNode:
		return len(md.Resolved().Operands()) == 0
	}
	return true
}
