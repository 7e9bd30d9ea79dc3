package main

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
)

// An op is an operation's definition.
type op struct {
	def *record
	// name is the full name in the IR, and stem the Go name without "Op".
	name, stem        string
	operands, results []*group
	attrs             []*attr
	// arguments lists operands and attributes in the order of their declaration.
	arguments []field

	// traitNames holds the C++ names of its traits and interfaces; the other fields are what they come to.
	traitNames         []string
	traits, needs      []string
	parents            []string
	implicitTerminator string
	relations          []literal
	typeSources        []typeSource
	checks             []opCheck
	effects            []literal
}

// A group is a group of operands or results.
type group struct {
	name string
	// arity is the ir.Arity, or "" for a single value.
	arity string
	def   *record
}

// A field is an ir.Field.
type field struct {
	kind  string
	index int
}

func (f field) String() string { return fmt.Sprintf("{Kind: ir.%sField, Index: %d}", f.kind, f.index) }

// field finds an operand group, a result group or an attribute.
func (o *op) field(name string) (field, bool) {
	named := func(g *group) bool { return g.name == name }
	if i := slices.IndexFunc(o.operands, named); i >= 0 {
		return field{"Operand", i}, true
	}
	if i := slices.IndexFunc(o.results, named); i >= 0 {
		return field{"Result", i}, true
	}
	i := o.slot(name)
	return field{"Attr", i}, i >= 0
}

func (o *op) slot(name string) int {
	return slices.IndexFunc(o.attrs, func(a *attr) bool { return a.name == name })
}

func (o *op) has(trait string) bool { return slices.Contains(o.traitNames, trait) }

func (g *generator) readOps() {
	for _, def := range g.db.instances("Op", "opName") {
		if g.defines(def, "opDialect") {
			g.ops = append(g.ops, g.readOp(def))
		}
	}
	for _, o := range g.ops {
		g.readTraits(o, o.def.refs("traits"))
		g.readFieldEffects(o)
		g.readInferredTensor(o)
		if o.has("AttrSizedOperandSegments") {
			o.attrs = append(o.attrs, g.segmentSizes("operandSegmentSizes", len(o.operands)))
		}
		if o.has("AttrSizedResultSegments") {
			o.attrs = append(o.attrs, g.segmentSizes("resultSegmentSizes", len(o.results)))
		}
	}
}

// className returns the C++ class of an operation.
func className(def *record) string { return def.name[strings.IndexByte(def.name, '_')+1:] }

func (g *generator) readOp(def *record) *op {
	o := &op{def: def, name: g.name + "." + def.text("opName"), stem: strings.TrimSuffix(g.goName(className(def)), "Op")}
	for _, arg := range def.dag("arguments") {
		switch {
		case arg.def.isA("TypeConstraint"):
			o.arguments = append(o.arguments, field{"Operand", len(o.operands)})
			o.operands = append(o.operands, readGroup(arg))
			continue
		case arg.def.isA("Property"):
			o.attrs = append(o.attrs, g.readProperty(arg.name, arg.def))
		default:
			o.attrs = append(o.attrs, g.readAttr(arg.name, arg.def))
		}
		o.arguments = append(o.arguments, field{"Attr", len(o.attrs) - 1})
	}
	for _, result := range def.dag("results") {
		o.results = append(o.results, readGroup(result))
	}
	for hook, wanted := range map[string]bool{
		"VerifyHook":        def.flag("hasVerifier"),
		"VerifyRegionsHook": def.flag("hasRegionVerifier"),
		"SyntaxHook":        def.flag("hasCustomAssemblyFormat") && def.text("assemblyFormat") == "",
	} {
		if wanted {
			o.needs = append(o.needs, hook)
		}
	}
	if strings.Contains(def.text("extraClassDeclaration"), "isOptionalSymbol") {
		o.traits = append(o.traits, "OptionalSymbol")
	}
	return o
}

func readGroup(arg argument) *group {
	g := &group{name: arg.name, def: arg.def}
	switch {
	case arg.def.isA("VariadicOfVariadic"):
		g.arity = "Nested"
	case arg.def.isA("Variadic"):
		g.arity = "Variadic"
	case arg.def.isA("Optional"):
		g.arity = "Optional"
	}
	return g
}

