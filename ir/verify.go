package ir

import (
	"cmp"

	"github.com/goir-dev/goir/internal/parallel"
)

// Verify checks op, which may be any operation, and all that it holds. The error joins one [Diagnostic] for each isolated
// operation at fault, in order. Symbol uses are checked only where their symbol table is within op.
func Verify(op *Operation) error {
	v := verifier{tables: new(SymbolTables), threads: op.Context().Threads}
	return v.root(op)
}

// A verifier checks one isolated tree in a single walk. Faults of scope are found on the way but held back, so that they
// are reported after the faults of the operations themselves, as MLIR orders them.
type verifier struct {
	tables  *SymbolTables
	threads int

	scope       *Operation // the innermost isolated operation
	dominance   Dominance
	escaped     *Operation   // the first operation to use a value from outside the scope
	undominated *Operand     // the first use that its definition does not reach
	symbolUsers []*Operation // those awaiting the end of their symbol table

	shapes   shapeCache
	dialects map[*DialectInfo]DialectVerifier
}

func (v *verifier) root(op *Operation) error {
	v.scope, v.escaped, v.undominated = nil, nil, nil
	clear(v.dominance.trees)
	clear(v.dialects)
	if op.Has(IsolatedFromAbove) {
		v.scope = op
	}
	if err := v.operation(op); err != nil {
		return err
	}
	if use := v.undominated; use != nil {
		return use.owner.PlainErrorf("operand #%d does not dominate this use", use.Index()).
			Notef(use.value.Loc(), "operand defined here")
	}
	return nil
}

// operation checks op and all that it holds.
func (v *verifier) operation(op *Operation) error {
	if err := verifyLocally(op); err != nil {
		return err
	}
	return v.beyondDefinition(op)
}

// leaf is [verifier.operation] for one without regions, which is mostly much like an earlier one.
func (v *verifier) leaf(op *Operation) error {
	known := v.shapes.find(op)
	if known == nil {
		if err := verifyLocally(op); err != nil {
			return err
		}
		v.shapes.add(op)
		return v.beyondDefinition(op)
	}
	if op.layout&isExtended != 0 || op.props.discardable != nil {
		if err := verifyAttachments(op); err != nil {
			return err
		}
	}
	if known.rules || !op.props.verified.Load() {
		if err := verifyBeyondShape(op); err != nil {
			return err
		}
	}
	if !known.hooks {
		return nil
	}
	return v.beyondDefinition(op)
}

// beyondDefinition runs the hooks of an operation that meets its definition, and checks its regions.
func (v *verifier) beyondDefinition(op *Operation) error {
	info := op.props.info
	if err := verifyHooks(op); err != nil {
		return err
	}
	if info.VerifySymbolUses != nil {
		v.symbolUsers = append(v.symbolUsers, op)
	}
	dialect := v.dialectVerifier(info.dialect)
	if dialect != nil {
		if err := dialect.Verify(op); err != nil {
			return err
		}
	}
	if len(op.Regions()) > 0 {
		if err := v.regions(op); err != nil || dialect == nil {
			return err
		}
		return dialect.VerifyRegions(op)
	}
	if info.VerifyRegions != nil {
		return info.VerifyRegions(op)
	}
	return nil
}

// dialectVerifier returns what a dialect has made for this walk, or nil.
func (v *verifier) dialectVerifier(d *DialectInfo) DialectVerifier {
	if d == nil || d.NewVerifier == nil {
		return nil
	}
	if v.dialects == nil {
		v.dialects = map[*DialectInfo]DialectVerifier{}
	}
	if v.dialects[d] == nil {
		v.dialects[d] = d.NewVerifier()
	}
	return v.dialects[d]
}

// verifyLocally checks what needs neither a hook of op nor a look inside the operations that it holds.
func verifyLocally(op *Operation) error {
	for i := range op.Operands() {
		if op.Operand(i) == nil {
			return op.PlainErrorf("operand #%d refers to no value", i)
		}
	}
	if err := verifyAttachments(op); err != nil {
		return err
	}
	switch info := op.props.info; {
	case info.Registered():
		return verifyDefinition(op)
	case info.dialect == nil && !info.ctx.AllowUnregistered:
		return op.Errorf("belongs to an unregistered dialect; pass --allow-unregistered-dialect to admit it")
	case info.dialect != nil && !info.dialect.Def.AllowUnknownOps:
		return op.PlainErrorf("unregistered operation '%s' found in dialect ('%s') that does not allow unknown operations",
			op.Name(), info.dialectName)
	}
	return nil
}

// verifyAttachments checks the successors and the discardable attributes.
func verifyAttachments(op *Operation) error {
	for i, use := range op.successors() {
		if use.block == nil || use.block.region != op.ParentRegion() {
			return op.PlainErrorf("successor #%d is not a block of the same region", i)
		}
	}
	for _, attr := range op.Discardable().Entries() {
		if d := op.Context().dialectOf(attr.Name); d != nil && d.VerifyAttr != nil {
			if err := d.VerifyAttr(op, attr); err != nil {
				return err
			}
		}
	}
	return nil
}

