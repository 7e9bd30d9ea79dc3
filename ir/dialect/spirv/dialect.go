// Package spirv is MLIR's dialect for SPIR-V modules: its types, attributes, operations, syntax and verifiers.
//
// Register [Dialect] with a context to use it. [KindOf] tells which operation one has, and a view such as [LoadOp]
// reads it.
package spirv

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/rewrite"
)

// setup attaches the hand-written hooks to the generated definitions.
func setup(d *ir.DialectInfo) {
	d.VerifyAttr, d.VerifyArgAttr, d.VerifyResultAttr = verifyOpAttr, verifyArgAttr, verifyResultAttr
	h := hooks{d}
	h.attachSyntax()
	h.attachStructureChecks()
	h.attachMemoryChecks()
	h.attachValueChecks()
	h.attachGroupChecks()
	rewrite.Attach(d, attachRewrites)
}

type hooks struct{ dialect *ir.DialectInfo }

func (h hooks) op(kind Kind) *ir.OpInfo { return h.dialect.OpAt(int(kind)) }

func (h hooks) syntax(parse func(*asm.Parser, *ir.OpState), write func(*asm.Printer, *ir.Operation), kinds ...Kind) {
	for _, kind := range kinds {
		asm.SetOpSyntax(h.op(kind), &asm.OpSyntax{Parse: parse, Print: write})
	}
}

func (h hooks) decoratedSyntax(parse func(*asm.Parser, *ir.OpState), write func(*asm.Printer, *ir.Operation), kind Kind) {
	h.syntax(parseDecorated(parse), printDecorated(write), kind)
}

func (h hooks) verify(verify func(*ir.Operation) error, kinds ...Kind) {
	for _, kind := range kinds {
		h.op(kind).Verify = verify
	}
}

// coveredByDefinition is the verifier of an operation that MLIR declares one for, but whose definition leaves nothing
// to check.
func coveredByDefinition(*ir.Operation) error { return nil }

func (h hooks) attachSyntax() {
	asm.SetDialectSyntax(h.dialect, &asm.DialectSyntax{
		ParseType:     parseType,
		ParseAttr:     parseAttr,
		Print:         printElement,
		SelfContained: true,
		Directives: []asm.Directive{
			{Name: "ImageOperands", Parse: parseImageOperands, Print: printImageOperands},
			{Name: "SwitchOpCases", Parse: parseSwitchCases, Print: printSwitchCases},
		},
	})
	asm.SetOpSyntax(h.op(KindConstant), &asm.OpSyntax{
		Parse: parseDecorated(parseConstant), Print: printDecorated(printConstant),
		ResultName: new(constantNames).resultName,
	})
	asm.SetOpSyntax(h.op(KindAddressOf), &asm.OpSyntax{ResultName: nameAddress})

	h.syntax(parseModule, printModule, KindModule)
	h.syntax(parseFunc, printFunc, KindFunc)
	h.syntax(parseGraph, printGraph, KindGraphARM)
	h.syntax(parseEntryPoint, printEntryPoint, KindEntryPoint)
	h.syntax(parseGraphEntryPoint, printGraphEntryPoint, KindGraphEntryPointARM)
	h.syntax(parseExecutionMode, printExecutionMode, KindExecutionMode)
	h.syntax(parseGlobalVariable, printGlobalVariable, KindGlobalVariable)

	h.decoratedSyntax(parseSpecConstant, printSpecConstant, KindSpecConstant)
	h.decoratedSyntax(parseSpecConstantComposite, printSpecConstantComposite, KindSpecConstantComposite)
	h.decoratedSyntax(parseSpecConstantReplicate, printSpecConstantReplicate, KindEXTSpecConstantCompositeReplicate)
	h.decoratedSyntax(parseSpecConstantOperation, printSpecConstantOperation, KindSpecConstantOperation)

	h.syntax(parseConstruct[SelectionControl], printConstruct[SelectionControl], KindSelection)
	h.syntax(parseConstruct[LoopControl], printConstruct[LoopControl], KindLoop)
	h.syntax(parseBranchConditional, printBranchConditional, KindBranchConditional)

	h.syntax(parseVariable, printVariable, KindVariable)
	h.syntax(parseLoad, printLoad, KindLoad)
	h.syntax(parseStore, printStore, KindStore)
	h.syntax(parseCopyMemory, printCopyMemory, KindCopyMemory)
	h.syntax(parseSubgroupBlockWrite, printSubgroupBlockWrite, KindINTELSubgroupBlockWrite)

	h.decoratedSyntax(parseCompositeExtract, printCompositeExtract, KindCompositeExtract)
	h.decoratedSyntax(parseCompositeInsert, printCompositeInsert, KindCompositeInsert)
	h.syntax(parseExtended, printExtended, KindIAddCarry, KindISubBorrow, KindSMulExtended, KindUMulExtended)
	h.syntax(parseUniform, printUniform, KindGLFClamp, KindGLSClamp, KindGLUClamp, KindGLFma)
}