func (g *generator) dialectFile() *source {
	var depends, records, ops []string
	if g.name != "builtin" {
		for _, pkg := range append([]string{"builtin"}, g.depends...) {
			depends = append(depends, pkg+".Dialect")
		}
	}
	for _, r := range g.records {
		records = append(records, r.variable())
	}
	for _, o := range g.ops {
		ops = append(ops, "Kind"+o.stem+": "+g.opDef(o).String())
	}
	var l literal
	l.setText("Name", g.name)
	l.set("Depends", shortSliceOf("*ir.Dialect", depends))
	l.set("Setup", "setup")
	l.set("Attrs", sliceOf("*ir.RecordDef", records))
	l.set("Ops", sliceOf("ir.OpDef", ops))
	s := new(source)
	s.line("// Dialect is the %s dialect.\nvar Dialect = &ir.Dialect{\n%s,\n}", g.name, strings.Join(l, ",\n"))
	return s
}

var defaultDialect = regexp.MustCompile(`getDefaultDialect\(\) \{ return "(\w+)"`)

func (g *generator) opDef(o *op) literal {
	var l literal
	l.setText("Name", o.name)
	l.set("Operands", g.groupDefs(o, o.operands))
	l.set("Results", g.groupDefs(o, o.results))
	l.set("Attrs", g.shareSlice("attrDefs", sliceOf("ir.AttrDef", o.attrs)))
	l.set("Regions", shortSliceOf("ir.RegionDef", g.regionDefs(o)))
	l.set("Successors", shortSliceOf("ir.SuccessorDef", g.successorDefs(o)))
	l.set("Traits", setOf(o.traits))
	l.set("OperandSegments", o.slot("operandSegmentSizes")+1)
	l.set("ResultSegments", o.slot("resultSegmentSizes")+1)
	l.set("Parents", shortSliceOf("string", quoted(o.parents)))
	l.setText("ImplicitTerminator", o.implicitTerminator)
	l.set("Relations", g.shareSlice("relations", sliceOf("ir.TypeRelation", o.relations)))
	l.set("Predicates", g.shareSlice("predicates", sliceOf("ir.OpPredicate", o.checks)))
	l.set("Effects", g.shareSlice("effects", sliceOf("ir.EffectDef", o.effects)))
	l.setText("Format", o.def.text("assemblyFormat"))
	if m := defaultDialect.FindStringSubmatch(o.def.text("extraClassDeclaration")); m != nil {
		l.setText("DefaultDialect", m[1])
	}
	l.set("Needs", setOf(o.needs))
	return l
}

func quoted(texts []string) []string {
	codes := make([]string, len(texts))
	for i, text := range texts {
		codes[i] = strconv.Quote(text)
	}
	return codes
}

func (g *generator) shareSlice(stem, code string) string {
	if code == "" {
		return ""
	}
	return g.share(stem, code)
}

func (g *generator) groupDefs(o *op, groups []*group) string {
	defs := make([]literal, len(groups))
	for i, gr := range groups {
		defs[i].setText("Name", gr.name)
		defs[i].set("Arity", when(gr.arity != "", "ir."+gr.arity))
		if gr.arity == "Nested" {
			defs[i].set("SizesSlot", o.slot(gr.def.text("segmentAttrName")))
		}
		constraint := gr.def
		if gr.arity != "" {
			constraint = gr.def.ref("baseType")
		}
		defs[i].set("Type", g.typeConstraint(constraint))
	}
	return g.shareSlice("valueDefs", sliceOf("ir.ValueDef", defs))
}

var blockCount = regexp.MustCompile(`^\(+hasNItems(OrMore|OrLess)?\(\$_self, (\d+)\)+$`)

func (g *generator) regionDefs(o *op) (defs []string) {
	for _, region := range o.def.dag("regions") {
		var l literal
		l.setText("Name", region.name)
		l.set("Variadic", region.def.isA("VariadicRegion"))
		cond := plain(condition(region.def.ref("predicate")))
		if m := blockCount.FindStringSubmatch(cond); m != nil {
			l.set("MinBlocks", when(m[1] != "OrLess", m[2]))
			l.set("MaxBlocks", when(m[1] != "OrMore", m[2]))
		} else if strings.Trim(cond, "()") != "true" {
			g.errorf(o.def, "cannot translate the region constraint %s", cond)
		}
		defs = append(defs, l.String())
	}
	return defs
}

func (g *generator) successorDefs(o *op) (defs []string) {
	for _, successor := range o.def.dag("successors") {
		var l literal
		l.setText("Name", successor.name)
		l.set("Variadic", successor.def.isA("VariadicSuccessor"))
		if pred := successor.def.ref("predicate"); pred != nil {
			g.errorf(o.def, "cannot translate the successor constraint %s", condition(pred))
		}
		defs = append(defs, l.String())
	}
	return defs
}
