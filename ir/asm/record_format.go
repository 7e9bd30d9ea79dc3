package asm

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/goir-dev/goir/ir"
)

// A recordStep is a piece of a record's compiled format.
type recordStep struct {
	kind recordStepKind
	// text is what a literal prints, or the space that goes before anything else.
	text string
	// A literal is a token and, if that is BareIdent, a keyword.
	token   Token
	keyword string
	// params lists the parameters that the step covers. Those of a group are its anchor's.
	params []int
	// qualified keeps the prefix of a parameter that is itself a record.
	qualified bool
	directive *Directive
	// refs marks the arguments of a directive that it only looks at.
	refs            []bool
	then, otherwise []recordStep
	// inverted marks a group whose anchor is in otherwise.
	inverted bool
}

type recordStepKind uint8

const (
	recordSpacing recordStepKind = iota
	recordLiteral
	recordParams // a variable, or the params directive
	recordStruct
	recordCustom
	recordGroup
)

// A recordName picks a record among those of its dialect.
type recordName struct {
	mnemonic string
	isType   bool
}

// A recordFormat is a record's definition with its format, which is compiled on first use.
type recordFormat struct {
	def    *ir.RecordDef
	syntax *DialectSyntax
	once   sync.Once
	steps  []recordStep
	err    error
}

var recordFormatsKey ir.Extension[map[recordName]*recordFormat]

// findRecordFormat returns the format of one of a dialect's records, or nil.
func findRecordFormat(d *ir.DialectInfo, name recordName) *recordFormat {
	formats := recordFormatsKey.Get(&d.Extensions)
	if formats == nil {
		formats = make(map[recordName]*recordFormat, len(d.Def.Attrs)+len(d.Def.Types))
		for i, def := range slices.Concat(d.Def.Attrs, d.Def.Types) {
			formats[recordName{def.Mnemonic, i >= len(d.Def.Attrs)}] = &recordFormat{def: def, syntax: dialectSyntax(d)}
		}
		recordFormatsKey.Set(&d.Extensions, formats)
	}
	f := formats[name]
	if f != nil {
		f.once.Do(f.compile)
	}
	return f
}

func (f *recordFormat) compile() {
	nodes, err := scanFormat(f.def.Format)
	c := recordCompiler{format: f, spacer: spacer{wantsSpace: true}, err: err}
	if f.steps = c.sequence(nodes); len(nodes) == 0 && len(f.def.Params) > 0 {
		c.fail("it has neither a format nor a hook")
	}
	if c.err != nil {
		f.err = fmt.Errorf("cannot use the syntax of '%s.%s': %w", f.def.Dialect, f.def.Mnemonic, c.err)
	}
}

type recordCompiler struct {
	format *recordFormat
	spacer spacer
	err    error
}

func (c *recordCompiler) fail(reason string) {
	if c.err == nil {
		c.err = errors.New(reason)
	}
}

func (c *recordCompiler) sequence(nodes []formatNode) []recordStep {
	steps := make([]recordStep, len(nodes))
	for i := range nodes {
		steps[i] = c.step(&nodes[i])
	}
	return steps
}

func (c *recordCompiler) space() string {
	if c.spacer.variable() {
		return " "
	}
	return ""
}

func (c *recordCompiler) step(n *formatNode) recordStep {
	switch {
	case n.isSpacing() && n.text == `\n`:
		c.spacer.literal(" ")
		return recordStep{kind: recordSpacing, text: "\n"}
	case n.isSpacing():
		return recordStep{kind: recordSpacing, text: c.spacer.literal(n.text)}
	case n.kind == literalNode:
		return recordStep{kind: recordLiteral, text: c.spacer.literal(n.text), token: literalToken(n.text), keyword: n.text}
	case n.kind == groupNode:
		return c.group(n)
	case n.kind == variableNode || n.text == "qualified":
		return recordStep{kind: recordParams, text: c.space(), params: c.params(n), qualified: n.kind != variableNode}
	case n.text == "custom":
		return c.custom(n)
	}
	c.space() // The lists never start with a space, but they do count as something printed.
	if n.text == "struct" {
		return recordStep{kind: recordStruct, params: c.params(n)}
	}
	return recordStep{kind: recordParams, params: c.params(n)}
}

// params returns the parameters that a node names.
func (c *recordCompiler) params(n *formatNode) (indices []int) {
	if n.kind == variableNode || n.text == "params" {
		for i, param := range c.format.def.Params {
			if n.kind != variableNode || param.Name == n.text {
				indices = append(indices, i)
			}
		}
	}
	for _, arg := range n.args {
		if arg[0].kind == directiveNode && arg[0].text == "custom" {
			c.fail("a custom directive inside another directive is not supported")
		}
		indices = append(indices, c.params(&arg[0])...)
	}
	if len(indices) == 0 && n.text != "params" && n.text != "struct" {
		c.fail("'" + n.text + "' names no parameter")
	}
	return indices
}

func (c *recordCompiler) custom(n *formatNode) recordStep {
	step := recordStep{kind: recordCustom, text: c.space(), params: c.params(n), directive: c.format.syntax.directive(n.custom)}
	for _, arg := range n.args {
		step.refs = append(step.refs, arg[0].kind == directiveNode && arg[0].text == "ref")
	}
	if step.directive == nil || len(step.refs) != len(step.params) {
		c.fail("custom<" + n.custom + "> needs a hook, and one parameter for each argument")
	}
	return step
}

func (c *recordCompiler) group(n *formatNode) recordStep {
	before := c.spacer
	step := recordStep{kind: recordGroup, then: c.sequence(n.then)}
	c.spacer = before
	step.otherwise = c.sequence(n.otherwise)

	isAnchor := func(n formatNode) bool { return n.anchor }
	branch, at := step.then, slices.IndexFunc(n.then, isAnchor)
	if at < 0 {
		branch, at, step.inverted = step.otherwise, slices.IndexFunc(n.otherwise, isAnchor), true
	}
	if at < 0 || !slices.ContainsFunc(step.then, func(s recordStep) bool { return s.kind != recordSpacing }) {
		c.fail("an optional group needs an anchor and something to read")
		return step
	}
	for i, param := range branch[at].params {
		if branch[at].kind != recordCustom || !branch[at].refs[i] {
			step.params = append(step.params, param)
		}
	}
	return step
}
