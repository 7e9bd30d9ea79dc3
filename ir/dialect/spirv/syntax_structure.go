package spirv

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
)

// The attributes that a function's or a graph's signature spells.
const (
	functionTypeName = "function_type"
	argAttrsName     = "arg_attrs"
	resultAttrsName  = "res_attrs"
)

func parseSymbolName(p *asm.Parser) *ir.StringAttr { return p.Context().Str(p.SymbolName()) }

// printSymbolName writes a space and @name.
func printSymbolName(p *asm.Printer, name string) {
	p.Byte(' ')
	p.SymbolName(name)
}

func parseFlatSymbolRef(p *asm.Parser) ir.Attribute {
	pos, ref := p.Pos(), parseAttrOfKind[*ir.SymbolRefAttr](p, nil, "a symbol")
	if !ref.IsFlat() {
		p.Errorf(pos, "expected a symbol that is not nested, but found %s", ref)
	}
	return ref
}

func parseModule(p *asm.Parser, s *ir.OpState) {
	if p.Token() == asm.AtIdent {
		s.SetSlot(SlotModuleSymName, parseSymbolName(p))
	}
	s.SetSlot(SlotModuleAddressingModel, parseKeyword[AddressingModel](p).Attr(p.Context()))
	s.SetSlot(SlotModuleMemoryModel, parseKeyword[MemoryModel](p).Attr(p.Context()))
	if p.AcceptKeyword("requires") {
		s.SetSlot(SlotModuleVceTriple, parseAttrOfKind[*VCEAttr](p, nil, "#spirv.vce"))
	}
	parseAttrDictWithKeyword(p, s)
	body := p.Region()
	if body.Empty() {
		body.Append(p.Builder().NewBlock())
	}
	s.Regions = append(s.Regions, body)
}

func parseAttrDictWithKeyword(p *asm.Parser, s *ir.OpState) {
	if p.AcceptKeyword("attributes") {
		parseAttrDict(p, s)
	}
}

func printModule(p *asm.Printer, op *ir.Operation) {
	module := ModuleOp{op}
	if module.SymNameAttr() != nil {
		printSymbolName(p, module.SymName())
	}
	p.Byte(' ')
	p.Text(module.AddressingModel().String())
	p.Byte(' ')
	p.Text(module.MemoryModel().String())
	if vce := op.Slot(SlotModuleVceTriple); vce != nil {
		p.Text(" requires ")
		p.Attr(vce)
	}
	p.AttrDictWithKeyword(op, "addressing_model", "memory_model", "vce_triple", ir.SymbolNameAttr)
	p.Byte(' ')
	p.Region(op.Region(0), 0)
}

// functionSlots says where a function or a graph keeps its name and its signature.
type functionSlots struct{ name, signature, argAttrs, resultAttrs int }

var (
	funcSlots  = functionSlots{SlotFuncSymName, SlotFuncFunctionType, SlotFuncArgAttrs, SlotFuncResAttrs}
	graphSlots = functionSlots{
		SlotGraphARMSymName, SlotGraphARMFunctionType, SlotGraphARMArgAttrs, SlotGraphARMResAttrs,
	}
)

// parseHeader reads a name and a signature, and returns the arguments that have names.
func (slots functionSlots) parseHeader(p *asm.Parser, s *ir.OpState) []asm.RegionArg {
	s.SetSlot(slots.name, parseSymbolName(p))
	sig := p.FunctionSignature(false)
	s.SetSlot(slots.signature, ir.NewTypeAttr(p.Context().Function(sig.Inputs, sig.Results)))
	if sig.ArgAttrs != nil {
		s.SetSlot(slots.argAttrs, sig.ArgAttrs)
	}
	if sig.ResultAttrs != nil {
		s.SetSlot(slots.resultAttrs, sig.ResultAttrs)
	}
	return sig.Args
}

// typeOf returns the type of a valid function or graph.
func (slots functionSlots) typeOf(op *ir.Operation) ir.Signature {
	return op.Slot(slots.signature).(*ir.TypeAttr).Value().(ir.Signature)
}

func (slots functionSlots) printHeader(p *asm.Printer, op *ir.Operation) {
	printSymbolName(p, op.Slot(slots.name).(*ir.StringAttr).Value())
	t := slots.typeOf(op)
	sig := asm.Signature{Inputs: t.Inputs(), Results: t.Results()}
	sig.ArgAttrs, _ = op.Slot(slots.argAttrs).(*ir.ArrayAttr)
	sig.ResultAttrs, _ = op.Slot(slots.resultAttrs).(*ir.ArrayAttr)
	p.FunctionSignature(sig, op.Region(0))
}

