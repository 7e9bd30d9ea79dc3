package emit

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Convert applies a conversion as the whole work of a pass.
func Convert(s *pass.State, c *rewrite.Conversion) error {
	changed, err := c.Apply(s.Context(), s.Op())
	if !changed {
		s.Unchanged()
	}
	return err
}

// ConvertSparing is [Convert] for a pass that leaves those illegal operations which [Pins] holds.
func ConvertSparing(s *pass.State, patterns []rewrite.ConversionPattern, legality func(*ir.Operation) rewrite.Legality) error {
	pins := Pins{Root: s.Op()}
	return Convert(s, &rewrite.Conversion{Patterns: patterns, Legality: func(op *ir.Operation) rewrite.Legality {
		if verdict := legality(op); verdict != rewrite.Illegal || !pins.Hold(op) {
			return verdict
		}
		return rewrite.Legal
	}})
}

// Greedily returns the body of a pass that folds and applies patterns until nothing changes.
func Greedily(patterns ...rewrite.Pattern) func(*pass.State) error {
	g := rewrite.Greedy{Patterns: patterns, BottomUp: true, Regions: rewrite.MergeAlike}
	return func(s *pass.State) error {
		outcome, err := g.Apply(s.Context(), s.Op())
		if !outcome.Changed {
			s.Unchanged()
		}
		return err
	}
}
