package llvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// callSlots says where a kind of call keeps the attributes that all calls have.
type callSlots struct{ bundleSizes, bundleTags, argAttrs, resultAttrs int }

var (
	slotsOfCall      = callSlots{SlotCallOpBundleSizes, SlotCallOpBundleTags, SlotCallArgAttrs, SlotCallResAttrs}
	slotsOfInvoke    = callSlots{SlotInvokeOpBundleSizes, SlotInvokeOpBundleTags, SlotInvokeArgAttrs, SlotInvokeResAttrs}
	slotsOfIntrinsic = callSlots{
		SlotCallIntrinsicOpBundleSizes, SlotCallIntrinsicOpBundleTags, SlotCallIntrinsicArgAttrs, SlotCallIntrinsicResAttrs,
	}
)

// The attributes that the custom forms write outside their dictionaries.
var (
	invokeElided = []string{
		"callee", "CConv", "var_callee_type", "operandSegmentSizes", "op_bundle_sizes", "op_bundle_tags", "arg_attrs", "res_attrs",
	}
	callElided = []string{
		"callee", "CConv", "TailCallKind", "var_callee_type", "operandSegmentSizes", "op_bundle_sizes", "op_bundle_tags",
		"arg_attrs", "res_attrs", "fastmathFlags",
	}
	intrinsicElided = []string{
		"intrin", "operandSegmentSizes", "op_bundle_sizes", "op_bundle_tags", "arg_attrs", "res_attrs", "fastmathFlags",
	}
)

// A parsedCallee is @name(%args) or %pointer(%args).
type parsedCallee struct {
	name    ir.Attribute // nil if the call is indirect
	pointer asm.ValueRef
	args    []asm.ValueRef
}

func parseCallee(p *asm.Parser) (callee parsedCallee) {
	switch p.Token() {
	case asm.PercentIdent:
		callee.pointer = p.ValueRef()
	case asm.AtIdent:
		callee.name = p.SymbolRef()
	default:
		callee.name = parseAttrOf[*ir.SymbolRefAttr](p)
	}
	callee.args = p.BracketedRefs(asm.LParen)
	return callee
}

// parseVarCalleeType reads an optional vararg(type).
func parseVarCalleeType(p *asm.Parser) ir.Attribute {
	if !p.AcceptKeyword("vararg") {
		return nil
	}
	p.Expect(asm.LParen)
	t := parseAttrOf[*ir.TypeAttr](p)
	p.Expect(asm.RParen)
	return t
}

// parseCallTail reads [bundles] {attrs} : [pointer type,] (types) -> type. It adds the callee's operands, then those in
// forwarded, then those of the bundles.
func (d *dialect) parseCallTail(p *asm.Parser, s *ir.OpState, slots *callSlots, callee *parsedCallee, forwarded ...[]*ir.Value) {
	var bundles parsedBundles
	bundles.parse(p)
	p.AttrDict(s)
	pos := p.Pos()
	p.Expect(asm.Colon)
	if callee.name == nil {
		t := p.Type()
		if !p.Accept(asm.Comma) {
			p.Errorf(pos, "expected indirect call to have 2 trailing types")
		}
		p.AddOperand(s, callee.pointer, t)
	}
	sig := p.CallSignature()
	if len(sig.Results) > 1 {
		p.Errorf(pos, "expected function with 0 or 1 result")
	}
	if len(sig.Results) == 1 && isVoid(sig.Results[0]) {
		p.Errorf(pos, "expected a non-void result type")
	}
	p.AddOperands(s, callee.args, sig.Inputs, p.NamePos())
	s.Types = append(s.Types, sig.Results...)
	setSignatureAttrs(p, s, &sig, slots.argAttrs, slots.resultAttrs)

	segments := append(make([]int32, 0, 4), int32(len(s.Operands)))
	for _, values := range forwarded {
		s.Operands, segments = append(s.Operands, values...), append(segments, int32(len(values)))
	}
	sizes := d.noBundles
	if len(bundles.tags) > 0 {
		p.AddOperands(s, bundles.refs, bundles.types, pos)
		setOnce(p, s, slots.bundleTags, p.Context().Array(bundles.tags...))
		sizes = p.Context().I32Array(bundles.sizes...)
	}
	setOnce(p, s, slots.bundleSizes, sizes)
	s.SetOperandSegments(append(segments, int32(len(bundles.refs)))...)
}

