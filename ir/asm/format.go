package asm

import (
	"errors"
	"fmt"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/wellformed"
)

// An opFormat is an operation's declarative format, compiled. One list of elements serves parsing and printing.
type opFormat struct {
	def      *ir.OpDef
	elements []element
	err      error

	// spelled marks the slots that the attribute dictionary leaves out.
	spelled []bool
	// hasPropDict says that the other inherent attributes stand in prop-dict.
	hasPropDict bool
	// These say that the format has "operands", "type(operands)" or "type(results)", which cover all groups at once.
	allOperands, allOperandTypes, allResultTypes bool
	inferences                                   []inference
	// inferResults says that the InferResultTypes hook gives the result types.
	inferResults bool
	// hasDirectives says that the format has a custom element.
	hasDirectives bool
}

type elementKind uint8

const (
	literalElement elementKind = iota
	spacingElement
	newlineElement
	attrElement
	operandElement
	typeElement
	functionalTypeElement
	regionElement
	successorElement
	attrDictElement
	propDictElement
	customElement
	groupElement
	clausesElement // oilist
)

// all is the index of an element that covers every operand, result, region or successor.
const all = -1

type element struct {
	kind elementKind
	// index is the slot of an attribute, or the number of an operand group, result group, region or successor.
	index int
	// field is where the operands or types are kept while parsing.
	field int
	arity ir.Arity
	// space says whether a space is printed first. That of a literal is in its printed text.
	space bool
	// result says that a typeElement is about results.
	result bool
	// qualified keeps the dialect prefix; ref marks an argument that is only read; keyword marks attr-dict-with-keyword.
	qualified, ref, keyword bool
	// implied marks a unit attribute that has no text: the group or clause around it stands for it.
	implied bool

	token         Token
	text, printed string
	// constraint is set where a type is written without its prefix.
	constraint *ir.TypeConstraint
	directive  *Directive
	// children holds the arguments of a directive, the elements of a group, or the clauses of an oilist, which are groups.
	children  []element
	otherwise []element
	anchor    *element
	// inverted says that the anchor is in the group's second branch.
	inverted bool
}

var formatKey ir.Extension[*opFormat]

// compiledFormat returns the format of an operation, or why it has none that can be used.
func compiledFormat(info *ir.OpInfo) (*opFormat, error) {
	f := formatKey.Get(&info.Extensions)
	if f == nil {
		f = compileFormat(info)
		formatKey.Set(&info.Extensions, f)
	}
	if f.err != nil {
		return nil, f.err
	}
	return f, nil
}

// formatOf returns the format of an operation, or nil if it has none that can be used.
func formatOf(info *ir.OpInfo) *opFormat {
	f, _ := compiledFormat(info)
	return f
}

// MissingHooks returns the hooks that an operation's definition counts on and its dialect has not attached. A format that
// cannot be compiled, as for want of a directive, counts as missing syntax. It is for a dialect's tests.
func MissingHooks(info *ir.OpInfo) ir.Hooks {
	needs, syntax := info.Def.Needs, opSyntax(info)
	if info.Def.Format != "" {
		needs |= ir.SyntaxHook
	}
	for hook, present := range map[ir.Hooks]bool{
		ir.VerifyHook:            info.Verify != nil,
		ir.VerifyRegionsHook:     info.VerifyRegions != nil,
		ir.VerifySymbolUsesHook:  info.VerifySymbolUses != nil,
		ir.SuccessorOperandsHook: info.SuccessorOperands != nil,
		ir.InferResultTypesHook:  info.InferResultTypes != nil,
		ir.SyntaxHook:            syntax.Parse != nil && syntax.Print != nil || formatOf(info) != nil,
	} {
		if present {
			needs &^= hook
		}
	}
	return needs
}

// A formatCompiler gives the names in a format their meaning. It keeps its first error in the format.
type formatCompiler struct {
	*opFormat
	info   *ir.OpInfo
	spacer spacer
	typed  []bool // by field: whether the format spells the types
}

