package main

import (
	"cmp"
	"fmt"
	"go/token"
	"slices"
	"strings"
)

// A typeSource says that the types of one field follow from the type of another.
type typeSource struct {
	from, to string
	// function maps the one to the other, or is "" if they are equal. With expands, it returns a list.
	function string
	expands  bool
}

// buildFile writes a constructor for each operation, and the setters of its view.
func (g *generator) buildFile() *source {
	s := new(source)
	if g.readOnly || len(g.ops) == 0 {
		return s
	}
	s.line("func draft(b *ir.Builder, loc ir.Location, k Kind) *ods.Draft { return ods.Begin(b, loc, %q, int(k)) }\n", g.name)
	for _, o := range g.ops {
		g.writeConstructor(s, o)
		writeSetters(s, o)
	}
	return s
}

// A constructor gathers the parts of a Build function.
type constructor struct {
	params []string
	body   source
	// types holds the code of the type of each field that has one.
	types map[string]string
}

// param declares a parameter for a field, and returns its name.
func (c *constructor) param(field, goType string) string {
	name := exported(field)
	name = strings.ToLower(name[:1]) + name[1:]
	if token.IsKeyword(name) || slices.Contains([]string{"b", "d", "loc", "ir", "ods", "draft"}, name) {
		name += "Arg"
	}
	c.params = append(c.params, ", "+name+" "+goType)
	return name
}

var operandForms = map[string]struct{ goType, add string }{
	"":         {"*ir.Value", "d.AddOperands(%s)"},
	"Optional": {"*ir.Value", "d.AddOptionalOperand(%s)"},
	"Variadic": {"[]*ir.Value", "d.AddOperands(%s...)"},
	"Nested":   {"[][]*ir.Value", "d.AddNestedOperands(%s)"},
}

func (g *generator) writeConstructor(s *source, o *op) {
	c := &constructor{types: map[string]string{}}
	for _, f := range o.arguments {
		if f.kind == "Operand" {
			gr := o.operands[f.index]
			form := operandForms[gr.arity]
			name := c.param(cmp.Or(gr.name, fmt.Sprint("operand", f.index)), form.goType)
			c.body.line(form.add, name)
			if gr.arity == "" {
				c.types[gr.name] = name + ".Type()"
			}
		} else if a := o.attrs[f.index]; !a.optional && a.build == "" && !o.derives(a) {
			c.body.line("d.SetSlot(%d, %s)", f.index, a.store(c.param(a.name, a.class.goType), "d.Info", f.index))
			c.types[a.name] = fmt.Sprintf("ods.TypeOf(d.Slot(%d))", f.index)
		}
	}
	for i, arg := range o.def.dag("successors") {
		name := cmp.Or(arg.name, fmt.Sprint("successor", i))
		if arg.def.isA("VariadicSuccessor") {
			name = c.param(name, "[]*ir.Block") + "..."
		} else {
			name = c.param(name, "*ir.Block")
		}
		c.body.line("d.Successors = append(d.Successors, %s)", name)
	}
	regions := o.def.dag("regions")
	if last := len(regions) - 1; last >= 0 && regions[last].def.isA("VariadicRegion") {
		c.body.line("d.AddRegions(%s%s)", when(last > 0, fmt.Sprint(last, "+")), c.param("num_"+regions[last].name, "int"))
	}
	arguments := c.params
	c.params = nil
	g.addResults(c, o, len(regions) > 0)
	s.line("// Build%s makes the operation %s%s.", o.stem, o.name, when(len(regions) > 0, ", with empty regions"))
	s.line("func Build%s(b *ir.Builder, loc ir.Location%s) %[1]sOp {", o.stem, strings.Join(append(c.params, arguments...), ""))
	s.line("d := draft(b, loc, Kind%s)\n%sreturn %[1]sOp{d.Create()}\n}\n", o.stem, &c.body)
}

// addResults adds the result types: inferred where the definition allows, and parameters otherwise.
func (g *generator) addResults(c *constructor, o *op, hasRegions bool) {
	inferred := make([]string, len(o.results))
	for i, r := range o.results {
		inferred[i] = g.inferResult(c, o, r)
	}
	// A hook may look into the regions, which are still empty.
	if slices.Contains(inferred, "") && slices.Contains(o.needs, "InferResultTypesHook") && !hasRegions {
		return
	}
	for i, r := range o.results {
		name := cmp.Or(r.name, "result"+when(i > 0, fmt.Sprint(i)))
		switch code := g.inferResult(c, o, r); {
		case code != "":
			c.body.line("d.AddResults(%s)", code)
		case r.arity == "":
			c.types[r.name] = c.param(o.unusedName(name+"_type"), "ir.Type")
			c.body.line("d.AddResults(%s)", c.types[r.name])
		case r.arity == "Optional":
			c.body.line("d.AddOptionalResult(%s)", c.param(o.unusedName(name+"_type"), "ir.Type"))
		default:
			c.body.line("d.AddResults(%s...)", c.param(o.unusedName(strings.TrimSuffix(name, "s")+"_types"), "[]ir.Type"))
		}
	}
}

