package affine

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/affineexpr"
	"github.com/goir-dev/goir/ir/rewrite"
)

// An inputList holds the values of dimensions or of symbols.
type inputList []*ir.Value

// position returns the place of v, which it adds if it is not there.
func (l *inputList) position(v *ir.Value) int {
	if i := slices.Index(*l, v); i >= 0 {
		return i
	}
	return l.add(v)
}

func (l *inputList) add(v *ir.Value) int {
	*l = append(*l, v)
	return len(*l) - 1
}

func (l inputList) repeats() bool {
	for i, v := range l {
		if slices.Contains(l[:i], v) {
			return true
		}
	}
	return false
}

func isConstant(v *ir.Value) bool { return rewrite.Constant(v) != nil }

// An applied is the expressions of a map or a set together with the values of its inputs, in a form that can be changed.
type applied struct {
	ctx           *ir.Context
	results       []*ir.AffineExpr
	dims, symbols inputList
}

func newApplied(s space, results []*ir.AffineExpr, inputs ir.Operands) *applied {
	values, dims := inputs.Values(), s.NumDims()
	return &applied{s.Context(), results, values[:dims:dims], values[dims:]}
}

func applyMap(m *ir.AffineMap, inputs ir.Operands) *applied {
	return newApplied(m, slices.Clone(m.Results()), inputs)
}

func (a *applied) toMap() *ir.AffineMap {
	return a.ctx.AffineMap(len(a.dims), len(a.symbols), a.results...)
}

func (a *applied) inputs() []*ir.Value { return slices.Concat(a.dims, a.symbols) }

func (a *applied) numInputs() int { return len(a.dims) + len(a.symbols) }

// input returns where the value of input i is held.
func (a *applied) input(i int) **ir.Value {
	if i < len(a.dims) {
		return &a.dims[i]
	}
	return &a.symbols[i-len(a.dims)]
}

// hasInputs reports whether the inputs are these operands.
func (a *applied) hasInputs(operands ir.Operands) bool {
	if len(operands) != a.numInputs() {
		return false
	}
	for i, v := range operands.All() {
		if v != *a.input(i) {
			return false
		}
	}
	return true
}

// equals reports whether a is what applyMap makes of its arguments.
func (a *applied) equals(m *ir.AffineMap, inputs ir.Operands) bool {
	return len(a.dims) == m.NumDims() && slices.Equal(a.results, m.Results()) && a.hasInputs(inputs)
}

// adopt appends the inputs of other to those of a, and returns its results in terms of them.
func (a *applied) adopt(other *applied) []*ir.AffineExpr {
	for i, e := range other.results {
		other.results[i] = affineexpr.Shift(e, len(a.dims), len(a.symbols))
	}
	a.dims, a.symbols = append(a.dims, other.dims...), append(a.symbols, other.symbols...)
	return other.results
}

func (a *applied) used() []bool {
	used := make([]bool, a.numInputs())
	for _, e := range a.results {
		affineexpr.MarkUsed(used, e, len(a.dims))
	}
	return used
}

// renumber gives a new lists of inputs. For each old input in turn, place adds to them and returns what stands for it.
func (a *applied) renumber(place func(to *applied, i int, v *ir.Value) *ir.AffineExpr) {
	to, exprs := applied{ctx: a.ctx, results: a.results}, make([]*ir.AffineExpr, a.numInputs())
	for i := range exprs {
		exprs[i] = place(&to, i, *a.input(i))
	}
	s := affineexpr.Substitution{Dims: exprs[:len(a.dims)], Symbols: exprs[len(a.dims):]}
	s.ApplyAll(to.results)
	*a = to
}

func (a *applied) addDim(v *ir.Value) *ir.AffineExpr    { return a.ctx.AffineDim(a.dims.add(v)) }
func (a *applied) addSymbol(v *ir.Value) *ir.AffineExpr { return a.ctx.AffineSymbol(a.symbols.add(v)) }

// canonicalize makes a symbol of each input that can be one and a dimension of each that must be one, puts constants in
// the place of their symbols, and drops the inputs that are unused or repeated.
func (a *applied) canonicalize() {
	if slices.ContainsFunc(a.dims, isSymbol) {
		symbols := slices.Clone(a.symbols)
		a.renumber(func(to *applied, i int, v *ir.Value) *ir.AffineExpr {
			switch {
			case i >= len(a.dims):
				return nil
			case isSymbol(v):
				return a.ctx.AffineSymbol(symbols.add(v))
			}
			return to.addDim(v)
		})
		a.symbols = symbols
	}
	a.demote()
	used := a.used()
	if !slices.Contains(used, false) && !a.dims.repeats() && !a.symbols.repeats() && !slices.ContainsFunc(a.symbols, isConstant) {
		return
	}
	a.renumber(func(to *applied, i int, v *ir.Value) *ir.AffineExpr {
		switch {
		case !used[i]:
			return nil
		case i < len(a.dims):
			return a.ctx.AffineDim(to.dims.position(v))
		}
		if value, ok := rewrite.ConstantInt64(v); ok {
			return a.ctx.AffineConstant(value)
		}
		return a.ctx.AffineSymbol(to.symbols.position(v))
	})
}

// demote makes dimensions of the symbols that can only be such.
func (a *applied) demote() {
	if slices.ContainsFunc(a.symbols, isOnlyDim) {
		a.renumber(func(to *applied, i int, v *ir.Value) *ir.AffineExpr {
			if i < len(a.dims) || isOnlyDim(v) {
				return to.addDim(v)
			}
			return to.addSymbol(v)
		})
	}
}
