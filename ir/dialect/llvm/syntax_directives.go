package llvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// printNothing prints a directive that only works out a type.
func printNothing(*asm.Printer, *ir.Operation, []asm.Arg) {}

// parseGEPIndices fills in the dynamic indices and the array of all indices.
func parseGEPIndices(p *asm.Parser, args []asm.Arg) bool {
	indices := make([]int32, 0, 16)
	// MLIR cannot read the empty list, though it prints one for LLVM's getelementptr without indices.
	for more := p.Token() != asm.RSquare; more; more = p.Accept(asm.Comma) {
		if p.AtInt() {
			indices = append(indices, int32(signedInt(p, 32)))
		} else {
			indices, args[0].Refs = append(indices, DynamicIndex), append(args[0].Refs, p.ValueRef())
		}
	}
	args[1].Attr = p.Context().I32Array(indices...)
	return true
}

func printGEPIndices(p *asm.Printer, op *ir.Operation, _ []asm.Arg) {
	first := true
	for constant, dynamic := range (GEPOp{op}).Indices() {
		if !first {
			p.Text(", ")
		}
		if first = false; dynamic != nil {
			p.Value(dynamic)
		} else {
			p.Int(int64(constant))
		}
	}
}

// inferMemberType fills in the type of an aggregate's member, given the aggregate's type and the position.
func inferMemberType(p *asm.Parser, args []asm.Arg) bool {
	t, err := MemberType(args[1].Types[0], args[2].Attr.(*ir.DenseArrayAttr))
	p.Check(p.Pos(), err)
	args[0].Types = append(args[0].Types, t)
	return true
}

// inferShuffleType fills in the type of the result, given that of an operand and the mask.
func inferShuffleType(p *asm.Parser, args []asm.Arg) bool {
	t, mask := args[0].Types[0], args[2].Attr.(*ir.DenseArrayAttr)
	if !IsCompatibleVectorType(t) {
		p.Errorf(p.Pos(), "expected an LLVM compatible vector type")
	}
	if mask.Len() == 0 {
		p.Errorf(p.NamePos(), "the mask of a shuffle is empty")
	}
	args[1].Types = append(args[1].Types, NewVectorType(ir.ElemOrSelf(t), int64(mask.Len()), isScalableVectorType(t)))
	return true
}

// parseTypedRefs reads what follows the opening parenthesis of () or (%a, %b : type, type).
func parseTypedRefs(p *asm.Parser) (refs []asm.ValueRef, types []ir.Type) {
	if p.Token() != asm.RParen {
		refs = p.ValueRefs()
		p.Expect(asm.Colon)
		types = p.Types()
	}
	p.Expect(asm.RParen)
	return refs, types
}

// parseTarget reads ^block or ^block(%a : type), and adds it to the successors, nested operands and types in args.
func parseTarget(p *asm.Parser, args []asm.Arg) {
	args[0].Successors = append(args[0].Successors, p.Successor())
	var refs []asm.ValueRef
	var types []ir.Type
	if pos := p.Pos(); p.Accept(asm.LParen) {
		if refs, types = parseTypedRefs(p); len(refs) != len(types) {
			p.Errorf(pos, "number of operands and types do not match: got %d operands and %d types", len(refs), len(types))
		}
	}
	args[1].Refs, args[1].Sizes = append(args[1].Refs, refs...), append(args[1].Sizes, int32(len(refs)))
	args[2].Types = append(args[2].Types, types...)
}

// parseSwitchCases reads [1: ^a, 2: ^b(%x : type)], given the type of the values.
func parseSwitchCases(p *asm.Parser, args []asm.Arg) bool {
	t, values := args[0].Types[0], make([]ir.Attribute, 0, 16)
	if !ir.Is[*ir.IntegerType](t) {
		p.Errorf(p.NamePos(), "cannot switch on a value of type '%s'", t)
	}
	p.Bracketed(asm.LSquare, func() {
		values = append(values, ir.NewInteger(t, signedInt(p, 64)))
		p.Expect(asm.Colon)
		parseTarget(p, args[2:])
	})
	if len(values) > 0 {
		args[1].Attr = ir.NewDenseFromAttrs(NewVectorType(t, int64(len(values)), false), values...)
	}
	return true
}

func printSwitchCases(p *asm.Printer, op *ir.Operation, _ []asm.Arg) {
	s := SwitchOp{op}
	p.Byte('[')
	for i := range op.NumSuccessors() - 1 {
		if i > 0 {
			p.Byte(',')
		}
		p.Newline()
		p.Text("  ")
		printSigned(p, s.CaseValues().Bits(i))
		p.Text(": ")
		p.SuccessorAndOperands(op.Successor(i+1), s.CaseOperands(i))
	}
	p.Newline()
	p.Byte(']')
}

func printSigned(p *asm.Printer, n ir.Int) {
	if n.Width() <= 64 {
		p.Int(n.Int64())
	} else {
		p.Text(string(n.Append(nil, true)))
	}
}

// parseIndirectTargets reads [^a, ^b(%x : type)].
func parseIndirectTargets(p *asm.Parser, args []asm.Arg) bool {
	p.Bracketed(asm.LSquare, func() { parseTarget(p, args[1:]) })
	return true
}

func printIndirectTargets(p *asm.Printer, op *ir.Operation, _ []asm.Arg) {
	p.Byte('[')
	for i := range op.NumSuccessors() {
		if i > 0 {
			p.Byte(',')
		}
		p.Newline()
		p.SuccessorAndOperands(op.Successor(i), IndirectBrOp{op}.SuccOperands(i))
	}
	if op.NumSuccessors() > 0 {
		p.Newline()
	}
	p.Byte(']')
}
