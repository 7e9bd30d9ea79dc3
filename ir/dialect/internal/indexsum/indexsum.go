// Package indexsum adds indices for the canonicalizations of dialects that depend on the affine dialect.
package indexsum

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/rewrite"
)

// Build adds indices with an affine.apply, unless the sum is a constant or one of them.
func Build(r *rewrite.Rewriter, loc ir.Location, terms ...mixed.Index) mixed.Index {
	c := r.Context()
	sum := c.AffineConstant(0)
	var inputs []*ir.Value
	for _, x := range terms {
		if n, ok := x.Known(); ok {
			sum = sum.Add(c.AffineConstant(n))
		} else {
			sum, inputs = sum.Add(c.AffineDim(len(inputs))), append(inputs, x.Value)
		}
	}
	m, inputs := affine.Compose(c.AffineMap(len(inputs), 0, sum), inputs)
	if n, ok := m.Results()[0].Constant(); ok {
		return mixed.Index{Const: n}
	}
	return mixed.Index{Value: r.OrFold(affine.BuildApply(r.Builder, loc, m, inputs).Operation)[0]}
}
