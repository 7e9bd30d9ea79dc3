package main

import (
	"fmt"
	"regexp"
	"slices"
)

// A node is a C++ expression, of the small subset that TableGen's predicates are written in.
type node struct {
	kind nodeKind
	// text is the name, literal, operator or member; for a lambda it is the parameter.
	text string
	// classes holds a name's template arguments.
	classes []string
	// args holds the operands. The receiver of a member, and the callee of a call, come first.
	args []*node
}

type nodeKind uint8

const (
	nameNode nodeKind = iota
	numberNode
	unaryNode
	binaryNode
	callNode
	memberNode
	listNode
	lambdaNode
)

var cppToken = regexp.MustCompile(`(::)?[$\w]+(::\w+)*|&&|\|\||[<>=!]=|->|\S`)

// templates lists the names that take template arguments, after which "<" is no comparison.
var templates = []string{"isa", "cast", "getType", "hasTrait"}

// binaryOperators lists the operators from the loosest to the tightest.
var binaryOperators = [][]string{{"||"}, {"&&"}, {"|"}, {"==", "!="}, {"<", "<=", ">", ">="}, {"+", "-"}, {"*"}}

type cppParser struct {
	tokens []string
	err    error
}

// parseCpp parses an expression.
func parseCpp(text string) (*node, error) {
	p := cppParser{tokens: cppToken.FindAllString(plain(text), -1)}
	n := p.binary(0)
	if len(p.tokens) > 0 {
		p.fail("the end")
	}
	return n, p.err
}

func (p *cppParser) fail(want string) {
	if p.err == nil {
		p.err = fmt.Errorf("expected %s, found %q", want, p.peek())
	}
	p.tokens = nil
}

func (p *cppParser) peek() string {
	if len(p.tokens) == 0 {
		return ""
	}
	return p.tokens[0]
}

func (p *cppParser) next() string {
	token := p.peek()
	if token == "" {
		p.fail("more")
		return ""
	}
	p.tokens = p.tokens[1:]
	return token
}

func (p *cppParser) accept(token string) bool { return p.peek() == token && p.next() != "" }

func (p *cppParser) expect(tokens ...string) {
	for _, token := range tokens {
		if !p.accept(token) {
			p.fail(token)
		}
	}
}

// until calls item for each member of a list with commas, and takes the closing token.
func (p *cppParser) until(closing string, item func()) {
	for p.err == nil && !p.accept(closing) {
		if item(); p.peek() != closing {
			p.expect(",")
		}
	}
}

func (p *cppParser) binary(level int) *node {
	if level == len(binaryOperators) {
		return p.unary()
	}
	n := p.binary(level + 1)
	for slices.Contains(binaryOperators[level], p.peek()) {
		operator := p.next()
		n = &node{kind: binaryNode, text: operator, args: []*node{n, p.binary(level + 1)}}
	}
	return n
}

func (p *cppParser) unary() *node {
	if operator := p.peek(); p.accept("!") || p.accept("-") {
		return &node{kind: unaryNode, text: operator, args: []*node{p.unary()}}
	}
	n := p.primary()
	for {
		switch {
		case p.accept("("):
			n = p.arguments(&node{kind: callNode, args: []*node{n}}, ")")
		case p.accept(".") || p.accept("->"):
			member := p.name()
			member.kind, member.args = memberNode, []*node{n}
			n = member
		default:
			return n
		}
	}
}

func (p *cppParser) arguments(n *node, closing string) *node {
	p.until(closing, func() { n.args = append(n.args, p.binary(0)) })
	return n
}

func (p *cppParser) primary() *node {
	switch token := p.peek(); {
	case p.accept("("):
		n := p.binary(0)
		p.expect(")")
		return n
	case p.accept("{"):
		return p.arguments(&node{kind: listNode}, "}")
	case p.accept("["):
		return p.lambda()
	case token != "" && '0' <= token[0] && token[0] <= '9':
		return &node{kind: numberNode, text: p.next()}
	}
	return p.name()
}

func (p *cppParser) name() *node {
	n := &node{text: p.next()}
	if slices.Contains(templates, n.text) && p.accept("<") {
		p.until(">", func() { n.classes = append(n.classes, p.next()) })
	}
	return n
}

// lambda parses the rest of "[&](Class name) { return expression; }".
func (p *cppParser) lambda() *node {
	p.accept("&")
	p.expect("]", "(")
	n := &node{kind: lambdaNode, classes: []string{p.next()}}
	n.text = p.next()
	p.expect(")", "{", "return")
	n.args = []*node{p.binary(0)}
	p.expect(";", "}")
	return n
}
