// Package bufferization is MLIR's bufferization dialect: the operations on the border between tensors and memrefs.
package bufferization

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/rewrite"
)

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	alloc, dealloc := info.OpAt(int(KindAllocTensor)), info.OpAt(int(KindDealloc))
	asm.SetOpSyntax(alloc, &asm.OpSyntax{Parse: parseAllocTensor, Print: printAllocTensor})
	alloc.Verify = verifyAllocTensor
	dealloc.Verify, dealloc.InferResultTypes = verifyDealloc, inferDeallocTypes
	info.OpAt(int(KindMaterializeInDestination)).Verify = verifyMaterialize
	info.VerifyAttr, info.VerifyArgAttr = verifyAttr, verifyArgAttr
	rewrite.Attach(info, attachRewrites)
}

// parseAllocTensor reads the sizes in parentheses, then copy(%t) and size_hint=%n if there are any, and the type.
func parseAllocTensor(p *asm.Parser, s *ir.OpState) {
	sizes := p.BracketedRefs(asm.LParen)
	var source, hint []asm.ValueRef
	if p.AcceptKeyword("copy") {
		p.Expect(asm.LParen)
		source = append(source, p.ValueRef())
		p.Expect(asm.RParen)
	}
	if p.AcceptKeyword("size_hint") {
		p.Expect(asm.Equal)
		hint = append(hint, p.ValueRef())
	}
	p.AttrDict(s)
	p.Expect(asm.Colon)
	pos, t := p.Pos(), p.Type()
	if !ir.Is[*ir.TensorType](t) {
		p.Errorf(pos, "invalid kind of type specified: expected a tensor")
	}
	s.Types = append(s.Types, t)
	p.AddOperandsOfType(s, sizes, p.Context().Index())
	p.AddOperandsOfType(s, source, t)
	p.AddOperandsOfType(s, hint, p.Context().Index())
	s.SetOperandSegments(int32(len(sizes)), int32(len(source)), int32(len(hint)))
}

func printAllocTensor(p *asm.Printer, op *ir.Operation) {
	o := AllocTensorOp{op}
	p.Byte('(')
	p.Operands(o.DynamicSizes())
	p.Byte(')')
	if o.Copy() != nil {
		p.Text(" copy(")
		p.Value(o.Copy())
		p.Byte(')')
	}
	if o.SizeHint() != nil {
		p.Text(" size_hint=")
		p.Value(o.SizeHint())
	}
	p.AttrDict(op, "operandSegmentSizes")
	p.Text(" : ")
	p.Type(o.Result().Type())
}

// inferDeallocTypes gives a dealloc a flag for each memref that it retains.
func inferDeallocTypes(s *ir.OpState) error {
	// The operands are memrefs, a condition for each, and the retained memrefs.
	conditions := 0
	for _, v := range s.Operands {
		if !ir.Is[*ir.MemRefType](v.Type()) {
			conditions++
		}
	}
	flag := s.Info.Context().Int(1)
	s.Types = append(s.Types, slices.Repeat([]ir.Type{flag}, max(len(s.Operands)-2*conditions, 0))...)
	return nil
}
