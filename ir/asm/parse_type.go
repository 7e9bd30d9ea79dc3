package asm

import (
	"math"
	"strconv"

	"github.com/goir-dev/goir/internal/num"
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/wellformed"
)

// Type reads a type.
func (p *Parser) Type() ir.Type {
	t := p.AcceptType()
	if t == nil {
		p.Expected("non-function type")
	}
	return t
}

// AcceptType reads a type, or returns nil if none starts here.
func (p *Parser) AcceptType() ir.Type {
	switch p.tok {
	case BareIdent:
		return p.acceptBuiltinType()
	case BangIdent:
		return p.dialectType()
	case LParen:
		return p.FunctionType()
	}
	return nil
}

// ColonType reads a colon and a type.
func (p *Parser) ColonType() ir.Type {
	p.Expect(Colon)
	return p.Type()
}

// Types reads one or more types with commas between them.
func (p *Parser) Types() []ir.Type { return p.typesInto(nil) }

func (p *Parser) typesInto(types []ir.Type) []ir.Type {
	for {
		if types = append(types, p.Type()); !p.Accept(Comma) {
			return types
		}
	}
}

// enclosedTypesInto appends any number of types that stand between two brackets.
func (p *Parser) enclosedTypesInto(types []ir.Type, open, closing Token) []ir.Type {
	p.enter()
	if p.Expect(open); p.tok != closing {
		types = p.typesInto(types)
	}
	p.Expect(closing)
	p.leave()
	return types
}

// ResultTypes reads what follows an arrow: one type that is not a function, or a list in parentheses.
func (p *Parser) ResultTypes() []ir.Type { return p.resultTypesInto(nil) }

func (p *Parser) resultTypesInto(types []ir.Type) []ir.Type {
	if p.tok == LParen {
		return p.enclosedTypesInto(types, LParen, RParen)
	}
	return append(types, p.Type())
}

// FunctionType reads (inputs) -> results.
func (p *Parser) FunctionType() *ir.FunctionType {
	return p.ctx.Function(p.functionTypeInto(make([]ir.Type, 0, 8), make([]ir.Type, 0, 2)))
}

// functionTypeInto appends the parts of a function type, without making the type.
func (p *Parser) functionTypeInto(inputs, results []ir.Type) (_, _ []ir.Type) {
	if pos := p.Pos(); p.tok != LParen {
		t, ok := p.Type().(*ir.FunctionType)
		if !ok {
			p.Errorf(pos, "expected function type")
		}
		return append(inputs, t.Inputs()...), append(results, t.Results()...)
	}
	inputs = p.enclosedTypesInto(inputs, LParen, RParen)
	p.Expect(Arrow)
	return inputs, p.resultTypesInto(results)
}

func (p *Parser) acceptBuiltinType() ir.Type {
	word := p.Text()
	if t := p.scalarType(word); t != nil {
		p.Next()
		return t
	}
	var body func(p *Parser, keyword Pos) ir.Type
	switch word {
	case "vector":
		body = (*Parser).vectorBody
	case "tensor":
		body = (*Parser).tensorBody
	case "memref":
		body = (*Parser).memRefBody
	case "complex":
		body = (*Parser).complexBody
	case "tuple":
		p.Next()
		return p.ctx.Tuple(p.enclosedTypesInto(nil, Less, Greater)...)
	default:
		return nil
	}
	p.enter()
	t := body(p, p.open(Less))
	p.leave()
	return t
}

// scalarType returns the type that the current token, word, names on its own, or nil.
func (p *Parser) scalarType(word string) ir.Type {
	switch word {
	case "i32":
		return p.ctx.Int(32)
	case "i64":
		return p.ctx.Int(64)
	case "f32":
		return p.ctx.Float(ir.F32)
	case "f64":
		return p.ctx.Float(ir.F64)
	case "index":
		return p.ctx.Index()
	case "none":
		return p.ctx.None()
	}
	switch word[0] {
	case 'i':
		return p.integerType(word, ir.Signless)
	case 's':
		return p.integerType(word[1:], ir.Signed)
	case 'u':
		return p.integerType(word[1:], ir.Unsigned)
	case 'f', 'b', 't':
		if format, ok := num.FormatByName(word); ok && format != num.PPCF128 {
			return p.ctx.Float(format)
		}
	}
	return nil
}

// integerType returns the type for a word of the form iN, and nil for any other.
func (p *Parser) integerType(word string, signedness ir.Signedness) ir.Type {
	if len(word) < 2 || word[0] != 'i' || skipClass(word, 1, classDigit) < len(word) {
		return nil
	}
	width, err := strconv.Atoi(word[1:])
	if err != nil || width > ir.MaxIntegerWidth {
		p.Errorf(p.Pos(), "integer bitwidth is limited to %d bits", ir.MaxIntegerWidth)
	}
	if signedness == ir.Signless {
		return p.ctx.Int(width)
	}
	return p.ctx.Integer(width, signedness)
}

