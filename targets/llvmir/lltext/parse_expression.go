package lltext

import (
	"github.com/goir-dev/goir/internal/llvmverify"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// expression parses a constant whose type follows from its operands.
func (p *parser) expression() *lir.Constant {
	p.enter()
	defer p.leave()
	pos := p.pos
	switch {
	case p.eatWord("blockaddress"):
		return p.blockAddress()
	case p.eatWord("dso_local_equivalent"):
		g := p.global()
		if g.ValueType().Kind() != lir.FuncKind {
			failAt(pos, "dso_local_equivalent takes a function, or an alias of one")
		}
		return p.ctx.DSOLocalEquivalent(g)
	case p.eatWord("no_cfi"):
		return p.ctx.NoCFI(p.global())
	case p.eatWord("ptrauth"):
		return p.ptrAuth(pos)
	}
	op := p.opcodes.get(p.currentWord())
	switch op {
	case lir.GetElementPtr:
		p.next()
		return p.constantGEP(pos)
	case lir.Trunc, lir.PtrToInt, lir.PtrToAddr, lir.IntToPtr, lir.BitCast, lir.AddrSpaceCast:
		p.next()
		return p.constantCast(pos, op)
	case lir.Add, lir.Sub, lir.Xor, lir.ExtractElement, lir.InsertElement, lir.ShuffleVector:
		p.next()
		flags := p.flags(flagsOf(op))
		p.expect('(')
		operands := p.constantList(0)
		t := p.expressionType(op, operands)
		if t == nil {
			failAt(pos, "invalid operands for %v", op)
		}
		return p.ctx.FoldedExpr(op, flags, t, operands...)
	}
	if op != 0 && !op.IsTerminator() && p.src[p.skipWords()] == '(' {
		failAt(pos, "%v constexprs are no longer supported", op)
	}
	p.expected("a value")
	return nil
}

// skipWords returns the position of the first token from here that is no keyword, or of the last byte.
func (p *parser) skipWords() int {
	ahead := p.lexer
	for ahead.kind == tokWord {
		ahead.next()
	}
	return min(ahead.pos, len(p.src)-1)
}

// constantList parses operands up to a closing parenthesis, after the given number of other items. Only a
// getelementptr has one, and before LLVM 19 it could mark an index as inrange.
func (p *parser) constantList(before int) []*lir.Constant {
	base := len(p.constantStack)
	for i := before; p.more(i, ')'); i++ {
		if before > 0 && p.isWord("inrange") {
			p.oldRanges = append(p.oldRanges, p.pos)
			p.next()
		}
		pos, k := p.here(), p.typedConstant()
		p.checkLanes(pos, k.Type())
		p.constantStack = append(p.constantStack, k)
	}
	return pop(&p.constantStack, base)
}

// expressionType returns the type of an operator's result, or nil if the operands do not suit it.
func (p *parser) expressionType(op lir.Opcode, operands []*lir.Constant) *lir.Type {
	count := 2
	if op == lir.InsertElement || op == lir.ShuffleVector {
		count = 3
	}
	if len(operands) != count {
		return nil
	}
	t, second, last := operands[0].Type(), operands[1].Type(), operands[count-1]
	isVector, indexed := t.Kind() == lir.VectorKind, last.Type().Kind() == lir.IntKind
	switch {
	case op.IsBinary() && t == second && t.Scalar().Kind() == lir.IntKind,
		op == lir.InsertElement && isVector && second == t.Elem() && indexed:
		return t
	case op == lir.ExtractElement && isVector && indexed:
		return t.Elem()
	case op == lir.ShuffleVector && t == second && p.shuffleMask(t, last) != nil:
		return p.ctx.WithScalar(last.Type(), t.Elem())
	}
	return nil
}

// shuffleMask returns the indices of a mask for vectors of type t, or nil if it is none.
func (p *parser) shuffleMask(t *lir.Type, k *lir.Constant) []int32 {
	mask, ok := p.ctx.MaskIndices(k)
	if !ok || t.Kind() != lir.VectorKind || t.IsScalable() != k.Type().IsScalable() {
		return nil
	}
	for _, i := range mask {
		if i > 0 && (t.IsScalable() || uint64(i) >= 2*t.Len()) {
			return nil
		}
	}
	return mask
}

func (p *parser) constantCast(pos int, op lir.Opcode) *lir.Constant {
	p.expect('(')
	k := p.typedConstant()
	p.expectWord("to")
	t := p.valueType()
	p.expect(')')
	if !llvmverify.CanCast(op, k.Type(), t) || t.Kind() == lir.LabelKind || t.Kind() == lir.MetadataKind {
		failAt(pos, "%v cannot convert %s to %s", op, TypeString(k.Type()), TypeString(t))
	}
	p.checkLanes(pos, t)
	p.checkLanes(pos, k.Type())
	return p.ctx.FoldedExpr(op, 0, t, k)
}

func (p *parser) constantGEP(pos int) *lir.Constant {
	flags := p.flags(flagsOf(lir.GetElementPtr))
	var inRange lir.Range
	if p.eatWord("inrange") {
		p.expect('(')
		inRange = p.bounds(64)
		p.expect(')')
	}
	p.expect('(')
	source := p.typ()
	operands := p.constantList(1)
	if len(operands) == 0 || operands[0].Type().Scalar().Kind() != lir.PointerKind {
		failAt(pos, "the base of getelementptr must be a pointer")
	}
	p.checkIndices(pos, source, operands)
	if inRange != (lir.Range{}) {
		width := p.module.Layout.IndexWidth(operands[0].Type().AddrSpace())
		inRange = lir.Range{Lower: inRange.Lower.Resize(width, true), Upper: inRange.Upper.Resize(width, true)}
		if inRange.Lower.Cmp(inRange.Upper, true) >= 0 {
			failAt(pos, "the end of inrange must be larger than its start")
		}
	}
	return p.ctx.FoldedGEP(source, flags, inRange, operands...)
}

// checkIndices checks a constant getelementptr, which folding may hide from the verifier.
func (p *parser) checkIndices(pos int, source *lir.Type, operands []*lir.Constant) {
	if len(operands) > 1 && !p.module.Layout.IsSized(source) {
		failAt(pos, "the base element of getelementptr must be sized")
	}
	shape, t := operands[0].Type(), source
	for i, index := range operands[1:] {
		if shape.Kind() != lir.VectorKind {
			shape = index.Type()
		}
		scalar := index.Type().Scalar()
		if scalar.Kind() != lir.IntKind || index.Type() != scalar && index.Type() != p.ctx.WithScalar(shape, scalar) {
			failAt(pos, "the indices of getelementptr must be integers, or vectors of them of one length")
		}
		if i == 0 {
			continue
		}
		if lane := p.ctx.SplatValue(index); lane != nil {
			index = lane
		}
		if t.Kind() != lir.StructKind {
			t = t.At(0)
		} else if index.Kind() == lir.ConstInt && scalar.IsInt(32) {
			t = t.At(index.Int().Uint64())
		} else {
			t = nil
		}
		if t == nil {
			failAt(pos, "invalid getelementptr indices")
		}
	}
}

// bounds parses the two ends of a range.
func (p *parser) bounds(width int) lir.Range {
	lower := p.integer(width)
	p.expect(',')
	return lir.Range{Lower: lower, Upper: p.integer(width)}
}

func (p *parser) ptrAuth(pos int) *lir.Constant {
	p.expect('(')
	null := p.ctx.Zero(p.ctx.PointerType(0))
	k := [...]*lir.Constant{null, null, p.smallInt(p.ctx.IntType(64), 0), null, null}
	given := p.constantList(0)
	copy(k[:], given)
	isPointer := func(k *lir.Constant) bool { return k.Type().Kind() == lir.PointerKind }
	isInt := func(k *lir.Constant, width int) bool { return k.Kind() == lir.ConstInt && k.Type().IsInt(width) }
	if len(given) > len(k) || !isPointer(k[0]) || !isInt(k[1], 32) || !isInt(k[2], 64) ||
		!isPointer(k[3]) || !isPointer(k[4]) {
		failAt(pos, "ptrauth takes a pointer and an i32, and then at most an i64 and two pointers")
	}
	return p.ctx.PtrAuth(k[0], k[1], k[2], k[3], k[4])
}