func compileFormat(info *ir.OpInfo) *opFormat {
	def := info.Def
	if def.Format == "" {
		return &opFormat{err: errors.New("it has no custom assembly form")}
	}
	nodes, err := scanFormat(def.Format)
	c := formatCompiler{opFormat: &opFormat{def: def, err: err}, info: info, spacer: spacer{wantsSpace: true}}
	c.spelled, c.typed = make([]bool, len(def.Attrs)), make([]bool, c.numFields())
	for slot := range def.Attrs {
		c.spelled[slot] = wellformed.IsSegmentSizes(def, slot)
	}
	c.elements = c.sequence(nodes)
	c.planInference()
	return c.opFormat
}

// The fields of a parse are the operand groups, the result groups, all operands and all results, in that order.

func (f *opFormat) resultField(i int) int { return len(f.def.Operands) + i }
func (f *opFormat) allOperandsField() int { return f.resultField(len(f.def.Results)) }
func (f *opFormat) allResultsField() int  { return f.allOperandsField() + 1 }
func (f *opFormat) numFields() int        { return f.allResultsField() + 1 }

func (c *formatCompiler) failf(format string, args ...any) {
	if c.err == nil {
		c.err = fmt.Errorf("its format "+format, args...)
	}
}

func (c *formatCompiler) sequence(nodes []formatNode) []element {
	elements := make([]element, len(nodes))
	for i := range nodes {
		elements[i] = c.spaced(&nodes[i])
	}
	return elements
}

// spaced compiles a node that stands on its own, and settles the space before it.
func (c *formatCompiler) spaced(n *formatNode) element {
	switch {
	case n.kind == literalNode && n.text == `\n`:
		return element{kind: newlineElement}
	case n.isSpacing():
		return element{kind: spacingElement, printed: c.spacer.literal(n.text)}
	case n.kind == literalNode:
		return element{kind: literalElement, token: literalToken(n.text), text: n.text, printed: c.spacer.literal(n.text)}
	case n.kind == groupNode:
		return c.group(n)
	case n.kind == directiveNode && n.text == "oilist":
		return c.clauses(n)
	}
	e := c.element(n)
	if e.kind == attrDictElement || e.kind == propDictElement {
		c.spacer.afterPunctuation = false
	} else {
		e.space = c.spacer.variable()
	}
	return e
}

func (c *formatCompiler) unitAttr(n *formatNode) (element, bool) {
	if slot := c.def.Slot(n.text); n.kind == variableNode && slot >= 0 {
		if constraint := c.def.Attrs[slot].Constraint; constraint != nil && constraint.Kind == ir.UnitAttrKind {
			c.spelled[slot] = true
			return element{kind: attrElement, index: slot, implied: true}, true
		}
	}
	return element{}, false
}

func (c *formatCompiler) group(n *formatNode) element {
	g := element{kind: groupElement}
	branch := func(nodes []formatNode, second bool) []element {
		elements := make([]element, len(nodes))
		for i := range nodes {
			if unit, ok := c.unitAttr(&nodes[i]); ok && nodes[i].anchor && (i > 0 || second) {
				elements[i] = unit
			} else {
				elements[i] = c.spaced(&nodes[i])
			}
			if hasAnchor(&nodes[i]) && nodes[i].kind != groupNode {
				g.anchor, g.inverted = &elements[i], second
			}
		}
		return elements
	}
	g.children, g.otherwise = branch(n.then, false), branch(n.otherwise, true)
	if g.index = slices.IndexFunc(g.children, func(e element) bool {
		return e.kind != spacingElement && e.kind != newlineElement
	}); g.index < 0 || g.anchor == nil {
		c.failf("has an optional group without an anchor")
	}
	return g
}

func hasAnchor(n *formatNode) bool {
	return n.anchor || slices.ContainsFunc(n.args, func(arg []formatNode) bool { return hasAnchor(&arg[0]) })
}

func (c *formatCompiler) clauses(n *formatNode) element {
	list := element{kind: clausesElement}
	for _, nodes := range n.args {
		clause := element{kind: groupElement, children: c.sequence(nodes[:1])}
		if unit, ok := c.unitAttr(&nodes[len(nodes)-1]); ok && len(nodes) == 2 {
			clause.children = append(clause.children, unit)
		} else {
			clause.children = append(clause.children, c.sequence(nodes[1:])...)
		}
		list.children = append(list.children, clause)
	}
	return list
}