func (d *dialect) parseCall(p *asm.Parser, s *ir.OpState) {
	convention, tail := acceptEnum[CConv](p), acceptEnum[TailCallKind](p)
	callee, varCalleeType := parseCallee(p), parseVarCalleeType(p)
	d.parseCallTail(p, s, &slotsOfCall, &callee)
	setEnum(p, s, SlotCallCConv, convention)
	setEnum(p, s, SlotCallTailCallKind, tail)
	setOnce(p, s, SlotCallCallee, callee.name)
	setOnce(p, s, SlotCallVarCalleeType, varCalleeType)
}

func (d *dialect) parseInvoke(p *asm.Parser, s *ir.OpState) {
	convention, callee := acceptEnum[CConv](p), parseCallee(p)
	p.ExpectKeyword("to")
	normal, normalOperands := p.SuccessorAndOperands()
	p.ExpectKeyword("unwind")
	unwind, unwindOperands := p.SuccessorAndOperands()
	s.Successors = append(s.Successors, normal, unwind)
	varCalleeType := parseVarCalleeType(p)
	d.parseCallTail(p, s, &slotsOfInvoke, &callee, normalOperands, unwindOperands)
	setEnum(p, s, SlotInvokeCConv, convention)
	setOnce(p, s, SlotInvokeCallee, callee.name)
	setOnce(p, s, SlotInvokeVarCalleeType, varCalleeType)
}

func (d *dialect) parseCallIntrinsic(p *asm.Parser, s *ir.OpState) {
	callee := parsedCallee{name: parseAttrOf[*ir.StringAttr](p), args: p.BracketedRefs(asm.LParen)}
	d.parseCallTail(p, s, &slotsOfIntrinsic, &callee)
	setOnce(p, s, SlotCallIntrinsicIntrin, callee.name)
}

// splitCallee returns the pointer that an indirect call calls, or nil, and the arguments.
func splitCallee(name *ir.SymbolRefAttr, operands ir.Operands) (pointer *ir.Value, args ir.Operands) {
	if name != nil || len(operands) == 0 {
		return nil, operands
	}
	return operands.At(0), operands[1:]
}

// printCallee writes what [parseCallee] reads, and returns what [splitCallee] does.
func printCallee(p *asm.Printer, name *ir.SymbolRefAttr, operands ir.Operands) (pointer *ir.Value, args ir.Operands) {
	if pointer, args = splitCallee(name, operands); name != nil {
		p.SymbolName(name.Root())
	} else {
		p.Value(pointer)
	}
	printArgs(p, args)
	return pointer, args
}

func printArgs(p *asm.Printer, args ir.Operands) {
	p.Byte('(')
	p.Operands(args)
	p.Byte(')')
}

func printVarCalleeType(p *asm.Printer, t ir.Type) {
	if t != nil {
		p.Text(" vararg(")
		p.Type(t)
		p.Byte(')')
	}
}

// printCallBundles writes a space and the bundles of a call, if it has any. Their operands are its last.
func printCallBundles(p *asm.Printer, op *ir.Operation, slots *callSlots) {
	if tags := arrayAt(op, slots.bundleTags); tags != nil && len(tags.Elems()) > 0 {
		group := len(op.Info().Def.Operands) - 1
		p.Byte(' ')
		printBundles(p, tags, func(i int) ir.Operands { return op.NestedOperands(group, i) })
	}
}

func printCallType(p *asm.Printer, op *ir.Operation, slots *callSlots, pointer *ir.Value, args ir.Operands) {
	if p.Text(" : "); pointer != nil {
		p.Type(pointer.Type())
		p.Text(", ")
	}
	types := make([]ir.Type, 0, 16)
	for i := range args {
		types = append(types, args.At(i).Type())
	}
	if op.NumResults() > 0 {
		types = append(types, op.Result(0).Type())
	}
	p.CallSignature(asm.Signature{
		Inputs: types[:len(args)], Results: types[len(args):],
		ArgAttrs: arrayAt(op, slots.argAttrs), ResultAttrs: arrayAt(op, slots.resultAttrs),
	})
}

