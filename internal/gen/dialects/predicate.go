package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"
)

// condition returns the C++ text that a TableGen predicate stands for.
func condition(pred *record) string {
	if pred.isA("CPred") {
		return "(" + pred.text("predExpr") + ")"
	}
	var parts []string
	for _, child := range pred.refs("children") {
		parts = append(parts, condition(child))
	}
	switch pred.ref("kind").name {
	case "PredCombinerAnd":
		return joinConditions(parts, " && ", "true")
	case "PredCombinerOr":
		return joinConditions(parts, " || ", "false")
	case "PredCombinerNot":
		return "(!" + parts[0] + ")"
	case "PredCombinerSubstLeaves":
		return strings.ReplaceAll(parts[0], pred.rawText("pattern"), pred.rawText("replacement"))
	default:
		return "(" + pred.text("prefix") + " " + parts[0] + pred.text("suffix") + ")"
	}
}

func joinConditions(parts []string, operator, identity string) string {
	if len(parts) == 0 {
		return identity
	}
	return "(" + strings.Join(parts, operator) + ")"
}

// A term is a translated expression. Every function that a term calls is total: where C++ would make an invalid cast, it
// yields nil or zero, and the condition is false.
type term struct {
	code string
	// class is the C++ class of the value, where that is known.
	class string
	// operator is the outermost binary operator of code, if any.
	operator string
}

// A scope gives the terms that names stand for.
type scope map[string]term

func (s scope) with(name string, t term) scope {
	inner := maps.Clone(s)
	inner[name] = t
	return inner
}

// translate returns the Go form of C++ text, which belongs to the record at.
func (g *generator) translate(at *record, cpp string, s scope) term {
	cpp = strings.ReplaceAll(cpp, "getProperties().", "$")
	for _, name := range slices.Sorted(maps.Keys(g.macros)) {
		cpp = strings.ReplaceAll(cpp, name, g.macros[name])
	}
	n, err := parseCpp(cpp)
	var t term
	if err == nil {
		tr := translator{generator: g}
		t, err = tr.term(n, s), tr.err
	}
	if err != nil {
		g.errorf(at, "cannot translate %s: %v", plain(cpp), err)
	}
	return t
}

type translator struct {
	*generator
	err error
}

func (tr *translator) refuse(format string, args ...any) term {
	if tr.err == nil {
		tr.err = fmt.Errorf(format, args...)
	}
	return term{}
}

func (tr *translator) term(n *node, s scope) term {
	switch n.kind {
	case numberNode:
		return term{code: n.text}
	case nameNode:
		return tr.named(n.text, s)
	case unaryNode:
		return term{code: n.text + operand(tr.term(n.args[0], s), n.text)}
	case binaryNode:
		return binary(n.text, tr.term(n.args[0], s), tr.term(n.args[1], s))
	case listNode:
		var codes []string
		for _, t := range tr.terms(n.args, s) {
			codes = append(codes, t.code)
		}
		return term{code: strings.Join(codes, ", ")}
	case callNode:
		return tr.call(n.args[0], n.args[1:], s)
	case lambdaNode:
		body := tr.term(n.args[0], s.with(n.text, term{code: n.text, class: n.classes[0]}))
		return term{code: fmt.Sprintf("func(%s ir.%s) bool { return %s }", n.text, n.classes[0], body.code)}
	}
	return tr.refuse("unknown field %s", n.text)
}

func (tr *translator) terms(nodes []*node, s scope) []term {
	terms := make([]term, len(nodes))
	for i, n := range nodes {
		terms[i] = tr.term(n, s)
	}
	return terms
}

func (tr *translator) named(name string, s scope) term {
	if t, ok := s[name]; ok {
		return t
	}
	if name == "true" || name == "false" {
		return term{code: name}
	}
	if c, ok := tr.enumCase(name); ok {
		return term{code: c.name}
	}
	return tr.refuse("unknown name %s", name)
}

