package llvmverify

import (
	"cmp"

	"github.com/goir-dev/goir/internal/parallel"
	"github.com/goir-dev/goir/targets/llvmir/lir"
)

// The calling conventions that have rules, with LLVM's numbers.
const (
	fastCC, coldCC, tailCC, swiftTailCC lir.CallingConv = 8, 9, 18, 20
	ptxDevice, intelOCL, x86Interrupt   lir.CallingConv = 72, 77, 83
	amdVS, amdGS, amdPS, amdCS          lir.CallingConv = 87, 88, 89, 90
	amdHS, amdLS, amdES                 lir.CallingConv = 93, 95, 96
	amdChain, amdChainKeep, amdWave     lir.CallingConv = 104, 105, 124
)

// body is what a checker knows of the function at hand.
type body struct {
	function   *lir.Function
	block      *lir.Block
	subprogram *lir.MDNode
	location   *lir.MDNode   // the last that was checked
	padType    *lir.Type     // of the landingpads and resumes so far
	arguments  []*lir.MDNode // by number, the variable that debug records give for a parameter
	edges      []edge        // by the index of a block
}

// An edge describes the branches from one block to the block at hand.
type edge struct {
	count, seen int32
	value       lir.Value
}

func (c *checker) enterFunction(f *lir.Function) {
	c.enter(&f.Global)
	for _, a := range c.attached {
		c.reach(a.Node)
	}
}

func (c *checker) function(f *lir.Function) {
	c.enterFunction(f)
	t := f.ValueType()
	c.check(f.Linkage != lir.Common, "a function cannot have common linkage")
	c.signature(t, hasReservedName(&f.Global))
	c.attrList(&f.Attrs, t, hasReservedName(&f.Global), false)
	c.check(!f.Attrs.Func.Has(lir.AttrBuiltin), "'builtin' applies only to calls")
	c.check(!f.Attrs.Func.Has(lir.AttrJumpTable) || f.UnnamedAddr == lir.GlobalUnnamedAddr,
		"'jumptable' needs unnamed_addr")
	c.check(!hasParam(&f.Attrs, lir.AttrElementType), "'elementtype' applies only to calls")
	c.check(isVoid(t.Result()) || !hasParam(&f.Attrs, lir.AttrStructRet), "a function with 'sret' must return void")
	c.convention(f)
	for _, k := range [...]*lir.Constant{f.Prefix, f.Prologue} {
		c.constant(k)
	}
	sp := f.Metadata(lir.KindDbg)
	if !f.HasBody() {
		c.check(f.Personality == nil, "a declaration cannot have a personality")
		c.check(f.Metadata(lir.KindProf) == nil, "a declaration cannot have a profile")
		c.checkDebug(sp == nil || !sp.IsDistinct(),
			"the subprogram of a declaration cannot be distinct, as a definition's is")
		return
	}
	c.check(!hasReservedName(&f.Global), "a function whose name starts with 'llvm.' cannot have a body")
	c.check(f.Deferred || len(f.Blocks[0].Preds()) == 0, entryRule)
	c.checkDebug(sp == nil || is(sp, lir.DISubprogram) && sp.IsDistinct(),
		"the !dbg of a function with a body must be a distinct subprogram, which is a definition")
	if !f.Deferred {
		c.blocks(f, sp)
	}
}

const entryRule = "nothing may branch to the entry block"

// signature checks the type of a function or a call.
func (c *checker) signature(t *lir.Type, intrinsic bool) {
	c.check(!oneOf(t.Result().Kind(), lir.FuncKind, lir.LabelKind), "a function cannot return a function or a label")
	c.check(intrinsic || !oneOf(t.Result().Kind(), lir.TokenKind, lir.AMXKind),
		"only an intrinsic can return a token or an x86_amx")
	for _, param := range t.Members() {
		c.check(!oneOf(param.Kind(), lir.FuncKind, lir.VoidKind, lir.LabelKind),
			"a parameter cannot be a function, void or a label")
		c.check(intrinsic || !oneOf(param.Kind(), lir.TokenKind, lir.MetadataKind, lir.AMXKind),
			"only an intrinsic can take a token, metadata or an x86_amx")
	}
}

func (c *checker) convention(f *lir.Function) {
	t := f.ValueType()
	switch f.Conv {
	case x86Interrupt:
		c.check(f.NumArgs() == 0 || f.Attrs.Param(0).Has(lir.AttrByVal),
			"the first parameter of x86_intrcc must be 'byval'")
	case amdWave:
		c.check(f.NumArgs() > 0 && t.Members()[0].IsInt(1) && !f.Attrs.Param(0).Has(lir.AttrInReg) && !t.IsVariadic(),
			"a whole-wave function must take an i1 first, without 'inreg', and cannot be variadic")
	case lir.AMDGPUKernel, lir.SPIRKernel, amdChain, amdChainKeep:
		if !isVoid(t.Result()) {
			c.failf("a function of the convention %v must return void", f.Conv)
		}
		fallthrough
	case amdVS, amdHS, amdGS, amdPS, amdCS:
		for _, kind := range []lir.AttrKind{lir.AttrStructRet, lir.AttrByVal, lir.AttrPreallocated, lir.AttrInAlloca} {
			if hasParam(&f.Attrs, kind) && (f.Conv != lir.SPIRKernel || kind == lir.AttrStructRet) {
				c.failf("a function of the convention %v cannot have a parameter with '%v'", f.Conv, kind)
			}
		}
		for i, param := range t.Members() {
			if f.Conv != lir.SPIRKernel && f.Attrs.Param(i).Has(lir.AttrByRef) &&
				param.AddrSpace() == c.layout.AllocaAddrSpace {
				c.failf("a function of the convention %v cannot take 'byref' from the stack's address space", f.Conv)
			}
		}
		fallthrough
	case fastCC, coldCC, intelOCL, lir.PTXKernel, ptxDevice:
		if t.IsVariadic() {
			c.failf("a function of the convention %v cannot be variadic", f.Conv)
		}
	}
}

