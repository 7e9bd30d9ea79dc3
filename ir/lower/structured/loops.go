package structured

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/affine"
	"github.com/goir-dev/goir/ir/dialect/linalg"
	"github.com/goir-dev/goir/ir/dialect/memref"
	"github.com/goir-dev/goir/ir/dialect/scf"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/lower/internal/indexmath"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A loopStyle says which operations a nest is made of.
type loopStyle int

const (
	sequentialLoops loopStyle = iota
	parallelLoops
	affineLoops
)

func (style loopStyle) patterns() []rewrite.Pattern {
	return []rewrite.Pattern{
		{Rewrite: style.lower},
		{Root: "memref.dim", Rewrite: canonicalize},
		{Root: "tensor.dim", Rewrite: canonicalize},
		{Root: "affine.apply", Rewrite: canonicalize},
	}
}

func canonicalize(r *rewrite.Rewriter, op *ir.Operation) bool {
	return slices.ContainsFunc(rewrite.HooksOf(op).Canonicalize, func(f rewrite.Func) bool { return f(r, op) })
}

// A nest is the loops for one operation, as far as they are built. New operations go into the innermost.
type nest struct {
	*rewrite.Rewriter
	loc      ir.Location
	style    loopStyle
	counters []*ir.Value
}

func (style loopStyle) lower(r *rewrite.Rewriter, op *ir.Operation) bool {
	s, ok := linalg.AsStructured(op)
	if !ok || !s.OnMemRefs() {
		return false
	}
	if op.Context().Limits.Check(ir.LimitNesting, int64(len(s.Iterators()))) != nil {
		return false
	}
	n := nest{Rewriter: r, loc: op.Loc(), style: style}
	sizes := n.sizes(s)
	if style == affineLoops && !n.areAffine(sizes) {
		n.style = sequentialLoops
	}
	if n.style == affineLoops {
		n.openAffine(sizes)
	} else {
		n.openSCF(sizes, s.Iterators())
	}
	n.copyBody(s)
	r.EraseOp(op)
	return true
}

// sizes returns how often each loop runs. It asks the operands in their order.
func (n *nest) sizes(s linalg.Structured) mixed.List {
	extents := s.Extents()
	sizes := make(mixed.List, len(extents))
	for i, v := range s.Operation.Operands().All() {
		t, ok := v.Type().(*ir.MemRefType)
		if !ok {
			continue
		}
		for dim, size := range t.Shape() {
			switch loop := slices.Index(extents, linalg.Extent{Operand: i, Dim: dim}); {
			case loop < 0:
			case size == ir.Dynamic:
				sizes[loop].Value = n.ValueOrFold(memref.BuildDim(n.Builder, n.loc, v, n.index(int64(dim))).Result())
			default:
				sizes[loop].Const = size
			}
		}
	}
	return sizes
}

func (n *nest) index(value int64) *ir.Value {
	return indexmath.Value(n.Builder, n.loc, mixed.Index{Const: value})
}

// enter gives a loop a body with some counters and a terminator, and goes on before that.
func (n *nest) enter(loop *ir.Operation, counters int, terminator func() *ir.Operation) {
	body := n.AppendBlock(loop.Region(0), n.loc, slices.Repeat([]ir.Type{n.Context().Index()}, counters)...)
	n.counters = append(n.counters, body.Args()...)
	n.Before(terminator())
}

func (n *nest) openSCF(sizes mixed.List, iterators []linalg.IteratorType) {
	b := n.Builder
	var from, to, steps []*ir.Value
	for _, size := range sizes {
		from, to, steps = append(from, n.index(0)), append(to, indexmath.Value(b, n.loc, size)), append(steps, n.index(1))
	}
	for len(n.counters) < len(sizes) {
		i := len(n.counters)
		end := i
		for n.style == parallelLoops && end < len(sizes) && iterators[end] == linalg.IteratorTypeParallel {
			end++
		}
		if end > i {
			loop := scf.BuildParallel(b, n.loc, nil, from[i:end], to[i:end], steps[i:end], nil)
			n.enter(loop.Operation, end-i, func() *ir.Operation { return scf.BuildReduce(b, n.loc, nil, 0).Operation })
		} else {
			loop := scf.BuildFor(b, n.loc, nil, from[i], to[i], steps[i], nil)
			n.enter(loop.Operation, 1, func() *ir.Operation { return scf.BuildYield(b, n.loc, nil).Operation })
		}
	}
}

