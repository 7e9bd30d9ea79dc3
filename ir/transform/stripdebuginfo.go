package transform

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
)

// StripDebugInfo returns the pass that makes the location of every operation and block argument unknown.
func StripDebugInfo() *pass.Pass {
	run := func(s *pass.State) error {
		for op := range s.Op().PreOrder() {
			op.SetLoc(ir.Location{})
			for _, region := range op.Regions() {
				for block := range region.Blocks() {
					for _, arg := range block.Args() {
						arg.SetLoc(ir.Location{})
					}
				}
			}
		}
		return nil
	}
	return &pass.Pass{Name: "strip-debuginfo", Title: "StripDebugInfo", Summary: "drop all locations", Run: run}
}
