package transform

import (
	"github.com/goir-dev/goir/ir/pass"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Canonicalize returns the pass that folds, applies each operation's canonicalization patterns and simplifies regions.
func Canonicalize() *pass.Pass {
	var (
		disabled, enabled []string
		sweeps, rewrites  = 10, rewrite.NoLimit
		levels, level     = [...]rewrite.Simplification{rewrite.KeepRegions, rewrite.RemoveDead, rewrite.MergeAlike}, 1
		converge, topDown = false, true
	)
	run := func(s *pass.State) error {
		if len(disabled)+len(enabled) > 0 {
			return s.Op().PlainErrorf("canonicalize cannot take disable-patterns or enable-patterns: patterns have no labels")
		}
		g := rewrite.Greedy{
			Canonical: rewrites != 0, BottomUp: !topDown, Regions: levels[level], MaxSweeps: sweeps, MaxRewrites: rewrites,
		}
		outcome := rewrite.Outcome{Converged: true}
		if sweeps != 0 {
			var err error
			if outcome, err = g.Apply(s.Context(), s.Op()); err != nil {
				return err
			}
		}
		if converge && !outcome.Converged {
			return s.Op().PlainErrorf("canonicalize did not converge in %d iterations", sweeps)
		}
		if !outcome.Changed {
			s.Unchanged()
		}
		return nil
	}
	return &pass.Pass{
		Name: "canonicalize", Title: "Canonicalizer", Summary: "bring operations to their canonical form", Run: run,
		Options: []pass.Option{
			pass.Strings(&disabled, "disable-patterns", "must be empty, as patterns have no labels"),
			pass.Strings(&enabled, "enable-patterns", "must be empty, as patterns have no labels"),
			pass.Int(&sweeps, "max-iterations", "most sweeps over a region, or -1"),
			pass.Int(&rewrites, "max-num-rewrites", "most patterns applied in a sweep, or -1"),
			pass.Enum(&level, "region-simplify", "how far to simplify control flow", "disabled", "normal", "aggressive"),
			pass.Bool(&converge, "test-convergence", "fail if the last sweep still changes something"),
			pass.Bool(&topDown, "top-down", "visit the first operation first"),
		},
	}
}