func (v *verifier) regions(op *Operation) error {
	for i, r := range op.Regions() {
		if op.Has(GraphRegions) && r.count > 1 {
			return op.Errorf("expects graph region #%d to have 0 or 1 blocks", i)
		}
		if r.first != nil && r.first.HasPredecessors() {
			return Errorf(op.Loc(), "entry block of region may not have predecessors")
		}
	}
	firstUser := len(v.symbolUsers)
	var isolated []*Operation
	for _, r := range op.Regions() {
		var err error
		if parts := r.NumBlocks() / blocksPerPart; parts > 1 && op == v.scope && parallel.Workers(parts, v.threads) > 1 {
			err = v.longRegion(r, &isolated)
		} else {
			err = v.blocks(r.first, nil, &isolated)
		}
		if err != nil {
			return err
		}
	}
	if err := v.isolatedOps(op, isolated); err != nil {
		return err
	}
	if op == v.scope && v.escaped != nil {
		return v.escaped.Errorf("using value defined outside the region").
			Notef(op.Loc(), "required by region isolation constraints")
	}
	if op.Has(SymbolTableTrait) {
		if err := v.symbols(op, firstUser); err != nil {
			return err
		}
	}
	if err := verifyRegionTraits(op); err != nil || op.props.info.VerifyRegions == nil {
		return err
	}
	return op.props.info.VerifyRegions(op)
}

// blocks checks the blocks from first up to end.
func (v *verifier) blocks(first, end *Block, isolated *[]*Operation) error {
	for b := first; b != end; b = b.next {
		if err := v.block(b, isolated); err != nil {
			return err
		}
	}
	return nil
}

// block checks b, except for its isolated operations, which it adds to a list.
func (v *verifier) block(b *Block, isolated *[]*Operation) error {
	needsTerminator := b.region.count > 1 || !b.Parent().MightHave(NoTerminator)
	if b.first == nil && needsTerminator {
		return Errorf(b.Parent().Loc(), "empty block: expect at least a terminator")
	}
	for op := b.first; op != nil; op = op.next {
		v.uses(op)
		var err error
		switch {
		case op.NumSuccessors() > 0 && op.next != nil:
			return earlyBranch(op)
		case len(op.Regions()) == 0:
			err = v.leaf(op)
		case op.Has(IsolatedFromAbove):
			*isolated = append(*isolated, op)
		default:
			err = v.operation(op)
		}
		if err != nil {
			return cmp.Or(earlyBranch(op), err)
		}
	}
	if needsTerminator && !b.last.MightHave(Terminator) {
		return b.last.PlainErrorf("block with no terminator, ends with '%s'", b.last.Name())
	}
	return nil
}

// earlyBranch returns the fault of the first operation from op on that has successors and does not end its block. That is
// reported before any other fault in the block.
func earlyBranch(op *Operation) error {
	for ; op.next != nil; op = op.next {
		if op.NumSuccessors() > 0 {
			return op.PlainErrorf("operation with block successors must terminate its parent block")
		}
	}
	return nil
}

// uses notes the first operands that are out of scope.
func (v *verifier) uses(op *Operation) {
	operands := op.Operands()
	for i := range operands {
		value := operands[i].value
		if value == nil {
			continue
		}
		home := value.Block()
		if home == op.block && (value.op == nil || value.op.IsBefore(op)) {
			continue
		}
		if home != nil && v.plainlyReaches(value, home, op) {
			continue
		}
		if v.scope != nil && (home == nil || home.region != op.block.region && !v.scope.Contains(home.Parent())) {
			if v.escaped == nil {
				v.escaped = op
			}
		} else if v.undominated == nil && !v.dominance.ValueDominates(value, op) && v.dominance.Reachable(op.block) {
			v.undominated = &operands[i]
		}
	}
}

// plainlyReaches reports whether value, which is defined in home, is seen to be in scope at op without a dominator tree: it
// stands earlier in the block of op or of an operation around it, or in the entry block of that region.
func (v *verifier) plainlyReaches(value *Value, home *Block, op *Operation) bool {
	for ; op != v.scope && op != nil && op.block != nil; op = op.block.Parent() {
		if op.block == home {
			return value.op == nil || value.op.IsBefore(op)
		}
		if op.block.region == home.region {
			return home.IsEntry()
		}
	}
	return false
}

// symbols checks the symbol table op, and the users in it, which start at firstUser.
func (v *verifier) symbols(op *Operation, firstUser int) error {
	if len(op.Regions()) != 1 || op.Region(0).count != 1 {
		return op.Errorf("is a symbol table, so it must have exactly one region of one block")
	}
	table := v.tables.Table(op)
	if clash := table.clash; clash != nil {
		return clash.PlainErrorf("redefinition of symbol named '%s'", clash.SymbolName().value).
			Notef(table.find(clash.SymbolName()).Loc(), "see existing symbol definition here")
	}
	users := v.symbolUsers[firstUser:]
	v.symbolUsers = v.symbolUsers[:firstUser]
	const batch = 1024
	faults := make([]error, (len(users)+batch-1)/batch)
	parallel.For(len(faults), v.threads, func(_, i int) {
		for _, user := range users[i*batch : min(len(users), (i+1)*batch)] {
			if faults[i] = user.props.info.VerifySymbolUses(user, v.tables); faults[i] != nil {
				return
			}
		}
	})
	for _, err := range faults {
		if err != nil {
			return err
		}
	}
	return nil
}
