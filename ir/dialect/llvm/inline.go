package llvm

import (
	"iter"
	"slices"

	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/dialect/internal/ods"
	"github.com/goir-dev/goir/ir/rewrite"
)

// The attributes of an argument that bear on inlining.
const (
	alignAttrName    = "llvm.align"
	byValAttrName    = "llvm.byval"
	inAllocaAttrName = "llvm.inalloca"
	noAliasAttrName  = "llvm.noalias"
)

func attachInliner(h *rewrite.DialectHooks) {
	h.Op(int(KindCall)).Call = func(op *ir.Operation) (*ir.SymbolRefAttr, ir.Operands) {
		return calleeAndArguments(CallOp{op}.Callee(), CallOp{op}.CalleeOperands())
	}
	h.Op(int(KindInvoke)).Call = func(op *ir.Operation) (*ir.SymbolRefAttr, ir.Operands) {
		return calleeAndArguments(InvokeOp{op}.Callee(), InvokeOp{op}.CalleeOperands())
	}
	h.Inliner = &rewrite.Inliner{
		CanInlineCall:   canInlineCall,
		CanInlineRegion: func(_, _ *ir.Region) bool { return true },
		CanInlineOp: func(op *ir.Operation, _ *ir.Region, _ *ir.Mapping) bool {
			return KindOf(op) != KindVaStart && KindOf(op) != KindBlockTag
		},
		NeedsBranch: func(terminator *ir.Operation) bool { return KindOf(terminator) == KindUnreachable },
		Branch: func(b *ir.Builder, terminator *ir.Operation, dest *ir.Block) bool {
			if KindOf(terminator) != KindReturn {
				return false
			}
			BuildBr(b, terminator.Loc(), terminator.Operands().Values(), dest)
			return true
		},
		Argument: passArgument,
		Inlined: func(b *ir.Builder, call *ir.Operation, blocks []*ir.Block) {
			hoistAllocas(b, call, blocks)
			renewScopes(call.Context(), blocks)
			scopeNoAliasArguments(b, CallOp{call}, blocks)
			inheritLists(call, blocks)
			relocateLoops(call, blocks)
		},
	}
}

func calleeAndArguments(callee *ir.SymbolRefAttr, operands ir.Operands) (*ir.SymbolRefAttr, ir.Operands) {
	if callee == nil && len(operands) > 0 {
		return nil, operands[1:]
	}
	return callee, operands
}

// opsIn yields the operations in blocks, at any depth.
func opsIn(blocks []*ir.Block) iter.Seq[*ir.Operation] {
	return func(yield func(*ir.Operation) bool) {
		for _, block := range blocks {
			for outer := range block.Ops() {
				for op := range outer.PostOrder() {
					if !yield(op) {
						return
					}
				}
			}
		}
	}
}

// argumentAttrs yields the attribute with a name of each argument that has it.
func (o FuncOp) argumentAttrs(name string) iter.Seq[ir.Attribute] {
	return func(yield func(ir.Attribute) bool) {
		for _, attrs := range o.ArgAttrs() {
			if a := attrs.(*ir.DictAttr).Get(name); a != nil && !yield(a) {
				return
			}
		}
	}
}

func (o FuncOp) hasArgumentWith(name string) bool {
	for range o.argumentAttrs(name) {
		return true
	}
	return false
}

func canInlineCall(call, callee *ir.Operation) bool {
	if KindOf(call) != KindCall || KindOf(callee) != KindFunc || (CallOp{call}).NoInline() {
		return false
	}
	f := FuncOp{callee}
	for t := range f.argumentAttrs(byValAttrName) {
		if _, known := DataLayoutAt(callee).extentOf(ods.Type(t)); !known {
			return false
		}
	}
	return !f.NoInline() && !f.Signature().variadic && f.Personality() == nil && !f.hasArgumentWith(inAllocaAttrName) &&
		!slices.ContainsFunc(f.Passthrough(), forbidsInlining)
}

func forbidsInlining(passthrough ir.Attribute) bool {
	switch ods.Str(passthrough) {
	case "noduplicate", "presplitcoroutine", "returns_twice", "strictfp":
		return true
	}
	return false
}

func passArgument(b *ir.Builder, call, callee *ir.Operation, v *ir.Value, attrs *ir.DictAttr) *ir.Value {
	if t := attrs.Get(byValAttrName); t != nil {
		return passByValue(b, FuncOp{callee}, v, ods.Type(t), max(1, ods.Int(attrs.Get(alignAttrName))))
	}
	if !ir.Is[*PointerType](v.Type()) || !(FuncOp{callee}).hasArgumentWith(noAliasAttrName) {
		return v
	}
	// The copy tells the argument from the caller's value until scopeNoAliasArguments removes it.
	mark := BuildSSACopy(b, call.Loc(), v).Operation
	mark.SetAttr(argumentMark, b.Context().Bool(attrs.Get(noAliasAttrName) != nil))
	return mark.Result(0)
}

// passByValue returns a pointer to a copy of the t that v points to, or v if the callee cannot tell the difference.
func passByValue(b *ir.Builder, callee FuncOp, v *ir.Value, t ir.Type, alignment int64) *ir.Value {
	extent, _ := DataLayoutAt(callee.Operation).extentOf(t)
	effects, known := callee.MemoryEffects()
	readOnly := known && effects.ArgMem() != ModRefInfoMod && effects.ArgMem() != ModRefInfoModRef
	if readOnly && (alignment <= int64(extent.alignment) || ensureAlignment(v, alignment, callee.Operation)) {
		return v
	}
	c, loc, point := b.Context(), v.Loc(), b.Point()
	b.AtStart(v.Block().Region().Entry())
	alloca := BuildAlloca(b, loc, v.Type(), BuildConstant(b, loc, c.Int(64), c.I64(1)).Res(), t)
	alloca.SetAlignment(max(alignment, int64(extent.alignment)))
	b.At(point)
	BuildMemcpy(b, loc, alloca.Res(), v, BuildConstant(b, loc, c.Int(64), c.I64(int64(extent.size))).Res(), false)
	return alloca.Res()
}

