package structured

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/linalg"
	"github.com/goir-dev/goir/ir/dialect/tensor"
	"github.com/goir-dev/goir/ir/rewrite"
)

func generalize(r *rewrite.Rewriter, op *ir.Operation) bool {
	s, ok := linalg.AsStructured(op)
	if !ok || linalg.KindOf(op) == linalg.KindGeneric {
		return false
	}
	replaceWithGeneric(r, s, s.Inputs().Values(), s.IndexingMaps())
	return true
}

// replaceWithGeneric moves the body of s to a linalg.generic with other inputs.
func replaceWithGeneric(r *rewrite.Rewriter, s linalg.Structured, inputs []*ir.Value, maps []*ir.AffineMap) {
	op := s.Operation
	var mapAttrs, iterators []ir.Attribute
	for _, m := range maps {
		mapAttrs = append(mapAttrs, m)
	}
	for _, t := range s.Iterators() {
		iterators = append(iterators, t.Attr(op.Context()))
	}
	r.Before(op)
	generic := linalg.BuildGeneric(r.Builder, op.Loc(), op.Results().Types(), inputs, s.Inits().Values(), mapAttrs, iterators)
	r.InlineRegion(op.Region(0), generic.Region(), nil)
	r.ReplaceOpWith(op, generic.Operation)
}

func inlineScalars(r *rewrite.Rewriter, op *ir.Operation) bool {
	s := linalg.Structured{Operation: op}
	if !s.OnTensors() {
		return false
	}
	inputs, maps, body := s.Inputs().Values(), s.IndexingMaps(), s.Body()
	r.AtStart(body)
	for i, v := range slices.Backward(inputs) {
		subscripts := maps[i].Results()
		if slices.ContainsFunc(subscripts, func(e *ir.AffineExpr) bool { return e.Kind() != ir.AffineConstant }) {
			continue
		}
		if ir.Is[*ir.TensorType](v.Type()) {
			v = tensor.BuildExtract(r.Builder, op.Loc(), v, buildSubscripts(r.Builder, op.Loc(), maps[i], nil)).Result()
		}
		r.ReplaceAllUses(body.Args()[i], v)
		body.RemoveArg(i)
		inputs, maps = slices.Delete(inputs, i, i+1), slices.Delete(maps, i, i+1)
	}
	if len(inputs) == len(s.Inputs()) {
		return false
	}
	replaceWithGeneric(r, s, inputs, maps)
	return true
}
