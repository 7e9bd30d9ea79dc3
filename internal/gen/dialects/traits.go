package main

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
)

// An opCheck is an ir.OpPredicate.
type opCheck struct{ summary, function string }

func (c opCheck) String() string {
	return fmt.Sprintf("{Summary: %q, Holds: %s}", c.summary, c.function)
}

func (g *generator) readTraits(o *op, traits []*record) {
	for _, t := range traits {
		switch {
		case t.isA("TraitList"):
			g.readTraits(o, t.refs("traits"))
		case t.isA("AllTypesMatch"):
			g.readAllTypesMatch(o, t)
		case t.isA("TypesMatchWith"):
			g.readTypesMatchWith(o, t)
		case t.isA("PredTrait") && g.byHand[t.text("summary")] != "":
			o.checks = append(o.checks, opCheck{t.text("summary"), g.byHand[t.text("summary")]})
		case t.isA("PredTrait"):
			code := g.translate(o.def, condition(t.ref("predicate")), o.scope()).code
			o.checks = append(o.checks, opCheck{t.text("summary"), g.shareFunc("checkOp", "(op *ir.Operation) bool { return %s }", code)})
		default:
			g.readTraits(o, t.refs("baseInterfaces"))
			g.readNativeTrait(o, t)
		}
	}
}

// readInferredTensor makes a result that is inferred from the first operand have exactly its type. The trait alone would
// let tensors differ in which sizes they know.
func (g *generator) readInferredTensor(o *op) {
	inferred := o.has("SameOperandsAndResultType") && len(o.results) == 1 && o.results[0].arity == ""
	if inferred && strings.Contains(condition(o.results[0].def.ref("predicate")), "ValueSemantics") {
		check := g.shareFunc("checkOp", "(op *ir.Operation) bool { return op.Result(0).Type() == op.Operand(0).Type() }")
		o.checks = append(o.checks, opCheck{"the result has the type of the first operand", check})
	}
}

// scope returns what the names in a predicate on the operation stand for.
func (o *op) scope() scope {
	s := scope{"$_op": {code: "op"}}
	for kind, groups := range map[string][]*group{"Operand": o.operands, "Result": o.results} {
		for i, g := range groups {
			if g.arity == "" {
				s["$"+g.name] = term{code: fmt.Sprintf("%s.Type()", groupAccess("op", kind, groups, i)), class: "Value"}
			}
		}
	}
	for i, a := range o.attrs {
		s["$"+a.name] = term{code: fmt.Sprintf("op.Slot(%d)", i)}
	}
	return s
}

var traitName = regexp.MustCompile(`^(?:.*?::)??(\w+)(?:<(.*)>::Impl|::Trait)?$`)

func (g *generator) readNativeTrait(o *op, t *record) {
	m := traitName.FindStringSubmatch(t.text("trait"))
	if m == nil {
		g.errorf(o.def, "unknown trait %s", t.name)
		return
	}
	name := m[1]
	if t.isA("MemoryEffects") && len(t.list("effects")) == 0 {
		o.traits = append(o.traits, "NoMemoryEffect")
	}
	if t.isA("MemoryEffects") {
		for _, effect := range t.refs("effects") {
			o.effects = append(o.effects, effectDef(effect))
		}
	}
	if o.has(name) {
		return
	}
	o.traitNames = append(o.traitNames, name)
	switch {
	case nativeTraits[name] != "":
		o.traits = append(o.traits, nativeTraits[name])
	case hookTraits[name] != "":
		o.needs = append(o.needs, hookTraits[name])
	case name == "HasParent":
		for class := range strings.SplitSeq(m[2], ", ") {
			o.parents = append(o.parents, g.opNamed(o.def, class))
		}
	case name == "SingleBlockImplicitTerminator":
		o.implicitTerminator = g.opNamed(o.def, m[2])
	case name == "AttrSizedOperandSegments", name == "AttrSizedResultSegments":
	case !slices.Contains(inertTraits, name) && !slices.Contains(g.inertTraits, name):
		g.errorf(o.def, "unknown trait %s", name)
	}
}

func effectDef(effect *record) (l literal) {
	l.set("Kind", "ir."+baseName(effect.text("effect"))+"Effect")
	return l
}

// readFieldEffects reads the effects that are written on single arguments and results.
func (g *generator) readFieldEffects(o *op) {
	read := func(arg argument, on field) {
		for _, decorator := range arg.decorators {
			if !decorator.isA("MemoryEffect") {
				g.errorf(o.def, "unknown decorator %s", decorator.name)
				continue
			}
			l := effectDef(decorator)
			l.set("Targeted", true)
			l.set("On", "ir.Field"+on.String())
			o.effects = append(o.effects, l)
		}
	}
	for i, arg := range o.def.dag("arguments") {
		read(arg, o.arguments[i])
	}
	for i, result := range o.def.dag("results") {
		read(result, field{"Result", i})
	}
}

// opNamed returns the name in the IR of the dialect's operation that is a C++ class.
func (g *generator) opNamed(at *record, class string) string {
	for _, o := range g.ops {
		if className(o.def) == baseName(class) {
			return o.name
		}
	}
	g.errorf(at, "unknown operation %s", class)
	return ""
}

func (g *generator) relation(o *op, t *record, from, to string) literal {
	var l literal
	l.setText("Summary", t.text("summary"))
	for _, end := range [][2]string{{"From", from}, {"To", to}} {
		f, ok := o.field(end[1])
		if !ok {
			g.errorf(o.def, "a trait names the unknown field %s", end[1])
		}
		l.set(end[0], "ir.Field"+f.String())
	}
	return l
}

// readAllTypesMatch relates each field to each other, so that a format may spell any one of them.
func (g *generator) readAllTypesMatch(o *op, t *record) {
	names := t.texts("values")
	for i, from := range names {
		for j, to := range names {
			if i != j {
				l := g.relation(o, t, from, to)
				l.set("Implied", i != 0)
				o.typeSources = append(o.typeSources, typeSource{from: from, to: to})
				o.relations = append(o.relations, l)
			}
		}
	}
}

func (g *generator) readTypesMatchWith(o *op, t *record) {
	l := g.relation(o, t, t.text("lhs"), t.text("rhs"))
	source := typeSource{from: t.text("lhs"), to: t.text("rhs")}
	var to term
	if function := g.byHand[t.text("summary")]; function != "" {
		to.code = function + "(t)"
	} else {
		to = g.translate(o.def, t.text("transformer"), scope{"$_self": {code: "t"}})
	}
	switch {
	case to.class == "TypeRange":
		source.function, source.expands = g.shareFunc("expandType", "(t ir.Type) []ir.Type { return %s }", to.code), true
		l.set("Expand", source.function)
	case to.code != "t":
		source.function = g.shareFunc("mapType", "(t ir.Type) ir.Type { return %s }", to.code)
		l.set("Transform", source.function)
	}
	o.relations, o.typeSources = append(o.relations, l), append(o.typeSources, source)
}