// ensureAlignment reports whether the pointer v has an alignment, which it gives to an alloca if that costs nothing.
func ensureAlignment(v *ir.Value, alignment int64, scope *ir.Operation) bool {
	switch def := v.DefiningOp(); {
	case def == nil:
		if f := v.Block().Parent(); KindOf(f) == KindFunc && v.Block().IsEntry() && len(FuncOp{f}.ArgAttrs()) > 0 {
			return ods.Int(FuncOp{f}.ArgAttrs()[v.Index()].(*ir.DictAttr).Get(alignAttrName)) >= alignment
		}
	case KindOf(def) == KindAddressOf:
		global := new(ir.SymbolTables).Lookup(def, AddressOfOp{def}.GlobalName())
		return global != nil && KindOf(global) == KindGlobal && GlobalOp{global}.Alignment() >= alignment
	case KindOf(def) == KindAlloca:
		alloca := AllocaOp{def}
		// Beyond the stack's own alignment, the function would have to realign its frame, unless it does so already.
		stack := ods.Int(layoutEntry(scope, def.Context().Str("dlti.stack_alignment"))) / 8
		if own := max(1, alloca.Alignment()); own < alignment && (stack == 0 || alignment <= stack || own > stack) {
			alloca.SetAlignment(alignment)
		}
		return alloca.Alignment() >= alignment
	}
	return false
}

// frameEntry returns the block in which an alloca of the function around op is static, or nil.
func frameEntry(op *ir.Operation) *ir.Block {
	for ; op.Parent() != nil; op = op.Parent() {
		if op.Parent().MightHave(ir.IsolatedFromAbove) || op.Parent().MightHave(ir.AutomaticAllocationScope) {
			return op.ParentRegion().Entry()
		}
	}
	return nil
}

// hoistAllocas moves the callee's static allocas to the caller's entry and marks their lifetimes. If one varies in size, it
// restores the stack where the callee returned.
func hoistAllocas(b *ir.Builder, call *ir.Operation, blocks []*ir.Block) {
	entry := frameEntry(call)
	if entry == nil || entry == blocks[0] {
		return
	}
	static, dynamic := findAllocas(blocks)
	var stack *ir.Value
	if dynamic {
		b.AtStart(blocks[0])
		stack = BuildStackSave(b, call.Loc(), NewPointerType(b.Context(), 0)).Res()
	}
	var marked []*ir.Operation
	first := entry.First()
	for _, op := range static {
		alloca := AllocaOp{op}
		size := rewrite.Constant(alloca.ArraySize()).(*ir.IntegerAttr)
		if !size.Value().IsZero() && !hasLifetime(alloca.Res()) {
			b.Before(op)
			BuildLifetimeStart(b, op.Loc(), alloca.Res())
			marked = append(marked, op)
		}
		b.Before(first)
		alloca.SetArraySize(BuildConstant(b, op.Loc(), alloca.ArraySize().Type(), size).Res())
		entry.Insert(op, first)
	}
	for _, block := range blocks {
		if !block.Last().Has(ir.ReturnLike) {
			continue
		}
		if b.Before(block.Last()); dynamic {
			BuildStackRestore(b, call.Loc(), stack)
		}
		for _, op := range marked {
			BuildLifetimeEnd(b, op.Loc(), op.Result(0))
		}
	}
}

// findAllocas returns the allocas of a constant size in the first block, and whether any block has one of a varying size.
func findAllocas(blocks []*ir.Block) (static []*ir.Operation, dynamic bool) {
	for i, block := range blocks {
		for op := range block.Ops() {
			switch {
			case KindOf(op) != KindAlloca:
			case !ir.Is[*ir.IntegerAttr](rewrite.Constant(op.Operand(0))):
				dynamic = true
			case i == 0:
				static = append(static, op)
			}
		}
	}
	return static, dynamic
}

func hasLifetime(pointer *ir.Value) bool {
	for aliases := []*ir.Value{pointer}; len(aliases) > 0; aliases = aliases[1:] {
		for use := range aliases[0].Uses() {
			switch KindOf(use.Owner()) {
			case KindLifetimeStart, KindLifetimeEnd:
				return true
			case KindBitcast:
				aliases = append(aliases, use.Owner().Result(0))
			}
		}
	}
	return false
}

// relocateLoops makes the bounds in loop annotations say that they were inlined at call, if the caller has debug information.
func relocateLoops(call *ir.Operation, blocks []*ir.Block) {
	caller, c := call.Parent(), call.Context()
	for caller != nil && !caller.Has(ir.FunctionLike) {
		caller = caller.Parent()
	}
	if caller == nil || caller.Loc().Kind() != ir.FusedLoc {
		return
	}
	scope := caller.Loc().Attr(c).Metadata()
	if !ods.IsRecord(scope, DISubprogramAttrDef) {
		return
	}
	for op := range opsIn(blocks) {
		for slot, a := range op.Slots() {
			loop, ok := AsLoopAnnotationAttr(a)
			if !ok {
				continue
			}
			params := slices.Clone(loop.RecordAttr.Params())
			for i, param := range params {
				if bound, ok := param.(*ir.LocationAttr); ok {
					params[i] = c.FusedLoc(scope, c.CallSiteLoc(bound, call.Loc().Attr(c)))
				}
			}
			op.SetSlot(slot, c.RecordAttr(LoopAnnotationAttrDef, params...))
		}
	}
}