func (h hooks) attachStructureChecks() {
	h.op(KindModule).VerifyRegions = verifyModuleBody
	h.op(KindSelection).VerifyRegions = verifySelectionRegion
	h.op(KindLoop).VerifyRegions = verifyLoopRegion
	h.op(KindSpecConstantOperation).VerifyRegions = verifySpecConstantOperation

	h.op(KindAddressOf).VerifySymbolUses = verifyAddressOf
	h.op(KindReferenceOf).VerifySymbolUses = verifyReferenceOf
	h.op(KindFunctionCall).VerifySymbolUses = verifyCallee
	h.op(KindGlobalVariable).VerifySymbolUses = verifyInitializer
	h.op(KindSpecConstantComposite).VerifySymbolUses = verifyConstituents
	h.op(KindEXTSpecConstantCompositeReplicate).VerifySymbolUses = verifyReplicatedConstituent

	h.op(KindBranch).SuccessorOperands = branchOperands
	h.op(KindBranchConditional).SuccessorOperands = conditionalOperands
	h.op(KindSwitch).SuccessorOperands = switchOperands

	h.verify(verifyFunc, KindFunc)
	h.verify(verifyGraph, KindGraphARM)
	h.verify(verifyGraphOutputs, KindGraphOutputsARM)
	h.verify(verifyGlobalVariable, KindGlobalVariable)
	h.verify(verifyInSymbolTable, KindAddressOf, KindReferenceOf, KindFunctionCall)
	h.verify(coveredByDefinition, KindEntryPoint) // the module checks the names

	h.verify(verifyConstant, KindConstant)
	h.verify(verifyConstantReplicate, KindEXTConstantCompositeReplicate)
	h.verify(verifySpecConstant, KindSpecConstant)
	h.verify(verifySpecConstantComposite, KindSpecConstantComposite)
	h.verify(verifySpecConstantReplicate, KindEXTSpecConstantCompositeReplicate)

	h.verify(verifyBranchConditional, KindBranchConditional)
	h.verify(verifySwitch, KindSwitch)
	h.verify(verifyReturn, KindReturn, KindReturnValue)
	h.verify(verifyUnreachable, KindUnreachable)
}

func (h hooks) attachMemoryChecks() {
	h.verify(verifyVariable, KindVariable)
	h.verify(verifyLoad, KindLoad)
	h.verify(verifyStore, KindStore)
	h.verify(verifyCopyMemory, KindCopyMemory)
	h.verify(verifyAccessChain, KindAccessChain)
	h.verify(verifyPtrAccessChain, KindPtrAccessChain, KindInBoundsPtrAccessChain)
	h.verify(verifySubgroupBlockRead, KindINTELSubgroupBlockRead)
	h.verify(verifySubgroupBlockWrite, KindINTELSubgroupBlockWrite)
	h.verify(verifyCooperativeLoad, KindKHRCooperativeMatrixLoad)
	h.verify(verifyCooperativeStore, KindKHRCooperativeMatrixStore)
	h.verify(verifyEmitMeshTasks, KindEXTEmitMeshTasks)

	h.verify(verifyAtomic[*ir.IntegerType]("an integer"),
		KindAtomicAnd, KindAtomicOr, KindAtomicXor, KindAtomicIAdd, KindAtomicISub,
		KindAtomicIIncrement, KindAtomicIDecrement, KindAtomicSMax, KindAtomicSMin, KindAtomicUMax, KindAtomicUMin)
	h.verify(verifyAtomic[*ir.FloatType]("a float"), KindEXTAtomicFAdd)
	h.verify(verifyControlBarrier, KindControlBarrier)
	h.verify(verifyMemoryBarrier, KindMemoryBarrier)

	h.verify(noLod.verifyImageOperands, KindImageDrefGather, KindImageFetch, KindImageRead, KindImageWrite)
	h.verify(implicitLod.verifyImageOperands, KindImageSampleImplicitLod, KindImageSampleProjDrefImplicitLod)
	h.verify(explicitLod.verifyImageOperands, KindImageSampleExplicitLod)
	h.verify(verifyImageQuerySize, KindImageQuerySize)
}

