package vectorprep

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/arith"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/ir/dialect/vector"
	"github.com/goir-dev/goir/ir/lower/internal/vecbuild"
)

// A product is a contraction seen as acc[m, n] += left[m, k] * right[k, n]. That of a matrix and a vector has no n.
type product struct {
	left, right operand
	m, k        int
	n           []int // one loop, or none
}

// asProduct recognizes loops in the order m, n, k; m, k; or k, m. The result of two matrices may be transposed.
func (c *contraction) asProduct() (product, bool) {
	loops := len(c.sizes)
	if loops != 2 && loops != 3 || len(c.acc.loops) != loops-1 {
		return product{}, false
	}
	p := product{left: c.lhs, right: c.rhs, m: c.acc.loops[0], k: slices.Index(c.reduced, true), n: c.acc.loops[1:]}
	if loops == 3 && (p.k != 2 || !c.lhs.has(0)) {
		return product{}, false
	}
	if !p.left.has(p.m) {
		p.left, p.right = p.right, p.left
	}
	fits := p.left.has(p.k) && p.right.has(p.k) && !p.right.has(p.m) && len(p.left.loops) == 2 && len(p.right.loops) == loops-1
	return p, fits && !c.acc.has(p.k)
}

func (c *contraction) byDotProducts(b vecbuild.Builder) *ir.Value {
	p, ok := c.asProduct()
	if !ok || p.k == 0 || vecbuild.TypeOf(c.Acc()).Scalable() {
		return nil
	}
	left, right := p.left.arranged(b, p.m, p.k), p.right.arranged(b, slices.Concat(p.n, []int{p.k})...)
	dot := func(x, y *ir.Value) *ir.Value {
		return b.Reduce(vector.CombiningKindADD, b.Combine(vector.CombiningKindMUL, x, y), nil, nil)
	}
	result := b.Blank(vecbuild.TypeOf(c.Acc()))
	var columns []*ir.Value
	for i := range c.sizes[p.m] {
		row := b.Extract(left, i)
		if len(p.n) == 0 {
			result = b.Insert(dot(row, right), result, i)
			continue
		}
		for j := range c.sizes[p.n[0]] {
			if i == 0 {
				columns = append(columns, b.Extract(right, j))
			}
			result = b.Insert(dot(row, columns[j]), result, i, j)
		}
	}
	return b.Combine(vector.CombiningKindADD, result, c.Acc())
}

func (c *contraction) byOuterProducts(b vecbuild.Builder) *ir.Value {
	p, ok := c.asProduct()
	elem := c.elem()
	if !ok || c.scalable[p.k] {
		return nil
	}
	if len(p.n) > 0 && c.scalable[p.m] && !c.scalable[p.n[0]] { // No outer product is scalable in its rows alone.
		return nil
	}
	left, right := p.left.arranged(b, p.k, p.m), p.right.arranged(b, slices.Concat([]int{p.k}, p.n)...)
	mask, sum := c.mask.arranged(b, slices.Concat([]int{p.k}, c.acc.loops)...), c.Acc()
	for i := range c.sizes[p.k] {
		x, y := b.Extract(left, i), b.Extract(right, i)
		x, y = widen(b, x, elem), widen(b, y, elem)
		rowMask := b.Row(mask, i)
		step := vector.BuildOuterProduct(b.Builder, b.Loc, sum.Type(), x, y, sum)
		step.SetKind(c.Kind())
		sum = b.Masked(step.Operation.Result(0), rowMask)
	}
	return sum
}

func canWiden(v *ir.Value, to ir.Type) bool {
	from := ir.ElemOrSelf(v.Type())
	floats := ir.Is[*ir.FloatType](from) && ir.Is[*ir.FloatType](to)
	integers := ir.Is[*ir.IntegerType](from) && ir.Is[*ir.IntegerType](to) && ir.IsSignlessInt(from, ir.BitWidth(from))
	return from == to || (floats || integers) && ir.BitWidth(from) < ir.BitWidth(to)
}

func widen(b vecbuild.Builder, v *ir.Value, elem ir.Type) *ir.Value {
	to := elem
	if t := vecbuild.TypeOf(v); t != nil {
		to = t.WithElem(elem)
	}
	switch {
	case v.Type() == to:
		return v
	case vecbuild.IsFloat(v):
		return arith.BuildExtF(b.Builder, b.Loc, to, v).Out()
	}
	return arith.BuildExtSI(b.Builder, b.Loc, to, v).Out()
}

func (c *contraction) byIntrinsic(b vecbuild.Builder) *ir.Value {
	p, ok := c.asProduct()
	elem := c.elem()
	if !ok || len(p.n) == 0 || slices.Contains(c.scalable, true) || !llvm.IsCompatibleType(elem) {
		return nil
	}
	const m, n, k = 0, 1, 2
	left, right := c.lhs.arranged(b, m, k), c.rhs.arranged(b, k, n)
	left, right = b.Flatten(left), b.Flatten(right)
	flatType := vecbuild.Fixed(elem, c.sizes[m]*c.sizes[n])
	flat := llvm.BuildMatrixMultiply(b.Builder, b.Loc, flatType, left, right, c.sizes[m], c.sizes[k], c.sizes[n]).Res()
	result := b.ShapeCast(flat, vecbuild.Fixed(elem, c.sizes[m], c.sizes[n]))
	return b.Combine(vector.CombiningKindADD, c.Acc(), b.Transpose(result, c.acc.loops...))
}

// elementwise lowers a contraction that reduces only dimensions of size 1: both factors are brought to the result's shape.
func (c *contraction) elementwise(b vecbuild.Builder) *ir.Value {
	for loop, size := range c.sizes {
		if c.scalable[loop] || !c.acc.has(loop) && size != 1 {
			return nil
		}
	}
	factors := [...]operand{c.lhs, c.rhs}
	for i, f := range factors {
		loops := append(slices.DeleteFunc(slices.Clone(c.acc.loops), f.has), f.loops...)
		shape := make([]int64, len(loops))
		for d, loop := range loops {
			shape[d] = c.sizes[loop]
		}
		factors[i] = operand{b.Broadcast(f.value, vecbuild.Fixed(ir.ElemOrSelf(f.value.Type()), shape...)), loops}
	}
	for i, f := range factors {
		factors[i].value = f.arranged(b, append(slices.DeleteFunc(slices.Clone(f.loops), c.acc.has), c.acc.loops...)...)
	}
	for i, f := range factors {
		factors[i].value = b.Extract(f.value, make([]int64, len(f.loops)-len(c.acc.loops))...)
	}
	return multiplyInto(b, vector.CombiningKindADD, factors[0].value, factors[1].value, c.Acc(), nil)
}
