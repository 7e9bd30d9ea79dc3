package llvmir

import (
	"cmp"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// flow is the control flow of the body at hand.
type flow struct {
	blocks  []*ir.Block // by the index of a block as a local; nil if it is unreachable
	order   blockOrder
	current *lir.Block
	// incoming indexes the phis that have too many edges to search.
	incoming map[phiEdge]lir.Value
}

// A blockOrder is the storage for ordering the blocks of one function after another.
type blockOrder struct {
	reached []bool // by the index of a block as a local
	list    []*lir.Block
	stack   []blockVisit
}

// A blockVisit is a block with the operands of its terminator that are still to be looked at.
type blockVisit struct {
	block    *lir.Block
	operands []lir.Value
}

type phiEdge struct {
	phi  *lir.Instruction
	from *lir.Block
}

// cleared returns n zero elements, in the storage of s if that is large enough.
func cleared[T any](s []T, n int) []T {
	s = slices.Grow(s[:0], n)[:n]
	clear(s)
	return s
}

// of lists the reachable blocks of f in reverse postorder, definitions before uses. The next call reuses the list.
func (o *blockOrder) of(f *lir.Function) []*lir.Block {
	o.reached, o.list = cleared(o.reached, f.NumLocals()), o.list[:0]
	visit := func(block *lir.Block) {
		o.reached[block.Index()] = true
		o.stack = append(o.stack, blockVisit{block, block.Last().Operands()})
	}
	for visit(f.Blocks[0]); len(o.stack) > 0; {
		top := &o.stack[len(o.stack)-1]
		if len(top.operands) == 0 {
			o.list, o.stack = append(o.list, top.block), o.stack[:len(o.stack)-1]
			continue
		}
		next, ok := top.operands[0].(*lir.Block)
		if top.operands = top.operands[1:]; ok && !o.reached[next.Index()] {
			visit(next)
		}
	}
	slices.Reverse(o.list)
	return o.list
}

// explore makes a block for each that is reachable, and returns those in the order in which they are imported.
func (w *flow) explore(f *lir.Function, b *ir.Builder) []*lir.Block {
	w.blocks, w.incoming = cleared(w.blocks, f.NumLocals()), nil
	order := w.order.of(f)
	for _, block := range order {
		w.blocks[block.Index()] = b.NewBlock()
	}
	return order
}

// incomingValue returns the value of a phi on the edge from the current block.
func (w *flow) incomingValue(phi *lir.Instruction) lir.Value {
	const maxSearched = 128
	operands := phi.Operands()
	if len(operands) <= maxSearched {
		for i := 1; i < len(operands); i += 2 {
			if from, _ := operands[i].(*lir.Block); from == w.current {
				return operands[i-1]
			}
		}
		return phi // not in a verified module
	}
	if w.incoming == nil {
		w.incoming = map[phiEdge]lir.Value{}
	}
	if w.incoming[phiEdge{phi, nil}] == nil {
		w.incoming[phiEdge{phi, nil}] = phi
		for i := 1; i < len(operands); i += 2 {
			w.incoming[phiEdge{phi, operands[i].(*lir.Block)}] = operands[i-1]
		}
	}
	if v := w.incoming[phiEdge{phi, w.current}]; v != nil {
		return v
	}
	return phi
}

// importBody leaves out the blocks that control cannot reach, whose instructions may even use their own results.
func (im *Importer) importBody(op *ir.Operation, f *lir.Function) {
	im.function, im.locals = f, cleared(im.locals, f.NumLocals())
	defer func() { im.function, im.instruction = nil, nil }()
	body, w := op.Region(0), &im.flow
	order := w.explore(f, im.builder)
	for _, block := range f.Blocks {
		if imported := w.blocks[block.Index()]; imported != nil {
			body.Append(imported)
		} else if block.AddressTaken() {
			im.tagBlock(block, im.builder.AppendBlock(body, op.Loc()), op.Loc())
			im.builder.AtEnd(body.Last())
			im.state.Reset(im.info(llvm.KindUnreachable), op.Loc())
			im.builder.Create(&im.state)
		}
	}
	for i := range f.NumArgs() {
		im.locals[i] = im.builder.AddArg(body.Entry(), im.Type(f.Arg(i).Type()), op.Loc())
	}
	im.constants.reset(body.Entry())
	for _, block := range order {
		if im.importBlock(block); im.err != nil {
			return
		}
		if block.AddressTaken() {
			im.tagBlock(block, w.blocks[block.Index()], op.Loc())
		}
	}
	orderEdges(body)
	im.finishDebugRecords()
}

// orderEdges lists the uses of each block as a parser of the body's text would, since an export orders phis by them.
func orderEdges(body *ir.Region) {
	for block := range body.Blocks() {
		branch := block.Last()
		for i := range branch.NumSuccessors() {
			branch.SetSuccessor(i, branch.Successor(i))
		}
	}
}

func (im *Importer) importBlock(block *lir.Block) {
	imported := im.flow.blocks[block.Index()]
	im.flow.current = block
	im.builder.AtEnd(imported)
	for in := block.First(); in != nil && im.err == nil; in = in.Next() {
		im.instruction = in
		if in.Op().IsDebugRecord() {
			im.importDebugRecord(in)
		} else {
			im.importInstruction(in)
		}
	}
}

// tagBlock marks a block whose address is taken.
func (im *Importer) tagBlock(block *lir.Block, imported *ir.Block, loc ir.Location) {
	im.state.Reset(im.info(llvm.KindBlockTag), loc)
	im.state.SetSlot(llvm.SlotBlockTagTag, im.blockTag(block))
	im.builder.AtStart(imported)
	im.builder.Create(&im.state)
}

// blockTag numbers a block as LLVM does: by how many of its function's a reader makes before it. The reader of text makes
// a block where it is first mentioned, but those mentioned before the function by name. That of bitcode goes in order.
func (im *Importer) blockTag(block *lir.Block) ir.Attribute {
	if _, ok := im.blockNumbers.Get(block); !ok {
		f := block.Parent()
		blocks := slices.Clone(f.Blocks)
		slices.SortStableFunc(blocks, func(a, b *lir.Block) int {
			if a.Pos < f.Pos && b.Pos < f.Pos {
				return cmp.Compare(f.LocalName(a.Index()), f.LocalName(b.Index()))
			}
			return cmp.Compare(a.Pos, b.Pos)
		})
		for i, b := range blocks {
			im.blockNumbers.Set(b, uint64(i))
		}
	}
	number, _ := im.blockNumbers.Get(block)
	return llvm.NewBlockTagAttr(im.ctx, number)
}

// addSuccessor adds a successor to s, with the values that its phis get from the current block, and returns their number.
func (im *Importer) addSuccessor(s *ir.OpState, target lir.Value) int32 {
	block, before := target.(*lir.Block), len(s.Operands)
	s.Successors = append(s.Successors, im.flow.blocks[block.Index()])
	for phi := block.First(); phi.Op() == lir.Phi; phi = phi.Next() {
		s.Operands = append(s.Operands, im.Value(im.flow.incomingValue(phi)))
	}
	return int32(len(s.Operands) - before)
}

func (im *Importer) importPhi(in *lir.Instruction) {
	im.locals[in.Index()] = im.builder.AddArg(im.builder.Block(), im.Type(in.Type()), im.instructionLocation())
	if in.Flags&lir.FastMath != 0 {
		im.dropped(nil, "fast-math flags")
	}
	if in.HasMetadata() {
		im.fail(im.instructionMetadata(nil, llvm.KindNone, in))
	}
}

func (im *Importer) importBranch(in *lir.Instruction) {
	operands := in.Operands()
	if len(operands) == 1 {
		im.addSuccessor(im.Begin(im.info(llvm.KindBr)), operands[0])
		im.Finish()
		return
	}
	s := im.Begin(im.info(llvm.KindCondBr))
	s.Operands = append(s.Operands, nil) // A constant condition is made after the values that are passed.
	then := im.addSuccessor(s, operands[1])
	otherwise := im.addSuccessor(s, operands[2])
	s.Operands[0] = im.Value(operands[0])
	im.finishAlike(s, in, []int32{then, otherwise}, func() { s.SetOperandSegments(1, then, otherwise) })
}

func (im *Importer) beginSwitch(operands []lir.Value) {
	s := im.Begin(im.info(llvm.KindSwitch))
	s.Operands = append(s.Operands, im.Value(operands[0]))
	passed := im.addSuccessor(s, operands[1])
	var values []byte
	sizes := make([]int32, 0, len(operands)/2)
	for i := 2; i < len(operands); i += 2 {
		values = operands[i].(*lir.Constant).Int().AppendBytes(values)
		sizes = append(sizes, im.addSuccessor(s, operands[i+1]))
	}
	if len(sizes) > 0 {
		t := ir.NewVectorType([]int64{int64(len(sizes))}, im.Type(operands[0].Type()), nil)
		s.SetSlot(llvm.SlotSwitchCaseValues, ir.NewDense(t, values))
	}
	s.SetSlot(llvm.SlotSwitchCaseOperandSegments, im.ctx.I32Array(sizes...))
	s.SetOperandSegments(1, passed, int32(len(s.Operands))-1-passed)
}

func (im *Importer) beginIndirectBranch(operands []lir.Value) {
	s := im.Begin(im.info(llvm.KindIndirectBr))
	s.Operands = append(s.Operands, im.Value(operands[0]))
	sizes := make([]int32, len(operands)-1)
	for i, target := range operands[1:] {
		sizes[i] = im.addSuccessor(s, target)
	}
	s.SetSlot(llvm.SlotIndirectBrIndbrOperandSegments, im.ctx.I32Array(sizes...))
}
