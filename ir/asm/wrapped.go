package asm

import "github.com/goir-dev/goir/ir"

// GenericOp reads an operation in generic form that stands, without names for its results, inside the custom form of
// another. It appends the operation to block.
func (p *Parser) GenericOp(block *ir.Block) *ir.Operation {
	if p.tok != StringLit {
		p.Expected("operation name in quotes")
	}
	p.operation(block)
	return block.Last()
}

// GenericOp writes what [Parser.GenericOp] reads.
func (p *Printer) GenericOp(op *ir.Operation) {
	if p.finder != nil {
		p.finder.genericOp(op)
	} else {
		p.genericOp(op)
	}
}

// OpWithoutResults writes an operation from its name to just before its location, inside the custom form of another.
func (p *Printer) OpWithoutResults(op *ir.Operation) { p.opBody(op) }
