package vectorprep

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// An operand is a value of a contraction, with the loop that runs along each of its dimensions.
type operand struct {
	value *ir.Value
	loops []int
}

func (o operand) dim(loop int) int { return slices.Index(o.loops, loop) }

func (o operand) has(loop int) bool { return o.dim(loop) >= 0 }

// arranged returns the value, transposed so that its dimensions follow the given loops.
func (o operand) arranged(b vecbuild.Builder, loops ...int) *ir.Value {
	order := make([]int, len(loops))
	for i, loop := range loops {
		order[i] = o.dim(loop)
	}
	return b.Transpose(o.value, order...)
}

// A contraction is a vector.contract taken apart.
type contraction struct {
	vector.ContractionOp
	lhs, rhs, acc operand
	mask          operand // its value may be nil

	// These have an entry for each loop.
	sizes             []int64
	scalable, reduced []bool
}

func contractionOf(op *ir.Operation, mask *ir.Value) *contraction {
	o := vector.ContractionOp{Operation: op}
	at := func(i int) operand { return operand{op.Operand(i), vecbuild.Dims(o.IndexingMaps()[i].(*ir.AffineMap))} }
	n := len(o.IteratorTypes())
	c := &contraction{
		ContractionOp: o, lhs: at(0), rhs: at(1), acc: at(2), mask: operand{mask, vecbuild.Iota[int](n)},
		sizes: make([]int64, n), scalable: make([]bool, n), reduced: make([]bool, n),
	}
	for loop, a := range o.IteratorTypes() {
		kind, _ := vector.AsIteratorTypeAttr(a)
		c.reduced[loop] = kind == vector.IteratorTypeReduction
	}
	for _, factor := range [...]operand{c.rhs, c.lhs} {
		t := vecbuild.TypeOf(factor.value)
		for d, loop := range factor.loops {
			c.sizes[loop], c.scalable[loop] = t.Shape()[d], vecbuild.IsScalable(t, d)
		}
	}
	return c
}

func (o Options) lowerContraction(b vecbuild.Builder, op *ir.Operation, mask *ir.Value) *ir.Value {
	c := contractionOf(op, mask)
	if !c.isLowerable() {
		return nil
	}
	if o.Contract == ContractOuterProduct {
		if result := c.byOuterProducts(b); result != nil {
			return result
		}
	}
	if c.isWidening() || c.Kind() != vector.CombiningKindADD {
		return nil
	}
	var result *ir.Value
	switch {
	case mask != nil:
	case o.Contract == ContractDot:
		result = c.byDotProducts(b)
	case o.Contract == ContractParallelArith:
		result = c.elementwise(b)
	case o.Contract == ContractMatrix:
		result = c.byIntrinsic(b)
	}
	if result != nil {
		return result
	}
	return c.peel(b)
}

// expandContraction widens narrow factors, and takes apart a contraction that is no sum.
func expandContraction(b vecbuild.Builder, op *ir.Operation, mask *ir.Value) *ir.Value {
	switch c := contractionOf(op, mask); {
	case !c.isLowerable():
	case c.isWidening():
		return c.like(b, widen(b, c.Lhs(), c.elem()), widen(b, c.Rhs(), c.elem()), c.Acc(), mask, c.IndexingMaps(), c.IteratorTypes())
	case c.Kind() != vector.CombiningKindADD:
		if result := c.byOuterProducts(b); result != nil {
			return result
		}
		return c.peel(b)
	}
	return nil
}

// elem returns the type in which the contraction computes.
func (c *contraction) elem() ir.Type { return ir.ElemOrSelf(c.Acc().Type()) }

func (c *contraction) isWidening() bool { return ir.ElemOrSelf(c.Lhs().Type()) != c.elem() }

func (c *contraction) isLowerable() bool {
	return vecbuild.CanCombine(c.Kind(), c.elem()) && canWiden(c.Lhs(), c.elem()) && c.isSmall() && c.isConsistent()
}

// isConsistent checks what the verifier, like MLIR's, does not: that the operands agree on which loops are scalable, and that
// the result has no loop that is reduced.
func (c *contraction) isConsistent() bool {
	for _, o := range [...]operand{c.lhs, c.rhs, c.acc} {
		for d, loop := range o.loops {
			if vecbuild.IsScalable(vecbuild.TypeOf(o.value), d) != c.scalable[loop] {
				return false
			}
		}
	}
	return !slices.ContainsFunc(c.acc.loops, func(loop int) bool { return c.reduced[loop] })
}

// isSmall reports whether the loops can be unrolled, but for the longest, which may stay a vector.
func (c *contraction) isSmall() bool {
	return len(c.sizes) > 0 && vecbuild.WithinLimit(c.Operation.Context(), slices.Sorted(slices.Values(c.sizes))[:len(c.sizes)-1])
}