func parseOptionalBody(p *asm.Parser, s *ir.OpState, args []asm.RegionArg) {
	parseAttrDictWithKeyword(p, s)
	if p.Token() == asm.LBrace {
		s.Regions = append(s.Regions, p.Region(args...))
	}
}

func printOptionalBody(p *asm.Printer, op *ir.Operation) {
	if body := op.Region(0); !body.Empty() {
		p.Byte(' ')
		p.Region(body, asm.HideEntryArgs)
	}
}

func parseFunc(p *asm.Parser, s *ir.OpState) {
	args := funcSlots.parseHeader(p, s)
	s.SetSlot(SlotFuncFunctionControl, parseQuoted[FunctionControl](p).Attr(p.Context()))
	parseOptionalBody(p, s, args)
}

func printFunc(p *asm.Printer, op *ir.Operation) {
	funcSlots.printHeader(p, op)
	printQuoted(p, FuncOp{op}.FunctionControl())
	if op.Discardable() != nil || op.Slot(SlotFuncLinkageAttributes) != nil {
		p.AttrDictWithKeyword(op, ir.SymbolNameAttr, functionTypeName, argAttrsName, resultAttrsName,
			"function_control")
	}
	printOptionalBody(p, op)
}

func parseGraph(p *asm.Parser, s *ir.OpState) { parseOptionalBody(p, s, graphSlots.parseHeader(p, s)) }

func printGraph(p *asm.Printer, op *ir.Operation) {
	graphSlots.printHeader(p, op)
	p.AttrDictWithKeyword(op, ir.SymbolNameAttr, functionTypeName, argAttrsName, resultAttrsName)
	printOptionalBody(p, op)
}

// parseTrailingList reads any number of items, each after a comma.
func parseTrailingList(p *asm.Parser, item func(*asm.Parser) ir.Attribute) *ir.ArrayAttr {
	var items []ir.Attribute
	for p.Accept(asm.Comma) {
		items = append(items, item(p))
	}
	return p.Context().Array(items...)
}

func printTrailingList(p *asm.Printer, items []ir.Attribute) {
	for _, item := range items {
		p.Text(", ")
		p.AttrWithoutType(item)
	}
}

func parseEntryPoint(p *asm.Parser, s *ir.OpState) {
	s.SetSlot(SlotEntryPointExecutionModel, parseQuoted[ExecutionModel](p).Attr(p.Context()))
	s.SetSlot(SlotEntryPointFn, parseFlatSymbolRef(p))
	s.SetSlot(SlotEntryPointInterface, parseTrailingList(p, parseFlatSymbolRef))
}

func printEntryPoint(p *asm.Printer, op *ir.Operation) {
	entry := EntryPointOp{op}
	printQuoted(p, entry.ExecutionModel())
	printSymbolName(p, symbolIn(op, SlotEntryPointFn).Root())
	printTrailingList(p, entry.Interface())
}

// symbolIn returns the reference in a slot of a valid operation.
func symbolIn(op *ir.Operation, slot int) *ir.SymbolRefAttr { return op.Slot(slot).(*ir.SymbolRefAttr) }

func parseGraphEntryPoint(p *asm.Parser, s *ir.OpState) {
	s.SetSlot(SlotGraphEntryPointARMFn, parseFlatSymbolRef(p))
	s.SetSlot(SlotGraphEntryPointARMInterface, parseTrailingList(p, parseFlatSymbolRef))
}

func printGraphEntryPoint(p *asm.Printer, op *ir.Operation) {
	printSymbolName(p, symbolIn(op, SlotGraphEntryPointARMFn).Root())
	printTrailingList(p, GraphEntryPointARMOp{op}.Interface())
}

func parseExecutionMode(p *asm.Parser, s *ir.OpState) {
	s.SetSlot(SlotExecutionModeFn, p.Attr())
	s.SetSlot(SlotExecutionModeExecutionMode, parseQuoted[ExecutionMode](p).Attr(p.Context()))
	s.SetSlot(SlotExecutionModeValues, parseTrailingList(p, func(p *asm.Parser) ir.Attribute {
		return p.Context().I32(int32(parseI32(p).Value().Int64()))
	}))
}

func printExecutionMode(p *asm.Printer, op *ir.Operation) {
	mode := ExecutionModeOp{op}
	printSymbolName(p, symbolIn(op, SlotExecutionModeFn).Root())
	printQuoted(p, mode.ExecutionMode())
	printTrailingList(p, mode.Values())
}