// operand returns the code of t as an operand of an operator.
func operand(t term, operator string) string {
	logical := func(op string) bool { return op == "&&" || op == "||" }
	switch {
	case logical(operator) && t.class == "Attribute":
		return t.code + " != nil"
	case t.operator == "", logical(operator) && (t.operator == operator || !logical(t.operator)):
		return t.code
	}
	return "(" + t.code + ")"
}

func binary(operator string, x, y term) term {
	switch {
	case operator == "&&" && x.code == "true":
		return y
	case operator == "*" && x.class == "ElementCount":
		return term{code: x.code + ".times(" + y.code + ")"}
	case operator == "&&" && y.code == "true":
		return x
	}
	return term{code: operand(x, operator) + " " + operator + " " + operand(y, operator), operator: operator}
}

func (tr *translator) call(callee *node, argNodes []*node, s scope) term {
	args := tr.terms(argNodes, s)
	switch {
	case callee.kind == memberNode:
		name := callee.text
		if len(callee.classes) == 1 {
			name += "<" + baseName(callee.classes[0]) + ">"
		}
		return tr.method(name, append(tr.terms(callee.args, s), args...))
	case callee.kind == lambdaNode && len(args) == 1:
		return tr.term(callee.args[0], s.with(callee.text, args[0]))
	case callee.text == "cast" && len(args) == 1 && len(callee.classes) == 1:
		return term{code: args[0].code, class: callee.classes[0]}
	case callee.text == "isa" && len(args) == 1 && len(callee.classes) > 0:
		t := tr.isa(callee.classes[0], args[0])
		for _, class := range callee.classes[1:] {
			t = binary("||", t, tr.isa(class, args[0]))
		}
		return t
	case strings.HasSuffix(callee.text, "::get"):
		return tr.apply(args, strings.TrimSuffix(callee.text, "::get")+".get")
	}
	return tr.apply(args, callee.text)
}

func (tr *translator) method(name string, args []term) term {
	receiver := args[0]
	if name == "getType" && receiver.class == "Value" {
		return term{code: receiver.code} // a value's term is that of its type
	}
	if e := tr.enumOfClass(receiver.class); name == "getValue" && e != nil {
		return term{code: fmt.Sprintf("%s(ir.EnumValue(%s))", e.name, receiver.code)}
	}
	return tr.apply(args, baseName(receiver.class)+"."+name, "."+name)
}

// apply fills in the first of the named patterns that is known for this number of arguments.
func (tr *translator) apply(args []term, names ...string) term {
	for _, name := range names {
		key := fmt.Sprintf("%s/%d", baseName(name), len(args))
		for _, table := range []map[string]term{tr.calls, standardCalls} {
			if t, ok := table[key]; ok {
				for i, arg := range args {
					t.code = strings.ReplaceAll(t.code, fmt.Sprint("$", i), arg.code)
				}
				return t
			}
		}
	}
	return tr.refuse("unknown function %s", names[0])
}

func (tr *translator) isa(class string, x term) term {
	pattern, ok := tr.classTest(class)
	if !ok {
		return tr.refuse("unknown class %s", class)
	}
	return term{code: strings.ReplaceAll(pattern, "$0", x.code)}
}

// classTest returns the pattern of the test whether $0 is of a C++ class.
func (g *generator) classTest(class string) (string, bool) {
	name := baseName(class)
	if pattern, ok := g.classes[name]; ok {
		return pattern, true
	}
	if pattern, ok := standardClasses[class]; ok {
		return pattern, true
	}
	if goType, ok := builtinClasses[class]; ok {
		return "ir.Is[" + goType + "]($0)", true
	}
	if r := g.recordOfClass(class); r != nil {
		return fmt.Sprintf("ods.IsRecord($0, %s)", r.variable()), true
	}
	if e := g.enumOfClass(class); e != nil {
		return fmt.Sprintf("ods.IsEnum($0, &%s, %d)", e.variable(), e.width), true
	}
	if g.owns(class) && strings.HasSuffix(name, "Type") {
		return "ir.Is[*" + g.goName(name) + "]($0)", true
	}
	return "", false
}