func isIntOrIndex(t ir.Type) bool { return ir.Is[*ir.IntegerType](t) || ir.Is[*ir.IndexType](t) }

func (p *Parser) complexBody(Pos) ir.Type {
	pos, elem := p.Pos(), p.Type()
	p.Expect(Greater)
	p.Check(pos, wellformed.ComplexElem(elem))
	return ir.NewComplexType(elem)
}

// Dimensions reads any number of sizes, each followed by an x, as in 4x?x.
func (p *Parser) Dimensions(allowDynamic bool) []int64 { return p.dimensionsInto(nil, allowDynamic) }

func (p *Parser) dimensionsInto(shape []int64, allowDynamic bool) []int64 {
	for ; p.tok == IntLit || p.tok == Question; p.ExpectX() {
		switch {
		case p.tok == IntLit:
			shape = append(shape, p.dimension())
		case allowDynamic:
			shape = append(shape, ir.Dynamic)
			p.Next()
		default:
			p.Errorf(p.Pos(), "expected static shape")
		}
	}
	return shape
}

// dimension reads a size. It is never hexadecimal: 0xf32 is a zero, an x and a type.
func (p *Parser) dimension() int64 {
	if p.tok != IntLit {
		p.Errorf(p.Pos(), "invalid dimension")
	}
	end := skipClass(p.src, p.start, classDigit)
	size, ok := smallDecimal(p.src[p.start:end])
	if !ok || size > math.MaxInt64 {
		p.Errorf(p.Pos(), "invalid dimension")
	}
	// Stopping the token at its x keeps a long shape from being scanned once for each dimension.
	if byteAt(p.src, end) == 'x' {
		p.tok, p.prevEnd, p.start, p.end = BareIdent, end, end, end+1
	} else {
		p.seek(end)
	}
	return int64(size)
}

// ExpectX consumes the x of a shape, which may be the first letter of a longer token.
func (p *Parser) ExpectX() {
	if p.tok != BareIdent || p.src[p.start] != 'x' {
		p.Expected("'x' in dimension list")
	}
	p.seek(p.start + 1)
}

// A VectorElement is a dialect's type that vectors may hold.
type VectorElement interface {
	ir.Type
	IsVectorElement()
}

// A MemRefElement is a dialect's type that memrefs may hold.
type MemRefElement interface {
	ir.Type
	IsMemRefElement()
}

func (p *Parser) vectorBody(pos Pos) ir.Type {
	shape, scalable := make([]int64, 0, 4), make([]bool, 0, 4)
	for ; p.tok == IntLit || p.tok == LSquare; p.ExpectX() {
		bracketed := p.Accept(LSquare)
		shape, scalable = append(shape, p.dimension()), append(scalable, bracketed)
		if bracketed {
			p.Expect(RSquare)
		}
	}
	elem := p.Type()
	p.Expect(Greater)
	p.Check(pos, wellformed.Vector(shape, elem))
	return ir.NewVectorType(shape, elem, scalable)
}

// shapeInto appends the dimensions of a tensor or memref, and reports whether it is ranked.
func (p *Parser) shapeInto(shape []int64) (_ []int64, ranked bool) {
	if p.Accept(Star) {
		p.ExpectX()
		return shape, false
	}
	return p.dimensionsInto(shape, true), true
}

func (p *Parser) tensorBody(Pos) ir.Type {
	shape, ranked := p.shapeInto(make([]int64, 0, 8))
	pos, elem := p.Pos(), p.Type()
	var encoding ir.Attribute
	if p.Accept(Comma) {
		encoding = p.AcceptAttr(nil)
	}
	p.Expect(Greater)
	switch p.Check(pos, wellformed.TensorElem(elem)); {
	case ranked:
		return ir.NewTensorType(shape, elem, encoding)
	case encoding != nil:
		p.Errorf(p.Pos(), "cannot apply encoding to unranked tensor")
	}
	return ir.NewUnrankedTensorType(elem)
}

func (p *Parser) memRefBody(pos Pos) ir.Type {
	shape, ranked := p.shapeInto(make([]int64, 0, 8))
	elemPos, elem := p.Pos(), p.Type()
	p.Check(elemPos, wellformed.MemRefElem(elem))
	var layout, space ir.Attribute
	for p.Accept(Comma) {
		switch a := p.Attr(); {
		case wellformed.LayoutRank(a) < 0 && space == nil:
			space = a
		case wellformed.LayoutRank(a) < 0:
			p.Errorf(p.Pos(), "multiple memory spaces specified in memref type")
		case !ranked:
			p.Errorf(p.Pos(), "cannot have affine map for unranked memref type")
		case space != nil:
			p.Errorf(p.Pos(), "expected memory space to be last in memref type")
		default:
			layout = a
		}
	}
	p.Expect(Greater)
	if p.Check(pos, wellformed.MemRef(len(shape), layout, space)); !ranked {
		return ir.NewUnrankedMemRefType(elem, space)
	}
	return ir.NewMemRefType(shape, elem, layout, space)
}
