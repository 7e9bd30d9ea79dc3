package rewrite

import (
	"slices"

	"github.com/goir-dev/goir/ir"
)

// A cluster is blocks that differ only in which values from outside they use.
type cluster struct{ blocks []*ir.Block }

// mergeAlikeBlocks merges blocks until no two are alike. Where they use different values, the survivor gains arguments.
func mergeAlikeBlocks(r *Rewriter, region *ir.Region) (merged bool) {
	for again := true; again; merged = merged || again {
		again = false
		var clusters []*cluster
		byShape := map[string]*cluster{}
		for b := region.Entry().Next(); b != nil; b = b.Next() {
			shape, ok := blockShape(b)
			if !ok {
				continue
			}
			if byShape[string(shape)] == nil {
				clusters = append(clusters, new(cluster))
				byShape[string(shape)] = clusters[len(clusters)-1]
			}
			c := byShape[string(shape)]
			c.blocks = append(c.blocks, b)
		}
		for _, c := range clusters {
			again = len(c.blocks) > 1 && c.stillAlike() && c.merge(r) || again
		}
	}
	return merged
}

// blockShape spells all of a block but which values from outside it uses. It fails for one that cannot be merged: one that
// holds regions, defines a value that is used elsewhere, or uses a result of a branch.
func blockShape(b *ir.Block) (shape ir.Key, ok bool) {
	local := map[*ir.Value]int64{}
	define := func(values []*ir.Value) bool {
		shape = shape.Types(ir.TypesOf(values))
		for _, v := range values {
			local[v] = int64(len(local) + 1)
			for use := range v.Uses() {
				if use.Owner().Block() != b {
					return false
				}
			}
		}
		return true
	}
	if !define(b.Args()) {
		return nil, false
	}
	for op := range b.Ops() {
		shape = shape.Element(op.Properties()).Int(int64(op.NumOperands())).Int(int64(op.NumSuccessors()))
		for _, v := range op.Operands().All() {
			if def := v.DefiningOp(); def != nil && def.NumSuccessors() > 0 {
				return nil, false
			}
			shape = shape.Element(v.Type()).Int(local[v])
		}
		for _, successor := range op.Successors() {
			shape = shape.Int(int64(successor.Index()))
		}
		if slices.ContainsFunc(op.Regions(), func(r *ir.Region) bool { return !r.Empty() }) || !define(op.Results().Values()) {
			return nil, false
		}
	}
	return shape, true
}

// outsideUses returns an element for each operand in b: the operand if its value is from outside, and otherwise nil.
func outsideUses(b *ir.Block) (uses []*ir.Operand) {
	for op := range b.Ops() {
		for i, v := range op.Operands().All() {
			if v.Block() == b {
				uses = append(uses, nil)
			} else {
				uses = append(uses, &op.Operands()[i])
			}
		}
	}
	return uses
}

func branchesAreKnown(b *ir.Block) bool {
	for branch, i := range b.Uses() {
		if _, known := passed(branch, i); !known {
			return false
		}
	}
	return true
}

func (c *cluster) merge(r *Rewriter) bool {
	leader, uses := c.blocks[0], make([][]*ir.Operand, len(c.blocks))
	for i, b := range c.blocks {
		uses[i] = outsideUses(b)
	}
	var columns [][]*ir.Value // for each new argument, what each block gives it
	var places [][]*ir.Operand
	for j, use := range uses[0] {
		if use == nil || !slices.ContainsFunc(uses, func(u []*ir.Operand) bool { return u[j].Value() != use.Value() }) {
			continue
		}
		column := make([]*ir.Value, len(uses))
		for i := range uses {
			column[i] = uses[i][j].Value()
		}
		k := slices.IndexFunc(columns, func(other []*ir.Value) bool { return slices.Equal(column, other) })
		if k < 0 {
			k, columns, places = len(columns), append(columns, column), append(places, nil)
		}
		places[k] = append(places[k], use)
	}
	if len(columns) > 0 && slices.ContainsFunc(c.blocks, func(b *ir.Block) bool { return !branchesAreKnown(b) }) {
		return false
	}
	for k, column := range columns {
		arg := r.AddArg(leader, column[0].Type(), column[0].Loc())
		for _, use := range places[k] {
			use.Set(arg)
		}
	}
	for i, b := range c.blocks {
		for branch, successor := range b.Uses() {
			for _, column := range columns {
				appendPassed(branch, successor, column[i])
			}
		}
	}
	for _, b := range c.blocks[1:] {
		b.ReplaceAllUsesWith(leader)
		r.EraseBlock(b)
	}
	return true
}

// stillAlike checks the cluster again, since merging another may have changed its blocks' branches.
func (c *cluster) stillAlike() bool {
	first, _ := blockShape(c.blocks[0])
	return !slices.ContainsFunc(c.blocks, func(b *ir.Block) bool {
		shape, ok := blockShape(b)
		return !ok || !slices.Equal(shape, first)
	})
}

// appendPassed makes a branch pass one more value to its successor i. A definition does not say which list of operands
// goes where, so each is tried.
func appendPassed(branch *ir.Operation, i int, v *ir.Value) {
	count := func() int { return len(branch.Info().SuccessorOperands(branch, i)) }
	before, old := count(), branch.Operands().Values()
	try := func(group, list, end int) bool {
		branch.SetOperands(slices.Insert(slices.Clone(old), end, v))
		if resizeGroup(branch, group, list, 1); count() > before {
			return true
		}
		branch.SetOperands(old)
		resizeGroup(branch, group, list, -1)
		return false
	}
	for group, def := range branch.Info().Def.Operands {
		end := groupStart(branch, group)
		switch def.Arity {
		case ir.Variadic:
			if try(group, 0, end+len(branch.OperandGroup(group))) {
				return
			}
		case ir.Nested:
			for list := range branch.Slot(int(def.SizesSlot)).(*ir.DenseArrayAttr).Len() {
				if end += len(branch.NestedOperands(group, list)); try(group, list, end) {
					return
				}
			}
		}
	}
}

// dropUniformArgs replaces each block argument that every branch gives the same value.
func dropUniformArgs(r *Rewriter, region *ir.Region) (dropped bool) {
	for b := range region.Blocks() {
		if !branchesAreKnown(b) {
			continue
		}
		for i, arg := range slices.Backward(b.Args()) {
			if v := uniformValue(b, i); v != nil && v != arg {
				r.ReplaceAllUses(arg, v)
				for branch, successor := range b.Uses() {
					operands, _ := passed(branch, successor)
					EraseOperand(branch, operands[i].Index())
				}
				b.RemoveArg(i)
				dropped = true
			}
		}
	}
	return dropped
}

func uniformValue(b *ir.Block, arg int) (v *ir.Value) {
	for branch, i := range b.Uses() {
		operands, _ := passed(branch, i)
		if v != nil && v != operands.At(arg) {
			return nil
		}
		v = operands.At(arg)
	}
	return v
}