func printCall(p *asm.Printer, op *ir.Operation) {
	call := CallOp{op}
	p.Byte(' ')
	printKeyword(p, call.CConv())
	printKeyword(p, call.TailCallKind())
	pointer, args := printCallee(p, call.Callee(), call.CalleeOperands())
	printVarCalleeType(p, call.VarCalleeType())
	printCallBundles(p, op, &slotsOfCall)
	printAttrsAndFastmath(p, op, call.FastmathFlags(), callElided)
	printCallType(p, op, &slotsOfCall, pointer, args)
}

func printInvoke(p *asm.Printer, op *ir.Operation) {
	invoke := InvokeOp{op}
	p.Byte(' ')
	printKeyword(p, invoke.CConv())
	pointer, args := printCallee(p, invoke.Callee(), invoke.CalleeOperands())
	p.Text(" to ")
	p.SuccessorAndOperands(invoke.NormalDest(), invoke.NormalDestOperands())
	p.Text(" unwind ")
	p.SuccessorAndOperands(invoke.UnwindDest(), invoke.UnwindDestOperands())
	printVarCalleeType(p, invoke.VarCalleeType())
	printCallBundles(p, op, &slotsOfInvoke)
	p.AttrDict(op, invokeElided...)
	printCallType(p, op, &slotsOfInvoke, pointer, args)
}

func printCallIntrinsic(p *asm.Printer, op *ir.Operation) {
	call := CallIntrinsicOp{op}
	p.Byte(' ')
	p.Attr(call.IntrinAttr())
	printArgs(p, call.Args())
	printCallBundles(p, op, &slotsOfIntrinsic)
	printAttrsAndFastmath(p, op, call.FastmathFlags(), intrinsicElided)
	printCallType(p, op, &slotsOfIntrinsic, nil, call.Args())
}

// parsedBundles is ["tag"(%a, %b : type, type), ...], with the operands of all bundles in one list.
type parsedBundles struct {
	tags  []ir.Attribute
	refs  []asm.ValueRef
	types []ir.Type
	sizes []int32
}

// parse reads the bundles, and reports whether their brackets are there.
func (b *parsedBundles) parse(p *asm.Parser) bool {
	if p.Token() != asm.LSquare {
		return false
	}
	pos := p.Pos()
	p.Bracketed(asm.LSquare, func() {
		b.tags = append(b.tags, p.Context().Str(p.Quoted()))
		p.Expect(asm.LParen)
		refs, types := parseTypedRefs(p)
		if len(refs) != len(types) {
			p.Errorf(pos, "operand bundle #%d has %d operands but %d types", len(b.sizes), len(refs), len(types))
		}
		b.refs, b.types, b.sizes = append(b.refs, refs...), append(b.types, types...), append(b.sizes, int32(len(refs)))
	})
	return true
}

func printBundles(p *asm.Printer, tags *ir.ArrayAttr, operands func(int) ir.Operands) {
	p.Byte('[')
	for i, tag := range tags.Elems() {
		printComma(p, i)
		p.Quoted(tag.(*ir.StringAttr).Value())
		p.Byte('(')
		if list := operands(i); len(list) > 0 {
			p.Operands(list)
			p.Text(" : ")
			p.OperandTypes(list)
		}
		p.Byte(')')
	}
	p.Byte(']')
}

// parseBundlesDirective fills in the operands, their types and the tags.
func parseBundlesDirective(p *asm.Parser, args []asm.Arg) bool {
	var bundles parsedBundles
	present := bundles.parse(p)
	if len(bundles.tags) > 0 {
		args[0].Refs, args[0].Sizes, args[1].Types = bundles.refs, bundles.sizes, bundles.types
		args[2].Attr = p.Context().Array(bundles.tags...)
	}
	return present
}

func printBundlesDirective(p *asm.Printer, op *ir.Operation, args []asm.Arg) {
	if tags, ok := args[2].Attr.(*ir.ArrayAttr); ok && len(tags.Elems()) > 0 {
		printBundles(p, tags, AssumeOp{op}.OpBundleOperands)
	}
}