// peel unrolls one loop: a parallel one that both factors have, or else one that only one has, or else the first.
func (c *contraction) peel(b vecbuild.Builder) *ir.Value {
	shared := func(loop int) bool { return c.lhs.has(loop) && c.rhs.has(loop) }
	for loop, reduced := range c.reduced {
		if !reduced && shared(loop) {
			return c.peelParallel(b, loop)
		}
	}
	for _, loop := range slices.Concat(c.lhs.loops, c.rhs.loops) {
		if !shared(loop) {
			return c.peelParallel(b, loop)
		}
	}
	switch {
	case vecbuild.TypeOf(c.Acc()) != nil:
		return nil
	case len(c.sizes) == 1:
		return b.Reduce(c.Kind(), b.Combine(vector.CombiningKindMUL, c.Lhs(), c.Rhs()), c.Acc(), c.mask.value)
	}
	return c.peelReduction(b, 0)
}

// peelReduction unrolls a loop that the result does not have.
func (c *contraction) peelReduction(b vecbuild.Builder, loop int) *ir.Value {
	if !c.canPeel(loop) {
		return nil
	}
	sum := c.Acc()
	for i := range c.sizes[loop] {
		sum = c.without(b, loop, c.lhs.at(b, loop, i), c.rhs.at(b, loop, i), sum, c.mask.at(b, loop, i))
	}
	return sum
}

// canPeel reports whether a loop has a fixed size, as have the dimensions before it, which are unrolled to get at it.
func (c *contraction) canPeel(loop int) bool {
	for _, o := range [...]operand{c.lhs, c.rhs, c.acc, c.mask} {
		if o.value != nil && slices.ContainsFunc(o.loops[:o.dim(loop)+1], func(l int) bool { return c.scalable[l] }) {
			return false
		}
	}
	return true
}

func (c *contraction) peelParallel(b vecbuild.Builder, loop int) *ir.Value {
	switch {
	case !c.acc.has(loop):
		return c.peelReduction(b, loop)
	case !c.canPeel(loop):
		return nil
	}
	result := b.Blank(vecbuild.TypeOf(c.Acc()))
	for i := range c.sizes[loop] {
		step := c.without(b, loop, c.lhs.at(b, loop, i), c.rhs.at(b, loop, i), c.acc.at(b, loop, i), c.mask.at(b, loop, i))
		result = insertAlong(b, step, result, c.acc.dim(loop), i)
	}
	return result
}

// without builds the contraction that is one iteration of a loop.
func (c *contraction) without(b vecbuild.Builder, loop int, lhs, rhs, acc, mask *ir.Value) *ir.Value {
	var maps []ir.Attribute
	for _, o := range [...]operand{c.lhs, c.rhs, c.acc} {
		var loops []int
		for _, l := range o.loops {
			if l < loop {
				loops = append(loops, l)
			} else if l > loop {
				loops = append(loops, l-1)
			}
		}
		maps = append(maps, vecbuild.Projection(b.Context(), len(c.sizes)-1, loops))
	}
	iterators := slices.Delete(slices.Clone(c.IteratorTypes()), loop, loop+1)
	return c.like(b, lhs, rhs, acc, mask, maps, iterators)
}

// like builds another contraction of the same kind.
func (c *contraction) like(b vecbuild.Builder, lhs, rhs, acc, mask *ir.Value, maps, iterators []ir.Attribute) *ir.Value {
	other := vector.BuildContraction(b.Builder, b.Loc, acc.Type(), lhs, rhs, acc, maps, iterators)
	other.SetKind(c.Kind())
	return b.Masked(other.Operation.Result(0), mask)
}

// at returns the part of the value that iteration i of a loop sees.
func (o operand) at(b vecbuild.Builder, loop int, i int64) *ir.Value {
	if o.value == nil || !o.has(loop) {
		return o.value
	}
	return extractAlong(b, o.value, o.dim(loop), i)
}

// extractAlong returns the slice of v at index i of dimension d.
func extractAlong(b vecbuild.Builder, v *ir.Value, d int, i int64) *ir.Value {
	if d == 0 {
		return b.Extract(v, i)
	}
	return b.Fill(b.Blank(vecbuild.Without(vecbuild.TypeOf(v), d)), func(row int64) *ir.Value {
		return extractAlong(b, b.Extract(v, row), d-1, i)
	})
}

// insertAlong is the inverse of extractAlong.
func insertAlong(b vecbuild.Builder, v, into *ir.Value, d int, i int64) *ir.Value {
	if d == 0 {
		return b.Insert(v, into, i)
	}
	for row := range vecbuild.TypeOf(into).Shape()[0] {
		old := b.Extract(into, row)
		into = b.Insert(insertAlong(b, b.Extract(v, row), old, d-1, i), into, row)
	}
	return into
}
