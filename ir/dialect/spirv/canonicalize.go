package spirv

import (
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/internal/constfold"
	"github.com/goir-dev/goir/ir/rewrite"
)

func attachPatterns(h *rewrite.DialectHooks) {
	for kind, pattern := range map[Kind]rewrite.Func{
		KindAccessChain: joinAccessChains, KindLogicalNot: invertEquality, KindUMod: dropInnerModulo,
		KindIAddCarry: simplifyAddCarry, KindSMulExtended: simplifyWideProduct, KindUMulExtended: simplifyWideProduct,
		KindSelection: selectionToSelect,
	} {
		h.Op(int(kind)).Canonicalize = []rewrite.Func{pattern}
	}
}

func joinAccessChains(r *rewrite.Rewriter, op *ir.Operation) bool {
	outer := definition(op.Operand(0), KindAccessChain)
	if outer == nil || outer == op {
		return false
	}
	indices := slices.Concat(AccessChainOp{outer}.Indices().Values(), AccessChainOp{op}.Indices().Values())
	r.ReplaceOpWith(op, BuildAccessChain(r.Builder, op.Loc(), op.Result(0).Type(), outer.Operand(0), indices).Operation)
	return true
}

// invertEquality turns the negation of a test for equality, or for inequality, into the other test.
func invertEquality(r *rewrite.Rewriter, op *ir.Operation) bool {
	test := op.Operand(0).DefiningOp()
	if test == nil {
		return false
	}
	opposites := [...]Kind{KindIEqual, KindINotEqual, KindLogicalEqual, KindLogicalNotEqual}
	i := slices.Index(opposites[:], KindOf(test))
	if i < 0 {
		return false
	}
	c := r.Context()
	r.ReplaceOpWith(op, r.Create(&ir.OpState{
		Info: op.Info().Dialect().OpAt(int(opposites[i^1])), Loc: c.FusedLoc(nil, op.Loc().Attr(c), test.Loc().Attr(c)).Loc(),
		Operands: test.Operands().Values(), Types: op.Results().Types(),
	}))
	return true
}

// dropInnerModulo turns x % a % b into x % b, if b divides a.
func dropInnerModulo(r *rewrite.Rewriter, op *ir.Operation) bool {
	inner := definition(op.Operand(0), KindUMod)
	if inner == nil || inner == op || ir.Is[*CooperativeMatrixType](op.Result(0).Type()) {
		return false
	}
	a, b := rewrite.Constant(inner.Operand(1)), rewrite.Constant(op.Operand(1))
	rest, ok := constfold.Splat[ir.Int](constfold.Binary(op.Result(0).Type(), a, b, division(ir.Int.Rem, false)))
	if !ok || !rest.IsZero() {
		return false
	}
	r.ReplaceOpWith(op, BuildUMod(r.Builder, op.Loc(), inner.Operand(0), op.Operand(1)).Operation)
	return true
}

func replaceWithPair(r *rewrite.Rewriter, op *ir.Operation, low, high *ir.Value) bool {
	r.ReplaceOpWith(op, BuildCompositeConstruct(r.Builder, op.Loc(), op.Result(0).Type(), []*ir.Value{low, high}).Operation)
	return true
}

// foldPair replaces an operation on two constants with the structure of its low and its high half.
func foldPair(r *rewrite.Rewriter, op *ir.Operation, low, high calculation) bool {
	t, x, y := op.Operand(0).Type(), rewrite.Constant(op.Operand(0)), rewrite.Constant(op.Operand(1))
	if constfold.IsPoison(x) || constfold.IsPoison(y) {
		return false
	}
	var halves [2]*ir.Value
	for i, half := range [...]calculation{low, high} {
		value := constfold.Binary(t, x, y, half)
		if value == nil { // for the first half, or for neither
			return false
		}
		halves[i] = BuildConstant(r.Builder, op.Loc(), t, value).Constant()
	}
	// A structure has no constant of its own.
	pair := BuildUndef(r.Builder, op.Loc(), op.Result(0).Type()).Result()
	for i, half := range halves {
		pair = BuildCompositeInsert(r.Builder, op.Loc(), pair.Type(), half, pair, []ir.Attribute{r.Context().I32(int32(i))}).Result()
	}
	r.ReplaceOp(op, pair)
	return true
}

func simplifyAddCarry(r *rewrite.Rewriter, op *ir.Operation) bool {
	if isZero(op.Operand(1)) {
		return replaceWithPair(r, op, op.Operand(0), op.Operand(1))
	}
	return foldPair(r, op, total(ir.Int.Add), total(func(x, y ir.Int) ir.Int {
		return constfold.Bool(x.AddOverflows(y, false)).Resize(x.Width(), false)
	}))
}

func simplifyWideProduct(r *rewrite.Rewriter, op *ir.Operation) bool {
	signed, t := KindOf(op) == KindSMulExtended, op.Operand(0).Type()
	zero := func() *ir.Value { return BuildConstant(r.Builder, op.Loc(), t, constfold.Integer(t, 0)).Constant() }
	if isZero(op.Operand(1)) {
		v := zero()
		return replaceWithPair(r, op, v, v)
	}
	high := func(x, y ir.Int) ir.Int {
		width := x.Width()
		return x.Resize(2*width, signed).Mul(y.Resize(2*width, signed)).Shr(uint(width), false).Resize(width, false)
	}
	if foldPair(r, op, total(ir.Int.Mul), total(high)) {
		return true
	}
	y, ok := constfold.Splat[ir.Int](rewrite.Constant(op.Operand(1)))
	return ok && !signed && y.IsOne() && replaceWithPair(r, op, op.Operand(0), zero())
}

// selectionToSelect turns a selection whose two arms only store, to one pointer, into a store of a spirv.Select.
func selectionToSelect(r *rewrite.Rewriter, op *ir.Operation) bool {
	body := SelectionOp{op}.Body()
	if op.NumResults() > 0 || body.NumBlocks() != 4 || KindOf(body.Entry().First()) != KindBranchConditional {
		return false
	}
	branch := BranchConditionalOp{body.Entry().First()}
	yes, no := onlyStore(branch.TrueTarget(), body.Last()), onlyStore(branch.FalseTarget(), body.Last())
	if yes == nil || no == nil || yes.Operand(0) != no.Operand(0) || yes.Properties() != no.Properties() {
		return false
	}
	if t := yes.Operand(1).Type(); !IsScalar(t) && !ir.Is[*ir.VectorType](t) {
		return false
	}
	for _, v := range [...]*ir.Value{yes.Operand(0), yes.Operand(1), no.Operand(1)} {
		if v.Block().Region() == body {
			return false
		}
	}
	r.SetOperand(yes, 1, BuildSelect(r.Builder, op.Loc(), branch.Condition(), yes.Operand(1), no.Operand(1)).Result())
	yes.SetLoc(op.Loc())
	r.MoveBefore(yes, op)
	r.EraseOp(op)
	return true
}

// onlyStore returns the store in a block that does nothing else before it branches to merge, or nil.
func onlyStore(block, merge *ir.Block) *ir.Operation {
	store, branch := block.First(), block.Last()
	if KindOf(store) != KindStore || store.Next() != branch || KindOf(branch) != KindBranch || branch.Successor(0) != merge {
		return nil
	}
	return store
}