func (n *nest) openAffine(sizes mixed.List) {
	for _, size := range sizes.Folded() {
		n.enter(n.affineLoop(size), 1, n.affineYield)
	}
}

func (n *nest) affineLoop(size mixed.Index) *ir.Operation {
	c := n.Context()
	bound, inputs := c.AffineMap(0, 0, c.AffineConstant(size.Const)), []*ir.Value(nil)
	if size.Value != nil {
		bound, inputs = c.AffineMap(1, 0, c.AffineDim(0)), []*ir.Value{size.Value}
	}
	return affine.BuildFor(n.Builder, n.loc, nil, nil, inputs, nil, c.AffineMap(0, 0, c.AffineConstant(0)), bound, 1).Operation
}

func (n *nest) affineYield() *ir.Operation { return affine.BuildYield(n.Builder, n.loc, nil).Operation }

// areAffine reports whether each size may bound an affine loop here. It asks the verifier about an empty one.
func (n *nest) areAffine(sizes mixed.List) bool {
	return n.Block().Parent().Has(ir.AffineScope) || !slices.ContainsFunc(sizes.Folded(), func(size mixed.Index) bool {
		if size.Value == nil {
			return false
		}
		trial, loop := *n, n.affineLoop(size)
		trial.enter(loop, 1, n.affineYield)
		err := ir.Verify(loop)
		n.Before(loop.Next())
		n.EraseOp(loop)
		return err != nil
	})
}

// copyBody puts a copy of the body of s between the loads of what it reads and the stores of what it yields.
func (n *nest) copyBody(s linalg.Structured) {
	maps, elements := s.IndexingMaps(), s.Operation.Operands().Values()
	for i, v := range elements {
		if ir.Is[*ir.MemRefType](v.Type()) && s.Reads(i) {
			elements[i] = n.load(v, buildSubscripts(n.Builder, n.loc, maps[i], n.counters))
		}
	}
	var targets [][]*ir.Value
	for _, m := range maps[len(s.Inputs()):] {
		targets = append(targets, buildSubscripts(n.Builder, n.loc, m, n.counters))
	}
	for op := range s.Body().Ops() {
		if linalg.KindOf(op) == linalg.KindIndex {
			n.ReplaceAllUses(op.Result(0), n.counters[linalg.IndexOp{Operation: op}.Dim()])
		}
	}
	var m ir.Mapping
	for i, arg := range s.Body().Args() {
		m.MapValue(arg, elements[i])
	}
	yield := s.Body().Last()
	for op := range s.Body().Ops() {
		if op != yield && linalg.KindOf(op) != linalg.KindIndex {
			n.Clone(op, &m)
		}
	}
	for i, init := range s.Inits().All() {
		n.store(m.Value(yield.Operand(i)), init, targets[i])
	}
}

func (n *nest) load(from *ir.Value, at []*ir.Value) *ir.Value {
	if n.style == affineLoops {
		return affine.BuildLoad(n.Builder, n.loc, ir.ElemOrSelf(from.Type()), from, at, n.identity(len(at))).Result()
	}
	return memref.BuildLoad(n.Builder, n.loc, from, at).Result()
}

func (n *nest) store(v, to *ir.Value, at []*ir.Value) {
	if n.style == affineLoops {
		affine.BuildStore(n.Builder, n.loc, v, to, at, n.identity(len(at)))
	} else {
		memref.BuildStore(n.Builder, n.loc, v, to, at)
	}
}

func (n *nest) identity(rank int) *ir.AffineMap {
	dims := make([]*ir.AffineExpr, rank)
	for i := range dims {
		dims[i] = n.Context().AffineDim(i)
	}
	return n.Context().AffineMap(rank, 0, dims...)
}

// buildSubscripts returns the results of an indexing map. Counters may be nil if they are all constants.
func buildSubscripts(b *ir.Builder, loc ir.Location, m *ir.AffineMap, counters []*ir.Value) []*ir.Value {
	subscripts := make([]*ir.Value, len(m.Results()))
	for i, e := range m.Results() {
		if e.Kind() == ir.AffineDim {
			subscripts[i] = counters[e.Position()]
		} else {
			subscripts[i] = indexmath.Value(b, loc, indexmath.Apply(b, loc, e, len(counters), indexmath.Of(counters...)...))
		}
	}
	return subscripts
}
