package llvmverify

import (
	"strings"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

func (s *shared) listUnits() {
	for _, list := range s.module.NamedMetadata {
		if list.Name == unitList {
			for _, unit := range list.Nodes {
				s.listedUnits[unit.Resolved()] = true
			}
		}
	}
}

func (c *checker) aliasesAndIFuncs() {
	for _, a := range c.module.Aliases {
		c.alias(a)
	}
	for _, a := range c.module.IFuncs {
		c.ifunc(a)
	}
}

func isDeclaration(g *lir.Global) bool {
	if f := g.AsFunction(); f != nil {
		return !f.HasBody()
	}
	return g.AsVariable() != nil && g.AsVariable().Init == nil
}

// isDefinedHere reports whether the object file will hold g.
func isDefinedHere(g *lir.Global) bool {
	return !isDeclaration(g) && g.Linkage != lir.AvailableExternally
}

func isInterposable(g *lir.Global) bool {
	return oneOf(g.Linkage, lir.Weak, lir.LinkOnce, lir.Common, lir.ExternWeak)
}

func hasReservedName(g *lir.Global) bool { return g != nil && strings.HasPrefix(g.Name(), "llvm.") }

// enter makes g the subject of errors, lists its attachments, and checks what all globals have.
func (c *checker) enter(g *lir.Global) {
	c.global, c.in = g, nil
	if isDeclaration(g) && !oneOf(g.Linkage, lir.External, lir.ExternWeak) {
		c.failf("a declaration cannot have %v linkage", g.Linkage)
	}
	c.check(g.Linkage != lir.Appending || g.AsVariable() != nil && g.ValueType().Kind() == lir.ArrayKind,
		"only a variable of array type can have appending linkage")
	if g.Comdat != nil {
		c.check(isDefinedHere(g), "only a definition can be in a comdat")
		if leader := c.module.Lookup(g.Comdat.Name); leader != nil && leader.Linkage == lir.Private {
			c.check(!isCOFF(c.module.Triple), "in COFF, the global that names a comdat cannot be private")
		}
	}
	switch g.Storage {
	case lir.DLLExport:
		c.check(g.Visibility != lir.Hidden, "a dllexport global cannot be hidden")
	case lir.DLLImport:
		c.check(g.Visibility == lir.DefaultVisibility && !g.DSOLocal && !isDefinedHere(g),
			"a dllimport global must be defined elsewhere, with default visibility and without dso_local")
	}
	c.attached = g.AppendMetadata(c.attached[:0], c.ctx)
	c.objectAttachments(g)
}

func isCOFF(triple string) bool {
	return (strings.Contains(triple, "-windows") || strings.Contains(triple, "-uefi")) &&
		!strings.HasSuffix(triple, "elf") && !strings.HasSuffix(triple, "macho")
}

func (c *checker) variable(v *lir.Variable) {
	c.enter(&v.Global)
	for _, a := range c.attached {
		if a.Kind != lir.KindDbg || !c.checkDebug(is(a.Node, lir.DIGlobalVariableExpression),
			"the !dbg of a variable must be a DIGlobalVariableExpression") {
			continue
		}
		// LLVM looks no deeper from here. The rest counts only if a compile unit leads to it.
		for _, n := range [...]*lir.MDNode{a.Node, a.Node.Node(lir.FieldVar), a.Node.Node(lir.FieldExpr)} {
			if n != nil {
				c.debugNode(n)
			}
		}
	}
	t := v.ValueType()
	if oneOf(t.Kind(), lir.VoidKind, lir.FuncKind, lir.LabelKind, lir.MetadataKind, lir.TokenKind, lir.AMXKind) {
		c.failf("a global variable cannot have type %v", t)
		return
	}
	c.check(!c.layout.IsScalable(t), "a global variable cannot hold a scalable type")
	if !c.admits(inGlobal, t) {
		c.failf("a global variable cannot hold the target type in %v", t)
	}
	if v.Init != nil {
		c.expect("the initializer", v.Init.Type(), t)
		c.check(c.layout.IsSized(t), "the type of an initializer must have a size")
		c.check(v.Linkage != lir.Common || v.Init.IsZero() && !v.IsConstant && v.Comdat == nil,
			"a common variable must be zero, not constant, and in no comdat")
	}
	switch v.Name() {
	case "llvm.used", "llvm.compiler.used":
		c.usedList(v)
		return
	case "llvm.global_ctors", "llvm.global_dtors":
		c.check(v.Init == nil || v.Linkage == lir.Appending, "a list of constructors must have appending linkage")
		if t.Kind() == lir.ArrayKind {
			f := t.Elem().Members()
			c.check(len(f) == 3 && f[0].IsInt(32) && f[1] == c.ctx.PointerType(c.layout.ProgramAddrSpace) &&
				isPointer(f[2]),
				"each constructor must be a struct of a priority, a function and a pointer")
		}
	}
	c.constant(v.Init)
}

func (c *checker) usedList(v *lir.Variable) {
	t := v.ValueType()
	c.check(v.Init == nil || v.Linkage == lir.Appending, "a list of used globals must have appending linkage")
	if t.Kind() != lir.ArrayKind || !c.check(isPointer(t.Elem()), "a list of used globals must hold pointers") ||
		v.Init == nil {
		return
	}
	c.check(v.Init.Kind() == lir.ConstAggregate, "a list of used globals must spell out its members")
	for _, member := range v.Init.Operands() {
		g := globalOf(stripCasts(member))
		c.check(g != nil && c.module.Lookup(g.Name()) == g, "a list of used globals can hold only named globals")
	}
}

// constant checks k, which may be nil, and all that it is made of.
func (c *checker) constant(k *lir.Constant) {
	if k == nil {
		return
	}
	for c.constants = append(c.constants[:0], k); len(c.constants) > 0; {
		last := len(c.constants) - 1
		k, c.constants = c.constants[last], c.constants[:last]
		switch k.Kind() {
		case lir.ConstGlobal:
			c.check(k.Global().AsFunction() == nil || !hasReservedName(k.Global()), "an intrinsic has no address")
			c.check(!oneOf(k.Global().Name(), "llvm.used", "llvm.compiler.used", "llvm.global_ctors",
				"llvm.global_dtors"),
				"a list of constructors or of used globals has no address")
		case lir.ConstBlockAddress:
			blocks := k.Block().Parent().Blocks
			c.check(len(blocks) == 0 || blocks[0] != k.Block(), "the entry block has no address")
		case lir.ConstPtrAuth:
			parts := k.Operands()
			c.check(isPointer(k.Type()) && isI32Constant(parts[1]) && isI64(parts[2]) && isPointer(parts[3].Type()),
				"ptrauth takes a pointer, an i32 key, an i64 discriminator and an address")
		case lir.ConstExpr:
			if k.Op().IsCast() {
				c.cast(k.Op(), k.Operands()[0].Type(), k.Type())
			}
		}
		if len(k.Operands()) > 0 && c.seenConstants.claim(k.ID()) {
			c.constants = append(c.constants, k.Operands()...)
		}
	}
}

func (c *checker) alias(a *lir.Alias) {
	c.enter(&a.Global)
	if oneOf(a.Linkage, lir.Appending, lir.ExternWeak, lir.Common) {
		c.failf("an alias cannot have %v linkage", a.Linkage)
	}
	if !c.check(a.Target != nil && oneOf(a.Target.Kind(), lir.ConstGlobal, lir.ConstExpr),
		"an alias must stand for a global or a constant expression") {
		return
	}
	c.expect("the target of the alias", a.Target.Type(), a.Addr().Type())
	if a.Linkage == lir.AvailableExternally {
		g := globalOf(a.Target)
		c.check(g != nil && g.Linkage == a.Linkage,
			"an available_externally alias must stand for a global of that linkage")
	}
	c.aliasTarget(a)
	c.constant(a.Target)
}

// aliasTarget walks all that root stands for, through other aliases.
func (c *checker) aliasTarget(root *lir.Alias) {
	type step struct {
		k     *lir.Constant
		owner *lir.Alias // whose target holds k; with a nil k, the alias that is finished
	}
	seen := map[*lir.Constant]bool{}
	c.aliases[root] = false
	for work := []step{{nil, root}, {root.Target, root}}; len(work) > 0 && c.err == nil; {
		s := work[len(work)-1]
		work = work[:len(work)-1]
		switch g := globalOf(s.k); {
		case s.k == nil:
			c.aliases[s.owner] = true
		case g != nil:
			c.check(isDefinedHere(g) || s.owner.Linkage == lir.AvailableExternally,
				"an alias must stand for a definition")
			if next := g.AsAlias(); next != nil && !next.IsIFunc() {
				done, started := c.aliases[next]
				c.check(done || !started, "the aliases form a cycle")
				c.check(!isInterposable(g), "an alias cannot stand for an alias that the linker may replace")
				if !started {
					c.aliases[next], work = false, append(work, step{nil, next}, step{next.Target, next})
				}
			}
		case !seen[s.k]:
			seen[s.k] = true
			for _, operand := range s.k.Operands() {
				work = append(work, step{operand, s.owner})
			}
		}
	}
}

func (c *checker) ifunc(a *lir.Alias) {
	c.enter(&a.Global)
	if oneOf(a.Linkage, lir.Appending, lir.ExternWeak, lir.Common, lir.AvailableExternally) {
		c.failf("an ifunc cannot have %v linkage", a.Linkage)
	}
	if !c.check(a.Target != nil, "an ifunc needs a resolver") || c.err != nil {
		return // Only valid aliases are sure to end.
	}
	g := globalOf(stripCasts(a.Target))
	for g.AsAlias() != nil && !g.AsAlias().IsIFunc() {
		g = globalOf(stripCasts(g.AsAlias().Target))
	}
	c.check(g.AsFunction() != nil && isDefinedHere(g) && isPointer(g.ValueType().Result()),
		"the resolver of an ifunc must be a function with a body that returns a pointer")
	c.expect("the resolver", a.Target.Type(), a.Addr().Type())
}
