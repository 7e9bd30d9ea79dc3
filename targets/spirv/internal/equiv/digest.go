package equiv

import "github.com/goir-dev/goir/internal/spv"

// A digest sums up a declaration without its ids. Digests only propose which instructions to compare, so a collision
// cannot hide a difference.
type digest uint64

func (d digest) mix(value digest) digest {
	d = (d ^ value) * 0x9E3779B97F4A7C15
	return d ^ d>>29 + 1
}

// maxRounds is how many references deep a digest looks at most.
const maxRounds = 64

// computeDigests looks one reference deeper in each round, until that tells no more declarations apart. Unlike a walk,
// this gives a recursive type the same digest wherever its cycle is entered.
func computeDigests(a, b *program) {
	for round, known := 0, 0; round < maxRounds; round++ {
		distinct := map[digest]bool{}
		for _, p := range []*program{a, b} {
			next := make(map[spv.ID]digest, len(p.globals))
			for _, in := range p.globals {
				d := p.digestOf(in)
				if round == 0 {
					d = d.mix(p.digestOfBody(in))
				}
				next[in.Result], distinct[d] = d, true
			}
			p.digests = next
		}
		if len(distinct) == known {
			return
		}
		known = len(distinct)
	}
}

func (p *program) digestOf(in *spv.Instruction) digest {
	op, operands := p.form(in)
	d := p.digests[in.Result].mix(digest(op)).mix(p.digests[in.Type]).mix(p.digestOfOperands(operands))
	for _, n := range p.notes[in.Result] {
		d = d.mix(digest(n.member)).mix(p.digestOfOperands(n.operands))
	}
	return d
}

func (p *program) digestOfOperands(operands []spv.Operand) (d digest) {
	for _, o := range operands {
		if isID(o) {
			d = d.mix(p.digests[o.Word()])
			continue
		}
		for _, w := range o.Words {
			d = d.mix(digest(w))
		}
	}
	return d
}

// digestOfBody sums up which opcodes a function has, in whatever order.
func (p *program) digestOfBody(function *spv.Instruction) (sum digest) {
	start, ok := p.starts[function.Result]
	for i := start; ok && i < len(p.code) && p.code[i].Op != spv.OpFunctionEnd; i++ {
		if op := p.code[i].Op; op != spv.OpLabel && !endsBlock(op) {
			sum += digest(0).mix(digest(op))
		}
	}
	return sum
}
