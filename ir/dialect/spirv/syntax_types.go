package spirv

import (
	"cmp"
	"math"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// enum is any of the dialect's enums.
type enum interface {
	~uint32
	Def() *ir.EnumDef
	Attr(*ir.Context) ir.Attribute
	String() string
}

// parseKeyword reads a case of an enum, written bare.
func parseKeyword[E enum](p *asm.Parser) E {
	pos := p.Pos()
	return enumNamed[E](p, pos, p.Keyword())
}

// enumNamed returns the value that text, which was read at pos, spells.
func enumNamed[E enum](p *asm.Parser, pos asm.Pos, text string) E {
	def := E(0).Def()
	value, ok := def.Parse(text)
	if !ok {
		p.Errorf(pos, "unknown %s: %q", def.Name, text)
	}
	return E(value)
}

// parseNextKeyword reads a comma and a case of an enum.
func parseNextKeyword[E enum](p *asm.Parser) E {
	p.Expect(asm.Comma)
	return parseKeyword[E](p)
}

func printNextKeyword[E enum](p *asm.Printer, e E) {
	p.Text(", ")
	p.Text(e.String())
}

func parseType(p *asm.Parser, mnemonic string) ir.Type {
	var parse func(*asm.Parser) ir.Type
	switch mnemonic {
	case "ptr":
		parse = parsePointerType
	case "array":
		parse = parseArrayType
	case "rtarray":
		parse = parseRuntimeArrayType
	case "struct":
		parse = parseStructType
	case "matrix":
		parse = parseMatrixType
	case "image":
		parse = parseImageType
	case "sampled_image":
		parse = parseSampledImageType
	case "coopmatrix":
		parse = parseCooperativeMatrixType
	case "arm.tensor":
		parse = parseTensorArmType
	default:
		return nil
	}
	p.Expect(asm.Less)
	t := parse(p)
	p.Expect(asm.Greater)
	return t
}

// parsePartType reads a type that another of the dialect's types may be made of.
func parsePartType(p *asm.Parser) ir.Type {
	pos, t := p.Pos(), p.Type()
	switch t := t.(type) {
	case *ir.FloatType:
	case *ir.IntegerType:
		if !IsScalar(t) {
			p.Errorf(pos, "a SPIR-V integer has 1, 8, 16, 32 or 64 bits, unlike '%s'", t)
		}
	case *ir.VectorType:
		if t.Rank() != 1 || t.Shape()[0] > 4 {
			p.Errorf(pos, "a vector in a SPIR-V type has one dimension of at most 4 elements, unlike '%s'", t)
		}
	default:
		if !isDialectType(t) {
			p.Errorf(pos, "cannot use '%s' to compose SPIR-V types", t)
		}
	}
	return t
}

// parseSizes reads a list of rank sizes, each followed by an x and fitting a word.
func parseSizes(p *asm.Parser, rank int, what string) []int64 {
	pos, sizes := p.Pos(), p.Dimensions(false)
	if len(sizes) != rank {
		p.Errorf(pos, "expected %s", what)
	}
	if slices.Max(sizes) > math.MaxUint32 {
		p.Errorf(pos, "size %d does not fit 32 bits", slices.Max(sizes))
	}
	return sizes
}

func parsePointerType(p *asm.Parser) ir.Type {
	return NewPointerType(parsePartType(p), parseNextKeyword[StorageClass](p))
}

func parseArrayType(p *asm.Parser) ir.Type {
	pos, length := p.Pos(), uint32(parseSizes(p, 1, "one array length")[0])
	if length == 0 {
		p.Errorf(pos, "expected array length greater than 0")
	}
	return NewArrayType(parsePartType(p), length, parseStride(p))
}

func parseRuntimeArrayType(p *asm.Parser) ir.Type {
	return NewRuntimeArrayType(parsePartType(p), parseStride(p))
}

func parseStride(p *asm.Parser) uint32 {
	if !p.Accept(asm.Comma) {
		return 0
	}
	p.ExpectKeyword("stride")
	p.Expect(asm.Equal)
	pos, stride := p.Pos(), uint32(p.Int(32))
	if stride == 0 {
		p.Errorf(pos, "a stride must be greater than zero")
	}
	return stride
}

func parseMatrixType(p *asm.Parser) ir.Type {
	pos, columns := p.Pos(), parseSizes(p, 1, "one number of columns")[0]
	if columns < 2 || columns > 4 {
		p.Errorf(pos, "a matrix has 2, 3 or 4 columns, not %d", columns)
	}
	pos, t := p.Pos(), p.Type()
	column, ok := t.(*ir.VectorType)
	if !ok || column.Rank() != 1 || column.Shape()[0] < 2 || column.Shape()[0] > 4 ||
		!ir.Is[*ir.FloatType](column.Elem()) {
		p.Errorf(pos, "a matrix's column is a vector of 2, 3 or 4 floats, not '%s'", t)
	}
	return NewMatrixType(column, int(columns))
}

func parseImageType(p *asm.Parser) ir.Type {
	return NewImageType(parsePartType(p), ImageInfo{
		Dim:        parseNextKeyword[Dim](p),
		Depth:      parseNextKeyword[ImageDepthInfo](p),
		Arrayed:    parseNextKeyword[ImageArrayedInfo](p),
		Sampling:   parseNextKeyword[ImageSamplingInfo](p),
		SamplerUse: parseNextKeyword[ImageSamplerUseInfo](p),
		Format:     parseNextKeyword[ImageFormat](p),
	})
}

func parseSampledImageType(p *asm.Parser) ir.Type {
	pos, t := p.Pos(), p.Type()
	image, ok := t.(*ImageType)
	if !ok {
		p.Errorf(pos, "expected an image type, but found '%s'", t)
	}
	if dim := image.info.Dim; dim == DimSubpassData || dim == DimBuffer {
		p.Errorf(pos, "an image whose Dim is %s cannot be sampled", dim)
	}
	return NewSampledImageType(image)
}

func parseCooperativeMatrixType(p *asm.Parser) ir.Type {
	sizes := parseSizes(p, 2, "row and column count")
	rows, columns := uint32(sizes[0]), uint32(sizes[1])
	elem, scope := parsePartType(p), parseNextKeyword[Scope](p)
	return NewCooperativeMatrixType(elem, rows, columns, scope, parseNextKeyword[CooperativeMatrixUseKHR](p))
}

func parseTensorArmType(p *asm.Parser) ir.Type {
	if p.Accept(asm.Star) {
		p.ExpectX()
		return NewTensorArmType(nil, parsePartType(p))
	}
	pos, shape := p.Pos(), slices.Clone(p.Dimensions(true))
	switch {
	case len(shape) == 0:
		p.Errorf(pos, "an arm.tensor needs at least one dimension")
	case slices.Contains(shape, 0):
		p.Errorf(pos, "an arm.tensor cannot have a dimension of size 0")
	case slices.Contains(shape, ir.Dynamic) && slices.Max(shape) > 0:
		p.Errorf(pos, "an arm.tensor's dimensions are either all known or all dynamic")
	}
	return NewTensorArmType(shape, parsePartType(p))
}

// parseStructType reads a body, a name and a body, or the name alone of a structure that is being read.
func parseStructType(p *asm.Parser) ir.Type {
	if p.Token() != asm.BareIdent {
		return NewStructType(p.Context(), parseStructBody(p))
	}
	pos, t := p.Pos(), IdentifiedStructType(p.Context(), p.Keyword())
	if p.Token() == asm.Greater {
		if !p.InCycle(t) {
			p.Errorf(pos, "struct '%s' is named without a body outside its own definition", t.name)
		}
		return t
	}
	p.Expect(asm.Comma)
	if !p.EnterCycle(t) {
		p.Errorf(pos, "struct '%s' is defined again inside its own definition", t.name)
	}
	body := parseStructBody(p)
	p.LeaveCycle()
	if !t.SetBody(body) {
		p.Errorf(pos, "struct '%s' already has a different body", t.name)
	}
	return t
}

func parseStructBody(p *asm.Parser) (body StructBody) {
	p.Bracketed(asm.LParen, func() {
		pos := p.Pos()
		body.Members = append(body.Members, p.Type())
		if p.Accept(asm.LSquare) {
			parseMemberLayout(p, &body)
			p.Expect(asm.RSquare)
		}
		if len(body.Offsets) != 0 && len(body.Offsets) != len(body.Members) {
			p.Errorf(pos, "either every member has an offset or none has")
		}
	})
	for p.Accept(asm.Comma) {
		d := StructDecoration{parseKeyword[Decoration](p), parseDecorationValue(p)}
		body.Decorations = append(body.Decorations, d)
	}
	return body
}

// parseMemberLayout reads the offset and the decorations of the last member of body.
func parseMemberLayout(p *asm.Parser, body *StructBody) {
	if p.AtInt() {
		body.Offsets = append(body.Offsets, uint32(p.Int(32)))
		if !p.Accept(asm.Comma) {
			return
		}
	} else if p.Token() == asm.RSquare {
		return
	}
	p.List(func() {
		d := MemberDecoration{len(body.Members) - 1, parseKeyword[Decoration](p), parseDecorationValue(p)}
		body.MemberDecorations = append(body.MemberDecorations, d)
	})
}

func parseDecorationValue(p *asm.Parser) ir.Attribute {
	if p.Accept(asm.Equal) {
		if value := p.Attr(); !ir.Is[*ir.UnitAttr](value) {
			return value
		}
	}
	return nil
}

func printType(p *asm.Printer, t ir.Type) bool {
	switch t := t.(type) {
	case *PointerType:
		p.Text("ptr<")
		p.Type(t.pointee)
		printNextKeyword(p, t.storage)
	case *ArrayType:
		printCounted(p, "array<", t)
		printStride(p, t.stride)
	case *RuntimeArrayType:
		p.Text("rtarray<")
		p.Type(t.elem)
		printStride(p, t.stride)
	case *StructType:
		p.Text("struct<")
		printStruct(p, t)
	case *MatrixType:
		printCounted(p, "matrix<", t)
	case *ImageType:
		p.Text("image<")
		p.Type(t.elem)
		printNextKeyword(p, t.info.Dim)
		printNextKeyword(p, t.info.Depth)
		printNextKeyword(p, t.info.Arrayed)
		printNextKeyword(p, t.info.Sampling)
		printNextKeyword(p, t.info.SamplerUse)
		printNextKeyword(p, t.info.Format)
	case *SampledImageType:
		p.Text("sampled_image<")
		p.Type(t.image)
	case *CooperativeMatrixType:
		printShaped(p, "coopmatrix<", t)
		printNextKeyword(p, t.scope)
		printNextKeyword(p, t.use)
	case *TensorArmType:
		printShaped(p, "arm.tensor<", t)
	default:
		return false
	}
	p.Byte('>')
	return true
}

func printCounted(p *asm.Printer, opening string, t CompositeType) {
	p.Text(opening)
	p.Int(t.Len())
	p.Text(" x ")
	p.Type(t.Member(0))
}

func printShaped(p *asm.Printer, opening string, t ir.ShapedType) {
	p.Text(opening)
	if !t.Ranked() {
		p.Text("*x")
	}
	for _, size := range t.Shape() {
		if size == ir.Dynamic {
			p.Byte('?')
		} else {
			p.Int(size)
		}
		p.Byte('x')
	}
	p.Type(t.Elem())
}

func printStride(p *asm.Printer, stride uint32) {
	if stride != 0 {
		p.Text(", stride=")
		p.Uint(uint64(stride))
	}
}

func printStruct(p *asm.Printer, t *StructType) {
	if t.name != "" {
		if p.Text(t.name); !p.EnterCycle(t) {
			return
		}
		defer p.LeaveCycle()
		p.Text(", ")
	}
	body := t.Body()
	decorations := sorted(body.MemberDecorations, func(a, b MemberDecoration) int {
		return cmp.Compare(a.Member, b.Member)
	})
	p.Byte('(')
	for i, member := range body.Members {
		printComma(p, i)
		p.Type(member)
		separator := " ["
		if i < len(body.Offsets) {
			p.Text(separator)
			p.Uint(uint64(body.Offsets[i]))
			separator = ", "
		}
		for ; len(decorations) > 0 && decorations[0].Member == i; decorations = decorations[1:] {
			printDecoration(p, separator, decorations[0].Decoration, decorations[0].Value)
			separator = ", "
		}
		if separator == ", " {
			p.Byte(']')
		}
	}
	p.Byte(')')
	for _, d := range body.Decorations {
		printDecoration(p, ", ", d.Decoration, d.Value)
	}
}

func printDecoration(p *asm.Printer, separator string, decoration Decoration, value ir.Attribute) {
	p.Text(separator)
	p.Text(decoration.String())
	if value != nil {
		p.Byte('=')
		p.AttrWithoutType(value)
	}
}

// printComma writes what goes before item i of a list.
func printComma(p *asm.Printer, i int) {
	if i > 0 {
		p.Text(", ")
	}
}
