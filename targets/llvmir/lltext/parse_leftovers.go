package lltext

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// leftovers is the work that a parser leaves for the end, where it is done in the order of the text.
type leftovers struct {
	addresses  []blockUse
	undeclared []undeclaredCall
	kinds      []kindUse
	// oldRanges holds the position of each inrange before an index. It is a hint, which LLVM drops from bitcode too.
	oldRanges []int
}

// A blockUse is a blockaddress, whose block must be defined.
type blockUse struct {
	block *lir.Block
	mention
}

// An undeclaredCall is a call of an intrinsic that has no declaration.
type undeclaredCall struct {
	call *lir.Instruction
	mention
}

// A kindUse names a kind of attachment; kinds are ordered by their first uses. With a global, it attaches the node.
type kindUse struct {
	mention
	global *lir.Global
	node   *lir.MDNode
}

// customKinds watches for two kinds of attachment that LLVM does not know. Their order is that of their first uses in the
// file, which is not known while bodies are deferred.
type customKinds struct{ first lir.MDKind }

func (c *customKinds) add(f *file, pos int, kind lir.MDKind) {
	if !f.deferred || !kind.IsCustom() {
		return
	}
	if c.first = cmp.Or(c.first, kind); c.first != kind {
		failAt(pos, "%v", lir.ErrDeferred)
	}
}

func (f *file) settleLeftovers() {
	var all leftovers
	for _, p := range f.parsers {
		all.addresses = append(all.addresses, p.addresses...)
		all.undeclared = append(all.undeclared, p.undeclared...)
		all.kinds = append(all.kinds, p.kinds...)
		all.oldRanges = append(all.oldRanges, p.oldRanges...)
	}
	if n := len(all.oldRanges); n > 0 {
		const dropped = "dropped the hint 'inrange' in its form from before LLVM 19: "
		f.warn(slices.Min(all.oldRanges), dropped+strconv.Itoa(n)+" in all")
	}
	slices.SortFunc(all.addresses, func(a, b blockUse) int { return cmp.Compare(a.pos, b.pos) })
	for _, use := range all.addresses {
		if use.block.First() == nil {
			failAt(use.pos, "the function has no block '%%%v'", use.symbol)
		}
	}
	slices.SortFunc(all.kinds, func(a, b kindUse) int { return cmp.Compare(a.pos, b.pos) })
	var custom customKinds
	for _, use := range all.kinds {
		if kind := f.ctx.MDKind(use.name); use.global != nil {
			custom.add(f, use.pos, kind)
			use.global.AddMetadata(kind, use.node)
		}
	}
	f.declareIntrinsics(all.undeclared)
}

// declareIntrinsics gives calls their callees, in LLVM's order: by name, and from the last call to the first.
func (f *file) declareIntrinsics(calls []undeclaredCall) {
	slices.SortFunc(calls, func(a, b undeclaredCall) int {
		return cmp.Or(cmp.Compare(a.name, b.name), cmp.Compare(b.pos, a.pos))
	})
	type version struct {
		name string
		typ  *lir.Type
	}
	declared := map[version]*lir.Global{}
	for _, c := range calls {
		v := version{c.name, c.call.SourceType()}
		if declared[v] == nil {
			declared[v] = f.declareIntrinsic(c.mention, v.typ)
		}
		c.call.SetOperand(len(c.call.Operands())-1, declared[v].Addr())
	}
}

// declareIntrinsic declares the version of an intrinsic that has type t. What is none is left to the upgrade.
func (f *file) declareIntrinsic(written mention, t *lir.Type) *lir.Global {
	name := written.name
	id, known := lir.LookupIntrinsic(name)
	if known {
		if overloads, ok := id.Match(f.ctx, t); ok {
			name = id.Name(overloads...)
		}
	}
	if g := f.module.Lookup(name); g.AsFunction() != nil && g.ValueType() == t {
		return g
	}
	fn := f.module.NewFunction(name, t, f.module.Layout.ProgramAddrSpace)
	if fn.Pos = uint32(written.pos + 1); !known {
		f.guessed = append(f.guessed, fn)
	}
	return &fn.Global
}
