package affine

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/rewrite"
)

// scopeOf returns the innermost region around op that belongs to an affine scope, such as a function, or nil.
func scopeOf(op *ir.Operation) *ir.Region {
	for ; op.Parent() != nil; op = op.Parent() {
		if op.Parent().Has(ir.AffineScope) {
			return op.ParentRegion()
		}
	}
	return nil
}

// regionOf returns the region in which v is defined, or nil.
func regionOf(v *ir.Value) *ir.Region {
	if block := v.Block(); block != nil {
		return block.Region()
	}
	return nil
}

// isTopLevel reports whether v is defined directly in an affine scope.
func isTopLevel(v *ir.Value) bool {
	r := regionOf(v)
	return r != nil && r.Parent() != nil && r.Parent().Has(ir.AffineScope)
}

// isAtOrAbove reports whether v is defined directly in scope, or in a region around it whose values it sees.
func isAtOrAbove(v *ir.Value, scope *ir.Region) bool {
	for home := regionOf(v); scope != nil; scope = scope.Parent().ParentRegion() {
		if scope == home {
			return true
		}
		if scope.Parent() == nil || scope.Parent().Has(ir.IsolatedFromAbove) {
			break
		}
	}
	return false
}

// loopOf returns the for or parallel loop of which v is an index, or nil.
func loopOf(v *ir.Value) *ir.Operation {
	if v.DefiningOp() != nil || v.Block() == nil {
		return nil
	}
	if loop := v.Block().Parent(); KindOf(loop) == KindParallel || KindOf(loop) == KindFor && v.Index() == 0 {
		return loop
	}
	return nil
}

// A role is what a value may stand as among the inputs of a map.
type role uint8

const (
	asSymbol role = iota // an index that stays fixed in all the affine loops of a scope
	asDim                // a symbol, or an affine function of the loop indices of a scope
)

// A claim says that a value can play a role in a scope.
type claim struct {
	role  role
	value *ir.Value
	scope *ir.Region
}

// A judge decides claims, each once, and so lasts only while the IR does not change.
type judge struct{ verdicts map[claim]bool }

// holds reports whether v can play a role in a scope. A value that depends on itself cannot.
func (j *judge) holds(r role, v *ir.Value, scope *ir.Region) bool {
	type trial struct {
		claim
		dependsOn ir.Operands // what is left to judge
	}
	path := make([]trial, 0, 8)
	for {
		c := claim{r, v, scope}
		ok, known := j.verdicts[c]
		if !known {
			var dependsOn ir.Operands
			if dependsOn, ok = j.rule(c); ok && len(dependsOn) > 0 {
				if j.verdicts == nil {
					j.verdicts = map[claim]bool{}
				}
				j.verdicts[c], path = false, append(path, trial{c, dependsOn})
			}
		}
		if !ok {
			return false
		}
		for ; len(path) > 0 && len(path[len(path)-1].dependsOn) == 0; path = path[:len(path)-1] {
			j.verdicts[path[len(path)-1].claim] = true
		}
		if len(path) == 0 {
			return true
		}
		last := &path[len(path)-1]
		v, last.dependsOn = last.dependsOn.First(), last.dependsOn[1:]
	}
}

// rule looks at one value: the claim holds if ok is set and all that it depends on can play the same role.
func (j *judge) rule(c claim) (dependsOn ir.Operands, ok bool) {
	v := c.value
	if c.role == asSymbol {
		return symbolRule(v, c.scope)
	}
	switch op := v.DefiningOp(); KindOf(op) {
	case KindApply, KindDelinearizeIndex, KindLinearizeIndex:
		if !isAtOrAbove(v, c.scope) {
			return op.Operands(), isIndex(v)
		}
	}
	return nil, isIndex(v) && loopOf(v) != nil || j.holds(asSymbol, v, c.scope)
}

func isSymbolIn(v *ir.Value, scope *ir.Region) bool { return new(judge).holds(asSymbol, v, scope) }

func isDimIn(v *ir.Value, scope *ir.Region) bool { return new(judge).holds(asDim, v, scope) }

// isSymbol is isSymbolIn for the scope in which v is defined.
func isSymbol(v *ir.Value) bool {
	if op := v.DefiningOp(); op != nil {
		return isSymbolIn(v, scopeOf(op))
	}
	return isIndex(v) && isTopLevel(v)
}

// isOnlyDim reports whether v, in the scope in which it is defined, can be a dimension and not a symbol.
func isOnlyDim(v *ir.Value) bool {
	if op := v.DefiningOp(); op != nil {
		return !isSymbol(v) && isDimIn(v, scopeOf(op))
	}
	return loopOf(v) != nil
}

func isIndex(v *ir.Value) bool { return ir.Is[*ir.IndexType](v.Type()) }

// isShapeQuery reports whether op gives the size of its first operand along the dimension that is its second.
func isShapeQuery(op *ir.Operation) bool {
	return op.Info().Registered() && (op.Name() == "memref.dim" || op.Name() == "tensor.dim") && op.NumOperands() == 2
}

func symbolRule(v *ir.Value, scope *ir.Region) (dependsOn ir.Operands, ok bool) {
	switch op := v.DefiningOp(); {
	case !isIndex(v):
		return nil, false
	case isAtOrAbove(v, scope):
		return nil, true
	case op == nil:
		return nil, false
	case op.Has(ir.ConstantLike):
		return nil, true
	case isShapeQuery(op):
		return sizeRule(op.Operand(0), op.Operand(1))
	default:
		return op.Operands(), rewrite.IsPure(op)
	}
}

// sizeRule says when the size of a shaped value along a dimension is a symbol.
func sizeRule(shaped, dimension *ir.Value) (dependsOn ir.Operands, ok bool) {
	if isTopLevel(shaped) {
		return nil, true
	}
	op := shaped.DefiningOp()
	// The limit ends a cycle of casts, which a graph region may hold.
	for n := 0; n < maxCasts && op != nil && op.Name() == "memref.cast" && op.NumOperands() == 1; n++ {
		if shaped = op.Operand(0); !isRankedMemRef(shaped.Type()) {
			return nil, false
		}
		op = shaped.DefiningOp()
	}
	i, isConstant := rewrite.ConstantInt64(dimension)
	t, isMemRef := shaped.Type().(*ir.MemRefType)
	if op == nil || !isConstant || !isMemRef || i < 0 || i >= int64(len(t.Shape())) {
		return nil, false
	}
	sizes, ok := dynamicSizes(op)
	if !ok || t.Shape()[i] != ir.Dynamic {
		return nil, ok
	}
	n := mixed.CountDynamic(t.Shape()[:i])
	if n >= len(sizes) {
		return nil, false
	}
	return sizes[n : n+1], true
}

const maxCasts = 1000

// dynamicSizes returns the operands that give the sizes of the memref that op makes, if it is known to have such.
func dynamicSizes(op *ir.Operation) (ir.Operands, bool) {
	group := "sizes"
	switch op.Name() {
	case "memref.alloc":
		group = "dynamicSizes"
	case "memref.view", "memref.subview":
	default:
		return nil, false
	}
	i := slices.IndexFunc(op.Info().Def.Operands, func(def ir.ValueDef) bool { return def.Name == group })
	if i < 0 {
		return nil, false
	}
	return op.OperandGroup(i), true
}
