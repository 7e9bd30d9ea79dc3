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

// ConvertSparing is [Convert] for a pass that is [Sparing].
func ConvertSparing(s *pass.State, patterns []rewrite.ConversionPattern, legality func(*ir.Operation) rewrite.Legality) error {
	return Convert(s, &rewrite.Conversion{Patterns: patterns, Legality: Sparing(s.Op(), legality)})
}
