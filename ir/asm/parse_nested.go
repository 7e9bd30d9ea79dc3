package asm

// Nested calls parse one level deeper. A hook that calls itself does so through Nested, so that [ir.LimitNesting] bounds it.
func (p *Parser) Nested(parse func()) {
	p.enter()
	parse()
	p.leave()
}
