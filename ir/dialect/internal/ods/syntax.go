package ods

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// ParseBody reads the next region of s, whose terminator may be left out.
func ParseBody(p *asm.Parser, s *ir.OpState, args ...asm.RegionArg) {
	r := p.Region(args...)
	p.EnsureTerminator(s, r)
	s.Regions = append(s.Regions, r)
}

// PrintBody writes a space and a region, with its terminator only if that gives results.
func PrintBody(p *asm.Printer, r *ir.Region) {
	flags := asm.HideEntryArgs
	if r.Parent().NumResults() == 0 {
		flags |= asm.HideTerminators
	}
	p.Byte(' ')
	p.Region(r, flags)
}
