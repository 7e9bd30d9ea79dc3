package asm

import (
	"math"
	"slices"

	"github.com/goir-dev/goir/ir"
)

// An affineParser reads expressions over the identifiers that a map or a set has declared or, if refs is not nil, over values.
type affineParser struct {
	*Parser
	names map[string]*ir.AffineExpr
	refs  *AffineRefs
}

// AffineRefs lists the values that the dimensions and symbols of affine expressions stand for, by position.
type AffineRefs struct {
	Dims, Symbols []ValueRef
}

// AffineExpr reads an expression over values, such as %i + symbol(%n). It appends to refs the values that are not yet there.
func (p *Parser) AffineExpr(refs *AffineRefs) *ir.AffineExpr {
	return affineParser{Parser: p, refs: refs}.sum()
}

// value reads the use of a value. Its first use decides whether it is a dimension or a symbol.
func (a affineParser) value(list *[]ValueRef, identifier func(position int) *ir.AffineExpr) *ir.AffineExpr {
	ref := a.ValueRef()
	same := func(other ValueRef) bool { return other.binding == ref.binding && other.number == ref.number }
	if i := slices.IndexFunc(a.refs.Dims, same); i >= 0 {
		return a.ctx.AffineDim(i)
	}
	if i := slices.IndexFunc(a.refs.Symbols, same); i >= 0 {
		return a.ctx.AffineSymbol(i)
	}
	*list = append(*list, ref)
	return identifier(len(*list) - 1)
}

// affineAttr reads affine_map<...> or affine_set<...>.
func (p *Parser) affineAttr() ir.Attribute {
	wantsMap := p.AtKeyword("affine_map")
	p.open(Less)
	result := p.affineBody(wantsMap)
	p.Expect(Greater)
	return result
}

// AffineMap reads what stands between the angle brackets of affine_map.
func (p *Parser) AffineMap() *ir.AffineMap { return p.affineBody(true).(*ir.AffineMap) }

func (p *Parser) affineBody(wantsMap bool) (result ir.Attribute) {
	pos, a := p.Pos(), affineParser{Parser: p, names: map[string]*ir.AffineExpr{}}
	dims, symbols := a.declare(LParen, p.ctx.AffineDim), 0
	if p.tok == LSquare {
		symbols = a.declare(LSquare, p.ctx.AffineSymbol)
	}
	switch {
	case p.Accept(Arrow):
		var results []*ir.AffineExpr
		p.Bracketed(LParen, func() { results = append(results, a.sum()) })
		if result = p.ctx.AffineMap(dims, symbols, results...); !wantsMap {
			p.Errorf(pos, "expected IntegerSet, but got AffineMap")
		}
	case p.Accept(Colon):
		var constraints []ir.AffineConstraint
		p.Bracketed(LParen, func() { constraints = append(constraints, a.constraint()) })
		if result = p.ctx.IntegerSet(dims, symbols, constraints...); wantsMap {
			p.Errorf(pos, "expected AffineMap, but got IntegerSet")
		}
	default:
		p.Expected("'->' or ':'")
	}
	return result
}

// declare reads a list of new identifiers and returns their number.
func (a affineParser) declare(open Token, identifier func(position int) *ir.AffineExpr) (count int) {
	a.Bracketed(open, func() {
		if a.tok != BareIdent {
			a.Expected("bare identifier")
		}
		if a.names[a.Text()] != nil {
			a.Errorf(a.Pos(), "redefinition of identifier '%s'", a.Text())
		}
		a.names[a.take()] = identifier(count)
		count++
	})
	return count
}

func (a affineParser) constraint() ir.AffineConstraint {
	lhs, relation := a.sum(), a.tok
	if relation != Greater && relation != Less && relation != Equal || !a.Accept(relation) || !a.Accept(Equal) {
		a.Errorf(a.Pos(), "expected '==', '>=' or '<=' in an affine constraint")
	}
	rhs := a.sum()
	if relation == Less {
		lhs, rhs = rhs, lhs
	}
	return ir.AffineConstraint{Expr: lhs.Sub(rhs), Equality: relation == Equal}
}

// shallow returns e unless a long chain of operators has made it too deep to walk.
func (a affineParser) shallow(e *ir.AffineExpr) *ir.AffineExpr {
	if e.Depth() > a.maxDepth {
		a.exceeded(a.Pos(), ir.LimitNesting)
	}
	return e
}

func (a affineParser) sum() *ir.AffineExpr {
	for e := a.product(); ; {
		switch {
		case a.Accept(Plus):
			e = a.shallow(e.Add(a.product()))
		case a.Accept(Minus):
			e = a.shallow(e.Sub(a.product()))
		default:
			return e
		}
	}
}

func (a affineParser) product() *ir.AffineExpr {
	for e := a.operand(); ; {
		var apply func(lhs, rhs *ir.AffineExpr) *ir.AffineExpr
		switch a.Text() {
		case "*":
			apply = (*ir.AffineExpr).Mul
		case "floordiv":
			apply = (*ir.AffineExpr).FloorDiv
		case "ceildiv":
			apply = (*ir.AffineExpr).CeilDiv
		case "mod":
			apply = (*ir.AffineExpr).Mod
		default:
			return e
		}
		pos, operator := a.Pos(), a.take()
		rhs := a.operand()
		switch {
		case rhs.HasDims() && operator != "*":
			a.Errorf(pos, "non-affine expression: the right operand of %s must be a constant or symbolic", operator)
		case rhs.HasDims() && e.HasDims():
			a.Errorf(pos, "non-affine expression: one operand of a product must be a constant or symbolic")
		}
		e = a.shallow(apply(e, rhs))
	}
}

func (a affineParser) operand() (e *ir.AffineExpr) {
	a.enter()
	switch {
	case a.tok == IntLit:
		e = a.ctx.AffineConstant(int64(a.unsigned(math.MaxInt64, "an index")))
	case a.refs != nil && a.tok == PercentIdent:
		e = a.value(&a.refs.Dims, a.ctx.AffineDim)
	case a.refs != nil && a.AcceptKeyword("symbol"):
		a.Expect(LParen)
		e = a.value(&a.refs.Symbols, a.ctx.AffineSymbol)
		a.Expect(RParen)
	case a.tok == BareIdent:
		if e = a.names[a.Text()]; e == nil {
			a.Errorf(Pos(a.prevEnd), "use of undeclared identifier")
		}
		a.Next()
	case a.Accept(Minus):
		e = a.operand().Neg()
	case a.Accept(LParen):
		e = a.sum()
		a.Expect(RParen)
	default:
		a.Errorf(a.Pos(), "expected affine expression")
	}
	a.leave()
	return e
}
