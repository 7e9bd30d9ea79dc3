package llvmir

import (
	"cmp"
	"fmt"
	"slices"
	"sync"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/llvm"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// A function pairs an llvm.func with what it becomes. Its blocks are made by whoever needs them first: the exporter of its
// body, or one that takes the address of a block.
type function struct {
	op       llvm.FuncOp
	exported *lir.Function
	origins  []*ir.Operation // by the index of an instruction, what it was made for

	subprogram   *lir.MDNode
	hasLocations bool       // whether any instruction can have a debug location
	waits        bool       // for its turn; see exportBodies
	needs        []need     // of a body that waits
	debug        *debugInfo // the one that has prepared the body

	blocksOnce, tagsOnce sync.Once
	blocks               []*lir.Block // by the index of the block in the input
	tags                 map[uint64]*lir.Block
}

func (f *function) makeBlocks() []*lir.Block {
	f.blocksOnce.Do(func() {
		f.exported.NewBlocks(f.op.Body().NumBlocks())
		f.blocks = slices.Clone(f.exported.Blocks)
	})
	return f.blocks
}

// taggedBlock returns the block that holds the llvm.blocktag with the given id, or nil.
func (f *function) taggedBlock(id uint64) *lir.Block {
	f.tagsOnce.Do(func() {
		f.tags = map[uint64]*lir.Block{}
		block := f.op.Body().Entry()
		for _, exported := range f.makeBlocks() {
			for op := range block.Ops() {
				if llvm.KindOf(op) == llvm.KindBlockTag {
					f.tags[llvm.BlockTagOp{Operation: op}.Tag().Id()] = exported
				}
			}
			block = block.Next()
		}
	})
	return f.tags[id]
}

func (e *Exporter) blockAddress(address llvm.BlockAddressAttr) (*lir.Constant, error) {
	if f := e.functionsByName()[address.Function().Root()]; f != nil {
		if block := f.taggedBlock(address.Tag().Id()); block != nil {
			return e.ctx.BlockAddress(block), nil
		}
	}
	return nil, fmt.Errorf("%v has no block with the tag %d", address.Function(), address.Tag().Id())
}

func (e *Exporter) declareFunction(op llvm.FuncOp) (*lir.Global, error) {
	t, err := e.Type(op.FunctionType())
	if err != nil {
		return nil, err
	}
	addrSpace, err := e.functionAddrSpace(op.Operation)
	if err != nil {
		return nil, err
	}
	f := e.module.NewFunction(op.SymName(), t, addrSpace)
	e.register(op, &f.Global)
	f.Conv, f.GC = lir.CallingConv(op.CConv()), op.GarbageCollector()
	e.functions = append(e.functions, &function{op: op, exported: f})
	return &f.Global, cmp.Or(setAlign(&f.Align, op.Alignment()), e.setComdat(&f.Global, op.Comdat()))
}

func (e *Exporter) defineFunction(op llvm.FuncOp, f *lir.Function) error {
	if !op.Body().Empty() {
		f.Section = op.Section()
		if ref := op.Personality(); ref != nil {
			personality, err := e.resolve(ref)
			if err != nil {
				return err
			}
			f.Personality = personality.Addr()
		}
	}
	return e.exportFunctionAttrs(op, f)
}

// exportBodies exports all function bodies, and reports the error of the first that fails. Most are exported as soon as their
// debug nodes are made, while they are in the cache. The others wait for the nodes that must be made in order.
func (e *Exporter) exportBodies() error {
	errs := make([]error, len(e.functions))
	concurrent := e.hooksAreConcurrent()
	e.share(len(e.functions), e.options.Threads, func(worker *Exporter, i int) {
		if f := e.functions[i]; !f.op.Body().Empty() {
			if f.waits = !worker.prepareInAnyOrder(f) || !concurrent; f.waits {
				f.needs = worker.listNeeds(f)
			} else {
				errs[i] = worker.exportBody(f)
			}
		}
	})
	var waiting []int
	for i, f := range e.functions {
		if f.waits {
			if err := e.prepareInOrder(f); err != nil {
				return err
			}
			waiting = append(waiting, i)
		}
	}
	threads := e.options.Threads
	if !concurrent {
		threads = 1
	}
	e.share(len(waiting), threads, func(worker *Exporter, i int) {
		worker.chains.reset()
		errs[waiting[i]] = worker.exportBody(e.functions[waiting[i]])
	})
	if err := cmp.Or(errs...); err != nil {
		return err
	}
	e.module.Finish()
	e.builder.SetBlock(nil)
	return e.eachOp(e.applyFunctionAttrs)()
}

func (e *Exporter) exportBody(f *function) error {
	e.values.reset(f.op.Body())
	// The origins of many functions are cut from one chunk.
	if most := len(e.values.placed) + len(e.values.starts); most > cap(e.origins) {
		e.origins = make([]*ir.Operation, 0, max(most, min(16*len(e.functions), 8192)))
	}
	e.origins = e.origins[:0]
	if f.hasLocations {
		e.located = f
		defer func() { e.located, e.builder.Loc = nil, nil }()
	}
	for i, arg := range f.op.Body().Entry().Args() {
		e.SetValue(arg, f.exported.Arg(i))
	}
	g := &e.graph
	g.build(f)
	for _, index := range g.order() {
		n := &g.nodes[index]
		e.builder.SetBlock(n.start)
		if err := e.exportNode(n); err != nil {
			return locate(f.op.Operation, err)
		}
		// Most blocks follow all their predecessors, which are still in the cache now.
		if g.leave(n, e.builder.Block()); n.numPredsDone == n.numPreds && len(g.nodes) == g.numBlocks {
			e.connect(n)
		}
	}
	e.connectPhis()
	f.origins, e.origins = slices.Clip(e.origins), e.origins[len(e.origins):]
	return nil
}

func (e *Exporter) exportNode(n *node) error {
	if !n.block.IsEntry() {
		for _, arg := range n.block.Args() {
			t, err := e.Type(arg.Type())
			if err != nil {
				return err
			}
			e.setLocation(arg.Loc())
			if phi := e.builder.Phi(t, int(n.numPreds)); !n.isDetour() {
				e.SetValue(arg, phi)
			}
		}
	}
	if n.isDetour() {
		e.setLocation(n.branch.Loc())
		e.builder.Br(e.graph.nodes[n.block.Index()].start)
		return nil
	}
	e.values.enter(n.block)
	for op := n.block.First(); op != nil; op = op.Next() {
		if err := e.exportOp(op); err != nil {
			return err
		}
		e.noteOrigin(op)
	}
	return nil
}

// connectPhis gives the remaining phis their values, once all are known.
func (e *Exporter) connectPhis() {
	g := &e.graph
	for _, detour := range slices.Backward(g.nodes[g.numBlocks:]) {
		e.addEdge(detour.start, detour.branch, int(detour.successor))
		phi, passed := g.nodes[detour.block.Index()].start.First(), detour.start.First()
		for range detour.block.Args() {
			phi.AddIncoming(passed, detour.start)
			phi, passed = phi.Next(), passed.Next()
		}
	}
	for i := range g.numBlocks {
		e.connect(&g.nodes[i])
	}
}

// connect gives the phis of a block what its predecessors pass directly, latest first, unless it has done so.
func (e *Exporter) connect(n *node) {
	if n.connected {
		return
	}
	if n.connected = true; len(n.block.Args()) > 0 && !n.block.IsEntry() {
		for branch, successor := range n.block.Uses() {
			if e.graph.target(branch, successor) == n {
				e.addEdge(n.start, branch, successor)
			}
		}
	}
}

// addEdge adds what a branch passes to one of its successors to the phis at the start of block.
func (e *Exporter) addEdge(block *lir.Block, branch *ir.Operation, successor int) {
	from, phi := e.graph.nodes[branch.Block().Index()].end, block.First()
	for _, v := range branch.Info().SuccessorOperands(branch, successor).All() {
		phi.AddIncoming(e.Value(v), from)
		phi = phi.Next()
	}
}

// Successor returns the block that a terminator in the function at hand must branch to for its successor i. The exporter
// passes the values that the operation's [ir.OpInfo.SuccessorOperands] gives.
func (e *Exporter) Successor(op *ir.Operation, i int) *lir.Block { return e.graph.target(op, i).start }