// unusedName returns name, or a variant if an attribute has it.
func (o *op) unusedName(name string) string {
	return when(slices.ContainsFunc(o.attrs, func(a *attr) bool { return exported(a.name) == exported(name) }), "own_") + name
}

// inferResult returns the code of the types of a result group, or "" if they do not follow from the fields so far.
func (g *generator) inferResult(c *constructor, o *op, r *group) string {
	for _, source := range o.typeSources {
		from := c.types[source.from]
		switch {
		case source.to != r.name || from == "" || source.expands != (r.arity == "Variadic") || r.arity == "Optional":
		case source.function == "":
			return from
		default:
			return source.function + "(" + from + ")" + when(source.expands, "...")
		}
	}
	if r.arity != "" {
		return ""
	}
	if o.has("SameOperandsAndResultType") {
		for _, gr := range slices.Concat(o.operands, o.results) {
			if t := c.types[gr.name]; t != "" {
				return t
			}
		}
	}
	if build := g.typeBuilder(r.def); build != "" {
		return build + "(b.Context())"
	}
	return ""
}

// derives reports whether an attribute holds the sizes of groups, and so follows from the operands or results.
func (o *op) derives(a *attr) bool {
	return strings.HasSuffix(a.name, "SegmentSizes") ||
		slices.ContainsFunc(o.operands, func(g *group) bool { return g.def.text("segmentAttrName") == a.name })
}

// store returns the code that turns value, of the type that the accessor returns, into the attribute for a slot.
func (a *attr) store(value, info string, slot int) string {
	switch class, context := a.class, info+".Context()"; {
	case strings.Contains(class.read, "ir.EnumValue"):
		return fmt.Sprintf("ods.EnumFor(%s, %d, uint64(%s))", info, slot, value)
	case class.kind == "RecordKind" && class.read != "":
		return "ods.OrNil(" + value + ".RecordAttr)"
	case class.kind == "UnitAttrKind":
		return fmt.Sprintf("ods.UnitIf(%s, %s)", context, value)
	case class.goType == "bool":
		return context + ".Bool(" + value + ")"
	case class.goType == "int64":
		return fmt.Sprintf("ods.IntFor(%s, %d, %s)", info, slot, value)
	case class.goType == "string":
		return context + ".Str(" + value + ")"
	case class.goType == "[]ir.Attribute":
		return context + ".Array(" + value + "...)"
	case class.goType == "ir.Type":
		return "ir.NewTypeAttr(" + value + ")"
	case strings.HasPrefix(class.goType, "*"):
		return "ods.OrNil(" + value + ")"
	}
	return value
}

func writeSetters(s *source, o *op) {
	write := func(name, doc, goType, code string) {
		s.line("// Set%s changes the %s.\nfunc (o %sOp) Set%[1]s(v %[4]s) { %s }\n", exported(name), doc, o.stem, goType, code)
	}
	for i, gr := range o.operands {
		code := fmt.Sprintf("ods.SetOperands(o.Operation, %d, v%s)", i, when(gr.arity == "Variadic", "..."))
		switch {
		case gr.name == "":
			continue
		case gr.arity == "Nested":
			code = fmt.Sprintf("ods.SetNestedOperands(o.Operation, %d, v)", i)
		case !slices.ContainsFunc(o.operands[:i+1], func(g *group) bool { return g.arity != "" }):
			code = fmt.Sprintf("o.Operation.SetOperand(%d, v)", i)
		}
		write(gr.name, "operand "+gr.name+when(gr.arity == "Optional", "; nil removes it"), operandForms[gr.arity].goType, code)
	}
	for i, a := range o.attrs {
		if !o.derives(a) {
			code := fmt.Sprintf("o.Operation.SetSlot(%d, %s)", i, a.store("v", "o.Operation.Info()", i))
			write(a.name, "attribute "+a.name, a.class.goType, code)
		}
	}
}
