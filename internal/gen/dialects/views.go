package main

import (
	"fmt"
	"slices"
	"strings"
)

func (g *generator) viewsFile() *source {
	s := new(source)
	if len(g.ops) == 0 {
		return s
	}
	s.line("// Kind identifies an operation of the dialect. It is the operation's index in [Dialect].\ntype Kind int\n")
	s.line("// KindNone is the kind of any other operation.\nconst KindNone Kind = -1\n")
	s.line("// The kinds of operation.\nconst (")
	for i, o := range g.ops {
		s.line("Kind%s%s // %s", o.stem, when(i == 0, " Kind = iota"), o.name)
	}
	s.line(")\n\n// KindOf returns the kind of op, which may be nil.\nfunc KindOf(op *ir.Operation) Kind {")
	s.line("if op == nil || op.Info().DialectName() != %q {\nreturn KindNone\n}\nreturn Kind(op.Info().Index())\n}\n", g.name)
	for _, o := range g.ops {
		g.writeView(s, o)
	}
	return s
}

// writeView writes an operation's view. It names its operation as a field: embedding would have the compiler make a
// wrapper of each method of ir.Operation for each view, which takes a minute.
func (g *generator) writeView(s *source, o *op) {
	view := o.stem + "Op"
	receiver := "o " + view
	s.line("// %s is a view of a valid %s.\ntype %[1]s struct{ Operation *ir.Operation }\n", view, o.name)
	s.line("// OpName returns %q.\nfunc (%s) OpName() string { return %[1]q }\n", o.name, view)
	if len(o.attrs) > 0 {
		s.line("// The slots of the attributes of %s.\nconst (", o.name)
		for i, a := range o.attrs {
			s.line("Slot%s%s = %d", o.stem, exported(a.name), i)
		}
		s.line(")\n")
	}
	writeGroupAccessors(s, receiver, "Operand", o.operands)
	writeGroupAccessors(s, receiver, "Result", o.results)
	for i, a := range o.attrs {
		raw := fmt.Sprintf("o.Operation.Slot(%d)", i)
		if a.optional && a.build != "" {
			raw = fmt.Sprintf("ods.Or(%s, o.Operation.Context(), %s)", raw, a.build)
		}
		if !strings.HasSuffix(a.name, "SegmentSizes") {
			g.writeAttrAccessors(s, receiver, a.name, raw, a.class, a.optional && a.build == "", a.class.kind != "UnitAttrKind")
		}
	}
	for _, part := range [][3]string{{"Region", "regions", "*ir.Region"}, {"Successor", "successors", "*ir.Block"}} {
		kind, goType := part[0], part[2]
		for i, arg := range o.def.dag(part[1]) {
			if arg.name == "" {
				continue
			}
			doc := fmt.Sprintf("the %s %s", strings.ToLower(kind), arg.name)
			if arg.def.isA("Variadic" + kind) {
				writeAccessor(s, receiver, exported(arg.name), doc, "[]"+goType, fmt.Sprintf("o.Operation.%ss()[%d:]", kind, i))
			} else {
				writeAccessor(s, receiver, exported(arg.name), doc, goType, fmt.Sprintf("o.Operation.%s(%d)", kind, i))
			}
		}
	}
}

func writeAccessor(s *source, receiver, name, doc, goType, code string) {
	s.line("// %s returns %s.\nfunc (%s) %[1]s() %[4]s { return %s }\n", name, doc, receiver, goType, code)
}

// groupAccess returns the code of group i of the operands or results of an operation.
func groupAccess(op, kind string, groups []*group, i int) string {
	varies := func(g *group) bool { return g.arity != "" }
	code := fmt.Sprintf("%s.%sGroup(%d)", op, kind, i)
	switch {
	case !slices.ContainsFunc(groups[:i+1], varies):
		return fmt.Sprintf("%s.%s(%d)", op, kind, i)
	case len(groups) == 1:
		code = fmt.Sprintf("%s.%ss()", op, kind)
	}
	return code + when(groups[i].arity == "" || groups[i].arity == "Optional", ".First()")
}

func writeGroupAccessors(s *source, receiver, kind string, groups []*group) {
	for i, g := range groups {
		name, doc := exported(g.name), fmt.Sprintf("the %s %s", strings.ToLower(kind), g.name)
		code := groupAccess("o.Operation", kind, groups, i)
		switch {
		case g.name == "":
		case g.arity == "":
			writeAccessor(s, receiver, name, doc, "*ir.Value", code)
		case g.arity == "Optional":
			writeAccessor(s, receiver, name, doc+", or nil", "*ir.Value", code)
		case g.arity == "Variadic":
			writeAccessor(s, receiver, name, doc, "ir."+kind+"s", code)
		default:
			s.line("// %s returns list i of %s.", name, doc)
			s.line("func (%s) %s(i int) ir.Operands { return o.Operation.NestedOperands(%d, i) }\n", receiver, name, i)
		}
	}
}

// writeAttrAccessors writes the accessor of an attribute or parameter, whose code is raw. If that converts the attribute
// and withRaw is set, it also writes one that does not.
func (g *generator) writeAttrAccessors(s *source, receiver, field, raw string, class attrClass, optional, withRaw bool) {
	name, doc := exported(field), "the attribute "+field
	goType, read := class.goType, strings.ReplaceAll(class.read, "$0", raw)
	switch {
	case goType == "ir.Attribute":
		read = raw
	case read == "":
		read = fmt.Sprintf("ods.As[%s](%s)", goType, raw)
	case optional && strings.HasPrefix(read, goType+"{"):
		goType, read, doc = "("+goType+", bool)", "As"+goType+"("+raw+")", doc+", and whether it is there"
		optional = false
	}
	writeAccessor(s, receiver, name, doc+when(optional, ", or the zero value if it is absent"), goType, read)
	if class.read != "" && withRaw {
		writeAccessor(s, receiver, name+"Attr", field+" as it is stored", "ir.Attribute", raw)
	}
}
