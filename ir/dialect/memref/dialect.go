// Package memref is MLIR's memref dialect: allocating arrays in memory, viewing them and accessing their elements.
package memref

import (
	"github.com/goir-dev/goir/ir"
	"github.com/goir-dev/goir/ir/asm"
	"github.com/goir-dev/goir/ir/internal/mixed"
	"github.com/goir-dev/goir/ir/rewrite"
)

// hooks holds the hand-written parts of each operation.
var hooks = [...]struct {
	resultName string
	parse      func(*asm.Parser, *ir.OpState)
	print      func(*asm.Printer, *ir.Operation)
	verify     func(*ir.Operation) error
}{
	KindAlloc:                        {resultName: "alloc", verify: verifyAlloc},
	KindAlloca:                       {resultName: "alloca", verify: verifyAlloca},
	KindAllocaScope:                  {parse: parseAllocaScope, print: printAllocaScope},
	KindAssumeAlignment:              {resultName: "assume_align", verify: verifyAssumeAlignment},
	KindAtomicRMW:                    {verify: verifyAtomicRMW},
	KindAtomicYield:                  {verify: verifyAtomicYield},
	KindCast:                         {resultName: "cast", verify: verifyCast},
	KindCollapseShape:                {resultName: "collapse_shape", verify: verifyCollapseShape},
	KindDim:                          {resultName: "dim"},
	KindDistinctObjects:              {verify: verifyDistinctObjects},
	KindDmaStart:                     {parse: parseDmaStart, print: printDmaStart, verify: verifyDmaStart},
	KindDmaWait:                      {verify: verifyDmaWait},
	KindExpandShape:                  {resultName: "expand_shape", verify: verifyExpandShape},
	KindExtractAlignedPointerAsIndex: {resultName: "intptr"},
	KindGenericAtomicRMW:             {parse: parseGenericRMW, print: printGenericRMW, verify: verifyGenericRMW},
	KindGlobal:                       {verify: verifyGlobal},
	KindLoad:                         {verify: verifyLoad},
	KindMemorySpaceCast:              {resultName: "memspacecast", verify: verifyMemorySpaceCast},
	KindPrefetch:                     {parse: parsePrefetch, print: printPrefetch, verify: verifyLoad},
	KindRealloc:                      {verify: verifyRealloc},
	KindReinterpretCast:              {resultName: "reinterpret_cast", verify: verifyReinterpretCast},
	KindReshape:                      {resultName: "reshape", verify: verifyReshape},
	KindStore:                        {verify: verifyStore},
	KindSubView:                      {resultName: "subview", verify: verifySubView},
	KindTranspose: {
		resultName: "transpose", parse: parseTranspose, print: printTranspose, verify: verifyTranspose,
	},
	KindView: {resultName: "view", verify: verifyView},
}

// setup attaches the hand-written hooks.
func setup(info *ir.DialectInfo) {
	asm.SetDialectSyntax(info, &asm.DialectSyntax{Directives: []asm.Directive{
		mixed.Directive,
		{Name: "GlobalMemrefOpTypeAndInitialValue", Parse: parseInitialValue, Print: printInitialValue},
	}})
	for kind := range hooks {
		h := &hooks[kind]
		info.OpAt(kind).Verify = h.verify
		if h.resultName != "" || h.parse != nil {
			asm.SetOpSyntax(info.OpAt(kind), &asm.OpSyntax{
				Parse: h.parse, Print: h.print, ResultName: func(*ir.Operation, int) string { return h.resultName },
			})
		}
	}
	metadata := info.OpAt(int(KindExtractStridedMetadata))
	asm.SetOpSyntax(metadata, &asm.OpSyntax{ResultName: metadataName})
	metadata.InferResultTypes = inferMetadataTypes
	info.OpAt(int(KindDistinctObjects)).InferResultTypes = inferDistinctTypes
	info.OpAt(int(KindAllocaScope)).VerifyRegions = verifyAllocaScope
	info.OpAt(int(KindGetGlobal)).VerifySymbolUses = verifyGetGlobal
	rewrite.Attach(info, attachRewrites)
}

// typeOf returns the type of a value that is known to be a memref.
func typeOf(v *ir.Value) *ir.MemRefType { return v.Type().(*ir.MemRefType) }

// viewTypes returns the types of the first operand and the first result, which are known to be memrefs.
func viewTypes(op *ir.Operation) (source, result *ir.MemRefType) {
	return typeOf(op.Operand(0)), typeOf(op.Result(0))
}

// asRanked returns t if it is a ranked memref type, and nil otherwise.
func asRanked(t ir.Type) *ir.MemRefType {
	if m, ok := t.(*ir.MemRefType); ok && m.Ranked() {
		return m
	}
	return nil
}
