package llvm

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/rewrite"
)

// A dialect holds the elements of one context that parsing asks for again and again.
type dialect struct {
	pointer   *PointerType // of address space 0
	void      *VoidType
	noBundles *ir.DenseArrayAttr
}

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	c := info.Context()
	d := &dialect{pointer: NewPointerType(c, 0), void: NewVoidType(c), noBundles: c.I32Array()}
	d.attachSyntax(info)
	attachVerifiers(info)
	attachBranches(info)
	rewrite.Attach(info, attachRewrites)
}

func (d *dialect) attachSyntax(info *ir.DialectInfo) {
	asm.SetDialectSyntax(info, &asm.DialectSyntax{
		ParseType: d.parseType, ParseAttr: parseAttr, Print: printElement, VerifyRecord: verifyRecord, Alias: alias,
		SelfContained: true,
		Directives: []asm.Directive{
			{Name: "ExpressionArg", Parse: parseExpressionArgs, Print: printExpressionArgs},
			{Name: "GEPIndices", Parse: parseGEPIndices, Print: printGEPIndices},
			{Name: "IndirectBrOpSucessors", Parse: parseIndirectTargets, Print: printIndirectTargets},
			{Name: "InsertExtractValueElementType", Parse: inferMemberType, Print: printNothing},
			{Name: "LLVMLinkage", Parse: parseLinkageDirective, Print: printLinkageDirective},
			{Name: "OpBundles", Parse: parseBundlesDirective, Print: printBundlesDirective},
			{Name: "ShuffleType", Parse: inferShuffleType, Print: printNothing},
			{Name: "SwitchOpCases", Parse: parseSwitchCases, Print: printSwitchCases},
		},
	})
	for _, op := range []struct {
		kind  Kind
		parse func(*asm.Parser, *ir.OpState)
		print func(*asm.Printer, *ir.Operation)
	}{
		{KindAlias, parseAlias, printAlias},
		{KindAlloca, parseAlloca, printAlloca},
		{KindCall, d.parseCall, printCall},
		{KindCallIntrinsic, d.parseCallIntrinsic, printCallIntrinsic},
		{KindFCmp, parseFCmp, printFCmp},
		{KindFunc, d.parseFunc, printFunc},
		{KindGlobal, parseGlobal, printGlobal},
		{KindICmp, parseICmp, printICmp},
		{KindInvoke, d.parseInvoke, printInvoke},
		{KindLandingpad, parseLandingpad, printLandingpad},
	} {
		asm.SetOpSyntax(info.OpAt(int(op.kind)), &asm.OpSyntax{Parse: op.parse, Print: op.print})
	}
}

func attachVerifiers(info *ir.DialectInfo) {
	info.VerifyAttr, info.VerifyArgAttr, info.VerifyResultAttr = verifyDiscardableAttr, verifyArgAttr, verifyResultAttr
	for _, v := range []struct {
		kind            Kind
		verify, regions func(*ir.Operation) error
		symbols         func(*ir.Operation, *ir.SymbolTables) error
	}{
		{kind: KindAddressOf, symbols: verifyAddressOf},
		{kind: KindAlias, verify: verifyAlias, regions: verifyAliasInitializer},
		{kind: KindAlloca, verify: verifyAlloca},
		{kind: KindAssume, verify: verifyAssume},
		{kind: KindAtomicCmpXchg, verify: verifyCmpXchg},
		{kind: KindAtomicRMW, verify: verifyAtomicRMW},
		{kind: KindBitcast, verify: verifyBitcast},
		{kind: KindBlockAddress, verify: verifyInModule, symbols: verifyBlockAddress},
		{kind: KindCall, verify: verifyCall, symbols: verifyCallee},
		{kind: KindCallIntrinsic, verify: verifyCallIntrinsic},
		{kind: KindComdat, regions: verifyComdatBody},
		{kind: KindCondBr, verify: verifyCondBr},
		{kind: KindConstant, verify: verifyConstant},
		{kind: KindDSOLocalEquivalent, symbols: verifyDSOLocalEquivalent},
		{kind: KindExtractValue, verify: verifyExtractValue},
		{kind: KindFence, verify: verifyFence},
		{kind: KindFunc, verify: verifyFunc, regions: verifyFuncArgs, symbols: verifyFuncComdat},
		{kind: KindGEP, verify: verifyGEP},
		{kind: KindGlobal, verify: verifyGlobal, regions: verifyGlobalInitializer, symbols: verifyGlobalComdat},
		{kind: KindGlobalCtors, verify: verifyStructors, symbols: verifyStructorFunctions},
		{kind: KindGlobalDtors, verify: verifyStructors, symbols: verifyStructorFunctions},
		{kind: KindIFunc, verify: verifyIFunc, symbols: verifyResolver},
		{kind: KindIndirectBr, verify: verifyIndirectBr},
		{kind: KindInlineAsm, verify: verifyInlineAsm},
		{kind: KindInsertValue, verify: verifyInsertValue},
		{kind: KindIntToPtr, verify: verifyIntToPtr},
		{kind: KindInvoke, verify: verifyInvoke},
		{kind: KindLandingpad, verify: verifyLandingpad},
		{kind: KindLinkerOptions, verify: verifyModuleLevel},
		{kind: KindLoad, verify: verifyLoad},
		{kind: KindMaskedGather, verify: verifyGather},
		{kind: KindMaskedScatter, verify: verifyScatter},
		{kind: KindModuleFlags, verify: verifyModuleFlags},
		{kind: KindReturn, verify: verifyReturn},
		{kind: KindSExt, verify: verifyExtension},
		{kind: KindShuffleVector, verify: verifyShuffle},
		{kind: KindSincos, verify: verifySincos},
		{kind: KindStore, verify: verifyStore},
		{kind: KindSwitch, verify: verifySwitch},
		{kind: KindZExt, verify: verifyExtension},
		{kind: KindZero, verify: verifyZero},
	} {
		op := info.OpAt(int(v.kind))
		op.Verify, op.VerifyRegions, op.VerifySymbolUses = v.verify, v.regions, v.symbols
	}
}

func attachBranches(info *ir.DialectInfo) {
	// The first group of these operations is the condition or the callee's operands.
	groupPerSuccessor := func(op *ir.Operation, i int) ir.Operands { return op.OperandGroup(i + 1) }
	info.OpAt(int(KindCondBr)).SuccessorOperands = groupPerSuccessor
	info.OpAt(int(KindInvoke)).SuccessorOperands = groupPerSuccessor
	info.OpAt(int(KindBr)).SuccessorOperands = func(op *ir.Operation, _ int) ir.Operands { return op.Operands() }
	info.OpAt(int(KindSwitch)).SuccessorOperands = func(op *ir.Operation, i int) ir.Operands {
		if i == 0 {
			return SwitchOp{op}.DefaultOperands()
		}
		return listIfAny(op, SlotSwitchCaseOperandSegments, i-1, SwitchOp{op}.CaseOperands)
	}
	info.OpAt(int(KindIndirectBr)).SuccessorOperands = func(op *ir.Operation, i int) ir.Operands {
		return listIfAny(op, SlotIndirectBrIndbrOperandSegments, i, IndirectBrOp{op}.SuccOperands)
	}
}

// listIfAny returns list i of a nested operand group, or nothing if the sizes in a slot are too few, as they may be in an
// operation that is being verified.
func listIfAny(op *ir.Operation, sizes, i int, list func(int) ir.Operands) ir.Operands {
	if i >= op.Slot(sizes).(*ir.DenseArrayAttr).Len() {
		return nil
	}
	return list(i)
}