func (h hooks) attachValueChecks() {
	h.verify(verifyBitcast, KindBitcast)
	h.verify(verifyWidthConversion, KindFConvert, KindSConvert, KindUConvert)
	h.verify(verifyConvertPtrToU, KindConvertPtrToU)
	h.verify(verifyConvertUToPtr, KindConvertUToPtr)
	h.verify(verifyCastToGeneric, KindPtrCastToGeneric)
	h.verify(verifyCastFromGeneric, KindGenericCastToPtr, KindGenericCastToPtrExplicit)
	h.verify(coveredByDefinition, KindConvertFToS, KindConvertFToU, KindConvertSToF, KindConvertUToF,
		KindShiftLeftLogical, KindShiftRightArithmetic, KindShiftRightLogical)

	h.verify(verifyCompositeConstruct, KindCompositeConstruct)
	h.verify(verifyCompositeExtract, KindCompositeExtract)
	h.verify(verifyCompositeInsert, KindCompositeInsert)
	h.verify(verifyVectorShuffle, KindVectorShuffle)
	h.verify(verifySelect, KindSelect)

	h.verify(verifyExtended, KindIAddCarry, KindISubBorrow, KindSMulExtended, KindUMulExtended)
	h.verify(verifyFrexpStruct, KindGLFrexpStruct)
	h.verify(verifyLdexp, KindGLLdexp)
	h.verify(verifyIntegerDot, KindSDot, KindSUDot, KindUDot, KindSDotAccSat, KindSUDotAccSat, KindUDotAccSat)
	h.verify(verifyTranspose, KindTranspose)
	h.verify(verifyMatrixProduct, KindMatrixTimesMatrix, KindMatrixTimesVector)
	h.verify(verifyVectorTimesMatrix, KindVectorTimesMatrix)
	h.verify(verifyScaling, KindVectorTimesScalar, KindMatrixTimesScalar)
	h.verify(verifyCooperativeMulAdd, KindKHRCooperativeMatrixMulAdd)
}

func (h hooks) attachGroupChecks() {
	h.verify(verifyGroupScope,
		KindGroupFAdd, KindGroupFMax, KindGroupFMin, KindGroupFMulKHR, KindGroupIAdd, KindGroupIMulKHR,
		KindGroupSMax, KindGroupSMin, KindGroupUMax, KindGroupUMin, KindGroupNonUniformElect, KindGroupNonUniformBallot,
		KindGroupNonUniformBallotFindLSB, KindGroupNonUniformBallotFindMSB)
	h.verify(inGroupScope(verifyGroupBroadcast), KindGroupBroadcast)
	h.verify(inGroupScope(verifyNonUniformBroadcast), KindGroupNonUniformBroadcast)
	h.verify(inGroupScope(verifyNonUniformRotate), KindGroupNonUniformRotateKHR)
	h.verify(inGroupScope(verifyNonUniformShuffle), KindGroupNonUniformShuffle, KindGroupNonUniformShuffleDown,
		KindGroupNonUniformShuffleUp, KindGroupNonUniformShuffleXor)
	h.verify(inGroupScope(verifyNonUniformArithmetic),
		KindGroupNonUniformFAdd, KindGroupNonUniformFMax, KindGroupNonUniformFMin, KindGroupNonUniformFMul,
		KindGroupNonUniformIAdd, KindGroupNonUniformIMul, KindGroupNonUniformSMax, KindGroupNonUniformSMin,
		KindGroupNonUniformUMax, KindGroupNonUniformUMin,
		KindGroupNonUniformBitwiseAnd, KindGroupNonUniformBitwiseOr, KindGroupNonUniformBitwiseXor,
		KindGroupNonUniformLogicalAnd, KindGroupNonUniformLogicalOr, KindGroupNonUniformLogicalXor)
}
