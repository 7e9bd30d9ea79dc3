package llvmverify

import (
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

const unitList = "llvm.dbg.cu"

// is reports whether md is a node of one of the kinds.
func is(md lir.Metadata, kinds ...lir.NodeKind) bool {
	n, ok := md.(*lir.MDNode)
	return ok && n != nil && oneOf(n.Kind(), kinds...)
}

// reach checks n and all nodes that it leads to, unless that is done.
func (c *checker) reach(n *lir.MDNode) {
	if n = n.Resolved(); n == nil || !c.seenNodes.claim(n.ID()) {
		return
	}
	for c.nodes = append(c.nodes[:0], n); len(c.nodes) > 0; {
		last := len(c.nodes) - 1
		n, c.nodes = c.nodes[last], c.nodes[:last]
		c.debugNode(n)
		for _, md := range n.Operands() {
			if operand, ok := md.(*lir.MDNode); ok && c.seenNodes.claim(operand.ID()) {
				c.nodes = append(c.nodes, operand)
			}
		}
	}
}

// namedMetadata checks what spans the functions.
func (c *checker) namedMetadata() {
	c.in = nil
	described := map[*lir.MDNode]bool{}
	for _, f := range c.module.Functions {
		if sp := f.Metadata(lir.KindDbg); sp != nil && f.HasBody() {
			c.global = &f.Global
			c.checkDebug(!described[sp], "its subprogram also describes another function")
			described[sp] = true
		}
	}
	c.global = nil
	for _, list := range c.module.NamedMetadata {
		for _, n := range list.Nodes {
			c.reach(n)
			switch operands := n.Resolved().Operands(); list.Name {
			case unitList:
				c.checkDebug(is(n.Resolved(), lir.DICompileUnit), "!llvm.dbg.cu can hold only compile units")
			case "llvm.ident", "llvm.commandline":
				c.check(len(operands) == 1 && isString(operands[0]), "each ident and command line must be one string")
			}
		}
		if list.Name == "llvm.module.flags" {
			c.flags(list.Nodes)
		}
	}
}

func isString(md lir.Metadata) bool {
	_, ok := md.(lir.MDString)
	return ok
}

func isNode(md lir.Metadata) bool {
	_, ok := md.(*lir.MDNode)
	return ok
}

func (c *checker) flags(nodes []*lir.MDNode) {
	const require, appendList, appendUnique, maximum, minimum = 3, 5, 6, 7, 8
	seen := map[lir.Metadata]bool{}
	for _, n := range nodes {
		flag := n.Resolved().Operands()
		if !c.check(len(flag) == 3 && isString(flag[1]), "a module flag must be a behavior, a name and a value") {
			return
		}
		behavior, _ := intValue(flag[0])
		needsNumber := behavior == maximum || behavior == minimum ||
			oneOf[lir.Metadata](flag[1], lir.MDString("wchar_size"), lir.MDString("SemanticInterposition"))
		switch {
		case behavior == 0 || behavior > minimum:
			c.failf("the module flag %q has an unknown behavior", flag[1])
		case needsNumber && !isNumber(flag[2]), oneOf(behavior, require, appendList, appendUnique) && !isNode(flag[2]):
			c.failf("the module flag %q has the wrong kind of value", flag[1])
		case behavior != require && seen[flag[1]]:
			c.failf("the module flag %q is given twice", flag[1])
		case behavior != require:
			seen[flag[1]] = true
		}
	}
}

// attachment checks that n suits an instruction.
func (c *checker) attachment(in *lir.Instruction, kind lir.MDKind, n *lir.MDNode) {
	op, t, operands := in.Op(), in.Type(), n.Operands()
	ok := true
	switch kind {
	case lir.KindTBAA:
		defer c.about(c.about(TBAA))
		ok = oneOf(op, lir.Load, lir.Store, lir.Call, lir.VAArg, lir.AtomicRMW, lir.CmpXchg)
		c.accessTag(n)
	case lir.KindProf:
		c.check(len(operands) > 0 && isString(operands[0]), "a profile must start with its name")
		if got, want := CountWeights(in, n); got != want {
			c.failf("this %v takes %d branch weights, not %d", op, want, got)
		} else {
			ok = all(operands[len(operands)-got:], isNumber)
		}
	case lir.KindFPMath:
		if ok = floats(t) && len(operands) == 1; ok {
			k, isConstant := operands[0].(*lir.Constant)
			ok = isConstant && k.Kind() == lir.ConstFloat && k.Type().Width() == 32 && !k.IsZero()
		}
	case lir.KindRange:
		ok = oneOf(op, lir.Load, lir.Call, lir.Invoke) && isRangeList(operands, t.Scalar(), false)
	case lir.KindNoAliasAddrSpace:
		ok = oneOf(op, lir.Load, lir.Store, lir.AtomicRMW, lir.CmpXchg, lir.Call) &&
			isRangeList(operands, c.ctx.IntType(32), false)
	case lir.KindAccessGroup:
		ok = isAccessGroup(n) || all(operands, isAccessGroup)
	case lir.KindDIAssignID:
		c.checkDebug(n.Kind() == lir.DIAssignID && oneOf(op, lir.Alloca, lir.Store, lir.Call),
			"a !DIAssignID must be an identifier, on an alloca or on what writes to memory")
	case lir.KindNonNull:
		ok = op == lir.Load && isPointer(t) && len(operands) == 0
	case lir.KindDereferenceable, lir.KindDereferenceableOrNull:
		ok = oneOf(op, lir.Load, lir.IntToPtr) && isPointer(t) && len(operands) == 1 && isI64(operands[0])
	case lir.KindAlign:
		if ok = op == lir.Load && isPointer(t) && len(operands) == 1; ok {
			align, _ := intValue(operands[0])
			ok = isI64(operands[0]) && isPowerOfTwo(align)
		}
	case lir.KindInvariantGroup:
		ok = op == lir.Load || op == lir.Store
	case lir.KindAliasScope, lir.KindNoAlias:
		ok = all(operands, isAliasScope)
	case lir.KindMMRA:
		ok = oneOf(op, lir.Load, lir.Store, lir.AtomicRMW, lir.CmpXchg, lir.Fence) || in.Call() != nil
	case lir.KindLoop:
		for _, md := range operands {
			if is(md, lir.DILocation) {
				c.location(md.(*lir.MDNode))
			}
		}
	}
	if !ok {
		c.failf("this !%s does not suit a %v of type %v", c.ctx.MDKindName(kind), op, t)
	}
}

// CountWeights returns the number of branch weights in a profile, and how many the instruction takes. Both are zero for
// another kind of profile.
func CountWeights(in *lir.Instruction, profile *lir.MDNode) (got, want int) {
	operands := profile.Operands()
	if len(operands) == 0 || operands[0] != lir.MDString("branch_weights") {
		return 0, 0
	}
	weights := operands[1:]
	if len(weights) > 0 && isString(weights[0]) {
		weights = weights[1:] // It says where they come from.
	}
	switch in.Op() {
	case lir.Call:
		want = 1
	case lir.Select:
		want = 2
	case lir.Invoke:
		want = min(max(len(weights), 1), 2)
	default:
		for _, v := range in.Operands() {
			if _, ok := v.(*lir.Block); ok && in.Op().IsTerminator() {
				want++
			}
		}
	}
	return len(weights), want
}

const (
	// maxTypeDepth ends the walk of debug types that form a cycle.
	maxTypeDepth = 1 << 16
	// maxTBAADepth does so for TBAA types, where a cycle is an error and is walked only once.
	maxTBAADepth = 1 << 22
)

// accessTag checks that a TBAA tag's offset leads from its base type to its access type. Tags in the format with sizes
// are not checked.
func (c *checker) accessTag(tag *lir.MDNode) {
	good := slot(&c.goodTags, tag.ID())
	if *good {
		return
	}
	*good = true
	fields := tag.Operands()
	if !c.check(len(fields) >= 3 && isNode(fields[0]) && isNode(fields[1]),
		"a TBAA tag must be two types and an offset") {
		return
	}
	base, access := fields[0].(*lir.MDNode), fields[1].(*lir.MDNode)
	if parts := access.Operands(); len(parts) >= 3 && isNode(parts[0]) {
		return
	}
	c.check(isScalarType(access), "the access type of a TBAA tag must be a scalar: one member, at offset 0, up to the root")
	offset, _ := intValue(fields[2])
	found := false
	for depth := 0; base != nil && len(base.Operands()) >= 2 && c.err == nil; depth++ {
		c.check(depth < maxTBAADepth, "the TBAA types form a cycle")
		found = found || base == access
		c.check(offset == 0 || base != access && !isScalarType(base), "the offset of a TBAA tag is inside a scalar")
		base, offset = c.memberAt(base.Operands(), offset)
	}
	c.check(found, "the base type of a TBAA tag does not have the access type at that offset")
}

// memberAt returns the member of a TBAA type that covers an offset, and the offset within it.
func (c *checker) memberAt(fields []lir.Metadata, offset uint64) (member *lir.MDNode, rest uint64) {
	if len(fields) == 2 {
		member, _ = fields[1].(*lir.MDNode)
		return member, offset
	}
	c.check(isString(fields[0]) && len(fields)%2 == 1,
		"a TBAA type must be a name, and a type and an offset for each member")
	var previous uint64
	for i := 1; i+1 < len(fields); i += 2 {
		start, _ := intValue(fields[i+1])
		c.check(start >= previous, "the members of a TBAA type must be in the order of their offsets")
		if previous = start; start <= offset {
			member, _ = fields[i].(*lir.MDNode)
			rest = offset - start
		}
	}
	c.check(member != nil, "a TBAA type has no member at the offset of its tag")
	return member, rest
}

func isScalarType(n *lir.MDNode) bool {
	for range maxTBAADepth {
		fields := n.Operands()
		if len(fields) < 2 || len(fields) > 3 || !isString(fields[0]) || !isNode(fields[1]) {
			return false
		}
		if offset, ok := intValue(fields[len(fields)-1]); len(fields) == 3 && (!ok || offset != 0) {
			return false
		}
		if n = fields[1].(*lir.MDNode); len(n.Operands()) < 2 {
			return true
		}
	}
	return false
}