func (c *checker) blocks(f *lir.Function, subprogram *lir.MDNode) {
	c.enterBody(f, subprogram)
	for _, block := range f.Blocks {
		c.in = block.Last()
		if !c.check(c.in != nil && c.in.Op().IsTerminator(), "a block must end in a terminator") {
			return
		}
	}
	if workers := parallel.Workers(min(len(f.Blocks), f.NumLocals()/localsPerThread), c.options.Threads); workers > 1 {
		c.blocksSideBySide(workers)
	} else {
		for _, block := range f.Blocks {
			c.block(block)
		}
	}
	if c.err == nil && !c.options.AssumeDominance {
		c.dominance(f)
	}
}

func (c *checker) enterBody(f *lir.Function, subprogram *lir.MDNode) {
	b := &c.body
	*b = body{function: f, subprogram: subprogram, arguments: b.arguments[:0], edges: b.edges}
	slot(&b.edges, len(f.Blocks)+f.NumArgs()) // Blocks are mostly made first, so this spares growing by steps.
}

func (c *checker) block(block *lir.Block) {
	c.body.block = block
	naked := c.body.function.Attrs.Func.Has(lir.AttrNaked)
	for c.in = c.phis(block); c.in != nil && c.err == nil; c.in = c.in.Next() {
		c.instruction(c.in)
		if naked {
			c.noArguments(c.in)
		}
	}
}

// localsPerThread is how much of a function is worth a goroutine.
const localsPerThread = 1 << 14

// blocksSideBySide checks the blocks of a long function with helpers, and then that they agree on what spans blocks.
func (c *checker) blocksSideBySide(workers int) {
	for len(c.helpers) < workers {
		c.helpers = append(c.helpers, c.newChecker())
	}
	f, helpers := c.body.function, c.helpers[:workers]
	for _, h := range helpers {
		h.global = c.global
		h.enterBody(f, c.body.subprogram)
	}
	parallel.For(len(f.Blocks), workers, func(worker, i int) { helpers[worker].block(f.Blocks[i]) })
	for _, h := range helpers {
		if c.err = cmp.Or(c.err, h.err); h.body.padType != nil {
			c.exceptionType(h.body.padType)
		}
		for number, variable := range h.body.arguments {
			if variable != nil {
				c.describesArgument(variable, number)
			}
		}
	}
}

func (c *checker) noArguments(in *lir.Instruction) {
	for _, v := range in.Operands() {
		_, isArgument := v.(*lir.Argument)
		c.check(!isArgument, "a naked function cannot use its arguments")
	}
}

// phis checks the phis at the start of a block, and returns what follows them.
func (c *checker) phis(block *lir.Block) *lir.Instruction {
	if block.First().Op() != lir.Phi {
		return block.First()
	}
	edges := &c.body.edges
	for _, pred := range block.Preds() {
		slot(edges, pred.Index()).count++
	}
	const mismatch = "a phi must have one entry for each branch to its block"
	for c.in = block.First(); c.in.Op() == lir.Phi; c.in = c.in.Next() {
		operands := c.in.Operands()
		c.check(c.in.Type().Kind() != lir.TokenKind, "a phi cannot be a token")
		c.check(len(operands) == 2*len(block.Preds()), mismatch)
		for i := 0; i < len(operands); i += 2 {
			v, e := operands[i], slot(edges, operands[i+1].(*lir.Block).Index())
			c.expect("an entry of the phi", v.Type(), c.in.Type())
			c.check(e.seen < e.count, mismatch)
			c.check(e.seen == 0 || e.value == v, "a phi must have the same value for all branches from one block")
			e.seen, e.value = e.seen+1, v
		}
		for _, pred := range block.Preds() {
			(*edges)[pred.Index()].seen = 0
		}
		c.common(c.in)
	}
	for _, pred := range block.Preds() {
		(*edges)[pred.Index()] = edge{}
	}
	return c.in
}

// next returns the instruction after in that is no debug record, or nil.
func next(in *lir.Instruction) *lir.Instruction {
	for in = in.Next(); in != nil && in.Op().IsDebugRecord(); {
		in = in.Next()
	}
	return in
}

// head returns the first instruction of a block that is neither a phi nor a debug record, or nil.
func head(block *lir.Block) *lir.Instruction {
	in := block.First()
	for in != nil && (in.Op() == lir.Phi || in.Op().IsDebugRecord()) {
		in = in.Next()
	}
	return in
}