// element compiles a variable or a directive.
func (c *formatCompiler) element(n *formatNode) element {
	if n.kind == variableNode {
		return c.variable(n.text)
	}
	switch arity := len(n.args); {
	case n.kind != directiveNode:
	case n.text == "attr-dict" || n.text == "attr-dict-with-keyword":
		return element{kind: attrDictElement, keyword: n.text != "attr-dict"}
	case n.text == "prop-dict":
		c.hasPropDict = true
		return element{kind: propDictElement}
	case n.text == "operands":
		c.allOperands = true
		return element{kind: operandElement, index: all, field: c.allOperandsField(), arity: ir.Variadic}
	case n.text == "regions":
		return element{kind: regionElement, arity: ir.Variadic}
	case n.text == "successors":
		return element{kind: successorElement, arity: ir.Variadic}
	case n.text == "type" && arity == 1:
		return c.typesOf(&n.args[0][0])
	case n.text == "functional-type" && arity == 2:
		return element{kind: functionalTypeElement, children: []element{c.typesOf(&n.args[0][0]), c.typesOf(&n.args[1][0])}}
	case (n.text == "qualified" || n.text == "ref") && arity == 1:
		e := c.element(&n.args[0][0])
		e.qualified, e.ref, e.constraint = true, n.text == "ref", nil
		return e
	case n.text == "custom":
		return c.custom(n)
	}
	c.failf("has an unsupported element %q", n.text)
	return element{}
}

func (c *formatCompiler) custom(n *formatNode) element {
	c.hasDirectives = true
	e := element{kind: customElement, directive: dialectSyntax(c.info.Dialect()).directive(n.custom)}
	if e.directive == nil {
		c.failf("needs the directive %s", n.custom)
	}
	for _, arg := range n.args {
		if arg[0].kind == stringNode {
			e.children = append(e.children, element{kind: literalElement, text: arg[0].text, ref: true})
		} else {
			e.children = append(e.children, c.element(&arg[0]))
		}
	}
	return e
}

func groupNamed(groups []ir.ValueDef, name string) int {
	return slices.IndexFunc(groups, func(g ir.ValueDef) bool { return g.Name == name })
}

func listArity(variadic bool) ir.Arity {
	if variadic {
		return ir.Variadic
	}
	return ir.Single
}

func (c *formatCompiler) variable(name string) element {
	def := c.def
	if slot := def.Slot(name); slot >= 0 {
		c.spelled[slot] = true
		return element{kind: attrElement, index: slot}
	}
	if i := groupNamed(def.Operands, name); i >= 0 {
		if def.Operands[i].Arity == ir.Nested {
			c.spelled[def.Operands[i].SizesSlot] = true
		}
		return element{kind: operandElement, index: i, field: i, arity: def.Operands[i].Arity}
	}
	if i := slices.IndexFunc(def.Regions, func(r ir.RegionDef) bool { return r.Name == name }); i >= 0 {
		return element{kind: regionElement, index: i, arity: listArity(def.Regions[i].Variadic)}
	}
	if i := slices.IndexFunc(def.Successors, func(s ir.SuccessorDef) bool { return s.Name == name }); i >= 0 {
		return element{kind: successorElement, index: i, arity: listArity(def.Successors[i].Variadic)}
	}
	c.failf("has an unknown variable $%s", name)
	return element{}
}

// typesOf compiles the argument of type(...).
func (c *formatCompiler) typesOf(n *formatNode) element {
	e := element{kind: typeElement, index: all, arity: ir.Variadic}
	var group *ir.ValueDef
	switch operand, result := groupNamed(c.def.Operands, n.text), groupNamed(c.def.Results, n.text); {
	case n.kind == directiveNode && n.text == "operands":
		e.field, c.allOperandTypes = c.allOperandsField(), true
	case n.kind == directiveNode && n.text == "results":
		e.field, e.result, c.allResultTypes = c.allResultsField(), true, true
	case operand >= 0:
		e.index, e.field, group = operand, operand, &c.def.Operands[operand]
	case result >= 0:
		e.index, e.field, e.result, group = result, c.resultField(result), true, &c.def.Results[result]
	default:
		c.failf("takes the type of %q", n.text)
	}
	if c.typed[e.field] = true; group != nil {
		if e.arity = group.Arity; e.arity == ir.Single && group.Type != nil && group.Type.Dialect != "" {
			e.constraint = group.Type
		}
	}
	return e
}
